"""Everyday wordings are either understood, or refused with a message that names the fault."""

import re

import pytest

from craps_web.engine.house import CASINO_RULES
from craps_web.strategy import grammar, spellings
from craps_web.strategy.files import from_text
from craps_web.strategy.model import StrategyError
from craps_web.strategy.reading import parse
from tests.support import ROOT

START = "n runs from 0 to 3\nbet $12 on 5, 6, 8, 9\n"


def meaning(line):
    strategy = parse(START + line)
    return [bet._replace(line=0) for bet in strategy.bets], strategy.whens


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("$10 on the pass line", "bet $10 on pass"),
        ("Ten dollars on the line with full odds", "bet $10 on pass\nbet max odds on pass"),
        ("bet $5 on come and take double odds", "bet $5 on come\nbet 2x odds on come"),
        ("place the 6 and 8 for $12 each", "bet $12 on 6, 8"),
        ("place the six and eight for twenty-four dollars each", "bet $24 on 6, 8"),
        ("bet two thousand five hundred and ten dollars on any seven", "bet $2510 on any seven"),
        ("place $30 each on 6 and 8 until 2 hits", "bet $30 on 6, 8 while hits under 2"),
        (
            "place 6 and 8 for $30, take them down after two hits",
            "bet $30 on 6, 8 while hits under 2",
        ),
        (
            "bet a unit on 6 if the point is on until the third hit",
            "bet 1 unit on 6 while point is on and hits under 3",
        ),
        ("$12 six and eight", "bet $12 on 6, 8"),
        ("place the inside for $44", "bet $44 inside"),
        ("place the inside for $22 each", "bet $22 on 5, 6, 8, 9"),
        ("buy the 4 and 10 for $25 each", "bet $25 on buy 4, buy 10"),
        ("lay $41 on the 4", "bet $41 on lay 4"),
        ("bet $1 on hop 1-6, 2-5", "bet $1 on hop 1-6, hop 2-5"),
        ("$1 on the hardways", "bet $1 on hard 4, hard 6, hard 8, hard 10"),
        ("$1 on yo on the come-out", "bet $1 on prop 11 while point is off"),
        ("bet $5 in the field every roll", "bet $5 on field"),
        ("bet $6 on 6 unless it is the point", "bet $6 on 6 while it is not the point"),
        ("bet $6 on 6 while my profit is less than $50", "bet $6 on 6 while profit under $50"),
        ("place 6 and 8 for $12 except the point", "bet $12 on 6, 8 while it is not the point"),
        ("bet $6 on 6 unless profit over $50", "bet $6 on 6 while profit at most $50"),
        ("bet $6 on 6 unless hits is less than 2", "bet $6 on 6 while hits at least 2"),
        ("bet $6 on 6 while hits > 2", "bet $6 on 6 while hits at least 3"),
        ("bet $6 on 6 while last roll was a 2 or 12", "bet $6 on 6 while last roll is 2, 12"),
        ("press the 6 and 8 one unit after each hit", "press 6, 8 by 1 unit"),
        ("full press the 6 up to $96", "press 6 fully up to $96"),
        ("take the 6 and 8 down after two hits", "take down 6, 8 while hits at least 2"),
        ("take the pass odds down", "take down odds on pass"),
        ("if a hard eight is rolled: n goes up by one", "when 4-4 rolls: n goes up by 1"),
    ],
)
def test_an_everyday_wording_gives_the_same_strategy(typed, usual):
    assert meaning(typed) == meaning(usual)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("First hit, press the 6", "“First” does not fit at the start"),
        ("press 6 by $6 After two hits", "“After” does not fit after “$6”"),
        ("Buy the 4 for $20 twice", "“twice” does not fit after “$20”"),
        ("place the Six and for $12", "the sentence stops after “and”"),
        ("\x1b[1mbet $5 on 6", "an invisible character does not fit at the start"),
        ("bet Ten on the line", "“Ten” needs “$”"),
        ("$5 on hard Five", "there is no bet “hard Five”"),
        ("$5 on hard six and five", "there is no hard bet “five”"),
        ("bet Double odds on 6 while hits > ten bucks", "“hits” is a count"),
        ("on each hit of six: Go To zero dollars", "“Go To” needs an amount"),
        ("bet $5 on field while proft under $5", "Did you mean “profit”"),
        ("Stop when I'm up $100", "Set “Leave when up by”"),
        ("bet $5 on field while my bankroll is over $100", "Use “profit”"),
    ],
)
def test_a_refusal_names_the_fault_in_the_players_words(typed, message):
    with pytest.raises(StrategyError, match=re.escape(message)):
        parse(START + typed)


@pytest.mark.parametrize(
    "typed",
    [
        "bet $30 on pass when field loses",
        "double the 6 after two losses",
        "place 6 and 8, take the 8 down after two hits",
        "bet $5 on field until a 7 rolls",
        "bet $5 on hardways, 6",
        "bet $5 on come when I lose",
        "set $5 on pass",
        "bet $10 on pass, add $5 after each win",
        "bet $6 on 6 unless hits over 2 or point is 6",
        "two come bets with odds",
        "bet $6 on 6 until 2 hits or point is 6",
        "bet $5 on field while pocket under $5",
    ],
)
def test_nothing_is_suggested_that_would_change_the_meaning(typed):
    with pytest.raises(StrategyError) as refusal:
        parse(START + typed)
    assert not re.search("“(bet|press|take) |Did you mean", str(refusal.value))


def test_any_word_that_is_not_reserved_can_name_a_counter():
    text = """N runs from 0 to 3
    bet $5, $6 times N on 6 by N while N under N and N at least 1 and point is 6 or 8
    bet $5, $6 on pass by N
    when 6 wins and N under 2: N goes up by N; N goes to 1"""
    patterns = " ".join(regex.pattern for regex, _ in spellings._WORDING_RULES).replace("\\b", " ")
    words = {*grammar.keywords(), *re.findall("[a-z]{1,12}", patterns)} - grammar.RESERVED
    words = {word for word in words if word.isidentifier()} - {"the", "dont"}
    assert words > {"profit", "press", "two", "until", "each", "a"}
    usual = parse(text.replace("N", "n"))
    for word in words:
        found = parse(text.replace("N", word))
        lines = repr((found.bets, found.whens)).replace(f"name='{word}'", "name='n'")
        assert lines == repr((usual.bets, usual.whens)), word


def test_a_word_that_is_a_counters_name_still_works_where_no_counter_fits():
    text = "press runs from 0 to 1\nset runs from 0 to 1\nbet $6 on 6\npress 6 fully\n"
    strategy = parse(text + "when point is set: set goes to press")
    assert (bool(strategy.bets[0].pressed), len(strategy.whens)) == (True, 1)


def test_all_mistakes_are_reported_at_once_except_those_caused_by_another():
    text = """bet $10 on pass
    n runs from 3 to 0
    bet $15 times n on field
    bet $18 on sixx
    press 6 by $6
    version: 9
    bet $44 inside
    bet $15 on come
    when 13 rolls: n goes to 0"""
    with pytest.raises(StrategyError) as refusal:
        from_text(text, "Mine", CASINO_RULES)
    assert re.findall(r"^Mine, line (\d): ", str(refusal.value), re.M) == list("124679")


def test_the_examples_in_the_pages_help_make_one_strategy():
    page = (ROOT / "templates/lab/grammar.html").read_text("utf-8")
    calls = re.findall(r"\{\{ examples\((.*?)\) \}\}", page, re.DOTALL)
    lines = [line for call in calls for line in re.findall('"(.*?)"', call)]
    assert len(lines) > 8
    assert parse("\n".join(lines)).bets
    assert [word for word in grammar.keywords() if word not in page.lower()] == []
