"""The checks that lint.py makes of presses, steps and take-downs."""

from collections.abc import Iterator

from lark import Tree

from ..coach.english import join_words
from ..engine.money import dollars, round_up
from ..engine.paytables import proper_step
from ..engine.presses import press_multiple
from ..engine.spots import SPOTS, Spot
from . import grammar, phrases
from .amounts import NOTHING
from .ladder import Step, StepKind
from .model import BetLine, Strategy
from .player import StrategyPlayer

#: A line number, and a message that continues "Line 3 ...".
LineWarning = tuple[int, str]


def useless_press_lines(player: StrategyPlayer) -> Iterator[LineWarning]:
    problems_by_line: dict[int, list[str | None]] = {}
    for bet in player.bets:
        if rule := bet.press_rule:
            problems_by_line.setdefault(rule.line, []).append(_press_problem(bet, rule.cap.cents))
    for line, problems in problems_by_line.items():
        if all(problems):
            yield line, f"{problems[0]}."


def spots_never_bet(player: StrategyPlayer) -> Iterator[LineWarning]:
    """Find a take-down, a press or steps that name a spot on which no line puts any money."""
    funded = {
        bet.spot
        for bet in player.bets
        if bet.cases and any(amount != NOTHING for amount in bet.amounts)
    }
    unfunded_by_line: dict[int, list[Spot]] = {}
    for bet in player.bets:
        spot = SPOTS[bet.spot]
        # A come bet gets to its number from the come box.
        needed = spot.family if spot.has_traveled and not spot.behind else spot.name
        line = bet.line if bet.is_down else _line_that_presses(bet)
        if line and needed not in funded:
            unfunded_by_line.setdefault(line, []).append(spot)
    for line, spots in unfunded_by_line.items():
        named = _spots_named_singly(player.strategy, line)
        labels = [spot.label for spot in spots if (spot.behind or spot.name) in named]
        if labels:
            listed = join_words(list(dict.fromkeys(labels)), "and")
            yield line, f"names {listed}, which no line ever bets."


def improper_stakes(player: StrategyPlayer) -> Iterator[LineWarning]:
    """Find a press or a step that leaves a stake whose payout the house would round down."""
    for bet in player.bets:
        spot = SPOTS[bet.spot]
        multiple = proper_step(spot, None)
        line = _line_that_presses(bet)
        improper = [stake for stake in _pressed_stakes(bet) if stake % multiple]
        if line and improper:
            yield (
                line,
                f"takes {spot.label} to {dollars(improper[0])}, which is not paid in full. "
                f"A proper stake there is a multiple of {dollars(multiple)}.",
            )


def _line_that_presses(bet: BetLine) -> int | None:
    """Return the number of the `press` or `on ... hit` line that applies to the bet, if any."""
    rule = bet.press_rule or bet.ladder
    return rule.line if rule else None


def _spots_named_singly(strategy: Strategy, line: int) -> set[str]:
    """Return the spots that a line lists, leaving out those that come from a group.

    "take down across" means whichever place bets are up, so an empty number is no surprise.
    """
    tree = grammar.parse(strategy.sentence(line), [counter.name for counter in strategy.counters])
    parts = next(child for child in tree.children if isinstance(child, Tree)).children
    groups = [part for part in parts if isinstance(part, Tree) and part.data == "group"]
    return set(phrases.spots(parts, come_carries_over=True)) - set(phrases.spots(groups))


def _pressed_stakes(bet: BetLine) -> Iterator[int]:
    """Yield the first stakes that come from the amounts in the bet's press or steps.

    A press of the winnings always gives a proper stake, and so does a press that reaches its cap.
    """
    rule = bet.press_rule
    steps: tuple[Step, ...]
    if rule and rule.by:
        steps, cap = (Step(StepKind.PRESS, rule.by),) * 2, rule.cap.cents
    elif bet.ladder:
        steps, cap = bet.ladder.steps + bet.ladder.repeated, bet.ladder.cap
    else:
        return
    for stake in dict.fromkeys(amount.cents for amount in bet.amounts if amount.cents):
        for step in steps:
            if step.kind is StepKind.GO_TO:
                stake = step.amount.cents
                yield stake
            elif step.kind is StepKind.PRESS and stake < cap:
                stake = min(stake + step.amount.cents, cap)
                yield stake
            elif step.is_press:
                # The stake depends on the winnings, so some proper stake stands in for it.
                stake = round_up(stake, press_multiple(SPOTS[bet.spot]))


def _press_problem(bet: BetLine, cap: int) -> str | None:
    spot = SPOTS[bet.spot]
    if all(amount.cents >= cap for amount in bet.amounts if amount.cents):
        return f"can never apply: {spot.label} starts at its cap of {dollars(cap)} or above"
    if spot.dont:
        return (
            "starts over with each shooter, so a win on a seven-out presses nothing. "
            "To keep pressing, use a list of amounts with “by own wins”"
        )
    return None
