"""Lists, notes and transcripts. Each line is a prefix, its number or time, and then clauses."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import islice

from . import transcript, words
from .codes import AS_TOTALS
from .errors import READING, Answers, Problem, Unsettled
from .grammar import runs_in, sampled
from .marks import Cell, Mark, left_out
from .notes import NoteReader
from .route import Route
from .runs import evenly_spaced
from .style import CHOSEN, Style, counts_up, is_sum, most, survey
from .text import Block
from .tokens import WHEN

_SAMPLE_LINES = 2_000
_STAMPS = rf"(?:[\[(\"]?{WHEN}[\])\"]?[-:,;|\ \t]*+(?=\S))*+"
_MONEY = re.compile(r"\$\d++(?:,\d{3})*+")
_COUNTER = re.compile(
    r"(?P<before>(?:(?![Dd]ic?e )[A-Za-z]{2,12} )?[#\"]?)(?P<number>\d{1,9}+)"
    r"(?P<after>\"?(?: - |[ \t,;|)])|:(?![0-5]\d)|\.(?!0\b))(?=.*\S)"
)


def _prefix(counter: str = "") -> re.Pattern[str]:
    form = rf"^[\ \t]*+{_STAMPS}" + (rf"(?:{counter}[\ \t]*+{_STAMPS})?+" if counter else "")
    return re.compile(form, re.IGNORECASE | re.VERBOSE | re.MULTILINE)


class ListRoute(Route):
    def __init__(self, sample: Block, answers: Answers) -> None:
        lines, stamped = sample.text.split("\n"), _prefix()
        texts = (stamped.sub("", sampled(text)).rstrip() for text in lines)
        listed = list(islice((text for text in texts if runs_in([text])), _SAMPLE_LINES))
        self.has_numbers, self._counter = bool(listed), _find_counter(listed)
        self._prefix = _prefix(self._counter)
        self._has_prefixes = self._prefix.sub("", sample.text) != sample.text
        first = next((at for at, text in enumerate(lines) if listed and listed[0] in text), 0)
        listed = [self._prefix.sub("", text) for text in listed]

        chosen = answers.get(READING, "")
        if reading := transcript.reading_of(listed):
            because = CHOSEN if chosen else "the text is a program's report of its rolls"
            style = Style(chosen or reading, because, is_transcript=True)
        else:
            heading = "".join(lines[:first][-1:])
            style = survey(runs_in(listed), chosen, heading, sample.first_line + first)
            if not chosen and _is_a_table(listed, style, bool(self._counter)):
                message = "This looks like a table. If it is, add a header that names its “Total”."
                options = {AS_TOTALS: "Every number is a total"}
                raise Unsettled(Problem(sample.first_line + first, message, READING, options))
        super().__init__(NoteReader(style, answers))

    def keys(self, records: list[str]) -> list[str]:
        if not (self._has_prefixes or self.style.is_transcript):
            return records
        text = self._prefix.sub("", "\n".join(records))
        return (_MONEY.sub("$0", text) if self.style.is_transcript else text).split("\n")

    def short_cut(self, key: Hashable) -> bytes | None:
        known = super().short_cut(key)
        if known is None:
            return transcript.printed_round(str(key)) or evenly_spaced(str(key), self.style)
        return known

    def marks(self, record: str) -> list[Mark]:
        body = self._prefix.sub("", record, count=1)
        prefix = record[: len(record) - len(body)]
        why = "a line's number or time" if self._counter else "a date or time"
        marks = [left_out(Cell(prefix.rstrip()), why)] if prefix.strip() else []
        sentences = transcript.sentences_in(body.partition("# ")[0])
        if sentences and (self.style.is_transcript or all(map(transcript.gives_faces, sentences))):
            found = [self.runs.take(transcript.read(said, self.runs)) for said in sentences]
        else:
            found = self.notes.read(body.rstrip())
        return marks + [mark.moved(len(prefix)) for mark in found]


def _is_a_table(texts: list[str], style: Style, is_numbered: bool) -> bool:
    """A few totals on each line, always as many, and no hands: more likely columns than rolls."""
    clauses = [clause for clause in runs_in(texts) if not clause.label and not clause.lead]
    widths = {len(clause.numbers) for clause in clauses}
    is_even = (
        len(clauses) > 2 and len(widths) == 1 and 2 <= min(widths) <= (4 if is_numbered else 2)
    )
    return is_even and not style.in_pairs and not most(clauses, lambda c: c.numbers[-1] == 7)


def _find_counter(texts: list[str]) -> str:
    """The pattern of the lines' numbers, if their first numbers count up as rolls would not."""
    texts = [text for text in texts[:80] if not transcript.sentences_in(text)]
    found = [match for text in texts if (match := _COUNTER.match(text))]
    # Only the usual form is a prefix, so that a line without its number keeps its first roll.
    forms = Counter(match.group("before", "after") for match in found)
    before, after = max(forms, key=forms.__getitem__, default=("", ""))
    found = [match for match in found if match.group("before", "after") == (before, after)]
    numbers = [int(match["number"]) for match in found]

    def is_dice(match: re.Match[str]) -> bool:
        """1,4 and 2,5 count up too."""
        faces = [number for clause in runs_in([match.string]) for number in clause.numbers]
        return len(faces) % 2 == 0 and max(faces) <= 6 and not is_sum(faces[1:], 2)

    if not counts_up(numbers):
        return ""
    is_marked = after in ".):" or "#" in before or words.TERM.search(before)
    is_long = len(found) > 8 or (max(numbers) > 12 and len(found) > 2)
    is_on_most = len(found) >= 0.8 * sum(text[0].isdecimal() for text in texts)
    if is_marked or (
        is_on_most and (is_long or (numbers[0] <= 1 and not most(found, is_dice, 0.5)))
    ):
        return rf"{re.escape(before)}\d{{1,9}}+{re.escape(after)}(?=.*\S)"
    return ""
