"""/t/CODE: the way in, a player's seat, and the recap once the table has closed."""

from contextlib import suppress
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...errors import Refusal
from ...friends import seating
from ...friends.shared_table import SEEN_EVERY, Player, SharedTable
from ...game.actions import BetsAction, GameAction
from ...store.errors import NoTable, Unavailable
from ..database import tables
from ..play import seat_view, taken_back
from ..play.selection import Selection
from ..play.steady import steady
from ..refusals import status_of
from ..rendering import address
from ..responses import Query, answer
from ..session import device
from ..session.own_game import stamp_of
from ..session.timezone import player_zone_name
from . import news, presses, recap

if TYPE_CHECKING:
    from ...store.tables import StoredTable

blueprint = Blueprint("seat", __name__, url_prefix="/t/<code>")

_DEALT = Markup('<input type="hidden" name="dealt" value="%d">')


def no_table(error: Refusal) -> ResponseReturnValue:
    title = "No such table" if isinstance(error, NoTable) else "The table cannot be reached"
    return render_template("friends/none.html", title=title, error=error), status_of(error)


blueprint.register_error_handler(NoTable, no_table)
blueprint.register_error_handler(Unavailable, no_table)


@blueprint.get("")
def page(code: str) -> ResponseReturnValue:
    if code != (plain := device.as_typed(code)) and plain:
        return redirect(url_for(".page", code=plain))
    found = tables().find(code, now := device.now())
    player = found.shared.held_by(device.holder())
    if player and (player.is_away or now > player.last_seen + SEEN_EVERY):
        with suppress(Refusal):
            found = tables().change(code, now, lambda was: was.with_player(device.acting(was)))
    return draw(code, found, request.args)


@blueprint.post("")
def press(code: str) -> ResponseReturnValue:
    form = request.form.to_dict()
    selection, button = Selection.read(form), seat_view.button_of(form)
    try:
        call = presses.read_press(button, selection.tool)
        action = BetsAction.HOLD if isinstance(call, presses.Call) else call
        selection = selection.trying(action)
        if call in (BetsAction.HOLD, GameAction.CASH_OUT):
            found = tables().find(code, device.now())
        else:
            amount = seat_view.amount_for(action, button, selection)
            made = partial(presses.pressed, code, call, amount, form)
            found = tables().change(code, device.now(), made)
    except (NoTable, Unavailable):
        raise
    except Refusal as refusal:
        found = tables().find(code, device.now())
        return draw(code, found, request.args, refusal, selection), status_of(refusal)
    query, fragment = seat_view.query_after(action, selection, form)
    query |= {"leaving": int(action is GameAction.CASH_OUT)}
    return answer(".page", partial(draw, code), found, query, fragment, code=code)


@blueprint.post("/join")
def join(code: str) -> ResponseReturnValue:
    now, holder, typed = device.now(), device.holder(), request.form.get("seat_code")
    try:
        if typed is None:
            name = seating.clean_name(request.form.get("name", ""))
            sit = partial(seating.join, name=name, holder=holder, now=now, zone=player_zone_name())
        else:
            secret = device.hashed(device.as_typed(typed))
            sit = partial(seating.take_over, code=secret, holder=holder, now=now)
        tables().change(code, now, sit, device.logbook())
    except (NoTable, Unavailable):
        raise
    except Refusal as refusal:
        return draw(code, tables().find(code, now), {}, refusal), status_of(refusal)
    return redirect(url_for(".page", code=code), 303)


def draw(
    code: str,
    found: "StoredTable",
    query: Query,
    error: Refusal | None = None,
    selection: Selection | None = None,
) -> str:
    shared = found.shared
    player = shared.held_by(device.holder())
    if shared.is_closed:
        return recap.draw(code, shared, player, error)
    if player and player.is_in:
        return _draw_seat(code, found, player, query, error, selection or Selection.read(query))
    device.expect_to_sit()
    return render_template(
        "friends/join.html",
        code=code,
        shared=shared,
        was=player,
        kept=player and recap.kept_at(shared, player),
        no_seat=seating.why_no_seat(shared, device.holder()),
        error=error,
    )


def _draw_seat(
    code: str,
    found: "StoredTable",
    me: Player,
    query: Query,
    error: Refusal | None,
    selection: Selection,
) -> str:
    shared, now = found.shared, device.now()
    view: dict[str, Any] = seat_view.of(me.seat, selection, query, error, shared.has_real_dice)
    if not (me.plays and me.seat.before):
        view["outcome"] = shared.dealer.last_outcome()
    is_news = query.get("did", GameAction.UNTHROW) == GameAction.UNTHROW
    if not seat_view.tells_of_a_change(query):
        view["next_step"] = _next_step(shared, me, now) or view["next_step"]
    return render_template(
        "table.html" if me.plays else "friends/dealer.html",
        **view,
        game=None,
        code=code,
        shared=shared,
        me=me,
        here=address("seat.page", code=code),
        stamp=stamp_of(presses.turn_of(code, me)) + _DEALT % shared.dice_version,
        news=news.of(code, found, now),
        leaving="leaving" in query,
        steady=steady(query, True, "moved" in query, view["rolled"]),
        taken_back=taken_back.words(shared.taken_back, me.undone) if is_news else None,
        wait=0 if shared.may_roll(now) else ceil(shared.free_at - now),
        is_held_up=shared.is_held_up(now),
        lacks_a_host=shared.lacks_a_host(now) and shared.host != me.number,
        may_rebuy=seating.may_rebuy(shared, me),
    )


def _next_step(shared: SharedTable, me: Player, now: float) -> str | None:
    """Where the advice of solo play does not fit."""
    shooter, table = shared.shooter, me.seat.table
    if not table.bets and table.bankroll < table.house.minimum:
        return "You have too little for the line. You can buy in again."
    if len(shared.players) == 1 and not shared.log and not table.bets:
        return "Your table is open. Press Invite to bring your friends in."
    if shooter is None or shooter is me:
        return None
    if shared.is_held_up(now) and not shared.has_real_dice:
        return f"{shooter.name} has not rolled for a minute."
    if me.is_ready:
        return f"You are ready, and {shooter.name} shoots."
    then = "enter the dice when they fall" if shared.may_type(me) else "press Ready"
    if table.point is None:
        return f"Coming out: bet the Pass line if you like, then {then}."
    wants_odds = table.stake("pass") and not table.stake("pass_odds")
    return f"{'Take odds' if wants_odds else 'Add bets'} if you like, then {then}."
