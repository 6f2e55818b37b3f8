"""Are these dice fair? Pearson's chi-square tests, and their answer in a sentence."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.dice import FACES, ROLLS, WAYS

#: The test wants 5 or more of each outcome expected, and a 2 is one roll in 36.
MIN_ROLLS = 5 * len(ROLLS)
_MIN_FACES = 5 * len(FACES)
#: The verdict on a p below each of these.
_DEGREES = {
    1e-9: "These are not the rolls of fair dice.",
    1e-4: "Fair dice are very unlikely to have thrown these rolls.",
    0.01: "These rolls are unusually uneven and deserve a second look.",
    0.05: "These rolls are a little uneven, but consistent with fair dice.",
}


class ChiSquare(NamedTuple):
    of: str
    statistic: float
    degrees: int
    p: float
    #: The outcome that strays furthest, its count, and the count expected of fair dice.
    furthest: tuple[int, int, float]


def chi_square(of: str, counts: Mapping[int, int], weights: Mapping[int, int]) -> ChiSquare:
    from scipy.special import chdtrc

    share = sum(counts.values()) / sum(weights.values())
    terms = {key: (counts[key] - w * share) ** 2 / (w * share) for key, w in weights.items()}
    statistic, degrees, key = sum(terms.values()), len(terms) - 1, max(terms, key=terms.__getitem__)
    furthest = key, counts[key], weights[key] * share
    return ChiSquare(of, statistic, degrees, float(chdtrc(degrees, statistic)), furthest)


def run_tests(totals: Mapping[int, int], faces: Mapping[int, int] | None) -> list[ChiSquare]:
    """The tests for which there are enough rolls."""
    tests = []
    if sum(totals.values()) >= MIN_ROLLS:
        tests.append(chi_square("totals", totals, WAYS))
    if faces and sum(faces.values()) >= _MIN_FACES:
        tests.append(chi_square("faces", faces, dict.fromkeys(FACES, 1)))
    return tests


def verdict(tests: list[ChiSquare], rolls: int) -> str:
    if not tests:
        return f"Too few rolls to tell: the totals take {MIN_ROLLS}, and this list has {rolls}."
    worst = min(tests, key=lambda test: (test.p, -test.statistic))
    degree = next((words for below, words in _DEGREES.items() if worst.p < below), None)
    if degree is None:
        tested = "These rolls" if rolls >= MIN_ROLLS else "The faces"
        return f"{tested} are consistent with fair dice."
    number, count, expected = worst.furthest
    rarity = (
        f"about 1 time in {1 / worst.p:,.0f}" if worst.p > 1e-6 else "less than once in a million"
    )
    return (
        f"{degree} The {worst.of.removesuffix('s')} {number} came {count:,} "
        f"time{'s' * (count != 1)}, where {expected:,.0f} would be usual. "
        f"Fair dice are this uneven {rarity}."
    )
