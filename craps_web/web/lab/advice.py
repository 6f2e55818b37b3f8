"""What the planner's page shows. NumPy loads with this module, on the first plan."""

from typing import NamedTuple

from ...lab import summary
from ...lab.plan import Plan
from ...lab.planner import Advice, advise
from .. import charts


class AdviceView(NamedTuple):
    advice: Advice
    chart: charts.Scatter

    def format_chance(self, share: float) -> str:
        return summary.format_chance(share)


def advice_view(plan: Plan) -> AdviceView:
    advice = advise(plan)
    best = [(option.success, option.risk) for option in advice.options]
    return AdviceView(advice, charts.trade_offs(best, advice.tried, advice.ceiling))
