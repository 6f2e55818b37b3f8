"""Two dice and the ways they can fall."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

FACES = range(1, 7)
TOTALS = range(2, 13)


@dataclass(frozen=True, slots=True)
class Roll:
    """One throw of two dice. Raises ValueError unless both faces are whole numbers from 1 to 6."""

    first: int
    second: int

    def __post_init__(self) -> None:
        for face in (self.first, self.second):
            if type(face) is not int or face not in FACES:
                raise ValueError(f"A die shows 1 to 6, not {face!r}.")

    def __str__(self) -> str:
        return f"{self.first},{self.second}"

    @property
    def total(self) -> int:
        return self.first + self.second

    @property
    def is_pair(self) -> bool:
        return self.first == self.second

    @property
    def index(self) -> int:
        """This roll's place in ROLLS."""
        return (self.first - 1) * 6 + self.second - 1


ROLLS = tuple(Roll(first, second) for first in FACES for second in FACES)

#: How many of the 36 rolls make each total.
WAYS = Counter(roll.total for roll in ROLLS)

#: The 21 rolls that a bet can tell apart, low face first, with the ways to throw each.
DISTINCT_ROLLS = {roll: 1 if roll.is_pair else 2 for roll in ROLLS if roll.first <= roll.second}

#: Stands in for a bare total, where no bet looks at the faces. It is never shown.
ANY_ROLL_OF = {roll.total: roll for roll in ROLLS}

#: Rolls for each 7.
FAIR = Fraction(len(ROLLS), WAYS[7])


def weight(roll: Roll, rolls_per_seven: Fraction) -> Fraction:
    """How often in 36 throws it comes, if the other rolls share equally what the sevens leave."""
    sevens = len(ROLLS) / rolls_per_seven
    return sevens / WAYS[7] if roll.total == 7 else (len(ROLLS) - sevens) / (len(ROLLS) - WAYS[7])
