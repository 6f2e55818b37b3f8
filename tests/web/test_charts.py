"""The geometry of the charts. The plot runs from x = 52 to 346, and upward from y = 162 to 10."""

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
    assert (seven.y, seven.height, seven.expected_y) == (10, 152, 116)
    assert (two.y, two.height, two.expected_y) == (40, 122, 154)
    assert seven.description == "7: rolled 20, expected 6.0"
    assert two.x + two.width // 2 == chart.axes.x_ticks[0][0] < seven.x


def test_histograms_share_axes_and_mark_breaking_even():
    chart = charts.results([-10_000, 0, 10_000], [[0.75, 0.25], [0.0, 1.0]])
    assert chart.lines[0] == "52.0,162.0 125.5,48.0 272.5,124.0 346.0,162.0"
    assert chart.mark == "M199 10V162"
    assert chart.axes.x_ticks[::2] == [(52, "−$100"), (199, "$0"), (346, "+$100")]


def test_the_share_still_playing_falls_from_the_top():
    chart = charts.shares_over_time([0, 0.5, 1], [[1, 0.9, 0.8]])
    assert chart.lines == ["52.0,10.0 199.0,86.0 346.0,162.0"]
    assert (chart.axes.x_ticks[-1], chart.axes.y_ticks[0]) == ((346, "1"), (162, "80%"))


def test_walks_may_differ_in_length_and_the_goal_is_marked():
    chart = charts.walks([[10_000, 0], [10_000, 15_000, 20_000]], goal=20_000)
    assert chart.lines == ["52.0,86.0 199.0,162.0", "52.0,86.0 199.0,48.0 346.0,10.0"]
    assert chart.mark == "M52 10H346"


def test_the_funnel_narrows_around_the_chance():
    chart = charts.funnel([(2, 2, 0, 2), (4, 2, 1, 3)], chance=0.5)
    assert (chart.line, chart.baseline) == ("199.0,10.0 346.0,86.0", 86)
    assert chart.bands == ["199.0,162.0 346.0,124.0 346.0,48.0 199.0,10.0"]
