"""A logbook as a whole: its lifetime result, its records and its sevens over time.

The overview is stored as JSON. The `name` of each field is its key, and unknown keys are ignored.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from msgspec import Struct, field
from msgspec.structs import replace

from ..scoring.sevens import Sevens
from .entry import Entry
from .labels import most_used_labels

_MONEY_MARKS, _SEVENS_MARKS, _LABELS = 60, 24, 100


class EntrySummary(Struct, frozen=True, order=True):
    """An entry in the list. Lines sort in the order of time."""

    #: As 2026-12-29.
    day: str = field(name="day")
    #: Counts up as entries are added, and so orders those of one day.
    number: int = field(name="number")
    id: str = field(name="id")
    part: int = field(name="part")
    kind: str = field(name="kind")
    dice: str = field(name="dice")
    is_open: bool = field(name="is_open")
    label: str = field(name="label")
    strategy: str = field(name="strategy")
    rolls: int = field(name="rolls")
    sevens: int = field(name="sevens")
    longest_hand: int = field(name="longest_hand")
    net: int | None = field(name="net")
    expected: int | None = field(name="expected")
    #: Bytes in the export.
    size: int = field(name="size")

    @classmethod
    def of(cls, entry: Entry, size: int = 0) -> "EntrySummary":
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
            longest_hand=entry.longest_hand(report),
            net=money.net if money else None,
            expected=money.expected if money else None,
            size=size,
        )


class RunningTotals(Struct, frozen=True):
    """Running sums, after so many entries."""

    entries: int = field(name="entries", default=0)
    day: str = field(name="day", default="")
    rolls: int = field(name="rolls", default=0)
    sevens: int = field(name="sevens", default=0)
    net: int = field(name="net", default=0)
    expected: int = field(name="expected", default=0)

    @property
    def luck(self) -> int:
        return self.net - self.expected

    @property
    def pace(self) -> Sevens:
        return Sevens(self.sevens, self.rolls)


class DiceResults(Struct, frozen=True):
    """The results and records on one kind of dice."""

    #: A game in several parts counts once.
    game_and_list_count: int = field(name="games_and_lists")
    #: The running sums of the games, which unlike the lists have money.
    money: list[RunningTotals] = field(name="money")
    #: The holder of each record that has one: "hand", "best" and "worst". A tie sets none.
    records: dict[str, EntrySummary] = field(name="records")

    @classmethod
    def of(cls, lines: Sequence[EntrySummary]) -> "DiceResults":
        wholes = join_parts(lines)
        games = [line for line in wholes if line.net is not None]
        records = {
            "hand": _holder(lines, lambda line: line.longest_hand),
            "best": _holder(games, lambda line: line.net or 0),
            "worst": _holder(games, lambda line: -(line.net or 0)),
        }
        held = {name: line for name, line in records.items() if line}
        return cls(len(wholes), _marks(games, _MONEY_MARKS), held)


class Overview(Struct, frozen=True):
    """Its size is the same for 100 entries or 10,000."""

    entries: int = field(name="entries")
    #: For "real" dice and for "ours", where there are any. The two are never added together.
    results: dict[str, DiceResults] = field(name="results")
    sevens: dict[str, list[RunningTotals]] = field(name="sevens")
    #: The most used labels.
    labels: list[str] = field(name="labels")

    @classmethod
    def of(cls, lines: Iterable[EntrySummary]) -> "Overview":
        lines = sorted(lines)
        results, sevens = {}, {}
        for dice in ("real", "ours"):
            # An entry whose rolls were all taken back is kept only for its label, note or date.
            if played := [line for line in lines if line.dice == dice and (line.rolls or line.net)]:
                results[dice] = DiceResults.of(played)
            if rolled := [line for line in played if line.rolls]:
                sevens[dice] = _marks(rolled, _SEVENS_MARKS)
        labels = most_used_labels((line.label for line in lines), _LABELS)
        return cls(len(lines), results, sevens, labels)

    def dice_to_show(self, wanted: str | None) -> str | None:
        """Choose the `wanted` dice if they have results, or else the first that have games."""
        if wanted in self.results:
            return wanted
        return max(self.results, key=lambda dice: bool(self.results[dice].money), default=None)

    def records_of(self, entry: Entry) -> tuple[str, ...]:
        """Name the records that the entry's game took from others on the same kind of dice."""
        if not (results := self.results.get(entry.dice)):
            return ()
        games = results.money[-1].entries if results.money else 0
        return tuple(
            name
            for name, line in results.records.items()
            if line.id == entry.id
            and (results.game_and_list_count if name == "hand" else games) > 1
        )


def join_parts(lines: Iterable[EntrySummary]) -> list[EntrySummary]:
    """Return one line for each game or list: its earliest, with the sums of all its parts."""
    joined: dict[str, EntrySummary] = {}
    for line in lines:
        if (first := joined.setdefault(line.id, line)) is not line:
            joined[line.id] = replace(
                first,
                rolls=first.rolls + line.rolls,
                sevens=first.sevens + line.sevens,
                net=(first.net or 0) + (line.net or 0),
                expected=(first.expected or 0) + (line.expected or 0),
            )
    return list(joined.values())


def _holder(
    lines: Sequence[EntrySummary], figure: Callable[[EntrySummary], int]
) -> EntrySummary | None:
    line = max(lines, key=figure, default=None)
    return line if line and figure(line) > 0 else None


def _marks(lines: Sequence[EntrySummary], most: int) -> list[RunningTotals]:
    """At evenly spaced entries, the last among them."""
    columns = zip(*((x.rolls, x.sevens, x.net or 0, x.expected or 0) for x in lines), strict=True)
    sums = [list(accumulate(column)) for column in columns]
    places = range(len(lines) - 1, -1, -(len(lines) // (most + 1) + 1))
    return [
        RunningTotals(at + 1, lines[at].day, *(run[at] for run in sums)) for at in reversed(places)
    ]
