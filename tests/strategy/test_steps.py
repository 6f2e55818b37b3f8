"""The sentences `on each hit` and `on any hit`, checked against stakes worked out by hand."""

import pickle

import pytest

from craps_web import House
from craps_web.strategy import grammar
from craps_web.strategy.amounts import SCALE, Amount
from craps_web.strategy.ladder import Step, StepKind
from craps_web.strategy.model import StrategyError, TooLong
from craps_web.strategy.player import player_for
from craps_web.strategy.reading import parse
from craps_web.strategy.steps import HitSteps, hit_steps
from tests.strategy.test_player import stakes_by_roll

#: A roll for each total. The tests set the point with a 10, and then roll other numbers.
FACES = {"2": "11", "4": "13", "5": "23", "6": "24", "7": "34", "8": "35", "9": "45", "10": "46"}


def stakes_after(text, totals, *spots, **table):
    """Set the point to 10, and return the dollars on the spots after each of the totals."""
    faces = " ".join(FACES[total] for total in f"10 {totals} 2".split())
    before_each_roll = stakes_by_roll(text, faces, **table)[2:]
    return " ".join(
        "/".join(str(stakes.get(spot, 0)) for spot in spots) for stakes in before_each_roll
    )


@pytest.mark.parametrize("each_or_any", ["each", "any"])
@pytest.mark.parametrize(
    ("steps", "dollars"),
    [
        # After the last step, the player collects.
        ("collect", "30 30 30 30"),
        ("same bet, press $6", "30 36 36 36"),
        ("press $6", "36 36 36 36"),
        ("press 1 unit", "42 42 42 42"),
        ("half press", "48 48 48 48"),
        ("full press", "60 60 60 60"),
        ("power press", "66 66 66 66"),
        ("go to $18", "18 18 18 18"),
        ("go to 2 units", "24 24 24 24"),
        ("down", "0 0 0 0"),
        ("full press, down, go to $18", "60 0 0 0"),
        ("repeat collect, down", "30 0 0 0"),
        ("repeat half press", "48 78 126 198"),
        ("repeat full press", "60 126 270 582"),
        ("repeat power press", "66 144 312 678"),
        ("collect, then repeat press $6, press $12", "30 36 48 54"),
        ("full press, go to $12, then repeat press $6", "60 12 18 24"),
        # Each later round starts from $12, and not from the $30 of the `bet` line.
        ("repeat press $6, go to $12, collect", "36 12 12 18"),
    ],
)
def test_each_step_on_a_30_dollar_six(each_or_any, steps, dollars):
    text = f"bet $30 on 6\non {each_or_any} hit of 6: {steps}"
    assert stakes_after(text, "6 6 6 6", "place:6") == dollars


@pytest.mark.parametrize(
    ("bet", "step", "dollars"),
    [
        ("$10 on 5", "half press", 15),  # $17 is nearer to $15 than to $20.
        ("$25 on 5", "half press", 45),  # $42.50 is a tie.
        ("$1 on 5", "half press", 5),  # $1.70 is nearest to nothing.
        ("$25 on 5", "power press", 60),  # $60 needs no rounding.
        ("$10 on 6", "full press", 18),
        # $25 on Buy 4 wins $48.75, and $20 on Buy 5 wins $29.
        ("$25 on buy 4", "half press", 50),
        ("$25 on buy 4", "full press", 70),
        ("$25 on buy 4", "power press", 75),
        ("$20 on buy 5", "half press", 35),
        ("$20 on buy 5", "full press", 45),
        ("$20 on buy 5", "power press", 50),
        # The unit is $7.
        ("$25 on buy 4", "press 1 unit", 35),
        ("$25 on buy 4", "go to 3 units", 25),
        ("$25 on 5", "press 1 unit", 35),
        ("$25 on 5", "go to 3 units", 21),
        ("$25 on 5", "go to 3 proper units", 25),
    ],
)
def test_steps_round_to_proper_stakes_and_buy_bets_to_five_dollars(bet, step, dollars):
    where = bet.partition(" on ")[2]
    spot = where.replace(" ", ":") if "buy" in where else f"place:{where}"
    text = f"bet {bet}\non each hit of {where}: {step}"
    assert stakes_after(text, where[-1], spot, unit=700) == str(dollars)


@pytest.mark.parametrize(
    ("sentence", "totals", "five_and_six"),
    [
        ("each hit of inside: collect, press $22", "5 6 6 5", "10/12 10/12 10/18 15/18"),
        ("any hit of inside: collect, press $22", "5 6 6 5", "10/12 10/18 10/18 10/18"),
        ("each hit of inside: go to $22, down", "6 6 5", "10/6 10/0 5/0"),
        ("any hit of inside: press $22, go to $22, down", "5 8 9", "15/12 5/6 0/0"),
        ("any hit of inside: repeat press 1 unit", "5 6 8", "20/12 20/24 20/24"),
        ("any hit of 5, 6: collect, go to $30", "8 5 9 6", "10/12 10/12 10/12 30/30"),
        (
            "any hit of inside: go to $66, then repeat collect, press $22",
            "9 5 6 6 5",
            "15/18 15/18 15/24 15/24 20/24",
        ),
        # A seven-out starts the steps again, but a 7 on the come-out, with the bets off, does not.
        (
            "each hit of inside: press $22, down",
            "5 6 6 7 4 6",
            "15/12 15/18 15/0 10/12 10/12 10/18",
        ),
        ("any hit of inside: press $22, down", "5 10 7 4 6", "15/12 15/12 15/12 15/12 0/0"),
    ],
)
def test_each_number_counts_its_own_hits_or_all_share_a_count(sentence, totals, five_and_six):
    text = f"bet $44 inside\non {sentence}"
    assert stakes_after(text, totals, "place:5", "place:6") == five_and_six


@pytest.mark.parametrize(
    ("each_or_any", "six_and_eight"),
    [
        ("each", "18/12 18/18 18/18 12/18 12/18 12/24"),
        ("any", "18/12 18/18 18/18 12/12 12/12 12/18"),
    ],
)
def test_a_loss_restarts_the_steps_that_count_that_spot(each_or_any, six_and_eight):
    text = f"bet $12 on 6 working\nbet $12 on 8\non {each_or_any} hit of 6, 8: press $6, press $6"
    assert stakes_after(text, "6 8 10 7 4 8", "place:6", "place:8") == six_and_eight


def test_two_wins_on_one_roll_are_one_hit_that_presses_both():
    text = "bet $20 on 4, buy 4\non any hit of 4, buy 4: press $5, collect, press $10"
    assert stakes_after(text, "4 4 4", "place:4", "buy:4") == "25/25 25/25 35/35"


def test_the_bet_lines_still_decide_whether_there_is_a_bet():
    text = """bet $12 on 6
    bet $24 on 6 while rolls at least 3
    bet $12 on 8 while hits at least 3
    on any hit of 6, 8: press $6, go to $60"""
    assert stakes_after(text, "6 2 6 6", "place:6", "place:8") == "18/0 30/0 60/0 60/60"


def test_presses_stop_at_the_largest_proper_stake_within_the_maximum():
    text = "bet $30 on 6\non each hit of 6: repeat full press"
    assert stakes_after(text, "6 6 6", "place:6", maximum=10_000) == "60 96 96"
    text = "bet $100 on 6\non each hit of 6: press $6"
    assert stakes_after(text, "6", "place:6", maximum=10_000) == "100"
    text = "bet $25 on buy 4\non each hit of buy 4: power press"
    assert stakes_after(text, "4", "buy:4", maximum=6_400) == "60"


def test_presses_stop_after_50_unless_a_step_sets_the_stake():
    def last_stakes(steps, hits):
        text = f"bet $6 on 6\non each hit of 6: {steps}"
        return stakes_after(text, "6 " * hits, "place:6").split()[-3:]

    assert last_stakes("repeat press $6, press $12", 51) == ["444", "456", "456"]
    assert last_stakes("repeat press $6, press $6, go to $6", 81) == ["12", "18", "6"]


def test_a_sentence_is_read_as_a_record_of_what_was_written():
    def record(sentence):
        return hit_steps(grammar.parse(sentence, ()))

    inside = ("place:5", "place:6", "place:8", "place:9")
    assert record(
        "on any hit of inside: go to $66, then repeat same bet, press 1 unit"
    ) == HitSteps(
        is_shared=True,
        spots=inside,
        group="inside",
        first=(Step(StepKind.GO_TO, Amount(cents=6_600)),),
        repeated=(Step(StepKind.COLLECT), Step(StepKind.PRESS, Amount(units=SCALE))),
    )
    assert record("on each hit of buy 4, 10: down, half press") == HitSteps(
        False, ("buy:4", "buy:10"), "", (Step(StepKind.DOWN), Step(StepKind.HALF_PRESS))
    )
    strategy = parse("bet $30 on 6, 8\nOn any hit of the 6 and 8: collect, then repeat press $6.")
    assert pickle.loads(pickle.dumps(strategy)) == strategy


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("on each hit of field: collect", "are for place and buy bets, not Field"),
        ("on each hit of 4: collect", "no line above this one bets Place 4"),
        ("press 6 fully\non each hit of 6: down", "Place 6 is pressed already"),
        ("on any hit of 6, 8: down\npress 6 fully", "Place 6 is pressed already"),
        ("on each hit of inside: press $20", "$20 does not divide among 5, 6, 8 and 9"),
        ("on each hit of 6: press $0", "“press” needs an amount above zero"),
        ("on each hit of 6: go to nothing", "For none, write “down”"),
        ("on each hit of 6: go to $6", "Place 6 needs at least $10"),
        ("on any hit of inside: go to $22", "Try $44 inside"),
        ("on each hit of 6: collect, then repeat go to $600", "Place 6 stops at $500"),
    ],
)
def test_a_mistake_is_reported_on_the_last_line(lines, message):
    text = f"bet $44 inside\nbet $10 on field\n{lines}"
    with pytest.raises(StrategyError) as refusal:
        player_for(parse(text), House(minimum=1_000, maximum=50_000))
    (mistake,) = refusal.value.mistakes
    assert mistake.line == len(text.splitlines())
    assert message in mistake.message


def test_a_sentence_has_at_most_50_steps():
    start = "bet $6 on 6\non each hit of 6: " + "collect, " * 49
    parse(f"{start}then repeat down")
    with pytest.raises(TooLong):
        parse(f"{start}then repeat collect, down")


@pytest.mark.parametrize(
    "word", ["hit", "collect", "same", "half", "full", "power", "go", "then", "repeat", "each"]
)
def test_a_counter_may_be_named_with_a_word_of_the_steps(word):
    counting = f"""{word} runs from 1 to 3
    bet $5 times {word} on 5 while {word} under 3
    when 6 wins and {word} at least 1: {word} goes up by {word}
    bet $12 on 6
    """
    assert stakes_after(counting, "6 6", "place:5") == "10 0"
    steps = "same bet, half press, full press, power press, then repeat collect, go to $6"
    assert stakes_after(f"{counting}on each hit of 6: {steps}", "6 6", "place:5", "place:6") == (
        "10/12 0/18"
    )
