"""Writing the lines that the player has confirmed in a draft, and recognizing them later.

The original line becomes a comment with a tag, and its rolls follow on a "Marked:" line:

    # Mike: 6, 8, pressed the 6, 5  [counted below]
    Marked: 6, 8, 5
    # Hours: 3  [not counted]

Saved texts may also have the original after the rolls: `Marked: 6, 8  # Mike: 6, 8`.
"""

import re

MARKED = "Marked: "
COUNTED = "[counted below]"
NOT_COUNTED = "[not counted]"
#: The comment that holds an original line. The group `after` is anything typed after its tag.
ORIGINAL = re.compile(
    rf"# (?P<text>.*?) *(?P<tag>{re.escape(COUNTED)}|{re.escape(NOT_COUNTED)})(?P<after>[^\[]*)$"
)
TRAILING_ORIGINAL = re.compile(rf"({MARKED}[^#]*)  # (?P<text>.*)")
_MAX_ROLLS_PER_LINE = 500


def as_tagged_comments(original: str, is_counted: bool) -> list[str]:
    tag = COUNTED if is_counted else NOT_COUNTED
    return [f"# {line}  {tag}" for line in original.split("\n")]


def marked_lines(rolls: list[str]) -> list[str]:
    starts = range(0, len(rolls), _MAX_ROLLS_PER_LINE)
    return [MARKED + ", ".join(rolls[start : start + _MAX_ROLLS_PER_LINE]) for start in starts]


def recover_original(line: str) -> str:
    """Return the line as it was before it was confirmed, or "" for a line that a draft added."""
    if not line.startswith(("# ", MARKED)):
        return line
    if match := ORIGINAL.match(line) or TRAILING_ORIGINAL.match(line):
        return match["text"]
    return "" if line.startswith(MARKED) else line
