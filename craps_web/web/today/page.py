"""The page of one day's table, during play and at its end."""

from datetime import date
from typing import Any

from flask import render_template

from ...errors import Refusal
from ...game.actions import Action, ActionRequest, GameAction, SpotVerb
from ...today.game import DailyGame
from ...today.offers import suggestion
from ...today.standings import gap_to_lead, standings_now, status
from ..action_form import hidden_fields
from ..fragments import address, cached_macro, join_markup
from ..play import table_form
from ..play.handler import Form
from ..play.seat_view import SeatView, seat_view
from ..responses import NextPage, Query
from ..session.logbook_key import LogbookElsewhere
from ..session.timezone import player_today, player_zone
from .result import first_result_on, result_page

_draw_seat = cached_macro("today/seats.html", "seat")
_draw_runner = cached_macro("today/seats.html", "runner")


class DailyPage:
    """The `SeatPage` of /today/YYYY-MM-DD."""

    def __init__(self, day: date, has_lost_game: bool) -> None:
        self._day = day
        self._has_lost_game = has_lost_game

    def parse(self, form: Form) -> ActionRequest:
        return table_form.parse(form)

    def after_action(
        self, form: Form, action: Action, before: DailyGame, after: DailyGame
    ) -> NextPage:
        if action is GameAction.LEAVE:
            return NextPage({})
        return table_form.after_action(form, action)

    def unchanged(self, form: Form, action: Action | None) -> Query:
        return table_form.unchanged(form, action)

    def address(self, **query: Any) -> str:
        return address("today.table", day=self._day.isoformat(), **query)

    def render(self, seat: DailyGame, query: Query, refusal: Refusal | None = None) -> str:
        game = seat
        view = seat_view(game.seat, False, query, refusal)
        variables: dict[str, Any] = {"view": view, "result": None}
        if game.is_over:
            variables["result"] = result_page(game)
        elif game.unfinished:
            variables["first_result"] = first_result_on(self._day)
        else:
            variables |= self._during_play(game, view)
        return render_template(
            "today.html",
            game=game,
            today=player_today(),
            is_zone_known=player_zone() is not None,
            here=self.address(),
            hidden_fields=hidden_fields(game.version),
            is_elsewhere=isinstance(refusal, LogbookElsewhere),
            is_leaving=game.unfinished is not None,
            **variables,
        )

    def _during_play(self, game: DailyGame, view: SeatView) -> dict[str, Any]:
        rows, rolled = standings_now(game), game.progress.rolled
        reason, offer = suggestion(game, gap_to_lead(rows))
        status_line = status(game, rows)
        is_explaining = view.selection.tool is SpotVerb.EXPLAIN
        view = view._replace(
            next_step=reason,
            # This table's one offer replaces the dealer's usual offers.
            offers={"A": offer} if offer else {},
            lesson=view.lesson if is_explaining or not offer else None,
            bet_to_adjust=None if offer else view.bet_to_adjust,
        )
        if view.has_just_rolled:
            spoken = [view.news, status_line, game.progress.final_call]
            view = view._replace(news=" ".join(filter(None, spoken)))
        seats = (
            _draw_seat(
                *row[:5],
                row.rival and row.rival.preset,
                row.rival.tables[rolled].bets if row.rival else (),
            )
            for row in rows
        )
        is_new = not game.is_under_way
        return {
            "view": view,
            "status": status_line,
            "seats": join_markup(seats),
            "runners": join_markup(_draw_runner(row.name, row.funds, row.number) for row in rows),
            "has_lost_game": self._has_lost_game and is_new,
            "first_result": first_result_on(self._day) if is_new else None,
        }
