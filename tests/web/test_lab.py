import csv
import io
import json
import random
from urllib.parse import unquote

import pytest

from craps_web.strategy.files import to_link
from craps_web.strategy.presets import presets
from craps_web.strategy.reading import parse
from tests.support import FIXTURES


@pytest.fixture
def lab(player):
    player.open("/lab/compare")
    return lambda do="run", **more: player.submit("#lab-form", do=do, **{"sessions": "50"} | more)


def texts(page):
    return page.fields("#lab-form")["text"]


def answers(page, card=0):
    rows = page.soup.select(".answers li")[card].select("dl div")
    return {row.dt.text: row.dd.text.strip() for row in rows}


def test_a_run_its_link_and_its_downloads(lab, player):
    page = lab(preset=["pass", "field"], win_goal="50", triple_12="yes")
    assert len(page.soup.select("#results-chart polyline, #playing-chart polyline")) == 4
    assert all(text in page.text("#figures") for text in ("1.414¢", "2.778¢", "goal"))
    link = page["#share"]["value"]
    assert player.open(link).text("#results") == page.text("#results")
    rows = json.loads(player.open(link + "&format=json").response.text)
    assert [row["name"] for row in rows] == ["pass", "field"]
    assert player.open(link + "&format=csv").response.text.count("\n") == 3


def test_the_answers_are_exact_however_small_the_sample(lab):
    page = lab(preset=[], text="bet $220, $220, $44 inside by hits", sessions="1", seed="1")
    assert page.text(".cost") == (
        "Costs $104.55 on average $65 an hour, over 1.6 hours of play on average"
    )
    assert "Loss per 100 rolls $64.51" in page.text("#figures")
    assert page.text(".tag") == "Exact"
    assert answers(lab(sessions="9", seed="1")) == answers(page)
    assert "$32.50 an hour" in lab(pace="50", hours="4").text(".cost")


def test_the_answers_for_the_pass_line(lab):
    assert answers(lab(preset="pass", table="live", hours="3", seed="1")) == {
        "You leave ahead": "42.3%",
        "A typical night": "−$15",
        "A bad night": "−$255",
        "A good night": "+$210",
        "You run short": "under 0.1%",
        "Money lasts": "over 50 hours",
        "Bring": "about $300",
    }


def test_the_page_says_when_it_has_only_a_sample(lab):
    page = lab(preset=[], text="bet 1, 2, 3, 4, 5 units across by own wins")
    assert "Sampled from 50 sessions" in page.text(".method")


def test_a_table_fills_in_the_rules_but_for_those_changed_with_it(lab):
    page = lab(preset="pass", table="live")
    assert "$15 to $5,000, 3-4-5x odds, paid to the dollar; a unit is $15" in page.text("#results")
    assert page.fields("#lab-form")["table"] == ["live"]
    page = lab(table="generous", maximum="900")
    assert "$5 to $900, 10x odds, paid to the cent, triple 12" in page.text("#results")
    assert page.fields("#lab-form")["table"] == ["own"]
    assert "$1 to $1,000,000, 3-4-5x odds, paid to the cent;" in lab(table="practice").text()


def test_hours_and_rolls(lab):
    assert "120 rolls" in lab(preset="pass", hours="1.5", pace="80").text("#results")
    assert lab(rolls="40").text("#answer").startswith("30 minutes")
    assert "240 rolls" in lab(hours="3").text("#results")
    for hours in ("", "0", "151", "two"):
        assert "[name=hours][aria-invalid]" in lab(hours=hours)


def test_writing_sharing_saving_and_loading(lab, player):
    page = lab("preview 0", preset=[], text='name: Mine "<i>"\r\nbet $12, $6 on 6 by hits')
    stakes = [stake.text for stake in page.soup.select(".preview[open] .stake")]
    assert stakes[2:4] == ["Place 6 $12", "Place 6 $6"]
    saved = lab("save 0").response
    assert saved.headers["Content-Disposition"] == "attachment; filename=craps-Mine-i.txt"
    assert saved.text == 'version: 2\nname: Mine "<i>"\nbet $12, $6 on 6 by hits\n'
    link = lab("share 0")["#shared input"]["value"]
    assert player.open(link).text(".sentences h3 b") == 'Mine "<i>"'
    page = lab("load", strategy_file=(io.BytesIO(saved.data), "mine.txt"))
    assert "#s1 [autofocus]" in page
    assert lab("save 1").response.text == saved.text
    assert len(texts(lab("remove 0"))) == 1
    assert "toml" not in player.page.response.text.lower()


@pytest.mark.parametrize("name", ["鉄の十字", "Крест", "लोहे-का"])
def test_a_name_in_any_script_names_the_file(lab, name):
    header = lab("save 0", text=f"name: {name}/\nbet $5 on pass").response.headers
    assert unquote(header["Content-Disposition"]).endswith(f"UTF-8''craps-{name}.txt")


def test_a_file_with_a_mistake_is_shown_with_it(lab):
    page = lab("load", strategy_file=(io.BytesIO(b"bet $5 on pas"), "Friday.txt"))
    assert texts(page) == ["name: Friday\nbet $5 on pas"]
    assert page.alert.startswith("Friday, line 2: “pas”")


def test_a_preset_opens_in_the_editor(lab):
    page = lab("copy iron-cross", preset=["iron-cross", "pass"])
    assert parse(texts(page)[0]).name == "Iron Cross"
    assert presets()["iron-cross"].text in texts(page)[0]
    assert page.fields("#lab-form")["preset"] == ["pass"]


@pytest.mark.parametrize(
    ("line", "table"), [("bet $5 on feild", "practice"), ("bet $5 on 5", "live")]
)
def test_a_mistake_is_marked_at_its_box_and_the_form_is_kept(lab, line, table):
    typed = ["bet $20 on pass", f"bet $20 on pass\n{line}"]
    page = lab(preset=[], text=typed, table=table)
    assert (page.status, texts(page)) == (422, typed)
    assert page.alert.startswith("My strategy 2, line 2:")
    assert page["[aria-invalid]"]["id"] == "text-1"
    assert page.text("#s1 .alert code") == line


def test_a_warning_is_shown_and_the_strategy_runs(lab):
    page = lab(preset=[], text="bet $10, nothing on field by own losses")
    assert "for good" in page.text(".answers .notice")


def test_each_page_of_the_lab_has_one_form_and_nothing_is_ticked_unasked(player):
    assert ("#plan-form" in player.open("/lab"), "#lab-form" in player.page) == (True, False)
    page = player.open("/lab/compare")
    assert ("#plan-form" in page, "preset" in page.fields("#lab-form")) == (False, False)
    texts = [f"bet ${stake} on pass" for stake in (5, 6, 7, 8)]
    assert len(player.submit("#lab-form", text=texts, sessions="1").soup.select(".answers li")) == 4


def test_a_released_link_opens_the_same_run_as_a_new_one(player):
    query = "preset=pass&sessions=5&rolls=9&seed=1"
    assert player.open(f"/lab?{query}").text() == player.open(f"/lab/compare?{query}").text()


def test_a_run_too_long_for_a_link_offers_files_and_still_downloads(lab, player):
    rand = random.Random(1)
    noise = ["".join(chr(rand.randrange(0x4E00, 0x9FFF)) for _ in range(900)) for _ in range(2)]
    page = lab(preset=[], text=[f"bet $5 on field # {words}" for words in noise])
    assert ("#share" in page, "too long for a link" in page.text("#keep")) == (False, True)
    rows = json.loads(player.submit("#download-form", format="json").response.text)
    assert f"seed {rows[1]['seed']}" in page.text("#figures")
    assert noise[1] in player.submit("#download-form", do="save 1").response.text


def test_a_strategy_too_long_for_a_link_is_offered_as_a_file(lab, player):
    text = f"bet $5 on field # {random.Random(1).randbytes(3_000).hex()}"
    page = player.open(f"/lab?sessions=1&strategy={to_link(text)}")
    assert "Save My strategy" in page.text("#download-form")


def test_a_version_1_link_opens_as_sentences(player):
    link = (FIXTURES / "strategy-v1.link").read_text().strip()
    page = player.open(f"/lab?strategy={link}&sessions=20&rolls=30&seed=1")
    assert page.text(".sentences h3 b") == "Every field"
    assert "bet max odds on come" in texts(page)[0]


def test_a_run_past_the_pages_limits_is_refused(lab):
    assert "craps-web lab" in lab(preset="pass", sessions="200000", rolls="10000").alert
    assert "1 to 4 strategies" in lab(preset=list(presets())).alert


@pytest.mark.parametrize("button", ["replay", "run"])
def test_a_pasted_list_is_played(lab, button):
    page = lab(button, preset="pass", roll_list="Friday\n7 11 6 8")
    assert "won $20" in page.text(".sentences")
    assert "#results .pair" not in page
    page = lab("simulate")
    assert (".answers" in page, page.fields("#lab-form")["roll_list"]) == (
        True,
        ["Friday\n7 11 6 8"],
    )
    assert "Line 1" in lab(button, roll_list="6 8 711").alert


def test_one_button_clears_the_picks_and_keeps_the_text(lab, player):
    lab("find", preset=["pass", "field"])
    page = player.submit("#lab-form", do=player.page["#untick"]["value"], text="bet $5 on field")
    sent = page.fields("#lab-form")
    assert ("preset" in sent, sent["text"]) == (False, ["bet $5 on field"])


def test_the_cost_is_the_sessions_even_if_the_strategy_stops(lab):
    page = lab(preset=[], text="bet $18 on field while rolls under 1", shooters="2")
    assert page.text("#answer") == "2 shooters at the table with $1,000"
    assert (
        page.text(".cost")
        == "Costs $2 on average $11.73 an hour, over 10 minutes of play on average"
    )
    once = lab(text="bet $18, nothing on field by own losses", shooters="", hours="1")
    assert once.text(".cost") == "Costs $1.80 on average $1.80 an hour, over 1 hour"


def test_a_goal_leads_with_its_chance_and_only_inexact_figures_are_sampled(lab):
    page = lab(preset="pass", bankroll="20", win_goal="10", hours="1")
    assert page.soup.select_one(".answers p").text.split()[:3] == ["65.7%", "reach", "the"]
    assert "Money lasts" not in answers(page)
    sampled = [row.th.text for row in page.soup.select("#figures tr") if "*" in row.text]
    assert [label.split(",")[0] for label in sampled] == [
        "Left after running short",
        "Deepest drawdown",
        "Deepest drawdown",
        "Wagered",
    ]
    assert "margin" not in page.text("#figures")


def test_a_download_holds_the_settings_and_the_cards_answers(lab, player):
    page = lab(preset="pass", table="live", bankroll="60", hours="0.5", pace="80", days="2")
    link = page["#share"]["value"]
    (row,) = json.loads(player.open(link + "&format=json").response.text)
    asked = {"bankroll": 60, "unit": 15, "rolls": 40, "days": 2, "rolls_an_hour": 80}
    assert row.items() >= asked.items()
    assert f"Costs ${row['cost']:.2f} on average ${row['cost_an_hour']:.2f} an" in page.text(
        ".cost"
    )
    assert answers(page)["Bring"] == f"about ${row['bring']}"
    assert answers(page)["Money lasts"] == f"{row['money_lasts_hours']:.1f} hours"
    (cells,) = csv.DictReader(io.StringIO(player.open(link + "&format=csv").response.text))
    assert (cells["house_minimum"], cells["text"]) == ("15", "bet 1 unit on pass")


def test_a_run_on_any_dice_sets_the_list_aside_until_it_changes(lab):
    page = lab("replay", preset="pass", table="live", roll_list="7 11", hours="0.1")
    assert "$15 to $5,000, 3-4-5x odds, paid to the dollar; a unit is $15" in page.text("#results")
    lab("simulate")
    lab("untick")
    assert ".answers" in lab(preset="field")
    assert "#replayed-at" in lab(roll_list="7 11 2")
    assert "#replayed-at" in lab()


def test_the_presets_are_searched(lab):
    page = lab("find", find="Don’t ODDS")
    shown = page.soup.select(".family[open]:not([hidden]) .preset:not([hidden]) input")
    assert [box["value"] for box in shown] == ["dont-pass-odds", "three-point-dolly", "doey-dont"]
    assert "#none-found:not([hidden])" in lab("find", find="<roulette>")


def test_days_share_the_pages_limit_of_rolls(lab):
    for field, typed in (("hours", "41"), ("rolls", "4001"), ("shooters", "167")):
        blank = {"hours": "1", "rolls": "", "shooters": ""}
        assert f"[name={field}][aria-invalid]" in lab(days="3", **blank | {field: typed})
