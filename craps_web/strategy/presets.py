"""The ready-made strategies, loaded from presets.toml."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..errors import excerpt
from .model import Strategy, StrategyError
from .reading import parse


class Preset(NamedTuple):
    #: The short name that links and commands use, such as "iron-cross".
    slug: str
    #: The heading that the lab lists the preset under, such as "Progressions".
    family: str
    title: str
    about: str
    #: The strategy's drawback, which pages show after "The catch:".
    catch: str
    text: str

    @property
    def strategy(self) -> Strategy:
        return replace(parse(self.text, self.title), about=self.about, slug=self.slug)


@cache
def presets() -> dict[str, Preset]:
    """Return all the presets by slug, in the order of the file."""
    families = tomllib.loads(files(__package__).joinpath("presets.toml").read_text("utf-8"))
    return {
        slug: Preset(
            slug, family, fields["title"], fields["about"], fields["catch"], fields["text"]
        )
        for family, members in families.items()
        for slug, fields in members.items()
    }


def preset(slug: str) -> Preset:
    """Return the preset with this slug. Raises StrategyError if there is none."""
    if slug not in presets():
        raise StrategyError(f"There is no preset called “{excerpt(slug, 40)}”.")
    return presets()[slug]
