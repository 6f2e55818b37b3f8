"""Are these dice fair? Pearson's chi-square tests, and one verdict on them and the sevens."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from ..engine.dice import FACES, ROLLS, WAYS
from .sevens import ALARM as SEVENS_ALARM
from .sevens import FAIR, Sevens, rarity

#: The test wants 5 or more of each outcome expected, and a 2 is one roll in 36.
MIN_ROLLS = 5 * len(ROLLS)
_MIN_FACES = 5 * len(FACES)
#: For each chi-square test. With the sevens' that makes 0.045, and the rest of 1 in 20 is a margin,
#: as these tests are approximate.
ALARM = 0.01
#: The verdict on a p below each of these multiples of its test's alarm.
_ALARM_VERDICTS = {
    1e-7: "These are not the rolls of fair dice.",
    0.001: "Fair dice are very unlikely to have thrown these rolls.",
    1: "These rolls are unusual for fair dice and deserve a second look.",
}


class ChiSquare(NamedTuple):
    of: str
    statistic: float
    degrees: int
    p: float
    #: The outcome that strays outlier, its count, and the count expected of fair dice.
    outlier: tuple[int, int, float]

    @property
    def differs(self) -> bool:
        return self.p < ALARM


def chi_square(
    of: str, counts: Mapping[int, int], weights: Mapping[int, int], cleared: int | None = None
) -> ChiSquare:
    from scipy.special import chdtrc

    share = sum(counts.values()) / sum(weights.values())
    terms = {key: (counts[key] - w * share) ** 2 / (w * share) for key, w in weights.items()}
    statistic, degrees = sum(terms.values()), len(terms) - 1
    key = max((key for key in terms if key != cleared), key=terms.__getitem__)
    outlier = key, counts[key], weights[key] * share
    return ChiSquare(of, statistic, degrees, float(chdtrc(degrees, statistic)), outlier)


def run_tests(
    sevens: Sevens, totals: Mapping[int, int], faces: Mapping[int, int] | None
) -> list[ChiSquare]:
    """The chi-square tests for which there are enough rolls."""
    tests = []
    if sevens.rolls >= MIN_ROLLS:
        # The 7 is not blamed here when its own test has cleared it.
        tests.append(chi_square("totals", totals, WAYS, cleared=None if sevens.differs else 7))
    if faces and sum(faces.values()) >= _MIN_FACES:
        tests.append(chi_square("faces", faces, dict.fromkeys(FACES, 1)))
    return tests


def verdict(sevens: Sevens, tests: list[ChiSquare]) -> str:
    """One answer for all the tests, in which fair dice raise an alarm at most 1 time in 20."""
    worst = min(tests, key=lambda test: (test.p, -test.statistic), default=None)
    # Bonferroni's rule, weighted: each p counts against its own test's share of the alarms.
    of_sevens, of_others = sevens.p / SEVENS_ALARM, worst.p / ALARM if worst else inf
    strength = min(of_sevens, of_others)
    degree = next((words for below, words in _ALARM_VERDICTS.items() if strength < below), None)
    if degree is None:
        return _verdict_without_alarm(sevens, tests)
    if worst is None or of_sevens <= of_others:
        return f"{degree} {_describe_outlier('total', 7, sevens.sevens, sevens.rolls / FAIR)}"
    return (
        f"{degree} {_describe_outlier(worst.of.removesuffix('s'), *worst.outlier)} "
        f"Fair dice give {worst.of} this uneven {rarity(worst.p)}."
    )


def _verdict_without_alarm(sevens: Sevens, tests: list[ChiSquare]) -> str:
    if not tests:
        return "Too few rolls to tell whether the dice are fair."
    tested = "These rolls" if sevens.rolls >= MIN_ROLLS else "So far, the sevens and the faces"
    doubt = ", though the sevens are a close call" * sevens.is_close_call
    return f"{tested} are consistent with fair dice{doubt}."


def _describe_outlier(kind: str, number: int, count: int, expected: float) -> str:
    times = f"{count:,} time{'s' * (count != 1)}"
    return f"The {kind} {number} came {times}, where {expected:,.0f} would be usual."
