"""Which players a page lists, and what it shows of each."""

from typing import NamedTuple

from markupsafe import Markup

from ...engine.spots import Bet
from ...friends.shared_table import Player, RankedPlayer, SharedTable
from ..fragments import cached_macro, join_markup

#: A table with more players than this is large, and its pages list only the leaders.
MAX_LISTED = 12
#: How many players a large table lists.
LEADERS = 10

# One action changes one player, so the HTML of the other players comes from these caches.
_list_item = cached_macro("friends/players.html", "list_item")
_result_item = cached_macro("friends/players.html", "result_item")


class PlayerRow(NamedTuple):
    """All that a list shows of one player."""

    number: int
    name: str
    color: int | None
    #: This is "left", "shooter", "ready", "away" or empty.
    state: str
    #: Only a large table shows ranks.
    rank: int | None
    #: The cents won on the last roll, and since sitting down.
    last_net: int
    net: int
    funds: int
    bankroll: int
    bets: tuple[Bet, ...]


def is_large(shared: SharedTable) -> bool:
    return sum(player.receives_rolls for player in shared.players) > MAX_LISTED


def row_of(shared: SharedTable, player: Player, rank: int | None = None) -> PlayerRow:
    table = player.seat.table
    return PlayerRow(
        player.number,
        player.name,
        player.color,
        _state(shared, player),
        rank,
        shared.last_net(player),
        player.net,
        table.funds,
        table.bankroll,
        table.bets,
    )


def _state(shared: SharedTable, player: Player) -> str:
    if not player.is_present:
        return "left"
    if shared.is_shooter(player.number):
        return "shooter"
    if player.is_ready:
        return "ready"
    return "away" if player.is_away else ""


def leader_rows(shared: SharedTable, ranked: list[RankedPlayer]) -> list[PlayerRow]:
    return [row_of(shared, player, rank) for rank, player in ranked[:LEADERS]]


def rows_by_arrival(shared: SharedTable) -> list[PlayerRow]:
    """Return a small table's rows for a phone, in an order that never changes under a finger."""
    return [row_of(shared, player) for player in shared.players if player.receives_rolls]


def list_items(rows: list[PlayerRow]) -> Markup:
    return join_markup(map(_list_item, rows))


def result_items(shared: SharedTable) -> Markup:
    """Return the items of the bar at the top of a phone. The last roll's winners come first."""
    return join_markup(_result_item(row_of(shared, player)) for player, _ in shared.last_results())
