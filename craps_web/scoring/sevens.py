"""Tests whether the 7 comes as often as it should, and puts the answer in plain words.

Players measure this in rolls for each 7, which is 6 with fair dice. The test "raises an alarm"
when its p-value is below ALARM.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf, sqrt

from . import binomial

#: The average number of rolls for each 7 with fair dice.
FAIR = 6
#: The whole report allows fair dice a false alarm 1 time in 20, and this test gets half of that.
#: It equals one tail of the 95% interval, so whenever there is an alarm, the interval excludes 6.
ALARM = 0.025
#: Below this p-value, more throws would add nothing.
_CONCLUSIVE_P = 1e-6
#: If the whole interval lies in this range, any bias is too small to be worth more throws.
_NEAR_FAIR = 5.8, 6.2
# The z-scores for a two-sided test at ALARM, for a 95% interval, and for a power of 80%.
_Z_ALARM = 2.2414
_Z_INTERVAL = 1.96
_Z_POWER = 0.8416
_MAX_DECIMALS = 9


def rarity(p: float) -> str:
    """Return a probability in words, such as "about 1 time in 250"."""
    return f"about 1 time in {1 / p:,.0f}" if p > 1e-6 else "less than once in a million"


@dataclass(frozen=True)
class Sevens:
    """A count of sevens in a number of rolls, and what that count says about the dice."""

    sevens: int
    rolls: int

    @property
    def rolls_per_seven(self) -> float | None:
        return self.rolls / self.sevens if self.sevens else None

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The exact 95% interval, in rolls for each 7. With no 7, its upper end is infinite."""
        low_rate, high_rate = binomial.interval(self.sevens, self.rolls)
        if not low_rate:
            return 1 / high_rate, inf
        return 1 / high_rate, 1 / low_rate

    @cached_property
    def p(self) -> float:
        """The p-value of an exact two-sided test against fair dice."""
        return binomial.two_sided_p(self.sevens, self.rolls, 1 / FAIR)

    @property
    def differs(self) -> bool:
        """Whether the test raises an alarm."""
        return self.p < ALARM

    @property
    def is_close_call(self) -> bool:
        """Whether the interval excludes 6, but by too little to raise an alarm."""
        low, high = self.interval
        return not (self.differs or low <= FAIR <= high)

    @property
    def more_throws(self) -> int:
        """Roughly how many more throws would settle the question, or 0 if it is settled.

        After an alarm, this is the size of a new sample that would confirm it. Otherwise it is the
        number to add to this sample, to either show a bias or rule one out.
        """
        low, high = self.interval
        if self.differs:
            return 0 if self.p < _CONCLUSIVE_P else _round_up_to_two_digits(self._rolls_to_detect)
        if _NEAR_FAIR[0] <= low and high <= _NEAR_FAIR[1]:
            return 0
        return _round_up_to_two_digits(
            min(self._rolls_to_detect, self._rolls_to_confirm_fair) - self.rolls
        )

    def written(self, figure: float) -> str:
        """Format `figure` with enough decimals that neither end of the interval rounds to 6."""
        places = 2
        while places < _MAX_DECIMALS and any(round(end, places) == FAIR for end in self.interval):
            places += 1
        return f"{figure:,.{places}f}"

    @property
    def headline(self) -> str:
        """The sentences that say how often a 7 came."""
        if not self.rolls_per_seven:
            rolls = "1 roll" if self.rolls == 1 else f"{self.rolls:,} rolls"
            return f"No 7 came in {rolls}. With fair dice, one comes every {FAIR} on average."
        pace = self.written(self.rolls_per_seven)
        return f"On average, a 7 came every {pace} rolls. With fair dice it is every {FAIR}."

    @property
    def finding(self) -> str:
        """The sentences that give the interval and say whether luck explains the count."""
        low, high = map(self.written, self.interval)
        span = f"between {low} and {high}" if self.sevens else f"{low} or more"
        estimate = f"The long-run figure is likely {span} rolls for each 7 (95% confidence)."
        fewer_or_more = "fewer" if self.sevens * FAIR < self.rolls else "more"
        if self.differs:
            return (
                f"{estimate} That leaves out {FAIR}: there were {fewer_or_more} sevens than "
                f"luck easily explains. Fair dice are this far off {rarity(self.p)}."
            )
        if self.is_close_call:
            return (
                f"{estimate} That just misses {FAIR}, but fair dice miss by that much quite "
                "often, so the sevens could still be luck."
            )
        return f"{estimate} That includes {FAIR}, so the sevens could well be plain luck."

    @property
    def outlook(self) -> str:
        """The sentence that says how many more throws are needed, and what they would show."""
        more = self.more_throws
        near_fair = "between {} and {}".format(*_NEAR_FAIR)
        throws = "about 1 more throw" if more == 1 else f"about {more:,} more throws"
        if_real = f"If this pace of sevens is real, {throws}"
        if self.differs and more:
            return f"{if_real}, scored on their own, would likely settle that it is not luck."
        if self.differs:
            return "No more throws are needed to rule out luck. Check that every roll was recorded."
        if not more:
            return f"No more throws are needed for the sevens: the figure is settled {near_fair}."
        if self._rolls_to_detect < self._rolls_to_confirm_fair:
            return f"{if_real} would likely settle that it is not luck."
        return f"At this pace, {throws} would settle the figure {near_fair}, close to fair."

    @property
    def sentence(self) -> str:
        return f"{self.headline} {self.finding} {self.outlook}"

    @property
    def _rate(self) -> float:
        """The share of the rolls that were sevens."""
        return self.sevens / self.rolls if self.rolls else 1 / FAIR

    @property
    def _rolls_to_detect(self) -> float:
        """The number of rolls in which dice with this true rate raise an alarm 4 times in 5."""
        spread = _Z_ALARM * _standard_deviation(1 / FAIR) + _Z_POWER * _standard_deviation(
            self._rate
        )
        return _rolls_to_clear(abs(self._rate - 1 / FAIR), spread)

    @property
    def _rolls_to_confirm_fair(self) -> float:
        """The number of rolls at this rate that would bring the interval within _NEAR_FAIR."""
        max_rate, min_rate = (1 / pace for pace in _NEAR_FAIR)
        return max(
            _rolls_to_clear(max_rate - self._rate, _Z_INTERVAL * _standard_deviation(max_rate)),
            _rolls_to_clear(self._rate - min_rate, _Z_INTERVAL * _standard_deviation(min_rate)),
        )


def _standard_deviation(rate: float) -> float:
    return sqrt(rate * (1 - rate))


def _rolls_to_clear(gap: float, spread: float) -> float:
    """Return the number of rolls needed to tell apart two rates that differ by `gap`.

    `spread` is a z-score times the standard deviation of one roll. The first term is the normal
    approximation. The second adds two sevens' worth of rolls, because counts are whole numbers.
    """
    return (spread / gap) ** 2 + 2 / gap if gap > 0 else inf


def _round_up_to_two_digits(throws: float) -> int:
    """Round 3,841 up to 3,900, for example. The estimate is no more precise than that."""
    digits = len(str(ceil(throws)))
    unit: int = 10 ** max(digits - 2, 0)
    return ceil(throws / unit) * unit
