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
from . import model
from .memory import Slot
from .player import Order, Player
from .sentences import place_unit

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
_COUNTED = {model.HITS: "hit", model.ROLLS: "roll", model.POINTS: "point made"}
_IN_A_ROW = {model.OWN_WINS: "win", model.OWN_LOSSES: "loss"}


class Change(NamedTuple):
    """One spot's stake as it is and as it is wanted."""

    spot: str
    has: int
    wants: int
    #: Whether the bet is to work, where that is not how it would stand.
    call: bool | None = None


def changes(table: Table, wanted: Table) -> tuple[Change, ...]:
    """Only what could matter to the next roll: a call that the puck agrees with is no change."""
    up, to_be = ({bet.spot: bet for bet in one.bets} for one in (table, wanted))
    found = []
    for spot in to_be | up:
        has, wants = up.get(spot), to_be.get(spot)
        if has == wants:
            continue
        call = None
        if wants:
            works = is_working(wants, table.point, table.house)
            if works != is_working(has or wants._replace(call=None), table.point, table.house):
                call = works
        change = Change(spot, has.stake if has else 0, wants.stake if wants else 0, call)
        if change.has != change.wants or call is not None:
            found.append(change)
    return tuple(found)


@lru_cache(maxsize=256)
def in_words(wanted: tuple[Change, ...]) -> str:
    """Such as "take the inside down to $44 and place the 4 and 10 for $10 each"."""
    left = {change.spot: change for change in wanted if change.has != change.wants}
    phrases = []
    for group, numbers in sorted(GROUPS.items(), key=lambda group: -len(group[1])):
        spots = [f"place:{number}" for number in numbers]
        if all(spot in left for spot in spots) and _move_as_one([left[spot] for spot in spots]):
            _, stakes, to_be, _ = zip(*map(left.pop, spots), strict=True)
            phrases.append(_group_phrase(group, sum(stakes), sum(to_be)))
    alike: dict[tuple[str, int], list[str]] = {}
    for change in left.values():
        alike.setdefault((_pattern(change), change.wants), []).append(change.spot)
    for (pattern, wants), spots in alike.items():
        amount = dollars(wants) + " each" * (len(spots) > 1)
        phrases.append(pattern.format(spots=_names(spots), amount=amount))
    for call, word in ((True, "on"), (False, "off")):
        if called := [change.spot for change in wanted if change.call is call]:
            phrases.append(f"call {_names(called)} {word}")
    return either(phrases, "and") if not any(" and " in p for p in phrases) else "; ".join(phrases)


def cue(
    player: Player, orders: Iterable[Order], memory: Sequence[int], moved: Iterable[int]
) -> str:
    """What the last roll counted that these orders read, such as "Second hit", or nothing."""
    asked = {(order.spot, order.line) for order in orders}
    # Where no line applies any more, it is a test of one of the spot's lines that has changed.
    lines = (b for b in player.bets if (b.spot, b.line) in asked or (b.spot, None) in asked)
    read = {number for line in lines for number in line.numbers}
    cues = (
        _counted(player.slots[at], memory[at]) for at in moved if player.slots[at].number in read
    )
    return next(filter(None, cues), "")


def _counted(slot: Slot, value: int) -> str:
    name = slot.number.name
    thing = _COUNTED.get(name) or _IN_A_ROW.get(name)
    if thing is None:
        return f"{name.capitalize()} is {value}"
    if slot.period > 1:
        # The count has gone round with its list, so it no longer tells how many there were.
        return f"After the {thing}" if value else ""
    if not value:
        return ""
    nth = f"{_ORDINALS[value - 1]} {thing}" if value <= len(_ORDINALS) else ""
    return (nth or f"{thing.capitalize()} {value}") + " in a row" * (
        name in _IN_A_ROW and value > 1
    )


def _move_as_one(group: Sequence[Change]) -> bool:
    """Whether they all go the same way, to a total that a dealer would split just so."""
    ways = {(bool(change.has), change.wants > change.has) for change in group}
    units = {divmod(change.wants, place_unit(SPOTS[change.spot])) for change in group}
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
