import json
import re
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from craps_web.cli import main
from tests.support import FIXTURES, read, spelled

RECEIPT = str(FIXTURES / "receipt-v1.txt")


def run(command, *arguments, stdin=None, env=None):
    return CliRunner().invoke(
        main, [*command.split(), *arguments], input=stdin, env=env, catch_exceptions=False
    )


def test_importing_and_scoring_load_neither_flask_nor_numpy():
    code = "import sys, craps_web.cli; print({'flask', 'numpy', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_score():
    result = run("score --json", stdin='Friday\n{"2,4","1,1","3,4","2,4"}')
    assert json.loads(result.stdout) == {
        "wins": 0,
        "losses": 1,
        "difference": -1,
        "rolls": 4,
        "open_point": 6,
        "sevens": 1,
        "rolls_per_seven": 4,
        "sevens_p": pytest.approx(1 - (5 / 6) ** 4),
    }
    assert result.stderr == "Not counted: the line “Friday”.\n"
    assert run("score --as totals", stdin="4 5 4 6").stdout.startswith("Wins minus losses: 1\n")


def test_score_prints_the_flags_that_settle_its_questions():
    notes = "11 8 7\npressed 6 and 8\n4 4"
    result = run("score", stdin=notes)
    (flag,) = re.findall('Not a roll: add --answer "(.*)"', result.stderr)
    assert (result.exit_code, "Line 2" in result.stderr) == (2, True)
    assert "Wins: 2" in run("score --answer", flag, stdin=notes).stdout
    assert "Wins: 1" in run("score --crapless --answer", flag, stdin=notes).stdout


@pytest.mark.parametrize(
    ("notes", "answers", "rolls"),
    [
        ("6, 8, pressed the 6, 5, 7 out", ["pressed the #=skip"], "6 8 5 7"),
        ("6, 8, pressed the 6, 5, 7 out", ["pressed the #=roll"], "6 8 6 5 7"),
        ("9 8\npressed 6 and 8\nPressed 5", ["pressed #=skip"], "9 8"),
        ("9 8 7\nsaw 3 and 4 then 9", ["saw # then #=1+2,3"], "9 8 7 [3,4] 9"),
        ("9 8 7\nwon 10\nwon 5", ["won #=skip", "line 3=roll"], "9 8 7 5"),
        ("Die 1 is 3\nDie 2 is 1", ["die 1 is #=1+", "die 2 is #=1"], "[3,1]"),
        ("8 711 9", ["711=skip"], "8 9"),
        ("5/3\n6 8 7", ["5/3=skip"], "6 8 7"),
    ],
)
def test_answers_mark_the_draft(notes, answers, rolls):
    flags = [part for answer in answers for part in ("--answer", answer)]
    assert run("score", stdin=notes).exit_code == 2
    assert spelled(read(run("score --draft", *flags, stdin=notes).stdout)) == rolls
    scored = json.loads(run("score --json", *flags, stdin=notes).stdout)
    assert scored["rolls"] == len(rolls.split())


def test_a_draft_takes_the_suggested_reading_but_drops_nothing_that_looks_like_a_roll():
    draft = run("score --draft", stdin="José: 11, 6, pressed the 6, 7 out\n8 711").stdout
    original = "# José: 11, 6, pressed the 6, 7 out  [counted below]"
    assert draft == f"{original}\nMarked: 11, 6, 7 out\n8 711\n"
    assert "711" in run("score", stdin=draft).stderr


def test_what_was_not_counted_goes_to_standard_error():
    result = run("score", stdin="Roll,Total,Bet\n1,7,5\ncold table\n2,3,5\n")
    assert "cold" not in result.stdout
    assert result.stderr.splitlines() == [
        "Not counted: the line “cold table”.",
        "Not counted: the columns “Roll”, “Bet”.",
    ]


def test_the_order_is_asked_about_and_a_draft_keeps_the_answer():
    text = "Roll 3: 3-4\nRoll 2: 1-5\nRoll 1: 2-2"
    assert '--answer "order=newest-first"' in run("score", stdin=text).stderr
    assert "losses: 1" in run("score --answer order=oldest-first", stdin=text).stdout
    draft = run("score --draft --answer order=newest-first", stdin=text).stdout
    assert "losses: -1" in run("score", stdin=draft).stdout


def test_one_answer_settles_the_first_number_of_every_line():
    text = "6: 8 5 9 6\n4: 10 3 7\n" * 20
    assert re.findall('Rolls: add --answer "(.*)=', run("score", stdin=text).stderr) == [
        "line number"
    ]


def test_a_long_transcript_is_a_few_questions():
    result = run("score", stdin="You rolled an 8\nYou rolled a 7\nYou have 5 chips\n" * 300).stderr
    assert re.findall('Rolls: add --answer "(.*)=', result) == [
        "you rolled a #",
        "you have # chips",
    ]
    assert "599 more" in result


def test_score_tests_the_sevens():
    assert "a 7 came every 2.00 rolls" in run("score", stdin="7 8 " * 50).stdout


def test_simulate_repeats_and_scores():
    output = run("simulate --seed 7").stdout
    assert output == run("simulate --seed 7").stdout
    score = json.loads(run("score --json", stdin=output).stdout)
    totals = f"Wins: {score['wins']}\nLosses: {score['losses']}\n"
    assert (output.count("\n"), output.endswith(totals)) == (102, True)
    assert run("simulate --seed 7 --quiet").stdout == totals


def test_the_terminal_game_can_be_scored():
    output = run("play", stdin="25\n").stdout
    assert len(read(output)) == output.count("You rolled") > 0
    assert output.endswith(("$10,025.\n", "$9,975.\n"))


def test_lab():
    file = str(FIXTURES / "strategy-v1.toml")
    rows = json.loads(
        run("lab --sessions 20 --rolls 30 --bankroll 100000 --seed 1 --json pass", file).stdout
    )
    assert [(row["name"], row["rolls_played"], row["ran_short_rate"]) for row in rows] == [
        ("pass", 600, 0),
        ("Every field", 600, 0),
    ]
    assert -100 < rows[0]["mean_net"] < rows[0]["sd_net"] < 100
    assert "2.778¢" in run("lab field --sessions 5 --house triple_12=true").stdout
    assert "won $20" in run("lab pass --dice -", stdin="7 11").stdout


def test_verify():
    assert run("verify", RECEIPT, "--rolls", RECEIPT).exit_code == 0
    result = run("verify", RECEIPT, "--hash", "0" * 64)
    assert (result.exit_code, "MISMATCH" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("command", "stdin", "expected_text"),
    [
        ("score", "2,4\n3,7", "Line 2"),
        ("score --answer 5/3=maybe", "5/3\n6 8 7", "is not an answer"),
        ("score --answer 5/3=3", "5/3\n6 8 7", "has 2 positions"),
        ("score --answer 5/3=2+", "6 8 7\n5/3", "without its partner"),
        ("score", "11 12", "--as pairs"),
        ("score no-such-file", "", "no-such-file"),
        ("simulate --rounds 0", "", "--rounds"),
        ("lab", "", "three-point-molly"),
        ("lab pas", "", "neither a preset"),
        ("lab pass --bankroll 1.5", "", "whole dollars"),
        ("lab pass --bankroll 999999999999", "", "at most"),
        ("lab pass --house odds=7x", "", "3-4-5x"),
        ("lab dont-pass --house crapless=true", "", "line 1"),
        ("verify", "3,4", "not a receipt"),
        (f"verify {RECEIPT} --hash=", "", "64 characters"),
        (f"verify {RECEIPT} --rolls -", "4 4 3 3", "--as pairs"),
        ("lab pass --dice -", "4 5 6 6", "--as pairs"),
    ],
)
def test_bad_input_exits_with_2_and_says_why(command, stdin, expected_text):
    result = run(command, stdin=stdin)
    assert (result.exit_code, result.stdout, expected_text in result.stderr) == (2, "", True)


def test_a_port_in_use_gives_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [
            sys.executable,
            "-m",
            "craps_web",
            "serve",
            "--port",
            str(taken.getsockname()[1]),
        ]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (result.returncode, result.stderr.count("\n"), "in use" in result.stderr) == (2, 1, True)


def test_an_instance_folder_that_cannot_be_written_gives_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", env={"CRAPS_INSTANCE": str(tmp_path / "file" / "instance")})
    assert (result.exit_code, result.stderr.count("\n"), "CRAPS_INSTANCE" in result.stderr) == (
        2,
        1,
        True,
    )


def test_every_command_that_reads_a_list_accepts_the_as_option():
    assert run("verify --rolls - --as pairs", RECEIPT, stdin="4 4 3 3").exit_code == 0
    assert "won $10" in run("lab pass --dice - --as totals", stdin="4 5 4").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="These need a Linux shell.")
@pytest.mark.parametrize(
    ("line", "status", "expected_text"),
    [
        ("craps simulate >/dev/full", 1, "No space"),
        ("craps simulate --quiet >/dev/full", 1, "No space"),
        ("craps score <&-", 2, "no rolls"),
        ("craps play <&-", 0, "Thanks for playing"),
        ("craps play <&- >&-", 0, ""),
        ("CRAPS_INSTANCE='~nosuchuser/x' craps", 2, "CRAPS_INSTANCE"),
        ("PYTHONIOENCODING=cp1252 craps lab field --sessions 99 --seed 1", 0, " -$"),
    ],
)
def test_closed_or_full_streams_and_odd_settings_give_no_traceback(line, status, expected_text):
    line = line.replace("craps", f"{sys.executable} -m craps_web")
    result = subprocess.run(["sh", "-c", line], capture_output=True, encoding="cp1252", check=False)
    output = result.stdout + result.stderr
    assert (result.returncode, expected_text in output, "Traceback" in output) == (
        status,
        True,
        False,
    )
