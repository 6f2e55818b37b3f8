"""What each bet pays, what the house charges, and how much odds it allows."""

from fractions import Fraction
from math import gcd
from typing import assert_never

from .dice import WAYS, Roll
from .house import House
from .money import DOLLAR
from .odds import Odds
from .spots import SPOTS, Bet, Kind, Spot

EVEN = Odds(1)
COMMISSION = Odds(5, 100)
#: The come-out total on which a don't bet pushes.
BARRED = 12

# Keyed by the ways to roll the number, so that 4 and 10 share a column: 1 is 2/12, 5 is 6/8.
_TRUE_ODDS = {1: Odds(6), 2: Odds(3), 3: Odds(2), 4: Odds(3, 2), 5: Odds(6, 5)}
_PLACE_ODDS = {1: Odds(11, 2), 2: Odds(11, 4), 3: Odds(9, 5), 4: Odds(7, 5), 5: Odds(7, 6)}
_HARDWAY_ODDS = {3: Odds(7), 5: Odds(9)}
#: The multiples of the flat bet that may be taken, where they differ from number to number.
_GRADED_ODDS: dict[str, dict[int, int | Fraction]] = {
    "3-4-5x": {1: 1, 2: 2, 3: 3, 4: 4, 5: 5},
    "full-double": {1: 2, 2: 2, 3: 2, 4: 2, 5: Fraction(5, 2)},
}

_ONE_ROLL_PAYOUTS = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2},
    "any_seven": {7: 4},
    "any_craps": {2: 7, 3: 7, 12: 7},
    "prop:2": {2: 30},
    "prop:3": {3: 15},
    "prop:11": {11: 15},
    "prop:12": {12: 30},
}


def number_odds(spot: Spot, number: int) -> Odds:
    """What a bet that rides on `number` pays, before any commission."""
    ways = WAYS[number]
    match spot.kind:
        case Kind.LINE | Kind.COME | Kind.BIG:
            return EVEN
        case Kind.ODDS | Kind.BUY | Kind.LAY:
            true = _TRUE_ODDS[ways]
            return Odds(true.risks, true.wins) if spot.dont else true
        case Kind.PLACE:
            return _PLACE_ODDS[ways]
        case Kind.HARD:
            return _HARDWAY_ODDS[ways]
        case Kind.ONE_ROLL | Kind.SIDE:
            raise TypeError(f"{spot.label} rides on no number.")
        case _:
            assert_never(spot.kind)


def one_roll_odds(spot: Spot, roll: Roll, house: House) -> Odds:
    """The net result of a one-roll bet for each unit staked: -1 to 1 is a loss."""
    parts = spot.parts or (spot.name,)
    net = sum(part_pays(part, roll, house) for part in parts)
    common = gcd(net, len(parts))
    return Odds(net // common, len(parts) // common)


def part_pays(name: str, roll: Roll, house: House) -> int:
    """What a one-roll bet that is not split pays to 1, or -1 where it loses."""
    if hop := SPOTS[name].faces:
        wins = {hop.first, hop.second} == {roll.first, roll.second}
        return (30 if hop.is_pair else 15) if wins else -1
    if name == "field" and roll.total == 12 and house.triple_12:
        return 3
    return _ONE_ROLL_PAYOUTS[name].get(roll.total, -1)


def commission(bet: Bet, house: House) -> int:
    """The house's cut of a buy (on the stake) or a lay (on the win)."""
    spot = SPOTS[bet.spot]
    if spot.number is None or spot.kind not in (Kind.BUY, Kind.LAY):
        return 0
    win = number_odds(spot, spot.number).on(bet.stake, house)
    cut = COMMISSION.on(win if spot.kind is Kind.LAY else bet.stake, house)
    return min(max(cut, house.smallest_coin), win)


def put_up(bet: Bet, house: House) -> int:
    """What the player has handed over for a bet: its stake and any commission paid up front."""
    return bet.stake + commission(bet, house) if house.commission == "up_front" else bet.stake


def odds_cap(spot: Spot, flat: int, number: int, house: House) -> int:
    """The most odds behind a flat bet. The don't side may lay enough to win what others take."""
    ways, graded = WAYS[number], _GRADED_ODDS.get(house.odds)
    times = graded[ways] if graded else int(house.odds[:-1])
    cap = flat * times.numerator // times.denominator
    if spot.dont:
        cap = cap * _TRUE_ODDS[ways].wins // _TRUE_ODDS[ways].risks
    return cap // DOLLAR * DOLLAR


def odds_multiple(spot: Spot, number: int, house: House) -> Fraction:
    """The cap as a multiple of the flat bet, before it is rounded."""
    flat = 60 * DOLLAR
    return Fraction(odds_cap(spot, flat, number, house), flat)


def proper_step(spot: Spot, puck: int | None) -> int:
    """Stakes that are multiples of this pay whole dollars: $6 for Place 6, $4 for the horn."""
    if number := spot.point(puck):
        return number_odds(spot, number).risks * DOLLAR
    return (len(spot.parts) or 1) * DOLLAR
