"""Ask the engine, once, what each roll does in each state of a line.

Given the dice, lines touch one another only through the bankroll, and each has few states. The
answers form a machine that NumPy can step for thousands of sessions at a time.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import ROLLS
from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.legality import check_limits, why_closed
from ..engine.moves import start_leaving
from ..engine.paytables import odds_cap
from ..engine.table import Table
from ..strategy import player
from ..strategy.model import Strategy, Wager

MAX_STATES = 5_000
#: Lines share a machine while it stays small enough for the processor's cache.
_MAX_JOINED_STATES = 1_500
_DEEP_POCKETS = 10**30

#: The state of a player who has left, with nothing on the table. Every machine starts at START.
GONE, START = 0, 1

Ints = NDArray[np.int64]
_State = TypeVar("_State", bound=Hashable)


class Machine(NamedTuple):
    """A state is the moment before bets go up. The first three arrays are [state, roll]."""

    following: Ints
    net: Ints
    wagered: Ints
    #: The money on the table once the bets are up; 0 while rolling out.
    needs: Ints
    #: The state in which the player, leaving now, starts to roll out.
    leaving: Ints


class _Numbering(Generic[_State]):
    """Numbers states as they are met. `states` may be walked while it grows."""

    def __init__(self, gone: _State, start: _State, most: int) -> None:
        self.states, self._most = [gone, start], most
        self._numbers = {gone: GONE, start: START}

    def __call__(self, state: _State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            if number >= self._most:
                raise OverflowError
            self.states.append(state)
        return number


def machines_for(
    strategy: Strategy, house: House, on_line: Callable[[int], None] | None = None
) -> list[Machine]:
    """The strategy as a few machines. Raises StrategyError for a line that cannot be played.

    `on_line` hears each line's number of states, and may raise to stop the work.
    """
    machines: list[Machine] = []
    for line in strategy.lines:
        try:
            machine = _tabulate(line, house)
        except RuleError as error:
            raise strategy.mistake(line, error) from None
        except OverflowError:
            message = f"it has more than {MAX_STATES:,} states. Use fewer steps or come bets."
            raise strategy.mistake(line, message) from None
        if on_line:
            on_line(len(machine.needs))
        if machines and (joined := _join(machines[-1], machine)):
            machines[-1] = joined
        else:
            machines.append(machine)
    return machines


def _check_line(line: Wager, house: House) -> None:
    spot, table = line.spot, Table(house=house)
    if not spot.offered_by(house):
        raise RuleError(why_closed(table, spot))
    for amount in line.amounts:
        check_limits(table, spot, amount)
    if isinstance(line.odds, int):
        flat = line.amounts[0]
        most = max(odds_cap(spot, flat, number, house) for number in house.points) // flat
        if line.odds > most:
            raise RuleError(f'{house.odds} odds stop at {most} times the bet. Use that, or "max".')


@lru_cache(maxsize=16)
def _tabulate(line: Wager, house: House) -> Machine:
    _check_line(line, house)
    # Rolls that the line cannot tell apart are asked about once.
    alike = [
        (frozenset((roll.first, roll.second)) if line.spot.needs_faces else roll.total)
        for roll in ROLLS
    ]
    asked = dict(zip(alike, ROLLS, strict=True))
    columns = [list(asked).index(key) for key in alike]

    def state(table: Table, step: int | None) -> tuple[Table | None, int | None]:
        """A step of None is a player who is rolling out."""
        if step is None and not table.bets:
            return None, None
        if side := line.spot.side:
            new_shooter = side.follows_shooter and table.new_shooter
            after_seven = not side.follows_shooter and table.after_seven
            # Only its marks matter to a bonus bet, and the puck would multiply its states.
            point = table.point if side.watches_puck or line.when != "always" else None
            return Table(_DEEP_POCKETS, house, point, table.bets, new_shooter, after_seven), step
        return Table(_DEEP_POCKETS, house, table.point, table.bets), step

    number = _Numbering((None, None), state(Table(house=house), 0), MAX_STATES)
    cells, needs, leaving = [], [], []
    for table, step in number.states:
        if table is None:
            cells.append([(GONE, 0, 0)] * len(asked))
            needs.append(0)
            leaving.append(GONE)
            continue
        leaving.append(number(state(start_leaving(table), None)))
        if step is not None:
            table = player.put_up_bets(table, [line], [step])
        needs.append(0 if step is None else table.on_table)
        row = []
        for roll in asked.values():
            after, outcome = table.roll(roll)
            next_step = None if step is None else player.next_step(line, step, outcome)
            row.append(
                (number(state(after, next_step)), outcome.net, player.wagered(outcome, table))
            )
        cells.append(row)
    following, net, wagered = np.array(cells, dtype=np.int64)[:, columns].transpose(2, 0, 1).copy()
    if not wagered.any():
        raise RuleError(f"with when = {line.when}, its spot is never open, so it never bets.")
    return Machine(following, net, wagered, np.array(needs), np.array(leaving))


def _join(one: Machine, other: Machine) -> Machine | None:
    """Two machines as one, or None if that is too large. They share a puck, so pairs are few."""
    number = _Numbering((GONE, GONE), (START, START), _MAX_JOINED_STATES)
    following, leaving = [], []
    try:
        for a, b in number.states:
            pairs = zip(one.following[a].tolist(), other.following[b].tolist(), strict=True)
            following.append([number(pair) for pair in pairs])
            leaving.append(number((int(one.leaving[a]), int(other.leaving[b]))))
    except OverflowError:
        return None
    ones, others = np.array(number.states).T
    return Machine(
        np.array(following),
        one.net[ones] + other.net[others],
        one.wagered[ones] + other.wagered[others],
        one.needs[ones] + other.needs[others],
        np.array(leaving),
    )
