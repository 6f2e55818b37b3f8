"""The overview of a logbook: its lifetime result, its records and its sevens over time.

The overview is stored as JSON. The `name` of each field is its key, and unknown keys are ignored.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from msgspec import Struct, field
from msgspec.structs import replace

from ..scoring.sevens import Sevens
from .entry import Entry
from .labels import most_used_labels

#: These limits keep an overview the same size, however many entries the logbook has.
_MONEY_CHART_POINTS = 61
_SEVENS_CHART_POINTS = 25
_MAX_LABELS = 100


class EntrySummary(Struct, frozen=True, order=True):
    """The figures of an entry that the list of entries shows. Summaries sort oldest first.

    The `name` of each field is also the name of its column in the database's `entries` table.
    """

    #: The date in ISO form, such as "2026-12-29".
    day: str = field(name="day")
    #: This rises as entries are added, so it orders the entries of one day.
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
    #: This and `expected` are None for a list of rolls, which has no bets.
    net: int | None = field(name="net")
    expected: int | None = field(name="expected")
    #: The length of the entry's JSON, in bytes.
    size: int = field(name="size")

    @classmethod
    def of(cls, entry: Entry, size: int = 0) -> "EntrySummary":
        report = entry.report()
        money = entry.money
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
    """The sums of the first `entries` entries, the last of which is dated `day`."""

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
    def sevens_rate(self) -> Sevens:
        return Sevens(self.sevens, self.rolls)


class DiceResults(Struct, frozen=True):
    """The results and records on one kind of dice."""

    #: A game in several parts counts once.
    game_and_list_count: int = field(name="games_and_lists")
    #: The points of the chart of results. Only games are counted, because lists have no bets.
    money: list[RunningTotals] = field(name="money")
    #: The entries with the longest "hand", and the "best" and "worst" results. A record that
    #: nobody has set is missing. In a tie, the earlier entry keeps the record.
    records: dict[str, EntrySummary] = field(name="records")

    @classmethod
    def of(cls, summaries: Sequence[EntrySummary]) -> "DiceResults":
        games_and_lists = join_parts(summaries)
        games = [summary for summary in games_and_lists if summary.net is not None]
        holders = {
            "hand": _record_holder(summaries, lambda summary: summary.longest_hand),
            "best": _record_holder(games, lambda summary: summary.net or 0),
            "worst": _record_holder(games, lambda summary: -(summary.net or 0)),
        }
        records = {name: holder for name, holder in holders.items() if holder}
        return cls(len(games_and_lists), _running_totals(games, _MONEY_CHART_POINTS), records)


class Overview(Struct, frozen=True):
    """Everything that the logbook's page shows apart from the list of entries."""

    entries: int = field(name="entries")
    #: This and `sevens` have the keys "real" and "ours", for each kind of dice that has entries.
    #: The two kinds are never added together.
    results: dict[str, DiceResults] = field(name="results")
    sevens: dict[str, list[RunningTotals]] = field(name="sevens")
    #: The most used labels.
    labels: list[str] = field(name="labels")

    @classmethod
    def of(cls, summaries: Iterable[EntrySummary]) -> "Overview":
        summaries = sorted(summaries)
        # An entry whose rolls were all taken back remains only for its label, note or date.
        not_empty = [summary for summary in summaries if summary.rolls or summary.net]
        results, sevens = {}, {}
        for dice in ("real", "ours"):
            on_these_dice = [summary for summary in not_empty if summary.dice == dice]
            if on_these_dice:
                results[dice] = DiceResults.of(on_these_dice)
            with_rolls = [summary for summary in on_these_dice if summary.rolls]
            if with_rolls:
                sevens[dice] = _running_totals(with_rolls, _SEVENS_CHART_POINTS)
        labels = most_used_labels((summary.label for summary in summaries), _MAX_LABELS)
        return cls(len(summaries), results, sevens, labels)

    def dice_to_show(self, wanted: str | None) -> str | None:
        """Return the kind of dice whose results the page shows, or None if there are no results.

        That is `wanted` if it has results. Otherwise it is real dice, unless only the site's
        dice have games.
        """
        if wanted in self.results:
            return wanted
        return max(self.results, key=lambda dice: bool(self.results[dice].money), default=None)

    def records_of(self, entry: Entry) -> tuple[str, ...]:
        """Return the names of the records that the entry's game holds on its kind of dice.

        A record counts only if there was another game to beat, or for the longest hand a list.
        """
        results = self.results.get(entry.dice)
        if not results:
            return ()
        game_count = results.money[-1].entries if results.money else 0
        names = []
        for name, holder in results.records.items():
            contenders = results.game_and_list_count if name == "hand" else game_count
            if holder.id == entry.id and contenders > 1:
                names.append(name)
        return tuple(names)


def join_parts(summaries: Iterable[EntrySummary]) -> list[EntrySummary]:
    """Return one summary for each game or list: its first part's, with the sums of all parts."""
    joined: dict[str, EntrySummary] = {}
    for summary in summaries:
        earlier = joined.get(summary.id)
        if earlier is None:
            joined[summary.id] = summary
        else:
            joined[summary.id] = replace(
                earlier,
                rolls=earlier.rolls + summary.rolls,
                sevens=earlier.sevens + summary.sevens,
                net=(earlier.net or 0) + (summary.net or 0),
                expected=(earlier.expected or 0) + (summary.expected or 0),
            )
    return list(joined.values())


def _record_holder(
    summaries: Sequence[EntrySummary], figure: Callable[[EntrySummary], int]
) -> EntrySummary | None:
    """Return the first summary with the highest figure, or None if no figure is above zero."""
    holder = max(summaries, key=figure, default=None)
    return holder if holder and figure(holder) > 0 else None


def _running_totals(summaries: Sequence[EntrySummary], max_points: int) -> list[RunningTotals]:
    """Return the totals at up to `max_points` evenly spaced entries, including the last."""
    rolls = list(accumulate(summary.rolls for summary in summaries))
    sevens = list(accumulate(summary.sevens for summary in summaries))
    net = list(accumulate(summary.net or 0 for summary in summaries))
    expected = list(accumulate(summary.expected or 0 for summary in summaries))
    step = len(summaries) // max_points + 1
    first = (len(summaries) - 1) % step
    return [
        RunningTotals(i + 1, summaries[i].day, rolls[i], sevens[i], net[i], expected[i])
        for i in range(first, len(summaries), step)
    ]
