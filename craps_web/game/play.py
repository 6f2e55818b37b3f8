"""A game's life: it starts, takes turns and ends. Each step returns a new game."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine import moves
from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..engine.settle import Fate, Result
from ..engine.spots import Bet
from ..engine.table import Outcome, Table, in_layout_order
from ..fairness import dice as fair
from .accounts import Accounts
from .dice import Dice, Keys, Revealed, new_dice
from .following import Following
from .record import Record

UNDO_STEPS = 20
#: Older steps are forgotten once the steps name more bets than this, which bounds the cookie.
UNDO_BETS = 40

#: The bets that a change touched, as they were. A stake of 0 is a spot that was empty.
UndoStep = tuple[Bet, ...]

#: A roll is settled when it is thrown, and asked about again by the page that shows it.
_rolled = lru_cache(maxsize=64)(Table.roll)


class Game(NamedTuple):
    table: Table
    dice: Dice
    record: Record
    #: Goes up with every change, so that a form drawn earlier can be told from a fresh one.
    turn: int = 0
    #: The table as the last roll found it.
    before: Table | None = None
    undo_steps: tuple[UndoStep, ...] = ()
    last_line_bet: int = 0
    over: bool = False
    #: How many rolls it took to settle the open bets at cash-out.
    rolled_out: int = 0
    #: The dice of the latest game to end. One with no roll never displaces another.
    revealed: Revealed | None = None
    #: The secret behind the first dice was retired, and the game went on with new ones.
    dice_replaced: bool = False
    accounts: Accounts = Accounts()
    following: Following | None = None
    #: On the player's own dice, each roll's place in ROLLS. `dice` then only names the game.
    log: bytes | None = None
    #: The game as the last typed roll found it, without its past.
    previous: "Game | None" = None

    @classmethod
    def start(cls, table: Table, keys: Keys, own_dice: bool = False) -> "Game":
        record = Record(chart=(table.funds,))
        return cls(table, new_dice(keys), record, log=b"" if own_dice else None)

    @property
    def stamp(self) -> str:
        """Names this game at this turn."""
        return f"{self.dice.id[:12]}.{self.turn}"

    @property
    def first_bankroll(self) -> int:
        return self.record.chart[0]

    @property
    def has_own_dice(self) -> bool:
        return self.log is not None

    @property
    def kept_rolls(self) -> int:
        """How many `rolls` gives."""
        return self.dice.thrown if self.log is None else len(self.log)

    @property
    def lost_rolls(self) -> int:
        """Rolls of an earlier log, or of earlier dice whose seed is lost."""
        return self.record.rolls - self.kept_rolls

    @property
    def held_roll(self) -> Roll | None:
        """Typed dice that wait while a rehearsal's bets are mended."""
        rehearsal = self.following and self.following.rehearsal
        return ROLLS[rehearsal.held] if rehearsal and rehearsal.held is not None else None

    @property
    def bet_is_due(self) -> bool:
        """Whether the classic game asks for a pass-line bet."""
        table = self.table
        line_is_open = table.point is None and not table.stake("pass")
        return not self.over and line_is_open and table.bankroll >= table.house.minimum

    @property
    def roll_is_due(self) -> bool:
        """Own dice are thrown whether or not the player has a bet."""
        is_waiting = not self.bet_is_due and bool(self.table.bets or self.table.point)
        return not self.over and (is_waiting or self.has_own_dice)

    @property
    def is_under_way(self) -> bool:
        """Whether ending the game would lose anything."""
        return not self.over and bool(self.record.rolls or self.table.bets)

    @property
    def is_at_stake(self) -> bool:
        """Whether a new game would lose anything: this one, or the log of a finished one."""
        return self.is_under_way or bool(self.log)

    @property
    def bets_to_roll_out(self) -> tuple[Bet, ...]:
        return moves.start_leaving(self.table).bets

    @property
    def just_rolled(self) -> bool:
        """Whether the bets are still as the last roll left them."""
        return self.before is not None and not self.undo_steps and not self._forgot_steps()

    def as_left(self) -> Table:
        """The table as the last roll left it, before any change since."""
        return self._last_roll()[0] if self.before else self.table.with_bets(())

    def last_outcome(self) -> Outcome | None:
        return self._last_roll()[1] if self.before else None

    def last_win(self, spot: str) -> Result | None:
        outcome = self.last_outcome()
        results = outcome.results if outcome else ()
        return next((r for r in results if r.bet.spot == spot and r.fate is Fate.WON), None)

    def seed(self, keys: Keys) -> str:
        seed = self.dice.seed(keys)
        if seed is None:
            raise LookupError("No key made this game's dice; with_live_dice() replaces them.")
        return seed

    def rolls(self, keys: Keys) -> Iterator[Roll]:
        """Every roll of these dice so far, from the log or rebuilt from the seed."""
        if self.log is not None:
            return map(ROLLS.__getitem__, self.log)
        seed = self.revealed.seed if self.over and self.revealed else self.seed(keys)
        return fair.first_rolls(seed, self.dice.phrase, self.dice.thrown)

    def with_live_dice(self, keys: Keys) -> "Game":
        """The game, with new dice if its own can no longer be derived."""
        if self.over or self.has_own_dice or self.dice.seed(keys):
            return self
        return self._replace(dice=self.dice.successor(keys), dice_replaced=True)

    def with_phrase(self, text: str) -> "Game":
        self.check_open()
        if self.has_own_dice:
            raise RuleError("A phrase is mixed into our dice, and this game has yours.")
        if self.dice.thrown:
            raise RuleError("A phrase is added before the first roll. Start a new game to add one.")
        dice = self.dice._replace(phrase=fair.clean_phrase(text))
        return self._replace(dice=dice, turn=self.turn + 1)

    def rearrange(self, table: Table) -> "Game":
        """Take the bets of `table`, which the engine made from this game's, as one undo step."""
        self.check_open()
        differing = in_layout_order(set(self.table.bets) ^ set(table.bets))
        touched = dict.fromkeys(bet.spot for bet in differing)
        if not touched:
            return self
        step = tuple(self.table.bet_on(spot) or Bet(spot, 0) for spot in touched)
        steps = (*self.undo_steps, step)[-UNDO_STEPS:]
        while len(steps) > 1 and sum(map(len, steps)) > UNDO_BETS:
            steps = steps[1:]
        return self._replace(table=table, undo_steps=steps, turn=self.turn + 1)

    def undo(self) -> "Game":
        if not self.undo_steps:
            raise RuleError(self._why_no_undo())
        *steps, step = self.undo_steps
        bets = {bet.spot: bet for bet in (*self.table.bets, *step)}
        table = self.table.with_bets(bet for bet in bets.values() if bet.stake)
        return self._replace(table=table, undo_steps=tuple(steps), turn=self.turn + 1)

    def roll(self, keys: Keys) -> "Game":
        self.check_open()
        seed = self.seed(keys)
        game = self._throw(seed)
        return game._end(seed) if moves.is_broke(game.table) else game

    def cash_out(self, keys: Keys) -> "Game":
        """Bets under way are rolled out, or on the player's own dice left undecided."""
        self.check_open()
        self.check_no_roll_waits()
        game = self._replace(table=moves.start_leaving(self.table), turn=self.turn + 1)
        if self.has_own_dice:
            return game._replace(over=True, undo_steps=(), previous=None)
        seed = self.seed(keys)
        while game.table.bets:
            game = game._throw(seed)
        return game._replace(rolled_out=game.dice.thrown - self.dice.thrown)._end(seed)

    def start_anew(self, table: Table, keys: Keys, own_dice: bool = False) -> "Game":
        """Another game. Dice that have a phrase and no roll yet are kept for it."""
        game = Game.start(table, keys, own_dice)
        if self.over or self.has_own_dice or (own_dice and not self.dice.thrown):
            return game._replace(revealed=self.revealed)
        if self.dice.phrase and not self.dice.thrown:
            return game._replace(dice=self.dice, turn=self.turn + 1, revealed=self.revealed)
        return game._replace(revealed=self._end(self.seed(keys)).revealed)

    def after(self, roll: Roll) -> "Game":
        """The game once this roll is dealt, whoever's dice it came from."""
        table, outcome = _rolled(self.table, roll)
        return self._replace(
            table=table,
            record=self.record.add(outcome, table.funds),
            accounts=self.accounts.add(self.as_left(), self.table, outcome),
            following=self.following and self.following.after(table, outcome),
            turn=self.turn + 1,
            before=self.table,
            undo_steps=(),
            last_line_bet=self.table.stake("pass") or self.last_line_bet,
        )

    def check_open(self) -> None:
        if self.over:
            raise RuleError("This game is over. Start a new one to play on.")

    def check_no_roll_waits(self) -> None:
        if roll := self.held_roll:
            raise RuleError(
                f"Your {roll.first} and {roll.second} is waiting. Roll on, or take it back, first."
            )

    def _last_roll(self) -> tuple[Table, Outcome]:
        assert self.before
        return _rolled(self.before, self.record.history[-1].roll)

    def _forgot_steps(self) -> bool:
        """With no undo step left: whether the bets have changed since the roll all the same."""
        return not self.over and self.table.bets != self.as_left().bets

    def _why_no_undo(self) -> str:
        if self._forgot_steps():
            return (
                f"Undo remembers at most {UNDO_STEPS} changes, and fewer large ones. "
                "Use Remove or Clear for the rest."
            )
        if self.before:
            return "Nothing to undo: undo goes back no further than the last roll."
        return "Nothing to undo: you have no bet up yet."

    def _throw(self, seed: str) -> "Game":
        dice = self.dice._replace(thrown=self.dice.thrown + 1)
        return self.after(fair.nth_roll(seed, dice.phrase, dice.thrown))._replace(dice=dice)

    def _end(self, seed: str) -> "Game":
        revealed = Revealed(seed, self.dice.phrase, self.dice.thrown)
        if self.revealed and not self.dice.thrown:
            revealed = self.revealed
        return self._replace(over=True, undo_steps=(), revealed=revealed)
