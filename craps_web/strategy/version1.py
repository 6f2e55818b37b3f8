"""Check a version 1 strategy file, which is TOML, and convert it to sentences.

docs/formats.md describes the format. Its keys are written as strings in this module, so they do
not depend on Python names. An unknown key is refused, because ignoring a misspelled key would
silently change the bets.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..engine.line import CRAPLESS_POINTS
from ..engine.money import dollars, parse_dollars
from ..engine.placing import PLACED_SPOTS
from ..engine.spots import SPOTS, STANDING_KINDS, Kind, Spot, spot_named
from ..errors import Refusal, excerpt
from .model import MAX_ABOUT, MAX_NAME, StrategyError, TooLong
from .phrases import spot_in_words
from .reading import CONTROL_CHARACTER

_FILE_KEYS = ("version", "name", "about", "line")
_LINE_KEYS = ("bet", "amount", "when", "odds", "keep", "skip_point", "on_win", "on_loss", "at_end")
_MAX_LINES = 12
_MAX_STEPS = 20
_MAX_ODDS = 200
#: There can be a come bet on each number, and one more in the come box.
_MAX_COME_BETS = len(CRAPLESS_POINTS) + 1
#: The conditions that each value of the key `when` stands for. The first value is the default.
_WHEN_CONDITIONS = {"always": [], "come_out": ["point is off"], "point_on": ["point is on"]}
_ALLOWED_SPOTS = [spot for spot in SPOTS.values() if not spot.behind and not spot.has_traveled]
#: A line that only TOML would have, such as "[[line]]" or "name = ...".
_TOML_LINE = re.compile(
    r"""^[ \t]*(\[\[|["']?(version|name|about|line)["']?[ \t]*=)""", re.MULTILINE
)
#: A string that is never closed also matches, which keeps the search linear in time.
_COMMENT_OR_STRING = re.compile(
    r"#[^\n]*"  # A comment.
    r'|"""(?:\\.|"{1,2}(?!")|[^"\\])*"{0,5}'  # A multi-line basic string.
    r'|"(?:\\.|[^"\\\n])*"?'  # A basic string.
    r"|'''(?:'{1,2}(?!')|[^'])*'{0,5}"  # A multi-line literal string.
    r"|'[^'\n]*+'?",  # A literal string.
    re.DOTALL,
)
#: Outside strings and comments, a valid file has at most one dot for each of its numbers.
_MAX_DOTS = 400
_MAX_WORD_LENGTH = 400
_FULLWIDTH_NUMBER_SIGN = "\uff03"


class _Version1Line(NamedTuple):
    """One checked [[line]] table of the file."""

    spot: Spot
    #: The first amount and then any steps, in cents.
    amounts: tuple[int, ...]
    when: str
    #: A multiple, "max", or 0 for no odds.
    odds: int | str
    #: How many come bets to keep up.
    keep: int
    skip_point: bool
    #: Whether a win moves the bet to its next amount. Otherwise a loss does.
    steps_on_win: bool
    #: Whether the amounts start over after the last one.
    restarts: bool


def is_toml(text: str) -> bool:
    return bool(_TOML_LINE.search(text))


def from_toml(text: str, default_name: str) -> str:
    """Return the sentences for a version 1 file. Raises StrategyError for its first mistake."""
    name = excerpt(default_name)
    # tomllib takes quadratic time on a key with many dots, and str() refuses very long numbers.
    code = _COMMENT_OR_STRING.sub(" ", text)
    longest_word = max(map(len, re.findall(r"\w+", code)), default=0)
    if code.count(".") > _MAX_DOTS or longest_word > _MAX_WORD_LENGTH:
        raise TooLong(
            f"{name}: outside its strings and comments, a version 1 file can have at most "
            f"{_MAX_DOTS} dots, and {_MAX_WORD_LENGTH} characters in a word."
        )
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise StrategyError(f"{name} is a damaged version 1 file: {error}") from None
    return _convert(data, default_name)


def _convert(data: Mapping[str, Any], default_name: str) -> str:
    name = excerpt(default_name, MAX_NAME - 1)
    try:
        name = _text(data.get("name", ""), "name", MAX_NAME) or name
        if data.get("version", 1) != 1:
            raise Refusal("a TOML file must be version 1. Any other version needs a newer release.")
        _check_keys(data, _FILE_KEYS)
        about = _text(data.get("about", ""), "about", MAX_ABOUT)
        tables = data.get("line")
        if not isinstance(tables, list) or not 1 <= len(tables) <= _MAX_LINES:
            raise Refusal(f"a strategy needs 1 to {_MAX_LINES} lines, each a [[line]] with a bet.")
    except Refusal as error:
        raise StrategyError(f"{name}: {error}") from None

    output = [_heading(key, text) for key, text in (("name", name), ("about", about)) if text]
    for line in _parse_lines(tables, name):
        output += _sentences(line)
    return "\n".join(output) + "\n"


def _heading(key: str, text: str) -> str:
    # A "#" that stands alone would start a comment, so it is replaced with a look-alike.
    return re.sub(r" #(?= |$)", f" {_FULLWIDTH_NUMBER_SIGN}", f"{key}: {text}")


def _sentences(line: _Version1Line) -> Iterator[str]:
    spot = line.spot
    spot_name = spot_in_words(spot.name)
    amounts = ", ".join(map(dollars, line.amounts))
    by = ""
    if line.steps_on_win and line.skip_point and spot.name in PLACED_SPOTS:
        counter = f"{spot.family}{spot.number}"
        by = f" by {counter}"
        yield from _step_counter_sentences(line, counter)
    elif len(line.amounts) > 1:
        if line.restarts:
            amounts += ", again"
        by = " by own wins" if line.steps_on_win else " by own losses"

    shared_conditions = []
    if line.skip_point:
        shared_conditions.append("it is not the point")
    if spot.kind is Kind.COME:
        shared_conditions.append(f"bets on {spot_name} under {line.keep}")
    cases = [_WHEN_CONDITIONS[line.when]]
    if line.when != "always" and spot.kind in STANDING_KINDS:
        # In version 1, `when` decided only when to make the bet, which then stayed up.
        cases.append([f"bets on {spot_name} at least 1"])
    for case in cases:
        sentence = f"bet {amounts} on {spot_name}{by}"
        conditions = " and ".join(case + shared_conditions)
        yield f"{sentence} while {conditions}" if conditions else sentence
    if line.odds:
        odds = "max" if line.odds == "max" else f"{line.odds}x"
        yield f"bet {odds} odds on {spot_name}"


def _step_counter_sentences(line: _Version1Line, counter: str) -> Iterator[str]:
    """Yield the sentences for a counter of a place or buy bet's wins.

    "own wins" resets at every seven-out. In version 1 the steps reset only when the bet lost, which
    differs if the bet was down because its number was the point.
    """
    spot = spot_in_words(line.spot.name)
    count = len(line.amounts)
    yield f"# As in version 1, the press on {spot} outlasts a seven-out that finds the bet down."
    yield f"{counter} runs from 0 to {count if line.restarts else count - 1}"
    yield f"when {spot} wins: {counter} goes up by 1"
    if line.restarts:
        yield f"when {spot} wins and {counter} at least {count}: {counter} goes to 0"
    yield f"when {spot} loses: {counter} goes to 0"


def _parse_lines(tables: list[object], name: str) -> list[_Version1Line]:
    lines: list[_Version1Line] = []
    for number, fields in enumerate(tables, start=1):
        try:
            line = _parse_line(fields)
            if any(other.spot == line.spot for other in lines):
                raise Refusal(f"{line.spot.label} has a line already. Each bet can have only one.")
        except Refusal as error:
            raise StrategyError(f"{name}, line {number}: {error}") from None
        lines.append(line)
    return lines


def _parse_line(fields: object) -> _Version1Line:
    if not isinstance(fields, dict) or "bet" not in fields or "amount" not in fields:
        raise Refusal("a line needs a bet and an amount.")
    _check_keys(fields, _LINE_KEYS)
    spot = spot_named(fields["bet"])
    if spot not in _ALLOWED_SPOTS:
        raise Refusal(f"{spot.name} has no line of its own. Set odds on a pass or come line.")
    if "on_win" in fields and "on_loss" in fields:
        raise Refusal("a line can have on_win or on_loss, but not both.")
    step_key = "on_win" if "on_win" in fields else "on_loss"
    steps = fields.get(step_key, [])
    if not isinstance(steps, list) or len(steps) > _MAX_STEPS:
        raise Refusal(
            f"{step_key} must be a list of at most {_MAX_STEPS} amounts, such as [20, 40]."
        )
    odds = fields.get("odds", 0)
    line = _Version1Line(
        spot=spot,
        amounts=(_cents(fields["amount"], "amount"), *(_cents(step, step_key) for step in steps)),
        when=_one_of(fields, "when", tuple(_WHEN_CONDITIONS)),
        odds="max" if odds == "max" else _whole_number(odds, 'odds must be "max" or', 0, _MAX_ODDS),
        keep=_whole_number(fields.get("keep", 1), "keep must be", 1, _MAX_COME_BETS),
        skip_point=_one_of(fields, "skip_point", (False, True)),
        steps_on_win=bool(steps) and step_key == "on_win",
        restarts=_one_of(fields, "at_end", ("hold", "restart")) == "restart",
    )
    _check_fields_suit_spot(line)
    return line


def _check_fields_suit_spot(line: _Version1Line) -> None:
    spot = line.spot
    if line.odds and spot.kind not in (Kind.LINE, Kind.COME):
        raise Refusal("odds go only with pass, dont_pass, come and dont_come.")
    if line.keep != 1 and spot.kind is not Kind.COME:
        raise Refusal("keep goes only with come and dont_come.")
    if len(line.amounts) > 1 and spot.kind is Kind.COME:
        raise Refusal("a come line can have no steps, because several come bets can be up at once.")
    if line.skip_point and spot.number is None:
        raise Refusal("skip_point goes only with a bet on a number, such as place:6.")


def _check_keys(data: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in data:
        if key not in known:
            raise Refusal(f"there is no field {key[:40]!r}. The fields are {', '.join(known)}.")


def _text(value: object, key: str, max_length: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else None
    if text is None or len(text) > max_length or CONTROL_CHARACTER.search(text):
        raise Refusal(f"{key} must be plain text of at most {max_length} characters.")
    return text


def _cents(value: object, key: str) -> int:
    try:
        return parse_dollars(str(value))
    except Refusal as error:
        raise Refusal(f"check {key}. {error}") from None


def _whole_number(value: object, message_start: str, low: int, high: int) -> int:
    """Convert a value such as 2, "2" or "2x", which must be from `low` to `high`."""
    match = re.fullmatch(r"\s*([0-9]{1,3})x?\s*", str(value))
    if not match or not low <= int(match[1]) <= high:
        raise Refusal(f"{message_start} a whole number from {low} to {high}.")
    return int(match[1])


def _one_of(fields: Mapping[str, Any], key: str, choices: tuple[Any, ...]) -> Any:
    """Return the key's value, which must be one of `choices`. The first choice is the default."""
    value = fields.get(key, choices[0])
    # The types are compared because 1 == True.
    if type(value) is not type(choices[0]) or value not in choices:
        raise Refusal(f"{key} must be one of {', '.join(map(str, choices)).lower()}.")
    return value
