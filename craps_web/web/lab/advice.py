"""What the planner's page shows. NumPy loads with this module, on the first plan."""

from typing import NamedTuple

from ...lab import summary
from ...lab.plan import Plan
from ...lab.planner import Advice, advise
from .. import charts


class Shown(NamedTuple):
    advice: Advice
    chart: charts.Scatter

    def chance(self, share: float) -> str:
        return summary.chance(share)


def shown(plan: Plan) -> Shown:
    advice = advise(plan)
    best = [(option.aim, option.risk) for option in advice.options]
    return Shown(advice, charts.trade_offs(best, advice.tried, advice.ceiling))
