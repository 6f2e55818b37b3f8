import io
import json

import pytest

from craps_web.strategy.files import from_toml, presets


@pytest.fixture
def lab(player):
    player.open("/lab")
    return lambda do="run", **more: player.submit("#lab-form", do=do, **{"sessions": "50"} | more)


def test_a_run_its_link_and_its_downloads(lab, player):
    page = lab(preset=["pass", "field"], win_goal="50", triple_12="yes")
    assert len(page.soup.select(".sentences li")) == 2
    assert len(page.soup.select("svg")) == 4
    assert all(
        told in page.text("#results") for told in ("unlimited funds", "1.414¢", "2.778¢", "goal")
    )
    link = page["#share"]["value"]
    assert player.open(link).text(".figures") == page.text(".figures")
    assert [
        row["name"] for row in json.loads(player.open(link + "&format=json").response.text)
    ] == ["pass", "field"]
    assert player.open(link + "&format=csv").response.text.count("\n") == 3


def test_building_sharing_saving_and_loading_without_javascript(lab, player):
    lab("new", preset=[])
    lab("add-line 0", **{"s0-name": 'Mine "<i>"\r\n'})
    lab("add-line 0")
    lab("remove 0 1", **{"s0-0-steps": "20, $1,000", "s0-2-skip_point": "yes"})
    saved = lab("save 0").response
    assert saved.headers["Content-Disposition"] == 'attachment; filename="craps-Mine-i-.toml"'
    strategy = from_toml(saved.text)
    assert [(line.bet, line.amounts, line.skip_point) for line in strategy.lines] == [
        ("pass", (1000, 2000, 100_000), False),
        ("place:6", (1000,), True),
    ]
    assert (
        player.open(lab("share 0")["#shared input"]["value"]).text(".sentences b") == 'Mine "<i>"'
    )
    lab("load", strategy_file=(io.BytesIO(saved.data), "mine.toml"))
    assert from_toml(lab("save 1").response.text) == strategy


@pytest.mark.parametrize("name", presets())
def test_a_preset_survives_the_editor(lab, name):
    lab(f"copy {name}")
    assert from_toml(lab("save 0").response.text) == presets()[name]


def test_a_mistake_is_named_and_the_form_is_kept(lab):
    lab("copy iron-cross")
    page = lab(**{"s0-2-amount": "lots"})
    assert page.text("#s0-2 [role=alert][autofocus]").startswith(
        "iron-cross, line 3: check amount."
    )
    assert page.fields("#lab-form")["s0-2-amount"] == ["lots"]


def test_a_run_past_the_pages_limits_is_refused(lab):
    assert "craps-web lab" in lab(sessions="200000", rolls="10000").alert
    assert "1 to 4 strategies" in lab(preset=list(presets())).alert


def test_what_if(lab):
    page = lab("replay", preset="pass", roll_list="Friday\n7 11 6 8")
    assert "won $20" in page.text(".sentences")
    assert "#results .pair" not in page
    assert "Line 1" in lab("replay", roll_list="6 8 711").alert
