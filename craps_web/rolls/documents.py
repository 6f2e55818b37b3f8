"""JSON and JSON Lines. Objects at any depth are records, and their keys are fields."""

import json
import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from . import confirmed, plain
from .cells import CellRoute
from .errors import Answers, NoRolls, Problem, Unreadable, Unsettled
from .fields import Field, pick_fields
from .left_out import LeftOut, Omission
from .marks import MarkKind, Span, TextMark, rolls_in
from .runs import RollHistory
from .text import Block

_SAMPLE_OF_EACH_KEY, _MOST_FIELDS = 200, 200
#: An array is a list like any other, and is streamed, unless it is spread out or has escapes.
_START = re.compile(r"""[\[\s]*+\{\s*+["'][^"'\n]*+["']\s*:|\s*(\[ *\n\s*){2}|[\[\s]++"[^\\]*+\\""")
_BY_LINE = re.compile(r"\s*+\{.*\} *+\n")
_STRING = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*")(\s*+:\s*+)?')
_PYTHON = re.compile(r"""'[^'"\n]*+'|"[^"\n]*+"|[()]|\b(?:None|True|False)\b""")
_AS_JSON = {"(": "[", ")": "]", "None": "null", "True": "true", "False": "false"}
_IN_A_BET = re.compile(r"(?i)(?:bet|wager)s?(?= > )")
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


def is_json(text: str) -> bool:
    return bool(_START.match(text)) or _is_by_line(text)


def is_a_document(text: str) -> bool:
    """Whether it is JSON that can only be read whole, as JSON Lines need not be."""
    return is_json(text) and not _is_by_line(text)


def _is_by_line(text: str) -> bool:
    first, end, rest = text.partition("\n")
    text = confirmed.as_first_written(first) + end + rest
    return bool(_START.match(text) and _BY_LINE.match(text))


def _objects(text: str) -> list[dict[str, Span]]:
    """Each object's values by their paths. Raises JSONDecodeError."""
    if "'" in text.partition(":")[0]:
        # As Python prints it. Each stand-in is as long as what it stands for, so places hold.
        text = _PYTHON.sub(lambda found: _AS_JSON.get(found[0]) or f'"{found[0][1:-1]}"', text)
    starts = (found.end() for found in _STRING.finditer(text) if found[2])
    objects: list[dict[str, Span]] = [{}]

    def walk(value: Any, path: str, start: int, cells: dict[str, Span]) -> None:
        if isinstance(value, tuple):
            for key, inner in value:
                if key.isdecimal():
                    objects.append(cells := {})
                below = path if key.isdecimal() else f"{path} > {key}"[-200:].removeprefix(" > ")
                walk(inner, below, next(starts), cells)
        elif _holds_objects(value):
            for item in filter(None, value):
                if not (isinstance(item, tuple) or _holds_objects(item)):
                    raise json.JSONDecodeError("An array mixes objects and values", text, start)
                objects.append({})
                walk(item, path, start, objects[-1])
        elif bet := _IN_A_BET.search(path):
            # The number that a bet is on is no roll, so its key is listed without its value.
            cells[path[: bet.end()]] = Span()
        else:
            raw = text[start : _DECODER.raw_decode(text, start)[1]]
            said = _STRING.sub(lambda text: f'"{json.loads(text[1])}"', raw) if "\\" in raw else raw
            cells[path or "rolls"] = Span(said, start)

    try:
        walk(_DECODER.decode(text), "", len(text) - len(text.lstrip()), objects[0])
    except RecursionError:
        raise json.JSONDecodeError("It is nested too deeply", text, 0) from None
    return list(filter(None, objects))


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(v, tuple) or _holds_objects(v) for v in value)


class Json(CellRoute):
    """A document comes as one block, and is one record."""

    FIELD = Omission.KEY

    def __init__(self, block: Block, answers: Answers) -> None:
        self.by_line, objects = _is_by_line(block.text), []
        #: Of a document, once it has been read.
        self.rolls_by_object: list[bytes] = []
        for line, record in enumerate(self.records(block.text), block.first_line):
            record = confirmed.as_first_written(record)
            try:
                objects += _objects(record) if record.strip() else []
            except json.JSONDecodeError as error:
                if not objects:
                    why = f"This JSON cannot be read at column {error.colno}. {error.msg}."
                    raise Unsettled(Problem(line + error.lineno - 1, why)) from None
        self._document, sample, counts = [] if self.by_line else objects, [], Counter[str]()
        for cells in objects:
            if any(counts[path] < _SAMPLE_OF_EACH_KEY for path in cells):
                sample.append(cells)
                counts.update(cells.keys())
            if len(counts) > _MOST_FIELDS:
                raise Unreadable(f"This JSON has more than {_MOST_FIELDS} keys, the limit.")
        columns = {path: [cells.get(path, Span()).text for cells in sample] for path in counts}
        # One number beside many objects, such as a count at the top, is no list of rolls.
        lone = {p for p in columns if counts[p] == 1 and "".join(columns[p]).isdecimal()}
        lists = [p for p in counts if (counts[p] > 1 and " > " in p) or "[" in "".join(columns[p])]
        paths = [p for p in columns if not (p in lone and lists and " > " not in p)]
        fields = [Field(at, path, columns[path]) for at, path in enumerate(paths)]
        if not (pick := pick_fields(fields, block.first_line, answers)):
            raise NoRolls("No key of this JSON holds rolls. Call it “total”, or “dice”.")
        super().__init__(pick, block.first_line, answers)
        self._paths = set(columns)
        self._names = {path.partition(" > ")[0] for path in columns}
        self.unused |= dict.fromkeys(path for path in columns if path not in paths)
        self._keys = {field.heading.partition(" > ")[0] for field in (*pick.fields, *pick.totals)}

    def records(self, text: str) -> list[str]:
        return text.split("\n") if self.by_line else [text]

    def by_object(self) -> list[tuple[dict[str, Span], bytes]]:
        """The values and the rolls of each object of a document that has been read."""
        return list(zip(self._document, self.rolls_by_object, strict=True))

    def values_in(self, line: str) -> dict[str, str]:
        """The values in one line of JSON Lines, by their paths."""
        with suppress(json.JSONDecodeError):
            return {path: cell.text for cells in _objects(line) for path, cell in cells.items()}
        return {}

    def keys(self, records: list[str], left_out: LeftOut) -> list[Hashable]:
        with suppress(ValueError, AttributeError, RecursionError):
            lines = ",".join([record or "{}" for record in records if self.by_line])
            objects = json.loads(f"[{lines}]")
            values = [[*map(cells.get, self._keys)] for cells in objects]
            names = set().union(*objects)
            # A block with a new name is read in full, so that the name is listed or asked about.
            if len(values) == len(records) and names <= self._names and not self.columns:
                return [(str(each),) if any(each) else None for each in values]
            if len(self._names) < _MOST_FIELDS:
                self._names |= names
        return [None] * len(records)

    def marks(self, record: str, history: RollHistory) -> list[TextMark]:
        if self.by_line and record.startswith(("#", confirmed.MARKED)):
            return plain.read(record, self.reading, history)
        try:
            objects = self._document or (_objects(record) if record.strip() else [])
        except json.JSONDecodeError as error:
            return [Span(record).mark(MarkKind.FAULT, f"is not JSON like the others. {error.msg}.")]
        marks = []
        for cells in objects:
            found = self._read_object(cells, history)
            marks += found
            if not self.by_line:
                self.rolls_by_object.append(rolls_in(found))
            if self.newest_first:
                history.forget()
        return marks or [
            Span(record).left_out(Omission.LINE) if objects else Span(record).ignored()
        ]

    def _read_object(self, cells: dict[str, Span], history: RollHistory) -> list[TextMark]:
        new = {path: cell for path, cell in cells.items() if path not in self._paths}
        if len(self.unused) < _MOST_FIELDS:
            self.unused |= dict.fromkeys(new)
        return self.read_cells([cells.get(f.heading, Span()) for f in self.fields], history) or [
            cell.doubt("is not under the key of the other rolls.")
            for path, cell in new.items()
            if (field := Field(0, path, [cell.text])).is_known and field.runs
        ]
