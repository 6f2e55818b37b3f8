"""A logbook as a whole: its lifetime result, its records and its sevens over time."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..scoring.sevens import Sevens
from .entry import Entry

_MONEY_MARKS, _SEVENS_MARKS, _LABELS = 60, 24, 100


class Line(NamedTuple):
    """An entry in the list. Lines sort in the order of time."""

    #: As 2026-12-29.
    day: str
    #: Counts up as entries are added, and so orders those of one day.
    number: int
    id: str
    part: int
    kind: str
    dice: str
    is_open: bool
    label: str
    strategy: str
    rolls: int
    sevens: int
    longest_hand: int
    net: int | None
    expected: int | None
    #: Bytes in the export.
    size: int

    @classmethod
    def of(cls, entry: Entry, size: int = 0) -> "Line":
        report, money = entry.report(), entry.money
        return cls(
            day=entry.day.isoformat(),
            number=0,
            id=entry.id,
            part=entry.part,
            kind=entry.kind,
            dice=entry.dice,
            is_open=entry.is_open,
            label=entry.label,
            strategy=entry.strategy.name if entry.strategy else "",
            rolls=report.score.rolls,
            sevens=report.score.sevens,
            longest_hand=report.longest_hand.rolls if report.rolls else 0,
            net=money.net if money else None,
            expected=money.expected if money else None,
            size=size,
        )


class Mark(NamedTuple):
    """Running sums, after so many entries."""

    entries: int = 0
    day: str = ""
    rolls: int = 0
    sevens: int = 0
    net: int = 0
    expected: int = 0

    @property
    def luck(self) -> int:
        return self.net - self.expected

    @property
    def pace(self) -> Sevens:
        return Sevens(self.sevens, self.rolls)


class Overview(NamedTuple):
    """Its size is the same for 100 entries or 10,000."""

    entries: int
    #: Of the entries that have money.
    money: list[Mark]
    #: For "real" dice and for "ours", where there are any.
    sevens: dict[str, list[Mark]]
    #: The holder of each record that has one: "hand", "best" and "worst". A tie sets none.
    records: dict[str, Line]
    #: The commonest.
    labels: list[str]

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Overview":
        lines = sorted(lines)
        games = [line for line in lines if line.net is not None]
        by_dice = {
            dice: [line for line in lines if line.dice == dice and line.rolls]
            for dice in ("real", "ours")
        }
        records = {
            "hand": _holder(lines, lambda line: line.longest_hand),
            "best": _holder(games, lambda line: line.net or 0),
            "worst": _holder(games, lambda line: -(line.net or 0)),
        }
        labels = Counter(line.label for line in lines if line.label).most_common(_LABELS)
        return cls(
            entries=len(lines),
            money=_marks(games, _MONEY_MARKS),
            sevens={dice: _marks(some, _SEVENS_MARKS) for dice, some in by_dice.items() if some},
            records={name: line for name, line in records.items() if line},
            labels=sorted((label for label, _ in labels), key=str.casefold),
        )

    def records_of(self, entry: Entry) -> tuple[str, ...]:
        """Those that it took from others. The first game of all sets none."""
        games = self.money[-1].entries if self.money else 0
        return tuple(
            name
            for name, line in self.records.items()
            if (line.id, line.part) == (entry.id, entry.part)
            and (self.entries if name == "hand" else games) > 1
        )


def _holder(lines: Sequence[Line], figure: Callable[[Line], int]) -> Line | None:
    line = max(lines, key=figure, default=None)
    return line if line and figure(line) > 0 else None


def _marks(lines: Sequence[Line], most: int) -> list[Mark]:
    """At evenly spaced entries, the last among them."""
    columns = zip(*((x.rolls, x.sevens, x.net or 0, x.expected or 0) for x in lines), strict=True)
    sums = [list(accumulate(column)) for column in columns]
    places = range(len(lines) - 1, -1, -(len(lines) // (most + 1) + 1))
    return [Mark(at + 1, lines[at].day, *(run[at] for run in sums)) for at in reversed(places)]
