"""The planner's search, which answers "how should I play?".

There are too many options (see `options.py`) to measure them all accurately, so the search narrows
them down. A first pass samples a few trips of every option. A second pass samples more trips of the
promising ones. The finalists are then solved exactly, or sampled many more times.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..engine.dice import FAIR
from ..engine.money import dollars
from ..errors import Refusal
from ..settings import MAX_TRIP_ROLLS, ROLLS_PER_HOUR
from ..strategy.model import StrategyError
from .advice import Advice
from .candidates import FLAT_BETS, Candidate, bold_units, candidates_for, units_to_try
from .exact import MAX_WORK, solve_exactly
from .options import Option
from .picks import choose_picks, is_beaten, nearly_the_same, real_choices, unbeaten
from .plan import Plan
from .proper_stakes import pay_whole_dollars, stakes_of
from .scaling import scaled_machines
from .screening import TripChances, screen

_FIRST_PASS_SESSIONS = 300
_SECOND_PASS_SESSIONS = 2_000
_FINAL_SESSIONS = 15_000
#: A trip of more rolls than this gets proportionally fewer sessions, down to `_LEAST_SHARE`.
_USUAL_TRIP = 1_500
_LEAST_SHARE = 1 / 5
_MAX_UNITS = 10
#: For a trip of over twice the usual length.
_MAX_UNITS_IF_LONG = 6
#: Pairs of (points of aim, points of risk). An option is hopeless if another beats it by either
#: pair. The margins are wide because a small sample cannot tell a small risk from none.
_FAR_BETTER = (3, 1), (10, 0)
_MAX_FIRST_FINALISTS = 8
_EXACT_WORK_PER_FINALIST = MAX_WORK / 3
#: What a player would do without advice. At the smallest unit these are finalists unless beaten.
_BASELINES = "pass", "pass-1x", "pass-2x", "pass-odds"

#: A candidate whose odds are rounded for a unit, and that unit.
_Entry = tuple[Candidate, int]


def advise(
    plan: Plan, pace: int = ROLLS_PER_HOUR.default, other_dice: Iterable[Fraction] = ()
) -> Advice:
    """Search for the best ways to play this trip. The plan's `unit` and `sessions` are ignored.

    `pace` is the number of rolls an hour. If the plan's dice are biased, the picks are also played
    on fair dice, and on dice with each number of rolls per seven in `other_dice`.

    Raises Refusal if the trip is too long, or if not even one bet can be made.
    """
    _check(plan)
    entries = _entries(plan)
    first_pass = _sample(entries, plan, _FIRST_PASS_SESSIONS)
    smallest_unit = min(unit for _, unit in entries)
    baselines = [(key, smallest_unit) for key in _BASELINES]
    promising = _promising(first_pass, baselines, plan)
    estimates = _by_key(_sample(_entries_of(promising), plan, _SECOND_PASS_SESSIONS))

    # A finalist's accurate figures replace its estimate, which may change the picks. So this goes
    # on until every pick is a finalist.
    finalists: dict[tuple[str, int], Option] = {}
    waiting = _first_finalists(list(estimates.values()), baselines, plan)
    while waiting:
        finalists |= _by_key(_measure(_entries_of(waiting), plan))
        estimates |= finalists
        picks = choose_picks(list(estimates.values()), plan.length)
        waiting = [pick for pick in picks if pick.key not in finalists]

    options = _options_to_show(picks, list(finalists.values()), list(estimates.values()))
    tried = list((_by_key(first_pass) | estimates).values())
    dice = [] if plan.rolls_per_seven == FAIR else sorted({FAIR, *other_dice})
    on_other_dice = {
        rolls_per_seven: _measure(
            _entries_of(picks), replace(plan, rolls_per_seven=rolls_per_seven)
        )
        for rolls_per_seven in dice
    }
    return Advice(plan, pace, picks, options, tried, on_other_dice)


def _check(plan: Plan) -> None:
    if plan.length > MAX_TRIP_ROLLS:
        raise Refusal(
            f"A trip has at most {MAX_TRIP_ROLLS:,} rolls, and this one has {plan.length:,}."
        )
    minimum = plan.house.minimum
    if plan.bankroll < minimum:
        raise Refusal(f"Your money must cover the table minimum of {dollars(minimum)}.")
    if plan.loss_limit and plan.loss_limit < minimum:
        raise Refusal(f"Your loss limit must cover the table minimum of {dollars(minimum)}.")


def _entries(plan: Plan) -> list[_Entry]:
    """Return each candidate at each unit at which it fits the table and pays whole dollars."""
    house = plan.house
    units = units_to_try(plan, _MAX_UNITS_IF_LONG if plan.length > 2 * _USUAL_TRIP else _MAX_UNITS)
    entries = []
    for key, candidate in candidates_for(house).items():
        for unit in sorted({*units, *bold_units(plan)}) if key in FLAT_BETS else units:
            with suppress(StrategyError):
                fitted = candidate.at_unit(house, unit)
                if pay_whole_dollars(stakes_of(fitted.strategy, house, unit), house):
                    entries.append((fitted, unit))
    return entries


def _sample(entries: Sequence[_Entry], plan: Plan, sessions: int) -> list[Option]:
    """Sample each entry on the same dice. `sessions` is the number for a trip of usual length."""
    share = min(max(_USUAL_TRIP / plan.length, _LEAST_SHARE), 1)
    machines = [scaled_machines(each.strategy, plan.house, unit) for each, unit in entries]
    results = screen(machines, replace(plan, sessions=round(sessions * share)))
    return [
        Option(candidate, unit, chances, plan.win_goal)
        for (candidate, unit), chances in zip(entries, results, strict=True)
    ]


def _measure(entries: Sequence[_Entry], plan: Plan) -> list[Option]:
    """Return accurate figures for each entry: exact if that is quick, and otherwise sampled.

    The sample uses a different seed, because a finalist was chosen partly for its luck.
    """
    measured = []
    to_sample = []
    for candidate, unit in entries:
        machines = scaled_machines(candidate.strategy, plan.house, unit)
        if solved := solve_exactly(machines, plan, _EXACT_WORK_PER_FINALIST):
            chances = TripChances.from_exact(solved)
            measured.append(Option(candidate, unit, chances, plan.win_goal, is_exact=True))
        else:
            to_sample.append((candidate, unit))
    return measured + _sample(to_sample, replace(plan, seed=~plan.seed), _FINAL_SESSIONS)


def _promising(options: list[Option], baselines: list[tuple[str, int]], plan: Plan) -> list[Option]:
    """Return the baselines, the options that are not hopeless, and any others likely to be picked.

    A pick can look hopeless when it is chosen for lasting long or for losing little.
    """
    best = unbeaten(options)
    chosen = [option for option in options if option.key in baselines]
    chosen += [
        option
        for option in real_choices(options)
        if not any(rival.beats(option, *margins) for rival in best for margins in _FAR_BETTER)
    ]
    # Picking again without the earlier picks finds the runners-up.
    for _ in range(3):
        picks = _by_key(choose_picks(options, plan.length))
        chosen += picks.values()
        options = [option for option in options if option.key not in picks] or options
    return list(_by_key(chosen).values())


def _first_finalists(
    options: list[Option], baselines: list[tuple[str, int]], plan: Plan
) -> list[Option]:
    """Return the likely picks, the baselines, and then the options that fill the widest gaps."""
    choices = real_choices(options)
    chosen = choose_picks(options, plan.length)
    chosen += [each for each in choices if each.key in baselines and not is_beaten(each, choices)]
    chosen = list(_by_key(chosen).values())

    def gain(option: Option) -> float:
        no_riskier = [other for other in chosen if other.risk <= option.risk]
        return min((option.aim_lead(other) for other in no_riskier), default=0)

    best = unbeaten(choices)
    while len(chosen) < _MAX_FIRST_FINALISTS:
        best = [each for each in best if not any(nearly_the_same(each, other) for other in chosen)]
        if not best:
            break
        chosen.append(max(best, key=gain))
    return chosen


def _options_to_show(
    picks: list[Option], finalists: list[Option], estimates: list[Option]
) -> list[Option]:
    """Return the picks and the other finalists that are real choices, from the safest up."""
    choices = _by_key(real_choices(estimates))
    shown = list(picks)
    for option in sorted(
        unbeaten(finalists), key=lambda each: each.candidate.key not in _BASELINES
    ):
        is_distinct = not any(nearly_the_same(option, other) for other in shown)
        is_choice = option.key in choices and option.aim > picks[0].aim
        if is_distinct and is_choice and not is_beaten(option, estimates):
            shown.append(option)
    return sorted(shown, key=lambda option: (option.aim, option.risk))


def _entries_of(options: Iterable[Option]) -> list[_Entry]:
    return [(option.candidate, option.unit) for option in options]


def _by_key(options: Iterable[Option]) -> dict[tuple[str, int], Option]:
    return {option.key: option for option in options}
