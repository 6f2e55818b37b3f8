"""From the lab to the table, to one's own dice, to the figures and back to the lab."""

import pytest

from tests.keeping import downloaded

RUN = "/lab?preset=squeeze-play&table=live&bankroll=700&unit=20&sessions=5&rolls=5&seed=1"


def on_own_dice(player, path="/table", **fields):
    player.open("/new")
    player.submit("#new-game-form", dice="own", **fields)
    return player.open(path)


def choose(player, text, **fields):
    player.open("/table/strategy")
    return player.submit("#strategy-form", text=text, **fields)


def play(player, slug, page=None, **changes):
    """Tap a preset's Play button in the lab."""
    page = page or player.page
    page["#lab-form"]["action"] = page[f"[name=play][value={slug}]"]["formaction"]
    return player.submit("#lab-form", page, play=slug, **changes)


def on_table(page):
    return int(page["#on-table"]["data-cents"])


def test_a_preset_goes_to_the_table_with_one_tap(player):
    assert "#lab-form [name=play][value=squeeze-play]" in player.open("/lab/compare")
    page = play(player, "squeeze-play")
    assert page.text("#prompt") == "Squeeze Play: place $66 inside."
    assert [chip.text for chip in page.soup.select(".outline")] == ["$15", "$18", "$18", "$15"]
    assert (on_table(player.tap("follow")), ".outline" in player.page) == (6600, False)


def test_a_run_brings_its_table_and_asks_before_it_ends_a_game(player):
    player.open("/table")
    player.tap("spot pass")
    player.open(RUN)
    page = player.submit(".to-table", do="new")
    assert "ends this one" in page.text("#strategy-form")
    assert on_table(player.open("/table")) == 1000
    page = player.submit("#strategy-form", page, do="new")
    assert (page.bankroll, "$15 to $5,000" in page.text("#game")) == (70_000, True)
    assert page.text("#prompt") == "Squeeze Play: place $132 inside."


@pytest.mark.parametrize("way", ["Play", "Take it to the table"])
@pytest.mark.parametrize(("spots", "bankroll"), [([], 100_000), (["spot field"], 999_000)])
def test_the_labs_unit_comes_along_and_its_table_if_no_game_is_on(player, way, spots, bankroll):
    player.open("/table")
    player.tap(*spots)
    if way == "Play":
        page = play(player, "pass", player.open("/lab/compare"), table="live")
    else:
        player.open("/lab?preset=pass&table=live&sessions=5&rolls=5&seed=1")
        page = player.submit(".to-table", do="guide")
    assert (page.bankroll, "$15 to $5,000" in page.text("#game")) == (bankroll, not spots)
    assert "$15 on the Pass line" in page.text("#prompt")


def test_a_preset_takes_the_unit_that_was_typed(player):
    assert "[form=strategy-form][name=preset][value=pass]" in player.open("/table/strategy")
    assert "$25" in player.submit("#strategy-form", preset="pass", unit="25").text("#prompt")


def test_a_new_game_from_the_lab_says_that_it_is_on_typed_dice(player):
    on_own_dice(player)
    assert "your own dice" in play(player, "pass", player.open("/lab/compare")).text("#kept-dice")


@pytest.mark.parametrize("do", [["custom"], ["live", "custom"]])
def test_a_new_game_has_one_choice_of_dice(player, do):
    assert len(player.open("/new").soup.select("[name=dice]")) == 2
    page = player.submit("#new-game-form", dice="own", do=do)
    assert ("#pad" in page, page.bankroll) == (True, 50_000 if "live" in do else 1_000_000)


def test_a_runs_strategy_can_join_the_game_that_is_on(player):
    player.open("/table")
    player.tap("spot pass")
    player.open(RUN)
    page = player.submit(".to-table", do="guide")
    assert (page.bankroll, "Squeeze Play" in page.text("#strategy")) == (999_000, True)


@pytest.mark.parametrize("turn", [{}, {"turn": []}], ids=["stale", "unnamed"])
@pytest.mark.parametrize(
    ("path", "form", "fields"),
    [
        ("/", "#bet-form", {"amount": "5"}),
        ("/", "#cash-out-form", {"do": "leave"}),
        ("/table", "#table-form", {"do": "drop"}),
        ("/table", "#table-form", {"do": "play 2"}),
        ("/new", "#new-game-form", {}),
        ("/fairness", "#phrase-form", {"phrase": "late"}),
        ("/table/strategy", "#strategy-form", {}),
        ("/table/strategy", "#strategy-form", {"do": "new"}),
        ("/table/strategy", "#strategy-form", {"preset": "martingale"}),
        (RUN, ".to-table", {"do": "guide"}),
    ],
)
def test_no_form_of_an_earlier_version_changes_the_game(player, script, path, form, fields, turn):
    script("11")
    choose(player, "bet $10, $20 on pass by own losses")
    stale = player.open(path)
    player.open("/table")
    player.tap("follow", "roll")
    cookie = player.cookie
    page = player.submit(form, stale, **fields | turn)
    assert (page.status, "out of date" in page.alert, player.cookie) == (409, True, cookie)


def test_a_stale_lab_takes_a_second_tap_only_to_replace_a_strategy(player):
    lab = player.open("/lab/compare")
    player.open("/table")
    player.tap("spot field")
    assert "after a loss" in play(player, "martingale", lab).text("#strategy")
    assert "was made once" in play(player, "martingale", lab).alert
    assert "was not made" in play(player, "iron-cross", lab).alert
    assert "Iron Cross" in player.submit("#strategy-form").text("#strategy")
    player.open("/lab/compare")
    assert "after a loss" in play(player, "martingale").text("#strategy")


@pytest.mark.parametrize(
    ("text", "message"),
    [("bet $10 on <pas>", "line 1"), ("bet $2,000,000 on pass", "maximum"), ("", "no bet")],
)
def test_a_refused_strategy_keeps_its_text_and_the_game(player, text, message):
    choose(player, "name: First\nbet $5 on field")
    page = choose(player, text)
    assert (page.status, message in page.alert, page.text("textarea[aria-invalid]")) == (
        422,
        True,
        text,
    )
    assert "First" in player.open("/table").text("#strategy")


def test_a_long_text_arrives_whole_at_the_table_and_in_the_lab(player):
    text = "# " + "and so on " * 150 + "\nbet $7 on field"
    assert "$7" in choose(player, text).text("#prompt")
    player.open("/lab/compare")
    assert player.submit("#lab-form", text=text, do="preview 0")["#text-0"].text.endswith("field")


def test_a_strategys_name_stays_text(player):
    page = choose(player, "name: <b>{x}</b>\nbet $5 on field")
    assert page.text("#prompt") == "<b>{x}</b>: bet $5 on the Field."


def test_a_strategy_comes_along_to_a_new_game_or_is_said_not_to(player):
    choose(player, "bet $10 on pass", do="rehearse")
    assert "0 of 0" in on_own_dice(player).text("#rehearsal")
    player.open("/new")
    page = player.submit("#new-game-form", minimum="15")
    assert ("Your strategy was dropped" in page.text("#notices"), "#strategy" in page) == (
        True,
        False,
    )


def test_autoplay_without_the_script_is_one_step_with_a_summary(player, script):
    script("22 45 34 22 34")
    player.open("/new")
    player.submit("#new-game-form", bankroll="120")
    choose(player, "bet $66 inside")
    assert player.tap("play shooter").text("#prompt").startswith("Played 3 rolls, −$45.")
    assert "1 to 500" in player.tap("play", count="501").alert
    page = player.tap("play", count="9")
    assert page.text("#stopped") == (
        "Autoplay stopped after 2 rolls, −$66. My strategy has run short. "
        "That takes $66, which is more than the $9 you have in hand."
    )


def test_the_classic_page_takes_typed_dice_with_or_without_a_bet(player):
    on_own_dice(player, "/")
    assert player.submit("#roll-form", do="throw 6 5").faces == [6, 5]
    player.bet("10")
    assert player.submit("#roll-form", do="throw 3 4").bankroll == 1_001_000
    page = player.submit("#roll-form", do="unthrow")
    assert (page.bankroll, page.faces, page.text("#shooter b")) == (
        999_000,
        [6, 5],
        "1 roll, 0 points",
    )


def test_typed_rolls_are_downloaded_scored_and_replayed(player):
    on_own_dice(player, bankroll="500")
    player.tap("spot pass", "throw 2 2", "throw 6 1", "unthrow", "throw 1 3")
    page = player.open("/table/figures")
    assert (
        page.text("#luck")
        == "Your bets were expected to lose $0.14. They won $10, so luck gave you $10.14."
    )
    assert page.text("#by-shooter tbody") == "1, rolling21+$10"
    assert player.open("/fairness/rolls.txt").response.text.split("\n")[1:] == ["2,2", "1,3", ""]
    assert player.open("/score/game")["#difference"]["data-value"] == "1"
    page = player.open(page["#what-if"]["href"])
    assert "+$10" in page.text("#own-result")
    assert "Pass line would have played all 2 rolls and won $10, ending with $510" in page.text(
        "#results"
    )


def test_the_lab_opens_on_a_game_with_its_strategy_and_the_presets_that_fit(player):
    on_own_dice(player, maximum="500")
    assert player.open("/lab/game").status == 422
    choose(player, "name: Mine\nbet $5 on field")
    player.tap("throw 2 2")
    names = [name.text for name in player.open("/lab/game").soup.select("#results li b")]
    assert names == ["Iron Cross", "Pass line", "Mine"]


def test_a_finished_games_log_is_not_lost_to_a_tap_in_the_lab(player):
    on_own_dice(player)
    player.tap("throw 2 2", "cash-out")
    player.submit("#leave-form", do="leave")
    player.open("/lab/compare")
    page = play(player, "pass")
    assert ("holds 0 of" in page.text("#log"), downloaded(player)) == (True, ["2,2"])


def test_a_scored_list_goes_to_the_lab_with_its_answers(player):
    player.open("/score")
    page = player.submit("#score-form", rolls="2 2 2 2 3 4", reading="pairs")
    page["#score-form"]["action"] = page["#to-lab"]["formaction"]
    assert "played all 3 rolls and won $20" in player.submit("#score-form").text("#results")


def test_a_typed_game_ends_with_its_bets_undecided_and_no_receipt(player):
    on_own_dice(player)
    page = player.tap("spot pass", "throw 2 2", "cash-out")
    assert "Pass line $10" in page.text("#leave-form")
    assert "#leave-form #pad" in player.submit("#leave-form", do="roll-out 3 3")
    assert "$10 of bets that were left undecided" in player.submit("#leave-form", do="leave").text()
    page = player.open("/fairness")
    assert ("no receipt" in page.text("#own-dice"), "#seed" in page) == (True, False)
    assert "own dice" in player.open("/fairness/receipt.txt").alert
