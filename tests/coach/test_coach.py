import pytest

from craps_web import House
from craps_web.coach import advice, calls
from craps_web.coach.lessons import describe_bet
from craps_web.engine.dice import ROLLS
from tests.support import play, roll_of


@pytest.mark.parametrize(
    ("steps", "faces", "sentence"),
    [
        ("roll 2 2, bet place:6 12", "24", "Place 6: $12 at 7 to 6 pays $14"),
        ("bet lay:4 40", "34", "Lay 4: $40 at 1 to 2 pays $20, less $1 commission: $19"),
        ("bet place:6 12", "34", "Place 6: $12 was off and stays up"),
        ("bet dont_pass 5", "66", "Don't pass: $5 pushes and comes back"),
        ("bet horn 4", "66", "Horn: $4 at 27 to 4 pays $27"),
        ("bet field 5", "34", "Field: $5 loses"),
    ],
)
def test_the_account_shows_its_arithmetic(steps, faces, sentence):
    _, outcome = play(steps).roll(roll_of(faces))
    assert [calls.account(result) for result in outcome.results] == [sentence]


def test_prospects_are_what_the_rolls_then_do():
    table = play("bet pass 10, roll 2 2, bet hard:8 5, bet place:8 12, bet horn 4, bet hop:1-6 1")
    for total, _, worst, best in advice.prospects(table):
        nets = [table.roll(roll)[1].net for roll in ROLLS if roll.total == total]
        assert (worst, best) == (min(nets), max(nets))


def test_lessons_follow_the_house():
    assert describe_bet("field", House(triple_12=True)).pays.endswith("3 to 1 on 12")
    assert "7 wins and nothing loses" in describe_bet("pass", House(crapless=True)).wins
    assert (
        "Off on the come-out" not in describe_bet("hard:6", House(hardways_on_come_out=True)).wins
    )
    assert describe_bet("come:6", House()).edge == describe_bet("come", House()).edge
