"""What the table shows of the game's strategy: a sentence, and the chips to outline."""

from typing import NamedTuple

from ...engine.money import dollars, signed_dollars
from ...game import guide
from ...game.active_strategy import ActiveStrategy, Rehearsal
from ...game.seat import Seat
from ...lab.plan import Ending
from ...strategy.changes import BetChange, describe_changes, reason_for_orders
from .autoplay import AutoplayRun


class Prompt(NamedTuple):
    name: str
    sentence: str
    #: The sentence without its list of changes, for a small screen, or "" if it has no list.
    brief: str
    rehearsal: Rehearsal | None
    #: The changes to outline on the felt. A rehearsal shows none until the player has made a
    #: mistake.
    changes: tuple[BetChange, ...] = ()
    #: The run of autoplay, if it has rolls left to play and the money to play them.
    run: AutoplayRun | None = None
    #: Why autoplay stopped early.
    stopped: str = ""
    #: Whether the goal or the loss limit of the strategy's plan says to stop.
    is_time_to_stop: bool = False


def prompt(seat: Seat, run: AutoplayRun | None = None) -> Prompt | None:
    """Return the prompt, with the progress of any `run`, or None if the seat has no strategy."""
    active = seat.active_strategy
    if active is None:
        return None
    wanted = guide.wanted_bets(seat)
    plain = _plain_prompt(seat, active, wanted)
    if run is None:
        return plain
    rolls = seat.record.rolls - run.first_roll
    net = signed_dollars(seat.table.funds - run.first_funds)
    progress = f"1 roll, {net}" if rolls == 1 else f"{rolls:,} rolls, {net}"
    if run.is_done:
        return _with_opening(f"Played {progress}.", plain)
    if wanted.shortfall or wanted.ending:
        return plain._replace(stopped=f"Autoplay stopped after {progress}. {plain.sentence}")
    if not plain.changes:
        plain = plain._replace(sentence="The bets are up.")
    return _with_opening(f"Autoplay: {progress}.", plain)._replace(run=run)


def _with_opening(opening: str, prompt: Prompt) -> Prompt:
    return prompt._replace(
        sentence=f"{opening} {prompt.sentence}",
        brief=f"{opening} {prompt.brief}" if prompt.brief else "",
    )


def _plain_prompt(seat: Seat, active: ActiveStrategy, wanted: guide.WantedBets) -> Prompt:
    if wanted.ending:
        return _prompt_to_stop(active, wanted)
    name, rehearsal = active.strategy.name, active.rehearsal
    is_testing = rehearsal is not None and not rehearsal.was_corrected
    if is_testing or not wanted.changes:
        return Prompt(name, _sentence_without_changes(seat, name, wanted.shortfall), "", rehearsal)
    reason = _reason(seat, active, wanted)
    listing = Prompt(
        name,
        sentence=f"{reason}: {describe_changes(wanted.changes)}.",
        brief=f"{reason}: bet as the felt is marked.",
        rehearsal=rehearsal,
        changes=wanted.changes,
    )
    return _with_opening("Not quite.", listing) if rehearsal else listing


def _prompt_to_stop(active: ActiveStrategy, wanted: guide.WantedBets) -> Prompt:
    """Say why to stop and which bets to take down. Even a rehearsal says so unasked."""
    assert active.goal_and_limit
    _, goal, limit = active.goal_and_limit
    if wanted.ending is Ending.GOAL:
        reason = f"You have reached your {dollars(goal or 0)} goal."
    else:
        reason = f"More bets could pass your {dollars(limit or 0)} limit."
    stop = Prompt(
        active.strategy.name,
        f"{reason} Stop, and cash out.",
        "",
        active.rehearsal,
        is_time_to_stop=True,
    )
    if not wanted.changes:
        return stop
    return stop._replace(
        sentence=f"{reason} Stop: {describe_changes(wanted.changes)}, then cash out.",
        brief=f"{reason} Take the marked bets down.",
        changes=wanted.changes,
    )


def _sentence_without_changes(seat: Seat, name: str, shortfall: str) -> str:
    rehearsal = seat.rehearsal
    if shortfall:
        return f"{name} has run short. {shortfall}"
    if rehearsal is None:
        return f"{name} wants {'no change' if seat.table.bets else 'no bet yet'}. Roll."
    if rehearsal.was_corrected:
        return f"That is what {name} wants. Roll on."
    if rehearsal.rolls:
        return f"{rehearsal.right:,} of {rehearsal.rolls:,} right. Bet as {name} would, then roll."
    return f"Rehearsal: bet as {name} would, then roll."


def _reason(seat: Seat, active: ActiveStrategy, wanted: guide.WantedBets) -> str:
    """Return a few words on why the bets change now, or else the strategy's name."""
    outcome = seat.last_outcome()
    spots = {change.spot for change in wanted.changes}
    if outcome is None:
        return active.strategy.name
    orders = [order for order in wanted.orders if order.spot in spots]
    player = active.player(seat.table.house)
    if reason := reason_for_orders(
        player, orders, active.memory, active.changed_slots, outcome.roll.total
    ):
        return reason
    if seat.table.new_shooter:
        return "New shooter"
    if seat.table.point != outcome.point:
        return f"The point is {seat.table.point}" if seat.table.point else "Coming out"
    return active.strategy.name
