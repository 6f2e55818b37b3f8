"""Play a strategy at a Table. The game and the lab both get a strategy's meaning from here."""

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
from .cache import cached_by_size
from .ladder import Ladder
from .memory import CompiledCases, Memory, ValueIndex, any_case_holds, slots_for
from .model import BetLine, RollEvent, Strategy, WhenLine
from .numbers import RESULT, Number, RollFacts, Slot, ladder_numbers
from .stakes import fit_to_table, unit_for

_ROLL_RESULT = Number(RESULT)
#: Each player caches the effects of this many different rolls.
_EFFECTS_CACHE_SIZE = 128
# These are upper bounds on the bytes that one entry of that cache takes.
_BYTES_PER_ENTRY = 500
_BYTES_PER_SPOT_OR_SLOT = 70
_BYTES_PER_PAYOUT = 400
_BYTES_PER_EVENT = 8

#: A line, its conditions, and the indexes of its `by`, its `times`, the cents pressed and its
#: ladder's hits. These are plain tuples because they unpack faster than named ones.
_CompiledBet = tuple[BetLine, CompiledCases, int, int, int, int]
#: A ladder that presses, and the indexes in the memory of its LadderNumbers.
_CompiledLadder = tuple[Ladder, int, int, int]
#: A line's conditions, and each of its changes as (index of counter, direction, index of value).
_CompiledWhen = tuple[CompiledCases, list[tuple[int, int, int]]]


class Order(NamedTuple):
    """What the strategy wants on one spot before the next roll."""

    spot: str
    cents: int = 0
    #: For odds that are not given in cents: the multiple of the flat bet, times SCALE.
    multiple: int = 0
    #: True for "working" and False for "off". With None, the house's usual rule applies.
    call: bool | None = None
    #: Whether this is `take down`, which also removes a bet from a spot that takes no new bets.
    is_down: bool = False
    #: The line that gave the order, or None if no line applies.
    line: int | None = None

    def odds_behind(self, flat: int) -> int:
        """Return the odds wanted behind a flat bet of these cents, ignoring the house's cap."""
        return self.cents + flat * self.multiple // (SCALE * DOLLAR) * DOLLAR


class RollEffects(NamedTuple):
    """The effects of one roll on the memory. They are the same whatever the memory holds."""

    #: Pairs of an index in the memory and the amount to add there.
    added: tuple[tuple[int, int], ...]
    #: The indexes in the memory to reset to 0.
    reset: tuple[int, ...]
    #: The indexes of the `when` lines whose events happened. An "each" event may be listed
    #: several times.
    events: tuple[int, ...]
    #: The net dollars won, or 0 if no line uses "result".
    result: int
    seven_out: bool
    #: For each pressing ladder that had a hit: its index among those ladders, and its own bet's
    #: win, which is None if the hit was on another of its spots.
    ladder_hits: tuple[tuple[int, Result | None], ...]


class StrategyPlayer:
    """Follows a strategy in two steps, `before_roll` and `after_roll`.

    The player holds no game state, so many games can share it. The caller keeps the memory,
    beginning with `start`, and passes it to each step.
    """

    def __init__(
        self, strategy: Strategy, bets: Sequence[BetLine], whens: Sequence[WhenLine]
    ) -> None:
        """Build a player for lines that are fitted to a table. Most callers want `player_for`."""
        self.strategy = strategy
        self.bets = bets
        self.whens = whens
        self.slots = slots_for([*bets, *whens], strategy.counters)
        self.start: Memory = tuple(slot.start for slot in self.slots)
        #: The spots that the strategy manages, including odds. Other spots are left alone.
        self.spots = tuple(dict.fromkeys(line.spot for line in bets))

        remembered = [slot.number for slot in self.slots]
        self._values_before_roll = ValueIndex(remembered)
        self._bets_by_spot = _compile_bets(bets, self._values_before_roll)
        self._ladders = _compile_ladders(bets, self._values_before_roll)
        self._values_after_roll = ValueIndex([*remembered, _ROLL_RESULT])
        self._compiled_whens = [_compile_when(when, self._values_after_roll) for when in whens]
        self._reset_by_seven_out = [
            index
            for index, number in enumerate(remembered)
            if number.measure.ends_with_shooter(number)
        ]

        # Details of a roll that no line uses are left out of the cache's key, for more cache hits.
        self._uses_result = any(_ROLL_RESULT in line.numbers for line in whens)
        self._uses_faces = any(line.event.faces for line in whens)
        uses_payouts = any(number.measure.needs_payouts for number in remembered)
        self._payout_spots = _with_traveled(self.spots) if uses_payouts else frozenset()
        # Caching a bound method would make a reference cycle, and keep an evicted player alive.
        self._cached_effects = lru_cache(_EFFECTS_CACHE_SIZE)(
            partial(_compute_effects, self.slots, whens, self._ladders)
        )

    @property
    def size(self) -> int:
        """An upper bound on the bytes taken by the player, its strategy and its full cache."""
        events = sum(len(when.event.spots) if when.event.is_each else 1 for when in self.whens)
        entry_size = (
            _BYTES_PER_ENTRY
            + _BYTES_PER_SPOT_OR_SLOT * (len(self.watched) + len(self.slots))
            + _BYTES_PER_PAYOUT * len(self._payout_spots)
            + _BYTES_PER_EVENT * events
        )
        return self.strategy.size + _EFFECTS_CACHE_SIZE * entry_size

    @cached_property
    def watched(self) -> frozenset[str]:
        """The spots whose results matter to the strategy, including those that its bets reach."""
        in_events = [spot for line in self.whens for spot in line.event.spots]
        in_memory = [spot for slot in self.slots for spot in slot.number.spots]
        return _with_traveled([*self.spots, *in_events, *in_memory])

    def before_roll(self, table: Table, memory: Sequence[int]) -> Table:
        """Return the table with the strategy's bets up. Raises ShortOfFunds.

        `table` must be as the last roll left it.
        """
        return apply_orders(table, self.orders(table, memory))

    def after_roll(self, table: Table, outcome: Outcome, memory: Sequence[int]) -> Memory:
        """Return the memory after a roll. `table` and `outcome` are what Table.roll returned."""
        return self.apply_effects(table, self.news(outcome), memory)

    def orders(self, table: Table, memory: Sequence[int]) -> tuple[Order, ...]:
        """Return an order for each of `spots`. `table` must be as the last roll left it."""
        values = [*memory, *self._values_before_roll.read_from_table(table)]
        orders = []
        for spot, lines in self._bets_by_spot.items():
            for line, cases, by_index, times_index, pressed_index, hits_index in lines:
                if any_case_holds(cases, values):
                    amount = line.amount_at(values[by_index])
                    times = max(values[times_index], 0)
                    cents = amount.cents * times
                    multiple = amount.multiple * times
                    if cents and line.pressed and (rule := line.pressed.press):
                        # The cap limits the presses. It never reduces the line's own amount.
                        cents = max(cents, min(cents + values[pressed_index], rule.cap.cents))
                    elif cents and line.ladder:
                        cents = line.ladder.stake(cents, values[hits_index], values[pressed_index])
                    orders.append(Order(spot, cents, multiple, line.call, line.is_down, line.line))
                    break
            else:
                orders.append(Order(spot))
        return tuple(orders)

    def news(self, outcome: Outcome) -> RollEffects:
        """Return the effects of a roll. The lab computes them once for use with many memories."""
        roll = outcome.roll
        results = outcome.results
        faces = Roll(*sorted((roll.first, roll.second))) if self._uses_faces else None
        fates = tuple([(result.bet.spot, result.fate) for result in results])
        payouts: tuple[Result, ...] = ()
        if self._payout_spots:
            payouts = tuple([result for result in results if result.bet.spot in self._payout_spots])
        net_dollars = outcome.net // DOLLAR if self._uses_result else 0
        return self._cached_effects(roll.total, faces, outcome.verdict, fates, payouts, net_dollars)

    def apply_effects(self, table: Table, effects: RollEffects, memory: Sequence[int]) -> Memory:
        """Return the memory after a roll's effects. `table` is the table after the roll."""
        slots = self.slots
        values = [*memory, effects.result]
        for index, amount in effects.added:
            values[index] += amount
            if values[index] > slots[index].high:
                values[index] = slots[index].high + 1 - slots[index].period
        for ladder_index, won in effects.ladder_hits:
            ladder, hits_index, cents_index, presses_index = self._ladders[ladder_index]
            values[cents_index], values[presses_index] = ladder.after_hit(
                memory[hits_index], memory[cents_index], memory[presses_index], won
            )
        for index in effects.reset:
            values[index] = 0
        if effects.events:
            values += self._values_after_roll.read_from_table(table)
        for when_index in effects.events:
            cases, changes = self._compiled_whens[when_index]
            if any_case_holds(cases, values):
                for index, direction, value_index in changes:
                    value = values[value_index]
                    if direction:
                        value = values[index] + direction * value
                    values[index] = min(max(value, slots[index].low), slots[index].high)
        if effects.seven_out:
            for index in self._reset_by_seven_out:
                values[index] = 0
        return tuple(values[: len(slots)])

    def moved(self, before: Sequence[int], after: Sequence[int]) -> tuple[int, ...]:
        """Return the indexes at which two memories differ.

        A profit counts as different only if it crossed an amount that a condition compares it with.
        """
        return tuple(
            index
            for index, slot in enumerate(self.slots)
            if before[index] != after[index]
            if not slot.edges
            or bisect_right(slot.edges, before[index]) != bisect_right(slot.edges, after[index])
        )


def _compile_bets(bets: Sequence[BetLine], values: ValueIndex) -> dict[str, list[_CompiledBet]]:
    """Group the lines by spot, last line first, because the last line that applies wins."""
    by_spot: dict[str, list[_CompiledBet]] = {line.spot: [] for line in bets}
    for line in reversed(bets):
        # A part that the line lacks becomes a constant that has no effect.
        by_index = values.index_of(line.by or 0)
        times_index = values.index_of(line.times or 1)
        hits, pressed, _ = ladder_numbers(line.ladder) if line.ladder else (0, line.pressed, None)
        pressed_index = values.index_of(pressed or 0)
        hits_index = values.index_of(hits)
        cases = values.compile(line.cases)
        by_spot[line.spot].append((line, cases, by_index, times_index, pressed_index, hits_index))
    return by_spot


def _compile_ladders(bets: Sequence[BetLine], values: ValueIndex) -> list[_CompiledLadder]:
    compiled = []
    for ladder in dict.fromkeys(line.ladder for line in bets if line.ladder):
        hits, cents, presses = ladder_numbers(ladder)
        if cents and presses:
            index_of = values.index_of
            compiled.append((ladder, index_of(hits), index_of(cents), index_of(presses)))
    return compiled


def _compile_when(when: WhenLine, values: ValueIndex) -> _CompiledWhen:
    changes = [
        (values.index_of(change.counter), change.direction, values.index_of(change.value))
        for change in when.changes
    ]
    return values.compile(when.cases), changes


def _with_traveled(spots: Iterable[str]) -> frozenset[str]:
    named = frozenset(spots)
    return named | {name for name, spot in SPOTS.items() if spot.family in named}


def _compute_effects(
    slots: Sequence[Slot],
    whens: Sequence[WhenLine],
    ladders: Sequence[_CompiledLadder],
    total: int,
    faces: Roll | None,
    verdict: Verdict,
    fates: tuple[tuple[str, Fate], ...],
    payouts: tuple[Result, ...],
    net_dollars: int,
) -> RollEffects:
    won = {spot for spot, fate in fates if fate is Fate.WON}
    lost = {spot for spot, fate in fates if fate is Fate.LOST}
    roll = RollFacts(total, verdict, won, lost, {result.bet.spot: result for result in payouts})
    added = []
    reset = []
    for index, slot in enumerate(slots):
        if step := slot.number.measure.step:
            amount = step(slot.number, roll)
            if amount is None:
                reset.append(index)
            elif amount:
                added.append((index, int(amount)))
    events = [
        index
        for index, when in enumerate(whens)
        for _ in range(_count_occurrences(when.event, roll, faces))
    ]
    seven_out = verdict is Verdict.SEVEN_OUT
    ladder_hits = [
        (index, roll.results[ladder.spot] if ladder.spot in won else None)
        for index, (ladder, *_) in enumerate(ladders)
        if not won.isdisjoint(ladder.counted)
    ]
    return RollEffects(
        tuple(added), tuple(reset), tuple(events), net_dollars, seven_out, tuple(ladder_hits)
    )


def _count_occurrences(event: RollEvent, roll: RollFacts, faces: Roll | None) -> int:
    if not event.spots:
        happened = (
            roll.total in event.totals or faces in event.faces or roll.verdict is event.verdict
        )
        return 1 if happened else 0
    decided = roll.won if event.is_win else roll.lost
    count = sum(spot in decided for spot in event.spots)
    return count if event.is_each else min(count, 1)


@cached_by_size
def player_for(strategy: Strategy, house: House, unit: int | None = None) -> StrategyPlayer:
    """Return a player for the strategy at this house. `unit` is cents, or None for the default.

    Raises StrategyError if the strategy breaks the table's rules.
    """
    bets, whens = fit_to_table(strategy, house, unit_for(house, unit))
    return StrategyPlayer(strategy, bets, whens)


def apply_orders(table: Table, orders: Iterable[Order]) -> Table:
    """Return the table with the orders carried out, wherever the rules allow a change.

    Raises ShortOfFunds unless the money covers all the orders together. Carrying out the same
    orders a second time changes nothing.
    """
    bets = {bet.spot: bet for bet in table.bets}

    def set_stake(order: Order, stake: int) -> None:
        # A side bet keeps the progress that it has marked.
        marks = bets.pop(order.spot, Bet(order.spot, 0)).marks
        if stake:
            bets[order.spot] = Bet(order.spot, stake, order.call, marks)

    # Odds depend on their flat bets, so they are set last.
    odds_orders = []
    for order in orders:
        spot = SPOTS[order.spot]
        if spot.behind:
            odds_orders.append((order, spot, spot.behind))
        elif order.spot in bets and why_locked(table, spot):
            continue
        elif order.is_down:
            bets.pop(order.spot, None)
            if order.spot in ODDS_BEHIND:
                bets.pop(ODDS_BEHIND[order.spot], None)
        elif not why_closed(table, spot):
            set_stake(order, order.cents)
    for order, spot, flat_spot in odds_orders:
        flat = bets.get(flat_spot)
        if flat and (point := spot.point(table.point)):
            cap = odds_cap(spot, flat.stake, point, table.house)
            set_stake(order, min(order.odds_behind(flat.stake), cap))
    return table.with_bets(bets.values())
