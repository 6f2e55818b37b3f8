"""The one bet that a newcomer is offered before a roll, with its reason.

Until the final rolls the offers are ordinary good bets, which grow with the gap to the leader. In
the final rolls they are field bets, because a field bet is decided at once. An offer depends only
on what the player can see, and never on the coming dice.
"""

from typing import NamedTuple

from ..engine.legality import largest_stake
from ..engine.money import DOLLAR, dollars, round_down, round_up
from ..engine.paytables import proper_step
from ..engine.spots import SPOTS
from ..engine.table import Table
from ..game.call_list import Offer
from ..game.contest import FINAL_ROLLS
from .game import DailyGame

#: Stakes are rounded to this, unless the bet pays whole dollars only on another multiple.
_CHIP = 5 * DOLLAR
#: An offer above the table minimum takes at most one part in this many of the money in hand.
_BANKROLL_PARTS = 5


class Suggestion(NamedTuple):
    #: Why to make the bet, or why to make none. It fits in two short lines on a phone.
    reason: str
    offer: Offer | None = None


def suggestion(game: DailyGame, gap: int) -> Suggestion:
    """Return the advice for the coming roll. `gap` is the cents by which the player trails."""
    seat, left = game.seat, game.progress.left
    table = seat.table
    if table.bets != seat.table_after_roll().bets:
        return Suggestion("Roll when you are ready.")
    if table.bankroll < table.house.minimum:
        return _with_little_money(table)
    if left <= FINAL_ROLLS:
        return _in_the_final_rolls(table, gap, left)
    if table.point is None:
        return _on_the_come_out(table, gap, left)
    return _with_a_point(table, table.point, gap, left)


def _on_the_come_out(table: Table, gap: int, left: int) -> Suggestion:
    if table.stake("pass") or table.stake("dont_pass"):
        return Suggestion("Your line bet is up. Roll.")
    stake = _stake(table, "pass", 2 * gap // left)
    if stake > table.house.minimum:
        reason = f"You trail by {dollars(gap)}, so bet more. A 7 or 11 wins at once."
    else:
        reason = "The basic bet: 7 or 11 wins now, and 2, 3 or 12 loses."
    return _bet(stake, "pass", "the pass line", reason)


def _with_a_point(table: Table, point: int, gap: int, left: int) -> Suggestion:
    if gap > 0 and table.stake("pass") and not table.stake("pass_odds"):
        stake = _stake(table, "pass_odds", 4 * gap // left)
        reason = f"To catch up, bet more that the {point} comes before a 7."
        return Suggestion(
            reason, Offer(f"Add {dollars(stake)} odds", f"{dollars(stake)} odds on pass")
        )
    for number in (6, 8):
        spot = f"place:{number}"
        if gap > 0 and number != point and not table.stake(spot):
            stake = _stake(table, spot, 2 * gap // left)
            if stake <= table.bankroll // _BANKROLL_PARTS:
                reason = f"To catch up: this pays on every {number}, until a 7 rolls."
                return _bet(stake, str(number), f"the {number}", reason)
    opening = "You lead, so sit tight." if gap < 0 else "No new bet."
    if table.stake("pass"):
        return Suggestion(f"{opening} Roll {point} to win your pass bet; a 7 loses it.")
    return Suggestion(f"{opening} Roll on.")


def _in_the_final_rolls(table: Table, gap: int, left: int) -> Suggestion:
    if gap < 0:
        return Suggestion("You lead, so make no new bet. Roll, and let the others chase you.")
    if table.stake("field"):
        return Suggestion("Your field bet is up. Roll.")
    stake = _stake(table, "field", gap // left + DOLLAR)
    if stake > gap:
        reason = f"A win covers your {dollars(gap)} gap. It loses on 5, 6, 7 or 8."
    elif left > 1:
        reason = "To cut the gap: any total but 5, 6, 7 or 8 wins."
    elif gap >= min(table.bankroll, table.house.maximum):
        reason = "The lead is too far off, so this bet is just for fun."
    else:
        reason = f"You need to win over {dollars(gap)}. Add chips if you dare."
    return _bet(stake, "field", "the field", reason)


def _with_little_money(table: Table) -> Suggestion:
    stake = round_down(table.bankroll, DOLLAR)
    if table.bets or not stake:
        return Suggestion("Most of your money is on the table. Roll.")
    reason = f"Too little for a {dollars(table.house.minimum)} bet, so try a long shot."
    return _bet(stake, "prop 12", "the 12", reason)


def _stake(table: Table, spot_name: str, wanted: int) -> int:
    """Return `wanted` rounded up to a stake that pays whole dollars, within an offer's limits."""
    spot = SPOTS[spot_name]
    step = proper_step(spot, table.point)
    if _CHIP % step == 0:
        step = _CHIP
    highest = round_down(min(table.bankroll // _BANKROLL_PARTS, largest_stake(table, spot)), step)
    return max(min(round_up(wanted, step), highest), round_up(table.house.minimum, step))


def _bet(stake: int, spot_in_call: str, spot_in_words: str, reason: str) -> Suggestion:
    amount = dollars(stake)
    offer = Offer(f"Bet {amount} on {spot_in_words}", f"{amount} on {spot_in_call}")
    return Suggestion(reason, offer)
