"""Plain lines: the only ones that are read without asking. docs/scoring.md has this table."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from ..coach import calls
from ..engine import codes
from ..engine.line import CRAPLESS_POINTS, Verdict
from ..files.typography import in_plain_type
from . import words
from .dates import DASHED_DATE, DATE_WITHOUT_YEAR, MONTH, WEEKDAY, WHEN, YEAR
from .errors import Unreadable
from .marks import Fate, Mark, Span, rolls_in, unsettled
from .reading import TWO_FACES, Reading
from .runs import UNKNOWN, Past, read_run
from .words import NUMBER_WORDS, blanked, is_name, is_run, pattern

_RUN, _NAME, _POINT = r"(?P<run>.+)", r"(?P<name>[^\W\d_][^\d:()]{0,39}?)", r"(?P<point>\d\d?)"
_A, _N, _PAIR = r"(?:an?\ )?", r"(?:an?\ )?\d+", r"\[[1-6],[1-6]\]"
_ROLLED = r"(?:(?:\w+(?:\ \d)?\ )?(?:rolled|rolls|threw):?|die\ ?1:)\ "
_DICE = rf"[(\[]?{_N}(?:\ ?[-+,]\ ?|\ and\ |,?\ die\ ?2:\ ){_N}[)\]]?"
_SUM = r"[.,]?\ *(?:=>?|\(?(?:for\ a\ |with\ a\ )?(?:total|sum)(?:\ of|\ is|\ ?[:=])?)\ ?"
_SAID = (calls.meaning(verdict, 0, 0) for verdict in Verdict if verdict is not Verdict.POINT_SET)
_MEANINGS = "|".join(map(re.escape, _SAID)).replace("0", r"\d\d?")


class Form(Enum):
    """A line is plain if all of it, less its prefix, comment and closing money, is one of these."""

    #: 2,4   6 8 3-3 yo 7 out   {"2,4","1,1"}   ⚁⚃   2+4=6
    RUN = _RUN
    #: Marked: 4, 5, 3-3, 7 out
    MARKED = rf"marked:\ {_RUN}"
    #: Wager: 5   Dice set: 3-3
    SETTING = rf"{words.SETTING}\ ?[:=]\ ?-?\d[\d.]*(?:-\d)?"
    #: Roll 3: 2-4   Rolls: 6, 8, 9   Shooter 2 (Ann): 6 8
    LABELLED = rf"(?P<label>{words.ROLL_LABEL})(?:\ [-(]\ ?{_NAME}\)?)?\ ?(?::|=|<-)\ ?{_RUN}"
    #: Mike: 6 8 7   guy on my left: 6, 8, 7 out   Mike 4-2 5-2
    HAND = rf"{_NAME}(?:\ \(\d+\ rolls\))?(?:(?P<colon>\ ?:)|(?:\ -)?(?=\ \d[-+,]\d\ ))\ ?{_RUN}"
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


_FORMS = {form: pattern(form.value) for form in Form}
_STAMP = rf"""(?:[\[("]?{WHEN}[\])"]?(?:\ ?[-:,;|]\ +|[,;|\t\ ]\ *)(?=\S))"""
#: A bullet, a line's number, a time or a date, and our terminal game's prompts.
PREFIX = pattern(
    rf"""(?m)^[\ \t]*+(?:[-*•>]\ +|\[(?:1|\d+,|(?!1[0-2]\])\d\d+)\]\ +(?=\d))?{_STAMP}{{0,2}}
    (?:(?:\#\d+\ +|\#?\d+(?:\)\ *|:\ +|\.(?!.*\d\.$)(?:\ +|(?=[1-6][-,]\d$))))(?=\S){_STAMP}?)?
    (?:Your\ bet\ \(-1\ to\ quit\):\ (?=[A-Z]))?(?:Press\ Enter\ to\ roll\.\ )?"""
)
#: The # of "Shooter #1" starts no comment, nor does that of a spreadsheet's #N/A.
_COMMENT = pattern(r"\#(?!\d|N/A|[A-Z]{3,5}(?:/0)?[!?])(?!(?<=\w\ \#)\ \d+:) | (?<![:\w])//")
_CLOSING_MONEY = pattern(rf"(?<=[\s,;(]){words.MONEY}\)?$")
_SHOOTER = pattern(rf"[\W\d]*(?:shooter[\W\d]+)?(?!then|and|got){_NAME}(?:\ ?[:()]|\ -|(\ \d))")
_NOTATION = pattern(
    r"""np\.int\d\d\( | (?:(?<=int\d\d\(\d)|(?<=int\d\d\(\d\d))\) | ,?\ ?(?:dtype=\w+|shape=\(.*?\))
    | \b(?:(?:np\.)?array|tensor|c|list\.of)(?=\()"""
)
#: No roll where it is a whole clause.
_HEADING = pattern(
    rf"""(?:^|(?<=[,;:(|])|(?<=\ -)|(?<=\s\s))\ ?(?:{words.HEADING}\ ?\#?\d+ | roll\ ?\#\d+
    | \d+\ {words.COUNTED} | 1\ (?:roll|seven|point|win) | {YEAR}
    | {DASHED_DATE} | {DATE_WITHOUT_YEAR}
    | ^\d+\) | \[,1\].* | d(?:ie)?\ ?1\W+d(?:ie)?\ ?2)(?=\ ?(?:$|[;:()|]|\s\s|-\ |[,.!](?!\d)))"""
)
_MAY_BE_A_ROLL = pattern(
    rf"""(?<!\d)(?<!\d\.)0?(?:1[0-2]|[1-9])(?!\d) | [⚀-⚅] | \b(?:{NUMBER_WORDS}|pso|crapped)\b
    | {words.WORDED} | \#[A-Z] | \brolled\W+(?:an?\ )?\d | [1-6]{{2}}\W+[1-6]{{2}}\b
    | ^\W*(?:out|so|x|\?)\W*$"""
)
#: Nina may be a shooter, midnight a time, "3." a line's number, -5 money and 10/12 a date.
_MAY_BE_MORE = re.compile(r"[NFML]|Big|([nfml]|bi)[a-z ]+$|(\d+\.|[-+]\d+|1\d/\d+|\d/\d\d)$")
_MAY_BE_A_SHOOTER = pattern(r"(?:jan|march|april|may|june?|july|august)\ \d\d?")
_SHORTENED = pattern(r"[^a-z]*\d[\s,\]]+(?:\.{3}|…)[\s,\[]+\d[^a-z]*|\.{3},?|.*max\.print.*")
#: What a spreadsheet makes of 2-4, with no year and with one.
MANGLED = pattern(rf"(?:.*\W)?(?:[1-6]-{MONTH}|{MONTH}-0?[1-6])\b.*")
DATED = pattern(rf"{YEAR}-0[1-6]-0[1-6] | 0?[1-6][-/.]0?[1-6][-/.](?:20)?[1-9]\d")
SPREADSHEET_DATE = "is what a spreadsheet makes of a pair such as 2-4. Format the cells as text."


class Line(NamedTuple):
    """All that can be told of a line by itself."""

    form: Form
    #: The form's named groups.
    parts: dict[str, Span]
    body: Span
    run: Span
    cut_off: list[Mark]


def parse(text: str) -> Line:
    return _parse(text) if len(text) < 200 else _parse.__wrapped__(text)


@lru_cache(maxsize=2_000)
def _parse(text: str) -> Line:
    text, cut_off = in_plain_type(text), []
    if comment := _COMMENT.search(text):
        cut_off = name_in(text[comment.end() :]) if (is_own := text.startswith("Marked:")) else []
        cut_off.append(Span(text).part(comment.start()).left_out("" if is_own else "a comment"))
        text = text[: comment.start()]
    start, text = len(text) - len(PREFIX.sub("", text, count=1)), text.rstrip()
    cut_off.append(Span(text[:start].rstrip()).left_out())
    if money := _CLOSING_MONEY.search(text, max(start + 1, len(text) - 30)):
        cut_off.append(Span(money[0], money.start()).left_out("money"))
        text = text[: money.start()].rstrip(" \t,;(-")
    body = Span(blanked(_NOTATION, text[start:]), start)
    for form, regex in _FORMS.items():
        if found := regex.fullmatch(body.text):
            parts = {key: body.part(*found.span(key)) for key in regex.groupindex if found[key]}
            if _holds(line := Line(form, parts, body, parts.get("run", Span()), cut_off)):
                break
    return line


def _holds(line: Line) -> bool:
    run, has_colon = line.run.text, "colon" in line.parts
    if run and (_SHORTENED.fullmatch(run) or not (is_run(run) and is_run(_unexplained(run[:99])))):
        return False
    # A name of several words needs its colon and a closing 7 out. One with no colon is no date.
    name = line.parts["name"].text if line.form is Form.HAND else ""
    if " " in name and not (has_colon and pattern(rf"(?:{words.SEVEN_OUT})\W*$").search(run)):
        return False
    is_more = pattern(f"{MONTH}|{WEEKDAY}|{NUMBER_WORDS}").fullmatch(name) or is_run(name)
    return not name or (is_name(name) and (has_colon or not is_more))


def _unexplained(text: str) -> str:
    return blanked(_HEADING, blanked(words.ASIDE, text))


def name_in(text: str) -> list[Mark]:
    """The shooter of a line that was marked."""
    found = _SHOOTER.match(text[:100])
    is_named = found and is_name(found["name"]) and (not found[2] or found["name"].istitle())
    return [Mark(0, 0, Fate.SHOOTER, found["name"])] if found and is_named else []


def read(text: str, reading: Reading, past: Past) -> list[Mark]:
    """A line that is not plain has a doubt or a fault among its marks."""
    form, parts, body, run, cut_off = parse(text)
    named = [name.mark(Fate.SHOOTER, name.text)] if (name := parts.get("name")) else []
    marks, point = [], int(parts.get("point", Span("0")).text)
    match form:
        case Form.RUN if not _MAY_BE_MORE.match(run.text):
            marks = [*read_run(run, reading, past)]
        case Form.MARKED:
            marks = [*read_run(run, Reading(in_cells=True), past, may_repeat=False)]
        case Form.LABELLED if not (parts["label"].text[-1] in "sS" and run.text.isdecimal()):
            marks = [parts["label"].left_out(), *named, *read_run(run, reading, past)]
        case Form.HAND:
            marks = [*named, *read_run(run, reading, hand := Past())]
            if unsettled(marks) or hand.totals[-1:] != b"\7" or not hand.point(but_last=True):
                marks = [*(mark for mark in marks if mark.fate is Fate.FAULT), body.doubt()]
        case Form.REPORT:
            marks = [body.read_as(*words.read_one(re.sub(r"(?i)die ?2", "", parts["said"].text)))]
        case Form.ROUND:
            marks = [body.read_as(printed_round(body.text), "disagrees with itself.")]
        case Form.POINT if past.point() == point != UNKNOWN:
            marks = [body.left_out("the point")]
        case Form.POINT if "opening" in parts and past.is_blank and point in CRAPLESS_POINTS:
            marks = [body.mark(Fate.OPENING, str(point))]
            past.add(codes.of_total(point))
        case Form.SETTING | Form.PRINTED:
            marks = [body.left_out("no roll")]
        case Form.NOTE:
            marks = _note(body, reading, past)
    # A run has added its own.
    past.add(rolls_in(marks) if form is Form.HAND or not run.text else b"")
    return (marks or [body.doubt()]) + cut_off


def printed_round(text: str) -> bytes:
    """Its rolls, if it is one and its point and last total agree with them."""
    if not (found := _FORMS[Form.ROUND].fullmatch(text)):
        return b""
    rolls = bytes(map(codes.OF_FACES.__getitem__, re.findall(r"(\d),(\d)", text)))
    first, last = codes.TOTAL[rolls[0]], codes.TOTAL[rolls[-1]]
    return rolls if (int(found[1] or first), int(found[2])) == (first, last) else b""


def _note(body: Span, reading: Reading, past: Past) -> list[Mark]:
    """It is left out, unless it holds anything that could be a roll."""
    text, rest = body.text, _unexplained(body.text)
    if re.match(r"https?://|www\.|youtu\.be/", text):
        return [body.left_out("a link")]
    if _SHORTENED.fullmatch(text):
        raise Unreadable("This list was shortened in print: rolls are missing at its dots.")
    if MANGLED.fullmatch(rest):
        return [body.mark(Fate.FAULT, SPREADSHEET_DATE)]
    if reading.joint in ("-", "/") and DATED.fullmatch(text) and past.last() not in (None, 7):
        return [body.doubt(f"is a date, or {SPREADSHEET_DATE}")]
    has_pair = reading.in_pairs and not reading.joint and TWO_FACES.search(rest)
    is_a_shooter = _MAY_BE_A_SHOOTER.fullmatch(text) and past.point() is not None
    if _MAY_BE_A_ROLL.search(rest) or has_pair or is_a_shooter:
        return []
    name = re.fullmatch(r"(?:Shooter: )?([A-Z][\w'.]*(?: [A-Z][\w'.]*)?):?", text)
    if name and is_name(name[1]) and not pattern(rf"{WEEKDAY}\b").match(name[1]):
        return [body.mark(Fate.SHOOTER, name[1])]
    return [body.left_out("words" if rest == text else "no roll") if text else body.left_out()]
