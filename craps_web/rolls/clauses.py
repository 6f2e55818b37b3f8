"""Splitting a line of a draft into clauses, so that one answer can cover all similar clauses."""

import re
from typing import NamedTuple

from .marks import TextMark
from .tokens import DIE_NUMBER, TOKEN, Token

#: The shape of a clause that has numbers and no words.
NUMBERS_ONLY = "#"

# These three apply to a text in which each character of a token has been replaced by "#".
#: The text between punctuation marks, or a number in parentheses.
_CLAUSE = re.compile(r"\(#+\)|[^,;:!|().]+")
_WORD_OR_NUMBER = re.compile(r"\(#+\)|#+|[^\W_]+")
#: Consecutive numbers, as in "6 8" or "6 and a 4".
_NUMBER_SEQUENCE = re.compile(r"#(?:#| (?:and (?:a )?)?#)*")


class Clause(NamedTuple):
    #: The clause's words, with "#" for each sequence of numbers, such as "pressed the #".
    shape: str
    #: Which of the line's tokens are in the clause.
    tokens: slice


def clauses_in(text: str, tokens: list[Token], unsettled: list[TextMark]) -> list[Clause]:
    """Return the line's clauses, which together hold all of its tokens in order.

    `unsettled` has the reader's doubts and faults for the line.
    """
    if len(unsettled) == 1 and unsettled[0].topic:
        # The doubt has a topic of its own, such as "line number". The rest of the line is rolls.
        doubt = unsettled[0]
        count = sum(token.start < doubt.end for token in tokens)
        return [Clause(doubt.topic, slice(count)), Clause(NUMBERS_ONLY, slice(count, len(tokens)))]
    if not TOKEN.search(text) and (words := re.findall(r"[^\W_]+", text[:80].lower())):
        return [Clause(" ".join(words), slice(len(tokens)))]

    clauses: list[Clause] = []
    end = 0
    for match in _CLAUSE.finditer(_mask_tokens(text)):
        shape = _shape_of(match[0])
        start = end
        while end < len(tokens) and tokens[end].start < match.end():
            end += 1
        # More numbers continue the clause before them, if that is numbers too or opens the line.
        # So "Mike: 6, 8, 9" is the one clause "mike #".
        if shape == NUMBERS_ONLY and clauses and (len(clauses) == 1 or clauses[-1].shape == shape):
            previous = clauses.pop()
            shape = previous.shape if "#" in previous.shape else f"{previous.shape} #"
            start = previous.tokens.start
        if shape:
            clauses.append(Clause(shape, slice(start, end)))
    return [clause for clause in clauses if tokens[clause.tokens]]


def _mask_tokens(text: str) -> str:
    """Replace each character of each number or call with "#". The 1 of "die 1" is kept."""
    die_numbers = {match.start(1) for match in DIE_NUMBER.finditer(text)}

    def mask(match: re.Match[str]) -> str:
        return match[0] if match.start() in die_numbers else "#" * len(match[0])

    return TOKEN.sub(mask, text)


def _shape_of(masked_clause: str) -> str:
    words = " ".join(_WORD_OR_NUMBER.findall(masked_clause.lower())).replace(" an ", " a ")
    return _NUMBER_SEQUENCE.sub("#", words)
