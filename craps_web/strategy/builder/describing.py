"""Say a player's answers back in the words that players use at the table.

These words are only for reading. The sentences that are stored and played come from writing.py.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...coach.english import join_words, ordinal
from ...engine.money import dollars
from ...engine.spots import SPOTS
from ..amounts import MAX_ODDS, Amount
from ..ladder import Step, StepKind
from ..phrases import share_of_group
from ..steps import HitSteps
from .answers import (
    MAX_COME_BETS,
    NUMBER_FAMILIES,
    Answers,
    BetGroup,
    ComeAnswer,
    LineAnswer,
    Moment,
    Progression,
    ShooterCount,
    Timing,
)
from .records import PointTest, amount_text

_SPOT_WORDS = {
    "pass": "the pass line",
    "dont_pass": "don't pass",
    "come": "come",
    "dont_come": "don't come",
    "field": "the field",
}
_COUNTED_WORDS = {
    ShooterCount.HITS: "hit on any of your place or buy bets",
    ShooterCount.ROLLS: "roll",
    ShooterCount.POINTS: "made point",
}
_PRESS_SIZES = {
    StepKind.HALF_PRESS: "half the winnings",
    StepKind.FULL_PRESS: "all the winnings, rounded down",
    StepKind.POWER_PRESS: "all the winnings, rounded up",
}


class BetInWords(NamedTuple):
    """One bet or one group of bets, in whole sentences."""

    #: What to bet, such as "Place the 6 and 8 for $18 each."
    headline: str
    #: When to bet it, and what to do when it wins or loses.
    details: list[str]


def describe(answers: Answers) -> list[BetInWords]:
    descriptions = []
    if answers.line:
        descriptions.append(_line(answers.line))
    if answers.come:
        descriptions.append(_come(answers.come))
    for index, group in enumerate(answers.groups):
        details = [*_group_details(group, earlier=answers.groups[:index])]
        descriptions.append(BetInWords(_group_headline(group), details))
    return descriptions


def _line(line: LineAnswer) -> BetInWords:
    headline = f"Bet {_money(line.amount)} on {_SPOT_WORDS[line.spot]}"
    if line.odds:
        headline += f", and {_odds(line.spot, line.odds)}"
    return BetInWords(f"{headline}.", [*_progression(line.amount, line.progression)])


def _come(come: ComeAnswer) -> BetInWords:
    headline = f"Make {_SPOT_WORDS[come.spot]} bets of {_money(come.amount)}"
    if come.odds:
        headline += f", and {_odds(come.spot, come.odds)} on each"
    how_many = "Make one on every roll while a point is on."
    if come.at_once < MAX_COME_BETS:
        how_many = f"While a point is on, keep making them until you have {come.at_once} up."
    details = [how_many, *_timing(Timing(start=come.start), "them")]
    if come.odds_work_on_come_out:
        details.append("Have the odds working on the come-out.")
    return BetInWords(f"{headline}.", details)


def _odds(flat_spot: str, odds: Amount) -> str:
    verb = "lay" if SPOTS[flat_spot].dont else "take"
    if odds.multiple:
        return f"{verb} {'full' if odds == MAX_ODDS else amount_text(odds)} odds"
    return f"{verb} {_money(odds)} in odds"


def _group_headline(group: BetGroup) -> str:
    amount = _money(group.amount)
    if group.group and group.amount.cents:
        each = _share(group.amount, group.spots, group.group)
        return f"Place {amount} {group.group}: {_names(group.spots)}, for {each} each."
    if len(group.spots) > 1:
        amount += " each"
    family = SPOTS[group.spots[0]].family
    if family in NUMBER_FAMILIES:
        return f"{family.capitalize()} {_names(group.spots)} for {amount}."
    return f"Bet {amount} on {_names(group.spots)}."


def _group_details(group: BetGroup, earlier: Sequence[BetGroup]) -> Iterator[str]:
    has_several = len(group.spots) > 1
    yield from _timing(group.timing, "them" if has_several else "it")
    if shared := [spot for spot in group.spots if any(spot in other.spots for other in earlier)]:
        yield f"This takes the place of your earlier bet on {_names(shared)}."
    yield from _progression(group.amount, group.progression)
    if group.progression and has_several:
        yield "Each bet has its own streak."
    if group.steps:
        yield from _hit_steps(group.steps)
        or_a_loss = " or a loss" if group.timing.works_on_come_out else ""
        yield f"Start over after a seven-out{or_a_loss}."


def _timing(timing: Timing, pronoun: str) -> Iterator[str]:
    if timing.start:
        yield f"With each shooter, wait until after the {_moment(timing.start)}."
    if timing.point:
        when = "while a point is on" if timing.point is PointTest.ON else "on the come-out"
        yield f"Have {pronoun} up only {when}."
    if timing.skips_the_point:
        yield "Leave out a number while it is the point."
    if timing.works_on_come_out:
        yield f"Have {pronoun} working on the come-out."
    if timing.end:
        stop = f"turn {pronoun} off" if timing.goes_off else f"take {pronoun} down"
        yield f"After the shooter's {_moment(timing.end)}, {stop} until the next shooter."


def _moment(moment: Moment) -> str:
    return f"{ordinal(moment.after)} {_COUNTED_WORDS[moment.measure]}"


def _progression(first: Amount, progression: Progression | None) -> Iterator[str]:
    if progression is None:
        return
    streak, other = ("win", "loss") if progression.is_after_win else ("loss", "win")
    stakes = [_money(stake) for stake in progression.later_stakes]
    if len(stakes) == 1:
        yield f"After a {streak}, bet {stakes[0]}."
    else:
        yield f"After each {streak}, go to the next bet: {', '.join(stakes)}."
    at_the_end = f"start over at {_money(first)}" if progression.starts_again else "stay there"
    yield f"After a {streak} at {stakes[-1]}, {at_the_end}."
    back = (f"to {_money(first)}", "one step", "two steps")[progression.steps_back]
    yield f"After a {other}, go back {back}."


def _hit_steps(steps: HitSteps) -> Iterator[str]:
    if len(steps.spots) > 1:
        how = "all these numbers together" if steps.is_shared else "each number separately"
        yield f"Count the hits on {how}."
    numbered = steps.first if len(steps.repeated) == 1 else steps.first + steps.repeated
    for number, step in enumerate(numbered, 1):
        yield f"On the {ordinal(number)} hit, {_step(step, steps)}."
        if step.kind is StepKind.DOWN:
            return
    if len(steps.repeated) > 1:
        yield f"Then repeat from the {ordinal(len(steps.first) + 1)} hit."
    else:
        last = _step(steps.repeated[0], steps) if steps.repeated else "collect"
        yield f"On every {'later hit' if steps.first else 'hit'}, {last}."


def _step(step: Step, steps: HitSteps) -> str:
    # With one count for several numbers, "go to" and "down" act on them all, but a press does not.
    acts_on_all = steps.is_shared and len(steps.spots) > 1
    winner = "that number" if len(steps.spots) > 1 else "it"
    target = "them all" if acts_on_all else winner
    amount = _share(step.amount, steps.spots, steps.group)
    match step.kind:
        case StepKind.COLLECT:
            return "collect"
        case StepKind.DOWN:
            return f"take {target} down"
        case StepKind.GO_TO if acts_on_all and steps.group and step.amount.cents:
            return f"go to {_money(step.amount)} {steps.group}"
        case StepKind.GO_TO:
            return f"take {target} to {amount}"
    return f"press {winner} by {_PRESS_SIZES.get(step.kind, amount)}"


def _share(total: Amount, spots: Sequence[str], group: str) -> str:
    """Return what an amount means for one number, such as "$5 or $6" for $22 inside."""
    if not group:
        return _money(total)
    shares = sorted({share_of_group(total, SPOTS[spot], group) for spot in spots})
    return join_words(map(_money, shares))


def _names(spots: Sequence[str]) -> str:
    """Return text such as "the 6 and 8" or "the field and Hard 6"."""
    if SPOTS[spots[0]].family in NUMBER_FAMILIES:
        return f"the {join_words((SPOTS[spot].number for spot in spots), 'and')}"
    return join_words((_SPOT_WORDS.get(spot, SPOTS[spot].label) for spot in spots), "and")


def _money(amount: Amount) -> str:
    return amount_text(amount._replace(is_proper=False)) if amount.units else dollars(amount.cents)
