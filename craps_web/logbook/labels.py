"""Comparing labels, so that two labels that look alike count as one, however they were typed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

#: These invisible characters choose how an emoji is drawn.
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f]")


def normalize_label(text: str) -> str:
    """Return the form in which a typed label is saved.

    It has single ordinary spaces and composed accents, and keeps its case and its emoji. A label
    with nothing visible in it becomes empty.
    """
    if not label_key(text):
        return ""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def label_key(label: str) -> str:
    """Return a text that is equal for two labels if they count as one.

    It ignores case, the kind and number of spaces, how an accent is encoded, and invisible
    characters such as those that join emoji.
    """
    visible = "".join(char for char in label if unicodedata.category(char) != "Cf")
    words = _VARIATION_SELECTORS.sub("", visible).split()
    return unicodedata.normalize("NFD", " ".join(words)).casefold()


def most_used_labels(labels: Iterable[str], limit: int) -> list[str]:
    """Return up to `limit` labels in alphabetical order, each in its most used spelling."""
    uses: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for label, count in Counter(labels).most_common():
        if key := label_key(label):
            uses[key] += count
            spellings.setdefault(key, label)
    return [spellings[key] for key in sorted(key for key, _ in uses.most_common(limit))]
