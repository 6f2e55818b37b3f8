"""The geometry of the charts, in pixels. The macros in parts/charts.html draw it as SVG.

Money is in cents throughout. A "point list" is the text of an SVG `points` attribute, such as
"52,162 199,10". A "series" is the y values of one line, one for each x value.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..engine.dice import ROLLS, WAYS
from ..engine.money import DOLLAR, dollars, signed_dollars

# The edges of the plot, inside a view box of 360 by 200. In SVG, y grows downward.
LEFT, RIGHT, TOP, BOTTOM = 52, 346, 10, 162
#: The space between two bars.
_BAR_GAP = 6

#: A tick's position along its axis, and its label.
Tick = tuple[int, str]


class Axes(NamedTuple):
    x_ticks: list[Tick]
    y_ticks: list[Tick]


class LineChart(NamedTuple):
    """One line, which may have shaded bands around it."""

    axes: Axes
    #: The point list of each band, widest first.
    bands: list[str]
    #: The point list of the line.
    line: str
    #: The y position of a dashed horizontal line to compare the line with.
    baseline: int


class Bar(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    #: The text for the bar's tooltip and for screen readers.
    description: str
    #: The y position of the line that shows the expected value.
    expected_y: int


class BarChart(NamedTuple):
    axes: Axes
    bars: list[Bar]


class Overlay(NamedTuple):
    """Several lines on one pair of axes."""

    axes: Axes
    #: The point list of each line.
    lines: list[str]
    #: The SVG path of a dashed reference line, such as breaking even. It may be empty.
    mark: str = ""


class Scatter(NamedTuple):
    axes: Axes
    #: The points of the best options, which a line joins.
    best: list[tuple[int, int]]
    #: The points of the other options, which lie below that line.
    others: list[tuple[int, int]]
    #: The y position of a dashed line that no option can beat, if there is one.
    ceiling: int | None


class _Scale:
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`.

    The ticks are at round multiples of `unit`, and cut the range into about `parts` parts. With
    `widen`, the range grows so that it begins and ends on a tick.
    """

    def __init__(
        self, low: int, high: int, start: int, end: int, widen: bool, unit: int = 1, parts: int = 4
    ) -> None:
        self._step = round_step(high - low, parts, unit)
        if widen:
            low = low // self._step * self._step
            high = _divide_rounding_up(high, self._step) * self._step
        self._low = low
        self._high = max(high, low + self._step)
        self._start = start
        self._pixels_per_value = (end - start) / (self._high - low)

    def __call__(self, value: float) -> int:
        """Return the pixel that is nearest to `value`."""
        return round(self.unrounded(value))

    def unrounded(self, value: float) -> float:
        return self._start + (value - self._low) * self._pixels_per_value

    def ticks(self, label: Callable[[int], str]) -> list[Tick]:
        first = _divide_rounding_up(self._low, self._step) * self._step
        return [(self(value), label(value)) for value in range(first, self._high + 1, self._step)]


def _x_scale(low: int, high: int, unit: int = 1, parts: int = 4) -> _Scale:
    return _Scale(low, high, LEFT, RIGHT, widen=False, unit=unit, parts=parts)


def _y_scale(low: int, high: int, unit: int = 1, parts: int = 4) -> _Scale:
    return _Scale(low, high, BOTTOM, TOP, widen=True, unit=unit, parts=parts)


def round_step(span: int, parts: int, unit: int = 1) -> int:
    """Return the smallest step of 1, 2, 5, 10, 20... units that covers `span` in `parts` steps."""
    while True:
        for step in (unit, 2 * unit, 5 * unit):
            if step * parts >= span:
                return step
        unit *= 10


def lines(
    xs: Sequence[int],
    series: Sequence[Sequence[int]],
    is_money: bool = False,
    span: tuple[int, int] | None = None,
) -> LineChart:
    """Chart one series as a line, or five percentiles as a median inside two bands.

    Percentiles come lowest first. `span` sets the range of the y axis, which otherwise fits the
    data. The baseline is at the line's first value.
    """
    low, high = span or (min(series[0]), max(series[-1]))
    x = _x_scale(0, xs[-1])
    y = _y_scale(low, high, unit=DOLLAR if is_money else 1)
    paths = [
        " ".join(f"{x(x_value)},{y(y_value)}" for x_value, y_value in zip(xs, ys, strict=True))
        for ys in series
    ]
    middle = len(paths) // 2
    bands = [_band(paths[index], paths[-1 - index]) for index in range(middle)]
    axes = Axes(x.ticks(_count_label), y.ticks(_money_label if is_money else _count_label))
    return LineChart(axes, bands, paths[middle], y(series[middle][0]))


def totals(counts: Mapping[int, int]) -> BarChart:
    """Chart how often each total was rolled, against the count that fair dice would average."""
    expected_per_way = sum(counts.values()) / len(ROLLS)
    y = _y_scale(0, max(*counts.values(), int(expected_per_way * WAYS[7]) + 1))
    spacing = (RIGHT - LEFT) // len(counts)
    width = spacing - _BAR_GAP
    bars = []
    ticks = []
    for index, (total, count) in enumerate(counts.items()):
        left = LEFT + 4 + index * spacing
        top = y(count)
        expected = expected_per_way * WAYS[total]
        description = f"{total}: rolled {count:,}, expected {expected:,.1f}"
        bars.append(Bar(left, top, width, BOTTOM - top, description, y(expected)))
        ticks.append((left + width // 2, str(total)))
    return BarChart(Axes(ticks, y.ticks(_count_label)), bars)


def results(edges: Sequence[int], series: Sequence[Sequence[float]]) -> Overlay:
    """Chart histograms of net results, with a dashed line at breaking even.

    `edges` are the boundaries of the bins. Each series has the probability of each bin.
    """
    x = _x_scale(edges[0], edges[-1], unit=DOLLAR, parts=6)
    y = _y_scale(0, min(int(100 * max(map(max, series))) + 1, 100), parts=5)
    # Each line passes through the middle of every bin, and drops to zero at both ends.
    xs = [edges[0], *((low + high) / 2 for low, high in pairwise(edges)), edges[-1]]
    percents = [[0, *_as_percents(shares), 0] for shares in series]
    axes = Axes(x.ticks(_net_label), y.ticks(_percent_label))
    return Overlay(axes, _point_lists(x, y, xs, percents), f"M{x(0)} {TOP}V{BOTTOM}")


def shares_over_time(hours: Sequence[float], series: Sequence[Sequence[float]]) -> Overlay:
    """Chart the share of players who are still playing, from 0 to 1, after each of `hours`.

    The y axis starts as high as 80%, because a drop of a few percent would not show otherwise.
    """
    # A scale counts whole numbers, so time is in hundredths of an hour.
    hundredths = [100 * hour for hour in hours]
    x = _x_scale(0, round(hundredths[-1]), parts=6)
    y = _y_scale(min(int(100 * min(map(min, series))), 80), 100, parts=5)
    percents = [_as_percents(shares) for shares in series]
    axes = Axes(x.ticks(_hundredths_label), y.ticks(_percent_label))
    return Overlay(axes, _point_lists(x, y, hundredths, percents))


def money_over_time(rolls: Sequence[int], series: Sequence[Sequence[int]]) -> Overlay:
    """Chart amounts of money that start out equal, with a dashed line at the starting amount."""
    x = _x_scale(0, rolls[-1])
    y = _y_scale(min(map(min, series)), max(map(max, series)), unit=DOLLAR)
    axes = Axes(x.ticks(_count_label), y.ticks(_money_label))
    return Overlay(axes, _point_lists(x, y, rolls, series), _horizontal_line(y(series[0][0])))


def walks(paths: Sequence[Sequence[int]], goal: int) -> Overlay:
    """Chart each player's money after every bet, with a dashed line at `goal`.

    The paths may differ in length, because players stop at different times.
    """
    max_bets = max(map(len, paths)) - 1
    x = _x_scale(0, max_bets)
    y = _y_scale(0, max(goal, *map(max, paths)), unit=DOLLAR)
    # More than one point for each pixel would not show.
    stride = _divide_rounding_up(max_bets, RIGHT - LEFT)
    point_lists = []
    for path in paths:
        last = len(path) - 1
        bets = [*range(0, last, stride), last]
        point_lists.append(_point_list(x, y, bets, [path[bet] for bet in bets]))
    axes = Axes(x.ticks(_count_label), y.ticks(_money_label))
    return Overlay(axes, point_lists, _horizontal_line(y(goal)))


def funnel(samples: Sequence[tuple[int, int, int, int]], chance: float) -> LineChart:
    """Chart a win rate inside the narrowing band where fair dice usually keep it.

    Each sample has the rounds played, the wins so far, and the fewest and the most wins inside
    the band. The baseline is at `chance`, the true probability of a win.
    """
    rounds, *win_counts = zip(*samples, strict=True)
    # A scale counts whole numbers, so rates are in hundredths of a percent.
    rates = [
        [10_000 * wins // played for wins, played in zip(column, rounds, strict=True)]
        for column in win_counts
    ]
    x = _x_scale(0, rounds[-1], parts=5)
    y = _y_scale(min(map(min, rates)), max(map(max, rates)), parts=7)
    line, lower, upper = _point_lists(x, y, rounds, rates)
    axes = Axes(x.ticks(_count_label), y.ticks(lambda rate: f"{_hundredths_label(rate)}%"))
    return LineChart(axes, [_band(lower, upper)], line, y(10_000 * chance))


def races(rolls: int, runs: Sequence[Sequence[tuple[int, int]]]) -> Overlay:
    """Chart each player's net result over the `rolls` rolls of a shared table.

    A run is one player's pairs of `(roll number, net result)`, starting when they joined.
    """
    nets = [net for run in runs for _, net in run]
    x = _x_scale(0, rolls)
    y = _y_scale(min(nets), max(nets), unit=DOLLAR)
    point_lists = []
    for run in runs:
        roll_numbers, player_nets = zip(*run, strict=True)
        point_lists.append(_point_list(x, y, roll_numbers, player_nets))
    axes = Axes(x.ticks(_count_label), y.ticks(_net_label))
    return Overlay(axes, point_lists, _horizontal_line(y(0)))


def banded(xs: Sequence[int], series: Sequence[Sequence[int]], level: int) -> LineChart:
    """Chart a line inside a band, with the baseline at `level`.

    `series` has the band's lower edge, the line, and the band's upper edge. Their values and
    `level` are in hundredths.
    """
    lows, _, highs = series
    x = _x_scale(0, xs[-1])
    y = _y_scale(min(level, *lows), max(level, *highs), parts=6)
    lower, line, upper = _point_lists(x, y, xs, series)
    axes = Axes(x.ticks(_count_label), y.ticks(_hundredths_label))
    return LineChart(axes, [_band(lower, upper)], line, y(level))


def trade_offs(
    best: Sequence[tuple[float, float]],
    tried: Sequence[tuple[float, float]],
    ceiling: float | None,
    aim_is_money: bool = False,
) -> Scatter:
    """Chart the planner's options, each a pair `(aim, risk)`.

    The risk is a probability, and so is the aim unless it is money. The axes fit the `best`
    options, and any of the `tried` options that fall outside are left out. `ceiling` is a
    probability of success that no option can beat.
    """
    aims = [aim for aim, _ in best]
    risks = _as_percents([risk for _, risk in best])
    # Both axes leave a margin of a few percent around the points.
    max_risk = min(int(1.1 * max(risks)) + 2, 100)
    x = _Scale(0, max_risk, LEFT + 10, RIGHT, widen=True, parts=6)
    if aim_is_money:
        y = _y_scale(min(int(min(aims)), 0), max(int(1.05 * max(aims)), 0), DOLLAR, parts=6)
        aim_factor, y_ticks = 1, y.ticks(_net_label)
    else:
        min_success = max(int(100 * min(aims)) - 5, 0)
        max_success = min(int(100 * max(*aims, ceiling or 0)) + 5, 100)
        y = _y_scale(min_success, max_success, parts=6)
        aim_factor, y_ticks = 100, y.ticks(_percent_label)

    def to_points(options: Sequence[tuple[float, float]]) -> list[tuple[int, int]]:
        return [(x(100 * risk), y(aim_factor * aim)) for aim, risk in options]

    best_points = to_points(best)
    visible = {(px, py) for px, py in to_points(tried) if px <= RIGHT and TOP <= py <= BOTTOM}
    axes = Axes(x.ticks(_percent_label), y_ticks)
    ceiling_y = y(100 * ceiling) if ceiling else None
    return Scatter(axes, best_points, sorted(visible - set(best_points)), ceiling_y)


def _point_list(x: _Scale, y: _Scale, xs: Sequence[float], ys: Sequence[float]) -> str:
    return " ".join(
        f"{x.unrounded(x_value):.1f},{y.unrounded(y_value):.1f}"
        for x_value, y_value in zip(xs, ys, strict=True)
    )


def _point_lists(
    x: _Scale, y: _Scale, xs: Sequence[float], series: Sequence[Sequence[float]]
) -> list[str]:
    return [_point_list(x, y, xs, ys) for ys in series]


def _band(lower: str, upper: str) -> str:
    """Return the outline of the area between two point lists: along one, and back the other."""
    return " ".join([lower, *reversed(upper.split())])


def _horizontal_line(y: int) -> str:
    return f"M{LEFT} {y}H{RIGHT}"


def _as_percents(shares: Sequence[float]) -> list[float]:
    return [100 * share for share in shares]


def _divide_rounding_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def _count_label(value: int) -> str:
    """Format a number for an axis: 9,000 in full, but 25k, 1.5M or 2B if that is exact."""
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(value) >= max(size, 10_000) and value % (size // 1000) == 0:
            return f"{value / size:g}{suffix}".replace("-", "−")
    return f"{value:,}".replace("-", "−")


def _money_label(cents: int) -> str:
    if abs(cents) < 100_000 * DOLLAR:
        return dollars(cents)
    return f"${_count_label(cents // DOLLAR)}"


def _net_label(cents: int) -> str:
    """Format money with its sign, such as +$50 or −$200k."""
    return signed_dollars(cents).replace(dollars(abs(cents)), _money_label(abs(cents)))


def _percent_label(percent: int) -> str:
    return f"{percent}%"


def _hundredths_label(hundredths: int) -> str:
    return f"{hundredths / 100:g}"
