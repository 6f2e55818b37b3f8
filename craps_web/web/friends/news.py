"""The news that a shared table's open pages poll for.

Most polls are answered before they reach Flask, by quick_polls.py, which also reads the ETag.
"""

import json
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from zlib import crc32

from flask import Flask, Response, get_template_attribute, request
from markupsafe import Markup

from ...errors import Refusal
from ...friends.shared_table import Player, RankedPlayer, SharedTable
from ..database import tables
from ..fragments import cached
from ..refusals import status_of
from ..session import device
from . import player_list

#: The expiry, in an ETag, of news that the clock will not change.
_NEVER = 10**15 - 1


class TableNews(NamedTuple):
    """The news is the same for everyone. Its `body` holds nothing that a watcher may not see."""

    tag: str
    #: A checksum of each page, by player number, with the big screen as 0 and every page that waits
    #: for a seat as "waiting". A page reloads only when its own checksum changes. The three
    #: fragments below are replaced without a reload.
    page_hashes: dict[int | str, str]
    last_results_bar: Markup
    table_status: Markup
    listed_players: Markup
    #: The standings, so that each page does not sort the players again.
    ranked: list[RankedPlayer]
    #: The rank of each player whom a large table does not list, by player number.
    unlisted_ranks: dict[int, int]
    #: The answer to a poll, as JSON.
    body: bytes

    def player_list(self, shared: SharedTable, viewer: Player) -> Markup:
        """Return the list of players on this viewer's page, which always includes the viewer."""
        rank = self.unlisted_ranks.get(viewer.number)
        own_rows = [player_list.row_of(shared, viewer, rank)] if rank else []
        own_item = player_list.list_items(own_rows)
        return _render("player_list", self.table_status, self.listed_players, own_item)


def news_for(code: str, shared: SharedTable, revision: str, now: float) -> TableNews:
    """Return the table's news, which is rendered once for all of its pages."""
    expires = int(min(1000 * shared.next_change(now), _NEVER))
    tag = f'"{revision}.{expires}"'
    slot = _cache_slot(code)
    with slot.lock:
        if slot.news is None or slot.news.tag != tag:
            slot.news = _new_news(tag, shared, revision, now)
        return slot.news


class _NewsSlot:
    """Holds one table's latest news. Requests that arrive together wait for one to render it."""

    def __init__(self) -> None:
        self.news: TableNews | None = None
        self.lock = Lock()


@cached
def _cache_slot(code: str) -> _NewsSlot:
    return _NewsSlot()


def _render(macro: str, *arguments: object) -> Markup:
    html: Markup = get_template_attribute("friends/players.html", macro)(*arguments)
    return html


def _new_news(tag: str, shared: SharedTable, revision: str, now: float) -> TableNews:
    is_large, ranked = player_list.is_large(shared), shared.ranked
    if is_large:
        rows = player_list.leader_rows(shared, ranked)
        unlisted_ranks = {player.number: rank for rank, player in ranked[len(rows) :]}
    else:
        rows, unlisted_ranks = player_list.rows_by_arrival(shared), {}
    common = _common_checksum(shared, ranked, is_large, now)
    page_hashes = _page_hashes(shared, common, unlisted_ranks, now)
    page_hashes |= {0: revision, "waiting": _waiting_checksum(shared)}
    # At a large table, a phone shows its own standing in place of this bar.
    bar = Markup() if is_large else _render("last_results_bar", player_list.result_items(shared))
    status = _render("table_status", shared, is_large)
    listed = _render("listed_players", player_list.list_items(rows))
    answer = {
        "dice_version": shared.dice_version,
        "page_hashes": page_hashes,
        "parts": bar + status + listed,
    }
    body = json.dumps(answer).encode()
    return TableNews(tag, page_hashes, bar, status, listed, ranked, unlisted_ranks, body)


def _common_checksum(
    shared: SharedTable, ranked: list[RankedPlayer], is_large: bool, now: float
) -> str:
    """Return a checksum of what every phone's page shows, outside the fragments in the news."""
    # From the first roll, a page may show the player's rank and the leader. No bet changes those.
    standings = ranked if shared.log else []
    return _checksum(
        shared.dice_version,
        shared.host,
        shared.shooter_queue[:1],
        len(shared.shooter_queue) > 1,
        len(shared.players) > 1,
        shared.is_closed,
        shared.shooter_is_overdue(now),
        shared.host_is_absent(now),
        shared.allows_rebuys,
        shared.recent_gifts,
        is_large,
        tuple((rank, player.number) for rank, player in standings),
        tuple((leader.name, leader.net) for _, leader in standings[:1]),
    )


def _page_hashes(
    shared: SharedTable, common: str, unlisted_ranks: dict[int, int], now: float
) -> dict[int | str, str]:
    """Return each player's checksum. It leaves out other players' bets, which need no reload."""
    shooter = shared.shooter
    wait = None if shared.may_roll(now) else shared.may_roll_at
    return {
        player.number: _cached_checksum(
            common,
            player.seat.change_count,
            player.is_ready,
            unlisted_ranks.get(player.number),
            wait if player is shooter else None,
        )
        for player in shared.players
        if player.is_present
    }


def _waiting_checksum(shared: SharedTable) -> str:
    """Return a checksum of what can give a seat to a visitor who has none, or end their wait."""
    return _checksum(
        shared.is_locked,
        shared.is_out_of_rolls,
        shared.is_closed,
        shared.next_code,
        [player.number for player in shared.players if not player.is_present],
    )


def _checksum(*state: object) -> str:
    return str(crc32(repr(state).encode()))


#: Most players' pages are the same after an action as before it.
_cached_checksum = lru_cache(maxsize=4096)(_checksum)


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
    if news.tag in request.headers.get("If-None-Match", ""):
        return Response(status=304, headers={"ETag": news.tag})
    return Response(news.body, mimetype="application/json", headers={"ETag": news.tag})
