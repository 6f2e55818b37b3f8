"""The draft of a roll list as the page shows it: a card for each decision, with its switches."""

import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..files.text import pieces
from ..rolls.clauses import JOINED, OFF, ON, choice_of
from ..rolls.draft import Doubted, Draft
from ..rolls.errors import Answers
from ..rolls.marks import Fate, Mark

#: A form may have 1,000 fields.
_MOST_CARDS, _MOST_SWITCHES, _SWITCHES_A_CARD = 40, 300, 80
#: In a text with fewer lines than this, each hand has a card of its own.
_SHORT_TEXT, _OTHERS_SHOWN = 60, 5


class Ticks(NamedTuple):
    """What came back from a draft. A line is named by `name_of`, and a switch by "NAME.PLACE"."""

    seen: Collection[str] = ()
    on: Collection[str] = ()
    joined: Collection[str] = ()
    apart: Collection[str] = ()


def name_of(line: int, text: str) -> str:
    """So that no tick outlives an edit to its line."""
    return f"{line}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"


class Switch(NamedTuple):
    before: str
    text: str
    name: str
    is_on: bool
    #: Whether it makes one roll with the next, or None if it cannot.
    is_joined: bool | None


@dataclass
class Card:
    """A real line, which stands for the others of its shape."""

    doubted: Doubted
    name: str
    choice: str
    is_seen: bool
    is_apart: bool
    count: int = 0
    faults: list[Mark] = field(default_factory=list)
    #: The first few, each with its name and its rolls.
    others: list[tuple[str, Doubted, list[Mark]]] = field(default_factory=list)

    @property
    def troubles(self) -> list[Mark]:
        """What there is to say, beyond that the line has words."""
        said = [mark for mark in self.doubted.troubles if "or a note" not in mark.why]
        return list(dict.fromkeys(self.faults + said))[:5]

    @property
    def switches(self) -> list[list[Switch]]:
        """The faces of one roll are listed together. The last has only the text before it."""
        text, places, end = self.doubted.text, self.doubted.places, 0
        groups: list[list[Switch]] = []
        for at in (live := _live(self.doubted)):
            place, mark = places[at], self.choice[at]
            has_partner = at + 1 in live and places[at + 1].face
            may_join = place.face and (has_partner or not places[1:] or place.as_roll == JOINED)
            joins = (place.as_roll if mark == OFF else mark) == JOINED if may_join else None
            said, before = text[place.start : place.end], _shortened(text[end : place.start])
            pair = groups.pop() if groups and [s.is_joined for s in groups[-1]] == [True] else []
            before = "" if pair and len(before.strip()) < 2 else before
            groups.append([*pair, Switch(before, said, f"{self.name}.{at}", mark != OFF, joins)])
            end = place.end
        return [*groups, [Switch(_shortened(text[end:]), "", "", False, None)]]


class Cards(Draft):
    """Rewrites only the lines whose card was seen."""

    def __init__(self, text: str, answers: Answers, ticks: Ticks) -> None:
        super().__init__(pieces(text), answers)
        self._is_short = text.count("\n") < _SHORT_TEXT
        self._ticks, self._switches = ticks, 0
        self._card: Card | None = None
        self.cards: dict[object, Card] = {}
        #: Lines that found no room on a card. They come up once these are confirmed.
        self.waiting = 0

    def choose(self, doubted: Doubted) -> str:
        name = name_of(doubted.line, doubted.text)
        is_apart = name in self._ticks.apart
        key = name if is_apart or (self._is_short and _is_a_hand(doubted)) else _shape(doubted)
        has_room = len(self.cards) < _MOST_CARDS and self._switches < _MOST_SWITCHES
        if key not in self.cards and has_room:
            is_seen = name in self._ticks.seen
            choice = _ticked(doubted, name, self._ticks) if is_seen else doubted.suggested
            self.cards[key] = Card(doubted, name, choice, is_seen, is_apart)
            self._switches += len(_live(doubted))
        card = self._card = self.cards.get(key)
        if card is None:
            self.waiting += 1
            return doubted.suggested
        return card.choice if card.doubted is doubted else _like(card, doubted)

    def decide(self, doubted: Doubted, made: list[Mark], faults: list[Mark]) -> bool:
        if not (card := self._card):
            return False
        if not card.count:
            card.faults = faults
        elif len(card.others) < _OTHERS_SHOWN:
            card.others.append((name_of(doubted.line, doubted.text), doubted, made))
        card.count += 1
        return card.is_seen and not faults


def _is_a_hand(doubted: Doubted) -> bool:
    """Its numbers are its own, so a tap on one says nothing about other lines."""
    return doubted.suggested.count(ON) > 2


def _shape(doubted: Doubted) -> object:
    faults = [doubted.text[m.start : m.end] for m in doubted.troubles if m.fate is Fate.FAULT]
    # A run of any length is one shape, and so is a hand under any name.
    marks = [re.sub(r"(\+?r)\1+", r"\1", doubted.suggested[part]) for _, part in doubted.clauses]
    name = r"^\w+ (?=#$)" if _is_a_hand(doubted) else "(?!)"
    return *faults, *marks, *(re.sub(name, "", shape) for shape, _ in doubted.clauses)


def _like(card: Card, doubted: Doubted) -> str:
    """The change that was made on the card, clause by clause, where it has a meaning here."""
    choice = ""
    for (_, shown), (_, part) in zip(card.doubted.clauses, doubted.clauses, strict=True):
        marks, ours = card.choice[shown], doubted.suggested[part]
        if marks == card.doubted.suggested[shown]:
            choice += ours
        elif not marks.strip(OFF):
            choice += OFF * len(ours)
        else:
            is_its_own = len(marks) != len(ours) or (ON in ours and _is_a_hand(doubted))
            choice += ours if is_its_own else marks
    return choice


def _ticked(doubted: Doubted, name: str, ticks: Ticks) -> str:
    live = _live(doubted)
    on, joined = ({at for at in live if f"{name}.{at}" in sent} for sent in ticks[1:3])
    # Either face switches its pair off.
    off = {face for at in joined for face in (at, at + 1) if not {at, at + 1} & {*live} <= on}
    ticked = choice_of(len(doubted.places), on - off, joined)
    return "".join(ticked[at] if at in live else mark for at, mark in enumerate(doubted.suggested))


def _live(doubted: Doubted) -> Mapping[int, None]:
    """The places that get a switch: of a very long line, those around its words and troubles."""
    text, places = doubted.text, doubted.places
    if len(places) <= _SWITCHES_A_CARD:
        return dict.fromkeys(range(len(places)))
    starts = {mark.start for mark in doubted.troubles}
    odd = [
        at
        for at, (before, place) in enumerate(pairwise(places), start=1)
        if place.start in starts or not re.fullmatch(r"\W{0,4}", text[before.end : place.start])
    ]
    near = sorted({at + step for at in [0, *odd] for step in range(-2, 3)} & {*range(len(places))})
    return dict.fromkeys(near[:_SWITCHES_A_CARD])


def _shortened(text: str) -> str:
    return text if len(text) < 200 else f"{text[:60]} … {text[-60:]}"
