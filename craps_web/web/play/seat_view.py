"""All that the page of the full table shows of a seat, alone or with friends."""

from operator import attrgetter
from typing import NamedTuple

from flask import request
from markupsafe import Markup

from ...coach import advice
from ...coach.announcements import roll_in_words
from ...engine.money import DOLLAR, dollars
from ...engine.table import Outcome, Table
from ...errors import Refusal
from ...game import call_list
from ...game.actions import GameAction, SpotVerb, StrategyAction
from ...game.call_list import Offer
from ...game.seat import Seat
from ..fragments import cached_macro, join_markup
from ..responses import Query
from . import cards, felt, prompts
from .autoplay import AutoplayRun
from .call_sheet import CallSheet, call_sheet
from .felt import Felt
from .selection import CHIPS, Selection
from .table_form import CHANGED_BETS

_FIRST_CHIP = 10
_RECENT_ROLLS = 12
#: The offers are drawn from right to left, as these keys lie on a keyboard.
_OFFER_KEYS = "DSA"

# Most of the page is the same from one action to the next, so these fragments are cached.
_draw_tray = cached_macro("table/controls.html", "tray")
_draw_tools = cached_macro("table/controls.html", "tools")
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
    #: What the last action did to the bets.
    change: str | None
    is_undone: bool
    next_step: str

    # The hint's button offers the first of these that there is.
    #: The stake of a bet that has just been made proper.
    proper_stake: int
    bet_to_adjust: cards.SpotCard | None
    #: The dealer's offers, by the key that takes each one.
    offers: dict[str, Offer | None]

    #: What Repeat would take, or 0 if it has nothing to put back.
    repeat_cost: int
    call_sheet: CallSheet
    #: What the last action or roll did. It is empty if there was none.
    news: str

    # Finished fragments of the page.
    results: Markup
    bet_rows: Markup
    recent_rolls: Markup
    shooters_rolls: Markup
    prospects: Markup
    tray: Markup
    tools: Markup

    @property
    def announcement(self) -> str:
        """What the live region says: the news, any hint that adds to it, and the offers."""
        if self.refusal:
            # The alert speaks for itself.
            return ""
        offers = [f"Key {key}: {offer.text}." for key, offer in self.offers.items() if offer]
        return " ".join(filter(None, [self.news, self._spoken_hint(), *offers]))

    def _spoken_hint(self) -> str:
        has_improper_stake = self.bet_to_adjust and self.bet_to_adjust.proper
        if self.lesson and (has_improper_stake or not self.news):
            return self.lesson.striptags()
        if self.taken_back:
            return self.taken_back
        if self.prompt:
            return self.prompt.sentence
        # Advice is worth its time between rounds, and tiresome after every bet and roll.
        is_between_rounds = not (self.change or self.is_undone or self.seat.table.point)
        return self.next_step if is_between_rounds or not self.news else ""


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
    change = _change_made(seat, last_action)
    repeat_cost = seat.repeat_cost()
    # The bets that the player can change come first.
    statuses = sorted(drawn.statuses.values(), key=attrgetter("locked"))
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
        change=change,
        is_undone=last_action == GameAction.UNDO,
        next_step=advice.next_step(table, can_repeat=0 < repeat_cost <= table.bankroll),
        proper_stake=table.stake(selection.at) if last_action == SpotVerb.PROPER else 0,
        bet_to_adjust=card if card and card.status else None,
        offers={} if prompt else dict(zip(_OFFER_KEYS, call_list.offers(seat), strict=False)),
        repeat_cost=repeat_cost,
        call_sheet=call_sheet(seat, repeat_cost, typed, refusal),
        news="" if refusal else _news(table, marked_outcome, last_action, change),
        results=results_of(outcome),
        bet_rows=join_markup([_draw_bet_row(status, table.house) for status in statuses]),
        recent_rolls=join_markup(recent_rolls),
        shooters_rolls=join_markup(recent_rolls[: seat.record.hand]),
        prospects=join_markup(map(_draw_prospect, advice.prospects(table))),
        tray=_draw_tray(CHIPS, amount, not has_real_dice),
        tools=_draw_tools(selection.tool),
    )


def results_of(outcome: Outcome | None) -> Markup:
    """Return a list item for each bet that the roll affected."""
    results = outcome.results if outcome else ()
    return join_markup([_draw_result(result.without_marks()) for result in results])


def _odds_lowered(seat: Seat, selection: Selection) -> str | None:
    """Lowering a bet may lower its odds too, in which case the last step changed two bets."""
    step = seat.undo_steps[-1] if seat.undo_steps else ()
    if len(step) != 2 or selection.tool is SpotVerb.EXPLAIN:
        return None
    is_selected = any(bet.spot == selection.at for bet in step)
    return advice.odds_lowered(seat.table, step) if is_selected else None


def _change_made(seat: Seat, last_action: str | None) -> str | None:
    if last_action in (CHANGED_BETS, SpotVerb.PROPER, StrategyAction.FOLLOW) and seat.undo_steps:
        return advice.what_changed(seat.table, seat.undo_steps[-1])
    return None


def _news(
    table: Table, outcome: Outcome | None, last_action: str | None, change: str | None
) -> str:
    """Return what has just happened, for a screen reader. It is empty if nothing has.

    `outcome` is the last roll's, or None if the bets have changed since.
    """
    in_hand = f"In hand {dollars(table.bankroll)}."
    if change:
        return f"{change} {in_hand}"
    if last_action in (GameAction.UNDO, GameAction.TAKE_BACK):
        return f"Undone. On the table {dollars(table.on_table)}. {in_hand}"
    # A page that shows another player's roll, or a run of autoplay, names no action.
    if outcome and last_action in (GameAction.ROLL, None):
        return f"{roll_in_words(outcome)} {in_hand}"
    return ""
