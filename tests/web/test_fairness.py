import io

import pytest

from craps_web.fairness.dice import hash_of
from tests.support import read


def test_from_hash_to_checked_receipt(player):
    saved_hash = player.open("/fairness").text("#seed-hash")
    assert (
        player.submit("#phrase-form", phrase=" <my> 3,4 dice ").text("#phrase") == "<my> 3,4 dice"
    )
    sent = [player.open("/table")]
    sent += [player.tap("roll") for _ in range(5)]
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
    player.tap("cash-out")
    player.submit("#leave-form", do="leave")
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
        return [player.tap("roll").faces for _ in range(4)]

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
    player.tap("roll")
    for _ in range(2):
        player.open("/new")
        player.submit("#new-game-form")
        assert hash_of(player.open("/fairness").text("#seed")) == saved_hash


def finish_a_game(player):
    """Play a game, and return the file of rolls that was downloaded before its first roll."""
    saved = player.open("/fairness/rolls.txt").response.text
    player.open("/table")
    player.tap("roll", "roll")
    player.open("/fairness")
    player.submit("#cash-out-form", do="cash-out")
    player.submit("#leave-form", do="leave")
    return saved


def test_cashing_out_here_reveals_the_seed(player):
    assert hash_of(finish_a_game(player) and player.page.text("#seed")) == player.page.text(
        "#revealed-hash"
    )
    assert "of 2 rolls" in player.page.text("#last-game")


def test_cashing_out_of_an_unplayed_game_keeps_the_last_receipt(player):
    finish_a_game(player)
    receipt = player.open("/fairness/receipt.txt").response.text
    player.open("/")
    player.submit("#new-game-form")
    player.bet("-1")
    player.submit("#new-game-form")
    assert player.open("/fairness/receipt.txt").response.text == receipt


@pytest.mark.parametrize("start", ["", " ", "\n\t", "\ufeff", "\u00a0"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_sites_own_file_has_its_hash_compared_even_with_no_rolls(player, start, end):
    saved = start + finish_a_game(player).replace("\n", end)
    receipt = start + player.open("/fairness/receipt.txt").response.text.replace("\n", end)
    page = player.submit("#check-form", receipt=receipt, saved_rolls=saved)
    assert "OK: The seed matches the hash in your file" in page.text("#verdict")
    other = saved.replace(page.text("#revealed-hash"), "0" * 64)
    assert (
        "does not match the hash in your file"
        in player.submit("#check-form", saved_rolls=other).alert
    )


@pytest.mark.parametrize("field", ["receipt_file", "saved_rolls_file"])
@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf"])
def test_an_empty_upload_checks_nothing(player, field, content):
    finish_a_game(player)
    page = player.submit("#check-form", **{field: (io.BytesIO(content), "mine.txt")})
    assert ("“mine.txt” is empty" in page.alert, "#verdict" in page) == (True, False)


def test_a_phrase_goes_back_to_the_game_and_on_to_other_rules(player):
    saved_hash = player.open("/fairness").text("#seed-hash")
    assert "#bet-form" in player.submit("#phrase-form", phrase="lucky", do="back")
    player.open("/new")
    player.submit("#new-game-form", do="live")
    page = player.open("/fairness")
    assert (page.text("#phrase"), page.text("#seed-hash"), "#seed" in page) == (
        "lucky",
        saved_hash,
        False,
    )


def test_a_phrase_that_comes_too_late_is_given_back(player):
    form = player.open("/fairness")
    player.open("/table")
    player.tap("roll")
    assert (
        "Your phrase, lucky, was not added"
        in player.submit("#phrase-form", form, phrase="lucky").text()
    )


@pytest.mark.parametrize("field", ["saved_hash", "saved_rolls"])
@pytest.mark.parametrize("is_filled", [False, True])
def test_the_hash_of_the_game_that_is_on_is_said_to_be_that(player, field, is_filled):
    player.open("/table")
    player.tap("roll")
    player.open("/new")
    player.submit("#new-game-form")
    receipt = player.open("/fairness/receipt.txt").response.text if is_filled else ""
    saved = {
        "saved_rolls": player.open("/fairness/rolls.txt").response.text,
        "saved_hash": player.open("/fairness").text("#seed-hash"),
    }
    page = player.submit("#check-form", receipt=receipt, **{field: saved[field]})
    assert ("that you are playing now" in page.alert, "#verdict" in page) == (True, False)
