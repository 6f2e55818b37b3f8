import io
import zlib
from base64 import urlsafe_b64encode

import pytest

from craps_web import House
from craps_web.lab.session import Ending, Plan, play_session
from craps_web.lab.tabulate import machines_for
from craps_web.strategy import files
from craps_web.strategy.model import StrategyError, strategy_from
from tests.support import FIXTURES, roll_of, stakes


def played(faces, *lines, **plan):
    strategy = strategy_from({"line": list(lines)})
    return play_session(strategy, Plan(**plan), map(roll_of, faces.split()))


def stakes_on(spot, session):
    return [stakes(step.table).get(spot, 0) for step in session.steps]


@pytest.mark.parametrize(("at_end", "last"), [("hold", 20), ("restart", 5)])
def test_steps_follow_one_result_and_the_other_starts_again(at_end, last):
    line = {"bet": "pass", "amount": 5, "on_loss": [10, 20], "at_end": at_end}
    assert stakes_on("pass", played("11 34 11 11 11 11", line)) == [5, 10, 5, 10, 20, last]


def test_a_push_keeps_the_step():
    line = {"bet": "dont_pass", "amount": 5, "on_win": [10]}
    assert stakes_on("dont_pass", played("11 66 34 11", line)) == [5, 10, 10, 5]


def test_a_bet_comes_down_while_its_number_is_the_point():
    line = {"bet": "place:6", "amount": 6, "when": "point_on", "skip_point": True}
    assert stakes_on("place:6", played("22 22 33 33 22 11", line)) == [0, 6, 6, 0, 0, 6]


def test_come_bets_are_kept_to_their_number_and_get_odds():
    session = played("22 23 24 26 11", {"bet": "come", "amount": 10, "keep": 2, "odds": 4})
    assert stakes(session.table) == {
        "come:5": 10,
        "come_odds:5": 40,
        "come:6": 10,
        "come_odds:6": 40,
    }


def test_running_short_is_not_broke_and_rolls_out():
    session = played("22 55 22 11", {"bet": "pass", "amount": 10, "odds": "max"}, bankroll=3500)
    assert (session.ending, session.rolls_played, session.table.bankroll) == (
        Ending.RAN_SHORT,
        1,
        4500,
    )


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ('bet = "pas"\namount = 5', "line 1: There is no bet called 'pas'"),
        ('bet = "pass"', "line 1: a line needs a bet and an amount"),
        ('bet = "pass"\namount = 2.5', "line 1: check amount. Use whole dollars"),
        ('bet = "pass"\namount = true', "line 1: check amount"),
        ('bet = "pass"\namount = 5\nodd = 2', "no field 'odd'"),
        ('bet = "pass"\namount = 5\nwhen = "now"', "when is one of"),
        ('bet = "pass"\namount = 5\nwhen = "point_on"', "never bets"),
        ('bet = "pass"\namount = 5\nodds = 6', "stop at 5 times"),
        ('bet = "pass"\namount = 5\non_loss = [2000000]', "table maximum"),
        ('bet = "pass"\namount = 5\non_loss = [6]\non_win = [7]', "not both"),
        ('bet = "pass_odds"\namount = 5', "no line of its own"),
        ('bet = "come"\namount = 5\non_win = [10]', "no steps"),
        ('bet = "field"\namount = 5\nodds = 1', "odds go only with"),
        ('bet = "place:2"\namount = 5', "crapless"),
        (
            'bet = "field"\namount = 5\n[[line]]\nbet = "field"\namount = 6',
            "line 2: Field has a line",
        ),
        ('bet = "all"\namount = 1\non_loss = [2, 3, 4, 5]', "more than 5,000 states"),
        ('bet = __import__("os")', r"not valid TOML.*line 2"),
        ("bet = " + "[" * 5000, "not valid TOML"),
        ("#" * 30_000, "at most 20,000"),
    ],
)
def test_a_mistake_is_named(lines, named):
    with pytest.raises(StrategyError, match=named):
        machines_for(files.from_toml(f"[[line]]\n{lines}"), House())


@pytest.mark.parametrize("preset", files.presets().values(), ids=files.presets())
def test_files_and_links_round_trip(preset):
    assert preset.about
    assert files.from_file(io.BytesIO(files.to_toml(preset).encode("utf-16")), "x") == preset
    assert files.from_link(files.to_link(preset)) == preset


def test_damaged_links_are_refused():
    link = files.to_link(files.presets()["iron-cross"])
    bomb = "1." + urlsafe_b64encode(zlib.compress(b"#" * 10**6)).decode()
    for damaged in (link[:-9], "2" + link[1:], "1.é", "", bomb):
        with pytest.raises(StrategyError, match="damaged"):
            files.from_link(damaged)


def test_a_version_1_file_and_link_still_open():
    strategy = files.from_toml((FIXTURES / "strategy-v1.toml").read_text("utf-8"))
    assert files.from_link((FIXTURES / "strategy-v1.link").read_text().strip()) == strategy
    come, place = strategy.lines
    assert (come.bet, come.amounts, come.odds, come.keep) == ("come", (1000,), "max", 2)
    assert (place.amounts, place.when, place.at_end) == ((1200, 1800), "point_on", "restart")
    assert (place.skip_point, place.steps_on_win) == (True, True)


def test_stray_files_among_the_presets_are_passed_over(tmp_path, monkeypatch):
    (tmp_path / "presets").mkdir()
    for name in (".DS_Store", "._pass.toml", "Thumbs.db"):
        (tmp_path / "presets" / name).write_bytes(b"\0\xff")
    (tmp_path / "presets" / "pass.toml").write_text(files.to_toml(files.presets()["pass"]))
    monkeypatch.setattr(files, "files", lambda package: tmp_path)
    assert list(files.presets.__wrapped__()) == ["pass"]
