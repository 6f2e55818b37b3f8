"""An entry's page, the list of entries, and the sevens over time."""

import csv
import io
from datetime import date
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from craps_web.engine.codes import PLAIN_TEXT
from craps_web.logbook.entry import Entry
from craps_web.logbook.overview import EntrySummary, Overview
from craps_web.scoring.report import Report
from craps_web.web.logbook.logbook import PAGE_LENGTH
from tests.keeping import downloaded, entries, keep, listed, new_game, night, open_entry, throw
from tests.support import Player, read


def edit_roll(player, number, **fields):
    player.open(open_entry(player)["#entry-form"]["action"] + f"?roll={number}")
    return player.submit("#correction-form", **fields)


def test_an_entry_leads_to_its_score_and_to_what_if(player):
    night(player, "33 42 22 34")
    page = open_entry(player)
    assert page.text("#rolls li") == "Shooter 1 4 rolls, 1 point +$10 3-3 4-2 2-2 3-4"
    scored = player.open(page["#score-it"]["href"])
    assert (scored["#difference"]["data-value"], "#keep" in scored) == ("0", False)
    replayed = player.open(page["#what-if"]["href"])
    assert (replayed.status, "+$10" in replayed.text()) == (200, True)


def test_an_entry_shows_wins_and_losses_as_two_figures(player):
    keep(player, "7 11 2")
    assert "Pass line wins2 Pass line losses1" in open_entry(player).text(".stats")


def test_correcting_a_roll_changes_the_dice_figures_and_not_the_money(player):
    night(player, "33 42")
    edit_roll(player, 2, do="replace", to=" 4 3 ")
    edit_roll(player, 2, do="add", to="11")
    page = edit_roll(player, 1, do="remove")
    assert (page["#result"]["data-cents"], downloaded(player)) == ("1000", ["Totals:", "4+3", "11"])
    assert player.page["#sevens-real"]["data-sevens"] == "1"


@pytest.mark.parametrize(
    ("number", "change", "starts"),
    [
        (4, {"do": "replace", "to": "5"}, [0, 3, 6]),
        (4, {"do": "remove"}, [0, 3, 5]),
        (4, {"do": "add", "to": "5"}, [0, 3, 7]),
        (1, {"do": "remove"}, [0, 2, 5]),
    ],
)
def test_correcting_a_shooters_first_roll_does_not_move_their_name(player, number, change, starts):
    keep(player, "Mike: 6 8 7\nSue: 9 4 7\nAnn: 10 7")
    edit_roll(player, number, **change)
    names = [[start, name] for start, name in zip(starts, ["Mike", "Sue", "Ann"], strict=True)]
    assert entries(player)[0]["shooters"] == names


@given(
    st.lists(st.integers(0, len(PLAIN_TEXT) - 1), min_size=1).map(bytes), st.sampled_from([None, 6])
)
def test_any_entrys_rolls_read_back_as_they_are(rolls, point):
    entry = Entry.from_list(Report(rolls, first_point=point), date.min, "", "real")
    assert read("\n".join(entry.roll_lines())) == rolls


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "Type one roll"), ("34", "not a total"), ("7-1", "1 to 6")]
)
def test_a_bad_correction_names_its_cause_and_keeps_the_text(player, typed, cause):
    night(player, "33 42")
    page = edit_roll(player, 1, do="replace", to=typed)
    assert (page.status, cause in page.alert, page["[name=to]"]["value"]) == (422, True, typed)


def test_a_correction_that_is_sent_twice_is_made_once(player):
    night(player, "33 55 42")
    page = player.open(open_entry(player)["#entry-form"]["action"] + "?roll=1")
    player.submit("#correction-form", page, do="remove")
    assert "have changed" in player.submit("#correction-form", page, do="remove").alert
    assert listed(player) == [2]


def test_the_sites_dice_cannot_be_edited(player):
    new_game(player, "ours")
    player.tap("roll")
    player.submit("#table-form", do="leave")
    page = open_entry(player)
    seen = str(crc32(entries(player)[0]["rolls"].encode()))
    refused = player.submit("#entry-form", page, do="replace", roll="1", to="7", seen=seen)
    assert "Only typed rolls" in refused.alert


@pytest.mark.parametrize(
    "bad", [{"label": "a\0b"}, {"label": "x" * 61}, {"note": "x" * 1001}, {"day": "2026-02-30"}]
)
def test_a_bad_field_is_marked_and_nothing_typed_is_lost(player, bad):
    night(player, "11")
    open_entry(player)
    page = player.submit("#entry-form", do="save", **{"label": "Reds", "note": "Kept"} | bad)
    assert (page.status, page["[aria-invalid]"]["name"]) == (422, *bad)
    assert ("Reds" in page.response.text) or ("Kept" in page.response.text)
    assert "label" not in entries(player)[0]


def test_labels_and_notes_stay_text(player):
    night(player, "11")
    open_entry(player)
    page = player.submit("#entry-form", do="save", label="=1+1<i>é", note="-2;@x\n</p><i>")
    assert (page.text("h1"), "main i" in page) == ("=1+1<i>é", False)
    assert "main i" not in player.open("/logbook")
    text = player.open("/logbook/list.csv").response.data.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["label"], row["note"]) == ("'=1+1<i>é", "'-2;'@x\n</p><i>")
    assert (row["result"], row["expected"], row["rolls"]) == ("-10.00", "-0.14", "1")


def test_nobody_else_can_read_or_change_an_entry(app, player):
    night(player, "11")
    address = open_entry(player)["#entry-form"]["action"]
    other = Player(app)
    night(other, "33 33")
    page = open_entry(other)
    for tail in ("", "/rolls.txt", "/receipt.txt", "/score", "/what-if"):
        assert {who.open(address + tail).status for who in (other, Player(app))} == {404}
    fields = page.fields("#delete-form") | {"do": "delete"}
    assert (other.client.post(address, data=fields).status_code, listed(player)) == (404, [1])


def test_the_sevens_keep_labels_and_kinds_of_dice_apart(player):
    keep(player, "6 8 5 9 4 10 " * 20 + "7", label="Reds")
    keep(player, "6 8 5 9 4 7 " * 200, label="Greens")
    keep(player, "7 7 6 7", dice="ours")
    page = player.open("/logbook")
    counts = [(part["data-sevens"], part["data-of"]) for part in page.soup.select("[data-sevens]")]
    assert counts == [("201", "1321"), ("3", "4")]
    assert page.text("#sevens-real .verdict") == "This does not differ from chance."
    assert listed(player, "?label=Reds") == [121]
    assert player.page.text("#sevens-real .verdict") == "Your figure differs from chance."
    assert "sevens=1&of_rolls=121" in player.page["#to-lab"]["href"]


def test_a_long_logbook_comes_in_pages_the_newest_first(player):
    days = [f"20{10 + n // 12}-{n % 12 + 1:02}-15" for n in range(PAGE_LENGTH + 2)]
    rows = [f"{day},8" for n, day in enumerate(days) for _ in range(n + 1)]
    keep(player, "\n".join(["Date,Total", *rows]))
    assert listed(player) == list(range(PAGE_LENGTH + 2, 2, -1))
    assert listed(player, "?page=2") == listed(player, "?page=99") == [2, 1]


def test_an_overview_stays_small_and_calls_no_loss_a_best_night():
    first = EntrySummary.of(Entry.from_list(Report(bytes(3)), date.min, "", "real"))
    lines = (replace(first, number=n, id=str(n), net=-n, expected=-1) for n in range(1, 1000))
    overview = Overview.of(lines)
    results = overview.results["real"]
    assert (len(results.money) <= 61, len(overview.sevens["real"]) <= 25) == (True, True)
    assert astuple(results.money[-1])[2:] == (2997, 0, -499_500, -999)
    assert {name: line.number for name, line in results.records.items()} == {
        "hand": 1,
        "worst": 999,
    }


@pytest.mark.parametrize("change", [{"do": "remove"}, {"do": "add", "to": "7"}])
def test_a_corrected_roll_that_is_taken_back_takes_no_other_along(player, change):
    new_game(player)
    throw(player, "22 33 34")
    edit_roll(player, 3, **change)
    player.open("/table")
    player.tap("unthrow")
    throw(player, "55 61")
    assert entries(player)[0]["rolls"] == "2-2 3-3 5-5 6-1"
