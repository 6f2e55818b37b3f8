import random

import pytest
from scipy import stats

from craps_web.engine.dice import ROLLS
from craps_web.rolls import codes
from craps_web.scoring.report import Report
from tests.support import read

FAIR = bytes(roll.index for roll in random.Random(3).choices(ROLLS, k=900))


def test_shooters_points_and_streaks():
    report = Report(read("7 11 6 8 6 2 4 7 12 9 7 5"))
    assert [(g.result, len(g.rolls), g.score) for g in report.games()] == [
        ("win", 1, 1),
        ("win", 1, 2),
        ("win", 3, 3),
        ("loss", 1, 2),
        ("loss", 2, 1),
        ("loss", 1, 0),
        ("loss", 2, -1),
        ("unfinished", 1, -1),
    ]
    assert report.hands == [8, 3, 1]
    assert report.points == {4: (0, 1), 5: (0, 0), 6: (1, 0), 8: (0, 0), 9: (0, 1), 10: (0, 0)}
    assert (report.longest_winning_streak, report.longest_losing_streak) == (3, 4)
    assert report.rolls_per_seven == 4
    assert report.running_score()[-2:] == [(6, 0), (7, -1)]


def test_the_tests_agree_with_scipy():
    report = Report(FAIR)
    totals, faces = report.tests
    expected = [25 * (6 - abs(7 - total)) for total in range(2, 13)]
    by_scipy = stats.chisquare(list(report.totals.values()), expected)
    assert (totals.statistic, totals.p) == pytest.approx(tuple(by_scipy))
    assert (faces.statistic, faces.p) == pytest.approx(
        tuple(stats.chisquare(list(report.faces.values())))
    )
    assert (totals.degrees, faces.degrees) == (10, 5)


def test_the_verdicts():
    assert Report(FAIR).fairness == "These rolls are consistent with fair dice."
    assert Report(FAIR[:180]).fairness == "These rolls are consistent with fair dice."
    assert Report(FAIR[:179]).fairness.startswith("Too few rolls to tell")
    assert "totals and faces are unusually uneven" in Report(FAIR + bytes([35]) * 90).fairness


def test_totals_get_no_test_of_faces():
    assert [test.of for test in Report(codes.without_faces(FAIR)).tests] == ["totals"]


@pytest.mark.parametrize(
    "rolls", [FAIR, FAIR[:1], codes.without_faces(FAIR), read("2 3 4", "totals")]
)
def test_the_csv_reads_back(rolls):
    assert read(Report(rolls).games_csv()) == rolls
