"""What the planner's page shows. NumPy loads with this module, on the first plan."""

from typing import NamedTuple

from ...lab import pocket, summary
from ...lab.plan import Plan
from ...lab.planner import Advice, advise
from .. import charts


class Shown(NamedTuple):
    advice: Advice
    #: For each pick.
    stakes: list[list[pocket.Row]]
    chart: charts.Scatter

    def chance(self, share: float) -> str:
        return summary.chance(share)


def shown(plan: Plan) -> Shown:
    advice = advise(plan)
    cards = (pocket.sentences(one.way.strategy, plan.house, one.unit) for one in advice.picks)
    best = [(option.aim, option.risk) for option in advice.options]
    return Shown(
        advice,
        [[row for sentence in card for row in sentence.rows] for card in cards],
        charts.trade_offs(best, advice.tried, advice.ceiling),
    )
