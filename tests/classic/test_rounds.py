import random
import re
from fractions import Fraction
from math import comb

import pytest

from craps_web import craps
from craps_web.classic.rounds import PrintedRound, chance_of_straying, play_rounds, win_chance
from tests.support import roll_of

LINE = re.compile(r"\[\d,\d\]( point=\d+ (\[\d,\d\])+)? \d+ you (win|lose)")


@pytest.mark.parametrize(
    ("faces", "won", "line"),
    [
        ("43", True, "[4,3] 7 you win"),
        ("11", False, "[1,1] 2 you lose"),
        ("42 62 54 15", True, "[4,2] point=6 [6,2][5,4][1,5] 6 you win"),
        ("36 66 56 25", False, "[3,6] point=9 [6,6][5,6][2,5] 7 you lose"),
    ],
)
def test_the_printed_form(faces, won, line):
    assert str(PrintedRound([*map(roll_of, faces.split())], won)) == line


def test_craps_prints_one_round_and_returns_its_result(capsys):
    rand = random.Random(7)
    results = [craps(rand) for _ in range(100)]
    lines = capsys.readouterr().out.splitlines()
    assert all(map(LINE.fullmatch, lines))
    assert results == [line.endswith("win") for line in lines]
    assert lines == [str(played) for played in play_rounds(100, seed=7)]
    assert 35 <= sum(results) <= 60


def test_the_exact_chance():
    assert win_chance() == Fraction(244, 495)


@pytest.mark.parametrize(
    ("wins", "rounds"), [(49, 100), (60, 100), (35, 100), (0, 1), (1, 1), (244, 495)]
)
def test_straying_is_the_binomial_sum(wins, rounds):
    p = Fraction(244, 495)
    far = [k for k in range(rounds + 1) if abs(k - rounds * p) >= abs(wins - rounds * p)]
    exact = sum(comb(rounds, k) * p**k * (1 - p) ** (rounds - k) for k in far)
    assert chance_of_straying(wins, rounds) == pytest.approx(float(exact))


def test_a_seed_gives_the_same_dice_as_in_earlier_releases():
    # Python promises stable results for random(), but not for randint().
    assert [str(played) for played in play_rounds(3, seed=2026)] == [
        "[1,3] point=4 [5,5][6,1] 7 you lose",
        "[2,5] 7 you win",
        "[5,5] point=10 [4,5][5,6][4,5][4,2][1,5][1,1][3,1][4,1][6,4] 10 you win",
    ]
