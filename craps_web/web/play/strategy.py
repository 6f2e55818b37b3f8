"""Choosing the game's strategy at /table/strategy, which is where the lab sends one too."""

from typing import cast

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import TextAreaField

from ... import settings
from ...engine.house import House
from ...engine.money import DOLLAR
from ...engine.table import Table
from ...errors import Refusal
from ...game import guide
from ...game.active_strategy import ActiveStrategy
from ...game.seat import Seat
from ...game.solo import Game
from ...strategy import files
from ...strategy.presets import preset, presets
from ...strategy.stakes import unit_for
from ..fields import BaseForm, money_field
from ..lab.form import RunForm
from ..refusals import status_of
from ..session import saved_game
from ..session.game_cookie import dice_keys
from ..session.own_game import GameForm, game_fields
from .new_game import NewGameForm

blueprint = Blueprint("strategy", __name__)


class StrategyForm(BaseForm):
    text = TextAreaField(
        "Its sentences, one a line",
        description="name: Two hits\nbet $10 on pass\nbet $30, $30, nothing on 6, 8 by hits",
    )
    unit = money_field("One unit", settings.UNIT, "10, or the minimum")


@blueprint.route("/table/strategy", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game_form, error, button = GameForm(), None, request.form.get("do")
    game = game_form.game
    present = game.seat.active_strategy and {
        "text": game.seat.active_strategy.strategy.text,
        "unit": game.seat.active_strategy.unit and str(game.seat.active_strategy.unit // DOLLAR),
    }
    form = StrategyForm(data=None if request.form else present)
    run = _lab_table() if "bankroll" in request.form else None
    is_new = button == "new" or game.is_over or bool(run and not game.is_under_way)
    # The lab has given no warning, and its pages are often left open while the game goes on.
    from_lab = "from_lab" in request.form
    asking = from_lab and is_new and game.is_under_way
    harmless = from_lab and not (game.seat.active_strategy and game.is_under_way)
    if request.method == "POST":
        try:
            # Play sends the lab's whole form, in which `preset` names those that are ticked.
            if slug := request.form.get("play") or request.form.get("preset"):
                form.text.data = files.text_with_name(preset(slug).strategy)
            if not (asking or harmless):
                game_form.check_current()
            form.check()
            chosen = _new_game(game, run) if is_new else game
            seat = _with_strategy(chosen.seat, form, _unit(form, run, chosen.table.house))
            if not asking:
                rehearsing = button == "rehearse" or "rehearse" in request.form
                game_form.save(chosen.with_seat(guide.rehearse(seat, True) if rehearsing else seat))
                kept = "dice" if is_new and game.has_own_dice else None
                return redirect(url_for("table.page", kept=kept), 303)
        except Refusal as refusal:
            error, asking = refusal, False
    return render_template(
        "strategy.html",
        game=game,
        is_deleted=bool(asking or run) and saved_game.look_up(game).is_deleted,
        hidden_fields=game_fields(game),
        error=error,
        form=form,
        run=run if run and run.validate() else None,
        asking=asking,
        presets=presets(),
    ), status_of(error)


def _lab_table() -> NewGameForm:
    """The table and bankroll that were chosen in the lab."""
    return NewGameForm(None, data=RunForm.read(request.form).data)


def _unit(form: StrategyForm, run: NewGameForm | None, house: House) -> int | None:
    """The one typed, or else the lab's, where its table made that more than this one would."""
    if form.unit.value or not (run and run.validate()):
        return cast(int | None, form.unit.value)
    return unit if (unit := unit_for(run.house())) > unit_for(house) else None


def _new_game(game: Game, run: NewGameForm | None) -> Game:
    table = run.table() if run else Table(game.seat.first_bankroll, game.table.house)
    return game.start_next_game(table, dice_keys(), game.has_own_dice)


def _with_strategy(seat: Seat, form: StrategyForm, unit: int | None) -> Seat:
    try:
        strategy = files.from_text(form.text.data or "", house=seat.table.house, unit=unit)
        active = ActiveStrategy.start(strategy, seat.table.house, unit)
    except Refusal:
        form.text.errors = ["Mend it here, and send it again."]
        raise
    return guide.set_strategy(seat, active)
