import json
import re

import pytest
from click.testing import CliRunner

from craps_web.cli import main


def lab(tmp_path, text, options):
    (file := tmp_path / "Friday.txt").write_text(text, "utf-8")
    return CliRunner().invoke(main, ["lab", str(file), *options.split()], input="7 11")


def test_a_file_of_sentences_with_a_unit(tmp_path):
    (row,) = json.loads(lab(tmp_path, "bet 2 units on pass", "--unit 25 --dice - --json").stdout)
    assert (row["name"], row["net"]) == ("Friday", 100)


def test_the_table_has_exact_figures_and_warnings_go_to_standard_error(tmp_path):
    result = lab(tmp_path, "bet $10 on pass\nbet 2x odds on come", "--sessions 5 --seed 1")
    assert "loses $8.48 a session on average" in result.stdout
    assert "About $160 lasts 19 sessions in 20" in result.stdout
    assert result.stderr.startswith("Warning: Friday: Line 2 can never apply")


def test_all_mistakes_are_reported_at_once(tmp_path):
    result = lab(tmp_path, "bet $10 on 6\nbet $15 on feild\nbet 15 on pass", "--house minimum=15")
    assert re.findall(r"Friday, line (\d)", result.stderr) == ["1", "2", "3"]


def test_a_mistake_exits_with_2(tmp_path):
    result = lab(tmp_path, "\nbet $5 on feild", "")
    assert (result.exit_code, "Friday, line 2: “feild”" in result.stderr) == (2, True)


def test_shooters_on_dice_that_are_not_fair(tmp_path):
    result = lab(tmp_path, "bet $6 on 6", "--shooters 2 --rolls-per-seven 7 --sessions 5")
    assert result.stdout.startswith("5 sessions of 2 shooters")
    assert "Friday wins $" in result.stdout
    assert re.search(r"Place 6 or 8 +6.14 +\+8.33%", result.stdout)


def test_the_planner_prints_its_picks_and_json_that_the_lab_bears_out(tmp_path):
    trip = "--bankroll 200 --days 2 --win-goal 40 --house minimum=15 --house maximum=15 --seed 1"
    plan = f"plan {trip} --house rounding=dollar --hours 0.1".split()
    printed = CliRunner().invoke(main, plan).stdout
    assert ("Safest: " in printed, "The catch: " in printed, "bet 1 unit" in printed) == (
        True,
        True,
        False,
    )
    safest, *_, best = json.loads(CliRunner().invoke(main, [*plan, "--json"]).stdout)
    assert (safest["picks"], best["picks"]) == (["lasts_best"], ["best_chance"])
    options = f"{trip} --house rounding=dollar --rolls 10 --unit {best['unit']} --sessions 1 --json"
    (row,) = json.loads(lab(tmp_path, best["text"], options).stdout)
    for key in ("goal_rate", "ran_short_rate", "ahead_rate", "mean_net"):
        assert best[key] == pytest.approx(row["exact"][key], abs=0.005 if "net" in key else 1e-9)
    for key in ("p5_net", "median_net", "p95_net"):
        assert best[key] == row["exact"][key]
    assert best["mean_hours"] == pytest.approx(row["exact"]["mean_rolls"] / 100, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hours 0", "--hours"),
        ("--hours 41 --days 3", "12,000"),
        ("--rolls-per-seven x", "2 to 20"),
    ],
)
def test_a_bad_plan_exits_with_2(options, message):
    result = CliRunner().invoke(main, ["plan", *options.split()])
    assert (result.exit_code, message in result.stderr) == (2, True)
