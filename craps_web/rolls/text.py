"""A text as blocks of whole lines, in constant memory."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

BLOCK_SIZE = 1 << 16
#: Where to cut a line that outgrows a block: between rolls, so the loosest separator first.
_CUTS = (r"[\])}]", r"(?<=\d)[\"']", r"\|", r"\t|  ", "; ", ", ", " ", ";", ",", r"[-+/](?=\d)")


class Block(NamedTuple):
    first_line: int
    text: str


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
