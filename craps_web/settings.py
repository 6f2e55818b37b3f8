"""The default and the limits of each setting of a simulation, and parsers for typed values.

The pages and the commands share these definitions. Each parser raises Refusal for bad text.
"""

import re
import secrets
from fractions import Fraction
from typing import NamedTuple

from .engine.money import DOLLAR, MAX_BANKROLL, parse_dollars
from .errors import Refusal

# Matches "10000" and "10,000".
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}")
# Matches "2", "1.5", "1,5" and ".25".
_HOURS = re.compile(r"[0-9]{0,5}[.,][0-9]{1,2}|[0-9]{1,5}")
# Matches "6", "6.5" and "6,5".
_ROLLS_PER_SEVEN = re.compile(r"[0-9]{1,2}([.,][0-9]{1,6})?")


class CountSetting(NamedTuple):
    """A setting that is a whole number of 1 or more."""

    default: int
    #: The limit on a web page. It is lower than a command's, because visitors share the server.
    page_maximum: int
    #: The limit in a command, or None if there is no limit.
    maximum: int | None = None

    def from_page(self, text: str) -> int:
        """Parse a number that was typed into a web page."""
        number = int(text.replace(",", "")) if _WHOLE_NUMBER.fullmatch(text) else 0
        if not 1 <= number <= self.page_maximum:
            raise Refusal(f"Type a whole number from 1 to {self.page_maximum:,}.")
        return number


class MoneySetting(NamedTuple):
    """A setting that is typed in whole dollars and held in cents. A default of 0 means unset."""

    default: int = 0
    maximum: int = MAX_BANKROLL

    def read(self, text: str) -> int:
        return parse_dollars(text, self.maximum)

    @property
    def as_typed(self) -> str | None:
        """The default as a user would type it, such as "1000", or None if there is no default."""
        return str(self.default // DOLLAR) if self.default else None


ROUNDS = CountSetting(100, page_maximum=100_000)
SESSIONS = CountSetting(10_000, page_maximum=200_000, maximum=10_000_000)
#: The page's maximum is a month of 4-hour days.
SESSION_ROLLS = CountSetting(200, page_maximum=12_000, maximum=1_000_000)
SHOOTERS = CountSetting(20, page_maximum=500, maximum=50_000)
DAYS = CountSetting(1, page_maximum=30, maximum=30)
#: The most rolls, over all the days of a trip, that the planner and the lab's page accept.
MAX_TRIP_ROLLS = SESSION_ROLLS.page_maximum
SESSION_BANKROLL = MoneySetting(1_000 * DOLLAR)
WIN_GOAL = LOSS_LIMIT = MoneySetting()
TABLE_LIMIT = UNIT = MoneySetting(maximum=1_000_000 * DOLLAR)
#: A strategy's betting unit, unless the run sets another or the table minimum is higher.
DEFAULT_UNIT = 10 * DOLLAR
ROLLS_PER_HOUR = CountSetting(100, page_maximum=1_000)
HOURS = SESSION_ROLLS.default // ROLLS_PER_HOUR.default
MIN_ROLLS_PER_SEVEN = 2
MAX_ROLLS_PER_SEVEN = 20


def fresh_seed() -> int:
    """Return a random seed for a run that was given none. It is short enough to type in again."""
    return secrets.randbelow(10**9)


def read_hours(text: str) -> Fraction:
    if not _HOURS.fullmatch(text):
        raise Refusal("Type a number of hours, such as 2 or 1.5.")
    return Fraction(text.replace(",", "."))


def read_rolls_per_seven(text: str) -> Fraction:
    """Parse the average number of rolls per 7, which describes how biased the dice are."""
    if _ROLLS_PER_SEVEN.fullmatch(text):
        rolls_per_seven = Fraction(text.replace(",", "."))
        if MIN_ROLLS_PER_SEVEN <= rolls_per_seven <= MAX_ROLLS_PER_SEVEN:
            return rolls_per_seven
    raise Refusal(
        f"Type a number from {MIN_ROLLS_PER_SEVEN} to {MAX_ROLLS_PER_SEVEN}, such as 6.5. "
        "Fair dice have 6."
    )


def read_tally(text: str) -> int:
    """Parse a count of rolls or of sevens, which may be 0."""
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal("Give a whole number of up to 9 digits.")
    return int(text)


def read_seed(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", text):
        raise Refusal("Type a whole number of up to 20 digits, or nothing for a new one.")
    return int(text)
