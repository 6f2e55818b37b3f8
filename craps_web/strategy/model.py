"""A strategy is data: a few lines, each about one spot. This module checks that data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..engine.line import CRAPLESS_POINTS
from ..engine.money import DOLLAR, parse_dollars
from ..engine.spots import SPOTS, Kind, Spot, spot_named
from ..errors import Refusal

VERSION = 1
#: In one run.
MAX_STRATEGIES = 4
MAX_LINES = 12
MAX_STEPS = 20
MAX_NAME = 60
MAX_ABOUT = 300
MAX_ODDS = 200

WHEN = ("always", "come_out", "point_on")
AT_END = ("hold", "restart")
_LINE_KEYS = ("bet", "amount", "when", "odds", "keep", "skip_point", "on_win", "on_loss", "at_end")

#: Odds and travelled come bets belong to the line of the bet that they start from.
LINE_SPOTS = [spot for spot in SPOTS.values() if not spot.behind and not spot.has_travelled]


class StrategyError(Refusal):
    """A mistake in a strategy or a run, named with its line or field."""

    #: The strategy's name and the line's number, where a line is at fault.
    place: tuple[str, int] | None = None

    @classmethod
    def at_line(cls, name: str, number: int, message: object) -> "StrategyError":
        error = cls(f"{name}, line {number}: {message}")
        error.place = name, number
        return error


@dataclass(frozen=True)
class Wager:
    bet: str
    #: In cents: the first amount, then any steps.
    amounts: tuple[int, ...]
    when: str = "always"
    #: A multiple of the flat bet, or "max".
    odds: int | str = 0
    #: How many come bets to have up, the one in the come box among them.
    keep: int = 1
    skip_point: bool = False
    steps_on_win: bool = False
    at_end: str = "hold"

    @property
    def spot(self) -> Spot:
        return SPOTS[self.bet]

    def to_data(self) -> dict[str, Any]:
        first, *steps = (amount // DOLLAR for amount in self.amounts)
        data: dict[str, Any] = {"bet": self.bet, "amount": first}
        for key in ("when", "odds", "keep", "skip_point"):
            if getattr(self, key) != getattr(Wager, key):
                data[key] = getattr(self, key)
        if steps:
            data |= {"on_win" if self.steps_on_win else "on_loss": steps, "at_end": self.at_end}
        return data


@dataclass(frozen=True)
class Strategy:
    name: str
    lines: tuple[Wager, ...]
    about: str = ""

    def to_data(self) -> dict[str, Any]:
        lines = [line.to_data() for line in self.lines]
        return {"version": VERSION, "name": self.name, "about": self.about, "line": lines}

    def mistake(self, line: Wager, message: object) -> StrategyError:
        return StrategyError.at_line(self.name, self.lines.index(line) + 1, message)


def strategy_from(data: Mapping[str, Any], default_name: str = "My strategy") -> Strategy:
    """Check a file's or a form's data. Numbers may be text, as a form sends them."""
    name = default_name[:MAX_NAME]
    number = 0
    try:
        name = _text(data.get("name", ""), "name", MAX_NAME) or name
        if data.get("version", VERSION) != VERSION:
            raise Refusal(f"version must be {VERSION}; another needs a newer release.")
        _check_keys(data, ("version", "name", "about", "line"))
        about = _text(data.get("about", ""), "about", MAX_ABOUT)
        rows = data.get("line")
        if not isinstance(rows, list) or not 1 <= len(rows) <= MAX_LINES:
            raise Refusal(f"a strategy has 1 to {MAX_LINES} lines, each a [[line]] with a bet.")
        lines: list[Wager] = []
        for row in rows:
            number += 1
            line = _line_from(row)
            if any(other.bet == line.bet for other in lines):
                raise Refusal(f"{line.spot.label} has a line already. One line to a spot.")
            lines.append(line)
    except Refusal as error:
        if number:
            raise StrategyError.at_line(name, number, error) from None
        raise StrategyError(f"{name}: {error}") from None
    return Strategy(name, tuple(lines), about)


def _line_from(row: object) -> Wager:
    if not isinstance(row, dict) or not {"bet", "amount"} <= row.keys():
        raise Refusal("a line needs a bet and an amount.")
    _check_keys(row, _LINE_KEYS)
    spot = spot_named(row["bet"])
    if spot not in LINE_SPOTS:
        raise Refusal(f"{spot.name} has no line of its own. Set odds on a pass or come line.")
    if "on_win" in row and "on_loss" in row:
        raise Refusal("a line steps on_win or on_loss, not both.")
    step_key = "on_win" if "on_win" in row else "on_loss"
    steps = row.get(step_key, [])
    if not isinstance(steps, list) or len(steps) > MAX_STEPS:
        raise Refusal(f"{step_key} is a list of at most {MAX_STEPS} amounts, such as [20, 40].")
    odds = row.get("odds", 0)
    line = Wager(
        bet=spot.name,
        amounts=(_cents(row["amount"], "amount"), *(_cents(step, step_key) for step in steps)),
        when=_one_of(row, "when", WHEN),
        odds="max" if odds == "max" else _whole(odds, 'odds is "max" or', 0, MAX_ODDS),
        keep=_whole(row.get("keep", 1), "keep is", 1, len(CRAPLESS_POINTS) + 1),
        skip_point=_one_of(row, "skip_point", (False, True)),
        steps_on_win=bool(steps) and step_key == "on_win",
        at_end=_one_of(row, "at_end", AT_END),
    )
    _check_fit(line, spot)
    return line


def _check_fit(line: Wager, spot: Spot) -> None:
    if line.odds and spot.kind not in (Kind.LINE, Kind.COME):
        raise Refusal("odds go only with pass, dont_pass, come and dont_come.")
    if line.keep != 1 and spot.kind is not Kind.COME:
        raise Refusal("keep goes only with come and dont_come.")
    if len(line.amounts) > 1 and spot.kind is Kind.COME:
        raise Refusal("a come line takes no steps, as several of its bets are up at once.")
    if line.skip_point and spot.number is None:
        raise Refusal("skip_point goes only with a bet on a number, such as place:6.")


def _check_keys(data: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in data:
        if key not in known:
            raise Refusal(f"there is no field {key[:40]!r}. The fields are {', '.join(known)}.")


def _text(value: object, key: str, longest: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else None
    if text is None or len(text) > longest or re.search(r"[\x00-\x1f\x7f-\x9f]", text):
        raise Refusal(f"{key} is plain text of at most {longest} characters.")
    return text


def _cents(value: object, key: str) -> int:
    try:
        return parse_dollars(str(value))
    except Refusal as error:
        raise Refusal(f"check {key}. {error}") from None


def _whole(value: object, what: str, least: int, most: int) -> int:
    match = re.fullmatch(r"\s*([0-9]{1,3})x?\s*", str(value))
    if not match or not least <= int(match[1]) <= most:
        raise Refusal(f"{what} a whole number from {least} to {most}.")
    return int(match[1])


def _one_of(row: Mapping[str, Any], key: str, choices: tuple[Any, ...]) -> Any:
    value = row.get(key, choices[0])
    if type(value) is not type(choices[0]) or value not in choices:
        raise Refusal(f"{key} is one of {', '.join(map(str, choices)).lower()}.")
    return value
