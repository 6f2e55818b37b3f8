"""The chart in a recap: the best players' results, roll by roll."""

from typing import NamedTuple

from ...friends import stored
from ...friends.shared_table import COLORS, Player, SharedTable
from .. import charts
from ..hosting import costly_pages

#: A chart is costly if its rolls, counted once for each of its lines, are more than this.
_LONG_NIGHT_ROLLS = 5_000
#: With more lines than this, only the first, the last and the viewer's have a name.
_MAX_NAMED_LINES = 6
#: In the chart's units: the height of a name, its distance above its line, and the plot's bottom.
_NAME_HEIGHT, _NAME_RISE, _PLOT_BOTTOM = 12, 4, 162


class RaceChart(NamedTuple):
    chart: charts.Overlay
    #: The player of each line, best first.
    players: list[Player]
    #: The names at the ends of the lines, each with its y coordinate.
    names: list[tuple[str, float]]


def race_chart(shared: SharedTable, viewer: Player | None) -> RaceChart | None:
    """Chart as many players as there are colors, and the viewer. Return None if nobody played."""
    best = [player for at, player in enumerate(shared.standings) if at < COLORS or player is viewer]
    if len(shared.log) * len(best) > _LONG_NIGHT_ROLLS:
        costly_pages.take_turn()
    players, curves = [], []
    for player in best:
        if money := stored.entry_of(shared, player).money:
            players.append(player)
            curves.append([(player.rolls_before_joining + roll, net) for roll, net in money.chart])
    if not (shared.log and curves):
        return None
    chart = charts.races(len(shared.log), curves)
    always_named = (players[0], players[-1], viewer)
    line_ends = {
        player.name: float(points.rpartition(",")[2])
        for player, points in zip(players, chart.lines, strict=True)
        if len(players) <= _MAX_NAMED_LINES or any(player is other for other in always_named)
    }
    heights = spread_apart([y - _NAME_RISE for y in line_ends.values()])
    return RaceChart(chart, players, list(zip(line_ends, heights, strict=True)))


def spread_apart(wanted: list[float]) -> list[float]:
    """Return y coordinates near the `wanted` ones, top first, at which no two names overlap."""
    placed: list[float] = []
    for index, y in enumerate(wanted):
        highest = placed[-1] + _NAME_HEIGHT if placed else y
        lowest = _PLOT_BOTTOM - _NAME_HEIGHT * (len(wanted) - 1 - index)
        placed.append(min(max(y, highest), lowest))
    return placed
