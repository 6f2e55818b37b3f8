"""A strategy that a game follows, and where its player stands in it."""

from typing import NamedTuple

from ..engine.house import House
from ..engine.table import Outcome, Table
from ..strategy.cache import cached_by_size
from ..strategy.files import from_link, text_with_name, to_link
from ..strategy.memory import Memory
from ..strategy.model import Strategy, StrategyError
from ..strategy.player import StrategyPlayer, player_for
from ..strategy.reading import parse

#: For the packed text and the memory. A cookie holds them beside a full log of rolls.
MAX_BYTES = 1000


class Rehearsal(NamedTuple):
    right: int = 0
    rolls: int = 0
    #: The player has been told that the bets for the coming roll are not the strategy's.
    was_corrected: bool = False
    #: The place in ROLLS of typed dice that wait while the bets are mended.
    held_roll_index: int | None = None


class ActiveStrategy(NamedTuple):
    #: Its text, packed as for a link, so that the room that it takes does not depend on its script.
    packed: str
    #: In cents, or None for the usual one.
    unit: int | None
    memory: Memory
    #: The places in the memory that the last roll changed, which tell why the bets change.
    changed_slots: tuple[int, ...] = ()
    #: None while the strategy guides.
    rehearsal: Rehearsal | None = None

    @classmethod
    def start(cls, strategy: Strategy, house: House, unit: int | None = None) -> "ActiveStrategy":
        """Raises StrategyError if it does not fit the house, or the cookie."""
        player = player_for(strategy, house, unit)
        packed = to_link(text_with_name(strategy))
        # The memory is kept at least twice over, so that a typed roll can be taken back.
        digits = sum(2 * (len(str(max(-slot.low, slot.high))) + 1) for slot in player.slots)
        if (size := len(packed) + digits) > MAX_BYTES:
            raise StrategyError(
                f"{strategy.name} is too long to carry to the table: it packs into {size:,} bytes, "
                f"and a game has room for {MAX_BYTES:,}. Cut its comments or some sentences."
            )
        return cls(packed, unit, player.start)

    @property
    def strategy(self) -> Strategy:
        return _unpack(self.packed)

    def player(self, house: House) -> StrategyPlayer:
        return player_for(self.strategy, house, self.unit)

    def after_roll(self, table: Table, outcome: Outcome) -> "ActiveStrategy":
        """`table` and `outcome` are what Table.roll returned."""
        player = self.player(table.house)
        # A win on a bet of the player's own is no hit for the strategy.
        results = tuple([result for result in outcome.results if result.bet.spot in player.watched])
        memory = player.after_roll(table, outcome._replace(results=results), self.memory)
        changed_slots = player.moved(self.memory, memory)
        rehearsal = self.rehearsal and self.rehearsal._replace(
            was_corrected=False, held_roll_index=None
        )
        return ActiveStrategy(self.packed, self.unit, memory, changed_slots, rehearsal)


@cached_by_size
def _unpack(packed: str) -> Strategy:
    return parse(from_link(packed))
