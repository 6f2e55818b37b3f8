"""Ask the player and the engine, once, what each roll does in each state of a strategy."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..engine.dice import ROLLS
from ..engine.house import House
from ..engine.moves import start_leaving
from ..engine.paytables import put_up as price
from ..engine.spots import SPOTS, Kind, Spot
from ..engine.table import Table
from ..strategy.memory import Memory
from ..strategy.model import BetLine, Mistake, Strategy, StrategyError, WhenLine
from ..strategy.numbers import PROFIT, SHOOTER_PROFIT, Measure
from ..strategy.player import News, Order, player_for, put_up
from .machine import GONE, Bands, Machine, joined
from .parts import Part, parts_of, root

#: For one strategy. States are weighed by the work that they take, so that this is a few seconds.
MAX_STATES = 50_000
_FEW_STATES = 2_000
#: Parts share a machine while its busy states stay in the processor's cache.
_MAX_JOINED_STATES = 3_000
_DEEP_POCKETS = 10**30
#: So many lines, tests or changes to follow weigh as much as a state.
_CLAUSES_A_STATE = 60

_Item = TypeVar("_Item", bound=Hashable)


class TooManyStates(StrategyError):
    """Its one mistake is the line that does most to make them."""


class _TooHeavy(Exception):
    pass


@dataclass
class Allowance:
    """The weight of states that may still be tabulated."""

    left: float

    def spend(self, states: float) -> None:
        self.left -= states
        if self.left < 0:
            raise _TooHeavy


def machines_for(
    strategy: Strategy, house: House, unit: int | None = None, allowance: Allowance | None = None
) -> list[Machine]:
    """The strategy as a few machines. Raises StrategyError for a mistake, or TooManyStates."""
    player, allowance = player_for(strategy, house, unit), allowance or Allowance(MAX_STATES)
    edges = {slot.number.measure: slot.edges for slot in player.slots if slot.edges}
    if SHOOTER_PROFIT in edges:
        # Where it takes few values it is remembered like any number, which the solver can follow.
        whole, banded = Part(player, frozenset(SPOTS)), {PROFIT: edges.get(PROFIT, ())}
        with suppress(_TooHeavy):
            return [_Tabulator(whole, house, banded, Allowance(_FEW_STATES).spend).machine()]
    machines, tabulators = [], []
    for part in parts_of(player):
        tabulators.append(_Tabulator(part, house, edges, allowance.spend))
        try:
            machines.append(tabulators[-1].machine())
        except _TooHeavy:
            largest = max(tabulators, key=lambda tabulator: len(tabulator.states.items))
            blamed = Mistake(largest.line_to_blame(), "this line gives it too many states.")
            raise strategy.refused([blamed], TooManyStates) from None
    return joined(machines, _MAX_JOINED_STATES)


def _heeds_puck(spot: Spot) -> bool:
    return spot.side.watches_puck if spot.side else spot.kind is not Kind.ONE_ROLL


class _Numbering(Generic[_Item]):
    """Numbers things as they are met. `items` may be walked while it grows."""

    def __init__(self) -> None:
        self.items: list[_Item] = []
        self._numbers: dict[_Item, int] = {}

    def __call__(self, item: _Item) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class _Throws(NamedTuple):
    """What the rolls do to one layout of bets."""

    #: Each different pair of the table after the roll and its news.
    ends: list[tuple[int, News]]
    #: For each roll asked about: its place in `ends`, the net and the money wagered.
    cells: list[tuple[int, int, int]]
    needs: int


class _State(NamedTuple):
    layout: int
    memory: Memory | None = None
    way_out: int | None = None
    #: The state in each band, where this one only stands in for them.
    meant: tuple[int, ...] = ()


class _Tabulator:
    """A state is the table with its bets up, the memory, and the way out had they not gone up.

    While rolling out there is no memory. Tables are numbered, and the engine is asked about each
    only once, however many memories meet it. The money that has `edges` is left out of the memory:
    each roll is taken in once for each of its bands.
    """

    def __init__(
        self,
        part: Part,
        house: House,
        edges: Mapping[Measure, tuple[int, ...]],
        weigh: Callable[[float], None],
    ) -> None:
        self.player, self.own, self.house, self.weigh = part.player, part.spots, house, weigh
        spots = [SPOTS[name] for name in self.player.spots]
        # Rolls that no bet can tell apart are asked about once.
        by_faces = any(spot.needs_faces for spot in spots) or any(
            when.event.faces for when in self.player.whens
        )
        alike = [(r.total, abs(r.first - r.second) if by_faces else 0) for r in ROLLS]
        asked = dict(zip(alike, ROLLS, strict=True))
        self.rolls, self.columns = list(asked.values()), [list(asked).index(key) for key in alike]
        self.has_side_bet = any(spot.side for spot in spots)
        # The puck would multiply by seven the states of a bet that pays it no heed.
        lines: list[BetLine | WhenLine] = [*self.player.bets, *self.player.whens]
        self.has_puck = any(map(_heeds_puck, spots)) or any(
            not number.measure.is_own for line in lines for number in line.numbers
        )
        self.state_weight = sum(1 + len(line.numbers) for line in lines) / _CLAUSES_A_STATE

        self.edges = edges.get(PROFIT, ()), edges.get(SHOOTER_PROFIT, ())
        #: For each place in the memory that is left out, which of the two it is.
        self.banded = {
            at: int(slot.number.measure is SHOOTER_PROFIT)
            for at, slot in enumerate(self.player.slots)
            if edges.get(slot.number.measure)
        }
        #: For each band, in the order of Bands.of, a profit and a shooter's profit that lie in it.
        self.samples = list(product(*((min(each, default=1) - 1, *each) for each in self.edges)))

        self.tables: list[Table] = []
        self._numbers: dict[Hashable, int] = {}
        self.states = _Numbering[_State]()
        self.states(_State(-1))
        self._throws: dict[int, _Throws] = {}
        self._ready: dict[tuple[int, tuple[Order, ...]], int] = {}
        self._arrivals: dict[tuple[int, Memory], int] = {}
        self._ways_out: dict[int, int] = {}

    def machine(self) -> Machine:
        self._arrive(self._number(Table(house=self.house)), self.player.start)
        # A state's way out changes nothing of its next roll, so states share their rows.
        rows = _Numbering[tuple[int, Memory | None]]()
        rows((-1, None))
        following, layouts = [[GONE] * len(self.rolls)], [-1]
        row_of, leaving = [], []
        for number, (layout, memory, way_out, _) in enumerate(self.states.items):
            row_of.append(rows((layout, memory)))
            leaving.append(number if way_out is None else way_out)
            if row_of[-1] == len(following):
                following.append(self._followers(layout, memory))
                layouts.append(layout)

        cells = np.zeros((len(self.tables) + 1, len(self.rolls), 3), dtype=np.int64)
        needs = np.zeros(len(cells), dtype=np.int64)
        for layout, throws in self._throws.items():
            cells[layout], needs[layout] = throws.cells, throws.needs
        layout_of = np.array(layouts)[row_of]
        is_playing = np.array(leaving) != np.arange(len(leaving))
        return Machine(
            np.array(following)[row_of].take(self.columns, axis=1),
            cells[layout_of, :, 1].take(self.columns, axis=1),
            cells[layout_of, :, 2].take(self.columns, axis=1),
            needs[layout_of] * is_playing,
            np.array(leaving),
            self._bands() if self.banded else None,
        )

    def _bands(self) -> Bands:
        states = enumerate(self.states.items)
        count = len(self.samples)
        return Bands(self.edges, np.array([state.meant or (at,) * count for at, state in states]))

    def line_to_blame(self) -> int:
        """The line of the number with the most values so far, or of a bet that moves by itself."""
        memories = {state.memory for state in self.states.items if state.memory}
        variety = [
            (len({memory[place] for memory in memories}), slot.line)
            for place, slot in enumerate(self.player.slots)
        ]
        for line in self.player.bets:
            shapes = {
                tuple((bet.spot, bet.marks) for bet in table.bets if root(bet.spot) == line.spot)
                for table in self.tables[-500:]
            }
            variety.append((len(shapes), line.line))
        return max(variety)[1]

    def _followers(self, layout: int, memory: Memory | None) -> list[int]:
        throws = self._throws.get(layout) or self._throw(layout)
        self.weigh((0.1 + self.state_weight / 3) * len(throws.ends))
        if memory is None:
            ends = [self._way_out(after) for after, _ in throws.ends]
        elif self.banded:
            ends = [self._in_any_band(after, news, memory) for after, news in throws.ends]
        else:
            tables, take_in = self.tables, self.player.take_in
            ends = [
                self._arrive(after, take_in(tables[after], news, memory))
                for after, news in throws.ends
            ]
        return [ends[end] for end, _, _ in throws.cells]

    def _in_any_band(self, after: int, news: News, memory: Memory) -> int:
        self.weigh((0.1 + self.state_weight / 3) * len(self.samples))
        added = tuple((at, more) for at, more in news.added if at not in self.banded)
        table, news, take_in = self.tables[after], news._replace(added=added), self.player.take_in
        meant = tuple(
            self._arrive(after, take_in(table, news, self._with_money(memory, sample)))
            for sample in self.samples
        )
        if len(set(meant)) == 1:
            return meant[0]
        return self.states(self.states.items[meant[0]]._replace(meant=meant))

    def _with_money(self, memory: Memory, sample: tuple[int, ...]) -> Memory:
        banded = self.banded
        return tuple([sample[banded[at]] if at in banded else n for at, n in enumerate(memory)])

    def _throw(self, layout: int) -> _Throws:
        table, ends, cells = self.tables[layout], _Numbering[tuple[int, News]](), []
        self.weigh(len(self.rolls) * (0.3 + len(table.bets) / 15))
        for roll in self.rolls:
            after, outcome = table.roll(roll)
            net = wagered = 0
            for result in outcome.results:
                if result.decided and result.bet.spot in self.own:
                    net, wagered = net + result.net, wagered + price(result.bet, self.house)
            cells.append((ends((self._number(after), self.player.news(outcome))), net, wagered))
        needs = sum(price(bet, self.house) for bet in table.bets if bet.spot in self.own)
        self._throws[layout] = _Throws(ends.items, cells, needs)
        return self._throws[layout]

    def _arrive(self, found: int, memory: Memory) -> int:
        """The state of a player who finds this table."""
        if (found, memory) not in self._arrivals:
            table = self.tables[found]
            orders = self.player.orders(table, memory)
            self.weigh(0.1 + self.state_weight)
            if (found, orders) not in self._ready:
                self.weigh(0.3 + (len(orders) + len(table.bets)) / 15)
                self._ready[found, orders] = self._number(put_up(table, orders), is_ready=True)
            kept = self._with_money(memory, (0, 0)) if self.banded else memory
            state = _State(self._ready[found, orders], kept, self._way_out(found))
            self._arrivals[found, memory] = self.states(state)
        return self._arrivals[found, memory]

    def _way_out(self, found: int) -> int:
        if found not in self._ways_out:
            table = start_leaving(self.tables[found])
            table = table.with_bets(bet for bet in table.bets if bet.spot in self.own)
            state = self._number(table, is_ready=True) if table.bets else -1
            self._ways_out[found] = self.states(_State(state))
        return self._ways_out[found]

    def _number(self, table: Table, is_ready: bool = False) -> int:
        """What the last roll was matters only to side bets, and only until the bets are up."""
        matters = self.has_side_bet and not is_ready
        last_roll = (table.new_shooter, table.after_seven) if matters else (False, False)
        layout = (table.point if self.has_puck else None, table.bets, *last_roll)
        number = self._numbers.setdefault(layout, len(self.tables))
        if number == len(self.tables):
            self.tables.append(Table(_DEEP_POCKETS, self.house, *layout))
        return number
