"""What open pages poll for. Most polls find nothing new, and are answered before Flask."""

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
from ..refusals import status_of
from ..rendering import cached
from ..session import device

_PATH = re.compile(r"/t/([0-9A-Z]{8})/news")
#: The table's mark, and the millisecond at which the clock alone changes something.
#: A proxy that compresses may have added to either end.
_TAG = re.compile(r'"([0-9a-f]{16})\.([0-9]{1,15})')
_NEVER = 10**15 - 1


class TableNews(NamedTuple):
    """It is the same for everyone, and holds nothing that the big screen does not show."""

    tag: str
    #: For each seat by number, and for the screen as 0: all that its page depends on beside these.
    page_hashes: dict[int, str]
    last_results_bar: Markup
    player_list: Markup


def news_for(code: str, shared: SharedTable, revision: str, now: float) -> TableNews:
    until = int(min(1000 * shared.next_change(now), _NEVER))
    tag = f'"{revision}.{until}"'
    held = _held(code)
    if not held or held[0].tag != tag:
        last_results_bar, player_list = (
            get_template_attribute("friends/players.html", name)(shared)
            for name in ("last_results_bar", "player_list")
        )
        held[:] = [
            news := TableNews(
                tag, _page_hashes(shared, now) | {0: revision}, last_results_bar, player_list
            )
        ]
        return news
    return held[0]


@cached
def _held(code: str) -> list[TableNews]:
    """The table's latest news, drawn once for all its pages."""
    return []


def _page_hashes(shared: SharedTable, now: float) -> dict[int, str]:
    """A neighbour's chip or Ready is no part of one, so it costs the others no page."""
    common = (
        shared.dice_version,
        shared.host,
        shared.shooter_queue[:1],
        len(shared.shooter_queue) > 1,
        shared.is_closed,
    )
    clock = shared.shooter_is_overdue(now), shared.host_is_absent(now)
    wait = None if shared.may_roll(now) else shared.may_roll_at
    page_states = {
        player.number: (
            common,
            clock,
            player.seat.change_count,
            player.is_ready,
            wait if player is shared.shooter else None,
        )
        for player in shared.players
        if player.is_present
    }
    return {number: str(crc32(repr(state).encode())) for number, state in page_states.items()}


def init_app(app: Flask) -> None:
    # In no blueprint, so it starts no game and writes no cookie.
    app.add_url_rule("/t/<code>/news", "news", _news_view)


def _news_view(code: str) -> Response:
    try:
        found = tables().find(code, now := device.now())
    except Refusal as refusal:
        return Response(str(refusal), status_of(refusal), mimetype="text/plain")
    news = news_for(code, found.shared, found.revision, now)
    parts = news.last_results_bar + news.player_list
    body = json.dumps(
        {"dice_version": found.shared.dice_version, "page_hashes": news.page_hashes, "parts": parts}
    )
    return Response(body, mimetype="application/json", headers={"ETag": news.tag})


def with_quick_polls(wsgi: WSGIApplication, app: Flask) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = environ.get("HTTP_IF_NONE_MATCH")
        path, tag = asked and _PATH.fullmatch(environ["PATH_INFO"]), asked and _TAG.search(asked)
        if path and tag and 1000 * device.now() < int(tag[2]):
            with suppress(Refusal):
                if tables(app).revision(path[1]) == tag[1]:
                    start_response("304 Not Modified", [("ETag", f'{tag[0]}"')])
                    return ()
        return wsgi(environ, start_response)

    return answer
