"""JSON and JSON Lines. Objects at any depth are records, and their keys are fields."""

import json
import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from .cells import Cells
from .errors import Answers, NoRolls, Problem, Unreadable, Unsettled
from .fields import Field, pick_fields
from .marks import Fate, Mark, Span, rolls_in
from .runs import Past
from .text import Block

_SAMPLE_OF_EACH_KEY, _MOST_FIELDS = 200, 200
#: An array is a list like any other, and is streamed, unless it is spread out or has escapes.
START = re.compile(r"""[\[\s]*+\{\s*+["'][^"'\n]*+["']\s*:|\s*(\[ *\n\s*){2}|[\[\s]++"[^\\]*+\\""")
BY_LINE = re.compile(r"\s*+\{.*\} *+\n")
_STRING = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*")(\s*+:\s*+)?')
_PYTHON = re.compile(r"""'[^'"\n]*+'|"[^"\n]*+"|[()]|\b(?:None|True|False)\b""")
_AS_JSON = {"(": "[", ")": "]", "None": "null", "True": "true", "False": "false"}
_IN_A_BET = re.compile(r"(?i)(?:bet|wager)s? > ")
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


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
        elif not _IN_A_BET.search(path):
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


class Json(Cells):
    """A document comes as one block, and is one record."""

    def __init__(self, block: Block, answers: Answers) -> None:
        self.by_line, objects = bool(BY_LINE.match(block.text)), []
        for line, record in enumerate(self.records(block.text), block.first_line):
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
        self._rolls_by_object: list[bytes] = []
        self._keys = {field.heading.partition(" > ")[0] for field in (*pick.fields, *pick.totals)}

    def records(self, text: str) -> list[str]:
        return text.split("\n") if self.by_line else [text]

    def by_object(self) -> list[tuple[dict[str, Span], bytes]]:
        """The values and the rolls of each object of a document that has been read."""
        return list(zip(self._document, self._rolls_by_object, strict=True))

    def values_in(self, line: str) -> dict[str, str]:
        """The values in one line of JSON Lines, by their paths."""
        with suppress(json.JSONDecodeError):
            return {path: cell.text for cells in _objects(line) for path, cell in cells.items()}
        return {}

    def keys(self, records: list[str]) -> list[Hashable]:
        with suppress(ValueError, AttributeError, RecursionError):
            lines = ",".join([record or "{}" for record in records if self.by_line])
            values = [[*map(cells.get, self._keys)] for cells in json.loads(f"[{lines}]")]
            if len(values) == len(records) and not self.columns:
                return [(str(each),) if any(each) else None for each in values]
        return [None] * len(records)

    def marks(self, record: str, past: Past) -> list[Mark]:
        try:
            objects = self._document or (_objects(record) if record.strip() else [])
        except json.JSONDecodeError as error:
            return [Span(record).mark(Fate.FAULT, f"is not JSON like the others. {error.msg}.")]
        marks = []
        for cells in objects:
            found = self.read_cells([cells.get(f.heading, Span()) for f in self.fields], past)
            if not self.by_line:
                self._rolls_by_object.append(rolls_in(found))
            marks += found or [
                cell.doubt("is not under the key of the other rolls.")
                for path, cell in cells.items()
                if path not in self._paths
                if (field := Field(0, path, [cell.text])).is_known and field.runs
            ]
        return marks or [Span(record).left_out("an object with no roll" * bool(objects))]
