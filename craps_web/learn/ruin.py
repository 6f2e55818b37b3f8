"""Gambler's ruin on the pass line: bet until the money is gone or the goal is reached."""

import random
from math import gcd
from typing import NamedTuple

from ..classic.rounds import win_chance
from ..engine.money import DOLLAR, dollars, round_up

#: The goal may be at most this many bets away from ruin. The time to simulate a walk grows faster
#: than that distance does.
MAX_STEPS = 1_000
_WIN_CHANCE = float(win_chance())
#: Bold play can go on forever, so it is followed only until it is this unlikely to continue.
_NEGLIGIBLE_CHANCE = 1e-18
#: Bets of $1, $2, $5, $10, $20 and so on, which `Walk.alternatives` chooses from.
_ROUND_BETS = [size * 10**power * DOLLAR for power in range(9) for size in (1, 2, 5)]
_MAX_ROUND_BETS_SHOWN = 6


class Walk(NamedTuple):
    """A random walk, in which a player makes the same pass line bet again and again.

    The player stops on reaching the goal, or when they cannot pay for the bet. Money is in cents.
    """

    bankroll: int
    bet: int
    goal: int

    @property
    def losses_to_ruin(self) -> int:
        return self.bankroll // self.bet

    @property
    def wins_to_goal(self) -> int:
        return round_up(self.goal - self.bankroll, self.bet) // self.bet

    @property
    def errors(self) -> dict[str, str]:
        """A message for each field whose value makes the walk impossible."""
        errors = {}
        bankroll = dollars(self.bankroll)
        if self.bet > self.bankroll:
            errors["bet"] = f"It must be no more than the bankroll of {bankroll}."
        if self.goal <= self.bankroll:
            errors["goal"] = f"It must be more than the bankroll of {bankroll}."
        elif self._steps > MAX_STEPS:
            errors["goal"] = (
                f"It can be at most {MAX_STEPS:,} times the bet. Lower it, or raise the bet."
            )
        return errors

    @property
    def _steps(self) -> int:
        """The distance from ruin to the goal, counted in bets."""
        return self.losses_to_ruin + self.wins_to_goal

    @property
    def chance(self) -> float:
        """The chance of reaching the goal, from the standard gambler's ruin formula."""
        ratio = (1 - _WIN_CHANCE) / _WIN_CHANCE
        return (ratio**self.losses_to_ruin - 1) / (ratio**self._steps - 1)

    @property
    def chance_of_ruin(self) -> float:
        """The chance of stopping with too little money for the bet."""
        return 1 - self.chance

    @property
    def left_at_ruin(self) -> int:
        """The cents that a ruined player still holds, which are less than one bet."""
        return self.bankroll % self.bet

    @property
    def bets(self) -> float:
        """The average number of bets: the average total loss, divided by the loss per bet."""
        return (self.losses_to_ruin - self._steps * self.chance) / (1 - 2 * _WIN_CHANCE)

    @property
    def wagered(self) -> int:
        """The average total of all the bets, in cents."""
        return round(self.bets * self.bet)

    def paths(self, count: int, seed: int) -> list[list[int]]:
        """Simulate `count` players, and return each one's money at the start and after each bet."""
        rand = random.Random(seed)
        paths = []
        for _ in range(count):
            path = [self.bankroll]
            while self.bet <= path[-1] < self.goal:
                path.append(path[-1] + (self.bet if rand.random() < _WIN_CHANCE else -self.bet))
            paths.append(path)
        return paths

    def alternatives(self) -> list["Walk"]:
        """Return this walk and the same walk with other bets, from the smallest bet to the largest.

        Each other bet divides both the bankroll and the goal, so its walk ends exactly on the goal
        or on $0.
        """
        largest = gcd(self.bankroll, self.goal)
        dividing = [bet for bet in _ROUND_BETS if largest % bet == 0]
        candidates = [*dividing[-_MAX_ROUND_BETS_SHOWN:], largest]
        bets = {bet for bet in candidates if self.goal <= MAX_STEPS * bet}
        return [self._replace(bet=bet) for bet in sorted({*bets, self.bet})]


class BoldPlay(NamedTuple):
    """The results of bold play. The fields mean the same as the properties of `Walk`."""

    chance: float
    bets: float
    wagered: int


def bold_play(bankroll: int, goal: int) -> BoldPlay:
    """Work out the results of always betting everything, or just enough to reach the goal."""
    chance_still_playing = 1.0
    chance_of_goal = bets = wagered = 0.0
    while 0 < bankroll < goal and chance_still_playing > _NEGLIGIBLE_CHANCE:
        stake = min(bankroll, goal - bankroll)
        bets += chance_still_playing
        wagered += chance_still_playing * stake
        # Either a win reaches the goal or a loss takes everything, so only one branch continues.
        if bankroll + stake == goal:
            chance_of_goal += chance_still_playing * _WIN_CHANCE
            chance_still_playing *= 1 - _WIN_CHANCE
            bankroll -= stake
        else:
            chance_still_playing *= _WIN_CHANCE
            bankroll += stake
    return BoldPlay(chance_of_goal, bets, round(wagered))
