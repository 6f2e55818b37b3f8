"""Caches for the parts of a page that are the same from one request to the next."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from flask import current_app, get_template_attribute, request, url_for
from markupsafe import Markup, escape

from .hosting import assets

_Result = TypeVar("_Result")
_caches: list[Any] = []


def cached(function: Callable[..., _Result], max_size: int = 1024) -> Callable[..., _Result]:
    """Like `lru_cache`, but in debug mode the cache is cleared before each request."""
    cached_function = lru_cache(maxsize=max_size)(function)
    _caches.append(cached_function)
    return cached_function


def cached_macro(template: str, macro: str, max_size: int = 1024) -> Callable[..., Markup]:
    """Return a function that renders a template's macro and caches the result by its arguments.

    The macro's output must depend only on its arguments. Most of a page is the same from one roll
    to the next, so this cache is what keeps a roll fast. Only the number of entries is limited, so
    shorten any typed text with `excerpt` before passing it.
    """

    def render(*arguments: Any) -> Markup:
        html = escape(get_template_attribute(template, macro)(*arguments))
        # One character such as "✕" would make Python store and copy the whole page at two bytes
        # a character. As a character reference, it is plain ASCII.
        return Markup(html.encode("ascii", "xmlcharrefreplace").decode())

    return cached(render, max_size)


def cached_macro_with_links(template: str, macro: str) -> Callable[..., Markup]:
    """Like `cached_macro`, for a macro that calls `url_for` and so depends on the URL prefix."""
    by_prefix = cached(lambda prefix: cached_macro(template, macro), max_size=4)
    return lambda *arguments: by_prefix(request.script_root)(*arguments)


_address = cached(lambda prefix, blueprint, endpoint, **values: url_for(endpoint, **values))


def address(endpoint: str, **values: str | None) -> str:
    """A cached `url_for`. The values must be short, as only the number of entries is limited."""
    blueprint = request.blueprint if endpoint.startswith(".") else None
    return _address(request.script_root, blueprint, endpoint, **values)


def join_markup(fragments: Iterable[Markup]) -> Markup:
    """Join fragments that are escaped already. Markup.join would check each one again."""
    return Markup("".join(fragments))


def clear_in_debug_mode() -> None:
    """Clear the caches in debug mode, so that edits to templates and static files show at once."""
    if current_app.debug:
        for cached_function in (assets.version, *_caches):
            cached_function.cache_clear()
