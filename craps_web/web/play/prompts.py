"""What the table shows of the game's strategy: a sentence, and the chips to outline."""

from typing import NamedTuple

from ...engine.money import signed_dollars
from ...game import guide
from ...game.active_strategy import ActiveStrategy, Rehearsal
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
    active = seat.active_strategy
    if active is None:
        return None
    name, rehearsal, wanted = active.strategy.name, active.rehearsal, guide.wanted_bets(seat)
    shown = () if rehearsal and not rehearsal.was_corrected else wanted.changes
    result = Prompt(name, _sentence(seat, active, wanted, bool(shown)), rehearsal, shown)
    if run is None:
        return result
    rolls = seat.record.rolls - run.first_roll
    so_far = (
        f"{rolls:,} roll{'s' * (rolls != 1)}, {signed_dollars(seat.table.funds - run.first_funds)}"
    )
    if run.is_done:
        return result._replace(sentence=f"Played {so_far}. {result.sentence}")
    if wanted.shortfall:
        return result._replace(stopped=f"Autoplay stopped after {so_far}. {result.sentence}")
    coming = result.sentence if shown else "The bets are up."
    return result._replace(sentence=f"Autoplay: {so_far}. {coming}", run=run)


def _sentence(seat: Seat, active: ActiveStrategy, wanted: guide.WantedBets, is_shown: bool) -> str:
    name, rehearsal = active.strategy.name, active.rehearsal
    if wanted.shortfall:
        return f"{name} has run short. {wanted.shortfall}"
    if is_shown:
        wanted = f"{_reason(seat, active, wanted)}: {describe_changes(wanted.changes)}."
        return f"Not quite. {wanted}" if rehearsal else wanted
    if rehearsal is None:
        return f"{name} wants {'no change' if seat.table.bets else 'no bet yet'}. Roll."
    if rehearsal.was_corrected:
        return f"That is what {name} wants. Roll on."
    if rehearsal.rolls:
        return f"{rehearsal.right:,} of {rehearsal.rolls:,} right. Bet as {name} would, then roll."
    return f"Rehearsal: bet as {name} would, then roll."


def _reason(seat: Seat, active: ActiveStrategy, wanted: guide.WantedBets) -> str:
    outcome, spots = seat.last_outcome(), {change.spot for change in wanted.changes}
    if outcome is None:
        return active.strategy.name
    orders = [order for order in wanted.orders if order.spot in spots]
    player = active.player(seat.table.house)
    if counted := reason_for_orders(
        player, orders, active.memory, active.changed_slots, outcome.roll.total
    ):
        return counted
    if seat.table.new_shooter:
        return "New shooter"
    if seat.table.point != outcome.point:
        return f"The point is {seat.table.point}" if seat.table.point else "Coming out"
    return active.strategy.name
