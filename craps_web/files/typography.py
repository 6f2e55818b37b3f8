"""The signs that word processors and phones put in place of plain ones."""

import re

# One sign for one, so that places hold.
_TO_ASCII = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*map(chr, range(0x2000, 0x200B)), *"\xa0\u202f\u205f\u3000"], " ")
    | dict.fromkeys([*map(chr, range(0x2010, 0x2016)), "\u2212"], "-")
    | dict(zip("“”„«»‘’\u201a\u3001→\x85\u2028\u2029", '"""""\'\'\',>|||', strict=True))
)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\ufe0e\ufe0f\u20e3]")


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def in_plain_type(text: str) -> str:
    """For one line or cell. Done sooner, it would turn a curly quote into a CSV's or JSON's own."""
    return text if text.isascii() else text.translate(_TO_ASCII)
