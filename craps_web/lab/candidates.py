"""The strategies that the planner tries at a table, and the units at which it tries them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from math import ceil, sqrt
from typing import NamedTuple

from ..coach.english import join_words
from ..engine.house import House
from ..engine.money import DOLLAR, dollars, round_down
from ..engine.paytables import odds_multiple
from ..engine.spots import SPOTS
from ..strategy.model import Strategy
from ..strategy.presets import presets
from ..strategy.reading import parse
from .plan import Plan
from .proper_stakes import points_by_odds, with_proper_odds

_ODDS_MULTIPLES = (1, 2, 3, 4, 5, 10, 20, 50)
#: Units that a player would really bet, in dollars. The list is repeated times 100, times 10,000
#: and so on, so that each unit is at most twice the one before.
_ROUND_UNITS = (1, 2, 3, 5, 10, 15, 25, 50)
#: With no goal, the aim is a sum of money, which a slightly larger unit already changes a lot.
_UNITS_WITHOUT_GOAL = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50, 60, 75)
#: The presets that are one line bet and nothing else.
FLAT_BETS = "pass", "dont-pass"
#: A flat bet is also tried at the sizes that reach the goal, or use up the money, in up to this
#: many bets.
_MAX_BOLD_BETS = 8
#: The presets' own catches assume a small bet.
_FLAT_BET_CATCH = (
    "On fair dice it loses a little more often than it wins, so every bet adds to the cost."
)


class Candidate(NamedTuple):
    """A strategy that the planner tries. The pages call it a "way to play"."""

    #: The candidate's name in a URL. For a preset, this is the preset's slug.
    key: str
    strategy: Strategy
    #: The strategy's drawback, as a sentence for the player.
    catch: str
    #: The slug of the flat bet, if this is a line bet whose name states a multiple of odds.
    line_slug: str = ""

    def at_unit(self, house: House, unit: int) -> "Candidate":
        """Return the candidate with its odds rounded to stakes that pay whole dollars.

        If any are rounded, its note states them all, and its name has dollars for a multiple.
        Raises StrategyError if the table does not offer its bets, or has too low a maximum.
        """
        strategy = with_proper_odds(self.strategy, house, unit)
        if strategy is self.strategy:
            return self
        odds = points_by_odds(strategy, house, unit)
        name, about = strategy.name, strategy.about
        if self.line_slug:
            line = presets()[self.line_slug]
            sizes = " to ".join(map(dollars, sorted({min(odds), max(odds)})))
            name, about = f"{line.title} with {sizes} odds", line.about
        stakes = "; ".join(
            f"{dollars(stake)} on {f'the {join_words(points)}' if len(odds) > 1 else 'every point'}"
            for stake, points in odds.items()
        )
        about += f" To pay whole dollars, the odds are {stakes}."
        return self._replace(strategy=replace(strategy, name=name, about=about))


def candidates_for(house: House) -> dict[str, Candidate]:
    """Return every preset, and both line bets with each multiple of odds below the table's cap."""
    candidates = [
        Candidate(slug, preset.strategy, _FLAT_BET_CATCH if slug in FLAT_BETS else preset.catch)
        for slug, preset in presets().items()
    ]
    for slug, line, odds in (
        ("pass", "pass", "pass_odds"),
        ("dont-pass", "don't pass", "dont_pass_odds"),
    ):
        caps = [odds_multiple(SPOTS[odds], point, house) for point in house.points]
        for multiple in _ODDS_MULTIPLES:
            if multiple > min(caps) or multiple == max(caps):
                continue
            text = f"bet 1 unit on {line}\nbet {multiple}x odds on {line}"
            strategy = parse(text, f"{presets()[slug].title} with {multiple}x odds")
            about = f"One unit on {line}, with {multiple}x odds once there is a point."
            catch = "The house has no edge on the odds, but they make wins and losses larger."
            candidates.append(
                Candidate(f"{slug}-{multiple}x", replace(strategy, about=about), catch, slug)
            )
    return {candidate.key: candidate for candidate in candidates}


def units_to_try(plan: Plan, max_count: int) -> list[int]:
    """Return up to `max_count` units in cents, in ascending order.

    They start at the table minimum, unless that is far too small to reach the goal. The bounds are
    rules of thumb, based on results spreading with the square root of the number of rolls.
    """
    house = plan.house
    goal = plan.win_goal or 0
    root_of_rolls = sqrt(plan.length)
    # Below `smallest`, even full odds would seldom reach the goal or come close to running short.
    swing_in_units = max(float(odds_multiple(SPOTS["pass_odds"], 6, house)) / 5, 1) * root_of_rolls
    money = _money_for_a_day(plan)
    useful_swing = min(goal / 1.5, money / 10)
    smallest = min(useful_swing / swing_in_units, plan.bankroll / 100)
    # At `largest`, one win reaches the goal. With no goal, even a flat bet usually runs short.
    largest = min(goal or 3 * money / root_of_rolls, money, house.maximum)
    units = [house.minimum]
    for unit in takewhile(lambda unit: unit <= largest, _round_units(bool(goal))):
        if unit <= units[-1]:
            continue
        if unit <= smallest:
            units = [unit]
        else:
            units.append(unit)
    if goal and largest > units[-1]:
        units.append(int(largest))
    evenly_spaced = (round(step * (len(units) - 1) / (max_count - 1)) for step in range(max_count))
    return [units[index] for index in dict.fromkeys(evenly_spaced)]


def bold_units(plan: Plan) -> list[int]:
    """Return the sizes of a flat bet that suit the goal best, in cents, in ascending order.

    The house's edge is paid on every bet, so the best chance comes from a few large ones. A size
    that divides the goal or the money wastes none of it.
    """
    if not plan.win_goal:
        return []
    money = _money_for_a_day(plan)
    largest = min(money, plan.win_goal, plan.house.maximum)
    units = set()
    for bets in range(1, _MAX_BOLD_BETS + 1):
        units |= {ceil(plan.win_goal / bets / DOLLAR) * DOLLAR, round_down(money // bets, DOLLAR)}
    return sorted({max(min(unit, largest), plan.house.minimum) for unit in units})


def _money_for_a_day(plan: Plan) -> int:
    return min(plan.bankroll, plan.loss_limit or plan.bankroll)


def _round_units(has_goal: bool) -> Iterator[int]:
    units = _ROUND_UNITS if has_goal else _UNITS_WITHOUT_GOAL
    return (unit * 100**power * DOLLAR for power in count() for unit in units)
