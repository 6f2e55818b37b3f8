"""Tests whether dice look fair, and gives one verdict for all the tests.

The totals and the faces each get Pearson's chi-square test, and sevens.py tests the sevens. A test
"raises an alarm" when its p-value is below its threshold.
"""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from ..engine.dice import FACES, ROLLS, WAYS
from .sevens import ALARM as SEVENS_ALARM
from .sevens import FAIR, Sevens, rarity

#: A chi-square test needs an expected count of at least 5 for every outcome. The rarest totals
#: come once in 36 rolls.
MIN_ROLLS = 5 * len(ROLLS)
_MIN_FACES = 5 * len(FACES)
#: The threshold of each chi-square test. With the sevens' 0.025, the three add up to 0.045. That
#: leaves a margin below 0.05, because chi-square tests are approximate.
ALARM = 0.01
#: The verdicts, strongest first. Each applies when p divided by its threshold is below the key.
_ALARM_VERDICTS = {
    1e-7: "These are not the rolls of fair dice.",
    0.001: "Fair dice are very unlikely to have thrown these rolls.",
    1: "These rolls are unusual for fair dice and deserve a second look.",
}


class Outlier(NamedTuple):
    """The total or face whose count is furthest from what fair dice would average."""

    number: int
    observed: int
    expected: float


class ChiSquare(NamedTuple):
    """The result of one chi-square test."""

    #: What was counted: "total" or "face".
    subject: str
    statistic: float
    degrees_of_freedom: int
    p: float
    outlier: Outlier

    @property
    def differs(self) -> bool:
        """Whether the test raises an alarm."""
        return self.p < ALARM


def chi_square(
    subject: str,
    counts: Mapping[int, int],
    weights: Mapping[int, int],
    not_outlier: int | None = None,
) -> ChiSquare:
    """Test whether `counts` are in the proportions of `weights`.

    The outcome `not_outlier` is part of the test, but is never reported as the outlier.
    """
    from scipy.special import chdtrc

    count_per_weight = sum(counts.values()) / sum(weights.values())
    expected = {outcome: weight * count_per_weight for outcome, weight in weights.items()}
    terms = {outcome: (counts[outcome] - mean) ** 2 / mean for outcome, mean in expected.items()}
    statistic = sum(terms.values())
    degrees_of_freedom = len(terms) - 1
    p = float(chdtrc(degrees_of_freedom, statistic))
    candidates = [outcome for outcome in terms if outcome != not_outlier]
    furthest = max(candidates, key=lambda outcome: terms[outcome])
    outlier = Outlier(furthest, counts[furthest], expected[furthest])
    return ChiSquare(subject, statistic, degrees_of_freedom, p, outlier)


def run_tests(
    sevens: Sevens, totals: Mapping[int, int], faces: Mapping[int, int] | None
) -> list[ChiSquare]:
    """Run each chi-square test that has enough rolls. Pass None for `faces` to skip their test."""
    tests = []
    if sevens.rolls >= MIN_ROLLS:
        # The verdict must not blame the 7 if the sevens' own test raised no alarm.
        tests.append(chi_square("total", totals, WAYS, not_outlier=None if sevens.differs else 7))
    if faces and sum(faces.values()) >= _MIN_FACES:
        tests.append(chi_square("face", faces, dict.fromkeys(FACES, 1)))
    return tests


def verdict(sevens: Sevens, tests: list[ChiSquare]) -> str:
    """Return one verdict on all the tests. Fair dice raise an alarm at most 1 time in 20."""
    worst = min(tests, key=lambda test: (test.p, -test.statistic), default=None)
    # This is a weighted Bonferroni correction: each p is compared with its own test's threshold.
    sevens_ratio = sevens.p / SEVENS_ALARM
    chi_square_ratio = worst.p / ALARM if worst else inf
    ratio = min(sevens_ratio, chi_square_ratio)
    alarm = next((text for limit, text in _ALARM_VERDICTS.items() if ratio < limit), None)
    if alarm is None:
        return _verdict_without_alarm(sevens, tests)
    if worst is None or sevens_ratio <= chi_square_ratio:
        outlier = Outlier(7, sevens.sevens, sevens.rolls / FAIR)
        return f"{alarm} {_describe_outlier('total', outlier)}"
    return (
        f"{alarm} {_describe_outlier(worst.subject, worst.outlier)} "
        f"Fair dice give {worst.subject}s this uneven {rarity(worst.p)}."
    )


def _verdict_without_alarm(sevens: Sevens, tests: list[ChiSquare]) -> str:
    if not tests:
        return "Too few rolls to tell whether the dice are fair."
    tested = "These rolls" if sevens.rolls >= MIN_ROLLS else "So far, the sevens and the faces"
    if sevens.is_close_call:
        return f"{tested} are consistent with fair dice, though the sevens are a close call."
    return f"{tested} are consistent with fair dice."


def _describe_outlier(subject: str, outlier: Outlier) -> str:
    times = "1 time" if outlier.observed == 1 else f"{outlier.observed:,} times"
    usual = f"{outlier.expected:,.0f}"
    return f"The {subject} {outlier.number} came {times}, where {usual} would be usual."
