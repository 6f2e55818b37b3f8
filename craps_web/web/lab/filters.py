"""What the lab's templates may call."""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint

from ...strategy.presets import Preset
from .form import as_supposed

_APOSTROPHES = str.maketrans("", "", "'’")


def add_to(blueprint: Blueprint) -> None:
    for function in (as_supposed, with_argument, words):
        blueprint.add_app_template_filter(function)
    blueprint.add_app_template_test(found)


def with_argument(link: str, name: str, value: str) -> str:
    address, _, query = link.partition("?")
    others = [pair for pair in parse_qsl(query) if pair[0] != name]
    return f"{address}?{urlencode([*others, (name, value)])}"


def words(preset: Preset) -> str:
    """What a search looks through."""
    return _plain(" ".join([preset.slug, preset.family, preset.title, preset.about]))


def found(preset: Preset, sought: str) -> bool:
    said = words(preset)
    return all(word in said for word in _plain(sought).split())


def _plain(text: str) -> str:
    return text.lower().translate(_APOSTROPHES)
