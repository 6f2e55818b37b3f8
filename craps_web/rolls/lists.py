"""The route for lists, notes and transcripts, which are read line by line."""

import re
from collections.abc import Hashable, Sequence
from itertools import compress, islice

from ..engine import codes
from . import confirmed, order, plain
from .errors import (
    BET,
    COLUMN,
    DATE,
    LINE_NUMBER,
    READING,
    Answers,
    Problem,
    Unsettled,
    require_answer,
)
from .history import RollHistory
from .left_out import MAX_EXAMPLES, LeftOut, Omission
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .plain import LineForm, ParsedLine
from .prefixes import PREFIX, LineNumbering, Prefixes, could_be_a_roll, strip_timestamp
from .reading import AS_TOTALS, Reading, bare_numbers, decide_reading, holds_for_most
from .runs import read_run_fast, read_standard
from .text import Block
from .words import SEVEN_OUT, compile_verbose, to_number

_SAMPLE_LINES = 2_000

#: A counter is a line number that has no punctuation of its own, such as the 12 of "12,3,4".
_COUNTER = re.compile(r'"?(?P<number>\d{1,9})(?P<gap>"?(?: - |[,;|] ?|\t| +))(?=.*\d)')
#: A counter is looked for in this many runs, within this many lines.
_COUNTER_SAMPLE_RUNS = 80
_COUNTER_SAMPLE_LINES = 400
_MAX_COUNTED_LINE_LENGTH = 5_000
#: With fewer numbered lines than this, the player is asked whether the numbers are a counter.
_MIN_LINES_FOR_SURE_COUNTER = 9

_NUMBERED_LABEL = compile_verbose(
    r"(?P<word>roll|throw|toss|hand|game|round|shooter)\ ?\#?\ ?(?P<number>\d{1,9})\b"
)
#: What stands before the original text of a line that was commented out or confirmed.
_BEFORE_ORIGINAL = re.compile(rf"^(?:{confirmed.MARKED}[^#]*)?# ")
#: "11-8"
_SHORT_DATE = re.compile(r"\s*(?:1[0-2]|0?[1-9])-(?:1[0-2]|0?[1-9])\s*")


class LineRoute:
    """Reads a text line by line. The sample decides the reading and the order of the whole text.

    The constructor raises Unsettled if it needs an answer that is not in `answers`.
    """

    #: Only tables and JSON can be read column by column.
    columns = ()

    def __init__(self, sample: Block, answers: Answers) -> None:
        prefixes = Prefixes(sample.text.split("\n"))
        first_run = _index_of_first_run(prefixes.rests)
        line = sample.first_line + first_run
        header = prefixes.rests[first_run - 1] if first_run else ""

        self._counter = _find_counter(sample, line, answers)
        if self._counter:
            prefixes.cut_counter(self._counter)
        parsed = [plain.parse(text) for text in _lines_with_numbers(prefixes.rests)]
        #: The runs from which the reading was decided.
        self.runs = _runs_as_evidence(parsed)
        self.reading = _decide_reading(self.runs, parsed, answers.get(READING, ""), header, line)

        # Among totals such as "6-8-7", the date "11-8" would pass for two rolls.
        has_dashed_totals = self.reading.name == AS_TOTALS and self.reading.joint == "-"
        self._may_open_with_date = has_dashed_totals and any(
            run.count("-") > 1 for run in self.runs
        )
        self._has_money_column = _has_money_column([each for each in parsed if each.has_rolls])

        numbers = [to_number(digits) for digits in prefixes.numbers if digits]
        self._counts_down = order.counts_down(numbers) and (
            self.reading.in_pairs or not all(map(could_be_a_roll, numbers))
        )
        self.newest_first = order.is_newest_first(self._what_runs_backward(prefixes), line, answers)

        # Among pairs, a lone number cannot be a roll. The player may also have confirmed a counter.
        self._trusts_numbers = self.reading.in_pairs or bool(self._counter and COLUMN in answers)
        self.has_prefixes = any(prefixes.numbers) or bool(prefixes.timestamps())
        self._numbering = LineNumbering()
        #: The lines of the current block whose line number may be a roll.
        self._unproven: set[str] = set()

    def _what_runs_backward(self, prefixes: Prefixes) -> str:
        """Return a sentence on why the list may be newest first, or "" if nothing suggests it."""
        labels = list(filter(None, map(_NUMBERED_LABEL.match, prefixes.rests)))
        numbers = [int(label["number"]) for label in labels if label["word"] == labels[-1]["word"]]
        if self._counts_down or order.counts_down(numbers):
            return "The line numbers count down."
        if order.times_run_backward(map(strip_timestamp, prefixes.timestamps())):
            return "The times run backward."
        return ""

    def records(self, text: str) -> list[str]:
        return text.split("\n")

    def cache_keys(self, records: list[str], left_out: LeftOut) -> Sequence[Hashable]:
        """Return each line without its prefix, or None for a line that must be read in full.

        This also adds the prefixes to `left_out`, so it must be called only once for each block.
        """
        self._unproven = set()
        prefixes = self._split(records)
        keys: list[str | None] = list(prefixes.rests)
        if not self._trusts_numbers:
            for index in self._unproven_indexes(records, prefixes.numbers):
                self._unproven.add(records[index])
                keys[index] = None
                prefixes.numbers[index] = ""
        left_out.add(Omission.LINE_NUMBER, list(filter(None, prefixes.indexes + prefixes.numbers)))
        timestamps = prefixes.timestamps()
        # Only the first few are shown, so only those are tidied.
        timestamps[:MAX_EXAMPLES] = map(strip_timestamp, timestamps[:MAX_EXAMPLES])
        left_out.add(Omission.TIME, timestamps)
        return keys

    def without_prefixes(self, lines: Sequence[str]) -> list[str]:
        return self._split(lines).rests

    def _split(self, lines: Sequence[str]) -> Prefixes:
        prefixes = Prefixes(lines)
        if self._counter:
            prefixes.cut_counter(self._counter)
        return prefixes

    def _unproven_indexes(self, records: list[str], numbers: list[str]) -> list[int]:
        """Return the indexes of the records whose line number may be a roll."""
        if not any(numbers):
            return []
        all_numbers = numbers
        if "# " in "\n".join(records):
            # A line that was commented out or confirmed still takes part in the numbering.
            originals = [_BEFORE_ORIGINAL.sub("", record) for record in records]
            all_numbers = self._split(originals).numbers
        numbered = list(compress(enumerate(all_numbers), all_numbers))
        _, last_number = numbered[-1]
        if min(map(len, filter(None, all_numbers))) > 2 and not last_number.startswith("0"):
            # Every number in this block is too large to be a roll, so only the last one matters.
            numbered = numbered[-1:]
        if self._counts_down:
            indexes = LineNumbering().unproven(reversed(numbered))
        else:
            indexes = self._numbering.unproven(numbered)
        return [index for index in indexes if numbers[index]]

    def read_fast(self, key: str) -> bytes:
        """Return the rolls of a line that can be read without marks, or no rolls if it cannot."""
        return plain.rolls_of_printed_round(key) or read_run_fast(key, self.reading)

    def marks(self, record: str, history: RollHistory) -> list[TextMark]:
        prefix = PREFIX.match(record)
        assert prefix
        number = Span(prefix["number"] or "", prefix.start("number"))
        text = record
        if self._counter and (counter := self._counter.match(record[prefix.end() :])):
            number = Span(counter[1], prefix.end() + counter.start(1))
            # Spaces replace the prefix and the counter, so that offsets stay valid.
            text = record[prefix.end() + counter.end() :].rjust(len(record))
            has_second_number = any(Prefixes([text]).numbers)
            if has_second_number:
                return [Span(text).doubt()]
        may_be_a_date = self._may_open_with_date and _SHORT_DATE.fullmatch(record)
        if may_be_a_date and history.last_total() is None:
            return [Span(record).doubt("may be a date.", DATE)]

        marks = plain.read(text, self.reading, history)
        line = plain.parse(text)
        if not self._has_money_column and _could_be_a_bet(line, marks):
            bet = line.body.doubt("may be rolls, or the numbers of a bet.", BET)
            marks = [bet, *(mark for mark in marks if mark.kind is MarkKind.LEFT_OUT)]
        if record in self._unproven:
            marks.append(number.doubt("may be the line's number, or a roll.", LINE_NUMBER))
        elif self._counter and number.text:
            marks.append(number.ignored())
        return marks


def _lines_with_numbers(texts: Sequence[str]) -> list[str]:
    return list(islice(filter(re.compile(r"[\d⚀-⚅]").search, texts), _SAMPLE_LINES))


def _index_of_first_run(texts: list[str]) -> int:
    """Return the index of the first line that is a run, or 0 if there is none."""
    runs = [text for text in _lines_with_numbers(texts) if plain.parse(text).form is LineForm.RUN]
    return texts.index(runs[0]) if runs else 0


def _could_be_a_bet(line: ParsedLine, marks: list[TextMark]) -> bool:
    """Return whether the line could describe a bet, as "5 6 8 9 $44" could.

    A bet names no number twice, and names the 7 only by itself.
    """
    if not line.money.text or line.form is not LineForm.RUN or unsettled(marks):
        return False
    rolls = rolls_in(marks)
    if 7 in codes.totals(rolls):
        return len(rolls) == 1 and not compile_verbose(SEVEN_OUT).search(line.run.text)
    return bool(rolls) and len(rolls) == len(set(rolls))


def _has_money_column(lines: list[ParsedLine]) -> bool:
    """Return whether every line is one roll and an amount.

    Such lines are not taken for bets, because the list would then have no rolls at all.
    """
    return len(lines) > 2 and all(
        line.money.text and len(bare_numbers(line.run.text).numbers) <= 2 for line in lines
    )


def _runs_as_evidence(lines: list[ParsedLine]) -> list[str]:
    """Return the runs that show the player's notation. "Marked:" lines show only the site's."""
    runs = []
    for line in lines:
        if line.form in (LineForm.REPORT, LineForm.ROUND):
            # A program's report of two dice counts as a pair. A bare number among such reports is
            # more likely something that the user typed than a total.
            runs.append("⚀⚀")
        elif line.run.text and line.form is not LineForm.MARKED:
            runs.append(line.run.text)
    return runs


def _decide_reading(
    runs: list[str], lines: list[ParsedLine], chosen: str, header: str, line_number: int
) -> Reading:
    """Call `decide_reading`, and raise Unsettled if the lines look like a table with no header."""
    marked_runs = [line.run for line in lines if line.form is LineForm.MARKED]
    confirmed_rolls = b"".join(rolls_in(read_standard(run, RollHistory())) for run in marked_runs)
    # A 7 is no evidence for totals, because even a list of pairs ends its hands with "7 out".
    confirmed_rolls = confirmed_rolls.replace(codes.of_total(7), b"")
    reading = decide_reading(runs, chosen, header, line_number, confirmed_rolls)
    if chosen:
        return reading
    if not any(bare_numbers(run).numbers for run in runs):
        # The reading makes no difference, so there is nothing to explain.
        return reading._replace(reason="")
    rows = [bare_numbers(line.run.text).numbers for line in lines if line.form is LineForm.RUN]
    is_two_columns = len(rows) > 2 and all(len(row) == 2 for row in rows)
    if (
        is_two_columns
        and not reading.in_pairs
        and not holds_for_most(rows, lambda row: row[1] == 7)
    ):
        message = "This looks like a table. If it is, add a header that names its “Total”."
        options = {AS_TOTALS: "Every number is a total"}
        raise Unsettled(Problem(line_number, message, READING, options))
    return reading


def _find_counter(sample: Block, line: int, answers: Answers) -> re.Pattern[str] | None:
    """Return a pattern for the counter, if the first numbers of the lines count up or down.

    Raises Unsettled if there are too few lines to be sure, and the player has not answered.
    """
    first_lines = sample.text.split("\n", _COUNTER_SAMPLE_LINES)[:_COUNTER_SAMPLE_LINES]
    originals = [confirmed.recover_original(text) for text in first_lines]
    runs = [
        text
        for text in _lines_with_numbers(Prefixes(originals).rests)
        if len(text) < _MAX_COUNTED_LINE_LENGTH and plain.parse(text).form is LineForm.RUN
    ]
    matches = list(filter(None, map(_COUNTER.match, runs[:_COUNTER_SAMPLE_RUNS])))
    numbers = [int(match["number"]) for match in matches]
    if not order.counts_up(numbers) and not all(map(could_be_a_roll, numbers)):
        numbers.reverse()
    if not order.counts_up(numbers):
        return None

    # The first dice of up to six pairs can count up by chance, and so can three totals.
    are_pairs = all(re.fullmatch(r"[1-6]\D+[1-6]", match.string) for match in matches)
    if (are_pairs and len(matches) <= 6) or (len(matches) <= 3 and numbers[0] > 1):
        return None
    if len(matches) < _MIN_LINES_FOR_SURE_COUNTER or COLUMN in answers:
        message = "The first numbers of these lines follow one another. What are they?"
        question = Problem(line, message, COLUMN, {"rest": "Line numbers", "all": "Rolls"})
        if require_answer(question, answers) == "all":
            return None
    gap = re.escape(matches[0]["gap"][:2].rstrip(" ") or " ")
    return re.compile(rf'"?(\d{{1,9}}){gap}(?=.*\d)')
