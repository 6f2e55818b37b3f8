"""Worked examples for the builder: what is bet and collected as a group keeps hitting."""

from typing import NamedTuple

from ...engine.dice import EXAMPLE_ROLLS, WAYS
from ...engine.house import House
from ...engine.money import MAX_BANKROLL
from ...engine.paytables import proper_step
from ...engine.spots import SPOTS, Kind
from ...engine.table import Table
from ..amounts import Amount
from ..player import player_for
from ..reading import parse
from ..stakes import unit_for
from .answers import Answers, BetGroup, Progression, Timing
from .writing import text_of

#: A ladder shows this many hits more than it has steps, so that what follows them is plain.
_EXTRA_HITS = 2


class Rung(NamedTuple):
    """One hit. Money is in cents."""

    #: The stake that won, and what it won.
    stake: int
    won: int
    #: After the hit's step: the stake on the number, and on all the numbers of the group.
    next_stake: int
    on_table: int
    #: All that has come back to the player's hand since the bets were first made.
    collected: int


class WorkedLadder(NamedTuple):
    """What happens if one spot of a group wins again and again."""

    spot: str
    #: The cost of the whole group before any hit.
    outlay: int
    rungs: list[Rung]

    @property
    def proper_stakes(self) -> list[int]:
        """The nearest stakes that pay whole dollars, if this place bet's own stake does not."""
        spot, stake = SPOTS[self.spot], self.rungs[0].stake
        step = proper_step(spot, None)
        if spot.kind is not Kind.PLACE or stake % step == 0:
            return []
        lower = stake - stake % step
        return [proper for proper in (lower, lower + step) if proper]


def worked_ladders(group: BetGroup, house: House) -> list[WorkedLadder]:
    """Return a ladder for each payout among a group's place or buy bets, the likeliest first.

    Raises StrategyError if the table does not allow the group's bets.
    """
    always_working = group._replace(timing=Timing(works_on_come_out=True))
    player = player_for(parse(text_of(Answers(numbers=(always_working,)))), house)
    step_count = len(group.steps.first + group.steps.repeated) if group.steps else 0
    spot_by_ways = {WAYS[SPOTS[spot].number or 0]: spot for spot in reversed(group.spots)}
    ladders = []
    for _, spot in sorted(spot_by_ways.items(), reverse=True):
        memory = player.start
        table = first_table = player.before_roll(Table(MAX_BANKROLL, house), memory)
        rungs: list[Rung] = []
        while (stake := table.stake(spot)) and len(rungs) < step_count + _EXTRA_HITS:
            table, outcome = table.roll(EXAMPLE_ROLLS[SPOTS[spot].number or 0])
            memory = player.after_roll(table, outcome, memory)
            table = player.before_roll(table, memory)
            collected = table.bankroll - first_table.bankroll
            rungs.append(Rung(stake, outcome.net, table.stake(spot), table.on_table, collected))
        ladders.append(WorkedLadder(spot, first_table.on_table, rungs))
    return ladders


def streak_stakes(spot: str, first: Amount, progression: Progression, house: House) -> list[int]:
    """Return the cents of each bet in a progression."""
    definition, unit = SPOTS[spot], unit_for(house)
    return [
        amount.without_units(definition, unit, definition.minimum(house)).cents
        for amount in (first, *progression.later_stakes)
    ]
