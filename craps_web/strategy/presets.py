"""The ready-made strategies of presets.toml."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..errors import excerpt
from .model import Strategy, StrategyError
from .reading import parse


class Preset(NamedTuple):
    slug: str
    family: str
    title: str
    about: str
    catch: str
    text: str

    @property
    def strategy(self) -> Strategy:
        return replace(parse(self.text, self.title), about=self.about, slug=self.slug)


@cache
def presets() -> dict[str, Preset]:
    """By their short names, family after family."""
    families = tomllib.loads(files(__package__).joinpath("presets.toml").read_text("utf-8"))
    return {
        slug: Preset(slug, family, **fields)
        for family, members in families.items()
        for slug, fields in members.items()
    }


def preset(slug: str) -> Preset:
    if slug not in presets():
        raise StrategyError(f"There is no preset called “{excerpt(slug, 40)}”.")
    return presets()[slug]
