"""The syntax of the language, and its messages for mistakes and warnings."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_web import House
from craps_web.engine.spots import SPOTS
from craps_web.strategy.grammar import keywords
from craps_web.strategy.lint import warnings, warns_of_stopping
from craps_web.strategy.model import StrategyError
from craps_web.strategy.phrases import spot_in_words
from craps_web.strategy.reading import parse

PREAMBLE = "n runs from 0 to 3\nbet $5 on pass\n"


@pytest.mark.parametrize(
    ("other", "usual"),
    [
        ("  BET $1,000 On Don’t  Pass. # why not", "bet $1000 on don't pass"),
        ("bet $5 on dont come, dont_pass", "bet $5 on don't come, don't pass"),
        ("bet $6 on the 6 and the 8", "bet $6 on place 6, place:8"),
        ("bet $6,$12 on 5, 6, and 8 by hits", "bet $6, $12 on 5,6,8 by hits"),
        ("bet $5 on buy 4, 10", "bet $5 on buy 4, buy 10"),
        ("bet $2 on C & E, hop 3-1", "bet $2 on c and e and hop 1-3"),
        ("bet 1, 2, .5 units on the pass line by n", "bet 1 unit, 2 units, 0.5 unit on pass by n"),
        ("Place $18 on the 6", "bet $18 on 6"),
        ("bet $30 on the pass line odds", "bet $30 odds on pass"),
        ("take double odds on come", "bet 2x odds on come"),
        ("lay full odds on don't pass", "bet max odds on don't pass"),
        ("bet $66 on inside", "bet $66 inside"),
        ("bet 2 × odds on pass", "bet 2x odds on pass"),
        ("when inside wins: n goes to −1", "when 5, 6, 8 and 9 win: n goes to -1"),
        ("when seven out: n goes to 0;n goes up by 1", "when 7-out : n goes to 0 ; n goes up by 1"),
        (
            "when 2 or 12 rolls and point is 6 or 8: n goes to 0",
            "when 2, 12 roll and point is 6, 8: n goes to 0",
        ),
    ],
)
def test_other_spellings(other, usual):
    first, second = parse(PREAMBLE + other), parse(PREAMBLE + usual)
    assert (first.bets, first.whens) == (second.bets, second.whens)


def test_every_spot_has_a_name():
    for name, spot in SPOTS.items():
        if not spot.behind and not spot.has_traveled:
            assert [bet.spot for bet in parse(f"bet $1 on {spot_in_words(name)}, {name}").bets] == [
                name
            ]


@pytest.mark.parametrize(
    "name", ["x", "c", "e", "win", "unit", "line", "step_2", "größe", "passes"]
)
def test_a_counter_may_have_any_name_that_is_not_reserved(name):
    text = f"bet 2x odds times {name} on pass by {name} while {name} under 2\n"
    text += f"when pass wins: {name} goes up by {name}\n{name} runs from 0 to 2"
    assert parse(text).bets[0].by.name == name


def test_headings():
    strategy = parse("\ufeffVersion: 2\r\n\r\nNAME: Plan #2  # mine\rabout: Mr. É's.\nbet $1 on 5")
    assert (strategy.name, strategy.about, strategy.bets[0].line) == ("Plan #2", "Mr. É's.", 5)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bet $5 on pas", "“pas” does not fit after “on”. Did you mean “pass”. Expected .*“field”"),
        ("bett $5 on pass", "“bett” .* mean “bet”. Expected “bet”, “on”, “press”, “take”, “when”"),
        ("bet $5 fire", "“fire” .* Expected .*“on”"),
        ("bet $5 on", "stops after “on”"),
        ("bet $5 on pass whlie point is on", "“whlie”.*mean “while”"),
        ("bet $5 on pass while pont is on", "“pont”.*mean “point”"),
        ("bet $5, $6 on pass by hitz", "“hitz”.*mean “hits”"),
        ("bet $5, $6 on pass by nn", "“nn”.*mean “n”"),
        ("bet $5, $6 on pass by level", "“level runs from 0 to 5”"),
        ("m run from 0 to 2", "“run”.*mean “runs”"),
        ("when pass wins n goes to 0", "“n” .* Expected “:” or “and”"),
        ("when pass wins: hits goes to 0", "“hits” .* Expected a counter"),
        ("__import__('os')", "“__import__” does not fit"),
        ("bet 5 on pass", "“5” needs “\\$”"),
        ("bet $2.50 on pass", "not whole dollars"),
        ("bet $1.000 on pass", "not whole dollars"),
        ("bet -1 units on pass", "below zero"),
        ("bet $" + "9" * 5_000 + " on pass", "too large"),
        ("bet $5, $6 on pass", "needs “by”"),
        ("bet 2x on pass", "“2x” needs “odds”"),
        ("bet max odds on field", "not Field"),
        ("bet $5 on field working", "“working” does not go with Field"),
        ("bet $60 inside", "\\$60 does not divide among 5, 6, 8 and 9. Try \\$44 or \\$66"),
        ("bet $5 on inside, 4", "a line of their own"),
        ("bet $5 on hard 5", "no bet “hard 5”. Expected 4, 6, 8 or 10"),
        ("bet $5 on 7", "“any seven”"),
        ("bet $1 on 12", "one-roll bet “prop 12”"),
        ("when 11 wins: n goes to 0", "one-roll bet “prop 11”"),
        ("bet $5 on come 6", "only a roll can move"),
        ("bet $5, $6 on come by own wins", "come bets have no count of own wins"),
        ("bet $5 on field while it is the point", "Field has none"),
        ("bet $5 on 5 while point is 7", "“7” is not a point"),
        ("when 13 rolls: n goes to 0", "“13” is not a total"),
        ("when any roll and own wins under 1: n goes to 0", "own wins refers to the bet"),
        ("when any roll and it is covered: n goes to 0", "this condition refers to the bet"),
        ("when any roll: n goes to 1.5", "not a whole number"),
        ("hits runs from 0 to 2", "“hits” is a word of the language"),
        ("n runs from 0 to 2", "already, on line 1"),
        ("m runs from 2 to 0", "lower number first"),
        ("m runs from 0 to 2 starting at 3", "outside 0 to 2"),
        ("bet $4 on field", "at least \\$5"),
        ("bet $200 times n on field", "stops at \\$500"),
        ("bet " + "$5, " * 50 + "$5 on 5 by hits", "at most 50 items"),
        ("version: 3", "newer release"),
        ("name: " + "x" * 61, "at most 60"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_its_line_and_word(line, message):
    with pytest.raises(StrategyError, match=f"^Mine, line 3: .*{message}"):
        warnings(parse(PREAMBLE + line, "Mine"), House(minimum=500, maximum=50_000))


@pytest.mark.parametrize(
    ("line", "fits", "too_far", "message"),
    [
        ("bet $250 times n on field while n under {}", 3, 4, "stops at \\$500"),
        ("bet $2 times n on field while n at least {}", 3, 2, "at least \\$5"),
    ],
)
def test_a_condition_on_the_multiplier_limits_the_stake(line, fits, too_far, message):
    text, house = (
        f"{PREAMBLE}{line}\nwhen any roll: n goes up by 1",
        House(minimum=500, maximum=50_000),
    )
    assert warnings(parse(text.format(fits)), house) == []
    with pytest.raises(StrategyError, match=f"line 3: .*{message}"):
        warnings(parse(text.format(too_far)), house)


@pytest.mark.parametrize(
    ("text", "message"),
    [("# none", "makes no bet"), ("bet $1 on 5\n" * 101, "line 101"), (" " * 20_001, "20,000")],
    ids=["empty", "sentences", "characters"],
)
def test_the_limits_on_length(text, message):
    with pytest.raises(StrategyError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("bet $5 on 5 while point is on and point is off", "never true"),
        ("bet $5 on 5 while hits under 2 and hits at least 2", "never true"),
        ("bet $5 on field while hits at least 1", "never true"),
        ("bet $5 on 5 while n at least 1", "never true"),
        ("bet $5 on 5 while point is 2", "never true"),
        ("bet $5 on 5 while bets on pass at least 2", "never true"),
        ("bet $5 on come while point is off", "Come is closed"),
        ("bet $5 on fire while point is on", "Fire is closed"),
        ("bet 2x odds on pass while point is off", "closed"),
        ("bet 2x odds on come", "no line makes the bet"),
        ("bet $5 on 5 while point is on\nbet $6 on 5, 9", "line 4 always overrules"),
        ("when field wins: n goes to 1", "no line makes the bet"),
        ("when seven-out and point is on: n goes to 1", "after the roll"),
        ("bet $10, nothing on field by own losses", "stops betting Field for good"),
        ("bet $10 on field while own wins under 3", "own wins at 3"),
        ("bet nothing, $6 on 6 by own wins", "own wins at 0"),
        ("bet $1 on hard 8, take it down after a hit", "counts hits, .* no line makes such a bet"),
    ],
)
def test_a_useless_line_gets_a_warning(lines, message):
    (warning,) = warnings(parse(PREAMBLE + lines), House())
    assert re.match(f"Line 3 .*{message}", warning)
    assert warns_of_stopping(parse(PREAMBLE + lines), House()) == ("for good" in warning)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("take down 6, 9, 10 after 1 hit", "names Place 9 and Place 10, which no line ever bets"),
        ("take down 6, hard 8 after 1 hit", "names Hard 8,"),
        ("take down 4, 6 after 1 hit", "names Place 4,"),
        ("press 4, 6 fully", "names Place 4,"),
        ("on any hit of 4, 6: collect, down", "names Place 4,"),
        ("take down across after 1 hit", None),
        ("take down don't come 6, 8", None),
        ("press 6 by $5", "takes Place 6 to \\$17, .* multiple of \\$6"),
        ("press 8 by $6", "takes Place 8 to \\$16"),
        ("press 8 by $2", "takes Place 8 to \\$14"),
        ("press 8 by $2 up to $12", None),
        ("press 6 by 1 unit", None),
        ("press 8 fully", None),
        ("on each hit of 6: collect, go to $20", "takes Place 6 to \\$20"),
        ("on each hit of 6: press $6, then repeat press $3", "takes Place 6 to \\$21"),
        ("on each hit of 8: press $2, press $6, half press, go to $18", None),
        ("on each hit of 8: full press, press $6", None),
    ],
)
def test_a_press_or_take_down_is_checked_against_the_bets(line, warning):
    bets = "bet $12 on 6\nbet $10 on 8, don't come\nbet nothing on 4\n"
    found = " ".join(warnings(parse(bets + line), House()))
    assert re.match(f"Line 4 {warning}", found) if warning else not found


def test_a_place_bet_that_comes_back_with_the_next_shooter_gets_no_warning():
    assert warnings(parse("bet $6, nothing on 6 by own wins"), House()) == []


WORDS = [*keywords(), "n", "$5", "$0", "2x", "0", "6", "12", "-1", "1.5", "1-3", "0-9", "\n", "é"]
SENTENCES = [
    "bet $5 , 1 units , again times n on 6 , hard 8 working by own wins while it is not covered",
    "bet max odds on come 6 while covered of 6 , inside at least n and point is 6 , 8",
    "when 2 , 3 rolls and bets on pass under 1 : n goes up by result ; n goes to 0",
    "m runs from 0 to 5 starting at 1",
    "bet $5 on come with 2x odds",
    "bet $5 on come while shooter profit over -1 units or last roll is not 2 , 3",
    "take down don't come 6 , 8 while it is not 6 , 8 or profit at most $5",
    "press pass by 1 proper units up to $30",
    "when each come loses and point is not 6 : n goes to 0",
    "when hard 6 , 1-3 rolls : n goes to 0",
]


@given(st.sampled_from(SENTENCES), st.sampled_from(WORDS))
def test_any_word_in_any_place_is_played_or_refused(sentence, word):
    words = sentence.split()
    played = 0
    for index in range(len(words) + 1):
        try:
            warnings(
                parse(PREAMBLE + " ".join([*words[:index], word, *words[index + 1 :]])), House()
            )
            played += 1
        except StrategyError as error:
            assert error.mistakes[0].line >= 3  # noqa: PT017
    assert played < len(words)
