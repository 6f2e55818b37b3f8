"""Gambler's ruin on the pass line: bet until the money is gone or the goal is reached."""

import random
from math import gcd
from typing import NamedTuple

from ..classic.rounds import win_chance
from ..engine.money import DOLLAR, dollars

#: Bets between broke and the goal. The paths take time that grows faster than this does.
MAX_STEPS = 1_000
_WIN_CHANCE = float(win_chance())


class Walk(NamedTuple):
    """Money is cents. The player stops when they cannot make the bet."""

    bankroll: int
    bet: int
    goal: int

    @property
    def losses_to_broke(self) -> int:
        return self.bankroll // self.bet

    @property
    def wins_to_goal(self) -> int:
        return -((self.bankroll - self.goal) // self.bet)

    @property
    def errors(self) -> dict[str, str]:
        """What makes it impossible, by the field to blame."""
        faults, bankroll = {}, dollars(self.bankroll)
        if self.bet > self.bankroll:
            faults["bet"] = f"It must be no more than the bankroll of {bankroll}."
        if self.goal <= self.bankroll:
            faults["goal"] = f"It must be more than the bankroll of {bankroll}."
        elif self.losses_to_broke + self.wins_to_goal > MAX_STEPS:
            faults["goal"] = f"It can be up to {MAX_STEPS:,} bets. Lower it, or raise the bet."
        return faults

    @property
    def chance(self) -> float:
        ratio = (1 - _WIN_CHANCE) / _WIN_CHANCE
        return (ratio**self.losses_to_broke - 1) / (
            ratio ** (self.losses_to_broke + self.wins_to_goal) - 1
        )

    @property
    def bets(self) -> float:
        """How many are made on average: the mean loss, over the mean loss of one."""
        return (self.losses_to_broke - (self.losses_to_broke + self.wins_to_goal) * self.chance) / (
            1 - 2 * _WIN_CHANCE
        )

    @property
    def wagered(self) -> int:
        return round(self.bets * self.bet)

    def paths(self, count: int, seed: int) -> list[list[int]]:
        """The money after each bet, for so many players."""
        rand, paths = random.Random(seed), []
        for _ in range(count):
            path = [self.bankroll]
            while self.bet <= path[-1] < self.goal:
                path.append(path[-1] + (self.bet if rand.random() < _WIN_CHANCE else -self.bet))
            paths.append(path)
        return paths

    def alternatives(self) -> list["Walk"]:
        """From timid to bold, with bets that end on the goal or on nothing, and this one."""
        largest = gcd(self.bankroll, self.goal)
        round_bets = (size * 10**power * DOLLAR for power in range(9) for size in (1, 2, 5))
        dividing = [bet for bet in round_bets if largest % bet == 0]
        bets = {bet for bet in (*dividing[-6:], largest) if self.goal <= MAX_STEPS * bet}
        return [self._replace(bet=bet) for bet in sorted({*bets, self.bet})]


class BoldPlay(NamedTuple):
    chance: float
    bets: float
    wagered: int


def bold_play(bankroll: int, goal: int) -> BoldPlay:
    """Each bet is all that the player has, or just what reaches the goal."""
    playing, chance, bets, wagered = 1.0, 0.0, 0.0, 0.0
    while 0 < bankroll < goal and playing > 1e-18:
        stake = min(bankroll, goal - bankroll)
        bets, wagered = bets + playing, wagered + playing * stake
        # One outcome ends it, so there is only ever one way to play on.
        if bankroll + stake == goal:
            chance, playing, bankroll = (
                chance + playing * _WIN_CHANCE,
                playing * (1 - _WIN_CHANCE),
                bankroll - stake,
            )
        else:
            playing, bankroll = playing * _WIN_CHANCE, bankroll + stake
    return BoldPlay(chance, bets, round(wagered))
