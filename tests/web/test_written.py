"""A cookie that the process remembers writing gives just what reading it would."""

from random import Random

import pytest

from craps_web import create_app
from craps_web.game import storage
from craps_web.web.session import written
from tests.support import SECRET, Player

PRESSES = ["spot pass", "spot come", "spot all", "spot place:6", "off place:6", "odds", "undo"]
PRESSES += ["follow", "rehearse", "guide", "repeat", "clear", "unthrow", "point 6"]


@pytest.fixture(scope="module")
def remembering():
    return create_app({"SECRET_KEY": SECRET})


@pytest.mark.parametrize("dice", ["ours", "own"])
def test_a_remembered_game_is_the_one_in_the_cookie(remembering, dice):
    player, random, found = Player(remembering), Random(1), 0
    cookies = remembering.session_interface
    player.open("/new")
    player.submit("#new-game-form", dice=dice)
    player.open("/table/strategy")
    player.submit("#strategy-form", text="bet $10 on pass\nbet 1, 2, 1 units inside by hits")
    for _ in range(100):
        roll = "roll" if dice == "ours" else f"throw {random.randint(1, 6)} {random.randint(1, 6)}"
        player.submit("#table-form", do=random.choice([roll, random.choice(PRESSES)]), chip="10")
        if held := cookies._written.find(player.cookie):
            stored = cookies.get_signing_serializer(remembering).loads(player.cookie)
            assert held.game == storage.decode(stored["game"])
            found += 1
    assert found > 90


def test_a_press_decodes_nothing_but_an_altered_cookie_is_still_refused(remembering, monkeypatch):
    player = Player(remembering)
    player.open("/table")
    player.press("spot field", "spot field", chip="10")
    with monkeypatch.context() as patch:
        patch.delattr(storage, "decode")
        assert player.press("spot field", chip="10").bankroll == 997_000
    player.client.set_cookie("craps", player.cookie[:-4])
    assert "#lost-game" in player.open("/table")


def test_only_the_latest_cookies_are_remembered():
    cookies, names = written.Written(), [str(n) for n in range(written.MOST_COOKIES + 1)]
    for name in names:
        cookies.note(name, name, instead_of="")
    cookies.note("next", "next", instead_of="2")
    assert [name for name in names if not cookies.find(name)] == ["0", "2"]
