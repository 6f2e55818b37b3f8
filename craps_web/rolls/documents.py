"""JSON and JSON Lines. Objects at any depth are records, and their keys are fields."""

import json
import re
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from . import words
from .errors import Answers, NoRolls, Problem, Unsettled
from .fields import Field, pick_fields
from .marks import Cell, Mark, doubt, fault, left_out
from .records import RecordRoute
from .text import Block, Pace

MAX_DOCUMENT = 20 * 1024 * 1024
_SAMPLE_OBJECTS, _MOST_FIELDS = 400, 200
#: An array of numbers is a list like any other, and is streamed, unless its pairs are spread out.
_START = re.compile(r"""[\[\s]*+\{\s*+["'][^"'\n]*+["']\s*+:|\s*+\[ *+\n\s*+\[ *+\n""")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"(\s*+:\s*+)?')
_PYTHON = re.compile(r"""'[^'"\n]*+'|"[^"\n]*+"|[()]|\b(?:None|True|False)\b""")
_AS_JSON = {"(": "[", ")": "]", "None": "null", "True": "true", "False": "false"}
_IN_A_BET = words.pattern(r"(?:bet|wager)s? > ")
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def is_json_lines(text: str) -> bool:
    return bool(re.match(r"\s*+\{.*\} *+\n", text))


def _objects(text: str, pace: Pace = iter) -> list[dict[str, Cell]]:
    """Each object's values by their paths. Raises JSONDecodeError."""
    if "'" in text.partition(":")[0]:
        # As Python prints it. Each stand-in is as long as what it stands for, so places hold.
        text = _PYTHON.sub(lambda found: _AS_JSON.get(found[0]) or f'"{found[0][1:-1]}"', text)
    starts = (found.end() for found in _STRING.finditer(text) if found[1])
    objects: list[dict[str, Cell]] = [{}]

    def walk(value: Any, path: str, start: int, cells: dict[str, Cell]) -> None:
        if isinstance(value, tuple):
            for key, inner in value:
                if key.isdecimal():
                    objects.append(cells := {})
                below = path if key.isdecimal() else f"{path} > {key}".removeprefix(" > ")
                walk(inner, below, next(starts), cells)
        elif not _holds_objects(value):
            cells[path or "rolls"] = Cell(text[start : _DECODER.raw_decode(text, start)[1]], start)
        else:
            for item in pace(filter(None, value)):
                if not (isinstance(item, tuple) or _holds_objects(item)):
                    raise json.JSONDecodeError("An array mixes objects and values", text, start)
                objects.append({})
                walk(item, path, start, objects[-1])

    try:
        walk(_DECODER.decode(text), "", len(text) - len(text.lstrip()), objects[0])
    except RecursionError:
        raise json.JSONDecodeError("It is nested too deeply", text, 0) from None
    return list(filter(None, objects))


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(v, tuple) or _holds_objects(v) for v in value)


class JsonRoute(RecordRoute):
    """A document comes as one block, and is one record."""

    def __init__(self, sample: Block, answers: Answers, pace: Pace) -> None:
        self._by_line, objects = is_json_lines(sample.text), []
        for line, record in enumerate(self.records(sample.text), sample.first_line):
            try:
                objects += _objects(record, pace) if record.strip() else []
            except json.JSONDecodeError as error:
                if not objects:
                    why = f"This JSON cannot be read at column {error.colno}. {error.msg}."
                    raise Unsettled(Problem(line + error.lineno - 1, why)) from None
        self._pace, self._document = pace, [] if self._by_line else objects
        columns: dict[str, list[str]] = {
            path: [cells.get(path, Cell()).text for cells in objects[:_SAMPLE_OBJECTS]]
            for path in list({path: 0 for cells in objects for path in cells})[:_MOST_FIELDS]
            if not _IN_A_BET.search(path)
        }
        # One number beside many objects, such as a count at the top, is no list of rolls.
        counts = {path: sum(map(bool, values)) for path, values in columns.items()}
        lone = {p for p in columns if counts[p] == 1 and "".join(columns[p]).isdecimal()}
        parents = {p.rpartition(" > ")[0] for p in columns if counts[p] > 1}
        paths = [p for p in columns if p not in lone or not parents - {p.rpartition(" > ")[0]}]
        fields = [Field(at, path, columns[path]) for at, path in enumerate(paths)]
        if not (pick := pick_fields(fields, sample.first_line, answers)):
            raise NoRolls("No key of this JSON holds rolls. Call it “total”, or “dice”.")
        super().__init__(fields, pick, sample.first_line, answers)
        self._keys = {fields[at].heading.partition(" > ")[0] for at in pick.places}

    def records(self, text: str) -> list[str]:
        return text.split("\n") if self._by_line else [text]

    def keys(self, records: list[str]) -> list[Hashable]:
        with suppress(ValueError, AttributeError, RecursionError):
            lines = ",".join([record or "{}" for record in records if self._by_line])
            keys = [(f"{[*map(cells.get, self._keys)]}",) for cells in json.loads(f"[{lines}]")]
            if len(keys) == len(records) and not any(map(str.isdecimal, self._keys)):
                return list(keys)
        return [None] * len(records)

    def marks(self, record: str) -> list[Mark]:
        if not record.strip():
            return []
        try:
            objects = self._document or _objects(record)
        except json.JSONDecodeError as error:
            return [fault(Cell(record), f"is not JSON, as the other lines are. {error.msg}.")]
        marks = [mark for cells in self._pace(objects) for mark in self._read_object(cells)]
        return marks or [left_out(Cell(record), "an object with no roll")]

    def _read_object(self, cells: dict[str, Cell]) -> list[Mark]:
        if marks := self.read_cells([cells.get(field.heading, Cell()) for field in self.fields]):
            return marks
        # An object may call its roll by a name that the sample did not have.
        headings = {field.heading for field in self.fields}
        parent = self.fields[self.pick.places[0]].heading.rpartition(" > ")[0]
        return [
            self.runs.take(doubt(cell, "is not under the key of the other rolls.", "keys"))
            for path, cell in cells.items()
            if path not in headings and path.rpartition(" > ")[0] == parent
            if (field := Field(0, path, [cell.text])).is_known and field.holds_rolls
        ]
