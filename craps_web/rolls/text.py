"""From a file's bytes to blocks of plain lines, in constant memory."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from .errors import Unreadable

BLOCK_SIZE = 1 << 16

_BINARY_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")
_NOT_TEXT = (
    "This is a workbook or another file that is not plain text. "
    "Copy its cells and paste them, or save it as CSV."
)

# Not NFKC, which takes quadratic time on a run of combining marks.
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

# One roll over several lines: pretty-printed JSON, or a line for each die and their total.
_DIE_LINE = r"(?i:die ?{}|{} die)\b[^\n]{{1,14}}+"
_FIRST_DIE, _SECOND_DIE = _DIE_LINE.format(1, "first"), _DIE_LINE.format(2, "second")
_SPREAD = re.compile(
    r"(?<=[ \t])[\[{]\n[^\[\]{}#]{1,160}+[\]}]"
    rf"|^{_FIRST_DIE}\n{_SECOND_DIE}(?:\n(?i:total|sum)\b[^\n]{{1,8}}+$)?",
    re.MULTILINE,
)
_SPREAD_START = re.compile(
    rf"^(?:[^\n]*[ \t][\[{{]\n[^\[\]{{}}#]*+|{_FIRST_DIE}\n(?:{_SECOND_DIE}\n)?)\Z", re.MULTILINE
)

# Where to cut a line that outgrows a block: between rolls, so the loosest separator first.
_CUTS = [
    re.compile(cut)
    for cut in (
        r"[\])}]",
        r"(?<=\d)[\"']",
        r"\|",
        r"\t|  ",
        r"; ",
        r", ",
        " ",
        ";",
        ",",
        r"[-+/](?=\d)",
    )
]
_DIGITS = re.compile(r"\d++")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("craps-windows-1252", _as_windows_1252)


class Block(NamedTuple):
    first_line: int
    text: str


def decoded(file: IO[bytes]) -> Iterator[str]:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, a piece at a time."""
    data = file.read(BLOCK_SIZE)
    if data.startswith(_BINARY_STARTS):
        raise Unreadable(_NOT_TEXT)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decoder = codecs.getincrementaldecoder("utf-16")("replace")
    elif data[:2].count(0) == 1:
        decoder = codecs.getincrementaldecoder("utf-16-le" if data[0] else "utf-16-be")("replace")
    else:
        decoder = codecs.getincrementaldecoder("utf-8-sig")("craps-windows-1252")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while True:
        text = newlines.decode(data, final=not data)
        if "\0" in text:
            raise Unreadable(_NOT_TEXT)
        yield text
        if not data:
            return
        data = file.read(BLOCK_SIZE)


def pieces(text: str) -> Iterator[str]:
    """Pasted text in the form that decoded() gives."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text[start : start + BLOCK_SIZE] for start in range(0, len(text), BLOCK_SIZE))


def blocks(texts: Iterator[str]) -> Iterator[Block]:
    """Whole lines, without the last line end. A huge line is spread over several blocks."""
    line, held = 1, ""
    for text in texts:
        held += text if text.isascii() else text.translate(_PLAIN)
        if len(held) < BLOCK_SIZE:
            continue
        end = held.rfind("\n")
        if end < 0:
            piece, held = _cut(held)
            yield Block(line, piece)
            continue
        tail = max(0, end - 200)
        if (spread := _SPREAD_START.search(held[tail : end + 1])) and spread.start():
            end = tail + spread.start() - 1
        yield Block(line, _fold(held[:end]))
        line += held.count("\n", 0, end + 1)
        held = held[end + 1 :]
    yield Block(line, _fold(held))


def _fold(text: str) -> str:
    """Put each spread roll on one line. The line ends move behind it, so line numbers hold."""
    if not any(sign in text for sign in ("[\n", "{\n", "ie", "IE")):
        return text
    return _SPREAD.sub(lambda roll: " ".join(roll[0].split()) + "\n" * roll[0].count("\n"), text)


def _cut(line: str) -> tuple[str, str]:
    """Split an overlong line so that no pair is parted and a comment stays a comment."""
    if re.search(r"#(?!\d)", line):
        return line, "# "
    line = re.sub(r"[ \t]{3,}", "  ", line)
    if len(line) < BLOCK_SIZE // 2:
        return "", line
    start = len(line) - 400
    for cut in _CUTS:
        if ends := [match.end() for match in cut.finditer(line, start, len(line) - 20)][-2:]:
            numbers = len(_DIGITS.findall(line, line.rfind(":", 0, 80) + 1, ends[-1]))
            end = ends[0] if numbers % 2 else ends[-1]
            return line[:end].rstrip("-+/"), line[end:]
    return line, ""
