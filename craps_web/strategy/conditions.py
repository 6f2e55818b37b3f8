"""Convert the parse trees of a sentence's conditions, and of the numbers in them, to data."""

from lark import Token

from ..engine.line import CRAPLESS_POINTS
from ..engine.spots import SPOTS, Kind, Spot
from ..errors import Refusal
from . import phrases
from .grammar import quote
from .model import ALWAYS, Cases, Condition
from .numbers import BETS_ON, COUNTER, COVERED, LAST_ROLL, MEASURES, POINT_IS, RESULT, Number
from .phrases import Node

_PLURALS = {"own win": "own wins", "roll": "rolls"}


class SentenceConditions:
    """The conditions of one sentence, which may name several spots.

    A condition that says "own" or "it" means something different for each spot, so `for_spot`
    builds the final conditions for one spot at a time.
    """

    def __init__(self, tree: Node | None) -> None:
        """`tree` is None for a sentence that has no conditions."""
        self._cases = [case.children for case in tree.children] if tree else [[]]
        trees = phrases.checked_list([node for case in self._cases for node in case])
        self.mentions_it = any(node.data == "it_is" for node in trees)
        # Most conditions are the same for every spot, and a copy for each could take megabytes.
        self._shared = {id(node): _condition(node) for node in trees if node.data != "it_is"}

    def for_spot(self, spot: Spot | None) -> Cases:
        """Return the conditions for one spot. Pass None for a `when` line, which has no spot."""
        cases = []
        for case in self._cases:
            conditions = [self._condition_for(node, spot) for node in case]
            # A case with a False in it can never hold, and a True need not be checked.
            if False not in conditions:
                cases.append(tuple(item for item in conditions if isinstance(item, Condition)))
        return ALWAYS if cases == [()] else tuple(cases)

    def _condition_for(self, tree: Node, spot: Spot | None) -> Condition | bool:
        if tree.data == "it_is":
            return _it_is(tree, _require_spot(spot, "this condition"))
        condition = self._shared[id(tree)]
        if condition.number.measure.is_own:
            return condition._replace(number=bind_to_spot(condition.number, spot))
        return condition


def number(tree: Node) -> Number:
    """Convert a phrase such as "hits", "bets on come" or a counter's name."""
    last = tree.children[-1]
    if isinstance(last, Token) and last.type == "NAME":
        return counter(last)
    words = " ".join(word for word in tree.children if isinstance(word, Token))
    measure = MEASURES[_PLURALS.get(words, words)]
    if measure is BETS_ON:
        return Number(measure, spots=phrases.with_traveled(phrases.spots(last.children)))
    if measure is COVERED:
        return Number(measure, totals=_points(last))
    return Number(measure)


def counter(name: Token) -> Number:
    return Number(COUNTER, str(name))


def value(word: Token) -> int | Number:
    """Convert the value in a counter's change: a whole number, "result" or a counter's name."""
    if word.type == "N":
        return phrases.whole_number(word)
    return Number(RESULT) if word.type == "RESULT" else counter(word)


def bind_to_spot(number: Number, spot: Spot | None) -> Number:
    """Make "own wins" or "own losses" refer to this spot. Other numbers are returned unchanged.

    Odds share the wins and losses of their flat bet.
    """
    if not number.measure.is_own:
        return number
    words = number.measure.words
    spot = _require_spot(spot, f"the count of {words}")
    flat = SPOTS[spot.behind or spot.name]
    if flat.kind is Kind.COME:
        raise Refusal(
            f"come bets have no count of {words}, because several can be up at once. Use a counter."
        )
    return number._replace(spots=(flat.name,))


def _require_spot(spot: Spot | None, subject: str) -> Spot:
    if spot is None:
        raise Refusal(f"{subject} refers to the bet that a line makes, and this line makes none.")
    return spot


def _yes_or_no(number: Number, expected: bool) -> Condition:
    """Return a condition on a number that is 1 for yes and 0 for no."""
    return Condition(number, at_least=expected, bound=1)


def _condition(tree: Node) -> Condition:
    if tree.data == "compare":
        return _comparison(*tree.children)
    negated, target = tree.children
    if tree.data == "last_roll":
        return _yes_or_no(
            Number(LAST_ROLL, totals=phrases.dice_totals(target.children)), not negated
        )
    if isinstance(target, Token):
        # "point is on" means that the point is any number, and "point is off" is the opposite.
        expects_point = target == "off" if negated else target == "on"
        return _yes_or_no(Number(POINT_IS, totals=CRAPLESS_POINTS), expects_point)
    return _yes_or_no(Number(POINT_IS, totals=_points(target)), not negated)


def _comparison(
    subject: Node, operator: Token, bound: Token, units: Token | None = None
) -> Condition:
    """Convert a comparison, whose `operator` is "under", "over", "least" or "most".

    "over 2" is stored as "at least 3", and "at most 2" as "under 3".
    """
    at_least = operator in ("least", "over")
    adds_one = operator in ("over", "most")
    extra = 1 if adds_one else 0
    compared = number(subject)
    if not compared.measure.is_money:
        if units or bound.type == "DOLLARS":
            raise Refusal(
                f"{quote(subject)} is a count, not money. Compare it with a plain number."
            )
        if bound.type == "N":
            return Condition(compared, at_least, phrases.whole_number(bound) + extra)
        if adds_one:
            raise Refusal(
                f"to compare with a counter, write “under {bound}” or “at least {bound}”."
            )
        return Condition(compared, at_least, counter(bound))
    if bound.type == "DOLLARS":
        return Condition(compared, at_least, phrases.cents(bound) + extra)
    if bound.type == "NAME":
        raise Refusal(f"compare {quote(subject)} with dollars or units, not with {quote(bound)}.")
    scaled_units = phrases.scaled_number(bound)
    # Zero is the same in dollars and in units, so it needs neither.
    if scaled_units and not units:
        raise phrases.needs_dollars_or_units(bound)
    return Condition(compared, at_least, scaled_units, in_units=True, is_just_above=adds_one)


def _it_is(tree: Node, spot: Spot) -> Condition | bool:
    """Convert "it is ...". Returns True or False if the spot alone decides the answer."""
    negated, target = tree.children
    lists_numbers = not isinstance(target, Token)
    if lists_numbers and spot.number is None and spot.kind in (Kind.LINE, Kind.ODDS):
        # The number of a line bet, or of its odds, is the point.
        return _yes_or_no(Number(POINT_IS, totals=_points(target)), not negated)
    if spot.number is None:
        raise Refusal(
            f"this condition is about the number that a bet is on, and {spot.label} has none."
        )
    if lists_numbers:
        is_listed = spot.number in _points(target)
        return not is_listed if negated else is_listed
    measure = POINT_IS if target == "point" else COVERED
    return _yes_or_no(Number(measure, totals=(spot.number,)), not negated)


def _points(tree: Node) -> tuple[int, ...]:
    return phrases.totals(tree.children, CRAPLESS_POINTS, "a point")
