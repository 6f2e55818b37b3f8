"""The progress of autoplay. It is no part of the game, so the page's address holds it."""

import re
from typing import NamedTuple

from ...errors import Refusal
from ...game.actions import Autoplay
from ...game.autoplay import MAX_ROLLS
from ...game.own_seat import OwnSeat
from ...game.solo import Game
from ...settings import CountSetting
from ..hosting import costly_pages
from ..responses import Query
from .handler import Form

ROLLS = CountSetting(20, page_maximum=MAX_ROLLS)
_SHOOTER = "shooter"
_RUN = re.compile(rf"([0-9]{{1,12}})\.([0-9]{{1,20}})\.([0-9]{{1,3}}|{_SHOOTER})\.(.+)")


class AutoplayRun(NamedTuple):
    #: The game's count of rolls, and its funds, when the run began.
    first_roll: int
    first_funds: int
    #: What is left to play: a number of rolls, which may be 0, or "shooter".
    left: str
    #: The version of the game that the run has reached. Any other action ends the run.
    version: str

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @property
    def is_done(self) -> bool:
        return self.left == "0"


def parse(form: Form) -> Autoplay:
    """Parse the buttons "play 20", "play shooter" and "play", which takes the typed count."""
    goal = form["do"].partition(" ")[2] or form.get("count", "").strip() or str(ROLLS.default)
    try:
        rolls = None if goal == _SHOOTER else ROLLS.from_page(goal)
    except Refusal as refusal:
        raise Refusal(f"Rolls to play: {refusal}") from None
    return Autoplay(rolls, is_paced="paced" in form)


def take_turn_if_costly(action: Autoplay) -> None:
    """Wait for a turn if the action plays several rolls in one request. Raises ServerBusy."""
    if not action.is_paced and action.rolls != 1:
        costly_pages.take_turn()


def run_in(query: Query, game: Game) -> AutoplayRun | None:
    """Return the run that the address holds, if it is what brought the game to this version."""
    match = _RUN.fullmatch(query.get("run", ""))
    if not match or match[4] != game.version:
        return None
    return AutoplayRun(int(match[1]), int(match[2]), match[3], match[4])


def run_after(query: Query, before: Game, after: OwnSeat) -> AutoplayRun:
    """Return the run once an Autoplay action has started it, or continued the one in `query`."""
    left = _SHOOTER if after.rolls_to_play is None else str(after.rolls_to_play)
    if run := run_in(query, before):
        return run._replace(left=left, version=after.version)
    return AutoplayRun(before.seat.record.rolls, before.table.funds, left, after.version)
