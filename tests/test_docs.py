import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from craps_web import House
from craps_web.cli import main
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.files import from_text
from tests.support import FIXTURES, ROOT, read

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("name", ["README.md", "docs/interface.md"])
def test_the_examples_run(name):
    failed, tried = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("name", ["strategies.md", "formats.md"])
def test_the_example_strategies_can_be_played(name):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.DOTALL)
    examples = [block for block in blocks if block.startswith(("name:", "version"))]
    assert examples
    assert all(machines_for(from_text(example), House()) for example in examples)


@pytest.mark.parametrize("name", ["lab.md", "planner.md", "fairness.md"])
def test_the_example_commands_run(name, tmp_path, monkeypatch):
    receipt = (FIXTURES / "receipt-v1.txt").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-strategy.txt").write_text("bet $10 on field")
    for file in ("friday.txt", "craps-receipt.txt", "craps-rolls.txt"):
        (tmp_path / file).write_text(receipt, "utf-8")
    text = (ROOT / "docs" / name).read_text("utf-8")
    text = text.replace("SAVED_HASH", re.search("hash: (.*)", receipt)[1])
    commands = re.findall("^craps-web (.*)", text, re.MULTILINE)
    assert commands
    for command in commands:
        result = CliRunner().invoke(main, shlex.split(command, comments=True))
        assert (result.exit_code, result.stderr) == (0, ""), command


def test_links_between_the_docs_lead_somewhere():
    links = [
        doc.parent / (doc.name + to if to.startswith("#") else to)
        for doc in DOCS
        for to in re.findall(r"\]\(([^)]+)\)", doc.read_text("utf-8"))
    ]
    assert links
    for link in map(str, links):
        file, _, heading = link.partition("#")
        assert Path(file).exists(), link
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in Path(file).read_text("utf-8").lower()


def test_each_example_of_a_plain_line_is_plain():
    text = (ROOT / "docs" / "scoring.md").read_text("utf-8")
    table = text[text.index("| A line that is") : text.index("The messages that")]
    rows = [row.split(" | ")[1:] for row in table.splitlines()[2:] if row]
    examples = [(gives, line) for gives, cell in rows for line in re.findall("`(.*?)`", cell)]
    assert len(examples) > 30
    for gives, line in examples:
        rolls = read(f"{line}\n" * (3 if "roll" in gives else 1) + "Marked: 7")
        assert (len(rolls) > 1) == ("roll" in gives), line
