"""The meaning of a sentence's numbers, tests and events, from their trees."""

from lark import Token

from ..engine.dice import FACES, TOTALS, Roll
from ..engine.line import CRAPLESS_POINTS, Verdict
from ..engine.spots import SPOTS, Kind, Spot
from ..errors import Refusal, excerpt
from . import phrases
from .model import ALWAYS, Cases, RollEvent, Test
from .numbers import BETS_ON, COUNTER, COVERED, LAST_ROLL, MEASURES, POINT_IS, RESULT, Number
from .phrases import Node

_VERDICTS = {"made": Verdict.POINT_MADE, "set": Verdict.POINT_SET, "seven-out": Verdict.SEVEN_OUT}
_SINGULAR = {"own win": "own wins", "roll": "rolls"}


class Condition:
    """A sentence's tests, of which those with `own` and `it` differ from spot to spot."""

    def __init__(self, tree: Node | None) -> None:
        self._cases = [case.children for case in tree.children] if tree else [[]]
        trees = phrases.checked_list([test for case in self._cases for test in case])
        self.says_it = any(test.data == "it_is" for test in trees)
        # Most are the same for every spot, and a copy for each would take megabytes.
        self._shared = {id(test): _test(test) for test in trees if test.data != "it_is"}

    def on(self, spot: Spot | None) -> Cases:
        """A `when` line has no spot."""
        cases = []
        for case in self._cases:
            tests = [self._test_on(tree, spot) for tree in case]
            if False not in tests:
                cases.append(tuple(test for test in tests if isinstance(test, Test)))
        return ALWAYS if cases == [()] else tuple(cases)

    def _test_on(self, tree: Node, spot: Spot | None) -> Test | bool:
        if tree.data == "it_is":
            return _it_is(tree, _own_spot(spot, "it"))
        test = self._shared[id(tree)]
        return (
            test._replace(number=of_spot(test.number, spot)) if test.number.measure.is_own else test
        )


def number(tree: Node) -> Number:
    *_, last = tree.children
    if isinstance(last, Token) and last.type == "NAME":
        return counter(last)
    words = " ".join(word for word in tree.children if isinstance(word, Token))
    measure = MEASURES[_SINGULAR.get(words, words)]
    if measure is BETS_ON:
        return Number(measure, spots=phrases.with_traveled(phrases.spots(last.children)))
    return Number(measure, totals=_points(last) if measure is COVERED else ())


def counter(word: Token) -> Number:
    return Number(COUNTER, str(word))


def value(word: Token) -> int | Number:
    if word.type == "N":
        return phrases.whole(word)
    return Number(RESULT) if word.type == "RESULT" else counter(word)


def of_spot(number: Number, spot: Spot | None) -> Number:
    """Fills in `own`. Odds share the wins and losses of the bet in front of them."""
    if not number.measure.is_own:
        return number
    words = number.measure.words
    spot = _own_spot(spot, words)
    if (own := SPOTS[spot.behind or spot.name]).kind is Kind.COME:
        raise Refusal(f"“{words}” is not for come bets, as several are up at once. Use a counter.")
    return number._replace(spots=(own.name,))


def event(tree: Node) -> RollEvent:
    *listed, verb = tree.children
    if not listed:
        return RollEvent(tuple(TOTALS)) if verb == "any" else RollEvent(verdict=_VERDICTS[verb])
    each, parts = listed[0], listed[1].children
    if verb.type != "ROLLS":
        spots = phrases.with_traveled(phrases.spots(parts))
        return RollEvent(spots=spots, is_win=verb.type == "WINS", is_each=bool(each))
    if each:
        raise Refusal("“each” is for bets that win or lose. A roll happens once, so drop it.")
    totals, faces, is_hard = [], [], False
    for part in phrases.checked_list(parts):
        first, last = part.children[0], part.children[-1]
        is_hard = first == "hard" or (is_hard and first.type == "N")
        if is_hard:
            (total,) = phrases.totals([last], (4, 6, 8, 10), "a hardway")
            faces.append(Roll(total // 2, total // 2))
        elif last.type == "FACES":
            low, high = sorted(map(int, last.split("-")))
            if low not in FACES or high not in FACES:
                raise Refusal(f"“{last}” is not a roll: a die shows 1 to 6.")
            faces.append(Roll(low, high))
        else:
            totals.append(part)
    return RollEvent(_totals(totals), tuple(dict.fromkeys(faces)))


def _own_spot(spot: Spot | None, words: str) -> Spot:
    if spot is None:
        raise Refusal(f"“{words}” speaks of a bet's own spot, and a “when” line has none.")
    return spot


def _test(tree: Node) -> Test:
    if tree.data == "compare":
        return _compare(number(tree.children[0]), *tree.children[1:])
    negated, what = tree.children
    if tree.data == "last_roll":
        return Test(Number(LAST_ROLL, totals=_totals(what.children)), not negated, 1)
    if isinstance(what, Token):
        return Test(Number(POINT_IS, totals=CRAPLESS_POINTS), (what == "on") != bool(negated), 1)
    return Test(Number(POINT_IS, totals=_points(what)), not negated, 1)


def _compare(tested: Number, way: Token, bound: Token, units: Token | None = None) -> Test:
    at_least, is_over = way in ("least", "over"), way in ("over", "most")
    said = tested.name or tested.measure.words
    if not tested.measure.is_money:
        if units or bound.type == "DOLLARS":
            raise Refusal(f"“{said}” is a count, not money. Test it against a plain number.")
        if bound.type == "N":
            return Test(tested, at_least, phrases.whole(bound) + is_over)
        if is_over:
            raise Refusal(f"against a counter, write “under {bound}” or “at least {bound}”.")
        return Test(tested, at_least, counter(bound))
    if bound.type == "DOLLARS":
        return Test(tested, at_least, phrases.cents(bound) + is_over)
    if bound.type == "NAME":
        raise Refusal(f"“{said}” is tested against dollars or units, not “{excerpt(bound, 30)}”.")
    if (parts := phrases.scaled_number(bound)) and not units:
        raise phrases.no_dollars_or_units(bound)
    return Test(tested, at_least, parts, True, is_over)


def _it_is(tree: Node, spot: Spot) -> Test | bool:
    negated, what = tree.children
    if not isinstance(what, Token) and spot.number is None and spot.kind in (Kind.LINE, Kind.ODDS):
        return Test(Number(POINT_IS, totals=_points(what)), not negated, 1)
    if spot.number is None:
        raise Refusal(f"“it” is a bet's own number, and {spot.label} has none.")
    if not isinstance(what, Token):
        return (spot.number in _points(what)) != bool(negated)
    measure = POINT_IS if what == "point" else COVERED
    return Test(Number(measure, totals=(spot.number,)), not negated, 1)


def _points(listed: Node) -> tuple[int, ...]:
    return phrases.totals(listed.children, CRAPLESS_POINTS, "a point")


def _totals(parts: list[Node]) -> tuple[int, ...]:
    return phrases.totals(parts, tuple(TOTALS), "a total of two dice")
