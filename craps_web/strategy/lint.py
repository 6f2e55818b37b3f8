"""Warnings about lines that are valid, but that cannot do what their writer meant."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain

from ..coach.english import join_words
from ..engine.house import House
from ..engine.legality import why_closed
from ..engine.line import Verdict
from ..engine.money import dollars
from ..engine.paytables import odds_cap, odds_multiple
from ..engine.placing import PLACED_SPOTS
from ..engine.spots import SPOTS, Kind, Spot
from ..engine.table import Table
from .amounts import MAX_ODDS, NOTHING, SCALE
from .model import BetLine, Condition, Strategy, WhenLine
from .numbers import COUNTER, HITS, POINT_IS, Number
from .player import StrategyPlayer, player_for
from .press_lint import LineWarning, improper_stakes, spots_never_bet, useless_press_lines

#: Streaks of wins or losses longer than this are not checked.
_MAX_STREAK_CHECKED = 1_000


def warnings(strategy: Strategy, house: House, unit: int | None = None) -> list[str]:
    """Return at most one warning for each line, such as "Line 3 can never apply: ...".

    The checks read the text and do not play it, so they find only the obvious cases. Raises
    StrategyError if the strategy breaks the table's rules.
    """
    linter = _Linter(player_for(strategy, house, unit), house)
    return [f"Line {line} {message}" for line, message in linter.first_warning_of_each_line()]


def warns_of_stopping(strategy: Strategy, house: House, unit: int | None = None) -> bool:
    """Return whether `warnings` says that one of the strategy's bets stops for good."""
    linter = _Linter(player_for(strategy, house, unit), house)
    return not set(linter.bets_that_stop()).isdisjoint(linter.first_warning_of_each_line())


class _Linter:
    def __init__(self, player: StrategyPlayer, house: House) -> None:
        self.player = player
        self.house = house
        self.bets_by_line: dict[int, list[BetLine]] = {}
        #: Each list has the last line first, which is the order in which the lines take priority.
        self.bets_by_spot: dict[str, list[BetLine]] = {}
        for bet in player.bets:
            self.bets_by_line.setdefault(bet.line, []).append(bet)
            self.bets_by_spot.setdefault(bet.spot, []).insert(0, bet)
        self.staked_spots = {bet.spot for bet in player.bets if not bet.is_down}

    def first_warning_of_each_line(self) -> list[LineWarning]:
        first_warnings: dict[int, str] = {}
        for line, message in chain(
            self.useless_bet_lines(),
            spots_never_bet(self.player),
            useless_press_lines(self.player),
            self.useless_when_lines(),
            self.hits_never_counted(),
            improper_stakes(self.player),
            self.bets_that_stop(),
            self.odds_over_the_cap(),
        ):
            first_warnings.setdefault(line, message)
        return sorted(first_warnings.items())

    def useless_bet_lines(self) -> Iterator[LineWarning]:
        for line, bets in self.bets_by_line.items():
            reasons = [self._why_bet_never_applies(bet) for bet in bets]
            if all(reasons):
                yield line, f"can never apply: {reasons[0]}."
            for bet in bets:
                others = self.bets_by_spot[bet.spot]
                if bet.call is False and all(
                    other.call is False or other.is_down for other in others
                ):
                    label = SPOTS[bet.spot].label
                    yield line, f"turns {label} off and no line turns it on, so it is always off."

    def useless_when_lines(self) -> Iterator[LineWarning]:
        for when in self.player.whens:
            if reason := self._why_when_never_applies(when):
                yield when.line, f"can never apply: {reason}."

    def hits_never_counted(self) -> Iterator[LineWarning]:
        """Find lines that count hits in a strategy that can have none."""
        if self.staked_spots.isdisjoint(PLACED_SPOTS):
            lines: list[BetLine | WhenLine] = [*self.player.bets, *self.player.whens]
            for line in lines:
                if any(number.measure is HITS for number in line.numbers):
                    yield (
                        line.line,
                        "counts hits, which are wins of place and buy bets, but no line makes "
                        "such a bet. For another bet's wins, use “own wins”.",
                    )

    def bets_that_stop(self) -> Iterator[LineWarning]:
        """Find bets that come down at some streak of their own wins or losses, and never return.

        A streak changes only while its bet is up, so it is stuck once the bet comes down.
        """
        for slot in self.player.slots:
            number = slot.number
            lines = self.bets_by_spot.get(number.spots[0]) if number.measure.is_own else None
            if not lines:
                continue
            # A streak that resets with each shooter can be stuck only at 0.
            resets = number.measure.ends_with_shooter(number)
            longest = 0 if resets else min(slot.high, _MAX_STREAK_CHECKED)
            for streak in range(longest + 1):
                if not _may_bet(lines, number, streak):
                    label = SPOTS[lines[0].spot].label
                    reason = (
                        f"with {number.measure.words} at {streak} there is no bet, "
                        "so that count can never change"
                    )
                    yield slot.line, f"stops betting {label} for good: {reason}."
                    break

    def odds_over_the_cap(self) -> Iterator[LineWarning]:
        for line, bets in self.bets_by_line.items():
            points_by_cap: dict[str, list[int]] = {}
            for bet in bets:
                for point, cap in self._exceeded_caps(bet):
                    points = points_by_cap.setdefault(cap, [])
                    if point not in points:
                        points.append(point)
            if points_by_cap:
                caps = "; ".join(
                    f"{cap} on {join_words(points)}" for cap, points in points_by_cap.items()
                )
                yield (
                    line,
                    f"asks for more odds than the table allows, so they are trimmed to {caps}.",
                )

    def _exceeded_caps(self, bet: BetLine) -> Iterator[tuple[int, str]]:
        """Yield each point on which these odds exceed the cap, with the cap as "3x" or "$30"."""
        spot = SPOTS[bet.spot]
        if not spot.behind:
            return
        multiplier = int(self._value_range(bet.times)[1]) if bet.times else 1
        multiple = max((amount.multiple for amount in bet.amounts if amount != MAX_ODDS), default=0)
        cents = max(amount.cents for amount in bet.amounts)
        flat = self._largest_flat_stake(SPOTS[spot.behind].family)
        bet_points = {spot.point(table_point) for table_point in self._possible_points(bet)}
        for point in sorted(point for point in bet_points if point):
            allowed_multiple = odds_multiple(spot, point, self.house)
            if Fraction(multiple * multiplier, SCALE) > allowed_multiple:
                yield point, f"{float(allowed_multiple):g}x"
            elif flat and cents * multiplier > (cap := odds_cap(spot, flat, point, self.house)):
                yield point, dollars(cap)

    def _largest_flat_stake(self, spot: str) -> int:
        """Return the most cents that the text bets on the spot, or 0 if the text does not say."""
        lines = self.bets_by_spot.get(spot, [])
        if any(line.times or line.pressed for line in lines):
            return 0
        return max((amount.cents for line in lines for amount in line.amounts), default=0)

    def _why_bet_never_applies(self, bet: BetLine) -> str | None:
        spot = SPOTS[bet.spot]
        for other in self.bets_by_spot[bet.spot]:
            if other.line > bet.line and _applies_whenever(other, bet):
                return (
                    f"line {other.line} always overrules it, because the last line for a bet wins"
                )
        if spot.behind and SPOTS[spot.behind].family not in self.staked_spots:
            return "no line makes the bet that these odds go behind"
        if bet.is_down and self.staked_spots.isdisjoint([spot.name, spot.family]):
            return "no line makes the bet that it takes down"
        points = self._possible_points(bet)
        if not points:
            return "its conditions are never true"
        if spot.kind is Kind.ODDS:
            is_open = any(spot.point(point) for point in points)
        else:
            is_open = bet.is_down or any(self._may_be_open(spot, point) for point in points)
        return (
            None if is_open else f"{spot.label} is closed whenever the line's conditions are true"
        )

    def _may_be_open(self, spot: Spot, point: int | None) -> bool:
        # Some bets open only for a new shooter or after a 7. Both happen with the point off.
        is_off = point is None
        table = Table(0, self.house, point, new_shooter=is_off, after_seven=is_off)
        return not why_closed(table, spot)

    def _why_when_never_applies(self, when: WhenLine) -> str | None:
        spots = [SPOTS[name] for name in when.event.spots]
        awaited_bets = {spot.family if spot.has_traveled else spot.name for spot in spots}
        if awaited_bets and awaited_bets.isdisjoint(self.staked_spots):
            return "no line makes the bet that it waits for"
        points = self._possible_points(when)
        if not points:
            return "its conditions are never true"
        if when.event.verdict:
            leaves_point_on = when.event.verdict is Verdict.POINT_SET
            if not any(bool(point) == leaves_point_on for point in points):
                state = "on" if leaves_point_on else "off"
                return f"its conditions are checked after the roll, when the point is {state}"
        return None

    def _possible_points(self, line: BetLine | WhenLine) -> set[int | None]:
        """Return the table's points with which the line might apply. None is the come-out."""
        return {point for case in line.cases for point in self._points_for_case(case)}

    def _points_for_case(self, case: tuple[Condition, ...]) -> list[int | None]:
        """Return the points with which all the conditions might hold. Contradictions give []."""
        points: list[int | None] = [None, *self.house.points]
        ranges: dict[Number, tuple[float, float]] = {}
        for number, at_least, bound, *_ in case:
            if number.measure is POINT_IS:
                points = [point for point in points if (point in number.totals) == at_least]
                continue
            low, high = ranges.get(number) or self._value_range(number)
            lowest_bound, highest_bound = self._value_range(bound)
            if at_least:
                low = max(low, lowest_bound)
            else:
                high = min(high, highest_bound - 1)
            if low > high:
                return []
            ranges[number] = low, high
        return points

    def _value_range(self, number: Number | int) -> tuple[float, float]:
        """Return the lowest and highest values that the number can have in this strategy."""
        if isinstance(number, int):
            return number, number
        if number.measure is not COUNTER:
            return number.measure.value_range(number, self.staked_spots)
        counters = self.player.strategy.counters
        counter = next(counter for counter in counters if counter.name == number.name)
        changes = (change for when in self.player.whens for change in when.changes)
        if any(change.counter == number for change in changes):
            return counter.low, counter.high
        return counter.start, counter.start


def _applies_whenever(later: BetLine, earlier: BetLine) -> bool:
    """Return whether the later line applies whenever the earlier line does."""
    cases = [set(case) for case in earlier.cases]
    return bool(cases) and all(any(map(case.issuperset, later.cases)) for case in cases)


def _may_bet(lines: list[BetLine], streak_number: Number, streak: int) -> bool:
    """Return whether a spot's lines, last line first, might bet when the streak has this length."""
    for line in lines:
        may_apply = False
        must_apply = False
        for case in line.cases:
            # These are the answers to the conditions that the streak alone decides.
            answers = [
                (streak >= condition.bound) == condition.at_least
                for condition in case
                if condition.number == streak_number and isinstance(condition.bound, int)
            ]
            if all(answers):
                may_apply = True
                if len(answers) == len(case):
                    must_apply = True
        amounts = [line.amount_at(streak)] if line.by == streak_number else line.amounts
        if may_apply and any(amount != NOTHING for amount in amounts):
            return True
        if must_apply:
            return False
    return False
