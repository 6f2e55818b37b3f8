"""Strategies as TOML files and as links. docs/formats.md describes both."""

import base64
import tomllib
import zlib
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import IO

import tomli_w

from ..rolls.text import decoded
from .model import Strategy, StrategyError, strategy_from

MAX_FILE_SIZE = 20_000
_LINK_VERSION = "1"


def from_toml(text: str, default_name: str = "My strategy") -> Strategy:
    if len(text) > MAX_FILE_SIZE:
        raise StrategyError(f"A strategy file has at most {MAX_FILE_SIZE:,} characters.")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise StrategyError(f"{default_name} is not valid TOML: {error}") from None
    return strategy_from(data, default_name)


def from_file(file: IO[bytes], default_name: str) -> Strategy:
    # Two blocks are enough to tell that a file is too long.
    return from_toml("".join(islice(decoded(file), 2)), default_name)


def to_toml(strategy: Strategy) -> str:
    data = strategy.to_data()
    lines = data.pop("line")
    return "\n[[line]]\n".join(map(tomli_w.dumps, [data, *lines]))


def to_link(strategy: Strategy) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(to_toml(strategy).encode(), 9))
    return f"{_LINK_VERSION}.{packed.decode().rstrip('=')}"


def from_link(token: str) -> Strategy:
    version, _, packed = token.partition(".")
    unpacker = zlib.decompressobj()
    try:
        # The length limit keeps a short link from unpacking into a huge text.
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_FILE_SIZE).decode()
    except (ValueError, zlib.error):
        text = ""
    if version != _LINK_VERSION or not unpacker.eof or not text:
        raise StrategyError("The strategy in this link is damaged. Was the link cut short?")
    return from_toml(text, "The link's strategy")


@cache
def presets() -> dict[str, Strategy]:
    found = (
        from_toml(file.read_text("utf-8"))
        for file in files(__package__).joinpath("presets").iterdir()
        # A Mac leaves .DS_Store and ._pass.toml in any folder that it shows.
        if file.name.endswith(".toml") and not file.name.startswith(".")
    )
    return {preset.name: preset for preset in sorted(found, key=lambda preset: preset.name)}
