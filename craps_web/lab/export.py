"""A run as JSON or CSV: its figures, the card's answers and the settings, with money in dollars."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..engine.money import DOLLAR
from ..settings import ROLLS_AN_HOUR
from ..strategy.stakes import unit_at
from .summary import EXACT, Summary


def as_json(summaries: Sequence[Summary], pace: int = ROLLS_AN_HOUR.default) -> str:
    return json.dumps([_row(summary, pace) for summary in summaries], indent=2)


def as_csv(summaries: Sequence[Summary], pace: int = ROLLS_AN_HOUR.default) -> str:
    """An object's keys become columns that start with its name."""
    rows = []
    for summary in summaries:
        data = _row(summary, pace)
        data["exact"] = data["exact"] or dict.fromkeys(figure.key for figure in EXACT)
        rows.append({key: _as_cell(value) for key, value in _flatten(data).items()})
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _row(summary: Summary, pace: int) -> dict[str, Any]:
    plan, stamina = summary.plan, summary.stamina
    life = stamina and stamina.median_rolls
    limits = {"minimum": plan.house.minimum // DOLLAR, "maximum": plan.house.maximum // DOLLAR}
    return summary.to_data() | {
        "cost": round(summary.cost) / DOLLAR,
        "cost_an_hour": round(summary.cost_per_roll * pace) / DOLLAR,
        "mean_hours": round(summary.mean_rolls / pace, 2),
        "money_lasts_hours": None if life is None else round(life / pace, 2),
        "hours_followed": stamina and round(stamina.horizon / pace, 2),
        "bring": stamina and stamina.bankroll // DOLLAR,
        "text": summary.strategy.text,
        "bankroll": plan.bankroll // DOLLAR,
        "unit": unit_at(plan.house, plan.unit) // DOLLAR,
        "rolls": None if plan.shooters else plan.rolls,
        "shooters": plan.shooters,
        "days": plan.days,
        "win_goal": plan.win_goal and plan.win_goal // DOLLAR,
        "loss_limit": plan.loss_limit and plan.loss_limit // DOLLAR,
        "rolls_an_hour": pace,
        "rolls_per_seven": float(plan.rolls_per_seven),
        "house": asdict(plan.house) | limits,
    }


def _flatten(data: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in data.items():
        is_object = isinstance(value, dict)
        flat |= {f"{key}_{name}": one for name, one in value.items()} if is_object else {key: value}
    return flat


def _as_cell(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
