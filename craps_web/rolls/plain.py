"""Plain lines: the only ones that are read without asking. docs/scoring.md has this table."""

import re
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..coach import calls
from ..engine import codes
from ..engine.line import CRAPLESS_POINTS, Verdict
from ..errors import excerpt
from ..files.typography import in_plain_type
from . import confirmed, notes, words
from .choices import CHOICE_LINE
from .dates import MONTH, WEEKDAY
from .errors import Unreadable
from .left_out import Omission
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .prefixes import PREFIX
from .reading import Reading
from .runs import UNKNOWN, RollHistory, read_run, read_standard
from .words import NUMBER_WORDS, blanked, is_name, is_run, pattern

_RUN, _NAME, _POINT = r"(?P<run>.+)", r"(?P<name>[^\W\d_][^\d:()]{0,39}?)", r"(?P<point>\d\d?)"
_A, _N, _PAIR = r"(?:an?\ )?", r"(?:an?\ )?\d+", r"\[[1-6],[1-6]\]"
_ROLLED = r"(?:(?:(?P<label>\w+(?:\ \d)?)\ )?(?:rolled|rolls|threw):?|die\ ?1:)\ "
_DICE = rf"[(\[]?{_N}(?:\ ?[-+,]\ ?|\ and\ |,?\ die\ ?2:\ ){_N}[)\]]?"
_SUM = r"[.,]?\ *(?:=>?|\(?(?:for\ a\ |with\ a\ )?(?:total|sum)(?:\ of|\ is|\ ?[:=])?)\ ?"
_SAID = (calls.meaning(verdict, 0, 0) for verdict in Verdict if verdict is not Verdict.POINT_SET)
_MEANINGS = "|".join(map(re.escape, _SAID)).replace("0", r"\d\d?")


class LineForm(Enum):
    """A line is plain if all of it, less its prefix, comment and closing money, is one of these."""

    #: 2,4   6 8 3-3 yo 7 out   {"2,4","1,1"}   ⚁⚃   2+4=6
    RUN = _RUN
    #: Marked: 4, 5, 3-3, 7 out
    MARKED = rf"marked:\ {_RUN}"
    #: Wager: 5   Dice set: 3-3   Set: 3V
    SETTING = rf"{words.SETTING}\ ?[:=]\ ?-?\d[\d.]*(?:-\d|-?v)?"
    #: Roll 3: 2-4   Rolls: 6, 8, 9   Shooter 2 (Ann): 6 8
    LABELED = rf"(?P<label>{words.ROLL_LABEL})(?:\ [-(]\ ?{_NAME}\)?)?\ ?(?::|=|<-)\ ?{_RUN}"
    #: Mike: 6 8 7   guy on my left: 6, 8, 7 out   Mike 4-2 5-2
    HAND = rf"""{_NAME}(?:\ \((?P<label>\d+\ rolls)\))?
        (?:(?P<colon>\ ?:)|(?:\ -)?(?=\ \d[-+,]\d\ ))\ ?{_RUN}"""
    #: You rolled a 3 and a 6 for a total of 9   rolled 7 (5, 2)   Die 1: 3, Die 2: 6, Total: 9
    REPORT = rf"{_ROLLED}{_A}(?P<said>{_DICE}{_SUM}{_N}\)?|\d+\ ?(?=[(\[]){_DICE})[.!]?"
    #: [4,2] point=6 [6,2][1,5] 6 you win
    ROUND = rf"(?:{_PAIR}\ point=(\d\d?)\ )?(?:{_PAIR})+\ (\d\d?)\ you\ (?:win|lose)"
    #: Starting point: 6   The point is 9.
    POINT = rf"""(?P<opening>starting\ )?(?:the\ )?point(?:\ is|\ ?[:=])?\ (?:on\ \()?{_POINT}\)?
        [.!]?(?:\ It\ must\ roll\ again\ before\ a\ 7\.)?"""
    #: What our terminal game and crapssim print between rolls.
    PRINTED = rf"""{_MEANINGS} | On\ the\ first\ roll\ of\ a\ round,\ 7\ or\ 11\ wins.*loses\.
        | Any\ other\ total\ is\ your\ point:.*loses\. | Your\ bet\ \(-1\ to\ quit\):\ ?\S*
        | Dice\ out!\ \(roll\ \d+,\ shooter\ \d+\) | [a-z]+(?:\ \d+)?(?::\ (?:Bankroll|Strategy)=.*
        | \ (?:won|lost|pushed\ for)\ \$[\d.]+\ on\ \$[\d.]+\ \w+(?:\(.*\))?[.!])"""
    #: hot table!   bought in for $300   Shooter 2   Oct 12   8 rolls, 2 sevens   a link
    NOTE = r".*"


_FORMS = {form: pattern(form.value) for form in LineForm}
#: The # of "Shooter #1" starts no comment, nor does that of a spreadsheet's #N/A.
_COMMENT_SIGN = pattern(rf"(?!{notes.SPREADSHEET_ERROR})\#(?!\d) | (?<![:\w])//")
_COMMENT_SIGNS_TRIED = 3
#: The comments that open our own lists, receipts and workbooks.
_OUR_HEADING = re.compile(
    r"# (?:Craps rolls(?: so far)?|Craps receipt, version \d+|(?:hash|seed): [0-9a-f]{64}"
    r"|phrase:.*|rolls: \d+|Sheet: .*)"
)
_CLOSING_MONEY = pattern(rf"(?<=[\s,;(]){words.MONEY}\)?$")
_SHOOTER = pattern(rf"[\W\d]*(?:shooter[\W\d]+)?(?!then|and|got){_NAME}(?:\ ?[:()]|\ -|(\ \d))")
#: What NumPy, R and Java print around their numbers.
_NOTATION = pattern(
    r"""np\.int\d\d\( | (?:(?<=int\d\d\(\d)|(?<=int\d\d\(\d\d))\) | ,?\ ?(?:dtype=\w+|shape=\(.*?\))
    | \b(?:(?:np\.)?array|tensor|c|list\.of)(?=\()"""
)
#: Nina may be a shooter, midnight a time, "3." a line's number, -5 money and 10/12 a date.
_MAY_BE_MORE = re.compile(r"[NFML]|Big|([nfml]|bi)[a-z ]+$|(\d+\.|[-+]\d+|1\d/\d+|\d/\d\d)$")


class ParsedLine(NamedTuple):
    """All that can be told of a line by itself."""

    form: LineForm
    #: The form's named groups.
    parts: dict[str, Span]
    #: What is left of the line without its prefix, its closing money and its comment.
    body: Span
    run: Span
    prefix: Span
    money: Span
    #: The marks of its comment.
    comment: tuple[TextMark, ...] = ()

    @property
    def has_rolls(self) -> bool:
        return bool(self.run.text) or self.form in (LineForm.REPORT, LineForm.ROUND)


def parse(text: str) -> ParsedLine:
    return _parse(text) if len(text) < 200 else _parse.__wrapped__(text)


@lru_cache(maxsize=2_000)
def _parse(text: str) -> ParsedLine:
    """A comment begins the line or follows plain rolls. Anywhere else, its sign is only text."""
    text = in_plain_type(text)
    if CHOICE_LINE.match(text):
        return _parse_uncommented("")._replace(comment=(Span(text).ignored(),))
    for sign in islice(_COMMENT_SIGN.finditer(text), _COMMENT_SIGNS_TRIED):
        comment = Span(text).part(sign.start())
        if sign[0] == "//" and notes.MAY_BE_A_ROLL.search(comment.text):
            continue
        line = _parse_uncommented(text[: sign.start()])
        if line.has_rolls or not line.body.text:
            return line._replace(comment=_comment_marks(comment, text))
    return _parse_uncommented(text)


def _comment_marks(comment: Span, line: str) -> tuple[TextMark, ...]:
    if trailing := confirmed.TRAILING_ORIGINAL.match(line):
        return *name_in(trailing["text"]), comment.ignored()
    if original := confirmed.ORIGINAL.match(line):
        if re.search(r"[\w⚀-⚅]", original["after"]):
            raise Unreadable(
                f"“{excerpt(original['after'])}” was typed after “{original['tag']}”, in a "
                "comment. Move it to the end of a “Marked:” line, or to a line of its own."
            )
        names = name_in(original["text"]) if original["tag"] == confirmed.COUNTED else []
        return *names, comment.ignored()
    if _OUR_HEADING.fullmatch(line.strip()) or not re.search(r"[\w⚀-⚅]", comment.text):
        return (comment.ignored(),)
    return (comment.left_out(Omission.COMMENT),)


def _parse_uncommented(text: str) -> ParsedLine:
    found = PREFIX.match(text := text.rstrip())
    start, money = found.end() if found else 0, Span()
    prefix = Span(text[:start].rstrip())
    if found := _CLOSING_MONEY.search(text, max(start + 1, len(text) - 30)):
        money = Span(found[0], found.start())
        text = text[: found.start()].rstrip(" \t,;(-")
    body = Span(blanked(_NOTATION, text[start:]), start)
    for form, regex in _FORMS.items():
        if found := regex.fullmatch(body.text):
            parts = {key: body.part(*found.span(key)) for key in regex.groupindex if found[key]}
            if _holds(
                line := ParsedLine(form, parts, body, parts.get("run", Span()), prefix, money)
            ):
                break
    return line


def _holds(line: ParsedLine) -> bool:
    """Whether the line has the form that its pattern matched."""
    run, has_colon = line.run.text, "colon" in line.parts
    if run and (
        notes.SHORTENED.fullmatch(run) or not (is_run(run) and is_run(notes.unexplained(run[:99])))
    ):
        return False
    # A name of several words needs its colon and a closing 7 out. One with no colon is no date.
    name = line.parts["name"].text if line.form is LineForm.HAND else ""
    if " " in name and not (has_colon and pattern(rf"(?:{words.SEVEN_OUT})\W*$").search(run)):
        return False
    is_more = pattern(f"{MONTH}|{WEEKDAY}|{NUMBER_WORDS}").fullmatch(name) or is_run(name)
    return not name or (is_name(name) and (has_colon or not is_more))


def name_in(text: str) -> list[TextMark]:
    """The shooter of a line that was confirmed, if the line names one."""
    found = _SHOOTER.match(text[:100])
    is_named = found and is_name(found["name"]) and (not found[2] or found["name"].istitle())
    return [TextMark(0, 0, MarkKind.SHOOTER, found["name"])] if found and is_named else []


def read(text: str, reading: Reading, history: RollHistory) -> list[TextMark]:
    """The marks of one line. A line that is not plain has a doubt or a fault among them."""
    line = parse(text)
    marks = _read_body(line, reading, history) or [line.body.doubt()]
    if line.money.text:
        marks.append(line.money.left_out(Omission.MONEY))
    return [*marks, line.prefix.ignored(), *line.comment]


def _read_body(line: ParsedLine, reading: Reading, history: RollHistory) -> list[TextMark]:
    """Adds the line's rolls to `past`. Returns no marks if the line may not be what it seems."""
    parts, body, run = line.parts, line.body, line.run
    point = int(parts["point"].text) if "point" in parts else UNKNOWN
    labels = [parts["name"].mark(MarkKind.SHOOTER, parts["name"].text)] if "name" in parts else []
    label = parts.get("label")
    if label and not labels and notes.NUMBERED_SHOOTER.fullmatch(label.text):
        labels.append(label.mark(MarkKind.SHOOTER, label.text))
    elif label:
        has_number = re.search(r"\d", label.text)
        labels.append(label.left_out(Omission.LABEL) if has_number else label.ignored())
    match line.form:
        case LineForm.RUN if not _MAY_BE_MORE.match(run.text):
            return [*read_run(run, reading, history)]
        case LineForm.MARKED:
            return read_standard(run, history)
        case LineForm.LABELED if not (parts["label"].text[-1] in "sS" and run.text.isdecimal()):
            return [*labels, *read_run(run, reading, history)]
        case LineForm.HAND:
            marks = [*labels, *read_run(run, reading, hand := RollHistory())]
            if unsettled(marks) or hand.verdict() is not Verdict.SEVEN_OUT:
                return [*(mark for mark in marks if mark.kind is MarkKind.FAULT), body.doubt()]
        case LineForm.REPORT:
            said = re.sub(r"(?i)die ?2", "", parts["said"].text)
            report = body.part(len(label.text) + 1) if label else body
            marks = [*labels, report.read_as(*words.read_one(said))]
        case LineForm.ROUND:
            marks = [body.read_as(printed_round(body.text), "disagrees with itself.")]
        case LineForm.POINT if history.point() == point != UNKNOWN:
            return [body.left_out(Omission.LINE)]
        case LineForm.POINT if "opening" in parts and history.is_blank and point in CRAPLESS_POINTS:
            history.add(codes.of_total(point))
            return [body.mark(MarkKind.OPENING, str(point))]
        case LineForm.SETTING:
            return [body.left_out(Omission.SETTING)]
        case LineForm.PRINTED:
            return [body.left_out(Omission.LINE)]
        case LineForm.NOTE:
            return [notes.read_note(body, line.money.text, reading, history)]
        case _:
            return []
    history.add(rolls_in(marks))
    return marks


def printed_round(text: str) -> bytes:
    """Its rolls, if it is one and its point and last total agree with them."""
    if not (found := _FORMS[LineForm.ROUND].fullmatch(text)):
        return b""
    rolls = bytes(map(codes.OF_FACES.__getitem__, re.findall(r"(\d),(\d)", text)))
    first, last = codes.TOTAL[rolls[0]], codes.TOTAL[rolls[-1]]
    return rolls if (int(found[1] or first), int(found[2])) == (first, last) else b""
