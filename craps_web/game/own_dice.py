"""A game on the player's own dice: each roll is typed, logged, and can be taken back."""

from ..engine import moves
from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from . import guide
from .play import Game

LOG_LENGTH = 1200
#: From here on the pages say how little room is left.
LOG_WARNING = 1000

_TYPED = {f"{roll.first} {roll.second}": roll for roll in ROLLS}


def read_roll(text: str) -> Roll:
    if text not in _TYPED:
        raise RuleError("A roll is two dice, each from 1 to 6, such as 3 4.")
    return _TYPED[text]


def throw(game: Game, roll: Roll) -> Game:
    """Deal this roll, unless a rehearsal holds it for the bets to be mended."""
    game.check_no_roll_waits()
    return _judge_and_deal(game, roll)


def roll_on(game: Game) -> Game:
    """Deal the roll that a rehearsal is holding."""
    if game.held_roll is None:
        raise RuleError("This game is played on your own dice. Enter the two that you threw.")
    return _judge_and_deal(guide.let_go(game), game.held_roll)


def roll_out(game: Game, roll: Roll) -> Game:
    """A roll for a player who is leaving. The game ends with the last bet under way."""
    _check_room(game)
    game.check_no_roll_waits()
    dealt = _deal(game, game._replace(table=moves.start_leaving(game.table)), roll)
    return dealt if dealt.table.bets else dealt._replace(over=True)


def unthrow(game: Game) -> Game:
    """The game as the last roll found it. Bets made since then come down with it."""
    if game.held_roll:
        return guide.let_go(game)
    if game.previous:
        return _with_past(game.previous, game)._replace(turn=game.turn + 1)
    if not game.has_own_dice:
        raise RuleError("Only a roll of your own dice can be taken back.")
    game.check_open()
    if game.record.rolls:
        raise RuleError("Only the latest roll can be taken back, and only once.")
    raise RuleError("There is no roll to take back yet.")


def fresh_log(game: Game) -> Game:
    """Make room, once the player has saved the rolls so far. Money, bets and figures go on."""
    game.check_open()
    if len(game.log or b"") < LOG_WARNING:
        raise RuleError(f"A fresh log is offered once a game has logged {LOG_WARNING:,} rolls.")
    return game._replace(log=b"", previous=None, turn=game.turn + 1)


def _judge_and_deal(game: Game, roll: Roll) -> Game:
    _check_room(game)
    judged, may_fall = guide.judged(game, roll)
    return _deal(game, judged, roll) if may_fall else judged


def _deal(was: Game, game: Game, roll: Roll) -> Game:
    assert game.log is not None
    dealt = game.after(roll)
    return dealt._replace(
        log=game.log + bytes([roll.index]),
        previous=without_past(was),
        over=moves.is_broke(dealt.table),
    )


def without_past(game: Game) -> Game:
    """Less the rolls and shooters that the next turn has too, which need not be stored twice."""
    return game._replace(
        record=game.record._replace(history=()),
        accounts=game.accounts._replace(shooters=game.accounts.shooters[-1:]),
        log=None,
        previous=None,
    )


def _with_past(was: Game, now: Game) -> Game:
    earlier = now.accounts.shooters[: -2 if now.table.new_shooter else -1]
    return was._replace(
        record=was.record._replace(history=now.record.history[:-1]),
        accounts=was.accounts._replace(shooters=earlier + was.accounts.shooters),
        log=(now.log or b"")[:-1],
    )


def _check_room(game: Game) -> None:
    game.check_open()
    if game.log is None:
        raise RuleError("This game throws its own dice. To type yours, start a new game.")
    if len(game.log) >= LOG_LENGTH:
        raise RuleError(
            f"That roll was not taken, as the log is full at {LOG_LENGTH:,} rolls. "
            "Under Figures, download them and start a fresh log."
        )
