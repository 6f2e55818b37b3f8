"""Starting a game at /new, with its bankroll and house rules."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField
from wtforms.validators import StopValidation

from ...engine.money import DOLLAR, dollars
from ...engine.table import Table
from ...errors import Refusal
from ...game import guide
from ...game.own_seat import OwnSeat
from ...game.solo import Game
from ...game.table_presets import PRESETS
from ...settings import MoneySetting
from ..fields import HouseForm, ParsedField, money_field
from ..refusals import status_of
from ..responses import NextPage, lead_to
from ..session import saved_game
from ..session.game_cookie import dice_keys, give_up_newer_game
from ..session.own_game import GameForm, game_fields
from .classic import ClassicPage
from .table import TablePage

blueprint = Blueprint("new_game", __name__)


class NewGameForm(HouseForm):
    bankroll = money_field("Bankroll", MoneySetting())
    dice = SelectField(
        "Dice",
        choices=[
            SelectChoice("ours", "Throw the dice for me"),
            SelectChoice("own", "I throw real dice, and type them in"),
        ],
        default="ours",
    )

    def validate_bankroll(self, field: ParsedField) -> None:
        minimum = self.minimum.value or 0
        if field.value < minimum:
            raise StopValidation(f"It must cover the table minimum of {dollars(minimum)}.")

    def table(self) -> Table:
        self.check()
        return Table(self.bankroll.value, self.house())


@blueprint.route("/new", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game_form = GameForm()
    game = game_form.game
    choice = _table_choice()
    form = _form_for(game, choice)
    back = "classic" if request.values.get("back") == "classic" else "table"
    error = None
    if request.method == "POST":
        try:
            return _start_game(game_form, form, choice, back)
        except Refusal as refusal:
            error = refusal
    return render_template(
        "new_game.html",
        game=game,
        is_deleted=saved_game.look_up(game).is_deleted,
        hidden_fields=game_fields(game),
        error=error,
        form=form,
        presets=PRESETS,
        back=back,
    ), status_of(error)


def _table_choice() -> str:
    """Return the key of the chosen preset, "custom", or "" to keep the current table."""
    # The form always sends do=custom. A preset's button sends a second `do`, which wins.
    sent = request.form.getlist("do")
    return next((key for key in (*PRESETS, "custom") if key in sent), "")


def _form_for(game: Game, choice: str) -> NewGameForm:
    """Return the form as it was sent for a custom table, or else filled in from the game."""
    # The form at the end of a game has no field for the dice, so their kind stays the same.
    dice = request.form.get("dice", "own" if game.has_own_dice else "ours")
    if choice == "custom":
        return NewGameForm(dice=dice)
    bankroll = str(game.seat.first_bankroll // DOLLAR)
    data = HouseForm.form_data(game.table.house) | {"bankroll": bankroll, "dice": dice}
    return NewGameForm(None, data=data)


def _chosen_table(game: Game, form: NewGameForm, choice: str) -> Table:
    if choice == "custom":
        return form.table()
    if choice in PRESETS:
        return PRESETS[choice].table
    return Table(game.seat.first_bankroll, game.table.house)


def _start_game(
    game_form: GameForm, form: NewGameForm, choice: str, back: str
) -> ResponseReturnValue:
    """Replace the game with a new one, and lead to the page that `back` names."""
    old = game_form.game
    if old.is_under_way:
        game_form.check_current()
    table = _chosen_table(old, form, choice)
    if not form.dice.validate(form):
        raise Refusal("Dice: choose the site's dice or your own.")
    new = old.start_next_game(table, dice_keys(), own_dice=form.dice.data == "own")
    seat = guide.carry_strategy_over(old.seat, new.seat)
    saved = OwnSeat(game_form.save(new.with_seat(seat)), dice_keys())

    was_strategy_dropped = old.seat.active_strategy and not seat.active_strategy
    query = {"strategy": "behind" if was_strategy_dropped else None}
    next_page = ClassicPage() if back == "classic" else TablePage()
    return lead_to(NextPage(query), next_page.address, partial(next_page.render, saved))


@blueprint.post("/new/instead")
def instead() -> ResponseReturnValue:
    """Discard a game that a later release stored, so that a new game can start."""
    give_up_newer_game()
    return redirect(url_for("classic.page"), 303)
