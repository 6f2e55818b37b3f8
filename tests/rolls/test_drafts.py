"""Notes made from known rolls give those rolls or a draft. A draft gives what the player chose."""

import json
import pydoc_data.topics
import random
import re
from contextlib import suppress

import pytest

from craps_web.engine import codes
from craps_web.engine.dice import ROLLS
from craps_web.engine.line import Verdict, decide
from craps_web.files.text import split_text
from craps_web.rolls import plain
from craps_web.rolls.choices import without_choices
from craps_web.rolls.confirmed import recover_original
from craps_web.rolls.draft import Draft
from craps_web.rolls.errors import Unreadable, Unsettled
from craps_web.rolls.marks import MarkKind
from craps_web.rolls.reader import RollReader
from craps_web.rolls.tokens import JOINED, OFF, ON
from craps_web.web import marked
from tests.support import CASES, ROOT, drafted, read

_PROSE = [*pydoc_data.topics.topics.values(), (ROOT / "docs" / "rules.md").read_text("utf-8")]
#: About 3,000 ordinary and craps words, which were not chosen with the reader in mind.
WORDS = sorted(set(re.findall(r"\b[A-Za-z]{1,12}\b", " ".join(_PROSE))))
NAMES = ["Mike", "Sue", "James", "April", "May", "Mary Ann", "Gus", "José", "Chris", "June"]
#: Templates for lines that hold no rolls. n and m are totals, and a and b are faces.
OTHER_LINES = (
    """
Sat {a}/{b}|Oct {n}|May {n}, 2026|{a}/{b}/2026|2026-0{a}-0{b}|{n}:15 pm|${n} table|Table {n}
Wager: {n}|Odds: {a}-{b}|Dice set: {a}-{a}|Place: {n}, {m}|Points made: {a}|Field: {n}|Tip: {n}
{n} rolls|{n} rolls, {a} sevens|{n} minutes|pressed {n} and {m}|place the {n}|won {n}|lost {n}
down {n}0|bought in for {n}00|# {n} {m} 7|https://example.com/{n}?t={m}|Episode {n}|{n} people here
moved to seat {n}|had {a} drinks|hop {a}-{b}|bet {n}|{n} is hot|up {n} units|score {a}-{b}
waiting on the {n}|$6 {n} and {m}|Shooter {n}|3-4-5x odds|{n}% of my roll|buy the {n} for 25
""".replace("|", "\n")
    .strip()
    .split("\n")
)
REMARKS = ["(pressed the {n})", "- {n} rolls", "won ${n}", "# {n}", "lost {n}", "({n} min)", "nice"]


def hands_of(rand):
    hands, point = [[]], None
    while len(hands) < 5:
        roll = rand.choice(ROLLS)
        hands[-1].append(roll)
        verdict, point = decide(point, roll.total)
        if verdict is Verdict.SEVEN_OUT:
            hands.append([])
    return hands[:-1]


def as_notes(rand, hands):
    """Write the hands as a player's notes, in a random style."""
    joint, names = rand.choice(["", "", "-", "-", ","]), rand.sample(NAMES, len(hands))
    gap = rand.choice([" ", "\n"] if joint == "," else [" ", ", ", "\n"])
    label = rand.choice(["", "{name}: ", "{name} ", "{name} - ", "Shooter {n}: ", "{n}. "])
    out = rand.choice(["", "7 out", "7-out", "seven out", "(7 out)", "{roll} 7 out"])
    doubles = rand.choice(["{t}", "{a}-{a}", "hard {t}", "{t}H"])

    def written(roll):
        if joint:
            return f"{roll.first}{joint}{roll.second}"
        is_hard = roll.is_pair and 2 < roll.total < 12
        return doubles.format(t=roll.total, a=roll.first) if is_hard else str(roll.total)

    def filled(form):
        n, m, a, b = *rand.sample([4, 5, 6, 8, 9, 10], 2), *rand.choices(range(1, 7), k=2)
        return form.format(n=n, m=m, a=a, b=b)

    lines = []
    for number, (name, hand) in enumerate(zip(names, hands, strict=True), start=1):
        *rolls, last = map(written, hand)
        text = gap.join([*rolls, out.format(roll=last) or last])
        if gap == "\n" and label:
            text = f"{name}\n{text}"
        else:
            text = label.format(name=name, n=number) + text
        closing_remark = filled(rand.choice(REMARKS))
        if rand.random() < 0.15:
            text += f" {closing_remark}"
        lines += text.split("\n")
    for _ in range(rand.randrange(3)):
        lines.insert(rand.randint(0, len(lines)), filled(rand.choice(OTHER_LINES)))
    return "\n".join(lines)


def totals(rolls):
    return list(codes.totals(rolls))


@pytest.mark.parametrize("batch", range(4))
def test_the_known_rolls_or_a_question_and_never_other_rolls(batch):
    rand, scored = random.Random(batch), 0
    for _ in range(500):
        hands = hands_of(rand)
        text = as_notes(rand, hands)
        try:
            rolls = read(text)
        except Unsettled:
            continue
        assert totals(rolls) == [roll.total for hand in hands for roll in hand], text
        scored += 1
    assert scored > 100


def remark(rand):
    """Return random words mixed with numbers that look like rolls."""
    numbers = ["{n}", "{n}", "{a}-{b}", "{a},{b}", "{n} {n}", "7", "7 out", "{n}, {n}, 7"]
    filled = {"n": rand.randint(2, 12), "a": rand.randint(1, 6), "b": rand.randint(1, 6)}
    parts = rand.sample(WORDS, rand.randint(1, 4)) + rand.sample(numbers, rand.randint(0, 2))
    rand.shuffle(parts)
    return "".join(
        p.format(**filled) + rand.choice("   ,:").ljust(2).replace("  ", " ") for p in parts
    )


@pytest.mark.parametrize("batch", range(2))
def test_a_remark_anywhere_gives_the_same_rolls_or_a_question(batch):
    rand, same = random.Random(batch), 0
    for _ in range(200):
        text = as_notes(rand, hands_of(rand))
        try:
            rolls = read(text)
        except Unsettled:
            continue
        for _ in range(25):
            remark_text = remark(rand).rstrip(",: ")
            at = rand.choice([0, len(text), *(gap.end() for gap in re.finditer(r"[ \n]", text))])
            around = rand.choice([" {} ", "\n{}\n"] if text[at - 1] == "\n" else [" {} ", " ({}) "])
            changed = text[:at] + around.format(remark_text) + text[at:]
            try:
                found = read(changed)
            except Unsettled:
                continue
            # The remark may happen to form a name or a label, with a run after it.
            line = next(line for line in changed.split("\n") if remark_text in line)
            is_labeled = plain.parse(line).form in (plain.LineForm.HAND, plain.LineForm.LABELED)
            assert found == rolls or (is_labeled and ":" in remark_text), changed
            same += found == rolls
    assert same > 100


class AnyMarks(Draft):
    def __init__(self, text, rand):
        super().__init__(split_text(text), {})
        self.rand, self.expected = rand, {}

    def choose(self, draft_line):
        choice, rolls, tokens = "", b"", draft_line.tokens
        while tokens:
            is_pair = len(tokens) > 1 and tokens[0].face and tokens[1].face
            options = [OFF]
            if tokens[0].rolls:
                options.append(ON)
            if is_pair:
                options.append(JOINED + ON)
            marks = self.rand.choice(options)
            rolls += tokens[0].rolls if marks == ON else b""
            rolls += codes.of_dice(tokens[0].face, tokens[1].face) if JOINED in marks else b""
            choice, tokens = choice + marks, tokens[len(marks) :]
        self.expected[draft_line.line] = rolls
        return choice

    def decide(self, draft_line, roll_marks, faults):
        return True


@pytest.mark.parametrize("batch", range(2))
def test_whatever_is_marked_the_new_text_is_plain_and_reads_as_marked(batch):
    rand, marked_lines = random.Random(batch), 0
    for _ in range(250):
        lines = as_notes(rand, hands_of(rand)).split("\n")[: rand.choice([1, 2, 3, 99])]
        for _ in range(rand.randrange(3)):
            lines[rand.randrange(len(lines))] += " " + remark(rand)
        text, seed = "\n".join(["Marked: 7", *lines]), rand.random()
        try:
            provisional = b"".join(draft := AnyMarks(text, random.Random(seed)))
        except Unsettled:
            # A question about the whole text comes before any draft.
            continue
        new = "".join(AnyMarks(text, random.Random(seed)).rewritten())
        reader = RollReader([new], {})
        assert b"".join(reader) == provisional, new
        # The first "Marked:" line is the text's own.
        written = [line for line in new.split("\n") if line.startswith("Marked: ")][1:]
        assert [*map(read, written)] == [*filter(None, draft.expected.values())], new
        originals = map(recover_original, without_choices(new).split("\n"))
        assert [line.rstrip() for line in originals if line] == [line.rstrip() for line in lines]
        marked_lines += len(draft.expected)
    assert marked_lines > 200


def test_every_digit_that_is_shown_has_a_mark():
    rand = random.Random(1)
    for _ in range(200):
        list(reader := RollReader([drafted(as_notes(rand, hands_of(rand)))], {}))
        parts = [part for _, line in marked.lines(reader.ledger) for part in line]
        assert not [text for text, mark in parts if not mark and re.search(r"\d", text)]
        assert MarkKind.ROLL in [mark.kind for _, mark in parts if mark]


@pytest.mark.parametrize(("part", "least"), [(slice(80), 77), (slice(80, None), 41)])
def test_the_suggestion_is_right_for_most_notes_and_none_is_misread(part, least):
    right = 0
    for case in json.loads((CASES / "session-notes.json").read_text("utf-8"))["cases"][part]:
        with suppress(Unreadable):
            assert totals(read(case["text"])) == case["totals"]
        with suppress(Unreadable):
            right += totals(read(drafted(case["text"]))) == case["totals"]
    assert right >= least


def test_names_survive_and_a_new_hand_asks_nothing_again():
    text = drafted("Hours: 3\nMike: 6, 8, pressed the 6, 5, 7 out\nSue 11 4")
    assert text == (
        "# Hours: 3  [not counted]\n"
        "# Mike: 6, 8, pressed the 6, 5, 7 out  [counted below]\nMarked: 6, 8, 5, 7 out\n"
        "# Sue 11 4  [counted below]\nMarked: 11, 4\n"
    )
    reader = RollReader([text + "9 7\nAl: 5 7"], {})
    assert totals(b"".join(reader)) == [6, 8, 5, 7, 11, 4, 9, 7, 5, 7]
    assert reader.ledger.shooters == {0: "Mike", 4: "Sue", 8: "Al"}


def test_lines_whose_reading_a_doubt_settled_are_marked_too():
    assert drafted("4 5 6 6\nSue: 8 9").split("\n")[1::2] == ["Marked: 4, 5, 6, 6", "Marked: 8, 9"]
    # Among sentences of pairs, a lone number may be the bet.
    assert drafted("5\nI got 3,4\nI got 2,1\nI got 6,6").startswith(
        "# 5  [counted below]\nMarked: 5"
    )


def test_a_huge_line_in_doubt_is_rewritten_in_lines_that_fit(monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 4000)
    text = "6 8 7 " * 3000 + "nice one 9 4"
    pieces_of = lambda text: (text[at : at + 4000] for at in range(0, len(text), 4000))  # noqa: E731
    new = "".join(Draft(pieces_of(text), {}).rewritten())
    assert totals(b"".join(RollReader(pieces_of(new), {}))) == [6, 8, 7] * 3000 + [9, 4]
