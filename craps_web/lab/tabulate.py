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
from ..engine.paytables import put_up as cost_of_bet
from ..engine.spots import SPOTS, Kind, Spot
from ..engine.table import Table
from ..strategy.memory import Memory
from ..strategy.model import BetLine, Mistake, Strategy, StrategyError, WhenLine
from ..strategy.numbers import PROFIT, SHOOTER_PROFIT, Measure
from ..strategy.player import News, Order, player_for, put_up
from .machine import GONE, Bands, Machine, join_neighbors
from .parts import Part, parts_of, root_spot

#: For one strategy. States are weighed by the work that they take, so that this is a few seconds.
MAX_STATES = 50_000
_SMALL_BUDGET = 2_000
#: Parts share a machine while its busy states stay in the processor's cache.
_MAX_JOINED_STATES = 3_000
_UNLIMITED_BANKROLL = 10**30
#: So many lines, tests or changes to follow weigh as much as a state.
_CLAUSES_PER_STATE = 60

_Item = TypeVar("_Item", bound=Hashable)


class TooManyStates(StrategyError):
    """Its one mistake is the line that does most to make them."""


class _OverBudget(Exception):
    pass


@dataclass
class StateBudget:
    """The weight of states that may still be tabulated."""

    left: float

    def spend(self, states: float) -> None:
        self.left -= states
        if self.left < 0:
            raise _OverBudget


def machines_for(
    strategy: Strategy, house: House, unit: int | None = None, budget: StateBudget | None = None
) -> list[Machine]:
    """The strategy as a few machines. Raises StrategyError for a mistake, or TooManyStates."""
    player, budget = player_for(strategy, house, unit), budget or StateBudget(MAX_STATES)
    edges = {slot.number.measure: slot.edges for slot in player.slots if slot.edges}
    if SHOOTER_PROFIT in edges:
        # Where it takes few values it is remembered like any number, which the solver can follow.
        whole, banded = Part(player, frozenset(SPOTS)), {PROFIT: edges.get(PROFIT, ())}
        with suppress(_OverBudget):
            return [_Tabulator(whole, house, banded, StateBudget(_SMALL_BUDGET).spend).machine()]
    machines, tabulators = [], []
    for part in parts_of(player):
        tabulators.append(_Tabulator(part, house, edges, budget.spend))
        try:
            machines.append(tabulators[-1].machine())
        except _OverBudget:
            largest = max(tabulators, key=lambda tabulator: len(tabulator.states.items))
            blamed = Mistake(largest.line_to_blame(), "this line gives it too many states.")
            raise strategy.refused([blamed], TooManyStates) from None
    return join_neighbors(machines, _MAX_JOINED_STATES)


def _depends_on_point(spot: Spot) -> bool:
    return spot.side.watches_puck if spot.side else spot.kind is not Kind.ONE_ROLL


class _Numbering(Generic[_Item]):
    """Numbers things as they are met. `items` may be walked while it grows."""

    def __init__(self) -> None:
        self.items: list[_Item] = []
        self._number_of: dict[_Item, int] = {}

    def __call__(self, item: _Item) -> int:
        number = self._number_of.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class _RollEffects(NamedTuple):
    """What the rolls do to one layout of bets."""

    #: Each different pair of the table after the roll and its news.
    outcomes: list[tuple[int, News]]
    #: For each roll asked about: its place in `ends`, the net and the money wagered.
    cells: list[tuple[int, int, int]]
    money_needed: int


class _State(NamedTuple):
    layout: int
    memory: Memory | None = None
    exit_state: int | None = None
    #: The state in each band, where this one only stands in for them.
    real_states: tuple[int, ...] = ()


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
        spend: Callable[[float], None],
    ) -> None:
        self.player, self.own_spots, self.house, self.spend = part.player, part.spots, house, spend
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
        self.tracks_point = any(map(_depends_on_point, spots)) or any(
            not number.measure.is_own for line in lines for number in line.numbers
        )
        self.state_weight = sum(1 + len(line.numbers) for line in lines) / _CLAUSES_PER_STATE

        self.edges = edges.get(PROFIT, ()), edges.get(SHOOTER_PROFIT, ())
        #: For each place in the memory that is left out, which of the two it is.
        self.banded = {
            index: int(slot.number.measure is SHOOTER_PROFIT)
            for index, slot in enumerate(self.player.slots)
            if edges.get(slot.number.measure)
        }
        #: For each band, in the order of Bands.of, a profit and a shooter's profit that lie in it.
        self.band_examples = list(
            product(*((min(each, default=1) - 1, *each) for each in self.edges))
        )

        self.tables: list[Table] = []
        self._number_of: dict[Hashable, int] = {}
        self.states = _Numbering[_State]()
        self.states(_State(-1))
        self._effects: dict[int, _RollEffects] = {}
        self._with_bets_up: dict[tuple[int, tuple[Order, ...]], int] = {}
        self._state_cache: dict[tuple[int, Memory], int] = {}
        self._exit_state_cache: dict[int, int] = {}

    def machine(self) -> Machine:
        self._state_for(self._layout_number(Table(house=self.house)), self.player.start)
        # A state's way out changes nothing of its next roll, so states share their rows.
        rows = _Numbering[tuple[int, Memory | None]]()
        rows((-1, None))
        next_state, layouts = [[GONE] * len(self.rolls)], [-1]
        row_of, exit_states = [], []
        for number, (layout, memory, own_exit, _) in enumerate(self.states.items):
            row_of.append(rows((layout, memory)))
            exit_states.append(number if own_exit is None else own_exit)
            if row_of[-1] == len(next_state):
                next_state.append(self._next_states(layout, memory))
                layouts.append(layout)

        cells = np.zeros((len(self.tables) + 1, len(self.rolls), 3), dtype=np.int64)
        money_needed = np.zeros(len(cells), dtype=np.int64)
        for layout, effects in self._effects.items():
            cells[layout], money_needed[layout] = effects.cells, effects.money_needed
        layout_of = np.array(layouts)[row_of]
        is_playing = np.array(exit_states) != np.arange(len(exit_states))
        return Machine(
            np.array(next_state)[row_of].take(self.columns, axis=1),
            cells[layout_of, :, 1].take(self.columns, axis=1),
            cells[layout_of, :, 2].take(self.columns, axis=1),
            money_needed[layout_of] * is_playing,
            np.array(exit_states),
            self._bands() if self.banded else None,
        )

    def _bands(self) -> Bands:
        states = enumerate(self.states.items)
        band_count = len(self.band_examples)
        return Bands(
            self.edges,
            np.array([state.real_states or (index,) * band_count for index, state in states]),
        )

    def line_to_blame(self) -> int:
        """The line of the number with the most values so far, or of a bet that moves by itself."""
        memories = {state.memory for state in self.states.items if state.memory}
        variety = [
            (len({memory[index] for memory in memories}), slot.line)
            for index, slot in enumerate(self.player.slots)
        ]
        for line in self.player.bets:
            shapes = {
                tuple(
                    (bet.spot, bet.marks) for bet in table.bets if root_spot(bet.spot) == line.spot
                )
                for table in self.tables[-500:]
            }
            variety.append((len(shapes), line.line))
        return max(variety)[1]

    def _next_states(self, layout: int, memory: Memory | None) -> list[int]:
        effects = self._effects.get(layout) or self._roll_effects(layout)
        self.spend((0.1 + self.state_weight / 3) * len(effects.outcomes))
        if memory is None:
            outcomes = [self._exit_state_for(after) for after, _ in effects.outcomes]
        elif self.banded:
            outcomes = [
                self._next_state_by_band(after, news, memory) for after, news in effects.outcomes
            ]
        else:
            tables, take_in = self.tables, self.player.take_in
            outcomes = [
                self._state_for(after, take_in(tables[after], news, memory))
                for after, news in effects.outcomes
            ]
        return [outcomes[outcome_index] for outcome_index, _, _ in effects.cells]

    def _next_state_by_band(self, after: int, news: News, memory: Memory) -> int:
        self.spend((0.1 + self.state_weight / 3) * len(self.band_examples))
        added = tuple((index, amount) for index, amount in news.added if index not in self.banded)
        table, news, take_in = self.tables[after], news._replace(added=added), self.player.take_in
        real_states = tuple(
            self._state_for(after, take_in(table, news, self._with_money(memory, example)))
            for example in self.band_examples
        )
        if len(set(real_states)) == 1:
            return real_states[0]
        return self.states(self.states.items[real_states[0]]._replace(real_states=real_states))

    def _with_money(self, memory: Memory, example: tuple[int, ...]) -> Memory:
        banded = self.banded
        return tuple(
            [
                example[banded[index]] if index in banded else value
                for index, value in enumerate(memory)
            ]
        )

    def _roll_effects(self, layout: int) -> _RollEffects:
        table, outcomes, cells = self.tables[layout], _Numbering[tuple[int, News]](), []
        self.spend(len(self.rolls) * (0.3 + len(table.bets) / 15))
        for roll in self.rolls:
            after, outcome = table.roll(roll)
            net = wagered = 0
            for result in outcome.results:
                if result.decided and result.bet.spot in self.own_spots:
                    net, wagered = net + result.net, wagered + cost_of_bet(result.bet, self.house)
            cells.append(
                (outcomes((self._layout_number(after), self.player.news(outcome))), net, wagered)
            )
        money_needed = sum(
            cost_of_bet(bet, self.house) for bet in table.bets if bet.spot in self.own_spots
        )
        self._effects[layout] = _RollEffects(outcomes.items, cells, money_needed)
        return self._effects[layout]

    def _state_for(self, layout_before: int, memory: Memory) -> int:
        """The state of a player who finds this table."""
        if (layout_before, memory) not in self._state_cache:
            table = self.tables[layout_before]
            orders = self.player.orders(table, memory)
            self.spend(0.1 + self.state_weight)
            if (layout_before, orders) not in self._with_bets_up:
                self.spend(0.3 + (len(orders) + len(table.bets)) / 15)
                self._with_bets_up[layout_before, orders] = self._layout_number(
                    put_up(table, orders), bets_are_up=True
                )
            stored_memory = self._with_money(memory, (0, 0)) if self.banded else memory
            state = _State(
                self._with_bets_up[layout_before, orders],
                stored_memory,
                self._exit_state_for(layout_before),
            )
            self._state_cache[layout_before, memory] = self.states(state)
        return self._state_cache[layout_before, memory]

    def _exit_state_for(self, layout_before: int) -> int:
        if layout_before not in self._exit_state_cache:
            table = start_leaving(self.tables[layout_before])
            table = table.with_bets(bet for bet in table.bets if bet.spot in self.own_spots)
            state = self._layout_number(table, bets_are_up=True) if table.bets else -1
            self._exit_state_cache[layout_before] = self.states(_State(state))
        return self._exit_state_cache[layout_before]

    def _layout_number(self, table: Table, bets_are_up: bool = False) -> int:
        """What the last roll was matters only to side bets, and only until the bets are up."""
        matters = self.has_side_bet and not bets_are_up
        last_roll = (table.new_shooter, table.after_seven) if matters else (False, False)
        layout = (table.point if self.tracks_point else None, table.bets, *last_roll)
        number = self._number_of.setdefault(layout, len(self.tables))
        if number == len(self.tables):
            self.tables.append(Table(_UNLIMITED_BANKROLL, self.house, *layout))
        return number
