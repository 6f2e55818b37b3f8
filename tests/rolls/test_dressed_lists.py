"""A known list, dressed as people do and with foreign numbers, gives itself or a question."""

import random

import pytest

from craps_web.engine.dice import ROLLS
from craps_web.engine.line import Verdict, decide
from craps_web.rolls import codes
from craps_web.rolls.errors import Unsettled
from craps_web.rolls.marks import Fate
from craps_web.rolls.reader import Reader
from tests.support import read

NAMES = ["Mike", "Sue", "James", "April", "May", "Mary Ann", "Gus", "José", "Chris", "June"]
#: Each is a line of its own, with n and m for numbers that could be rolls.
FOREIGN = (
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


def dressed(rand, hands):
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
        lines += (text + f" {filled(rand.choice(REMARKS))}" * (rand.random() < 0.15)).split("\n")
    for _ in range(rand.randrange(3)):
        lines.insert(rand.randint(0, len(lines)), filled(rand.choice(FOREIGN)))
    return "\n".join(lines)


@pytest.mark.parametrize("batch", range(10))
def test_the_known_rolls_or_a_question_and_never_other_rolls(batch):
    rand, asked = random.Random(batch), 0
    for _ in range(300):
        hands = hands_of(rand)
        text = dressed(rand, hands)
        try:
            totals = [codes.TOTAL[code] for code in read(text)]
        except Unsettled:
            asked += 1
        else:
            assert totals == [roll.total for hand in hands for roll in hand], text
    assert asked < 110


def test_every_digit_of_a_list_has_a_mark():
    rand = random.Random(1)
    for _ in range(300):
        reader = Reader([dressed(rand, hands_of(rand))])
        try:
            list(reader)
        except Unsettled:
            assert {Fate.DOUBT, Fate.FAULT} & {
                mark.fate for line in reader.ledger.shown for _, mark in line.parts if mark
            } or not reader.ledger.shown
        parts = [part for line in reader.ledger.shown for part in line.parts]
        assert not [text for text, mark in parts if not mark and any(map(str.isdigit, text))]
