"""From a secret to a seed, and from a seed to rolls. Receipts depend on every byte of this."""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterator

from ..engine.dice import ROLLS, Roll
from ..errors import Refusal

MAX_PHRASE = 64

# 252 is the largest multiple of 6 in a byte. Dropping the bytes from there up leaves no bias.
_FAIR_BYTES = 252


def seed_for(secret: str | bytes, dice_id: str) -> str:
    """A game's seed: 64 hexadecimal digits that only the holder of the secret can work out."""
    key = secret.encode() if isinstance(secret, str) else secret
    return hmac.digest(key, f"craps dice:{dice_id}".encode(), "sha256").hex()


def hash_of(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def nth_roll(seed: str, phrase: str, number: int) -> Roll:
    """Roll `number` of a game, counting from 1."""
    digest = f"{phrase}:{number}".encode()
    faces: list[int] = []
    while len(faces) < 2:
        digest = hmac.digest(seed.encode(), digest, "sha256")
        faces += [byte % 6 for byte in digest if byte < _FAIR_BYTES]
    return ROLLS[faces[0] * 6 + faces[1]]


def first_rolls(seed: str, phrase: str, count: int) -> Iterator[Roll]:
    return (nth_roll(seed, phrase, number) for number in range(1, count + 1))


def clean_phrase(text: str) -> str:
    """The phrase without its outer spaces. Refusal if a receipt could not hold it."""
    phrase = text.strip()
    if len(phrase) > MAX_PHRASE:
        raise Refusal(f"A phrase has at most {MAX_PHRASE} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in phrase):
        raise Refusal("A phrase is one line of ordinary text, with no control characters.")
    return phrase
