"""Describes a stake: the commission paid with it, and whether its winnings are rounded down."""

from ..engine import paytables
from ..engine.house import House
from ..engine.money import dollars
from ..engine.presses import made_proper
from ..engine.spots import SPOTS, Bet
from ..engine.table import Table
from .english import join_words


def stake_in_words(bet: Bet, house: House) -> str:
    """Return text such as "$100", or "$100 plus $5 commission" if that was paid up front."""
    commission = paytables.amount_paid(bet, house) - bet.stake
    stake = dollars(bet.stake)
    return f"{stake} plus {dollars(commission)} commission" if commission else stake


def rounding_hint(table: Table, bet: Bet) -> str | None:
    """Say what an improper stake pays, and what the proper stake that is offered would pay.

    An example is "It pays $11.66, rounded down. $12 pays $14." Any commission is taken off both
    amounts. Returns None if the bet pays in full.
    """
    spot, house = SPOTS[bet.spot], table.house
    rounded = paytables.rounded_payouts(bet, table.point, house)
    if not rounded:
        return None
    # A split bet has several payouts, and the largest one serves as the example.
    odds = max(rounded.values(), key=lambda payout: payout.wins / payout.risks)

    def winnings(stake: int) -> str:
        commission = paytables.commission(bet._replace(stake=stake), house)
        return dollars(odds.on(stake, house) - commission)

    verb = "nets" if paytables.commission(bet, house) else "pays"
    pays = f"It {verb} {winnings(bet.stake)}"
    if spot.parts:
        pays += f" on {join_words([total for total in rounded if rounded[total] == odds])}"
    proper = made_proper(table, bet.spot)
    if proper == bet.stake:
        step = paytables.proper_step(spot, table.point)
        return f"{pays}, rounded down. Multiples of {dollars(step)} pay in full."
    return f"{pays}, rounded down. {dollars(proper)} {verb} {winnings(proper)}."
