"""The shape of a line, before it is known whether the text holds pairs or totals.

line   = clause+                       dates, money, counts and comments may stand anywhere
clause = label? lead? run? remark?
label  = words ":"                     a shooter, "Roll:", or a term such as "Wager:"
lead   = words                         "Mike", "pressed"
run    = rolls, and talk of them       "6 8 point 3-3 7 out"
remark = words, and all that follows
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from . import codes, words
from .marks import shape
from .tokens import HINTED, Kind, Token, tokens_in

DASHES = ("-", "+", " + ")
_WORDS = (Kind.WORD, Kind.STAKE)
_CLOSERS = dict(zip("([{\"'", ")]}\"'", strict=True))
#: How loosely a gap joins two numbers. Other punctuation is looser, and brackets and words part.
_LOOSENESS = (
    dict.fromkeys("-+/:&", 0)
    | {",": 1}
    | dict.fromkeys([" + ", " & ", " / ", " and ", " and a "], 2)
    | dict.fromkeys([" ", ", ", " - "], 3)
)
_PUNCTUATION = re.compile(r"""[-\s,;|+]++|["'][,;\t] ?["']""")
_APART = 5
LONG_TEXT = 4_000
_REMEMBERED_LENGTH = 200


class Clause(NamedTuple):
    label: Token | None
    lead: list[Token]
    run: list[Token]
    remark: list[Token]
    text: str
    start: int
    shape: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def numbers(self) -> list[int]:
        return [number for token in self.run for number in token.numbers]

    @property
    def heading(self) -> str:
        """The label or the lead, as words."""
        if self.label:
            return re.sub(r"\(.*", "", self.label.text).rstrip(" :=<-\"')")
        return " ".join(token.text for token in self.lead)

    @property
    def is_about_rolls(self) -> bool:
        """Whether nothing stands before the run but, at most, a word for rolls."""
        counts = self.heading.endswith("s") and self.size == 1 and self.run[0].kind is Kind.NUMBER
        is_roll_label = not self.label or (words.ROLL_LABEL.fullmatch(self.heading) and not counts)
        return bool(is_roll_label) and not self.lead

    @property
    def has_name(self) -> bool:
        is_a_key = self.label and (self.lead or self.label.text.endswith(('":', "':")))
        return not is_a_key and not self.is_about_rolls and words.is_name(self.heading)

    @property
    def has_term(self) -> bool:
        """Whether its label says that the numbers are something else."""
        return bool(self.label and not self.is_about_rolls and words.TERM.search(self.heading))

    @property
    def size(self) -> int:
        """The fewest rolls that the run can be."""
        return sum(1 + (token.kind is Kind.PAIR and not is_dice(token)) for token in self.run)

    @property
    def is_a_hand(self) -> bool:
        """Bets and titles name numbers too, but seldom several with a 7, or several pairs."""
        has_seven = any(7 in token.numbers or token.kind is Kind.SEVEN_OUT for token in self.run)
        ends_in_7 = self.size > 1 and (
            self.numbers[-1:] == [7] or self.run[-1].kind is Kind.SEVEN_OUT
        )
        return (has_seven and self.size > 2) or ends_in_7 or sum(map(is_dice, self.run)) > 1


class Line(NamedTuple):
    clauses: list[Clause]
    #: Tokens that are plainly no rolls, and words of talk.
    asides: list[Token]


def is_dice(token: Token) -> bool:
    return token.kind is Kind.PAIR and bool(codes.of_dice(*token.numbers))


def parse(text: str) -> Line:
    return _parse_once(text) if len(text) < _REMEMBERED_LENGTH else _parse(text)


def sampled(text: str) -> str:
    """Enough of a long line or cell to judge its style by, ending between rolls if it can."""
    if len(text) < LONG_TEXT:
        return text
    return re.sub(r"[^\])\s]{0,9}+(?<![\])\s])$", "", text[:LONG_TEXT])


def runs_in(texts: Iterable[str]) -> list[Clause]:
    return [clause for text in texts for clause in parse(text).clauses if clause.run]


def _parse(text: str) -> Line:
    line, tokens = Line([], []), tokens_in(text)
    label, lead, run, remark = (list[Token]() for _ in range(4))
    opened = 0

    def close(end: int) -> None:
        nonlocal opened
        if held := label + lead + run + remark:
            start, parts = held[0].start, (lead[:], _bound(text, run), _bound(text, remark))
            said, whole = text[start : held[-1].end], shape(text[opened:end])
            line.clauses.append(Clause(label[0] if label else None, *parts, said, start, whole))
        for part in (label, lead, run, remark):
            part.clear()
        opened = end

    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        # A remark in brackets ends with them, and the run goes on.
        is_bracketed = remark and "(" in text[run[-1].end : remark[0].start]
        is_past_it = is_bracketed and ")" in text[remark[-1].end : token.start]
        if is_past_it or token.kind in (Kind.LABEL, Kind.HEADING):
            close(token.start)
        if token.kind is Kind.LABEL:
            label.append(token)
        elif token.kind.reason or (not remark and _is_talk(token, following, bool(run))):
            line.asides.append(token)
        elif remark or (run and token.kind in _WORDS):
            remark.append(token)
        elif token.kind in _WORDS or (not run and _is_a_word_here(token, following, bool(lead))):
            lead.append(token)
        else:
            run.append(token)
    close(len(text))
    return line


_parse_once = lru_cache(maxsize=2_000)(_parse)


def _is_talk(token: Token, following: Token | None, after_rolls: bool) -> bool:
    if token.kind is not Kind.WORD:
        return False
    is_last = following is None or following.kind is not Kind.NUMBER
    # "lost 10" may be money.
    if token.text.lower() in ("won", "wins", "lost"):
        return after_rolls and is_last
    return bool(
        words.OPENER.fullmatch(token.text) or (after_rolls and words.TALK.fullmatch(token.text))
    )


def _is_a_word_here(token: Token, following: Token | None, after_words: bool) -> bool:
    """As in "cashed out", "pressed the six" and "two beers"."""
    is_in_words = after_words or (following is not None and following.kind is Kind.WORD)
    return token.kind in HINTED or (token.kind is Kind.SPELLED and is_in_words)


def _bound(text: str, tokens: Sequence[Token]) -> list[Token]:
    """The tokens with their gaps, and with each two numbers that belong together as a PAIR."""
    gaps = ["", *(text[a.end : b.start] for a, b in pairwise(tokens))]
    firsts = _firsts_of_pairs(tokens, gaps)
    bound = []
    for at, (kind, start, end, said, numbers, *_) in enumerate(tokens):
        if at - 1 in firsts:
            continue
        joint = ""
        if at in firsts:
            kind, end, joint = Kind.PAIR, tokens[at + 1].end, gaps[at + 1]
            said, numbers = text[start:end], numbers + tokens[at + 1].numbers
        opener = text[max(0, start - 12) : start].rstrip()[-1:]
        held_by = opener if _CLOSERS.get(opener) == text[end : end + 12].lstrip()[:1] else ""
        bound.append(Token(kind, start, end, said, numbers, joint, gaps[at], held_by))
    return bound


def _firsts_of_pairs(tokens: Sequence[Token], gaps: list[str]) -> set[int]:
    levels = [_APART, *map(_looseness, gaps[1:]), _APART]
    firsts: set[int] = set()
    for level, group in groupby(range(len(levels)), levels.__getitem__):
        places = list(group)
        first, last = places[0] - 1, places[-1]
        if level == _APART or min(levels[first], levels[last + 1]) < level:
            continue
        # Equally loose gaps bind only if they alternate, as in "2 4, 1 1".
        inner, outer = set(gaps[first + 1 : last + 1 : 2]), set(gaps[first + 2 : last + 1 : 2])
        if len(places) % 2 and len(inner) == 1 and not inner & outer:
            firsts.update(
                at
                for at in range(first, last, 2)
                if tokens[at].kind is tokens[at + 1].kind is Kind.NUMBER
            )
    return firsts


def _looseness(gap: str) -> int:
    level = _LOOSENESS.get(gap)
    if level is None:
        return _APART - 1 if _PUNCTUATION.fullmatch(gap) else _APART
    return level
