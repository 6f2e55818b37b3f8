"""Read and write strategies as files and as links. docs/formats.md describes both formats.

Both hold the strategy's text and never its parsed form, so they do not depend on Python names.
"""

import base64
import zlib
from typing import IO

from ..engine.house import House
from ..files.text import read_text_pieces
from . import version1
from .model import MAX_CHARACTERS, UNNAMED, VERSION, Strategy, StrategyError, TooLong
from .reading import (
    MAX_RAW_LENGTH,
    ambiguous_lines,
    check_length,
    parse,
    parse_heading,
    split_lines,
)
from .stakes import with_table_mistakes

#: A character takes at most 4 bytes in UTF-8.
_MAX_UNPACKED_BYTES = 4 * MAX_RAW_LENGTH
_MAX_REWORDINGS = 5


def as_sentences(text: str, default_name: str = UNNAMED) -> str:
    """Convert a version 1 file to sentences. Any other text is returned unchanged."""
    check_length(text, default_name)
    return version1.from_toml(text, default_name) if version1.is_toml(text) else text


def from_text(
    text: str,
    default_name: str = UNNAMED,
    house: House | None = None,
    unit: int | None = None,
    is_typed: bool = True,
) -> Strategy:
    """Parse a text of either version. Raises StrategyError if it has mistakes.

    If `house` is given, that error also lists the lines that break the table's rules, so that the
    writer sees all the mistakes at once. A text that parses is not checked against the house here.
    Pass `is_typed=False` for a stored text, in which a wording with two meanings is no mistake.
    """
    try:
        return parse(as_sentences(text, default_name), default_name, is_typed)
    except StrategyError as error:
        if house:
            raise with_table_mistakes(error, house, unit) from None
        raise


def for_editing(stored: str) -> str:
    """Return a stored text as it should appear in a text box, which sends it back as typed text.

    A line that can mean two things is reworded to say what it has always meant, with a comment.
    """
    if len(stored) > MAX_CHARACTERS:
        return stored
    text = stored
    # A line can have several ambiguities, and each round removes the first.
    for _round in range(_MAX_REWORDINGS):
        found = ambiguous_lines(text)
        if not found:
            break
        lines = split_lines(text)
        for line, ambiguity in found.items():
            sentence, _, comment = lines[line - 1].partition("#")
            comment = comment or f" Reworded from: {sentence.strip()}"
            lines[line - 1] = f"{ambiguity.usual}  #{comment}"
        text = "\n".join(lines) + "\n"
    return text if len(text) <= MAX_CHARACTERS else stored


def read_sentences(file: IO[bytes], default_name: str) -> str:
    """Read a strategy file and return its sentences, which may still have mistakes."""
    text = ""
    for piece in read_text_pieces(file):
        text += piece
        check_length(text, default_name)
    return as_sentences(text, default_name)


def with_headings(text: str, **headings: object) -> str:
    """Add headings such as `name="Hammerlock"` above the text, unless it has them already."""
    stated = {heading[0] for heading in map(parse_heading, split_lines(text)) if heading}
    added = [f"{key}: {value}\n" for key, value in headings.items() if value and key not in stated]
    return "".join(added) + text


def text_with_name(strategy: Strategy) -> str:
    """Return the strategy's text, with a `name:` heading added if it has none."""
    return with_headings(strategy.text, name=strategy.name)


def to_text(strategy: Strategy) -> str:
    """Return the text to save in a file, which states its version and its name."""
    text = with_headings(strategy.text, version=VERSION, name=strategy.name, about=strategy.about)
    return text.rstrip() + "\n"


def to_link(text: str) -> str:
    """Pack a text into the token "2.DATA" that a link or a cookie carries."""
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), level=9))
    return f"{VERSION}.{packed.decode().rstrip('=')}"


def from_link(token: str) -> str:
    """Return the sentences in a link's token. Raises StrategyError if it cannot be read."""
    version, _, packed = token.partition(".")
    text = _unpack(packed)
    if not text:
        raise StrategyError("The strategy in this link is damaged. Was the link cut short?")
    if version not in ("1", str(VERSION)):
        raise StrategyError("The strategy in this link is damaged, or needs a newer release.")
    return as_sentences(text, "The link's strategy")


def _unpack(packed: str) -> str | None:
    """Return the packed text, or None if the data is damaged. Raises TooLong for a huge text."""
    decompressor = zlib.decompressobj()
    try:
        # The limit keeps a short link from unpacking into a huge text.
        data = decompressor.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES)
        if len(data) < _MAX_UNPACKED_BYTES:
            return data.decode() if decompressor.eof else None
    except (ValueError, zlib.error):
        return None
    raise TooLong(
        f"The strategy in this link is damaged, or has over {MAX_CHARACTERS:,} characters."
    )
