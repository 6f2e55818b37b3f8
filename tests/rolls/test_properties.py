import json
import random
import tracemalloc
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_web.engine import codes
from craps_web.engine.dice import ROLLS
from craps_web.rolls.errors import Unreadable
from craps_web.rolls.reader import RollReader
from craps_web.rolls.reading import READINGS
from craps_web.scoring.report import Report
from tests.support import drafted, read

#: (start, one roll, between rolls, end), with the faces a and b, their total t and its number n.
SHAPES = [
    ("rolls = {", '"{a},{b}"', ",", "}"),
    ("[", "‘{a},{b}’", ", ", "]"),
    *(
        ("", f"{{a}}{joint}{{b}}", "\n", "\n")
        for joint in (",", ", ", " ", ";", "-", "+", "/", "\t")
    ),
    ("", "{a},{b}", " ", ""),
    ("", "{a}-{b}", ", ", ""),
    ("", "({a}, {b})", ", ", ""),
    ("[", "[{a},{b}]", ",", "]"),
    ("", "{a}{b}", " ", ""),
    ("", "{a} {b}", " ", ""),
    ("", "{n}. {a},{b}", "\r\n", ""),
    ("Roll;Die 1;Die 2;Total\n", "{n};{a};{b};{t}", "\n", ""),
    ("n,dice\n", '{n},"{a},{b}"', "\n", ""),
    ("", "You rolled a {a} and a {b} for a total of {t}", "\nYou have $5.\n", ""),
    ("", "rolled {t} ({a}, {b})", "\n", ""),
    ("", "Die 1: {a}, Die 2: {b}, Total: {t}", "\n", ""),
    ("", '{{"n": {n}, "dice": [{a}, {b}]}}', "\n", "\n"),
    ("[", '{{"total": {t}, "bet": 5}}', ", ", "]"),
    ("n,d1,d2,note\n", '{n},{a},{b},"two\nlines"', "\n", ""),
    ("", "2026-03-05 20:15:00 {a}-{b}", "\n", ""),
    ("", "{t}", " ", ""),
    ("", "{t}", "-", ""),
    ("A title\n\n", "{t}", "\n", ""),
    ("[", "{t}", ",", ",]"),
    ("Shooter 1: ", "{t}", " ", ""),
    ("Roll,Total\n", "{n},{t}", "\n", ""),
]
# 6,1 and 4,4 are what tells pairs from totals in the shapes that could be either.
ROLL_LISTS = st.lists(st.sampled_from(ROLLS), min_size=3, max_size=40).map(
    lambda rolls: [*rolls, ROLLS[30], ROLLS[21]]
)


def written(shape, rolls, damaged_at=None, damage=None):
    start, form, between, end = shape
    cells = []
    for place, roll in enumerate(rolls):
        values = {"a": roll.first, "b": roll.second, "t": roll.total, "n": place + 1}
        if place == damaged_at:
            values["b" if "{b}" in form else "t"] = damage
        cells.append(form.format(**values))
    return start + between.join(cells) + end


def expected(shape, rolls):
    indexes = bytes(roll.index for roll in rolls)
    return indexes if "{a}" in shape[1] else codes.without_faces(indexes)


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
@settings(max_examples=12)
@given(ROLL_LISTS)
def test_each_shape_reads_back(shape, rolls):
    assert read(written(shape, rolls)) == expected(shape, rolls)


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_each_shape_reads_back_across_blocks(shape, monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    rolls = random.Random(1).choices(ROLLS, k=3000)
    assert read(written(shape, rolls)) == expected(shape, rolls)


def test_a_line_reads_the_same_far_down_as_at_the_top(monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    hand, ends = "6 8 7\n", ["13) 5 9 7", "[1] 5 9 7", "8:15 5 9 7", "5 9 7 +25", "- 5, 9, 7"]
    for end in ends:
        assert b"".join(RollReader([hand * 400, hand * 400 + end], {})) == read(
            hand * 800 + "5 9 7"
        )


def test_a_line_that_looks_back_is_not_remembered():
    assert len(read("6 8\n7 out\n" * 400 + "6 8 7\n7 out")) == 3 * 401


def test_spread_json_reads_back_across_blocks(monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    rolls = random.Random(1).choices(ROLLS, k=2000)
    text = json.dumps([[roll.first, roll.second] for roll in rolls], indent=2)
    assert read(text) == bytes(roll.index for roll in rolls)


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
@settings(max_examples=20)
@given(ROLL_LISTS, st.data(), st.sampled_from(["0", "77", "711", "x", "?", "4x", "2.5", "4-Feb"]))
def test_a_damaged_roll_is_never_dropped_in_silence(shape, rolls, data, damage):
    place = data.draw(st.integers(0, len(rolls) - 1))
    reader = RollReader(iter([written(shape, rolls, place, damage)]), {})
    try:
        list(reader)
    except Unreadable:
        return
    # Damage can pass for a heading only at the top of a list, and it is then listed as left out.
    assert place == 0
    assert damage in " ".join(reader.ledger.left_out.phrases())


FRAGMENTS = [
    *"0123456789,;:-+/.#()[]{}\"'|= \t\n⚀⚅²٣",
    "die1",
    "die2",
    "total",
    "dice",
    "rolled",
    " a ",
]
FRAGMENTS += [".00", "7 out", "yo", "Ann", '{"total":', "Die 1: 3", "May ", "six", "Roll,Total\n"]
FRAGMENTS += ["you win", "point", "Feb", "Shooter ", "hard ", "$", "\r", "\0", "3,4", "\n1,1\n"]


@settings(max_examples=600)
@given(
    st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join),
    st.sampled_from([None, *READINGS]),
)
def test_any_text_gives_a_score_or_a_clear_error(text, reading):
    try:
        outcome = Report(read(drafted(text, {"reading": reading or ""}), reading)).games_csv()
    except Unreadable as error:
        outcome = str(error)
    assert len(outcome) > 20


@pytest.mark.parametrize("piece", ["3,4\n" * 2000, "3,4 " * 2000], ids=["lines", "one line"])
def test_memory_does_not_grow_with_the_list(piece, monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 4000)

    def peak(pieces):
        tracemalloc.start()
        assert sum(map(len, RollReader(repeat(piece, pieces), {}))) == 2000 * pieces
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    # The first reading also compiles patterns and fills Python's own pools.
    peak(4)
    assert peak(24) < 1.5 * peak(4)
