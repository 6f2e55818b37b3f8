"""Editing an entry loses nothing that was typed, on this device or on another."""

import pytest

from tests.keeping import entries, listed, new_game, night, open_entry, throw
from tests.logbook.test_manage import link_of, open_link
from tests.support import Player


@pytest.fixture
def devices(app):
    """A laptop and a phone that both have the page of the same entry open."""
    laptop, phone = Player(app), Player(app)
    night(laptop, "33 55 42")
    open_link(phone, link_of(laptop))
    open_entry(laptop)
    open_entry(phone)
    return laptop, phone


def details(player):
    (entry,) = entries(player)
    return entry.get("label"), entry.get("note")


def test_an_older_page_saves_only_what_was_changed_on_it(devices):
    laptop, phone = devices
    phone.submit("#entry-form", do="save", note="Hot\r\ntable", day="2026-01-02")
    assert laptop.submit("#entry-form", do="save", label="x" * 61).status == 422
    assert laptop.submit("#entry-form", do="save", label="Reds").status == 200
    assert (*details(laptop), entries(laptop)[0]["day"]) == ("Reds", "Hot\ntable", "2026-01-02")
    laptop.submit("#entry-form", do="save", note="")
    assert details(laptop) == ("Reds", None)


def test_two_different_notes_are_both_shown_before_either_is_replaced(devices):
    laptop, phone = devices
    phone.submit("#entry-form", do="save", note="Hot table", label="Reds")
    page = laptop.submit("#entry-form", do="save", note="Tipped $5")
    assert (page.status, page["[aria-invalid]"]["name"]) == (409, "note")
    assert details(laptop) == ("Reds", "Hot table")
    laptop.submit("#entry-form", do="save")
    assert details(laptop) == ("Reds", "Hot table\nTipped $5")


def test_two_different_labels_bring_a_question(devices):
    laptop, phone = devices
    phone.submit("#entry-form", do="save", label="Reds")
    page = laptop.submit("#entry-form", do="save", label="Greens", note="Mine")
    assert (page.status, "“Reds”" in page.alert, details(laptop)) == (409, True, ("Reds", None))
    laptop.submit("#entry-form", do="save")
    assert details(laptop) == ("Greens", "Mine")


def test_a_form_that_is_sent_twice_is_no_conflict(devices):
    laptop, _ = devices
    page = laptop.page
    for _ in range(2):
        assert laptop.submit("#entry-form", page, do="save", note="Hot").status == 200
    assert details(laptop) == (None, "Hot")


def test_a_note_for_an_entry_that_was_deleted_meanwhile_is_given_back(devices):
    laptop, phone = devices
    phone.submit("#delete-form", do="delete")
    page = laptop.submit("#entry-form", do="save", note="<i>A long story")
    assert (page.status, "<i>A long story" in page.text("#unsaved")) == (404, True)


def test_tapping_a_roll_and_correcting_it_both_save_a_typed_note(player):
    night(player, "33 55 42")
    roll = open_entry(player).soup.select(".hand-rolls > *")[1]
    assert (roll.name, roll["form"]) == ("button", "entry-form")
    page = player.submit("#entry-form", note="Hot", **{roll["name"]: roll["value"]})
    assert ("Roll 2" in page.text("#correction-form"), details(player)) == (True, (None, "Hot"))

    # A browser sends the fields that name this form along with those inside it.
    outside = {field["name"] for field in page.soup.select("input[form=correction-form], textarea")}
    assert page["textarea"]["form"] == "correction-form"
    assert outside == set(page.fields("#entry-form")) - {"csrf_token"}
    fields = page.fields("#entry-form") | {"note": "Hotter"}
    page = player.submit("#correction-form", do="replace", to="7-1", **fields)
    assert (page.status, page["[name=to]"]["value"]) == (422, "7-1")
    assert details(player) == (None, "Hotter")
    # Enter presses Save, which is the first button of the form.
    player.submit("#correction-form", do="save", to="4-4")
    assert (entries(player)[0]["rolls"], details(player)) == ("3-3 4-4 4-2", (None, "Hotter"))


@pytest.mark.parametrize("edit", [{"label": "Reds"}, {"note": "Hot"}, {"day": "2026-01-02"}])
def test_taking_back_every_roll_keeps_the_label_note_and_date(player, edit):
    new_game(player)
    throw(player, "22 34")
    open_entry(player)
    player.submit("#entry-form", do="save", **edit)
    player.open("/table")
    player.tap("unthrow", "unthrow")
    assert (listed(player), "#lifetime" in player.page) == ([0], False)
    assert open_entry(player).status == 200
    player.open("/table")
    throw(player, "33 61")
    (entry,) = entries(player)
    assert entry == entry | edit | {"rolls": "3-3 6-1"}
