"""What one address may add to the database, and how tables make room."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from craps_web.store.errors import StorageFull
from craps_web.web.database import tables
from craps_web.web.hosting import rate_limits
from tests import databases
from tests.keeping import keep, listed, night, open_entry, take_in, tap_save
from tests.logbook.test_manage import link_of, open_link
from tests.sharing import Friend
from tests.support import FIXTURES

EXPORT = (FIXTURES / "logbook-export-1.json").read_bytes()
DAY = 24 * 60 * 60


@pytest.fixture
def app(make_app):
    return make_app()


def visitor(app, address="127.0.0.1"):
    friend = Friend(app)
    friend.client.environ_base["REMOTE_ADDR"] = address
    return friend


def use_up(app, allowance, address="127.0.0.1", leaving=0):
    with app.test_request_context(environ_base={"REMOTE_ADDR": address}):
        rate_limits.spend(allowance, allowance.amount - leaving)


def assert_limited(page, seconds):
    assert (page.status, "this site's limit" in page.alert) == (429, True)
    assert seconds - 60 < int(page.response.headers["Retry-After"]) <= seconds


def test_an_address_opens_120_tables_an_hour_and_plays_on(app):
    use_up(app, rate_limits.TABLES, "2001:db8::1", leaving=1)
    ann = visitor(app, "2001:db8::2").host("Ann")
    page = visitor(app, "2001:db8::3").host("Bartholomew").page
    assert_limited(page, 60 * 60)
    assert page.fields("#host-form")["name"] == ["Bartholomew"]
    visitor(app, "2001:db8::3").join(ann, "Bo").do("spot pass")
    ann.throw("34")
    assert ann.funds == {"Ann": 1000, "Bo": 1010}
    assert visitor(app, "2001:db8:0:1::1").host("Cy").page.status == 200


def test_imports_lists_and_copies_count_their_bytes_and_games_are_still_saved(app):
    use_up(app, rate_limits.UPLOADS, leaving=len(EXPORT) // 1024 + 1)
    ann, bo = visitor(app), visitor(app)
    assert take_in(ann, EXPORT).status == 200
    assert_limited(take_in(bo, EXPORT), DAY)
    rolls = "3,4\n2,2\n" * 500
    page = tap_save(bo, rolls, label="Friday")
    assert_limited(page, DAY)
    assert (page["#score-form textarea"].text.split(), page["[name=label]"]["value"]) == (
        rolls.split(),
        "Friday",
    )
    assert "#saved-entry" in night(bo, "11")
    assert_limited(open_link(ann, link_of(bo)), DAY)
    assert listed(bo) == [1]
    assert keep(visitor(app, "127.0.0.2"), rolls).status == 200


def test_past_the_limit_on_saved_games_no_join_or_roll_is_refused(app):
    ann = visitor(app, "127.0.0.2").host("Ann")
    night(bo := visitor(app, "127.0.0.2"), "11")
    bo.client.environ_base["REMOTE_ADDR"] = "127.0.0.1"
    use_up(app, rate_limits.SAVED_GAMES)
    assert "#table-form" in visitor(app).join(ann, "Cy").page
    page = night(visitor(app), "11")
    assert (page.status, "#unfiled" in page, page.response.retry_after) == (200, True, None)
    open_entry(bo)
    page = bo.submit("#entry-form", do="save", note="A long night")
    assert_limited(page, DAY)
    assert "A long night" in page.text()
    bo.submit("#delete-form", do="delete")
    assert listed(bo) == []


def test_no_get_makes_a_row(app, database_url):
    player = visitor(app)
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith(("/logbook", "/friends")) and not rule.arguments:
            player.open(rule.rule)
    assert databases.execute(database_url, "SELECT count(*) FROM logbooks") == [(0,)]


def test_closed_tables_make_room_the_unplayed_first_and_then_the_oldest(app, clock, monkeypatch):
    monkeypatch.setattr("craps_web.store.tables.MAX_TABLES", 4)
    hosts = {}

    def open_table(name, rolls=""):
        clock.wait(60)
        hosts[name] = host = visitor(app).host(name)
        host.throw(rolls)
        return host

    def remaining():
        codes = {name: host.path.removeprefix("/t/") for name, host in hosts.items()}
        return "".join(name for name, code in codes.items() if tables(app).revision(code))

    open_table("A", "22")
    for name, rolls in (("B", "22"), ("C", "22"), ("D", "")):
        open_table(name, rolls).tool("close")
    for name, expected in (("E", "ABCE"), ("F", "ACEF"), ("G", "AEFG")):
        open_table(name, "22")
        assert remaining() == expected
    assert "no room" in visitor(app).host("H").page.alert
    # With only open tables left, the one that was unused longest is closed and saved.
    clock.wait(DAY)
    open_table("I")
    assert (remaining(), listed(hosts["A"])) == ("EFGI", [1])


@pytest.mark.parametrize("limit", ["MAX_TABLES", "MAX_TABLES_FOR_A_DEVICE"])
def test_the_limits_on_tables_hold_when_servers_race(limit, make_app, monkeypatch, clock):
    stores = [tables(make_app()) for _ in range(4)]
    code = Friend(make_app()).host("Ann").path.removeprefix("/t/")
    shared = [store.find(code, clock.now).shared for store in stores]
    monkeypatch.setattr(f"craps_web.store.tables.{limit}", 2)

    def open_table(number):
        with suppress(StorageFull):
            return stores[number].open(shared[number], None, clock.now)

    with ThreadPoolExecutor(4) as pool:
        assert len([code for code in pool.map(open_table, range(4)) if code]) == 1
