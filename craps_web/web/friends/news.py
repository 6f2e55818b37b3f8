"""The news that a shared table's open pages poll for.

Most polls find nothing new, and are answered before they reach Flask.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from zlib import crc32

from flask import Flask, Response, get_template_attribute
from markupsafe import Markup

from ...errors import Refusal
from ...friends.shared_table import SharedTable
from ..database import tables
from ..fragments import cached
from ..refusals import status_of
from ..session import device

_PATH = re.compile(r"/t/([0-9A-Z]{8})/news")
#: An ETag holds the table's revision and the time in milliseconds at which the news expires, as in
#: "0123456789abcdef.1798761600000". A proxy that compresses may add text at either end.
_TAG = re.compile(r'"([0-9a-f]{16})\.([0-9]{1,15})')
_NEVER = 10**15 - 1


class TableNews(NamedTuple):
    """The news is the same for everyone, and holds nothing that the big screen does not show."""

    tag: str
    #: A checksum of each page, by player number, with the big screen as 0. A page reloads only when
    #: its own checksum changes. The two fragments below are replaced without a reload.
    page_hashes: dict[int, str]
    last_results_bar: Markup
    player_list: Markup


def news_for(code: str, shared: SharedTable, revision: str, now: float) -> TableNews:
    """Return the table's news, which is rendered once for all of its pages."""
    expires = int(min(1000 * shared.next_change(now), _NEVER))
    tag = f'"{revision}.{expires}"'
    slot = _cache_slot(code)
    news = slot.news
    if news is None or news.tag != tag:
        news = slot.news = TableNews(
            tag,
            _page_hashes(shared, now) | {0: revision},
            get_template_attribute("friends/players.html", "last_results_bar")(shared),
            get_template_attribute("friends/players.html", "player_list")(shared),
        )
    return news


class _NewsSlot:
    """Holds one table's latest news."""

    news: TableNews | None = None


@cached
def _cache_slot(code: str) -> _NewsSlot:
    return _NewsSlot()


def _page_hashes(shared: SharedTable, now: float) -> dict[int, str]:
    """Return each player's checksum. It leaves out other players' bets, which need no reload."""
    common = (
        shared.dice_version,
        shared.host,
        shared.shooter_queue[:1],
        len(shared.shooter_queue) > 1,
        shared.is_closed,
    )
    timeouts = shared.shooter_is_overdue(now), shared.host_is_absent(now)
    wait = None if shared.may_roll(now) else shared.may_roll_at
    page_states = {
        player.number: (
            common,
            timeouts,
            player.seat.change_count,
            player.is_ready,
            wait if player is shared.shooter else None,
        )
        for player in shared.players
        if player.is_present
    }
    return {number: str(crc32(repr(state).encode())) for number, state in page_states.items()}


def init_app(app: Flask) -> None:
    # This route is in no blueprint, so it starts no game and writes no cookie.
    app.add_url_rule("/t/<code>/news", "news", _news_view)


def _news_view(code: str) -> Response:
    now = device.now()
    try:
        stored = tables().find(code, now)
    except Refusal as refusal:
        return Response(str(refusal), status_of(refusal), mimetype="text/plain")
    news = news_for(code, stored.shared, stored.revision, now)
    parts = news.last_results_bar + news.player_list
    body = json.dumps(
        {
            "dice_version": stored.shared.dice_version,
            "page_hashes": news.page_hashes,
            "parts": parts,
        }
    )
    return Response(body, mimetype="application/json", headers={"ETag": news.tag})


def with_quick_polls(wsgi: WSGIApplication, app: Flask) -> WSGIApplication:
    """Wrap the app so that a poll for unchanged news gets its 304 without going through Flask."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if tag := _still_valid_tag(environ, app):
            start_response("304 Not Modified", [("ETag", tag)])
            return ()
        return wsgi(environ, start_response)

    return answer


def _still_valid_tag(environ: WSGIEnvironment, app: Flask) -> str | None:
    """Return the request's ETag if the request is a poll and the news has not changed."""
    header = environ.get("HTTP_IF_NONE_MATCH")
    if not header:
        return None
    path = _PATH.fullmatch(environ["PATH_INFO"])
    tag = _TAG.search(header)
    if not (path and tag):
        return None
    revision, expires = tag.groups()
    with suppress(Refusal):
        if 1000 * device.now() < int(expires) and tables(app).revision(path[1]) == revision:
            return f'"{revision}.{expires}"'
    return None
