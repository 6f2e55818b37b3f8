import io

from craps_web.fairness.dice import hash_of
from tests.support import read


def test_from_hash_to_checked_receipt(player):
    saved_hash = player.open("/fairness").text("#seed-hash")
    assert (
        player.submit("#phrase-form", phrase=" <my> 3,4 dice ").text("#phrase") == "<my> 3,4 dice"
    )
    sent = [player.open("/table")]
    sent += [player.press("roll") for _ in range(5)]
    seen = " ".join(f"{page.faces[0]},{page.faces[1]}" for page in sent[1:])
    sent += [
        player.open(path)
        for path in ("/fairness/rolls.txt", "/fairness/receipt.txt", "/score/game", "/fairness")
    ]
    assert read(sent[-4].response.text) == read(seen)
    assert "#phrase-form" not in player.page
    with player.client.session_transaction() as stored:
        in_cookie = repr(dict(stored))

    player.open("/table")
    player.press("cash-out")
    player.submit("#new-game-form")
    seed = player.open("/fairness").text("#seed")
    assert hash_of(seed) == saved_hash
    assert not any(seed in text for text in (in_cookie, *(page.response.text for page in sent)))

    receipt = player.open("/fairness/receipt.txt").response.data
    upload = (io.BytesIO(receipt), "receipt.txt")
    page = player.submit(
        "#check-form", receipt_file=upload, saved_hash=saved_hash, saved_rolls=seen
    )
    assert page.text("#verdict").count("OK") == 4
    other = "1,2" if seen[8:11] != "1,2" else "2,1"
    assert "Roll 3 differs" in player.submit("#check-form", saved_rolls=seen[:8] + other).alert


def test_a_phrase_comes_before_the_first_roll_and_changes_the_dice(player):
    def faces():
        player.open("/table")
        return [player.press("roll").faces for _ in range(4)]

    page, cookie = player.open("/fairness"), player.cookie
    assert "at most 64" in player.submit("#phrase-form", phrase="x" * 65).alert
    plain = faces()
    turn = player.page.fields("#table-form")["turn"]
    assert (
        "before the first roll" in player.submit("#phrase-form", page, turn=turn, phrase="x").alert
    )
    player.client.set_cookie("craps", cookie)
    player.submit("#phrase-form", page, phrase="x")
    assert faces() != plain


def test_starting_anew_reveals_the_seed_and_keeps_it_past_an_unplayed_game(player):
    saved_hash = player.open("/fairness").text("#seed-hash")
    player.open("/table")
    player.press("roll")
    for _ in range(2):
        player.open("/new")
        player.submit("#new-game-form")
        assert hash_of(player.open("/fairness").text("#seed")) == saved_hash
