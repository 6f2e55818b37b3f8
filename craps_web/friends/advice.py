"""Sentences for a player at a shared table: what to do next, and how the table stands."""

from collections.abc import Sequence

from ..coach.english import join_words
from ..engine.money import dollars
from .shared_table import Player, SharedTable

_MAX_NAMES = 3


def names_of(players: Sequence[Player]) -> str:
    """Return text such as "Ann and Bo", or for a crowd, "Ann, Bo and 40 others"."""
    names = [player.name for player in players]
    if len(names) > _MAX_NAMES:
        names[_MAX_NAMES - 1 :] = [f"{len(names) - _MAX_NAMES + 1} others"]
    return join_words(names, "and")


def gift_notice(shared: SharedTable) -> str:
    """Name the players who were given a buy-in since the last roll. It is empty if nobody was."""
    if not shared.recent_gifts:
        return ""
    names = names_of([shared.player(number) for number in reversed(shared.recent_gifts)])
    return f"The host gave {names} a {dollars(shared.buy_in)} buy-in."


def next_step(shared: SharedTable, player: Player, now: float) -> str | None:
    """Return one sentence, or None where the advice for a player's own game fits here too."""
    shooter, table = shared.shooter, player.seat.table
    if shared.is_out_of_rolls:
        if player.number == shared.host:
            return "That was the last roll. If it is right, tap Finish."
        return "That was the last roll. The host will confirm it."
    if notice := gift_notice(shared):
        return notice
    if not table.bets and table.bankroll < table.house.minimum:
        if shared.allows_rebuys:
            return "You have too little for the line. You can buy in again."
        return "You have too little for the line, and rebuys are off."
    if len(shared.players) == 1 and not shared.log and not table.bets:
        return "Your table is open. Tap Invite to bring your friends in."
    if shooter is None:
        return None
    if shared.roll_limit and not shared.log and shooter is player:
        return "Wait until everyone has joined: your first roll locks the table."
    if shooter is player:
        return "You shoot: bet, throw the dice, then enter them." if shared.has_real_dice else None
    if shared.may_enter_rolls(player):
        return f"{shooter.name} shoots. Bet, then enter the dice."
    if shared.shooter_is_overdue(now) and not shared.has_real_dice:
        return f"{shooter.name} has not rolled for a minute."
    if player.is_ready:
        return f"You are ready, and {shooter.name} shoots."
    if table.point is None:
        return "Coming out: bet the Pass line if you like, then tap Ready."
    if table.stake("pass") and not table.stake("pass_odds"):
        return "Take odds if you like, then tap Ready."
    return "Add bets if you like, then tap Ready."
