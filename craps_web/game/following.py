"""A strategy that a game follows, and where its player stands in it."""

from functools import lru_cache
from typing import NamedTuple

from ..engine.house import House
from ..engine.spots import SPOTS
from ..engine.table import Outcome, Table
from ..strategy.files import from_link, to_link, with_name
from ..strategy.memory import Memory
from ..strategy.model import Strategy, StrategyError
from ..strategy.player import Player, player_for
from ..strategy.reading import parse

#: For the packed text and the memory. A cookie holds them beside a full log of rolls.
MOST_BYTES = 1000


class Rehearsal(NamedTuple):
    right: int = 0
    rolls: int = 0
    #: The player has been told that the bets for the coming roll are not the strategy's.
    told: bool = False
    #: The place in ROLLS of typed dice that wait while the bets are mended.
    held: int | None = None


class Following(NamedTuple):
    #: Its text, packed as for a link, so that the room that it takes does not depend on its script.
    packed: str
    #: In cents, or None for the usual one.
    unit: int | None
    memory: Memory
    #: The places in the memory that the last roll changed, which tell why the bets change.
    moved: tuple[int, ...] = ()
    #: None while the strategy guides.
    rehearsal: Rehearsal | None = None

    @classmethod
    def start(cls, strategy: Strategy, house: House, unit: int | None = None) -> "Following":
        """Raises StrategyError if it does not fit the house, or the cookie."""
        player = player_for(strategy, house, unit)
        packed = to_link(with_name(strategy))
        # The memory is kept twice over, so that a typed roll can be taken back.
        digits = sum(2 * (len(str(max(-slot.low, slot.high))) + 1) for slot in player.slots)
        if (size := len(packed) + digits) > MOST_BYTES:
            raise StrategyError(
                f"{strategy.name} is too long to carry to the table: it packs into {size:,} bytes, "
                f"and a game has room for {MOST_BYTES:,}. Cut its comments or some sentences."
            )
        return cls(packed, unit, player.start)

    @property
    def strategy(self) -> Strategy:
        return _unpacked(self.packed)

    def player(self, house: House) -> Player:
        return _seated(self.packed, house, self.unit)[0]

    def after(self, table: Table, outcome: Outcome) -> "Following":
        """`table` and `outcome` are what Table.roll returned."""
        player, named = _seated(self.packed, table.house, self.unit)
        # A win on a bet of the player's own is no hit for the strategy.
        results = tuple([result for result in outcome.results if result.bet.spot in named])
        memory = player.after_roll(table, outcome._replace(results=results), self.memory)
        moved = tuple([at for at, was in enumerate(self.memory) if memory[at] != was])
        rehearsal = self.rehearsal and self.rehearsal._replace(told=False, held=None)
        return Following(self.packed, self.unit, memory, moved, rehearsal)


@lru_cache(maxsize=128)
def _unpacked(packed: str) -> Strategy:
    return parse(from_link(packed))


@lru_cache(maxsize=128)
def _seated(packed: str, house: House, unit: int | None) -> tuple[Player, frozenset[str]]:
    """The player, and the spots that it bets or watches."""
    player = player_for(_unpacked(packed), house, unit)
    named = {*player.spots, *(spot for line in player.whens for spot in line.event.spots)}
    named |= {spot for slot in player.slots for spot in slot.number.spots}
    travelled = {name for name, spot in SPOTS.items() if spot.family in named}
    return player, frozenset(named | travelled)
