"""Work out the answers that would write a strategy's sentences."""

from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...engine.placing import PLACED_SPOTS
from ...engine.spots import SPOTS
from ..amounts import NOTHING, Amount
from ..files import as_sentences
from ..ladder import COLLECT, Step, StepKind
from ..model import MAX_LIST
from ..presets import preset
from ..steps import HitSteps
from .answers import (
    MAX_COME_BETS,
    MAX_GROUPS,
    MAX_HIT_STEPS,
    MAX_STEPS_BACK,
    NUMBER_FAMILIES,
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
from .parsing import DoesNotFit, read_text, require
from .progressions import multiplied
from .records import BetSentence, CounterSentence, CountTest, PointTest, Sentence, WhenSentence
from .writing import sentences_of


class Opened(NamedTuple):
    answers: Answers
    #: The lines that have a mistake, or that say something which the form cannot say.
    left_out: list[str]


def open_text(text: str) -> Opened:
    """Raises StrategyError if the text is too long, or is a version 1 file with a mistake."""
    headings, lines = read_text(as_sentences(text))
    everything = [record for _, records in lines for record in records]
    answers = Answers(headings.get("name", ""), headings.get("about", ""))
    left_out = set(range(len(lines)))
    # Odds and counters belong to a bet that may be written below them, so they come last.
    for index in sorted(left_out, key=lambda index: _belongs_to_another(lines[index].records)):
        with suppress(DoesNotFit):
            require(lines[index].records)
            with_line = answers
            for record in lines[index].records:
                with_line = _add(with_line, record, everything)
            answers = with_line
            left_out.remove(index)
    return Opened(answers, [lines[index].text for index in sorted(left_out)])


@cache
def fits_the_builder(slug: str) -> bool:
    """Return whether the builder's form can say all of a preset."""
    return not open_text(preset(slug).text).left_out


def _belongs_to_another(records: list[Sentence]) -> bool:
    return all(
        record.is_odds if isinstance(record, BetSentence) else not isinstance(record, HitSteps)
        for record in records
    )


def _add(answers: Answers, record: Sentence, everything: list[Sentence]) -> Answers:
    """Return the answers with one more sentence in them, or raise DoesNotFit."""
    if isinstance(record, HitSteps):
        return _with_steps(answers, record)
    if not isinstance(record, BetSentence):
        # The line bet's progression has taken in its counter already.
        name = record.name if isinstance(record, CounterSentence) else record.counter
        require(answers.line and answers.line.progression)
        require(any(_is_line_bet(bet) and name in (bet.by, bet.times) for bet in _bets(everything)))
        return answers
    require(record.amounts[0] != NOTHING)
    if record.is_odds:
        return _with_odds(answers, record)
    if _is_line_bet(record):
        require(not answers.line and not record.tests)
        return answers._replace(line=_line(record, everything))
    require(not record.times)
    if record.spots in (("come",), ("dont_come",)):
        require(not answers.come and not record.by)
        return answers._replace(come=_come(record, answers.line))
    if set(record.spots) <= set(OTHER_SPOTS):
        return answers._replace(others=_with_group(answers.others, record, everything))
    families = {SPOTS[spot].family for spot in record.spots}
    require(len(families) == 1 and families <= set(NUMBER_FAMILIES))
    return answers._replace(numbers=_with_group(answers.numbers, record, everything))


def _bets(records: list[Sentence]) -> list[BetSentence]:
    return [record for record in records if isinstance(record, BetSentence)]


def _is_line_bet(bet: BetSentence) -> bool:
    return not bet.is_odds and bet.spots in (("pass",), ("dont_pass",))


def _line(bet: BetSentence, everything: list[Sentence]) -> LineAnswer:
    (spot,), first = bet.spots, bet.amounts[0]
    counters = [
        record
        for record in everything
        if isinstance(record, CounterSentence) and record.name in (bet.by, bet.times)
    ]
    if not counters:
        require(not bet.times)
        return LineAnswer(spot, first, progression=_progression(bet))
    name, low, high = counters[0]
    if bet.times:
        require(not bet.by and low == 1 and high <= MAX_LIST)
        stakes = tuple(multiplied(first, times) for times in range(low, high + 1))
    else:
        require((low, high) == (0, len(bet.amounts) - 1) and not bet.again)
        stakes = bet.amounts
    whens = [when for when in everything if isinstance(when, WhenSentence) and when.counter == name]
    require(len(whens) == 2 and len(stakes) > 1 and NOTHING not in stakes)
    back, forward = sorted(whens, key=lambda when: when.change)
    require(forward.change == 1 and -MAX_STEPS_BACK <= back.change < 0)
    require(back.spot == forward.spot == spot and back.is_win != forward.is_win)
    progression = Progression(forward.is_win, stakes[1:], steps_back=-back.change)
    return LineAnswer(spot, first, progression=progression)


def _progression(bet: BetSentence) -> Progression | None:
    if len(bet.amounts) == 1:
        return None
    require(bet.by in ("own wins", "own losses") and NOTHING not in bet.amounts)
    return Progression(bet.by == "own wins", bet.amounts[1:], bet.again)


def _come(bet: BetSentence, line: LineAnswer | None) -> ComeAnswer:
    come = ComeAnswer(bet.spots[0], bet.amounts[0])
    others = []
    for test in bet.tests:
        if isinstance(test, CountTest) and test.spots:
            # The line bet is up whenever a come bet can be made.
            counts_line = line is not None and set(test.spots) == {line.spot, come.spot}
            count = test.bound - counts_line
            require(not test.at_least and count > 0 and (counts_line or test.spots == bet.spots))
            come = come._replace(at_once=min(count, come.at_once, MAX_COME_BETS))
        elif test is not PointTest.ON:
            others.append(test)
    timing = _timing(bet._replace(tests=tuple(others)))
    require(timing == Timing(start=timing.start))
    return come._replace(start=timing.start)


def _with_odds(answers: Answers, bet: BetSentence) -> Answers:
    require(len(bet.amounts) == 1 and not (bet.tests or bet.times) and bet.call is not False)
    (odds,) = bet.amounts
    require(odds in ODDS_MULTIPLES or not odds.multiple)
    for spot in bet.spots:
        line, come = answers.line, answers.come
        if line and line.spot == spot and not line.odds:
            answers = answers._replace(line=line._replace(odds=odds))
        elif come and come.spot == spot and not come.odds:
            come = come._replace(odds=odds, odds_work_on_come_out=bool(bet.call))
            answers = answers._replace(come=come)
        else:
            raise DoesNotFit
    return answers


def _with_group(
    groups: tuple[BetGroup, ...], bet: BetSentence, everything: list[Sentence]
) -> tuple[BetGroup, ...]:
    if bet.call is False:
        require(groups)
        return (*groups[:-1], _going_off(groups[-1], bet))
    require(len(groups) < MAX_GROUPS)
    group = BetGroup(bet.spots, bet.amounts[0], bet.group, _timing(bet))
    if bet.spots[0] not in PLACED_SPOTS:
        require(bet.spots[0] not in OTHER_SPOTS or not group.timing.skips_the_point)
        return (*groups, group._replace(progression=_progression(bet)))
    if len(bet.amounts) > 1:
        # "hits" counts the wins of all place and buy bets, and steps count only their own.
        placed = [other for other in _bets(everything) if not PLACED_SPOTS.isdisjoint(other.spots)]
        require(placed == [bet] if bet.by == "hits" else bet.by == "own wins")
        require(not _shares_a_spot(group, groups))
        group = group._replace(steps=_steps_for_list(bet))
    return (*groups, group)


def _going_off(group: BetGroup, bet: BetSentence) -> BetGroup:
    """Return the group with an end at which it goes off, if `bet` is the line for that."""
    require(bet.tests and not (group.timing.end or group.steps))
    timing = group.timing._replace(end=_moment(bet.tests[-1]), goes_off=True)
    group = group._replace(timing=timing)
    require(bet in sentences_of(Answers(numbers=(group,))))
    return group


def _timing(bet: BetSentence) -> Timing:
    timing = Timing(works_on_come_out=bool(bet.call))
    for test in bet.tests:
        if test is PointTest.NOT_THIS_NUMBER:
            timing = timing._replace(skips_the_point=True)
        elif isinstance(test, PointTest):
            require(not timing.point)
            timing = timing._replace(point=test)
        elif test.at_least:
            require(not timing.start)
            timing = timing._replace(start=_moment(test))
        else:
            require(not timing.end)
            timing = timing._replace(end=_moment(test))
    return timing


def _moment(test: PointTest | CountTest) -> Moment:
    if isinstance(test, PointTest) or test.measure not in tuple(ShooterCount) or test.bound < 1:
        raise DoesNotFit
    return Moment(test.bound, ShooterCount(test.measure))


def _steps_for_list(bet: BetSentence) -> HitSteps:
    """Return the steps that do what a list of amounts "by hits" or "by own wins" does."""
    stakes = bet.amounts + bet.amounts[:1] if bet.again else bet.amounts
    require(len(stakes) - 1 <= MAX_HIT_STEPS)
    steps = tuple(_step_between(old, new) for old, new in pairwise(stakes))
    first, repeated = ((), steps) if bet.again else (steps, ())
    return HitSteps(bet.by == "hits", bet.spots, bet.group, first, repeated)


def _step_between(old: Amount, new: Amount) -> Step:
    if new == NOTHING:
        return Step(StepKind.DOWN)
    return COLLECT if new == old else Step(StepKind.GO_TO, new)


def _with_steps(answers: Answers, steps: HitSteps) -> Answers:
    groups = list(answers.numbers)
    matching = [group for group in groups if not set(group.spots).isdisjoint(steps.spots)]
    require(matching and len(steps.first + steps.repeated) <= MAX_HIT_STEPS)
    group = matching[-1]
    require(set(group.spots) == set(steps.spots) <= PLACED_SPOTS and group.group == steps.group)
    require(not group.steps and all(earlier.steps for earlier in matching[:-1]))
    groups[groups.index(group)] = group._replace(steps=steps._replace(spots=group.spots))
    return answers._replace(numbers=tuple(groups))


def _shares_a_spot(group: BetGroup, others: tuple[BetGroup, ...]) -> bool:
    return any(not set(group.spots).isdisjoint(other.spots) for other in others)
