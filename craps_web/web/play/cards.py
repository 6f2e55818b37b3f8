"""What the table says about one spot, and the menu of controls for the bet on it."""

from contextlib import suppress
from typing import NamedTuple

from ...coach.lessons import BetDescription, describe_bet_at_table
from ...coach.stakes import rounding_hint
from ...engine import presses
from ...engine.errors import RuleError
from ...engine.house import House
from ...engine.legality import why_closed, why_locked
from ...engine.spots import PARTNERS, SPOTS, Spot
from ...engine.table import Table
from ...game.actions import SpotVerb
from ...game.seat import Seat
from .felt import BetStatus, bet_status


class SpotCard(NamedTuple):
    """The description of a spot and of the player's bet on it."""

    spot: Spot
    house: House
    lesson: BetDescription
    status: BetStatus | None
    #: Why the spot takes no bet now, if it takes none.
    closed: str | None
    #: A warning that the stake's payout would be rounded down.
    hint: str | None
    #: A proper stake, to offer if the current stake does not pay in full.
    proper: int | None


class SpotMenu(NamedTuple):
    card: SpotCard
    #: The presses that can be made now, each with the stake that it would reach.
    presses: dict[SpotVerb, int]
    #: Why the bet cannot be taken down, if it cannot.
    locked: str | None
    #: The bet that shares this stack: the odds on a flat bet, or the flat bet under odds.
    partner: Spot | None


def card(table: Table, name: str) -> SpotCard | None:
    """Return the card for a spot, or None if this table has no spot of that name."""
    if name not in SPOTS or not SPOTS[name].offered_by(table.house):
        return None
    bet = table.bet_on(name)
    proper = bet and presses.made_proper(table, name)
    return SpotCard(
        SPOTS[name],
        table.house,
        describe_bet_at_table(table, name),
        bet and bet_status(table, bet),
        why_closed(table, SPOTS[name]),
        bet and rounding_hint(table, bet),
        proper if proper != table.stake(name) else None,
    )


def menu(seat: Seat, name: str) -> SpotMenu | None:
    """Return the menu for a spot, or None if this table has no spot of that name."""
    table = seat.table
    spot_card = card(table, name)
    if spot_card is None:
        return None
    stakes = {}
    if spot_card.status:
        stakes = {
            SpotVerb.UNIT: presses.up_a_unit(table, name),
            SpotVerb.PRESS: presses.doubled(table, name),
        }
    if win := seat.last_wins().get(name):
        stakes[SpotVerb.WINNINGS] = presses.with_winnings(table, win)
    partner_name = PARTNERS.get(name)
    is_partner_usable = partner_name and (
        table.stake(partner_name) or not why_closed(table, SPOTS[partner_name])
    )
    return SpotMenu(
        spot_card,
        {verb: stake for verb, stake in stakes.items() if _can_raise(table, name, stake)},
        spot_card.status and why_locked(table, spot_card.spot),
        SPOTS[partner_name] if partner_name and is_partner_usable else None,
    )


def _can_raise(table: Table, name: str, stake: int) -> bool:
    with suppress(RuleError):
        return presses.set_stake(table, name, stake).stake(name) > table.stake(name)
    return False
