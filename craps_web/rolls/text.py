"""A text as blocks of whole lines, in constant memory, and its lines in plain type."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

BLOCK_SIZE = 1 << 16
# One sign for one, so that places hold.
_PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*map(chr, range(0x2000, 0x200B)), *"\xa0\u202f\u205f\u3000"], " ")
    | dict.fromkeys([*map(chr, range(0x2010, 0x2016)), "\u2212"], "-")
    | dict(zip("“”„«»‘’\u201a\u3001→\x85\u2028\u2029", '"""""\'\'\',>|||', strict=True))
)
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\u2060\xad\ufe0e\ufe0f\u20e3]")
#: Where to cut a line that outgrows a block: between rolls, so the loosest separator first.
_CUTS = (r"[\])}]", r"(?<=\d)[\"']", r"\|", r"\t|  ", "; ", ", ", " ", ";", ",", r"[-+/](?=\d)")


class Block(NamedTuple):
    first_line: int
    text: str


def visible(text: str) -> str:
    return text if text.isascii() else _UNSEEN.sub("", text)


def in_plain_type(text: str) -> str:
    """For one line or cell. Done sooner, it would turn a curly quote into a CSV's or JSON's own."""
    return text if text.isascii() else text.translate(_PLAIN)


def blocks(texts: Iterable[str], line: int = 1) -> Iterator[Block]:
    """Whole lines, without the last line end. A huge line is spread over several blocks."""
    held = ""
    for text in texts:
        if len(held := held + text) < BLOCK_SIZE:
            continue
        end = held.rfind("\n")
        # An odd quote may have opened a table's cell that runs over several lines.
        if held.count('"', 0, end) % 2 and held.find('"', end // 2, end) > 0:
            end = held.rfind("\n", 0, held.rfind('"', 0, end))
        whole, held = (held[:end], held[end + 1 :]) if end >= 0 else _cut(held)
        yield Block(line, whole)
        line += whole.count("\n") + (end >= 0)
    yield Block(line, held.removesuffix("\n"))


def _cut(line: str) -> tuple[str, str]:
    """Split an overlong line so that no pair is parted and a comment stays a comment."""
    if re.search(r"#(?!\d)", line):
        return line, "# "
    if len(line := re.sub(r"[ \t]{3,}", "  ", line)) < BLOCK_SIZE // 2:
        return "", line
    for cut in map(re.compile, _CUTS):
        if ends := [m.end() for m in cut.finditer(line, len(line) - 400, len(line) - 20)][-2:]:
            numbers = len(re.findall(r"\d++", line[line.rfind(":", 0, 80) + 1 : ends[-1]]))
            end = ends[0] if numbers % 2 else ends[-1]
            return line[:end].rstrip("-+/"), line[end:]
    return line, ""
