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
        if field.value < (least := self.minimum.value or 0):
            raise StopValidation(f"It must cover the table minimum of {dollars(least)}.")

    def table(self) -> Table:
        self.check()
        return Table(self.bankroll.value, self.house())


@blueprint.route("/new", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game_form, error = GameForm(), None
    game = game_form.game
    # A table's button sends its `do` beside the form's own, "custom".
    sent = request.form.getlist("do")
    choice = next((key for key in (*PRESETS, "custom") if key in sent), "")
    table = Table(game.seat.first_bankroll, game.table.house)
    present = HouseForm.form_data(table.house) | {"bankroll": str(table.bankroll // DOLLAR)}
    # A form with no word on the dice, as at the end of a game, keeps their kind.
    present["dice"] = request.form.get("dice", "own" if game.has_own_dice else "ours")
    form = (
        NewGameForm(dice=present["dice"]) if choice == "custom" else NewGameForm(None, data=present)
    )
    back = "classic" if request.values.get("back") == "classic" else "table"
    if request.method == "POST":
        try:
            if game.is_under_way:
                game_form.check_current()
            if choice == "custom":
                table = form.table()
            elif choice in PRESETS:
                table = PRESETS[choice].table
            if not form.dice.validate(form):
                raise Refusal("Dice: choose ours or your own.")
            started = game.start_next_game(table, dice_keys(), own_dice=form.dice.data == "own")
            seat = guide.carry_strategy_over(game.seat, started.seat)
            saved = OwnSeat(game_form.save(started.with_seat(seat)), dice_keys())
            left = "behind" if game.seat.active_strategy and not seat.active_strategy else None
            next_page = ClassicPage() if back == "classic" else TablePage()
            render = partial(next_page.render, saved)
            return lead_to(NextPage({"strategy": left}), next_page.address, render)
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


@blueprint.post("/new/instead")
def instead() -> ResponseReturnValue:
    give_up_newer_game()
    return redirect(url_for("classic.page"), 303)
