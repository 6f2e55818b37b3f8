"""The results of a closed table: its longest hand, its extra rolls, and its standings as CSV."""

import csv
import io
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ..engine.dice import ROLLS, Roll
from ..engine.line import Verdict, decide
from ..game.contest import ranks
from ..logbook.exchange import BYTE_ORDER_MARK, as_dollars, escape_formulas
from .shared_table import Player, SharedTable


class TurnWithDice(NamedTuple):
    """The rolls that one player threw in a row, until a seven-out or until the dice were passed."""

    shooter: Player
    rolls: int
    points_made: int


class ExtraRoll(NamedTuple):
    """A roll that was made at the close, to decide the bets that were still open."""

    roll: Roll
    #: The cents that each player won or lost on it, with the largest amount first.
    changes: list[tuple[Player, int]]


def longest_turn(shared: SharedTable) -> TurnWithDice | None:
    """Return the longest turn of a player who was not removed. Nobody throws the extra rolls."""
    point, points_made = None, []
    for index in shared.log:
        verdict, point = decide(point, ROLLS[index].total, shared.house.crapless)
        points_made.append(verdict is Verdict.POINT_MADE)
    turns = (
        TurnWithDice(shared.player(number), end - start, sum(points_made[start:end]))
        for (start, number), (end, _) in pairwise((*shared.shooters, (len(shared.log), 0)))
        if number and shared.player(number).status != "removed"
    )
    return max(turns, key=lambda turn: turn.rolls, default=None)


def extra_rolls(shared: SharedTable) -> list[ExtraRoll]:
    indexes = shared.log[len(shared.log) - len(shared.extra_roll_changes) :]
    return [
        ExtraRoll(
            ROLLS[index],
            [
                (shared.player(number), cents)
                for number, cents in sorted(changes, key=lambda change: -abs(change[1]))
                if shared.player(number).status != "removed"
            ],
        )
        for index, changes in zip(indexes, shared.extra_roll_changes, strict=True)
    ]


def leaders_before_extra_rolls(shared: SharedTable) -> list[Player]:
    won_since: Counter[int] = Counter()
    for changes in shared.extra_roll_changes:
        won_since.update(dict(changes))
    players = shared.standings
    earlier_ranks = ranks([player.net - won_since[player.number] for player in players])
    return [player for player, rank in zip(players, earlier_ranks, strict=True) if rank == 1]


def buy_ins(shared: SharedTable, player: Player) -> int:
    """Return how many buy-ins the player has had, counting the first and the host's gifts."""
    return player.seat.first_bankroll // shared.buy_in


def standings_csv(shared: SharedTable) -> str:
    """Return the standings, with money in dollars. No name can be taken for a formula."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(["rank", "name", "net", "funds", "buy_ins"])
    for rank, player in shared.ranked:
        money = map(as_dollars, (player.net, player.seat.table.funds))
        writer.writerow([rank, escape_formulas(player.name), *money, buy_ins(shared, player)])
    return BYTE_ORDER_MARK + output.getvalue()
