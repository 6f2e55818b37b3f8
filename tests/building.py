"""Answers to the builder's form, and a way to tell whether two texts make the same bets."""

from random import Random

from craps_web.engine.dice import ROLLS
from craps_web.engine.house import House
from craps_web.lab.plan import Plan
from craps_web.lab.session import play_session
from craps_web.strategy.reading import parse


def fields(prefix, **values):
    return {f"{prefix}-{name.replace('__', '-')}": value for name, value in values.items()}


def steps(*kinds, group=0, **others):
    """Each step is its menu's value, and then any amount after a colon."""
    answers = fields(f"numbers-{group}-steps", **others)
    for row, step in enumerate(kinds):
        kind, _, amount = step.partition(":")
        answers |= fields(f"numbers-{group}-steps-rows-{row}", kind=kind, amount=amount)
    return answers


def ends(count, measure, ending="down"):
    return {"timing__ending": ending, "timing__end_count": count, "timing__end_measure": measure}


def starts(count):
    return {"timing__start__measure": "hits", "timing__start__count": count}


_THREE_HITS = {"timing__point": "point is on", **ends("3", "hits")}

#: The answers that make each of PLAYERS_STRATEGIES.
ANSWERS = {
    "Iron Cross for three place wins": (
        fields("numbers-0", numbers=["5"], amount="25", **_THREE_HITS)
        | fields("numbers-1", numbers=["6", "8"], amount="30", **_THREE_HITS)
        | fields("others-0", spots=["field"], amount="15", **_THREE_HITS)
    ),
    "Regress, then press every other hit": (
        fields("numbers-0", kind="inside", amount="220")
        | steps("go to:66", "collect", "press:22", afterward="1", counting="any")
    ),
    "Press twice and start again": (
        fields("numbers-0", numbers=["6", "8"], amount="18")
        | steps("full press", "full press", "go to:18", afterward="0")
    ),
    "Molly with double odds": (
        fields("line", spot="pass", amount="15", odds__size="2x")
        | fields("come", spot="come", amount="$15", count="2", odds__size="2x")
    ),
    "Collect once, then press": (
        fields("numbers-0", kind="across", amount="160")
        | steps("collect", "press:32", afterward="last")
    ),
    "Don't pass, doubled after a loss": (
        fields("line", spot="dont_pass", amount="25")
        | fields("line-progression", after="loss", largest="400")
    ),
    "Four don't bets": (
        fields("line", spot="dont_pass", amount="25")
        | fields("come", spot="dont_come", amount="25", count="3")
    ),
    "A hedged lay for four rolls": (
        fields("numbers-0", kind="lay", numbers=["4"], amount="100", **ends("4", "rolls"))
        | fields("others-0", spots=["hard:4"], amount="10", **ends("4", "rolls"))
        | fields("others-0-timing", works_on_come_out="yes")
    ),
    "Half press, and off after eight rolls": (
        fields("numbers-0", kind="inside", amount="66", **ends("8", "rolls", "off"))
        | steps("half press", afterward="last")
    ),
    "Side bets and hopped sevens": (
        fields("line", spot="pass", amount="15")
        | fields("others-0", spots=["small", "tall", "all"], amount="5")
        | fields("others-1", spots=["hop:1-6", "hop:2-5", "hop:3-4"], amount="1")
        | fields("others-1-timing", point="point is off")
    ),
    "One power press": (
        fields("numbers-0", kind="buy", numbers=["4", "10"], amount="25") | steps("power press")
    ),
    "Spreading from the 6 and 8": (
        fields("numbers-0", numbers=["6", "8"], amount="30")
        | fields("numbers-1", numbers=["5", "9"], amount="15", **starts("1"))
        | fields("numbers-2", numbers=["4", "10"], amount="15", **starts("2"))
    ),
}


def bets_made(text, rolls=250, unit=None):
    """Return the bets that a strategy has up for each roll of some seeded dice."""
    dice = Random(5).choices(ROLLS, k=rolls)
    session = play_session(parse(text), Plan(House(), 10**9, rolls, unit=unit), dice)
    return [step.table.bets for step in session.steps]
