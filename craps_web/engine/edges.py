"""Exact house edges, found by settling a bet against every roll until it is decided."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from .dice import ANY_ROLL_OF, DISTINCT_ROLLS, FAIR
from .dice import weight as weight_of
from .house import House
from .line import decide
from .money import DOLLAR
from .paytables import put_up
from .settle import settle
from .spots import FLAT_KINDS, SPOTS, Bet, Kind

# Large and round enough that no payout or commission is rounded.
_STAKE = 1200 * DOLLAR

_State = tuple[Bet, int | None]
#: A state's value, as a constant (under None) plus multiples of other states' values.
_Equation = dict[_State | None, Fraction]


def edge(name: str, house: House, rolls_per_seven: Fraction = FAIR) -> Fraction:
    """The house's average gain on each dollar put up, per bet decided, with pushes counted.

    A come bet on its number has the edge of a bet made there.
    """
    unrounded = replace(
        House(),
        crapless=house.crapless,
        triple_12=house.triple_12,
        commission=house.commission,
        bonus_pays=house.bonus_pays,
    )
    # Side bets take the longest to solve, and only their own pay table matters to them.
    if SPOTS[name].side:
        unrounded = House(bonus_pays=house.bonus_pays)
    return _cached_edge(name, unrounded, rolls_per_seven)


def expected_loss(bet: Bet, puck: int | None, house: House) -> Fraction:
    """The cents that this very bet loses on average, from now until it is decided.

    Unlike an edge, that counts what rounding takes from its payout. A side bet counts as new.
    """
    spot = SPOTS[bet.spot]
    if spot.kind is Kind.LINE and puck:
        spot = SPOTS[f"{'dont_come' if spot.dont else 'come'}:{puck}"]
    if spot.kind in FLAT_KINDS or spot.side:
        return edge(spot.name, house) * bet.stake
    start = (bet._replace(call=True), puck)
    return -_solve(start, house, FAIR, {}, set())[None]


@lru_cache(4096)
def _cached_edge(name: str, house: House, dice: Fraction) -> Fraction:
    bet = Bet(name, _STAKE, call=True)
    start = (bet, 4 if SPOTS[name].kind is Kind.ODDS else None)
    solved: dict[_State, _Equation] = {}
    return -_solve(start, house, dice, solved, set())[None] / put_up(bet, house)


def _solve(
    state: _State,
    house: House,
    dice: Fraction,
    solved: dict[_State, _Equation],
    open_states: set[_State],
) -> _Equation:
    """Gaussian elimination, depth first: the result names only states that are still open."""
    open_states.add(state)
    equation: _Equation = {}
    for other, weight in (solved.get(state) or _equation_for_one_roll(state, house, dice)).items():
        if other is None or other in open_states:
            equation[other] = equation.get(other, 0) + weight
            continue
        for term, share in _solve(other, house, dice, solved, open_states).items():
            equation[term] = equation.get(term, 0) + weight * share
    open_states.remove(state)
    if stays := equation.pop(state, 0):
        equation = {term: weight / (1 - stays) for term, weight in equation.items()}
    solved[state] = equation
    return equation


def _equation_for_one_roll(state: _State, house: House, dice: Fraction) -> _Equation:
    """`dice` is their rolls per seven."""
    bet, puck = state
    spot = SPOTS[bet.spot]
    watches_puck = spot.side.watches_puck if spot.side else spot.kind is Kind.LINE
    # By whether the roll is a 7, as whole numbers add up far sooner than fractions.
    terms: dict[_State | None, list[int]] = defaultdict(lambda: [0, 0], {None: [0, 0]})
    for roll, ways in DISTINCT_ROLLS.items():
        result, is_seven = settle(bet, puck, roll, house), roll.total == 7
        if result and result.decided:
            terms[None][is_seven] += ways * result.net
        else:
            next_puck = decide(puck, roll.total, house.crapless)[1] if watches_puck else puck
            terms[(result and result.remains) or bet, next_puck][is_seven] += ways
    other, seven = (weight_of(ANY_ROLL_OF[total], dice) / 36 for total in (2, 7))
    return {term: other * others + seven * sevens for term, (others, sevens) in terms.items()}
