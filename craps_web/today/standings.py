"""Who is ahead at today's table, as rows and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from ..coach.english import ordinal
from ..engine.money import dollars
from ..game.contest import ranks
from .game import DailyGame
from .rivals import Rival
from .rules import FIRST_TABLE

PLAYER_NAME = "You"


class DailyStanding(NamedTuple):
    name: str
    rank: int
    funds: int
    net: int
    #: 0 for the player, and from 1 for the rivals. It is the same all through a game.
    number: int
    #: None for the player.
    rival: Rival | None


def ranked(rivals: Sequence[Rival], funds: Sequence[int]) -> list[DailyStanding]:
    """Return the rows, best first. `funds` has the player's money, and then each rival's."""
    nets = [cents - FIRST_TABLE.funds for cents in funds]
    columns = zip((None, *rivals), ranks(nets), funds, nets, strict=True)
    rows = [
        DailyStanding(rival.name if rival else PLAYER_NAME, rank, cents, net, number, rival)
        for number, (rival, rank, cents, net) in enumerate(columns)
    ]
    return sorted(rows, key=lambda row: row.rank)


def standings_now(game: DailyGame) -> list[DailyStanding]:
    """Return the standings during play, which count open bets at their stakes."""
    rivals, rolled = game.day.rivals, game.progress.rolled
    return ranked(rivals, [game.seat.table.funds, *(rival.funds[rolled] for rival in rivals)])


def players_row(rows: Sequence[DailyStanding]) -> DailyStanding:
    return next(row for row in rows if row.rival is None)


def best_rival(rows: Sequence[DailyStanding]) -> DailyStanding:
    return next(row for row in rows if row.rival)


def gap_to_lead(rows: Sequence[DailyStanding]) -> int:
    """Return the cents by which the player trails the best rival. A lead is negative."""
    return best_rival(rows).funds - players_row(rows).funds


def status(game: DailyGame, rows: Sequence[DailyStanding]) -> str:
    """Return text such as "Roll 24 of 30. You are 3rd, $85 behind the leader."."""
    limit, rolled = game.progress
    if not rolled:
        return f"Beat five computer players: the most money after {limit} rolls wins."
    gap = gap_to_lead(rows)
    if gap > 0:
        position = f"You are {ordinal(players_row(rows).rank)}, {dollars(gap)} behind the leader."
    elif gap < 0:
        position = f"You lead by {dollars(-gap)}."
    else:
        position = "You are tied for the lead."
    return f"Roll {rolled} of {limit}. {position}"
