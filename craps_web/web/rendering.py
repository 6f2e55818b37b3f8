"""From a view to its response: templates, remembered fragments, refusals and downloads."""

import hashlib
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, TypeVar

from flask import Flask, Response, current_app, get_template_attribute, request, session
from jinja2 import StrictUndefined
from markupsafe import Markup

from ..coach import calls
from ..coach.lessons import lesson, one_roll_wins
from ..engine.dice import ROLLS
from ..engine.house import CHOICES
from ..engine.money import dollars, signed_dollars
from ..engine.spots import SPOTS
from .hosting import limits
from .hosting.settings import HOME
from .play.cookie import load_game

_Drawn = TypeVar("_Drawn")
_caches: list[Any] = []


@cache
def asset_version(path: str) -> str:
    return hashlib.sha256((HOME / "static" / path).read_bytes()).hexdigest()[:10]


def remember(draw: Callable[..., _Drawn], most: int = 512) -> Callable[..., _Drawn]:
    """Keep what `draw` gives for its latest arguments, unless templates are being edited."""
    remembering = lru_cache(maxsize=most)(draw)
    _caches.append(remembering)
    return remembering


def remembered(template: str, macro: str) -> Callable[..., Markup]:
    """A macro whose output depends on its arguments alone, drawn once for each of them.

    Most of a page is the same from one roll to the next, and this is what keeps a roll quick.
    """
    return remember(lambda *arguments: Markup(get_template_attribute(template, macro)(*arguments)))


def joined(fragments: Iterable[Markup]) -> Markup:
    """Markup.join would check each fragment again, which shows in a roll's time."""
    return Markup("".join(fragments))


def init_app(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.filters.update(dollars=dollars, signed=signed_dollars, commas="{:,}".format)
    env.filters.update(percent=_percent, anchor=anchor)
    env.globals.update(
        ROLLS=ROLLS,
        SPOTS=SPOTS,
        calls=calls,
        zip=zip,
        lesson=lesson,
        one_roll_wins=one_roll_wins,
        most_bytes=limits.MAX_TEXT,
        HOUSE_CHOICES=CHOICES,
        asset=lambda root, path: f"{root}/static/{path}?v={asset_version(path)}",
        page_head=remembered("parts/frame.html", "head"),
        page_nav=remembered("parts/frame.html", "nav"),
        big_dice=remembered("parts/dice.html", "big_dice"),
        money=remembered("parts/chips.html", "money"),
        house_summary=remembered("parts/house.html", "house_summary"),
        point_track=remembered("parts/classic.html", "point_track"),
        pass_line=remembered("parts/classic.html", "pass_line"),
        chip_buttons=remembered("parts/classic.html", "chip_buttons"),
    )


def anchor(spot: str) -> str:
    """The id of a spot's button."""
    return "spot-" + spot.replace(":", "-")


def _percent(share: Any, places: int = 2) -> str:
    return f"{float(share):.{places}%}" if share else "0%"


def render_bare(template: str, **context: Any) -> str:
    """Render without touching the cookie."""
    if current_app.debug:
        for remembering in (asset_version, *_caches):
            remembering.cache_clear()
    return current_app.jinja_env.get_template(template).render(root=request.script_root, **context)


def render(template: str, error: ValueError | None = None, **context: Any) -> Response:
    """A page, with the status that its error calls for. The first page seen starts the game."""
    if "game" not in session:
        load_game()
    response = Response(render_bare(template, error=error, **context))
    if isinstance(error, limits.Busy):
        response.status_code = 503
        response.headers["Retry-After"] = str(limits.RETRY_SECONDS)
    elif error:
        response.status_code = getattr(error, "status", 422)
    return response


def download(text: str, name: str, mimetype: str = "text/plain") -> Response:
    name = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-")
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
