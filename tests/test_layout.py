"""The shape of the code, as docs/development.md gives it."""

import ast
import re
from importlib.util import resolve_name

from tests.support import ROOT

ORDER = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/development.md").read_text("utf-8"), re.M)


def imports(file):
    package = ".".join(file.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{name.name}".split(".")[1] for name in node.names)


def test_imports_run_one_way():
    files = (ROOT / "craps_web").rglob("*.py")
    parts = {file: file.relative_to(ROOT).parts[1].removesuffix(".py") for file in files}
    assert {part for part in parts.values() if not part.startswith("__")} == set(ORDER)
    upward = [
        (file.name, imported)
        for file, part in parts.items()
        if part in ORDER
        for imported in imports(file)
        if ORDER.index(imported) > ORDER.index(part)
    ]
    assert upward == []


def test_templates_have_short_lines():
    files = (ROOT / "templates").rglob("*.html")
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    assert [line for line in lines if len(line) > 120] == []


def test_colours_are_named_once():
    colour = re.compile(r"#[0-9a-f]{3,8}\b(?![-\w])|rgba?\(")
    sheets = (ROOT / "static/css").glob("*.css")
    assert [sheet.name for sheet in sheets if colour.search(sheet.read_text("utf-8"))] == [
        "colors.css"
    ]


def test_a_view_saves_the_game_only_by_taking_a_turn():
    files = (ROOT / "craps_web").rglob("*.py")
    saving = {
        file.name for file in files if re.search("save_(game|stored)", file.read_text("utf-8"))
    }
    assert saving == {"game_cookie.py", "own_game.py"}
