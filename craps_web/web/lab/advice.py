"""Prepares the planner's page. This module loads NumPy, so it is imported on first use."""

from fractions import Fraction
from typing import NamedTuple

from ...lab.advice import Advice
from ...lab.plan import Plan
from ...lab.planner import advise
from .. import charts


class AdviceView(NamedTuple):
    advice: Advice
    chart: charts.Scatter


def advice_view(plan: Plan, pace: int, other_dice: list[Fraction]) -> AdviceView:
    """Run the planner and lay out its chart. This is slow, so it runs in a worker process."""
    advice = advise(plan, pace, other_dice)
    best = [(option.aim, option.risk) for option in advice.options]
    tried = [(option.aim, option.risk) for option in advice.tried]
    chart = charts.trade_offs(best, tried, advice.ceiling, aim_is_money=not plan.win_goal)
    return AdviceView(advice, chart)
