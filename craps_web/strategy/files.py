"""Strategies as files and as links, of either version. docs/formats.md describes them."""

import base64
import zlib
from typing import IO

from ..engine.house import House
from ..files.text import decoded
from . import version1
from .model import MAX_CHARACTERS, UNNAMED, VERSION, Strategy, StrategyError, TooLong
from .reading import MAX_RAW_LENGTH, check_length, parse, parse_heading, split_lines
from .stakes import with_table_mistakes


def as_sentences(text: str, default_name: str = UNNAMED) -> str:
    """The text itself, or the sentences for a version 1 file."""
    check_length(text, default_name)
    return version1.from_toml(text, default_name) if version1.is_toml(text) else text


def from_text(
    text: str, default_name: str = UNNAMED, house: House | None = None, unit: int | None = None
) -> Strategy:
    """Given a house, a text that is refused is also told what that table would refuse of it."""
    try:
        return parse(as_sentences(text, default_name), default_name)
    except StrategyError as error:
        raise with_table_mistakes(error, house, unit) if house else error from None


def text_of(file: IO[bytes], default_name: str) -> str:
    """A file's sentences, which may still hold mistakes."""
    text = ""
    for piece in decoded(file):
        text += piece
        check_length(text, default_name)
    return as_sentences(text, default_name)


def with_headings(text: str, **headings: object) -> str:
    """The text, under those of these headings that it lacks."""
    stated = {heading[0] for heading in map(parse_heading, split_lines(text)) if heading}
    added = [f"{key}: {value}\n" for key, value in headings.items() if value and key not in stated]
    return "".join(added) + text


def with_name(strategy: Strategy) -> str:
    return with_headings(strategy.text, name=strategy.name)


def to_text(strategy: Strategy) -> str:
    """As it is saved: with its version and its name."""
    text = with_headings(strategy.text, version=VERSION, name=strategy.name, about=strategy.about)
    return text.rstrip() + "\n"


def to_link(text: str) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9))
    return f"{VERSION}.{packed.decode().rstrip('=')}"


def from_link(token: str) -> str:
    """A link's sentences."""
    version, _, packed = token.partition(".")
    unpacker, most = zlib.decompressobj(), 4 * MAX_RAW_LENGTH
    try:
        # The length limit keeps a short link from unpacking into a huge text.
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), most)
        text = data.decode() if len(data) < most else None
    except (ValueError, zlib.error):
        text = ""
    if text is None:
        raise TooLong(
            f"The strategy in this link is damaged, or has over {MAX_CHARACTERS:,} characters."
        )
    if not unpacker.eof or not text:
        raise StrategyError("The strategy in this link is damaged. Was the link cut short?")
    if version not in ("1", str(VERSION)):
        raise StrategyError("The strategy in this link is damaged, or needs a newer release.")
    return as_sentences(text, "The link's strategy")
