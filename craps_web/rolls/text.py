"""Splitting a text into blocks of whole lines, in constant memory."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

BLOCK_SIZE = 1 << 16
#: Where an overlong line may be cut, best first. The early ones are least likely to be in a pair.
_CUTS = (r"[\])}]", r"(?<=\d)[\"']", r"\|", r"\t|  ", "; ", ", ", " ", ";", ",", r"[-+/](?=\d)")
#: The cut is looked for between these two distances from the end of the line.
_MAX_CUT_DISTANCE = 400
_MIN_CUT_DISTANCE = 20
_MAX_LABEL_LENGTH = 80


class Block(NamedTuple):
    first_line: int
    text: str


def blocks(texts: Iterable[str], line: int = 1) -> Iterator[Block]:
    """Yield blocks of whole lines, each without its last newline. Numbering starts at `line`.

    A line that is longer than a block is spread over several blocks.
    """
    pending = ""
    for text in texts:
        pending += text
        if len(pending) < BLOCK_SIZE:
            continue
        end = pending.rfind("\n")
        # An unmatched quote may have opened a table's cell that runs over several lines.
        if pending.count('"', 0, end) % 2 and pending.find('"', end // 2, end) > 0:
            end = pending.rfind("\n", 0, pending.rfind('"', 0, end))
        if end >= 0:
            block_text, pending = pending[:end], pending[end + 1 :]
            yield Block(line, block_text)
            line += block_text.count("\n") + 1
        else:
            block_text, pending = _cut_long_line(pending)
            yield Block(line, block_text)
            line += block_text.count("\n")
    yield Block(line, pending.removesuffix("\n"))


def _cut_long_line(line: str) -> tuple[str, str]:
    """Cut a line in two, so that no pair is split and the rest of a comment is still a comment."""
    if re.search(r"#(?!\d)", line):
        return line, "# "
    line = re.sub(r"[ \t]{3,}", "  ", line)
    if len(line) < BLOCK_SIZE // 2:
        return "", line
    for cut in map(re.compile, _CUTS):
        matches = cut.finditer(line, len(line) - _MAX_CUT_DISTANCE, len(line) - _MIN_CUT_DISTANCE)
        last_two = [match.end() for match in matches][-2:]
        if last_two:
            # Cut after an even count of numbers, leaving aside a label such as "Shooter 2:".
            label_end = line.rfind(":", 0, _MAX_LABEL_LENGTH) + 1
            number_count = len(re.findall(r"\d++", line[label_end : last_two[-1]]))
            end = last_two[0] if number_count % 2 else last_two[-1]
            return line[:end].rstrip("-+/"), line[end:]
    return line, ""
