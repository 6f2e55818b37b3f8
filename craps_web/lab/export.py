"""Exports a run as JSON or CSV: its figures and its settings, with money in dollars."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..engine.money import DOLLAR
from ..settings import ROLLS_PER_HOUR
from ..strategy.stakes import unit_for
from .summary import EXACT, Summary


def as_json(summaries: Sequence[Summary], pace: int = ROLLS_PER_HOUR.default) -> str:
    """Return a JSON list with an object for each strategy. `pace` is in rolls per hour."""
    return json.dumps([_row(summary, pace) for summary in summaries], indent=2)


def as_csv(summaries: Sequence[Summary], pace: int = ROLLS_PER_HOUR.default) -> str:
    """Return a row for each strategy. A nested key such as `exact.sd_net` is `exact_sd_net`."""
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
    plan = summary.plan
    stamina = summary.stamina
    rolls_lasted = stamina.median_rolls if stamina else None
    limits = {"minimum": plan.house.minimum // DOLLAR, "maximum": plan.house.maximum // DOLLAR}
    return summary.to_data() | {
        "cost": round(summary.cost) / DOLLAR,
        "cost_an_hour": round(summary.cost_per_roll * pace) / DOLLAR,
        "mean_hours": round(summary.mean_rolls / pace, 2),
        "money_lasts_hours": None if rolls_lasted is None else round(rolls_lasted / pace, 2),
        "hours_followed": round(stamina.horizon / pace, 2) if stamina else None,
        "bring": stamina.bankroll // DOLLAR if stamina else None,
        "text": summary.strategy.text,
        "bankroll": plan.bankroll // DOLLAR,
        "unit": unit_for(plan.house, plan.unit) // DOLLAR,
        "rolls": None if plan.shooters else plan.rolls,
        "shooters": plan.shooters,
        "days": plan.days,
        "win_goal": plan.win_goal // DOLLAR if plan.win_goal else None,
        "loss_limit": plan.loss_limit // DOLLAR if plan.loss_limit else None,
        "rolls_an_hour": pace,
        "rolls_per_seven": float(plan.rolls_per_seven),
        "house": asdict(plan.house) | limits,
    }


def _flatten(data: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in data.items():
        if isinstance(value, dict):
            flat |= {f"{key}_{name}": inner for name, inner in value.items()}
        else:
            flat[key] = value
    return flat


def _as_cell(value: object) -> object:
    """Quote text that starts like a formula, which a spreadsheet would otherwise run."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
