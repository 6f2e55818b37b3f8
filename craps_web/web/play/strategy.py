"""Choosing the game's strategy at /table/strategy. The lab's Play buttons post here too."""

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
from ...game.active_strategy import ActiveStrategy, GoalAndLimit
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
        "The strategy, one sentence per line",
        description="name: Two hits\nbet $10 on pass\nbet $30, $30, nothing on 6, 8 by hits",
    )
    unit = money_field("One unit", settings.UNIT, "10, or the minimum")
    # These two arrive with a rehearsal of a plan, and stay in hidden fields.
    plan_goal = money_field("The plan's goal", settings.WIN_GOAL, "none")
    plan_limit = money_field("The plan's loss limit", settings.LOSS_LIMIT, "none")


@blueprint.route("/table/strategy", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game_form = GameForm()
    game = game_form.game
    form = StrategyForm(data=None if request.form else _form_data(game.seat.active_strategy))
    if request.method != "POST":
        try:
            if token := request.args.get("strategy"):
                form.text.data = files.for_editing(files.from_link(token))
        except Refusal as refusal:
            return _render(game, form, error=refusal)
        return _render(game, form)

    lab_table = _lab_table() if "bankroll" in request.form else None
    starts_new_game = _starts_new_game(game, lab_table)
    # The lab's page does not warn that it may end the current game, so this page asks first.
    must_confirm = "from_lab" in request.form and starts_new_game and game.is_under_way
    try:
        _fill_in_preset(form)
        if not must_confirm and _needs_current_page(game):
            game_form.check_current()
        form.check()
        target = _new_game(game, lab_table) if starts_new_game else game
        seat = _with_strategy(target.seat, form, _unit(form, lab_table, target.table.house))
        if must_confirm:
            return _render(game, form, lab_table, must_confirm=True)
        if request.form.get("do") == "rehearse" or "rehearse" in request.form:
            seat = guide.rehearse(seat, True)
        game_form.save(target.with_seat(seat))
    except Refusal as refusal:
        return _render(game, form, lab_table, error=refusal)
    keeps_own_dice = starts_new_game and game.has_own_dice
    return redirect(url_for("table.page", kept="dice" if keeps_own_dice else None), 303)


def _render(
    game: Game,
    form: StrategyForm,
    lab_table: NewGameForm | None = None,
    must_confirm: bool = False,
    error: Refusal | None = None,
) -> ResponseReturnValue:
    offers_new_game = must_confirm or lab_table is not None
    return render_template(
        "strategy.html",
        game=game,
        is_deleted=offers_new_game and saved_game.look_up(game).is_deleted,
        hidden_fields=game_fields(game),
        error=error,
        form=form,
        lab_table=lab_table if lab_table and lab_table.validate() else None,
        must_confirm=must_confirm,
        presets=presets(),
    ), status_of(error)


def _form_data(active: ActiveStrategy | None) -> dict[str, str | None] | None:
    if active is None:
        return None
    unit = str(active.unit // DOLLAR) if active.unit else None
    return {"text": files.for_editing(active.strategy.text), "unit": unit}


def _starts_new_game(game: Game, lab_table: NewGameForm | None) -> bool:
    if request.form.get("do") == "new" or game.is_over:
        return True
    return lab_table is not None and not game.is_under_way


def _needs_current_page(game: Game) -> bool:
    """Whether to refuse a form from a stale page.

    The lab's pages are often left open during play. Their forms are therefore accepted when
    stale, unless they would replace the strategy of a game that is under way.
    """
    if "from_lab" not in request.form:
        return True
    return game.seat.active_strategy is not None and game.is_under_way


def _fill_in_preset(form: StrategyForm) -> None:
    # `play` comes first, because the lab's form also sends `preset` for each ticked strategy.
    if slug := request.form.get("play") or request.form.get("preset"):
        form.text.data = files.text_with_name(preset(slug).strategy)


def _lab_table() -> NewGameForm:
    """Return a form that holds the house rules and the bankroll that were chosen in the lab."""
    return NewGameForm(None, data=RunForm.read(request.form).data)


def _unit(form: StrategyForm, lab_table: NewGameForm | None, house: House) -> int | None:
    """Return the typed unit, or else the lab's unit if it is larger than this house's, or None."""
    if form.unit.value or not (lab_table and lab_table.validate()):
        return cast(int | None, form.unit.value)
    lab_unit = unit_for(lab_table.house())
    return lab_unit if lab_unit > unit_for(house) else None


def _new_game(game: Game, lab_table: NewGameForm | None) -> Game:
    table = lab_table.table() if lab_table else Table(game.seat.first_bankroll, game.table.house)
    return game.start_next_game(table, dice_keys(), game.has_own_dice)


def _with_strategy(seat: Seat, form: StrategyForm, unit: int | None) -> Seat:
    try:
        strategy = files.from_text(form.text.data or "", house=seat.table.house, unit=unit)
        active = ActiveStrategy.start(strategy, seat.table.house, unit)
    except Refusal:
        form.text.errors = ["Fix it here, and try again."]
        raise
    goal, limit = form.plan_goal.value, form.plan_limit.value
    if goal or limit:
        active = active._replace(goal_and_limit=GoalAndLimit(seat.table.funds, goal, limit))
    return guide.set_strategy(seat, active)
