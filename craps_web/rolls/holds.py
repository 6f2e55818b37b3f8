"""What a line holds, as far as the line alone can show."""

from enum import Enum, auto
from typing import NamedTuple

from .errors import Fault
from .groups import SYMBOL_PAIRS, Group, groups_in, has_quoted_pair


class Holds(Enum):
    NOTHING = auto()
    NOTE = auto()
    ROLLS = auto()
    #: A program's report of a roll.
    STATEMENT = auto()
    #: Numbers with a name or remark: rolls if the list is written that way throughout.
    MAYBE_ROLLS = auto()
    #: "Point 6": a note, unless it stands in a column of totals.
    WORD_AND_NUMBER = auto()
    #: The words "seven out": a note after a 7, and a missing roll after anything else.
    SEVEN_OUT = auto()
    #: Could be a heading or a damaged roll. Where it stands decides.
    UNCLEAR = auto()
    #: A heading, or a pair that a spreadsheet took for a date.
    DATE = auto()
    FAULT = auto()


class Line(NamedTuple):
    holds: Holds
    groups: tuple[Group, ...] = ()
    #: Words on it were passed over.
    has_remark: bool = False
    #: The words before its colon, in lower case, as in "Ann: 6 8 7".
    label: str = ""
    #: A sentence such as "Sorry, you rolled a 7", which may only sum up the line before.
    may_repeat: bool = False
    quoted: bool = False
    #: The number that it starts with, as in "3." or "3)".
    numbering: str | None = None
    fault: Fault | None = None

    @classmethod
    def of_rolls(cls, run: str) -> "Line":
        return cls(Holds.ROLLS, tuple(groups_in(run)), quoted=has_quoted_pair(run))

    @property
    def tokens(self) -> list[str]:
        return [token for group in self.groups for token in group.tokens]

    @property
    def size(self) -> int:
        return sum(len(group.tokens) for group in self.groups)

    @property
    def has_sure_pair(self) -> bool:
        return not SYMBOL_PAIRS.keys().isdisjoint(self.tokens)

    @property
    def is_telling(self) -> bool:
        """Too like dice for a title such as "Iron Cross 5 6 8": a run with a 7, or two pairs."""
        pairs = sum(len(group.tokens) == 2 for group in self.groups)
        return (self.size > 2 and "7" in self.tokens) or pairs > 1 or self.has_sure_pair

    def in_doubt(self) -> "Line":
        """For numbers that came with words: sure to be rolls only if they are telling."""
        return self if self.is_telling else self._replace(holds=Holds.MAYBE_ROLLS)


NOTE, UNCLEAR = Line(Holds.NOTE), Line(Holds.UNCLEAR)


def unclear(text: str) -> Fault:
    cause = "may be a roll or a note. Write the roll in digits alone, or put # before the note."
    return Fault(text, cause)
