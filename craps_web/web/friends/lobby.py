"""/friends: opening a table, or finding one by its code."""

from contextlib import suppress
from secrets import token_hex

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectChoice, SelectField
from wtforms.validators import StopValidation

from ...engine.money import DOLLAR
from ...engine.table import Table
from ...errors import Refusal
from ...friends import dealing, names, seating
from ...friends.shared_table import Player, SharedTable
from ...settings import CountSetting, MoneySetting
from ...store.errors import DatabaseUnavailable
from ..database import tables
from ..fields import ParsedField, money_field
from ..hosting import rate_limits
from ..hosting.cookies import read_cookie
from ..play.new_game import NewGameForm
from ..refusals import status_of
from ..session import device
from ..session.timezone import player_today

blueprint = Blueprint("friends", __name__)

_PACES = {
    "0": "No wait",
    "10": "10 seconds",
    "15": "15 seconds",
    "30": "30 seconds",
    "60": "A minute",
}
_MAX_PACE = 600
_MAX_SHOWN_CODE = 40
_MAX_LISTED_TABLES = 5
_TOURNAMENT_ROLLS = CountSetting(30, page_maximum=dealing.MAX_ROLLS)


class HostForm(NewGameForm):
    name = ParsedField("Your name", names.clean_name)
    bankroll = money_field("Buy-in", MoneySetting(default=1_000 * DOLLAR))
    pace = SelectField(
        "Time to bet",
        choices=[SelectChoice(*pace) for pace in _PACES.items()],
        default="15",
        validate_choice=False,
    )
    deals = BooleanField("I only deal, and take no seat")
    rolls = ParsedField(
        "Rolls in the tournament",
        _TOURNAMENT_ROLLS.from_page,
        optional=True,
        description=f"such as {_TOURNAMENT_ROLLS.default}",
    )
    rebuys = BooleanField("Allow rebuys in the tournament")

    def validate_pace(self, field: SelectField) -> None:
        if not (field.data.isascii() and field.data.isdecimal() and int(field.data) <= _MAX_PACE):
            raise StopValidation(f"It must be a number of seconds, up to {_MAX_PACE}.")


@blueprint.route("/friends", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form = HostForm(minimum="5", rounding="dollar", rolls=request.args.get("rolls", ""))
    typed_code = request.args.get("code", "")
    error = None
    try:
        if request.method == "POST":
            return redirect(url_for("seat.page", code=_open(form)), 303)
        if "code" in request.args:
            code = device.normalize_code(typed_code)
            # This raises NoTable for a wrong code, so that the player can correct it here.
            tables().find(code, device.now())
            return redirect(url_for("seat.page", code=code), 303)
    except Refusal as refusal:
        error = refusal
    own_tables = _own_tables()
    device.prepare_to_sit()
    page = render_template(
        "friends.html",
        form=form,
        error=error,
        typed_code=typed_code[:_MAX_SHOWN_CODE],
        own_tables=own_tables,
    )
    return page, status_of(error)


def _open(form: HostForm) -> str:
    """Open a table with the host seated at it, and return its code."""
    table = form.table()
    seed = token_hex(32) if form.dice.data == "ours" else None
    shared = empty_table(table, int(form.pace.data), seed)._replace(
        tournament_rolls=form.rolls.value, allows_rebuys=form.rebuys.data or not form.rolls.value
    )
    return open_with_host(shared, form.name.value, is_playing=not form.deals.data)


def empty_table(table: Table, pace: int, seed: str | None) -> SharedTable:
    return SharedTable.open(token_hex(16), str(player_today()), table, pace, seed, device.now())


def open_with_host(shared: SharedTable, name: str, is_playing: bool) -> str:
    """Store a new table with the visitor as its host, and return its code."""
    device_hash, now, zone = device.visitor()
    shared = seating.join(shared, name, device_hash, now, is_playing, zone)
    rate_limits.spend(rate_limits.TABLES)
    return tables().open(shared, device.logbook(), now)


def _own_tables() -> list[tuple[str, SharedTable, Player | None]]:
    """Return the code, the table and this device's player, for the device's most recent tables."""
    with suppress(DatabaseUnavailable):
        codes = (
            tables().codes_for_device(device.token_hash())[:_MAX_LISTED_TABLES]
            if read_cookie("seat")
            else []
        )
        found = {code: tables().find(code, device.now()).shared for code in codes}
        return [
            (code, shared, shared.player_on_device(device.token_hash()))
            for code, shared in found.items()
        ]
    return []
