"""The plot runs from x 52 to 346, and up from y 162 to 10."""

from craps_web.web import charts


def test_a_line_rises_with_its_values():
    chart = charts.lines([0, 5, 10], [[10_000, 30_000, 20_000]], is_money=True)
    assert (chart.line, chart.baseline, chart.bands) == ("52,162 199,10 346,86", 162, [])
    assert chart.axes.y_ticks[::2] == [(162, "$100"), (86, "$200"), (10, "$300")]
    assert chart.axes.x_ticks == [(52, "0"), (199, "5"), (346, "10")]


def test_bands_lie_around_the_median_widest_first():
    chart = charts.lines([0, 10], [[2, 0], [2, 1], [2, 2], [2, 3], [2, 4]])
    assert chart.line == "52,86 346,86"
    assert chart.bands == ["52,86 346,162 346,10 52,86", "52,86 346,124 346,48 52,86"]


def test_bars_stand_on_the_axis_beside_their_expected_counts():
    chart = charts.totals(dict.fromkeys(range(2, 13), 0) | {2: 16, 7: 20})
    two, seven = chart.bars[0], chart.bars[5]
    assert (seven.y, seven.height, seven.mark) == (10, 152, 116)
    assert (two.y, two.height, two.mark) == (40, 122, 154)
    assert seven.note == "7: rolled 20, expected 6.0"
    assert two.x + two.width // 2 == chart.axes.x_ticks[0][0] < seven.x


def test_a_histogram_marks_the_bars_that_are_ahead():
    chart = charts.histogram([0, 10_000, 20_000], [3, 1], start=10_000)
    assert [(bar.x, bar.y, bar.height, bar.mark) for bar in chart.bars] == [
        (52, 20, 142, False),
        (199, 114, 48, True),
    ]
    assert chart.bars[0].note == "$0 to $100: 75.0%"
