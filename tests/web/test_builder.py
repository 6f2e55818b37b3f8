"""The builder's page, used without JavaScript."""

import pytest

from craps_web.strategy.files import from_link
from craps_web.strategy.presets import presets
from tests.building import ANSWERS, bets_made, ends, fields, steps
from tests.lab.players_strategies import PLAYERS_STRATEGIES

SIX_AND_EIGHT = fields("numbers-0", numbers=["6", "8"], amount="12")
DOUBLING = fields("line", spot="pass", amount="10", progression__after="loss")
OWN_LIST = DOUBLING | fields("line-progression", growth="list")


@pytest.fixture
def build(player):
    player.open("/lab/build")
    return lambda answers, do="update": player.submit("#build-form", do=do, **answers)


def sentences(page):
    return [line.text for line in page.soup.select("#sentences code")]


@pytest.mark.parametrize("name", PLAYERS_STRATEGIES)
def test_the_form_alone_makes_each_of_twelve_strategies(build, player, name):
    text, answers = PLAYERS_STRATEGIES[name], ANSWERS[name]
    for group in ("numbers-1", "numbers-2", "others-1"):
        if f"{group}-amount" in answers:
            build({}, f"add {group.partition('-')[0]}")
    assert all(f'[name="{field}"]' in player.page for field in answers)
    written = "\n".join(sentences(build(answers)))
    assert bets_made(written, 150) == bets_made(text, 150)


def test_a_strategy_goes_to_a_run_a_link_a_file_the_editor_and_the_table(build, player):
    form = build(SIX_AND_EIGHT | steps("full press") | {"title": "<b>Mine"})
    text = "name: <b>Mine\nbet $12 on 6, 8\non each hit of 6, 8: full press"

    def press(do):
        return player.submit("#build-form", form, do=do)

    run = player.submit("#build-form", form, do="run", win_goal="75")
    assert all(words in run.text("#results") for words in ("<b>Mine", "$75", "Place the 6 and 8"))
    again = player.open(run[".to-builder"]["href"])
    assert (sentences(again), again["[name=win_goal]"]["value"]) == (text.split("\n"), "75")
    assert from_link(press("share")["#shared input"]["value"].partition("=")[2]) == text
    assert press("save").response.text == f"version: 2\n{text}\n"
    assert press("edit").fields("#lab-form")["text"] == [text]
    assert sentences(player.submit("#lab-form", do="build 0")) == text.split("\n")
    press("table")
    assert "$12" in player.submit("#strategy-form", do="guide").text("#prompt")


def test_a_comparisons_settings_survive_a_visit_to_the_builder(player):
    chosen = {"bankroll": "2000", "minimum": "25", "hours": "2", "loss_limit": "900"}

    def settings_after_a_run():
        player.submit("#build-form", do="add others")
        run = player.submit("#build-form", do="run")
        return {name: run[f"#lab-form [name={name}]"]["value"] for name in chosen}

    player.open("/lab/compare")
    run = player.submit("#lab-form", do="run", text="bet $25 on pass", **chosen)
    kept = player.open(run[".to-builder"]["href"]).text("#kept-settings")
    assert "You bring $2,000. The table: $25 to" in kept
    assert settings_after_a_run() == chosen
    player.submit("#lab-form", do="build 0")
    assert settings_after_a_run() == chosen
    builder = player.submit("#lab-form", do="build-from fibonacci")
    player.open(builder.soup.select("#start-from .buttons a")[0]["href"])
    assert settings_after_a_run() == chosen


def test_the_builder_names_a_chosen_unit_and_keeps_a_wrong_setting_to_correct(player):
    player.open("/lab/compare")
    page = player.submit("#lab-form", do="build-from fibonacci", unit="20")
    assert page.text("#unit") == "A unit is $20."
    page = player.open("/lab/build?preset=fibonacci&bankroll=abc")
    assert "correct any that are wrong" in page.text("#kept-settings")
    assert player.submit("#build-form", do="run")["#lab-form [name=bankroll]"]["value"] == "abc"


def test_the_builder_mentions_no_settings_when_none_were_chosen(player):
    player.open("/lab/compare")
    page = player.submit("#lab-form", do="build 0", text="bet $25 on pass")
    assert sentences(page) == ["bet $25 on pass"]
    assert "kept-settings" not in page.response.text


def test_the_ladder_and_the_streak_are_shown_beside_their_questions(build):
    answers = SIX_AND_EIGHT | steps("press:6", "down") | DOUBLING
    page = build(answers | fields("line-progression", largest="50"))
    rows = page.soup.select("#worked-numbers-0 tbody tr")
    assert [row.text.split() for row in rows] == [
        ["1", "$12", "$14", "$18", "$30", "in", "all", "$8"],
        ["2", "$18", "$21", "down", "$12", "in", "all", "$47"],
    ]
    assert "$10 → $20 → $40 → $50 Losing all 4 costs $120." in page.text("#worked-line")
    down = build(steps("", "") | fields("numbers-0", **ends("3", "hits")))
    assert [row.text.split()[3] for row in down.soup.select(".ladder tbody tr")] == [
        *("$12", "$12", "down")
    ]
    improper = build({"numbers-0-amount": "10"}).text("#worked-numbers-0 .notice")
    assert improper.endswith("A dealer would suggest $6 or $12.")


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("20,100,200", "$20, $100, $200"),
        ("$20 $ 30; 1000.", "$20, $30, $1000"),
        ("2, 3.5 units", "2 units, 3.5 units"),
    ],
)
def test_a_list_of_bets_is_read_as_people_type_it(build, typed, amounts):
    page = build(OWN_LIST | {"line-progression-later": typed})
    assert sentences(page) == [f"bet $10, {amounts} on pass by own losses"]


@pytest.mark.parametrize(
    ("answers", "field", "typed", "message"),
    [
        ({"line-spot": "pass"}, "line-amount", "ten", "whole dollars"),
        ({"numbers-0-kind": "inside"}, "numbers-0-amount", "50", "Try $44 or $66"),
        (DOUBLING, "line-progression-largest", "10", "more than the first, $10"),
        (OWN_LIST, "line-progression-later", "500, 1,500", "write 1000"),
        (OWN_LIST, "line-progression-later", "500,1,000", "write 1000"),
        (SIX_AND_EIGHT | steps("press"), "numbers-0-steps-rows-0-amount", "", "Type an amount"),
        (SIX_AND_EIGHT | steps("down"), "numbers-0-steps-rows-1-kind", "collect", "down by now"),
        (SIX_AND_EIGHT | steps("collect"), "numbers-0-steps-afterward", "2", "3rd hit has no"),
        (SIX_AND_EIGHT, "title", "n" * 61, "at most 60"),
        (
            fields("others-0", spots=["field"], amount="5", timing__end_count="2"),
            "others-0-timing-ending",
            "off",
            "Field cannot be off",
        ),
    ],
)
def test_a_wrong_answer_is_marked_explained_and_kept(build, answers, field, typed, message):
    page = build(answers | {field: typed}, "run")
    assert (page.status, message in page.alert) == (422, True)
    assert page["[aria-invalid]"]["name"] == field
    assert page.fields("#build-form")[field] == [typed]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (fields("line", spot="pass", amount="9999999999 units"), "too large"),
        ({}, "Choose at least one bet"),
        ({"numbers-0-amount": "12"}, "Numbers: Which ones. Pick a number"),
        (SIX_AND_EIGHT | steps("collect", "press"), "Numbers, 2nd hit: Amount. Type"),
        (SIX_AND_EIGHT | {"line-spot": "field"}, "Line bet"),
        (fields("numbers-0", kind="lay", numbers=["2"], amount="60"), "can be laid"),
        (
            fields("numbers-0", numbers=["2"], amount="6")
            | fields("line", spot="dont_pass", amount="5"),
            "crapless",
        ),
    ],
)
def test_a_form_that_is_no_strategy_says_why(build, answers, message):
    assert message in build(answers, "table").alert


def test_an_answer_that_the_page_hides_is_ignored(build):
    hidden = {"line-amount": "x", "numbers-0-progression-after": "win", "come-odds-size": "fixed"}
    assert sentences(build(SIX_AND_EIGHT | hidden)) == ["bet $12 on 6, 8"]


def test_groups_are_added_and_removed(build):
    build(SIX_AND_EIGHT, "add later numbers")
    page = build(fields("numbers-1", numbers=["5"], amount="10"), "remove numbers-0")
    assert sentences(page) == ["bet $10 on 5 while hits at least 1"]
    for _ in range(6):
        page = build({}, "add numbers")
    assert (len(page.soup.select(".group.numbers")), "[value='add numbers']" in page) == (6, False)


def test_steps_never_reach_an_earlier_group_unseen(build):
    build(SIX_AND_EIGHT, "add numbers")
    later = fields("numbers-1", kind="inside", amount="44") | steps("full press", group=1)
    assert "Place 6 is in an earlier group" in build(later, "run").alert


def test_a_refused_sentence_leads_to_the_builder_with_the_lines_that_it_understood(player):
    player.open("/lab/compare")
    text = "bet $10 on pass\nthen press it a bit"
    page = player.submit("#lab-form", do="run", text=text)
    page = player.submit("#lab-form", do=page["#text-0-fault button"]["value"])
    assert sentences(page) == ["bet $10 on pass"]
    assert page.text("#left-out pre") == "then press it a bit"
    page = player.submit("#build-form", do="update", **SIX_AND_EIGHT)
    assert page.text("#left-out pre") == "then press it a bit"
    assert "left out" in page.text("#written .notice")
    back = page["#left-out button"]
    page["#build-form"]["action"] = back["formaction"]
    assert player.submit("#build-form", do=back["value"]).fields("#lab-form")["text"] == [text]


def test_the_tables_strategy_page_leads_to_the_builder_with_what_was_typed(player):
    player.open("/table/strategy")
    refused = player.submit("#strategy-form", do="guide", text="bet $10 on pass\nand so on")
    button = refused["#to-builder"]
    refused["#strategy-form"]["action"] = button["formaction"]
    assert sentences(player.submit("#strategy-form", do=button["value"])) == ["bet $10 on pass"]


def test_a_text_past_the_limit_is_refused_and_kept(player):
    player.open("/lab/compare")
    page = player.submit("#lab-form", do="build 0", text="bet $5 on pass\n" * 2000)
    assert "at most 20,000 characters" in page.text("#text-0-fault")


def test_only_a_preset_that_fits_offers_the_builder(player):
    page = player.open("/lab/compare")
    assert "[value='build-from hammerlock']" not in page
    opened = player.submit("#lab-form", do=page["[value='build-from fibonacci']"]["value"])
    assert (sentences(opened)[0], "#left-out" in opened) == ("name: Fibonacci", False)


def test_a_preset_that_does_not_fit_is_never_opened_in_part(player):
    page = player.open("/lab/build?preset=dont-with-6-8")
    assert ("#sentences" in page, page.fields("#build-form")["title"]) == (False, [""])
    assert len(page.soup.select("#start-from .muted a")) == 5
    editor = player.open(page.soup.select("#unfit-preset a")[1]["href"])
    assert presets()["dont-with-6-8"].text in editor.fields("#lab-form")["text"][0]


def test_the_result_leads_with_a_players_words(build):
    assert build(SIX_AND_EIGHT).text("#written > :first-child") == "Place the 6 and 8 for $12 each."


def test_a_run_never_describes_only_part_of_a_text(player):
    player.open("/lab/compare")
    text = "bet $5 on pass\nbet $5 on field while profit under $9"
    page = player.submit("#lab-form", text=text, sessions="1", rolls="2")
    assert (".description" in page, "profit under" in page.text(".method")) == (False, True)


@pytest.mark.parametrize("path", ["/lab/build", "/table/strategy"])
def test_a_damaged_link_is_refused(player, path):
    assert "damaged" in player.open(f"{path}?strategy=2.abc").alert
