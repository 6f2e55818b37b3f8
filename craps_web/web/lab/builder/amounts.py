"""Read the amounts that are typed into the builder's fields, and show them again."""

import re
from decimal import Decimal

from .... import settings
from ....errors import Refusal
from ....strategy.amounts import SCALE, Amount
from ....strategy.builder.records import amount_text
from ....strategy.model import MAX_LIST

_UNITS = re.compile(r"([0-9]{0,6}\.?[0-9]{1,4}) ?(proper )?(?:units?|u)", re.IGNORECASE)
#: The amounts in a list are separated by commas, semicolons or spaces.
_SEPARATOR = re.compile(r"[,;]\s*|(?<!\$)\s+(?=[$0-9.])")
_THOUSANDS = re.compile(r"[0-9],[0-9]{3}(?![0-9])")


def read_amount(text: str) -> Amount:
    """Read dollars, such as "25" or "$25", or units, such as "2 units". Raises Refusal."""
    match = _UNITS.fullmatch(text.strip())
    if not match:
        return Amount(settings.UNIT.read(text))
    units = int(Decimal(match[1]) * SCALE)
    if not units:
        raise Refusal("The amount must be more than zero.")
    return Amount(units=units, is_proper=bool(match[2]))


def read_amounts(text: str) -> tuple[Amount, ...]:
    """Read a list such as "50, 100, 200" or "2, 4 units". Raises Refusal."""
    text = text.strip(" ,;.")
    items = _SEPARATOR.split(text)
    mixes_commas = _THOUSANDS.search(text) and re.search(r"[0-9,;]\s+[$0-9]", text)
    if mixes_commas or any(re.match("0[0-9]", item) for item in items):
        raise Refusal("Commas separate the bets here, so write 1000 and not 1,000.")
    if len(items) >= MAX_LIST:
        raise Refusal(f"A list can have {MAX_LIST - 1} bets after the first.")
    if _UNITS.fullmatch(items[-1]):
        items = [f"{item} units" if _UNITS.fullmatch(f"{item} units") else item for item in items]
    return tuple(map(read_amount, items))


def as_typed(*amounts: Amount) -> str:
    # Beside units, a bare number would be read as units too.
    has_units = any(amount.units for amount in amounts)
    texts = map(amount_text, amounts)
    return ", ".join(text if has_units else text.removeprefix("$") for text in texts)
