"""Pairs or totals: how a text's bare numbers are read, settled once from its first stretch."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ..engine import codes
from .errors import READING, Problem, Unsettled
from .words import SPELLED_OUT, STATED, pattern

READINGS = AS_PAIRS, AS_TOTALS = "pairs", "totals"
JOINT = pattern(r"""\ ?(?:[-+,/:;|&x\t]|and(?:\ an?)?)\ ? | \ | ["'][,;\t]\ ?["']""")
TWO_FACES = re.compile("[1-6]{2}")
#: In place of a joint, where each line is two dice and their total.
TOTAL_LAST, TOTAL_FIRST = "total last", "total first"
#: In place of a joint, where each two lines are the dice of one roll.
ONE_DIE_A_LINE = "one die a line"
#: So many numbers from 2 to 6, with no higher one, are totals in about 1 list of 200.
_TOO_MANY_LOW_TOTALS = 6


class Reading(NamedTuple):
    name: str = AS_TOTALS
    #: What stands between two faces, or a dash or slash that stands between totals.
    joint: str = ""
    #: Finishes the sentence "Read as pairs because...".
    because: str = ""
    #: Under a header, a lone 2-5 is no date.
    in_cells: bool = False

    @property
    def in_pairs(self) -> bool:
        return self.name == AS_PAIRS


def settle(
    runs: Sequence[str], chosen: str = "", header: str = "", line: int = 1, confirmed: bytes = b""
) -> Reading:
    """The reading of these runs. Raises Unsettled, at `line`, if both readings fit.

    `header` is the name above the runs, and `confirmed` the rolls of the text's confirmed lines.
    """
    numbers, gaps, joints = taken_apart(text := "\n".join(runs))
    rows, stated = [taken_apart(run)[0] for run in runs[:200]], len(pattern(STATED).findall(text))
    (usual, uses), *_ = [*Counter(filter(JOINT.fullmatch, gaps)).most_common(1), (" ", 0)]
    joint = max(sorted({*joints}) or [usual], key=lambda gap: (joints.count(gap), gap != " "))
    pairs, others = joints.count(joint) + stated, len(numbers) - 2 * joints.count(joint)
    others += any(row[1:] and min(row) > 6 for row in rows)
    # 3-4 is one roll in either reading, so it says less than 3,4 does, and 3-3 says nothing.
    is_mixed = joint in ("-", "+") and others
    weight = 0.9 * bool(re.search(r"(\d)[-+](?!\1)", text)) if is_mixed else 2
    if not stated and most(numbers, lambda n: TWO_FACES.fullmatch(str(n))):
        joint = "" if max(numbers) > 12 or min(numbers) > 10 else joint
    for place, at in ((TOTAL_FIRST, 0), (TOTAL_LAST, 2)):
        joint = place if numbers[5:] and most([_has_sums(row, at) for row in rows], bool) else joint
    is_one_die_a_line = {len(row) for row in rows} == {1} and max(numbers) <= 6
    confirmed_pairs = sum(map(codes.has_faces, confirmed))
    confirmed_totals = len(confirmed) - confirmed_pairs
    if chosen or pattern(r"\W*(?:dice\W?|roll\W?)?(?:total|sum)s?\W*").fullmatch(header):
        name, because = chosen or AS_TOTALS, "you chose it" if chosen else "the header says so"
    elif pattern(r"\W*(?:dice|pairs?|faces)\W*").fullmatch(header) and max(numbers or [7]) < 7:
        name, because = AS_PAIRS, "the header says so"
    elif is_one_die_a_line and are_single_dice(numbers):
        why = "Each line holds one number, and none is above 6. What are they?"
        options = {AS_PAIRS: "Single dice: two lines make a roll", AS_TOTALS: "Totals"}
        raise Unsettled(Problem(line, why, READING, options))
    elif confirmed_totals > confirmed_pairs and numbers and _could_be_totals(numbers, joint):
        is_sure = confirmed_totals >= pairs
        name, because = AS_TOTALS if is_sure else "", "the confirmed rolls are totals"
    elif joint in (TOTAL_FIRST, TOTAL_LAST):
        # Hands such as 3,4,7 add up by chance.
        by_chance = 1 not in numbers and all(row[-1:] == [7] for row in rows)
        name, because = "" if by_chance else AS_PAIRS, "its lines hold two dice and their total"
    elif not joint:
        is_sure = most(numbers, lambda n: n > 12, 0.3)
        name, because = AS_PAIRS if is_sure else "", "its numbers are two die faces run together"
    elif weight * pairs >= max(1, others):
        name, because = AS_PAIRS, "most of its groups hold two die faces"
    elif not most(numbers, lambda n: n < 7, 0.7) or not most(rows, lambda row: len(row) % 2 == 0):
        name, because = AS_TOTALS, "its numbers fit totals and not pairs of die faces"
    elif numbers.count(1) > sum(n > 6 for n in numbers):
        name, because = AS_PAIRS, "its numbers fit die faces and not totals"
    else:
        # Beside a call, as in "6, 5, 7 out", each number is a roll.
        is_sure = max(numbers) > 6 or bool(SPELLED_OUT.search(text))
        name, because = AS_TOTALS if is_sure else "", "its numbers fit totals best"
    if not name and confirmed_pairs > confirmed_totals:
        name, because = AS_PAIRS, "the confirmed rolls are pairs"
    if not name:
        why = "These numbers can be pairs of die faces or totals, and nothing says which."
        raise Unsettled(Problem(line, why, READING, {AS_PAIRS: "Pairs", AS_TOTALS: "Totals"}))
    if name == AS_PAIRS and is_one_die_a_line:
        return Reading(name, ONE_DIE_A_LINE, because)
    is_dashed = usual in ("-", "/") and uses > 2 * len(joints)
    return Reading(name, joint if name == AS_PAIRS else usual if is_dashed else "", because)


def are_single_dice(numbers: Sequence[int]) -> bool:
    """Whether numbers that stand one to a line are more likely faces than totals."""
    is_enough = len(numbers) >= _TOO_MANY_LOW_TOTALS or (1 in numbers and len(numbers) > 1)
    return is_enough and all(1 <= number <= 6 for number in numbers)


def _could_be_totals(numbers: Sequence[int], joint: str) -> bool:
    """3-4 is a pair in either reading, so a text of those is not read better as totals."""
    return joint not in ("-", "+") and all(2 <= number <= 12 for number in numbers)


def taken_apart(text: str) -> tuple[list[int], list[str], list[str]]:
    """Its bare numbers, the gaps around them, and the joint of each two faces that stand apart."""
    parts = re.split(r"(\d+)(?:\.0+)?", re.sub(" +", " ", SPELLED_OUT.sub("!", f"\n{text}\n")))
    numbers, gaps, joints = [int(digits[:12]) for digits in parts[1::2]], parts[::2], []
    for at, pair in enumerate(pairwise(numbers)):
        before, gap, after = gaps[at : at + 3]
        sides = {before.rpartition("!")[2], after.partition("!")[0]}
        if 0 < min(pair) <= max(pair) < 7 and JOINT.fullmatch(gap) and not sides & {gap, "-"}:
            joints.append(gap)
    return numbers, gaps, joints


def _has_sums(numbers: list[int], at: int) -> bool:
    threes = [numbers[start : start + 3] for start in range(0, len(numbers), 3)]
    return most(threes, lambda t: t[2:] and 2 * t[at] == sum(t) and sorted(t)[1] < 7, 1)


def most(items: Sequence[Any], holds: Callable[[Any], object], share: float = 0.501) -> bool:
    return sum(bool(holds(item)) for item in items) >= max(1, share * len(items))


def counts_up(numbers: Sequence[int]) -> bool:
    """Row numbers, which may skip a few or start again at 1 for each shooter."""
    return most([*pairwise(numbers)], lambda n: n[1] == n[0] + 1 or n[1] == 1 < n[0], 0.8)
