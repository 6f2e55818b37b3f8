"""The classic game in a terminal.

The scorer recognizes the lines that this game prints, so their wording must not change.
"""

import random

from ..coach import calls
from ..engine.dice import EXAMPLE_ROLLS
from ..engine.errors import ShortOfFunds
from ..engine.house import House
from ..engine.money import NegativeAmount, dollars, parse_dollars
from ..engine.table import Table
from ..errors import Refusal
from .rounds import throw

# This maximum is above any amount that can be typed, so only the bankroll limits a bet.
_NO_LIMIT = House(maximum=10**20)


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
        """Play until the player quits or is broke.

        After Ctrl-C or the end of input, a round in progress is rolled to its end without prompts.
        """
        print("Welcome to Craps!")
        print(f"On the first roll of a round, {calls.come_out_rule(House())}.")
        print("Any other total is your point: roll it again to win, but a 7 first loses.")
        table = Table(house=_NO_LIMIT)
        self._leaving = False
        while table.bankroll and not self._leaving:
            print(f"\nYou have {dollars(table.bankroll)}.")
            table = self._ask_for_bet(table)
            while table.bets:
                table = self._roll(table)
        if not table.bankroll:
            print("\nYou are out of money.")
        print(f"Thanks for playing! You leave with {dollars(table.bankroll)}.")

    def _ask_for_bet(self, table: Table) -> Table:
        """Prompt until the player makes a valid bet. If they quit, return the table unchanged."""
        while (typed := self._ask("Your bet (-1 to quit): ")) is not None:
            try:
                return table.bet("pass", parse_dollars(typed))
            except NegativeAmount:
                self._leaving = True
            except ShortOfFunds:
                print(f"That is more than the {dollars(table.bankroll)} you have.")
            except Refusal as refusal:
                print(refusal)
        return table

    def _roll(self, table: Table) -> Table:
        self._ask("Press Enter to roll. ")
        # The total comes from roll_dice() so that a subclass can supply its own dice.
        table, outcome = table.roll(EXAMPLE_ROLLS[self.roll_dice()])
        print(calls.meaning(outcome.verdict, outcome.roll.total, outcome.point))
        return table

    def _ask(self, prompt: str) -> str | None:
        """Return the text that the player types, or None if the player is leaving."""
        if not self._leaving:
            try:
                return input(prompt)
            except UnicodeDecodeError:
                # Treat undecodable input like any other text that is not a number.
                return "?"
            except (EOFError, KeyboardInterrupt):
                print()
                self._leaving = True
        return None
