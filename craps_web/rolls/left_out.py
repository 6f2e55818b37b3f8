"""What the reader did not count, which is listed under "Not counted" next to the score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from ..errors import excerpt
from .words import to_number

#: Only a count and this many examples are kept for each kind, so memory stays constant.
MAX_EXAMPLES = 5
_EXAMPLE_LENGTH = 40


class Omission(StrEnum):
    """The kinds of text that are left out, in listing order. The player sees each value."""

    LINE = "line"
    COMMENT = "comment"
    VALUE = "value"
    REPEAT = "repeated call"
    MONEY = "amount"
    SHEET = "sheet"
    COLUMN = "column"
    KEY = "key"
    DATE = "date"
    SETTING = "detail"
    LABEL = "label"
    LINE_NUMBER = "line number"
    TIME = "time stamp"


class LeftOut:
    """Counts what was left out, by kind, and keeps the first few examples of each kind."""

    def __init__(self) -> None:
        self.counts = Counter[Omission]()
        self.examples: dict[Omission, list[str]] = {kind: [] for kind in Omission}
        self._last_line_number = ""

    def add(self, kind: Omission, texts: Sequence[str]) -> None:
        if not texts:
            return
        self.counts[kind] += len(texts)
        examples = self.examples[kind]
        for text in texts[: MAX_EXAMPLES - len(examples)]:
            example = excerpt(text, _EXAMPLE_LENGTH)
            if example not in examples:
                examples.append(example)
        if kind is Omission.LINE_NUMBER:
            self._last_line_number = texts[-1]

    def count_again(self, kinds: Iterable[Omission], times: int = 1) -> None:
        """Count the omissions of a cached line, which adds no new examples."""
        for kind in kinds:
            self.counts[kind] += times

    def phrases(self) -> list[str]:
        """Return a phrase for each kind, such as "the column “Point”" or "line numbers 1 to 40"."""
        return [self._phrase(kind) for kind in Omission if self.counts[kind]]

    def _phrase(self, kind: Omission) -> str:
        count, examples = self.counts[kind], self.examples[kind]
        if kind is Omission.LINE_NUMBER and count > 1:
            first, last = examples[0], self._last_line_number
            if abs(to_number(last) - to_number(first)) + 1 == count:
                return f"line numbers {first} to {last}"
        quoted = ", ".join(f"“{example}”" for example in examples)
        if count == 1:
            return f"the {kind} {quoted}"
        if count == len(examples):
            return f"the {kind}s {quoted}"
        return f"{count:,} {kind}s, such as {quoted}"
