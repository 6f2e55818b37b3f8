"""Deriving a game's seed from the server's secret, and its rolls from the seed.

Receipts that players have saved are checked with these functions, so the results must never change.
"""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterator

from ..engine.dice import ROLLS, Roll
from ..errors import Refusal

MAX_PHRASE = 64

# 252 is the largest multiple of 6 that fits in a byte. Using only the bytes below it makes all six
# faces equally likely.
_UNBIASED_BYTE_LIMIT = 252
# Unicode's categories for control characters, surrogates, and line and paragraph separators.
_FORBIDDEN_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")


def seed_for(secret: str | bytes, dice_id: str) -> str:
    """Return a game's seed: 64 hexadecimal digits that cannot be worked out without `secret`."""
    key = secret.encode() if isinstance(secret, str) else secret
    return hmac.digest(key, f"craps dice:{dice_id}".encode(), "sha256").hex()


def hash_of(seed: str) -> str:
    """Return the seed's SHA-256, which the player may see while the seed is still secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


def nth_roll(seed: str, phrase: str, number: int) -> Roll:
    """Return the roll with this `number`, counting from 1. `phrase` is the player's own text."""
    digest = f"{phrase}:{number}".encode()
    faces: list[int] = []
    while len(faces) < 2:
        digest = hmac.digest(seed.encode(), digest, "sha256")
        faces += [byte % 6 for byte in digest if byte < _UNBIASED_BYTE_LIMIT]
    return ROLLS[faces[0] * 6 + faces[1]]


def first_rolls(seed: str, phrase: str, count: int) -> Iterator[Roll]:
    return (nth_roll(seed, phrase, number) for number in range(1, count + 1))


def clean_phrase(text: str) -> str:
    """Strip the spaces around a phrase. Raises Refusal if it would not fit on a receipt's line."""
    phrase = text.strip()
    if len(phrase) > MAX_PHRASE:
        raise Refusal(f"A phrase has at most {MAX_PHRASE} characters.")
    if any(unicodedata.category(char) in _FORBIDDEN_CATEGORIES for char in phrase):
        raise Refusal("A phrase is one line of ordinary text, with no control characters.")
    return phrase
