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
from .answers import MAX_HIT_STEPS, Answers, BetGroup, Progression, ShooterCount, Timing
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
    timing = _timing_for_ladder(group.timing)
    player = player_for(parse(text_of(Answers(numbers=(group._replace(timing=timing),)))), house)
    step_count = len(group.steps.first + group.steps.repeated) if group.steps else 0
    hits = min(timing.end.after, MAX_HIT_STEPS) if timing.end else step_count + _EXTRA_HITS
    spot_by_ways = {WAYS[SPOTS[spot].number or 0]: spot for spot in reversed(group.spots)}
    ladders = []
    for _, spot in sorted(spot_by_ways.items(), reverse=True):
        memory = player.start
        table = first_table = player.before_roll(Table(MAX_BANKROLL, house), memory)
        rungs: list[Rung] = []
        while (stake := table.stake(spot)) and len(rungs) < hits:
            table, outcome = table.roll(EXAMPLE_ROLLS[SPOTS[spot].number or 0])
            memory = player.after_roll(table, outcome, memory)
            table = player.before_roll(table, memory)
            collected = table.bankroll - first_table.bankroll
            rungs.append(Rung(stake, outcome.net, table.stake(spot), table.on_table, collected))
        ladders.append(WorkedLadder(spot, first_table.on_table, rungs))
    return ladders


def _timing_for_ladder(timing: Timing) -> Timing:
    """Return a timing under which every roll of the number is a hit, from the first roll on.

    An end that is counted in hits is kept, because it decides how long the ladder is.
    """
    start, end = timing.start, timing.end
    if end and all(moment.measure is ShooterCount.HITS for moment in (start, end) if moment):
        end = end._replace(after=end.after - (start.after if start else 0))
        return Timing(works_on_come_out=True, end=end, goes_off=timing.goes_off)
    return Timing(works_on_come_out=True)


def streak_stakes(spot: str, first: Amount, progression: Progression, house: House) -> list[int]:
    """Return the cents of each bet in a progression."""
    definition, unit = SPOTS[spot], unit_for(house)
    return [
        amount.without_units(definition, unit, definition.minimum(house)).cents
        for amount in (first, *progression.later_stakes)
    ]
