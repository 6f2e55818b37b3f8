"""The classic game in a terminal."""

import random

from ..coach import calls
from ..engine.house import House
from ..engine.line import decide
from ..engine.money import NegativeAmount, dollars, parse_dollars
from ..engine.table import STARTING_BANKROLL
from .rounds import throw


class ProjCraps:
    """The classic game: bet, roll, and win or lose the bet at even money."""

    def __init__(self, rand: random.Random | None = None) -> None:
        self._rand = rand or random.Random()
        self._leaving = False

    def roll_dice(self) -> int:
        """Throw two dice, print what they show and return their total."""
        roll = throw(self._rand)
        print(calls.you_rolled(roll))
        return roll.total

    def control(self) -> None:
        """Play until the player quits or is broke. Ctrl-C or end of input finishes the round."""
        print("Welcome to Craps!")
        print(f"On the first roll of a round, {calls.come_out_rule(House())}.")
        print("Any other total is your point: roll it again to win, but a 7 first loses.")
        bankroll, self._leaving = STARTING_BANKROLL, False
        while bankroll and not self._leaving:
            print(f"\nYou have {dollars(bankroll)}.")
            if stake := self._ask_for_bet(bankroll):
                bankroll += stake if self._play_round() else -stake
        if not bankroll:
            print("\nYou are out of money.")
        print(f"Thanks for playing! You leave with {dollars(bankroll)}.")

    def _ask_for_bet(self, bankroll: int) -> int | None:
        while (typed := self._ask("Your bet (-1 to quit): ")) is not None:
            try:
                stake = parse_dollars(typed)
            except NegativeAmount:
                self._leaving = True
            except ValueError as error:
                print(error)
            else:
                if stake <= bankroll:
                    return stake
                print(f"That is more than the {dollars(bankroll)} you have.")
        return None

    def _play_round(self) -> bool:
        point = None
        while True:
            self._ask("Press Enter to roll. ")
            total = self.roll_dice()
            verdict, next_point = decide(point, total)
            print(calls.meaning(verdict, total, point))
            if verdict.ends_round:
                return verdict.won
            point = next_point

    def _ask(self, prompt: str) -> str | None:
        """The player's line, or None once they are leaving."""
        if not self._leaving:
            try:
                return input(prompt)
            except UnicodeDecodeError:
                return "?"
            except (EOFError, KeyboardInterrupt):
                print()
                self._leaving = True
        return None
