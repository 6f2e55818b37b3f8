"""Which of a line's places are rolls, by a bold guess. None is scored before the player sees it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..engine import codes
from ..engine.line import POINTS
from .clauses import JOINED, OFF, ON, Token, places_in
from .errors import BET, DATE, LINE_NUMBER, Unsettled
from .lists import LineRoute
from .marks import TextMark
from .reading import AS_TOTALS, Reading, are_single_dice, settle, taken_apart
from .runs import RollHistory
from .words import COUNTED, HEADING, SEVEN_OUT, TERM, is_name, pattern

_CUT = pattern(r"[,;:!|()] | \.(?:\ |$) | \ -\ ")
#: What stands before a number that is no roll, and what after.
_BETS = pattern(
    r"""\b(?:(?:re)?(?:press|gress|plac)\w*|buy|bought|lay\w*|laid|bet\w*|hop\w*|odds|on|for|to|at
    |of|in|up|down|won|los[te]|paid|only|way|than|need\w*|want\w*|miss\w*|no|playing|if\ .*)
    (?:\ (?:the|my|that|both|an?|hard))?\W*$"""
)
_COUNTS_OFF = pattern(rf"^\W*(?:{HEADING}|drill):?\ *$ | (?:table\ |day\ |\ [-+]|[a-wyz])$")
_UNITS = pattern(
    rf"""[-\ ]?(?!wins|loses|craps|press|[wh]?as|t?h?is|ye+s+)(?:{COUNTED}|[a-z]+s|of|more|way
    |inside|across|each|min\w*|hour|v|ft)\b | /\d\d"""
)
_ECHOES = pattern(r"point|winner|mark|total|made|by\ rolling|so\ you")
_ROLL_AND_RESULT = pattern(r"\W*(?:(?:7|11)\ wins|sevened)\W*")
_TITLES = pattern(r"\b(?:strategy|system|method|molly|longest|best|worst|most|average)\b")
_OPENS = pattern(r"(?:point(?:\ is)?|shooter|come.?out|hard|easy|d1|started\ with\ an?|^)\W*$")
_NAMES_A_DIE = pattern(r"^\W*die\W*\d+\D+[1-6]\W*$")
_THROWN = pattern(r"\b(?:roll(?:ed|s)?|thr[oe]wn?|got|came|shows?|total|out|shooter|dic?e)\b")


class Style(NamedTuple):
    """How the whole text seems to be written, its lines in doubt included."""

    reading: Reading = Reading()
    #: Most lines hold several rolls, so one number in a sentence is a remark.
    by_hands: bool = False
    #: Each line reports one die, so two lines make a roll.
    by_single_dice: bool = False


def style_of(
    route: LineRoute, lines: list[str], draft_line: Mapping[str, str], chosen: str
) -> Style:
    """`doubted` has the part that is in question of each line in doubt."""
    reading = route.reading
    runs = [text for text in draft_line.values() if _is_run_enough(text)]
    sure, unsure = (len(taken_apart(" ".join(some))[0]) for some in (route.runs, runs))
    if sure < min(6, unsure / 2):
        with suppress(Unsettled):
            reading = settle(route.runs + runs, chosen)
    tokens = [places_in(draft_line.get(line, line[:500]), reading) for line in lines[:200]]
    sizes = [len(some) for some in tokens]
    longest_roll = 4 if reading.in_pairs else 2
    by_hands = sum(size for size in sizes if size > longest_roll) > 0.6 * sum(sizes)
    faces = [some[-1].face for some in tokens if some]
    is_one_a_line = max(sizes) == 1 or all(
        _NAMES_A_DIE.search(text) for text in draft_line.values()
    )
    by_single_dice = not (route.runs or chosen == AS_TOTALS) and is_one_a_line
    return Style(reading, by_hands, by_single_dice and are_single_dice(faces))


def _is_run_enough(text: str) -> bool:
    numbers, _, joints = taken_apart(text)
    return len(numbers) > 2 or bool(joints)


def guess(
    text: str, tokens: list[Token], style: Style, history: RollHistory, troubles: list[TextMark]
) -> str:
    """A mark for each place."""
    if style.by_single_dice:
        return OFF * (len(tokens) - 1) + JOINED
    marks = _by_wording(text, tokens, style, history)
    as_rolls = "".join(place.state_as_roll for place in tokens)
    totals = codes.totals(b"".join(place.rolls for place in tokens))
    topics = {mark.topic for mark in troubles}
    if LINE_NUMBER in topics:
        is_dictated = len(re.findall(r"\d\. ", text)) > 1
        return (as_rolls[0] if is_dictated or _is_a_round(totals) else OFF) + marks[1:]
    if BET in topics:
        is_a_bet = len(totals) > 1 and list(totals) == sorted({*totals} & {*POINTS})
        return OFF * len(tokens) if is_a_bet else as_rolls
    if DATE in topics:
        return as_rolls if _is_a_round(totals) else OFF * len(tokens)
    return marks


def _is_a_round(totals: bytes) -> bool:
    """Whether the first total sets a point, and the last one is the first to decide it."""
    decisive = [at for at, total in enumerate(totals) if at and total in (totals[0], 7)]
    return decisive == [len(totals) - 1] and totals[0] in POINTS


def _by_wording(text: str, tokens: list[Token], style: Style, history: RollHistory) -> str:
    marks = "".join(_by_neighbours(text, tokens, style.reading, history))
    label, count = text.partition(":")[0] if ":" in text else "", marks.count(ON)
    is_a_term = TERM.search(label) and not (re.search(r"\d", label) or _THROWN.search(label))
    is_a_title = _TITLES.search(text) and (label or count < 4)
    is_a_date = history.is_blank and re.fullmatch(r"\d[-/]\d", text.strip())
    start = tokens[len(marks) - len(marks.lstrip(OFF))].start if count else 0
    is_told = not style.by_hands and (_THROWN.search(text[:start]) or is_name(label))
    is_a_roll = is_told or _OPENS.search(text[:start]) or pattern(SEVEN_OUT).match(text, start)
    is_a_roll = is_a_roll or _ROLL_AND_RESULT.fullmatch(text)
    is_a_note = (is_a_term and not _is_a_hand(tokens)) or (count == 1 and not is_a_roll)
    return OFF * len(marks) if is_a_note or is_a_title or is_a_date else marks


def _is_a_hand(tokens: list[Token]) -> bool:
    return codes.totals(b"".join(place.rolls for place in tokens[-2:]))[1:] == b"\7"


def _by_neighbours(
    text: str, tokens: list[Token], reading: Reading, history: RollHistory
) -> Iterator[str]:
    edges = [0, *(edge for place in tokens for edge in (place.start, place.end)), None]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    in_pairs, last, depth = reading.in_pairs, history.totals[-1:], 0
    mark, has_rolls, is_bet = OFF, False, False
    for at, (start, end, rolls, face, state_as_roll) in enumerate(tokens):
        if at and tokens[at - 1].state_as_roll == JOINED:
            yield OFF if mark == OFF else ON
            continue
        is_pair = state_as_roll == JOINED and at + 1 < len(tokens)
        before, said, after = " " * (not at) + gaps[at], text[start:end], gaps[at + 1 + is_pair]
        total = codes.totals(codes.of_dice(face, tokens[at + 1].face) if is_pair else rolls)
        lead, has_words = _CUT.split(before.rstrip(": "))[-1], re.search(r"(?i)[a-z]", before)
        goes_on = not (has_words or has_rolls or _is_a_hand(tokens)) or before in (" and ", " & ")
        is_bet = bool(_BETS.search(lead) or (is_bet and goes_on))
        depth += before.count("(") - before.count(")")
        is_call = said[0].isalpha() and (has_words or not text[tokens[at - 1].start].isalpha())
        is_lone = said.isdecimal() and not (is_pair or re.search(r"(?i)\bd(ie ?)?[12]", before))
        is_point = re.search(r"(?i)point|\bpt\b", lead)
        is_off = (
            is_bet
            or _UNITS.match(after)
            or (said.isdecimal() and _COUNTS_OFF.search(before[before.rfind(",") + 1 :]))
            or (re.match(r":|\t[^\W\d]", after) and not is_point)
            or (before[-1:] == "=" and is_lone and not _THROWN.search(lead.split()[-1][:-1]))
            or (is_lone and before.lower() == " roll " and tokens[at + 1 :])
            or (is_lone and "/" in (before, after[:1]) and reading.joint != "/")
            or (is_lone and depth > 0 and (has_rolls or after[:1] == ")"))
            or (is_lone and in_pairs and face)
            or (total == last and is_call and (in_pairs or "," not in before))
            or (total == last and is_pair and before.strip() == "(")
            or (total == last and _ECHOES.search(lead))
            or (is_point and not has_rolls and history.point() in list(total))
            or (said.lower() in ("out", "x") and has_words)
        )
        yield (mark := OFF if is_off else state_as_roll)
        last, has_rolls = (last, has_rolls) if mark == OFF else (total, True)
