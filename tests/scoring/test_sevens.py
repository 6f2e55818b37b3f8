import subprocess
import sys
from math import inf

import numpy as np
import pytest
from scipy import stats

from craps_web.scoring.score import Score
from craps_web.scoring.sevens import ALARM, Sevens
from tests.support import read

SMALL = [(sevens, rolls) for rolls in (*range(1, 31), 59, 60) for sevens in range(rolls + 1)]
LARGE = [
    (round(rolls / 6 + deviations * (5 * rolls) ** 0.5 / 6), rolls)
    for rolls in (1001, 3240, 10**6, 10**8)
    for deviations in (-9, -2.83, -0.3, -0.002, 0, 0.002, 1, 2.1, 20)
]
LOPSIDED = [(sevens, 10**6) for sevens in (0, 1, 2, 10**6 - 1, 10**6)]


def test_sevens_are_counted_across_batches_with_or_without_faces():
    score = Score()
    for text in ("1-6 6-1 3-4 3-3", "7 8 7 11"):
        score.add(read(text))
    assert (score.sevens, score.rolls) == (5, 8)


@pytest.mark.parametrize("counts", [SMALL, LARGE, LOPSIDED], ids=["small", "large", "lopsided"])
def test_p_and_the_interval_agree_with_scipy(counts):
    for sevens, rolls in counts:
        record, misses = Sevens(sevens, rolls), rolls - sevens
        assert record.p == pytest.approx(stats.binomtest(sevens, rolls, 1 / 6).pvalue, 1e-8, 0), (
            record
        )
        low = stats.beta.ppf(0.025, sevens, misses + 1) if sevens else 0
        high = stats.beta.ppf(0.975, sevens + 1, misses) if misses else 1
        assert record.interval == pytest.approx((1 / high, 1 / low if low else inf), 1e-8), record


def test_the_sentence_needs_neither_scipy_nor_numpy():
    code = (
        "import sys; from craps_web.scoring import score, sevens; sevens.Sevens(9, 70).sentence; "
        "sys.exit(bool({'scipy', 'numpy'} & sys.modules.keys()))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("sevens", "rolls", "phrases"),
    [
        (480, 3240, ["6.75", "6.22 and 7.35", "fewer sevens", "3,900 more throws, scored on"]),
        (600, 3240, ["5.40", "more sevens than luck"]),
        (496, 3240, ["just misses 6", "could still be luck"]),
        (50, 324, ["includes 6", "more throws would likely settle that"]),
        (54, 324, ["6.00", "would settle the figure between 5.8 and 6.2"]),
        (166_700, 10**6, ["includes 6", "No more throws are needed for the sevens"]),
        (16_655_000, 10**8, ["between 6.002 and 6.007", "fewer sevens"]),
        (500, 500, ["less than once in a million", "No more throws are needed to rule out luck"]),
        (0, 1, ["No 7 came in 1 roll.", "1.03 or more"]),
        (0, 0, ["No 7 came in 0 rolls", "includes 6"]),
    ],
)
def test_the_sentence(sevens, rolls, phrases):
    sentence = Sevens(sevens, rolls).sentence
    assert [phrase for phrase in phrases if phrase not in sentence] == [], sentence


def test_the_words_agree_with_the_interval_as_it_is_written():
    wide = [(sevens, rolls) for rolls in (180, 3240) for sevens in range(rolls // 4)]
    narrow = [(sevens, 60_000) for sevens in range(9600, 10_400, 3)]
    for record in (Sevens(*counts) for counts in SMALL + wide + narrow):
        low, high = (float(record.written(end).replace(",", "")) for end in record.interval)
        assert ("includes 6" in record.finding) == (low <= 6 <= high), record
        assert not (record.differs and low <= 6 <= high), record
        assert record.more_throws >= 0, record


@pytest.mark.parametrize("counts", [(480, 3240), (496, 3240), (50, 324), (6, 25), (2, 25), (9, 20)])
def test_the_throws_asked_for_show_a_real_pace_about_4_times_in_5(counts):
    record = Sevens(*counts)
    rolls = record.more_throws + (0 if record.differs else record.rolls)
    outcomes = stats.binom(rolls, record.sevens / record.rolls)
    likely = np.arange(outcomes.ppf(1e-4), outcomes.isf(1e-4) + 1, dtype=int)
    alarms = [sevens for sevens in likely.tolist() if Sevens(sevens, rolls).p < ALARM]
    assert 0.8 <= outcomes.pmf(alarms).sum() < 0.92


@pytest.mark.parametrize("counts", [(54, 324), (535, 3240), (548, 3240)])
def test_the_throws_asked_for_settle_a_pace_near_6(counts):
    record = Sevens(*counts)

    def after(more):
        rolls = record.rolls + more
        return Sevens(round(rolls / record.rolls_per_seven), rolls).more_throws

    assert after(record.more_throws) == 0 < after(record.more_throws * 3 // 4)
