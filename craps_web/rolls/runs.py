"""Parses a run of rolls, such as "6 8 3-3 7 out".

A `Reading` says whether bare numbers are pairs of faces or totals. A `RollHistory` holds the rolls
before the run.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine import codes
from .history import UNKNOWN, RollHistory
from .left_out import Omission
from .marks import MarkKind, Span, TextMark
from .reading import ONE_DIE_A_LINE, TOTAL_FIRST, TOTAL_LAST, Reading
from .words import (
    CALL,
    EXPLICIT_PAIR,
    SEVEN_OUT,
    WORDED_ROLL,
    compile_verbose,
    parse_roll,
    to_number,
)

NO_PARTNER = "is a die without its partner."

#: "4", "04" or "4.0".
_FACE = r"0?[1-6](?:\.0+)?"
_TOTAL = r"0?(?:1[0-2]|[2-9])(?:\.0+)?"
#: "3-4" or "3+4", but not part of "3-4-5". It is one roll in either reading.
_DASHED_PAIR = rf"(?<![-+]){_FACE}[-+]{_FACE}(?![-+]\d)"
#: Two faces and their total, such as "2,4,6".
_THREE_NUMBERS = r"\d+(?:[^\w.]{1,3}\d+){2}"
_NEVER_MATCHES = "(?!)"

_SEPARATOR = r"""[\s,;|"'()\[\]{}]"""
#: What may stand between two rolls: separators, and perhaps a spaced dash or an arrow.
_GAP = rf"{_SEPARATOR}*+(?:[-+/&]\s{_SEPARATOR}*+|-?>\s*+)?"
#: What may stand before the first roll or after the last.
_EDGE = compile_verbose(rf"{_SEPARATOR}*+[.!]*+{_SEPARATOR}*+")

#: Among totals, the "3,3" of "6 8 3,3 9", or a quoted "3,7", may be one roll or two.
_TIGHT_COMMA = r"""(?<=[\d,]\ )[1-6],[1-6](?!,\d) | ^[1-6],[1-6](?=\ \d)
    | (?<=["'])\d+,\d+(?=["'])"""
#: Among totals, the bracketed numbers of "6 8 7 (3)" or "6, (3,3), 9" may be a remark.
_BRACKETED = r"""(?:(?<=\ [(\[])\d+|(?<=.[(\[])[1-6],\ ?[1-6])(?=[)\]])
    | (?<=^.)[1-6],\ ?[1-6](?=[)\]].)"""
#: This is searched for in "PREVIOUS|CURRENT", the texts of two neighboring rolls. It matches if the
#: second may only restate the first, as in "4-3|7 out", "11|yo", "4-4|hard 8" or "hard 8|4-4".
_MAY_REPEAT = compile_verbose(
    rf"\|(?:{SEVEN_OUT}) | {CALL} | \d\D+\d\|(?:hard|easy) | (?:hard|easy)\W?\d+\|\d\D+\d"
)
_SEVEN_OUT = compile_verbose(SEVEN_OUT)
#: "3-4" could be March 4. A double such as "3-3" is taken for a roll.
_MAY_BE_A_DATE = re.compile(r"(\d)-(?!\1)\d")
_MIN_ROLLS_FOR_FAST_PATH = 2


class _Grammar(NamedTuple):
    #: Matches one roll, as group 1. Group 2 is set as well if the match is ambiguous.
    roll: re.Pattern[str]
    #: Matches what may stand between two rolls.
    gap: re.Pattern[str]


@lru_cache(maxsize=100)
def _grammar(reading: Reading) -> _Grammar:
    joint = re.escape(reading.joint)
    gap = _GAP
    ambiguous = _NEVER_MATCHES
    if reading.joint in (TOTAL_FIRST, TOTAL_LAST):
        bare = _THREE_NUMBERS
    elif reading.in_pairs:
        joint = r",\s*" if reading.joint.strip() == "," else joint.replace(r"\ ", r"\s+")
        bare = f"{_DASHED_PAIR} | {_FACE}{joint}{_FACE}"
    else:
        bare = f"{_DASHED_PAIR} | {_TOTAL}"
        gap = f"{_GAP}|{joint}"
        ambiguous = _TIGHT_COMMA if reading.in_cells else f"{_TIGHT_COMMA} | {_BRACKETED}"
        if joint:
            # Among totals such as "6-8-7", a separate "3-4" may be one roll or two.
            ambiguous += rf"| (?<!{joint})[1-6]{joint}[1-6](?!{joint})"
    bare_roll = rf"(?<!\d)(?<!\d\.)(?:({ambiguous})|{bare})(?!\d|\.\d)"
    return _Grammar(
        compile_verbose(f"({EXPLICIT_PAIR} | {WORDED_ROLL} | {bare_roll})"), compile_verbose(gap)
    )


def read_roll(text: str, reading: Reading) -> tuple[bytes, str]:
    """Parse one roll with `parse_roll`. If the text runs its pairs together, "34" is 3-4."""
    if reading.in_pairs and not reading.joint and len(text) == 2 and text.isdecimal():
        text = " ".join(text)
    return parse_roll(text, reading.joint == TOTAL_FIRST)


def read_run(
    run: Span, reading: Reading, history: RollHistory, may_repeat: bool = True
) -> Iterator[TextMark]:
    """Yield marks that cover every digit of the run, and add its rolls to `history`.

    If `may_repeat` is false, a call is always a new roll, and never restates the roll before it.
    """
    if reading.joint == ONE_DIE_A_LINE:
        yield _read_single_die(run, history)
        return
    grammar = _grammar(reading)
    position = 0
    previous = ""
    for match in grammar.roll.finditer(run.text):
        separator = grammar.gap if position else _EDGE
        if not separator.fullmatch(run.text, position, match.start()):
            yield _mark_stray(run.part(position, match.start()), reading)
        span = run.part(*match.span())
        position = match.end()

        mark = span.read_as(*read_roll(span.text, reading))
        is_ambiguous = bool(match[2])
        is_alone = span.text == run.text and not reading.in_cells and reading.joint != "-"
        if is_alone and (is_ambiguous or _MAY_BE_A_DATE.fullmatch(span.text)):
            mark = span.doubt("may be a date.")
        elif is_ambiguous:
            mark = span.doubt("may be one roll, two or none.")
        elif may_repeat and _MAY_REPEAT.search(f"{previous}|{span.text}"):
            mark = _check_for_repeat(span, mark, history, is_first=not previous)
        previous = span.text
        history.add(mark.rolls)
        yield mark
    if not _EDGE.fullmatch(run.text, position):
        yield _mark_stray(run.part(position), reading)


def _check_for_repeat(span: Span, mark: TextMark, history: RollHistory, is_first: bool) -> TextMark:
    """Return `mark`, or another mark if the span may only restate the roll before it."""
    # Calling `last_total` keeps the line out of the cache. That is needed only if the previous roll
    # is on an earlier line.
    last = history.totals[-1] if history.totals and not is_first else history.last_total()
    if last == 7 and _SEVEN_OUT.match(span.text) and history.point(before_last_roll=True):
        # In "4-3 7 out", the 4-3 has already ended the hand.
        return span.left_out(Omission.REPEAT)
    if last in (UNKNOWN, *codes.totals(mark.rolls)):
        return span.doubt("may be a new roll, or repeat the one before.")
    return mark


def read_standard(run: Span, history: RollHistory) -> list[TextMark]:
    """Read a run in the notation that drafts write: totals, and pairs such as "3-4"."""
    return list(read_run(run, Reading(in_cells=True), history, may_repeat=False))


def _read_single_die(run: Span, history: RollHistory) -> TextMark:
    """Read a line that holds one die. The mark of the second die carries the roll."""
    history.prevent_caching()
    if not re.fullmatch(_FACE, run.text):
        return run.fault("is not one die, as the other lines are.")
    face = int(run.text.partition(".")[0])
    if not history.waiting_die:
        history.waiting_die = face
        return run.mark(MarkKind.ROLL)
    rolls = codes.of_dice(history.waiting_die, face)
    history.waiting_die = 0
    history.add(rolls)
    return run.read_as(rolls)


def _mark_stray(span: Span, reading: Reading) -> TextMark:
    """Return a doubt or a fault for text that stands between rolls and is not a separator."""
    trimmed = re.search(rf"(?!{_SEPARATOR}).(?:.*(?!{_SEPARATOR}).)?", span.text)
    if trimmed:
        span = span.part(*trimmed.span())
    if re.fullmatch(r"\d+\.\d+", span.text):
        return span.fault("has a decimal point, which no roll has.")
    numbers = [to_number(digits) for digits in re.findall(r"\d+", span.text)]
    is_amount_or_fraction = re.search(r"[$£€%]|\d[./]\d", span.text)
    if not numbers or is_amount_or_fraction:
        return span.doubt()

    if not reading.in_pairs:
        are_totals = all(map(codes.of_total, numbers))
        return span.doubt() if are_totals else span.fault("is not a total from 2 to 12.")
    if all(1 <= number <= 6 for number in numbers):
        return span.fault(NO_PARTNER) if len(numbers) % 2 else span.doubt()
    is_one_total = len(numbers) == 1 and codes.of_total(numbers[0])
    return span.doubt() if is_one_total else span.fault("is not a pair of dice.")


def read_run_fast(text: str, reading: Reading) -> bytes:
    """Return the rolls of a run of several rolls that has no letters, without making marks.

    The result is empty if the run needs `read_run`.
    """
    if reading.joint == ONE_DIE_A_LINE or re.search("[A-Za-z]", text):
        return b""
    grammar = _grammar(reading)
    # The split gives the leading edge, and then three items for each roll: its two groups, and the
    # text that follows it.
    parts = grammar.roll.split(text)
    roll_texts, ambiguous, gaps = parts[1::3], parts[2::3], parts[3:-1:3]
    if len(roll_texts) < _MIN_ROLLS_FOR_FAST_PATH or any(ambiguous):
        return b""
    if not all(map(grammar.gap.fullmatch, set(gaps))) or not _EDGE.fullmatch(parts[0] + parts[-1]):
        return b""
    roll_of = {roll_text: read_roll(roll_text, reading)[0] for roll_text in set(roll_texts)}
    return b"".join(map(roll_of.__getitem__, roll_texts)) if all(roll_of.values()) else b""
