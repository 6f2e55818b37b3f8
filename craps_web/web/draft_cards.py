"""The draft of a roll list as the page shows it: a card for each decision, with its switches."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..engine import codes
from ..files.text import pieces
from ..files.typography import in_plain_type
from ..rolls.clauses import JOINED, OFF, ON, Token, choice_of
from ..rolls.draft import DraftLine
from ..rolls.errors import Answers, Unreadable
from ..rolls.marks import ROLLS_OR_NOTE, MarkKind, Span, TextMark, unsettled
from ..rolls.review import Review
from ..rolls.runs import RollHistory, read_standard

#: A card sends up to four fields and a switch two, and the form may have 5,000.
_MOST_CARDS, _MOST_SWITCHES, _SWITCHES_A_CARD = 200, 2_000, 80
_MOST_LINES_NAMED = 10_000
#: In a text with fewer lines than this, each hand has a card of its own.
_SHORT_TEXT, _OTHERS_SHOWN = 60, 5
#: A text that needs more cards than this must look like craps, or it is refused.
_CARDS_OF_ANY_NOTES = 12
_MOST_ROLLS_A_SEVEN = 25


class NotCraps(Unreadable):
    """The player may still ask for its draft."""

    offers_review = True

    def __init__(self) -> None:
        super().__init__(
            "This does not look like a list of craps rolls, so it was not scored. "
            "Rolls are pairs such as 2,4 1,1 or totals such as 6 2 7."
        )


class Ticks(NamedTuple):
    """What came back from a draft. Each line has a name, and a switch is "NAME.PLACE"."""

    seen: Collection[str] = ()
    on: Collection[str] = ()
    joined: Collection[str] = ()
    apart: Collection[str] = ()
    #: For each line: the rolls that the player typed, and how many of its places they follow.
    added: Mapping[str, tuple[str, str]] = {}


class Switch(NamedTuple):
    before: str
    text: str
    name: str
    is_on: bool
    #: Whether it makes one roll with the next, or None if it cannot.
    is_joined: bool | None
    #: The roll that it stands for, if its text is words.
    means: str = ""


@dataclass
class DraftCard:
    """A real line, which stands for the others of its shape."""

    draft_line: DraftLine
    name: str
    choice: str
    is_seen: bool
    is_apart: bool
    #: The rolls that the player typed in, and how many of the line's places come before them.
    added: str = ""
    added_after: int = 0
    count: int = 0
    faults: list[TextMark] = field(default_factory=list)
    #: The first few, each with its name and its rolls.
    others: list[tuple[str, DraftLine, list[TextMark]]] = field(default_factory=list)

    @property
    def troubles(self) -> list[TextMark]:
        """What there is to say, beyond that the line has words."""
        said = [mark for mark in self.draft_line.troubles if mark.why != ROLLS_OR_NOTE]
        return list(dict.fromkeys(self.faults + said))[:5]

    @property
    def added_marks(self) -> list[TextMark]:
        return read_standard(Span(in_plain_type(self.added)), RollHistory()) if self.added else []

    @property
    def has_bad_addition(self) -> bool:
        return bool(self.added) and bool(unsettled(self.added_marks) or not self.added_marks)

    @property
    def gaps(self) -> list[tuple[int, str]]:
        """Where rolls can be added: each count of places before them, with the last one's text."""
        text, tokens = self.draft_line.text, self.draft_line.tokens
        ends = [at for at in _live(self.draft_line) if self.choice[at] != JOINED]
        return [(at + 1, text[tokens[at].start : tokens[at].end]) for at in ends]

    @property
    def switches(self) -> list[list[Switch]]:
        """The faces of one roll are listed together. The last has only the text before it."""
        text, tokens, end = self.draft_line.text, self.draft_line.tokens, 0
        groups: list[list[Switch]] = []
        for at in (live := _live(self.draft_line)):
            place, mark = tokens[at], self.choice[at]
            has_partner = at + 1 in live and tokens[at + 1].face
            may_join = place.face and (
                has_partner or not tokens[1:] or place.state_as_roll == JOINED
            )
            joins = (place.state_as_roll if mark == OFF else mark) == JOINED if may_join else None
            said, before = text[place.start : place.end], _shortened(text[end : place.start])
            pair = groups.pop() if groups and [s.is_joined for s in groups[-1]] == [True] else []
            before = "" if pair and len(before.strip()) < 2 else before
            name, means = f"{self.name}.{at}", _meaning(said, place)
            groups.append(
                [*pair, Switch(before, _shortened(said), name, mark != OFF, joins, means)]
            )
            end = place.end
        return [*groups, [Switch(_shortened(text[end:]), "", "", False, None)]]


class CardDraft(Review):
    """Rewrites only the lines whose card was seen."""

    def __init__(self, text: str, answers: Answers, ticks: Ticks, is_reviewing: bool) -> None:
        super().__init__(pieces(text), answers, is_reviewing)
        self._is_short = text.count("\n") < _SHORT_TEXT
        self._ticks, self._switches = ticks, 0
        #: The card and the name of the line that is being decided.
        self._card: DraftCard | None = None
        self._name = ""
        #: Equal lines are told apart by counting them.
        self._times_met = Counter[str]()
        self.cards: dict[object, DraftCard] = {}
        #: Lines in doubt that found no room on a card. They come up once these are confirmed.
        self.waiting = 0
        #: Whether to raise NotCraps, as is wrong once the player has asked for the draft.
        self.may_refuse = False
        self._characters = self._sevens = 0

    def read(self, line: int, records: list[str]) -> list[bytes]:
        rolls = super().read(line, records)
        self._characters += sum(map(len, records))
        self._sevens += codes.totals(b"".join(rolls)).count(7)
        if self.may_refuse and len(self.cards) > _CARDS_OF_ANY_NOTES and self._seems_foreign():
            raise NotCraps
        return rolls

    def _seems_foreign(self) -> bool:
        """Whether our guess finds hardly a roll, hardly a 7, or mostly impossible numbers."""
        rolls, faulty = self.ledger.rolls, sum(bool(card.faults) for card in self.cards.values())
        # The more there is to ask, the more rolls there must be to ask about.
        most_characters_a_roll = 100 if len(self.cards) < _SHORT_TEXT else 20
        return (
            rolls * most_characters_a_roll < self._characters
            or self._sevens * _MOST_ROLLS_A_SEVEN < rolls - _MOST_ROLLS_A_SEVEN
            or 2 * faulty > len(self.cards)
        )

    def choose(self, draft_line: DraftLine) -> str:
        name = self._name = self._name_of(draft_line)
        key = name if self._stands_alone(draft_line, name) else _shape(draft_line)
        has_room = len(self.cards) < _MOST_CARDS and self._switches < _MOST_SWITCHES
        if key not in self.cards and has_room:
            self.cards[key] = self._new_card(draft_line, name)
            self._switches += len(_live(draft_line))
        card = self._card = self.cards.get(key)
        if card is None:
            self.waiting += not draft_line.is_plain
            return draft_line.suggested
        return card.choice if card.draft_line is draft_line else _like(card, draft_line)

    def _name_of(self, draft_line: DraftLine) -> str:
        """A tick outlives edits to the other lines, but not an edit to its own line."""
        digest = hashlib.sha256(draft_line.text.encode(errors="replace")).hexdigest()[:8]
        if len(self._times_met) < _MOST_LINES_NAMED or digest in self._times_met:
            self._times_met[digest] += 1
        return f"{self._times_met[digest]}-{digest}"

    def _stands_alone(self, draft_line: DraftLine, name: str) -> bool:
        is_all_rolls = draft_line.is_plain and draft_line.tokens and OFF not in draft_line.suggested
        if name in self._ticks.apart or is_all_rolls:
            return True
        return self._is_short and (draft_line.is_plain or _is_a_hand(draft_line))

    def _new_card(self, draft_line: DraftLine, name: str) -> DraftCard:
        ticks, tokens = self._ticks, len(draft_line.tokens)
        is_seen = name in ticks.seen
        choice = _ticked(draft_line, name, ticks) if is_seen else draft_line.suggested
        added, after = ticks.added.get(name, ("", ""))
        added_after = min(int(after), tokens) if re.fullmatch("[0-9]{1,9}", after) else tokens
        return DraftCard(
            draft_line, name, choice, is_seen, name in ticks.apart, added.strip(), added_after
        )

    def inserted(self, draft_line: DraftLine) -> list[TextMark]:
        card = self._card
        if not card or card.draft_line is not draft_line or card.has_bad_addition:
            return []
        at = draft_line.tokens[card.added_after - 1].end if card.added_after else 0
        return [mark._replace(start=at, end=at) for mark in card.added_marks]

    def decide(self, draft_line: DraftLine, made: list[TextMark], faults: list[TextMark]) -> bool:
        if not (card := self._card):
            return False
        if not card.count:
            card.faults = faults
        elif len(card.others) < _OTHERS_SHOWN:
            card.others.append((self._name, draft_line, made))
        card.count += 1
        return card.is_seen and not faults


def _meaning(said: str, place: Token) -> str:
    is_words = said.replace(" ", "").isalpha() and len(place.rolls) == 1
    return codes.WRITTEN[place.rolls[0]] if is_words else ""


def _is_a_hand(draft_line: DraftLine) -> bool:
    """Its numbers are its own, so a tap on one says nothing about other lines."""
    return draft_line.suggested.count(ON) > 2


def _shape(draft_line: DraftLine) -> object:
    if draft_line.is_plain:
        return draft_line.suggested, re.sub(r"\d+", "#", draft_line.text)
    faults = [
        draft_line.text[m.start : m.end] for m in draft_line.troubles if m.kind is MarkKind.FAULT
    ]
    # A run of any length is one shape, and so is a hand under any name.
    marks = [
        re.sub(r"(\+?r)\1+", r"\1", draft_line.suggested[part]) for _, part in draft_line.clauses
    ]
    name = r"^\w+ (?=#$)" if _is_a_hand(draft_line) else "(?!)"
    return *faults, *marks, *(re.sub(name, "", shape) for shape, _ in draft_line.clauses)


def _like(card: DraftCard, draft_line: DraftLine) -> str:
    """The change that was made on the card, clause by clause, where it has a meaning here."""
    choice = ""
    for (_, shown), (_, part) in zip(card.draft_line.clauses, draft_line.clauses, strict=True):
        marks, ours = card.choice[shown], draft_line.suggested[part]
        if marks == card.draft_line.suggested[shown]:
            choice += ours
        elif not marks.strip(OFF):
            choice += OFF * len(ours)
        else:
            is_its_own = len(marks) != len(ours) or (ON in ours and _is_a_hand(draft_line))
            choice += ours if is_its_own else marks
    return choice


def _ticked(draft_line: DraftLine, name: str, ticks: Ticks) -> str:
    live = _live(draft_line)
    on, joined = ({at for at in live if f"{name}.{at}" in sent} for sent in ticks[1:3])
    # Either face switches its pair off.
    off = {face for at in joined for face in (at, at + 1) if not {at, at + 1} & {*live} <= on}
    ticked = choice_of(len(draft_line.tokens), on - off, joined)
    return "".join(
        ticked[at] if at in live else mark for at, mark in enumerate(draft_line.suggested)
    )


def _live(draft_line: DraftLine) -> Mapping[int, None]:
    """The places that get a switch: of a very long line, those around its words and troubles."""
    text, tokens = draft_line.text, draft_line.tokens
    if len(tokens) <= _SWITCHES_A_CARD:
        return dict.fromkeys(range(len(tokens)))
    starts = {mark.start for mark in draft_line.troubles}
    odd = [
        at
        for at, (before, place) in enumerate(pairwise(tokens), start=1)
        if place.start in starts or not re.fullmatch(r"\W{0,4}", text[before.end : place.start])
    ]
    near = sorted({at + step for at in [0, *odd] for step in range(-2, 3)} & {*range(len(tokens))})
    return dict.fromkeys(near[:_SWITCHES_A_CARD])


def _shortened(text: str) -> str:
    return text if len(text) < 200 else f"{text[:60]} … {text[-60:]}"
