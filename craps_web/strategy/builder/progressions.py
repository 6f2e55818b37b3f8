"""The usual ways to raise a bet during a streak, as lists of stakes."""

from enum import StrEnum

from ...errors import Refusal
from ..amounts import Amount
from ..model import MAX_LIST
from .records import amount_text


class Growth(StrEnum):
    DOUBLE = "double"
    #: Each step adds the first stake.
    ADD = "add"


def multiplied(amount: Amount, factor: int) -> Amount:
    return amount._replace(cents=amount.cents * factor, units=amount.units * factor)


def later_stakes(first: Amount, growth: Growth, largest: Amount) -> tuple[Amount, ...]:
    """Return the stakes after `first`, which end at `largest`. Raises Refusal if they cannot."""
    if bool(first.units) != bool(largest.units):
        raise Refusal("Give the first bet and the largest bet both in dollars, or both in units.")
    if _size(largest) <= _size(first):
        raise Refusal(f"The largest bet must be more than the first, {amount_text(first)}.")
    stakes: list[Amount] = []
    for step in range(1, MAX_LIST):
        stake = multiplied(first, 2**step if growth is Growth.DOUBLE else step + 1)
        if _size(stake) >= _size(largest):
            return (*stakes, largest)
        stakes.append(stake)
    raise Refusal(f"A bet can have {MAX_LIST} sizes, so its largest is {amount_text(stakes[-1])}.")


def growth_of(first: Amount, later: tuple[Amount, ...]) -> Growth | None:
    """Return the growth that gives exactly these later stakes, or None if neither does."""
    for growth in Growth:
        try:
            if later_stakes(first, growth, later[-1]) == later:
                return growth
        except Refusal:
            continue
    return None


def _size(amount: Amount) -> int:
    return amount.cents or amount.units
