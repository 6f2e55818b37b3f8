import json
import re

import pytest
from werkzeug.datastructures import MultiDict

from craps_web.web.lab.form import PlanForm, RunForm
from tests.support import Player

#: This table's low maximum leaves the planner few candidates to try.
TRIP = {"bankroll": "200", "hours": "0.1", "days": "2", "win_goal": "40", "maximum": "15"}


@pytest.fixture(scope="module")
def planned(app):
    player = Player(app)
    player.open("/lab")
    return player.submit("#plan-form", **TRIP, odds="2x", seed="3")


def links(page, text):
    return [link["href"] for link in page.soup.select("#picks a") if text in link.text]


def test_a_plan_has_picks_a_chart_and_the_ceiling(planned):
    assert planned.text("#answer") == "$200 for 2 days of 0.1 hours at a $15 table"
    assert "83.3%" in planned.text("#caution")
    assert len(planned.soup.select("#picks > li")) == len(planned.soup.select(".chart .pick")) == 3
    assert "#trade-offs .baseline" in planned


def test_each_pick_shows_its_time_a_bad_and_a_typical_trip_its_cost_and_its_catch(planned):
    for pick in planned.soup.select("#picks > li"):
        labels = [term.text for term in pick.select(".outlook dt")]
        assert labels == ["Average time", "A typical trip", "A bad trip (1 in 20)", "Average cost"]
        assert pick.select_one(".time dd").text.endswith("minutes")
        assert len(pick.select_one(".catch").text) > len("The catch: ")


def test_a_plan_on_a_players_own_sevens_shows_each_pick_on_other_dice(player):
    query = "bankroll=200&hours=0.1&maximum=15&odds=2x&seed=3&sevens=48&of_rolls=312"
    page = player.open(f"/lab/plan?{query}")
    assert not page.soup.select("#supposed a")
    for pick in page.soup.select("#picks > li"):
        rows = pick.select(".other-dice tbody tr")
        assert [row.th.text.strip() for row in rows] == ["5.03", "Fair dice", "8.65"]
        assert rows[1].select("td")[-1].text.startswith("−$")
    assert "imaginary" in player.open(links(page, "Pocket card")[0]).text("#card")


def test_a_month_of_four_hour_days_fits_both_forms(app):
    month = MultiDict({"days": "30", "hours": "4"})
    with app.test_request_context():
        for form in (PlanForm.read(month), RunForm.read(month)):
            form.check()
            assert form.plan().length == 12_000
        assert form.plan_for(3).sessions == 2_700
        chosen = RunForm.read(MultiDict({**month.to_dict(), "sessions": "9000"}))
        chosen.check()
        assert chosen.plan_for(3).sessions == 9_000


def test_a_run_is_sent_to_an_address_that_repeats_it(planned, player):
    sent = player.client.get("/lab/plan", query_string=TRIP | {"odds": "2x"}).location
    assert re.match(r"/lab/plan\?.*&seed=[0-9]", sent)
    assert player.open(planned["#share"]["value"]).text("#advice") == planned.text("#advice")


def test_a_pick_opens_in_the_lab_with_the_same_figures(planned, player):
    pick = planned.soup.select("#picks > li")[1]
    page = player.open(links(planned, "More figures")[1] + "&sessions=1")
    assert pick.select_one(".chief dd").text == page.text(".goal strong")
    assert pick.select_one(".mean dd").text == page.text(".cost strong")


def test_a_pick_is_rehearsed_in_a_new_game_with_its_table_and_stakes(player):
    player.open("/table")
    player.tap("spot field")
    player.open("/lab/plan/card?way=pass-2x&unit=25&bankroll=900&minimum=10")
    assert "ends this one" in player.submit(".to-table", do="new").text("#strategy-form")
    page = player.submit("#strategy-form", do="new")
    assert (page.bankroll, "$10 to $5,000" in page.text("#game")) == (90_000, True)
    assert page.text("#prompt").startswith("Rehearsal: bet as Pass line with 2x odds")
    assert "$25 on the Pass line" in player.tap("guide").text("#prompt")


def test_the_pocket_card(planned, player):
    page = player.open(links(planned, "Pocket card")[0])
    assert "Stop for good at $240" in page.text("#leaving")
    page = player.open("/lab/plan/card?way=place-6-8&unit=25&loss_limit=300")
    assert page.text(".stakes") == "Place 6 and 8 $30 1×$25 1×$5"
    assert "more than $300 down that day" in page.text("#leaving")
    assert "#supposed" not in page
    page = player.open("/lab/plan/card?way=fibonacci&unit=15&rolls_per_seven=6.5")
    assert "made for imaginary dice that roll a 7 once in 6.5" in page.text("#card #supposed")
    assert "go back two steps" in page.text("#steps")
    assert "Step 10 $825" in page.text(".stakes")


@pytest.mark.parametrize(
    ("query", "message"),
    [("way=<b>&unit=5", "called “<b>”"), ("way=pass", "One unit"), ("way=pass&unit=6000", "max")],
)
def test_a_card_that_cannot_be_made(player, query, message):
    page = player.open(f"/lab/plan/card?{query}")
    assert (page.status, message in page.alert) == (422, True)


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("bankroll", "14", "cover the minimum of $15"),
        ("hours", "121", "up to 120 hours"),
        ("loss_limit", "14", "cover the minimum of $15"),
        ("days", "31", "1 to 30"),
        ("rolls_per_seven", "1", "from 2 to 20"),
    ],
)
def test_a_bad_answer_is_marked_and_kept(player, field, typed, message):
    player.open("/lab")
    page = player.submit("#plan-form", **{field: typed})
    assert (page.status, message in page.alert) == (422, True)
    assert page["[aria-invalid]"]["value"] == typed


def test_the_scorer_offers_the_players_own_figure(player):
    player.open("/score")
    page = player.submit("#score-form", rolls="3,4\n" * 48 + "2,2\n" * 264)
    assert page["#suppose"]["href"] == "/lab?sevens=48&of_rolls=312"
    page = player.open(page["#suppose"]["href"])
    assert "between 5.03 and 8.65" in page.text("#own-sevens")
    assert page.fields("#plan-form")["rolls_per_seven"] == ["6.5"]
    page = player.open(page["#to-compare"]["href"])
    assert page.fields("#lab-form")["rolls_per_seven"] == ["6.5"]
    page = player.submit("#lab-form", preset="place-6-8", sessions="1", hours="0.2")
    assert "These dice are imaginary" in page.text("#supposed")
    assert page.text("#break-even tr:nth-child(4)").replace(" ", "") == "Place6or86.14+3.62%"
    assert page.text(".cost").startswith("Wins")
    lower = player.open(page.soup.select("#supposed a")[0]["href"] + "&format=json")
    assert json.loads(lower.response.text)[0]["rolls_per_seven"] == pytest.approx(5.03, abs=0.01)


@pytest.mark.parametrize("query", ["sevens=9&of_rolls=8", "sevens=1", "sevens=x&of_rolls=8"])
def test_counts_that_cannot_be_are_refused_and_not_carried_on(player, query):
    page = player.open(f"/lab?{query}")
    assert (page.status, "sevens" in page.fields("#plan-form")) == (422, False)


def test_no_seven_at_all_is_the_highest_figure(player):
    page = player.open("/lab?sevens=0&of_rolls=30")
    assert page.fields("#plan-form")["rolls_per_seven"] == ["20"]
    assert "or more" in page.text("#own-sevens")
