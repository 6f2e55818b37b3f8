"""What a strategy does at a real Table: the one meaning of its sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.house import House
from ..engine.legality import why_closed, why_locked
from ..engine.line import Verdict
from ..engine.money import DOLLAR
from ..engine.paytables import odds_cap
from ..engine.settle import Fate, Result
from ..engine.spots import ODDS_BEHIND, SPOTS, Bet
from ..engine.table import Outcome, Table
from .amounts import SCALE
from .cache import kept
from .memory import Comparisons, Memory, ValueList, holds, slots_for
from .model import BetLine, RollEvent, Strategy, WhenLine
from .numbers import RESULT, Number, RollFacts, Slot
from .stakes import fit_to_table, unit_at

_RESULT = Number(RESULT)
_NEWS_KEPT = 128


class Order(NamedTuple):
    """What is wanted on one spot: cents, or for odds perhaps a multiple of the flat bet."""

    spot: str
    cents: int = 0
    multiple: int = 0
    call: bool | None = None
    #: It comes down even from a spot that is closed, unless it is locked there.
    is_down: bool = False
    #: The line that says so, or None where no line applies.
    line: int | None = None

    def odds_behind(self, flat: int) -> int:
        """Before the house's cap."""
        return self.cents + flat * self.multiple // (SCALE * DOLLAR) * DOLLAR


class News(NamedTuple):
    """All that a roll means to the memory, by places in it."""

    #: Each with how much is added.
    added: tuple[tuple[int, int], ...]
    broken: tuple[int, ...]
    #: The `when` lines whose event it was, by their places among those lines, once for each time.
    events: tuple[int, ...]
    result: int
    seven_out: bool


class StrategyPlayer:
    """Follows a strategy in two steps, before_roll and after_roll. It holds no state of its own."""

    def __init__(
        self, strategy: Strategy, bets: Sequence[BetLine], whens: Sequence[WhenLine]
    ) -> None:
        """Use player_for, unless it is to follow only some of the strategy's lines."""
        self.strategy, self.bets, self.whens = strategy, bets, whens
        self.slots = slots_for([*bets, *whens], strategy.counters)
        self.start: Memory = tuple(slot.start for slot in self.slots)
        #: The spots that it looks after, odds among them. It leaves all others alone.
        self.spots = tuple(dict.fromkeys(line.spot for line in bets))

        remembered = [slot.number for slot in self.slots]
        self._before = before = ValueList(remembered)
        self._lines: dict[str, list[tuple[BetLine, Comparisons, int, int, int]]] = {
            spot: [] for spot in self.spots
        }
        for line in reversed(bets):
            by, times = before.place(line.by or 0), before.place(line.times or 1)
            tests, pressed = before.comparisons(line.cases), before.place(line.pressed or 0)
            self._lines[line.spot].append((line, tests, by, times, pressed))
        self._after = after = ValueList([*remembered, _RESULT])
        self._reactions = [
            (
                after.comparisons(when.cases),
                [(after.place(name), way, after.place(value)) for name, way, value in when.changes],
            )
            for when in whens
        ]
        self._for_shooter = [
            at for at, number in enumerate(remembered) if number.measure.ends_with_shooter(number)
        ]
        self._uses_result = any(_RESULT in line.numbers for line in whens)
        self._uses_faces = any(line.event.faces for line in whens)
        uses_payouts = any(number.measure.needs_payouts for number in remembered)
        self._paying = _with_traveled(self.spots) if uses_payouts else frozenset()
        # Not of a method, as that cycle would keep a forgotten player in memory.
        self._remembered_news = lru_cache(_NEWS_KEPT)(partial(_news, self.slots, whens))

    @property
    def size(self) -> int:
        """In bytes, generously, with its strategy and the news that it may come to remember."""
        events = sum(len(when.event.spots) if when.event.is_each else 1 for when in self.whens)
        news = 500 + 70 * (len(self.watched) + len(self.slots)) + 400 * len(self._paying)
        return self.strategy.size + _NEWS_KEPT * (news + 8 * events)

    @cached_property
    def watched(self) -> frozenset[str]:
        """The spots that it bets or waits for, with those that their bets travel to."""
        awaited = (spot for line in self.whens for spot in line.event.spots)
        counted = (spot for slot in self.slots for spot in slot.number.spots)
        return _with_traveled([*self.spots, *awaited, *counted])

    def before_roll(self, table: Table, memory: Sequence[int]) -> Table:
        """The table that the last roll left, made ready for the next. Raises ShortOfFunds."""
        return put_up(table, self.orders(table, memory))

    def after_roll(self, table: Table, outcome: Outcome, memory: Sequence[int]) -> Memory:
        """The next memory. `table` and `outcome` are what Table.roll returned."""
        return self.take_in(table, self.news(outcome), memory)

    def orders(self, table: Table, memory: Sequence[int]) -> tuple[Order, ...]:
        """One for each of its spots. `table` must be as the last roll left it."""
        orders, values = [], [*memory, *self._before.beyond_memory(table)]
        for spot, lines in self._lines.items():
            for line, tests, by, multiplier, pressed in lines:
                if holds(tests, values):
                    amount, times = line.amount_at(values[by]), max(values[multiplier], 0)
                    cents, multiple = amount.cents * times, amount.multiple * times
                    if cents and line.pressed and (press := line.pressed.press):
                        cents = max(cents, min(cents + values[pressed], press.most.cents))
                    orders.append(Order(spot, cents, multiple, line.call, line.is_down, line.line))
                    break
            else:
                orders.append(Order(spot))
        return tuple(orders)

    def news(self, outcome: Outcome) -> News:
        results, roll, paying = outcome.results, outcome.roll, self._paying
        return self._remembered_news(
            roll.total,
            Roll(*sorted((roll.first, roll.second))) if self._uses_faces else None,
            outcome.verdict,
            tuple([(result.bet.spot, result.fate) for result in results]),
            tuple([result for result in results if result.bet.spot in paying]) if paying else (),
            outcome.net // DOLLAR if self._uses_result else 0,
        )

    def take_in(self, table: Table, news: News, memory: Sequence[int]) -> Memory:
        values, slots = [*memory, news.result], self.slots
        for place, more in news.added:
            values[place] += more
            if values[place] > slots[place].high:
                values[place] = slots[place].high + 1 - slots[place].period
        for place in news.broken:
            values[place] = 0
        if news.events:
            values += self._after.beyond_memory(table)
        for event in news.events:
            tests, changes = self._reactions[event]
            if holds(tests, values):
                for place, direction, source in changes:
                    value = values[source]
                    value = values[place] + direction * value if direction else value
                    values[place] = min(max(value, slots[place].low), slots[place].high)
        if news.seven_out:
            for place in self._for_shooter:
                values[place] = 0
        return tuple(values[: len(slots)])

    def moved(self, was: Sequence[int], now: Sequence[int]) -> tuple[int, ...]:
        """The places that differ between two memories. Money must have passed a bound."""
        return tuple(
            at
            for at, slot in enumerate(self.slots)
            if was[at] != now[at]
            if not slot.edges
            or bisect_right(slot.edges, was[at]) != bisect_right(slot.edges, now[at])
        )


def _with_traveled(spots: Iterable[str]) -> frozenset[str]:
    named = frozenset(spots)
    return named | {name for name, spot in SPOTS.items() if spot.family in named}


def _news(
    slots: Sequence[Slot],
    whens: Sequence[WhenLine],
    total: int,
    faces: Roll | None,
    verdict: Verdict,
    fates: tuple[tuple[str, Fate], ...],
    paid: tuple[Result, ...],
    result: int,
) -> News:
    won = {spot for spot, fate in fates if fate is Fate.WON}
    lost = {spot for spot, fate in fates if fate is Fate.LOST}
    seen = RollFacts(total, verdict, won, lost, {result.bet.spot: result for result in paid})
    steps = [
        (place, step(slot.number, seen))
        for place, slot in enumerate(slots)
        if (step := slot.number.measure.step)
    ]
    return News(
        tuple((place, int(more)) for place, more in steps if more),
        tuple(place for place, more in steps if more is None),
        tuple(at for at, when in enumerate(whens) for _ in range(_times(when.event, seen, faces))),
        result,
        verdict is Verdict.SEVEN_OUT,
    )


def _times(event: RollEvent, seen: RollFacts, faces: Roll | None) -> int:
    if not event.spots:
        return seen.total in event.totals or faces in event.faces or seen.verdict is event.verdict
    decided = seen.won if event.is_win else seen.lost
    bets = sum(spot in decided for spot in event.spots)
    return bets if event.is_each else min(bets, 1)


@kept
def player_for(strategy: Strategy, house: House, unit: int | None = None) -> StrategyPlayer:
    """`unit` is in cents. Raises StrategyError if the strategy does not fit the house."""
    return StrategyPlayer(strategy, *fit_to_table(strategy, house, unit_at(house, unit)))


def put_up(table: Table, orders: Iterable[Order]) -> Table:
    """Bring each spot to its order, all at once or not at all. Doing it twice changes nothing."""
    bets = {bet.spot: bet for bet in table.bets}

    def bring(order: Order, stake: int) -> None:
        marks = bets.pop(order.spot, Bet(order.spot, 0)).marks
        if stake:
            bets[order.spot] = Bet(order.spot, stake, order.call, marks)

    odds = []
    for order in orders:
        spot = SPOTS[order.spot]
        if spot.behind:
            odds.append((order, spot, spot.behind))
        elif order.spot in bets and why_locked(table, spot):
            continue
        elif order.is_down:
            bets.pop(order.spot, None)
            bets.pop(ODDS_BEHIND.get(order.spot, ""), None)
        elif not why_closed(table, spot):
            bring(order, order.cents)
    for order, spot, behind in odds:
        if (flat := bets.get(behind)) and (number := spot.point(table.point)):
            cap = odds_cap(spot, flat.stake, number, table.house)
            bring(order, min(order.odds_behind(flat.stake), cap))
    return table.with_bets(bets.values())
