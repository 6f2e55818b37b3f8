"""Warnings: lines that are legal, but cannot do what their writer meant."""

from collections.abc import Iterator
from fractions import Fraction

from ..coach.calls import either
from ..engine.house import House
from ..engine.legality import why_closed
from ..engine.line import Verdict
from ..engine.money import dollars
from ..engine.paytables import odds_cap, odds_multiple
from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from .amounts import MAX_ODDS, NOTHING, SCALE
from .model import BetLine, Strategy, Test, WhenLine
from .numbers import COUNTER, POINT_IS, Number
from .player import StrategyPlayer, player_for


def warnings(strategy: Strategy, house: House, unit: int | None = None) -> list[str]:
    """Each names its line. They are read off the text, so they find the plain cases only."""
    doubter = _Linter(player_for(strategy, house, unit), house)
    found: dict[int, str] = {}
    for line, message in (*doubter.idle(), *doubter.dead_ends(), *doubter.trimmed()):
        found.setdefault(line, message)
    return [f"Line {line} {message}" for line, message in sorted(found.items())]


class _Linter:
    def __init__(self, player: StrategyPlayer, house: House) -> None:
        self.player, self.house = player, house
        self.on_line: dict[int, list[BetLine]] = {}
        #: The latest line first.
        self.on_spot: dict[str, list[BetLine]] = {}
        for bet in player.bets:
            self.on_line.setdefault(bet.line, []).append(bet)
            self.on_spot.setdefault(bet.spot, []).insert(0, bet)
        self.staked = {bet.spot for bet in player.bets if not bet.is_down}

    def idle(self) -> Iterator[tuple[int, str]]:
        pressing: dict[int, list[str | None]] = {}
        for line, bets in self.on_line.items():
            if all(reasons := [self._why_idle(bet) for bet in bets]):
                yield line, f"can never apply: {reasons[0]}."
            for bet in bets:
                if bet.pressed and (press := bet.pressed.press):
                    pressing.setdefault(press.line, []).append(
                        _why_unpressed(bet, press.most.cents)
                    )
                others = self.on_spot[bet.spot]
                if bet.call is False and all(one.call is False or one.is_down for one in others):
                    yield line, f"is the only bet on {SPOTS[bet.spot].label}, so it is always off."
        for line, reasons in pressing.items():
            if all(reasons):
                yield line, f"{reasons[0]}."
        for when in self.player.whens:
            if reason := self._why_silent(when):
                yield when.line, f"can never apply: {reason}."

    def dead_ends(self) -> Iterator[tuple[int, str]]:
        """A run of wins or losses changes only while its bet is up, so one that ends it stays."""
        for slot in self.player.slots:
            number, measure = slot.number, slot.number.measure
            if measure.is_own and (lines := self.on_spot.get(number.spots[0])):
                runs = range(1 if measure.ends_with_shooter(number) else min(slot.high, 1_000) + 1)
                stuck = next((run for run in runs if not _may_bet(lines, number, run)), None)
                if stuck is not None:
                    why = f"with {measure.words} at {stuck} it is down, so that never changes"
                    yield slot.line, f"stops betting {SPOTS[lines[0].spot].label} for good: {why}."

    def trimmed(self) -> Iterator[tuple[int, str]]:
        for line, bets in self.on_line.items():
            caps: dict[str, dict[int, None]] = {}
            for bet in bets:
                for number, cap in self._caps_passed(bet):
                    caps.setdefault(cap, {})[number] = None
            if caps:
                listed = "; ".join(f"{cap} on {either(on)}" for cap, on in caps.items())
                yield line, f"asks for more odds than this table allows, so is trimmed to {listed}."

    def _caps_passed(self, bet: BetLine) -> Iterator[tuple[int, str]]:
        spot = SPOTS[bet.spot]
        if not spot.behind:
            return
        times = int(self._span(bet.times)[1]) if bet.times else 1
        multiple = max((one.multiple for one in bet.amounts if one != MAX_ODDS), default=0)
        cents = max(one.cents for one in bet.amounts)
        flats = self.on_spot.get(SPOTS[spot.behind].family, [])
        # Dollars are measured against the largest flat bet, where the text states it.
        is_stated = flats and not any(line.times or line.pressed for line in flats)
        flat = max(one.cents for line in flats for one in line.amounts) if is_stated else 0
        for number in sorted({n for puck in self._pucks(bet) if (n := spot.point(puck))}):
            most = odds_multiple(spot, number, self.house)
            if Fraction(multiple * times, SCALE) > most:
                yield number, f"{float(most):g}x"
            elif flat and cents * times > (cap := odds_cap(spot, flat, number, self.house)):
                yield number, dollars(cap)

    def _why_idle(self, bet: BetLine) -> str | None:
        spot, house = SPOTS[bet.spot], self.house
        for later in self.on_spot[bet.spot]:
            if later.line > bet.line and _covers(later, bet):
                return f"line {later.line} always overrules it, as the last line for a spot wins"
        if spot.behind and SPOTS[spot.behind].family not in self.staked:
            return "no line makes the bet that these odds go behind"
        if bet.is_down and self.staked.isdisjoint([spot.name, spot.family]):
            return "no line makes the bet that it takes down"
        pucks = self._pucks(bet)
        if not pucks:
            return "its tests never hold"
        if spot.kind is Kind.ODDS:
            is_open = any(spot.point(puck) for puck in pucks)
        else:
            # Each shooter starts, and each 7 ends, with the point off.
            tables = (Table(0, house, puck, (), not puck, not puck) for puck in pucks)
            is_open = bet.is_down or not all(why_closed(table, spot) for table in tables)
        return None if is_open else f"{spot.label} is closed whenever its tests hold"

    def _why_silent(self, when: WhenLine) -> str | None:
        spots = [SPOTS[name] for name in when.event.spots]
        families = {spot.family if spot.has_travelled else spot.name for spot in spots}
        if families and families.isdisjoint(self.staked):
            return "no line makes the bet that it waits for"
        pucks, verdict = self._pucks(when), when.event.verdict
        if pucks and verdict and not any(bool(p) == (verdict is Verdict.POINT_SET) for p in pucks):
            puck = "on" if verdict is Verdict.POINT_SET else "off"
            return f"it sees the table after the roll, when the point is {puck}"
        return None if pucks else "its tests never hold"

    def _pucks(self, line: BetLine | WhenLine) -> set[int | None]:
        """The points, and None for the come-out, with which the line might apply."""
        return {puck for case in line.cases for puck in self._pucks_for(case)}

    def _pucks_for(self, case: tuple[Test, ...]) -> list[int | None]:
        pucks: list[int | None] = [None, *self.house.points]
        spans: dict[Number, tuple[float, float]] = {}
        for number, at_least, bound, *_ in case:
            if number.measure is POINT_IS:
                pucks = [puck for puck in pucks if (puck in number.totals) == at_least]
                continue
            low, high = spans.get(number) or self._span(number)
            least, most = (bound, bound) if isinstance(bound, int) else self._span(bound)
            low, high = (max(low, least), high) if at_least else (low, min(high, most - 1))
            if low > high:
                return []
            spans[number] = low, high
        return pucks

    def _span(self, number: Number) -> tuple[float, float]:
        if number.measure is not COUNTER:
            return number.measure.span(number, self.staked)
        (counter,) = (one for one in self.player.strategy.counters if one.name == number.name)
        moves = any(c.counter == number for when in self.player.whens for c in when.changes)
        return (counter.low, counter.high) if moves else (counter.start, counter.start)


def _covers(later: BetLine, bet: BetLine) -> bool:
    """Whether the later line applies whenever this one does."""
    cases = [set(case) for case in bet.cases]
    return bool(cases) and all(any(map(case.issuperset, later.cases)) for case in cases)


def _why_unpressed(bet: BetLine, most: int) -> str | None:
    spot = SPOTS[bet.spot]
    if all(amount.cents >= most for amount in bet.amounts if amount.cents):
        return f"can never apply: {spot.label} starts at its cap of {dollars(most)} or above"
    if spot.dont:
        return (
            "starts again with the shooter, so a win on a seven-out presses nothing. "
            "A list “by own wins” goes on"
        )
    return None


def _may_bet(lines: list[BetLine], own: Number, run: int) -> bool:
    for line in lines:
        # For each case that this run leaves possible, whether it also makes it certain.
        possible = []
        for case in line.cases:
            known = [
                (run >= test.bound) == test.at_least
                for test in case
                if test.number == own and isinstance(test.bound, int)
            ]
            if all(known):
                possible.append(len(known) == len(case))
        amounts = [line.amount_at(run)] if line.by == own else line.amounts
        if possible and any(amount != NOTHING for amount in amounts):
            return True
        if any(possible):
            return False
    return False
