"""The settings of a run, each with its default and limits, for the page and the command alike."""

import re
import secrets
from fractions import Fraction
from typing import NamedTuple

from .engine.money import DOLLAR, MAX_BANKROLL, parse_dollars
from .errors import Refusal

_WHOLE = re.compile(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}")


class Count(NamedTuple):
    """A whole number from 1 up. A page takes fewer, as it shares its server."""

    default: int
    most_on_page: int
    most: int | None = None

    def from_page(self, text: str) -> int:
        number = int(text.replace(",", "")) if _WHOLE.fullmatch(text) else 0
        if not 1 <= number <= self.most_on_page:
            raise Refusal(f"Type a whole number from 1 to {self.most_on_page:,}.")
        return number


class Money(NamedTuple):
    """Whole dollars, in cents. A default of 0 is none."""

    default: int = 0
    most: int = MAX_BANKROLL

    def read(self, text: str) -> int:
        return parse_dollars(text, self.most)

    @property
    def as_typed(self) -> str | None:
        return str(self.default // DOLLAR) if self.default else None


ROUNDS = Count(100, most_on_page=100_000)
SESSIONS = Count(10_000, most_on_page=200_000, most=10_000_000)
SESSION_ROLLS = Count(200, most_on_page=10_000, most=1_000_000)
SHOOTERS = Count(20, most_on_page=500, most=50_000)
DAYS = Count(1, most_on_page=30, most=30)
#: Over all the days that the planner is asked about.
TRIP_ROLLS = 5_000
SESSION_BANKROLL = Money(1_000 * DOLLAR)
WIN_GOAL = LOSS_LIMIT = Money()
TABLE_LIMIT = UNIT = Money(most=1_000_000 * DOLLAR)
#: Unless the run sets its own, or the table minimum is more.
USUAL_UNIT = 10 * DOLLAR
ROLLS_AN_HOUR = Count(100, most_on_page=1_000)
HOURS = SESSION_ROLLS.default // ROLLS_AN_HOUR.default
FEWEST_ROLLS_PER_SEVEN, MOST_ROLLS_PER_SEVEN = 2, 20


def fresh_seed() -> int:
    """For a run that was given none, short enough to type in again."""
    return secrets.randbelow(10**9)


def read_hours(text: str) -> Fraction:
    if not re.fullmatch(r"[0-9]{0,5}[.,][0-9]{1,2}|[0-9]{1,5}", text):
        raise Refusal("Type a number of hours, such as 2 or 1.5.")
    return Fraction(text.replace(",", "."))


def read_rolls_per_seven(text: str) -> Fraction:
    if re.fullmatch(r"[0-9]{1,2}([.,][0-9]{1,6})?", text):
        figure = Fraction(text.replace(",", "."))
        if FEWEST_ROLLS_PER_SEVEN <= figure <= MOST_ROLLS_PER_SEVEN:
            return figure
    raise Refusal(
        f"Type a number from {FEWEST_ROLLS_PER_SEVEN} to {MOST_ROLLS_PER_SEVEN}, such as 6.5. "
        "Fair dice have 6."
    )


def read_tally(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal("Give a whole number of up to 9 digits.")
    return int(text)


def read_seed(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", text):
        raise Refusal("Type a whole number of up to 20 digits, or nothing for a new one.")
    return int(text)
