"""A run of autoplay. It is no part of the game, so how far it has come rides the address."""

import re
from typing import NamedTuple

from flask import request

from ...errors import Refusal
from ...game.autoplay import MOST_ROLLS, autoplay
from ...game.solo import Game
from ...settings import Count
from ..responses import Query
from ..session.game_cookie import keys

ROLLS = Count(20, most_on_page=MOST_ROLLS)
_SHOOTER = "shooter"
_RUN = re.compile(rf"([0-9]{{1,12}})\.([0-9]{{1,20}})\.([0-9]{{1,3}}|{_SHOOTER})\.(.+)")


class AutoplayRun(NamedTuple):
    #: The game's rolls and funds when it began.
    since: int
    had: int
    #: What a press asks for to play the rest: a number of rolls, which may be 0, or "shooter".
    left: str
    #: The turn that it has reached. Any other press ends it.
    stamp: str

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @property
    def is_done(self) -> bool:
        return self.left == "0"


def run_of(game: Game, query: Query) -> AutoplayRun | None:
    """The run that the address names, if it brought the game to this turn."""
    match = _RUN.fullmatch(query.get("run", ""))
    if not match or match[4] != game.stamp:
        return None
    return AutoplayRun(int(match[1]), int(match[2]), match[3], match[4])


def play(game: Game, goal: str) -> tuple[Game, AutoplayRun]:
    """`goal` follows "play" on the button. The script asks for one step at a time, with `paced`."""
    goal = goal or request.form.get("count", "").strip() or str(ROLLS.default)
    try:
        rolls = None if goal == _SHOOTER else ROLLS.from_page(goal)
    except Refusal as refusal:
        raise Refusal(f"Rolls to play: {refusal}") from None
    after, left = autoplay(game, rolls, keys(), paced="paced" in request.form)
    begun = AutoplayRun(game.seat.record.rolls, game.table.funds, goal, game.stamp)
    run = run_of(game, request.args) or begun
    return after, run._replace(left=_SHOOTER if left is None else str(left), stamp=after.stamp)
