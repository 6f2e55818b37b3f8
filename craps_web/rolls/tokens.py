"""The numbers and calls in a line of a draft, and the rolls that a selection of them makes."""

import re
import sys
from collections.abc import Container
from typing import NamedTuple

from ..engine import codes
from ..files.typography import normalize_typography
from .history import RollHistory
from .marks import MarkKind, Span, TextMark
from .notes import reports_a_new_roll
from .reading import JOINT, Reading
from .runs import NO_PARTNER, read_roll
from .words import (
    DOUBLE,
    EXPLICIT_PAIR,
    FACE_PLURALS,
    NEVER_A_ROLL,
    NUMBER_WORDS,
    POINT_MADE,
    WORDED_ROLL,
    blank_out,
    compile_verbose,
)

# A line's "states" is a string with one of these characters for each of its tokens. For example,
# "r.+r" says that the first token is a roll, the second is not, and the last two make one roll.
OFF = "."
ON = "r"
#: The token is a face, and makes one roll with the next token that is not OFF.
JOINED = "+"

#: Anything that may be a token. A decimal is matched whole so that its digits are not tokens.
TOKEN = compile_verbose(
    rf"""{EXPLICIT_PAIR} | {WORDED_ROLL} | \b(?:{NUMBER_WORDS})\b | [⚀-⚅]
    | (?<!\.)\d+\.\d+(?!\.?\d) | \d+
    | \b(?P<seven_out>crapped\ out|sevened|(?<!c[oa]me[-\ ])out|pso|(?-i:SO)|x)\b"""
)
#: The 1 of "die 1: 4" or "d1 = 4", which names a die and is not a token.
DIE_NUMBER = compile_verbose(r"(?:(?<=\bdie)\ ?|(?<=\bd))([12])(?=\ ?[:=]|\ [a-z])")
#: Text that ends by naming a die, as "die 1: " does.
_ENDS_WITH_DIE_NAME = re.compile(r"(?i)\bd(?:ie ?)?([12])\D*$")
_DIGITS_OF_WORD = {word: str(total) for total, word in enumerate(NUMBER_WORDS.split("|"), start=2)}
_FACE_OF = {sign: face for signs in ("123456", "⚀⚁⚂⚃⚄⚅") for face, sign in enumerate(signs, 1)}
_POINT_WON = compile_verbose(rf"{POINT_MADE} | \bwinner\b | \byou\ win\b")
#: These gaps usually stand between rolls, so they join faces only if the text's pairs use them.
_WEAK_JOINT = re.compile("[,;:]? | - ")


class Token(NamedTuple):
    start: int
    end: int
    #: The roll that the token is by itself. This is empty for a 1, which can only be a face.
    rolls: bytes
    #: The token's value as a face, or 0 if it cannot be one.
    face: int
    #: The token's state if the numbers around it are rolls.
    state_as_roll: str


def states_from(token_count: int, on: Container[int], joined: Container[int]) -> str:
    """Return a line's states, given the indexes of the tokens that are on and that are joined."""

    def state(index: int) -> str:
        if index not in on:
            return OFF
        return JOINED if index in joined else ON

    return "".join(map(state, range(token_count)))


def possible_rolls_text(line: str, marks: list[TextMark]) -> str:
    """Return the line with spaces in place of all that cannot be a roll, such as other columns."""
    line = normalize_typography(line)
    characters = list(re.sub(r"\w", " ", line))
    for mark in marks:
        if mark.kind in (MarkKind.ROLL, MarkKind.DOUBT, MarkKind.FAULT):
            characters[mark.start : mark.end] = line[mark.start : mark.end]
    return blank_out(NEVER_A_ROLL, "".join(characters).replace("#", " "))


def tokens_in(text: str, reading: Reading) -> list[Token]:
    """Return each number or call in the text that could be a roll or a face."""
    tokens: list[Token] = []
    has_spaced_commas = ", " in text
    for match in TOKEN.finditer(blank_out(DIE_NUMBER, text)):
        value = _value_of(match)
        rolls = b"" if "." in value else read_roll(value, reading)[0]
        face = _FACE_OF.get(value, 0)
        if not (rolls or face):
            continue
        gap = text[tokens[-1].end if tokens else 0 : match.start()]
        ends_a_pair = (
            face and _ends_in_free_face(tokens) and _joins(gap, reading, has_spaced_commas)
        )
        if ends_a_pair:
            tokens[-1] = tokens[-1]._replace(state_as_roll=JOINED)

        die_name = _ENDS_WITH_DIE_NAME.search(gap) if face else None
        if die_name:
            state = JOINED if die_name[1] == "1" else ON
        else:
            state = ON if rolls or ends_a_pair else OFF
        tokens.append(Token(*match.span(), rolls, face, state))
    return tokens


def _value_of(match: re.Match[str]) -> str:
    """Return the token's text as `read_roll` takes it, with "nine" as "9" and "pso" as "7"."""
    if match["seven_out"]:
        return "7"
    return _DIGITS_OF_WORD.get(match[0].lower(), match[0].removesuffix(".0"))


def _ends_in_free_face(tokens: list[Token]) -> bool:
    """Return whether the last token is a face that is not yet part of a pair."""
    if not tokens or not tokens[-1].face:
        return False
    return all(token.state_as_roll != JOINED for token in tokens[-2:])


def _joins(gap: str, reading: Reading, has_spaced_commas: bool) -> bool:
    """Return whether two faces with this gap between them look like one roll."""
    if reading.in_pairs:
        return gap == reading.joint or bool(JOINT.fullmatch(gap) and not _WEAK_JOINT.fullmatch(gap))
    if gap == reading.joint:
        return False
    # In "6, 3,3, 9", the comma without a space makes a pair.
    return gap in ("-", "+", "x") or (gap == "," and has_spaced_commas)


def phrase_tokens(text: str, history: RollHistory) -> list[Token]:
    """Return a token for a phrase such as "made the point", if its roll can be worked out."""
    if match := compile_verbose(DOUBLE).search(text):
        face = FACE_PLURALS[match["faces"].lower()]
        return [Token(*match.span(), codes.of_dice(face, face), 0, ON)]
    match = _POINT_WON.search(text)
    point = history.point()
    if match and point and reports_a_new_roll(text, history):
        return [Token(*match.span(), codes.of_total(point), 0, ON)]
    return []


def selected_rolls(
    tokens: list[Token], states: str, waiting_die: int
) -> tuple[list[TextMark], int]:
    """Return a mark for each roll that the states select, and the face left without a partner.

    A pair may span two lines, so `waiting_die` is the face that the previous line left, or 0.
    """
    marks = []
    pair_start = sys.maxsize
    for token, state in zip(tokens, states, strict=True):
        if state == JOINED and token.face and not waiting_die:
            waiting_die = token.face
            pair_start = token.start
        elif state != OFF:
            rolls = codes.of_dice(waiting_die, token.face) if waiting_die else token.rolls
            start = min(pair_start, token.start)
            # Only the span's length matters to its mark.
            span = Span(" " * (token.end - start), start)
            marks.append(span.read_as(rolls, NO_PARTNER))
            waiting_die = 0
            pair_start = sys.maxsize
    return marks, waiting_die
