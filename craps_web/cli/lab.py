"""`craps-web lab`, which simulates or replays strategies.

NumPy is slow to load, so the lab's modules are imported only inside the functions that use them.
"""

from __future__ import annotations

import json
from dataclasses import fields
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from .. import settings
from ..engine.dice import FAIR
from ..engine.house import House
from ..engine.money import dollars
from ..errors import Refusal
from ..files.text import read_text_pieces
from ..rolls.errors import Answers
from .common import count_option, money_option, progress, read_option, seed_option
from .roll_list import CommandDraft, answer_options

if TYPE_CHECKING:
    from ..lab.plan import Plan
    from ..lab.stamina import Stamina
    from ..lab.summary import Summary
    from ..strategy.model import Strategy

_MAX_REPLAY = 100_000
_BUILDER_ADVICE = "To make a strategy in a form instead, run craps-web serve and open /lab/build."

house_option = click.option(
    "--house", "rules", multiple=True, metavar="RULE=VALUE", help="Such as odds=10x."
)
dice_option = read_option(
    "--rolls-per-seven", settings.read_rolls_per_seven, "FIGURE", "6", "Bias the dice. 6 is fair."
)


@click.command()
@click.argument("strategies", metavar="STRATEGY...", nargs=-1)
@count_option("--sessions", settings.SESSIONS, "Sessions to play.")
@count_option("--rolls", settings.SESSION_ROLLS, "Rolls in each day of a session.")
@click.option(
    "--shooters",
    type=click.IntRange(1, settings.SHOOTERS.maximum),
    help="Play until this many shooters have sevened out, instead of --rolls.",
)
@count_option("--days", settings.DAYS, "Days in a session. A loss limit ends only that day.")
@money_option("--bankroll", settings.SESSION_BANKROLL, "What each session starts with.")
@money_option("--win-goal", settings.WIN_GOAL, "Leave when this far ahead.")
@money_option("--loss-limit", settings.LOSS_LIMIT, "Leave when this far behind.")
@money_option("--unit", settings.UNIT, "A strategy's unit. Default: $10, or the minimum if more.")
@house_option
@dice_option
@seed_option
@click.option("--dice", type=click.File("rb"), help="Play over this roll list instead.")
@answer_options
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with money in dollars.")
def lab(
    strategies: tuple[str, ...],
    rules: tuple[str, ...],
    seed: int | None,
    dice: IO[bytes] | None,
    answers: Answers,
    as_json: bool,
    **plan_fields: Any,
) -> None:
    """Simulate up to four strategies, each a preset or a text file, on the same dice."""
    from ..lab import export, runs
    from ..lab.plan import Plan

    seed = settings.fresh_seed() if seed is None else seed
    plan = Plan(house=parse_house(rules), seed=seed, **plan_fields)
    if not strategies:
        raise _with_preset_list("Name a strategy.")
    chosen = [_load_strategy(name, plan) for name in strategies]
    if dice:
        _print_replay(chosen, plan, CommandDraft(read_text_pieces(dice), answers), as_json)
        return
    with progress("rolls", plan.sessions * plan.length * len(chosen)) as advance:
        summaries = runs.run(chosen, plan, on_progress=advance, threads=4, with_stamina=True)
    for summary in summaries:
        _warn(summary.strategy, summary.warnings)
    if as_json:
        click.echo(export.as_json(summaries))
    else:
        _print_table(summaries, plan)


def _load_strategy(name: str, plan: Plan) -> Strategy:
    """Return the preset with this name, or else the strategy in the file at this path."""
    from ..strategy.files import from_text, read_sentences
    from ..strategy.model import StrategyError
    from ..strategy.presets import presets
    from ..strategy.reading import ambiguous_lines

    if name in presets():
        return presets()[name].strategy
    try:
        with Path(name).open("rb") as file:
            stem = Path(name).stem
            text = read_sentences(file, stem)
        strategy = from_text(text, stem, plan.house, plan.unit, is_typed=False)
    except OSError:
        problem = f"{name!r} is neither a preset nor a file that can be read."
        raise _with_preset_list(problem) from None
    except StrategyError as error:
        raise Refusal(f"{error}\n{_BUILDER_ADVICE}") from None
    for line, ambiguity in ambiguous_lines(text).items():
        _warn(strategy, [f"Line {line}: {ambiguity.message} The first meaning is used."])
    return strategy


def _with_preset_list(problem: str) -> Refusal:
    from ..strategy.presets import presets

    return Refusal(f"{problem} The presets are {', '.join(presets())}.")


def parse_house(rules: tuple[str, ...]) -> House:
    """Return the house for options such as "odds=10x". Raises Refusal for an unknown rule."""
    known = [field.name for field in fields(House)]
    values: dict[str, Any] = {}
    for rule in rules:
        name, _, value = rule.partition("=")
        if name not in known:
            raise Refusal(f"There is no house rule {name!r}. The rules are {', '.join(known)}.")
        if name in ("minimum", "maximum"):
            values[name] = settings.TABLE_LIMIT.read(value)
        else:
            values[name] = {"true": True, "false": False}.get(value.lower(), value)
    return House(**values)


def _warn(strategy: Strategy, warnings: list[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {strategy.key}: {warning}", err=True)


def _print_table(summaries: list[Summary], plan: Plan) -> None:
    from ..lab.summary import DISPLAYED, LONG_RUN

    click.echo(
        f"{plan.sessions:,} sessions of {plan.length_in_words} "
        f"from {dollars(plan.bankroll)}, with seed {plan.seed}.\n"
    )
    for summary in summaries:
        click.echo(f"{summary.strategy.key} {summary.sentence}")
        if summary.stamina:
            click.echo(f"  {_describe_stamina(summary.stamina, plan)}")
    names = [summary.strategy.key for summary in summaries]
    width = max(12, *map(len, names)) + 2
    for title, figures in (
        ("A session (* is sampled)", DISPLAYED),
        ("With unlimited funds", LONG_RUN),
    ):
        click.echo(f"\n{title:34}" + "".join(name.rjust(width) for name in names))
        for figure in figures:
            if any(summary.best[figure.key] is not None for summary in summaries):
                cells = (summary.cell(figure) for summary in summaries)
                # A space in place of the * keeps the digits of a column in line.
                padded = (cell if cell.endswith("*") else f"{cell} " for cell in cells)
                row = "".join(cell.rjust(width) for cell in padded)
                click.echo(f"  {figure.label:33}{row}".rstrip())
    print_break_even(plan)


def _describe_stamina(stamina: Stamina, plan: Plan) -> str:
    to_bring = f"About {dollars(stamina.bankroll)} lasts 19 sessions in 20."
    if plan.has_goal_or_limit:
        return to_bring
    rolls = stamina.median_rolls
    duration = f"over {stamina.horizon:,}" if rolls is None else f"about {rolls:,}"
    return f"If you keep playing, the money lasts {duration} rolls. {to_bring}"


def print_break_even(plan: Plan) -> None:
    """Print where each main bet breaks even, but only if the plan's dice are biased."""
    from ..lab.break_even import main_bets

    if plan.rolls_per_seven == FAIR:
        return
    figure = f"{float(plan.rolls_per_seven):g}"
    click.echo(f"\nThese dice are imaginary: a 7 every {figure} rolls, where 6 is fair.")
    click.echo(f"{'':34}{'Breaks even at':>16}{f'Gain at {figure}':>18}")
    for bet in main_bets(plan.house, plan.rolls_per_seven):
        click.echo(f"  {bet.label:32}{bet.break_even_text:>16}{bet.gain_text:>18}")


def _print_replay(
    strategies: list[Strategy], plan: Plan, dice: CommandDraft, as_json: bool
) -> None:
    from ..lab.replay import replay
    from ..strategy.lint import warnings
    from ..strategy.stakes import unit_for

    replays = replay(strategies, plan, dice.read_at_most(_MAX_REPLAY, ""), dice.ledger.first_point)
    dice.report_left_out()
    for strategy in strategies:
        _warn(strategy, warnings(strategy, plan.house, plan.unit))
    if as_json:
        click.echo(json.dumps([played.to_data() for played in replays], indent=2))
    else:
        unit = dollars(unit_for(plan.house, plan.unit))
        rules = f"a {dollars(plan.house.minimum)} table with {plan.house.odds} odds"
        click.echo(f"From {dollars(plan.bankroll)} at {rules}, with a unit of {unit}:")
        click.echo("\n".join(f"{played.strategy.key} {played.sentence}" for played in replays))
