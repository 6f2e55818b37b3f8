"""A short description of each bet: when it wins, what it pays, and its house edge."""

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
from .calls import come_out_rule, come_out_totals
from .english import join_words


class BetDescription(NamedTuple):
    """The description of one bet. `wins` and `pays` are text for the player."""

    wins: str
    pays: str
    edge: Fraction


@lru_cache(maxsize=2048)
def describe_bet(name: str, house: House) -> BetDescription:
    """Describe the bet on the spot called `name`, under these house rules."""
    spot = SPOTS[name]
    wins = _when_it_wins(spot, house)
    if spot.kind in STANDING_KINDS:
        wins += " It stays up after a win."
    if not is_working(Bet(name, DOLLAR), None, house):
        wins += " Off on the come-out unless you call it on."
    # A come bet on its number began as a plain come bet, so it shows that bet's edge. Only a put
    # bet can be made directly on the number.
    began_without_number = spot.kind is Kind.COME and (spot.dont or not house.put_bets)
    house_edge = edge(spot.family if began_without_number else name, house)
    return BetDescription(wins, describe_payout(spot, house), house_edge)


def describe_bet_at_table(table: Table, name: str) -> BetDescription:
    """Describe a bet in a game in progress, where odds show only their own point's payout."""
    general = describe_bet(name, table.house)
    spot = SPOTS[name]
    point = spot.point(table.point)
    if spot.kind is Kind.ODDS and point:
        return general._replace(pays=f"{paytables.number_odds(spot, point)} on the {point}")
    return general


def describe_payout(spot: Spot, house: House) -> str:
    """Return text such as "9 to 5", or "1 to 1 on 3, 4, 9, 10 or 11; 2 to 1 on 2 or 12"."""
    if spot.side:
        return _describe_side_payout(spot.side, house)
    if spot.kind is Kind.ONE_ROLL:
        odds_by_total = one_roll_wins(spot, house)
    else:
        numbers = (spot.number,) if spot.number else house.points
        odds_by_total = {number: paytables.number_odds(spot, number) for number in numbers}
    totals_by_payout = defaultdict(list)
    for total, odds in sorted(odds_by_total.items()):
        totals_by_payout[str(odds) if odds.wins else "a push"].append(total)
    if len(totals_by_payout) > 1:
        return "; ".join(
            f"{payout} on {join_words(totals)}" for payout, totals in totals_by_payout.items()
        )
    (text,) = totals_by_payout
    if spot.kind in (Kind.BUY, Kind.LAY):
        base = "win" if spot.kind is Kind.LAY else "stake"
        text += f", less {paytables.COMMISSION.wins}% of the {base}"
        if house.commission == "up_front":
            text += ", paid up front"
    return text


def one_roll_wins(spot: Spot, house: House) -> dict[int, Odds]:
    """Return the payout of a one-roll bet for each total on which it wins or pushes."""
    nets = {roll: paytables.one_roll_odds(spot, roll, house) for roll in DISTINCT_ROLLS}
    return {roll.total: odds for roll, odds in nets.items() if odds.wins >= 0}


def _describe_side_payout(side: SideBet, house: House) -> str:
    payouts = side.payouts(house)
    if len(payouts) == 1:
        (odds,) = payouts.values()
        return str(odds)
    noun = "points" if side.counts_points else "numbers"
    return "; ".join(f"{odds} for {count} {noun}" for count, odds in payouts.items())


def _when_it_wins(spot: Spot, house: House) -> str:
    number = spot.number or "the point"
    condition = f"a 7 rolls before {number}" if spot.dont else f"{number} rolls before a 7"
    match spot.kind:
        case Kind.LINE | Kind.COME:
            return f"Wins if {condition}." if spot.number else _when_flat_wins(spot, house)
        case Kind.ODDS:
            assert spot.behind
            return f"Backs your {SPOTS[spot.behind].label} bet at true odds. Wins if {condition}."
        case Kind.PLACE | Kind.BUY | Kind.LAY | Kind.BIG:
            return f"Wins if {condition}."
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
    text = f"Wins if the next roll is {join_words(totals)}."
    if spot.parts:
        parts = join_words([SPOTS[part].label.lower() for part in spot.parts], "and")
        text += f" The stake is split equally among {parts}."
    return text


def _when_side_wins(side: SideBet, house: House) -> str:
    needed = min(side.payouts(house))
    ending = "a seven-out" if side.follows_shooter else "any 7"
    if side.counts_points:
        return f"Wins if the shooter makes {needed} or more different points before {ending}."
    targets = join_words(side.targets, "and")
    if needed == len(side.targets):
        return f"Wins if {targets} all roll before {ending}."
    return f"Wins if {needed} or more of {targets} roll before {ending}."


def _when_flat_wins(spot: Spot, house: House) -> str:
    first_roll = "On the come-out" if spot.kind is Kind.LINE else "On the next roll"
    point = "the point" if spot.kind is Kind.LINE else "its own point"
    if not spot.dont:
        return (
            f"{first_roll} {come_out_rule(house)}. Any other total is {point}, "
            "and the bet wins if that rolls again before a 7."
        )
    craps = [total for total in come_out_totals(Verdict.CRAPS, house) if total != paytables.BARRED]
    naturals = come_out_totals(Verdict.NATURAL, house)
    return (
        f"{first_roll} {join_words(craps)} wins, {join_words(naturals)} loses "
        f"and {paytables.BARRED} pushes. Any other total is {point}, "
        "and the bet wins if a 7 comes before that total rolls again."
    )
