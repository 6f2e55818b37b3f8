"""From a file's bytes to blocks of whole lines, in constant memory."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from .errors import Unreadable
from .workbook import MAX_UNPACKED, workbook_text

BLOCK_SIZE = 1 << 16
_SNIFFED = 1 << 20
_ZIP, _OTHER_FORMATS = b"PK\x03\x04", (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")
_NOT_TEXT = (
    "This file is neither plain text nor an .xlsx workbook. "
    "Copy its cells and paste them, or save it as CSV."
)

# Typography only. Not NFKC, which takes quadratic time on a run of combining marks.
_PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*map(chr, range(0x2000, 0x200B)), *"\xa0\u202f\u205f\u3000"], " ")
    | dict.fromkeys([*map(chr, range(0x2010, 0x2016)), "\u2212"], "-")
    | dict.fromkeys("\u201c\u201d\u201e\xab\xbb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\ufe0e\ufe0f\u20e3", "")
    | {"\u3001": ",", "\u2026": "..."}
)

# Where to cut a line that outgrows a block: between rolls, so the loosest separator first.
_CUTS = (r"[\])}]", r"(?<=\d)[\"']", r"\|", r"\t|  ", "; ", ", ", " ", ";", ",", r"[-+/](?=\d)")


#: Passes items on, and may raise to stop work that has gone on too long.
Pace = Callable[[Iterable[Any]], Iterable[Any]]


class Block(NamedTuple):
    first_line: int
    text: str


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were already read from it put back in front."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._rest.read(size)


def decoded(file: IO[bytes]) -> Iterator[str]:
    """The text of a file or a workbook, a piece at a time."""
    # Slow to load, and pasted text has no need of it.
    from bs4.dammit import UnicodeDammit

    head = file.read(_SNIFFED)
    if head.startswith(_ZIP):
        yield from pieces(workbook_text(head + file.read(MAX_UNPACKED)))
        return
    if head.startswith(_OTHER_FORMATS):
        raise Unreadable(_NOT_TEXT)
    # A character that was cut in two would rule its encoding out.
    whole = head if len(head) < _SNIFFED or b"\0" in head else head.rstrip(bytes(range(128, 256)))
    encoding = UnicodeDammit(whole, [json.detect_encoding(head), "windows-1252"]).original_encoding
    with io.TextIOWrapper(_Rejoined(head, file), encoding or "utf-8", "replace") as text:  # type: ignore[type-var]
        for piece in iter(partial(text.read, BLOCK_SIZE), ""):
            if "\0" in piece:
                raise Unreadable(_NOT_TEXT)
            yield piece.removeprefix("\ufeff")


def pieces(text: str) -> Iterator[str]:
    """Pasted text in the form that decoded() gives."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))


def in_plain_type(texts: Iterable[str]) -> Iterator[str]:
    return (text if text.isascii() else text.translate(_PLAIN) for text in texts)


def joined(texts: Iterable[str], most: int, what: str) -> str:
    """For a text that can only be read whole."""
    out = io.StringIO()
    for text in texts:
        out.write(text)
        if out.tell() > most:
            raise Unreadable(f"{what} may be up to {most >> 20} MB. One roll a line has no limit.")
    return out.getvalue()


def blocks(texts: Iterable[str]) -> Iterator[Block]:
    """Whole lines, without the last line end. A huge line is spread over several blocks."""
    line, held = 1, ""
    for text in texts:
        held += text
        if len(held) < BLOCK_SIZE:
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
    line = re.sub(r"[ \t]{3,}", "  ", line)
    if len(line) < BLOCK_SIZE // 2:
        return "", line
    for cut in map(re.compile, _CUTS):
        if ends := [m.end() for m in cut.finditer(line, len(line) - 400, len(line) - 20)][-2:]:
            numbers = len(re.findall(r"\d++", line[line.rfind(":", 0, 80) + 1 : ends[-1]]))
            end = ends[0] if numbers % 2 else ends[-1]
            return line[:end].rstrip("-+/"), line[end:]
    return line, ""
