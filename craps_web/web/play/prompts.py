"""What the table shows of the game's strategy: a sentence, and the chips to outline."""

from typing import NamedTuple

from ...engine.money import signed_dollars
from ...game import guide
from ...game.following import Following, Rehearsal
from ...game.seat import Seat
from ...strategy.changes import BetChange, describe_changes, reason_for_orders
from .autoplay import AutoplayRun


class Prompt(NamedTuple):
    name: str
    sentence: str
    rehearsal: Rehearsal | None
    #: Those to show: in a rehearsal, none until the dice have been stopped.
    changes: tuple[BetChange, ...] = ()
    #: Autoplay that has more to play, and the money for it.
    run: AutoplayRun | None = None
    #: Why autoplay stopped early.
    stopped: str = ""

    @property
    def brief(self) -> str:
        """The sentence without its list of changes, for a row that is too small for it."""
        listed = describe_changes(self.changes) if self.changes else ""
        if not listed or listed not in self.sentence:
            return ""
        return self.sentence.replace(listed, "bet as the felt is marked")


def prompt(seat: Seat, run: AutoplayRun | None = None) -> Prompt | None:
    following = seat.following
    if following is None:
        return None
    name, rehearsal, wish = following.strategy.name, following.rehearsal, guide.wish(seat)
    shown = () if rehearsal and not rehearsal.told else wish.changes
    told = Prompt(name, _sentence(seat, following, wish, bool(shown)), rehearsal, shown)
    if run is None:
        return told
    rolls = seat.record.rolls - run.first_roll
    so_far = (
        f"{rolls:,} roll{'s' * (rolls != 1)}, {signed_dollars(seat.table.funds - run.first_funds)}"
    )
    if run.is_done:
        return told._replace(sentence=f"Played {so_far}. {told.sentence}")
    if wish.short:
        return told._replace(stopped=f"Autoplay stopped after {so_far}. {told.sentence}")
    coming = told.sentence if shown else "The bets are up."
    return told._replace(sentence=f"Autoplay: {so_far}. {coming}", run=run)


def _sentence(seat: Seat, following: Following, wish: guide.Wish, is_shown: bool) -> str:
    name, rehearsal = following.strategy.name, following.rehearsal
    if wish.short:
        return f"{name} has run short. {wish.short}"
    if is_shown:
        wanted = f"{_reason(seat, following, wish)}: {describe_changes(wish.changes)}."
        return f"Not quite. {wanted}" if rehearsal else wanted
    if rehearsal is None:
        return f"{name} wants {'no change' if seat.table.bets else 'no bet yet'}. Roll."
    if rehearsal.told:
        return f"That is what {name} wants. Roll on."
    if rehearsal.rolls:
        return f"{rehearsal.right:,} of {rehearsal.rolls:,} right. Bet as {name} would, then roll."
    return f"Rehearsal: bet as {name} would, then roll."


def _reason(seat: Seat, following: Following, wish: guide.Wish) -> str:
    outcome, spots = seat.last_outcome(), {change.spot for change in wish.changes}
    if outcome is None:
        return following.strategy.name
    orders = [order for order in wish.orders if order.spot in spots]
    player = following.player(seat.table.house)
    if counted := reason_for_orders(
        player, orders, following.memory, following.moved, outcome.roll.total
    ):
        return counted
    if seat.table.new_shooter:
        return "New shooter"
    if seat.table.point != outcome.point:
        return f"The point is {seat.table.point}" if seat.table.point else "Coming out"
    return following.strategy.name
