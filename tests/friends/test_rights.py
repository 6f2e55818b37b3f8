"""No player can act for another, and each action is made once or is reported as not made."""

import pytest

from tests.keeping import listed, night
from tests.sharing import Friend, table_of

pytestmark = pytest.mark.usefixtures("clock")


def test_a_neighbors_chip_leaves_a_page_fresh_and_a_roll_does_not(app):
    ann, bo = table_of(app)
    page = bo.look()
    ann.do("spot pass")
    page = bo.submit("#table-form", page, do="spot field")
    ann.throw("33")
    late = bo.submit("#table-form", page, do="spot field")
    assert (late.status, late.alert) == (409, "No bet: the dice had already rolled.")
    ann.do("unthrow")
    assert "taken back" in bo.submit("#table-form", page, do="spot field").alert
    assert bo.page.text("#on-table") == "$10"


def test_the_host_and_the_shooter_type_one_roll_once(app):
    ann, bo = table_of(app)
    ann.tool("dice 2")
    pages = {friend: friend.look() for friend in (ann, bo)}
    answers = [friend.submit("#table-form", page, do="throw 3 3") for friend, page in pages.items()]
    assert ([page.status for page in answers], "3 and 3" in answers[1].alert) == ([200, 409], True)
    assert (answers[1]["#rolls"]["data-count"], bo.do("unthrow").status) == ("1", 403)


def test_each_may_do_only_their_own(app):
    ann, bo = table_of(app)
    ann.throw("22")
    assert {bo.do(button).status for button in ("throw 3 4", "unthrow", "pass 1")} == {403}
    assert table_of(app, dice="ours")[1].do("roll").status == 403
    assert ann.do("roll").status == 422
    # The request has the fields of Ann's form, but another player's cookies.
    fields = {name: ann.look().fields("#table-form")[name] for name in ("turn",)}
    assert bo.do("spot field", **fields).status == 409
    token = {"csrf_token": bo.page.fields("#table-form")["csrf_token"]}
    for tool in ("lock", "close", "remove 1", "move 1", "dice 2"):
        assert bo.client.post(f"{bo.path}/host", data=token | {"do": tool}).status_code == 403
    assert bo.open(f"{bo.path}/host").status == 403
    stranger = Friend(app)
    token = {"csrf_token": stranger.open(ann.path).fields("#join-form")["csrf_token"]}
    assert stranger.client.post(ann.path, data=fields | token | {"do": "leave"}).status_code == 403
    assert (ann.funds, ann.page.text("#on-table")) == ({"Ann": 1000, "Bo": 1000}, "$0")


def test_a_removed_player_cannot_act_or_come_back(app):
    ann, bo = table_of(app)
    page = bo.look()
    ann.tool("remove 2")
    refused = bo.submit("#table-form", page, do="spot field")
    assert (refused.status, "removed you" in refused.alert, "#join-form" in refused) == (
        403,
        True,
        False,
    )
    assert ann.funds == {"Ann": 1000}


def test_a_seat_moves_to_a_new_device_without_its_logbook(app):
    ann, bo = table_of(app)
    night(bo, "11")
    bo.do("spot field")
    old_page, code, phone = bo.page, ann.tool("move 2").text("#seat-code"), Friend(app)
    phone.open(ann.path)
    assert "not the code" in phone.submit("#move-form", seat_code="XXXX XXXX").alert
    assert phone.submit("#move-form", seat_code=code.lower()).text("#on-table") == "$10"
    assert bo.submit("#table-form", old_page, do="spot field").status == 403
    assert "not the code" in bo.submit("#move-form", seat_code=code).alert
    ann.throw("33 44")
    ann.tool("close")
    assert (listed(phone), listed(bo)) == ([2], [1])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Type the name"),
        ("x" * 17, "at most 16"),
        ("a\0b", "no control"),
        ("\u202enna", "no control"),
        (" aNN ", "already"),
        ("Ann\u3164\u2800", "already"),
        ("\uff21n\u200dn", "already"),
    ],
)
def test_a_bad_name_is_refused_and_kept(app, name, cause):
    (ann,) = table_of(app, "Ann")
    page = Friend(app).join(ann, name).page
    assert (page.status, cause in page.alert) == (422, True)
    assert page["[aria-invalid]"]["value"] == name


def test_a_name_stays_text_everywhere(app):
    ann, _ = table_of(app, '<u>"Ann Bo')
    ann.throw("22 33")
    pages = [ann.open(ann.path + path) for path in ("", "/screen", "/host")]
    pages += [Friend(app).open(ann.path), ann.open("/friends"), ann.tool("close")]
    assert [('<u>"Ann' in page.text(), "u" in page) for page in pages] == [(True, False)] * 6
    assert "<u>" not in ann.open(f"{ann.path}/news").response.json["parts"]


def test_a_double_tap_on_sit_down_takes_one_seat(app):
    (ann,), bo = table_of(app, "Ann"), Friend(app)
    page = bo.open(ann.path)
    assert [bo.submit("#join-form", page, name="Bo").status for _ in range(2)] == [200, 200]
    assert list(ann.funds) == ["Ann", "Bo"]


def test_a_table_that_gives_no_seat_says_why(monkeypatch, app):
    monkeypatch.setattr("craps_web.friends.seating.MAX_SEATS", 12)
    ann, *_ = table_of(app, " ".join(f"P{n}" for n in range(11)))
    late = Friend(app)
    form = late.open(ann.path)
    last = Friend(app).join(ann, "Last")
    assert "full" in late.submit("#join-form", form, name="Late").alert
    last.do("leave")
    ann.tool("lock")
    assert "locked" in late.submit("#join-form", form, name="Late").alert
    ann.tool("close")
    closed = late.submit("#join-form", form, name="Late")
    assert (closed.status, closed.alert) == (422, "This table has closed.")
    for code in ("XXXXXXXX", "%00", "x" * 300):
        assert (late.open(f"/t/{code}").status, "no table" in late.page.alert) == (404, True)
    late.open("/friends")
    assert late.submit("#code-form", code="nope")["[name=code]"]["value"] == "nope"
    typed = f" {ann.path[3:7].lower()}-{ann.path[7:]}"
    assert "#recap" in late.submit("#code-form", code=typed)


@pytest.mark.parametrize("bad", [{"name": ""}, {"pace": "-1"}, {"pace": "²"}, {"minimum": "5000"}])
def test_a_bad_table_is_not_opened(app, bad):
    ann = Friend(app)
    ann.open("/friends")
    page = ann.submit("#host-form", **{"name": "Ann"} | bad)
    assert (page.status, "[aria-invalid]" in page) == (422, True)
