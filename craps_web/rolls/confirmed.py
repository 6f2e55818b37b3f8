"""How a draft writes a line that the player has confirmed, and how that is recognized again.

    # Mike: 6, 8, pressed the 6, 5  [counted below]
    Marked: 6, 8, 5
    # Hours: 3  [not counted]

Saved texts may also have the original after the rolls: `Marked: 6, 8  # Mike: 6, 8`.
"""

import re

MARKED = "Marked: "
COUNTED, NOT_COUNTED = "[counted below]", "[not counted]"
#: `after` is whatever was typed past the end of the comment.
ORIGINAL = re.compile(
    rf"# (?P<text>.*?) *(?P<tag>{re.escape(COUNTED)}|{re.escape(NOT_COUNTED)})(?P<after>[^\[]*)$"
)
TRAILING_ORIGINAL = re.compile(rf"({MARKED}[^#]*)  # (?P<text>.*)")
_ROLLS_A_LINE = 500


def original_lines(original: str, is_counted: bool) -> list[str]:
    tag = COUNTED if is_counted else NOT_COUNTED
    return [f"# {line}  {tag}" for line in original.split("\n")]


def marked_lines(rolls: list[str]) -> list[str]:
    starts = range(0, len(rolls), _ROLLS_A_LINE)
    return [MARKED + ", ".join(rolls[start : start + _ROLLS_A_LINE]) for start in starts]


def as_first_written(line: str) -> str:
    """The line as it was before it was confirmed. A line that a draft added becomes empty."""
    if not line.startswith(("# ", MARKED)):
        return line
    if found := ORIGINAL.match(line) or TRAILING_ORIGINAL.match(line):
        return found["text"]
    return "" if line.startswith(MARKED) else line
