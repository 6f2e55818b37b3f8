import random

import pytest
from scipy import stats

from craps_web.engine import codes
from craps_web.engine.dice import ROLLS
from craps_web.scoring.hands import chance_of_lasting
from craps_web.scoring.report import Report
from tests.support import read

FAIR = bytes(roll.index for roll in random.Random(3).choices(ROLLS, k=900))


def test_shooters_points_and_streaks():
    report = Report(read("7 11 6 8 6 2 4 7 12 9 7 5"), shooters={0: "Ann", 11: "Cy"})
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
    assert list(report.hands()) == [
        (1, "Ann", 8, 1, 2, 1, True),
        (2, "", 3, 0, 1, -2, True),
        (3, "Cy", 1, 0, 0, 0, False),
    ]
    hands = list(report.hands())
    assert [list(report.hands(skipped)) for skipped in (1, 2, 3, 99)] == [
        hands[1:],
        hands[2:],
        [],
        [],
    ]
    assert [report.rolls_in_first_hands(count) for count in range(5)] == [0, 8, 11, 12, 12]
    assert (report.hand_count, report.longest_hand.shooter) == (3, "Ann")
    assert report.points == {4: (0, 1), 5: (0, 0), 6: (1, 0), 8: (0, 0), 9: (0, 1), 10: (0, 0)}
    assert (report.longest_winning_streak, report.longest_losing_streak) == (3, 4)
    assert report.sevens.rolls_per_seven == 4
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
    assert (totals.degrees_of_freedom, faces.degrees_of_freedom) == (10, 5)


@pytest.mark.parametrize(
    ("rolls", "expected_text"),
    [
        (FAIR, "These rolls are consistent with fair dice."),
        (FAIR[:179], "the sevens and the faces are consistent with fair dice."),
        (FAIR[:14], "Too few rolls to tell"),
        (codes.without_faces(FAIR[:179]), "Too few rolls to tell"),
        (FAIR + read("6,6") * 24, "These rolls are consistent with fair dice."),
        (FAIR + read("6,6") * 30, "deserve a second look. The total 12 came"),
        (FAIR + read("6,6") * 40, "very unlikely"),
        (read("3-4") * 500, "not the rolls of fair dice. The total 7 came 500 times, where 83"),
        (read("1-1") * 15, "The face 1 came 30 times, where 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_verdict_grows_stronger_with_the_evidence(rolls, expected_text):
    assert expected_text in Report(rolls).fairness


def test_faces_given_for_doubles_only_are_counted_and_not_tested():
    mixed = bytes(c if ROLLS[c].is_pair else codes.without_faces(bytes([c]))[0] for c in FAIR)
    report = Report(mixed)
    assert report.with_faces == sum(ROLLS[code].is_pair for code in FAIR)
    assert [test.subject for test in report.tests] == ["total"]


def test_crapless_makes_points_of_2_3_11_and_12():
    usual, crapless = (Report(read("11 2 11 12 7"), crapless).score for crapless in (False, True))
    assert [(score.wins, score.losses) for score in (usual, crapless)] == [(3, 2), (1, 1)]


def test_how_rare_a_hand_is():
    assert [chance_of_lasting(rolls) for rolls in (1, 2, 3)] == pytest.approx([1, 1, 8 / 9])
    # Ethier and Hoppe's figure for the record hand of 154 rolls.
    assert 1 / chance_of_lasting(154) == pytest.approx(5.59e9, rel=0.001)


def test_totals_get_no_test_of_faces():
    assert [test.subject for test in Report(codes.without_faces(FAIR)).tests] == ["total"]


@pytest.mark.parametrize(
    "rolls",
    [
        FAIR,
        FAIR[:1],
        read("6, 3-3, 8, 9, 7 out"),
        codes.without_faces(FAIR),
        read("2 3 4", "totals"),
    ],
)
def test_the_csv_reads_back(rolls):
    assert read(Report(rolls).games_csv()) == rolls


def test_a_shooter_who_begins_on_anothers_point_is_noticed():
    shooters = {0: "Bob", 2: "Bob", 3: "Sue", 5: "Cy", 6: "Di"}
    assert Report(read("6 8 5 9 7 11 4"), shooters=shooters).mid_point_shooters == ["Sue"]
