"""The geometry of the charts. The macros in parts/charts.html draw it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..engine.dice import ROLLS, WAYS
from ..engine.money import DOLLAR, dollars, signed_dollars

# The plot inside a 360 by 200 view box.
LEFT, RIGHT, TOP, BOTTOM = 52, 346, 10, 162

Tick = tuple[int, str]


class Axes(NamedTuple):
    x_ticks: list[Tick]
    y_ticks: list[Tick]


class LineChart(NamedTuple):
    axes: Axes
    #: SVG point lists: shaded bands, widest first, and the line over them.
    bands: list[str]
    line: str
    #: The height of the dashed level that the line is measured against.
    baseline: int


class Bar(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    note: str
    #: The height of a mark on the bar.
    mark: int


class BarChart(NamedTuple):
    axes: Axes
    bars: list[Bar]


class Overlay(NamedTuple):
    """Several lines on one pair of axes."""

    axes: Axes
    #: SVG point lists.
    lines: list[str]
    #: An SVG path for the dashed line that marks breaking even, if there is one.
    mark: str = ""


class Scatter(NamedTuple):
    axes: Axes
    #: The points that a line joins, and those that lie below it.
    best: list[tuple[int, int]]
    others: list[tuple[int, int]]
    #: The height of a dashed level.
    ceiling: int | None


class _Scale:
    """Maps a range of whole numbers onto pixels, with ticks at round values."""

    def __init__(
        self, low: int, high: int, start: int, end: int, widen: bool, unit: int = 1, parts: int = 4
    ) -> None:
        self.step = round_step(high - low, parts, unit)
        if widen:
            low, high = low // self.step * self.step, -(-high // self.step) * self.step
        self.low, self.high, self.start = low, max(high, low + self.step), start
        self.ratio = (end - start) / (self.high - low)

    def __call__(self, value: float) -> int:
        return round(self.unrounded(value))

    def unrounded(self, value: float) -> float:
        return self.start + (value - self.low) * self.ratio

    def ticks(self, label: Callable[[int], str]) -> list[Tick]:
        first = -(-self.low // self.step) * self.step
        return [(self(value), label(value)) for value in range(first, self.high + 1, self.step)]


def round_step(span: int, parts: int, unit: int = 1) -> int:
    """The smallest of 1, 2, 5, 10, 20... units that cuts `span` into at most `parts`."""
    while True:
        for step in (unit, 2 * unit, 5 * unit):
            if step * parts >= span:
                return step
        unit *= 10


def _count_label(value: int) -> str:
    for size, letter in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(value) >= max(size, 10_000) and value % (size // 1000) == 0:
            return f"{value / size:g}{letter}".replace("-", "−")
    return f"{value:,}".replace("-", "−")


def _money_label(cents: int) -> str:
    return dollars(cents) if abs(cents) < 100_000 * DOLLAR else f"${_count_label(cents // DOLLAR)}"


def lines(
    xs: Sequence[int],
    series: Sequence[Sequence[int]],
    is_money: bool = False,
    span: tuple[int, int] | None = None,
) -> LineChart:
    """One series is a line. Five are percentiles: two bands around the middle one."""
    low, high = span or (min(series[0]), max(series[-1]))
    x = _Scale(0, xs[-1], LEFT, RIGHT, widen=False)
    y = _Scale(low, high, BOTTOM, TOP, widen=True, unit=DOLLAR if is_money else 1)
    paths = [[f"{x(at)},{y(value)}" for at, value in zip(xs, ys, strict=True)] for ys in series]
    middle = len(paths) // 2
    bands = [" ".join(paths[at] + paths[-1 - at][::-1]) for at in range(middle)]
    axes = Axes(x.ticks(_count_label), y.ticks(_money_label if is_money else _count_label))
    return LineChart(axes, bands, " ".join(paths[middle]), y(series[middle][0]))


def totals(counts: Mapping[int, int]) -> BarChart:
    """Each total's count, marked with the count that fair dice would average."""
    share = sum(counts.values()) / len(ROLLS)
    y = _Scale(0, max(*counts.values(), int(share * WAYS[7]) + 1), BOTTOM, TOP, widen=True)
    pitch = (RIGHT - LEFT) // len(counts)
    bars, ticks = [], []
    for place, (total, count) in enumerate(counts.items()):
        x, expected, top = LEFT + 4 + place * pitch, share * WAYS[total], y(count)
        note = f"{total}: rolled {count:,}, expected {expected:,.1f}"
        bars.append(Bar(x, top, pitch - 6, BOTTOM - top, note, y(expected)))
        ticks.append((x + (pitch - 6) // 2, str(total)))
    return BarChart(Axes(ticks, y.ticks(_count_label)), bars)


def results(edges: Sequence[int], series: Sequence[Sequence[float]]) -> Overlay:
    """Each series is the chance of a net result between each two edges."""
    x = _Scale(edges[0], edges[-1], LEFT, RIGHT, widen=False, unit=DOLLAR, parts=6)
    y = _Scale(0, min(int(100 * max(map(max, series))) + 1, 100), BOTTOM, TOP, widen=True, parts=5)
    places = [edges[0], *((low + high) / 2 for low, high in pairwise(edges)), edges[-1]]
    percents = [[0, *(100 * share for share in shares), 0] for shares in series]
    axes = Axes(x.ticks(_net_label), y.ticks("{}%".format))
    return Overlay(axes, _point_lists(x, y, places, percents), f"M{x(0)} {TOP}V{BOTTOM}")


def shares_over_time(hours: Sequence[float], series: Sequence[Sequence[float]]) -> Overlay:
    """The axis starts as high as it can, or a few in a hundred leaving would not show."""
    x = _Scale(0, round(100 * hours[-1]), LEFT, RIGHT, widen=False, parts=6)
    y = _Scale(min(int(100 * min(map(min, series))), 80), 100, BOTTOM, TOP, widen=True, parts=5)
    percents = [[100 * share for share in shares] for shares in series]
    axes = Axes(x.ticks(lambda hundredths: f"{hundredths / 100:g}"), y.ticks("{}%".format))
    return Overlay(axes, _point_lists(x, y, [100 * hour for hour in hours], percents))


def money_over_time(rolls: Sequence[int], series: Sequence[Sequence[int]]) -> Overlay:
    """All start from the same funds."""
    x = _Scale(0, rolls[-1], LEFT, RIGHT, widen=False)
    y = _Scale(min(map(min, series)), max(map(max, series)), BOTTOM, TOP, widen=True, unit=DOLLAR)
    axes = Axes(x.ticks(_count_label), y.ticks(_money_label))
    return Overlay(axes, _point_lists(x, y, rolls, series), f"M{LEFT} {y(series[0][0])}H{RIGHT}")


def walks(paths: Sequence[Sequence[int]], goal: int) -> Overlay:
    """Money after each bet, for players who start alike and stop at different times."""
    longest = max(map(len, paths)) - 1
    x = _Scale(0, longest, LEFT, RIGHT, widen=False)
    y = _Scale(0, max(goal, *map(max, paths)), BOTTOM, TOP, widen=True, unit=DOLLAR)
    # A step finer than a pixel cannot be seen.
    stride, drawn = -(-longest // (RIGHT - LEFT)), []
    for path in paths:
        bets = [*range(0, len(path) - 1, stride), len(path) - 1]
        drawn += _point_lists(x, y, bets, [[path[at] for at in bets]])
    return Overlay(
        Axes(x.ticks(_count_label), y.ticks(_money_label)), drawn, f"M{LEFT} {y(goal)}H{RIGHT}"
    )


def funnel(marks: Sequence[tuple[int, int, int, int]], chance: float) -> LineChart:
    """Each mark is so many rounds with their wins, and the funnel's fewest and most."""
    rounds = [mark[0] for mark in marks]
    # In hundredths of a percent, which the scale can count.
    rates = [[10_000 * mark[column] // mark[0] for mark in marks] for column in (1, 2, 3)]
    x = _Scale(0, rounds[-1], LEFT, RIGHT, widen=False, parts=5)
    y = _Scale(min(map(min, rates)), max(map(max, rates)), BOTTOM, TOP, widen=True, parts=7)
    line, below, above = _point_lists(x, y, rounds, rates)
    band = " ".join([below, *above.split()[::-1]])
    axes = Axes(x.ticks(_count_label), y.ticks(lambda rate: f"{rate / 100:g}%"))
    return LineChart(axes, [band], line, y(10_000 * chance))


def races(rolls: int, runs: Sequence[Sequence[tuple[int, int]]]) -> Overlay:
    """Each run is a player's net result after so many rolls, from when they came."""
    nets = [net for run in runs for _, net in run]
    x = _Scale(0, rolls, LEFT, RIGHT, widen=False)
    y = _Scale(min(nets), max(nets), BOTTOM, TOP, widen=True, unit=DOLLAR)
    paths = [_point_lists(x, y, xs, [ys])[0] for xs, ys in (zip(*run, strict=True) for run in runs)]
    return Overlay(
        Axes(x.ticks(_count_label), y.ticks(_net_label)), paths, f"M{LEFT} {y(0)}H{RIGHT}"
    )


def banded(xs: Sequence[int], series: Sequence[Sequence[int]], level: int) -> LineChart:
    """A low, a middle and a high figure in hundredths, against a level."""
    x = _Scale(0, xs[-1], LEFT, RIGHT, widen=False)
    y = _Scale(min(level, *series[0]), max(level, *series[2]), BOTTOM, TOP, widen=True, parts=6)
    below, line, above = _point_lists(x, y, xs, series)
    axes = Axes(x.ticks(_count_label), y.ticks(lambda hundredths: f"{hundredths / 100:g}"))
    return LineChart(axes, [" ".join([below, *above.split()[::-1]])], line, y(level))


def trade_offs(
    best: Sequence[tuple[float, float]], tried: Sequence[tuple[float, float]], top: float | None
) -> Scatter:
    """Each point is a chance and its risk. The chart closes in on the best."""
    aims, risks = ([100 * share for share in shares] for shares in zip(*best, strict=True))
    x = _Scale(0, min(int(1.1 * max(risks)) + 2, 100), LEFT + 10, RIGHT, widen=True, parts=6)
    high = min(int(max(*aims, 100 * (top or 0))) + 5, 100)
    y = _Scale(max(int(min(aims)) - 5, 0), high, BOTTOM, TOP, widen=True, parts=6)
    points = [[(x(100 * risk), y(100 * aim)) for aim, risk in some] for some in (best, tried)]
    others = {(a, b) for a, b in points[1] if a <= RIGHT and TOP <= b <= BOTTOM} - set(points[0])
    axes = Axes(x.ticks("{}%".format), y.ticks("{}%".format))
    return Scatter(axes, points[0], sorted(others), y(100 * top) if top else None)


def _point_lists(
    x: _Scale, y: _Scale, xs: Sequence[float], series: Sequence[Sequence[float]]
) -> list[str]:
    return [
        " ".join(
            f"{x.unrounded(at):.1f},{y.unrounded(to):.1f}" for at, to in zip(xs, ys, strict=True)
        )
        for ys in series
    ]


def _net_label(cents: int) -> str:
    return signed_dollars(cents).replace(dollars(abs(cents)), _money_label(abs(cents)))
