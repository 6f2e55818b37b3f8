"""The planner's search, which answers "how should I play?".

An option is a strategy at one unit. Each has a chance of success (reaching the goal, or leaving
ahead) and a risk (running short). The planner looks for the options that no other beats on both.

There are too many options to measure them all accurately, so the search narrows them down. A first
pass samples a few trips of every option. A second pass samples more trips of the promising ones.
The finalists are then solved exactly, or sampled many more times.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from ..engine.money import dollars
from ..errors import Refusal
from ..settings import MAX_TRIP_ROLLS
from ..strategy.model import StrategyError
from .advice import Advice, Option, PickKind
from .candidates import Candidate, candidates_for, units_to_try
from .exact import MAX_WORK, solve_exactly
from .machine import Machine
from .plan import Ending, Plan
from .screening import TripChances, screen
from .tabulate import machines_for

_FIRST_PASS_SESSIONS = 400
_SECOND_PASS_SESSIONS = 2_000
_FINAL_SESSIONS = 15_000
#: A trip of more rolls than this gets proportionally fewer sessions after the first pass.
_USUAL_TRIP = 1_500
_MAX_UNITS = 8
#: For a trip of over twice the usual length.
_MAX_UNITS_IF_LONG = 4
#: Pairs of (more success, less risk). An option is hopeless if another beats it by either pair.
#: The margins are wide because a small sample cannot tell a small risk from none.
_FAR_BETTER = (0.05, 0.005), (0.3, 0.0)
#: When the search decides whether to try a larger unit, a share of trips below this counts as none.
_FEW_TRIPS = 0.03
_MAX_FINALISTS = 9
#: An option fills a gap among the finalists only if it adds this much success at its level of risk.
_MIN_GAIN = 0.01
_EXACT_WORK_PER_FINALIST = MAX_WORK / 3
#: A sample cannot tell apart risks that differ by less than this.
_SAME_RISK = 0.0015
#: What a player would do without advice. At the smallest unit these are finalists unless hopeless.
_BASELINES = "pass", "pass-1x", "pass-2x", "pass-odds"

#: A player who changes one answer usually keeps the same table, so recent machines are cached.
_machines_for = lru_cache(100)(machines_for)


def advise(plan: Plan) -> Advice:
    """Search for the best ways to play this trip. The plan's `unit` and `sessions` are ignored.

    Raises Refusal if the trip is too long, or if the bankroll is below the table minimum.
    """
    if plan.length > MAX_TRIP_ROLLS:
        raise Refusal(
            f"A trip has at most {MAX_TRIP_ROLLS:,} rolls, and this one has {plan.length:,}."
        )
    if plan.bankroll < plan.house.minimum:
        raise Refusal(f"Your money must cover the table minimum of {dollars(plan.house.minimum)}.")
    search = _Search(plan)
    first_pass = search.first_pass()

    baselines = [
        (option.candidate, option.unit)
        for option in first_pass
        if option.candidate.key in _BASELINES and option.unit == first_pass[0].unit
    ]
    promising = [
        (option.candidate, option.unit)
        for option in first_pass
        if not _is_hopeless(option, first_pass)
    ]
    second_pass = search.sample(
        list(dict.fromkeys(baselines + promising)), _scaled_to_trip(_SECOND_PASS_SESSIONS, plan)
    )

    good_baselines = [
        option for option in second_pass[: len(baselines)] if not _is_hopeless(option, second_pass)
    ]
    finalists = search.measure(_choose_finalists(good_baselines, unbeaten(second_pass)))
    # An option that seems to beat a pick becomes a finalist too, until there are no more.
    while True:
        options = mark_picks(unbeaten(finalists))
        tried = _without_duplicates([*finalists, *second_pass, *first_pass])
        rivals = _rivals(options, others=tried[len(finalists) :])
        if not rivals:
            return Advice(plan, options, [(option.success, option.risk) for option in tried])
        finalists += search.measure(rivals)


class _Search:
    """Estimates the chances of options for one plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        #: By the candidate's key and the unit.
        self.machines: dict[tuple[str, int], list[Machine]] = {}

    def first_pass(self) -> list[Option]:
        """Sample each candidate at ever larger units, as long as a larger unit might do better."""
        house = self.plan.house
        is_long = self.plan.length > 2 * _USUAL_TRIP
        tried: list[Option] = []
        # The candidates that go on to the next unit, each with its success at the previous unit.
        remaining = dict.fromkeys(candidates_for(house).values(), 0.0)
        for unit in units_to_try(self.plan, _MAX_UNITS_IF_LONG if is_long else _MAX_UNITS):
            playable = []
            for candidate in remaining:
                # The table may not offer the candidate's bets, or its maximum may be too low.
                with suppress(StrategyError):
                    machines = _machines_for(candidate.strategy, house, unit)
                    self.machines[candidate.key, unit] = machines
                    playable.append((candidate, unit))
            options = self.sample(playable, _FIRST_PASS_SESSIONS)
            tried += options
            remaining = {
                option.candidate: option.success
                for option in options
                if _larger_unit_may_help(option, remaining[option.candidate], tried)
            }
        return tried

    def sample(
        self, entries: Sequence[tuple[Candidate, int]], sessions: int, seed: int | None = None
    ) -> list[Option]:
        """Sample each (candidate, unit) on the same dice, by default those of the plan's seed."""
        plan = replace(self.plan, sessions=sessions, seed=self.plan.seed if seed is None else seed)
        results = screen([self.machines[candidate.key, unit] for candidate, unit in entries], plan)
        return [
            self._option(candidate, unit, chances)
            for (candidate, unit), chances in zip(entries, results, strict=True)
        ]

    def measure(self, finalists: list[Option]) -> list[Option]:
        """Return accurate figures for the finalists: exact if that is quick, and otherwise sampled.

        The sample uses a different seed, because a finalist was chosen partly for its luck.
        """
        exact_options = []
        to_sample = []
        for candidate, unit, *_ in finalists:
            machines = self.machines[candidate.key, unit]
            if solved := solve_exactly(machines, self.plan, _EXACT_WORK_PER_FINALIST):
                ahead = float(solved.chances[solved.nets > 0].sum())
                chances = TripChances(solved.endings, ahead, -solved.mean)
                exact_options.append(self._option(candidate, unit, chances)._replace(is_exact=True))
            else:
                to_sample.append((candidate, unit))
        sessions = _scaled_to_trip(_FINAL_SESSIONS, self.plan)
        return exact_options + self.sample(to_sample, sessions, seed=~self.plan.seed)

    def _option(self, candidate: Candidate, unit: int, chances: TripChances) -> Option:
        success = chances.endings[Ending.GOAL] if self.plan.win_goal else chances.ahead
        return Option(candidate, unit, chances, success)


def unbeaten(options: list[Option]) -> list[Option]:
    """Return the options that no other beats on both success and risk, from the safest up.

    Figures are compared as they are displayed, to a tenth of a percentage point.
    """
    best: list[Option] = []
    by_risk = sorted(
        options, key=lambda option: (round(option.risk, 3), -option.success, option.cost)
    )
    for option in by_risk:
        if not best or round(option.success, 3) > round(best[-1].success, 3):
            best.append(option)
    return best


def mark_picks(options: list[Option]) -> list[Option]:
    """Return the unbeaten options with their `picks` filled in.

    The picks are the safest option, the boldest, and the one that lies furthest above the straight
    line between those two on a chart of success against risk.
    """
    safest, boldest = options[0], options[-1]

    def height_above_line(option: Option) -> float:
        slope = (boldest.success - safest.success) / (boldest.risk - safest.risk)
        return option.success - slope * option.risk

    picked = {
        PickKind.SAFEST: safest,
        PickKind.IN_BETWEEN: max(options[1:-1], key=height_above_line, default=None),
        PickKind.BEST_CHANCE: boldest,
    }
    return [
        option._replace(picks=tuple(kind for kind, pick in picked.items() if pick is option))
        for option in options
    ]


def _scaled_to_trip(sessions: int, plan: Plan) -> int:
    return sessions * _USUAL_TRIP // max(plan.length, _USUAL_TRIP)


def _larger_unit_may_help(option: Option, previous_success: float, tried: list[Option]) -> bool:
    often_runs_out_of_time = option.chances.endings[Ending.LAST_ROLL] >= _FEW_TRIPS
    is_improving = option.success > previous_success or option.success == 0
    if not (often_runs_out_of_time and is_improving):
        return False
    return option.risk < _FEW_TRIPS or not _is_hopeless(option, tried)


def _is_hopeless(option: Option, rivals: list[Option]) -> bool:
    success, risk = option.success, option.risk
    return any(
        rival.success > success + more_success and rival.risk <= risk - less_risk
        for rival in rivals
        for more_success, less_risk in _FAR_BETTER
    )


def _choose_finalists(baselines: list[Option], best: list[Option]) -> list[Option]:
    """Return the baselines, the likely picks, and then the options that fill the widest gaps."""
    likely_picks = [option for option in mark_picks(best) if option.picks]
    chosen = _without_duplicates(baselines + likely_picks)

    def gain(option: Option) -> float:
        no_riskier = (other.success for other in chosen if other.risk <= option.risk)
        return option.success - max(no_riskier, default=0)

    while len(chosen) < _MAX_FINALISTS:
        option = max(best, key=gain)
        if gain(option) <= _MIN_GAIN:
            break
        chosen.append(option)
    return chosen


def _rivals(options: list[Option], others: list[Option]) -> list[Option]:
    """For each pick, return the best of `others` that seems more successful and no riskier."""
    rivals = []
    for pick in (option for option in options if option.picks):
        max_risk = 1 if PickKind.BEST_CHANCE in pick.picks else pick.risk + _SAME_RISK
        better = [
            other for other in others if other.success > pick.success and other.risk <= max_risk
        ]
        if better:
            rivals.append(max(better, key=lambda other: other.success))
    return _without_duplicates(rivals)


def _without_duplicates(options: list[Option]) -> list[Option]:
    """Keep only the first option for each candidate and unit."""
    unique: dict[tuple[str, int], Option] = {}
    for option in options:
        unique.setdefault((option.candidate.key, option.unit), option)
    return list(unique.values())
