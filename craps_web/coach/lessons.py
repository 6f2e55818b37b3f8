"""What each spot tells about itself. Every figure is asked of the engine."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, assert_never

from ..engine import paytables
from ..engine.dice import DISTINCT_ROLLS
from ..engine.edges import edge
from ..engine.house import House
from ..engine.line import Verdict
from ..engine.money import DOLLAR
from ..engine.odds import Odds
from ..engine.settle import is_working
from ..engine.side_bets import SideBet
from ..engine.spots import SPOTS, STANDING_KINDS, Bet, Kind, Spot
from ..engine.table import Table
from .calls import come_out_rule, come_out_totals, either


class Lesson(NamedTuple):
    wins: str
    pays: str
    edge: Fraction


@lru_cache(maxsize=2048)
def lesson(name: str, house: House) -> Lesson:
    spot = SPOTS[name]
    wins = _when_it_wins(spot, house)
    if spot.kind in STANDING_KINDS:
        wins += " It stays up after a win."
    if not is_working(Bet(name, DOLLAR), None, house):
        wins += " Off on the come-out unless you call it on."
    # A come bet on its number was made in the come box, unless the house takes put bets.
    travelled = spot.kind is Kind.COME and (spot.dont or not house.put_bets)
    return Lesson(
        wins, describe_payout(spot, house), edge(spot.family if travelled else name, house)
    )


def lesson_now(table: Table, name: str) -> Lesson:
    """With a point on, odds need tell only that point's payout."""
    told, spot = lesson(name, table.house), SPOTS[name]
    if spot.kind is Kind.ODDS and (point := spot.point(table.point)):
        return told._replace(pays=f"{paytables.number_odds(spot, point)} on the {point}")
    return told


def describe_payout(spot: Spot, house: House) -> str:
    """The payout in full: "9 to 5", or "1 to 1 on 3, 4, 9, 10 or 11; 2 to 1 on 2 or 12"."""
    if spot.side:
        return _side_pays(spot.side, house)
    if spot.kind is Kind.ONE_ROLL:
        by_total = one_roll_wins(spot, house)
    else:
        numbers = (spot.number,) if spot.number else house.points
        by_total = {number: paytables.number_odds(spot, number) for number in numbers}
    totals = defaultdict(list)
    for total, odds in sorted(by_total.items()):
        totals[str(odds) if odds.wins else "a push"].append(total)
    if len(totals) > 1:
        return "; ".join(f"{odds} on {either(numbers)}" for odds, numbers in totals.items())
    (text,) = totals
    if spot.kind in (Kind.BUY, Kind.LAY):
        base = "win" if spot.kind is Kind.LAY else "stake"
        when = ", paid up front" if house.commission == "up_front" else ""
        text += f", less {paytables.COMMISSION.wins}% of the {base}{when}"
    return text


def one_roll_wins(spot: Spot, house: House) -> dict[int, Odds]:
    nets = {roll: paytables.one_roll_odds(spot, roll, house) for roll in DISTINCT_ROLLS}
    return {roll.total: odds for roll, odds in nets.items() if odds.wins >= 0}


def _side_pays(side: SideBet, house: House) -> str:
    payouts, what = side.payouts(house), "points" if side.counts_points else "numbers"
    if len(payouts) == 1:
        return str(*payouts.values())
    return "; ".join(f"{odds} for {marks} {what}" for marks, odds in payouts.items())


def _when_it_wins(spot: Spot, house: House) -> str:
    number = spot.number or "the point"
    race = f"a 7 rolls before {number}" if spot.dont else f"{number} rolls before a 7"
    match spot.kind:
        case Kind.LINE | Kind.COME:
            return f"Wins if {race}." if spot.number else _when_flat_wins(spot, house)
        case Kind.ODDS:
            assert spot.behind
            return f"Backs your {SPOTS[spot.behind].label} bet at true odds. Wins if {race}."
        case Kind.PLACE | Kind.BUY | Kind.LAY | Kind.BIG:
            return f"Wins if {race}."
        case Kind.HARD:
            return f"Wins if {number} rolls as a pair before a 7 or any other {number}."
        case Kind.ONE_ROLL:
            return _when_one_roll_wins(spot, house)
        case Kind.SIDE:
            assert spot.side
            return _when_side_wins(spot.side, house)
        case _:
            assert_never(spot.kind)


def _when_one_roll_wins(spot: Spot, house: House) -> str:
    if hop := spot.faces:
        return f"Wins if the next roll is {hop.first}-{hop.second}, in either order."
    totals = sorted(total for total, odds in one_roll_wins(spot, house).items() if odds.wins)
    parts = either([SPOTS[part].label.lower() for part in spot.parts] or [""], "and")
    split = f" The stake is split equally among {parts}." if spot.parts else ""
    return f"Wins if the next roll is {either(totals)}.{split}"


def _when_side_wins(side: SideBet, house: House) -> str:
    least, end = min(side.payouts(house)), "a seven-out" if side.follows_shooter else "any 7"
    if side.counts_points:
        return f"Wins if the shooter makes {least} or more different points before {end}."
    targets = either(side.targets, "and")
    enough = f"{targets} all" if least == len(side.targets) else f"{least} or more of {targets}"
    return f"Wins if {enough} roll before {end}."


def _when_flat_wins(spot: Spot, house: House) -> str:
    first = "On the come-out" if spot.kind is Kind.LINE else "On the next roll"
    point = "the point" if spot.kind is Kind.LINE else "its own point"
    if not spot.dont:
        return (
            f"{first} {come_out_rule(house)}. Any other total is {point}, "
            "and the bet wins if that rolls again before a 7."
        )
    craps = [total for total in come_out_totals(Verdict.CRAPS, house) if total != paytables.BARRED]
    return (
        f"{first} {either(craps)} wins, {either(come_out_totals(Verdict.NATURAL, house))} loses "
        f"and {paytables.BARRED} pushes. Any other total is {point}, "
        "and the bet wins if a 7 rolls before that does."
    )
