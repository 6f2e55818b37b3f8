"""Does the 7 come as often as it should? An exact test, and its answer in plain words."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, inf, sqrt

from . import binomial

#: Rolls for each 7 with fair dice.
FAIR = 6
#: The sevens' half of the report's 1 false alarm in 20. It is also one tail of the interval,
#: so an alarm always comes with an interval that leaves out 6.
ALARM = 0.025
#: Below this p, more throws would add nothing.
_CONCLUSIVE_P = 1e-6
#: An interval within these leaves no difference worth more throws.
_NEAR_FAIR = 5.8, 6.2
#: Normal deviates: both tails of ALARM, both tails of the interval, and 4 chances in 5.
_Z_ALARM, _Z_INTERVAL, _Z_POWER = 2.2414, 1.96, 0.8416


def rarity(p: float) -> str:
    return f"about 1 time in {1 / p:,.0f}" if p > 1e-6 else "less than once in a million"


@dataclass(frozen=True)
class Sevens:
    sevens: int
    rolls: int

    @property
    def rolls_per_seven(self) -> float | None:
        return self.rolls / self.sevens if self.sevens else None

    @cached_property
    def interval(self) -> tuple[float, float]:
        """Exact and 95%, in rolls for each 7. With no 7, its upper end is infinite."""
        low, high = binomial.interval(self.sevens, self.rolls)
        return 1 / high, 1 / low if low else inf

    @cached_property
    def p(self) -> float:
        """Exact and two-sided."""
        return binomial.two_sided_p(self.sevens, self.rolls, 1 / FAIR)

    @property
    def differs(self) -> bool:
        return self.p < ALARM

    @property
    def is_close_call(self) -> bool:
        """The interval leaves out 6, but by too little for an alarm."""
        low, high = self.interval
        return not (self.differs or low <= FAIR <= high)

    @property
    def more_throws(self) -> int:
        """About how many would settle it, or 0 if it is settled. `outlook` says in what way."""
        low, high = self.interval
        if self.differs:
            return 0 if self.p < _CONCLUSIVE_P else _round_up_to_two_digits(self._rolls_to_detect)
        if _NEAR_FAIR[0] <= low and high <= _NEAR_FAIR[1]:
            return 0
        return _round_up_to_two_digits(
            min(self._rolls_to_detect, self._rolls_to_confirm_fair) - self.rolls
        )

    def written(self, figure: float) -> str:
        """With enough decimals to show on which side of 6 the interval's ends lie."""
        places = 2
        while places < 9 and any(round(end, places) == FAIR for end in self.interval):
            places += 1
        return f"{figure:,.{places}f}"

    @property
    def headline(self) -> str:
        if not self.rolls_per_seven:
            rolls = f"{self.rolls:,} roll{'s' * (self.rolls != 1)}"
            return f"No 7 came in {rolls}. With fair dice, one comes every {FAIR} on average."
        pace = self.written(self.rolls_per_seven)
        return f"On average, a 7 came every {pace} rolls. With fair dice it is every {FAIR}."

    @property
    def finding(self) -> str:
        low, high = map(self.written, self.interval)
        span = f"between {low} and {high}" if self.sevens else f"{low} or more"
        said = f"The long-run figure is likely {span} rolls for each 7 (95% confidence)."
        way = "fewer" if self.sevens * FAIR < self.rolls else "more"
        if self.differs:
            return (
                f"{said} That leaves out {FAIR}: there were {way} sevens than luck easily "
                f"explains. Fair dice stray this far {rarity(self.p)}."
            )
        if self.is_close_call:
            return (
                f"{said} That just misses {FAIR}, but so near a miss is too common with fair dice "
                "to count: the sevens could still be luck."
            )
        return f"{said} That includes {FAIR}, so the sevens could well be plain luck."

    @property
    def outlook(self) -> str:
        more, near = self.more_throws, "between {} and {}".format(*_NEAR_FAIR)
        throws = f"about {more:,} more throw{'s' * (more != 1)}"
        if_real = f"If this pace of sevens is real, {throws}"
        if self.differs and more:
            return f"{if_real}, scored on their own, would likely settle that it is not luck."
        if self.differs:
            return "No more throws are needed to rule out luck. Check that every roll was recorded."
        if not more:
            return f"No more throws are needed for the sevens: the figure is settled {near}."
        if self._rolls_to_detect < self._rolls_to_confirm_fair:
            return f"{if_real} would likely settle that it is not luck."
        return f"At this pace, {throws} would settle the figure {near}, close to fair."

    @property
    def sentence(self) -> str:
        return f"{self.headline} {self.finding} {self.outlook}"

    @property
    def _rate(self) -> float:
        return self.sevens / self.rolls if self.rolls else 1 / FAIR

    @property
    def _rolls_to_detect(self) -> float:
        """The rolls in which dice that truly have this pace raise the alarm 4 times in 5."""
        spread = _Z_ALARM * _standard_deviation(1 / FAIR) + _Z_POWER * _standard_deviation(
            self._rate
        )
        return _rolls_to_clear(abs(self._rate - 1 / FAIR), spread)

    @property
    def _rolls_to_confirm_fair(self) -> float:
        """The rolls at this pace that bring the interval within _NEAR_FAIR."""
        most, least = (1 / pace for pace in _NEAR_FAIR)
        return max(
            _rolls_to_clear(most - self._rate, _Z_INTERVAL * _standard_deviation(most)),
            _rolls_to_clear(self._rate - least, _Z_INTERVAL * _standard_deviation(least)),
        )


def _standard_deviation(rate: float) -> float:
    return sqrt(rate * (1 - rate))


def _rolls_to_clear(gap: float, spread: float) -> float:
    """The normal curve's answer, and 2 sevens' worth more, as sevens come whole."""
    return (spread / gap) ** 2 + 2 / gap if gap > 0 else inf


def _round_up_to_two_digits(throws: float) -> int:
    """To two figures, which is all that the estimate is good for."""
    unit = int("1".ljust(len(str(ceil(throws))) - 1, "0"))
    return ceil(throws / unit) * unit
