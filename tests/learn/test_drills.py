import pytest

from craps_web import House
from craps_web.engine.settle import settle
from craps_web.engine.spots import Bet
from craps_web.errors import Refusal
from craps_web.learn.drills import FAMILIES, ROUND_LENGTH, Drill
from craps_web.learn.payouts import explain_payout, read_winnings
from tests.support import roll_of


@pytest.mark.parametrize(
    ("bet", "point", "faces", "expected"),
    [
        ("place:6 42", 4, "24", "$42 on the 6 is seven units of $6; each pays $7: $49."),
        ("place:8 5", 4, "44", "$5 on the 8 pays 7 to 6: $5.83."),
        (
            "place:9 17",
            4,
            "45",
            "$17 on the 9 is three units of $5 and $2 over; each pays $7: $21. "
            "The odd $2 pays $2.80: $23.80.",
        ),
        ("pass_odds 30", 4, "13", "$30 in odds on the 4 pays 2 to 1: $60."),
        (
            "dont_come_odds:5 45",
            4,
            "34",
            "$45 laid against the 5 is 15 units of $3; each pays $2: $30.",
        ),
        (
            "buy:4 40",
            5,
            "22",
            "$40 on the 4 pays 2 to 1: $80. "
            "The commission, 5% of the stake, is $2. That leaves $78.",
        ),
        (
            "lay:4 80",
            5,
            "34",
            "$80 against the 4 is 40 units of $2; each pays $1: $40. "
            "The commission, 5% of the win, is $2. That leaves $38.",
        ),
        ("hard:8 7", 5, "44", "$7 on the hard 8 pays 9 to 1: $63."),
        (
            "horn 8",
            None,
            "66",
            "$8 on the horn is four bets of $2. The $2 on twelve pays 30 to 1: $60. "
            "The other $6 loses: $54.",
        ),
    ],
)
def test_a_payout_is_explained_as_a_dealer_works_it_out(bet, point, faces, expected):
    spot, stake = bet.split()
    result = settle(Bet(spot, int(stake) * 100), point, roll_of(faces), House())
    assert explain_payout(result, roll_of(faces), House()) == expected


@pytest.mark.parametrize(
    ("spot", "stake", "faces", "ending"),
    [
        ("buy:8", 50, "44", "5% of the stake, is $2.50, rounded down to $2. That leaves $58."),
        ("lay:4", 60, "34", "5% of the win, is $1.50, rounded down to $1. That leaves $29."),
        ("buy:4", 10, "22", "5% of the stake, is $0.50, rounded up to $1. That leaves $19."),
        ("place:8", 5, "44", "pays 7 to 6: $5.83, rounded down to $5."),
        ("place:9", 17, "45", "The odd $2 pays $2.80, rounded down to $2: $23."),
    ],
)
def test_the_explanation_says_where_whole_dollars_round(spot, stake, faces, ending):
    house, roll = House(rounding="dollar"), roll_of(faces)
    assert explain_payout(settle(Bet(spot, stake * 100), 5, roll, house), roll, house).endswith(
        ending
    )


@pytest.mark.parametrize(("rounding", "coin"), [("cent", 1), ("dollar", 100)])
def test_following_the_instructions_for_a_buy_or_lay_gives_its_answer(rounding, coin):
    for seed in range(3):
        for question in Drill("buy-lay", seed, house=House(rounding=rounding)).questions([]):
            assert (
                f"The commission is rounded down to the {rounding} first" in question.instructions
            )
            stake, odds = question.result.bet.stake, question.result.odds
            win = stake * odds.wins / odds.risks
            cut = (win if question.spot.dont else stake) / 20 // coin * coin
            assert question.result.net == win - cut


@pytest.mark.parametrize("rounding", ["cent", "dollar"])
@pytest.mark.parametrize("family", FAMILIES)
def test_every_explanation_ends_on_what_the_engine_pays(family, rounding):
    for seed in range(3):
        for question in Drill(family, seed, house=House(rounding=rounding)).questions([]):
            paid = read_winnings(question.explanation.rpartition(" ")[2].rstrip("."))
            assert paid == question.result.net > 0
            assert rounding == "cent" or paid % 100 == 0


def test_a_round_goes_from_proper_amounts_to_awkward_ones():
    cents = [question.result.net % 100 for question in Drill("place", 1).questions([])]
    assert (any(cents[:13]), any(cents[14:])) == (False, True)


def drawn(family, level):
    return [question for seed in range(2) for question in Drill(family, seed, level).questions([])]


@pytest.mark.parametrize(
    ("level", "units"),
    [("easy", {1, 2, 3, 4, 5}), ("larger", {6, 7, 8, 9, 10, 12, 15, 16, 20, 25})],
)
def test_a_chosen_level_holds_for_the_whole_round(level, units):
    asked = drawn("place", level)
    assert {q.result.bet.stake / (600 if q.number in (6, 8) else 500) for q in asked} == units


def test_an_easy_lay_is_staked_to_win_so_many_twenties():
    lays = [q for q in drawn("buy-lay", "easy") if q.spot.dont]
    to_win_20 = {4: 4000, 5: 3000, 6: 2400, 8: 2400, 9: 3000, 10: 4000}
    assert {q.number for q in lays} == to_win_20.keys()
    assert {q.result.bet.stake / to_win_20[q.number] for q in lays} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("level", ["easy", "awkward"])
def test_a_split_bet_has_whole_dollars_on_each_part(level):
    assert {q.result.bet.stake / len(q.spot.parts) % 100 for q in drawn("split", level)} == {0}


def test_a_seed_gives_the_same_questions_as_in_earlier_releases():
    asked = [question.result.bet for question in Drill("place", 1).questions([])]
    assert [(bet.spot, bet.stake) for bet in asked[:2]] == [("place:4", 2_500), ("place:9", 1_000)]


def test_a_miss_comes_back_and_is_a_weak_spot():
    drill, marks = Drill("mixed", 5), [True, False, True, True, True, False]
    asked = drill.questions(marks)
    assert (len(asked), asked[:5]) == (ROUND_LENGTH, drill.questions([])[:5])
    assert asked[1] == asked[5] == asked[9]
    assert drill.weak_spots(marks) == [(asked[1].label, 2, asked[1])]


def test_the_worst_weak_spot_comes_first():
    drill, marks = Drill("mixed", 5), [False, False, True, True, True, False]
    once, twice = drill.questions(marks)[:2]
    assert drill.weak_spots(marks) == [(twice.label, 2, twice), (once.label, 1, once)]


@pytest.mark.parametrize(
    ("misses", "length"),
    [({15}, 20), ({16}, 21), ({19}, 21), ({14, 15, 17, 18}, 22), ({19, 20}, 21), (range(99), 24)],
)
def test_every_miss_of_the_twenty_comes_back_and_changes_nothing_asked(misses, length):
    drill, asked, marks = Drill("odds", 2), [], []
    while len(marks) < len(questions := drill.questions(marks)):
        asked.append(questions[len(marks)])
        marks.append(len(marks) not in misses)
    assert (asked, len(asked)) == (questions, length)
    assert all(asked[n] in asked[n + 1 : n + 5] for n in misses if n < ROUND_LENGTH)


@pytest.mark.parametrize(
    ("text", "cents"),
    [("49", 4900), (" $49.00 ", 4900), ("5.8", 580), ("5,83", 583), ("1,050", 105_000), (".5", 50)],
)
def test_winnings_as_people_type_them(text, cents):
    assert read_winnings(text) == cents


@pytest.mark.parametrize("text", ["", "$", "x", "-5", "5.833", "1e3", "9" * 50, "4 9"])
def test_text_that_is_not_an_amount_is_refused(text):
    with pytest.raises(Refusal, match="in dollars"):
        read_winnings(text)


@pytest.mark.parametrize(
    ("family", "rate"),
    [("odds", "2 to 1"), ("buy-lay", "less 5% of the"), ("split", "Eleven: 15 to 1")],
)
def test_a_question_can_show_its_payout_ratio(family, rate):
    assert rate in Drill(family, 1).questions([])[0].rate
