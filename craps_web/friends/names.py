"""Players' names: which are allowed, and when two of them count as the same."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from ..errors import Refusal

MAX_NAME_LENGTH = 16
#: Characters that Unicode counts as letters or symbols, but that are invisible.
_BLANKS = "\u115f\u1160\u2800"
#: A flag such as Scotland's is a black flag, followed by invisible letters and an end mark.
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f")
#: Unicode adds its new emoji, and most of its new letters, in these ranges.
_GROWING_RANGES = re.compile("[\U00010000-\U0001fffd\U00020000-\U0002fffd\U00030000-\U0003fffd]")


def clean_name(text: str) -> str:
    """Return a player's name with its spaces tidied. Raises Refusal if it cannot be used."""
    name = unicodedata.normalize("NFC", " ".join(text[: 10 * MAX_NAME_LENGTH].split()))
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"A name has at most {MAX_NAME_LENGTH} characters.")
    # Invisible characters could make one name look like another. Those that are part of an emoji
    # are allowed: the zero-width joiner, and the letters of a regional flag.
    others = _REGIONAL_FLAG.sub("", name).replace("\u200d", "")
    if any(_category(char) == "C" for char in others):
        raise Refusal("A name is ordinary text, with no control characters.")
    if not comparable(name):
        raise Refusal("Type the name that your friends know you by.")
    return name


def comparable(name: str) -> str:
    """Return a name's visible characters in lower case, to detect names that look alike."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in letters if _category(char) in "LNSP" and char not in _BLANKS)


def numbered(name: str, taken: Iterable[str]) -> str:
    """Return a name such as "Bo (1)", which is like none of the `taken` names."""
    unavailable = set(map(comparable, taken))
    endings = (f" ({number})" for number in count(1))
    candidates = (name[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(candidate for candidate in candidates if comparable(candidate) not in unavailable)


def _category(char: str) -> str:
    """Return the first letter of a character's Unicode category.

    A phone may know characters that are newer than this Python does. They count as symbols.
    """
    category = unicodedata.category(char)
    return "S" if category == "Cn" and _GROWING_RANGES.match(char) else category[0]
