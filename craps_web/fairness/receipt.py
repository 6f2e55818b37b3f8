"""A game's receipt: writing it, reading it back and checking it. See docs/formats.md."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..engine.dice import ROLLS, Roll
from ..rolls import codes
from ..rolls.reader import Reader
from ..rolls.text import pieces
from .dice import clean_phrase, first_rolls, hash_of, nth_roll

VERSION = 1

_TITLE = re.compile(r"^# Craps receipt, version (\d{1,9})\s*$", re.MULTILINE)
_FIELD = re.compile(r"^# (hash|seed|phrase|rolls):(.*)$", re.MULTILINE)
_HEX = re.compile(r"[0-9a-f]{64}")


class Check(NamedTuple):
    passed: bool
    message: str


class Receipt(NamedTuple):
    hash: str
    seed: str
    phrase: str
    #: As `scoring.codes`.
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
        if saved_hash:
            checks.append(
                self._check_hash(hex_field("saved hash", saved_hash), "the hash you saved")
            )
        if saved_rolls:
            checks.append(self._check_rolls(saved_rolls, "your list"))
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
        phrase = f"the phrase “{self.phrase}”" if self.phrase else "no phrase"
        return Check(
            True, f"Every roll in {where} ({len(rolls):,}) matches the seed with {phrase}."
        )


def roll_list(title: str, fields: dict[str, object], rolls: Iterable[Roll]) -> str:
    """One roll a line under # comments, which the scorer reads as it is."""
    head = [f"# {title}", *(f"# {name}: {value}".rstrip() for name, value in fields.items())]
    return "\n".join([*head, *map(str, rolls), ""])


def hex_field(name: str, text: str) -> str:
    value = text.strip().lower()
    if not _HEX.fullmatch(value):
        raise ValueError(f"The {name} should be 64 characters, each 0 to 9 or a to f.")
    return value


def read_receipt(text: str, most_rolls: int) -> Receipt:
    """Raises ValueError, naming what is wrong, for anything but a whole receipt."""
    text = "".join(pieces(text))
    title = _TITLE.search(text)
    if not title:
        raise ValueError(
            "This is not a receipt, which starts with the line “# Craps receipt, version 1”. "
            "A game gives its receipt when it ends."
        )
    if int(title[1]) != VERSION:
        raise ValueError(f"This receipt is of version {title[1]}, which needs a newer release.")
    fields = {name: value.strip() for name, value in _FIELD.findall(text)}
    for name in ("hash", "seed", "phrase", "rolls"):
        if name not in fields:
            raise ValueError(f"The receipt has lost its line “# {name}:”.")
    rolls = b""
    if any(line.strip() and line[0] != "#" for line in text.split("\n")):
        rolls = Reader(pieces(text), "pairs").up_to(most_rolls, "Use craps-web verify.")
    if fields["rolls"] != str(len(rolls)):
        raise ValueError(
            f"The receipt lists {len(rolls):,} rolls, but its heading says {fields['rolls'][:20]}."
        )
    seed, phrase = hex_field("seed", fields["seed"]), clean_phrase(fields["phrase"])
    return Receipt(hex_field("hash", fields["hash"]), seed, phrase, rolls)
