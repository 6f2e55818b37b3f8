"""Lists, notes and transcripts: plain lines under one reading."""

import re
from itertools import islice

from . import plain
from .errors import COLUMN, READING, Answers, Problem, Unsettled, answer_to
from .marks import Mark, Span
from .plain import Form
from .reading import counts_up, most, settle, taken_apart
from .runs import Past, bare_rolls
from .text import Block

_SAMPLE_LINES = 2_000
_COUNTER = re.compile(r'"?(\d{1,9})("?(?: - |[,;|] ?|\t| +))(?=.*\d)')


class Lines:
    columns = ()

    def __init__(self, sample: Block, answers: Answers) -> None:
        texts, chosen = plain.PREFIX.sub("", sample.text).split("\n"), answers.get(READING, "")
        listed = [*islice(filter(re.compile(r"[\d⚀-⚅]").search, texts), _SAMPLE_LINES)]
        bare = [text for text in listed if plain.parse(text).form is Form.RUN]
        at = texts.index(bare[0]) if bare else 0
        self._counter = _counter(bare, line := sample.first_line + at, answers)
        self._has_prefixes = self._counter or "\n".join(texts) != sample.text
        lines = [plain.parse(self._counter.sub("", t) if self._counter else t) for t in listed]
        # Among a program's reports of dice, a bare number is more likely an echo than a total.
        voters = (line for line in lines if line.form is not Form.MARKED)
        runs = ("⚀⚀" if v.form in (Form.REPORT, Form.ROUND) else v.run.text for v in voters)
        self.runs = [*filter(None, runs)]
        self.reading = settle(self.runs, chosen, "".join(texts[:at][-1:]), line)
        if not (chosen or any(taken_apart(run)[0] for run in self.runs)):
            self.reading = self.reading._replace(because="")
        if not chosen and not self.reading.in_pairs and bare[2:]:
            rows = [taken_apart(each.run.text)[0] for each in lines if each.form is Form.RUN]
            if {len(row) for row in rows} == {2} and not most(rows, lambda row: row[1] == 7):
                why = "This looks like a table. If it is, add a header that names its “Total”."
                raise Unsettled(Problem(line, why, READING, {"totals": "Every number is a total"}))

    def records(self, text: str) -> list[str]:
        return text.split("\n")

    def keys(self, records: list[str]) -> list[str]:
        text = plain.PREFIX.sub("", "\n".join(records)) if self._has_prefixes else ""
        text = self._counter.sub("", text) if self._counter else text
        return text.split("\n") if self._has_prefixes else records

    def short_cut(self, key: str) -> bytes:
        text = key if self._has_prefixes else plain.PREFIX.sub("", key)
        return plain.printed_round(text) or bare_rolls(text, self.reading)

    def marks(self, record: str, past: Past) -> list[Mark]:
        number = record[: len(record) - len(self.keys([record])[0])] if self._counter else ""
        marks = plain.read(record[len(number) :].rjust(len(record)), self.reading, past)
        return [*marks, Span(number.rstrip()).left_out()]


def _counter(texts: list[str], line: int, answers: Answers) -> re.Pattern[str] | None:
    """The form of the lines' numbers, if their first numbers count up."""
    found = [match for text in texts[:80] if (match := _COUNTER.match(text))]
    numbers = [int(match[1]) for match in found]
    is_dice = len(found) < 7 and all(re.fullmatch(r"[1-6]\D+[1-6]", m.string) for m in found)
    if is_dice or not counts_up(numbers) or (len(found) < 4 and numbers[0] > 1):
        return None
    why = "The first number of each line counts up. What is it?"
    question = Problem(line, why, COLUMN, {"rest": "The line's number", "all": "A roll"})
    if len(found) < 9 and answer_to(question, answers) == "all":
        return None
    return re.compile(rf'(?m)^"?\d{{1,9}}{re.escape(found[0][2][:2].rstrip(" ") or " ")}(?=.*\d)')
