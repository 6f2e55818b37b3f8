"""The meaning of a sentence's spots, totals and amounts, from their trees."""

from fractions import Fraction
from typing import Any

from lark import Token

from ..coach.calls import either
from ..engine.money import DOLLAR, dollars
from ..engine.placing import GROUPS
from ..engine.spots import SPOTS, Kind, Spot
from ..errors import Refusal, excerpt
from .amounts import MAX_ODDS, NOTHING, SCALE, Amount, dollars_per_five
from .model import MAX_LIST, TooLong

_MAX_NUMBER = 1_000_000_000

#: A tree from the grammar, whose rules say what its children are.
Node = Any


def spoken(spot: str) -> str:
    """A spot's name as a sentence has it."""
    for coded, said in (("place:", ""), ("dont", "don't"), ("_", " "), (":", " ")):
        spot = spot.replace(coded, said)
    return spot


def spots(parts: list[Node], come_goes_on: bool = False) -> tuple[str, ...]:
    """A bare number is of the kind before it. "come 6" sets a kind only if `come_goes_on`."""
    names, kind, family = [], "place", ""
    for part in checked_list(parts):
        if part.data == "group":
            names += [f"place:{number}" for number in GROUPS[part.children[0]]]
            continue
        *words, last = part.children
        follows_hop, family = family == "hop", "_".join(words).replace("'", "")
        if last.type == "FACES":
            if not (family or follows_hop):
                raise Refusal(f"“{last}” is no bet. For those two faces, write “hop {last}”.")
            family, name = "hop", f"hop:{'-'.join(sorted(last.split('-')))}"
        elif last.type != "N":
            name = "_".join([*words, *last.split()]).replace("'", "")
        elif family.endswith("come") and not come_goes_on:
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


def with_traveled(names: tuple[str, ...]) -> tuple[str, ...]:
    come = [spot for spot in SPOTS.values() if spot.kind is Kind.COME]
    return tuple(dict.fromkeys([*names, *(spot.name for spot in come if spot.family in names)]))


def totals(parts: list[Node], known: tuple[int, ...], what: str) -> tuple[int, ...]:
    """`parts` are numbers, or spots that stand for them."""
    found: list[int] = []
    for part in checked_list(parts):
        word = part if isinstance(part, Token) else part.children[part.children[0] == "prop"]
        if word not in (*GROUPS, *map(str, known)):
            raise Refusal(f"“{excerpt(word, 20)}” is not {what}. Expected {either(known)}.")
        found += GROUPS.get(word) or [int(word)]
    return tuple(dict.fromkeys(found))


def amounts(trees: list[Node], are_odds: bool = False) -> tuple[Amount, ...]:
    found: list[Amount] = []
    units: list[Token] = []
    # From the end, as "1, 2, 4 units" names its units once.
    for word, *after in (tree.children for tree in reversed(checked_list(trees))):
        if word.type in ("MULTIPLE", "MAX") and not are_odds:
            raise Refusal(f"“{word}” needs “odds” after it, as in “bet {word} odds on pass”.")
        if word.type == "N" and not (units := list(filter(None, after)) or units):
            raise no_dollars_or_units(word)
        amount = _amount(word)
        found.insert(0, amount._replace(is_proper=bool(amount.units) and "proper" in units))
    return tuple(found)


def no_dollars_or_units(word: Token) -> Refusal:
    return Refusal(f"“{excerpt(word, 20)}” needs “$” before it or “units” after it.")


def _amount(word: Token) -> Amount:
    if word.type in ("NOTHING", "MAX"):
        return MAX_ODDS if word.type == "MAX" else NOTHING
    if _size(word) < 0:
        raise Refusal(f"“{word}” is below zero. To bet less, name the smaller amount.")
    if word.type == "DOLLARS":
        return Amount(cents=cents(word))
    return (
        Amount(units=scaled_number(word))
        if word.type == "N"
        else Amount(multiple=scaled_number(word))
    )


def share(total: Amount, spot: Spot, group: str) -> Amount:
    """One number's part of a group's dollars."""
    members = [SPOTS[f"place:{number}"] for number in GROUPS[group]]
    shares = sum(map(dollars_per_five, members))
    if any(total.cents * dollars_per_five(one) % (shares * DOLLAR) for one in members):
        step = shares * DOLLAR
        near = [n * step for n in (total.cents // step, total.cents // step + 1) if n]
        raise Refusal(
            f"“{dollars(total.cents)}” does not divide among "
            f"{either(GROUPS[group], 'and')}. Try {either(map(dollars, near))}."
        )
    return total._replace(cents=total.cents * dollars_per_five(spot) // shares)


def cents(word: Token) -> int:
    size = _size(word)
    # In much of the world $1.000 is a thousand, so it is not taken for one dollar.
    if size.denominator > 1 or len(word.partition(".")[2]) > 2:
        raise Refusal(f"“{word}” is not whole dollars.")
    return int(size) * DOLLAR


def scaled_number(word: Token) -> int:
    parts = _size(word) * SCALE
    if parts.denominator > 1:
        raise Refusal(f"“{word}” has more than four decimal places.")
    return int(parts)


def whole(word: Token) -> int:
    if "." in word:
        raise Refusal(f"“{excerpt(word, 20)}” is not a whole number.")
    return int(_size(word))


def _size(word: Token) -> Fraction:
    digits = word.replace("$", "").replace(",", "").strip("x× ")
    if len(digits) > 20 or abs(size := Fraction(digits)) > _MAX_NUMBER:
        raise TooLong(f"“{excerpt(word, 20)}” is too large. Numbers stop at {_MAX_NUMBER:,}.")
    return size


def checked_list(items: list[Node]) -> list[Node]:
    if len(items) > MAX_LIST:
        raise TooLong(f"a list has at most {MAX_LIST} parts, not {len(items)}.")
    return items
