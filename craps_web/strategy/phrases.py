"""Convert the parse trees of a sentence's spots, totals and amounts to data.

The functions here raise Refusal with a message for the player. The caller adds the line number.
"""

from fractions import Fraction
from typing import Any

from lark import Token

from ..coach.english import join_words
from ..engine.dice import TOTALS
from ..engine.money import DOLLAR, dollars
from ..engine.placing import GROUPS
from ..engine.spots import FLAT_KINDS, SPOTS, Kind, Spot
from ..errors import Refusal
from .amounts import MAX_ODDS, NOTHING, SCALE, Amount, dollars_per_five
from .grammar import UnknownWords, quote
from .model import MAX_LIST, TooLong

_MAX_NUMBER = 1_000_000_000
#: A longer number is refused without being converted, which could be slow.
_MAX_NUMBER_LENGTH = 20

#: A Lark tree or token. The rules in grammar.py say which children each tree has.
Node = Any


def spot_in_words(spot: str) -> str:
    """Return a spot's name as a sentence has it: "6" for "place:6", "hard 8" for "hard:8"."""
    for old, new in (("place:", ""), ("dont", "don't"), ("_", " "), (":", " ")):
        spot = spot.replace(old, new)
    return spot


def spots(parts: list[Node], come_carries_over: bool = False) -> tuple[str, ...]:
    """Return the names of the spots in a list, without repeats.

    A bare number takes the kind of the bet just before it, so "buy 4, 10" buys both. At the start,
    or after a bet that has no number, it is a place bet, so "hard 6, field, 8" places the 8.
    "come 6, 8" names two come bets only if `come_carries_over` is true.
    """
    names: list[str] = []
    # The kind of the last bet that had a number, and the kind of the bet just before this one.
    last_numbered_kind = ""
    previous_kind = ""
    for part in checked_list(parts):
        if part.data == "group":
            names += [f"place:{number}" for number in GROUPS[part.children[0]]]
            previous_kind = ""
            continue
        *words, last = part.children
        kind = "_".join(words).replace("'", "")
        if last.type == "FACES":
            if not kind and previous_kind != "hop":
                raise Refusal(
                    f"{quote(last)} is not a bet. To bet on those two dice, write “hop {last}”."
                )
            name = "hop:" + "-".join(sorted(last.split("-")))
        elif last.type != "N":
            name = "_".join([*words, *last.split()]).replace("'", "")
        else:
            kind = kind or _kind_of_bare_number(last, previous_kind, last_numbered_kind)
            name = f"{kind}:{last}"
            last_numbered_kind = kind
        if name not in SPOTS:
            raise _unknown_spot(name, part)
        names.append(name)
        previous_kind = _kind_carried_past(SPOTS[name], previous_kind, come_carries_over)
    return tuple(dict.fromkeys(names))


def _kind_carried_past(spot: Spot, previous_kind: str, come_carries_over: bool) -> str:
    """Return the kind of bet that the item after this spot has if it names none, or else ""."""
    if spot.has_traveled:
        return spot.family if come_carries_over else ""
    if ":" in spot.name:
        return spot.family
    # In "odds on come 6, pass, 8", the 8 cannot be a place bet.
    is_among_flat_bets = spot.kind in FLAT_KINDS and previous_kind.endswith("come")
    return previous_kind if is_among_flat_bets else ""


def _kind_of_bare_number(number: str, previous_kind: str, last_numbered_kind: str) -> str:
    if previous_kind not in ("", "hop"):
        return previous_kind
    # In "prop 2, field, 12", the 12 is not a place bet, which only a crapless table would have.
    if last_numbered_kind in ("prop", "horn_high") and f"prop:{number}" in SPOTS:
        return last_numbered_kind
    return "place"


def _unknown_spot(name: str, part: Node) -> Refusal:
    family, _, number = name.partition(":")
    known = [other.partition(":")[2] for other in SPOTS if other.startswith(f"{family}:")]
    # A bare number gets its kind from an earlier word, so the message must say which kind.
    is_kind_implied = len(part.children) == 1 and family != "place"
    bet = f"{spot_in_words(family)} bet" if is_kind_implied else "bet"
    message = f"there is no {bet} {quote(part)}. Expected {join_words(known)}."
    if number == "7":
        message += " For a bet on the 7, write “any seven”."
    return UnknownWords(message)


def with_traveled(names: tuple[str, ...]) -> tuple[str, ...]:
    """Return the spots, followed by those that any come or don't come bet among them can reach."""
    traveled = [
        spot.name for spot in SPOTS.values() if spot.kind is Kind.COME and spot.family in names
    ]
    return tuple(dict.fromkeys([*names, *traveled]))


def totals(parts: list[Node], allowed: tuple[int, ...], description: str) -> tuple[int, ...]:
    """Return the dice totals in a list, without repeats.

    Each part is a number, a group such as "inside", or a spot such as "prop 11". A total that is
    not in `allowed` is refused as not being `description`, such as "a point".
    """
    found: list[int] = []
    for part in checked_list(parts):
        if isinstance(part, Token):
            word = part
        elif part.children[0] == "prop":
            word = part.children[1]
        else:
            word = part.children[0]
        if word in GROUPS:
            found += GROUPS[word]
        elif word in map(str, allowed):
            found.append(int(word))
        else:
            raise Refusal(f"{quote(part)} is not {description}. Expected {join_words(allowed)}.")
    return tuple(dict.fromkeys(found))


def dice_totals(parts: list[Node]) -> tuple[int, ...]:
    return totals(parts, tuple(TOTALS), "a total of two dice")


def amounts(trees: list[Node], are_odds: bool = False) -> tuple[Amount, ...]:
    """Convert a list of amounts. "2x" and "max" are allowed only if `are_odds` is true."""
    found: list[Amount] = []
    unit_words: list[Token] = []
    # The list is read backward, because "1, 2, 4 units" says "units" only at its end.
    for tree in reversed(checked_list(trees)):
        word, *following = tree.children
        if word.type in ("MULTIPLE", "MAX") and not are_odds:
            raise Refusal(f"{quote(word)} needs “odds” after it, as in “bet {word} odds on pass”.")
        kind = word.type
        if kind == "N":
            unit_words = [token for token in following if token] or unit_words
            kind = "UNITS" if unit_words else _kind_of_bare_amount(word, trees)
        amount = _amount(word, kind)
        if amount.units and "proper" in unit_words:
            amount = amount._replace(is_proper=True)
        found.append(amount)
    return tuple(reversed(found))


def _kind_of_bare_amount(word: Token, trees: list[Node]) -> str:
    """Say what a number without units is, in a list such as "$25, 50, 100" or "1, 2, 3x"."""
    if trees[0].children[0].type == "DOLLARS":
        return "DOLLARS"
    if trees[-1].children[0].type == "MULTIPLE":
        return "MULTIPLE"
    raise needs_dollars_or_units(word)


def needs_dollars_or_units(word: Token) -> Refusal:
    return Refusal(f"{quote(word)} needs “$” before it or “units” after it.")


def _amount(word: Token, kind: str) -> Amount:
    if kind == "NOTHING":
        return NOTHING
    if kind == "MAX":
        return MAX_ODDS
    if _numeric_value(word) < 0:
        raise Refusal(f"{quote(word)} is below zero. To bet less, write the smaller amount.")
    if kind == "DOLLARS":
        return Amount(cents=cents(word))
    if kind == "UNITS":
        return Amount(units=scaled_number(word))
    return Amount(multiple=scaled_number(word))


def share_of_group(total: Amount, spot: Spot, group: str) -> Amount:
    """Return one spot's share of a group's total, such as $12 on the 6 for "$44 inside".

    An amount in units is already for each number, so it is returned unchanged.
    """
    members = [SPOTS[f"place:{number}"] for number in GROUPS[group]]
    all_shares = sum(map(dollars_per_five, members))
    step = all_shares * DOLLAR
    if any(total.cents * dollars_per_five(member) % step for member in members):
        lower = total.cents // step * step
        nearest = [lower, lower + step] if lower else [step]
        raise Refusal(
            f"{dollars(total.cents)} does not divide among "
            f"{join_words(GROUPS[group], 'and')}. Try {join_words(map(dollars, nearest))}."
        )
    return total._replace(cents=total.cents * dollars_per_five(spot) // all_shares)


def cents(word: Token) -> int:
    """Convert whole dollars, such as "$10", to cents."""
    value = _numeric_value(word)
    decimal_places = len(word.partition(".")[2])
    # In much of the world "$1.000" is a thousand dollars, so it must not be read as one dollar.
    if value.denominator > 1 or decimal_places > 2:
        raise Refusal(f"{quote(word)} is not whole dollars.")
    return int(value) * DOLLAR


def scaled_number(word: Token) -> int:
    """Return a number of units, or an odds multiple, times SCALE."""
    scaled = _numeric_value(word) * SCALE
    if scaled.denominator > 1:
        raise Refusal(f"{quote(word)} has more than four decimal places.")
    return int(scaled)


def whole_number(word: Token) -> int:
    if "." in word:
        raise Refusal(f"{quote(word)} is not a whole number.")
    return int(_numeric_value(word))


def _numeric_value(word: Token) -> Fraction:
    digits = word.replace("$", "").replace(",", "").strip("x× ")
    if len(digits) > _MAX_NUMBER_LENGTH or abs(value := Fraction(digits)) > _MAX_NUMBER:
        raise TooLong(f"{quote(word)} is too large. The largest number is {_MAX_NUMBER:,}.")
    return value


def checked_list(items: list[Node]) -> list[Node]:
    """Return the items, or raise TooLong if there are more than MAX_LIST."""
    if len(items) > MAX_LIST:
        raise TooLong(f"a list can have at most {MAX_LIST} items, and this one has {len(items)}.")
    return items
