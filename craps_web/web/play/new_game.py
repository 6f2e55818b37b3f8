"""Starting a game at /new, with its bankroll and house rules."""

from typing import NamedTuple

from flask import Blueprint, Response, request

from ...engine.house import House
from ...engine.money import DOLLAR, dollars
from ...engine.table import STARTING_BANKROLL, Table
from ...game.play import Game
from .. import fields as forms
from .cookie import keys, load_game
from .turns import render_game, take_turn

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


@blueprint.get("/new")
def show() -> Response:
    return _page(load_game())


@blueprint.post("/new")
def start() -> Response:
    back = "/" if request.form.get("back") == "classic" else "/table"
    return take_turn(lambda game: game.start_anew(_chosen_table(game), keys()), back, _page)


def _chosen_table(game: Game) -> Table:
    choice = request.form.get("do", "")
    if choice in PRESETS:
        return PRESETS[choice].table
    if choice != "custom":
        return Table(game.first_bankroll, game.table.house)
    house = forms.house_from(request.form)
    bankroll = forms.money(request.form.get("bankroll", ""), "Bankroll")
    if bankroll < house.minimum:
        raise ValueError(f"Bankroll must cover the table minimum of {dollars(house.minimum)}.")
    return Table(bankroll, house)


def _page(game: Game, error: ValueError | None = None) -> Response:
    fields = forms.house_fields(game.table.house) | {"bankroll": str(game.first_bankroll // DOLLAR)}
    if request.form.get("do") == "custom":
        fields = {name: request.form.get(name, "") for name in fields}
    return render_game("new_game.html", game, error, presets=PRESETS, fields=fields)
