"""How a text is written, settled once from its first stretch."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from . import codes
from .codes import AS_PAIRS, AS_TOTALS
from .errors import Ambiguous, Fault
from .groups import RUN_TOGETHER, SYMBOL_PAIRS, Group, as_pairs, as_totals, total_code
from .holds import Holds, Line
from .words import ROLL_LABEL

SAMPLE_LINES = 2000
_CANDIDATES = (Holds.ROLLS, Holds.MAYBE_ROLLS, Holds.STATEMENT, Holds.FAULT)
_SUMS = ("total", "sum")
CHOSEN = "you chose that reading"

# A row number, which may have nothing but a space or a comma behind it.
_COUNTER = re.compile(
    r"[ \t]{0,20}+(?P<before>(?:[A-Za-z]{2,12} )?[#\"]?)(?P<number>\d{1,9}+)"
    r"(?P<after>\"?(?: - |[ \t,;|)])|:(?![0-5]\d)|\.(?!0))(?=.*\S)"
)


class Style(NamedTuple):
    reading: str = AS_PAIRS
    #: Finishes the sentence "Read as pairs because...". Empty until the style is settled.
    because: str = ""
    transcript: bool = False
    #: Matches the row number that each line starts with.
    counter: re.Pattern[str] | None = None
    #: Lines start "1.", "2.", so such a number is no roll.
    numbered: bool = False
    #: Labels that recur, so that even one number after them is a roll.
    labels: frozenset[str] = frozenset()
    #: Hands follow a name and a colon.
    named: bool = False
    #: Most lines hold a single number, or a whole hand.
    singles: bool = False
    hands: bool = False
    #: Totals are parted by slashes, so 3/4 is no date.
    slashed: bool = False
    #: Rolls usually come with words.
    wordy: bool = False
    #: Each line is die, die, total.
    summed: bool = False
    run_together: bool = False
    #: What stands between the two dice of a pair.
    joints: frozenset[str | None] = frozenset()

    def trusts(self, line: Line) -> bool:
        """Whether numbers that came with words are written as this list writes its rolls."""
        if line.label:
            return line.label in self.labels or (self.named and line.label not in _SUMS)
        return self.wordy


def settle_style(texts: list[str], choice: str | None, read: Callable[[str], Line]) -> Style | None:
    """None if nothing here looks like a roll. Raises Ambiguous if the reading is truly open."""
    candidates = (text for text in texts if read(text).holds in _CANDIDATES)
    sample = list(islice(candidates, SAMPLE_LINES))
    if not sample:
        return None
    counter = _find_counter(sample, read)
    lines = [read(counter.sub("", text) if counter else text) for text in sample]

    plain = [line for line in lines if line.holds is Holds.ROLLS]
    stated = [line for line in lines if line.holds is Holds.STATEMENT]
    maybe = [line for line in lines if line.holds is Holds.MAYBE_ROLLS]
    # A lone number in a transcript is a bet that someone typed.
    faces_stated = any(line.has_sure_pair for line in stated)
    loose = sum(line.size for line in plain if line.size > faces_stated and not line.label)
    transcript = bool(stated) and len(stated) * (1 + faces_stated) >= loose
    style = Style(transcript=True) if transcript else _wording(plain, maybe)
    voters = stated if transcript else plain + [line for line in maybe if style.trusts(line)]

    def most(holds: Callable[[Line], object]) -> bool:
        return 2 * sum(bool(holds(line)) for line in voters) > len(voters)

    groups = [group for line in voters for group in line.groups]
    tokens = Counter(token for group in groups for token in group.tokens)
    summed = sum(map(_is_sum, voters)) > 1 and most(_is_sum)
    if choice:
        reading, because = choice, CHOSEN
    elif transcript:
        reading = AS_PAIRS if faces_stated else AS_TOTALS
        because = "the text is a program's report of its rolls"
    elif summed:
        reading, because = AS_PAIRS, "its lines hold two die faces and their total"
    else:
        reading, because = _by_shape(groups, tokens, any(line.quoted for line in voters))
    numbers = [int(line.numbering) for line in voters if line.numbering]
    return style._replace(
        reading=reading,
        because=because,
        counter=counter,
        numbered=len(numbers) > 1 and counts_up(numbers),
        singles=most(lambda line: line.size == 1),
        hands=most(lambda line: line.is_telling),
        slashed=2 * sum(len(g.tokens) for g in groups if "/" in g.text) > tokens.total(),
        summed=summed and reading == AS_PAIRS,
        run_together=2 * sum(tokens[token] for token in RUN_TOGETHER) > tokens.total(),
        joints=frozenset(group.joint for group in groups) - {None},
    )


def _wording(plain: list[Line], maybe: list[Line]) -> Style:
    """Which of the lines that have words beside their numbers are rolls."""
    # Beside other rolls, a "Total:" repeats what the dice have said.
    ignored = ("", *_SUMS) if plain else ("",)
    labels = Counter(line.label for line in maybe if line.label not in ignored)
    unlabelled = [line for line in maybe if not line.label]
    mostly_labelled = labels.total() >= max(3, len(plain)) or not plain
    return Style(
        labels=frozenset(label for label, n in labels.items() if n > 1 or mostly_labelled),
        named=any(line.label and not ROLL_LABEL.fullmatch(line.label) for line in plain),
        wordy=len(unlabelled) >= max(3, len(plain))
        or (not plain and not labels and sum(line.size for line in unlabelled) > 1),
    )


def _find_counter(sample: list[str], read: Callable[[str], Line]) -> re.Pattern[str] | None:
    """The row numbers, if the lines' first numbers count up as rolls would not by chance."""
    rows = [text for text in sample if read(text).holds is not Holds.STATEMENT][:60]
    found = [match for text in rows if (match := _COUNTER.match(text))]
    forms = Counter(match.group("before", "after") for match in found)
    if len(found) < 2:
        return None
    # Only the usual form is taken off, so that a line without its number keeps its first roll.
    ((before, after), usual), *_ = forms.most_common()
    numbers = [int(match["number"]) for match in found]
    if usual < 0.8 * len(rows) or not counts_up(numbers):
        return None
    counter = re.compile(rf"^[ \t]{{0,20}}+{re.escape(before)}\d{{1,9}}+{re.escape(after)}", re.M)
    if (max(numbers) > 12 and len(found) > 2) or len(found) > 8:
        return counter
    # 1,4 and 2,5 count up too, but are pairs.
    pairs = sum(
        _fits(read(text).groups, AS_PAIRS) and not _is_sum(read(counter.sub("", text)))
        for text in rows
    )
    return counter if numbers[0] <= 1 and 2 * pairs < len(rows) else None


def counts_up(numbers: list[int]) -> bool:
    """Row numbers, which may skip a few or start again at 1 for each shooter."""
    steps = sum(after in (before + 1, 1) and after != before for before, after in pairwise(numbers))
    return steps >= 0.8 * (len(numbers) - 1)


def _is_sum(line: Line) -> bool:
    tokens = line.tokens
    if len(tokens) != 3 or (tokens[0], tokens[1]) not in codes.OF_FACES:
        return False
    return tokens[2] == str(int(tokens[0]) + int(tokens[1]))


def _by_shape(groups: list[Group], tokens: Counter[str], quoted: bool) -> tuple[str, str]:
    pairs = sum(group.tokens in codes.OF_FACES for group in groups)
    symbols = sum(tokens[token] for token in SYMBOL_PAIRS)
    most_groups = 2 * (pairs + symbols) > len(groups)
    half_the_numbers = 2 * (2 * pairs + symbols) >= tokens.total()
    quoted_twos = quoted and all(len(group.tokens) == 2 for group in groups)
    if most_groups or half_the_numbers or quoted_twos:
        return AS_PAIRS, "most of its groups hold two die faces"
    if 2 * sum(tokens[token] for token in RUN_TOGETHER if not total_code(token)) > tokens.total():
        return AS_PAIRS, "most of its numbers are two die faces run together"
    fit_pairs, fit_totals = _fits(groups, AS_PAIRS), _fits(groups, AS_TOTALS)
    if fit_pairs and fit_totals:
        raise Ambiguous
    if not fit_pairs and not fit_totals:
        # Take the reading with the fewer misfits, whose errors are the likelier to be true.
        no_faces = sum(n for token, n in tokens.items() if not re.fullmatch("[1-6]{1,2}", token))
        no_partner = sum(len(group.tokens) % 2 for group in groups if len(group.tokens[0]) == 1)
        no_totals = sum(n for token, n in tokens.items() if not total_code(token))
        fit_pairs = no_faces + no_partner <= no_totals and no_faces < 0.3 * tokens.total()
    if fit_pairs:
        return AS_PAIRS, "its numbers fit die faces and not totals"
    return AS_TOTALS, "its numbers fit totals and not pairs of die faces"


def _fits(groups: Sequence[Group], reading: str) -> bool:
    try:
        as_pairs(groups, run_together=True) if reading == AS_PAIRS else as_totals(groups)
    except Fault:
        return False
    return True
