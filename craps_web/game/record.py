"""A summary of a seat's rolls. It is the same size after 100 rolls as after 100,000."""

from typing import NamedTuple

from ..engine.dice import ROLLS, TOTALS, Roll
from ..engine.line import Verdict, decide
from ..engine.table import Outcome

HISTORY_LENGTH = 50
CHART_LENGTH = 60


class HistoryRoll(NamedTuple):
    """A roll in the history."""

    #: The roll's index in ROLLS, which is quicker to store and to compare than a Roll.
    dice: int
    #: The point that was on before the roll.
    point: int | None
    net: int

    @property
    def roll(self) -> Roll:
        return ROLLS[self.dice]


class Round(NamedTuple):
    """The rolls of one round. The oldest round may lack its start, and the newest its end."""

    entries: tuple[HistoryRoll, ...]
    verdict: Verdict


class Record(NamedTuple):
    #: The player's funds at the start, and after every `stride` rolls.
    chart: tuple[int, ...]
    stride: int = 1
    history: tuple[HistoryRoll, ...] = ()
    #: How often each total from 2 to 12 has rolled.
    totals: tuple[int, ...] = (0,) * len(TOTALS)
    #: Rounds that the pass line won and lost.
    wins: int = 0
    losses: int = 0
    seven_outs: int = 0
    #: The rolls in the current hand, and in the longest hand so far.
    hand: int = 0
    longest_hand: int = 0

    @property
    def rolls(self) -> int:
        return sum(self.totals)

    @property
    def shooters(self) -> int:
        return self.seven_outs + bool(self.hand)

    def add(self, outcome: Outcome, funds: int) -> "Record":
        """Return the record with one more roll. `funds` is the player's money after the roll."""
        charted = (self.rolls + 1) % self.stride == 0
        totals = list(self.totals)
        totals[outcome.roll.total - TOTALS.start] += 1
        entry = HistoryRoll(outcome.roll.index, outcome.point, outcome.net)
        seven_out = outcome.verdict is Verdict.SEVEN_OUT
        record = Record(
            chart=(*self.chart, funds) if charted else self.chart,
            stride=self.stride,
            history=(*self.history, entry)[-HISTORY_LENGTH:],
            totals=tuple(totals),
            wins=self.wins + outcome.verdict.won,
            losses=self.losses + outcome.verdict.lost,
            seven_outs=self.seven_outs + seven_out,
            hand=0 if seven_out else self.hand + 1,
            longest_hand=max(self.longest_hand, self.hand + 1),
        )
        return record.with_halved_chart() if len(record.chart) > CHART_LENGTH else record

    def without(self, outcome: Outcome, hand: int, longest_hand: int) -> "Record":
        """Return the record without its last roll, given the hand lengths before that roll.

        Old entries that the history or the chart has dropped are not restored.
        """
        totals = list(self.totals)
        totals[outcome.roll.total - TOTALS.start] -= 1
        return Record(
            chart=self.chart[: sum(totals) // self.stride + 1],
            stride=self.stride,
            history=self.history[:-1],
            totals=tuple(totals),
            wins=self.wins - outcome.verdict.won,
            losses=self.losses - outcome.verdict.lost,
            seven_outs=self.seven_outs - (outcome.verdict is Verdict.SEVEN_OUT),
            hand=hand,
            longest_hand=longest_hand,
        )

    def with_halved_chart(self) -> "Record":
        return self._replace(chart=self.chart[::2], stride=self.stride * 2)

    def rounds(self, crapless: bool) -> list[Round]:
        """Return the history split into rounds, newest first."""
        rounds, end = [], len(self.history)
        for start in reversed(range(end)):
            if start == 0 or not self.history[start].point:
                last = self.history[end - 1]
                verdict, _ = decide(last.point, last.roll.total, crapless)
                rounds.append(Round(self.history[start:end], verdict))
                end = start
        return rounds
