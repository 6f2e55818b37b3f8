"""What a strategy does at a real Table: the one meaning of its sentences."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from ..engine.house import House
from ..engine.legality import why_closed, why_locked
from ..engine.line import Verdict
from ..engine.money import DOLLAR
from ..engine.paytables import odds_cap
from ..engine.settle import Fate
from ..engine.spots import SPOTS, Bet
from ..engine.table import Outcome, Table
from . import model
from .keeping import kept
from .memory import PLACED, Comparisons, Memory, Sheet, Slot, all_hold, slots_for
from .model import BetLine, Number, Strategy, WhenLine
from .stakes import fitted, unit_at

_RESULT = Number(model.RESULT)
_NEWS_KEPT = 128


class Order(NamedTuple):
    """What is wanted on one spot: cents, or for odds perhaps a multiple of the flat bet."""

    spot: str
    cents: int = 0
    multiple: int = 0
    working: bool = False
    #: The line that says so, or None where no line applies.
    line: int | None = None


class News(NamedTuple):
    """All that a roll means to the memory, by places in it."""

    counted: tuple[int, ...]
    broken: tuple[int, ...]
    #: The `when` lines whose event it was, by their places among those lines.
    events: tuple[int, ...]
    result: int
    seven_out: bool


class Player:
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
        self._before = before = Sheet(remembered)
        self._lines: dict[str, list[tuple[BetLine, Comparisons, int, int]]] = {
            spot: [] for spot in self.spots
        }
        for line in reversed(bets):
            by, times = before.place(line.by or 0), before.place(line.times or 1)
            self._lines[line.spot].append((line, before.comparisons(line.tests), by, times))
        self._after = after = Sheet([*remembered, _RESULT])
        self._reactions = [
            (
                after.comparisons(when.tests),
                [(after.place(name), way, after.place(value)) for name, way, value in when.changes],
            )
            for when in whens
        ]
        self._uses_result = any(_RESULT in line.numbers for line in whens)
        # Not of a method, as that cycle would keep a forgotten player in memory.
        self._remembered_news = lru_cache(_NEWS_KEPT)(partial(_news, self.slots, whens))

    @property
    def size(self) -> int:
        """In bytes, generously, with its strategy and the news that it may come to remember."""
        news = 500 + 70 * len(self.watched) + 8 * (len(self.slots) + len(self.whens))
        return self.strategy.size + _NEWS_KEPT * news

    @cached_property
    def watched(self) -> frozenset[str]:
        """The spots that it bets or waits for, with those that their bets travel to."""
        named = {*self.spots, *(spot for line in self.whens for spot in line.event.spots)}
        named |= {spot for slot in self.slots for spot in slot.number.spots}
        return frozenset(named | {name for name, spot in SPOTS.items() if spot.family in named})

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
            for line, tests, by, multiplier in lines:
                if all_hold(tests, values):
                    cents, _, multiple = line.amount_at(values[by])
                    times = max(values[multiplier], 0)
                    orders.append(
                        Order(spot, cents * times, multiple * times, line.working, line.line)
                    )
                    break
            else:
                orders.append(Order(spot))
        return tuple(orders)

    def news(self, outcome: Outcome) -> News:
        fates = tuple([(result.bet.spot, result.fate) for result in outcome.results])
        result = outcome.net // DOLLAR if self._uses_result else 0
        return self._remembered_news(fates, outcome.roll.total, outcome.verdict, result)

    def take_in(self, table: Table, news: News, memory: Sequence[int]) -> Memory:
        values, slots = [*memory, news.result], self.slots
        for place in news.counted:
            values[place] += 1
            if values[place] > slots[place].high:
                values[place] -= slots[place].period
        for place in news.broken:
            values[place] = 0
        if news.events:
            values += self._after.beyond_memory(table)
        for event in news.events:
            tests, changes = self._reactions[event]
            if all_hold(tests, values):
                for place, direction, source in changes:
                    value = values[source]
                    value = values[place] + direction * value if direction else value
                    values[place] = min(max(value, slots[place].low), slots[place].high)
        if news.seven_out:
            for place, slot in enumerate(slots):
                if slot.ends_with_shooter:
                    values[place] = 0
        return tuple(values[: len(slots)])


def _news(
    slots: Sequence[Slot],
    whens: Sequence[WhenLine],
    fates: tuple[tuple[str, Fate], ...],
    total: int,
    verdict: Verdict,
    result: int,
) -> News:
    won = {spot for spot, fate in fates if fate is Fate.WON}
    lost = {spot for spot, fate in fates if fate is Fate.LOST}
    made = verdict is Verdict.POINT_MADE
    for_shooter = {model.HITS: bool(won & PLACED), model.ROLLS: True, model.POINTS: made}
    counted, broken = [], []
    for place, slot in enumerate(slots):
        name, spots, _ = slot.number
        goes_on, ends = (won, lost) if name == model.OWN_WINS else (lost, won)
        if for_shooter.get(name) or not goes_on.isdisjoint(spots):
            counted.append(place)
        elif not ends.isdisjoint(spots):
            broken.append(place)
    events = tuple(
        place
        for place, (_, (kind, spots, totals), _, _) in enumerate(whens)
        if total in totals
        or kind == verdict.value
        or not (won if kind == "wins" else lost).isdisjoint(spots)
    )
    return News(tuple(counted), tuple(broken), events, result, verdict is Verdict.SEVEN_OUT)


@kept
def player_for(strategy: Strategy, house: House, unit: int | None = None) -> Player:
    """`unit` is in cents. Raises StrategyError if the strategy does not fit the house."""
    return Player(strategy, fitted(strategy, house, unit_at(house, unit)), strategy.whens)


def put_up(table: Table, orders: Iterable[Order]) -> Table:
    """Bring each spot to its order, all at once or not at all. Doing it twice changes nothing."""
    bets = {bet.spot: bet for bet in table.bets}

    def bring(order: Order, stake: int) -> None:
        marks = bets.pop(order.spot, Bet(order.spot, 0)).marks
        if stake:
            bets[order.spot] = Bet(order.spot, stake, order.working or None, marks)

    odds = []
    for order in orders:
        spot = SPOTS[order.spot]
        if spot.behind:
            odds.append((order, spot, spot.behind))
        elif not (why_closed(table, spot) or (order.spot in bets and why_locked(table, spot))):
            bring(order, order.cents)
    for order, spot, behind in odds:
        if (flat := bets.get(behind)) and (number := spot.point(table.point)):
            wanted = order.cents + flat.stake * order.multiple // (model.ONE * DOLLAR) * DOLLAR
            bring(order, min(wanted, odds_cap(spot, flat.stake, number, table.house)))
    return table.with_bets(bets.values())
