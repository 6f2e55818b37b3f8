"""A rehearsal takes its goal and its loss limit from the plan's page to the table."""

CARD = "/lab/plan/card?way=pass&unit=10&bankroll=900&minimum=10&win_goal=10&loss_limit=15"
PLAN = "Your plan, from $900. Goal: leave with $910. Limit: lose no more than $15."


def test_the_table_says_to_stop_and_offers_to_cash_out(player, script):
    script("34")
    player.open(CARD)
    page = player.submit(".to-table", do="new")
    assert (page.text("#goal-and-limit"), "#stop-here" in page) == (PLAN, False)
    player.tap("spot pass")
    page = player.tap("roll")
    assert page.text("#prompt") == "You have reached your $10 goal. Stop, and cash out."
    assert "#closing" in player.tap(page["#stop-here"]["value"])
    assert "reached your $10 goal" in player.open("/").text("#notices")


def test_they_survive_the_question_about_a_game_under_way(player):
    player.open("/table")
    player.tap("spot field")
    player.open(CARD)
    player.submit(".to-table", do="new")
    page = player.submit("#strategy-form", do="guide")
    assert page.text("#goal-and-limit").startswith("Your plan, from $10,000.")
    assert not page.soup.select("#stop-here")


def test_a_goal_that_is_not_money_is_refused_once(player):
    player.open(CARD)
    page = player.submit(".to-table", do="new", plan_goal="lots")
    assert (page.status, "[name=plan_goal]" in page) == (422, False)
