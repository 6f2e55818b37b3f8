"""What is the same for everyone on one date: the dice and the rivals."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from ..engine.dice import Roll
from ..fairness import dice as fair
from ..game.seat import Seat
from .rivals import Rival, draw_rivals, play_rival
from .rules import FIRST_TABLE, ROLL_LIMIT


class Day(NamedTuple):
    date: date
    seed: str
    rolls: tuple[Roll, ...]
    rivals: tuple[Rival, ...]
    #: A seat that never bets, at the start and after each roll. It has the puck and the history.
    empty_seats: tuple[Seat, ...]

    @property
    def hash(self) -> str:
        return fair.hash_of(self.seed)

    def extra_rolls(self) -> Iterator[Roll]:
        """Return the rolls after the limit, without end."""
        return _extra_rolls(self.seed)


def seed_of(day: date, secret: str | bytes) -> str:
    return fair.seed_for(secret, f"today {day.isoformat()}")


@lru_cache(maxsize=32)
def day_for(day: date, seed: str) -> Day:
    """Throw the day's dice and play its rivals. This is cached, as every request needs it."""
    rolls = tuple(fair.first_rolls(seed, "", ROLL_LIMIT))
    rivals = (play_rival(*drawn, rolls, _extra_rolls(seed)) for drawn in draw_rivals(seed))
    empty_seats = accumulate(rolls, Seat.after_roll, initial=Seat.start(FIRST_TABLE))
    return Day(day, seed, rolls, tuple(rivals), tuple(empty_seats))


def _extra_rolls(seed: str) -> Iterator[Roll]:
    return (fair.nth_roll(seed, "", number) for number in count(ROLL_LIMIT + 1))
