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
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ..engine.codes import PLAIN_TEXT
from ..engine.house import House
from ..engine.line import check_point
from ..errors import Refusal, excerpt
from ..fairness.dice import clean_phrase
from ..scoring.report import Report
from .daily import DailyResult
from .labels import label_key
from .overlap import common_prefix_length

MAX_ROLLS = 1_000_000
MAX_LABEL_LENGTH = 60
MAX_NOTE_LENGTH = 1_000
_MAX_SHORT_TEXT_LENGTH = 200
_MAX_SHOOTER_NAME_LENGTH = 40
#: Take-backs are at the end of a game, so only this many of its last rolls are compared.
_MAX_ROLLS_COMPARED = 200
#: The Unicode categories of control characters, surrogates, and line and paragraph separators.
_FORBIDDEN_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")

#: With these bounds a whole logbook's sums fit in 64 bits.
Cents = Annotated[int, Meta(ge=-(10**14), le=10**14)]
BoundedCount = Annotated[int, Meta(ge=0, le=2 * 10**9)]
ShortText = Annotated[str, Meta(max_length=_MAX_SHORT_TEXT_LENGTH)]

_CODE_BY_TEXT = {text: code for code, text in enumerate(PLAIN_TEXT)}


def format_rolls(rolls: bytes) -> str:
    """Convert roll codes, one byte for each roll, to an entry's text, such as "3-4 7 6-6"."""
    return " ".join([PLAIN_TEXT[code] for code in rolls])


def parse_rolls(text: str) -> bytes:
    """Convert an entry's text to roll codes. Raises Refusal if a word is not a roll."""
    try:
        return bytes([_CODE_BY_TEXT[word] for word in text.split()])
    except KeyError as error:
        raise Refusal(f"“{excerpt(error.args[0], 20)}” is not a roll such as 3-4 or 7") from None


def clean_text(field_name: str, text: str, max_length: int, multiline: bool = False) -> str:
    """Return text that a player typed, trimmed and safe for any database or file.

    Raises Refusal, naming `field_name`, if the text is too long or has control characters.
    """
    text = text.replace("\r\n", "\n").strip()
    if len(text) > max_length:
        raise Refusal(f"A {field_name} can have at most {max_length:,} characters.")
    one_line = re.sub("[\n\t]", " ", text) if multiline else text
    if any(unicodedata.category(char) in _FORBIDDEN_CATEGORIES for char in one_line):
        raise Refusal(f"A {field_name} must be ordinary text, with no control characters.")
    return text


class BetResults(Struct, frozen=True):
    """The results of a game's bets, in cents. The bets themselves are not saved."""

    #: The bankroll at the start of the entry.
    bankroll: Cents = field(name="bankroll")
    net: Cents = field(name="net")
    #: The result that the house edge predicts for the bets that were made.
    expected: Cents = field(name="expected")
    #: How many rolls `expected` covers, counting back from the last one.
    rolls_covered: BoundedCount = field(name="costed")
    #: The chart's points, each a number of rolls and the net result after them.
    chart: Annotated[tuple[tuple[BoundedCount, Cents], ...], Meta(min_length=1, max_length=100)] = (
        field(name="chart")
    )
    #: For each of the latest shooters: the rolls before the hand, its length, and its net result.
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


class ReceiptInputs(Struct, frozen=True):
    """The inputs of the site's dice, from which a receipt for the game can be made."""

    seed: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")] = field(name="seed")
    phrase: str = field(name="phrase")
    thrown: Annotated[int, Meta(ge=0, le=MAX_ROLLS)] = field(name="thrown")

    def __post_init__(self) -> None:
        clean_phrase(self.phrase)


class FollowedStrategy(Struct, frozen=True):
    """The strategy that the player was following."""

    name: ShortText = field(name="name")
    text: Annotated[str, Meta(max_length=100_000)] = field(name="text")
    unit: Cents | None = field(name="unit")


class Entry(Struct, frozen=True, omit_defaults=True):
    """A saved game, a seat at a shared table, or a list of rolls.

    A long game on real dice is saved in several parts, which are entries with the same `id`.
    """

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")] = field(name="id")
    #: How many rolls the game had before this part. It is 0 for the first part.
    part: BoundedCount = field(name="part")
    kind: Literal["game", "table", "list"] = field(name="kind")
    day: date = field(name="day")
    #: "ours" is the site's dice, or for a list any computer's dice.
    dice: Literal["real", "ours"] = field(name="dice")
    house: House = field(name="house")
    rolls: str = field(name="rolls")
    #: The point that was on at the first roll, if any.
    first_point: int | None = field(name="first_point", default=None)
    #: It rises as the game goes on. Of two copies of an entry, the one with the higher turn wins.
    turn: BoundedCount = field(name="turn", default=0)
    #: Whether the game was still in play when it was saved.
    is_open: bool = field(name="is_open", default=False)
    money: BetResults | None = field(name="money", default=None)
    seed: ReceiptInputs | None = field(name="seed", default=None)
    strategy: FollowedStrategy | None = field(name="strategy", default=None)
    #: For each named shooter, the index of their first roll and their name.
    shooters: tuple[tuple[BoundedCount, ShortText], ...] = field(name="shooters", default=())
    label: str = field(name="label", default="")
    note: str = field(name="note", default="")
    #: The rolls before the player's corrections, or None if the player has corrected none.
    original_rolls: str | None = field(name="filed_rolls", default=None)
    #: How many rolls the first shooter had already thrown in the game's previous part.
    hand_before: BoundedCount = field(name="hand_before", default=0)
    #: Set if the game was played at today's table.
    daily: DailyResult | None = field(name="today", default=None)

    @classmethod
    def from_list(
        cls, report: Report, day: date, label: str, dice: Literal["real", "ours"]
    ) -> "Entry":
        """Return the entry for a scored list.

        The id is a hash of the contents, so saving the same list twice makes one entry.
        """
        rolls = format_rolls(report.rolls)
        shooters = tuple(
            (position, excerpt(name, _MAX_SHOOTER_NAME_LENGTH))
            for position, name in report.shooters.items()
        )
        return cls(
            id=sha256(repr((str(day), label, dice, rolls)).encode()).hexdigest()[:32],
            part=0,
            kind="list",
            day=day,
            dice=dice,
            house=House(crapless=report.score.crapless),
            rolls=rolls,
            first_point=report.first_point,
            shooters=shooters,
            label=label,
        )

    def validated(self) -> Self:
        """Return the entry with its label and note trimmed.

        Raises Refusal for any invalid value that the types of the fields do not rule out.
        """
        if max(len(self.codes), len(parse_rolls(self.original_rolls or ""))) > MAX_ROLLS:
            raise Refusal(f"An entry holds at most {MAX_ROLLS:,} rolls.")
        check_point(self.first_point, self.house.crapless)
        if self.strategy:
            clean_text("strategy's name", self.strategy.name, _MAX_SHORT_TEXT_LENGTH)
        return replace(
            self,
            label=clean_text("label", self.label, MAX_LABEL_LENGTH),
            note=clean_text("note", self.note, MAX_NOTE_LENGTH, multiline=True),
        )

    @property
    def codes(self) -> bytes:
        """The rolls, with one byte for each."""
        return parse_rolls(self.rolls)

    @property
    def is_empty(self) -> bool:
        return not (self.rolls or (self.money and self.money.net))

    @property
    def progress(self) -> tuple[int, bool, bool]:
        """A value that is greater for a later copy of the same game.

        The turn alone is not enough, because a game can end or reveal its seed in the same turn.
        """
        return self.turn, not self.is_open, bool(self.seed)

    def report(self) -> Report:
        return Report(self.codes, self.house.crapless, dict(self.shooters), self.first_point)

    def longest_hand(self, report: Report) -> int:
        """Return the number of rolls in the longest hand, given the entry's own `report`.

        The first hand includes the rolls that its shooter threw in the game's previous part.
        """
        if not report.rolls:
            return 0
        first_hand = self.hand_before + next(report.hands()).rolls if self.hand_before else 0
        return max(report.longest_hand.rolls, first_hand)

    def roll_lines(self) -> Iterator[str]:
        """Yield the rolls as lines that the scorer can read, after the starting point if any."""
        if self.first_point and self.rolls:
            yield f"Starting point: {self.first_point}"
        rolls = self.rolls.split()
        separator = ","
        if any("-" not in roll for roll in rolls):
            yield "Totals:"
            # Among totals, "3,4" could be two rolls, but "3+4" is always one.
            separator = "+"
        yield from (roll.replace("-", separator) for roll in rolls)

    def corrected(self, start: int, end: int, new_rolls: bytes) -> Self:
        """Return the entry with `new_rolls` in place of its rolls `[start:end]`.

        The money is not recalculated. Raises Refusal for the site's dice, or if no roll is left.
        """
        if self.dice == "ours":
            raise Refusal("Only typed rolls can be edited. These came from a computer's dice.")
        old_codes = self.codes
        new_codes = old_codes[:start] + new_rolls + old_codes[end:]
        if not new_codes:
            raise Refusal("That is the entry's only roll. Delete the entry instead.")
        shift = len(new_codes) - len(old_codes)
        return replace(
            self,
            rolls=format_rolls(new_codes),
            original_rolls=self.rolls if self.original_rolls is None else self.original_rolls,
            shooters=tuple(
                (position + shift if position > start else position, name)
                for position, name in self.shooters
            ),
        )

    def saved_over(self, saved: "Entry") -> "Entry":
        """Return the entry to store when this copy of a game is saved over the copy `saved`.

        If this copy is no later, that is `saved` itself. Otherwise it is this copy, with the date,
        label, note and corrections that the player gave to `saved`.
        """
        if not self._replaces(saved):
            return saved
        updated = replace(
            self, day=saved.day, label=saved.label or self.label, note=saved.note or self.note
        )
        if saved.original_rolls is None:
            return updated
        # The game knows nothing of the corrections, so its rolls are compared with the originals.
        original = saved.original_rolls.split()
        corrected = saved.rolls.split()
        latest = (self.original_rolls or self.rolls).split()
        unchanged = common_prefix_length(original, latest)
        cut = _corrected_position(unchanged, original, corrected)
        rolls = corrected[:cut] + latest[unchanged:]
        return replace(updated, rolls=" ".join(rolls), original_rolls=" ".join(latest))

    def _replaces(self, saved: "Entry") -> bool:
        """A later copy of a game replaces an earlier one, but a day keeps its first result."""
        if saved.daily:
            return self.daily is not None and self.daily.finished_at < saved.daily.finished_at
        return self.progress > saved.progress

    def merged_with(self, other: "Entry", note_differences: bool) -> "Entry":
        """Merge two copies of an entry, preferring this copy's date, label, note and corrections.

        Set `note_differences` if the other copy is about to be deleted. What it would lose is then
        added to the note, and Refusal is raised if that makes the note too long.
        """
        if self.original_rolls is None and other.original_rolls is not None:
            merged = self.saved_over(other)
        else:
            merged = other.saved_over(self)
        note = self.note or other.note
        if note_differences:
            additions = [text for text in self._differences_from(other) if text not in note]
            note = "\n".join([note, *additions]).strip()
            if len(note) > MAX_NOTE_LENGTH:
                raise Refusal(
                    f"The entry for {self.day} has a long note in both logbooks. "
                    "Shorten one of the notes, and try again."
                )
        return replace(merged, day=self.day, label=self.label or other.label, note=note)

    def _differences_from(self, other: "Entry") -> Iterator[str]:
        """Yield the other copy's note, then a sentence for each of its edits that a merge drops."""
        yield other.note
        if other.day != self.day:
            yield f"Also dated {other.day}."
        if label_key(other.label) not in ("", label_key(self.label or other.label)):
            yield f"Also labeled “{other.label}”."
        both_are_corrected = self.original_rolls is not None and other.original_rolls is not None
        if both_are_corrected and other.rolls != self.rolls:
            yield "Its rolls were corrected differently on another device."


def _corrected_position(position: int, original: list[str], corrected: list[str]) -> int:
    """Return the index in the `corrected` rolls that matches `position` in the `original` rolls.

    When rolls are taken back in the game, the corrected rolls are cut off at that index.
    """
    # Comparing the whole lists would take quadratic time.
    original_offset = max(len(original) - _MAX_ROLLS_COMPARED, 0)
    corrected_offset = max(len(corrected) - _MAX_ROLLS_COMPARED, 0)
    matcher = SequenceMatcher(
        a=original[original_offset:], b=corrected[corrected_offset:], autojunk=False
    )
    position -= original_offset
    for _, original_start, original_end, corrected_start, corrected_end in matcher.get_opcodes():
        if position < original_end:
            index = min(corrected_start + position - original_start, corrected_end)
            return max(corrected_offset + index, 0)
    return len(corrected)
