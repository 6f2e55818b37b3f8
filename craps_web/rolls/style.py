"""How a text writes its rolls, settled once from its first stretch."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from . import codes, words
from .codes import AS_PAIRS, AS_TOTALS
from .errors import READING, Problem, Unsettled
from .grammar import DASHES, Clause, is_dice
from .tokens import BARE, CALLED, STATED, Kind, Token

CHOSEN = "you chose that reading"
_OPEN = "These numbers can be pairs of die faces or totals, and nothing says which."

_Item = TypeVar("_Item")


class Style(NamedTuple):
    reading: str = AS_TOTALS
    #: Finishes the sentence "Read as pairs because...".
    because: str = ""
    is_transcript: bool = False
    #: What usually stands between two dice, and what stands between totals.
    joints: frozenset[str] = frozenset()
    partings: frozenset[str] = frozenset()
    #: Pairs are written as 34.
    run_together: bool = False
    #: Where the total stands, if each line is two dice and their total.
    total_at: int | None = None
    #: Some bare numbers can only be totals, so the others may be too.
    has_totals: bool = False
    #: Whether lines hold several rolls, start with a name, end in words, or say "Total".
    hands: bool = False
    named: bool = False
    remarked: bool = False
    totalled: bool = False
    #: The shapes that several clauses have, and those that count off, as "Try 1" and "Try 2" do.
    recurring: frozenset[str] = frozenset()
    counting: frozenset[str] = frozenset()
    #: The names that stand before a whole hand, or one that goes on below.
    shooters: frozenset[str] = frozenset()
    #: The last clause of rolls, whose hand may be unfinished.
    last: str = ""

    @property
    def in_pairs(self) -> bool:
        return self.reading == AS_PAIRS


def survey(clauses: Sequence[Clause], chosen: str, heading: str, line: int) -> Style:
    """`heading` stands above the clauses, on or before `line`. Raises Unsettled for the reading."""
    alike: dict[str, list[list[int]]] = {}
    for clause in clauses:
        alike.setdefault(clause.shape, []).append(clause.numbers)
    counting = {key for key, runs in alike.items() if key != "#" and _count_off(runs)}
    clauses = [clause for clause in clauses if not clause.has_term and clause.shape not in counting]
    likely = [clause for clause in clauses if clause.is_about_rolls or clause.has_name]
    voters = [c for c in likely if c.size > 1 or is_dice(c.run[0]) or not (c.lead or c.remark)]
    voters = voters or likely or clauses
    tokens = [token for clause in voters for token in clause.run]
    numbers = [number for token in tokens if token.kind in BARE for number in token.numbers]

    sums = (at for at in (2, 0) if most(voters, lambda clause: is_sum(clause.numbers, at)))  # noqa: B023
    total_at = next(sums, None) if len(numbers) > 5 else None
    name = re.sub(r"[\W_]", "", heading)
    is_named_total = words.FIELD_NAMES["total"].fullmatch(name)
    if chosen or (is_named_total and "," not in heading):
        reading, because = chosen or AS_TOTALS, CHOSEN if chosen else "the header says so"
    elif total_at is None:
        reading, because = _vote(voters, tokens, numbers)
    else:
        # Hands such as 3,4,7 add up by chance.
        by_chance = all(clause.numbers[-1:] == [7] for clause in voters) and 1 not in numbers
        reading, because = "" if by_chance else AS_PAIRS, "its lines hold two dice and their total"
    is_open = not reading or (not chosen and max(numbers, default=7) <= 6)
    if is_open and reading != AS_PAIRS and words.FIELD_NAMES["dice"].fullmatch(name):
        reading, because = AS_PAIRS, "the header says so"
    if not reading:
        raise Unsettled(Problem(line, _OPEN, READING, {AS_PAIRS: "Pairs", AS_TOTALS: "Totals"}))

    joints = Counter(token.joint for token in tokens if is_dice(token))
    partings = {token.gap for token in tokens if token.kind is not Kind.PAIR}
    sure = [token for token in tokens if chosen or is_named_total or not is_dice(token)]
    return Style(
        reading,
        because,
        joints=frozenset(j for j, n in joints.items() if j != "/" or 2 * n > joints.total()),
        partings=frozenset(partings | {token.joint for token in sure} - {*DASHES, "/"}),
        run_together=most(numbers, lambda number: number in (11, 12) or is_run_together(number)),
        total_at=total_at if reading == AS_PAIRS else None,
        has_totals=any(t.kind is Kind.NUMBER and 7 < t.numbers[0] < 11 for t in tokens),
        hands=most(likely, lambda c: c.size > 1, 0.5) or any(c.is_a_hand for c in likely),
        named=most(likely, lambda clause: clause.has_name),
        remarked=len(likely) > 2 and most(likely, lambda clause: clause.remark),
        totalled=most(clauses, lambda clause: clause.run[0].kind is Kind.TOTAL),
        recurring=frozenset(key for key, runs in alike.items() if len(runs) > 1),
        counting=frozenset(counting),
        shooters=frozenset(
            c.heading
            for c, after in pairwise([*likely, *likely[-1:]])
            if c.has_name and (c.is_a_hand or after.is_about_rolls)
        ),
        last=likely[-1].text if likely else "",
    )


def most(items: Sequence[_Item], holds: Callable[[_Item], object], share: float = 0.501) -> bool:
    return sum(bool(holds(item)) for item in items) >= max(1, share * len(items))


def counts_up(numbers: Sequence[int]) -> bool:
    """Row numbers, which may skip a few or start again at 1 for each shooter."""
    steps = list(pairwise(numbers))
    return most(steps, lambda step: step[1] == step[0] + 1 or step[1] == 1 < step[0], 0.8)


def is_sum(numbers: list[int], total_at: int) -> bool:
    """Whether the numbers are threes, each two faces and their total."""
    threes = [numbers[at : at + 3] for at in range(0, len(numbers), 3)]
    return len(numbers) % 3 == 0 and most(
        threes, lambda three: 2 * three[total_at] == sum(three) and sorted(three)[1] <= 6, 1
    )


def is_run_together(number: int = 0) -> bool:
    """Two faces that cannot be a total."""
    return number > 12 and bool(codes.of_dice(*divmod(number, 10)))


def _count_off(runs: list[list[int]]) -> bool:
    numbers = [run[0] for run in runs if len(run) == 1]
    return len(numbers) == len(runs) and numbers[0] <= 1 and counts_up(numbers)


def _vote(voters: Sequence[Clause], tokens: list[Token], numbers: list[int]) -> tuple[str, str]:
    """The reading and the reason for it, or neither if both readings fit."""
    pairs = [t for t in tokens if t.kind in STATED or is_dice(t) or (t.joint and t.held_by == '"')]
    # 3-3 is one roll in either reading, so it says less than 3,3 does, and less again than 3-4.
    for_pairs = sum(1 if token.joint in DASHES else 2 for token in pairs)
    for_totals = sum(t.kind in BARE for t in tokens) - sum(t.kind in BARE for t in pairs)
    if for_totals and all(t.text in ("2-2", "3-3", "4-4", "5-5") for t in pairs):
        for_pairs = 0
    if for_pairs > for_totals or (for_pairs == for_totals > 0 and max(numbers) <= 6):
        return AS_PAIRS, "most of its groups hold two die faces"
    if most(numbers, is_run_together):
        return AS_PAIRS, "most of its numbers are two die faces run together"
    loose = [n for t in tokens if t.kind in BARE and t.joint not in DASHES for n in t.numbers]
    no_totals = sum(not codes.of_total(number) for number in loose)
    is_run_on = all(number in (11, 12) or is_run_together(number) for number in numbers)
    no_faces = 0 if is_run_on else sum(not 1 <= number <= 6 for number in numbers)
    misfits = no_faces + sum(map(_has_odd_die, voters))
    if numbers and not no_totals and not misfits:
        return "", ""
    # If neither fits, the reading with fewer misfits has the errors likelier to be true.
    if misfits <= no_totals and no_faces < 0.3 * len(numbers):
        return AS_PAIRS, "its numbers fit die faces and not totals"
    return AS_TOTALS, "its numbers fit totals and not pairs of die faces"


def _has_odd_die(clause: Clause) -> bool:
    """A call that is listed like the numbers, as in "6, 5, 7 out", shows that each is a roll."""
    dice = [token for token in clause.run if token.kind is Kind.NUMBER and token.numbers[0] < 10]
    calls = {token.gap for token in clause.run if token.kind in CALLED}
    return len(dice) % 2 == 1 or any(die.gap in calls for die in dice if die.gap)
