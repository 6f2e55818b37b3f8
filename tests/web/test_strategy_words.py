"""A text's mistakes, its profit and its many states, on the pages that take one."""

import re

import pytest

FAULTY = "bet $10 on 6\nbet $15 on pass\nbet $15 on <b>feild</b>\ntake down pass"


@pytest.fixture
def lab(player):
    player.open("/lab")
    return lambda **more: player.submit("#lab-form", **{"preset": [], "sessions": "20"} | more)


@pytest.mark.parametrize("button", ["run", "preview 0"])
def test_the_lab_tells_all_mistakes_at_once(lab, button):
    page = lab(do=button, text=[FAULTY], table="live")
    assert re.findall(r"line (\d):", page.alert) == ["1", "3", "4"]
    assert "bet $15 on <b>feild</b>" in page.alert
    assert page.fields("#lab-form")["text"] == [FAULTY]


def test_the_table_tells_all_mistakes_at_once(player):
    player.open("/new")
    player.submit("#new-game-form", minimum="15")
    player.open("/table/strategy")
    page = player.submit("#strategy-form", text=FAULTY, do="guide")
    assert re.findall(r"line (\d):", page.alert) == ["1", "3", "4"]
    assert "“<” does not fit" in page.alert


def test_a_strategy_that_reads_its_profit_has_exact_figures(lab):
    page = lab(do="run", text=["bet $10 on pass while profit under $50"])
    assert "#results .tag.exact" in page


def test_a_strategy_with_too_many_states_has_its_card(lab):
    # Its lines make each state heavy, so that they are given up on soon.
    tests = " or ".join(["rolls under 999999"] * 50)
    page = lab(do="run", text=[f"bet $5 on field while {tests}\n" * 15], hours="0.1")
    assert "played roll by roll for 20 sessions" in page.text("#results")
