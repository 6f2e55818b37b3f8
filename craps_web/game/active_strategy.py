"""The strategy that a seat follows, with what the strategy remembers of the rolls so far."""

from typing import NamedTuple

from ..engine.house import House
from ..engine.table import Outcome, Table
from ..strategy.cache import cached_by_size
from ..strategy.files import from_link, text_with_name, to_link
from ..strategy.memory import Memory
from ..strategy.model import Strategy, StrategyError
from ..strategy.player import StrategyPlayer, player_for
from ..strategy.reading import parse

#: The limit on the packed text and the memory together, so that they fit in a cookie beside a full
#: log of rolls.
MAX_BYTES = 1000


class Rehearsal(NamedTuple):
    """Practice at a strategy: the player places the bets, and they are checked at each roll."""

    #: The number of rolls for which the player's bets were right, and the number checked.
    right: int = 0
    rolls: int = 0
    #: Set once the player has been shown that the bets for the coming roll are wrong.
    was_corrected: bool = False
    #: The index in ROLLS of a typed roll that is held back while the player fixes the bets.
    held_roll_index: int | None = None


class GoalAndLimit(NamedTuple):
    """When the plan that a strategy came from says to stop. All three are in cents."""

    #: The player's funds when the plan began. The goal and the limit count from there.
    bankroll: int
    win_goal: int | None
    loss_limit: int | None


class ActiveStrategy(NamedTuple):
    #: The strategy's text, compressed as for a link, so that its size depends little on the
    #: alphabet that it is written in.
    packed: str
    #: The betting unit in cents, or None for the table's usual unit.
    unit: int | None
    memory: Memory
    #: The indexes in `memory` that the last roll changed. They explain why the bets change.
    changed_slots: tuple[int, ...] = ()
    #: None if the strategy shows its bets instead of testing the player.
    rehearsal: Rehearsal | None = None
    #: None unless the strategy came from a plan with a goal or a loss limit.
    goal_and_limit: GoalAndLimit | None = None

    @classmethod
    def start(cls, strategy: Strategy, house: House, unit: int | None = None) -> "ActiveStrategy":
        """Raises StrategyError if the strategy does not suit the house or fit in the cookie."""
        player = player_for(strategy, house, unit)
        packed = to_link(text_with_name(strategy))
        # The cookie holds at least two copies of the memory, so that a roll can be taken back.
        digits = sum(2 * (len(str(max(-slot.low, slot.high))) + 1) for slot in player.slots)
        if (size := len(packed) + digits) > MAX_BYTES:
            raise StrategyError(
                f"{strategy.name} is too long to use at the table: it takes {size:,} bytes, "
                f"and a game has room for {MAX_BYTES:,}. Cut its comments or some sentences."
            )
        return cls(packed, unit, player.start)

    @property
    def strategy(self) -> Strategy:
        return _unpack(self.packed)

    def player(self, house: House) -> StrategyPlayer:
        return player_for(self.strategy, house, self.unit)

    def after_roll(self, table: Table, outcome: Outcome) -> "ActiveStrategy":
        """Return the state after a roll. `table` and `outcome` are what Table.roll returned."""
        player = self.player(table.house)
        # A win on a spot that the strategy does not watch must not count as one of its hits.
        results = tuple([result for result in outcome.results if result.bet.spot in player.watched])
        memory = player.after_roll(table, outcome._replace(results=results), self.memory)
        changed_slots = player.moved(self.memory, memory)
        rehearsal = self.rehearsal and self.rehearsal._replace(
            was_corrected=False, held_roll_index=None
        )
        return ActiveStrategy(
            self.packed, self.unit, memory, changed_slots, rehearsal, self.goal_and_limit
        )


@cached_by_size
def _unpack(packed: str) -> Strategy:
    return parse(from_link(packed))
