"""The one path that every action takes, at /, at /table and at a shared table."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, Protocol, TypeVar

from flask import request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...game.actions import Action, ActionRequest, only_shows
from ...game.seat_state import SeatState
from ..action_form import SentForm, SentTwice
from ..refusals import status_of
from ..responses import NextPage, Query, is_from_script, lead_to

State = TypeVar("State", bound=SeatState)
ShownState = TypeVar("ShownState", bound=SeatState, contravariant=True)
Form = Mapping[str, str]


class SeatStore(Protocol[State]):
    """Where a seat is kept: in the player's cookie, or in the database."""

    def load(self) -> State:
        """Return the seat, only to show it."""

    def load_to_change(self) -> AbstractContextManager[State]:
        """Give the seat. In the database, no other request can change it until the block ends."""

    def save(self, before: State, after: State, fingerprint: str) -> State:
        """Store `after`, with the fingerprint of the action that led to it, and return it."""


class SeatPage(Protocol[ShownState]):
    """A page that shows a seat and sends its actions."""

    def parse(self, form: Form) -> ActionRequest:
        """Return the action that the form asks for, or raise a Refusal."""

    def after_action(
        self, form: Form, action: Action, before: ShownState, after: ShownState
    ) -> NextPage:
        """Return what to show once the action is made."""

    def unchanged(self, form: Form, action: Action | None) -> Query:
        """Return what to show if this request made no action."""

    def address(self, **query: Any) -> str: ...

    def render(self, seat: ShownState, query: Query, refusal: Refusal | None = None) -> str: ...


def handle_action(store: SeatStore[State], page: SeatPage[State]) -> ResponseReturnValue:
    """Make the action in the request's form exactly once, or say why it was not made."""
    form, sent, action = request.form.to_dict(), SentForm.of_request(), None
    try:
        action, amount = page.parse(form)
        if only_shows(action):
            seat = store.load()
            return _respond(page, seat, page.after_action(form, action, seat, seat), sent.version)

        with store.load_to_change() as before:
            if sent.repeats(before.last_action):
                raise SentTwice
            before.check_version(sent.version, action)
            after = before.apply(ActionRequest(action, amount))
            after = store.save(before, after, sent.fingerprint)
    except Refusal as refusal:
        seat, query = store.load(), page.unchanged(form, action)
        if isinstance(refusal, SentTwice) and is_from_script():
            # The script sends an action again when it got no answer, so this is its success.
            return _respond(page, seat, NextPage(query), seat.last_action.version)
        return page.render(seat, query, refusal), status_of(refusal)
    return _respond(page, after, page.after_action(form, action, before, after), after.version)


def _respond(
    page: SeatPage[State], seat: State, next_page: NextPage, version: str
) -> ResponseReturnValue:
    response = lead_to(next_page, page.address, partial(page.render, seat))
    # The script gives this version to the actions that were chosen while this one was under way.
    response.headers["Seat-Version"] = version
    return response
