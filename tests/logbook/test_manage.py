"""Export, import, the private link, and deleting it all."""

import json

import pytest

from craps_web.errors import Refusal
from craps_web.logbook.exchange import MAX_ENTRIES, read_export
from tests.keeping import (
    entries,
    exported,
    keep,
    listed,
    new_game,
    night,
    open_entry,
    take_in,
    throw,
)
from tests.support import FIXTURES, Page, Player

EXPORT = (FIXTURES / "logbook-export-1.json").read_bytes()


def link_of(player):
    if "#start-form" in player.open("/logbook/link"):
        player.submit("#start-form")
    return player.page["#private-link"]["href"]


def open_link(player, link):
    player.open(link.partition("#")[0])
    return player.submit("#open-form", link=link)


def test_the_first_export_opens_whole_and_adds_no_duplicates(player):
    count = len(json.loads(EXPORT)["entries"])
    assert take_in(player, EXPORT).text("#done") == f"{count} entries added."
    assert "0 entries added" in take_in(player, EXPORT).text("#done")
    assert entries(player) == json.loads(EXPORT)["entries"]
    assert [open_entry(player, place).status for place in range(count)] == [200] * count


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved_again_is_the_same(encoding):
    text = json.dumps(json.loads(EXPORT), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_export(text.encode(encoding)) == read_export(EXPORT)


def damaged_export(**changes):
    file = json.loads(EXPORT)
    file["entries"][1] |= changes
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a logbook's export"),
        (b"3,4\n2,2", "score it first"),
        (b"%PDF-1.4", "not a logbook's export"),
        (b'{"rolls": [7]}', "not a logbook's export"),
        (EXPORT[:-200], "cut short"),
        (EXPORT.replace(b'"version": 1', b'"version": 2'), "version 2, which needs a newer"),
        (b'{"format": "craps logbook", "version": 1}', "no list of entries"),
        (
            b'{"format":"craps logbook","version":1,"entries":[%s1]}' % (b"1," * MAX_ENTRIES),
            "10,000",
        ),
        (damaged_export(rolls="3-4 7-7"), "Entry 2 of this file is damaged: “7-7” is not a roll"),
        (damaged_export(day="2026-13-01"), "Entry 2 .* at day"),
        (damaged_export(part=10**20), "Entry 2 .* at part"),
        (damaged_export(first_point=7), "7 cannot be the point"),
        (damaged_export(label="a\0"), "no control characters"),
        (damaged_export(house={"odds": "9x"}), "house rule odds"),
        (damaged_export(money={"net": 1.5}), "at money.net"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_export(data)


def test_an_import_is_all_or_nothing(player):
    page = take_in(player, damaged_export(rolls="x"))
    assert (page.status, page.alert[:29], listed(player)) == (
        422,
        "Nothing was imported. Entry 2",
        [],
    )


def test_an_import_touches_no_other_logbook_and_brings_back_what_was_deleted(app, player):
    night(player, "33 33")
    backup, other = exported(player), Player(app)
    take_in(other, backup.replace(b"3-3 3-3", b"1-1").replace(b'"turn":', b'"turn":9'))
    assert (listed(player), listed(other)) == ([2], [1])
    open_entry(player)
    player.submit("#delete-form", do="delete")
    take_in(player, backup)
    assert exported(player) == backup


def test_a_deleted_game_that_is_imported_again_goes_on_being_saved(player):
    new_game(player)
    throw(player, "22 34")
    backup = exported(player)
    open_entry(player)
    player.submit("#delete-form", do="delete")
    take_in(player, backup)
    player.open("/table")
    throw(player, "33 34")
    assert listed(player) == [4]


def test_the_link_joins_two_devices_and_can_be_replaced(app):
    laptop, phone = Player(app), Player(app)
    night(laptop, "11")
    night(phone, "33 33")
    phones_own, link = link_of(phone), link_of(laptop)
    assert link.startswith("http://localhost/logbook/open#")
    assert (phone.open(link).status, listed(phone)) == (200, [2])
    assert "Added 1 entry from this device" in open_link(phone, link).text("#done")
    night(phone, "44 55 44")
    assert listed(laptop) == listed(phone) == [3, 2, 1]
    assert "opens no logbook" in open_link(Player(app), phones_own).alert

    laptop.open("/logbook/link")
    new_link = laptop.submit("#replace-form")["#private-link"]["href"]
    assert (listed(phone), "#shut-out" in phone.page) == ([], True)
    night(phone, "12")
    assert "opens no logbook" in open_link(Player(app), link).alert
    assert "not a complete private link" in open_link(phone, new_link[:-1]).alert
    open_link(phone, new_link)
    assert listed(laptop) == [1, 3, 2, 1]


def test_a_logbook_that_a_third_device_has_stays_there(app):
    first, second, third = Player(app), Player(app), Player(app)
    night(first, "11")
    open_link(second, link_of(first))
    open_link(second, link_of(third))
    assert listed(first) == listed(third) == [1]


def test_one_confirmed_click_deletes_it_all(app, player):
    keep(player, "6 8 7")
    new_game(player)
    throw(player, "11")
    player.submit("#table-form", do="leave")
    with player.client.session_transaction() as stored:
        stored["game"] = {k: v for k, v in stored["game"].items() if k != "filing"}
    link = link_of(player)
    assert "2 entries" in player.open("/logbook/delete").text()
    assert player.submit("#delete-form").text("#done") == "Your logbook is deleted."
    new_game(player)
    assert (listed(player), "opens no logbook" in open_link(player, link).alert) == ([], True)


def test_the_link_keeps_what_each_device_wrote_on_one_entry(app):
    laptop, phone = Player(app), Player(app)
    night(laptop, "33 55")
    take_in(phone, exported(laptop))
    open_entry(laptop)
    laptop.submit("#entry-form", do="save", label="Reds", day="2026-01-01")
    open_entry(phone)
    phone.submit("#entry-form", do="save", label="Greens", note="Hot", day="2026-01-02")
    phone.open(phone.page["#entry-form"]["action"] + "?roll=2")
    phone.submit("#correction-form", do="replace", to="4-4")
    open_link(phone, link_of(laptop))
    (entry,) = entries(laptop)
    assert (entry["label"], entry["day"], entry["rolls"]) == ("Reds", "2026-01-01", "3-3 4-4")
    assert entry["note"] == "Hot\nAlso dated 2026-01-02.\nAlso labeled “Greens”."


def test_an_empty_logbook_on_a_home_network_leads_to_the_one_at_another_address(app):
    def offered(host):
        page = Page(player.client.get("/logbook", base_url=f"http://{host}"))
        return [link["href"] for link in page.soup.select("#other-address a")]

    night(player := Player(app), "11")
    assert offered("192.168.1.20:8000") == [
        "http://127.0.0.1:8000/logbook/link",
        "http://localhost:8000/logbook/link",
        "/logbook/open",
    ]
    assert offered("localhost") == offered("craps.example") == []
