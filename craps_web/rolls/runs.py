"""A run's rolls, given the text's reading and the rolls before it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..engine import codes
from ..engine.line import Verdict, decide
from .left_out import Omission
from .marks import MarkKind, Span, TextMark
from .reading import ONE_DIE_A_LINE, TOTAL_FIRST, TOTAL_LAST, Reading
from .words import CALL, SEVEN_OUT, STATED, WORDED, pattern, read_one

NO_PARTNER = "is a die without its partner."
#: A point or a total that cannot be told, as after a line that is in doubt.
UNKNOWN = 0
#: Rolls that are kept to look back on. Hands are far shorter.
_RECENT = 400
_FACE, _MARKS = r"0?[1-6](?:\.0+)?", r"""[\s,;|"'()\[\]{}]"""
_EDGES = pattern(rf"{_MARKS}*+[.!]*+{_MARKS}*+")
#: Among totals: "6 8 3,3 9" or a quoted "3,7", and "6 8 7 (3)" or "6, (3,3), 9".
_CLOSE = r"""(?<=[\d,]\ )[1-6],[1-6](?!,\d) | ^[1-6],[1-6](?=\ \d) | (?<=["'])\d+,\d+(?=["'])"""
_HELD = r"(?:(?<=\ [(\[])\d+|(?<=.[(\[])[1-6],\ ?[1-6])(?=[)\]]) | (?<=^.)[1-6],\ ?[1-6](?=[)\]].)"
#: Two rolls with a bar between them, of which the second may only say the first again.
_MAY_REPEAT = pattern(
    rf"\|(?:{SEVEN_OUT}) | {CALL} | \d\D+\d\|(?:hard|easy) | (?:hard|easy)\W?\d+\|\d\D+\d"
)


class RollHistory:
    """All that a line may know of those before it: the last roll, and the engine's point."""

    def __init__(self) -> None:
        self.totals, self.is_blank, self._is_whole = b"", True, True
        #: Set when it is looked at, as that line's rolls then cannot be remembered.
        self.was_asked = False
        #: Where each line holds one die: the first face of a roll whose second is still to come.
        self.waiting_die = 0

    def add(self, rolls: bytes) -> None:
        self.is_blank &= not rolls
        self._is_whole &= len(self.totals) + len(rolls) <= _RECENT
        self.totals = (self.totals + codes.totals(rolls[-_RECENT:]))[-_RECENT:]

    def forget(self) -> None:
        """So that no mark in one line changes which of the lines after it are plain."""
        self.totals, self._is_whole, self.is_blank, self.was_asked = b"", False, False, True

    def last(self) -> int | None:
        self.was_asked = True
        return self.totals[-1] if self.totals else None if self._is_whole else UNKNOWN

    def point(self, but_last: bool = False) -> int | None:
        self.was_asked, point = True, None
        _, seven, since = self.totals[: -1 if but_last else None].rpartition(bytes([7]))
        for total in since:
            point = decide(point, total)[1]
        return point if seven or self._is_whole else UNKNOWN

    def verdict(self) -> Verdict | None:
        """What the last roll did to the pass line, or None if that cannot be told."""
        point = self.point(but_last=True)
        return decide(point, self.totals[-1])[0] if self.totals and point != UNKNOWN else None


@lru_cache(maxsize=100)
def _grammar(reading: Reading) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """One roll, and what may stand between two. A second group is what could be read two ways."""
    joint, gap = re.escape(reading.joint), rf"{_MARKS}*+(?:[-+/&]\s{_MARKS}*+|-?>\s*+)?"
    dashed, unsure = rf"(?<![-+]){_FACE}[-+]{_FACE}(?![-+]\d)", "(?!)"
    if reading.joint in (TOTAL_FIRST, TOTAL_LAST):
        bare = r"\d+(?:[^\w.]{1,3}\d+){2}"
    elif reading.in_pairs:
        joint = r",\s*" if reading.joint.strip() == "," else joint.replace(r"\ ", r"\s+")
        bare = f"{dashed} | {_FACE}{joint}{_FACE}"
    else:
        bare, gap = rf"{dashed} | 0?(?:1[0-2]|[2-9])(?:\.0+)?", f"{gap}|{joint}"
        unsure = _CLOSE if reading.in_cells else f"{_CLOSE} | {_HELD}"
        unsure += rf"| (?<!{joint})[1-6]{joint}[1-6](?!{joint})" if joint else ""
    one = rf"({STATED} | {WORDED} | (?<!\d)(?<!\d\.)(?:({unsure})|{bare})(?!\d|\.\d))"
    return pattern(one), pattern(gap)


def read_bare(said: str, reading: Reading) -> tuple[bytes, str]:
    is_two = reading.in_pairs and not reading.joint and len(said) == 2 and said.isdecimal()
    return read_one(" ".join(said) if is_two else said, reading.joint == TOTAL_FIRST)


def read_run(
    run: Span, reading: Reading, history: RollHistory, may_repeat: bool = True
) -> Iterator[TextMark]:
    """Every digit gets a mark."""
    if reading.joint == ONE_DIE_A_LINE:
        yield _one_die(run, history)
        return
    (one, gap), at, before = _grammar(reading), 0, ""
    for found in one.finditer(run.text):
        if not (gap if at else _EDGES).fullmatch(run.text, at, found.start()):
            yield _stray(run.part(at, found.start()), reading)
        span, at = run.part(*found.span()), found.end()
        mark = span.read_as(*read_bare(span.text, reading))
        is_alone = span.text == run.text and not reading.in_cells and reading.joint != "-"
        if found[2] or (is_alone and re.fullmatch(r"(\d)-(?!\1)\d", span.text)):
            mark = span.doubt("may be a date." if is_alone else "may be one roll, two or none.")
        elif may_repeat and _MAY_REPEAT.search(f"{before}|{span.text}"):
            last = history.totals[-1] if before and history.totals else history.last()
            if last == 7 and pattern(SEVEN_OUT).match(span.text) and history.point(but_last=True):
                mark = span.left_out(Omission.REPEAT)
            elif last in (UNKNOWN, *codes.totals(mark.rolls)):
                mark = span.doubt("may be a new roll, or repeat the one before.")
        before = span.text
        history.add(mark.rolls)
        yield mark
    if not _EDGES.fullmatch(run.text, at):
        yield _stray(run.part(at), reading)


def read_standard(run: Span, history: RollHistory) -> list[TextMark]:
    """A run as a draft writes it, whatever the text's reading: totals, and pairs such as 3-4."""
    return [*read_run(run, Reading(in_cells=True), history, may_repeat=False)]


def _one_die(run: Span, history: RollHistory) -> TextMark:
    """A roll belongs to the mark of its second die."""
    history.was_asked = True
    if not re.fullmatch(_FACE, run.text):
        return run.mark(MarkKind.FAULT, "is not one die, as the other lines are.")
    face = int(run.text.partition(".")[0])
    if not history.waiting_die:
        history.waiting_die = face
        return run.mark(MarkKind.ROLL)
    rolls, history.waiting_die = codes.of_dice(history.waiting_die, face), 0
    history.add(rolls)
    return run.read_as(rolls)


def _stray(span: Span, reading: Reading) -> TextMark:
    """What stands between rolls and is no separator."""
    found = re.search(rf"(?!{_MARKS}).(?:.*(?!{_MARKS}).)?", span.text)
    span = span.part(*found.span()) if found else span
    numbers = [int(digits[:12]) for digits in re.findall(r"\d+", span.text)]
    if re.fullmatch(r"\d+\.\d+", span.text):
        return span.mark(MarkKind.FAULT, "has a decimal point, which no roll has.")
    if not numbers or re.search(r"[$£€%]|\d[./]\d", span.text):
        return span.doubt()
    if not reading.in_pairs:
        why = "" if all(map(codes.of_total, numbers)) else "is no total from 2 to 12."
    elif min(numbers) > 0 and max(numbers) < 7:
        why = NO_PARTNER if len(numbers) % 2 else ""
    else:
        why = "" if not numbers[1:] and codes.of_total(numbers[0]) else "is not a pair of dice."
    return span.mark(MarkKind.FAULT, why) if why else span.doubt()


def bare_rolls(text: str, reading: Reading) -> bytes:
    """A short cut, for a run of several rolls in numbers alone."""
    one, gap = _grammar(reading)
    if reading.joint == ONE_DIE_A_LINE or re.search("[A-Za-z]", text):
        return b""
    parts = one.split(text)
    rolls = {said: read_bare(said, reading)[0] for said in set(parts[1::3])}
    if len(parts) < 7 or any(parts[2::3]) or not all(map(gap.fullmatch, set(parts[3:-1:3]))):
        return b""
    is_whole = all(rolls.values()) and _EDGES.fullmatch(parts[0] + parts[-1])
    return b"".join(map(rolls.__getitem__, parts[1::3])) if is_whole else b""
