"""The computer players: who is drawn for a day, and how each plays that day's dice."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import ShortOfFunds
from ..engine.money import DOLLAR
from ..engine.table import Table
from ..fairness.dice import hash_of
from ..game import guide
from ..game.active_strategy import ActiveStrategy
from ..game.seat import Seat
from ..strategy.presets import Preset, preset
from .rules import FIRST_TABLE, HOUSE
from .settlement import settle_open_bets

UNIT = 10 * DOLLAR

#: Each group maps a preset to the name of the rival who follows it.
_WITH_THE_SHOOTER = {"pass-odds": "Otto", "three-point-molly": "Molly", "paroli": "Paul"}
_AGAINST_THE_SHOOTER = {"dont-pass-odds": "Donna", "three-point-dolly": "Dolly"}
_OTHERS = {
    "iron-cross": "Ivan",
    "press-6-8": "Penny",
    "across": "Ace",
    "field": "Fiona",
    "inside-regression": "Reggie",
    "hammerlock": "Hank",
    "five-count": "Quinn",
}
#: How many rivals are drawn from each group.
_DRAWS = ((_WITH_THE_SHOOTER, 1), (_AGAINST_THE_SHOOTER, 1), (_OTHERS, 3))


class Rival(NamedTuple):
    name: str
    preset: Preset
    #: The rival's table before each roll of the contest, with the bets for that roll.
    tables: tuple[Table, ...]
    #: The rival's funds at the start and after each roll, including the extra rolls.
    funds: tuple[int, ...]


def draw_rivals(seed: str) -> list[tuple[str, Preset]]:
    """Return the name and the preset of each of the day's rivals."""
    return [
        (group[slug], preset(slug))
        for group, count in _DRAWS
        for slug in sorted(group, key=lambda slug: hash_of(f"rival {slug} {seed}"))[:count]
    ]


def play_rival(
    name: str, followed: Preset, rolls: Sequence[Roll], extra_rolls: Iterable[Roll]
) -> Rival:
    """Play the whole contest. A rival who cannot afford the preset's bets makes no new ones."""
    strategy = ActiveStrategy.start(followed.strategy, HOUSE, UNIT)
    seat, tables = guide.set_strategy(Seat.start(FIRST_TABLE), strategy), []
    for roll in rolls:
        with suppress(ShortOfFunds):
            seat = guide.with_strategy_bets(seat)
        tables.append(seat.table)
        seat = seat.after_roll(roll)
    funds = (*seat.record.chart, *settle_open_bets(seat, extra_rolls).funds)
    return Rival(name, followed, tuple(tables), funds)
