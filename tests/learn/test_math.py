from fractions import Fraction
from math import comb

import pytest

from craps_web import House
from craps_web.engine.edges import edge
from craps_web.learn import pass_line
from craps_web.learn.funnel import FunnelPoint, funnel
from craps_web.learn.ruin import Walk, bold_play
from tests.lab.test_exact import solved

WIN = 244 / 495


def test_counting_gives_the_engines_edge():
    assert pass_line.chance_of_winning() == Fraction(244, 495)
    assert 1 - 2 * pass_line.chance_of_winning() == edge("pass", House()) == Fraction(7, 495)
    assert pass_line.rolls_per_round() == Fraction(557, 165)
    assert all(point.odds_win == 1 - point.chance_made for point in pass_line.points())


@pytest.mark.parametrize(("bankroll", "goal"), [(3_000, 8_000), (3_500, 6_000)])
def test_ruin_agrees_with_the_labs_exact_answer(bankroll, goal):
    walk = Walk(bankroll, 1_000, goal)
    exact = solved("pass", bankroll=bankroll, win_goal=goal - bankroll, rolls=3_000)["exact"]
    assert walk.chance == pytest.approx(exact["goal_rate"], abs=1e-9)
    assert walk.bets * pass_line.rolls_per_round() == pytest.approx(exact["mean_rolls"], abs=1e-6)


def test_a_walk_of_one_step_each_way_wagers_one_bet():
    assert Walk(1_500, 1_000, 2_500).wagered == 1_000


def test_paths_move_a_bet_at_a_time_until_they_end():
    walk = Walk(2_500, 1_000, 5_000)
    paths = walk.paths(2_000, seed=1)
    assert {path[-1] for path in paths} == {500, 5_500}
    assert {abs(path[1] - path[0]) for path in paths} == {1_000}
    assert sum(path[-1] > 500 for path in paths) / 2_000 == pytest.approx(walk.chance, abs=0.03)


def test_bold_play_beats_every_timid_one():
    bold = bold_play(10_000, 40_000)
    assert bold == (pytest.approx(WIN**2), pytest.approx(1 + WIN), round(10_000 + 20_000 * WIN))
    chances = [walk.chance for walk in Walk(10_000, 500, 40_000).alternatives()]
    assert [*chances, bold.chance] == sorted({*chances, bold.chance})
    assert bold_play(10_000, 30_000).chance == pytest.approx(WIN**2 / (1 - WIN * (1 - WIN)))


@pytest.mark.parametrize(
    ("walk", "invalid_fields"),
    [
        ((100, 200, 300), ["bet"]),
        ((300, 100, 300), ["goal"]),
        ((100, 100, 100_100), ["goal"]),
        ((100, 100, 100_000), []),
    ],
)
def test_an_impossible_walk_names_its_invalid_fields(walk, invalid_fields):
    assert list(Walk(*walk).errors) == invalid_fields


def test_the_funnel_holds_95_runs_in_100_and_no_wider_than_that_needs():
    points = funnel([True, False, False] * 100)
    assert (len(points), points[0][:2], points[-1][:2]) == (100, (3, 1), (300, 100))
    assert (points[0].is_inside, points[-1].is_inside) == (True, False)
    for rounds, _, fewest, most in points[::11]:
        chances = [comb(rounds, k) * WIN**k * (1 - WIN) ** (rounds - k) for k in range(rounds + 1)]
        assert sum(chances[:fewest]) <= 0.025 < sum(chances[: fewest + 1])
        assert sum(chances[most + 1 :]) <= 0.025 < sum(chances[most:])


def test_both_edges_of_the_funnel_are_inside_it():
    assert [wins for wins in range(11) if FunnelPoint(10, wins, 2, 8).is_inside] == [
        2,
        3,
        4,
        5,
        6,
        7,
        8,
    ]
