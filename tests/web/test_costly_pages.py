"""An address has one costly page made at a time, and never waits for its turn to bet or roll."""

from io import BytesIO
from types import SimpleNamespace
from urllib.parse import unquote_to_bytes

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_web import create_app
from craps_web.web.database import database
from craps_web.web.friends import race
from craps_web.web.hosting import bodies, costly_pages, jobs
from craps_web.web.hosting.turns import Turn, Turns
from craps_web.web.session import autosave
from tests import costly
from tests.sharing import table_of
from tests.support import SECRET, Player


@pytest.fixture(scope="module")
def app(own_settings):
    """An app for this file alone, because its second address would make other tests rest."""
    app = create_app({"TESTING": True, "SECRET_KEY": SECRET})
    yield app
    database(app).close()


@pytest.fixture
def turns(app, monkeypatch):
    """Give the app no waiting room, so that a request that would wait is refused at once."""
    monkeypatch.setattr(costly_pages, "_ACTIVE_SECONDS", 0)
    monkeypatch.setitem(app.extensions, "turns", Turns(0))
    return app.extensions["turns"]


def take_turn(turns):
    turns.ask(turn := Turn("127.0.0.1", costly_pages.PAGE_PLACES, 0))
    return turn


def test_costly_pages_wait_for_their_own_address_only(player, turns):
    player.open("/score")
    take_turn(turns)
    refused = player.submit("#score-form", rolls="3,4 2,2")
    assert (refused.status, refused.text("textarea")) == (503, "3,4 2,2")
    assert refused.response.headers["Retry-After"] == "5"
    costly = ["/lab", "/learn/ruin", "/logbook/export.json", f"/logbook/{'a' * 32}/0", "/fairness"]
    assert {player.open(path).status for path in costly} == {503}
    assert {player.open(path).status for path in ("/", "/table", "/learn", "/friends")} == {200}
    assert player.open("/table?" + "a=1&" * 3000).status == 503
    assert player.client.get("/lab", environ_base={"REMOTE_ADDR": "10.0.0.2"}).status_code == 200


def test_only_the_costly_actions_of_a_game_wait(player, turns, monkeypatch):
    monkeypatch.setattr(autosave, "_LONG_GAME_ROLLS", 1)
    player.open("/table/strategy")
    player.submit("form:has(textarea)", text="bet $10 on field")
    turn = take_turn(turns)
    actions = [("play 1", {}), ("play 9", {"paced": "1"}), ("play 9", {}), ("roll", {})]
    statuses = [player.submit("#table-form", do=do, **fields).status for do, fields in actions]
    assert statuses == [200, 200, 503, 200]
    assert player.submit("#table-form", do="leave").status == 503
    turns.end(turn)
    assert player.submit("#table-form", do="leave").status == 200


def test_only_a_long_night_s_recap_waits(app, turns, monkeypatch):
    (ann,) = table_of(app, "Ann")
    ann.throw("22")
    ann.tool("close")
    take_turn(turns)
    assert ann.look().status == 200
    monkeypatch.setattr(race, "_LONG_NIGHT_ROLLS", 0)
    assert ann.look().status == 503


def test_a_request_holds_no_turn_at_pages_during_its_job(app, turns, monkeypatch):
    def is_free():
        turns.end(turn := take_turn(turns))
        return turn.has_started

    seen = []
    monkeypatch.setattr(jobs.waiting, "is_disconnected", lambda: seen.append(is_free()))
    with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}):
        costly_pages.take_turn()
        jobs.run(int)
        assert (set(seen), is_free()) == ({True}, False)
    assert is_free()


def test_an_address_rests_only_while_another_is_using_the_site(monkeypatch):
    app, rests = create_app({"SECRET_KEY": SECRET}), []
    app.extensions["turns"] = Turns(0)
    monkeypatch.setattr(costly_pages, "thread_time", iter([0, 1, 1.25]).__next__)
    monkeypatch.setattr(
        costly_pages, "Timer", lambda *rest: SimpleNamespace(start=lambda: rests.append(rest))
    )
    player = Player(app)
    assert (player.open("/fairness").status, rests) == (200, [])
    player.client.get("/healthz", environ_base={"REMOTE_ADDR": "10.0.0.2"})
    assert [player.open("/fairness").status for _ in range(2)] == [200, 503]
    ((seconds, end, (turn,)),) = rests
    end(turn)
    assert (seconds, take_turn(app.extensions["turns"]).has_started) == (1, True)


@given(st.lists(st.sampled_from([*"%%%==_ \t\r\n3dDFg\0", "%C3", "%a9", "é"])).map("".join))
def test_the_fast_decoder_of_forms_agrees_with_urllib(text):
    assert bodies._unquote(text.encode()) == unquote_to_bytes(text).decode(errors="replace")


def test_a_later_page_of_an_entry_numbers_its_rolls_and_shows_only_so_many(player):
    hand = " ".join(["4", *["5"] * 298, "7"])
    export = costly.export_of([costly.list_entry(1, " ".join([hand] * 103))])
    player.open("/logbook")
    player.submit("form[action$=import]", file=(BytesIO(export), "a.json"))
    page = player.open(f"/logbook/{1:032x}/0?hands=2")
    assert page.text(".shooters li:first-child b") == "Shooter 3"
    assert page.attribute(".shooters li:first-child button:first-child", "value") == "601"
    assert page.response.text.count('name="pick"') == 20_000
