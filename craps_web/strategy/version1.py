"""Version 1 strategies, which were rows of fields, checked and put into sentences."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..engine.line import CRAPLESS_POINTS
from ..engine.money import dollars, parse_dollars
from ..engine.spots import SPOTS, STANDING_KINDS, Kind, Spot, spot_named
from ..errors import Refusal, excerpt
from .model import MAX_ABOUT, MAX_NAME, StrategyError, TooLong
from .numbers import PLACE_AND_BUY_SPOTS
from .phrases import spoken

_MAX_ROWS = 12
_MAX_STEPS = 20
_MAX_ODDS = 200
_WHEN = {"always": [], "come_out": ["point is off"], "point_on": ["point is on"]}
_LINE_KEYS = ("bet", "amount", "when", "odds", "keep", "skip_point", "on_win", "on_loss", "at_end")
_ROW_SPOTS = [spot for spot in SPOTS.values() if not spot.behind and not spot.has_travelled]
_TOML = re.compile(r"""^[ \t]*(\[\[|["']?(version|name|about|line)["']?[ \t]*=)""", re.MULTILINE)
# Comments and strings. One that is left open matches too, which keeps the search linear.
_FREE_TEXT = re.compile(
    r"#[^\n]*"
    r'|"""(?:\\.|"{1,2}(?!")|[^"\\])*"{0,5}|"(?:\\.|[^"\\\n])*"?'
    r"|'''(?:'{1,2}(?!')|[^'])*'{0,5}|'[^'\n]*+'?",
    re.DOTALL,
)
#: Of dots, and of a number's digits. A good file has at most one dot for each of its numbers.
_MAX_DOTS_OR_WORD_LENGTH = 400


class _Version1Line(NamedTuple):
    spot: Spot
    #: In cents: the first amount, then any steps.
    amounts: tuple[int, ...]
    when: str
    odds: int | str
    keep: int
    skip_point: bool
    steps_on_win: bool
    at_end: str


def is_toml(text: str) -> bool:
    return bool(_TOML.search(text))


def from_toml(text: str, default_name: str) -> str:
    name, bare = excerpt(default_name), _FREE_TEXT.sub(" ", text)
    # tomllib is quadratic in a key's dotted parts, and str() refuses the longest numbers.
    if max([bare.count("."), *map(len, re.findall(r"\w+", bare))]) > _MAX_DOTS_OR_WORD_LENGTH:
        raise TooLong(
            f"{name}: outside its strings and comments, a version 1 file has at most "
            f"{_MAX_DOTS_OR_WORD_LENGTH} dots, and {_MAX_DOTS_OR_WORD_LENGTH} characters in a word."
        )
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise StrategyError(f"{name} is a damaged version 1 file: {error}") from None
    return _from_data(data, default_name)


def _from_data(data: Mapping[str, Any], default_name: str) -> str:
    name = excerpt(default_name, MAX_NAME - 1)
    rows: list[_Version1Line] = []
    number = 0
    try:
        name = _text(data.get("name", ""), "name", MAX_NAME) or name
        if data.get("version", 1) != 1:
            raise Refusal("a file of fields is version 1; another needs a newer release.")
        _check_keys(data, ("version", "name", "about", "line"))
        about = _text(data.get("about", ""), "about", MAX_ABOUT)
        given = data.get("line")
        if not isinstance(given, list) or not 1 <= len(given) <= _MAX_ROWS:
            raise Refusal(f"a strategy has 1 to {_MAX_ROWS} lines, each a [[line]] with a bet.")
        for fields in given:
            number += 1
            row = _line_from(fields)
            if any(other.spot == row.spot for other in rows):
                raise Refusal(f"{row.spot.label} has a line already. One line to a spot.")
            rows.append(row)
    except Refusal as error:
        raise StrategyError(f"{name}{f', line {number}' if number else ''}: {error}") from None
    headings = [f"{key}: {text}" for key, text in (("name", name), ("about", about)) if text]
    # A lone # would start a comment.
    headings = [re.sub(r" #(?= |$)", " \uff03", heading) for heading in headings]
    return "\n".join([*headings, *(sentence for row in rows for sentence in _sentences(row)), ""])


def _sentences(row: _Version1Line) -> Iterator[str]:
    spot, on = row.spot, spoken(row.spot.name)
    amounts, by = ", ".join(map(dollars, row.amounts)), ""
    if row.steps_on_win and row.skip_point and spot.name in PLACE_AND_BUY_SPOTS:
        counter, last = f"{spot.family}{spot.number}", len(row.amounts) - 1
        by = f" by {counter}"
        yield f"# As in version 1, the press on {on} outlasts a seven-out that finds the bet down."
        yield f"{counter} runs from 0 to {last + (row.at_end == 'restart')}"
        yield f"when {on} wins: {counter} goes up by 1"
        if row.at_end == "restart":
            yield f"when {on} wins and {counter} at least {last + 1}: {counter} goes to 0"
        yield f"when {on} loses: {counter} goes to 0"
    elif len(row.amounts) > 1:
        amounts += ", again" if row.at_end == "restart" else ""
        by = " by own wins" if row.steps_on_win else " by own losses"

    tests = ["it is not the point"] if row.skip_point else []
    if spot.kind is Kind.COME:
        tests.append(f"bets on {on} under {row.keep}")
    # A row's `when` governed only making the bet, which then stayed until it was decided.
    stays = [[f"bets on {on} at least 1"]] if spot.kind in STANDING_KINDS else []
    for first in (_WHEN[row.when], *(stays if row.when != "always" else ())):
        condition = " and ".join(first + tests)
        yield f"bet {amounts} on {on}{by}{f' while {condition}' if condition else ''}"
    if row.odds:
        yield f"bet {row.odds}{'' if row.odds == 'max' else 'x'} odds on {on}"


def _line_from(row: object) -> _Version1Line:
    if not isinstance(row, dict) or not {"bet", "amount"} <= row.keys():
        raise Refusal("a line needs a bet and an amount.")
    _check_keys(row, _LINE_KEYS)
    spot = spot_named(row["bet"])
    if spot not in _ROW_SPOTS:
        raise Refusal(f"{spot.name} has no line of its own. Set odds on a pass or come line.")
    if "on_win" in row and "on_loss" in row:
        raise Refusal("a line steps on_win or on_loss, not both.")
    step_key = "on_win" if "on_win" in row else "on_loss"
    steps = row.get(step_key, [])
    if not isinstance(steps, list) or len(steps) > _MAX_STEPS:
        raise Refusal(f"{step_key} is a list of at most {_MAX_STEPS} amounts, such as [20, 40].")
    odds = row.get("odds", 0)
    line = _Version1Line(
        spot=spot,
        amounts=(_cents(row["amount"], "amount"), *(_cents(step, step_key) for step in steps)),
        when=_one_of(row, "when", tuple(_WHEN)),
        odds="max" if odds == "max" else _whole(odds, 'odds is "max" or', 0, _MAX_ODDS),
        keep=_whole(row.get("keep", 1), "keep is", 1, len(CRAPLESS_POINTS) + 1),
        skip_point=_one_of(row, "skip_point", (False, True)),
        steps_on_win=bool(steps) and step_key == "on_win",
        at_end=_one_of(row, "at_end", ("hold", "restart")),
    )
    _check_fit(line, spot)
    return line


def _check_fit(line: _Version1Line, spot: Spot) -> None:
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
