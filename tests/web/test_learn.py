from fractions import Fraction

import pytest

from craps_web.learn.course import Task, chapters
from tests.support import Page

PLACE_PAYS = {4: Fraction(9, 5), 5: Fraction(7, 5), 6: Fraction(7, 6)}
ODDS_PAY = {4: Fraction(2), 5: Fraction(3, 2), 6: Fraction(6, 5)}


def test_the_whole_course_is_taken_by_its_own_buttons_and_leaves_the_game_alone(player):
    player.open(player.open("/").attribute("#course-offer a", "href"))
    cookie, page = player.cookie, player.open(player.page.attribute(".primary", "href"))
    for step in (step for chapter in chapters().values() for step in chapter.steps):
        assert page.text("#task") == step.prompt
        if step.task in (Task.BET, Task.TAKE_DOWN):
            assert f'fieldset:not([disabled]) [value="spot {step.answer}"]' in page
            wrong = player.submit("#course-felt", do="spot horn")
            assert wrong.attribute(".spot.at", "value") == f"spot {step.answer}"
            page = player.submit("#course-felt", do=f"spot {step.answer}")
        else:
            assert (
                player.submit("#coach", answer="1").attribute("#verdict", "data-right") == "false"
            )
            page = player.submit("#coach", answer=step.answer)
        assert page.attribute("#verdict", "data-right") == "true"
        assert step.at_real_table in page.text()
        page = player.open(page.attribute("#next", "href"))
    assert page.text("#card-title") == "Craps at a $15 table"
    assert (
        player.open(page.attribute(".primary", "href")).attribute(".choice[autofocus]", "value")
        == "live"
    )
    assert player.cookie == cookie


def test_a_typed_answer_that_is_not_an_amount_is_kept(player):
    page = player.open("/learn/course/odds/2?answer=<sixty>")
    assert (page.status, page["[aria-invalid]"]["value"]) == (422, "<sixty>")


@pytest.mark.parametrize("path", ["nope", "odds/0", "odds/99"])
def test_no_such_step(player, path):
    assert player.open(f"/learn/course/{path}").status == 404


def test_the_card_is_for_the_chosen_minimum(player):
    player.open("/learn/card")
    assert "is $110, and across is $160" in player.submit("#card-form", minimum="25").text("#card")
    assert player.submit("#card-form", minimum="0")["[aria-invalid]"]["name"] == "minimum"
    assert {player.open(f"/learn/card?minimum={n}").status for n in (1, 3, 500)} == {200}


def right_answer(page, pays):
    stake, total = (int(page.attribute("#question", f"data-{key}")) for key in ("stake", "total"))
    return f"{int(stake * pays[min(total, 14 - total)]) / 100:.2f}"


@pytest.mark.parametrize(("family", "pays"), [("place", PLACE_PAYS), ("odds", ODDS_PAY)])
def test_a_round_ends_with_its_score_time_and_weak_spots(player, monkeypatch, family, pays):
    clock = iter(range(1_000, 2_000, 2))
    monkeypatch.setattr("craps_web.web.learn.drill.time", lambda: next(clock))
    page = player.open(f"/learn/drill?family={family}&seed=3")
    cookie, missed = player.cookie, dict(page["#question"].attrs)
    page = player.submit("#answer-form", answer="0.01")
    assert (page.attribute("#verdict", "data-right"), page.text("#verdict")[:10]) == (
        "false",
        "Not $0.01.",
    )
    asked = []
    while "#question" in page:
        asked.append(page["#question"].attrs)
        page = player.submit("#answer-form", answer=right_answer(page, pays))
        assert page.attribute("#verdict", "data-right") == "true"
    assert missed in asked
    assert [dd.text for dd in page.soup.select(".stats dd")] == ["19 of 20", "1:18", "3.9"]
    assert "missed once" in page.text(".terms")
    assert player.open(page.attribute("#repeat", "href"))["#question"].attrs == missed
    assert player.cookie == cookie


def test_a_miss_of_the_last_question_lengthens_the_round(player):
    missed = player.open(f"/learn/drill?family=place&seed=3&marks={'1' * 19}")["#question"]
    page = player.submit("#answer-form", answer="0.01")
    assert (page["#question"], page.text("h1 small")) == (missed, "21 of 21")
    page = player.submit("#answer-form", answer=right_answer(page, PLACE_PAYS))
    assert page.text(".chief dd") == "20 of 21"
    padded = player.open(f"/learn/drill?family=place&seed=3&marks={'1' * 23}0")
    assert padded.text(".chief dd") == "20 of 20"


def test_a_round_without_a_seed_gets_an_address_that_repeats_it(app):
    client = app.test_client()
    address = client.get("/learn/drill?family=split&rounding=dollar").location
    first, again = (Page(client.get(address)) for _ in range(2))
    assert (first["#question"], "to the dollar" in first.text()) == (again["#question"], True)


def test_an_answer_that_is_not_an_amount_is_not_a_miss(player):
    question = player.open("/learn/drill?family=hardways&seed=1")["#question"]
    page = player.submit("#answer-form", answer="lots")
    assert (page.status, page["#question"], "#verdict" in page) == (422, question, False)
    assert page.attribute("#answer[aria-invalid]", "value") == "lots"


@pytest.mark.parametrize(
    "query", ["family=x", "family=odds&seed=x", "family=odds&seed=1&marks=2", "family=odds&level=x"]
)
def test_a_changed_address_is_refused(player, query):
    page = player.open(f"/learn/drill?{query}")
    assert (page.status, "#drill-form" in page, bool(page.alert)) == (422, True, True)


def test_the_math_page_derives_the_edge(player):
    page = player.open("/learn/maths")
    fates = [cell["class"][0] for cell in page.soup.select("#grid td")]
    assert [fates.count(fate) for fate in ("wins", "loses", "point")] == [8, 4, 24]
    assert "2/9 + 1/36 + 2/45 + 25/396 + 25/396 + 2/45 + 1/36 = 244/495" in page.text("#edge")
    assert "251/495 − 244/495 = 7/495 = 1.41%" in page.text("#edge")
    assert [cell.text for cell in page.soup.select("#odds td:last-child")] == ["0"] * 6


def test_ruin_has_thirty_paths_a_table_and_an_address(player):
    player.open("/learn/ruin")
    page = player.submit("#ruin-form", bankroll="50", bet="5", goal="100")
    assert float(page.attribute("#chance", "data-value")) == pytest.approx(
        1 / (1 + (251 / 244) ** 10)
    )
    assert len(page.soup.select(".walk")) == len(page.soup.select("#paths tbody tr")) == 30
    assert player.open(page.attribute("#repeat", "href"))["#players"] == page["#players"]
    page = player.submit("#ruin-form", bet="60", goal="40")
    assert [field["name"] for field in page.soup.select("[aria-invalid]")] == ["bet", "goal"]


@pytest.mark.parametrize("rounds", [2, 7, 250])
def test_the_funnels_table_ends_on_the_runs_win_rate(player, rounds):
    page = player.open(f"/simulate?rounds={rounds}&seed=4")
    last = [cell.text for cell in page.soup.select("#marks tr")[-1].select("th, td")]
    assert last[:2] == [str(rounds), page.soup.select_one(".stats dd").text]
    assert "#funnel .band" in page


def test_ruin_leads_with_its_exact_chance_beside_the_simulated_one(player):
    page = player.open("/learn/ruin?bankroll=100&bet=10&goal=200&seed=1")
    ruined = len(page.soup.select(".walk.ruined"))
    assert page.soup.select_one("main > .paper h2").text == "The chance of ruin is 57.0%"
    assert [dd.text for dd in page.soup.select("#ruin dd")] == ["57.0%", f"{ruined / 30:.1%}"]
    assert f"{ruined} went broke" in page.text("#players")


def test_ruin_never_says_that_a_player_with_money_went_broke(player):
    text = player.open("/learn/ruin?bankroll=100&bet=60&goal=200&seed=1").text()
    assert ("broke" in text, "stopped with $40" in text) == (False, True)


@pytest.mark.parametrize("path", ["/simulate", "/learn/ruin"])
def test_the_seed_is_folded_away_unless_the_reader_gave_one(player, path):
    page = player.open(path)
    assert "details:not([open]) [name=seed]" in page
    assert "seed" not in page.text().replace(page.text("#seed"), "").lower()
    assert "details[open] [name=seed][aria-invalid]" in player.open(f"{path}?seed=x")


def test_a_shortened_list_and_the_whole_runs_totals_are_each_labeled(player):
    page = player.open("/simulate?rounds=1001&seed=1")
    assert page.text("#listing") == "The first 1,000 of 1,001 rounds"
    assert "Totals of all 1,001 rounds, including those not listed: Wins:" in page.text("#rounds")
