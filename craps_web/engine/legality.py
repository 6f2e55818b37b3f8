"""When a spot is open, when a bet is locked, and how much it may hold.

The same checks grey a spot out on the page and refuse a press on it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import RuleError
from .money import DOLLAR, dollars, round_up
from .paytables import odds_cap, proper_step
from .spots import FLAT_KINDS, SPOTS, Kind, Spot

if TYPE_CHECKING:
    from .table import Table


def why_closed(table: Table, spot: Spot) -> str | None:
    """Why no chip may go on this spot now, or None if one may."""
    if not spot.offered_by(table.house):
        if table.house.crapless:
            return f"A crapless table has no {spot.label} bet, nor any don't, lay, big or fire bet."
        return f"{spot.number} is a point only at a crapless table. Try 4, 5, 6, 8, 9 or 10."
    if spot.kind in FLAT_KINDS:
        return _why_flat_closed(table, spot)
    if spot.behind and not (table.stake(spot.behind) and spot.point(table.point)):
        flat = SPOTS[spot.behind].label
        return f"Odds go behind a {flat} bet once it has a point. Make that bet first, then roll."
    if spot.side and spot.side.follows_shooter and not table.new_shooter:
        return f"{spot.label} is bet before a shooter's first roll. Wait for the next seven-out."
    if spot.side and not spot.side.follows_shooter and not table.after_seven:
        return f"{spot.label} is bet before the first roll or just after a 7. Wait for the next 7."
    return None


def _why_flat_closed(table: Table, spot: Spot) -> str | None:
    if spot.point(table.point) is None:
        if spot.kind is Kind.COME and table.point is None:
            line = "Don't pass" if spot.dont else "the Pass line"
            return f"{spot.label} opens once a point is on. On the come-out, bet {line}."
        return None
    if spot.dont:
        return "A don't bet cannot be made or raised on a point. Use Don't come, or lay a number."
    if table.house.put_bets:
        return None
    if spot.kind is Kind.LINE:
        return "The Pass line is closed while a point is on. Take odds, or make a Come bet."
    return f"A Come bet reaches the {spot.number} by a roll. Bet Come, or place the {spot.number}."


def why_locked(table: Table, spot: Spot) -> str | None:
    """Why a bet on this spot may not come down now, or None if it may."""
    if spot.kind in FLAT_KINDS and not spot.dont and (point := spot.point(table.point)):
        return f"{spot.label} has a point, so it stays until {point} or 7 rolls."
    if spot.side and why_closed(table, spot):
        return f"{spot.label} has had its first roll, so it stays until it wins or loses."
    return None


def must_be_rolled_out(table: Table, spot: Spot) -> bool:
    """Whether a bet here must be rolled to its end when the player leaves."""
    if spot.kind in FLAT_KINDS or spot.kind is Kind.ODDS:
        return spot.point(table.point) is not None
    return why_locked(table, spot) is not None


def largest_stake(table: Table, spot: Spot) -> int:
    """The most that the spot may hold now. Odds answer to their cap, not to the maximum."""
    if spot.behind is None:
        return table.house.maximum
    number = spot.point(table.point)
    return odds_cap(spot, table.stake(spot.behind), number, table.house) if number else 0


def check_amount(cents: object) -> None:
    if type(cents) is not int or cents <= 0 or cents % DOLLAR:
        raise RuleError("A stake is a whole number of dollars, $1 or more, given in cents.")


def check_limits(table: Table, spot: Spot, stake: int) -> None:
    """Refuse a total on the spot that is outside its limits."""
    least, most = spot.minimum(table.house), largest_stake(table, spot)
    if stake < least:
        raise RuleError(
            f"{spot.label} needs at least {dollars(least)}, the table minimum; "
            f"that would make it {dollars(stake)}.{_suggest_proper_stake(table, spot, stake)}"
        )
    if stake > most and spot.behind:
        raise RuleError(
            f"Odds on the {spot.point(table.point)} stop at {dollars(most)} "
            f"behind a {dollars(table.stake(spot.behind))} bet."
        )
    if stake > most:
        raise RuleError(
            f"{spot.label} stops at {dollars(most)}, the table maximum."
            f"{_suggest_proper_stake(table, spot, stake)}"
        )


def _suggest_proper_stake(table: Table, spot: Spot, refused: int) -> str:
    """The nearest proper stake, where the limit itself is not one."""
    least, most, step = spot.minimum(table.house), table.house.maximum, proper_step(spot, None)
    proper = round_up(least, step) if refused < least else most // step * step
    return f" Try {dollars(proper)}, which pays in full." if least < proper < most else ""
