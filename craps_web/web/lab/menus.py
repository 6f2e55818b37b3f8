"""Builds strategy sentences from drop-down menus, which is easier on a phone or for a beginner."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ...engine.placing import GROUPS
from ...engine.spots import SPOTS
from ...errors import Refusal
from ...lab.wording import counted
from ...strategy.phrases import spot_in_words

#: The name of the one counter that the menus use.
_COUNTER = "step"
#: Matches the start of "step runs from 0 to 3".
_COUNTER_DECLARATION = re.compile(rf"\b{_COUNTER} +runs\b", re.IGNORECASE)


class SentenceMenu(NamedTuple):
    label: str
    #: Maps each value that the form sends to the text that the player sees.
    choices: dict[str, str]


def _menu(label: str, *words: str, blank_label: str = "") -> SentenceMenu:
    """Return a menu that shows `words` as they are, after an empty choice if that has a label."""
    choices = {"": blank_label} if blank_label else {}
    return SentenceMenu(label, choices | {word: word for word in words})


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _spot_choices() -> dict[str, str]:
    lines = {
        spot_in_words(name): SPOTS[name].label
        for name in ("pass", "dont_pass", "come", "dont_come")
    }
    groups = {name: f"{name.title()}: {_listed(numbers)}" for name, numbers in GROUPS.items()}
    others = {
        spot_in_words(name): spot.label
        for name, spot in SPOTS.items()
        if not (spot.behind or spot.has_traveled or spot.family in ("hop", "horn_high"))
        if spot.number not in (2, 3, 11, 12)
    }
    return lines | {"6, 8": "Place 6 and 8"} | groups | others


#: Each progression has a label, the multiples of the amount that it bets, and a template for the
#: rest of the sentence, in which {} stands for the spot.
_PROGRESSIONS = {
    "": ("Keep it the same", (1,), "{}"),
    "press": ("Press after each win", (1, 2, 3, 4), "{} by own wins"),
    "ride": ("Double after a win, twice", (1, 2, 4), ", again{} by own wins"),
    "chase": ("Double after each loss", (1, 2, 4, 8), ", again{} by own losses"),
    "regress": ("Start at double, until a hit", (2, 1), "{} by hits"),
    "down": ("Take it down after two hits", (1, 1, 0), "{} by hits"),
    "step": (f"Raise it with the {_COUNTER} counter", (1, 2, 3, 4), f"{{}} by {_COUNTER}"),
}
_UNITS = ("1 unit", "2 units", "3 units", "5 units")
_DOLLARS = (f"${dollars}" for dollars in (1, 5, 6, 10, 12, 15, 18, 20, 25, 30, 50, 100))

#: The menus, by the kind of sentence and then by field name.
MENUS = {
    "bet": {
        "amount": _menu("Bet", *_UNITS, *_DOLLARS),
        "spot": SentenceMenu("On", _spot_choices()),
        "change": SentenceMenu("Then", {key: change[0] for key, change in _PROGRESSIONS.items()}),
        "test": _menu(
            "While",
            "point is on",
            "point is off",
            "point is not 6, 8",
            "it is not the point",
            "last roll is 2, 3, 12",
            "profit under $100",
            "shooter profit under $50",
            "hits under 2",
            "rolls under 6",
            "rolls at least 5",
            "points at least 1",
            "bets on come under 2",
            "bets on don't come under 2",
            f"{_COUNTER} under 1",
            f"{_COUNTER} at least 1",
            blank_label="always",
        ),
        "call": _menu("Working or off", "working", "off", blank_label="as the puck says"),
    },
    "odds": {
        "multiple": _menu("Odds of", "max", "1x", "2x", "3x", "5x", "10x"),
        "flat": _menu("Behind", "pass", "come", "pass, come", "don't pass", "don't come"),
        "numbers": _menu("While", "it is 6, 8", "it is not 4, 10", blank_label="always"),
    },
    "press": {
        "pressed": _menu("Press", "6, 8", "5, 9", "4, 10", *GROUPS, "field", "pass"),
        "how": _menu("After each win", "by 0.5 units", "by 1 unit", "by 2 units", "fully"),
        "cap": _menu("Up to", "3 units", "5 units", "10 units", "20 units"),
    },
    "take-down": {
        "down": _menu(
            "Take down",
            "6, 8",
            *GROUPS,
            "field",
            "don't pass",
            "don't come 6, 8",
            "odds on pass, come",
        ),
        "reason": _menu(
            "While",
            "hits at least 2",
            "hits at least 3",
            "rolls at least 6",
            "point is 6, 8",
            "shooter profit at least $50",
            "profit at least $100",
            "hits at least 3 or shooter profit at least $50",
        ),
    },
    "counter": {
        "event": _menu(
            "When",
            *(
                f"{bet} {fate}"
                for bet in ("pass", "don't pass", "field")
                for fate in ("loses", "wins")
            ),
            "6, 8 wins",
            "each come loses",
            "hard 8 rolls",
            "point is set",
            "point is made",
            "seven-out",
            "any roll",
        ),
        "move": _menu(
            f"The {_COUNTER} counter",
            "goes up by 1",
            "goes down by 1",
            "goes down by 2",
            "goes to 0",
        ),
    },
}


def with_sentence(text: str, kind: str, chosen: Mapping[str, str]) -> str:
    """Return the text with a sentence added, and the counter declared if it is new.

    `chosen` holds the value of each menu of this kind. Raises Refusal if a value is not in its
    menu.
    """
    menus = MENUS.get(kind, {})
    if not menus or any(chosen.get(field) not in menu.choices for field, menu in menus.items()):
        raise Refusal("Choose from the menus, then add the sentence.")
    sentence = _WRITERS[kind](**{field: chosen[field] for field in menus})
    lines = [text.rstrip()] if text.strip() else []
    if _COUNTER in sentence and not _COUNTER_DECLARATION.search(text):
        lines.append(f"{_COUNTER} runs from 0 to 3")
    return "\n".join([*lines, sentence, ""])


def _write_bet(amount: str, spot: str, change: str, test: str, call: str) -> str:
    _, multiples, ending = _PROGRESSIONS[change]
    in_dollars = amount.startswith("$")
    size = int(amount.removeprefix("$").split()[0])
    amounts = ", ".join(_write_amount(size * multiple, in_dollars) for multiple in multiples)
    if spot not in GROUPS:
        where = f" on {spot}"
    elif in_dollars:
        # "$22 inside" would be the group's total, but the menu's amount is for each number.
        where = f" on {_listed(GROUPS[spot])}"
    else:
        where = f" {spot}"
    if call:
        where += f" {call}"
    return f"bet {amounts}{ending.format(where)}{_while_clause(test)}"


def _write_amount(size: int, in_dollars: bool) -> str:
    if size == 0:
        return "nothing"
    return f"${size}" if in_dollars else counted(size, "unit")


def _while_clause(test: str) -> str:
    return f" while {test}" if test else ""


_WRITERS: dict[str, Callable[..., str]] = {
    "bet": _write_bet,
    "odds": lambda multiple, flat, numbers: (
        f"bet {multiple} odds on {flat}{_while_clause(numbers)}"
    ),
    "press": lambda pressed, how, cap: f"press {pressed} {how} up to {cap}",
    "take-down": lambda down, reason: f"take down {down} while {reason}",
    "counter": lambda event, move: f"when {event}: {_COUNTER} {move}",
}
