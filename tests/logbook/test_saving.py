"""Saving a scored list shows its entries first, and counts every roll once."""

import random
from datetime import date, timedelta

import pytest

from craps_web.logbook.saving import MAX_CONFLICTS_ASKED
from craps_web.store.saved_lists import SavedLists
from craps_web.web.formatting import day_of
from craps_web.web.roll_list import LARGE_TEXT
from tests.keeping import (
    entries,
    exported,
    keep,
    leave,
    listed,
    new_game,
    open_entry,
    scored,
    take_in,
    tap_save,
    throw,
)
from tests.sharing import table_of
from tests.support import Player

MARCH_1, MARCH_14 = day_of("2026-03-01"), day_of("2026-03-14")


@pytest.fixture
def app(make_app):
    return make_app()


def totals(count, seed=0):
    """Random totals on one line. A longer list with the same seed goes on from a shorter one."""
    dice = random.Random(seed)
    return " ".join(str(dice.randint(1, 6) + dice.randint(1, 6)) for _ in range(count))


def pairs(count, seed=0):
    dice = random.Random(seed)
    return " ".join(f"{dice.randint(1, 6)}{dice.randint(1, 6)}" for _ in range(count))


def sheet(days, count=20, seed=0):
    dates = (date(2025, 1, 13) + timedelta(7 * week) for week in range(days))
    return "\n".join(f"{day}\n{totals(count, f'{seed} {day}')}" for day in dates)


def previewed(page):
    return [(li["data-day"], int(li["data-rolls"])) for li in page.soup.select("#new-entries li")]


def suggested(page):
    return [radio["value"] for radio in page.soup.select("#keep-form [name^=choice-][checked]")]


def offered(page):
    return [radio["value"] for radio in page.soup.select("#keep-form [name^=choice-]")]


def choose(player, choice, page=None):
    names = {radio["name"] for radio in (page or player.page).soup.select("[name^=choice-]")}
    return player.submit("#keep-form", page, **dict.fromkeys(names, choice))


def test_the_scored_page_lists_the_entries_and_opens_no_database(app, player):
    page = scored(player, "Date,Set,Total\n3/14/26,<i>3V,6\n,,7\n3/21/26,Hardway,9")
    assert previewed(page) == [("2026-03-14", 2), ("2026-03-21", 1)]
    assert page.text("#new-entries li:first-child") == f"{MARCH_14} · <i>3V 2 rolls"
    assert ("#field-day" in page, "#field-label" in page) == (False, False)
    assert "database" not in app.extensions


def test_a_long_list_shows_its_entries_on_request(player):
    page = scored(player, f"3/14/26\n{totals(LARGE_TEXT // 2)}")
    assert ("#new-entries" in page, "#keep-it" in page) == (False, False)
    page = player.submit("#score-form", show=page["#show-entries"]["value"])
    assert (previewed(page), listed(player)) == ([("2026-03-14", LARGE_TEXT // 2)], [])
    player.submit("#keep-form", page)
    assert listed(player) == [LARGE_TEXT // 2]


def test_a_list_is_saved_at_once_with_its_label_and_names_and_only_once(player):
    for words in (
        f"Saved 5 rolls as a new entry for {MARCH_1}.",
        f"5 rolls were already in your entry for {MARCH_1}.",
    ):
        page = tap_save(player, "Mike: 6, 8, 3-3, 9, 7 out", label="Hard ways")
        assert page.text("#done") == words
    assert [entry["label"] for entry in entries(player)] == ["Hard ways"]
    assert (open_entry(player).text("#rolls b"), "#result" in player.page) == ("Mike", False)


def test_the_button_and_a_label_are_enough(player):
    today = scored(player, "6 8 7")["#field-day"]["value"]
    player.submit("#score-form", do="keep", label="Reds")
    assert [(one["day"], one["label"], one["dice"]) for one in entries(player)] == [
        (today, "Reds", "real")
    ]


def test_the_sites_own_rolls_are_not_taken_for_real_dice(player):
    page = player.open("/score/simulation?rounds=3&seed=1")
    assert page["#field-dice [selected]"]["value"] == "ours"


def test_a_label_given_later_is_added(player):
    keep(player, "6 8 9")
    assert "Updated the details" in tap_save(player, "6 8 9", label="Reds").text("#done")
    assert "already" in tap_save(player, "6 8 9", label="REDS").text("#done")
    assert listed(player, "?label=Reds") == listed(player) == [3]


def test_notes_that_grow_over_three_nights(player):
    notes = [f"3/14/26\n{totals(count)}" for count in (60, 72, 175)]
    keep(player, notes[0], day="2026-03-14")
    page = keep(player, notes[1], day="2026-03-15")
    assert page.text("#done") == f"Added 12 rolls to your entry for {MARCH_14}."
    page = keep(player, f"{notes[2]}\n3/16/26\n9 10 7", day="2026-03-16")
    assert page.text("#done") == (
        f"Added 103 rolls to your entry for {MARCH_14}. "
        f"Saved 3 rolls as a new entry for {day_of('2026-03-16')}."
    )
    assert listed(player) == [3, 175]


@pytest.mark.parametrize("place", [0, 20, 39])
@pytest.mark.parametrize("heading", ["3/14/26\n", ""])
def test_a_corrected_sheet_replaces_its_entry_which_keeps_its_label_and_note(
    player, place, heading
):
    keep(player, heading + totals(40), label="Reds", day="2026-03-14")
    open_entry(player)
    player.submit("#entry-form", do="save", note="Felt good")
    rolls = totals(40).split()
    rolls[place] = "2" if rolls[place] != "2" else "3"
    page = tap_save(player, heading + " ".join(rolls), day="2026-03-20")
    assert (suggested(page), "mostly the same" in page.text()) == (["replace"], True)
    page = player.submit("#keep-form")
    assert page.text("#done") == f"Replaced your entry for {MARCH_14}, which now has 40 rolls."
    (entry,) = entries(player)
    assert (entry["rolls"].split(), entry["label"], entry["note"]) == (rolls, "Reds", "Felt good")


def test_a_corrected_date_moves_its_entry(player):
    keep(player, f"3/14/26\n{totals(40)}")
    keep(player, f"3/15/26\n{totals(40)}")
    assert [entry["day"] for entry in entries(player)] == ["2026-03-15"]


@pytest.mark.parametrize(
    ("choice", "counts"), [("replace", [30]), ("both", [30, 40]), ("skip", [40])]
)
def test_other_rolls_for_the_same_date_are_the_players_choice(player, choice, counts):
    keep(player, totals(40))
    page = tap_save(player, totals(30, seed=1))
    assert (offered(page), suggested(page)) == (["replace", "both", "skip"], ["both"])
    assert listed(player) == [40]
    # The second is a double tap.
    for _ in range(2):
        assert "#done" in choose(player, choice, page)
        assert listed(player) == counts


def test_a_label_typed_beside_a_choice_does_not_bring_the_choice_back(player):
    keep(player, totals(40))
    tap_save(player, totals(30, seed=1))
    assert "#done" in player.submit("#keep-form", label="Reds")
    assert listed(player, "?label=Reds") == [30]


def test_an_earlier_copy_of_a_sheet_loses_no_rolls(player):
    keep(player, totals(60))
    assert keep(player, totals(40)).text("#done") == f"Skipped 40 rolls for {MARCH_1}."
    assert listed(player) == [60]


def test_an_earlier_version_can_be_kept_beside_the_entry_that_replaced_it(player):
    keep(player, totals(40))
    keep(player, totals(60))
    tap_save(player, totals(40))
    choose(player, "both")
    assert listed(player) == [40, 60]


def test_an_old_export_does_not_undo_a_replacement_and_a_new_one_carries_it(app, player):
    keep(player, totals(40))
    old, other = exported(player), Player(app)
    keep(player, totals(60))
    take_in(player, old)
    take_in(other, old)
    take_in(other, exported(player))
    assert listed(player) == listed(other) == [60]


@pytest.mark.parametrize("count", [3, 40])
def test_the_same_undated_list_on_a_later_day(player, count):
    keep(player, f"11 {totals(count)}")
    page = tap_save(player, f"11 {totals(count)}", day="2026-03-09")
    assert (offered(page), suggested(page)) == (["both", "skip"], ["skip"])
    assert f"already in your entry for {MARCH_1}" in player.submit("#keep-form").text("#done")
    assert listed(player) == [count + 1]


def test_undated_notes_that_grew_by_a_later_day_even_with_a_double_tap(player):
    keep(player, totals(40))
    page = tap_save(player, totals(52), day="2026-03-09")
    assert ["#done" in player.submit("#keep-form", page) for _ in range(2)] == [True, True]
    assert listed(player) == [52]


def test_a_list_that_holds_several_saved_ones_adds_only_what_is_new(player):
    keep(player, totals(30))
    keep(player, totals(20, seed=1), day="2026-03-02")
    page = tap_save(player, f"{totals(30)}\n{totals(20, seed=1)}\n9 10", day="2026-03-03")
    assert suggested(page) == ["new-rolls"]
    assert ["#done" in player.submit("#keep-form", page) for _ in range(2)] == [True, True]
    assert listed(player) == [2, 20, 30]


def test_a_list_saved_whole_is_not_doubled_once_it_has_dates(player):
    keep(player, f"{totals(30)}\n{totals(30, seed=1)}")
    keep(player, f"3/14/26\n{totals(30)}\n3/21/26\n{totals(30, seed=1)}")
    assert listed(player) == [60]


def test_two_dice_sets_of_one_date_each_find_their_own_entry(player):
    def rows(**counts):
        sets = ((name, totals(count, name).split()) for name, count in counts.items())
        return "\n".join(["Date,Set,Total", *(f"3/14/26,{n},{t}" for n, ts in sets for t in ts)])

    keep(player, rows(Reds=20))
    assert "#done" in tap_save(player, rows(Reds=20, Greens=30))
    assert "Added 7 rolls to 2 of your entries." in keep(player, rows(Greens=35, Reds=22)).text()
    assert (listed(player, "?label=Reds"), listed(player, "?label=Greens")) == ([22], [35])


def test_a_corrected_dice_set_replaces_the_label_of_its_entry(player):
    def week(*dice_sets):
        days = enumerate(dice_sets, start=14)
        return "\n".join(f"3/{day}/26\nDice set: {name}\n{totals(20, day)}" for day, name in days)

    keep(player, week("3V", "3V", "Hardway"))
    page = tap_save(player, week("3V", "2V", "Hardway"))
    assert (offered(page), suggested(page)) == (["replace", "both", "skip"], ["replace"])
    assert "gets the label “2V”" in page.text(".conflict")
    assert "Updated the details" in player.submit("#keep-form", page).text("#done")
    assert "#done" in player.submit("#keep-form", page)
    assert [entry["label"] for entry in entries(player)] == ["3V", "2V", "Hardway"]


def test_a_label_that_is_only_typed_does_not_replace_a_saved_one(player):
    keep(player, totals(40), label="Reds")
    keep(player, totals(50), label="Greens")
    assert listed(player, "?label=Reds") == listed(player) == [50]


def test_saving_again_with_crapless_ticked_updates_the_entry(player):
    keep(player, "11 8 11 7")
    page = tap_save(player, "11 8 11 7", crapless="yes")
    assert (suggested(page), "an ordinary table" in page.text()) == (["replace"], True)
    assert "Updated the details" in player.submit("#keep-form").text("#done")
    assert [entry["house"]["crapless"] for entry in entries(player)] == [True]


def test_a_longer_sheet_keeps_a_correction_made_in_the_logbook(player):
    keep(player, "6 8 9 10")
    player.open(open_entry(player)["#entry-form"]["action"] + "?roll=2")
    player.submit("#correction-form", do="replace", to="5")
    assert "already" in tap_save(player, "6 8 9 10").text("#done")
    assert "Added 2 rolls" in keep(player, "6 8 9 10 4 7").text("#done")
    assert [entry["rolls"] for entry in entries(player)] == ["6 5 9 10 4 7"]


@pytest.mark.parametrize("count", [2, 30])
@pytest.mark.parametrize("dice", ["own", "ours"])
def test_a_games_download_is_not_saved_again(player, dice, count):
    def play(rolls):
        return throw(player, pairs(rolls)) if dice == "own" else player.tap(*["roll"] * rolls)

    new_game(player, dice)
    play(count)
    early = player.open("/fairness/rolls.txt").response.text
    assert "still playing" in tap_save(player, early).text("#done")
    player.open("/table")
    play(3)
    leave(player)
    whole = player.open(player.open("/logbook")["#games a[download]"]["href"]).response.text
    for text in (early, whole):
        assert "your logbook already has" in tap_save(player, text).text("#done")
    assert listed(player) == [count + 3]


def test_a_game_is_never_replaced_and_rolls_added_to_its_own_are_saved(player):
    new_game(player)
    throw(player, pairs(14))
    leave(player)
    page = tap_save(player, pairs(20))
    assert (offered(page), suggested(page)) == (["new-rolls", "both", "skip"], ["new-rolls"])
    player.submit("#keep-form")
    assert sorted(listed(player)) == [6, 14]


def test_a_deleted_games_download_can_be_saved(player):
    new_game(player)
    throw(player, "33 34")
    text = player.open("/fairness/rolls.txt").response.text
    open_entry(player)
    player.submit("#delete-form", do="delete")
    keep(player, text)
    assert listed(player) == [2]


def test_a_shared_tables_download_is_not_saved_again(app):
    (ann,) = table_of(app, "Ann")
    ann.throw("33 44 55")
    bo = type(ann)(app).join(ann, "Bo")
    bo.do("spot field")
    ann.throw("22 11")
    text = bo.open(f"{bo.path}/rolls.txt").response.text
    assert ("still playing" in tap_save(bo, text).text("#done"), listed(bo)) == (True, [])
    ann.tool("close")
    assert ("already has" in tap_save(bo, text).text("#done"), listed(bo)) == (True, [2])


def test_a_closed_tables_download_is_saved_if_the_logbook_has_no_entry_for_it(app):
    (ann,) = table_of(app, "Ann")
    ann.throw("33 44 55")
    text = ann.open(f"{ann.path}/rolls.txt").response.text
    ann.tool("close")
    ann.client.delete_cookie("craps_key")
    assert "Saved 3 rolls" in tap_save(ann, text).text("#done")


def test_the_year_and_the_order_are_asked_once_for_the_whole_list(player):
    page = tap_save(player, "Date,Total\n3/4,8\n3/5,9\n3/6,7", label="Reds")
    assert (len(page.soup.select(".question")), listed(player)) == (2, [])
    answers = {"date-order": "day first", "date-year": "2021"}
    shown = player.submit("#keep-form", page, show="entries", **answers)
    days = ["2021-04-03", "2021-05-03", "2021-06-03"]
    assert ([day for day, _ in previewed(shown)], listed(player)) == (days, [])
    player.submit("#keep-form", shown)
    assert [(one["day"], one["label"]) for one in entries(player)] == [(d, "Reds") for d in days]


def test_the_page_of_choices_keeps_the_text_and_its_answers(player):
    text = "\n# Oct 12 </textarea>\n4 5 6 6"
    scored(player, text, reading="totals")
    page = player.submit("#score-form", do="keep", label="Reds")
    back = player.submit("#keep-form", page, show="score")
    assert back.fields("#score-form")["rolls"] == page.fields("#keep-form")["rolls"]
    assert text in page.fields("#keep-form")["rolls"][0]
    assert (back["#field-label"]["value"], listed(player)) == ("Reds", [])
    player.submit("#keep-form", page)
    assert listed(player) == [4]


def test_a_list_whose_stray_values_were_left_out_is_saved(player):
    text = '[{"total": 8}, {"total": "off the table"}, {"total": 7}]'
    scored(player, text, answer="stray cells=skip")
    player.submit("#score-form", do="keep")
    assert listed(player) == [2]


def test_a_bad_date_is_scored_but_not_saved(player):
    text = "Date,Total\n2026-01-05,8\n2026-01-32,7"
    page = scored(player, text)
    assert (page.status, page.alert, "“2026-01-32”" in page.text("#keep")) == (200, None, True)
    page = tap_save(player, text)
    assert (page.status, "“2026-01-32”" in page.alert, listed(player)) == (422, True, [])
    assert page.fields("#score-form")["rolls"] == [text]


def test_a_choice_is_asked_again_if_its_entry_changed_in_between(player):
    keep(player, totals(40))
    page = tap_save(player, totals(50))
    keep(player, f"{totals(40)} 12 12 12")
    again = player.submit("#keep-form", page)
    assert ("#asked-again" in again, listed(player)) == (True, [43])
    player.submit("#keep-form", again)
    assert listed(player) == [50]


def test_a_list_is_added_if_the_entry_to_replace_was_deleted_in_between(player):
    keep(player, totals(40))
    page = tap_save(player, totals(50))
    open_entry(player)
    player.submit("#delete-form", do="delete")
    assert "Saved 50 rolls" in player.submit("#keep-form", page).text("#done")


def test_a_logbook_that_changes_while_the_list_is_compared_is_compared_again(player, monkeypatch):
    keep(player, "6 8 9", day="2026-01-01")
    write = SavedLists.write

    def overtaken(store, logbook_id, version, packed):
        monkeypatch.setattr(SavedLists, "write", write)
        write(store, logbook_id, version, packed)
        return write(store, logbook_id, version, packed)

    monkeypatch.setattr(SavedLists, "write", overtaken)
    assert "already" in tap_save(player, totals(40)).text("#done")
    assert listed(player) == [40, 3]


@pytest.mark.parametrize(
    ("choice", "last"), [("suggested", [25]), ("replace", [25]), ("both", [25, 20]), ("skip", [20])]
)
def test_many_conflicts_share_one_choice(player, choice, last):
    keep(player, sheet(MAX_CONFLICTS_ASKED + 1))
    page = tap_save(player, sheet(MAX_CONFLICTS_ASKED + 1, count=25))
    assert suggested(page) == ["replace"] * MAX_CONFLICTS_ASKED + ["suggested"]
    for _ in range(2):
        assert "#done" in player.submit("#keep-form", page, **{"choice-rest": choice})
        assert listed(player) == last + [25] * MAX_CONFLICTS_ASKED


def test_a_damaged_address_gives_no_notice(player):
    page = player.open("/logbook?saved=added.1.x.2026-03-01&saved=won.1.1.2026-03-01&saved=")
    assert (page.status, "#done" in page) == (200, False)
