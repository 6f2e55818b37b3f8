"""Write a player's answers as a strategy's sentences."""

from collections.abc import Iterator

from ..amounts import Amount
from ..files import with_headings
from .answers import (
    MAX_COME_BETS,
    Answers,
    BetGroup,
    ComeAnswer,
    LineAnswer,
    Moment,
    Progression,
)
from .records import (
    BetSentence,
    CounterSentence,
    CountTest,
    PointTest,
    Sentence,
    WhenSentence,
    sentence_text,
)

#: The counter of a line bet that goes back a step or two when its streak ends.
_STEP = "step"


def text_of(answers: Answers) -> str:
    text = "\n".join(map(sentence_text, sentences_of(answers)))
    return with_headings(text, name=answers.name, about=answers.about)


def sentences_of(answers: Answers) -> Iterator[Sentence]:
    if answers.line:
        yield from _line_sentences(answers.line)
    if answers.come:
        yield from _come_sentences(answers.come)
    for group in answers.groups:
        yield from _group_sentences(group)


def _line_sentences(line: LineAnswer) -> Iterator[Sentence]:
    bet = _with_progression(BetSentence((line.amount,), (line.spot,)), line.progression)
    if (progression := line.progression) and progression.steps_back:
        yield CounterSentence(_STEP, 0, len(progression.later_stakes))
        yield bet._replace(by=_STEP)
        yield WhenSentence(line.spot, progression.is_after_win, _STEP, 1)
        yield WhenSentence(line.spot, not progression.is_after_win, _STEP, -progression.steps_back)
    else:
        yield bet
    if line.odds:
        yield _odds(line.spot, line.odds)


def _come_sentences(come: ComeAnswer) -> Iterator[Sentence]:
    tests = [_from(come.start)] if come.start else []
    if come.at_once < MAX_COME_BETS:
        tests.append(CountTest("bets on", False, come.at_once, (come.spot,)))
    yield BetSentence((come.amount,), (come.spot,), tests=tuple(tests))
    if come.odds:
        yield _odds(come.spot, come.odds)._replace(call=come.odds_work_on_come_out or None)


def _group_sentences(group: BetGroup) -> Iterator[Sentence]:
    timing = group.timing
    tests: list[PointTest | CountTest] = [timing.point] if timing.point else []
    if timing.skips_the_point:
        tests.append(PointTest.NOT_THIS_NUMBER)
    if timing.start:
        tests.append(_from(timing.start))
    if timing.end and not timing.goes_off:
        tests.append(_from(timing.end)._replace(at_least=False))
    call = timing.works_on_come_out or None
    bet = BetSentence((group.amount,), group.spots, group.group, call=call, tests=tuple(tests))
    bet = _with_progression(bet, group.progression)
    yield bet
    if timing.end and timing.goes_off:
        yield bet._replace(call=False, tests=(*tests, _from(timing.end)))
    if group.steps:
        yield group.steps


def _with_progression(bet: BetSentence, progression: Progression | None) -> BetSentence:
    if progression is None:
        return bet
    return bet._replace(
        amounts=bet.amounts + progression.later_stakes,
        again=progression.starts_again,
        by="own wins" if progression.is_after_win else "own losses",
    )


def _odds(flat_spot: str, amount: Amount) -> BetSentence:
    return BetSentence((amount,), (flat_spot,), is_odds=True)


def _from(moment: Moment) -> CountTest:
    return CountTest(moment.measure, True, moment.after)
