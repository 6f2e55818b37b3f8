"""`craps-web plan`, which prints the planner's advice for a trip."""

from __future__ import annotations

import json
from fractions import Fraction
from textwrap import fill
from typing import TYPE_CHECKING, Any

import click

from .. import settings
from ..engine.dice import FAIR
from ..engine.money import dollars, signed_dollars
from .common import count_option, money_option, read_option, seed_option
from .lab import dice_option, house_option, parse_house, print_break_even

if TYPE_CHECKING:
    from ..lab.advice import Advice
    from ..lab.options import Option

_WIDTH = 100
#: The width of each column of figures.
_COLUMNS = 8, 17, 13, 11, 12


@click.command()
@money_option("--bankroll", settings.SESSION_BANKROLL, "The money for the whole trip.")
@read_option("--hours", settings.read_hours, "HOURS", str(settings.HOURS), "Hours of play a day.")
@count_option("--days", settings.DAYS, "Days of play. The bankroll carries over.")
@money_option("--win-goal", settings.WIN_GOAL, "End the trip when this far ahead.")
@money_option("--loss-limit", settings.LOSS_LIMIT, "End a day after losing this much in it.")
@house_option
@dice_option
@seed_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with money in dollars.")
def plan(
    hours: Fraction, rules: tuple[str, ...], seed: int | None, as_json: bool, **plan_fields: Any
) -> None:
    """Find ways to play a night or a trip, from the safest to the boldest."""
    from ..lab.plan import Plan
    from ..lab.planner import advise

    rolls = round(hours * settings.ROLLS_PER_HOUR.default)
    if not rolls:
        raise click.BadParameter("A day needs more than 0 hours.", param_hint="'--hours'")
    seed = settings.fresh_seed() if seed is None else seed
    advice = advise(Plan(parse_house(rules), rolls=rolls, seed=seed, **plan_fields))
    if as_json:
        click.echo(json.dumps(advice.to_data(), indent=2))
    else:
        _print_advice(advice)


def _print_advice(advice: Advice) -> None:
    plan = advice.plan
    limits = {"a goal": plan.win_goal, "a day's loss limit": plan.loss_limit}
    limits_text = "".join(
        f"{name} of {dollars(cents)}, " for name, cents in limits.items() if cents
    )
    if limits_text:
        limits_text += "and "
    click.echo(
        f"{plan.length_in_words} from {dollars(plan.bankroll)} "
        f"at a {dollars(plan.house.minimum)} table, with {limits_text}seed {plan.seed}."
    )
    click.echo(fill(advice.verdict, _WIDTH))
    for pick in advice.picks:
        _print_pick(advice, pick)
    width = max(len(option.candidate.strategy.name) for option in advice.options)

    def print_row(name: str, *cells: str, method: str = "") -> None:
        figures = " ".join(f"{cell:>{size}}" for cell, size in zip(cells, _COLUMNS, strict=True))
        click.echo(f"{name:{width}} {figures}  {method}".rstrip())

    click.echo()
    print_row("", "Unit", advice.aim_label, advice.risk_label, "Mean time", "Mean result")
    for option in advice.options:
        print_row(
            option.candidate.strategy.name,
            dollars(option.unit),
            advice.aim_text(option),
            advice.risk_text(option),
            advice.time_text(option),
            advice.result_text(option),
            method="exact" if option.is_exact else "sampled",
        )
    click.echo(f"\n{fill(advice.caution, _WIDTH)}")
    print_break_even(plan)


def _print_pick(advice: Advice, pick: Option) -> None:
    from ..lab.pocket_card import pocket_card

    click.echo(f"\n{advice.label(pick)}: {pick.candidate.strategy.name}")
    card = pocket_card(pick.candidate, advice.plan.house, pick.unit)
    paragraphs = [" ".join(card.steps)]
    for label, stakes in card.rows:
        amounts = (f"{dollars(cents)} {when.lower()}".strip() for when, cents in stakes)
        paragraphs.append(f"{label}: {', '.join(amounts)}")
    chances = pick.chances
    paragraphs += [
        _figures(advice, pick),
        f"It plays {advice.time_text(pick)} of your {advice.time_asked_for} on average. "
        f"A typical {advice.outing} ends at {signed_dollars(chances.median_net)}, and a bad one "
        f"(1 in 20) at {signed_dollars(chances.p5_net)}.",
        f"The catch: {advice.catch(pick)}",
    ]
    if advice.on_other_dice:
        on_fair_dice = advice.same_pick_on_other_dice(pick)[FAIR]
        paragraphs.append(f"On fair dice: {_figures(advice, on_fair_dice)}")
    for paragraph in paragraphs:
        click.echo(fill(paragraph, _WIDTH, initial_indent="  ", subsequent_indent="    "))


def _figures(advice: Advice, option: Option) -> str:
    return (
        f"{advice.aim_label}: {advice.aim_text(option)}. "
        f"{advice.risk_label}: {advice.risk_text(option)}. "
        f"Mean result: {advice.result_text(option)}."
    )
