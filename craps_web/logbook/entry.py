"""One entry of a logbook.

These structs are also the stored and exported form of an entry, which docs/formats.md describes.
The `name` of each field is its JSON key and must never change. Unknown keys are ignored.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import takewhile
from operator import eq
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ..engine.codes import WRITTEN
from ..engine.house import House
from ..engine.line import check_point
from ..errors import Refusal, excerpt
from ..fairness.dice import clean_phrase
from ..scoring.report import Report
from .labels import label_key

MOST_ROLLS, MAX_LABEL_LENGTH, MAX_NOTE_LENGTH = 1_000_000, 60, 1_000

#: With these bounds a whole logbook's sums fit in 64 bits.
Cents = Annotated[int, Meta(ge=-(10**14), le=10**14)]
BoundedCount = Annotated[int, Meta(ge=0, le=2 * 10**9)]
ShortText = Annotated[str, Meta(max_length=200)]

_CODES = {text: code for code, text in enumerate(WRITTEN)}


def written(rolls: bytes) -> str:
    return " ".join([WRITTEN[code] for code in rolls])


def parse_rolls(text: str) -> bytes:
    try:
        return bytes([_CODES[word] for word in text.split()])
    except KeyError as error:
        raise Refusal(f"“{excerpt(error.args[0], 20)}” is no roll such as 3-4 or 7") from None


def clean_text(what: str, text: str, most: int, lines: bool = False) -> str:
    """A player's words, which every database and file can hold."""
    text = text.replace("\r\n", "\n").strip()
    if len(text) > most:
        raise Refusal(f"A {what} has at most {most:,} characters.")
    plain = re.sub("[\n\t]", " ", text) if lines else text
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in plain):
        raise Refusal(f"A {what} is ordinary text, with no control characters.")
    return text


class Money(Struct, frozen=True):
    """How the bets went. The bets themselves are not kept."""

    bankroll: Cents = field(name="bankroll")
    net: Cents = field(name="net")
    expected: Cents = field(name="expected")
    #: The latest rolls, that `expected` covers.
    costed: BoundedCount = field(name="costed")
    #: The net result after so many rolls.
    chart: Annotated[tuple[tuple[BoundedCount, Cents], ...], Meta(min_length=1, max_length=100)] = (
        field(name="chart")
    )
    #: For each of the latest shooters: the rolls before them, their own, and the net result.
    hands: Annotated[tuple[tuple[BoundedCount, BoundedCount, Cents], ...], Meta(max_length=100)] = (
        field(name="hands")
    )
    #: For each kind of bet: its name, and the cents staked, expected and won.
    kinds: Annotated[tuple[tuple[ShortText, Cents, Cents, Cents], ...], Meta(max_length=100)] = (
        field(name="kinds")
    )

    @property
    def luck(self) -> int:
        return self.net - self.expected


class Seed(Struct, frozen=True):
    """What a receipt is made from."""

    seed: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")] = field(name="seed")
    phrase: str = field(name="phrase")
    thrown: Annotated[int, Meta(ge=0, le=MOST_ROLLS)] = field(name="thrown")

    def __post_init__(self) -> None:
        clean_phrase(self.phrase)


class Plan(Struct, frozen=True):
    """The strategy that was being followed."""

    name: ShortText = field(name="name")
    text: Annotated[str, Meta(max_length=100_000)] = field(name="text")
    unit: Cents | None = field(name="unit")


class Entry(Struct, frozen=True, omit_defaults=True):
    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")] = field(name="id")
    #: The game's rolls before these. A full log begins a new part.
    part: BoundedCount = field(name="part")
    kind: Literal["game", "table", "list"] = field(name="kind")
    day: date = field(name="day")
    dice: Literal["real", "ours"] = field(name="dice")
    house: House = field(name="house")
    rolls: str = field(name="rolls")
    first_point: int | None = field(name="first_point", default=None)
    #: Of two filings, that of the later turn stands.
    turn: BoundedCount = field(name="turn", default=0)
    is_open: bool = field(name="is_open", default=False)
    money: Money | None = field(name="money", default=None)
    seed: Seed | None = field(name="seed", default=None)
    strategy: Plan | None = field(name="strategy", default=None)
    #: Each shooter's name, after the number of rolls before it.
    shooters: tuple[tuple[BoundedCount, ShortText], ...] = field(name="shooters", default=())
    label: str = field(name="label", default="")
    note: str = field(name="note", default="")
    #: The rolls as they were filed, once the player has mended them.
    filed_rolls: str | None = field(name="filed_rolls", default=None)
    #: How many rolls the first shooter had already thrown in the game's previous part.
    hand_before: BoundedCount = field(name="hand_before", default=0)

    @classmethod
    def from_list(
        cls, report: Report, day: date, label: str, dice: Literal["real", "ours"]
    ) -> "Entry":
        """Its id comes from what it holds, so a list that is kept twice is kept once."""
        rolls, house = written(report.rolls), House(crapless=report.score.crapless)
        list_id = sha256(repr((str(day), label, dice, rolls)).encode()).hexdigest()[:32]
        names = tuple((at, excerpt(name, 40)) for at, name in report.shooters.items())
        return cls(
            list_id, 0, "list", day, dice, house, rolls, report.first_point,
            shooters=names, label=label,
        )  # fmt: skip

    def checked(self) -> Self:
        """Raises Refusal for what its types alone do not rule out."""
        if max(len(self.codes), len(parse_rolls(self.filed_rolls or ""))) > MOST_ROLLS:
            raise Refusal(f"An entry holds at most {MOST_ROLLS:,} rolls.")
        check_point(self.first_point, self.house.crapless)
        if self.strategy:
            clean_text("strategy's name", self.strategy.name, 200)
        label = clean_text("label", self.label, MAX_LABEL_LENGTH)
        return replace(
            self, label=label, note=clean_text("note", self.note, MAX_NOTE_LENGTH, lines=True)
        )

    @property
    def codes(self) -> bytes:
        return parse_rolls(self.rolls)

    @property
    def is_empty(self) -> bool:
        return not (self.rolls or (self.money and self.money.net))

    @property
    def progress(self) -> tuple[int, bool, bool]:
        """A game may end, and a seed be revealed, with no further turn."""
        return self.turn, not self.is_open, bool(self.seed)

    def report(self) -> Report:
        return Report(self.codes, self.house.crapless, dict(self.shooters), self.first_point)

    def longest_hand(self, report: Report) -> int:
        """Count the rolls of the longest hand in its `report`, with any in the previous part."""
        if not report.rolls:
            return 0
        first_hand = self.hand_before + next(report.hands()).rolls if self.hand_before else 0
        return max(report.longest_hand.rolls, first_hand)

    def roll_lines(self) -> Iterator[str]:
        """The rolls as the scorer reads them, after the point that they began on, if any."""
        if self.first_point and self.rolls:
            yield f"Starting point: {self.first_point}"
        rolls = self.rolls.split()
        # Bare totals need their heading, and among them only 3+4 is surely one roll.
        has_totals = any("-" not in roll for roll in rolls)
        yield from ["Totals:"] * has_totals
        yield from (roll.replace("-", "+" if has_totals else ",") for roll in rolls)

    def corrected(self, start: int, end: int, rolls: bytes) -> Self:
        """With `rolls` in the place of those from `start` to before `end`. Its money stands."""
        if self.dice == "ours":
            raise Refusal("Only typed rolls can be mended, and these are our dice.")
        was, moved = self.codes, len(rolls) - (end - start)
        if not (now := was[:start] + rolls + was[end:]):
            raise Refusal("That is its only roll. Delete the entry instead.")
        return replace(
            self,
            rolls=written(now),
            filed_rolls=self.rolls if self.filed_rolls is None else self.filed_rolls,
            shooters=tuple((at + moved * (at > start), name) for at, name in self.shooters),
        )

    def filed_over(self, old: "Entry") -> "Entry":
        """The later of the two, with all that the player had changed in `old`."""
        if self.progress <= old.progress:
            return old
        new = replace(self, day=old.day, label=old.label or self.label, note=old.note or self.note)
        if old.filed_rolls is None:
            return new
        was, now = old.filed_rolls.split(), (self.filed_rolls or self.rolls).split()
        same, corrected = sum(takewhile(bool, map(eq, was, now))), old.rolls.split()
        rolls = corrected[: _place_of(same, was, corrected)] + now[same:]
        return replace(new, rolls=" ".join(rolls), filed_rolls=" ".join(now))

    def merged_with(self, other: "Entry", keeps_both: bool) -> "Entry":
        """One entry from two copies. Where they differ this one's words stand.

        If it `keeps_both`, as the other copy is about to go, that one's are added to the note.
        """
        corrected = self if self.filed_rolls is not None or other.filed_rolls is None else other
        joined = (other if corrected is self else self).filed_over(corrected)
        label, note = self.label or other.label, self.note or other.note
        if keeps_both:
            also = []
            if other.day != self.day:
                also.append(f"Also dated {other.day}.")
            if label_key(other.label) not in ("", label_key(label)):
                also.append(f"Also labelled “{other.label}”.")
            if other.filed_rolls is not None and corrected is self and other.rolls != self.rolls:
                also.append("Its rolls were corrected differently on another device.")
            note = "\n".join(
                [note, *(one for one in (other.note, *also) if one not in note)]
            ).strip()
            if len(note) > MAX_NOTE_LENGTH:
                raise Refusal(f"The entry of {self.day} has a long note in each logbook. Cut one.")
        return replace(joined, day=self.day, label=label, note=note)


def _place_of(place: int, filed: list[str], corrected: list[str]) -> int:
    """Where the mended list has what the filed one has at `place`: it is cut for a take-back."""
    # Take-backs are at the end, and comparing whole lists takes quadratic time.
    skipped, kept = (max(len(rolls) - 200, 0) for rolls in (filed, corrected))
    blocks = SequenceMatcher(None, filed[skipped:], corrected[kept:], False).get_opcodes()
    place -= skipped
    places = (min(at + place - start, to) for _, start, end, at, to in blocks if end > place)
    return max(kept + next(places, len(corrected)), 0)
