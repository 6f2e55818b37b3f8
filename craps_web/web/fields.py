"""Reading the fields that several pages share. A bad one raises a ValueError that names it."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from flask import request

from ..classic.rounds import fresh_seed
from ..engine.house import CHOICES, House
from ..engine.money import DOLLAR, MAX_BANKROLL, parse_dollars
from ..rolls.codes import READINGS
from ..rolls.text import decoded
from .hosting.limits import MAX_TEXT, TooLarge

Fields = Mapping[str, str]


def whole_number(text: str, label: str, most: int) -> int:
    text = text.strip()
    is_number = re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}", text)
    if not is_number or not 1 <= (number := int(text.replace(",", ""))) <= most:
        raise ValueError(f"{label} must be a whole number from 1 to {most:,}.")
    return number


def seed(text: str) -> int:
    if not text.strip():
        return fresh_seed()
    if not re.fullmatch(r"-?[0-9]{1,20}", text.strip()):
        raise ValueError("Seed must be a whole number of up to 20 digits, or empty for a new one.")
    return int(text)


def reading() -> str | None:
    """How the user chose to have a roll list read, if they did."""
    chosen = request.form.get("reread") or request.form.get("reading")
    return chosen if chosen in READINGS else None


def money(text: str, label: str, most: int = MAX_BANKROLL) -> int:
    try:
        return parse_dollars(text, most)
    except ValueError as error:
        raise ValueError(f"{label}: {error}") from None


def house_fields(house: House) -> dict[str, str]:
    """A house as its form shows it. Rules that are on or off are "yes" or empty."""
    fields = {
        rule: {True: "yes", False: ""}.get(value, value) for rule, value in asdict(house).items()
    }
    return fields | {
        "minimum": str(house.minimum // DOLLAR),
        "maximum": str(house.maximum // DOLLAR),
    }


def house_from(fields: Fields) -> House:
    """Rules that are not given take their defaults."""
    given = house_fields(House()) | dict(fields.items())
    rules: dict[str, Any] = {
        rule: bool(given[rule]) if choices[0] is False else given[rule]
        for rule, choices in CHOICES.items()
    }
    for limit in ("minimum", "maximum"):
        rules[limit] = money(given[limit], f"Table {limit}", House().maximum)
    return House(**rules)


def pasted_or_uploaded(field: str) -> str:
    """The text of the file chosen beside a text field, or else that field's."""
    upload = request.files.get(f"{field}_file")
    if not upload:
        return request.form.get(field, "")
    text = "".join(decoded(upload.stream))
    check_size(text)
    return text


def check_size(text: str) -> None:
    # A browser sends each line end as two bytes, which the file that it came from may not have.
    if len(text.encode(errors="replace")) - text.count("\r\n") > MAX_TEXT:
        raise TooLarge
