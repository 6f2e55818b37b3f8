"""The logbook's results, records, labels and trend agree with its entries."""

import json
from datetime import date

import pytest

from craps_web import Table
from craps_web.game import own_dice
from craps_web.game.dice import LOG_LENGTH
from craps_web.game.solo import Game
from craps_web.logbook.overview import RunningTotals
from craps_web.web.logbook import charts
from tests.keeping import entries, leave, listed, new_game, night, open_entry, take_in, throw
from tests.logbook.test_autosave import nearly_full, sit_down
from tests.support import SECRET, Player, roll_of


def import_lists(player, *lists):
    """Import a label and its rolls for each list, exactly as an earlier release stored them."""
    usual = {"part": 0, "kind": "list", "day": str(date(2026, 3, 1)), "dice": "real", "house": {}}
    stored = [
        usual | {"id": f"{number:032x}", "label": label, "rolls": rolls}
        for number, (label, rolls) in enumerate(lists)
    ]
    file = {"format": "craps logbook", "version": 1, "entries": stored}
    return take_in(player, json.dumps(file).encode())


def test_real_dice_and_the_sites_dice_have_their_own_results_and_records(player, script):
    script("33 44 44 33")
    night(player, "34")
    new_game(player, "ours")
    player.tap(*["spot pass"] * 5, *["roll"] * 4)
    assert "#records" not in leave(player)

    page = player.open("/logbook")
    assert (page["#lifetime"]["data-cents"], page.text("#whole h2")) == ("1000", "On real dice")
    assert ("1 roll" in page.text("#records"), "$50" in page.text("#whole")) == (True, False)
    page = player.open(page["#other-dice"]["href"])
    assert page["#lifetime"]["data-cents"] == "5000"
    assert (page.text("#whole h2"), "4 rolls" in page.text("#records")) == (
        "On the site's dice",
        True,
    )

    new_game(player)
    player.tap("spot pass", "spot pass")
    throw(player, "34")
    assert leave(player).text("#records") == "A new record: your best night."


def test_a_record_on_the_sites_dice_says_so(player, script):
    script("34")
    for chips in (1, 2):
        new_game(player, "ours")
        player.tap(*["spot pass"] * chips, "roll")
        page = leave(player)
    assert page.text("#records") == "A new record on the site's dice: your best night."
    page = player.open("/logbook?dice=real")
    assert (page.text("#whole h2"), "#other-dice" in page) == ("On the site's dice", False)


def test_a_game_of_more_than_1200_rolls_is_one_game(player):
    sit_down(player, nearly_full())
    throw(player, "55")
    open_entry(player)
    player.submit("#entry-form", do="save", label="Reds", day="2026-01-02")
    player.open("/table")
    player.tap("spot field", "spot field", "spot field")
    throw(player, "55 22")
    assert "#records" not in leave(player)
    assert listed(player, "?label=Reds") == [2, LOG_LENGTH]
    assert player.page.text("#whole .chief") == "Result of 1 game +$40"
    assert player.page.text("#records") == (
        "Longest hand January 2, 2026 1,202 rolls Best night January 2, 2026 +$40"
    )
    assert "The whole game has 1,202 rolls, and a result of +$40" in open_entry(player).text(
        "#parts"
    )


def test_a_hand_that_ends_with_a_full_log_does_not_run_on(player):
    game = Game.start(Table(), [SECRET], own_dice=True)
    for roll in ["22", "34"] * (LOG_LENGTH // 2):
        game = own_dice.throw(game, roll_of(roll), [SECRET])
    sit_down(player, game)
    throw(player, "22 33 34")
    assert player.open("/logbook").text("#records b") == "3 rolls"


@pytest.mark.parametrize(
    "spellings",
    [
        ("hardway", "Hardway", "HARDWAY"),
        ("3 V", "3\u00a0V", "3  v"),
        ("\U0001f468\u200d\U0001f467", "\U0001f468\U0001f467", "\U0001f468\u200d\U0001f467\ufe0f"),
        ("Zo\u00eb", "Zoe\u0308", "ZO\u00cb"),
    ],
)
def test_stored_labels_that_look_alike_are_one_label(make_app, spellings):
    player, stored = Player(make_app()), [*spellings, spellings[1], "zzz"]
    page = import_lists(player, *((label, "6 " * (n + 1)) for n, label in enumerate(stored)))
    options = {option["value"] for option in page.soup.select("#label-form option")}
    assert options == {"", spellings[1], "zzz"}
    for label in spellings:
        found = player.submit("#label-form", page, label=label)
        assert found["#sevens-real"]["data-of"] == "10"
        assert len(found.soup.select("#games [data-rolls]")) == 4
        assert found["#label-form [selected]"]["value"] == spellings[1]
    assert [entry["label"] for entry in entries(player)] == stored
    assert listed(player, "?label=no%00such") == []


@pytest.mark.parametrize(
    ("typed", "saved"), [(" Hard\u00a0 Zoe\u0308 ", "Hard Zo\u00eb"), ("\u200b\u00a0", "")]
)
def test_a_typed_label_is_saved_in_its_plain_form(player, typed, saved):
    night(player, "11")
    open_entry(player)
    assert player.submit("#entry-form", do="save", label=typed).status == 200
    assert entries(player)[0].get("label", "") == saved


def drawn_figures(chart):
    """Read the heights of the line back from the chart's own axis."""
    (low_y, low), *_, (high_y, high) = chart.axes.y_ticks
    scale = (float(high) - float(low)) / (high_y - low_y)
    heights = [float(point.split(",")[1]) for point in chart.line.split()]
    assert all(high_y <= height <= low_y for height in heights)
    return [float(low) + (height - low_y) * scale for height in heights]


@pytest.mark.parametrize(
    ("counts", "figures"),
    [
        ([(40, 2), (90, 3), (140, 10)], [20, 20, 30, 14]),
        ([(4, 3), (9, 6)], [1.33, 1.33, 1.5]),
        ([(30, 0), (60, 4)], [15, 15]),
    ],
)
def test_the_trend_of_sevens_is_drawn_at_its_figure(counts, figures):
    totals = [RunningTotals(n + 1, "2026-03-01", *count) for n, count in enumerate(counts)]
    assert drawn_figures(charts.sevens_chart(totals)) == pytest.approx(figures, abs=0.15)


def test_a_band_that_is_cut_off_reaches_the_top_of_the_chart():
    chart = charts.sevens_chart([RunningTotals(1, "2026-03-01", rolls=31, sevens=1)])
    top = min(float(point.split(",")[1]) for point in chart.bands[0].split())
    assert chart.axes.y_ticks[-1] == (top, "40")


def test_no_trend_is_drawn_before_the_first_seven(player):
    page = import_lists(player, ("", "6 8 9"))
    assert ("#sevens-real" in page, "#sevens-real svg" in page) == (True, False)
