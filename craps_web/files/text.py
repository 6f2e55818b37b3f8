"""A file's text, a piece at a time."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import IO

from ..errors import Refusal
from .workbook import MAX_UNPACKED, PASTE_OR_CSV_ADVICE, workbook_text

PIECE = 1 << 16
_SNIFFED = 1 << 20
_ZIP_SIGNATURE, _UNSUPPORTED_SIGNATURES = (
    b"PK\x03\x04",
    (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b"),
)


def decoded(file: IO[bytes]) -> Iterator[str]:
    # Slow to load, and pasted text has no need of it.
    from bs4.dammit import UnicodeDammit

    head = file.read(_SNIFFED)
    if head.startswith(_ZIP_SIGNATURE):
        yield from pieces(workbook_text(head + file.read(MAX_UNPACKED)))
        return
    # A character that was cut in two would rule its encoding out.
    whole = head if len(head) < _SNIFFED or b"\0" in head else head.rstrip(bytes(range(128, 256)))
    found = UnicodeDammit(whole or b" ", user_encodings=[json.detect_encoding(head), "cp1252"])
    decoder = codecs.getincrementaldecoder(found.original_encoding or "utf-8")("replace")
    lines, rest = io.IncrementalNewlineDecoder(decoder, translate=True), io.BytesIO(head)
    while data := rest.read(PIECE) or file.read(PIECE):
        if "\0" in (piece := lines.decode(data)) or head.startswith(_UNSUPPORTED_SIGNATURES):
            raise Refusal(
                f"This file is neither plain text nor an .xlsx workbook. {PASTE_OR_CSV_ADVICE}"
            )
        yield piece.removeprefix("\ufeff")
    yield lines.decode(b"", final=True)


def pieces(text: str) -> Iterator[str]:
    """Pasted text in the form that decoded() gives."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text[start : start + PIECE] for start in range(0, len(text), PIECE))
