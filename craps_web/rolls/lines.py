"""Reads one line, before it is known whether the text is pairs or totals.

Comments, dates, asides and labels are peeled off. Numbers alone are then rolls, words alone a
note, and a line with both goes to `wordy`.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from . import words
from .errors import Fault
from .groups import EARLY_DATE, MANGLED_PAIR, groups_in
from .holds import NOTE, UNCLEAR, Holds, Line, unclear
from .statements import rewrite_named_dice, rewrite_sums, transcript_rolls
from .wordy import numbers_and_words

_DIGIT = re.compile(r"[\d⚀-⚅]")
_SCRAWL = re.compile(r"[\"'\[(]?(?:[a-km-vx-z]|x{2,3}|\?{1,3})(?:\W{1,2}[a-z?])?\W{0,3}", re.I)
_TRAILING_COUNT = re.compile(r"(?<=\d) (?:\((\d{1,3})\)|\[(\d{1,3})\]|[-=] (\d{1,3}))$")
# Most long lines are bare rolls, which need none of the peeling. These two tell them quickly.
_ONLY_NUMBERS = re.compile(r"""(?!\d*+\)|-| *+\[\d*+,?\] )[0-9 \t,;\[\](){}"'+/-]++""")
_MORE_THAN_A_RUN = re.compile(r"[0-9](?:[0-9]{3}|/[0-9]{2}| ?[(\[]| - [0-9]++$)")
_SHORT = 40

#: These two keep memory constant, whatever the text.
MAX_REMEMBERED = 10_000
REMEMBERED_LENGTH = 200


def read_line(text: str) -> Line:
    try:
        return _read(text.strip())
    except Fault as fault:
        return Line(Holds.FAULT, fault=fault)


def remembering_read_line() -> Callable[[str], Line]:
    """read_line for one text, which meets most of its lines more than once."""
    remembered = lru_cache(maxsize=MAX_REMEMBERED)(read_line)
    return lambda text: remembered(text) if len(text) < REMEMBERED_LENGTH else read_line(text)


def _read(text: str) -> Line:
    if len(text) > _SHORT and _ONLY_NUMBERS.fullmatch(text) and not _MORE_THAN_A_RUN.search(text):
        return Line.of_rolls(text)
    body, links = words.LINK.subn(" ", text)
    body = words.COMMENT.sub("", body).strip()
    if not _DIGIT.search(body):
        return _without_digits(text, body)
    if MANGLED_PAIR.fullmatch(bare := body.strip("\"',; \t")) or EARLY_DATE.fullmatch(bare):
        return Line(Holds.DATE)
    if words.DOUBTFUL_DATE.fullmatch(body):
        return UNCLEAR
    body = rewrite_named_dice(body)
    try:
        stated = transcript_rolls(body)
    except Fault as fault:
        return Line(Holds.STATEMENT, fault=fault)
    if stated:
        return Line(
            Holds.STATEMENT, tuple(groups_in(stated)), may_repeat=bool(words.RECAP.search(body))
        )

    for notation, plain in words.NOTATIONS:
        body = notation.sub(plain, body)
    body = words.BULLET.sub("", words.WHEN.sub("|", body).lstrip("| \t,;"))
    for aside in words.ASIDE.findall(body):
        if words.SPELLED.fullmatch(aside[1:-1]):
            raise unclear(aside)
    body, asides = words.ASIDE.subn("|", body)
    line = (_labelled if len(body) > _SHORT else _short_labelled)(body.strip())
    return line._replace(has_remark=True) if links or asides else line


def _without_digits(text: str, body: str) -> Line:
    if re.fullmatch(r"(?i)seven[ -]?out\W{0,3}", body):
        return Line(Holds.SEVEN_OUT)
    other_words = words.SPELLED.sub("", body)
    spelled = other_words != body and not any(map(str.isalpha, other_words))
    if spelled or body.startswith("#") or _SCRAWL.fullmatch(body):
        return UNCLEAR
    return NOTE if any(map(str.isalnum, text)) else Line(Holds.NOTHING)


def _labelled(body: str) -> Line:
    """Take off "3.", "Shooter 2:" and "Ann:", and read the rest."""
    numbers = words.RUNNING_NUMBER.findall(body)
    if len(numbers) > 1 and numbers == [str(n) for n in range(1, len(numbers) + 1)]:
        body = words.RUNNING_NUMBER.sub("|", body)
    numbering = words.NUMBERING.match(body) if len(numbers) < 2 else None
    body = body[numbering.end() :] if numbering else body
    body = rewrite_sums(_without_count(words.TURN_LABEL.sub("|", body)))
    body = (words.OTHER_JSON_FIELD if body.isascii() else words.JSON_FIELD).sub("|", body)

    label = ""
    while found := words.LABEL.match(body):
        if words.RUN.search(found[1]) or words.PAIR.search(found[1]):
            break
        label, body = found[1].strip("\"'{}|, ").lower(), body[found.end() :]
        one_number = body.strip(" \t.,|").isdigit()
        counts = one_number and (words.COUNT_LABEL.search(label) or label.endswith("point"))
        if counts or words.OTHER_LABEL.search(label):
            return NOTE

    line = numbers_and_words(body.strip().rstrip(".!"))
    if line.holds is Holds.ROLLS and label and not words.ROLL_LABEL.fullmatch(label):
        line = line.in_doubt()
    return line._replace(label=label, numbering=numbering and numbering[1])


# Lines that differ only in their time of day are the same from here on.
_short_labelled = lru_cache(maxsize=1024)(_labelled)


def _without_count(body: str) -> str:
    """A hand may end with its length, as in "6 8 7 (3)"."""
    if found := _TRAILING_COUNT.search(body):
        hand = re.findall(r"\d++", body[: found.start()])
        if (
            hand[-1] == "7"
            and str(len(hand)) in found.groups()
            and " - " not in body[: found.start()]
        ):
            return body[: found.start()]
    return body
