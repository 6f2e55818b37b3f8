"""The Jinja filters and tests that the lab's templates use."""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, url_for

from ...strategy import files
from ...strategy.builder.opening import fits_the_builder
from ...strategy.model import Strategy
from ...strategy.presets import Preset
from .form import RunForm, rolls_per_seven_text

_APOSTROPHES = str.maketrans("", "", "'’")


def add_to(blueprint: Blueprint) -> None:
    for function in (rolls_per_seven_text, with_argument, search_text, builder_url):
        blueprint.add_app_template_filter(function)
    blueprint.add_app_template_test(matches_search)
    blueprint.add_app_template_test(fits_the_builder)


def with_argument(link: str, name: str, value: str) -> str:
    """Return the link with one query argument added or replaced."""
    address, _, query = link.partition("?")
    others = [pair for pair in parse_qsl(query) if pair[0] != name]
    return f"{address}?{urlencode([*others, (name, value)])}"


def builder_url(strategy: Strategy, form: RunForm) -> str:
    """Return the address that opens a strategy in the builder, with its run's settings."""
    token = files.to_link(files.text_with_name(strategy))
    return url_for("lab.build", strategy=token, **form.changed_settings())


def search_text(preset: Preset) -> str:
    """Return the text that a search looks through. static/lab.js searches the same text."""
    return _normalize(" ".join([preset.slug, preset.family, preset.title, preset.about]))


def matches_search(preset: Preset, search: str) -> bool:
    text = search_text(preset)
    return all(word in text for word in _normalize(search).split())


def _normalize(text: str) -> str:
    return text.lower().translate(_APOSTROPHES)
