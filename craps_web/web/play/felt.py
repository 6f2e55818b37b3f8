"""Prepares the felt of any table: each spot with its chips, and what a roll did to it.

`draw` returns the argument for the macro in table/felt.html. Neither needs a game or a cookie.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from ...engine.dice import TOTALS
from ...engine.empty_table import EmptyTable, emptied
from ...engine.legality import largest_stake, why_closed, why_locked
from ...engine.settle import Fate, Result, is_working
from ...engine.side_bets import SIDE_BETS
from ...engine.spots import ODDS_BEHIND, SPOTS, Bet, Kind, Spot
from ...engine.table import Outcome, Table, in_layout_order
from ...strategy.changes import BetChange
from ..fragments import cached, cached_macro, join_markup

_spot_html = cached_macro("table/spot.html", "spot", max_size=4096)
_draw_column = cached_macro("table/felt.html", "column")

#: The spots below the numbers, in the order in which a keyboard or a screen reader meets them.
_LINE_SPOTS = (
    *("pass", "pass_odds", "dont_pass", "dont_pass_odds"),
    *("come", "dont_come", "field", "big:6", "big:8"),
)
_HARDWAYS = [name for name, spot in SPOTS.items() if spot.kind is Kind.HARD]
_ONE_ROLL_SPOTS = (
    *("prop:2", "prop:3", "prop:11", "prop:12"),
    *("any_seven", "any_craps", "horn", "c_and_e"),
)
#: The kinds of spot in a number's column, in the order in which its macro takes them.
_COLUMN = ("lay", "place", "come_odds", "dont_come_odds", "come", "buy")
_COLUMNS = {number: [f"{family}:{number}" for family in _COLUMN] for number in TOTALS}
#: The one-roll bets that are folded away until the player opens them. The dict keeps their order.
_RARE_SPOTS = dict.fromkeys(
    spot.name for spot in SPOTS.values() if spot.family in ("hop", "horn_high", "world")
)
#: The spots on which each total is printed.
_SPOTS_SHOWING_TOTAL = {n: {"field", f"place:{n}", f"prop:{n}"} for n in TOTALS}
_SPOTS_SHOWING_TOTAL[7] = {"any_seven"}
#: These results move no chips. The bet itself shows that it is off, or which numbers it has.
_FATES_WITHOUT_A_TAG = (Fate.OFF, Fate.MARKED)
#: A come bet on its number is drawn on the spot of its odds.
_DRAWN_ON = {
    name: ODDS_BEHIND.get(name, name) if spot.number else name for name, spot in SPOTS.items()
}


def _areas_of(spot: Spot) -> tuple[str, ...]:
    if spot.is_in_center:
        return ("centre", "rare") if spot.name in _RARE_SPOTS else ("centre",)
    return ("sides",) if spot.kind in (Kind.BUY, Kind.LAY) else ("main",)


#: The areas that each spot is in. A small screen shows one area of the felt at a time.
_AREAS = {name: _areas_of(spot) for name, spot in SPOTS.items()}


class BetStatus(NamedTuple):
    """A bet on the table: whether it is working, may be taken down, and may be raised."""

    bet: Bet
    working: bool
    locked: bool
    can_grow: bool


class SpotView(NamedTuple):
    """Everything that can vary in how a spot is drawn. It is a key of the fragment cache."""

    is_open: bool
    status: BetStatus | None = None
    #: The stake of the come bet under these odds.
    come_stake: int = 0
    results: tuple[Result, ...] = ()
    #: The total just rolled, if it is printed here.
    hit: int = 0
    #: Set on the spot that the player last tapped.
    is_selected: bool = False
    has_focus: bool = False
    #: The change that the player's strategy wants on this spot.
    change: BetChange | None = None


class AreaSummary(NamedTuple):
    """The money on an area of the felt, and the roll's result there, for when it is hidden."""

    stakes: int = 0
    net: int | None = None
    #: Set if the strategy wants a change in this area.
    is_wanted: bool = False


class Felt(NamedTuple):
    table: Table
    statuses: dict[str, BetStatus]
    #: The HTML of each group of spots.
    numbers: Markup
    lines: Markup
    side_bets: Markup
    hardways: Markup
    one_roll_bets: Markup
    #: The HTML of the rare spots, and whether one of them is selected.
    rare: Markup
    rare_in_use: bool
    #: A summary of each area: "main", "sides" (lay and buy), "centre" and "rare".
    summaries: dict[str, AreaSummary]


def bet_status(table: Table, bet: Bet) -> BetStatus:
    spot = SPOTS[bet.spot]
    working = is_working(bet, table.point, table.house)
    can_grow = not why_closed(table, spot) and bet.stake < largest_stake(table, spot)
    return BetStatus(bet, working, bool(why_locked(table, spot)), can_grow)


def draw(
    table: Table,
    outcome: Outcome | None = None,
    selected: str = "",
    focus: bool = False,
    changes: Sequence[BetChange] = (),
) -> Felt:
    """Draw the table's spots, marked with the results of `outcome` and a strategy's `changes`.

    `selected` is the spot that the player last tapped. With `focus`, it gets the keyboard focus.
    """
    wanted = {change.spot: change for change in changes}
    house = table.house
    total = outcome.roll.total if outcome else 0
    results: dict[str, tuple[Result, ...]] = defaultdict(tuple)
    for result in outcome.results if outcome else ():
        if result.fate not in _FATES_WITHOUT_A_TAG:
            results[_DRAWN_ON[result.bet.spot]] += (result,)
    selected = selected if house.put_bets else _DRAWN_ON.get(selected, selected)
    hit = _SPOTS_SHOWING_TOTAL.get(total, set())
    empty_table = emptied(table)
    spots = _empty_spots(empty_table).copy()
    bets = {bet.spot: bet for bet in table.bets}
    odds_spots = [odds for name, odds in ODDS_BEHIND.items() if name in bets]
    marked_spots = {*odds_spots, *results, *hit, *wanted, selected} & spots.keys()
    statuses: dict[str, BetStatus] = {}
    for name in bets | dict.fromkeys(marked_spots):
        if name in marked_spots:
            status, spots[name] = _draw_spot(
                empty_table,
                name,
                bets.get(name),
                bets.get(SPOTS[name].behind or ""),
                results.get(name, ()),
                total if name in hit else 0,
                name == selected,
                focus and name == selected,
                wanted.get(name),
            )
        else:
            status, spots[name] = _draw_spot(empty_table, name, bets[name])
        if status:
            statuses[name] = status
    return Felt(
        table,
        statuses,
        join_markup([_column(table, number, spots) for number in house.points]),
        join_markup([spots[name] for name in _LINE_SPOTS if name in spots]),
        join_markup([spots[side.name] for side in SIDE_BETS if side.name in spots]),
        join_markup([spots[name] for name in _HARDWAYS]),
        join_markup([spots[name] for name in _ONE_ROLL_SPOTS]),
        join_markup([spots[name] for name in _RARE_SPOTS]),
        selected in _RARE_SPOTS,
        _summaries(table, outcome, changes),
    )


def _column(table: Table, number: int, spots: dict[str, Markup]) -> Markup:
    lay, place, come, dont_come, put, buy = map(spots.get, _COLUMNS[number])
    put = put if table.house.put_bets else None
    return _draw_column(number == table.point, lay, place, come, dont_come, put, buy)


@partial(cached, max_size=4096)
def _draw_spot(
    empty_table: EmptyTable,
    name: str,
    bet: Bet | None = None,
    flat_bet: Bet | None = None,
    *marks: Any,
) -> tuple[BetStatus | None, Markup]:
    """Return the status of the spot's bet, and the spot's HTML.

    No other bet affects a spot, except for the flat bet that odds are behind. `marks` are the
    fields of SpotView from `results` on.
    """
    table = replace(empty_table.table, bets=in_layout_order(filter(None, [bet, flat_bet])))
    spot, status = SPOTS[name], bet and bet_status(table, bet)
    view = SpotView(
        not why_closed(table, spot),
        status if _DRAWN_ON[name] == name else None,
        flat_bet.stake if flat_bet and spot.number else 0,
        *marks,
    )
    return status, _spot_html(name, table.house, view)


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
def _empty_spots(empty_table: EmptyTable) -> dict[str, Markup]:
    house = empty_table.table.house
    offered = [name for name, spot in SPOTS.items() if spot.offered_by(house)]
    return {name: _draw_spot(empty_table, name)[1] for name in offered}
