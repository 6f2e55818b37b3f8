"""A game's receipt: writing it, reading it back and checking it. See docs/formats.md."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..engine import codes
from ..engine.dice import ROLLS, Roll
from ..errors import Refusal, excerpt
from .dice import clean_phrase, first_rolls, hash_of, nth_roll

VERSION = 1

_TITLE = re.compile(r"# Craps receipt, version ([0-9]{1,9})")
_FIELD = re.compile(r"# (hash|seed|phrase|rolls):(.*)")
_NOTES = re.compile(r"(?:[\s\ufeff]*+#.*+){0,20}\s*+")
_ROLLS = {str(roll): roll.index for roll in ROLLS}
_HEX = re.compile(r"[0-9a-f]{64}")


class Check(NamedTuple):
    passed: bool
    message: str


class Heading(NamedTuple):
    """What our own file of the rolls so far says above them."""

    hash: str | None = None
    phrase: str | None = None
    #: Nothing follows it, as the file was saved before the first roll.
    is_all: bool = False


class Receipt(NamedTuple):
    hash: str
    seed: str
    phrase: str
    #: As `engine.codes`.
    rolls: bytes

    @classmethod
    def of(cls, seed: str, phrase: str, thrown: int) -> "Receipt":
        rolls = bytes(roll.index for roll in first_rolls(seed, phrase, thrown))
        return cls(hash_of(seed), seed, phrase, rolls)

    def __str__(self) -> str:
        fields = {
            "hash": self.hash,
            "seed": self.seed,
            "phrase": self.phrase,
            "rolls": len(self.rolls),
        }
        return roll_list(
            f"Craps receipt, version {VERSION}", fields, (ROLLS[r] for r in self.rolls)
        )

    def check(self, saved_hash: str | None = None, saved_rolls: bytes | None = None) -> list[Check]:
        """The receipt against itself, then against whatever the player saved during play."""
        checks = [self._check_hash(self.hash, "the receipt's hash")]
        checks.append(self._check_rolls(self.rolls, "the receipt"))
        if saved_hash is not None:
            checks.append(
                self._check_hash(hex_field("saved hash", saved_hash), "the hash you saved")
            )
        if saved_rolls:
            checks.append(self._check_rolls(saved_rolls, "your list"))
        return checks

    def check_heading(self, heading: Heading) -> list[Check]:
        if heading.hash is None:
            return []
        checks = [self._check_hash(heading.hash, "the hash in your file")]
        # A file with no phrase may have been saved before one was added.
        if heading.phrase and heading.phrase != self.phrase:
            checks.append(Check(False, f"The receipt lacks your phrase, “{heading.phrase}”."))
        return checks

    def _check_hash(self, expected: str, whose: str) -> Check:
        if hash_of(self.seed) == expected:
            return Check(True, f"The seed matches {whose}.")
        return Check(
            False, f"The seed does not match {whose}: its SHA-256 is {hash_of(self.seed)}."
        )

    def _check_rolls(self, rolls: bytes, where: str) -> Check:
        for number, code in enumerate(rolls, start=1):
            if number > len(self.rolls):
                return Check(
                    False, f"Roll {number} differs: it is in {where}, but not in the receipt."
                )
            due = nth_roll(self.seed, self.phrase, number)
            if code not in (due.index, codes.OF_TOTAL[due.total]):
                found = codes.TEXT[code].strip("[]")
                return Check(
                    False, f"Roll {number} differs: {where} has {found}, but the seed gives {due}."
                )
        if not rolls:
            return Check(True, f"There is no roll in {where} to check.")
        phrase = f"the phrase “{self.phrase}”" if self.phrase else "no phrase"
        return Check(
            True, f"Every roll in {where} ({len(rolls):,}) matches the seed with {phrase}."
        )


def roll_list(title: str, fields: dict[str, object], rolls: Iterable[Roll | str]) -> str:
    """One roll a line under # comments, which the scorer reads as it is."""
    head = [f"# {title}", *(f"# {name}: {value}".rstrip() for name, value in fields.items())]
    return "\n".join([*head, *map(str, rolls), ""])


def hex_field(name: str, text: str) -> str:
    value = text.strip().lower()
    if not _HEX.fullmatch(value):
        raise Refusal(f"The {name} should be 64 characters, each 0 to 9 or a to f.")
    return value


def _trimmed(line: str) -> str:
    """Without outer spaces, or the marks of no width that come along with a paste."""
    return line.strip().strip("\ufeff\u200b").strip()


def read_heading(text: str) -> Heading:
    """The `# hash:` and `# phrase:` lines that open a list of rolls, if it has them."""
    notes = _NOTES.match(text)
    assert notes
    found = (_FIELD.fullmatch(_trimmed(line)) for line in notes[0].split("\n"))
    fields = {field[1]: field[2].strip() for field in found if field}
    if "hash" not in fields:
        return Heading()
    saved = hex_field("hash in your list", fields["hash"])
    return Heading(saved, clean_phrase(fields.get("phrase", "")), notes.end() == len(text))


def read_receipt(lines: Iterable[str]) -> Receipt:
    """Refuses anything but a whole receipt. Only spaces, blank lines and # notes may be added."""
    written = ((n, text) for n, line in enumerate(lines, start=1) if (text := _trimmed(line)))
    title = _TITLE.fullmatch(next(written, (0, ""))[1])
    if not title:
        raise Refusal(
            "This is not a receipt, which starts with the line “# Craps receipt, version 1”. "
            "A game gives its receipt when it ends."
        )
    if int(title[1]) != VERSION:
        raise Refusal(f"This receipt is of version {title[1]}, which needs a newer release.")
    fields: dict[str, str] = {}
    rolls = bytearray()
    for number, text in written:
        if text in _ROLLS:
            rolls.append(_ROLLS[text])
        elif field := _FIELD.fullmatch(text):
            if field[1] in fields:
                raise Refusal(f"Line {number} of the receipt is a second “# {field[1]}:”.")
            fields[field[1]] = field[2].strip()
        elif not text.startswith("#"):
            raise Refusal(
                f"Line {number} of the receipt, “{excerpt(text)}”, is not a roll such as 3,4."
            )
    for name in ("hash", "seed", "phrase", "rolls"):
        if name not in fields:
            raise Refusal(f"The receipt has lost its line “# {name}:”.")
    if fields["rolls"] != str(len(rolls)):
        raise Refusal(
            f"The receipt lists {len(rolls):,} rolls, "
            f"but its heading says {excerpt(fields['rolls'])}."
        )
    seed, phrase = hex_field("seed", fields["seed"]), clean_phrase(fields["phrase"])
    return Receipt(hex_field("hash", fields["hash"]), seed, phrase, bytes(rolls))
