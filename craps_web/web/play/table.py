"""The player's own game at the full table, /table."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...game.actions import (
    Turn,
    act,
    is_rolling_out,
    must_confirm,
    read_action,
)
from ...game.solo import Game
from ..refusals import status_of
from ..rendering import address
from . import autoplay, seat_view, taken_back
from .answers import Told, answer
from .cookie import keys
from .hand import Hand
from .steady import steady
from .turns import is_leaving, present_game, stamp, take_turn

blueprint = Blueprint("table", __name__)


@blueprint.route("/table", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game = present_game()
    if request.method != "POST":
        return draw(game, request.args)
    # A form raises an HTTP error within for each field that it lacks, which is slow.
    form = request.form.to_dict()
    hand, button = Hand.read(form), seat_view.button_of(form)
    try:
        save = take_turn(game)
        word, _, goal = button.partition(" ")
        if word == "play":
            after, run = autoplay.play(game, goal)
            return answer(".page", draw, save(after), {"amount": hand.amount, "run": run})
        action = read_action(button, hand.tool)
        hand = hand.trying(action)
        if must_confirm(game, action):
            return answer(".page", draw, game, {"leaving": 1})
        after = save(act(game, action, seat_view.amount_for(action, button, hand), keys()))
    except Refusal as refusal:
        return _draw(game, hand, request.args, refusal), status_of(refusal)
    if is_rolling_out(after, action):
        return answer(".page", draw, after, {"leaving": 1})
    told, fragment = seat_view.told_after(action, hand, form)
    if action is Turn.UNTHROW:
        told |= taken_back.address(game.seat) | {"moved": told["moved"] or int(game.over)}
    return answer(".page", draw, after, told, fragment)


def draw(game: Game, told: Told) -> str:
    return _draw(game, Hand.read(told), told, None)


def _draw(game: Game, hand: Hand, told: Told, error: Refusal | None) -> str:
    run = autoplay.run_of(game, told)
    view = seat_view.of(game.seat, hand, told, error, game.has_own_dice, run)
    has_moved = game.over or "moved" in told or "run" in told
    return render_template(
        "table.html",
        **view,
        game=game,
        shared=None,
        here=address("table.page"),
        stamp=stamp(game),
        leaving=is_leaving(game, told),
        steady=steady(told, game.is_under_way, has_moved, view["rolled"]),
        taken_back=taken_back.sentence(told),
    )
