"""Ten sessions from $100, worked by hand."""

import numpy as np
import pytest

from craps_web.lab import summary
from craps_web.lab.batch import SampleResults
from craps_web.lab.long_run import LongRun
from craps_web.lab.plan import Ending, Plan
from craps_web.strategy.reading import parse

#: Each session's final dollars, deepest drawdown and ending.
SESSIONS = [
    (100, 20, Ending.LAST_ROLL),
    (4, 96, Ending.RAN_SHORT),
    (160, 0, Ending.GOAL),
    (90, 30, Ending.LAST_ROLL),
    (8, 120, Ending.RAN_SHORT),
    (110, 10, Ending.LAST_ROLL),
    (20, 80, Ending.LOSS_LIMIT),
    (150, 14, Ending.GOAL),
    (70, 40, Ending.LAST_ROLL),
    (168, 10, Ending.GOAL),
]


def summarised(more=0):
    finals, drawdowns, endings = map(np.array, zip(*SESSIONS, strict=True))
    finals = (finals + more) * 100
    paths = np.array([[10_000] * 10, finals])
    results = SampleResults(
        finals, drawdowns * 100, endings, 450_000, paths, np.array([10] * 11 + [7] * 9)
    )
    plan = Plan(bankroll=10_000, rolls=20, sessions=10, win_goal=5_000, loss_limit=8_000, seed=3)
    return summary.summarize(
        parse("bet $1 on pass", "Ten"), plan, results, [0, 20], LongRun(loss=4.2, wagered=300)
    )


def test_the_figures():
    # Results: -96 -92 -80 -30 -10 0 10 50 60 68. Their squares sum to 35,904, less 10 x 12².
    assert [summarised().to_data()] == [
        {
            "name": "Ten",
            "sessions": 10,
            "seed": 3,
            "rolls_played": 173,
            "mean_net": -12,
            "mean_net_low": -50.35,
            "mean_net_high": 26.35,
            "sd_net": 61.88,
            "p5_net": -96,
            "median_net": -10,
            "p95_net": 68,
            "ahead_rate": 0.4,
            "ran_short_rate": 0.2,
            "mean_left_when_short": 6,
            "goal_rate": 0.3,
            "loss_limit_rate": 0.1,
            "mean_drawdown": 42,
            "max_drawdown": 120,
            "mean_wagered": 450,
            "exact_loss_per_100_rolls": 4.2,
            "exact_loss_per_dollar": 0.014,
            "exact": None,
        }
    ]


def test_the_bands():
    assert summarised().bands == [(0, [10_000] * 5), (20, [400, 2_000, 9_000, 15_000, 16_800])]


def test_the_sentence():
    assert summarised().sentence == (
        "reaches the goal in 30.0% of sessions, loses $12 a session on average, "
        "ends ahead in 40.0% and runs short in 20.0% (sampled)."
    )
    assert summarised(more=20).sentence.count(", wins $8 a session") == 1


@pytest.mark.parametrize(
    ("unit", "value", "shown"),
    [
        ("net", -1250, "−$12.50"),
        ("net", 1200, "+$12"),
        ("money", 1200, "$12"),
        ("chance", 0.0001, "under 0.1%"),
        ("chance", 0.9999, "over 99.9%"),
        ("edge", 0.01414, "1.414¢"),
        ("net", None, "–"),
    ],
)
def test_how_a_figure_is_shown(unit, value, shown):
    assert summary.Figure("", "", unit).show(value) == shown
