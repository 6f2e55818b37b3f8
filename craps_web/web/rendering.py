"""What templates may use, the fragments that they remember, and downloads."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from flask import Flask, Response, current_app, get_template_attribute, request, url_for
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from ..coach import calls
from ..coach.lessons import lesson, one_roll_wins
from ..engine.dice import ROLLS
from ..engine.house import CHOICES
from ..engine.money import dollars, in_chips, signed_dollars
from ..engine.spots import SPOTS
from ..fairness.dice import hash_of
from ..game.dice import LOG_LENGTH
from ..strategy.files import text_with_name
from ..strategy.presets import presets
from . import marked
from .hosting import assets
from .hosting.bodies import MAX_TEXT, is_too_large

_Drawn = TypeVar("_Drawn")
_caches: list[Any] = []
#: Each grows fivefold on the way into a page, and no list of rolls has so many.
_MAX_ESCAPES = 200_000


class _Unindented(Extension):
    """Templates are indented for their readers. The browser is spared it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def cached(draw: Callable[..., _Drawn], max_size: int = 1024) -> Callable[..., _Drawn]:
    """Keep what `draw` gives for its latest arguments, unless templates are being edited."""
    cached_function = lru_cache(maxsize=max_size)(draw)
    _caches.append(cached_function)
    return cached_function


def cached_macro(template: str, macro: str) -> Callable[..., Markup]:
    """A macro whose output depends on its arguments alone, drawn once for each of them.

    Most of a page is the same from one roll to the next, and this is what keeps a roll quick.
    Pass typed text through `excerpt`, so that the count of entries bounds their size too.
    """
    return cached(lambda *arguments: escape(get_template_attribute(template, macro)(*arguments)))


def cached_macro_with_links(template: str, macro: str) -> Callable[..., Markup]:
    """The same for a macro that calls url_for, whose answers depend on the site's prefix too."""
    by_prefix = cached(lambda prefix: cached_macro(template, macro), max_size=4)
    return lambda *arguments: by_prefix(request.script_root)(*arguments)


_address = cached(lambda prefix, blueprint, endpoint, **values: url_for(endpoint, **values))


def address(endpoint: str, **values: str | None) -> str:
    """url_for, remembered. The values must be short, as only their count is bounded."""
    blueprint = request.blueprint if endpoint.startswith(".") else None
    return _address(request.script_root, blueprint, endpoint, **values)


def _url_for(endpoint: str, **values: Any) -> str:
    return url_for(endpoint, **values) if values else address(endpoint)


def join_markup(fragments: Iterable[Markup]) -> Markup:
    """Join fragments that are escaped already. Markup.join would check each one again."""
    return Markup("".join(fragments))


def init_app(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.add_extension(_Unindented)
    env.filters.update(dollars=dollars, signed=signed_dollars, commas="{:,}".format)
    env.filters.update(
        percent=_percent,
        anchor=anchor,
        in_textarea=_in_textarea,
        text_with_name=text_with_name,
        day=day_of,
    )
    env.globals.update(
        ROLLS=ROLLS,
        SPOTS=SPOTS,
        HOUSE_RULES=("minimum", "maximum", *CHOICES),
        LOG_LENGTH=LOG_LENGTH,
        calls=calls,
        hash_of=hash_of,
        strategy_menu=cached_macro("friends/parts.html", "strategy_menu"),
        presets_by_slug=presets,
        url_for=_url_for,
        zip=zip,
        in_chips=in_chips,
        lesson=lesson,
        one_roll_wins=one_roll_wins,
        marked_lines=marked.lines,
        marked_parts=marked.parts,
        max_bytes=MAX_TEXT,
        page_head=cached_macro_with_links("parts/frame.html", "head"),
        page_nav=cached_macro_with_links("parts/frame.html", "nav"),
        game_scripts=cached_macro_with_links("parts/frame.html", "game_scripts"),
        view_tab=cached_macro("table/controls.html", "view_tab"),
        modules=assets.MODULES,
        script_settings=cached_macro("parts/settings.html", "settings"),
        game_panel=cached_macro_with_links("table/game.html", "panel"),
        strategy_controls=cached_macro_with_links("table/strategy.html", "controls"),
        shooter_summary=cached_macro("parts/pad.html", "shooter_summary"),
        take_back_button=cached_macro("parts/pad.html", "take_back_button"),
        point_picker=cached_macro("parts/pad.html", "point_picker"),
        held_roll_button=cached_macro("parts/pad.html", "held_roll_button"),
        dice_pad=cached_macro("parts/pad.html", "pad"),
        classic_foot=cached_macro_with_links("parts/classic.html", "foot"),
        big_dice=cached_macro_with_links("parts/dice.html", "big_dice"),
        money=cached_macro("parts/chips.html", "money"),
        house_summary=cached_macro("parts/house.html", "house_summary"),
        point_track=cached_macro("parts/classic.html", "point_track"),
        pass_line=cached_macro("parts/classic.html", "pass_line"),
        chip_buttons=cached_macro("parts/classic.html", "chip_buttons"),
    )
    app.before_request(_clear_in_debug_mode)


def _clear_in_debug_mode() -> None:
    if current_app.debug:
        for cached_function in (assets.version, *_caches):
            cached_function.cache_clear()


def anchor(spot: str) -> str:
    """The id of a spot's button."""
    return "spot-" + spot.replace(":", "-")


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    # Slow to load, and few pages need it.
    import segno

    return Markup(segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True, border=3))


def day_of(day: date | str) -> str:
    day = date.fromisoformat(str(day))
    return f"{day:%B} {day.day}, {day.year}"


def _percent(share: Any, places: int = 2) -> str:
    return f"{float(share):.{places}%}" if share else "0%"


def _in_textarea(text: str) -> Markup:
    """Typed text for a textarea, or nothing where it is too costly to send back."""
    if is_too_large(text) or text.count("&") + text.count("<") > _MAX_ESCAPES:
        return Markup()
    # A browser drops the first line end, so this one keeps the text's own.
    return Markup("\n" + text.replace("&", "&amp;").replace("<", "&lt;"))


def download(text: str, name: str, mimetype: str = "text/plain") -> Response:
    name = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-")
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
