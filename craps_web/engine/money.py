"""Formatting and parsing amounts of money, which are always held as integer cents."""

import re
import unicodedata

from ..errors import Refusal

DOLLAR = 100
#: The largest bankroll that a game or a simulation may start with. The limit keeps the game's
#: cookie small, and keeps the simulator's sums within 64 bits.
MAX_BANKROLL = 1_000_000_000 * DOLLAR

#: The value of each chip, in dollars.
_CHIP_VALUES = (100_000, 25_000, 5_000, 1_000, 500, 100, 25, 5, 1)
#: A drawn stack has at most this many chips of one value. Only millions of dollars reach the limit.
_MAX_CHIPS_PER_COLOR = 20

_MAX_DIGITS = 12
_TOO_LARGE = f"That is too large: an amount has at most {_MAX_DIGITS} digits."
_NOT_A_NUMBER = "That is not a number. Type whole dollars in digits, such as 25."
# Unicode normalization takes quadratic time on combining marks, so longer text is not normalized.
_MAX_NORMALIZED_LENGTH = 100
# Matches amounts such as "25", "$1,000", "25.00", "-$5" and "$-5".
_AMOUNT = re.compile(
    r"""
    (?P<sign>[-+]?) \$? [ ]? (?P<late_sign>-?)
    (?=\.?[0-9])                                      # There must be at least one digit.
    (?P<whole>[0-9]{1,3}(?:,[0-9]{3})+ | [0-9]*+)     # Commas between thousands are optional.
    (?:\.(?P<fraction>[0-9]*+))?
    """,
    re.VERBOSE,
)


class NegativeAmount(Refusal):
    """The player typed a number below zero. The classic game treats that as a request to quit."""


def dollars(cents: int) -> str:
    """Format an amount as "$1,250", or as "$5.83" if it is not a whole number of dollars."""
    whole, rest = divmod(abs(cents), DOLLAR)
    sign = "−" if cents < 0 else ""
    return f"{sign}${whole:,}.{rest:02}" if rest else f"{sign}${whole:,}"


def signed_dollars(cents: int) -> str:
    """Format a gain or a loss with its sign, as in "+$14", "−$12" or "$0"."""
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


def round_up(amount: int, step: int) -> int:
    """Return the smallest multiple of `step` that is at least `amount`."""
    return -(-amount // step) * step


def round_down(amount: int, step: int) -> int:
    """Return the largest multiple of `step` that is at most `amount`."""
    return amount // step * step


def in_chips(cents: int) -> list[int]:
    """Return the dollar values of the fewest chips that make an amount, largest first.

    For example, $18 gives [5, 5, 5, 1, 1, 1]. Any odd cents are left out.
    """
    chips: list[int] = []
    remaining = cents // DOLLAR
    for value in _CHIP_VALUES:
        count, remaining = divmod(remaining, value)
        chips += [value] * min(count, _MAX_CHIPS_PER_COLOR)
    return chips


def parse_dollars(text: str, maximum: int | None = None) -> int:
    """Return the cents in a typed amount of whole dollars, such as "25", "$1,000" or "25.00".

    Raises NegativeAmount for a number below zero. Raises Refusal for any other text that is not a
    whole number of dollars from $1 up to `maximum`, which is in cents.
    """
    is_short = len(text) <= _MAX_NORMALIZED_LENGTH
    if is_short:
        text = unicodedata.normalize("NFKC", text)
    text = text.strip().replace("−", "-").replace("–", "-")
    if not text:
        raise Refusal("Type an amount in whole dollars, such as 25.")
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise Refusal(_NOT_A_NUMBER if is_short else _TOO_LARGE)
    whole = match["whole"].replace(",", "").lstrip("0")
    fraction = match["fraction"] or ""
    has_cents = bool(fraction.strip("0"))
    if not whole and not has_cents:
        raise Refusal("The amount must be more than zero: $1 or more.")
    if "-" in (match["sign"], match["late_sign"]):
        raise NegativeAmount("The amount cannot be negative: type $1 or more.")
    # In much of the world "1.000" means a thousand, so it is refused rather than read as $1.
    if has_cents or len(fraction) > 2:
        raise Refusal("Use whole dollars, with no cents.")
    if len(whole) > _MAX_DIGITS:
        raise Refusal(_TOO_LARGE)
    cents = int(whole) * DOLLAR
    if maximum and cents > maximum:
        raise Refusal(f"The amount can be at most {dollars(maximum)}.")
    return cents
