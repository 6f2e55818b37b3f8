"""What one line holds, before it is known whether the text is pairs or totals.

Labels, dates, comments and table talk are peeled off. Numbers alone are then rolls, and words
alone a note. A line with both is judged by where its words stand.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from . import words
from .errors import Fault
from .groups import EARLY_DATE, MANGLED_PAIR, Group, groups_in, has_quoted_pair
from .statements import rewrite_sums, transcript_rolls

_DIGIT = re.compile(r"[\d⚀-⚅]")
_NUMBER = re.compile(r"\d++|[⚀-⚅]++")
_RUN = re.compile(r"(?<!\d)(?:\d\d?[hHeE]?\W{1,4}+){2}\d\d?(?!\d)|[⚀-⚅]")
_PAIR = re.compile(r"(?<![\d,/-])\d[,+/-]\d(?![\d,/-]\d|\d)")
_SCRAWL = re.compile(r"[\"'\[(]?(?:[a-km-vx-z]|x{2,3}|\?{1,3})(?:\W{1,2}[a-z?])?\W{0,3}", re.I)
_UNCLEAR = "may be a roll or a note. Write the roll in digits alone, or put # before the note."


class Holds(Enum):
    NOTHING = auto()
    NOTE = auto()
    ROLLS = auto()
    #: A program's report of a roll.
    STATEMENT = auto()
    #: Numbers with a name or remark: rolls if the list is written that way throughout.
    MAYBE_ROLLS = auto()
    #: Could be a heading or a damaged roll. Where it stands decides.
    UNCLEAR = auto()
    #: A heading, or a pair that a spreadsheet took for a date.
    DATE = auto()
    FAULT = auto()


class Line(NamedTuple):
    holds: Holds
    groups: tuple[Group, ...] = ()
    #: Words on it were passed over.
    has_remark: bool = False
    #: Its rolls follow a name, as in "Ann: 6 8 7".
    named: bool = False
    quoted: bool = False
    #: The number before a full stop at its start.
    numbering: str | None = None
    fault: Fault | None = None

    @property
    def size(self) -> int:
        return sum(len(group.tokens) for group in self.groups)


_NOTE = Line(Holds.NOTE)


def unclear(text: str) -> Fault:
    return Fault(text, _UNCLEAR)


def read_line(text: str) -> Line:
    try:
        return _read(text.strip())
    except Fault as fault:
        return Line(Holds.FAULT, fault=fault)


def _read(text: str) -> Line:
    body, links = words.LINK.subn(" ", text)
    body = words.COMMENT.sub("", body).strip()
    if not _DIGIT.search(body):
        spelled = words.SPELLED.search(body) and not any(
            map(str.isalpha, words.SPELLED.sub("", body))
        )
        if spelled or _SCRAWL.fullmatch(body):
            return Line(Holds.UNCLEAR)
        return _NOTE if any(map(str.isalnum, text)) else Line(Holds.NOTHING)
    if MANGLED_PAIR.fullmatch(bare := body.strip("\"',; \t")) or EARLY_DATE.fullmatch(bare):
        return Line(Holds.DATE)
    if re.fullmatch(r"(?:19|20)\d\d", body):
        return Line(Holds.UNCLEAR)
    listed = re.search(r"rolled:(?: ?\d++,?){4}", body, re.IGNORECASE)
    if not listed and (stated := transcript_rolls(body)):
        return Line(Holds.STATEMENT, tuple(groups_in(stated)))

    body = words.BULLET.sub("", words.WHEN.sub("|", body).lstrip("| \t,;"))
    for aside in words.ASIDE.findall(body):
        if words.SPELLED.fullmatch(aside[1:-1]):
            raise unclear(aside)
    body, asides = words.ASIDE.subn("|", body)
    line = _labelled(text, body.strip())
    return line._replace(has_remark=True) if links or asides else line


def _labelled(text: str, body: str) -> Line:
    """Take off "3.", "Shooter 2:" and "Ann:", and read the rest."""
    numbering = words.NUMBERING.match(body)
    if numbering and not (numbering["dot"] and re.search(r"\d\.\s++\d", body[numbering.end() :])):
        body = body[numbering.end() :]
    else:
        numbering = None
    body = rewrite_sums(words.TURN_LABEL.sub("|", body))

    name = ""
    while (label := words.LABEL.match(body)) and not (
        _RUN.search(label[1]) or _PAIR.search(label[1])
    ):
        name, body = label[1], body[label.end() :]
        if words.OTHER_LABEL.search(name):
            return _NOTE
        if words.COUNT_LABEL.search(name) and body.strip(" \t.|").isdigit():
            return _NOTE

    line = _numbers_and_words(text, body.strip().rstrip(".!"))
    if line.holds is Holds.ROLLS and name and not words.ROLL_LABEL.search(name):
        sure = line.size > 2 or not body.isascii()
        line = line._replace(named=True) if sure else line._replace(holds=Holds.MAYBE_ROLLS)
    if numbering and numbering["dot"]:
        line = line._replace(numbering=numbering[1])
    return line


def _numbers_and_words(text: str, body: str) -> Line:
    if not _DIGIT.search(body):
        return _NOTE
    if not words.WORD.search(body) and body[-1] not in "WL":
        return _rolls(body)
    opens_with_word = words.WORD.match(body) and not re.match("hard|easy", body, re.IGNORECASE)
    body = re.sub(r"(?<=\d) and (?=\d)", " & ", words.ECHO.sub(r"\1\2", body))
    body = re.sub(r"(?i)(\d[,+/-]\d\W{1,3})point \d\d?\b", r"\1", body)
    body = re.sub(r" ?(?:<-|[-=:]>?) ?(?=\|)|(?<=\|)[!.]", "", words.TALK.sub("|", body))
    found = list(words.WORD.finditer(body))
    if not found:
        line = _rolls(body)
        lone = opens_with_word and line.size == 1 and body.isascii()
        return line._replace(holds=Holds.MAYBE_ROLLS) if lone else line

    digits = list(_NUMBER.finditer(body))
    start, end = digits[0].start(), digits[-1].end()
    before = [word for word in found if word.end() <= start]
    after = [word for word in found if word.start() >= end]
    if len(before) + len(after) < len(found) or (before and after):
        return _words_among_numbers(body, found, len(digits))
    if before:
        if len(digits) == 1 and body.isascii():
            return _NOTE
        if words.SPELLED.search(before[-1][0]):
            raise unclear(text)
        if words.OTHER_LABEL.search(before[-1][0]):
            return _NOTE
        return _rolls(body[before[-1].end() :].lstrip(" -."))._replace(holds=Holds.MAYBE_ROLLS)
    return _remark_after_rolls(body[: after[0].start()], body[after[0].start() :])


def _rolls(run: str) -> Line:
    return Line(Holds.ROLLS, tuple(groups_in(run)), quoted=has_quoted_pair(run))


def _words_among_numbers(body: str, found: list[re.Match[str]], numbers: int) -> Line:
    if _RUN.search(body) or numbers > max(2, len(found)):
        inner = [word for word in found if _DIGIT.search(body, 0, word.start())] or found
        raise Fault(inner[0][0], "stands among the rolls. Correct it, or put # before a note.")
    return Line(Holds.UNCLEAR) if _PAIR.search(body) or numbers > len(found) else _NOTE


def _remark_after_rolls(run: str, remark: str) -> Line:
    line = _rolls(run.rstrip(" \t-=<>:.!*("))._replace(has_remark=True)
    set_off = run.rstrip()[-1] in "-<>(|!"
    plural = re.match(r"[a-z]{2,}s\b", remark, re.IGNORECASE)
    if line.size == 1 and run.isascii() and not set_off:
        return (
            _NOTE if plural and remark.lower() != "wins" else line._replace(holds=Holds.MAYBE_ROLLS)
        )
    # The last roll of a run may itself have been mistyped as a word.
    one_word = len(remark.split()) == 1 and (line.size > 2 or run[-1] in "\"'[")
    if words.SPELLED.match(remark) or (not set_off and (one_word or (plural and line.size > 2))):
        raise unclear(remark)
    return line
