"""/t/CODE: the form to join, a player's seat, or the recap once the table has closed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...friends import advice, names, seating, standing
from ...friends.shared_seat import SharedSeat
from ...friends.shared_table import CHECK_IN_INTERVAL, Player
from ...game.actions import Action, ActionRequest, ChooseStrategy, GameAction
from ...store.errors import DatabaseUnavailable, NoTable
from ...strategy.presets import preset
from ..action_form import hidden_fields
from ..database import tables
from ..fragments import address
from ..play import table_form, taken_back
from ..play.handler import Form, handle_action
from ..play.seat_view import seat_view
from ..refusals import status_of
from ..responses import NextPage, Query
from ..session import device
from ..session.game_cookie import game_if_readable
from . import news, player_list, recap

if TYPE_CHECKING:
    from ...store.table_cache import StoredTable
    from ...store.tables import LockedTable

blueprint = Blueprint("seat", __name__, url_prefix="/t/<code>")


def no_table(error: Refusal) -> ResponseReturnValue:
    title = "No such table" if isinstance(error, NoTable) else "The table cannot be reached"
    return render_template("friends/no_table.html", title=title, error=error), status_of(error)


blueprint.register_error_handler(NoTable, no_table)
blueprint.register_error_handler(DatabaseUnavailable, no_table)


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    normalized = device.normalize_code(code)
    if normalized and normalized != code:
        return redirect(url_for(".page", code=normalized))
    store = DatabaseStore(code)
    seat = store.load()
    if seat.shared.is_closed and request.args.get("on") == "screen":
        return recap.on_big_screen(seat)
    player, visitor = seat.player, seat.visitor
    if player and (player.is_away or visitor.now > player.last_seen + CHECK_IN_INTERVAL):
        with suppress(Refusal):
            tables().change(code, visitor.now, visitor.check_in)
            seat = store.load()
    return SharedPage(code).render(seat, request.args)


@blueprint.post("")
def action(code: str) -> ResponseReturnValue:
    return handle_action(DatabaseStore(code), SharedPage(code))


@blueprint.post("/join")
def join(code: str) -> ResponseReturnValue:
    """Take a new seat by name, or take over a seat with the code that the host has read out."""
    device_hash, now, zone = device.visitor()
    try:
        if "seat_code" in request.form:
            seat_code = device.hashed(device.normalize_code(request.form["seat_code"]))
            sit = partial(seating.move_seat, code=seat_code, device_hash=device_hash, now=now)
        else:
            name = names.clean_name(request.form.get("name", ""))
            sit = partial(seating.join, name=name, device_hash=device_hash, now=now, zone=zone)
        tables().change(code, now, sit, device.logbook())
    except Refusal as refusal:
        return refused(code, refusal)
    return redirect(url_for(".page", code=code), 303)


def refused(code: str, refusal: Refusal) -> ResponseReturnValue:
    return SharedPage(code).render(DatabaseStore(code).load(), {}, refusal), status_of(refusal)


class DatabaseStore:
    """The `SeatStore` of a seat at a shared table. Make one for each request."""

    _locked: "LockedTable"

    def __init__(self, code: str) -> None:
        self._code, self._visitor = code, device.visitor()

    def load(self) -> SharedSeat:
        return self._seat_at(tables().find(self._code, self._visitor.now))

    @contextmanager
    def load_to_change(self) -> Iterator[SharedSeat]:
        with tables().lock(self._code, self._visitor.now) as self._locked:
            yield self._seat_at(self._locked.stored)

    def save(self, before: SharedSeat, after: SharedSeat, fingerprint: str) -> SharedSeat:
        return self._seat_at(self._locked.save(after.with_last_action(fingerprint).shared))

    def _seat_at(self, stored: "StoredTable") -> SharedSeat:
        return SharedSeat(self._code, stored.shared, stored.revision, self._visitor)


class SharedPage:
    """The `SeatPage` of /t/CODE."""

    def __init__(self, code: str) -> None:
        self._code = code

    def parse(self, form: Form) -> ActionRequest:
        if form.get("do") == "take-up":
            return ActionRequest(_chosen_strategy(form))
        return table_form.parse(form)

    def after_action(
        self, form: Form, action: Action, before: SharedSeat, after: SharedSeat
    ) -> NextPage:
        return table_form.after_action(form, action)

    def unchanged(self, form: Form, action: Action | None) -> Query:
        return table_form.unchanged(form, action)

    def address(self, **query: Any) -> str:
        return address("seat.page", code=self._code, **query)

    def render(self, seat: SharedSeat, query: Query, refusal: Refusal | None = None) -> str:
        shared, player = seat.shared, seat.player
        if shared.is_closed:
            return recap.render(seat, refusal)
        if player and player.is_present:
            return self._render_seat(seat, player, query, refusal)
        device.prepare_to_sit()
        return render_template(
            "friends/join.html",
            code=seat.code,
            shared=shared,
            news=news.news_for(seat.code, shared, seat.revision, seat.visitor.now),
            former_player=player,
            moved_notice=shared.player_moved_from(seat.visitor.device_hash)
            and seating.SEAT_HAS_MOVED,
            entry_url=player and recap.saved_entry_url(shared, player),
            no_seat=seating.why_no_seat(shared, seat.visitor.device_hash),
            error=refusal,
        )

    def _render_seat(
        self, seat: SharedSeat, me: Player, query: Query, refusal: Refusal | None
    ) -> str:
        shared, now = seat.shared, seat.visitor.now
        view = seat_view(me.seat, shared.has_real_dice, query, refusal)
        if not (me.is_playing and me.seat.has_rolled):
            # This player was dealt no roll yet, and is shown the table's last one.
            view = view._replace(outcome=shared.dealer.last_outcome())
        final_call = shared.roll_limit.final_call if shared.roll_limit else ""
        next_step = advice.next_step(shared, me, now) or view.next_step
        view = view._replace(next_step=f"{final_call} {next_step}".strip())
        if query.get("did", GameAction.TAKE_BACK) == GameAction.TAKE_BACK:
            view = view._replace(
                taken_back=taken_back.sentence(shared.taken_back, me.undone_changes)
            )
        table_news = news.news_for(seat.code, shared, seat.revision, now)
        return render_template(
            "friends/seat.html" if me.is_playing else "friends/dealer.html",
            view=view,
            here=self.address(),
            hidden_fields=hidden_fields(seat.version),
            is_leaving="leaving" in query,
            code=seat.code,
            shared=shared,
            me=me,
            news=table_news,
            seconds_to_wait=0 if shared.may_roll(now) else ceil(shared.may_roll_at - now),
            shooter_is_overdue=shared.shooter_is_overdue(now),
            host_is_absent=shared.host_is_absent(now) and shared.host != me.number,
            may_roll_for_shooter=shared.host == me.number
            and not (shared.has_real_dice or shared.is_shooter(me.number)),
            is_large=player_list.is_large(shared),
            place=standing.place_of(table_news.ranked, me) if shared.log else None,
            gift_notice=advice.gift_notice(shared),
            may_rebuy=seating.may_rebuy(shared, me),
        )


def _chosen_strategy(form: Form) -> ChooseStrategy:
    """The form names a preset, or else means the strategy that the player's own game follows."""
    if slug := form.get("preset"):
        return ChooseStrategy(preset(slug).strategy, None)
    game = game_if_readable()
    active = game.seat.active_strategy if game else None
    if not active:
        raise Refusal("Your own game follows no strategy. Pick one of the others.")
    return ChooseStrategy(active.strategy, active.unit)
