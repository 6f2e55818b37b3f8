"""Are these dice fair? Pearson's chi-square tests, and their answer in a sentence."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.dice import FACES, ROLLS, WAYS

#: The test wants 5 or more of each outcome expected, and a 2 is one roll in 36.
MIN_ROLLS = 5 * len(ROLLS)
_MIN_FACES = 5 * len(FACES)
#: Fair dice fail each test one time in a hundred.
SIGNIFICANCE = 0.01


class ChiSquare(NamedTuple):
    of: str
    statistic: float
    degrees: int
    p: float


def chi_square(of: str, counts: Mapping[int, int], weights: Mapping[int, int]) -> ChiSquare:
    from scipy.special import chdtrc

    share = sum(counts.values()) / sum(weights.values())
    statistic = sum((counts[key] - w * share) ** 2 / (w * share) for key, w in weights.items())
    degrees = len(weights) - 1
    return ChiSquare(of, statistic, degrees, float(chdtrc(degrees, statistic)))


def run_tests(totals: Mapping[int, int], faces: Mapping[int, int] | None) -> list[ChiSquare]:
    """The tests for which there are enough rolls."""
    tests = []
    if sum(totals.values()) >= MIN_ROLLS:
        tests.append(chi_square("totals", totals, WAYS))
    if faces and sum(faces.values()) >= _MIN_FACES:
        tests.append(chi_square("faces", faces, dict.fromkeys(FACES, 1)))
    return tests


def verdict(tests: list[ChiSquare], rolls: int) -> str:
    if failed := [test.of for test in tests if test.p < SIGNIFICANCE]:
        return (
            f"The {' and '.join(failed)} are unusually uneven and deserve a second look, "
            f"though fair dice also fail such a test 1 time in {1 / SIGNIFICANCE:.0f}."
        )
    if rolls < MIN_ROLLS:
        return f"Too few rolls to tell: the test takes {MIN_ROLLS}, and this list has {rolls}."
    return "These rolls are consistent with fair dice."
