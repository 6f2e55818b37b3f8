"""Finding the dice set that a line of notes names.

A dice set is the way that a shooter arranges the dice before throwing them.
"""

import re

from ..files.typography import normalize_typography
from ..rolls import dates
from ..rolls.confirmed import NOT_COUNTED
from ..rolls.words import compile_verbose

#: A heading is short, so only this many characters of a line are searched.
_SEARCHED_LENGTH = 300
#: What may come before the dice set once the date is removed, such as "# Sat, 8 pm - ".
_PREFIX = rf"(?:\W|{dates.WEEKDAY}\b|{dates.TIME})*"
#: Any name counts after a colon: "Dice set: Hardway" or "Set = my own".
_AFTER_COLON = compile_verbose(rf"{_PREFIX}(?:dice\ )?set\ ?[:=]\ *([^,;\#\[]+)")
#: Without a colon only these names count, because "All set" and "Point set" name no dice set.
_WELL_KNOWN_NAME = r"""hard[-\ ]?ways? | (?:[23]|two|three|mini|flying)[-\ ]?v | v[-\ ]?[23]
    | (?:crossed|straight|parallel)[-\ ](?:six(?:es)?|6'?s?) | (?:all[-\ ])?(?:sevens?|7'?s)"""
#: "Hardway set" or "3-V dice set:", with the mark that a confirmed draft may have added.
_BEFORE_SET = compile_verbose(
    rf"{_PREFIX}({_WELL_KNOWN_NAME})\ (?:dice\ )?set\W*(?:{re.escape(NOT_COUNTED)}\s*)?"
)


def dice_set_in_line(line: str, date_text: str) -> str:
    """Return the dice set that the line names, or "". `date_text` is the line's date, if any."""
    if "set" not in line.lower():
        return ""
    line = line[:_SEARCHED_LENGTH]
    undated = normalize_typography(line).replace(date_text, "", 1)
    # The line is tried as it was typed first, so that a label keeps its own characters.
    match = (
        _AFTER_COLON.match(line) or _BEFORE_SET.fullmatch(undated) or _AFTER_COLON.match(undated)
    )
    return match[1] if match else ""
