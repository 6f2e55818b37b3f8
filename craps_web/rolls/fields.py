"""A field is a table's column or a JSON key. Its name and its values suggest what it holds."""

import re
from collections.abc import Sequence

from ..files.typography import normalize_typography
from .dates import WEEKDAY, WHEN
from .order import counts_down, counts_up, times_run_backward
from .reading import bare_numbers
from .words import CRAPS_TERM, compile_verbose, is_run

#: A whole number as a spreadsheet may write it: 4, 4.0, 4,0 or ="4".
WHOLE_NUMBER = re.compile(r"""["'= ]*+(\d{1,9})(?:\.0++|,0{1,6})?["' ]*+""")
#: Joins the keys of nested JSON objects into one heading, such as "rolls > total".
PATH_SEPARATOR = " > "

_DIE_WORD = r"(?:die|dice|d|face|cube|roll|throw|value|v|dado|dé|würfel)"
#: The roles that a field's name can suggest. Each pattern is matched against the name's letters and
#: digits alone, so "Die #1" is matched as "die1". A name may have several roles.
_ROLE_NAMES = {
    # One die: "Die 1", "Red", "x".
    "die": rf"""{_DIE_WORD}(?:\d|[ab]|one|two)(?:value|face)?|die|[xylrab]
        |(?:first|1st|second|2nd|left|right|red|blue|white|green){_DIE_WORD}?""",
    # Both dice: "Dice", "Pair".
    "dice": "dice(?:rolls?|rolled|results?|faces|pair|values?)?|pairs?|faces|combo",
    "total": "(?:dice|roll)?(?:total|sum)s?(?:rolled|ofdice)?",
    # One of a row's successive rolls: "Roll 3", "Second", "Come-out".
    "nth": r"(?:roll|throw|r)?\d+|(?:first|second|third|fourth|fifth|comeout)(?:roll)?",
    # Rolls in any notation: "Result", "Rolls".
    "roll": """(?:roll|throw)(?:value|result|outcome)|(?:number)?rolled|toss|call(?:ed)?|score
        |sequence|(?:roll|throw|value|number|result|outcome)s?|combination|data|history""",
    "shooter": "(?:shooter|player)(?:name)?|name|who",
    "tally": "frequency|freq|count|times(?:rolled)?|occurrences",
    "id": "n|no|id|index",
    "point": "(?:the|current)?(?:point|pt)(?:number|set|established)?",
}
_ROLES_WITH_ROLLS = {"die", "dice", "total", "nth", "roll"}
#: The names of columns that may number the rows.
_ROW_NUMBER_NAME = compile_verbose(
    r"(?:roll|throw|toss|hand|game|round|shooter|row|line|turn)?(?:n|no|num|number|id|index)?"
)
#: A heading that names one of a series: "Night 2", "Table B" or "Friday".
_SERIES_HEADING = compile_verbose(rf"\d|\ [a-z]$|^{WEEKDAY}$")
#: The boundary between the words of "round_number" or "roundNumber".
_WORD_BOUNDARY = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
#: A cell that is two faces run together but no total, such as "34", or starts with a die's picture.
_UNJOINED_PAIR = re.compile(r"(?!1[12])[1-6]{2}$|[⚀-⚅]")
_TIMESTAMP_CELL = compile_verbose(rf"{WHEN}(?:,?\ {WHEN})?")


def whole_number(text: str) -> int | None:
    match = WHOLE_NUMBER.fullmatch(normalize_typography(text))
    return int(match[1]) if match else None


class Field:
    """A column or a key, with a sample of its values. `at` is its index among the fields."""

    def __init__(self, at: int, heading: str, values: Sequence[str]) -> None:
        self.at = at
        self.heading = heading
        self.values = values

        last_key = heading.rpartition(PATH_SEPARATOR)[2]
        #: The heading in lower case, without punctuation, spaces or anything in parentheses.
        self.name = re.sub(r"\(.*\)|[\W_]", "", last_key).lower()
        self.roles = {
            role
            for role, names in _ROLE_NAMES.items()
            if compile_verbose(names).fullmatch(self.name)
        }
        self.is_named_as_rolls = bool(self.roles & _ROLES_WITH_ROLLS)
        # "Bet" and "roundNumber" do not hold rolls, but "Night 2" may.
        has_term = CRAPS_TERM.search(_WORD_BOUNDARY.sub(" ", last_key))
        is_other_term = has_term and not _SERIES_HEADING.search(last_key)
        self.is_named_otherwise = not self.is_named_as_rolls and bool(self.roles or is_other_term)

        #: The values that are not empty, with "4.0" and the like written as "4".
        self.filled = [
            str(whole_number(value) or value)
            for value in values
            if value.strip('" ') not in ("", "null")
        ]
        self.numbers = [number for number in map(whole_number, values) if number is not None]
        starts = (normalize_typography(_start_of(value)) for value in self.filled)
        #: The values that are runs.
        self.runs = [" ".join(start.split()) for start in starts if is_run(start)]

        half = max(1, len(self.filled) / 2)
        parsed = [bare_numbers(run) for run in self.runs]
        # A run counts as pairs if over half of its numbers are in pairs.
        pair_cells = sum(4 * len(run.joints) > len(run.numbers) for run in parsed)
        pair_cells += sum(bool(_UNJOINED_PAIR.match(run)) for run in self.runs)
        total_cells = sum(not run.numbers or 2 <= run.numbers[0] <= 12 for run in parsed)
        is_index = "total" not in self.roles and ("#" in heading or _are_row_numbers(self.numbers))
        # These three say what at least half of the filled values look like.
        self.holds_faces = sum(1 <= number <= 6 for number in self.numbers) >= half
        self.holds_pairs = pair_cells >= half and not is_index
        self.holds_rolls = self.holds_pairs or (total_cells >= half and not is_index)
        #: True if some value has several numbers, and so may be a shooter's whole hand.
        self.holds_hands = any(len(run.numbers) > 1 for run in parsed)

    def runs_backward(self) -> bool:
        """Return whether the field holds row numbers or times with the newest at the top."""
        if _ROW_NUMBER_NAME.fullmatch(self.name) and counts_down(self.numbers):
            return True
        values = (value.strip('" ') for value in self.filled)
        return times_run_backward(filter(_TIMESTAMP_CELL.fullmatch, values))


def _start_of(value: str) -> str:
    """Shorten a long value, such as a JSON array. It is cut after a "]" if possible."""
    return re.sub(r"(?s)(?<=.{999}\]).*", "", value[:3000])


def _are_row_numbers(numbers: list[int]) -> bool:
    # Two or three rolls can rise by one by chance, but not from 1.
    if counts_up(numbers) and (numbers[0] <= 1 or len(numbers) > 3):
        return True
    # Rolls can fall by one by chance, but never from above 12 or down to 1.
    return counts_up(numbers[::-1]) and (numbers[-1] <= 1 or numbers[0] > 12)
