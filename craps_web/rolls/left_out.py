"""What a reading did not count, to be shown next to the score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum

from ..errors import excerpt

#: A count and this many examples of each kind keep memory constant, whatever the text.
MAX_EXAMPLES = 5
_EXAMPLE_LENGTH = 40


class Omission(StrEnum):
    """The kinds of text that are left out, in the order in which they are listed."""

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
    """How many things of each kind were left out, and the first few in the player's own words."""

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
            if (example := excerpt(text, _EXAMPLE_LENGTH)) not in examples:
                examples.append(example)
        if kind is Omission.LINE_NUMBER:
            self._last_line_number = texts[-1]

    def count_again(self, kinds: Iterable[Omission], times: int = 1) -> None:
        """Count the omissions of a line that was seen before, and so gives no new example."""
        for kind in kinds:
            self.counts[kind] += times

    def phrases(self) -> list[str]:
        """One phrase for each kind, such as "the column “Point”" or "line numbers 1 to 40"."""
        return [self._phrase(kind) for kind in Omission if self.counts[kind]]

    def _phrase(self, kind: Omission) -> str:
        count, examples = self.counts[kind], self.examples[kind]
        if kind is Omission.LINE_NUMBER and count > 1:
            first, last = examples[0], self._last_line_number
            if abs(int(last[:12]) - int(first[:12])) + 1 == count:
                return f"line numbers {first} to {last}"
        quoted = ", ".join(f"“{example}”" for example in examples)
        if count == 1:
            return f"the {kind} {quoted}"
        if count == len(examples):
            return f"the {kind}s {quoted}"
        return f"{count:,} {kind}s, such as {quoted}"
