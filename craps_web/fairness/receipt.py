"""Writing, reading and checking the receipt for a game's dice. docs/formats.md has the format."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..engine import codes
from ..engine.dice import ROLLS, Roll
from ..errors import Refusal, excerpt
from .dice import clean_phrase, first_rolls, hash_of, nth_roll

VERSION = 1

_TITLE = re.compile(r"# Craps receipt, version ([0-9]{1,9})")
# Matches a field of the heading, such as "# phrase: lucky".
_FIELD = re.compile(r"# (hash|seed|phrase|rolls):(.*)")
# Matches up to 20 comment lines at the start of a text, with any blank lines or byte order marks.
_LEADING_COMMENTS = re.compile(r"(?:[\s\ufeff]*+#.*+){0,20}\s*+")
# Maps a roll as a receipt writes it, such as "3,4", to its code.
_ROLL_CODES = {str(roll): roll.index for roll in ROLLS}
_SHA256_HEX = re.compile(r"[0-9a-f]{64}")


class Check(NamedTuple):
    """The result of one comparison, with a sentence that reports it to the player."""

    passed: bool
    message: str


class Heading(NamedTuple):
    """The heading of the list of rolls that a player can download during a game."""

    hash: str | None = None
    phrase: str | None = None
    #: Whether the heading is the whole file, as it is in a file saved before the first roll.
    is_whole_file: bool = False


class Receipt(NamedTuple):
    """A finished game's seed, with the hash, the phrase and the rolls that belong to it."""

    hash: str
    seed: str
    phrase: str
    #: One byte for each roll, as defined in `engine.codes`.
    rolls: bytes

    @classmethod
    def of(cls, seed: str, phrase: str, roll_count: int) -> "Receipt":
        """Create the receipt for a game that had `roll_count` rolls."""
        rolls = bytes(roll.index for roll in first_rolls(seed, phrase, roll_count))
        return cls(hash_of(seed), seed, phrase, rolls)

    def __str__(self) -> str:
        fields = {
            "hash": self.hash,
            "seed": self.seed,
            "phrase": self.phrase,
            "rolls": len(self.rolls),
        }
        return format_roll_list(
            f"Craps receipt, version {VERSION}", fields, (ROLLS[code] for code in self.rolls)
        )

    def check(self, saved_hash: str | None = None, saved_rolls: bytes | None = None) -> list[Check]:
        """Check the seed against the receipt's hash and rolls, and against any the player saved."""
        checks = [self._check_hash(self.hash, "the receipt's hash")]
        checks.append(self._check_rolls(self.rolls, "the receipt"))
        if saved_hash is not None:
            checks.append(
                self._check_hash(parse_hex_field("saved hash", saved_hash), "the hash you saved")
            )
        if saved_rolls:
            checks.append(self._check_rolls(saved_rolls, "your list"))
        return checks

    def check_heading(self, heading: Heading) -> list[Check]:
        """Check the receipt against the hash and the phrase in the player's downloaded list."""
        if heading.hash is None:
            return []
        checks = [self._check_hash(heading.hash, "the hash in your file")]
        # A file with no phrase is accepted, because it may have been saved before one was added.
        if heading.phrase and heading.phrase != self.phrase:
            checks.append(Check(False, f"The receipt lacks your phrase, “{heading.phrase}”."))
        return checks

    def _check_hash(self, expected: str, description: str) -> Check:
        if hash_of(self.seed) == expected:
            return Check(True, f"The seed matches {description}.")
        return Check(
            False, f"The seed does not match {description}: its SHA-256 is {hash_of(self.seed)}."
        )

    def _check_rolls(self, rolls: bytes, source: str) -> Check:
        """Compare `rolls` with the seed's rolls. `source` names the list in the message."""
        for number, code in enumerate(rolls, start=1):
            if number > len(self.rolls):
                return Check(
                    False, f"Roll {number} differs: it is in {source}, but not in the receipt."
                )
            expected = nth_roll(self.seed, self.phrase, number)
            # A player's list may have only the total of a roll, and not its faces.
            if code not in (expected.index, codes.OF_TOTAL[expected.total]):
                actual = codes.BRACKETED_TEXT[code].strip("[]")
                return Check(
                    False,
                    f"Roll {number} differs: {source} has {actual}, but the seed gives {expected}.",
                )
        if not rolls:
            return Check(True, f"There is no roll in {source} to check.")
        phrase = f"the phrase “{self.phrase}”" if self.phrase else "no phrase"
        return Check(
            True, f"Every roll in {source} ({len(rolls):,}) matches the seed with {phrase}."
        )


def format_roll_list(title: str, fields: dict[str, object], rolls: Iterable[Roll | str]) -> str:
    """Return a text that the scorer can read: a heading of # comments, then one roll per line."""
    heading = [f"# {title}", *(f"# {name}: {value}".rstrip() for name, value in fields.items())]
    return "\n".join([*heading, *map(str, rolls), ""])


def parse_hex_field(name: str, text: str) -> str:
    """Return a hash or a seed in lowercase. Raises Refusal, mentioning `name`, if it is invalid."""
    value = text.strip().lower()
    if not _SHA256_HEX.fullmatch(value):
        raise Refusal(f"The {name} should be 64 characters, each 0 to 9 or a to f.")
    return value


def _trimmed(line: str) -> str:
    """Strip the spaces around a line, and the zero-width characters that pasting can add."""
    return line.strip().strip("\ufeff\u200b").strip()


def read_heading(text: str) -> Heading:
    """Read the `# hash:` and `# phrase:` lines at the start of a list of rolls.

    Returns an empty Heading if there is no hash. Raises Refusal for an invalid hash or phrase.
    """
    comments = _LEADING_COMMENTS.match(text)
    assert comments  # The pattern also matches an empty string.
    matches = (_FIELD.fullmatch(_trimmed(line)) for line in comments[0].split("\n"))
    fields = {match[1]: match[2].strip() for match in matches if match}
    if "hash" not in fields:
        return Heading()
    return Heading(
        hash=parse_hex_field("hash in your list", fields["hash"]),
        phrase=clean_phrase(fields.get("phrase", "")),
        is_whole_file=comments.end() == len(text),
    )


def read_receipt(lines: Iterable[str]) -> Receipt:
    """Parse a receipt. Raises Refusal if anything is missing or cannot be read.

    Extra spaces, blank lines and # comments are ignored. Use `Receipt.check` to verify the rolls.
    """
    numbered = enumerate(map(_trimmed, lines), start=1)
    nonblank = ((number, text) for number, text in numbered if text)
    _, title = next(nonblank, (0, ""))
    _check_title(title)
    fields, rolls = _read_fields_and_rolls(nonblank)
    for name in ("hash", "seed", "phrase", "rolls"):
        if name not in fields:
            raise Refusal(f"The receipt is missing its “# {name}:” line.")
    if fields["rolls"] != str(len(rolls)):
        raise Refusal(
            f"The receipt lists {len(rolls):,} rolls, "
            f"but its heading says {excerpt(fields['rolls'])}."
        )
    seed = parse_hex_field("seed", fields["seed"])
    phrase = clean_phrase(fields["phrase"])
    return Receipt(parse_hex_field("hash", fields["hash"]), seed, phrase, rolls)


def _check_title(line: str) -> None:
    match = _TITLE.fullmatch(line)
    if not match:
        raise Refusal(
            "This is not a receipt. A receipt starts with the line “# Craps receipt, version 1”, "
            "and you get one when a game ends."
        )
    if int(match[1]) != VERSION:
        raise Refusal(f"This receipt is version {match[1]}, which needs a newer release.")


def _read_fields_and_rolls(lines: Iterable[tuple[int, str]]) -> tuple[dict[str, str], bytes]:
    """Parse the numbered lines that follow a receipt's title."""
    fields: dict[str, str] = {}
    rolls = bytearray()
    for number, text in lines:
        if text in _ROLL_CODES:
            rolls.append(_ROLL_CODES[text])
        elif match := _FIELD.fullmatch(text):
            name, value = match.groups()
            if name in fields:
                raise Refusal(f"Line {number} of the receipt is a second “# {name}:”.")
            fields[name] = value.strip()
        elif not text.startswith("#"):
            raise Refusal(
                f"Line {number} of the receipt, “{excerpt(text)}”, is not a roll such as 3,4."
            )
    return fields, bytes(rolls)
