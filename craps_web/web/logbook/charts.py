"""The logbook's charts over time. Entries are evenly spaced, whatever their dates."""

from collections.abc import Sequence
from math import exp, sqrt

from msgspec.structs import replace

from ...logbook.overview import RunningTotals
from ...scoring.sevens import FAIR
from .. import charts
from ..formatting import day_of

#: The confidence interval from a few rolls is very wide. The chart cuts it off at these numbers
#: of rolls per 7, unless the line itself comes near them.
_USUAL_LOW, _USUAL_HIGH = 2, 12
#: In that case the chart reaches this many times beyond the line.
_MARGIN = 1.2
#: `charts.banded` puts at most this many steps on its axis.
_MAX_AXIS_STEPS = 6
#: The exact interval is slow from this many 7s on, and the normal approximation is within a pixel.
_MANY_SEVENS = 300
#: A 95% interval reaches this many standard errors to each side.
_Z_95 = 1.96
#: The first date is moved this far to the right, so that its text fits inside the chart.
_FIRST_DATE_INDENT = 40


def money_chart(totals: Sequence[RunningTotals]) -> charts.Overlay:
    """Return a chart of the actual result so far and the expected result."""
    points = [RunningTotals(), *totals]
    series = [point.net for point in points], [point.expected for point in points]
    chart = charts.money_over_time([point.entries for point in points], series)
    return chart._replace(axes=_with_dates(chart.axes, totals))


def sevens_chart(totals: Sequence[RunningTotals]) -> charts.LineChart | None:
    """Return a chart of the rolls per 7 so far, inside a band that shows the 95% interval.

    There is no such figure before the first 7. So the chart begins with the first total that has
    a 7, whose figure is extended back to the axis. Returns None if there is no 7 at all.
    """
    shown = [point for point in totals if point.sevens]
    if not shown:
        return None
    start = max((point.entries for point in totals if not point.sevens), default=0)
    points = [replace(shown[0], entries=start), *shown]
    lows, figures, highs = zip(*map(_figure_with_interval, points), strict=True)
    # The chart takes whole numbers, so from here on the values are in hundredths.
    bottom = round(100 * min(_USUAL_LOW, min(figures) / _MARGIN))
    top = round(100 * max(_USUAL_HIGH, max(figures) * _MARGIN))
    lowest = min(max(round(100 * min(lows)), bottom), 100 * FAIR)
    # A band that is cut off must reach the top of the axis, or it would seem to end there.
    top = _round_up_to_tick(top, lowest)
    series = [
        [min(max(round(100 * figure), bottom), top) for figure in column]
        for column in (lows, figures, highs)
    ]
    chart = charts.banded([point.entries - start for point in points], series, 100 * FAIR)
    return chart._replace(axes=_with_dates(chart.axes, shown))


def _round_up_to_tick(top: int, lowest: int) -> int:
    """Raise `top` until it is a tick of the axis. Raising it may change the axis's step."""
    while True:
        step = charts.round_step(top - lowest, _MAX_AXIS_STEPS)
        if top % step == 0:
            return top
        top += step - top % step


def _figure_with_interval(totals: RunningTotals) -> tuple[float, float, float]:
    """Return the low end of the interval, the rolls per 7, and the high end."""
    figure = totals.rolls / totals.sevens
    if totals.sevens < _MANY_SEVENS:
        low, high = totals.sevens_rate.interval
        return low, figure, high
    ratio = exp(_Z_95 * sqrt(1 / totals.sevens - 1 / totals.rolls))
    return figure / ratio, figure, figure * ratio


def _with_dates(axes: charts.Axes, totals: Sequence[RunningTotals]) -> charts.Axes:
    """Return the axes with the first and last dates as the labels along the bottom."""
    first, last = day_of(totals[0].day), day_of(totals[-1].day)
    ticks = [(charts.RIGHT, last)]
    if first != last:
        ticks.insert(0, (charts.LEFT + _FIRST_DATE_INDENT, first))
    return axes._replace(x_ticks=ticks)
