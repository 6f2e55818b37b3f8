"""Runs of numbers: how they group, and what a group is worth under each reading."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from ..engine.dice import ROLLS, TOTALS
from . import codes
from .errors import Fault

#: A token of two of these is a pair beyond doubt. Sums and sentences are rewritten to it.
DIE_SYMBOLS = "⚀⚁⚂⚃⚄⚅"
SYMBOL_PAIRS = {DIE_SYMBOLS[r.first - 1] + DIE_SYMBOLS[r.second - 1]: r.index for r in ROLLS}
RUN_TOGETHER = {first + second: code for (first, second), code in codes.OF_FACES.items()}

_TOTAL_TOKENS = {
    form.format(total): codes.OF_TOTAL[total]
    for forms, totals in (
        (("{}", "{:02}"), TOTALS),
        (("{}h", "h{}"), TOTALS[::2]),
        (("{}e", "e{}"), TOTALS[1:-1]),
    )
    for form in forms
    for total in totals
} | {token: codes.OF_TOTAL[codes.TOTAL[code]] for token, code in SYMBOL_PAIRS.items()}

#: What a spreadsheet makes of 2-4.
MANGLED_PAIR = re.compile(
    r"0?[1-6][-./]\ ?(?:jan|feb|mar|apr|may|jun)(?:[-/]\d{2,4})?"
    r"|(?:jan|feb|mar|apr|may|jun)-0?[1-6]",
    re.IGNORECASE,
)
#: The same, or a true date early in the year.
EARLY_DATE = re.compile(
    r"(?:0?[1-6][-./]0?[1-6][-./](?:20)?\d\d|20\d\d[-./]0?[1-6][-./]0?[1-6])(?: 0?0:00(?::00)?)?"
)
SPREADSHEET_DATE = (
    "is a date. A spreadsheet turns a pair such as 2-4 into one: "
    "format the column as text, or give each die a column."
)

_BOUNDARY = re.compile(r"[\[\]{}()\"'|]")
_QUOTED_PAIR = re.compile(r"[\"']\ ?\d++[^\d\"']{1,3}+\d")
_JOINT = "(?:->|[-+/&:>→×])"
_SEPARATOR = re.compile(rf"((?<=[\dHEhe⚀-⚅])(?: {_JOINT} |{_JOINT} ?)(?=[\d⚀-⚅])|[\s,;]++)")
_EDGE = " \t,;\x0b\x0c\x1a"
_WHOLE = re.compile(r"(?<=\d)\.0++(?!\d)")


class Group(NamedTuple):
    """Numbers that are written together, such as "2,4" or "6 8 5 7"."""

    text: str
    tokens: tuple[str, ...]

    @property
    def joint(self) -> str | None:
        """What stands between the numbers, if there are two."""
        if len(self.tokens) != 2:
            return None
        return self.text[len(self.tokens[0]) : len(self.text) - len(self.tokens[1])]


def groups_in(run: str) -> list[Group]:
    run = _WHOLE.sub("", run)
    if not _QUOTED_PAIR.search(run):
        run = run.replace('"', "").replace("'", "")
    known: dict[str, list[Group]] = {}
    found = []
    for part in _BOUNDARY.split(run):
        if part not in known:
            trimmed = part.strip(_EDGE)
            known[part] = list(_split(_SEPARATOR.split(trimmed))) if trimmed.strip("-") else []
        found += known[part]
    return found


def has_quoted_pair(run: str) -> bool:
    return bool(_QUOTED_PAIR.search(run))


def _split(parts: list[str]) -> Iterator[Group]:
    """`parts` alternates tokens and separators. Loose separators part groups, tight ones join."""
    separators = parts[1::2]
    inner, outer = set(separators[::2]), set(separators[1::2])
    if len(inner | outer) < 2:
        yield Group("".join(parts), tuple(parts[::2]))
    elif len(separators) % 2 and len(inner) == 1 and not inner & outer:
        for first, joint, second in zip(parts[::4], parts[1::4], parts[2::4], strict=True):
            yield Group(first + joint + second, (first, second))
    else:
        looseness = {separator: _looseness(separator) for separator in inner | outer}
        loosest = max(looseness.values())
        if loosest == min(looseness.values()):
            yield Group("".join(parts), tuple(parts[::2]))
            return
        cuts = [at for at in range(1, len(parts), 2) if looseness[parts[at]] == loosest]
        for start, end in pairwise([-1, *cuts, len(parts)]):
            yield from _split(parts[start + 1 : end])


def _looseness(separator: str) -> tuple[bool, bool, bool, bool]:
    wide = "\t" in separator or "  " in separator
    spaced = " " in separator and not separator.strip(_EDGE)
    return wide, spaced, ";" in separator, "," in separator


def total_code(token: str) -> int | None:
    return _TOTAL_TOKENS.get(token) or _TOTAL_TOKENS.get(token.lower())


def as_totals(groups: Iterable[Group]) -> bytes:
    """Raises Fault at the first token that is no total."""
    rolls = bytearray()
    for group in groups:
        for token in group.tokens:
            code = total_code(token)
            if code is None:
                raise Fault(token, _why_no_total(token))
            rolls.append(code)
    return bytes(rolls)


def as_pairs(groups: Iterable[Group], run_together: bool) -> bytes:
    """Raises Fault at the first group that is not whole pairs.

    11 and 12 are pairs only in a list that writes its pairs `run_together`.
    """
    rolls = bytearray()
    for group in groups:
        code = _PAIR_CODES.get(group.tokens)
        if code is None:
            rolls += _longer_pairs(group, run_together)
        else:
            rolls.append(code)
    return bytes(rolls)


_PAIR_CODES: dict[tuple[str, ...], int] = {
    **{(token,): code for token, code in SYMBOL_PAIRS.items()},
    **{
        (zero + first, zero + second): code
        for (first, second), code in codes.OF_FACES.items()
        for zero in ("", "0")
    },
}
_ONE_TOKEN_PAIRS = RUN_TOGETHER | SYMBOL_PAIRS


def _longer_pairs(group: Group, run_together: bool) -> bytes:
    tokens = group.tokens
    if 2 * sum(len(token) > 1 for token in tokens) > len(tokens):
        for token in tokens:
            if token not in _ONE_TOKEN_PAIRS or (
                not run_together and total_code(token) and token.isdigit()
            ):
                raise Fault(token, _why_no_pair((token,)))
        return bytes(_ONE_TOKEN_PAIRS[token] for token in tokens)
    pairs = [tokens[at : at + 2] for at in range(0, len(tokens), 2)]
    for pair in pairs:
        if pair not in _PAIR_CODES:
            # In a long run, where the missing die belongs cannot be told.
            whole = len(tokens) <= 2 or len(pair) == 1
            raise Fault(group.text if whole else " ".join(pair), _why_no_pair(pair))
    return bytes(_PAIR_CODES[pair] for pair in pairs)


def _why_no_pair(tokens: tuple[str, ...]) -> str:
    if not all(token.isdigit() for token in tokens):
        return _why_no_number(tokens, "a pair of dice, such as 2,4")
    if len(tokens) == 2:
        return "is not a pair of dice: a die shows 1 to 6."
    if len(tokens[0]) == 1 and tokens[0] in "123456":
        return "has a die without its partner."
    if total_code(tokens[0]):
        return "looks like a total, but the rest of the list is pairs. Write both dice."
    return "is not a pair of dice: two faces from 1 to 6. Is a comma missing?"


def _why_no_total(token: str) -> str:
    if not token.isdigit():
        return _why_no_number((token,), "a total from 2 to 12")
    for cut in (1, 2):
        if total_code(token[:cut]) and total_code(token[cut:]):
            return f"is not a total. Is a comma missing, as in {token[:cut]},{token[cut:]}?"
    return "is not a total: two dice make 2 to 12."


def _why_no_number(tokens: tuple[str, ...], wanted: str) -> str:
    for token in tokens:
        if MANGLED_PAIR.fullmatch(token):
            return SPREADSHEET_DATE
        if re.fullmatch(r"\d++\.\d++", token):
            return "has a decimal point. Was it meant for a comma?"
        if token in DIE_SYMBOLS:
            return "is a die without its partner."
    return f"is not {wanted}. Is it a typing slip?"
