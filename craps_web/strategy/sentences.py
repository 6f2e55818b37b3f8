"""The meaning of each kind of sentence, from its tree. A mistake is a Refusal."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from lark import Token

from ..coach.calls import either
from ..engine.dice import TOTALS
from ..engine.line import CRAPLESS_POINTS
from ..engine.money import DOLLAR, dollars
from ..engine.placing import GROUPS
from ..engine.spots import FLAT_KINDS, ODDS_BEHIND, SPOTS, Kind, Spot
from ..errors import Refusal, excerpt
from . import model
from .model import Amount, BetLine, Change, Counter, Event, Number, Test, TooLong, WhenLine

_MOST = 1_000_000_000
_DIRECTIONS = {"up": 1, "down": -1, "to": 0}

#: A tree from the grammar, whose rules say what its children are.
_Tree = Any


def spoken(spot: str) -> str:
    """A spot's name as a sentence has it."""
    for coded, said in (("place:", ""), ("dont", "don't"), ("_", " "), (":", " ")):
        spot = spot.replace(coded, said)
    return spot


def place_unit(spot: Spot) -> int:
    """The dollars that stand for $5: placed on 6 or 8, it takes $6 to be paid in full."""
    return 6 if spot.kind is Kind.PLACE and spot.number in (6, 8) else 5


def bet(line: int, tree: _Tree) -> Iterator[BetLine]:
    listed, odds, times, where, working, by, tested = tree.children
    *written, again = listed.children
    amounts = _amounts(written, bool(odds))
    if by is None and (len(amounts) > 1 or again):
        raise Refusal("a list of amounts needs “by”, such as “by hits” or “by own losses”.")
    parts = [where] if where.data == "group" else where.children
    is_group = any(part.data == "group" for part in parts)
    if is_group and len(parts) > 1:
        raise Refusal("“inside”, “outside” and “across” each take a line of their own.")
    spots = [SPOTS[name] for name in _spots(parts)]
    tests = _tests(tested)
    for named in spots:
        for spot in _odds_spots(named) if odds else [named]:
            if spot.has_travelled and not odds:
                raise Refusal(f"a bet reaches “{spoken(spot.name)}” by a roll. Drop the number.")
            if working and not spot.can_be_called:
                raise Refusal(
                    f"“working” does not go with {spot.label}, which always works. It is for "
                    "place, buy, lay and hardway bets, and odds on come and don't come."
                )
            yield BetLine(
                line,
                spot.name,
                tuple(_share(amount, spot, spots) for amount in amounts) if is_group else amounts,
                bool(again),
                times and Number(str(times)),
                bool(working),
                by and _of_spot(_number(by), spot),
                tuple(_for_spot(test, spot) for test in tests),
            )


def counter(line: int, tree: _Tree) -> Counter:
    name, first, last, starting = tree.children
    low, high, start = _whole(first), _whole(last), _whole(starting or first)
    if low > high:
        raise Refusal(f"a counter runs upwards: write “from {high} to {low}”.")
    if not low <= start <= high:
        raise Refusal(f"“starting at {start}” is outside {low} to {high}.")
    return Counter(line, str(name), low, high, start)


def when(line: int, tree: _Tree) -> WhenLine:
    event, tested, changed = tree.children
    tests = _tests(tested)
    for test in tests:
        if test.number.is_it or test.number.name in model.FOR_SPOT:
            word = "it" if test.number.is_it else test.number.name
            raise Refusal(f"“{word}” speaks of a bet's own spot, and a “when” line has none.")
    changes = tuple(
        Change(Number(str(name)), _DIRECTIONS[direction], _value(value))
        for name, direction, value in (change.children for change in _few(changed.children))
    )
    return WhenLine(line, _event(event), tests, changes)


def _event(tree: _Tree) -> Event:
    *listed, verb = tree.children
    match verb.type:
        case "WINS" | "LOSES":
            return Event(verb.type.lower(), _with_travelled(_spots(listed[0].children)))
        case "ROLLS":
            return Event("rolls", totals=_totals(listed[0], tuple(TOTALS), "a total of two dice"))
        case "ANY":
            return Event("rolls", totals=tuple(TOTALS))
    return Event("point made" if verb.type == "MADE" else "seven out")


def _amounts(trees: list[_Tree], are_odds: bool) -> tuple[Amount, ...]:
    amounts: list[Amount] = []
    in_units = False
    # From the end, as "1, 2, 4 units" names its units once.
    for word, *units in (tree.children for tree in reversed(_few(trees))):
        if word.type in ("MULTIPLE", "MAX") and not are_odds:
            raise Refusal(f"“{word}” needs “odds” after it, as in “bet {word} odds on pass”.")
        if word.type == "N" and not (in_units := in_units or any(units)):
            raise Refusal(f"“{excerpt(word, 20)}” needs “$” before it or “units” after it.")
        amounts.insert(0, _amount(word))
    return tuple(amounts)


def _amount(word: Token) -> Amount:
    if word.type in ("NOTHING", "MAX"):
        return model.MAX_ODDS if word.type == "MAX" else model.NOTHING
    size = _size(word)
    if size < 0:
        raise Refusal(f"“{word}” is below zero. To bet less, name the smaller amount.")
    if word.type == "DOLLARS":
        # In much of the world $1.000 is a thousand, so it is not taken for one dollar.
        if size.denominator > 1 or len(word.partition(".")[2]) > 2:
            raise Refusal(f"“{word}” is not whole dollars.")
        return Amount(cents=int(size) * DOLLAR)
    if (size * model.ONE).denominator > 1:
        raise Refusal(f"“{word}” has more than four decimal places.")
    parts = int(size * model.ONE)
    return Amount(units=parts) if word.type == "N" else Amount(multiple=parts)


def _share(total: Amount, spot: Spot, group: list[Spot]) -> Amount:
    shares = sum(map(place_unit, group))
    if any(total.cents * place_unit(one) % (shares * DOLLAR) for one in group):
        step = shares * DOLLAR
        near = [n * step for n in (total.cents // step, total.cents // step + 1) if n]
        raise Refusal(
            f"“{dollars(total.cents)}” does not divide among "
            f"{either((one.number for one in group), 'and')}. Try {either(map(dollars, near))}."
        )
    return total._replace(cents=total.cents * place_unit(spot) // shares)


def _spots(parts: list[_Tree]) -> tuple[str, ...]:
    names, kind = [], "place"
    for part in _few(parts):
        if part.data == "group":
            names += [f"place:{number}" for number in GROUPS[part.children[0]]]
            continue
        *words, last = part.children
        family = "_".join(words).replace("'", "")
        if last.type == "FACES":
            name = f"hop:{'-'.join(sorted(last.split('-')))}"
        elif last.type != "N":
            name = "_".join([*words, *last.split()]).replace("'", "")
        elif family.endswith("come"):
            name = f"{family}:{last}"
        else:
            kind = family or kind
            name = f"{kind}:{last}"
        if name not in SPOTS:
            family = name.partition(":")[0]
            known = [other.partition(":")[2] for other in SPOTS if other.startswith(f"{family}:")]
            hint = " For a bet on the 7, write “any seven”." if last == "7" else ""
            raise Refusal(
                f"there is no bet “{excerpt(spoken(name), 30)}”. Expected {either(known)}.{hint}"
            )
        names.append(name)
    return tuple(dict.fromkeys(names))


def _with_travelled(names: tuple[str, ...]) -> tuple[str, ...]:
    come = [spot for spot in SPOTS.values() if spot.kind is Kind.COME]
    return tuple(dict.fromkeys([*names, *(spot.name for spot in come if spot.family in names)]))


def _odds_spots(flat: Spot) -> list[Spot]:
    if flat.kind not in FLAT_KINDS:
        raise Refusal(
            f"“odds” go behind pass, don't pass, come and don't come, not “{spoken(flat.name)}”."
        )
    flats = _with_travelled((flat.name,))
    return [SPOTS[ODDS_BEHIND[name]] for name in flats if name in ODDS_BEHIND]


def _tests(tree: _Tree | None) -> tuple[Test, ...]:
    return tuple(map(_test, _few(tree.children))) if tree else ()


def _test(tree: _Tree) -> Test:
    first, *rest = tree.children
    if tree.data == "compare":
        return Test(_number(first), rest[0] == "least", _value(rest[1]))
    if tree.data == "it_is":
        return Test(Number(model.POINT_IS if rest[0] == "point" else model.COVERED), not first, 1)
    if first in ("on", "off"):
        return Test(Number(model.POINT_IS, totals=CRAPLESS_POINTS), first == "on", 1)
    points = tuple(_total(word, CRAPLESS_POINTS, "a point") for word in tree.children)
    return Test(Number(model.POINT_IS, totals=points), True, 1)


def _number(tree: _Tree) -> Number:
    *_, last = tree.children
    name = " ".join(word for word in tree.children if isinstance(word, Token))
    if name == model.BETS_ON:
        return Number(name, _with_travelled(_spots(last.children)))
    if name == model.COVERED:
        return Number(name, totals=_totals(last, CRAPLESS_POINTS, "a point"))
    return Number({"own win": model.OWN_WINS, "roll": model.ROLLS}.get(name, name))


def _for_spot(test: Test, spot: Spot) -> Test:
    number = _of_spot(test.number, spot)
    # Most are the same for every spot, and a copy for each would take megabytes.
    return test if number is test.number else test._replace(number=number)


def _of_spot(number: Number, spot: Spot) -> Number:
    """Fills in `own` and `it`. Odds share the wins and losses of the bet in front of them."""
    if number.name in model.FOR_SPOT:
        own = SPOTS[spot.behind or spot.name]
        if own.kind is Kind.COME:
            raise Refusal(
                f"“{number.name}” is not for come bets, as several are up at once. Use a counter."
            )
        return number._replace(spots=(own.name,))
    if number.is_it:
        if spot.number is None:
            raise Refusal(f"“it” is a bet's own number, and {spot.label} has none.")
        return number._replace(totals=(spot.number,))
    return number


def _totals(listed: _Tree, known: tuple[int, ...], what: str) -> tuple[int, ...]:
    totals: list[int] = []
    for part in _few(listed.children):
        word = part.children[0]
        totals += GROUPS[word] if part.data == "group" else [_total(word, known, what)]
    return tuple(dict.fromkeys(totals))


def _total(word: Token, known: tuple[int, ...], what: str) -> int:
    if word not in map(str, known):
        raise Refusal(f"“{excerpt(word, 20)}” is not {what}. Expected {either(known)}.")
    return int(word)


def _value(word: Token) -> int | Number:
    return _whole(word) if word.type == "N" else Number(str(word))


def _whole(word: Token) -> int:
    if "." in word:
        raise Refusal(f"“{excerpt(word, 20)}” is not a whole number.")
    return int(_size(word))


def _size(word: Token) -> Fraction:
    digits = word.strip("$x× ").replace(",", "")
    if len(digits) > 20 or abs(size := Fraction(digits)) > _MOST:
        raise TooLong(f"“{excerpt(word, 20)}” is too large. Numbers stop at {_MOST:,}.")
    return size


def _few(items: list[_Tree]) -> list[_Tree]:
    if len(items) > model.MAX_LIST:
        raise TooLong(f"a list has at most {model.MAX_LIST} parts, not {len(items)}.")
    return items
