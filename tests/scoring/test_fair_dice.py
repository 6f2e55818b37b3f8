import numpy as np
import pytest

from craps_web.engine import codes
from craps_web.engine.dice import FACES, ROLLS, TOTALS, WAYS
from craps_web.scoring import fair_dice
from craps_web.scoring.report import Report
from craps_web.scoring.sevens import Sevens

#: What each of the 36 rolls adds to the count of each total, and of each face.
TO_TOTALS = np.array([[roll.total == total for total in TOTALS] for roll in ROLLS])
TO_FACES = np.array([[(r.first == face) + (r.second == face) for face in FACES] for r in ROLLS])


def share_of_alarms(rolls, lists):
    counts = np.random.default_rng(rolls).multinomial(rolls, [1 / 36] * 36, lists)
    records, alarms = {}, 0
    for row, faces in zip((counts @ TO_TOTALS).tolist(), (counts @ TO_FACES).tolist(), strict=True):
        totals = dict(zip(TOTALS, row, strict=True))
        sevens = records.setdefault(totals[7], Sevens(totals[7], rolls))
        tests = fair_dice.run_tests(sevens, totals, dict(zip(FACES, faces, strict=True)))
        verdict = fair_dice.verdict(sevens, tests)
        alarms += not ("consistent with fair dice" in verdict or "Too few rolls" in verdict)
    return alarms / lists


@pytest.mark.parametrize("rolls", [10, 15, 60, 180, 500, 3240, 100_000])
def test_fair_dice_raise_an_alarm_at_most_1_time_in_20(rolls):
    assert 0.01 < share_of_alarms(rolls, 8000) <= 0.05


def with_sevens(sevens, rolls=3240):
    """Return rolls with this many sevens, and the other rolls spread as evenly as possible."""
    others = bytes(roll.index for roll in ROLLS if roll.total != 7) * rolls
    seven_rolls = bytes(roll.index for roll in ROLLS if roll.total == 7) * rolls
    return seven_rolls[:sevens] + others[: rolls - sevens]


@pytest.mark.parametrize("convert", [bytes, codes.without_faces])
def test_too_few_sevens_raise_an_alarm_that_chi_square_misses(convert):
    report = Report(convert(with_sevens(480)))
    assert min(test.p for test in report.tests) > 0.5
    assert "second look. The total 7 came 480 times, where 540" in report.fairness
    assert "consistent" not in report.fairness


def test_the_verdict_follows_the_sevens_at_every_count():
    seen = set()
    for sevens in range(480, 601):
        report = Report(with_sevens(sevens))
        verdict, finding = report.fairness, report.sevens.finding
        seen.add(("consistent" in verdict, "close call" in verdict, finding.split("That ")[1][:8]))
    assert seen == {(True, False, "includes"), (True, True, "just mis"), (False, False, "leaves o")}


def test_uneven_totals_do_not_blame_a_7_that_its_own_test_clears():
    gaps = dict(zip(TOTALS, (14, -20, 24, -29, -32, 40, -32, 29, -24, 20, 10), strict=True))
    rolls = b"".join(codes.of_total(total) * (90 * WAYS[total] + gaps[total]) for total in TOTALS)
    report = Report(rolls)
    assert "includes 6" in report.sevens.finding
    assert "second look. The total 5 came 331 times" in report.fairness


@pytest.mark.parametrize(
    ("sevens", "rolls", "includes_6"),
    [
        (480, 3240, False),
        (520, 3240, True),
        (600, 3240, False),
        (0, 36, False),
        (3, 36, True),
        (40, 40, False),
    ],
)
def test_the_page_draws_the_interval_against_6(player, sevens, rolls, includes_6):
    text = "\n".join(str(ROLLS[code]).replace(",", "-") for code in with_sevens(sevens, rolls))
    page = player.submit("#score-form", player.open("/score"), rolls=text)
    start, width = (float(page["#sevens-range .likely"][key]) for key in ("x", "width"))
    assert 0 < start < start + width < 360
    assert (start <= 180 <= start + width) == includes_6
    assert Sevens(sevens, rolls).outlook in page.text("#sevens")
    assert ("an alarm." in page.text("#dice-tests li:first-child")) != includes_6
