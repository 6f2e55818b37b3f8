"""Replaces the special characters that word processors and phones insert with plain ones."""

import re

#: The distance from a full-width character, such as U+FF11, to its ASCII form, "1".
_FULL_WIDTH_OFFSET = 0xFEE0
_FULL_WIDTH = {chr(code): chr(code - _FULL_WIDTH_OFFSET) for code in range(0xFF01, 0xFF5F)}
_SPACES = [*map(chr, range(0x2000, 0x200B)), *"\xa0\u202f\u205f\u3000"]
_DASHES = [*map(chr, range(0x2010, 0x2016)), "\N{MINUS SIGN}"]
_LINE_SEPARATORS = "\x85\u2028\u2029"

#: Each character becomes exactly one character, so positions in the text do not change.
_TO_ASCII = str.maketrans(
    _FULL_WIDTH
    | dict.fromkeys(_SPACES, " ")
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’\N{SINGLE LOW-9 QUOTATION MARK}", "'")
    | dict.fromkeys(_LINE_SEPARATORS, "|")
    | {"\N{IDEOGRAPHIC COMMA}": ",", "→": ">"}
)
#: The byte order mark, zero-width characters, direction marks, the soft hyphen, and the characters
#: that turn a digit into a keycap emoji.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\ufe0e\ufe0f\u20e3]")


def strip_invisible(text: str) -> str:
    """Return `text` without its invisible characters."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


def normalize_typography(text: str) -> str:
    """Return `text` with special spaces, dashes, quotes and digits replaced by ASCII ones.

    Call this on one line or cell, after CSV or JSON has been parsed. On a whole file, it would
    turn a curly quote into a straight one, which has a meaning in those formats.
    """
    return text if text.isascii() else text.translate(_TO_ASCII)
