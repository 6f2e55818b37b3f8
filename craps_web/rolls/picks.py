"""Picking the fields that hold the rolls, and asking the player if there is more than one way."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import excerpt
from .errors import COLUMN, Answers, Problem, require_answer
from .fields import Field, whole_number
from .reading import bare_numbers, holds_for_most

_MAX_OPTIONS = 12
#: A "Total" column whose numbers are mostly above this holds money, not the sums of dice.
_MAX_TOTAL_THAT_IS_NOT_MONEY = 36
_SEVERAL_COLUMNS = "has more than one column that could be the rolls. Which is it?"

#: Where rolls come from: two fields that hold one die each, or one field whose values are rolls.
Source = Sequence[Field]


class FieldPick(NamedTuple):
    """One way to take rolls from the fields."""

    sources: Sequence[Source]
    #: Fields of totals, which the rolls are checked against.
    totals: Sequence[Field] = ()
    #: True if each source is read from top to bottom before the next, instead of row by row.
    by_column: bool = False
    #: Every field, picked or not. Only the final pick has this.
    all_fields: Sequence[Field] = ()

    @property
    def fields(self) -> list[Field]:
        return [field for source in self.sources for field in source]


class _Candidates(NamedTuple):
    picks: list[FieldPick]
    #: Set if the player must be asked even about a single pick. The message is the quoted header,
    #: followed by this text.
    question: str = ""


class _Option(NamedTuple):
    pick: FieldPick
    label: str


def pick_fields(fields: Sequence[Field], line: int, answers: Answers) -> FieldPick | None:
    """Return the fields that hold the rolls, or None if no field can.

    Raises Unsettled, for `line`, if the choice is uncertain and the player has not made it.
    """
    picks, question = _candidates(fields)
    if not question and len(picks) < 2:
        return picks[0]._replace(all_fields=fields) if picks else None

    options = _options(picks)
    labels = {answer: option.label for answer, option in options.items()}
    header = excerpt(", ".join(field.heading for field in fields))
    message = f"“{header}” {question or _SEVERAL_COLUMNS}"
    is_answered = answers.get(COLUMN, "").casefold() in map(str.casefold, labels)
    if len(picks) > _MAX_OPTIONS and not is_answered:
        # The last two options, which usually take all the columns, are always offered.
        items = list(labels.items())
        labels = dict(items[: _MAX_OPTIONS - 2] + items[-2:])
        message += " If it is not offered here, name it “Total”."
    answer = require_answer(Problem(line, message, COLUMN, labels), answers)
    return options[answer].pick._replace(all_fields=fields)


def _options(picks: list[FieldPick]) -> dict[str, _Option]:
    """Return the options to offer, keyed by their answers."""
    options: dict[str, _Option] = {}
    for pick in picks:
        # A column with no heading shares the one before it, as in “Dice” and “the next”.
        names = [excerpt(field.heading, 30) or "the next" for field in pick.fields]
        answer = "+".join(names)
        label = " and ".join(f"“{name}”" for name in names)
        # A name that is repeated, or awkward to type in a shell, gives way to the column's number.
        # Answers are compared without regard to case.
        is_taken = answer.casefold() in ("all", "columns", *map(str.casefold, options))
        if is_taken or not re.fullmatch(r"[\w +.>-]++", answer):
            answer = "+".join(str(field.at + 1) for field in pick.fields)
            label += f" in column {answer}"
        options[answer] = _Option(pick, label)

    used = [field for pick in picks for field in pick.fields]
    picks_overlap = len(set(used)) < len(used)
    if len(picks) > 1 and not picks_overlap:
        combined = FieldPick(
            sources=[source for pick in picks for source in pick.sources],
            totals=[total for pick in picks for total in pick.totals],
        )
        options["all"] = _Option(combined, "All, row by row")
        options["columns"] = _Option(combined._replace(by_column=True), "All, column by column")
    return options


def _candidates(fields: Sequence[Field]) -> _Candidates:
    """Return the likeliest ways to read the fields, by the first rule that applies."""
    named = [field for field in fields if field.is_named_as_rolls and field.holds_rolls]
    series = [field for field in fields if "nth" in field.roles]

    # "Die 1,Die 2"
    dice = _die_fields(fields, series)
    if len(dice) > 1:
        return _from_dice(dice, fields)

    # "Dice" above "3-4"
    pairs = [field for field in named if field.holds_pairs and field not in series]
    if pairs:
        return _Candidates([_with_total([field], fields) for field in pairs])

    # "Rolls" above "6 8 5 7". The come-out roll may have a column of its own.
    hands = [field for field in named if field.holds_hands and field not in series]
    if hands:
        come_outs = [[field] for field in series if field in named]
        return _Candidates([FieldPick([*come_outs, [hand]]) for hand in hands])

    # "Roll 1,Roll 2,Roll 3"
    if len(series) > 1 and any(field in named for field in series):
        return _Candidates([FieldPick([[field] for field in series])])

    return _from_single_numbers(fields, named)


def _die_fields(fields: Sequence[Field], series: list[Field]) -> list[Field]:
    """Return the fields that hold one die each."""
    # "Roll 1" and "Roll 2" are dice, unless there is a "Roll 3" or one of them holds a total.
    is_series_of_rolls = len(series) > 2 or any(
        field.filled and (not field.numbers or max(field.numbers) > 6) for field in series
    )
    dice = [field for field in fields if "die" in field.roles]
    if is_series_of_rolls:
        dice = [field for field in dice if field not in series]
    # A one-letter name such as "x" is not enough by itself.
    return [field for field in dice if field.holds_faces or len(field.name) > 1]


def _from_dice(dice: list[Field], fields: Sequence[Field]) -> _Candidates:
    picks = [_with_total(dice[start : start + 2], fields) for start in range(0, len(dice) - 1, 2)]
    if len(dice) == 2:
        return _Candidates(picks)
    consistent = [
        pick for pick in picks if all(_adds_up(pick.fields, total) for total in pick.totals)
    ]
    return _Candidates(consistent, f"names {len(dice)} dice, and craps has two.")


def _from_single_numbers(fields: Sequence[Field], named: list[Field]) -> _Candidates:
    """Apply the rules for fields of one number each. `named` has those whose names say rolls."""
    likely = named
    if not any(field.roles & {"total", "dice"} for field in named):
        likely = [field for field in fields if field.holds_rolls and not field.is_named_otherwise]
    picks = [FieldPick([[field]]) for field in likely]

    # Exactly two columns of numbers up to 6 may be the dice, whatever they are called.
    faces = [
        field
        for field in fields
        if field.holds_faces and max(field.numbers) <= 6 and not field.is_named_otherwise
    ]
    if len(faces) == 2:
        as_dice = _with_total(faces, fields)
        if as_dice.totals and _adds_up(faces, as_dice.totals[0]):
            return _Candidates([as_dice])
        share_a_heading = not faces[1].heading
        are_the_only_choice = not named and all(field in faces for field in likely)
        if share_a_heading or are_the_only_choice:
            return _Candidates([as_dice, *picks], _SEVERAL_COLUMNS)
    if not picks:
        return _Candidates([])

    # "Total,Frequency", with each total listed once.
    roles = {role for field in fields for role in field.roles}
    values = likely[0].filled
    if "tally" in roles and len(set(values)) == len(values):
        return _Candidates([], "counts each total. A score needs the rolls in their order.")

    # "Shooter,Rolls" above "Mike,8", where the 8 may be how many rolls he threw.
    if len(picks) == 1 and likely[0].name == "rolls" and "shooter" in roles:
        return _Candidates(picks, "may only count each shooter's rolls. Are they the rolls?")

    if not named:
        return _Candidates(picks, "names no column as the rolls. Which is it?")
    return _Candidates(picks)


def _adds_up(source: Source, total_field: Field) -> bool:
    """Return whether the source's faces add up to the total in most rows that have both."""
    agreements = []
    rows = zip(total_field.values, *(field.values for field in source), strict=True)
    for total_cell, *source_cells in rows:
        total = whole_number(total_cell)
        sum_of_faces = sum(map(int, re.findall("[1-6]", "".join(source_cells)[:99])))
        if total and sum_of_faces:
            agreements.append(total == sum_of_faces)
    return holds_for_most(agreements, bool)


def _with_total(source: Source, fields: Sequence[Field]) -> FieldPick:
    """Return a pick of this source, with the field of totals that it must agree with, if any."""
    holds_several_rolls = any(len(bare_numbers(run).numbers) > 2 for run in source[0].runs)
    if holds_several_rolls:
        return FieldPick([source])
    others = [field for field in fields if field.is_named_as_rolls and field not in source]
    # A field that does add up comes first. Next come those whose names say that they should.
    totals = [field for field in others if _adds_up(source, field)]
    totals += [field for field in others if "total" in field.roles and _is_not_money(field)]
    totals += [
        field
        for field in others
        if field.name in ("result", "outcome", "value") and field.holds_rolls
    ]
    return FieldPick([source], totals[:1])


def _is_not_money(field: Field) -> bool:
    return holds_for_most(field.numbers, lambda number: number <= _MAX_TOTAL_THAT_IS_NOT_MONEY)
