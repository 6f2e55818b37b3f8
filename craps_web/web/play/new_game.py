"""Starting a game at /new, with its bankroll and house rules."""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField
from wtforms.validators import StopValidation

from ...engine.house import LIVE, House
from ...engine.money import DOLLAR, dollars
from ...engine.table import STARTING_BANKROLL, Table
from ...errors import Refusal
from ...game import guide
from ...settings import Money
from ..fields import HouseForm, Typed, money_field
from ..refusals import status_of
from ..responses import answer
from ..session import saved_game
from ..session.game_cookie import give_up_newer_game, keys
from ..session.own_game import present_game, stamp, take_turn
from . import classic
from . import table as full_table

blueprint = Blueprint("new_game", __name__)


class TablePreset(NamedTuple):
    title: str
    about: str
    table: Table


PRESETS = {
    "practice": TablePreset("Practice", "The usual rules, paid to the cent.", Table()),
    "live": TablePreset(
        "Live table",
        "A night out: a real minimum, and payouts rounded down to the dollar.",
        Table(500 * DOLLAR, LIVE),
    ),
    "generous": TablePreset(
        "Generous",
        "Big odds, triple 12 in the field and the better bonus pay table.",
        Table(
            2_000 * DOLLAR,
            House(odds="10x", triple_12=True, bonus_pays="34-175", minimum=5 * DOLLAR),
        ),
    ),
    "crapless": TablePreset(
        "Crapless",
        "Nothing loses on the come-out, but 2, 3, 11 and 12 are points too.",
        Table(STARTING_BANKROLL, House(crapless=True)),
    ),
}


class NewGameForm(HouseForm):
    bankroll = money_field("Bankroll", Money())
    dice = SelectField(
        "Dice",
        choices=[
            SelectChoice("ours", "Throw the dice for me"),
            SelectChoice("own", "I throw real dice, and type them in"),
        ],
        default="ours",
    )

    def validate_bankroll(self, field: Typed) -> None:
        if field.value < (least := self.minimum.value or 0):
            raise StopValidation(f"It must cover the table minimum of {dollars(least)}.")

    def table(self) -> Table:
        self.check()
        return Table(self.bankroll.value, self.house())


@blueprint.route("/new", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game, error = present_game(), None
    # A table's button sends its `do` beside the form's own, "custom".
    sent = request.form.getlist("do")
    choice = next((key for key in (*PRESETS, "custom") if key in sent), "")
    table = Table(game.seat.first_bankroll, game.table.house)
    present = HouseForm.data_of(table.house) | {"bankroll": str(table.bankroll // DOLLAR)}
    # A form with no word on the dice, as at the end of a game, keeps their kind.
    present["dice"] = request.form.get("dice", "own" if game.has_own_dice else "ours")
    form = (
        NewGameForm(dice=present["dice"]) if choice == "custom" else NewGameForm(None, data=present)
    )
    back = "classic" if request.values.get("back") == "classic" else "table"
    if request.method == "POST":
        try:
            save = take_turn(game, harmless=not game.is_under_way)
            if choice == "custom":
                table = form.table()
            elif choice in PRESETS:
                table = PRESETS[choice].table
            if not form.dice.validate(form):
                raise Refusal("Dice: choose ours or your own.")
            started = game.start_anew(table, keys(), own_dice=form.dice.data == "own")
            seat = guide.bring_along(game.seat, started.seat)
            started = save(started.with_seat(seat))
            left = "behind" if game.seat.following and not seat.following else None
            draw = classic.draw if back == "classic" else full_table.draw
            return answer(f"{back}.page", draw, started, {"strategy": left})
        except Refusal as refusal:
            error = refusal
    return render_template(
        "new_game.html",
        game=game,
        is_deleted=saved_game.look_up(game).is_deleted,
        stamp=stamp(game),
        error=error,
        form=form,
        presets=PRESETS,
        back=back,
    ), status_of(error)


@blueprint.post("/new/instead")
def instead() -> ResponseReturnValue:
    give_up_newer_game()
    return redirect(url_for("classic.page"), 303)
