"""A logbook as a file, and its list as CSV. See docs/formats.md."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from ..errors import Refusal, excerpt
from ..files.text import decoded
from .entry import Entry
from .overview import EntrySummary

VERSION = 1
#: Of one logbook. Its export must fit the page that imports it.
MAX_ENTRIES, MAX_BYTES = 10_000, 16 << 20

_FORMAT = "craps logbook"
_NO_EXPORT = "This file is not a logbook's export, which is named craps-logbook.json."
_COLUMNS = ("date", "label", "kind", "dice", "strategy", "rolls", "sevens", "longest hand")


class Packed(NamedTuple):
    """An entry as it is stored."""

    summary: EntrySummary
    #: As it stands in an export.
    json: str

    @classmethod
    def of(cls, entry: Entry) -> "Packed":
        json = msgspec.json.encode(entry := entry.checked())
        return cls(EntrySummary.of(entry, len(json)), json.decode())


class _ExportFile(msgspec.Struct):
    format: object = None
    version: object = None
    entries: msgspec.Raw = msgspec.Raw(b"null")


def decode_entry(json: str) -> Entry:
    return msgspec.json.decode(json, type=Entry)


def export(entries: Iterable[str]) -> str:
    """One entry a line, each as it is stored."""
    lines = ",\n".join(entries)
    return f'{{"format": "{_FORMAT}", "version": {VERSION}, "entries": [\n{lines}\n]}}\n'


def read_export(data: bytes) -> list[Packed]:
    """Every entry, or a Refusal that names the first fault."""
    try:
        text = "".join(decoded(io.BytesIO(data)))
    except Refusal:
        raise Refusal(_NO_EXPORT) from None
    if not text.lstrip().startswith("{"):
        raise Refusal(f"{_NO_EXPORT} To keep a list of rolls, score it first.")
    try:
        file = msgspec.json.decode(text, type=_ExportFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This file is damaged or cut short. {error}.") from None
    if file.format != _FORMAT or type(file.version) is not int or file.version < 1:
        raise Refusal(_NO_EXPORT)
    if file.version > VERSION:
        raise Refusal(f"This export is of version {file.version}, which needs a newer release.")
    try:
        entries = msgspec.json.decode(file.entries, type=list[msgspec.Raw])
    except msgspec.DecodeError:
        raise Refusal("This file is damaged: it has no list of entries.") from None
    if len(entries) > MAX_ENTRIES:
        raise Refusal(f"A logbook holds at most {MAX_ENTRIES:,} entries, and this file has more.")
    return [_read_entry(number, raw) for number, raw in enumerate(entries, start=1)]


def _read_entry(number: int, raw: msgspec.Raw) -> Packed:
    try:
        return Packed.of(msgspec.json.decode(raw, type=Entry))
    except (msgspec.DecodeError, Refusal) as error:
        cause = excerpt(str(error), 200).replace("`$.", "`").replace("`", "").rstrip(".")
        raise Refusal(f"Entry {number:,} of this file is damaged: {cause}.") from None


def entries_as_csv(entries: Iterable[Entry]) -> str:
    # By the mark, a spreadsheet knows UTF-8.
    writer = csv.writer(out := io.StringIO("\ufeff"))
    out.seek(1)
    writer.writerow([*_COLUMNS, "result", "expected", "note"])
    for entry in entries:
        line = EntrySummary.of(entry)
        writer.writerow(
            [
                *(line.day, _as_text(line.label), line.kind, line.dice, _as_text(line.strategy)),
                *(line.rolls, line.sevens, line.longest_hand),
                *(_as_dollars(line.net), _as_dollars(line.expected), _as_text(entry.note)),
            ]
        )
    return out.getvalue()


def _as_text(words: str) -> str:
    """No part of it is a formula, even to a spreadsheet that splits cells at other marks."""
    return re.sub(r"(^|[;\t\n])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])", r"\1'", words)


def _as_dollars(cents: int | None) -> str:
    return "" if cents is None else f"{'-' * (cents < 0)}{abs(cents) // 100}.{abs(cents) % 100:02}"
