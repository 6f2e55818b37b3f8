"""The result of a finished game: the extra rolls, the final standings and what decided them."""

from itertools import islice
from typing import NamedTuple

from ..coach.english import join_words, ordinal
from ..engine.dice import Roll
from ..engine.money import DOLLAR, dollars
from ..game.seat import Seat
from .game import DailyGame
from .rules import ROLL_LIMIT
from .settlement import settle_open_bets
from .standings import DailyStanding, players_row, ranked


class SettlingRoll(NamedTuple):
    roll: Roll
    #: The name of each player whose money the roll changed, with the cents won or lost.
    changes: list[tuple[str, int]]


class DailyEnding(NamedTuple):
    rows: list[DailyStanding]
    #: The player's seat, with every bet settled.
    seat: Seat
    #: Every roll, including the extra rolls.
    rolls: tuple[Roll, ...]
    #: Each player's funds at the start and after every roll, by `DailyStanding.number`.
    funds: list[tuple[int, ...]]

    @property
    def player(self) -> DailyStanding:
        return players_row(self.rows)

    @property
    def winners(self) -> list[DailyStanding]:
        return [row for row in self.rows if row.rank == 1]

    @property
    def broke_on_roll(self) -> int | None:
        """The roll that took the player's last dollar, if that was before the last roll."""
        funds = self.funds[0][:ROLL_LIMIT]
        return next((number for number, cents in enumerate(funds) if cents < DOLLAR), None)

    @property
    def extra_rolls(self) -> list[SettlingRoll]:
        return [
            SettlingRoll(
                self.rolls[number - 1],
                [(row.name, net) for row in self.rows if (net := self._net(row, number))],
            )
            for number in range(ROLL_LIMIT + 1, len(self.rolls) + 1)
        ]

    @property
    def headline(self) -> str:
        if self.player.rank == 1:
            return "You win!" if len(self.winners) == 1 else "You tie for the win!"
        behind = dollars(self.rows[0].funds - self.player.funds)
        return f"You finished {ordinal(self.player.rank)}, {behind} behind the winner"

    @property
    def summary(self) -> str:
        """The result in a few words, such as "2nd of 6, up $85". It says nothing about the dice."""
        rank, net = self.player.rank, self.player.net
        # A line may break after a minus sign, so words say which way the money went.
        result = f"{'up' if net > 0 else 'down'} {dollars(abs(net))}" if net else "even"
        return f"{ordinal(rank)} of {len(self.rows)}, {result}"

    @property
    def deciding_sentence(self) -> str:
        """Name the roll on which the winner took the lead for good, and what that roll did."""
        winner, *tied = self.winners
        if tied:
            names = join_words([row.name for row in self.winners], "and")
            return f"{names} finished level, with {dollars(winner.funds)} each."
        number = 1 + max(
            number for number in range(len(self.rolls)) if not self._leads(winner, number)
        )
        others = [row for row in self.rows if row is not winner]
        overtaken = max(others, key=lambda row: self.funds[row.number][number - 1])
        effects = [
            f"{'won' if net > 0 else 'cost'} {row.name if row.rival else 'you'} {dollars(abs(net))}"
            for row in (winner, overtaken)
            if (net := self._net(row, number))
        ]
        when = f"roll {number}" if number <= ROLL_LIMIT else f"extra roll {number - ROLL_LIMIT}"
        total = self.rolls[number - 1].total
        return (
            f"{winner.name} took the lead for good on {when}, "
            f"when {'an' if total in (8, 11) else 'a'} {total} {join_words(effects, 'and')}."
        )

    def _net(self, row: DailyStanding, roll_number: int) -> int:
        funds = self.funds[row.number]
        return funds[roll_number] - funds[roll_number - 1]

    def _leads(self, row: DailyStanding, roll_number: int) -> bool:
        """Whether this player alone had the most money after that roll."""
        own = self.funds[row.number][roll_number]
        return sum(funds[roll_number] >= own for funds in self.funds) == 1


def ending_of(game: DailyGame) -> DailyEnding:
    day = game.day
    settled = settle_open_bets(game.seat, day.extra_rolls())
    paths = [(*game.seat.record.chart, *settled.funds), *(rival.funds for rival in day.rivals)]
    length = max(map(len, paths))
    funds = [path + path[-1:] * (length - len(path)) for path in paths]
    rolls = (*day.rolls, *islice(day.extra_rolls(), length - 1 - ROLL_LIMIT))
    return DailyEnding(ranked(day.rivals, [path[-1] for path in funds]), settled.seat, rolls, funds)
