"""Lists, notes and transcripts: plain lines under one reading."""

import re
from collections.abc import Hashable, Sequence
from itertools import compress, islice

from ..engine import codes
from . import confirmed, order, plain
from .errors import BET, COLUMN, DATE, LINE_NUMBER, READING, Answers, Problem, Unsettled, answer_to
from .left_out import MAX_EXAMPLES, LeftOut, Omission
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .plain import LineForm
from .prefixes import PREFIX, LineCount, Prefixes, bare_stamp, could_be_a_roll
from .reading import AS_TOTALS, Reading, counts_up, most, settle, taken_apart
from .runs import RollHistory, bare_rolls, read_standard
from .text import Block
from .words import SEVEN_OUT, pattern

_SAMPLE_LINES = 2_000
_COUNTER = re.compile(r'"?(\d{1,9})("?(?: - |[,;|] ?|\t| +))(?=.*\d)')
_NUMBERED_LABEL = pattern(r"(roll|throw|toss|hand|game|round|shooter)\ ?\#?\ ?(\d{1,9})\b")
#: A line that was commented out, or confirmed, keeps its place in the count of lines.
_BEFORE_AN_ORIGINAL = re.compile(rf"^(?:{confirmed.MARKED}[^#]*)?# ")
_SHORT_DATE = re.compile(r"\s*(?:1[0-2]|0?[1-9])-(?:1[0-2]|0?[1-9])\s*")


class LineRoute:
    """Reads a text line by line. The sample settles the reading and the order for all of it."""

    columns = ()

    def __init__(self, sample: Block, answers: Answers) -> None:
        prefixes = Prefixes(sample.text.split("\n"))
        texts = prefixes.rests
        bare = [text for text in _with_numbers(texts) if plain.parse(text).form is LineForm.RUN]
        first = texts.index(bare[0]) if bare else 0
        line, header = sample.first_line + first, texts[first - 1] if first else ""
        self._counter = _counter(sample, line, answers)
        if self._counter:
            prefixes.cut_counter(self._counter)
        parsed = [plain.parse(text) for text in _with_numbers(prefixes.rests)]
        self.runs = _runs_that_vote(parsed)
        self.reading = _settle(self.runs, parsed, answers.get(READING, ""), header, line)
        # Among totals that are joined by hyphens, "11-8" would pass for two rolls.
        self._may_open_with_a_date = self.reading[:2] == (AS_TOTALS, "-") and any(
            run.count("-") > 1 for run in self.runs
        )
        self._has_money_column = _is_a_money_column([line for line in parsed if line.has_rolls])

        numbers = [int(digits[:12]) for digits in prefixes.numbers if digits]
        self._counts_down = order.counts_down(numbers) and (
            self.reading.in_pairs or not all(map(could_be_a_roll, numbers))
        )
        self.newest_first = order.is_newest_first(self._what_runs_backward(prefixes), line, answers)
        # Among pairs a lone number is no roll, and a counter may have been asked about already.
        self._trusts_numbers = self.reading.in_pairs or bool(self._counter and COLUMN in answers)
        self.has_prefixes = any(prefixes.numbers) or bool(prefixes.times())
        self._count = LineCount()
        #: The lines of the current block whose first number may be a roll.
        self._unproven: set[str] = set()

    def _what_runs_backward(self, prefixes: Prefixes) -> str:
        labels = [found for text in prefixes.rests if (found := _NUMBERED_LABEL.match(text))]
        numbers = [int(found[2]) for found in labels if found[1] == labels[-1][1]]
        if self._counts_down or order.counts_down(numbers):
            return "The lines' numbers count down."
        return (
            "The times run backward." if order.times_fall(map(bare_stamp, prefixes.times())) else ""
        )

    def records(self, text: str) -> list[str]:
        return text.split("\n")

    def keys(self, records: list[str], left_out: LeftOut) -> Sequence[Hashable]:
        """Each line without its prefix, or None if it must be read in full. Call once a block."""
        self._unproven = set()
        prefixes = self._split(records)
        keys: list[str | None] = [*prefixes.rests]
        if not self._trusts_numbers:
            for place in self._unproven_places(records, prefixes.numbers):
                self._unproven.add(records[place])
                keys[place], prefixes.numbers[place] = None, ""
        left_out.add(Omission.LINE_NUMBER, [*filter(None, [*prefixes.indexes, *prefixes.numbers])])
        times = prefixes.times()
        times[:MAX_EXAMPLES] = map(bare_stamp, times[:MAX_EXAMPLES])
        left_out.add(Omission.TIME, times)
        return keys

    def without_prefixes(self, lines: Sequence[str]) -> list[str]:
        return self._split(lines).rests

    def _split(self, lines: Sequence[str]) -> Prefixes:
        prefixes = Prefixes(lines)
        if self._counter:
            prefixes.cut_counter(self._counter)
        return prefixes

    def _unproven_places(self, records: list[str], numbers: list[str]) -> list[int]:
        if not any(numbers):
            return []
        all_numbers = numbers
        if "# " in "\n".join(records):
            all_numbers = self._split([_BEFORE_AN_ORIGINAL.sub("", r) for r in records]).numbers
        numbered = [*compress(enumerate(all_numbers), all_numbers)]
        if min(map(len, filter(None, all_numbers))) > 2 and numbered[-1][1][0] != "0":
            # No number of this block could be a roll, so only the last one matters.
            numbered = numbered[-1:]
        if self._counts_down:
            tokens = LineCount().unproven(reversed(numbered))
        else:
            tokens = self._count.unproven(numbered)
        return [place for place in tokens if numbers[place]]

    def short_cut(self, key: str) -> bytes:
        """The rolls of a long line of numbers alone, which needs no marks."""
        return plain.printed_round(key) or bare_rolls(key, self.reading)

    def marks(self, record: str, history: RollHistory) -> list[TextMark]:
        prefix = PREFIX.match(record)
        assert prefix
        number, text = Span(prefix["number"] or "", prefix.start("number")), record
        if self._counter and (counter := self._counter.match(record[prefix.end() :])):
            number = Span(counter[1], prefix.end() + counter.start(1))
            text = record[prefix.end() + counter.end() :].rjust(len(record))
            if any(Prefixes([text]).numbers):
                return [Span(text).doubt()]
        if self._may_open_with_a_date and _SHORT_DATE.fullmatch(record) and history.last() is None:
            return [Span(record).doubt("may be a date.", DATE)]
        marks = plain.read(text, self.reading, history)
        if not self._has_money_column and _could_be_a_bet(line := plain.parse(text), marks):
            bet = line.body.doubt("may be rolls, or the numbers of a bet.", BET)
            marks = [bet, *(mark for mark in marks if mark.kind is MarkKind.LEFT_OUT)]
        if record in self._unproven:
            return [*marks, number.doubt("may be the line's number, or a roll.", LINE_NUMBER)]
        return [*marks, number.ignored()] if self._counter and number.text else marks


def _with_numbers(texts: Sequence[str]) -> list[str]:
    return [*islice(filter(re.compile(r"[\d⚀-⚅]").search, texts), _SAMPLE_LINES)]


def _could_be_a_bet(line: plain.ParsedLine, marks: list[TextMark]) -> bool:
    """As "5 6 8 9 $44" could. A bet names no number twice, and names the 7 only by itself."""
    if not line.money.text or line.form is not LineForm.RUN or unsettled(marks):
        return False
    rolls = rolls_in(marks)
    if 7 in codes.totals(rolls):
        return len(rolls) == 1 and not pattern(SEVEN_OUT).search(line.run.text)
    return 0 < len(rolls) == len(set(rolls))


def _is_a_money_column(lines: list[plain.ParsedLine]) -> bool:
    """Whether every line is one roll and an amount. Were those bets, there would be no rolls."""
    is_a_row = (line.money.text and len(taken_apart(line.run.text)[0]) <= 2 for line in lines)
    return len(lines) > 2 and all(is_a_row)


def _runs_that_vote(lines: list[plain.ParsedLine]) -> list[str]:
    """The runs whose shape settles the reading. Those that a draft wrote have our shape."""
    runs = []
    for line in lines:
        if line.form in (LineForm.REPORT, LineForm.ROUND):
            # Among a program's reports of dice, a bare number is more likely an echo than a total.
            runs.append("⚀⚀")
        elif line.run.text and line.form is not LineForm.MARKED:
            runs.append(line.run.text)
    return runs


def _settle(
    runs: list[str], lines: list[plain.ParsedLine], chosen: str, header: str, at: int
) -> Reading:
    marked = [line.run for line in lines if line.form is LineForm.MARKED]
    rolls = b"".join(rolls_in(read_standard(run, RollHistory())) for run in marked)
    # Even a list of pairs ends its hands with "7 out".
    reading = settle(runs, chosen, header, at, rolls.replace(codes.of_total(7), b""))
    if chosen:
        return reading
    if not any(taken_apart(run)[0] for run in runs):
        return reading._replace(because="")
    rows = [taken_apart(line.run.text)[0] for line in lines if line.form is LineForm.RUN]
    is_two_columns = len(rows) > 2 and {len(row) for row in rows} == {2}
    if is_two_columns and not reading.in_pairs and not most(rows, lambda row: row[1] == 7):
        why = "This looks like a table. If it is, add a header that names its “Total”."
        raise Unsettled(Problem(at, why, READING, {"totals": "Every number is a total"}))
    return reading


def _counter(sample: Block, line: int, answers: Answers) -> re.Pattern[str] | None:
    """The pattern of the lines' numbers, if the first numbers of the lines count up or down."""
    lines = [confirmed.as_first_written(text) for text in sample.text.split("\n", 400)[:400]]
    texts = _with_numbers(Prefixes(lines).rests)
    bare = [text for text in texts if len(text) < 5_000 and plain.parse(text).form is LineForm.RUN]
    found = [match for text in bare[:80] if (match := _COUNTER.match(text))]
    numbers = [int(match[1]) for match in found]
    if not counts_up(numbers) and not all(map(could_be_a_roll, numbers)):
        numbers.reverse()
    is_dice = len(found) < 7 and all(re.fullmatch(r"[1-6]\D+[1-6]", m.string) for m in found)
    if is_dice or not counts_up(numbers) or (len(found) < 4 and numbers[0] > 1):
        return None
    why = "The first numbers of these lines follow one another. What are they?"
    question = Problem(line, why, COLUMN, {"rest": "The lines' numbers", "all": "Rolls"})
    if (len(found) < 9 or COLUMN in answers) and answer_to(question, answers) == "all":
        return None
    gap = re.escape(found[0][2][:2].rstrip(" ") or " ")
    return re.compile(rf'"?(\d{{1,9}}){gap}(?=.*\d)')
