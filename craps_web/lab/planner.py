"""How should I play? The ways that nothing beats on both the aim and the risk, and three picks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from ..engine.dice import FAIR
from ..engine.money import DOLLAR, dollars
from ..errors import Refusal
from ..settings import TRIP_ROLLS
from ..strategy.model import StrategyError
from .candidates import Candidate, candidates_for, units_to_try
from .exact import MAX_WORK, solve_exactly
from .machine import Machine
from .plan import Ending, Plan
from .screening import TripChances, screen
from .summary import ending_rates, format_chance
from .tabulate import machines_for

#: Sessions for a first look at every candidate, a second at the hopeful, and a finalist's own.
_FIRST_PASS_SESSIONS, _SECOND_PASS_SESSIONS, _FINAL_SESSIONS = 400, 2_000, 15_000
#: A longer trip gets proportionally fewer sessions in the later looks, and fewer units.
_USUAL_TRIP = 1_500
_UNITS, _UNITS_IF_LONG = 8, 4
#: After the first look a candidate is hopeless if another has, for either pair, this much more
#: chance and this much less risk. So few sessions cannot tell a small risk from none.
_FAR_BETTER = (0.05, 0.005), (0.3, 0.0)
#: A larger unit is tried while this share of trips runs out of time.
_UNDECIDED = 0.03
#: A first finalist must add this much to those before it. Each has its share of exact work.
_FINALISTS, _WORTH_SHOWING, _WORK_EACH = 9, 0.01, MAX_WORK / 3
#: A sample cannot tell risks apart that differ by less.
_SAME_RISK = 0.0015
#: Finalists at the least unit unless they are hopeless, as they are what a player would do untold.
_BASELINES = "pass", "pass-1x", "pass-2x", "pass-odds"

LASTS_BEST, BETWEEN, BEST_CHANCE = "Lasts best", "In between", "Best chance"

#: A player who changes an answer keeps the table, so a worker keeps its latest machines.
_machines_for = lru_cache(100)(machines_for)


class Option(NamedTuple):
    candidate: Candidate
    unit: int
    chances: TripChances
    #: The chance of the goal, or with no goal that of leaving ahead.
    success: float
    is_exact: bool = False
    picks: tuple[str, ...] = ()

    @property
    def cost(self) -> float:
        return self.chances.cost

    @property
    def risk(self) -> float:
        """The chance of running short, or of being stopped by the loss limit if there is one."""
        return self.chances.endings[Ending.RAN_SHORT] + self.chances.endings[Ending.LOSS_LIMIT]


class Advice(NamedTuple):
    plan: Plan
    #: From the safest to the boldest.
    options: list[Option]
    #: The aim and the risk of every candidate, as they were last seen.
    tried: list[tuple[float, float]]

    @property
    def picks(self) -> list[Option]:
        return [option for option in self.options if option.picks]

    @property
    def ceiling(self) -> float | None:
        """What a game with no edge would give. It holds only for a goal, on fair dice."""
        bankroll, goal = self.plan.bankroll, self.plan.win_goal
        return bankroll / (bankroll + goal) if goal and self.plan.rolls_per_seven == FAIR else None

    @property
    def success_label(self) -> str:
        return "Reaches the goal" if self.plan.win_goal else "Leaves ahead"

    @property
    def risk_label(self) -> str:
        return "Is cut short" if self.plan.loss_limit else "Runs short"

    @property
    def caution(self) -> str:
        if self.plan.rolls_per_seven != FAIR:
            return "On fair dice, every way of playing costs money on average."
        costs = "Every way of playing costs money on average"
        if self.ceiling is not None and round(self.ceiling, 3) == 1:
            return f"{costs}. So small a goal is nearly sure, but a trip that misses it loses much."
        if self.ceiling is None:
            return f"{costs}. One that often leaves ahead loses more when it does not."
        return (
            f"{costs}, and no system leaves with the goal more often than {format_chance(self.ceiling)}: "
            "your money, over your money and the goal."
        )

    def to_data(self) -> list[dict[str, object]]:
        """For export, with money in dollars."""
        return [
            {
                "name": option.candidate.strategy.key,
                "text": option.candidate.strategy.text,
                "unit": option.unit // DOLLAR,
                "picks": [pick.lower().replace(" ", "_") for pick in option.picks],
                **ending_rates(self.plan, [round(rate, 12) for rate in option.chances.endings]),
                "ahead_rate": round(option.chances.ahead, 12),
                "mean_net": round(-option.cost) / DOLLAR,
                "is_exact": option.is_exact,
                "seed": self.plan.seed,
            }
            for option in self.options
        ]


def advise(plan: Plan) -> Advice:
    """The plan's own unit and number of sessions are not used. Raises Refusal past the limits."""
    if plan.length > TRIP_ROLLS:
        raise Refusal(f"A trip has at most {TRIP_ROLLS:,} rolls, and this has {plan.length:,}.")
    if plan.bankroll < plan.house.minimum:
        raise Refusal(f"The money must cover the table minimum of {dollars(plan.house.minimum)}.")
    search = _Search(plan)
    tried = search.climb()
    hopeful = [(one.candidate, one.unit) for one in tried if not _is_hopeless(one, tried)]
    plain = [
        (o.candidate, o.unit)
        for o in tried
        if o.candidate.key in _BASELINES and o.unit == tried[0].unit
    ]
    second = search.look(
        list(dict.fromkeys(plain + hopeful)), _scaled_to_trip(_SECOND_PASS_SESSIONS, plan)
    )
    yardsticks = [one for one in second[: len(plain)] if not _is_hopeless(one, second)]
    finalists = search.settle(_finalists(yardsticks, unbeaten(second)))
    while True:
        options, seen = (
            mark_picks(unbeaten(finalists)),
            _without_duplicates([*finalists, *second, *tried]),
        )
        if not (rivals := _rivals(options, seen[len(finalists) :])):
            return Advice(plan, options, [(one.success, one.risk) for one in seen])
        finalists += search.settle(rivals)


class _Search:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.machines: dict[tuple[str, int], list[Machine]] = {}

    def climb(self) -> list[Option]:
        """Each way at one unit after another, for as long as a larger one may do better."""
        tried: list[Option] = []
        house, is_long = self.plan.house, self.plan.length > 2 * _USUAL_TRIP
        climbing = dict.fromkeys(candidates_for(house).values(), 0.0)
        for unit in units_to_try(self.plan, _UNITS_IF_LONG if is_long else _UNITS):
            for candidate in climbing:
                # The table may not offer its bets, or stop below them.
                with suppress(StrategyError):
                    self.machines[candidate.key, unit] = _machines_for(
                        candidate.strategy, house, unit
                    )
            fitting = [
                (candidate, unit)
                for candidate in climbing
                if (candidate.key, unit) in self.machines
            ]
            tried += (looked := self.look(fitting, _FIRST_PASS_SESSIONS))
            climbing = {
                one.candidate: one.success
                for one in looked
                if one.chances.endings[Ending.LAST_ROLL] >= _UNDECIDED
                if one.success > climbing[one.candidate] or not one.success
                if one.risk < _UNDECIDED or not _is_hopeless(one, tried)
            }
        return tried

    def look(
        self, candidates: Sequence[tuple[Candidate, int]], sessions: int, seed: int | None = None
    ) -> list[Option]:
        plan = replace(self.plan, sessions=sessions, seed=self.plan.seed if seed is None else seed)
        found = screen([self.machines[candidate.key, unit] for candidate, unit in candidates], plan)
        return [self._option(*one, seen) for one, seen in zip(candidates, found, strict=True)]

    def settle(self, finalists: list[Option]) -> list[Option]:
        """Exact where that is quick. The dice that chose a finalist flatter it, so take others."""
        settled, sampled = [], []
        for candidate, unit, *_ in finalists:
            if solved := solve_exactly(self.machines[candidate.key, unit], self.plan, _WORK_EACH):
                ahead = float(solved.chances[solved.nets > 0].sum())
                option = self._option(
                    candidate, unit, TripChances(solved.endings, ahead, -solved.mean)
                )
                settled.append(option._replace(is_exact=True))
            else:
                sampled.append((candidate, unit))
        return settled + self.look(
            sampled, _scaled_to_trip(_FINAL_SESSIONS, self.plan), ~self.plan.seed
        )

    def _option(self, candidate: Candidate, unit: int, chances: TripChances) -> Option:
        success = chances.endings[Ending.GOAL] if self.plan.win_goal else chances.ahead
        return Option(candidate, unit, chances, success)


def unbeaten(options: list[Option]) -> list[Option]:
    """From the safest up, each with more chance than the last, by the figures as they are shown."""
    kept: list[Option] = []
    for option in sorted(options, key=lambda one: (round(one.risk, 3), -one.success, one.cost)):
        if not kept or round(option.success, 3) > round(kept[-1].success, 3):
            kept.append(option)
    return kept


def mark_picks(options: list[Option]) -> list[Option]:
    """The two ends, and the bend: the one that gains most over a straight line between them."""
    safest, boldest = options[0], options[-1]

    def gain(option: Option) -> float:
        slope = (boldest.success - safest.success) / (boldest.risk - safest.risk)
        return option.success - slope * option.risk

    bend = max(options[1:-1], key=gain, default=None)
    picked = {LASTS_BEST: safest, BETWEEN: bend, BEST_CHANCE: boldest}
    return [
        option._replace(picks=tuple(name for name, pick in picked.items() if pick is option))
        for option in options
    ]


def _scaled_to_trip(sessions: int, plan: Plan) -> int:
    return sessions * _USUAL_TRIP // max(plan.length, _USUAL_TRIP)


def _is_hopeless(option: Option, rivals: list[Option]) -> bool:
    success, risk = option.success, option.risk
    return any(
        rival.success > success + more and rival.risk <= risk - less
        for rival in rivals
        for more, less in _FAR_BETTER
    )


def _finalists(plain: list[Option], best: list[Option]) -> list[Option]:
    """The likely picks join the plain ones, and then those that fill the widest gaps."""
    chosen = _without_duplicates([*plain, *(one for one in mark_picks(best) if one.picks)])

    def gain(option: Option) -> float:
        return option.success - max(
            (one.success for one in chosen if one.risk <= option.risk), default=0
        )

    while len(chosen) < _FINALISTS and gain(option := max(best, key=gain)) > _WORTH_SHOWING:
        chosen.append(option)
    return chosen


def _rivals(options: list[Option], others: list[Option]) -> list[Option]:
    """For each pick, the best of the others that seemed to have more chance for no more risk."""
    rivals = []
    for pick in (option for option in options if option.picks):
        risk = 1 if BEST_CHANCE in pick.picks else pick.risk + _SAME_RISK
        better = (one for one in others if one.success > pick.success and one.risk <= risk)
        rivals += nlargest(1, better, key=lambda one: one.success)
    return _without_duplicates(rivals)


def _without_duplicates(options: list[Option]) -> list[Option]:
    """The first of each way at each unit, in their order."""
    firsts: dict[tuple[str, int], Option] = {}
    for one in options:
        firsts.setdefault((one.candidate.key, one.unit), one)
    return list(firsts.values())
