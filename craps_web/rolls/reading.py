"""Deciding whether a text's bare numbers are pairs of die faces or totals.

The decision is made once, from the first block that holds rolls, and applies to the whole text.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..engine import codes
from .errors import READING, Problem, Unsettled
from .words import EXPLICIT_PAIR, EXPLICIT_ROLL, compile_verbose, to_number

AS_PAIRS = "pairs"
AS_TOTALS = "totals"
READINGS = (AS_PAIRS, AS_TOTALS)
#: Takes the place of a reading's name when the evidence fits both readings.
_UNDECIDED = ""

#: What may stand between the two faces of a pair: "2,4", "2 - 4", "2 and a 4" or "2 4".
JOINT = compile_verbose(r"""\ ?(?:[-+,/:;|&x\t]|and(?:\ an?)?)\ ? | \ | ["'][,;\t]\ ?["']""")
#: Two faces that are run together, such as "34". Their joint is the empty string.
TWO_FACES = re.compile("[1-6]{2}")
#: With these joints, "3-4" is one roll even among totals.
_JOINTS_OF_BOTH_READINGS = ("-", "+")

# These layouts take the place of a joint.
TOTAL_LAST = "total last"  # Each line is like "2,4,6".
TOTAL_FIRST = "total first"  # Each line is like "6,2,4".
ONE_DIE_A_LINE = "one die a line"

_TOTALS_HEADER = compile_verbose(r"\W*(?:dice\W?|roll\W?)?(?:total|sum)s?\W*")
_PAIRS_HEADER = compile_verbose(r"\W*(?:dice|pairs?|faces)\W*")
#: Only about 1 list of totals in 200 has this many numbers with none above 6.
_TOO_MANY_LOW_TOTALS = 6
_SAMPLE_ROWS = 200


class Reading(NamedTuple):
    #: AS_PAIRS or AS_TOTALS.
    name: str = AS_TOTALS
    #: Among pairs, what stands between two faces, or one of the layouts TOTAL_FIRST, TOTAL_LAST and
    #: ONE_DIE_A_LINE. Among totals, a dash or a slash that stands between rolls, as in "6-8-7", or
    #: else nothing.
    joint: str = ""
    #: The end of the sentence "Read as pairs because ...".
    reason: str = ""
    #: True in a table's cells or JSON's values, where a lone "2-5" cannot be a date.
    in_cells: bool = False

    @property
    def in_pairs(self) -> bool:
        return self.name == AS_PAIRS


class BareNumbers(NamedTuple):
    """The numbers of a text that are not part of an explicit roll such as "hard 8" or "2+4=6"."""

    numbers: list[int]
    #: The text before, between and after the numbers.
    gaps: list[str]
    #: The joint of each two faces that are set apart from their neighbors, as in "2,4 1,1".
    joints: list[str]


def bare_numbers(text: str) -> BareNumbers:
    # Each explicit roll becomes "!", which is never a joint.
    text = re.sub(" +", " ", EXPLICIT_ROLL.sub("!", f"\n{text}\n"))
    parts = re.split(r"(\d+)(?:\.0+)?", text)
    numbers = [to_number(digits) for digits in parts[1::2]]
    gaps = parts[::2]
    joints = []
    for index, pair in enumerate(pairwise(numbers)):
        before, gap, after = gaps[index : index + 3]
        outer_gaps = {before.rpartition("!")[2], after.partition("!")[0]}
        are_faces = 0 < min(pair) <= max(pair) < 7
        if are_faces and JOINT.fullmatch(gap) and not outer_gaps & {gap, "-"}:
            joints.append(gap)
    return BareNumbers(numbers, gaps, joints)


def decide_reading(
    runs: Sequence[str], chosen: str = "", header: str = "", line: int = 1, confirmed: bytes = b""
) -> Reading:
    """Return the reading of these runs. Raises Unsettled, for `line`, if both readings fit.

    `chosen` is the reading that the player chose, if any. `header` is the line or the column name
    above the runs. `confirmed` holds the rolls that the player confirmed in an earlier draft.
    """
    sample = _RunSample(runs)
    confirmed_pairs = sum(map(codes.has_faces, confirmed))
    confirmed_totals = len(confirmed) - confirmed_pairs

    if chosen:
        name, reason = chosen, "you chose it"
    elif _TOTALS_HEADER.fullmatch(header):
        name, reason = AS_TOTALS, "the header says so"
    elif _PAIRS_HEADER.fullmatch(header) and sample.numbers and max(sample.numbers) <= 6:
        name, reason = AS_PAIRS, "the header says so"
    elif sample.has_one_face_a_line and are_single_dice(sample.numbers):
        message = "Each line holds one number, and none is above 6. What are they?"
        options = {AS_PAIRS: "Single dice: two lines make a roll", AS_TOTALS: "Totals"}
        raise Unsettled(Problem(line, message, READING, options))
    elif confirmed_totals > confirmed_pairs and sample.could_be_totals():
        name = AS_TOTALS if confirmed_totals >= sample.pair_count else _UNDECIDED
        reason = "the confirmed rolls are totals"
    else:
        name, reason = _reading_by_shape(sample)

    if name == _UNDECIDED and confirmed_pairs > confirmed_totals:
        name, reason = AS_PAIRS, "the confirmed rolls are pairs"
    if name == _UNDECIDED:
        message = "These numbers can be pairs of die faces or totals, and nothing says which."
        raise Unsettled(Problem(line, message, READING, {AS_PAIRS: "Pairs", AS_TOTALS: "Totals"}))
    return Reading(name, sample.joint_for(name), reason)


class _RunSample:
    """Measurements of the runs from which the reading is decided."""

    def __init__(self, runs: Sequence[str]) -> None:
        self.text = "\n".join(runs)
        self.numbers, gaps, self._joints = bare_numbers(self.text)
        #: The bare numbers of each of the first runs.
        self.rows = [bare_numbers(run).numbers for run in runs[:_SAMPLE_ROWS]]
        row_lengths = {len(row) for row in self.rows}
        self.has_one_face_a_line = row_lengths == {1} and max(self.numbers) <= 6

        self._gap_counts = Counter(filter(JOINT.fullmatch, gaps))
        self._usual_gap = max(self._gap_counts, key=self._gap_counts.__getitem__, default=" ")
        #: The most frequent joint. A space loses a tie.
        self._usual_joint = max(
            sorted(set(self._joints)) or [self._usual_gap],
            key=lambda joint: (self._joints.count(joint), joint != " "),
        )
        self._explicit_pairs = len(compile_verbose(EXPLICIT_PAIR).findall(self.text))
        self._joined_pairs = self._joints.count(self._usual_joint)
        self.pair_count = self._joined_pairs + self._explicit_pairs
        #: The joint or the layout that applies if the numbers are pairs.
        self.pair_joint = self._find_pair_joint()

    def _find_pair_joint(self) -> str:
        if len(self.numbers) >= 6:
            for layout, total_index in ((TOTAL_LAST, 2), (TOTAL_FIRST, 0)):
                if holds_for_most(
                    [_is_dice_and_totals(row, total_index) for row in self.rows], bool
                ):
                    return layout
        look_run_together = holds_for_most(
            self.numbers, lambda number: TWO_FACES.fullmatch(str(number))
        )
        if look_run_together and not self._explicit_pairs:
            # 11 and 12 are totals too, so they prove nothing beside lower numbers.
            is_past_totals = max(self.numbers) > 12 or min(self.numbers) > 10
            if is_past_totals:
                return ""
        return self._usual_joint

    def has_mostly_pairs(self) -> bool:
        """Return whether the pairs outweigh the numbers that are in no pair."""
        unpaired = len(self.numbers) - 2 * self._joined_pairs
        if any(len(row) > 1 and min(row) > 6 for row in self.rows):
            # A line such as "8 9" has no face at all, which counts against pairs once more.
            unpaired += 1
        if not unpaired or self._usual_joint not in _JOINTS_OF_BOTH_READINGS:
            weight = 2.0
        elif re.search(r"(\d)[-+](?!\1)", self.text):
            # "3-4" also appears among totals, so it is weaker evidence than "3,4".
            weight = 0.9
        else:
            # "3-3" is how lists of totals write a hardway, so it is no evidence.
            weight = 0.0
        return weight * self.pair_count >= max(1, unpaired)

    def could_be_totals(self) -> bool:
        if not self.numbers or self.pair_joint in _JOINTS_OF_BOTH_READINGS:
            return False
        return all(2 <= number <= 12 for number in self.numbers)

    def joint_for(self, name: str) -> str:
        """Return `Reading.joint` for the reading with this name."""
        if name == AS_PAIRS:
            return ONE_DIE_A_LINE if self.has_one_face_a_line else self.pair_joint
        gap = self._usual_gap
        separates_totals = gap in ("-", "/") and self._gap_counts[gap] > 2 * len(self._joints)
        return gap if separates_totals else ""


def _reading_by_shape(sample: _RunSample) -> tuple[str, str]:
    """Return the name of the reading that the numbers alone suggest, and the reason."""
    numbers, rows = sample.numbers, sample.rows

    # "2,4,6" on every line. Three totals such as "3,4,7" can add up by chance.
    if sample.pair_joint in (TOTAL_FIRST, TOTAL_LAST):
        may_be_hands = 1 not in numbers and all(row[-1:] == [7] for row in rows)
        return _UNDECIDED if may_be_hands else AS_PAIRS, "its lines hold two dice and their total"

    # "34 52 11". A list that is mostly 11 and 12 could be totals.
    if not sample.pair_joint:
        is_sure = holds_for_most(numbers, lambda number: number > 12, share=0.3)
        return AS_PAIRS if is_sure else _UNDECIDED, "its numbers are two die faces run together"

    # "2,4 1,1 3,4"
    if sample.has_mostly_pairs():
        return AS_PAIRS, "most of its groups hold two die faces"

    # "6 8 9 7" has too many numbers above 6, and "4 5 4" has an odd count.
    are_mostly_faces = holds_for_most(numbers, lambda number: number <= 6, share=0.7)
    if not are_mostly_faces or not holds_for_most(rows, lambda row: len(row) % 2 == 0):
        return AS_TOTALS, "its numbers fit totals and not pairs of die faces"

    # "2 4 1 1 3 4". No total is 1.
    if numbers.count(1) > sum(number > 6 for number in numbers):
        return AS_PAIRS, "its numbers fit die faces and not totals"

    # "4 5 6 7" and "6, 5, 7 out" are totals, but "4 5 6 6" could be either.
    is_sure = max(numbers) > 6 or bool(EXPLICIT_ROLL.search(sample.text))
    return AS_TOTALS if is_sure else _UNDECIDED, "its numbers fit totals best"


def are_single_dice(numbers: Sequence[int]) -> bool:
    """Return whether numbers that stand one to a line are more likely faces than totals."""
    is_enough = len(numbers) >= _TOO_MANY_LOW_TOTALS or (1 in numbers and len(numbers) > 1)
    return is_enough and all(1 <= number <= 6 for number in numbers)


def _is_dice_and_totals(numbers: list[int], total_index: int) -> bool:
    """Return whether each three numbers are two faces and, at `total_index`, their total."""

    def adds_up(group: list[int]) -> bool:
        return len(group) == 3 and 2 * group[total_index] == sum(group) and sorted(group)[1] <= 6

    groups = [numbers[start : start + 3] for start in range(0, len(numbers), 3)]
    return bool(groups) and all(map(adds_up, groups))


def holds_for_most(
    items: Sequence[Any], holds: Callable[[Any], object], share: float = 0.501
) -> bool:
    """Return whether `holds` is true of at least this share of the items, and of at least one."""
    return sum(bool(holds(item)) for item in items) >= max(1, share * len(items))
