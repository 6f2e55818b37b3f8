"""The rules for when a bet may be made, when it may be taken down, and how large it may be.

The page uses these checks to gray out a spot, and `Table` uses the same checks to refuse a bet, so
the two always agree.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import RuleError
from .money import DOLLAR, dollars, round_down, round_up
from .paytables import odds_cap, proper_step
from .spots import FLAT_KINDS, NOT_AT_CRAPLESS, SPOTS, Kind, Spot

if TYPE_CHECKING:
    from .table import Table


def why_closed(table: Table, spot: Spot) -> str | None:
    """Return a message saying why the player may not bet on `spot` now, or None if they may."""
    if not spot.offered_by(table.house):
        if table.house.crapless:
            return f"A crapless table has no {spot.label} bet, nor any {NOT_AT_CRAPLESS} bet."
        return (
            f"{spot.number} is a point only at a crapless table. Try 4, 5, 6, 8, 9 or 10, or the "
            f"one-roll bet “prop {spot.number}”."
        )
    if spot.kind in FLAT_KINDS:
        return _why_flat_closed(table, spot)
    if spot.behind and not (table.stake(spot.behind) and spot.point(table.point)):
        flat = SPOTS[spot.behind].label
        return f"Odds go behind a {flat} bet once it has a point. Make that bet first, then roll."
    if spot.side and spot.side.follows_shooter and not table.new_shooter:
        return f"{spot.label} opens before a shooter's first roll. Wait for the next seven-out."
    if spot.side and not spot.side.follows_shooter and not table.after_seven:
        return f"{spot.label} opens before the first roll or just after a 7. Wait for the next 7."
    return None


def _why_flat_closed(table: Table, spot: Spot) -> str | None:
    if spot.point(table.point) is None:
        if spot.kind is Kind.COME and table.point is None:
            line_bet = "Don't pass" if spot.dont else "the Pass line"
            return f"{spot.label} opens once a point is on. On the come-out, bet {line_bet}."
        return None
    if spot.dont:
        return "A don't bet cannot be made or raised on a point. Use Don't come, or lay a number."
    # A put bet is a pass or come bet that is made after its point has been set.
    if table.house.put_bets:
        return None
    if spot.kind is Kind.LINE:
        return "The Pass line is closed while a point is on. Take odds, or make a Come bet."
    return f"A Come bet reaches the {spot.number} by a roll. Bet Come, or place the {spot.number}."


def why_locked(table: Table, spot: Spot) -> str | None:
    """Return a message saying why the bet on `spot` is locked, or None if it may be taken down."""
    if spot.kind in FLAT_KINDS and not spot.dont and (point := spot.point(table.point)):
        return f"{spot.label} has a point, so it stays until {point} or 7 rolls."
    if spot.side and why_closed(table, spot):
        return f"{spot.label} has had its first roll, so it stays until it wins or loses."
    return None


def must_be_rolled_out(table: Table, spot: Spot) -> bool:
    """Return whether a bet on `spot` must be played to its end when the player leaves."""
    if spot.kind in FLAT_KINDS or spot.kind is Kind.ODDS:
        return spot.point(table.point) is not None
    return why_locked(table, spot) is not None


def largest_stake(table: Table, spot: Spot) -> int:
    """Return the largest stake that `spot` may hold now.

    Odds are limited by the size of their flat bet, and not by the table maximum. Their limit is 0
    until the flat bet has a point.
    """
    if spot.behind is None:
        return table.house.maximum
    point = spot.point(table.point)
    if point is None:
        return 0
    return odds_cap(spot, table.stake(spot.behind), point, table.house)


def check_amount(cents: object) -> None:
    """Raise RuleError unless `cents` is an int that makes a positive whole number of dollars."""
    if type(cents) is not int or cents <= 0 or cents % DOLLAR:
        raise RuleError("A stake is a whole number of dollars, $1 or more, given in cents.")


def check_limits(table: Table, spot: Spot, stake: int) -> None:
    """Raise RuleError if a total of `stake` on `spot` would be too small or too large."""
    minimum = spot.minimum(table.house)
    maximum = largest_stake(table, spot)
    if stake < minimum:
        raise RuleError(
            f"{spot.label} needs at least {dollars(minimum)}, the table minimum; "
            f"that would make it {dollars(stake)}.{_suggest_proper_stake(table, spot, stake)}"
        )
    if stake > maximum and spot.behind:
        raise RuleError(
            f"Odds on the {spot.point(table.point)} stop at {dollars(maximum)} "
            f"behind a {dollars(table.stake(spot.behind))} bet."
        )
    if stake > maximum:
        raise RuleError(
            f"{spot.label} stops at {dollars(maximum)}, the table maximum."
            f"{_suggest_proper_stake(table, spot, stake)}"
        )


def _suggest_proper_stake(table: Table, spot: Spot, refused_stake: int) -> str:
    """Return a sentence that suggests the nearest proper stake within the table limits.

    Returns "" if that stake is the limit itself, which the refusal has already named.
    """
    minimum, maximum = spot.minimum(table.house), table.house.maximum
    step = proper_step(spot, None)
    proper = round_up(minimum, step) if refused_stake < minimum else round_down(maximum, step)
    if minimum < proper < maximum:
        return f" Try {dollars(proper)}, which pays in full."
    return ""
