"""`craps-web plan`, which prints the planner's advice for a trip."""

from __future__ import annotations

import json
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click

from .. import settings
from ..engine.money import dollars, signed_dollars
from .common import count_option, money_option, read_option, seed_option
from .lab import dice_option, house_option, parse_house, print_break_even

if TYPE_CHECKING:
    from ..lab.advice import Advice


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
    """Find the ways to play with the best chance of your goal for each risk of running short."""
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
    from ..lab.summary import format_chance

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
    for option in advice.picks:
        strategy = option.candidate.strategy
        click.echo(f"\n{option.pick_label}: {strategy.name}")
        click.echo(f"  One unit is {dollars(option.unit)}.")
        click.echo("\n".join(f"  {line}" for line in strategy.text.splitlines()))
    width = max(len(option.candidate.strategy.name) for option in advice.options)

    def print_row(
        name: str, unit: str, success: str, risk: str, mean: str, method: str = ""
    ) -> None:
        click.echo(
            f"{name:{width}} {unit:>8} {success:>17} {risk:>16} {mean:>12}  {method}".rstrip()
        )

    click.echo()
    print_row("", "Unit", advice.success_label, advice.risk_label, "Mean result")
    for option in advice.options:
        figures = (
            format_chance(option.success),
            format_chance(option.risk),
            signed_dollars(round(-option.cost)),
        )
        method = "exact" if option.is_exact else "sampled"
        print_row(option.candidate.strategy.name, dollars(option.unit), *figures, method)
    click.echo(f"\n{advice.caution}")
    print_break_even(plan)
