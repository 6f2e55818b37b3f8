"""Whatever is accepted opens again, from the cookie, a saved file or a link."""

import io
from contextlib import suppress

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from craps_web import House, Table
from craps_web.errors import Refusal
from craps_web.fairness.receipt import Receipt, read_receipt
from craps_web.files.text import read_text_pieces
from craps_web.game import guide
from craps_web.game.active_strategy import ActiveStrategy
from craps_web.game.solo import Game
from craps_web.strategy import files
from craps_web.strategy.model import MAX_CHARACTERS, TooLong
from craps_web.strategy.presets import presets
from tests.strategy.test_files import said
from tests.support import FIXTURES, SECRET
from tests.web.test_cookie import through_the_cookie

LONGEST = "bet $10 on pass\n".ljust(MAX_CHARACTERS, "#")
ODD = st.sampled_from("#: \t\0\r\n\x0b\x85\u2028\u200b\ufeff\xa0='\"[é😀")
WORDS = st.text(ODD | st.characters(codec="utf-8"), max_size=6)
HEADINGS = {
    "name:": ["", " Mine", " " + "😀" * 60, " Mine # " + "x" * 400],
    "\u200bAbout :": ["", "😀" * 300, " " * 400 + "spaced"],
    "version:": [" 2", "2."],
}


def is_accepted(text, name):
    with suppress(Refusal):
        return bool(files.from_text(text, name))
    return False


@st.composite
def accepted(draw):
    """A text that ends in a comment, and its file's name."""
    headings = [key + draw(st.sampled_from(HEADINGS[key])) for key in HEADINGS]
    lines = [
        *draw(st.lists(st.sampled_from(headings), unique=True)),
        *draw(st.sampled_from([preset.text for preset in presets().values()])).splitlines(),
        "#" + draw(WORDS),
    ]
    text = draw(st.sampled_from(["\n", "\r\n", "\r"])).join(draw(st.permutations(lines))) + "\n#"
    name = draw(WORDS | st.just("😀" * 80))
    assume(is_accepted(text, name))
    return text, name


def filled(text, filler):
    """The text is padded to the greatest length that is accepted."""
    for step in (2**n for n in range(14, -1, -1)):
        with suppress(TooLong):
            files.as_sentences(text + filler * step)
            text += filler * step
    return text


@settings(max_examples=40)
@given(accepted(), st.sampled_from(["", "#", "😀", "#\r\n", " ", "\u200b"]), st.booleans())
@example(("bet $10 on pass\n", "My strategy"), "#", False)
@example(("bet $10 on pass\n#", "😀" * 80), "😀", False)
@example(("bet $5 on pass #\0", "NUL"), "", False)
@example(((FIXTURES / "strategy-v1.toml").read_text("utf-8"), "Version 1"), "#", True)
def test_a_strategy_opens_from_wherever_it_was_put(app, written, filler, own_dice):
    text, name = filled(written[0], filler), written[1]
    strategy = files.from_text(text, name)
    saved = files.to_text(strategy)
    game = Game.start(Table(), [SECRET], own_dice)
    game = game.with_seat(guide.set_strategy(game.seat, ActiveStrategy.start(strategy, House())))
    back = through_the_cookie(app, game)[1]
    assert back == game
    texts = [
        files.read_sentences(io.BytesIO(saved.encode()), "File"),
        files.with_headings(files.as_sentences(text), name="File"),
        files.from_link(files.to_link(saved)),
        files.from_link(files.to_link(strategy.text)),
        back.seat.active_strategy.strategy.text,
    ]
    for stored in texts:
        # This is the text as a browser sends it back.
        opened = files.from_text("\r\n".join(stored.splitlines()))
        assert said(opened)[1:] == said(strategy)[1:]
        assert said(files.from_text(files.to_text(opened)))[1:] == said(strategy)[1:]


@settings(max_examples=40)
@given(WORDS, st.integers(1, 10))
def test_a_phrase_opens_from_the_cookie_and_the_receipt(app, words, times):
    try:
        game = Game.start(Table(), [SECRET]).with_phrase(words * times)
    except Refusal:
        assume(False)
    game = game.roll([SECRET]).cash_out([SECRET])
    assert through_the_cookie(app, game)[1] == game
    receipt = Receipt.of(*game.revealed)
    assert (
        read_receipt("".join(read_text_pieces(io.BytesIO(str(receipt).encode()))).split("\n"))
        == receipt
    )


@pytest.mark.parametrize(
    "text",
    [
        LONGEST + "#",
        "name: Mine\n" + LONGEST + "#",
        "name: Mine # " + "#" * 21_000,
        "name:\n" * 4_000,
    ],
    ids=["plain", "named", "a heading's comment", "many headings"],
)
def test_headings_make_no_more_room_than_their_own(text):
    with pytest.raises(TooLong, match="20,000 characters"):
        files.from_text(text)


def test_the_longest_strategy_goes_through_the_pages(player):
    player.open("/table/strategy")
    assert "bet $10" in player.submit("#strategy-form", text=LONGEST).text("#prompt")
    player.open("/table/strategy")
    assert "bet $10" in player.submit("#strategy-form").text("#prompt")
    player.open("/lab/compare")
    saved = player.submit("#lab-form", text=LONGEST, do="save 0").response.data
    player.submit("#lab-form", do="load", strategy_file=(io.BytesIO(saved), "Mine.txt"))
    link = player.submit("#lab-form", do="share 0")["#shared input"]["value"]
    player.open(f"{link}&sessions=1&rolls=1")
    assert "bet $10" in player.submit(".to-table", do="guide").text("#prompt")


def test_a_stored_cookie_and_link_of_the_longest_strategy_open(player):
    player.client.set_cookie(
        "craps", (FIXTURES / "cookie-longest-strategy.txt").read_text().strip()
    )
    page = player.open("/table")
    assert (page.bankroll, page.text("#prompt")) == (
        999_000,
        "My strategy: bet $10 on the Pass line.",
    )
    assert player.open("/table/strategy").text("textarea").endswith(" " + "#" * 19_984)
    link = (FIXTURES / "strategy-longest.link").read_text().strip()
    assert files.from_text(files.from_link(link)).text.endswith(LONGEST)


TOO_LARGE = {
    "characters": LONGEST + "#",
    "bytes": LONGEST * 10,
    "sentences": "bet $10 on pass\n" * 101,
    "list": f"bet {'1, ' * 51}1 units on pass by hits",
    "words": f"bet {'1, ' * 300}1 units on pass by hits",
    "number": "n runs from 0 to 2,000,000,000\nbet $10 on pass",
    "name": f"name: {'x' * 61}\nbet $10 on pass",
}


@pytest.mark.parametrize("text", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_refusal_over_size_is_never_a_newer_release(player, text):
    player.open("/table")
    player.tap("spot field")
    with player.client.session_transaction() as stored:
        stored["game"] |= {"strategy": [files.to_link(text), None], "memory": [[], [], None]}
    page = player.open("/table")
    assert (page.status, page.bankroll, "#lost-strategy" in page) == (200, 999_000, True)
    assert "#lost-strategy" not in player.tap("roll")
