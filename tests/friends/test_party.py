"""What goes wrong at a party: sleeping phones, changed phones, and a slip of the host's finger."""

import pytest

from craps_web.errors import Refusal
from craps_web.friends.names import clean_name, comparable
from tests.keeping import entries, open_entry
from tests.sharing import Friend, script_dice, standings, table_of

pytestmark = pytest.mark.usefixtures("clock")

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def move_seat(app, host, number):
    code = host.tool(f"move {number}").text("#seat-code")
    phone = Friend(app)
    phone.path = host.path
    phone.submit("#move-form", phone.look(), seat_code=code)
    return phone


def test_on_real_dice_the_host_and_the_shooter_are_told_who_shoots(app):
    ann, bo = table_of(app)
    assert ann.throw("22 34").text("#who-shoots") == "Bo shoots"
    assert ann.page.text("#advice").startswith("Bo shoots.")
    assert bo.look().text("#who-shoots") == "You shoot"
    assert bo.page.text("#advice").startswith("You shoot")


def test_the_sites_dice_never_go_to_a_player_who_is_away(app, clock, monkeypatch):
    script_dice(monkeypatch, "22 34 33")
    ann, bo, cy = table_of(app, "Ann Bo Cy", dice="ours")
    clock.wait(300)
    ann.do("roll", "roll")
    assert ann.shooter == "Ann"
    assert "everyone else is away" in ann.do("pass 1").alert
    assert "Bo is away" in ann.tool("dice 2").alert
    # The dice wait for whoever comes back first.
    ann.do("leave")
    assert (cy.shooter, bo.shooter) == ("Cy", "Cy")


def test_the_longest_hand_counts_only_the_rolls_that_its_shooter_threw(app):
    ann, _ = table_of(app)
    ann.throw("22")
    ann.do("pass 1")
    ann.throw("33 22 55 34")
    assert "Bo had the longest hand: 4 rolls and 1 point." in ann.tool("close").text(".verdict")
    assert "Ann and Bo" in ann.open(ann.page["#saved-entry"]["href"]).text()


def test_a_removed_player_is_left_out_of_the_recap(app):
    ann, bo = table_of(app)
    ann.tool("dice 2")
    bo.do("spot field")
    ann.throw("66 66")
    ann.tool("remove 2")
    page = ann.tool("close")
    assert standings(page) == [("Ann", 1, 1000)]
    assert "Bo" not in page.text("#recap")


def test_check_it_checks_this_tables_receipt(app):
    (ann,) = table_of(app, "Ann", dice="ours")
    shown_hash = ann.open(f"{ann.path}/invite").text("#seed-hash")
    ann.do("roll")
    assert ann.open(f"{ann.path}/check").status == 422
    page = ann.open(ann.tool("close")["#check"]["href"])
    assert page.text("#seed-hash") == shown_hash
    assert "These dice check out" in ann.submit("#hash-form", saved_hash=shown_hash).text()
    assert "does not match" in ann.submit("#hash-form", saved_hash="0" * 64).alert
    assert ann.submit("#hash-form", saved_hash="oops").status == 422


def test_remove_asks_first_and_can_be_undone_at_a_locked_table(app):
    ann, bo = table_of(app, rolls="9")
    bo.do("spot field")
    tools = ann.open(f"{ann.path}/host")
    assert '[value="remove 2"]' not in tools
    ann.throw("66")
    assert ann.open(tools["#remove-2"]["href"]).text("#question") == "Remove Bo from the table?"
    ann.submit("#tools-form", do=ann.page["#remove"]["value"])
    assert '[value="restore 2"]' in ann.page
    ann.throw("22")
    assert list(ann.funds) == ["Ann"]
    ann.tool("restore 2")
    assert (bo.funds, bo.page.point) == ({"Ann": 1000, "Bo": 1020}, "4")


@pytest.mark.parametrize("lock", ["lock", "unlock"])
def test_a_seats_old_device_is_told_that_the_seat_has_moved(app, lock):
    ann, bo = table_of(app)
    ann.tool(lock)
    move_seat(app, ann, 2)
    assert "Your seat has moved" in bo.submit("#table-form", do="spot field").alert
    assert "Your seat has moved" in bo.look().alert


def test_a_player_who_left_can_use_their_name_on_another_device(app):
    ann, bo = table_of(app)
    bo.do("spot field")
    ann.throw("66")
    bo.do("leave")
    assert Friend(app).join(ann, "Bo").funds == {"Ann": 1000, "Bo": 1000}
    # Only the host's code gives the earlier seat's money to another device.
    assert move_seat(app, ann, 2).funds == {"Ann": 1000, "Bo (1)": 1020, "Bo": 1000}


@pytest.mark.parametrize("note", ["", "A good night"])
def test_a_moved_seat_leaves_no_unfinished_entry_in_the_old_logbook(app, note):
    ann, bo = table_of(app)
    bo.do("spot pass")
    ann.throw("22")
    bo.do("leave")
    open_entry(bo)
    bo.submit("#entry-form", do="save", note=note)
    bo.join(ann, "Bo")
    phone = move_seat(app, ann, 2)
    ann.throw("22")
    ann.tool("close")
    kept = [(entry["note"], entry.get("is_open", False)) for entry in entries(bo)]
    assert (kept, len(entries(phone))) == ([(note, False)] if note else [], 1)


@pytest.mark.parametrize("emoji", ["\U0001fae9", "\U0001faff", SCOTLAND])
def test_a_name_may_have_an_emoji_that_python_does_not_know(emoji):
    assert clean_name(emoji) == emoji
    assert comparable(clean_name(f"Bo {emoji}")) != comparable("Bo")


@pytest.mark.parametrize("invisible", ["\u2065", "\U000e0067", "\U000e0fff", "\U0001d173"])
def test_a_name_may_have_no_invisible_character(invisible):
    with pytest.raises(Refusal):
        clean_name(f"Bo{invisible}")
