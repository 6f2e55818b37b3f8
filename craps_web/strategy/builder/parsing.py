"""Read a strategy's sentences as records. This is the inverse of `records.sentence_text`."""

from contextlib import suppress
from typing import NamedTuple

from lark import Token

from ...errors import Refusal
from .. import ambiguities, conditions, grammar, phrases, sentences, spellings
from ..amounts import NOTHING
from ..ladder import Step, StepKind
from ..phrases import Node
from ..reading import parse_heading, split_lines
from ..steps import HitSteps, hit_steps
from .records import BetSentence, CounterSentence, CountTest, PointTest, Sentence, WhenSentence


class DoesNotFit(Exception):
    """The sentence says something that the builder cannot say."""


class ReadLine(NamedTuple):
    text: str
    #: This is empty if the line has a mistake or two meanings, or if no record can hold it.
    records: list[Sentence]


def read_text(text: str) -> tuple[dict[str, str], list[ReadLine]]:
    """Return a text's headings, and each of its sentences with its records."""
    headings, typed_sentences = {}, []
    for line in split_lines(text):
        if heading := parse_heading(line):
            headings[heading[0]] = heading[1]
        elif sentence := spellings.normalize(line.partition("#")[0]):
            typed_sentences.append((line.strip(), sentence))
    counters = {sentence.split()[0] for _, sentence in typed_sentences if " runs " in sentence}
    lines = []
    for line, _ in typed_sentences:
        records = []
        with suppress(Refusal, DoesNotFit):
            tree = grammar.parse(line, counters)
            require(not ambiguities.find(line.partition("#")[0], counters))
            records = _records_of(tree)
        lines.append(ReadLine(line, records))
    return headings, lines


def _records_of(tree: Node) -> list[Sentence]:
    """Return the sentence's record, and a second one for "with ... odds".

    Raises DoesNotFit, or Refusal if the sentence makes no sense.
    """
    match tree.data:
        case "bet":
            return _bet(tree)
        case "hit":
            return [hit_steps(tree)]
        case "press":
            return [_press(tree)]
        case "counter":
            counter = sentences.counter(0, tree)
            require(counter.start == counter.low)
            return [CounterSentence(counter.name, counter.low, counter.high)]
        case "when":
            return [_when(tree)]
    raise DoesNotFit


def require(fits: object) -> None:
    if not fits:
        raise DoesNotFit


def _bet(tree: Node) -> list[Sentence]:
    # This refuses a sentence that makes no sense.
    sentences.bet(0, tree)
    amount_list, is_odds, times, where, with_odds, call, by, condition_tree = tree.children
    *amount_trees, again = amount_list.children
    spots, group = sentences.spots_and_group(where, come_carries_over=bool(is_odds))
    by_number = by and conditions.number(by)
    cases = condition_tree.children if condition_tree else []
    require(len(cases) <= 1)
    bet = BetSentence(
        amounts=phrases.amounts(amount_trees, are_odds=bool(is_odds)),
        spots=tuple(spot.name for spot in spots),
        group=group,
        is_odds=bool(is_odds),
        again=bool(again),
        call=(call == "working") if call else None,
        times=str(times or ""),
        by=(by_number.name or by_number.measure.words) if by_number else "",
        tests=tuple(_test(condition) for case in cases for condition in case.children),
    )
    if with_odds:
        odds = phrases.amounts([with_odds], are_odds=True)
        return [bet, BetSentence(odds, bet.spots, is_odds=True)]
    return [bet]


def _test(tree: Node) -> PointTest | CountTest:
    if tree.data == "compare":
        number_tree, operator, bound, *_ = tree.children
        number = conditions.number(number_tree)
        require(bound.type == "N" and not number.name and not number.measure.is_money)
        count = phrases.whole_number(bound) + (operator in ("over", "most"))
        # A bet that has traveled is counted with the come bets, and has no word of its own.
        spots = phrases.spots(number_tree.children[-1].children) if number.spots else ()
        return CountTest(number.measure.words, operator in ("least", "over"), count, spots)
    is_negated, target = tree.children
    require(isinstance(target, Token))
    if tree.data == "point_is":
        return PointTest.ON if (target == "on") != bool(is_negated) else PointTest.OFF
    require(is_negated and target == "point")
    return PointTest.NOT_THIS_NUMBER


def _press(tree: Node) -> HitSteps:
    """A press with no cap of its own is one step that is repeated."""
    where, by_tree, cap_tree = tree.children
    require(cap_tree is None)
    spots, group = sentences.spots_and_group(where)
    if isinstance(by_tree, Token):
        step = Step(StepKind.FULL_PRESS)
    else:
        step = Step(StepKind.PRESS, *phrases.amounts([by_tree]))
        require(step.amount != NOTHING)
    return HitSteps(False, tuple(spot.name for spot in spots), group, (), (step,))


def _when(tree: Node) -> WhenSentence:
    when = sentences.when(0, tree)
    require(len(when.event.spots) == len(when.changes) == 1 and tree.children[1] is None)
    counter, direction, value = when.changes[0]
    if not (isinstance(value, int) and direction * value):
        raise DoesNotFit
    return WhenSentence(when.event.spots[0], when.event.is_win, counter.name, direction * value)
