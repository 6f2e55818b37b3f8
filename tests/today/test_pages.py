"""Today's table, as a browser without JavaScript plays it."""

import io
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from craps_web import create_app
from craps_web.fairness.receipt import read_receipt
from craps_web.web.database import database
from tests.support import FIXTURES, SECRET, Player

TODAY, YESTERDAY = "/today/2026-01-02", "/today/2026-01-01"


@pytest.fixture(autouse=True)
def now(monkeypatch):
    now = SimpleNamespace(seconds=datetime(2026, 1, 2, 9, tzinfo=UTC).timestamp())
    for module in ("session.timezone", "today.store"):
        monkeypatch.setattr(f"craps_web.web.{module}.time", lambda: now.seconds)
    return now


def visitor(app, zone="UTC"):
    player = Player(app)
    player.client.set_cookie("craps_zone", zone)
    return player


def go_broke(player, path):
    """End a game in one roll. No day in these tests begins with a 3."""
    player.open(path)
    player.say("$500 on prop 3")
    return player.tap("roll")


def test_the_date_is_the_players_own_and_must_have_begun_somewhere(app, now):
    assert visitor(app).client.get("/today").location == TODAY
    assert visitor(app, "Pacific/Honolulu").client.get("/today").location == YESTERDAY
    player = visitor(app)
    for day in ("2026-01-03", "2026-02-30", "20260101", "soon"):
        assert player.open(f"/today/{day}").status == 404
    now.seconds += 3600
    assert player.open("/today/2026-01-03").status == 200


def test_a_newcomer_finishes_by_the_offers_and_the_own_game_is_untouched(app):
    player = visitor(app)
    page = player.open(player.open("/").attribute("#today-link a", "href"))
    own_cookie, dice_hash = player.cookie, page.text("#hash")
    assert len(page.soup.select("#seats [data-name][data-cents='50000'][data-bot]")) == 5
    assert player.open(f"{TODAY}/receipt.txt").status == 404
    page = player.open(TODAY)
    for count in range(30):
        assert page.attribute("#rolls", "data-count") == str(count)
        assert ("#final-call" in page) == (count >= 25)
        if "#offer-1" in page:
            assert player.tap(page.attribute("#offer-1", "value")).status == 200
        page = player.tap("roll")
    assert len(page.soup.select("#standings [data-name][data-rank][data-cents]")) == 6
    assert page.text("#share").endswith(f"http://localhost{TODAY}")
    assert page.attribute("#day-before", "href") == YESTERDAY
    assert player.cookie == own_cookie
    receipt = read_receipt(player.open(f"{TODAY}/receipt.txt").response.text.splitlines())
    assert all(check.passed for check in receipt.check(dice_hash))
    assert len(receipt.rolls) == 30 + len(page.soup.select("#extra-rolls li"))
    assert "check out" in player.submit("#check-form").text("#verdict")
    player.open(page.attribute("#tournament", "href"))
    assert player.page.fields("#host-form")["rolls"] == ["30"]


def test_a_roll_is_made_once_and_a_refusal_loses_nothing(app):
    player = visitor(app)
    player.open(TODAY)
    before = player.say("$10 on field")
    assert "minimum" in player.say("$5 on pass").alert
    assert player.page.bankroll == 490_00
    player.submit("#table-form", before, do="roll")
    for button in ("roll", "spot field"):
        page = player.submit("#table-form", before, do=button)
        assert (page.status, page.attribute("#rolls", "data-count")) == (409, "1")


def test_a_second_tap_that_overtakes_the_first_does_not_replace_it(app):
    player = visitor(app)
    action, fields = player.open(TODAY).form("#table-form")
    player.client.post(action["action"], data=fields | {"do": "spot field"})
    player.client.delete_cookie("craps_today", path="/today")
    assert player.submit("#table-form", do="roll").status == 409
    assert player.open(TODAY).bankroll == 490_00


def test_another_day_asks_before_it_discards_an_unfinished_game(app):
    player = visitor(app)
    other_tab = player.open(YESTERDAY)
    player.open(TODAY)
    player.tap("roll")
    assert player.submit("#table-form", other_tab, do="roll").status == 409
    question = player.open(YESTERDAY)
    assert player.submit("#leave-form", do="roll").status == 422
    assert player.open(question.attribute("#stay", "href")).attribute("#rolls", "data-count") == "1"
    assert "#roll" in player.submit("#leave-form", question, do="leave")
    assert player.page.text("#other-day") == "Jan 1"
    assert player.open(TODAY).attribute("#rolls", "data-count") == "0"
    assert "#other-day" not in player.page


def test_a_released_cookie_opens_and_an_altered_one_does_not(app):
    player, value = visitor(app), (FIXTURES / "today-cookie-1.txt").read_text().strip()
    player.client.set_cookie("craps_today", value, path="/today")
    page = player.open(TODAY)
    assert (page.attribute("#rolls", "data-count"), page.bankroll) == ("12", 450_00)
    player.client.set_cookie("craps_today", f"B{value[1:]}", path="/today")
    assert "could not be read" in player.open(TODAY).text("#day-note")


def test_it_plays_with_the_database_down_and_saves_later(tmp_path):
    (tmp_path / "folder").write_text("A file is in the way.")
    settings = {"TESTING": True, "SECRET_KEY": SECRET}
    app = create_app(settings | {"DATABASE_URL": f"sqlite:///{tmp_path}/folder/craps.db"})
    player = visitor(app)
    page = go_broke(player, TODAY)
    assert all(part in page for part in ("#standings", "#broke", "#unfiled"))
    assert player.submit("#save-form").status == 503
    (tmp_path / "folder").unlink()
    (tmp_path / "folder").mkdir()
    assert "make it 2 days in a row" in player.submit("#save-form").text("#day-record")
    database(app).close()


def test_the_logbook_keeps_each_days_first_result(make_app, now):
    app = make_app()
    player = visitor(app)
    assert go_broke(player, TODAY).text("#day-record") == (
        "Your logbook has 0 wins. A new table opens tomorrow. Play it to make it 2 days in a row."
    )
    assert "its own date" in go_broke(player, YESTERDAY).text("#day-record")
    first = player.open("/logbook/export.json").response.data

    now.seconds += 60
    assert "A replay" in player.open(TODAY).text("#day-note")
    player.say("$10 on prop 3", "roll", "$490 on prop 3", "roll")
    assert "keeps your first result" in player.page.text("#day-record")
    assert player.open("/logbook/export.json").response.data == first

    # On another device the day was played later, so the imported result replaces that one.
    other = visitor(app)
    go_broke(other, TODAY)
    now.seconds += 24 * 3600
    assert "played 2 days in a row" in go_broke(other, "/today/2026-01-03").text("#day-record")
    other.open("/logbook")
    other.submit("#import-form", file=(io.BytesIO(first), "craps-logbook.json"))
    page = other.open("/logbook")
    assert (page.text("#daily-wins"), page.text("#days-in-a-row")) == ("0", "2")
    assert set(first.splitlines()[2:3]) <= {
        line.rstrip(b",") for line in other.open("/logbook/export.json").response.data.splitlines()
    }
