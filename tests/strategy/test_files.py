import io
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest

from craps_web.strategy import files
from craps_web.strategy.model import StrategyError
from craps_web.strategy.presets import presets
from craps_web.strategy.reading import parse
from tests.support import FIXTURES


def said(strategy):
    """Return a strategy's headings and parsed lines, without their line numbers."""
    lines = (*strategy.bets, *strategy.counters, *strategy.whens)
    return strategy.name, strategy.about, [line[1:] for line in lines]


@pytest.mark.parametrize("preset", presets().values(), ids=presets())
def test_files_and_links_round_trip(preset):
    text = files.to_text(preset.strategy)
    assert text.startswith(f"version: 2\nname: {preset.title}\n")
    saved = io.BytesIO(text.replace("\n", "\r\n").encode("utf-16"))
    assert said(parse(files.read_sentences(saved, "x"))) == said(preset.strategy)
    assert files.to_text(parse(files.from_link(files.to_link(text)))) == text


def test_a_saved_file_and_a_link_hold_only_the_text():
    text = files.to_text(parse("about: A test.\nbet $5 on pass", "Mine"))
    assert text == "version: 2\nname: Mine\nabout: A test.\nbet $5 on pass\n"
    version, data = files.to_link(text).split(".")
    assert (version, zlib.decompress(urlsafe_b64decode(data + "==")).decode()) == ("2", text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("author: Ann\nbet $5 on pass", "line 1: “author” does not fit"),
        ('author = "Ann"\n[[line]]\nbet = "pass"\namount = 5', "no field 'author'"),
    ],
    ids=["version 2", "version 1"],
)
def test_an_unknown_heading_is_refused_by_name(text, message):
    with pytest.raises(StrategyError, match=message):
        files.from_text(text)


def test_damaged_links_are_refused():
    link = files.to_link(presets()["iron-cross"].text)
    bomb = "2." + urlsafe_b64encode(zlib.compress(b"#" * 10**6)).decode()
    for damaged in (link[:-9], "3" + link[1:], "1.é", "", bomb):
        with pytest.raises(StrategyError, match="damaged"):
            files.from_link(damaged)


def test_a_version_1_file_and_link_open_as_sentences():
    text = files.as_sentences((FIXTURES / "strategy-v1.toml").read_text("utf-8"))
    assert files.from_link((FIXTURES / "strategy-v1.link").read_text().strip()) == text
    assert text.splitlines() == [
        "name: Every field",
        "about: A strategy that uses each part of version 1.",
        "bet $10 on come while bets on come under 2",
        "bet max odds on come",
        "# As in version 1, the press on 6 outlasts a seven-out that finds the bet down.",
        "place6 runs from 0 to 2",
        "when 6 wins: place6 goes up by 1",
        "when 6 wins and place6 at least 2: place6 goes to 0",
        "when 6 loses: place6 goes to 0",
        "bet $12, $18 on 6 by place6 while point is on and it is not the point",
        "bet $12, $18 on 6 by place6 while bets on 6 at least 1 and it is not the point",
    ]


def test_a_version_2_file_and_link_open():
    text = (FIXTURES / "strategy-v2.txt").read_text("utf-8")
    assert files.from_link((FIXTURES / "strategy-v2.link").read_text().strip()) == text
    strategy = files.from_text(text)
    assert (strategy.name, len(strategy.bets), len(strategy.whens)) == ("Every sentence", 17, 2)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('bet = "pas"\namount = 5', "line 1: There is no bet called 'pas'"),
        ('bet = "pass"', "line 1: a line needs a bet and an amount"),
        ('bet = "pass"\namount = 2.5', "line 1: check amount. Use whole dollars"),
        ('bet = "pass"\namount = true', "line 1: check amount"),
        ('bet = "pass"\namount = 5\nodd = 2', "no field 'odd'"),
        ('bet = "pass"\namount = 5\nwhen = "now"', "when must be one of"),
        ('bet = "pass"\namount = 5\non_loss = [6]\non_win = [7]', "not both"),
        ('bet = "pass_odds"\namount = 5', "no line of its own"),
        ('bet = "come"\namount = 5\non_win = [10]', "no steps"),
        ('bet = "field"\namount = 5\nodds = 1', "odds go only with"),
        ('bet = "field"\namount = 5\n[[line]]\nbet = "field"\namount = 6', "line 2: Field has"),
        ('bet = __import__("os")', r"damaged version 1 file.*line 2"),
        ("bet = " + "[" * 5000, "damaged version 1 file"),
        ("#" * 30_000, "at most 20,000"),
        ("a." * 9_900 + "a = 1", "at most 400 dots"),
        ("[" + '"#".' * 4_000 + "a]", "at most 400 dots"),
        ('bet = """a"""" # \'\'\'\nb = {' + "'' . " * 500 + "a = 1}", "at most 400 dots"),
        ('bet = "pass"\namount' + ".a" * 400 + " = 1", "check amount"),
        ('bet = "pass"\namount = 0x' + "f" * 5_000, "400 characters in a word"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_in_a_version_1_file_is_named(lines, message):
    with pytest.raises(StrategyError, match=message):
        files.from_text(f"[[line]]\n{lines}")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_a_version_1_file_may_have_any_dots_in_its_strings_and_comments(quote):
    about, comment = "." * 300, "a." * 5_000
    fields = f"bet = 'pass' # {comment}\namount = {quote}5.00{quote}"
    text = f"name = {quote}{about[:60]}{quote}\nabout = {quote}{about}{quote}\n[[line]]\n{fields}"
    assert files.from_text(text).about == about
