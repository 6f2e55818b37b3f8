"""Guessing which tokens of a line are rolls.

These rules may be bold, because the player sees every guess before it is scored. `guess` is the
entry point. It judges each token by the words around it, and then the line as a whole.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ..engine import codes
from ..engine.line import POINTS
from .errors import BET, DATE, LINE_NUMBER, Unsettled
from .history import RollHistory
from .lists import LineRoute
from .marks import TextMark
from .reading import AS_TOTALS, Reading, are_single_dice, bare_numbers, decide_reading
from .tokens import JOINED, OFF, ON, Token, tokens_in
from .words import COUNTED_WORD, CRAPS_TERM, HEADING_WORD, SEVEN_OUT, compile_verbose, is_name

#: The style of a text is judged from this many lines, and this much of each.
_SAMPLE_LINES = 200
MAX_SAMPLED_LENGTH = 500

_CLAUSE_BREAK = compile_verbose(r"[,;:!|()] | \.(?:\ |$) | \ -\ ")
#: Words before a number that is bet on or talked about: "pressed the 6", "waiting on a 9".
_BET_WORDS = compile_verbose(
    r"""\b(?:(?:re)?(?:press|gress|plac)\w*|buy|bought|lay\w*|laid|bet\w*|hop\w*|odds|on|for|to|at
    |of|in|up|down|won|los[te]|paid|only|way|than|need\w*|want\w*|miss\w*|no|playing|if\ .*)
    (?:\ (?:the|my|that|both|an?|hard))?\W*$"""
)
#: Text before a serial number or a signed amount: "Shooter 2", "at table 4", "T3" or " +10".
_SERIAL_PREFIX = compile_verbose(
    rf"^\W*(?:{HEADING_WORD}|drill):?\ *$ | (?:table\ |day\ |\ [-+]|[a-wyz])$"
)
#: Text after a quantity: "8 rolls", "3 drinks", "6 more" or "5/10". Any word that ends in "s" is
#: taken for a plural, but for the ones in the lookahead.
_UNIT = compile_verbose(
    rf"""[-\ ]?(?!wins|loses|craps|press|[wh]?as|t?h?is|ye+s+)(?:{COUNTED_WORD}|[a-z]+s|of|more|way
    |inside|across|each|min\w*|hour|v|ft)\b | /\d\d"""
)
#: Words that introduce the previous roll again: "4-2, point is 6".
_RESTATING_WORDS = compile_verbose(r"point|winner|mark|total|made|by\ rolling|so\ you")
_ROLL_AND_RESULT = compile_verbose(r"\W*(?:(?:7|11)\ wins|sevened)\W*")
_TITLE_WORDS = compile_verbose(
    r"\b(?:strategy|system|method|molly|longest|best|worst|most|average)\b"
)
#: Text after which even a single number is a roll. It may also be the empty start of the line.
_INTRODUCES_A_ROLL = compile_verbose(
    r"(?:point(?:\ is)?|shooter|come.?out|hard|easy|d1|started\ with\ an?|^)\W*$"
)
#: A line that reports one die, such as "Die 1 shows 4".
_SINGLE_DIE_REPORT = compile_verbose(r"^\W*die\W*\d+\D+[1-6]\W*$")
_THROWING_WORDS = compile_verbose(
    r"\b(?:roll(?:ed|s)?|thr[oe]wn?|got|came|shows?|total|out|shooter|dic?e)\b"
)


class TextStyle(NamedTuple):
    """How the whole text seems to be written, including its lines in doubt."""

    reading: Reading = Reading()
    #: Most lines hold several rolls, so a single number in a sentence is probably a remark.
    by_hands: bool = False
    #: Each line reports one die, so two lines make a roll.
    by_single_dice: bool = False


def style_of(
    route: LineRoute, lines: list[str], in_doubt: Mapping[str, str], chosen: str
) -> TextStyle:
    """Return the style of a text, given the lines of its first block.

    `in_doubt` maps each line in doubt to the part of it that may be rolls. `chosen` is the reading
    that the player chose, if any.
    """
    reading = _likely_reading(route, in_doubt, chosen)
    tokens_by_line = [
        tokens_in(in_doubt.get(line, line[:MAX_SAMPLED_LENGTH]), reading)
        for line in lines[:_SAMPLE_LINES]
    ]
    counts = [len(tokens) for tokens in tokens_by_line]
    max_tokens_for_one_roll = 4 if reading.in_pairs else 2
    tokens_in_hands = sum(count for count in counts if count > max_tokens_for_one_roll)
    by_hands = tokens_in_hands > 0.6 * sum(counts)

    has_one_a_line = max(counts) == 1 or all(map(_SINGLE_DIE_REPORT.search, in_doubt.values()))
    may_be_single_dice = has_one_a_line and not route.runs and chosen != AS_TOTALS
    last_faces = [tokens[-1].face for tokens in tokens_by_line if tokens]
    return TextStyle(reading, by_hands, may_be_single_dice and are_single_dice(last_faces))


def _likely_reading(route: LineRoute, in_doubt: Mapping[str, str], chosen: str) -> Reading:
    """Return the route's reading, unless the plain lines are too few to outweigh the others."""
    doubtful_runs = [text for text in in_doubt.values() if _looks_like_a_run(text)]
    plain_count = len(bare_numbers(" ".join(route.runs)).numbers)
    doubtful_count = len(bare_numbers(" ".join(doubtful_runs)).numbers)
    if plain_count < min(6, doubtful_count / 2):
        with suppress(Unsettled):
            return decide_reading(route.runs + doubtful_runs, chosen)
    return route.reading


def _looks_like_a_run(text: str) -> bool:
    bare = bare_numbers(text)
    return len(bare.numbers) > 2 or bool(bare.joints)


def guess(
    text: str,
    tokens: list[Token],
    style: TextStyle,
    history: RollHistory,
    unsettled: list[TextMark],
) -> str:
    """Return a state for each token. `unsettled` has the line's doubts and faults."""
    if style.by_single_dice:
        return OFF * (len(tokens) - 1) + JOINED
    all_off = OFF * len(tokens)
    all_rolls = "".join(token.state_as_roll for token in tokens)
    states = _judge_tokens(text, tokens, style.reading, history)
    if _is_only_a_note(text, tokens, states, style, history):
        states = all_off

    totals = _totals_of(tokens)
    topics = {mark.topic for mark in unsettled}
    if LINE_NUMBER in topics:
        # The first number is a roll in dictation, "6. 8. 5. 7.", and in the round "6: 8 5 6".
        is_dictated = len(re.findall(r"\d\. ", text)) > 1
        first_state = all_rolls[0] if is_dictated or _is_a_round(totals) else OFF
        return first_state + states[1:]
    if BET in topics:
        # A bet lists point numbers in rising order: "5 6 8 9 $44".
        is_a_bet = len(totals) > 1 and list(totals) == sorted(set(totals) & set(POINTS))
        return all_off if is_a_bet else all_rolls
    if DATE in topics:
        return all_rolls if _is_a_round(totals) else all_off
    return states


def _totals_of(tokens: list[Token]) -> bytes:
    return codes.totals(b"".join(token.rolls for token in tokens))


def _is_a_round(totals: bytes) -> bool:
    """Return whether the first total sets a point, and the last is the first to decide it."""
    if len(totals) < 2 or totals[0] not in POINTS:
        return False
    deciding = (totals[0], 7)
    return totals[-1] in deciding and not any(total in deciding for total in totals[1:-1])


def _ends_like_a_hand(tokens: list[Token]) -> bool:
    """Return whether the tokens end with some roll and then a 7."""
    last_two = _totals_of(tokens[-2:])
    return len(last_two) == 2 and last_two[1] == 7


def _is_only_a_note(
    text: str, tokens: list[Token], states: str, style: TextStyle, history: RollHistory
) -> bool:
    """Return whether the line has no rolls at all, although `states` may have some tokens on."""
    label = text.partition(":")[0] if ":" in text else ""
    roll_count = states.count(ON)

    # "Place: 6, 8"
    is_a_term = CRAPS_TERM.search(label) and not re.search(r"\d", label)
    if is_a_term and not _THROWING_WORDS.search(label) and not _ends_like_a_hand(tokens):
        return True
    # "3 point molly" or "Longest: 6 8 9 7"
    if _TITLE_WORDS.search(text) and (label or roll_count < 4):
        return True
    # "5/3" above the first roll is a date.
    if history.is_at_start and re.fullmatch(r"\d[-/]\d", text.strip()):
        return True
    if roll_count != 1:
        return False

    # A single number in a sentence is a remark, unless the words say that it was rolled.
    start = next(token.start for token, state in zip(tokens, states, strict=True) if state != OFF)
    before = text[:start]
    is_reported = not style.by_hands and (_THROWING_WORDS.search(before) or is_name(label))
    return not (
        is_reported
        or _INTRODUCES_A_ROLL.search(before)
        or compile_verbose(SEVEN_OUT).match(text, start)
        or _ROLL_AND_RESULT.fullmatch(text)
    )


class _Candidate(NamedTuple):
    """A possible roll, which is one token or a pair of faces, with the text around it."""

    #: The text of the first token.
    text: str
    #: The text since the previous token. Before the line's first token, it starts with a space.
    before: str
    #: The text up to the next token.
    after: str
    is_pair: bool
    #: The roll's total as one byte, or empty for a 1 that has no partner.
    total: bytes
    face: int
    is_last: bool
    #: True if the token before this candidate is written in words.
    follows_call: bool

    @property
    def lead_in(self) -> str:
        """The part of `before` that is in the candidate's own clause."""
        return _CLAUSE_BREAK.split(self.before.rstrip(": "))[-1]

    @property
    def follows_words(self) -> bool:
        return bool(re.search(r"(?i)[a-z]", self.before))

    @property
    def is_called_the_point(self) -> bool:
        return bool(re.search(r"(?i)point|\bpt\b", self.lead_in))

    @property
    def is_lone_number(self) -> bool:
        """True for digits that are neither in a pair nor after the name of a die."""
        follows_die_name = re.search(r"(?i)\bd(ie ?)?[12]", self.before)
        return self.text.isdecimal() and not self.is_pair and not follows_die_name


def _candidate_at(index: int, text: str, tokens: list[Token]) -> _Candidate:
    token = tokens[index]
    is_last = index + 1 == len(tokens)
    is_pair = token.state_as_roll == JOINED and not is_last
    last_index = index + 1 if is_pair else index
    next_start = tokens[last_index + 1].start if last_index + 1 < len(tokens) else None
    rolls = codes.of_dice(token.face, tokens[last_index].face) if is_pair else token.rolls
    return _Candidate(
        text=text[token.start : token.end],
        before=text[tokens[index - 1].end : token.start] if index else " " + text[: token.start],
        after=text[tokens[last_index].end : next_start],
        is_pair=is_pair,
        total=codes.totals(rolls),
        face=token.face,
        is_last=is_last,
        # For the first token this looks at the last one.
        follows_call=text[tokens[index - 1].start].isalpha(),
    )


def _judge_tokens(text: str, tokens: list[Token], reading: Reading, history: RollHistory) -> str:
    """Return a state for each token, judged by the text next to it."""
    states: list[str] = []
    last_total = history.totals[-1:]
    open_parentheses = 0
    has_rolls = False
    is_in_bet = False
    for index, token in enumerate(tokens):
        if index and tokens[index - 1].state_as_roll == JOINED:
            # The second face of a pair goes with the first.
            states.append(OFF if states[-1] == OFF else ON)
            continue
        candidate = _candidate_at(index, text, tokens)
        open_parentheses += candidate.before.count("(") - candidate.before.count(")")

        # A bet goes on through "pressed the 6 and 8", and through "place 5 6 8" on its own line.
        continues_bet = candidate.before in (" and ", " & ") or not (
            candidate.follows_words or has_rolls or _ends_like_a_hand(tokens)
        )
        is_in_bet = bool(_BET_WORDS.search(candidate.lead_in)) or (is_in_bet and continues_bet)
        # "(3)", or a number in a remark such as "6 8 (missed 9 again)".
        is_aside = open_parentheses > 0 and (has_rolls or candidate.after.startswith(")"))
        # "point is 6" at the start of a line, when the point is 6 already.
        may_state_point = candidate.is_called_the_point and not has_rolls

        is_off = (
            is_in_bet
            or _is_quantity_or_label(candidate)
            or (candidate.is_lone_number and (is_aside or _is_stray_number(candidate, reading)))
            or (candidate.total == last_total and _restates_last_roll(candidate, reading))
            or (may_state_point and history.point() in list(candidate.total))
            # "out" and "x" are seven-outs after a number, but not in "cashed out".
            or (candidate.text.lower() in ("out", "x") and candidate.follows_words)
        )
        state = OFF if is_off else token.state_as_roll
        states.append(state)
        if state != OFF:
            last_total = candidate.total
            has_rolls = True
    return "".join(states)


def _is_quantity_or_label(candidate: _Candidate) -> bool:
    # "8 rolls"
    if _UNIT.match(candidate.after):
        return True
    # "Shooter 2"
    since_last_comma = candidate.before.rpartition(",")[2]
    if candidate.text.isdecimal() and _SERIAL_PREFIX.search(since_last_comma):
        return True
    # "3: Mike", or a number before a tab and a word. The 6 of "point 6: 8 5" is a roll.
    return bool(re.match(r":|\t[^\W\d]", candidate.after)) and not candidate.is_called_the_point


def _is_stray_number(candidate: _Candidate, reading: Reading) -> bool:
    """Return whether a lone number is something other than a roll."""
    before = candidate.before
    # "bet=5", but not "total=5"
    if before.endswith("="):
        variable = candidate.lead_in.split()[-1].removesuffix("=")
        if not _THROWING_WORDS.search(variable):
            return True
    # The 3 of "Roll 3 was 8"
    if before.lower() == " roll " and not candidate.is_last:
        return True
    # "5/9" is a date or a fraction, unless slashes separate the text's rolls or faces.
    if (before == "/" or candidate.after.startswith("/")) and reading.joint != "/":
        return True
    # A single face among pairs
    return reading.in_pairs and bool(candidate.face)


def _restates_last_roll(candidate: _Candidate, reading: Reading) -> bool:
    """Return whether a candidate with the previous roll's total only says that roll again."""
    # "4-4 hard 8" or "11 yo". Among totals, "11, yo" is two rolls.
    is_call = candidate.text[0].isalpha() and (
        candidate.follows_words or not candidate.follows_call
    )
    if is_call and (reading.in_pairs or "," not in candidate.before):
        return True
    # "8 (4-4)"
    if candidate.is_pair and candidate.before.strip() == "(":
        return True
    return bool(_RESTATING_WORDS.search(candidate.lead_in))
