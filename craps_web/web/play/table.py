"""The player's own game at the full table, /table."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...game.actions import Action, ActionRequest, Autoplay, GameAction
from ...game.own_seat import OwnSeat
from ..action_form import hidden_fields
from ..fragments import address
from ..responses import NextPage, Query
from ..session.own_game import CookieStore
from . import autoplay, table_form, taken_back
from .handler import Form, handle_action
from .seat_view import seat_view
from .selection import Selection

blueprint = Blueprint("table", __name__)


@blueprint.route("/table", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if request.method == "POST":
        return handle_action(CookieStore(), TablePage())
    return TablePage().render(CookieStore().load(), request.args)


class TablePage:
    """The `SeatPage` of /table."""

    def parse(self, form: Form) -> ActionRequest:
        if form.get("do", "").partition(" ")[0] == "play":
            action = autoplay.parse(form)
            autoplay.take_turn_if_costly(action)
            return ActionRequest(action)
        return table_form.parse(form)

    def after_action(self, form: Form, action: Action, before: OwnSeat, after: OwnSeat) -> NextPage:
        if isinstance(action, Autoplay):
            run = autoplay.run_after(request.args, before.game, after)
            return NextPage({"amount": Selection.read(form).amount, "run": run})
        query, fragment = table_form.after_action(form, action)
        if action is GameAction.TAKE_BACK:
            query = {**query, **taken_back.query_for(before.game.seat)}
        return NextPage(query, fragment)

    def unchanged(self, form: Form, action: Action | None) -> Query:
        # The address may hold a run of autoplay, which goes on being shown.
        return {**request.args, **table_form.unchanged(form, action)}

    def address(self, **query: Any) -> str:
        return address("table.page", **query)

    def render(self, seat: OwnSeat, query: Query, refusal: Refusal | None = None) -> str:
        game = seat.game
        view = seat_view(game.seat, game.has_own_dice, query, refusal, autoplay.run_in(query, game))
        return render_template(
            "table.html",
            view=view._replace(taken_back=taken_back.sentence_in(query)),
            game=game,
            query=query,
            here=self.address(),
            hidden_fields=hidden_fields(seat.version),
            is_leaving="leaving" in query and game.is_under_way,
        )
