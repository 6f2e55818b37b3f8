"""Builds a strategy's machines, by asking the real engine what each roll does in each state.

No rule of craps is restated here. Starting from an empty table, the tabulator lets the strategy's
player put up its bets, plays every roll on a real `Table`, and gives a number to each new state
that it meets. It goes on until no new state appears. `machine.py` describes the resulting arrays.

Three terms are used throughout:

- A layout is a point and a set of bets, without a bankroll. Each distinct layout gets a number.
- A memory is the strategy player's tuple of counters.
- A state is a layout with the bets up, a memory, and the exit state and goal state that the player
  would move to by leaving before those bets went up. A state that is rolling out has no memory.

Some strategies have too many states, so all work is charged to a `StateBudget`. The charges are
estimates of time, in units of about one ordinary state.
"""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..engine.dice import ROLLS, Roll
from ..engine.house import House
from ..engine.paytables import amount_paid
from ..engine.spots import SPOTS, Bet, Kind, Spot
from ..engine.table import Table
from ..strategy.memory import Memory
from ..strategy.model import BetLine, Mistake, Strategy, StrategyError, WhenLine
from ..strategy.numbers import PROFIT, SHOOTER_PROFIT, Measure
from ..strategy.player import Order, RollEffects, apply_orders, player_for
from .machine import GONE, Bands, Machine, join_neighbors
from .parts import Part, parts_of, root_spot
from .plan import Ending, table_on_leaving

#: The budget for one strategy, which takes a few seconds to use up.
MAX_STATES = 50_000
#: The budget for a first attempt that keeps `shooter profit` in the state.
_SMALL_BUDGET = 2_000
#: Parts are joined into one machine up to this size, which still fits in the processor's cache.
_MAX_JOINED_STATES = 3_000
_UNLIMITED_BANKROLL = 10**30
#: Following this many lines, tests or changes costs as much as one state.
_CLAUSES_PER_STATE = 60

#: The layout of the state GONE. As an index, it selects a last row of zeros.
_NO_LAYOUT = -1

_Item = TypeVar("_Item", bound=Hashable)


class TooManyStates(StrategyError):
    """A strategy is too large to tabulate. The error's one mistake names the line most to blame."""


class _OverBudget(Exception):
    pass


@dataclass
class StateBudget:
    """The work that tabulating may still do, measured in states."""

    left: float

    def spend(self, states: float) -> None:
        self.left -= states
        if self.left < 0:
            raise _OverBudget


def machines_for(
    strategy: Strategy,
    house: House,
    unit: int | None = None,
    budget: StateBudget | None = None,
    has_goal: bool = True,
) -> list[Machine]:
    """Return the strategy as one or a few machines, which are to be played on the same dice.

    If `has_goal` is false, the states for leaving at a goal are left out. The machines are then
    smaller, but are right only for a plan without a goal.

    Raises TooManyStates if the budget runs out, or StrategyError if the strategy does not fit the
    table.
    """
    player = player_for(strategy, house, unit)
    budget = budget or StateBudget(MAX_STATES)
    edges = {slot.number.measure: slot.edges for slot in player.slots if slot.edges}
    if SHOOTER_PROFIT in edges:
        # The exact solver cannot handle bands of `shooter profit`. So first try to keep that profit
        # in the memory like any other number, which works if it takes few values.
        whole = Part(player, frozenset(SPOTS))
        banded = {PROFIT: edges.get(PROFIT, ())}
        with suppress(_OverBudget):
            spend = StateBudget(_SMALL_BUDGET).spend
            return [_Tabulator(whole, house, banded, spend, has_goal).machine()]
    machines, tabulators = [], []
    for part in parts_of(player):
        tabulators.append(_Tabulator(part, house, edges, budget.spend, has_goal))
        try:
            machines.append(tabulators[-1].machine())
        except _OverBudget:
            largest = max(tabulators, key=lambda tabulator: len(tabulator.states.items))
            blamed = Mistake(largest.line_to_blame(), "this line gives it too many states.")
            raise strategy.refused([blamed], TooManyStates) from None
    return join_neighbors(machines, _MAX_JOINED_STATES)


def _depends_on_point(spot: Spot) -> bool:
    return spot.side.watches_puck if spot.side else spot.kind is not Kind.ONE_ROLL


def _distinct_rolls(needs_faces: bool) -> tuple[list[Roll], list[int]]:
    """Return the rolls that a strategy can tell apart, and which of them each of the 36 is like."""
    keys = [(roll.total, abs(roll.first - roll.second) if needs_faces else 0) for roll in ROLLS]
    distinct = dict(zip(keys, ROLLS, strict=True))
    return list(distinct.values()), [list(distinct).index(key) for key in keys]


def _example_of_each_range(edges: tuple[int, ...]) -> tuple[int, ...]:
    """Return an amount below the first edge, and then the edges, which each begin a range."""
    return (min(edges, default=1) - 1, *edges)


class _Numbering(Generic[_Item]):
    """Numbers items in order of first appearance. `items` may be iterated while it grows."""

    def __init__(self) -> None:
        self.items: list[_Item] = []
        self._number_of: dict[_Item, int] = {}

    def __call__(self, item: _Item) -> int:
        number = self._number_of.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class _RollEffects(NamedTuple):
    """What each roll does to one layout, whatever the strategy's memory holds."""

    #: The distinct outcomes. Each is the layout after the roll, and the news for the strategy.
    outcomes: list[tuple[int, RollEffects]]
    #: For each distinct roll: its index in `outcomes`, its net result and the money wagered.
    cells: list[tuple[int, int, int]]
    money_needed: int


class _State(NamedTuple):
    layout: int
    memory: Memory | None = None
    exit_state: int | None = None
    goal_state: int | None = None
    #: For a placeholder state, the real state in each band of profit. Otherwise it is empty.
    real_states: tuple[int, ...] = ()


class _Tabulator:
    """Builds the machine for one part of a strategy.

    The engine is asked about each layout only once, however many memories occur with it. A profit
    that has `edges` is left out of the memory. Instead, each roll is worked out once for each band,
    with an example profit from that band.
    """

    def __init__(
        self,
        part: Part,
        house: House,
        edges: Mapping[Measure, tuple[int, ...]],
        spend: Callable[[float], None],
        has_goal: bool,
    ) -> None:
        self.player = part.player
        self.own_spots = part.spots
        self.house = house
        self.spend = spend
        self.has_goal = has_goal
        spots = [SPOTS[name] for name in self.player.spots]
        needs_faces = any(spot.needs_faces for spot in spots) or any(
            when.event.faces for when in self.player.whens
        )
        self.rolls, self.columns = _distinct_rolls(needs_faces)
        self.has_side_bet = any(spot.side for spot in spots)
        # Tracking the point multiplies the states by seven, so it is left out if nothing uses it.
        lines: list[BetLine | WhenLine] = [*self.player.bets, *self.player.whens]
        self.tracks_point = any(map(_depends_on_point, spots)) or any(
            not number.measure.is_own for line in lines for number in line.numbers
        )
        # What the budget is charged for following the strategy's lines, and for one outcome.
        self.state_weight = sum(1 + len(line.numbers) for line in lines) / _CLAUSES_PER_STATE
        self.outcome_weight = 0.1 + self.state_weight / 3

        self.edges = edges.get(PROFIT, ()), edges.get(SHOOTER_PROFIT, ())
        #: Maps each memory index that has bands to 0 for `profit`, or to 1 for `shooter profit`.
        self.banded = {
            index: int(slot.number.measure is SHOOTER_PROFIT)
            for index, slot in enumerate(self.player.slots)
            if edges.get(slot.number.measure)
        }
        #: A profit and a shooter profit that lie in each band, in the order of `Bands.band_of`.
        self.band_examples = list(product(*map(_example_of_each_range, self.edges)))

        #: The table of each layout.
        self.tables: list[Table] = []
        self._number_of: dict[Hashable, int] = {}
        self.states = _Numbering[_State]()
        self.states(_State(_NO_LAYOUT))  # State 0 is GONE.
        self._effects: dict[int, _RollEffects] = {}
        #: For a point and some bets without their stakes: the rolls that affect none of those bets,
        #: each with a table that it led to and its news for the strategy.
        self._idle_rolls: dict[Hashable, dict[Roll, tuple[Table, RollEffects]]] = {}
        self._with_bets_up: dict[tuple[int, tuple[Order, ...]], int] = {}
        self._state_cache: dict[tuple[int, Memory], int] = {}
        self._exit_state_cache: dict[tuple[int, Ending], int] = {}

    def machine(self) -> Machine:
        """Visit every state that can be reached, and return the finished arrays."""
        self._state_for(self._layout_number(Table(house=self.house)), self.player.start)
        # The exit state has no effect on the next roll, so states that differ in nothing else share
        # one row of `next_state`.
        rows = _Numbering[tuple[int, Memory | None]]()
        rows((_NO_LAYOUT, None))
        next_state = [[GONE] * len(self.rolls)]
        layouts = [_NO_LAYOUT]
        row_of, exit_states, goal_states = [], [], []
        # `_next_states` appends each new state to the list that this loop is reading.
        for number, (layout, memory, own_exit, own_goal, _) in enumerate(self.states.items):
            row_of.append(rows((layout, memory)))
            exit_states.append(number if own_exit is None else own_exit)
            goal_states.append(number if own_goal is None else own_goal)
            if row_of[-1] == len(next_state):
                next_state.append(self._next_states(layout, memory))
                layouts.append(layout)

        # `cells[layout, roll]` holds the three numbers of `_RollEffects.cells`.
        cells = np.zeros((len(self.tables) + 1, len(self.rolls), 3), dtype=np.int64)
        money_needed = np.zeros(len(cells), dtype=np.int64)
        for layout, effects in self._effects.items():
            cells[layout] = effects.cells
            money_needed[layout] = effects.money_needed
        layout_of = np.array(layouts)[row_of]
        is_playing = np.array(exit_states) != np.arange(len(exit_states))
        return Machine(
            np.array(next_state)[row_of].take(self.columns, axis=1),
            cells[layout_of, :, 1].take(self.columns, axis=1),
            cells[layout_of, :, 2].take(self.columns, axis=1),
            money_needed[layout_of] * is_playing,
            np.array(exit_states),
            np.array(goal_states),
            # The bets that stay up at the goal are exactly the locked ones.
            money_needed[layout_of[goal_states]] * is_playing,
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
        """Return the line number of the counter or the bet that has taken the most values."""
        memories = {state.memory for state in self.states.items if state.memory}
        variety = [
            (len({memory[index] for memory in memories}), slot.line)
            for index, slot in enumerate(self.player.slots)
        ]
        # Some bets multiply the states by themselves, such as come bets and side bets with marks.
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
        """Return the state after each distinct roll. A memory of None means rolling out."""
        effects = self._effects.get(layout) or self._roll_effects(layout)
        self.spend(self.outcome_weight * len(effects.outcomes))
        if memory is None:
            outcomes = [self._exit_state_for(after) for after, _ in effects.outcomes]
        elif self.banded:
            outcomes = [
                self._next_state_by_band(after, news, memory) for after, news in effects.outcomes
            ]
        else:
            tables = self.tables
            apply_effects = self.player.apply_effects
            outcomes = [
                self._state_for(after, apply_effects(tables[after], news, memory))
                for after, news in effects.outcomes
            ]
        return [outcomes[outcome_index] for outcome_index, _, _ in effects.cells]

    def _next_state_by_band(self, after: int, news: RollEffects, memory: Memory) -> int:
        """Return the state after a roll, or a placeholder if that depends on the profit."""
        self.spend(self.outcome_weight * len(self.band_examples))
        added = tuple((index, amount) for index, amount in news.added if index not in self.banded)
        table = self.tables[after]
        news = news._replace(added=added)
        apply_effects = self.player.apply_effects
        real_states = tuple(
            self._state_for(after, apply_effects(table, news, self._with_money(memory, example)))
            for example in self.band_examples
        )
        if len(set(real_states)) == 1:
            return real_states[0]
        return self.states(self.states.items[real_states[0]]._replace(real_states=real_states))

    def _with_money(self, memory: Memory, example: tuple[int, ...]) -> Memory:
        """Return the memory with its banded profits replaced by those of `example`."""
        banded = self.banded
        return tuple(
            [
                example[banded[index]] if index in banded else value
                for index, value in enumerate(memory)
            ]
        )

    def _roll_effects(self, layout: int) -> _RollEffects:
        """Play each distinct roll on the layout's table, and cache the results.

        Most rolls affect no bet, whatever the stakes. Such a roll is played only once for all the
        layouts that differ only in their stakes, of which a pressed bet has many.
        """
        table = self.tables[layout]
        outcomes = _Numbering[tuple[int, RollEffects]]()
        cells = []
        self.spend(len(self.rolls) * (0.3 + len(table.bets) / 15))
        without_stakes = tuple([(bet.spot, bet.call, bet.marks) for bet in table.bets])
        idle_rolls = self._idle_rolls.setdefault((table.point, without_stakes), {})
        for roll in self.rolls:
            if roll in idle_rolls:
                after, news = idle_rolls[roll]
                cells.append((outcomes((self._layout_number(after, table.bets), news)), 0, 0))
                continue
            after, outcome = table.roll(roll)
            news = self.player.news(outcome)
            if not outcome.results:
                idle_rolls[roll] = after, news
            net = wagered = 0
            for result in outcome.results:
                if result.decided and result.bet.spot in self.own_spots:
                    net += result.net
                    wagered += amount_paid(result.bet, self.house)
            outcome_index = outcomes((self._layout_number(after), news))
            cells.append((outcome_index, net, wagered))
        money_needed = sum(
            amount_paid(bet, self.house) for bet in table.bets if bet.spot in self.own_spots
        )
        self._effects[layout] = _RollEffects(outcomes.items, cells, money_needed)
        return self._effects[layout]

    def _state_for(self, layout_before: int, memory: Memory) -> int:
        """Return the state of a player who has this memory and is about to bet on this layout."""
        if (layout_before, memory) not in self._state_cache:
            table = self.tables[layout_before]
            orders = self.player.orders(table, memory)
            self.spend(0.1 + self.state_weight)
            if (layout_before, orders) not in self._with_bets_up:
                self.spend(0.3 + (len(orders) + len(table.bets)) / 15)
                self._with_bets_up[layout_before, orders] = self._layout_number(
                    apply_orders(table, orders), bets_are_up=True
                )
            stored_memory = self._with_money(memory, (0, 0)) if self.banded else memory
            state = _State(
                self._with_bets_up[layout_before, orders],
                stored_memory,
                self._exit_state_for(layout_before),
                self._exit_state_for(layout_before, Ending.GOAL) if self.has_goal else GONE,
            )
            self._state_cache[layout_before, memory] = self.states(state)
        return self._state_cache[layout_before, memory]

    def _exit_state_for(self, layout_before: int, ending: Ending = Ending.LAST_ROLL) -> int:
        """Return the state of a player who leaves this layout, which is GONE if no bet stays."""
        if (layout_before, ending) not in self._exit_state_cache:
            table = table_on_leaving(self.tables[layout_before], ending)
            bets = tuple([bet for bet in table.bets if bet.spot in self.own_spots])
            state = self._layout_number(table, bets, bets_are_up=True) if bets else _NO_LAYOUT
            self._exit_state_cache[layout_before, ending] = self.states(_State(state))
        return self._exit_state_cache[layout_before, ending]

    def _layout_number(
        self, table: Table, bets: tuple[Bet, ...] | None = None, bets_are_up: bool = False
    ) -> int:
        """Return the table's layout, ignoring the details that cannot affect this part.

        `bets`, if given, replaces the table's own bets. What the last roll was matters only to side
        bets, and only until the bets are up.
        """
        matters = self.has_side_bet and not bets_are_up
        last_roll = (table.new_shooter, table.after_seven) if matters else (False, False)
        point = table.point if self.tracks_point else None
        layout = (point, table.bets if bets is None else bets, *last_roll)
        number = self._number_of.setdefault(layout, len(self.tables))
        if number == len(self.tables):
            self.tables.append(Table(_UNLIMITED_BANKROLL, self.house, *layout))
        return number
