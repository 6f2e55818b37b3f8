"""All that the page of the full table shows of a seat, alone or with friends."""

from typing import NamedTuple

from flask import request
from markupsafe import Markup

from ...coach import advice
from ...engine import placing
from ...engine.house import House
from ...engine.money import DOLLAR
from ...engine.spots import Spot
from ...engine.table import Outcome
from ...errors import Refusal, excerpt
from ...game.actions import BetsAction, GameAction, SpotVerb
from ...game.seat import Seat
from ..fragments import cached, cached_macro, join_markup
from ..responses import Query
from . import cards, felt, prompts
from .autoplay import AutoplayRun
from .felt import Felt
from .selection import CHIPS, Selection

_FIRST_CHIP = 10
_RECENT_ROLLS = 12
_CHANGES_OF_SEVERAL_BETS = frozenset(BetsAction) - {BetsAction.NONE}

# Most of the page is the same from one action to the next, so these fragments are cached.
_draw_tray = cached_macro("table/controls.html", "tray")
_draw_tools = cached_macro("table/controls.html", "tools")
_draw_moves = cached_macro("table/controls.html", "moves")
_draw_prospect = cached_macro("table/bets.html", "prospect")
_draw_bet_row = cached_macro("table/bets.html", "row")
_draw_card = cached_macro("table/bets.html", "card")
_draw_recent_roll = cached_macro("table/bets.html", "recent")
_draw_result = cached_macro("parts/history.html", "account_line")


class SeatView(NamedTuple):
    seat: Seat
    has_real_dice: bool
    selection: Selection
    refusal: Refusal | None
    #: The refused form, so that what was typed can be corrected. It is empty otherwise.
    typed: Query

    #: The last roll's outcome, and whether the last action was that roll.
    outcome: Outcome | None
    has_just_rolled: bool
    felt: Felt
    menu: cards.SpotMenu | None
    #: What the seat's strategy wants.
    prompt: prompts.Prompt | None

    # The hint shows the first of these that there is, or else the prompt or the next step.
    odds_lowered: str | None
    lesson: Markup | None
    taken_back: str | None
    next_step: str

    # The hint's button offers the first of these that there is.
    #: The stake of a bet that has just been made proper.
    proper_stake: int
    bet_to_adjust: cards.SpotCard | None
    winner_to_press: Spot | None

    # Finished fragments of the page.
    results: Markup
    bet_rows: Markup
    recent_rolls: Markup
    shooters_rolls: Markup
    prospects: Markup
    tray: Markup
    tools: Markup
    moves: Markup


def seat_view(
    seat: Seat,
    has_real_dice: bool,
    query: Query,
    refusal: Refusal | None,
    run: AutoplayRun | None = None,
) -> SeatView:
    table, outcome = seat.table, seat.last_outcome()
    selection, last_action = Selection.read(query), query.get("did")
    typed: Query = request.form if refusal else {}
    has_just_rolled = last_action == GameAction.ROLL
    # A roll's wins and losses are marked on the felt until the player changes a bet.
    marked_outcome = outcome if seat.just_rolled else None

    menu = cards.menu(seat, selection.menu) if selection.menu else None
    prompt = prompts.prompt(seat, run)
    wanted_changes = prompt.changes if prompt else ()
    drawn = felt.draw(
        table, marked_outcome, selection.at, bool(refusal) and not menu, wanted_changes
    )
    is_prompting = wanted_changes and selection.tool is not SpotVerb.EXPLAIN
    card = None if has_just_rolled or is_prompting else cards.card(table, selection.at)
    amount = selection.amount or str(max(_FIRST_CHIP, table.house.minimum // DOLLAR))
    latest_first = reversed(seat.record.history[-_RECENT_ROLLS:])
    recent_rolls = [_draw_recent_roll(entry.dice) for entry in latest_first]
    return SeatView(
        seat=seat,
        has_real_dice=has_real_dice,
        selection=selection,
        refusal=refusal,
        typed=typed,
        outcome=outcome,
        has_just_rolled=has_just_rolled,
        felt=drawn,
        menu=menu,
        prompt=prompt,
        odds_lowered=None if refusal else _odds_lowered(seat, selection),
        lesson=_draw_card(card) if card else None,
        taken_back=None,
        next_step=_next_step(seat, last_action),
        proper_stake=table.stake(selection.at) if last_action == SpotVerb.PROPER else 0,
        bet_to_adjust=card if card and card.status else None,
        winner_to_press=(
            cards.winner_to_press(marked_outcome) if marked_outcome and not prompt else None
        ),
        results=results_of(outcome),
        bet_rows=join_markup(map(_draw_bet_row, drawn.statuses.values())),
        recent_rolls=join_markup(recent_rolls),
        shooters_rolls=join_markup(recent_rolls[: seat.record.hand]),
        prospects=join_markup(map(_draw_prospect, advice.prospects(table))),
        tray=_draw_tray(CHIPS, amount, not has_real_dice),
        tools=_draw_tools(selection.tool),
        moves=_moves(table.house, excerpt(typed.get("total", ""))),
    )


def results_of(outcome: Outcome | None) -> Markup:
    """Return a list item for each bet that the roll affected."""
    return join_markup(map(_draw_result, outcome.results if outcome else ()))


def reports_a_change(query: Query) -> bool:
    """Whether the hint says what the last action did to the bets, and so gives no advice."""
    return query.get("did") in (*_CHANGES_OF_SEVERAL_BETS, GameAction.UNDO)


@cached
def _moves(house: House, typed_total: str) -> Markup:
    inside = placing.usual_totals(placing.INSIDE, house)
    across = placing.usual_totals(house.points, house)
    return _draw_moves(tuple(inside), tuple(across), typed_total)


def _odds_lowered(seat: Seat, selection: Selection) -> str | None:
    """Lowering a bet may lower its odds too, in which case the last step changed two bets."""
    step = seat.undo_steps[-1] if seat.undo_steps else ()
    if len(step) != 2 or selection.tool is SpotVerb.EXPLAIN:
        return None
    is_selected = any(bet.spot == selection.at for bet in step)
    return advice.odds_lowered(seat.table, step) if is_selected else None


def _next_step(seat: Seat, last_action: str | None) -> str:
    if last_action in _CHANGES_OF_SEVERAL_BETS and seat.undo_steps:
        return advice.what_changed(seat.table, seat.undo_steps[-1])
    step = advice.next_step(
        seat.table, has_played=bool(seat.table_before_roll and seat.table_before_roll.bets)
    )
    return f"Undone. {step}" if last_action == GameAction.UNDO else step
