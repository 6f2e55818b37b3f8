"""Two dice and the ways they can fall."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

FACES = range(1, 7)
TOTALS = range(2, 13)


@dataclass(frozen=True, slots=True)
class Roll:
    """One throw of two dice. Raises ValueError unless both faces are whole numbers from 1 to 6."""

    first: int
    second: int
    total: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for face in (self.first, self.second):
            if type(face) is not int or face not in FACES:
                raise ValueError(f"A die shows 1 to 6, not {face!r}.")
        # The dataclass is frozen, so an ordinary assignment would raise an error.
        object.__setattr__(self, "total", self.first + self.second)

    def __str__(self) -> str:
        return f"{self.first},{self.second}"

    @property
    def is_pair(self) -> bool:
        return self.first == self.second

    @property
    def index(self) -> int:
        """The position of this roll in ROLLS, from 0 to 35."""
        return (self.first - 1) * 6 + self.second - 1


#: All 36 equally likely rolls, from 1,1 to 6,6.
ROLLS = tuple(Roll(first, second) for first in FACES for second in FACES)

#: How many of the 36 rolls make each total.
WAYS = Counter(roll.total for roll in ROLLS)

#: The 21 rolls that remain when the order of the dice is ignored, written with the low face first.
#: Each maps to the number of ways to throw it.
DISTINCT_ROLLS = {roll: 1 if roll.is_pair else 2 for roll in ROLLS if roll.first <= roll.second}

#: One example roll for each total, for use when the faces do not matter. Players never see it.
EXAMPLE_ROLLS = {roll.total: roll for roll in ROLLS}

#: The average number of rolls per 7 with fair dice, which is 6.
FAIR = Fraction(len(ROLLS), WAYS[7])


def weight(roll: Roll, rolls_per_seven: Fraction) -> Fraction:
    """Return how many times `roll` comes up in 36 throws of possibly biased dice, on average.

    The dice show a 7 once in `rolls_per_seven` throws, and all the other rolls are equally likely.
    With fair dice, every roll has a weight of 1.
    """
    sevens = len(ROLLS) / rolls_per_seven
    if roll.total == 7:
        return sevens / WAYS[7]
    return (len(ROLLS) - sevens) / (len(ROLLS) - WAYS[7])
