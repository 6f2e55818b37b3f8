"""The builder's records and answers, apart from its form."""

from random import Random

import pytest

from craps_web.engine.house import House
from craps_web.engine.placing import GROUPS
from craps_web.strategy.amounts import SCALE, Amount
from craps_web.strategy.builder.answers import (
    ODDS_MULTIPLES,
    OTHER_SPOTS,
    Answers,
    BetGroup,
    ComeAnswer,
    LineAnswer,
    Moment,
    Progression,
    ShooterCount,
    Timing,
)
from craps_web.strategy.builder.opening import open_text
from craps_web.strategy.builder.parsing import read_text
from craps_web.strategy.builder.records import PointTest
from craps_web.strategy.builder.worked import worked_ladders
from craps_web.strategy.builder.writing import sentences_of, text_of
from craps_web.strategy.ladder import Step, StepKind
from craps_web.strategy.presets import presets
from craps_web.strategy.steps import HitSteps
from craps_web.web.lab.builder.form import BuilderForm
from tests.building import bets_made
from tests.lab.players_strategies import PLAYERS_STRATEGIES

PRESETS_THAT_DO_NOT_FIT = {"five-count", "squeeze-play", "hammerlock", "doey-dont", "dont-with-6-8"}


class Draw(Random):
    """Draws any answers that the form could give."""

    def maybe(self, draw):
        return draw() if self.random() < 0.5 else None

    def amount(self, group=""):
        if self.random() < 0.2:
            return Amount(units=self.choice([SCALE // 2, SCALE, 3 * SCALE]))
        dollars = {"": 1, "inside": 22, "outside": 4, "across": 32}[group]
        return Amount(dollars * self.choice([5, 30, 100, 1200]) * 100)

    def moment(self, counts=(1, 2)):
        return Moment(self.choice(counts), self.choice(list(ShooterCount)))

    def odds(self):
        return self.maybe(lambda: self.choice([*ODDS_MULTIPLES, Amount(2000)]))

    def progression(self, steps_back=0):
        later = tuple(self.amount() for _ in range(self.randint(1, 4)))
        starts_again = not steps_back and self.random() < 0.5
        return Progression(self.random() < 0.5, later, starts_again, steps_back)

    def timing(self, can_be_called, are_numbers):
        point, end = self.choice([None, PointTest.ON, PointTest.OFF]), self.moment((3, 8))
        timing = Timing(
            point,
            skips_the_point=are_numbers and self.random() < 0.3,
            works_on_come_out=can_be_called and point is not PointTest.ON and self.random() < 0.3,
            start=self.maybe(self.moment),
        )
        goes_off = can_be_called and self.random() < 0.5
        return self.choice([timing, timing._replace(end=end, goes_off=goes_off)])

    def steps(self, spots, group):
        kinds = self.choices([kind for kind in StepKind if kind != "down"], k=self.randint(1, 5))
        steps = tuple(
            Step(kind, self.amount(group)) if kind in ("press", "go to") else Step(kind)
            for kind in kinds
        )
        split = self.randint(0, len(steps))
        return HitSteps(self.random() < 0.5, spots, group, steps[:split], steps[split:])

    def numbers(self, family):
        group = self.choice(["", *GROUPS]) if family == "place" else ""
        numbers = GROUPS.get(group) or sorted(self.sample(GROUPS["across"], self.randint(1, 4)))
        spots = tuple(f"{family}:{number}" for number in numbers)
        bets = BetGroup(spots, self.amount(group), group, self.timing(True, True))
        if family == "lay":
            return bets._replace(progression=self.maybe(self.progression))
        return bets._replace(steps=self.maybe(lambda: self.steps(spots, group)))

    def others(self):
        chosen = self.sample(OTHER_SPOTS, self.randint(1, 5))
        spots = tuple(spot for spot in OTHER_SPOTS if spot in chosen)
        timing, progression = self.timing(False, False), self.maybe(self.progression)
        return BetGroup(spots, Amount(2000), timing=timing, progression=progression)

    def answers(self):
        progression = self.maybe(lambda: self.progression(self.randint(0, 2)))
        line = LineAnswer(self.choice(["pass", "dont_pass"]), self.amount(), self.odds())
        come = ComeAnswer(self.choice(["come", "dont_come"]), self.amount(), self.randint(1, 7))
        if odds := self.odds():
            come = come._replace(odds=odds, odds_work_on_come_out=self.random() < 0.5)
        return Answers(
            name=self.choice(["", "Plan #2"]),
            line=line._replace(progression=progression),
            come=self.maybe(lambda: come._replace(start=self.maybe(self.moment))),
            numbers=tuple(map(self.numbers, self.sample(["place", "buy", "lay"], 2))),
            others=tuple(self.others() for _ in range(self.randint(0, 2))),
        )


def test_printing_and_parsing_give_the_same_records_and_the_same_answers():
    for seed in range(60):
        answers = Draw(seed).answers()
        _, lines = read_text(text_of(answers))
        assert [line.records for line in lines] == [[record] for record in sentences_of(answers)]
        assert open_text(text_of(answers)) == (answers, [])


def test_the_form_writes_again_what_it_was_opened_with():
    for seed in range(15):
        answers = Draw(seed).answers()
        form = BuilderForm.showing(answers)
        built = form.build()
        assert not form.wrong_fields
        assert (built.strategy or built.mistake.strategy).text == text_of(answers)


@pytest.mark.parametrize("slug", presets())
def test_a_preset_opens_with_its_meaning_or_says_what_is_left_out(slug):
    text = presets()[slug].text
    answers, left_out = open_text(text)
    assert bool(left_out) == (slug in PRESETS_THAT_DO_NOT_FIT)
    if not left_out:
        assert bets_made(text_of(answers), unit=1500) == bets_made(text, unit=1500)


@pytest.mark.parametrize(
    "text",
    [
        *PLAYERS_STRATEGIES.values(),
        "$10 on the pass line with full odds\nplace the 6 and 8 for $12 each\npress 6, 8 by $6",
    ],
)
def test_other_wordings_open_with_their_meaning(text):
    answers, left_out = open_text(text)
    assert (left_out, bets_made(text_of(answers), 120)) == ([], bets_made(text, 120))


@pytest.mark.parametrize(
    "line",
    [
        "then I get lucky",
        "bet $5 on field after 2 hits for 3 hits",
        "bet $5 on field while profit under $100",
        "bet $5 on field while hits under 2 or point is off",
        "bet $12 on 6, field",
        "bet 7x odds on pass",
        "bet 2x odds on come",
        "press 6, 8 by $6 up to $30",
        "on each hit of 6: full press",
        "bet $12, $24 on 5 by hits",
        "take down 6",
        "size runs from 1 to 5",
    ],
)
def test_a_line_that_the_form_cannot_say_is_listed(line):
    fitting = "bet $10 on pass\nbet $12 on 6, 8"
    answers, left_out = open_text(f"{fitting}\n{line}")
    assert (text_of(answers), left_out) == (fitting, [line])


def test_the_worked_ladder_of_a_regression():
    (group,) = open_text(PLAYERS_STRATEGIES["Regress, then press every other hit"]).answers.numbers
    six, five = worked_ladders(group, House())
    assert (six.spot, five.spot, six.outlay) == ("place:6", "place:5", 22_000)
    assert [[cents / 100 for cents in rung] for rung in six.rungs[:3]] == [
        [60, 70, 18, 66, 70 + 154],
        [18, 21, 18, 66, 224 + 21],
        [18, 21, 24, 72, 245 + 21 - 6],
    ]
