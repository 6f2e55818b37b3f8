"""What each bet pays, what commission the house charges, and how large an odds bet may be."""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd
from typing import assert_never

from .dice import EXAMPLE_ROLLS, WAYS, Roll
from .house import House
from .money import DOLLAR, round_down
from .odds import Odds
from .spots import SPOTS, Bet, Kind, Spot

EVEN = Odds(1)
COMMISSION = Odds(5, 100)
#: The come-out total on which a don't bet pushes.
BARRED = 12

# The next four tables are keyed by the number of ways to roll a total, because totals that are
# equally likely pay the same. Key 1 is for 2 and 12, key 2 for 3 and 11, key 3 for 4 and 10,
# key 4 for 5 and 9, and key 5 for 6 and 8.
_TRUE_ODDS = {1: Odds(6), 2: Odds(3), 3: Odds(2), 4: Odds(3, 2), 5: Odds(6, 5)}
_PLACE_ODDS = {1: Odds(11, 2), 2: Odds(11, 4), 3: Odds(9, 5), 4: Odds(7, 5), 5: Odds(7, 6)}
_HARDWAY_ODDS = {3: Odds(7), 5: Odds(9)}
#: The largest odds as a multiple of the flat bet, for the house rules where it varies by point.
_GRADED_ODDS: dict[str, dict[int, int | Fraction]] = {
    "3-4-5x": {1: 1, 2: 2, 3: 3, 4: 4, 5: 5},
    "full-double": {1: 2, 2: 2, 3: 2, 4: 2, 5: Fraction(5, 2)},
}

#: For each one-roll bet, the totals that win and what each of them pays to 1.
_ONE_ROLL_PAYOUTS = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2},
    "any_seven": {7: 4},
    "any_craps": {2: 7, 3: 7, 12: 7},
    "prop:2": {2: 30},
    "prop:3": {3: 15},
    "prop:11": {11: 15},
    "prop:12": {12: 30},
}


#: What `part_payout` returns for a bet that loses.
LOSES = -1


def number_odds(spot: Spot, number: int) -> Odds:
    """Return the payout, before commission, of a bet that is decided by `number` or a 7."""
    ways = WAYS[number]
    match spot.kind:
        case Kind.LINE | Kind.COME | Kind.BIG:
            return EVEN
        case Kind.ODDS | Kind.BUY | Kind.LAY:
            true_odds = _TRUE_ODDS[ways]
            return Odds(true_odds.risks, true_odds.wins) if spot.dont else true_odds
        case Kind.PLACE:
            return _PLACE_ODDS[ways]
        case Kind.HARD:
            return _HARDWAY_ODDS[ways]
        case Kind.ONE_ROLL | Kind.SIDE:
            raise TypeError(f"{spot.label} is not a bet on a number.")
        case _:
            assert_never(spot.kind)


def one_roll_odds(spot: Spot, roll: Roll, house: House) -> Odds:
    """Return the net result of a one-roll bet as a ratio. A ratio of -1 to 1 is a total loss.

    For a split bet such as the horn, the parts that lose are subtracted from the part that wins.
    """
    parts = spot.parts or (spot.name,)
    net = sum(part_payout(part, roll, house) for part in parts)
    common = gcd(net, len(parts))
    return Odds(net // common, len(parts) // common)


def part_payout(name: str, roll: Roll, house: House) -> int:
    """Return what a one-roll bet pays to 1, or LOSES. `name` must not be a split bet."""
    if hop := SPOTS[name].faces:
        if {hop.first, hop.second} != {roll.first, roll.second}:
            return LOSES
        return 30 if hop.is_pair else 15
    if name == "field" and roll.total == 12 and house.triple_12:
        return 3
    return _ONE_ROLL_PAYOUTS[name].get(roll.total, LOSES)


def commission(bet: Bet, house: House) -> int:
    """Return the commission on a bet, in cents. Only buy and lay bets have one.

    The commission is 5% of a buy bet's stake or of a lay bet's winnings. It is at least the house's
    smallest coin, but never more than the winnings.
    """
    spot = SPOTS[bet.spot]
    if spot.number is None or spot.kind not in (Kind.BUY, Kind.LAY):
        return 0
    winnings = number_odds(spot, spot.number).on(bet.stake, house)
    charge = COMMISSION.on(winnings if spot.kind is Kind.LAY else bet.stake, house)
    return min(max(charge, house.smallest_coin), winnings)


def amount_paid(bet: Bet, house: House) -> int:
    """Return what the player has paid for a bet: its stake, plus any commission paid up front."""
    return total_paid([bet], house)


def total_paid(bets: Iterable[Bet], house: House) -> int:
    """Return the sum of the bets' stakes, plus any commission paid up front."""
    if house.commission == "up_front":
        return sum([bet.stake + commission(bet, house) for bet in bets])
    return sum([bet.stake for bet in bets])


def odds_cap(spot: Spot, flat_stake: int, number: int, house: House) -> int:
    """Return the largest stake on the odds `spot`, behind a flat bet whose point is `number`.

    Odds behind a don't bet may be large enough to win the amount that a pass bettor may stake.
    """
    ways = WAYS[number]
    graded = _GRADED_ODDS.get(house.odds)
    multiple = graded[ways] if graded else int(house.odds.removesuffix("x"))
    cap = flat_stake * multiple.numerator // multiple.denominator
    if spot.dont:
        cap = cap * _TRUE_ODDS[ways].wins // _TRUE_ODDS[ways].risks
    return round_down(cap, DOLLAR)


def odds_multiple(spot: Spot, number: int, house: House) -> Fraction:
    """Return the largest odds as an exact multiple of the flat bet."""
    # The cap behind $60 is a whole number of dollars under every rule, so nothing is rounded.
    flat_stake = 60 * DOLLAR
    return Fraction(odds_cap(spot, flat_stake, number, house), flat_stake)


def proper_step(spot: Spot, puck: int | None) -> int:
    """Return the smallest proper stake, such as $6 for Place 6 or $4 for the horn.

    Every multiple of this amount pays a whole number of dollars.
    """
    if number := spot.point(puck):
        return number_odds(spot, number).risks * DOLLAR
    return (len(spot.parts) or 1) * DOLLAR


def rounded_payouts(bet: Bet, puck: int | None, house: House) -> dict[int, Odds]:
    """Return the payouts that this stake does not get in full, because the house rounds them down.

    The key is the bet's number or, for a split bet, the total that wins. Every other bet pays a
    whole multiple of its stake.
    """
    spot = SPOTS[bet.spot]
    payouts = {}
    if number := spot.point(puck):
        payouts = {number: number_odds(spot, number)}
    elif spot.parts:
        payouts = {total: one_roll_odds(spot, roll, house) for total, roll in EXAMPLE_ROLLS.items()}
    return {
        total: odds
        for total, odds in payouts.items()
        if odds.on(bet.stake, house) * odds.risks != bet.stake * odds.wins
    }
