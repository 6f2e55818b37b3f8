"""Reads a file as text in pieces, so that a long file is never held in memory all at once."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import IO

from ..errors import Refusal
from .workbook import MAX_UNPACKED, PASTE_OR_CSV_ADVICE, workbook_text

#: The size of a piece: bytes when a file is read, and characters when text is split.
PIECE_SIZE = 64 * 1024
#: How many bytes at the start of a file are used to detect its encoding.
_SAMPLE_BYTES = 1024 * 1024
#: The first bytes of a ZIP archive, which is what an .xlsx workbook is.
_ZIP_SIGNATURE = b"PK\x03\x04"
#: The first bytes of an old Office file (.xls or .doc), a PDF, an RTF file and a gzip file.
_UNSUPPORTED_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")
_NON_ASCII_BYTES = bytes(range(128, 256))
_BYTE_ORDER_MARK = "\ufeff"


def read_text_pieces(file: IO[bytes]) -> Iterator[str]:
    """Yield the text of a text file or an .xlsx workbook in pieces, with "\\n" line endings.

    Raises Refusal for any other kind of file.
    """
    head = file.read(_SAMPLE_BYTES)
    if head.startswith(_ZIP_SIGNATURE):
        yield from split_text(workbook_text(head + file.read(MAX_UNPACKED)))
        return
    byte_decoder = codecs.getincrementaldecoder(_detect_encoding(head))("replace")
    decoder = io.IncrementalNewlineDecoder(byte_decoder, translate=True)
    unread_head = io.BytesIO(head)
    while data := unread_head.read(PIECE_SIZE) or file.read(PIECE_SIZE):
        piece = decoder.decode(data)
        if "\0" in piece or head.startswith(_UNSUPPORTED_SIGNATURES):
            raise Refusal(
                f"This file is neither plain text nor an .xlsx workbook. {PASTE_OR_CSV_ADVICE}"
            )
        yield piece.removeprefix(_BYTE_ORDER_MARK)
    yield decoder.decode(b"", final=True)


def _detect_encoding(head: bytes) -> str:
    """Return the likely encoding of a file that begins with `head`."""
    # Beautiful Soup is slow to import, and pasted text does not need it.
    from bs4.dammit import UnicodeDammit

    sample = head
    if len(head) >= _SAMPLE_BYTES and b"\0" not in head:
        # The sample may end in the middle of a UTF-8 character, which would rule out UTF-8.
        # Zero bytes suggest UTF-16 or UTF-32, where stripping bytes would do the same harm.
        sample = head.rstrip(_NON_ASCII_BYTES)
    guess = UnicodeDammit(sample or b" ", user_encodings=[json.detect_encoding(head), "cp1252"])
    return guess.original_encoding or "utf-8"


def split_text(text: str) -> Iterator[str]:
    """Split pasted text into pieces with "\\n" line endings, as `read_text_pieces` does."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text[start : start + PIECE_SIZE] for start in range(0, len(text), PIECE_SIZE))
