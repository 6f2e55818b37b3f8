import json
import re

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


def test_all_mistakes_are_told_at_once(tmp_path):
    result = lab(tmp_path, "bet $10 on 6\nbet $15 on feild\nbet 15 on pass", "--house minimum=15")
    assert re.findall(r"Friday, line (\d)", result.stderr) == ["1", "2", "3"]


def test_a_mistake_exits_with_2(tmp_path):
    result = lab(tmp_path, "\nbet $5 on feild", "")
    assert (result.exit_code, "Friday, line 2: “feild”" in result.stderr) == (2, True)
