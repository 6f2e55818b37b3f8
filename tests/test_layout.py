"""The shape of the code, as docs/development.md gives it."""

import ast
import re
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from tests.support import ROOT

ORDER = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/development.md").read_text("utf-8"), re.M)


def imports(file):
    package = ".".join(file.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{name.name}" for name in node.names)


def test_imports_run_one_way():
    files = (ROOT / "craps_web").rglob("*.py")
    parts = {file: file.relative_to(ROOT).parts[1].removesuffix(".py") for file in files}
    assert {part for part in parts.values() if not part.startswith("__")} == set(ORDER)
    upward = [
        (file.name, imported)
        for file, part in parts.items()
        if part in ORDER
        for imported in (name.split(".")[1] for name in imports(file))
        if ORDER.index(imported) > ORDER.index(part)
    ]
    assert upward == []


def test_templates_have_short_lines():
    files = (ROOT / "templates").rglob("*.html")
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    assert [line for line in lines if len(line) > 120] == []


def test_colors_are_named_once():
    color = re.compile(r"#[0-9a-f]{3,8}\b(?![-\w])|rgba?\(")
    sheets = (ROOT / "static/css").glob("*.css")
    assert [sheet.name for sheet in sheets if color.search(sheet.read_text("utf-8"))] == [
        "colors.css"
    ]


def test_a_view_writes_the_game_only_through_its_store():
    files = (ROOT / "craps_web").rglob("*.py")
    writing = {file.name for file in files if "write_game" in file.read_text("utf-8")}
    assert writing == {"game_cookie.py", "own_game.py"}


def test_the_parts_of_web_do_not_import_each_other_in_a_circle():
    imported_by = defaultdict(set)
    for file in (ROOT / "craps_web" / "web").rglob("*.py"):
        part = file.relative_to(ROOT).parts[2].removesuffix(".py")
        names = (name.split(".") for name in imports(file))
        imported_by[part] |= {name[2] for name in names if name[1] == "web"} - {part}
    assert "session" in imported_by["play"]
    TopologicalSorter(imported_by).prepare()


def test_no_two_classes_share_a_name():
    sources = (file.read_text("utf-8") for file in (ROOT / "craps_web").rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class (\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []
