"""/friends: opening a table, or finding one by its code."""

from contextlib import suppress
from datetime import date
from secrets import token_hex

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectChoice, SelectField
from wtforms.validators import StopValidation

from ...engine.money import DOLLAR, dollars
from ...engine.table import Table
from ...errors import Refusal
from ...friends import seating
from ...friends.shared import Player, Shared
from ...settings import Money
from ...store.errors import Unavailable
from ..database import tables
from ..fields import HouseForm, Typed, money_field
from ..hosting.cookies import read_cookie
from ..refusals import status_of
from . import visitor

blueprint = Blueprint("friends", __name__)

_PACES = {"0": "No wait", "10": "10 seconds", "15": "15 seconds", "30": "30 seconds"}
_PACES |= {"60": "A minute"}
_SLOWEST = 600


class HostForm(HouseForm):
    name = Typed("Your name", seating.clean_name)
    dice = SelectField(
        "Dice",
        choices=[
            SelectChoice("ours", "The site throws them, and proves it fair"),
            SelectChoice("own", "We throw real dice, and type each roll once"),
        ],
        default="ours",
    )
    bankroll = money_field("Buy-in", Money(default=1_000 * DOLLAR))
    pace = SelectField(
        "Time to bet",
        choices=[SelectChoice(*pace) for pace in _PACES.items()],
        default="15",
        validate_choice=False,
    )
    deals = BooleanField("I only deal, and take no seat")

    def validate_pace(self, field: SelectField) -> None:
        if not (field.data.isascii() and field.data.isdecimal() and int(field.data) <= _SLOWEST):
            raise StopValidation(f"It is a number of seconds, up to {_SLOWEST}.")

    def validate_bankroll(self, field: Typed) -> None:
        if field.value < (least := self.minimum.value or 0):
            raise StopValidation(f"It must cover the table minimum of {dollars(least)}.")


@blueprint.route("/friends", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form, error, typed = HostForm(), None, request.args.get("code", "")
    try:
        if request.method == "POST":
            return redirect(url_for("seat.page", code=_open(form)), 303)
        if "code" in request.args:
            tables().find(code := visitor.as_typed(typed), visitor.now())
            return redirect(url_for("seat.page", code=code), 303)
    except Refusal as refusal:
        error = refusal
    own = _own_tables()
    visitor.expect_to_sit()
    page = render_template("friends.html", form=form, error=error, typed=typed[:40], own=own)
    return page, status_of(error)


def _open(form: HostForm) -> str:
    form.check()
    now, table = visitor.now(), Table(form.bankroll.value, form.house())
    seed = token_hex(32) if form.dice.data == "ours" else None
    shared = Shared.open(token_hex(16), str(date.today()), table, int(form.pace.data), seed, now)
    shared = seating.join(shared, form.name.value, visitor.holder(), now, not form.deals.data)
    return tables().open(shared, visitor.logbook(), now)


def _own_tables() -> list[tuple[str, Shared, Player | None]]:
    with suppress(Unavailable):
        codes = tables().of_holder(visitor.holder())[:5] if read_cookie("seat") else []
        found = {code: tables().find(code, visitor.now()).shared for code in codes}
        return [(code, shared, shared.held_by(visitor.holder())) for code, shared in found.items()]
    return []
