"""What one line holds, before it is known whether the text is pairs or totals.

Labels, dates, comments and table talk are peeled off. Numbers alone are then rolls, and words
alone a note. A line with both is judged by where its words stand.
"""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from . import words
from .errors import Fault
from .groups import EARLY_DATE, MANGLED_PAIR, SYMBOL_PAIRS, Group, groups_in, has_quoted_pair
from .statements import rewrite_sums, transcript_rolls

_DIGIT = re.compile(r"[\d⚀-⚅]")
_NUMBER = re.compile(r"\d++|[⚀-⚅]++")
_RUN = re.compile(r"(?<!\d)(?:\d\d?[hHeE]?\W{1,4}+){2}\d\d?(?!\d)|[⚀-⚅]")
_PAIR = re.compile(r"(?<![\d,/-])\d[,+/-]\d(?![\d,/-]\d|\d)")
_SCRAWL = re.compile(r"[\"'\[(]?(?:[a-km-vx-z]|x{2,3}|\?{1,3})(?:\W{1,2}[a-z?])?\W{0,3}", re.I)
# Most long lines are bare rolls, which need none of the peeling. These two tell them quickly.
_ONLY_NUMBERS = re.compile(r"""(?!\d*+\)|-)[0-9 \t,;\[\](){}"'+/-]++""")
_MORE_THAN_A_RUN = re.compile(r"[0-9](?:[0-9]{3}|/[0-9]{2}| ?[(\[])")
_SHORT = 40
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

    @property
    def is_telling(self) -> bool:
        """Too like dice for a title such as "Iron Cross 5 6 8": a run with a 7, or two pairs."""
        tokens = [token for group in self.groups for token in group.tokens]
        pairs = sum(len(group.tokens) == 2 for group in self.groups)
        return (
            (len(tokens) > 2 and "7" in tokens)
            or pairs > 1
            or not SYMBOL_PAIRS.keys().isdisjoint(tokens)
        )


_NOTE = Line(Holds.NOTE)


def unclear(text: str) -> Fault:
    return Fault(text, _UNCLEAR)


def read_line(text: str) -> Line:
    try:
        return _read(text.strip())
    except Fault as fault:
        return Line(Holds.FAULT, fault=fault)


def _read(text: str) -> Line:
    if len(text) > _SHORT and _ONLY_NUMBERS.fullmatch(text) and not _MORE_THAN_A_RUN.search(text):
        return _rolls(text)
    body, links = words.LINK.subn(" ", text)
    body = words.COMMENT.sub("", body).strip()
    if not _DIGIT.search(body):
        spelled = words.SPELLED.search(body) and not any(
            map(str.isalpha, words.SPELLED.sub("", body))
        )
        if spelled or body.startswith("#") or _SCRAWL.fullmatch(body):
            return Line(Holds.UNCLEAR)
        return _NOTE if any(map(str.isalnum, text)) else Line(Holds.NOTHING)
    if MANGLED_PAIR.fullmatch(bare := body.strip("\"',; \t")) or EARLY_DATE.fullmatch(bare):
        return Line(Holds.DATE)
    if words.DOUBTFUL_DATE.fullmatch(body):
        return Line(Holds.UNCLEAR)
    listed = re.search(r"rolled:(?: ?\d++,?){4}", body, re.IGNORECASE)
    if not listed and (stated := transcript_rolls(body)):
        return Line(Holds.STATEMENT, tuple(groups_in(stated)))

    body = words.BULLET.sub("", words.WHEN.sub("|", body).lstrip("| \t,;"))
    for aside in words.ASIDE.findall(body):
        if words.SPELLED.fullmatch(aside[1:-1]):
            raise unclear(aside)
    body, asides = words.ASIDE.subn("|", body)
    body = body.strip()
    line = _labelled(body) if len(body) > _SHORT else _short_labelled(body)
    return line._replace(has_remark=True) if links or asides else line


def _labelled(body: str) -> Line:
    """Take off "3.", "Shooter 2:" and "Ann:", and read the rest."""
    counts = words.RUNNING_NUMBER.findall(body)
    if len(counts) > 1 and counts == [str(n) for n in range(1, len(counts) + 1)]:
        body = words.RUNNING_NUMBER.sub("|", body)
    numbering = words.NUMBERING.match(body) if len(counts) < 2 else None
    body = body[numbering.end() :] if numbering else body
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

    line = _numbers_and_words(body.strip().rstrip(".!"))
    if line.holds is Holds.ROLLS and name and not words.ROLL_LABEL.search(name):
        line = line._replace(
            named=True, holds=Holds.ROLLS if line.is_telling else Holds.MAYBE_ROLLS
        )
    if numbering and numbering["dot"]:
        line = line._replace(numbering=numbering[1])
    return line


# Lines that differ only in their time of day are the same from here on.
_short_labelled = lru_cache(maxsize=1024)(_labelled)


def _numbers_and_words(body: str) -> Line:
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
        return _words_among_numbers(body, found, digits)
    if before:
        if len(digits) == 1 and body.isascii():
            half_a_pair = re.fullmatch(r"(\S{1,12})[,;\t]([1-6])", body)
            return (
                Line(Holds.MAYBE_ROLLS, (Group(body, half_a_pair.groups()),))
                if half_a_pair
                else _NOTE
            )
        if words.SPELLED.search(before[-1][0]):
            raise unclear(body)
        if words.OTHER_LABEL.search(before[-1][0]):
            return _NOTE
        return _rolls(body[before[-1].end() :].lstrip(" -."))._replace(holds=Holds.MAYBE_ROLLS)
    return _remark_after_rolls(body[: after[0].start()], body[after[0].start() :])


def _rolls(run: str) -> Line:
    return Line(Holds.ROLLS, tuple(groups_in(run)), quoted=has_quoted_pair(run))


def _words_among_numbers(
    body: str, found: list[re.Match[str]], digits: list[re.Match[str]]
) -> Line:
    numbers = len(digits)
    if _RUN.search(body) or numbers > max(2, len(found)):
        leading = sum(word.start() < digits[0].start() for word in found)
        if leading > 1 and body.isascii() and "7" not in [number[0] for number in digits]:
            return Line(Holds.UNCLEAR)
        raise Fault(
            found[leading][0], "stands among the rolls. Correct it, or put # before a note."
        )
    return Line(Holds.UNCLEAR) if _PAIR.search(body) or numbers > len(found) else _NOTE


def _remark_after_rolls(run: str, remark: str) -> Line:
    line = _rolls(run.rstrip(" \t-=<>:.!*("))._replace(has_remark=True)
    if run.rstrip()[-1] in "-<>(!" and run[-1] != "-" and not words.SPELLED.match(remark):
        return line
    # "8 rolls" counts something.
    counts = re.match(r"(?!wins$)[a-z]{2,}(?<!s)s\b", remark, re.IGNORECASE)
    # A roll, or half of one, may itself have been mistyped as a word.
    one_word = len(remark.split()) == 1 and (line.size > 2 or run[-1] in "\"'[")
    half_a_pair = line.size == 1 and run[-1] in ",;/+" and run.strip(",;/+") in set("123456")
    if words.SPELLED.match(remark) or one_word or half_a_pair or (counts and line.size > 2):
        if line.size == 1 and run[-1] == " ":
            return Line(Holds.UNCLEAR)
        raise unclear(remark)
    if counts and run.isascii() and line.size == 1:
        return _NOTE
    return line if line.is_telling else line._replace(holds=Holds.MAYBE_ROLLS)
