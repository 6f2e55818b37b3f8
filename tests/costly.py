"""Small texts and files that are expensive to process."""

import io
import json
import zipfile
from datetime import date, timedelta
from random import Random

import msgspec
import openpyxl

from craps_web import House
from craps_web.logbook import exchange
from craps_web.logbook.entry import Entry, format_rolls

_SPOTS = "4, 5, 6, 8, 9, 10"
_LAYOUT = f"{_SPOTS}, buy {_SPOTS}, lay {_SPOTS}, hard 4, 6, 8, 10, pass, come, field, any craps"


def _workbook(changes, parts=()):
    book, plain, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append([7])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        found = {name: old.read(name).decode() for name in old.namelist()} | dict(parts)
        for name, xml in found.items():
            for end, more in changes.items():
                xml = xml.replace(end, more + end)
            new.writestr(name, xml)
    return changed.getvalue()


def wide_row():
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    changes = {
        "</row>": '<c t="s"><v>0</v></c>' * 16_383,
        "</Types>": f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/>',
    }
    strings = f'<sst xmlns="{space}"><si><t>{"x" * 32_000}</t></si></sst>'
    return _workbook(changes, {"xl/sharedStrings.xml": strings})


def many_styles():
    return _workbook({"</cellXfs>": "<xf/>" * 600_000})


def long_key():
    return json.dumps({"n": 1, "x" * 100_000: {f"k{n}": 7 for n in range(10_000)}})


def doubling_counter(size=1001):
    return f"""x runs from 0 to {2 * size} starting at 1
when any roll: x goes up by x
when field wins: x goes up by 1
when any roll and x at least {size}: x goes down by {size}
y runs from 0 to 2
when any roll: y goes up by 1
when any roll and y at least 2: y goes to 0
bet $10 on field
bet $20 on field while x under {size // 2} and y under 1"""


def hundred_sentences(name):
    lines = (f"bet ${6 * n + 30} on {_LAYOUT} while rolls at least {n}" for n in range(100))
    return "\n".join([f"name: {name}", *lines])


def busy_strategy():
    """Return a strategy that fits in a game's cookie, and changes many bets at every roll."""
    lines = (f"bet ${6 * n + 30} on {_LAYOUT} while rolls at least {n}" for n in range(60))
    return "\n".join(["name: Busy", *lines])


def list_entry(number, rolls, **fields):
    """Return a logbook entry that holds the text `rolls`."""
    day = date(2026, 1, 1) - timedelta(number % 5000)
    return Entry(f"{number:032x}", 0, "list", day, "real", House(), rolls, **fields)


def random_rolls(count):
    return format_rolls(bytes(Random(count).choices(range(36), k=count)))


def export_of(entries):
    return exchange.export(msgspec.json.encode(entry).decode() for entry in entries).encode()
