"""Exporting and importing a logbook as JSON, and exporting it as CSV. See docs/formats.md."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from ..errors import Refusal, excerpt
from ..files.text import read_text_pieces
from .entry import Entry
from .overview import EntrySummary

VERSION = 1
#: These limit one logbook, so that its export is never too large to import.
MAX_ENTRIES = 10_000
MAX_BYTES = 16 << 20

_FORMAT = "craps logbook"
_NOT_AN_EXPORT = "This file is not a logbook's export, which is named craps-logbook.json."
_CSV_COLUMNS = (
    *("date", "label", "kind", "dice", "strategy", "rolls", "sevens", "longest hand"),
    *("result", "expected", "note"),
)
#: This tells a spreadsheet that a CSV file is in UTF-8.
BYTE_ORDER_MARK = "\ufeff"
#: This matches where a spreadsheet could see a formula, as in "=1+1" or "good;@home". A formula
#: begins with =, +, - or @, or their full-width forms. Some spreadsheets also begin a new cell
#: after a semicolon, a tab or a line break.
_BEFORE_FORMULA = re.compile(r"(^|[;\t\n])(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])")


class EncodedEntry(NamedTuple):
    """An entry that is validated and encoded, ready to be written to the database."""

    summary: EntrySummary
    #: The same JSON is used in the database and in an export.
    json: str

    @classmethod
    def of(cls, entry: Entry) -> "EncodedEntry":
        """Encode the entry. Raises Refusal if it is not valid."""
        entry = entry.validated()
        json = msgspec.json.encode(entry)
        return cls(EntrySummary.of(entry, len(json)), json.decode())


class _ExportFile(msgspec.Struct):
    """The outer object of an export. The types are loose, so each fault gets its own message."""

    format: object = msgspec.field(name="format", default=None)
    version: object = msgspec.field(name="version", default=None)
    entries: msgspec.Raw = msgspec.field(name="entries", default=msgspec.Raw(b"null"))


def decode_entry(json: str) -> Entry:
    return msgspec.json.decode(json, type=Entry)


def export(entries: Iterable[str]) -> str:
    """Return the text of an export, given each entry's JSON. Each entry gets its own line."""
    lines = ",\n".join(entries)
    return f'{{"format": "{_FORMAT}", "version": {VERSION}, "entries": [\n{lines}\n]}}\n'


def read_export(data: bytes) -> list[EncodedEntry]:
    """Return all the entries of an export, or raise a Refusal that names its first fault."""
    try:
        text = "".join(read_text_pieces(io.BytesIO(data)))
    except Refusal:
        raise Refusal(_NOT_AN_EXPORT) from None
    if not text.lstrip().startswith("{"):
        raise Refusal(f"{_NOT_AN_EXPORT} To save a list of rolls, score it first.")
    try:
        file = msgspec.json.decode(text, type=_ExportFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This file is damaged or cut short. {error}.") from None
    if file.format != _FORMAT or type(file.version) is not int or file.version < 1:
        raise Refusal(_NOT_AN_EXPORT)
    if file.version > VERSION:
        raise Refusal(
            f"This export is in version {file.version}, which needs a newer release of this site."
        )
    try:
        entries = msgspec.json.decode(file.entries, type=list[msgspec.Raw])
    except msgspec.DecodeError:
        raise Refusal("This file is damaged: it has no list of entries.") from None
    if len(entries) > MAX_ENTRIES:
        raise Refusal(f"A logbook holds at most {MAX_ENTRIES:,} entries, and this file has more.")
    return [_read_entry(number, raw) for number, raw in enumerate(entries, start=1)]


def _read_entry(number: int, raw: msgspec.Raw) -> EncodedEntry:
    try:
        return EncodedEntry.of(msgspec.json.decode(raw, type=Entry))
    except (msgspec.DecodeError, Refusal) as error:
        # msgspec writes a field's path as `$.money.net`, and the player is shown money.net.
        cause = excerpt(str(error), 200).replace("`$.", "`").replace("`", "").rstrip(".")
        raise Refusal(f"Entry {number:,} of this file is damaged: {cause}.") from None


def entries_as_csv(entries: Iterable[str]) -> str:
    """Return a CSV file with one row of figures for each entry, given each entry's JSON."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_CSV_COLUMNS)
    for entry in map(decode_entry, entries):
        summary = EntrySummary.of(entry)
        writer.writerow(
            [
                summary.day,
                escape_formulas(summary.label),
                summary.kind,
                summary.dice,
                escape_formulas(summary.strategy),
                summary.rolls,
                summary.sevens,
                summary.longest_hand,
                as_dollars(summary.net),
                as_dollars(summary.expected),
                escape_formulas(entry.note),
            ]
        )
    return BYTE_ORDER_MARK + output.getvalue()


def escape_formulas(text: str) -> str:
    return _BEFORE_FORMULA.sub(r"\1'", text)


def as_dollars(cents: int | None) -> str:
    if cents is None:
        return ""
    sign = "-" if cents < 0 else ""
    return f"{sign}{abs(cents) // 100}.{abs(cents) % 100:02}"
