"""Choosing the game's strategy at /table/strategy, which is where the lab sends one too."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import TextAreaField

from ... import settings
from ...engine.money import DOLLAR
from ...engine.table import Table
from ...errors import Refusal
from ...game import guide
from ...game.following import Following
from ...game.play import Game
from ...strategy import files
from ...strategy.presets import preset, presets
from ..fields import Form, money_field
from ..refusals import status_of
from .cookie import keys, load_game
from .new_game import NewGameForm
from .turns import stamp, take_turn

blueprint = Blueprint("strategy", __name__)


class StrategyForm(Form):
    text = TextAreaField(
        "Its sentences, one a line",
        description="name: Two hits\nbet $10 on pass\nbet $30, $30, nothing on 6, 8 by hits",
    )
    unit = money_field("One unit", settings.UNIT, "10, or the minimum")


@blueprint.route("/table/strategy", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game, error, button = load_game(), None, request.form.get("do")
    present = game.following and {
        "text": game.following.strategy.text,
        "unit": game.following.unit and str(game.following.unit // DOLLAR),
    }
    form = StrategyForm(data=None if request.form else present)
    # The table and bankroll of the lab's run, if the strategy comes from one.
    run = NewGameForm() if "bankroll" in request.form else None
    is_new = button == "new" or game.over
    # The lab has given no warning, and its pages are often left open while the game goes on.
    from_lab = "from_lab" in request.form
    asking = from_lab and is_new and game.is_at_stake
    harmless = from_lab and not (game.following and game.is_at_stake)
    if request.method == "POST":
        try:
            if slug := request.form.get("preset"):
                form.text.data = files.with_name(preset(slug).strategy)
            save = None if asking else take_turn(game, harmless)
            form.check()
            chosen = _with_strategy(_new_game(game, run) if is_new else game, form)
            if save:
                save(guide.rehearse(chosen, True) if button == "rehearse" else chosen)
                return redirect(url_for("table.page"), 303)
        except Refusal as refusal:
            error, asking = refusal, False
    return render_template(
        "strategy.html",
        game=game,
        stamp=stamp(game),
        error=error,
        form=form,
        run=run if run and run.validate() else None,
        asking=asking,
        presets=presets(),
    ), status_of(error)


def _new_game(game: Game, run: NewGameForm | None) -> Game:
    table = run.table() if run else Table(game.first_bankroll, game.table.house)
    return game.start_anew(table, keys(), game.has_own_dice)


def _with_strategy(game: Game, form: StrategyForm) -> Game:
    try:
        strategy = files.from_text(form.text.data or "")
        following = Following.start(strategy, game.table.house, form.unit.value)
    except Refusal:
        form.text.errors = ["Mend it here, and send it again."]
        raise
    return guide.take_up(game, following)
