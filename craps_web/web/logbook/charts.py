"""The logbook's charts over time. Entries are evenly spaced, and named by their dates."""

from collections.abc import Sequence
from math import exp, sqrt

from ...logbook.overview import Mark
from ...scoring.sevens import FAIR
from .. import charts
from ..rendering import day_of

#: In hundredths of a roll. An interval from a few rolls runs far past these.
_SHOWN = 200, 1200
#: From here the normal curve is within a pixel of the exact interval, which grows slow.
_MANY_SEVENS = 300


def money(marks: Sequence[Mark]) -> charts.Overlay:
    """The result so far, and what was expected."""
    whole = [Mark(), *marks]
    series = [mark.net for mark in whole], [mark.expected for mark in whole]
    chart = charts.money_over_time([mark.entries for mark in whole], series)
    return chart._replace(axes=_dated(chart.axes, marks))


def sevens(marks: Sequence[Mark]) -> charts.LineChart:
    """Rolls for each 7 so far, within its interval. The first entry's reaches back to the axis."""
    whole = [marks[0]._replace(entries=0), *marks]
    rows = [_likely(mark) for mark in whole]
    series = [
        [round(min(max(100 * figure, _SHOWN[0]), _SHOWN[1])) for figure in column]
        for column in zip(*rows, strict=True)
    ]
    chart = charts.banded([mark.entries for mark in whole], series, 100 * FAIR)
    return chart._replace(axes=_dated(chart.axes, marks))


def _likely(mark: Mark) -> tuple[float, float, float]:
    """The figure between the ends of its interval."""
    pace = mark.pace
    if mark.sevens < _MANY_SEVENS or not pace.rolls_per_seven:
        return pace.interval[0], pace.rolls_per_seven or pace.interval[1], pace.interval[1]
    ratio = exp(1.96 * sqrt(1 / mark.sevens - 1 / mark.rolls))
    return pace.rolls_per_seven / ratio, pace.rolls_per_seven, pace.rolls_per_seven * ratio


def _dated(axes: charts.Axes, marks: Sequence[Mark]) -> charts.Axes:
    first, last = (day_of(mark.day) for mark in (marks[0], marks[-1]))
    ticks = [(charts.LEFT + 28, first)] * (first != last) + [(charts.RIGHT, last)]
    return axes._replace(x_ticks=ticks)
