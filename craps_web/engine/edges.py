"""Exact house edges. A bet's edge is the share of its cost that the house wins on average.

No edge is written down as a formula. A bet and the table's point together make a state, and the
value of a state is what the player wins from there on average. Settling the bet against every
possible roll gives a linear equation for that value in terms of other states' values. This module
solves those equations in exact fractions.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from .dice import DISTINCT_ROLLS, EXAMPLE_ROLLS, FAIR, ROLLS, weight
from .house import House
from .line import decide
from .money import DOLLAR
from .paytables import amount_paid
from .settle import settle
from .spots import FLAT_KINDS, SPOTS, Bet, Kind

# Edges are worked out for this stake, whose payouts and commissions never need rounding.
_STAKE = 1200 * DOLLAR

# Odds exist only while a point is on. They have the same edge on every point with fair dice, and
# this point is used for them with any dice.
_POINT_FOR_ODDS = 4

#: A bet and the table's point.
_State = tuple[Bet, int | None]
#: The value of a state, as a sum. The key None holds the constant term, and every other key is a
#: state that maps to its coefficient. {None: 5, other: 1/2} means 5 + value(other) / 2.
_Equation = dict[_State | None, Fraction]


def edge(name: str, house: House, rolls_per_seven: Fraction = FAIR) -> Fraction:
    """Return the house's average gain for each dollar paid for a bet on the spot called `name`.

    Each bet counts once, when it is decided, and a push counts as a decision. A come bet on its
    number, such as come:6, is treated as if it had been made directly on that number.
    """
    # Keeping only the house rules that change an edge lets more calls share a cached result.
    if SPOTS[name].side:
        relevant_rules = House(bonus_pays=house.bonus_pays)
    else:
        relevant_rules = House(
            crapless=house.crapless,
            triple_12=house.triple_12,
            commission=house.commission,
            bonus_pays=house.bonus_pays,
        )
    return _cached_edge(name, relevant_rules, rolls_per_seven)


def expected_loss(bet: Bet, puck: int | None, house: House) -> Fraction:
    """Return the cents that `bet` loses on average, from now until it is decided.

    Unlike `edge`, this includes what the player loses when the payout for this stake is rounded
    down. A side bet is treated as new, whatever numbers it has collected.
    """
    spot = SPOTS[bet.spot]
    if spot.kind is Kind.LINE and puck:
        # A line bet with a point plays exactly like a come bet on that number.
        family = "dont_come" if spot.dont else "come"
        spot = SPOTS[f"{family}:{puck}"]
    if spot.kind in FLAT_KINDS or spot.side:
        return edge(spot.name, house) * bet.stake
    return -_expected_net(bet, puck, house, FAIR)


@lru_cache(4096)
def _cached_edge(name: str, house: House, rolls_per_seven: Fraction) -> Fraction:
    bet = Bet(name, _STAKE)
    puck = _POINT_FOR_ODDS if SPOTS[name].kind is Kind.ODDS else None
    return -_expected_net(bet, puck, house, rolls_per_seven) / amount_paid(bet, house)


def _expected_net(bet: Bet, puck: int | None, house: House, rolls_per_seven: Fraction) -> Fraction:
    """Return the cents that the player wins on average if the bet works until it is decided."""
    start = (bet._replace(call=True), puck)
    return _solve(start, house, rolls_per_seven, solved={}, in_progress=set())[None]


def _solve(
    state: _State,
    house: House,
    rolls_per_seven: Fraction,
    solved: dict[_State, _Equation],
    in_progress: set[_State],
) -> _Equation:
    """Return the equation for `state`, simplified by depth-first Gaussian elimination.

    `in_progress` holds the states that the callers up the stack are solving. Every other state is
    substituted away, so the outermost call returns only a constant. `solved` caches the results.
    """
    in_progress.add(state)
    unsimplified = solved.get(state) or _equation_for_one_roll(state, house, rolls_per_seven)
    equation: _Equation = {}
    for other, coefficient in unsimplified.items():
        if other is None or other in in_progress:
            equation[other] = equation.get(other, 0) + coefficient
            continue
        for term, factor in _solve(other, house, rolls_per_seven, solved, in_progress).items():
            equation[term] = equation.get(term, 0) + coefficient * factor
    in_progress.remove(state)

    # A state can lead back to itself. If value = rest + p * value, then value = rest / (1 - p).
    if chance_of_return := equation.pop(state, 0):
        equation = {term: factor / (1 - chance_of_return) for term, factor in equation.items()}
    solved[state] = equation
    return equation


def _equation_for_one_roll(state: _State, house: House, rolls_per_seven: Fraction) -> _Equation:
    """Return the value of `state` in terms of the states that the next roll can lead to."""
    bet, puck = state
    spot = SPOTS[bet.spot]
    watches_puck = spot.side.watches_puck if spot.side else spot.kind is Kind.LINE

    # Integers add up much faster than fractions. Each term is therefore counted as a pair of
    # integers, [from other rolls, from sevens], and multiplied by the two chances at the end.
    counts: dict[_State | None, list[int]] = defaultdict(lambda: [0, 0], {None: [0, 0]})
    for roll, ways in DISTINCT_ROLLS.items():
        result = settle(bet, puck, roll, house)
        column = 1 if roll.total == 7 else 0
        if result and result.decided:
            counts[None][column] += ways * result.net
        else:
            next_bet = result.remains if result and result.remains else bet
            next_puck = decide(puck, roll.total, house.crapless)[1] if watches_puck else puck
            counts[next_bet, next_puck][column] += ways

    other_chance = weight(EXAMPLE_ROLLS[2], rolls_per_seven) / len(ROLLS)
    seven_chance = weight(EXAMPLE_ROLLS[7], rolls_per_seven) / len(ROLLS)
    return {
        term: other_chance * others + seven_chance * sevens
        for term, (others, sevens) in counts.items()
    }
