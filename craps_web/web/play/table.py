"""The player's own game at the full table, /table."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...game.actions import (
    GameAction,
    act,
    is_rolling_out,
    must_confirm,
    read_action,
)
from ...game.solo import Game
from ..refusals import status_of
from ..rendering import address
from ..responses import Query, answer
from ..session.game_cookie import keys
from ..session.own_game import is_leaving, present_game, stamp, take_turn
from . import autoplay, seat_view, taken_back
from .selection import Selection
from .steady import steady

blueprint = Blueprint("table", __name__)


@blueprint.route("/table", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game = present_game()
    if request.method != "POST":
        return draw(game, request.args)
    # A form raises an HTTP error within for each field that it lacks, which is slow.
    form = request.form.to_dict()
    selection, button = Selection.read(form), seat_view.button_of(form)
    try:
        save = take_turn(game)
        word, _, goal = button.partition(" ")
        if word == "play":
            after, run = autoplay.play(game, goal)
            return answer(".page", draw, save(after), {"amount": selection.amount, "run": run})
        action = read_action(button, selection.tool)
        selection = selection.trying(action)
        if must_confirm(game, action):
            return answer(".page", draw, game, {"leaving": 1})
        after = save(act(game, action, seat_view.amount_for(action, button, selection), keys()))
    except Refusal as refusal:
        return _draw(game, selection, request.args, refusal), status_of(refusal)
    if is_rolling_out(after, action):
        return answer(".page", draw, after, {"leaving": 1})
    query, fragment = seat_view.query_after(action, selection, form)
    if action is GameAction.UNTHROW:
        query |= taken_back.address(game.seat) | {"moved": query["moved"] or int(game.over)}
    return answer(".page", draw, after, query, fragment)


def draw(game: Game, query: Query) -> str:
    return _draw(game, Selection.read(query), query, None)


def _draw(game: Game, selection: Selection, query: Query, error: Refusal | None) -> str:
    run = autoplay.run_of(game, query)
    view = seat_view.of(game.seat, selection, query, error, game.has_own_dice, run)
    has_moved = game.over or "moved" in query or "run" in query
    return render_template(
        "table.html",
        **view,
        game=game,
        shared=None,
        here=address("table.page"),
        stamp=stamp(game),
        leaving=is_leaving(game, query),
        steady=steady(query, game.is_under_way, has_moved, view["rolled"]),
        taken_back=taken_back.sentence(query),
    )
