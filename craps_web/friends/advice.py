"""What a player at a shared table should do next."""

from .shared_table import Player, SharedTable


def next_step(shared: SharedTable, player: Player, now: float) -> str | None:
    """Return one sentence, or None where the advice for a player's own game fits here too."""
    shooter, table = shared.shooter, player.seat.table
    if not table.bets and table.bankroll < table.house.minimum:
        return "You have too little for the line. You can buy in again."
    if len(shared.players) == 1 and not shared.log and not table.bets:
        return "Your table is open. Tap Invite to bring your friends in."
    if shooter is None or shooter is player:
        return None
    if shared.shooter_is_overdue(now) and not shared.has_real_dice:
        return f"{shooter.name} has not rolled for a minute."
    if player.is_ready:
        return f"You are ready, and {shooter.name} shoots."
    then = "enter the dice when they fall" if shared.may_enter_rolls(player) else "tap Ready"
    if table.point is None:
        return f"Coming out: bet the Pass line if you like, then {then}."
    if table.stake("pass") and not table.stake("pass_odds"):
        return f"Take odds if you like, then {then}."
    return f"Add bets if you like, then {then}."
