"""What the felt shows of any table: each spot with its chips, and what a roll did to it.

`draw` gives the argument of the macro in table/felt.html. Neither knows of a game or a cookie.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from ...engine.dice import TOTALS
from ...engine.house import House
from ...engine.legality import largest_stake, why_closed, why_locked
from ...engine.settle import Result, is_working
from ...engine.side_bets import SIDE_BETS
from ...engine.spots import ODDS_BEHIND, SPOTS, Bet, Kind, Spot
from ...engine.table import Outcome, Table
from ...strategy.changes import BetChange
from ..rendering import joined, remember, remembered

_draw_spot = remembered("table/spot.html", "spot")

_RARE = dict.fromkeys(s.name for s in SPOTS.values() if s.family in ("hop", "horn_high", "world"))
#: The spots on which each total is printed.
_PRINTED = {n: {"field", f"place:{n}", f"prop:{n}"} for n in TOTALS} | {7: {"any_seven"}}
#: A come bet on its number is drawn on the spot of its odds.
_DRAWN_ON = {name: ODDS_BEHIND.get(name, name) if s.number else name for name, s in SPOTS.items()}


def _parts_of(spot: Spot) -> tuple[str, ...]:
    if spot.is_in_center:
        return ("centre", "rare") if spot.name in _RARE else ("centre",)
    return ("sides",) if spot.kind in (Kind.BUY, Kind.LAY) else ("main",)


#: A small screen shows one part of the felt at a time.
_PARTS = {name: _parts_of(spot) for name, spot in SPOTS.items()}


class Standing(NamedTuple):
    """How a bet that is up stands."""

    bet: Bet
    working: bool
    locked: bool
    can_grow: bool


class SpotView(NamedTuple):
    """All that varies on a spot."""

    is_open: bool
    standing: Standing | None = None
    #: The stake of the come bet under these odds.
    beneath: int = 0
    results: tuple[Result, ...] = ()
    #: The total just rolled, if it is printed here.
    hit: int = 0
    #: On the spot last pressed: "at", or "focus" to give it the focus as well.
    mark: str = ""
    #: What a strategy wants here instead.
    change: BetChange | None = None


class AreaSummary(NamedTuple):
    """A part of the felt that may be out of sight: the money on it, and what the roll did there."""

    stakes: int = 0
    net: int | None = None
    #: A strategy wants a change there.
    is_wanted: bool = False


class Felt(NamedTuple):
    table: Table
    #: Each spot that the house offers, drawn, by name.
    spots: dict[str, Markup]
    standings: dict[str, Standing]
    side_bets: Markup
    #: The spots that open on request, and whether one of them was just pressed.
    rare: Markup
    rare_in_use: bool
    #: For "main", "sides" (lay and buy), "centre" and "rare".
    summaries: dict[str, AreaSummary]
    #: The numbers whose come bets must share their height with another's.
    crowded: frozenset[int]


@dataclass(frozen=True, eq=False)
class _Bare:
    """A table with no bets. It is a quick key, as it is compared by identity."""

    table: Table


def standing(table: Table, bet: Bet) -> Standing:
    spot, working = SPOTS[bet.spot], is_working(bet, table.point, table.house)
    can_grow = not why_closed(table, spot) and bet.stake < largest_stake(table, spot)
    return Standing(bet, working, bool(why_locked(table, spot)), can_grow)


def draw(
    table: Table,
    outcome: Outcome | None = None,
    at: str = "",
    focus: bool = False,
    changes: Sequence[BetChange] = (),
) -> Felt:
    """With the results of `outcome`, the spot `at` last pressed, and `changes` outlined."""
    wanted = {change.spot: change for change in changes}
    house, total = table.house, outcome.roll.total if outcome else 0
    results: dict[str, tuple[Result, ...]] = defaultdict(tuple)
    for result in outcome.results if outcome else ():
        results[_DRAWN_ON[result.bet.spot]] += (result,)
    at = at if house.put_bets else _DRAWN_ON.get(at, at)
    hit = _PRINTED.get(total, set())
    bare, empty = _empty_spots(house, table.point, table.new_shooter, table.after_seven)
    spots, stakes = empty.copy(), table.stakes
    odds_spots = [odds for name in stakes if (odds := ODDS_BEHIND.get(name))]
    astir = {*odds_spots, *results, *hit, *wanted, at} & spots.keys()
    standings = {}
    for bet in table.bets:
        if bet.spot in astir:
            standings[bet.spot] = standing(table, bet)
        else:
            standings[bet.spot], spots[bet.spot] = _at_rest(bare, bet)
    for name in astir:
        shown = _shown(
            table,
            name,
            standings.get(name),
            results.get(name, ()),
            total if name in hit else 0,
            ("focus" if focus else "at") if name == at else "",
            wanted.get(name),
        )
        spots[name] = _draw_spot(name, house, shown)
    return Felt(
        table,
        spots,
        standings,
        joined([spots[side.name] for side in SIDE_BETS if side.name in spots]),
        joined([spots[name] for name in _RARE]),
        at in _RARE,
        _summaries(table, outcome, changes),
        _crowded([SPOTS[name] for name in {*odds_spots, *results}], house),
    )


def _shown(table: Table, name: str, stands: Standing | None, *passing: Any) -> SpotView:
    """`passing` is the rest of SpotView, from `results` on."""
    spot = SPOTS[name]
    return SpotView(
        not why_closed(table, spot),
        stands if _DRAWN_ON[name] == name else None,
        table.stake(spot.behind) if spot.behind and spot.number else 0,
        *passing,
    )


@partial(remember, most=2048)
def _at_rest(bare: _Bare, bet: Bet) -> tuple[Standing, Markup]:
    """A bet that nothing has just touched. It is not odds, so no other bet has a bearing on it."""
    table, stands = bare.table, standing(bare.table, bet)
    return stands, _draw_spot(bet.spot, table.house, _shown(table, bet.spot, stands))


def _crowded(drawn: list[Spot], house: House) -> frozenset[int]:
    """Come and don't come lie in one column, and a crapless table's numbers may take two rows."""
    numbers = [spot.number for spot in drawn if spot.behind and spot.number]
    if house.crapless:
        return frozenset(numbers if len({number < 7 for number in numbers}) > 1 else ())
    return frozenset(number for number in numbers if numbers.count(number) > 1)


def _summaries(
    table: Table, outcome: Outcome | None, changes: Sequence[BetChange]
) -> dict[str, AreaSummary]:
    stakes = dict.fromkeys(("main", "sides", "centre", "rare"), 0)
    nets: dict[str, int] = {}
    for bet in table.bets:
        for part in _PARTS[bet.spot]:
            stakes[part] += bet.stake
    for result in outcome.results if outcome else ():
        for part in _PARTS[result.bet.spot] if result.decided else ():
            nets[part] = nets.get(part, 0) + result.net
    wanted = {part for change in changes for part in _PARTS[change.spot]}
    return {
        part: AreaSummary(stake, nets.get(part), part in wanted) for part, stake in stakes.items()
    }


@partial(remember, most=64)
def _empty_spots(
    house: House, point: int | None, new_shooter: bool, after_seven: bool
) -> tuple[_Bare, dict[str, Markup]]:
    table = Table(0, house, point, (), new_shooter, after_seven)
    offered = [name for name, spot in SPOTS.items() if spot.offered_by(house)]
    return _Bare(table), {at: _draw_spot(at, house, _shown(table, at, None)) for at in offered}
