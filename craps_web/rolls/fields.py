"""Which of a table's columns, or of JSON's keys, hold the rolls, by their names and values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import excerpt
from ..files.typography import in_plain_type
from .dates import WEEKDAY, WHEN
from .errors import COLUMN, Answers, Problem, answer_to
from .order import counts_down, times_fall
from .reading import counts_up, most, taken_apart
from .words import TERM, is_run, pattern

WHOLE = re.compile(r"""["'= ]*+(\d{1,9})(?:\.0++|,0{1,6})?["' ]*+""")
_DIE = r"(?:die|dice|d|face|cube|roll|throw|value|v|dado|dé|würfel)"
#: What a name says that its field holds, with all but its letters and digits dropped.
_ROLES = {
    "die": rf"""{_DIE}(?:\d|[ab]|one|two)(?:value|face)?|die|[xylrab]
        |(?:first|1st|second|2nd|left|right|red|blue|white|green){_DIE}?""",
    "dice": "dice(?:rolls?|rolled|results?|faces|pair|values?)?|pairs?|faces|combo",
    "total": "(?:dice|roll)?(?:total|sum)s?(?:rolled|ofdice)?",
    "nth": r"(?:roll|throw|r)?\d+|(?:first|second|third|fourth|fifth|comeout)(?:roll)?",
    "roll": """(?:roll|throw)(?:value|result|outcome)|(?:number)?rolled|toss|call(?:ed)?|score
        |sequence|(?:roll|throw|value|number|result|outcome)s?|combination|data|history""",
    "shooter": "(?:shooter|player)(?:name)?|name|who",
    "tally": "frequency|freq|count|times(?:rolled)?|occurrences",
    "other": "n|no|id|index",
    "point": "(?:the|current)?(?:point|pt)(?:number|set|established)?",
}
#: The names of columns that may number the rows.
_COUNTS_ROWS = pattern(
    r"(?:roll|throw|toss|hand|game|round|shooter|row|line|turn)?(?:n|no|num|number|id|index)?"
)
_MOST_OFFERS = 12
_SEVERAL = "has more than one column that could be the rolls. Which is it?"


def whole(text: str) -> int | None:
    """A number as a spreadsheet may write it: 4, 4.0, 4,0 or ="4"."""
    found = WHOLE.fullmatch(in_plain_type(text))
    return int(found[1]) if found else None


class Field:
    """A column or a key, and what a sample of its values holds."""

    def __init__(self, at: int, heading: str, values: Sequence[str]) -> None:
        self.at, self.heading, self.values = at, heading, values
        own = heading.rpartition(" > ")[2]
        self.name = re.sub(r"\(.*\)|[\W_]", "", own).lower()
        self.roles = {role for role, names in _ROLES.items() if pattern(names).fullmatch(self.name)}
        self.is_known = bool(self.roles - {"shooter", "tally", "other", "point"})
        # "Night 2" may head a game's rolls, but "Bet" and "roundNumber" do not.
        is_term = TERM.search(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", own))
        is_nth = pattern(rf"\d|\ [a-z]$|^{WEEKDAY}$").search(own)
        self.is_other = not self.is_known and bool(self.roles or (is_term and not is_nth))

        self.filled = [str(whole(v) or v) for v in values if v.strip('" ') not in ("", "null")]
        self.numbers = numbers = [number for number in map(whole, values) if number is not None]
        starts = (re.sub(r"(?s)(?<=.{999}\]).*", "", value[:3000]) for value in self.filled)
        self.runs = [" ".join(run.split()) for run in map(in_plain_type, starts) if is_run(run)]
        parts, half = [*map(taken_apart, self.runs)], max(1, len(self.filled) / 2)
        pairs = sum(4 * len(joints) > len(bare) for bare, _, joints in parts)
        pairs += sum(bool(re.match(r"(?!1[12])[1-6]{2}$|[⚀-⚅]", run)) for run in self.runs)
        totals = sum(not bare or 2 <= bare[0] <= 12 for bare, _, _ in parts)
        counts = counts_up(numbers) and (numbers[0] <= 1 or len(numbers) > 3)
        # Rolls can fall by one by chance, but never from above 12 or down to 1.
        counts |= counts_up(numbers[::-1]) and (numbers[-1] <= 1 or numbers[0] > 12)
        is_index = "total" not in self.roles and ("#" in heading or counts)
        self.holds_faces = sum(1 <= number <= 6 for number in numbers) >= half
        self.holds_pairs = pairs >= half and not is_index
        self.holds_rolls = self.holds_pairs or (totals >= half and not is_index)
        self.holds_hands = any(len(bare) > 1 for bare, _, _ in parts)

    def runs_backward(self) -> bool:
        """Whether it holds the rows' numbers or times, and the newest is at the top."""
        if _COUNTS_ROWS.fullmatch(self.name) and counts_down(self.numbers):
            return True
        stamps = (value.strip('" ') for value in self.filled)
        return times_fall(filter(pattern(rf"{WHEN}(?:,?\ {WHEN})?").fullmatch, stamps))


class FieldPick(NamedTuple):
    #: Each is two dice, or one field whose cells are rolls.
    sources: Sequence[Sequence[Field]]
    #: To check them against.
    totals: Sequence[Field] = ()
    by_column: bool = False
    among: Sequence[Field] = ()

    @property
    def fields(self) -> list[Field]:
        return [field for source in self.sources for field in source]


def pick_fields(fields: Sequence[Field], line: int, answers: Answers) -> FieldPick | None:
    """None if no field can hold the rolls. Raises Unsettled unless just one way is likely."""
    picks, why = _candidates(fields)
    if not why and len(picks) < 2:
        return picks[0]._replace(among=fields) if picks else None
    offers = {}
    for pick in picks:
        names = [excerpt(field.heading, 30) or "the next" for field in pick.fields]
        answer, button = "+".join(names), " and ".join(f"“{name}”" for name in names)
        if answer in offers or not re.fullmatch(r"[\w +.>-]++", answer):
            answer = "+".join(str(field.at + 1) for field in pick.fields)
            button += f" in column {answer}"
        offers[answer] = pick, button
    used = [field for pick in picks for field in pick.fields]
    if picks[1:] and len(set(used)) == len(used):
        every = FieldPick(
            [s for p in picks for s in p.sources], [t for p in picks for t in p.totals]
        )
        offers["all"] = every, "All, row by row"
        offers["columns"] = every._replace(by_column=True), "All, column by column"
    header = excerpt(", ".join(field.heading for field in fields))
    buttons = {answer: button for answer, (_, button) in offers.items()}
    why = why or _SEVERAL
    if len(picks) > _MOST_OFFERS and answers.get(COLUMN) not in buttons:
        buttons = dict([*buttons.items()][: _MOST_OFFERS - 2] + [*buttons.items()][-2:])
        why += " If it is not offered here, name it “Total”."
    question = Problem(line, f"“{header}” {why}", COLUMN, buttons)
    return offers[answer_to(question, answers)][0]._replace(among=fields)


def _candidates(fields: Sequence[Field]) -> tuple[list[FieldPick], str]:
    """The likeliest ways to read the fields, and why even one of them must be asked about."""
    known = [field for field in fields if field.is_known and field.holds_rolls]
    unknown = [field for field in fields if not (field.is_known or field.is_other)]
    nth = [field for field in fields if "nth" in field.roles]
    is_wide = len(nth) > 2 or any(f.filled and max(f.numbers, default=7) > 6 for f in nth)
    dice = [field for field in fields if "die" in field.roles and not (is_wide and field in nth)]
    if len(dice := [field for field in dice if field.holds_faces or len(field.name) > 1]) > 1:
        picks = [_checked(dice[at : at + 2], fields) for at in range(0, len(dice) - 1, 2)]
        sound = [pick for pick in picks if all(_adds_up(pick.fields, t) for t in pick.totals)]
        return (sound, f"names {len(dice)} dice, and craps has two.") if dice[2:] else (picks, "")
    if pairs := [field for field in known if field.holds_pairs and field not in nth]:
        return [_checked([field], fields) for field in pairs], ""
    if hands := [field for field in known if field.holds_hands and field not in nth]:
        # The come-out roll may have a column of its own.
        return [FieldPick([*([f] for f in nth if f in known), [hand]]) for hand in hands], ""
    if len(nth) > 1 and any(field in known for field in nth):
        return [FieldPick([[field] for field in nth])], ""

    faces = [f for f in fields if f.holds_faces and max(f.numbers) <= 6 and not f.is_other]
    is_sure = any(field.roles & {"total", "dice"} for field in known)
    likely = [f for f in fields if f in known or (f in unknown and f.holds_rolls and not is_sure)]
    picks = [FieldPick([[field]]) for field in likely]
    if len(faces) == 2:
        pair, is_merged = _checked(faces, fields), not faces[1].heading
        if pair.totals and _adds_up(faces, pair.totals[0]):
            return [pair], ""
        if is_merged or (all(field in faces for field in likely) and not known):
            return [pair, *picks], _SEVERAL
    roles = {role for field in fields for role in field.roles}
    if picks and "tally" in roles and len(set(likely[0].filled)) == len(likely[0].filled):
        return [], "counts each total. A score needs the rolls in their order."
    # Beside a shooter, a single number under "Rolls" may be how many there were.
    if len(picks) == 1 and likely[0].name == "rolls" and "shooter" in roles:
        return picks, "may only count each shooter's rolls. Are they the rolls?"
    return picks, "names no column as the rolls. Which is it?" if picks and not known else ""


def _adds_up(source: Sequence[Field], total: Field) -> bool:
    rows = zip(total.values, *(field.values for field in source), strict=True)
    sums = [(whole(r[0]), sum(map(int, re.findall("[1-6]", "".join(r[1:])[:99])))) for r in rows]
    return most([both for both in sums if all(both)], lambda both: both[0] == both[1])


def _checked(source: Sequence[Field], fields: Sequence[Field]) -> FieldPick:
    """A field that is called the total must agree with the dice, unless it is money."""
    others = [field for field in fields if field.is_known and field not in source]
    named = [f for f in others if "total" in f.roles and most(f.numbers, lambda n: n <= 36)]
    named += [f for f in others if f.name in ("result", "outcome", "value") and f.holds_rolls]
    totals = [field for field in others if _adds_up(source, field)] + named
    is_hands = any(taken_apart(run)[0][2:] for run in source[0].runs)
    return FieldPick([source], [] if is_hands else totals[:1])
