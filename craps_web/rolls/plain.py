"""Plain lines, which are the only lines read without asking. docs/scoring.md lists their forms."""

import re
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..coach import calls
from ..engine import codes
from ..engine.line import CRAPLESS_POINTS, Verdict
from ..errors import excerpt
from ..files.typography import normalize_typography
from . import confirmed, notes, words
from .choices import CHOICE_LINE
from .dates import MONTH, WEEKDAY
from .errors import Unreadable
from .history import UNKNOWN, RollHistory
from .left_out import Omission
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .prefixes import PREFIX
from .reading import Reading
from .runs import read_run, read_standard
from .words import CONTENT, NUMBER_WORDS, blank_out, compile_verbose, is_name, is_run

_RUN = r"(?P<run>.+)"
_NAME = r"(?P<name>[^\W\d_][^\d:()]{0,39}?)"
_POINT = r"(?P<point>\d\d?)"
_ARTICLE = r"(?:an?\ )?"
_NUMBER = rf"{_ARTICLE}\d+"
_PRINTED_PAIR = r"\[[1-6],[1-6]\]"
#: "You rolled ", "Player 2 threw: " or "Die 1: ".
_ROLLED = r"(?:(?:(?P<label>\w+(?:\ \d)?)\ )?(?:rolled|rolls|threw):?|die\ ?1:)\ "
#: "a 3 and a 6", "(5, 2)" or "3, Die 2: 6".
_DICE = rf"[(\[]?{_NUMBER}(?:\ ?[-+,]\ ?|\ and\ |,?\ die\ ?2:\ ){_NUMBER}[)\]]?"
#: " = ", " for a total of " or ", Total: ".
_SUM = r"[.,]?\ *(?:=>?|\(?(?:for\ a\ |with\ a\ )?(?:total|sum)(?:\ of|\ is|\ ?[:=])?)\ ?"
#: The sentences with which `craps-web play` explains a roll. They are built with 0 for each number,
#: and the 0 is then widened to match any total.
_EXPLANATIONS = "|".join(
    re.escape(calls.meaning(verdict, 0, 0))
    for verdict in Verdict
    if verdict is not Verdict.POINT_SET
).replace("0", r"\d\d?")


class LineForm(Enum):
    """The forms of a line, in the order in which they are tried. Each value is a pattern.

    The pattern must match all of the line but its prefix, its closing money and its comment.
    """

    #: 2,4   6 8 3-3 yo 7 out   {"2,4","1,1"}   ⚁⚃   2+4=6
    RUN = _RUN
    #: Marked: 4, 5, 3-3, 7 out
    MARKED = rf"marked:\ {_RUN}"
    #: Wager: 5   Dice set: 3-3   Set: 3V
    SETTING = rf"{words.SETTING_WORD}\ ?[:=]\ ?-?\d[\d.]*(?:-\d|-?v)?"
    #: Roll 3: 2-4   Rolls: 6, 8, 9   Shooter 2 (Ann): 6 8
    LABELED = rf"(?P<label>{words.ROLL_LABEL})(?:\ [-(]\ ?{_NAME}\)?)?\ ?(?::|=|<-)\ ?{_RUN}"
    #: Mike: 6 8 7   guy on my left: 6, 8, 7 out   Mike 4-2 5-2
    HAND = rf"""{_NAME}(?:\ \((?P<label>\d+\ rolls)\))?
        (?:(?P<colon>\ ?:)|(?:\ -)?(?=\ \d[-+,]\d\ ))\ ?{_RUN}"""
    #: You rolled a 3 and a 6 for a total of 9   rolled 7 (5, 2)   Die 1: 3, Die 2: 6, Total: 9
    REPORT = rf"""{_ROLLED}{_ARTICLE}
        (?P<roll>{_DICE}{_SUM}{_NUMBER}\)?|\d+\ ?(?=[(\[]){_DICE})[.!]?"""
    #: [4,2] point=6 [6,2][1,5] 6 you win
    ROUND = rf"""(?:{_PRINTED_PAIR}\ point=(\d\d?)\ )?
        (?:{_PRINTED_PAIR})+\ (\d\d?)\ you\ (?:win|lose)"""
    #: Starting point: 6   The point is 9.
    POINT = rf"""(?P<opening>starting\ )?(?:the\ )?point(?:\ is|\ ?[:=])?\ (?:on\ \()?{_POINT}\)?
        [.!]?(?:\ It\ must\ roll\ again\ before\ a\ 7\.)?"""
    #: What `craps-web play` and the crapssim library print between rolls.
    PRINTED = rf"""{_EXPLANATIONS} | On\ the\ first\ roll\ of\ a\ round,\ 7\ or\ 11\ wins.*loses\.
        | Any\ other\ total\ is\ your\ point:.*loses\. | Your\ bet\ \(-1\ to\ quit\):\ ?\S*
        | Dice\ out!\ \(roll\ \d+,\ shooter\ \d+\) | [a-z]+(?:\ \d+)?(?::\ (?:Bankroll|Strategy)=.*
        | \ (?:won|lost|pushed\ for)\ \$[\d.]+\ on\ \$[\d.]+\ \w+(?:\(.*\))?[.!])"""
    #: Any other line: hot table!   bought in for $300   Shooter 2   Oct 12   8 rolls, 2 sevens
    NOTE = r".*"


_FORM_PATTERNS = {form: compile_verbose(form.value) for form in LineForm}
#: "#" or "//". The "#" of "Shooter #1" or of a spreadsheet's "#N/A" does not start a comment.
_COMMENT_SIGN = compile_verbose(rf"(?!{notes.SPREADSHEET_ERROR})\#(?!\d) | (?<![:\w])//")
_MAX_COMMENT_SIGNS_TRIED = 3
#: The comments that this site writes at the top of its lists, receipts and converted workbooks.
_SITE_COMMENT = re.compile(
    r"# (?:Craps rolls(?: so far)?|Craps receipt, version \d+|(?:hash|seed): [0-9a-f]{64}"
    r"|phrase:.*|rolls: \d+|Sheet: .*)"
)
_CLOSING_MONEY = compile_verbose(rf"(?<=[\s,;(]){words.MONEY}\)?$")
_MAX_MONEY_LENGTH = 30
_MAX_CACHED_LINE_LENGTH = 200
#: A name at the start of a line, as in "Mike: ...", "Shooter 2 Sue - ..." or "Ann 6 8".
_LEADING_NAME = compile_verbose(
    rf"[\W\d]*(?:shooter[\W\d]+)?(?!then|and|got){_NAME}(?:\ ?[:()]|\ -|(?P<number>\ \d))"
)
#: What NumPy, R and Java print around their numbers, as in "array([6, 8], dtype=int8)".
_PROGRAM_NOTATION = compile_verbose(
    r"""np\.int\d\d\( | (?:(?<=int\d\d\(\d)|(?<=int\d\d\(\d\d))\) | ,?\ ?(?:dtype=\w+|shape=\(.*?\))
    | \b(?:(?:np\.)?array|tensor|c|list\.of)(?=\()"""
)
#: A run that may be something else. "Nina" may be a shooter, "midnight" a time, "3." a line number,
#: "-5" money and "10/12" a date. The letters are the initials of such calls.
_AMBIGUOUS_RUN = re.compile(r"[NFML]|Big|([nfml]|bi)[a-z ]+$|(\d+\.|[-+]\d+|1\d/\d+|\d/\d\d)$")
_ENDS_IN_SEVEN_OUT = compile_verbose(rf"(?:{words.SEVEN_OUT})\W*$")
_DATE_OR_NUMBER_WORD = compile_verbose(f"{MONTH}|{WEEKDAY}|{NUMBER_WORDS}")


class ParsedLine(NamedTuple):
    """What can be known about a line without the reading and without the lines before it."""

    form: LineForm
    #: The named groups of the form's pattern that matched.
    parts: dict[str, Span]
    #: The line without its prefix, its closing money and its comment.
    body: Span
    run: Span
    prefix: Span
    money: Span
    comment_marks: tuple[TextMark, ...] = ()

    @property
    def has_rolls(self) -> bool:
        return bool(self.run.text) or self.form in (LineForm.REPORT, LineForm.ROUND)


def parse(text: str) -> ParsedLine:
    return _parse_cached(text) if len(text) < _MAX_CACHED_LINE_LENGTH else _parse(text)


def _parse(text: str) -> ParsedLine:
    text = normalize_typography(text)
    if CHOICE_LINE.match(text):
        return _parse_without_comment("")._replace(comment_marks=(Span(text).ignored(),))
    # A comment begins the line or follows plain rolls. Anywhere else, its sign is ordinary text.
    for sign in islice(_COMMENT_SIGN.finditer(text), _MAX_COMMENT_SIGNS_TRIED):
        comment = Span(text).part(sign.start())
        if sign[0] == "//" and notes.MAY_BE_A_ROLL.search(comment.text):
            continue
        line = _parse_without_comment(text[: sign.start()])
        if line.has_rolls or not line.body.text:
            return line._replace(comment_marks=_comment_marks(comment, text))
    return _parse_without_comment(text)


_parse_cached = lru_cache(maxsize=2_000)(_parse)


def _comment_marks(comment: Span, line: str) -> tuple[TextMark, ...]:
    """Raises Unreadable if text was typed after a confirmed line's tag, where it would be lost."""
    if trailing := confirmed.TRAILING_ORIGINAL.match(line):
        return *shooter_marks(trailing["text"]), comment.ignored()
    if original := confirmed.ORIGINAL.match(line):
        if CONTENT.search(original["after"]):
            raise Unreadable(
                f"“{excerpt(original['after'])}” was typed after “{original['tag']}”, in a "
                "comment. Move it to the end of a “Marked:” line, or to a line of its own."
            )
        names = shooter_marks(original["text"]) if original["tag"] == confirmed.COUNTED else []
        return *names, comment.ignored()
    if _SITE_COMMENT.fullmatch(line.strip()) or not CONTENT.search(comment.text):
        return (comment.ignored(),)
    return (comment.left_out(Omission.COMMENT),)


def _parse_without_comment(text: str) -> ParsedLine:
    text = text.rstrip()
    prefix_match = PREFIX.match(text)
    start = prefix_match.end() if prefix_match else 0
    prefix = Span(text[:start].rstrip())

    money = Span()
    if match := _CLOSING_MONEY.search(text, max(start + 1, len(text) - _MAX_MONEY_LENGTH)):
        money = Span(match[0], match.start())
        text = text[: match.start()].rstrip(" \t,;(-")

    body = Span(blank_out(_PROGRAM_NOTATION, text[start:]), start)
    for form, regex in _FORM_PATTERNS.items():
        if match := regex.fullmatch(body.text):
            parts = {key: body.part(*match.span(key)) for key in regex.groupindex if match[key]}
            line = ParsedLine(form, parts, body, parts.get("run", Span()), prefix, money)
            if _has_valid_run(line) and (form is not LineForm.HAND or _has_valid_name(line)):
                break
    return line


def _has_valid_run(line: ParsedLine) -> bool:
    """Return whether the text that the form took for a run, if any, really is one."""
    run = line.run.text
    if not run:
        return True
    if notes.TRUNCATED_PRINTOUT.fullmatch(run):
        return False
    # A date such as "3/14/2026" has no words, but nothing is left of it once dates are blanked.
    return is_run(run) and is_run(notes.blank_non_rolls(run[:99]))


def _has_valid_name(hand: ParsedLine) -> bool:
    name = hand.parts["name"].text
    has_colon = "colon" in hand.parts
    # Several words may be a remark, so they need a colon and a closing "7 out".
    if " " in name and not (has_colon and _ENDS_IN_SEVEN_OUT.search(hand.run.text)):
        return False
    # Without a colon, the first word of "Sat 5-3 4-3" or "yo 4-2 5-2" is not a name.
    if not has_colon and (_DATE_OR_NUMBER_WORD.fullmatch(name) or is_run(name)):
        return False
    return is_name(name)


def shooter_marks(text: str) -> list[TextMark]:
    """Return a mark for the shooter whom a confirmed line names, or no marks if it names nobody."""
    match = _LEADING_NAME.match(text[:100])
    if not match or not is_name(match["name"]):
        return []
    # With no punctuation after it, only a capital tells "Ann 6 8" from "saw 6 8".
    if match["number"] and not match["name"].istitle():
        return []
    return [TextMark(0, 0, MarkKind.SHOOTER, match["name"])]


def read(text: str, reading: Reading, history: RollHistory) -> list[TextMark]:
    """Return the marks of one line. If the line is not plain, they include a doubt or a fault."""
    line = parse(text)
    marks = _read_body(line, reading, history) or [line.body.doubt()]
    if line.money.text:
        marks.append(line.money.left_out(Omission.MONEY))
    return [*marks, line.prefix.ignored(), *line.comment_marks]


def _read_body(line: ParsedLine, reading: Reading, history: RollHistory) -> list[TextMark]:
    """Return the body's marks, and add its rolls to `history`. No marks means it is in doubt."""
    body, run = line.body, line.run
    match line.form:
        case LineForm.RUN if not _AMBIGUOUS_RUN.match(run.text):
            return list(read_run(run, reading, history))
        case LineForm.MARKED:
            return read_standard(run, history)
        case LineForm.LABELED if not _may_be_a_count(line):
            return [*_label_marks(line), *read_run(run, reading, history)]
        case LineForm.HAND:
            return _read_hand(line, reading, history)
        case LineForm.REPORT:
            return _read_report(line, history)
        case LineForm.ROUND:
            rolls = rolls_of_printed_round(body.text)
            history.add(rolls)
            return [body.read_as(rolls, "disagrees with itself.")]
        case LineForm.POINT:
            return _read_point(line, history)
        case LineForm.SETTING:
            return [body.left_out(Omission.SETTING)]
        case LineForm.PRINTED:
            return [body.left_out(Omission.LINE)]
        case LineForm.NOTE:
            return [notes.read_note(body, line.money.text, reading, history)]
        case _:
            return []


def _may_be_a_count(line: ParsedLine) -> bool:
    """Return whether the line has a plural label and a single number, as "Rolls: 8" has."""
    return line.parts["label"].text.endswith(("s", "S")) and line.run.text.isdecimal()


def _label_marks(line: ParsedLine) -> list[TextMark]:
    name, label = line.parts.get("name"), line.parts.get("label")
    marks = [name.mark(MarkKind.SHOOTER, name.text)] if name else []
    if not label:
        return marks
    if not name and notes.NUMBERED_SHOOTER.fullmatch(label.text):
        return [label.mark(MarkKind.SHOOTER, label.text)]
    has_number = re.search(r"\d", label.text)
    return [*marks, label.left_out(Omission.LABEL) if has_number else label.ignored()]


def _read_hand(line: ParsedLine, reading: Reading, history: RollHistory) -> list[TextMark]:
    """Read a run under a name. It is plain only if it goes from a come-out to a seven-out."""
    hand = RollHistory()
    marks = [*_label_marks(line), *read_run(line.run, reading, hand)]
    if unsettled(marks) or hand.last_verdict() is not Verdict.SEVEN_OUT:
        faults = [mark for mark in marks if mark.kind is MarkKind.FAULT]
        return [*faults, line.body.doubt()]
    history.add(rolls_in(marks))
    return marks


def _read_report(line: ParsedLine, history: RollHistory) -> list[TextMark]:
    roll_text = re.sub(r"(?i)die ?2", "", line.parts["roll"].text)
    label = line.parts.get("label")
    report = line.body.part(len(label.text) + 1) if label else line.body
    mark = report.read_as(*words.parse_roll(roll_text))
    history.add(mark.rolls)
    return [*_label_marks(line), mark]


def _read_point(line: ParsedLine, history: RollHistory) -> list[TextMark]:
    """Read a line that states the point. It is plain if it agrees with the rolls, or opens them."""
    point = int(line.parts["point"].text)
    if history.point() == point and point != UNKNOWN:
        return [line.body.left_out(Omission.LINE)]
    if "opening" in line.parts and history.is_at_start and point in CRAPLESS_POINTS:
        history.add(codes.of_total(point))
        return [line.body.mark(MarkKind.OPENING, str(point))]
    return []


def rolls_of_printed_round(text: str) -> bytes:
    """Return the rolls of a `LineForm.ROUND` line whose point and last total agree with its dice.

    The result is empty for any other line.
    """
    match = _FORM_PATTERNS[LineForm.ROUND].fullmatch(text)
    if not match:
        return b""
    point, last_total = match.groups()
    rolls = bytes(map(codes.OF_FACES.__getitem__, re.findall(r"(\d),(\d)", text)))
    if point and int(point) != codes.TOTAL[rolls[0]]:
        return b""
    return rolls if int(last_total) == codes.TOTAL[rolls[-1]] else b""
