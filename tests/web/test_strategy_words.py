"""How the lab and the table handle a strategy that has mistakes, uses profit or has many states."""

import re

import pytest

FAULTY = "bet $10 on 6\nbet $15 on pass\nbet $15 on <b>feild</b>\ntake down pass"


@pytest.fixture
def lab(player):
    player.open("/lab/compare")
    return lambda **more: player.submit("#lab-form", **{"preset": [], "sessions": "20"} | more)


@pytest.mark.parametrize("button", ["run", "preview 0"])
def test_the_lab_reports_all_mistakes_at_once(lab, button):
    page = lab(do=button, text=[FAULTY], table="live")
    assert re.findall(r"line (\d):", page.alert) == ["1", "3", "4"]
    assert "bet $15 on <b>feild</b>" in page.alert
    assert page.fields("#lab-form")["text"] == [FAULTY]


def test_the_table_reports_all_mistakes_at_once(player):
    player.open("/new")
    player.submit("#new-game-form", minimum="15")
    player.open("/table/strategy")
    page = player.submit("#strategy-form", text=FAULTY, do="guide")
    assert re.findall(r"line (\d):", page.alert) == ["1", "3", "4"]
    assert "“<” does not fit" in page.alert


def test_a_strategy_that_reads_its_profit_has_exact_figures(lab):
    page = lab(do="run", text=["bet $10 on pass while profit under $50"])
    assert "#results .tag.exact" in page


def test_a_strategy_with_too_many_states_still_gets_results(lab):
    # Many conditions make each state costly, so the lab soon gives up tabulating them.
    conditions = " or ".join(["rolls under 999999"] * 50)
    page = lab(do="run", text=[f"bet $5 on field while {conditions}\n" * 15], hours="0.1")
    assert "played roll by roll for 20 sessions" in page.text("#results")


def test_profits_and_presses_survive_the_cookie_and_taking_back_twelve_rolls(player):
    text = """bet $6400 across working
    press across fully
    bet $500 on buy 6, 8
    on any hit of buy 6, 8: power press, then repeat collect, half press
    bet $500 on field, hard 4, 6, 8, 10
    press field, hard 4, 6, 8, 10 by $100
    take down 6, 8 while shooter profit at least $30,000 or profit at least $1,000,000"""
    player.open("/new")
    player.submit("#new-game-form", dice="own", bankroll="1000000000")
    player.open("/table/strategy")
    player.submit("#strategy-form", text=text, do="guide")
    seen = []
    for faces in ("22", "33", "44", "23", "33", "45", "55", "33", "44", "12", "34", "33"):
        page = player.tap("follow")
        seen.append(page["#on-table"]["data-cents"])
        player.tap(f"throw {faces[0]} {faces[1]}")
    assert len(set(seen)) > 8
    for cents in reversed(seen):
        player.tap("unthrow")
        assert player.tap("follow")["#on-table"]["data-cents"] == cents
