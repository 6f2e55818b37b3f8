"""The logbook's charts over time. Entries are evenly spaced, and named by their dates."""

from collections.abc import Sequence
from math import exp, sqrt

from msgspec.structs import replace

from ...logbook.overview import RunningTotals
from ...scoring.sevens import FAIR
from .. import charts
from ..rendering import day_of

#: An interval from a few rolls is very wide. It is cut off at these, or else just past the line.
_USUAL_LOW, _USUAL_HIGH, _MARGIN = 2, 12, 1.2
#: The most steps on the axis of `charts.banded`.
_AXIS_STEPS = 6
#: From here the normal curve is within a pixel of the exact interval, which grows slow.
_MANY_SEVENS = 300


def money(marks: Sequence[RunningTotals]) -> charts.Overlay:
    """The result so far, and what was expected."""
    whole = [RunningTotals(), *marks]
    series = [mark.net for mark in whole], [mark.expected for mark in whole]
    chart = charts.money_over_time([mark.entries for mark in whole], series)
    return chart._replace(axes=_dated(chart.axes, marks))


def sevens(marks: Sequence[RunningTotals]) -> charts.LineChart | None:
    """Chart the rolls for each 7 so far, within their interval.

    There is no such figure before the first 7, so the chart begins with the first mark that has
    a 7, and is None if no mark has. The first figure reaches back to the axis.
    """
    shown = [mark for mark in marks if mark.sevens]
    if not shown:
        return None
    start = max((mark.entries for mark in marks if not mark.sevens), default=0)
    whole = [replace(shown[0], entries=start), *shown]
    lows, figures, highs = zip(*map(_likely, whole), strict=True)
    bottom = round(100 * min(_USUAL_LOW, min(figures) / _MARGIN))
    top = round(100 * max(_USUAL_HIGH, max(figures) * _MARGIN))
    # A band that is cut off must reach the top of the axis, or it would seem to end there.
    lowest = min(max(round(100 * min(lows)), bottom), 100 * FAIR)
    while excess := top % (step := charts.round_step(top - lowest, _AXIS_STEPS)):
        top += step - excess
    series = [
        [min(max(round(100 * figure), bottom), top) for figure in column]
        for column in (lows, figures, highs)
    ]
    chart = charts.banded([mark.entries - start for mark in whole], series, 100 * FAIR)
    return chart._replace(axes=_dated(chart.axes, shown))


def _likely(mark: RunningTotals) -> tuple[float, float, float]:
    """The figure between the ends of its interval."""
    figure = mark.rolls / mark.sevens
    if mark.sevens < _MANY_SEVENS:
        low, high = mark.pace.interval
        return low, figure, high
    ratio = exp(1.96 * sqrt(1 / mark.sevens - 1 / mark.rolls))
    return figure / ratio, figure, figure * ratio


def _dated(axes: charts.Axes, marks: Sequence[RunningTotals]) -> charts.Axes:
    first, last = (day_of(mark.day) for mark in (marks[0], marks[-1]))
    ticks = [(charts.RIGHT, last)]
    if first != last:
        ticks.insert(0, (charts.LEFT + 40, first))
    return axes._replace(x_ticks=ticks)
