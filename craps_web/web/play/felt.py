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
from ..rendering import cached, cached_macro, join_markup

_draw_spot = cached_macro("table/spot.html", "spot")

_RARE_SPOTS = dict.fromkeys(
    spot.name for spot in SPOTS.values() if spot.family in ("hop", "horn_high", "world")
)
#: The spots on which each total is printed.
_SPOTS_SHOWING_TOTAL = {n: {"field", f"place:{n}", f"prop:{n}"} for n in TOTALS} | {
    7: {"any_seven"}
}
#: A come bet on its number is drawn on the spot of its odds.
_DRAWN_ON = {
    name: ODDS_BEHIND.get(name, name) if spot.number else name for name, spot in SPOTS.items()
}


def _areas_of(spot: Spot) -> tuple[str, ...]:
    if spot.is_in_center:
        return ("centre", "rare") if spot.name in _RARE_SPOTS else ("centre",)
    return ("sides",) if spot.kind in (Kind.BUY, Kind.LAY) else ("main",)


#: A small screen shows one part of the felt at a time.
_AREAS = {name: _areas_of(spot) for name, spot in SPOTS.items()}


class BetStatus(NamedTuple):
    """How a bet that is up stands."""

    bet: Bet
    working: bool
    locked: bool
    can_grow: bool


class SpotView(NamedTuple):
    """All that varies on a spot."""

    is_open: bool
    status: BetStatus | None = None
    #: The stake of the come bet under these odds.
    come_stake: int = 0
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
    statuses: dict[str, BetStatus]
    side_bets: Markup
    #: The spots that open on request, and whether one of them was just pressed.
    rare: Markup
    rare_in_use: bool
    #: For "main", "sides" (lay and buy), "centre" and "rare".
    summaries: dict[str, AreaSummary]
    #: The numbers whose come bets must share their height with another's.
    crowded: frozenset[int]


@dataclass(frozen=True, eq=False)
class _EmptyTable:
    """A table with no bets. It is a quick key, as it is compared by identity."""

    table: Table


def bet_status(table: Table, bet: Bet) -> BetStatus:
    spot, working = SPOTS[bet.spot], is_working(bet, table.point, table.house)
    can_grow = not why_closed(table, spot) and bet.stake < largest_stake(table, spot)
    return BetStatus(bet, working, bool(why_locked(table, spot)), can_grow)


def draw(
    table: Table,
    outcome: Outcome | None = None,
    selected: str = "",
    focus: bool = False,
    changes: Sequence[BetChange] = (),
) -> Felt:
    """With the results of `outcome`, the spot `at` last pressed, and `changes` outlined."""
    wanted = {change.spot: change for change in changes}
    house, total = table.house, outcome.roll.total if outcome else 0
    results: dict[str, tuple[Result, ...]] = defaultdict(tuple)
    for result in outcome.results if outcome else ():
        results[_DRAWN_ON[result.bet.spot]] += (result,)
    selected = selected if house.put_bets else _DRAWN_ON.get(selected, selected)
    hit = _SPOTS_SHOWING_TOTAL.get(total, set())
    empty_table, empty_spots = _empty_spots(
        house, table.point, table.new_shooter, table.after_seven
    )
    spots, stakes = empty_spots.copy(), table.stakes
    odds_spots = [odds for name in stakes if (odds := ODDS_BEHIND.get(name))]
    active_spots = {*odds_spots, *results, *hit, *wanted, selected} & spots.keys()
    statuses = {}
    for bet in table.bets:
        if bet.spot in active_spots:
            statuses[bet.spot] = bet_status(table, bet)
        else:
            statuses[bet.spot], spots[bet.spot] = _draw_idle_bet(empty_table, bet)
    for name in active_spots:
        view = _spot_view(
            table,
            name,
            statuses.get(name),
            results.get(name, ()),
            total if name in hit else 0,
            ("focus" if focus else "at") if name == selected else "",
            wanted.get(name),
        )
        spots[name] = _draw_spot(name, house, view)
    return Felt(
        table,
        spots,
        statuses,
        join_markup([spots[side.name] for side in SIDE_BETS if side.name in spots]),
        join_markup([spots[name] for name in _RARE_SPOTS]),
        selected in _RARE_SPOTS,
        _summaries(table, outcome, changes),
        _crowded_numbers([SPOTS[name] for name in {*odds_spots, *results}], house),
    )


def _spot_view(table: Table, name: str, status: BetStatus | None, *passing: Any) -> SpotView:
    """`passing` is the rest of SpotView, from `results` on."""
    spot = SPOTS[name]
    return SpotView(
        not why_closed(table, spot),
        status if _DRAWN_ON[name] == name else None,
        table.stake(spot.behind) if spot.behind and spot.number else 0,
        *passing,
    )


@partial(cached, max_size=2048)
def _draw_idle_bet(empty_table: _EmptyTable, bet: Bet) -> tuple[BetStatus, Markup]:
    """A bet that nothing has just touched. It is not odds, so no other bet has a bearing on it."""
    table, status = empty_table.table, bet_status(empty_table.table, bet)
    return status, _draw_spot(bet.spot, table.house, _spot_view(table, bet.spot, status))


def _crowded_numbers(drawn: list[Spot], house: House) -> frozenset[int]:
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
        for area in _AREAS[bet.spot]:
            stakes[area] += bet.stake
    for result in outcome.results if outcome else ():
        for area in _AREAS[result.bet.spot] if result.decided else ():
            nets[area] = nets.get(area, 0) + result.net
    wanted = {area for change in changes for area in _AREAS[change.spot]}
    return {
        area: AreaSummary(stake, nets.get(area), area in wanted) for area, stake in stakes.items()
    }


@partial(cached, max_size=64)
def _empty_spots(
    house: House, point: int | None, new_shooter: bool, after_seven: bool
) -> tuple[_EmptyTable, dict[str, Markup]]:
    table = Table(0, house, point, (), new_shooter, after_seven)
    offered = [name for name, spot in SPOTS.items() if spot.offered_by(house)]
    return _EmptyTable(table), {
        selected: _draw_spot(selected, house, _spot_view(table, selected, None))
        for selected in offered
    }
