"""Money is integer cents. This module writes it for people and reads what they type."""

import re
import unicodedata

from ..errors import Refusal

DOLLAR = 100
#: For a game or a simulation to start with. It bounds the cookie, and keeps sums within 64 bits.
MAX_BANKROLL = 1_000_000_000 * DOLLAR

_CHIP_VALUES = (100_000, 25_000, 5_000, 1_000, 500, 100, 25, 5, 1)
#: Chips of one colour in a stack. Only millions reach it.
_MAX_CHIPS_PER_COLOR = 20

_MAX_DIGITS = 12
_TOO_LARGE = f"That is too large: an amount has at most {_MAX_DIGITS} digits."
_NOT_A_NUMBER = "That is not a number. Type whole dollars in digits, such as 25."
# A longer text is not normalised, which takes quadratic time on combining marks.
_MAX_LENGTH = 100
_AMOUNT = re.compile(
    r"(?P<sign>[-+]?)\$? ?(?P<late_sign>-?)(?=\.?[0-9])"
    r"(?P<whole>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*+)(?:\.(?P<fraction>[0-9]*+))?"
)


class NegativeAmount(Refusal):
    """A number below zero, which the classic game takes as the wish to leave."""


def dollars(cents: int) -> str:
    """$1,250, or $5.83 where there are cents."""
    whole, rest = divmod(abs(cents), DOLLAR)
    sign = "−" if cents < 0 else ""
    return f"{sign}${whole:,}.{rest:02}" if rest else f"{sign}${whole:,}"


def signed_dollars(cents: int) -> str:
    """A gain or a loss: +$14, −$12 or $0."""
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def round_up(amount: int, step: int) -> int:
    return -(-amount // step) * step


def in_chips(cents: int) -> list[int]:
    """The fewest chips that make the whole dollars, largest first: $18 is 5, 5, 5, 1, 1, 1."""
    chips, left = [], cents // DOLLAR
    for chip in _CHIP_VALUES:
        count, left = divmod(left, chip)
        chips += [chip] * min(count, _MAX_CHIPS_PER_COLOR)
    return chips


def parse_dollars(text: str, most: int | None = None) -> int:
    """The cents in a typed amount of whole dollars, such as "25", "$1,000" or "25.00".

    Raises NegativeAmount below zero and Refusal for anything else outside $1 to `most`.
    """
    if is_short := len(text) <= _MAX_LENGTH:
        text = unicodedata.normalize("NFKC", text)
    text = text.strip().replace("−", "-").replace("–", "-")
    if not text:
        raise Refusal("Type an amount in whole dollars, such as 25.")
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise Refusal(_NOT_A_NUMBER if is_short else _TOO_LARGE)
    whole = match["whole"].replace(",", "").lstrip("0")
    has_cents = bool((match["fraction"] or "").strip("0"))
    if not whole and not has_cents:
        raise Refusal("The amount must be more than zero: $1 or more.")
    if "-" in (match["sign"], match["late_sign"]):
        raise NegativeAmount("The amount cannot be negative: type $1 or more.")
    # In much of the world 1.000 is a thousand, so it is not taken for one dollar.
    if has_cents or len(match["fraction"] or "") > 2:
        raise Refusal("Use whole dollars, with no cents.")
    if len(whole) > _MAX_DIGITS:
        raise Refusal(_TOO_LARGE)
    if most and int(whole) * DOLLAR > most:
        raise Refusal(f"The amount can be at most {dollars(most)}.")
    return int(whole) * DOLLAR
