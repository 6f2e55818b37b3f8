import pytest

from craps_web import House, Roll, Table
from craps_web.engine.line import Verdict, decide
from craps_web.engine.money import NegativeAmount, dollars, parse_dollars

# A letter for each total from 2 to 12: Win, Lose, Point set, or nothing.
RULE = {
    None: "LLPPPWPPPWL",
    4: "..W..L.....",
    5: "...W.L.....",
    6: "....WL.....",
    8: ".....LW....",
    9: ".....L.W...",
    10: ".....L..W..",
}


@pytest.mark.parametrize("point", RULE)
def test_every_total_at_every_point(point):
    for total, letter in enumerate(RULE[point], start=2):
        verdict, after = decide(point, total)
        assert (verdict.won, verdict.lost) == (letter == "W", letter == "L")
        assert after == {"P": total, ".": point}.get(letter)


def test_at_a_crapless_table_only_seven_decides_a_come_out():
    for total in range(2, 13):
        expected = (Verdict.NATURAL, None) if total == 7 else (Verdict.POINT_SET, total)
        assert decide(None, total, crapless=True) == expected


@pytest.mark.parametrize("faces", [(0, 1), (1, 7), (1.0, 2), (True, 2), ("1", 2), (None, 2)])
def test_impossible_rolls(faces):
    with pytest.raises(ValueError, match="1 to 6"):
        Roll(*faces)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"odds": "7x"}, "odds"),
        ({"crapless": 1}, "crapless"),
        ({"minimum": 150}, "whole dollars"),
        ({"minimum": 0}, "whole dollars"),
        ({"maximum": 1e6}, "whole dollars"),
        ({"minimum": 500, "maximum": 100}, "above"),
    ],
)
def test_impossible_houses(rules, named):
    with pytest.raises(ValueError, match=named):
        House(**rules)


@pytest.mark.parametrize("bankroll", [-1, 10.0, "10"])
def test_impossible_bankrolls(bankroll):
    with pytest.raises(ValueError, match="cents"):
        Table(bankroll)


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("$1,000", 100_000),
        (" 25 ", 2500),
        ("25.00", 2500),
        ("$ 5", 500),
        ("007", 700),
        ("\uff15", 500),
    ],
)
def test_typed_amounts(typed, cents):
    assert parse_dollars(typed) == cents


@pytest.mark.parametrize("typed", ["-1", "−5", "-$5", "$-5", "-0.5", "-" + "9" * 500])
def test_negative_amounts_are_told_apart(typed):
    with pytest.raises(NegativeAmount):
        parse_dollars(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "Type an amount"),
        ("0", "more than zero"),
        ("-0", "more than zero"),
        ("ten", "not a number"),
        ("1,00", "not a number"),
        ("1e3", "not a number"),
        ("sNaN", "not a number"),
        ("2.50", "no cents"),
        ("1.000", "no cents"),
        ("9" * 5000, "too large"),
    ],
)
def test_bad_amounts_say_why(typed, why):
    with pytest.raises(ValueError, match=why):
        parse_dollars(typed)


def test_dollars():
    assert [dollars(c) for c in (0, 583, 125_000, -5)] == ["$0", "$5.83", "$1,250", "−$0.05"]
