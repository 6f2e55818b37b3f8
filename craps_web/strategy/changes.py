"""The differences between the bets on the table and the bets that a strategy wants.

The table's guide uses this module to tell the player what to change, and why.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..coach.english import join_words
from ..engine.money import dollars
from ..engine.placing import GROUPS
from ..engine.settle import is_working
from ..engine.spots import SPOTS, Bet, Kind
from ..engine.table import Table
from .amounts import MAX_ODDS, dollars_per_five
from .player import Order, StrategyPlayer


class BetChange(NamedTuple):
    """A change that the strategy wants on one spot."""

    spot: str
    #: The cents on the spot now.
    current_stake: int
    #: The cents that the strategy wants there.
    wanted_stake: int
    #: True to call the bet on, False to call it off, and None if no call is needed.
    call: bool | None = None
    #: Whether the strategy asked for more odds than the house allows.
    is_trimmed: bool = False


def changes(table: Table, wanted: Table, orders: Iterable[Order] = ()) -> tuple[BetChange, ...]:
    """Return the changes that turn the bets of `table` into the bets of `wanted`.

    Only changes that could affect the next roll are listed. For example, calling a bet on is left
    out if the bet would work anyway. `orders` is used only to mark odds that were trimmed.
    """
    current_bets = {bet.spot: bet for bet in table.bets}
    wanted_bets = {bet.spot: bet for bet in wanted.bets}
    trimmed_spots = {order.spot for order in orders if _is_trimmed(order, wanted)}
    found = []
    for spot in wanted_bets | current_bets:
        current_bet = current_bets.get(spot)
        wanted_bet = wanted_bets.get(spot)
        if current_bet == wanted_bet:
            continue
        current_stake = current_bet.stake if current_bet else 0
        wanted_stake = wanted_bet.stake if wanted_bet else 0
        call = _call_needed(table, current_bet, wanted_bet) if wanted_bet else None
        if current_stake != wanted_stake or call is not None:
            found.append(BetChange(spot, current_stake, wanted_stake, call, spot in trimmed_spots))
    return tuple(found)


def _call_needed(table: Table, current_bet: Bet | None, wanted_bet: Bet) -> bool | None:
    """Return True or False if the bet must be called on or off to work as wanted, or else None."""
    should_work = is_working(wanted_bet, table.point, table.house)
    without_new_call = current_bet or wanted_bet._replace(call=None)
    if should_work == is_working(without_new_call, table.point, table.house):
        return None
    return should_work


def _is_trimmed(order: Order, wanted: Table) -> bool:
    flat_spot = SPOTS[order.spot].behind
    stake = wanted.stake(order.spot)
    if not flat_spot or not stake or order.multiple >= MAX_ODDS.multiple:
        return False
    return order.odds_behind(wanted.stake(flat_spot)) > stake


@lru_cache(maxsize=256)
def describe_changes(wanted: tuple[BetChange, ...]) -> str:
    """Describe the changes, as in "take the inside down to $44; place the 4 and 10 for $5 each"."""
    remaining = {
        change.spot: change for change in wanted if change.current_stake != change.wanted_stake
    }
    phrases = []
    largest_group_first = sorted(GROUPS.items(), key=lambda group: -len(group[1]))
    for group, numbers in largest_group_first:
        spots = [f"place:{number}" for number in numbers]
        members = [remaining[spot] for spot in spots if spot in remaining]
        if len(members) == len(spots) and _change_together(members):
            phrases.append(_group_phrase(group, members))
            for spot in spots:
                del remaining[spot]
    phrases += _stake_phrases(remaining.values())
    for call, word in ((True, "on"), (False, "off")):
        if called := [change.spot for change in wanted if change.call is call]:
            phrases.append(f"call {_spot_names(called)} {word}")
    # Phrases that contain "and" would be hard to read if "and" also joined them.
    if any(" and " in phrase for phrase in phrases):
        return "; ".join(phrases)
    return join_words(phrases, "and")


def reason_for_orders(
    player: StrategyPlayer,
    orders: Iterable[Order],
    memory: Sequence[int],
    changed_slots: Iterable[int],
    total: int,
) -> str:
    """Return the reason for these orders, such as "Second hit", or "" if none is known.

    The reason describes a remembered number that the last roll changed and that the orders depend
    on. `changed_slots` holds indexes into `memory`, and `total` is the last roll's total.
    """
    # A line applies because its own conditions hold, or because those of a later line no longer
    # do. So an order depends on its own line and on all the later lines for its spot.
    applied_line = {order.spot: order.line or 0 for order in orders}
    relevant_numbers = {
        number
        for bet in player.bets
        if bet.spot in applied_line and bet.line >= applied_line[bet.spot]
        for number in bet.numbers
    }
    for index in changed_slots:
        slot = player.slots[index]
        if slot.number in relevant_numbers:
            reason = slot.number.measure.describe(slot, memory[index], total)
            if reason:
                return reason
    return ""


def _change_together(group: Sequence[BetChange]) -> bool:
    """Return whether one total describes the changes to a group of place bets.

    All the bets must move in the same direction, to stakes that match how a dealer splits a total.
    """
    directions = {
        (bool(change.current_stake), change.wanted_stake > change.current_stake) for change in group
    }
    shares = {divmod(change.wanted_stake, dollars_per_five(SPOTS[change.spot])) for change in group}
    return len(directions) == 1 and len(shares) == 1


def _group_phrase(group: str, members: Sequence[BetChange]) -> str:
    current_total = sum(change.current_stake for change in members)
    wanted_total = sum(change.wanted_stake for change in members)
    amount = dollars(wanted_total)
    if not current_total:
        return f"place {amount} {group}"
    if group == "across" and wanted_total:
        verb = "press" if wanted_total > current_total else "come down"
        return f"{verb} to {amount} across"
    spots = "the place bets" if group == "across" else f"the {group}"
    template = _template(BetChange(members[0].spot, current_total, wanted_total))
    return template.format(spots=spots, amount=amount)


def _stake_phrases(wanted: Iterable[BetChange]) -> list[str]:
    """Return one phrase for each set of spots that change in the same way to the same stake."""
    similar: dict[tuple[str, int], list[str]] = {}
    for change in wanted:
        template = _template(change)
        if change.is_trimmed:
            template += " (trimmed to the table's cap)"
        similar.setdefault((template, change.wanted_stake), []).append(change.spot)
    phrases = []
    for (template, stake), spots in similar.items():
        amount = f"{dollars(stake)} each" if len(spots) > 1 else dollars(stake)
        phrases.append(template.format(spots=_spot_names(spots), amount=amount))
    return phrases


def _template(change: BetChange) -> str:
    """Return the wording for a change, with {spots} and {amount} still to be filled in."""
    spot = SPOTS[change.spot]
    if change.wanted_stake < change.current_stake:
        return "take {spots} down to {amount}" if change.wanted_stake else "take {spots} down"
    if change.current_stake:
        return "press {spots} to {amount}"
    if spot.kind is Kind.PLACE:
        return "place {spots} for {amount}"
    if spot.behind:
        return "lay {amount} in {spots}" if spot.dont else "take {amount} in {spots}"
    return "bet {amount} on {spots}"


def _spot_names(spots: Sequence[str]) -> str:
    """List the spots as a player would say them, such as "the 6, 8 and the Field"."""
    labels = []
    is_first_number = True
    for name in spots:
        spot = SPOTS[name]
        if spot.kind is Kind.PLACE:
            labels.append(f"the {spot.number}" if is_first_number else str(spot.number))
            is_first_number = False
        elif name in ("pass", "field"):
            labels.append(f"the {spot.label}")
        else:
            labels.append(spot.label)
    return join_words(labels, "and")
