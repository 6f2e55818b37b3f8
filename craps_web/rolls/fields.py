"""Which of a table's columns, or of JSON's keys, hold the rolls, by their names and values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import excerpt
from . import codes, words
from .errors import COLUMN, READING, Answers, Problem, Unsettled, answer_to
from .grammar import is_dice, runs_in, sampled
from .style import counts_up, is_run_together, most
from .tokens import Kind

WHOLE = re.compile(r"""["'= ]*+(\d{1,9})(?:\.0++|,0{1,6})?["' ]*+""")


def whole(text: str) -> int | None:
    """A number as a spreadsheet may write it: 4, 4.0, 4,0 or ="4"."""
    found = WHOLE.fullmatch(text)
    return int(found[1]) if found else None


class Field:
    """A column or a key, and what a sample of its values holds."""

    def __init__(self, at: int, heading: str, values: Sequence[str]) -> None:
        self.at, self.heading, self.values = at, heading, values
        own = heading.rpartition(" > ")[2]
        self.name = re.sub(r"\(.*\)|[\W_]", "", own).lower()
        self.roles = {
            role for role, names in words.FIELD_NAMES.items() if names.fullmatch(self.name)
        }
        self.is_known = bool(self.roles - {"shooter", "tally", "other"})
        # "Night 2" may head a game's rolls, but "Bet" and "roundNumber" do not.
        in_words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", own)
        is_term = words.TERM.search(in_words) and not words.NTH_HEADING.search(own)
        self.is_other = not self.is_known and bool(is_term or self.roles)

        self.filled = [
            str(whole(v) or sampled(v)) for v in values if v.strip('" ') not in ("", "null")
        ]
        self.numbers = [number for number in map(whole, values) if number is not None]
        runs = [clause for clause in runs_in(self.filled) if clause.is_about_rolls]
        firsts = [clause.run[0] for clause in runs if clause.run[0].kind is not Kind.SCRAWL]
        pairs = sum(
            is_dice(token) or token.kind is Kind.SYMBOLS or is_run_together(*token.numbers[:1])
            for token in firsts
        )
        totals = sum(bool(token.numbers and codes.of_total(token.numbers[0])) for token in firsts)
        half = max(1, len(self.filled) / 2)
        is_index = "total" not in self.roles and ("#" in heading or _count_rows(self.numbers))
        self.holds_faces = sum(1 <= number <= 6 for number in self.numbers) >= half
        self.holds_pairs = pairs >= half and not is_index
        self.holds_rolls = self.holds_pairs or (totals >= half and not is_index)
        self.holds_hands = any(len(clause.run) > 1 or clause.size > 1 for clause in runs)


def _count_rows(numbers: list[int]) -> bool:
    return counts_up(numbers) and (numbers[0] <= 1 or len(numbers) > 3)


class Pick(NamedTuple):
    """Two dice, or the fields whose cells are rolls; and a total to check them against."""

    dice: Sequence[Field] = ()
    rolls: Sequence[Field] = ()
    total: Sequence[Field] = ()

    @property
    def places(self) -> list[int]:
        return [field.at for field in (*self.dice, *self.rolls, *self.total)]

    @property
    def adds_up(self) -> bool:
        rows = zip(*(field.values for field in (*self.total, *self.dice, *self.rolls)), strict=True)
        sums = [
            (whole(row[0]), sum(map(int, re.findall("[1-6]", "".join(row[1:])[:99]))))
            for row in rows
        ]
        return most([both for both in sums if all(both)], lambda both: both[0] == both[1])


def pick_fields(fields: Sequence[Field], line: int, answers: Answers) -> Pick | None:
    """None if no field can hold the rolls. Raises Unsettled unless just one way is likely."""
    picks, why = _candidates(fields)
    if len(picks) < 2 and not why:
        return picks[0] if picks else None
    if why == _UNNAMED and answers.get(READING) == codes.AS_TOTALS:
        return picks[-1]
    by_answer, buttons = {}, {}
    for pick in picks:
        names = [excerpt(field.heading, 30) for field in pick.dice or pick.rolls]
        answer, button = "+".join(names), " and ".join(f"“{name}”" for name in names)
        if len(pick.rolls) > 1:
            answer, button = "all", "All, row by row"
        elif answer in buttons or not re.fullmatch(r"[\w +.>-]++", answer):
            answer, button = str(pick.places[0] + 1), f"{button} in column {pick.places[0] + 1}"
        by_answer[answer], buttons[answer] = pick, button
    header = excerpt(", ".join(field.heading for field in fields))
    question = Problem(line, f"“{header}” {why or _SEVERAL}", COLUMN, buttons)
    if not picks:
        raise Unsettled(question)
    return by_answer[answer_to(question, answers)]


_SEVERAL = "has more than one column that could be the rolls. Which is it?"
_UNNAMED = "names no column as the rolls. Which is it?"


def _candidates(fields: Sequence[Field]) -> tuple[list[Pick], str]:
    """The likeliest ways to read the fields, and why even one of them must be asked about."""
    known = [field for field in fields if field.is_known and field.holds_rolls]
    unknown = [field for field in fields if not (field.is_known or field.is_other)]
    nth = [field for field in fields if "nth" in field.roles]
    is_wide = len(nth) > 2 or any(not field.holds_faces and field.filled for field in nth)
    is_wide = is_wide or any(number > 6 for field in nth for number in field.numbers)
    dice = [field for field in fields if "die" in field.roles and not (is_wide and field in nth)]
    dice = [field for field in dice if field.holds_faces or len(field.name) > 1]
    if len(dice) > 1:
        picks = [_checked(Pick(dice[at : at + 2]), fields) for at in range(0, len(dice) - 1, 2)]
        if len(dice) == 2:
            return picks, ""
        sound = [pick for pick in picks if not pick.total or pick.adds_up]
        return sound, f"names {len(dice)} dice, and craps has two."
    if pairs := [field for field in known if field.holds_pairs and field not in nth]:
        return [_checked(Pick(rolls=[field]), fields) for field in _distinct(pairs)], ""
    if hands := [field for field in known if field.holds_hands and field not in nth]:
        # The come-out roll may have a column of its own.
        return [Pick(rolls=[*(f for f in nth if f in known), hand]) for hand in hands], ""
    if len(nth) > 1 and any(field in known for field in nth):
        return [Pick(rolls=nth)], ""

    is_sure = any(field.roles & {"total", "dice"} for field in known)
    likely = [f for f in fields if f in known or (f in unknown and f.holds_rolls and not is_sure)]
    faces = [f for f in unknown if f.holds_faces and max(f.numbers) <= 6]
    if len(faces) == 2:
        pair = _checked(Pick(faces), fields)
        if pair.adds_up if pair.total else all(field in faces for field in likely):
            return [pair], ""
    picks = [Pick(rolls=[field]) for field in _distinct(likely)]
    roles = {role for field in fields for role in field.roles}
    if picks and "tally" in roles and len(set(likely[0].filled)) == len(likely[0].filled):
        return [], "counts each total. A score needs the rolls in their order."
    if len({field.name for field in likely}) < len(likely):
        return [], "repeats its columns. Put all the rolls under one set."
    if len(likely) > 1 and sum(len(field.filled) for field in likely) <= len(likely[0].values):
        return [Pick(rolls=likely)], "has rolls now in one column and now in another."
    if picks and not known:
        return picks + [Pick(rolls=likely)] * (len(picks) > 1), _UNNAMED
    # Beside a shooter, a single number under "Rolls" may be how many there were.
    counts = len(picks) == 1 and likely[0].name == "rolls" and "shooter" in roles
    return picks, "may only count each shooter's rolls. Are they the rolls?" * counts


def _distinct(fields: list[Field]) -> list[Field]:
    return [f for f in fields if f is next(other for other in fields if other.values == f.values)]


def _checked(pick: Pick, fields: Sequence[Field]) -> Pick:
    """A field that is called the total must agree with the dice, unless it is money."""
    if any(len(clause.run) > 1 for field in pick.rolls for clause in runs_in(field.filled)):
        return pick
    for field in fields:
        checked = pick._replace(total=[field])
        is_total = "total" in field.roles and most(field.numbers, lambda number: number <= 36)
        is_total = is_total or (field.name in ("result", "outcome", "value") and field.holds_rolls)
        if field.at not in pick.places and field.is_known and (is_total or checked.adds_up):
            return checked
    return pick
