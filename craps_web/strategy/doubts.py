"""Warnings: lines that are legal, but cannot be what their writer meant."""

from collections.abc import Iterator
from math import inf

from ..engine.house import House
from ..engine.legality import why_closed
from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from . import model
from .memory import PLACED
from .model import BetLine, Number, Strategy, Test, WhenLine
from .player import Player, player_for


def warnings(strategy: Strategy, house: House, unit: int | None = None) -> list[str]:
    """Each names its line. They are read off the text, so they find the plain cases only."""
    player = player_for(strategy, house, unit)
    found: dict[int, str] = {}
    for number in dict.fromkeys(bet.line for bet in player.bets):
        reasons = [_why_idle(bet, player, house) for bet in player.bets if bet.line == number]
        if all(reasons):
            found[number] = f"can never apply: {reasons[0]}."
    for when in player.whens:
        if reason := _why_silent(when, player, house):
            found[when.line] = f"can never apply: {reason}."
    for line, message in _dead_ends(player):
        found.setdefault(line, message)
    return [f"Line {line} {message}" for line, message in sorted(found.items())]


def _why_idle(bet: BetLine, player: Player, house: House) -> str | None:
    spot = SPOTS[bet.spot]
    for later in player.bets:
        if later.line > bet.line and later.spot == bet.spot and set(later.tests) <= set(bet.tests):
            return f"line {later.line} always overrules it, as the last line for a spot wins"
    if spot.behind and SPOTS[spot.behind].family not in player.spots:
        return "no line makes the bet that these odds go behind"
    pucks = _pucks(bet.tests, player, house)
    if not pucks:
        return "its tests never hold"
    if spot.kind is Kind.ODDS:
        is_open = any(spot.point(puck) for puck in pucks)
    else:
        # Each shooter starts, and each 7 ends, with the point off.
        tables = (Table(0, house, puck, (), not puck, not puck) for puck in pucks)
        is_open = not all(why_closed(table, spot) for table in tables)
    return None if is_open else f"{spot.label} is closed whenever its tests hold"


def _why_silent(when: WhenLine, player: Player, house: House) -> str | None:
    families = {
        SPOTS[name].family if SPOTS[name].has_travelled else name for name in when.event.spots
    }
    if families and families.isdisjoint(player.spots):
        return "no line makes the bet that it waits for"
    pucks = _pucks(when.tests, player, house)
    if when.event.kind in ("point made", "seven out") and pucks and None not in pucks:
        return "it sees the table after the roll, when the point is off"
    return None if pucks else "its tests never hold"


def _pucks(tests: tuple[Test, ...], player: Player, house: House) -> list[int | None]:
    """The points, and None for the come-out, with which the tests might all hold."""
    pucks: list[int | None] = [None, *house.points]
    ranges: dict[Number, tuple[float, float]] = {}
    for number, at_least, bound in tests:
        if number.name == model.POINT_IS:
            pucks = [puck for puck in pucks if (puck in number.totals) == at_least]
            continue
        low, high = ranges.get(number) or _range(number, player)
        least, most = (bound, bound) if isinstance(bound, int) else _range(bound, player)
        low, high = (max(low, least), high) if at_least else (low, min(high, most - 1))
        if low > high:
            return []
        ranges[number] = low, high
    return pucks


def _range(number: Number, player: Player) -> tuple[float, float]:
    for counter in player.strategy.counters:
        if counter.name == number.name:
            moves = any(c.counter == number for when in player.whens for c in when.changes)
            return (counter.low, counter.high) if moves else (counter.start, counter.start)
    if number.name == model.HITS and PLACED.isdisjoint(player.spots):
        return 0, 0
    if number.name == model.BETS_ON and set(number.spots).isdisjoint(player.spots):
        is_come = any(SPOTS[name].family in player.spots for name in number.spots)
        return 0, len(number.spots) if is_come else 0
    return 0, len(number.spots or number.totals) if number.name in model.OFF_TABLE else inf


def _dead_ends(player: Player) -> Iterator[tuple[int, str]]:
    """A run of wins or losses changes only while its bet is up, so one that takes it down stays."""
    for slot in player.slots:
        if slot.number.name in model.FOR_SPOT:
            (spot,) = slot.number.spots
            lines = [bet for bet in reversed(player.bets) if bet.spot == spot]
            runs = range(1 if slot.ends_with_shooter else min(slot.high, 1_000) + 1)
            stuck = next((run for run in runs if not _may_bet(lines, slot.number, run)), None)
            if lines and stuck is not None:
                why = f"with {slot.number.name} at {stuck} it is down, so that never changes"
                yield slot.line, f"stops betting {SPOTS[spot].label} for good: {why}."


def _may_bet(lines: list[BetLine], own: Number, run: int) -> bool:
    for line in lines:
        known = [test for test in line.tests if test.number == own and isinstance(test.bound, int)]
        if all((run >= bound) == side for _, side, bound in known if isinstance(bound, int)):
            amounts = [line.amount_at(run)] if line.by == own else line.amounts
            if any(amount != model.NOTHING for amount in amounts):
                return True
            if len(known) == len(line.tests):
                return False
    return False
