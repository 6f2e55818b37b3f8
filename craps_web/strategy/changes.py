"""How the bets that are up differ from those that a strategy wants, in a player's words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..coach.calls import either
from ..engine.money import dollars
from ..engine.placing import GROUPS
from ..engine.settle import is_working
from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from .amounts import MAX_ODDS, dollars_per_five
from .player import Order, StrategyPlayer


class Change(NamedTuple):
    """One spot's stake as it is and as it is wanted."""

    spot: str
    has: int
    wants: int
    #: Whether the bet is to work, where that is not how it would stand.
    call: bool | None = None
    #: The strategy asks for more odds than the house allows.
    is_trimmed: bool = False


def changes(table: Table, wanted: Table, orders: Iterable[Order] = ()) -> tuple[Change, ...]:
    """Only what could matter to the next roll: a call that the puck agrees with is no change."""
    up, to_be = ({bet.spot: bet for bet in one.bets} for one in (table, wanted))
    found, trimmed = [], {order.spot for order in orders if _is_trimmed(order, wanted)}
    for spot in to_be | up:
        has, wants = up.get(spot), to_be.get(spot)
        if has == wants:
            continue
        call = None
        if wants:
            works = is_working(wants, table.point, table.house)
            if works != is_working(has or wants._replace(call=None), table.point, table.house):
                call = works
        stakes = has.stake if has else 0, wants.stake if wants else 0
        change = Change(spot, *stakes, call, spot in trimmed)
        if change.has != change.wants or call is not None:
            found.append(change)
    return tuple(found)


def _is_trimmed(order: Order, wanted: Table) -> bool:
    behind, stake = SPOTS[order.spot].behind, wanted.stake(order.spot)
    if not (behind and stake) or order.multiple >= MAX_ODDS.multiple:
        return False
    return order.odds_behind(wanted.stake(behind)) > stake


@lru_cache(maxsize=256)
def in_words(wanted: tuple[Change, ...]) -> str:
    """Such as "take the inside down to $44 and place the 4 and 10 for $10 each"."""
    left = {change.spot: change for change in wanted if change.has != change.wants}
    phrases = []
    for group, numbers in sorted(GROUPS.items(), key=lambda group: -len(group[1])):
        spots = [f"place:{number}" for number in numbers]
        if all(spot in left for spot in spots) and _move_as_one([left[spot] for spot in spots]):
            _, stakes, to_be, *_ = zip(*map(left.pop, spots), strict=True)
            phrases.append(_group_phrase(group, sum(stakes), sum(to_be)))
    alike: dict[tuple[str, int], list[str]] = {}
    for change in left.values():
        pattern = _pattern(change) + " (trimmed to the table's cap)" * change.is_trimmed
        alike.setdefault((pattern, change.wants), []).append(change.spot)
    for (pattern, wants), spots in alike.items():
        amount = dollars(wants) + " each" * (len(spots) > 1)
        phrases.append(pattern.format(spots=_names(spots), amount=amount))
    for call, word in ((True, "on"), (False, "off")):
        if called := [change.spot for change in wanted if change.call is call]:
            phrases.append(f"call {_names(called)} {word}")
    return either(phrases, "and") if not any(" and " in p for p in phrases) else "; ".join(phrases)


def cue(
    player: StrategyPlayer,
    orders: Iterable[Order],
    memory: Sequence[int],
    moved: Iterable[int],
    total: int,
) -> str:
    """What the last roll, of this total, did that these orders read, such as "Second hit"."""
    # A line applies because of its own tests, or because those of a later one have ceased to hold.
    first = {order.spot: order.line or 0 for order in orders}
    lines = (bet for bet in player.bets if bet.line >= first.get(bet.spot, bet.line + 1))
    read = {number for line in lines for number in line.numbers}
    slots = ((player.slots[at], memory[at]) for at in moved if player.slots[at].number in read)
    return next(filter(None, (slot.number.measure.cue(slot, n, total) for slot, n in slots)), "")


def _move_as_one(group: Sequence[Change]) -> bool:
    """Whether they all go the same way, to a total that a dealer would split just so."""
    ways = {(bool(change.has), change.wants > change.has) for change in group}
    units = {divmod(change.wants, dollars_per_five(SPOTS[change.spot])) for change in group}
    return len(ways) == len(units) == 1


def _group_phrase(group: str, has: int, wants: int) -> str:
    if not has:
        return f"place {dollars(wants)} {group}"
    if group == "across" and wants:
        return f"{'press' if wants > has else 'come down'} to {dollars(wants)} across"
    spots = "the place bets" if group == "across" else f"the {group}"
    return _pattern(Change("place:6", has, wants)).format(spots=spots, amount=dollars(wants))


def _pattern(change: Change) -> str:
    spot = SPOTS[change.spot]
    if change.wants < change.has:
        return "take {spots} down" + " to {amount}" * bool(change.wants)
    if change.has:
        return "press {spots} to {amount}"
    if spot.kind is Kind.PLACE:
        return "place {spots} for {amount}"
    if spot.behind:
        return f"{'lay' if spot.dont else 'take'} {{amount}} in {{spots}}"
    return "bet {amount} on {spots}"


def _names(spots: Sequence[str]) -> str:
    def labels() -> Iterator[str]:
        is_first_number = True
        for spot in map(SPOTS.__getitem__, spots):
            if spot.kind is Kind.PLACE:
                yield f"{'the ' * is_first_number}{spot.number}"
                is_first_number = False
            else:
                yield "the " * (spot.name in ("pass", "field")) + spot.label

    return either(labels(), "and")
