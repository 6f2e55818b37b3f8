"""A night at a shared table, through its pages."""

import re

import pytest

from craps_web.fairness.receipt import read_receipt
from craps_web.friends.shared_table import HOST_TIMEOUT, SHOOTER_TIMEOUT
from craps_web.store.tables import IDLE_SECONDS, RETENTION_SECONDS
from tests.keeping import downloaded, entries, listed, open_entry
from tests.logbook.test_manage import link_of, open_link
from tests.sharing import Friend, table_of

pytestmark = pytest.mark.usefixtures("clock")


def test_a_home_night_from_start_to_logbook(make_app):
    ann, bo = table_of(app := make_app())
    own_game = bo.cookie
    ann.do("spot pass")
    bo.do("spot dont_pass", "spot field")
    ann.throw("22")
    cy = Friend(app).join(ann, "Cy")
    assert (cy.page.point, cy.page.faces) == ("4", [2, 2])
    cy.do("spot place:9")
    ann.throw("45 31")
    assert cy.funds == {"Ann": 1010, "Bo": 1000, "Cy": 1014}
    assert cy.page.text("#rail") == "A Ann +$10 B Bo −$10 C Cy betting"
    screen = Friend(app).open(f"{ann.path}/screen")
    assert (screen.faces, screen.point, screen.text(".disc")) == ([3, 1], "", "Cy$10")

    # Another process, with an empty cache, takes over.
    for friend in (ann, bo, cy):
        friend.client.application = make_app()
    recap = ann.tool("close")
    assert recap.text(".verdict").startswith("Cy wins the night, up $14. Ann had the longest")
    assert (listed(ann), listed(bo), bo.cookie) == ([3], [3], own_game)
    assert downloaded(cy) == ["Starting point: 4", "4,5", "3,1"]
    assert (entries(cy)[0]["money"]["net"], open_entry(cy).text("#rolls li b:first-child")) == (
        1400,
        "Ann",
    )


def test_the_recap_says_what_luck_gave_or_took(app):
    ann, bo, _ = table_of(app, "Ann Bo Cy")
    ann.do("spot pass")
    bo.do("spot field")
    ann.throw("34")
    notes = [note.text for note in ann.tool("close").soup.select(".standing-name small")]
    # On average, $10 loses 14 cents on the pass line and 56 cents in the field.
    assert notes == ["$10 bet, luck gave $10.14", "$0 bet", "$10 bet, luck took $9.44"]


def test_a_roll_is_taken_back_for_everyone(app):
    ann, bo = table_of(app, bankroll="20")
    bo.do("spot pass", "spot pass")
    ann.throw("22 34")
    assert (bo.funds["Bo"], bo.shooter) == (0, "Bo")
    bo.tap("rebuy", "spot field")
    cy = Friend(app).join(ann, "Cy")
    cy.do("spot pass")
    ann.do("unthrow")
    assert (ann.funds, ann.shooter) == ({"Ann": 20, "Bo": 40, "Cy": 20}, "Ann")
    assert bo.look().text("#taken-back") == "3 and 4 is taken back. Down with it: Field $10."
    assert (cy.look().point, cy.page.bankroll) == ("4", 2000)
    ann.throw("31")
    assert ann.funds == {"Ann": 20, "Bo": 60, "Cy": 20}
    assert "less than $20" in bo.do("rebuy").alert
    ann.tool("close")
    assert "2 buy-ins" in bo.look().text("#seats")
    assert (entries(bo)[0]["money"]["net"], downloaded(cy)) == (2000, ["Starting point: 4", "3,1"])


def test_the_bets_of_one_who_leaves_are_decided_and_saved(app):
    ann, bo = table_of(app)
    bo.do("spot pass")
    ann.throw("22")
    bo.do("spot place:6", "cash-out")
    assert "$10 of bets" in bo.submit("#leave-form", do="leave").text("#farewell")
    ann.throw("33 34")
    assert (listed(bo), entries(bo)[0]["money"]["net"]) == ([3], -1000)
    ann.do("unthrow")
    ann.throw("13 66")
    assert (downloaded(bo), entries(bo)[0]["money"]["net"]) == (["2,2", "3,3", "1,3"], 1000)
    ann.throw("44")
    assert (bo.join(ann, "Bo").funds, bo.page.point) == ({"Ann": 1000, "Bo": 1010}, "8")
    assert (len(ann.tool("close").soup.select("#seats li")), listed(bo)) == (2, [5])


def test_the_shooter_waits_until_all_are_ready_or_the_time_has_passed(app, clock):
    ann, bo, cy = table_of(app, "Ann Bo Cy", dice="ours", pace="15")
    assert ann.do("roll").alert == "Not yet: Bo and Cy may bet for 15 s more."
    bo.do("ready", "spot field")
    cy.do("ready")
    clock.wait(14)
    assert ann.do("roll").alert == "Not yet: Bo may bet for 1 s more."
    bo.do("ready")
    page = ann.look()
    assert [ann.submit("#table-form", page, do="roll").status for _ in range(2)] == [200, 409]
    assert (ann.do("roll").status, ann.page["#rolls"]["data-count"]) == (422, "1")
    clock.wait(15)
    assert ann.do("roll")["#rolls"]["data-count"] == "2"


def test_nobody_waits_for_a_phone_that_sleeps_and_it_finds_its_seat_again(app, clock, script):
    script("22 33 55 34")
    ann, bo, cy = table_of(app, "Ann Bo Cy", dice="ours", pace="15")
    bo.do("spot pass")
    clock.wait(600)
    cy.look()
    ann.do("roll")
    for _ in range(3):
        cy.do("ready")
        assert ann.do("roll").status == 200
    assert (ann.shooter, "away" in ann.page.text("#seats")) == ("Cy", True)
    assert (bo.look().bankroll, "away" in bo.page.text("#seats")) == (99_000, False)


def test_the_dice_pass_in_order_and_nobody_can_hold_them(app, clock, script):
    script("22 34")
    ann, bo, cy = table_of(app, "Ann Bo Cy", dice="ours")
    ann.do("roll", "roll")
    dee = Friend(app).join(ann, "Dee")
    assert (ann.shooter, cy.do("pass 2").status) == ("Bo", 403)
    clock.wait(SHOOTER_TIMEOUT)
    assert [friend.do("pass 2").status for friend in (cy, dee)] == [200, 422]
    assert (dee.shooter, dee.do("pass 3").status) == ("Cy", 403)
    cy.do("pass 3")
    assert ann.shooter == "Ann"
    ann.do("leave")
    assert (bo.shooter, "#host-tools" in bo.page) == ("Dee", True)


def test_a_player_becomes_the_host_after_ten_minutes(app, clock):
    ann, bo = table_of(app)
    clock.wait(HOST_TIMEOUT - 1)
    assert bo.do("take-host").status == 403
    clock.wait(1)
    bo.look()
    assert ("#host-tools" in bo.tap("take-host"), "#host-tools" in ann.look()) == (True, False)


def test_closing_rolls_bets_out_and_only_then_shows_the_seed(app):
    ann, bo = table_of(app, dice="ours")
    shown = bo.open(f"{bo.path}/invite").text("#seed-hash")
    while not bo.look().point:
        bo.do("spot pass")
        ann.do("roll")
    rolls = int(bo.page["#rolls"]["data-count"])
    bo.do("cash-out")
    paths = ("", "/screen", "/invite", "/host", "/news", "/rolls.txt", "/receipt.txt")
    ann.do("spot field")
    before = [ann.open(ann.path + path).response.text for path in paths]
    bo.submit("#leave-form", do="leave")
    before.append(bo.open("/logbook/export.json").response.text)
    text = ann.open(ann.tool("close")["#receipt"]["href"]).response.text
    receipt = read_receipt(text.splitlines())
    assert all(check.passed for check in receipt.check(shown))
    assert not any(receipt.seed in page for page in before)
    (entry,) = entries(bo)
    assert (entry["seed"]["seed"], "is_open" in entry) == (receipt.seed, False)
    assert entry["rolls"].count("-") == len(receipt.rolls) > rolls


def test_a_host_may_only_deal(app):
    dealer = Friend(app).host("Dee", deals="yes")
    ann = Friend(app).join(dealer, "Ann")
    ann.do("spot field")
    dealer.throw("66")
    assert (dealer.funds, dealer.shooter, dealer.page.faces) == ({"Ann": 1020}, "Ann", [6, 6])
    assert dealer.do("rebuy").status == 403
    dealer.tool("close")
    assert (listed(dealer), listed(ann)) == ([], [1])


def test_a_strategy_guides_a_seat(app):
    ann, bo = table_of(app)
    bo.open("/table/strategy")
    assert bo.submit("#strategy-form", text="bet $15, $25 on field by own losses").status == 200
    bo.do("take-up", "follow", preset="")
    ann.do("take-up", "follow", preset="pass")
    ann.throw("33")
    assert (bo.do("follow").text("#on-table"), ann.look().text("#on-table")) == ("$25", "$10")
    assert "your own game" in bo.do("rehearse").alert


def test_an_idle_table_closes_into_the_logbooks_and_is_deleted_later(make_app, clock):
    ann, bo = table_of(app := make_app())
    ann.throw("22")
    # Before that happens, Bo's logbook is merged into another.
    open_link(bo, link_of(laptop := Friend(app)))
    clock.wait(IDLE_SECONDS)
    assert (listed(laptop), "#recap" in ann.look()) == ([1], True)
    clock.wait(RETENTION_SECONDS + 1)
    Friend(app).host("Cy")
    assert (ann.look().status, listed(ann)) == (404, [1])


def test_a_seat_that_could_not_be_saved_says_so_and_can_be_saved_later(make_app):
    ann, bo = table_of(make_app(DATABASE_GIGABYTES=1e-9))
    ann.throw("22")
    assert "#keep-form" in ann.tool("close")
    bo.client.application = make_app()
    bo.look()
    assert ("#saved-entry" in bo.submit("#keep-form"), listed(bo)) == (True, [1])


def test_a_poll_has_news_only_after_a_change_or_when_the_clock_allows_more(app, clock):
    ann, bo = table_of(app, dice="ours", pace="15")

    def poll(last):
        headers = {"If-None-Match": f"W/{last.headers['ETag']}"}
        return ann.client.get(f"{ann.path}/news", headers=headers)

    first = ann.client.get(f"{ann.path}/news")
    assert (poll(first).status_code, "Set-Cookie" in first.headers) == (304, False)
    bo.do("spot field")
    second = poll(first)
    same = [
        number
        for number in "012"
        if second.json["page_hashes"][number] == first.json["page_hashes"][number]
    ]
    assert (same, "Field $10" in second.json["parts"]) == (["1"], True)
    clock.wait(15)
    assert (
        poll(second).json["page_hashes"]["1"]
        == ann.look()["main"]["data-page-hash"]
        != first.json["page_hashes"]["1"]
    )


@pytest.mark.parametrize(
    ("site", "bound", "link"),
    [
        ("http://127.0.0.1:8000", "127.0.0.1", None),
        ("http://localhost:8000", "0.0.0.0", "http://192.168.1.20:8000"),
        ("https://craps.example", "127.0.0.1", "https://craps.example"),
    ],
)
def test_the_invitation_offers_only_an_address_that_phones_can_reach(
    app, monkeypatch, site, bound, link
):
    monkeypatch.setattr("craps_web.web.hosting.network.home_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setitem(app.config, "LISTENS_ON", bound)
    ann = Friend(app).host("Ann")
    for path in ("/invite", "/screen"):
        page = ann.open(site + ann.path + path)
        assert (".qr svg" in page, "--host 0.0.0.0" in page.text()) == (bool(link), not link)
    links = re.findall(r"https?://[^\s<\"]+", ann.open(f"{site}{ann.path}/invite").text())
    assert links == ([link + ann.path] if link else [])


def test_what_a_take_back_restores_to_a_leaver_meets_one_roll(app):
    ann, bo = table_of(app)
    bo.do("spot place:9")
    ann.throw("22 33")
    bo.do("leave")
    ann.do("unthrow")
    assert "Bo" in ann.funds
    ann.throw("45 45")
    assert ("Bo" in ann.funds, entries(bo)[0]["money"]["net"]) == (False, 1400)


def test_a_rebuy_outlasts_several_take_backs(app):
    ann, bo = table_of(app, bankroll="20")
    bo.do("spot field")
    ann.throw("33 44 55")
    bo.do("rebuy")
    assert [ann.do("unthrow") and bo.funds["Bo"] for _ in range(3)] == [30, 30, 40]


def test_the_last_to_leave_closes_the_table(app):
    ann, bo = table_of(app)
    ann.throw("22")
    assert ("#recap" in ann.do("leave"), "#recap" in bo.do("leave")) == (False, True)


def test_each_limit_is_named(app, monkeypatch):
    monkeypatch.setattr("craps_web.friends.dealing.MAX_ROLLS", 1)
    monkeypatch.setattr("craps_web.friends.seating.MAX_PLAYERS", 2)
    monkeypatch.setattr("craps_web.store.tables.MAX_TABLES_FOR_A_DEVICE", 1)
    ann, _ = table_of(app)
    assert "lasts 1 rolls" in ann.do("throw 2 2", "throw 3 3").alert
    assert "2 players have sat" in Friend(app).open(ann.path).alert
    assert "1 open tables" in ann.host("Ann").page.alert
