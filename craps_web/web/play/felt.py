"""What the table page draws for a game: each spot, and the bets that are up."""

from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from ...coach.advice import rounding_hint
from ...coach.lessons import Lesson, lesson_now
from ...engine.house import House
from ...engine.legality import largest_stake, why_closed, why_locked
from ...engine.line import CRAPLESS_POINTS
from ...engine.settle import is_working
from ...engine.side_bets import SIDE_BETS
from ...engine.spots import ODDS_BEHIND, SPOTS, Bet, Spot
from ...engine.table import Table
from ..rendering import joined, remember, remembered

_draw_spot = remembered("table/spot.html", "spot")
_draw_row = remembered("table/bets.html", "row")
_draw_card = remembered("table/bets.html", "card")

_COLUMN = ("place", "buy", "lay", "come", "come_odds", "dont_come_odds")
_COLUMNS = {n: (n, *(f"{bet}:{n}" for bet in _COLUMN)) for n in CRAPLESS_POINTS}
_RARE = dict.fromkeys(s.name for s in SPOTS.values() if s.family in ("hop", "horn_high", "world"))


class Standing(NamedTuple):
    """How a bet that is up stands."""

    bet: Bet
    working: bool
    locked: bool
    can_grow: bool


class Card(NamedTuple):
    """All that a spot has to tell."""

    spot: Spot
    lesson: Lesson
    standing: Standing | None
    closed: str | None
    hint: str | None


class Felt(NamedTuple):
    #: By name. A come bet on its number is drawn on the spot of its odds.
    spots: dict[str, Markup]
    #: For each number: itself, then its place, buy, lay, come, come odds and don't come odds spots.
    columns: list[tuple[object, ...]]
    side_bets: Markup
    rows: Markup
    #: The spots that open on request, whether one was just pressed, and the money on them.
    rare: Markup
    rare_in_use: bool
    rare_stakes: int


def _standing(table: Table, bet: Bet) -> Standing:
    spot, working = SPOTS[bet.spot], is_working(bet, table.point, table.house)
    can_grow = not why_closed(table, spot) and bet.stake < largest_stake(table, spot)
    return Standing(bet, working, bool(why_locked(table, spot)), can_grow)


def card(table: Table, name: str) -> Markup | None:
    if name not in SPOTS or not SPOTS[name].offered_by(table.house):
        return None
    bet = table.bet_on(name)
    told = Card(
        SPOTS[name],
        lesson_now(table, name),
        bet and _standing(table, bet),
        why_closed(table, SPOTS[name]),
        bet and rounding_hint(table, bet),
    )
    return _draw_card(told)


def felt(table: Table, at: str, returns: str) -> Felt:
    """`at` is the spot last pressed. The page `returns` to it by "focus", "scroll" or ""."""
    house = table.house
    spots = _empty_spots(house, table.point, table.new_shooter, table.after_seven).copy()
    standings = {bet.spot: _standing(table, bet) for bet in table.bets}
    odds_spots = [odds for name in standings if (odds := ODDS_BEHIND.get(name))]
    for name in {*standings, *odds_spots, *({at} & spots.keys())}:
        spot, standing = SPOTS[name], standings.get(name)
        is_open = not why_closed(table, spot)
        beneath = table.stake(spot.behind) if spot.behind and spot.has_travelled else 0
        spots[name] = _draw_spot(
            name, house, is_open, standing, beneath, returns if name == at else ""
        )
    return Felt(
        spots,
        [_COLUMNS[number] for number in house.points],
        joined([spots[side.name] for side in SIDE_BETS if side.name in spots]),
        joined(map(_draw_row, standings.values())),
        joined([spots[name] for name in _RARE]),
        at in _RARE,
        sum(bet.stake for bet in table.bets if bet.spot in _RARE),
    )


@partial(remember, most=64)
def _empty_spots(
    house: House, point: int | None, new_shooter: bool, after_seven: bool
) -> dict[str, Markup]:
    table = Table(0, house, point, (), new_shooter, after_seven)
    offered = [spot for spot in SPOTS.values() if spot.offered_by(house)]
    return {
        s.name: _draw_spot(s.name, house, not why_closed(table, s), None, 0, "") for s in offered
    }
