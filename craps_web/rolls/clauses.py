"""A line that is not plain, cut into clauses, and its numbers and calls as places to mark."""

import re
from collections.abc import Container
from typing import NamedTuple

from ..engine import codes
from ..files.typography import in_plain_type
from .marks import MarkKind, TextMark
from .notes import reports_a_new_roll
from .reading import JOINT, Reading
from .runs import RollHistory, read_bare
from .words import (
    ASIDE,
    DOUBLE,
    FACE_PLURALS,
    NUMBER_WORDS,
    POINT_MADE,
    STATED,
    WORDED,
    blanked,
    pattern,
)

#: A choice has one of these for each place. A JOINED face makes one roll with the next marked one.
OFF, ON, JOINED = ".", "r", "+"
_NUMBER = pattern(
    rf"""({STATED} | {WORDED}) | \b({NUMBER_WORDS})\b | [⚀-⚅] | (?<!\.)\d+\.\d+(?!\.?\d) | \d+
    | \b(crapped\ out|sevened|(?<!c[oa]me[-\ ])out|pso|(?-i:SO)|x)\b"""
)
_SPELLED = {word: str(total) for total, word in enumerate(NUMBER_WORDS.split("|"), start=2)}
_POINT_WON = pattern(rf"{POINT_MADE} | \bwinner\b | \byou\ win\b")
_LOOSE = re.compile("[,;:]? | - ")
_DIE = pattern(r"(?:(?<=\bdie)\ ?|(?<=\bd))([12])(?=\ ?[:=]|\ [a-z])")


class Token(NamedTuple):
    start: int
    end: int
    rolls: bytes
    face: int
    #: Its mark, if its run is rolls.
    state_as_roll: str


class Clause(NamedTuple):
    #: Its words, with each run of numbers as #.
    shape: str
    #: Its places, by their order in the line.
    tokens: slice


def choice_of(tokens: int, on: Container[int], joined: Container[int]) -> str:
    return "".join(OFF if n not in on else JOINED if n in joined else ON for n in range(tokens))


def in_question(line: str, marks: list[TextMark]) -> str:
    """With spaces for all that can be no roll, such as a table's other columns."""
    kept = list(re.sub(r"\w", " ", line := in_plain_type(line)))
    for start, end, kind, *_ in marks:
        if kind in (MarkKind.ROLL, MarkKind.DOUBT, MarkKind.FAULT):
            kept[start:end] = line[start:end]
    return blanked(ASIDE, "".join(kept).replace("#", " "))


def places_in(text: str, reading: Reading) -> list[Token]:
    tokens: list[Token] = []
    for found in _NUMBER.finditer(blanked(_DIE, text)):
        said = "7" if found[3] else _SPELLED.get(found[0].lower(), found[0].removesuffix(".0"))
        rolls = b"" if "." in said else read_bare(said, reading)[0]
        face = "123456⚀⚁⚂⚃⚄⚅".find(said) % 6 + 1 if re.fullmatch("[1-6⚀-⚅]", said) else 0
        gap, marks = text[tokens[-1].end if tokens else 0 : found.start()], tokens[-2:]
        is_free = (
            face and marks and marks[-1].face and JOINED not in [p.state_as_roll for p in marks]
        )
        if joins := is_free and _joins(gap, reading, ", " in text):
            tokens[-1] = tokens[-1]._replace(state_as_roll=JOINED)
        die = face and re.search(r"(?i)\bd(?:ie ?)?([12])\D*$", gap)
        mark = JOINED if die and die[1] == "1" else ON if rolls or joins or die else OFF
        tokens += [Token(*found.span(), rolls, face, mark)] if rolls or face else []
    return tokens


def word_places(text: str, history: RollHistory) -> list[Token]:
    """The roll of a line that gives it in words alone, such as "made the point", if it is known."""
    if found := pattern(DOUBLE).search(text):
        face = FACE_PLURALS[found["faces"].lower()]
        return [Token(*found.span(), codes.of_dice(face, face), 0, ON)]
    found, point = _POINT_WON.search(text), history.point()
    if found and point and reports_a_new_roll(text, history):
        return [Token(*found.span(), codes.of_total(point), 0, ON)]
    return []


def _joins(gap: str, reading: Reading, has_wider_commas: bool) -> bool:
    if not reading.in_pairs:
        return gap != reading.joint and gap in ("-", "+", "x", *[","] * has_wider_commas)
    return gap == reading.joint or bool(JOINT.fullmatch(gap) and not _LOOSE.fullmatch(gap))


def clauses_in(text: str, tokens: list[Token], troubles: list[TextMark]) -> list[Clause]:
    """The line's clauses. Together they hold all of its places, in order."""
    if len(troubles) == 1 and (doubt := troubles[0]).topic:
        count = sum(place.start < doubt.end for place in tokens)
        return [Clause(doubt.topic, slice(count)), Clause("#", slice(count, len(tokens)))]
    if not _NUMBER.search(text) and (wording := re.findall(r"[^\W_]+", text[:80].lower())):
        return [Clause(" ".join(wording), slice(len(tokens)))]
    named = {die.start(1) for die in _DIE.finditer(text)}
    hashed = _NUMBER.sub(lambda n: n[0] if n.start() in named else "#" * len(n[0]), text)
    clauses: list[Clause] = []
    at = 0
    for found in re.finditer(r"\(#+\)|[^,;:!|().]+", hashed):
        words = " ".join(re.findall(r"\(#+\)|#+|[^\W_]+", found[0].lower())).replace(" an ", " a ")
        shape, start = re.sub(r"#(?:#| (?:and (?:a )?)?#)*", "#", words), at
        while at < len(tokens) and tokens[at].start < found.end():
            at += 1
        # Words that open a line are about all the numbers that follow them.
        if shape == "#" and clauses and (clauses[-1].shape == "#" or not clauses[1:]):
            last = clauses.pop()
            shape, start = last.shape if "#" in last.shape else f"{last.shape} #", last.tokens.start
        clauses += [Clause(shape, slice(start, at))] * bool(shape)
    return [clause for clause in clauses if tokens[clause.tokens]]
