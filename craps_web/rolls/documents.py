"""The route for JSON documents and JSON Lines.

Each object, at any depth, is read like a table's row. The path of keys that leads to a value, such
as "rolls > total", is the heading of that value's field.
"""

import json
import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from . import confirmed, plain
from .cells import CellRoute
from .errors import Answers, NoRolls, Problem, Unreadable, Unsettled
from .fields import PATH_SEPARATOR, Field
from .history import RollHistory
from .left_out import LeftOut, Omission
from .marks import Span, TextMark, rolls_in
from .picks import pick_fields
from .text import Block

#: One object's values, keyed by their paths.
FlatObject = dict[str, Span]

_SAMPLES_PER_PATH = 200
_MAX_FIELDS = 200
_MAX_PATH_LENGTH = 200

#: How JSON starts. An ordinary array of rolls is not matched, because `LineRoute` can stream it.
_JSON_START = re.compile(
    r"""[\[\s]*+\{\s*+["'][^"'\n]*+["']\s*:  # An object's first key.
    | \s*(\[\ *\n\s*){2}                     # Nested arrays, with each bracket on its own line.
    | [\[\s]++"[^\\]*+\\                     # Strings with an escape.
    """,
    re.VERBOSE,
)
_OBJECT_ON_ONE_LINE = re.compile(r"\s*+\{.*\} *+\n")
#: A JSON string. The second group is set if the string is a key.
_STRING = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*")(\s*+:\s*+)?')
_PYTHON_SYNTAX = re.compile(r"""'[^'"\n]*+'|"[^"\n]*+"|[()]|\b(?:None|True|False)\b""")
#: Each replacement is as long as what it replaces, so that offsets stay valid.
_PYTHON_TO_JSON = {"(": "[", ")": "]", "None": "null", "True": "true", "False": "false"}
_BET_IN_PATH = re.compile(rf"(?i)(?:bet|wager)s?(?={PATH_SEPARATOR})")
#: Decodes an object as a tuple of its items, which keeps repeated keys, and a number as its text.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text)) or _is_json_lines(text)


def is_a_document(text: str) -> bool:
    """Return whether the text is one JSON document, which cannot be read line by line."""
    return is_json(text) and not _is_json_lines(text)


def _is_json_lines(text: str) -> bool:
    first, newline, rest = text.partition("\n")
    text = confirmed.recover_original(first) + newline + rest
    return bool(_JSON_START.match(text) and _OBJECT_ON_ONE_LINE.match(text))


def _flatten(text: str) -> list[FlatObject]:
    """Return every object that has values, in order. Raises JSONDecodeError.

    The text may also be a dict or a list as Python prints it.
    """
    if not text.strip():
        return []
    if "'" in text.partition(":")[0]:
        text = _PYTHON_SYNTAX.sub(_python_to_json, text)
    # The decoder reports no offsets, so the start of each key's value is found separately.
    value_starts = (match.end() for match in _STRING.finditer(text) if match[2])
    objects: list[FlatObject] = [{}]

    def walk(value: Any, path: str, start: int, current: FlatObject) -> None:
        if isinstance(value, tuple):
            for key, inner in value:
                if key.isdecimal():
                    # An object whose keys are "1", "2" and so on is read like an array.
                    current = {}
                    objects.append(current)
                    inner_path = path
                else:
                    inner_path = _extend_path(path, key)
                walk(inner, inner_path, next(value_starts), current)
        elif _holds_objects(value):
            for item in filter(None, value):
                if not (isinstance(item, tuple) or _holds_objects(item)):
                    raise json.JSONDecodeError("An array mixes objects and values", text, start)
                objects.append({})
                walk(item, path, start, objects[-1])
        elif bet := _BET_IN_PATH.search(path):
            # The number that a bet is on is not a roll, so the key is kept without its value.
            current[path[: bet.end()]] = Span()
        else:
            current[path or "rolls"] = _value_at(text, start)

    try:
        walk(_DECODER.decode(text), "", len(text) - len(text.lstrip()), objects[0])
    except RecursionError:
        raise json.JSONDecodeError("It is nested too deeply", text, 0) from None
    return list(filter(None, objects))


def _python_to_json(match: re.Match[str]) -> str:
    return _PYTHON_TO_JSON.get(match[0]) or f'"{match[0][1:-1]}"'


def _extend_path(path: str, key: str) -> str:
    return f"{path}{PATH_SEPARATOR}{key}"[-_MAX_PATH_LENGTH:].removeprefix(PATH_SEPARATOR)


def _top_key(path: str) -> str:
    return path.partition(PATH_SEPARATOR)[0]


def _value_at(text: str, start: int) -> Span:
    """Return the source of the value that begins at `start`, with its escapes decoded."""
    _, end = _DECODER.raw_decode(text, start)
    source = text[start:end]
    if "\\" in source:
        source = _STRING.sub(lambda string: f'"{json.loads(string[1])}"', source)
    return Span(source, start)


def _holds_objects(value: Any) -> bool:
    """Return whether the value is an array with an object in it, at any depth."""
    return isinstance(value, list) and any(
        isinstance(item, tuple) or _holds_objects(item) for item in value
    )


def _sample_fields(objects: list[FlatObject]) -> tuple[list[Field], list[str]]:
    """Return the fields that could hold rolls, and the paths of all the values."""
    sample = []
    counts = Counter[str]()
    for values in objects:
        if any(counts[path] < _SAMPLES_PER_PATH for path in values):
            sample.append(values)
            counts.update(values.keys())
        if len(counts) > _MAX_FIELDS:
            raise Unreadable(f"This JSON has more than {_MAX_FIELDS} keys, the limit.")
    columns = {path: [values.get(path, Span()).text for values in sample] for path in counts}

    # Next to a list, a single number at the top level, such as "total": 8, is only a count.
    has_list = any(
        (counts[path] > 1 and PATH_SEPARATOR in path) or "[" in "".join(column)
        for path, column in columns.items()
    )
    fields: list[Field] = []
    for path, column in columns.items():
        is_single_number = counts[path] == 1 and "".join(column).isdecimal()
        if not (has_list and is_single_number and PATH_SEPARATOR not in path):
            fields.append(Field(len(fields), path, column))
    return fields, list(columns)


class JsonRoute(CellRoute):
    """Reads JSON Lines line by line. A whole document arrives as one block, and is one record."""

    UNUSED_FIELD = Omission.KEY

    def __init__(self, block: Block, answers: Answers) -> None:
        self.by_line = _is_json_lines(block.text)
        objects = self._objects_in(block)
        #: The objects of a whole document. This is empty for JSON Lines.
        self._document = [] if self.by_line else objects
        #: The rolls of each of those objects, once the document has been read.
        self.rolls_by_object: list[bytes] = []

        fields, paths = _sample_fields(objects)
        pick = pick_fields(fields, block.first_line, answers)
        if not pick:
            raise NoRolls("No key of this JSON holds rolls. Name that key “total” or “dice”.")
        super().__init__(pick, block.first_line, answers)
        headings = {field.heading for field in fields}
        self.unused_headings |= dict.fromkeys(path for path in paths if path not in headings)
        self._sampled_paths = set(paths)
        self._seen_top_keys = set(map(_top_key, paths))
        self._picked_top_keys = {_top_key(field.heading) for field in (*pick.fields, *pick.totals)}

    def _objects_in(self, block: Block) -> list[FlatObject]:
        """Raises Unsettled if the first record is malformed. `marks` reports any later one."""
        objects = []
        for line, record in enumerate(self.records(block.text), block.first_line):
            try:
                objects += _flatten(confirmed.recover_original(record))
            except json.JSONDecodeError as error:
                if not objects:
                    message = f"This JSON cannot be read at column {error.colno}. {error.msg}."
                    raise Unsettled(Problem(line + error.lineno - 1, message)) from None
        return objects

    def records(self, text: str) -> list[str]:
        return text.split("\n") if self.by_line else [text]

    def by_object(self) -> list[tuple[FlatObject, bytes]]:
        """Return the values and the rolls of each object of a document that has been read."""
        return list(zip(self._document, self.rolls_by_object, strict=True))

    def values_in(self, line: str) -> dict[str, str]:
        """Return the values in one line of JSON Lines, keyed by their paths."""
        with suppress(json.JSONDecodeError):
            return {path: cell.text for values in _flatten(line) for path, cell in values.items()}
        return {}

    def cache_keys(self, records: list[str], left_out: LeftOut) -> list[Hashable]:
        """Return the picked values of each line, or None for a line that must be read in full."""
        no_keys: list[Hashable] = [None] * len(records)
        if not self.by_line:
            return no_keys
        try:
            objects = json.loads(f"[{','.join([record or '{}' for record in records])}]")
            picked = [list(map(values.get, self._picked_top_keys)) for values in objects]
        except (ValueError, AttributeError, RecursionError):
            return no_keys
        top_keys = set().union(*objects)
        # A block with a new key is read in full, so that the key is listed or asked about.
        if len(picked) == len(records) and top_keys <= self._seen_top_keys and not self.columns:
            return [(str(values),) if any(values) else None for values in picked]
        if len(self._seen_top_keys) < _MAX_FIELDS:
            self._seen_top_keys |= top_keys
        return no_keys

    def marks(self, record: str, history: RollHistory) -> list[TextMark]:
        if self.by_line and record.startswith(("#", confirmed.MARKED)):
            return plain.read(record, self.reading, history)
        whole = Span(record)
        try:
            objects = self._document or _flatten(record)
        except json.JSONDecodeError as error:
            return [whole.fault(f"is not JSON like the others. {error.msg}.")]
        marks = []
        for values in objects:
            object_marks = self._read_object(values, history)
            marks += object_marks
            if not self.by_line:
                self.rolls_by_object.append(rolls_in(object_marks))
            if self.newest_first:
                history.forget()
        return marks or [whole.left_out(Omission.LINE) if objects else whole.ignored()]

    def _read_object(self, values: FlatObject, history: RollHistory) -> list[TextMark]:
        new = {path: cell for path, cell in values.items() if path not in self._sampled_paths}
        if len(self.unused_headings) < _MAX_FIELDS:
            self.unused_headings |= dict.fromkeys(new)
        cells = [values.get(field.heading, Span()) for field in self.fields]
        marks = self.read_cells(cells, history)
        if marks:
            return marks
        for path, cell in new.items():
            field = Field(0, path, [cell.text])
            if field.is_named_as_rolls and field.runs:
                marks.append(cell.doubt("is not under the key of the other rolls."))
        return marks
