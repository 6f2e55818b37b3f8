import io

import pytest

from craps_web.web.hosting.bodies import MAX_BODY, MAX_TEXT


@pytest.fixture
def score(player):
    player.open("/score")
    return lambda text=None, **more: player.submit(
        "#score-form", **({"rolls": text} if text else {}), **more
    )


def difference(page):
    return int(page["#difference"]["data-value"])


def text_in(page):
    return page.fields("#score-form")["rolls"][0]


def test_the_report(score, player):
    cookie, page = player.cookie, score('Friday <b>\n{"2,4","1,1","3,4","2,4"}')
    assert difference(page) == -1
    assert [cell.text for cell in page.soup.select("#games td b")] == ["Loss", "Unfinished"]
    assert "1 Friday <b> Not counted: line" in page.text("#marked")
    assert [mark.text for mark in page.soup.select("#marked mark")] == ["2,4", "1,1", "3,4", "2,4"]
    assert "Too few rolls" in page.text("#fair")
    assert player.cookie == cookie


def test_the_example(player):
    assert difference(page := player.open("/score?example=1")) == 3
    assert "Sue had the longest hand: 11 rolls" in page.text("#shooters")


def test_an_error_names_the_line_and_keeps_the_text(score):
    text = "\n2,4\n3,7</textarea>"
    page = score(text)
    assert ("Line 3" in page.alert, text_in(page), "#difference" in page) == (True, text, False)


def test_an_open_reading_offers_both(score):
    page = score("4 5 6 6")
    assert [button["value"] for button in page.soup.select("[name=reread]")] == ["pairs", "totals"]
    assert "read as totals" in score(reread="totals").text("#reading")


@pytest.mark.parametrize("text", ["2,4\n3,4\n3,7", "3-4 5-6", "d1,d2\n3,4"])
def test_no_other_reading_is_offered_where_it_would_be_wrong(score, text):
    assert "[name=reread], [name=answer]" not in score(text)


@pytest.mark.parametrize("choice", ["reread", "reading"])
def test_a_choice_belongs_to_its_text(score, choice):
    assert difference(score("3,4\n5,6", **{choice: "totals"})) == -1
    assert difference(score()) == -1
    assert difference(score("3,4\n5,6\n6,1")) == 3


def test_a_file_does_not_replace_what_was_just_typed(score):
    page = score("1,1", rolls_file=(io.BytesIO(b"3,4"), "old.txt"))
    assert ("old.txt" in page.alert, text_in(page)) == (True, "1,1")
    assert difference(score(rolls_file=(io.BytesIO(b"3,4"), "old.txt"))) == 1


def test_crapless_is_offered_and_a_game_brings_its_own_rule(score, player, script):
    assert difference(score("11 7", crapless="yes")) == -1
    script("56 34")
    player.open("/new")
    player.submit("#new-game-form", crapless="yes")
    player.open("/table")
    player.tap("roll", "roll")
    assert difference(player.open("/score/game")) == -1


def test_an_upload_comes_back_in_the_form_for_the_download(score):
    page = score(rolls_file=(io.BytesIO("3,4\r\n2,2".encode("utf-16")), "rolls.txt"))
    assert text_in(page) == "3,4\n2,2"
    assert score(do="csv").response.text.splitlines()[1:] == [
        '1,win,,"[3,4]",1',
        '2,unfinished,4,"[2,2]",1',
    ]


def test_a_damaged_workbook_leaves_the_typed_text(score):
    score("1,1")
    page = score(rolls_file=(io.BytesIO(b"PK\x03\x04"), "rolls.xlsx"))
    assert ("CSV" in page.alert, text_in(page)) == (True, "1,1")


def test_a_million_rolls_are_taken_and_one_more_is_not(score):
    page = score("3,4\r\n" * 1_000_000)
    assert (difference(page), len(page.soup.select("#games tbody tr"))) == (1_000_000, 300)
    assert "craps-web score" in score("7\n" * 1_000_001).alert


@pytest.mark.parametrize("size", [MAX_TEXT + 1, MAX_BODY])
def test_too_much_text_is_refused(score, size):
    page = score(" " * size)
    assert (page.status, "craps-web score" in page.alert) == (413, True)


def test_a_chunked_body_that_was_cut_short_is_not_scored(player):
    token = player.open("/score").fields("#score-form")["csrf_token"][0]
    body = io.BytesIO(f"csrf_token={token}&rolls=1,1&pad=".encode() + b"x" * MAX_BODY)
    response = player.client.post(
        "/score",
        input_stream=body,
        content_type="application/x-www-form-urlencoded",
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert response.status_code == 413


def test_the_simulation_and_one_tap_to_score_it(player):
    page = player.open("/simulate?seed=7")
    *rounds, wins, losses = page["#rounds"].text.splitlines()
    won = sum(line.endswith("you win") for line in rounds)
    assert (len(rounds), wins, losses) == (100, f"Wins: {won}", f"Losses: {100 - won}")
    assert all(phrase in page.text("#summary") for phrase in ("244/495", "35 to 60"))
    assert difference(player.open(page["[href*='/score/']"]["href"])) == 2 * won - 100


def test_a_long_simulation_lists_its_first_thousand(player):
    assert player.open("/simulate?rounds=1,500")["#rounds"].text.count("you ") == 1000
    assert "100,000" in player.open("/simulate?rounds=100001").alert


def test_one_tap_scores_the_players_own_game(player, script):
    script("34 56 22")
    assert "no rolls yet" in player.open("/score/game").alert
    player.open("/table")
    player.tap("roll", "roll", "roll")
    assert difference(player.open("/score/game")) == 2


def test_a_log_that_begins_on_a_point_is_scored_and_replayed_from_it(score, player):
    assert difference(score("Starting point: 6\n5,3\n3,4")) == -1
    assert "cannot be the point" in score("Starting point: 11\n5,3").alert
    player.open("/lab/compare")
    log = "Starting point: 6\n5,3\n4,2\n3,4"
    page = player.submit("#lab-form", preset=["pass"], roll_list=log)
    assert "won $10" in page.text("#results")


def test_the_sevens_get_a_test_of_their_own(score):
    others = [total for total in range(2, 13) if total != 7 for _ in range(6 - abs(7 - total))]
    page = score(" ".join(map(str, [7] * 480 + others * 92)))
    assert "every 6.75 rolls" in page.text("#fair")
    assert "consistent with" not in page.text("#fair")
