"""A player's own game: a seat and its dice, from start to finish. Each step returns a new game."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ..engine import moves
from ..engine.dice import Roll
from ..engine.errors import RuleError
from ..engine.table import Table
from ..fairness.dice import first_rolls
from .dice import Keys, Revealed, SeededDice, TypedDice, new_id
from .seat import Seat


class LogbookStatus(NamedTuple):
    """What a game knows about its entry in the logbook."""

    #: The cents won in the game's earlier logs of rolls, and the cents expected from them.
    net: int = 0
    expected: int = 0
    #: Whether the last attempt to save the game worked, or None if there has been no attempt.
    is_saved: bool | None = None
    #: The personal records that the game set, once it is over.
    records: tuple[str, ...] = ()
    #: Set if the player deleted the entry during play. The game is then not saved again.
    is_deleted: bool = False


class Game(NamedTuple):
    #: A random id, which never changes and is never reused.
    id: str
    seat: Seat
    dice: SeededDice | TypedDice
    #: The point that was on, or will be on, at the first of `rolls`.
    first_point: int | None = None
    is_over: bool = False
    #: How many rolls it took to settle the open bets at cash-out.
    rolled_out: int = 0
    #: The seed of the last game that ended. A game with no rolls does not replace an earlier one.
    revealed: Revealed | None = None
    logbook: LogbookStatus = LogbookStatus()
    #: The player's date at the game's first roll.
    first_day: date | None = None
    #: How many rolls of the hand that `rolls` begins in belong to an earlier log.
    hand_before: int = 0

    @classmethod
    def start(cls, table: Table, keys: Keys, own_dice: bool = False) -> "Game":
        game_id = new_id()
        dice = TypedDice() if own_dice else SeededDice.make(game_id, keys)
        return cls(game_id, Seat.start(table), dice, table.point)

    @property
    def table(self) -> Table:
        return self.seat.table

    @property
    def version(self) -> str:
        """The token that a form carries. It changes with every change to the game."""
        return f"{self.id[:12]}.{self.seat.change_count}"

    @property
    def site_dice(self) -> SeededDice | None:
        """The game's dice if they are the site's, or None if the player types the rolls."""
        return self.dice if isinstance(self.dice, SeededDice) else None

    @property
    def has_own_dice(self) -> bool:
        return isinstance(self.dice, TypedDice)

    @property
    def current_rolls(self) -> int:
        """The number of rolls of the current dice or log, which are those that `rolls` returns."""
        return self.dice.thrown

    @property
    def earlier_rolls(self) -> int:
        """The number of rolls in earlier logs, or on earlier dice whose seed was lost."""
        return self.seat.record.rolls - self.current_rolls

    @property
    def bet_is_due(self) -> bool:
        """Whether the classic game asks for a pass-line bet."""
        table = self.table
        line_is_open = table.point is None and not table.stake("pass")
        return not self.is_over and line_is_open and table.bankroll >= table.house.minimum

    @property
    def roll_is_due(self) -> bool:
        """Whether the classic game offers a roll. Typed rolls are accepted even with no bet."""
        is_waiting = not self.bet_is_due and bool(self.table.bets or self.table.point)
        return not self.is_over and (is_waiting or self.has_own_dice)

    @property
    def is_under_way(self) -> bool:
        """Whether the game has begun and is not over."""
        return not self.is_over and bool(
            self.seat.has_rolled or self.table.bets or self.table.point
        )

    @property
    def may_have_entry(self) -> bool:
        """Whether the game has ever been due to be saved in the logbook."""
        has_ended = self.is_over and self.current_rolls > 0
        has_filled_a_log = self.has_own_dice and self.earlier_rolls > 0
        return has_ended or has_filled_a_log or self.logbook.is_saved is not None

    def rolls(self, keys: Keys) -> Iterator[Roll]:
        """Return the rolls of the current dice, read from the log or derived from the seed."""
        if self.is_over and self.site_dice and self.revealed:
            # Use the revealed seed, because the server may no longer have the secret behind it.
            return first_rolls(self.revealed.seed, self.site_dice.phrase, self.current_rolls)
        return self.dice.rolls(keys)

    def check_open(self) -> None:
        if self.is_over:
            raise RuleError("This game is over. Start a new one to play on.")

    def with_seat(self, seat: Seat) -> "Game":
        """Return the game with a seat that has changed without a roll, or `self` if it has not."""
        self.check_open()
        return self if seat is self.seat else self._replace(seat=seat)

    def with_usable_dice(self, keys: Keys) -> "Game":
        """Return the game, with new dice if the server can no longer derive its seed."""
        if self.is_over or not (dice := self.site_dice) or dice.find_seed(keys):
            return self
        return self._replace(dice=dice.successor(keys), first_point=self.table.point)

    def with_phrase(self, text: str) -> "Game":
        game = self.with_seat(self.seat.marked_changed())
        if not self.site_dice:
            raise RuleError("A phrase is mixed into the site's dice, and this game uses your own.")
        return game._replace(dice=self.site_dice.with_phrase(text))

    def roll(self, keys: Keys) -> "Game":
        """Throw the site's dice. Typed rolls go through `own_dice.throw` instead."""
        self.check_open()
        game = self._throw(keys)
        return game.finish(keys) if moves.is_broke(game.table) else game

    def cash_out(self, keys: Keys) -> "Game":
        """End the game.

        Open bets are rolled out on the site's dice, and otherwise left undecided.
        """
        game = self.with_seat(
            self.seat.with_removable_bets_down()._replace(undo_points=()).marked_changed()
        )
        while game.site_dice and game.table.bets:
            game = game._throw(keys)
        return game._replace(rolled_out=game.current_rolls - self.current_rolls).finish(keys)

    def finish(self, keys: Keys) -> "Game":
        """Mark the game as over and reveal its seed. Every way of ending a game calls this."""
        if self.is_over:
            return self
        revealed = self.revealed
        if self.site_dice and (self.current_rolls or not revealed):
            revealed = self.site_dice.reveal(keys)
        return self._replace(
            seat=self.seat._replace(undo_steps=()), is_over=True, revealed=revealed
        )

    def start_next_game(self, table: Table, keys: Keys, own_dice: bool = False) -> "Game":
        """Return a new game. It keeps this game's dice if they have a phrase and are unused."""
        game = Game.start(table, keys, own_dice)._replace(revealed=self.revealed)
        dice = self.site_dice
        if dice and not dice.thrown and not self.is_over:
            if own_dice:
                return game
            if dice.phrase:
                return game._replace(dice=dice._replace(is_replacement=False))
        return game._replace(revealed=self.finish(keys).revealed)

    def _throw(self, keys: Keys) -> "Game":
        if not self.site_dice:
            raise RuleError("This game is played on your own dice. Enter the two that you threw.")
        dice, roll = self.site_dice.throw(keys)
        return self._replace(seat=self.seat.after_roll(roll), dice=dice)
