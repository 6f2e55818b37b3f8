"""The draft of a roll list as the page shows it.

Each line in doubt is shown on a card, with a switch (a checkbox) for each of its tokens. Similar
lines share one card. `craps_web.rolls` explains the reader's terms.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..engine import codes
from ..files.text import split_text
from ..files.typography import normalize_typography
from ..rolls.draft import DraftLine
from ..rolls.errors import Answers, Unreadable
from ..rolls.history import RollHistory
from ..rolls.marks import MarkKind, Span, TextMark, unsettled
from ..rolls.review import Review
from ..rolls.runs import read_standard
from ..rolls.tokens import JOINED, OFF, ON, Token, states_from

# A form may have 5,000 fields. A card sends up to four, and a switch up to two.
_MAX_CARDS = 200
_MAX_SWITCHES = 2_000
_MAX_SWITCHES_PER_CARD = 80
_MAX_NAMED_LINES = 10_000
_MAX_SIMILAR_LINES_SHOWN = 5
_MAX_REMARKS_SHOWN = 5
#: In a text with fewer lines than this, each hand has a card of its own.
_SHORT_TEXT_LINES = 60
#: A text that needs more cards than this is refused unless it looks like craps.
_MAX_CARDS_FOR_ANY_TEXT = 12
_MANY_CARDS = 60
_MAX_ROLLS_PER_SEVEN = 25
#: A run of ON states, or of pairs, in a line's states.
_REPEATED_ROLLS = re.compile(rf"({re.escape(JOINED)}?{ON})\1+")
#: The name in the shape "mike #".
_NAME_IN_SHAPE = re.compile(r"^\w+ (?=#$)")


class NotCraps(Unreadable):
    """The text does not look like craps. The page offers to open its draft anyway."""

    offers_review = True

    def __init__(self) -> None:
        super().__init__(
            "This does not look like a list of craps rolls, so it was not scored. "
            "Rolls are pairs such as 2,4 1,1 or totals such as 6 2 7."
        )


class Ticks(NamedTuple):
    """What a draft's form sent back. Each line has a name, and a switch is named "LINE.INDEX"."""

    #: The lines whose cards were on the page.
    seen: Collection[str] = ()
    #: The switches that are on.
    on: Collection[str] = ()
    #: The switches that make one roll with the next switch.
    joined: Collection[str] = ()
    #: The lines that the player wants on cards of their own.
    apart: Collection[str] = ()
    #: For each line, the rolls that the player typed and the number of tokens before them.
    added: Mapping[str, tuple[str, str]] = {}


class Switch(NamedTuple):
    #: The line's text between the previous switch and this one.
    before: str
    text: str
    name: str
    is_on: bool
    #: Whether the switch makes one roll with the next, or None if it cannot.
    is_joined: bool | None
    #: The roll that the switch stands for, if its text is words such as "boxcars".
    meaning: str = ""


class SimilarLine(NamedTuple):
    name: str
    draft_line: DraftLine
    roll_marks: list[TextMark]


@dataclass
class DraftCard:
    """A card, which shows one line and also decides the lines that are similar to it."""

    draft_line: DraftLine
    name: str
    states: str
    #: True if the player has seen the card, so that its states are theirs and not a suggestion.
    is_seen: bool
    is_apart: bool
    #: The rolls that the player typed in.
    added: str = ""
    #: How many of the line's tokens come before the added rolls.
    added_after: int = 0
    #: How many lines the card decides, including its own.
    line_count: int = 0
    #: The faults that the player has not settled yet.
    faults: list[TextMark] = field(default_factory=list)
    #: The first few of the other lines that the card decides.
    similar_lines: list[SimilarLine] = field(default_factory=list)

    @property
    def remarks(self) -> list[TextMark]:
        """The faults, and the doubts that have a specific reason to show."""
        specific = [mark for mark in self.draft_line.unsettled if not mark.is_generic]
        return list(dict.fromkeys(self.faults + specific))[:_MAX_REMARKS_SHOWN]

    @property
    def added_marks(self) -> list[TextMark]:
        return (
            read_standard(Span(normalize_typography(self.added)), RollHistory())
            if self.added
            else []
        )

    @property
    def has_bad_addition(self) -> bool:
        return bool(self.added) and bool(unsettled(self.added_marks) or not self.added_marks)

    @property
    def gaps(self) -> list[tuple[int, str]]:
        """Where rolls can be added, as the number of tokens before and the text of the last one."""
        text, tokens = self.draft_line.text, self.draft_line.tokens
        return [
            (index + 1, text[tokens[index].start : tokens[index].end])
            for index in _switch_indexes(self.draft_line)
            if self.states[index] != JOINED
        ]

    @property
    def switches(self) -> list[list[Switch]]:
        """The switches in groups, where two joined faces share a group.

        The last group is a placeholder, whose `before` holds the rest of the line.
        """
        text, tokens = self.draft_line.text, self.draft_line.tokens
        indexes = _switch_indexes(self.draft_line)
        groups: list[list[Switch]] = []
        position = 0
        for index in indexes:
            token = tokens[index]
            token_text = text[token.start : token.end]
            before = _shorten(text[position : token.start])
            position = token.end
            is_second_face = groups and len(groups[-1]) == 1 and groups[-1][0].is_joined
            if not is_second_face:
                groups.append([])
            elif len(before.strip()) < 2:
                # The page draws its own "+" between the faces, in place of a dash or a comma.
                before = ""
            switch = Switch(
                before=before,
                text=_shorten(token_text),
                name=f"{self.name}.{index}",
                is_on=self.states[index] != OFF,
                is_joined=self._is_joined(index, is_next_shown=index + 1 in indexes),
                meaning=_meaning(token_text, token),
            )
            groups[-1].append(switch)
        return [*groups, [Switch(_shorten(text[position:]), "", "", False, None)]]

    def _is_joined(self, index: int, is_next_shown: bool) -> bool | None:
        tokens = self.draft_line.tokens
        token, state = tokens[index], self.states[index]
        has_partner = is_next_shown and tokens[index + 1].face
        # The only token of a line may have its partner on the next line.
        may_join = has_partner or len(tokens) == 1 or token.state_as_roll == JOINED
        if not (token.face and may_join):
            return None
        return (token.state_as_roll if state == OFF else state) == JOINED


class CardDraft(Review):
    """A draft that collects cards, and rewrites only the lines whose card the player has seen."""

    def __init__(self, text: str, answers: Answers, ticks: Ticks, is_reviewing: bool) -> None:
        super().__init__(split_text(text), answers, is_reviewing)
        self._is_short = text.count("\n") < _SHORT_TEXT_LINES
        self._ticks = ticks
        self.cards: dict[Hashable, DraftCard] = {}
        self._switch_count = 0
        #: How many lines in doubt did not fit on the page. They come up after these are confirmed.
        self.postponed_lines = 0
        #: Whether NotCraps may be raised. It must not be once the player has asked for the draft.
        self.may_refuse = False
        # The card and the name of the line that is being decided.
        self._card: DraftCard | None = None
        self._name = ""
        #: How often each line's digest has come up, which tells equal lines apart.
        self._occurrences = Counter[str]()
        self._character_count = 0
        self._seven_count = 0

    def read(self, line: int, records: list[str]) -> list[bytes]:
        rolls = super().read(line, records)
        self._character_count += sum(map(len, records))
        self._seven_count += codes.totals(b"".join(rolls)).count(7)
        has_many_cards = len(self.cards) > _MAX_CARDS_FOR_ANY_TEXT
        if self.may_refuse and has_many_cards and not self._looks_like_craps():
            raise NotCraps
        return rolls

    def _looks_like_craps(self) -> bool:
        rolls = self.ledger.rolls
        # The more cards a text needs, the denser its rolls must be.
        max_characters_per_roll = 100 if len(self.cards) < _MANY_CARDS else 20
        has_enough_rolls = self._character_count <= rolls * max_characters_per_roll
        has_enough_sevens = rolls <= (self._seven_count + 1) * _MAX_ROLLS_PER_SEVEN
        cards_with_faults = sum(bool(card.faults) for card in self.cards.values())
        return has_enough_rolls and has_enough_sevens and 2 * cards_with_faults <= len(self.cards)

    def choose(self, draft_line: DraftLine) -> str:
        name = self._name = self._name_of(draft_line)
        key = name if self._needs_own_card(draft_line, name) else _similarity_key(draft_line)
        has_room = len(self.cards) < _MAX_CARDS and self._switch_count < _MAX_SWITCHES
        if key not in self.cards and has_room:
            self.cards[key] = self._new_card(draft_line, name)
            self._switch_count += len(_switch_indexes(draft_line))
        card = self._card = self.cards.get(key)
        if card is None:
            if not draft_line.is_plain:
                self.postponed_lines += 1
            return draft_line.suggested
        return card.states if card.draft_line is draft_line else _states_like(card, draft_line)

    def _name_of(self, draft_line: DraftLine) -> str:
        """Name a line by its text, so that its switches survive edits to the other lines."""
        digest = hashlib.sha256(draft_line.text.encode(errors="replace")).hexdigest()[:8]
        if len(self._occurrences) < _MAX_NAMED_LINES or digest in self._occurrences:
            self._occurrences[digest] += 1
        return f"{self._occurrences[digest]}-{digest}"

    def _needs_own_card(self, draft_line: DraftLine, name: str) -> bool:
        is_all_rolls = draft_line.is_plain and draft_line.tokens and OFF not in draft_line.suggested
        if name in self._ticks.apart or is_all_rolls:
            return True
        return self._is_short and (draft_line.is_plain or _is_a_hand(draft_line))

    def _new_card(self, draft_line: DraftLine, name: str) -> DraftCard:
        ticks = self._ticks
        is_seen = name in ticks.seen
        states = _ticked_states(draft_line, name, ticks) if is_seen else draft_line.suggested
        added, sent_position = ticks.added.get(name, ("", ""))
        added_after = len(draft_line.tokens)
        if re.fullmatch("[0-9]{1,9}", sent_position):
            added_after = min(int(sent_position), added_after)
        is_apart = name in ticks.apart
        return DraftCard(draft_line, name, states, is_seen, is_apart, added.strip(), added_after)

    def inserted_rolls(self, draft_line: DraftLine) -> list[TextMark]:
        card = self._card
        if not card or card.draft_line is not draft_line or card.has_bad_addition:
            return []
        offset = draft_line.tokens[card.added_after - 1].end if card.added_after else 0
        return [mark._replace(start=offset, end=offset) for mark in card.added_marks]

    def decide(
        self, draft_line: DraftLine, roll_marks: list[TextMark], faults: list[TextMark]
    ) -> bool:
        card = self._card
        if not card:
            return False
        if card.line_count == 0:
            card.faults = faults
        elif len(card.similar_lines) < _MAX_SIMILAR_LINES_SHOWN:
            card.similar_lines.append(SimilarLine(self._name, draft_line, roll_marks))
        card.line_count += 1
        return card.is_seen and not faults


def _meaning(token_text: str, token: Token) -> str:
    is_words = token_text.replace(" ", "").isalpha() and len(token.rolls) == 1
    return codes.PLAIN_TEXT[token.rolls[0]] if is_words else ""


def _is_a_hand(draft_line: DraftLine) -> bool:
    """Return whether the line has several rolls, so that a change to it is not copied."""
    return draft_line.suggested.count(ON) > 2


def _similarity_key(draft_line: DraftLine) -> Hashable:
    """Return a key that is equal for lines that can share a card."""
    text, suggested = draft_line.text, draft_line.suggested
    if draft_line.is_plain:
        return suggested, re.sub(r"\d+", "#", text)
    faults = [
        text[mark.start : mark.end] for mark in draft_line.unsettled if mark.kind is MarkKind.FAULT
    ]
    # Runs are similar whatever their length, and hands are similar whoever the shooter is.
    states = [_REPEATED_ROLLS.sub(r"\1", suggested[clause.tokens]) for clause in draft_line.clauses]
    shapes = [clause.shape for clause in draft_line.clauses]
    if _is_a_hand(draft_line):
        shapes = [_NAME_IN_SHAPE.sub("", shape) for shape in shapes]
    return *faults, *states, *shapes


def _states_like(card: DraftCard, draft_line: DraftLine) -> str:
    """Return the states of a similar line, copying the card's changes clause by clause."""
    states = ""
    for card_clause, clause in zip(card.draft_line.clauses, draft_line.clauses, strict=True):
        chosen = card.states[card_clause.tokens]
        suggested = draft_line.suggested[clause.tokens]
        if chosen == card.draft_line.suggested[card_clause.tokens]:
            states += suggested
        elif not chosen.strip(OFF):
            states += OFF * len(suggested)
        elif len(chosen) != len(suggested) or (ON in suggested and _is_a_hand(draft_line)):
            # A change to particular numbers has no meaning in a different run.
            states += suggested
        else:
            states += chosen
    return states


def _ticked_states(draft_line: DraftLine, name: str, ticks: Ticks) -> str:
    """Return the states that the player sent. A token without a switch keeps its suggestion."""
    shown = set(_switch_indexes(draft_line))
    on = {index for index in shown if f"{name}.{index}" in ticks.on}
    joined = {index for index in shown if f"{name}.{index}" in ticks.joined}
    off = shown - on
    for index in joined:
        pair = {index, index + 1}
        if pair & off:
            # Either face switches its whole pair off.
            on -= pair
    ticked = states_from(len(draft_line.tokens), on, joined)
    return "".join(
        ticked[index] if index in shown else state
        for index, state in enumerate(draft_line.suggested)
    )


def _switch_indexes(draft_line: DraftLine) -> list[int]:
    """Return the indexes of the tokens that get a switch.

    In a very long line, these are only the tokens near its start, its words and its doubts.
    """
    text, tokens = draft_line.text, draft_line.tokens
    if len(tokens) <= _MAX_SWITCHES_PER_CARD:
        return list(range(len(tokens)))
    unsettled_starts = {mark.start for mark in draft_line.unsettled}
    notable = [0]
    for index, (previous, token) in enumerate(pairwise(tokens), start=1):
        is_plain_gap = re.fullmatch(r"\W{0,4}", text[previous.end : token.start])
        if token.start in unsettled_starts or not is_plain_gap:
            notable.append(index)
    nearby = {index + step for index in notable for step in range(-2, 3)}
    return sorted(index for index in nearby if 0 <= index < len(tokens))[:_MAX_SWITCHES_PER_CARD]


def _shorten(text: str) -> str:
    return text if len(text) < 200 else f"{text[:60]} … {text[-60:]}"
