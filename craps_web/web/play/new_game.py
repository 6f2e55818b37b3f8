"""Starting a game at /new, with its bankroll and house rules."""

from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms.validators import StopValidation

from ...engine.house import House
from ...engine.money import DOLLAR, dollars
from ...engine.table import STARTING_BANKROLL, Table
from ...errors import Refusal
from ...game.play import Game
from ...settings import Money
from ..fields import HouseForm, Typed, money_field
from ..refusals import status_of
from .cookie import glance_at_game, keys, load_game, save_game
from .turns import check_turn, stamp

blueprint = Blueprint("new_game", __name__)


class Preset(NamedTuple):
    title: str
    about: str
    table: Table


PRESETS = {
    "practice": Preset("Practice", "The usual rules, paid to the cent.", Table()),
    "live": Preset(
        "Live table",
        "A night out: a real minimum, and payouts rounded down to the dollar.",
        Table(500 * DOLLAR, House(rounding="dollar", minimum=15 * DOLLAR, maximum=5_000 * DOLLAR)),
    ),
    "generous": Preset(
        "Generous",
        "Big odds, triple 12 in the field and the better bonus pay table.",
        Table(
            2_000 * DOLLAR,
            House(odds="10x", triple_12=True, bonus_pays="34-175", minimum=5 * DOLLAR),
        ),
    ),
    "crapless": Preset(
        "Crapless",
        "Nothing loses on the come-out, but 2, 3, 11 and 12 are points too.",
        Table(STARTING_BANKROLL, House(crapless=True)),
    ),
}


class NewGameForm(HouseForm):
    bankroll = money_field("Bankroll", Money())

    def validate_bankroll(self, field: Typed) -> None:
        if field.value < (least := self.minimum.value or 0):
            raise StopValidation(f"It must cover the table minimum of {dollars(least)}.")


@blueprint.route("/new", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game, error, choice = load_game(), None, request.form.get("do", "")
    table = Table(game.first_bankroll, game.table.house)
    present = HouseForm.data_of(table.house) | {"bankroll": str(table.bankroll // DOLLAR)}
    form = NewGameForm() if choice == "custom" else NewGameForm(None, data=present)
    back = "classic" if request.values.get("back") == "classic" else "table"
    if request.method == "POST":
        try:
            # With no game to lose, a stale tab or a double click can do no harm.
            if game.is_under_way:
                check_turn(game)
            if choice == "custom":
                form.check()
                table = Table(form.bankroll.value, form.house())
            elif choice in PRESETS:
                table = PRESETS[choice].table
            save_game(game.start_anew(table, keys()))
            return redirect(url_for(f"{back}.page"), 303)
        except Refusal as refusal:
            error = refusal
    return render_template(
        "new_game.html",
        game=game,
        stamp=stamp(game),
        error=error,
        form=form,
        presets=PRESETS,
        back=back,
    ), status_of(error)


@blueprint.post("/new/instead")
def instead() -> ResponseReturnValue:
    """Give up a game that only a newer release can open."""
    if glance_at_game() is None:
        save_game(Game.start(Table(), keys()))
    return redirect(url_for("classic.page"), 303)
