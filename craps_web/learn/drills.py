"""Payout drills, in which the learner works out what winning bets pay.

The questions follow from the drill's settings and from which answers were right so far, so the
server stores nothing.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from math import lcm
from typing import NamedTuple, TypeVar

from ..coach.lessons import describe_payout
from ..engine.dice import ROLLS, Roll
from ..engine.house import House
from ..engine.line import POINTS
from ..engine.money import DOLLAR
from ..engine.paytables import number_odds
from ..engine.settle import Fate, Result, settle
from ..engine.spots import SPOTS, Bet, Kind, Spot
from .payouts import explain_payout

_Item = TypeVar("_Item")

ROUND_LENGTH = 20
#: A missed question is asked again after this many other questions.
_RETURNS_AFTER = 3
#: Questions that are missed near the end of a round are asked again as extra questions.
MAX_ROUND_LENGTH = ROUND_LENGTH + _RETURNS_AFTER + 1
#: How many questions are drawn at a time, in the hope that one has not been asked yet.
_CANDIDATES = 5

EASY = "easy"
LARGER = "larger"
AWKWARD = "awkward"
LEVELS = (EASY, LARGER, AWKWARD)
#: At the first two levels, a stake is one of these multiples of a proper stake.
_UNITS = {EASY: (1, 2, 3, 4, 5), LARGER: (6, 7, 8, 9, 10, 12, 15, 16, 20, 25)}
#: At the awkward level, a stake is one of these dollar amounts, whether or not it is proper.
_AWKWARD_STAKES = (7, 8, 11, 13, 16, 17, 22, 23, 26, 27, 32, 34, 38, 43, 47, 55, 65, 85, 115)
#: Dollar amounts on which a 5% commission is not a whole number of dollars.
_ODD_TENS = (30, 50, 70, 90, 110, 150, 250)


class Family(NamedTuple):
    """A group of bets that the learner can choose to practice."""

    title: str
    about: str
    #: Each bet is the name of a spot, and the number that the bet is waiting for, if any.
    bets: Sequence[tuple[str, int | None]]


def _on_points(*names: str) -> list[tuple[str, int | None]]:
    """Return a bet on each point for each name. Any "{}" in a name is replaced by the point."""
    return [(name.format(point), point) for name in names for point in POINTS]


FAMILIES = {
    "place": Family("Place bets", "Units of $6 and $5.", _on_points("place:{}")),
    "odds": Family("Odds", "Behind the line, at true odds.", _on_points("pass_odds")),
    "lay-odds": Family("Lay odds", "Odds behind a don't bet.", _on_points("dont_come_odds:{}")),
    "buy-lay": Family(
        "Buy and lay", "True odds, less the commission.", _on_points("buy:{}", "lay:{}")
    ),
    "hardways": Family(
        "Hardways",
        "Quick multiplication.",
        [(spot.name, spot.number) for spot in SPOTS.values() if spot.kind is Kind.HARD],
    ),
    "split": Family(
        "Split bets",
        "Horn, horn high, world and C & E.",
        [(spot.name, None) for spot in SPOTS.values() if spot.parts],
    ),
}
FAMILIES["mixed"] = Family(
    "A mix", "All six kinds of bet.", [bet for family in FAMILIES.values() for bet in family.bets]
)


class Question(NamedTuple):
    """A bet that has won. The right answer is `result.net`."""

    result: Result
    #: The number that the bet was waiting for, or None for a one-roll bet.
    number: int | None
    roll: Roll
    house: House

    @property
    def spot(self) -> Spot:
        return SPOTS[self.result.bet.spot]

    @property
    def label(self) -> str:
        if self.spot.kind is not Kind.ODDS:
            return self.spot.label
        return f"{'Lay odds against' if self.spot.dont else 'Odds on'} the {self.number}"

    @property
    def rate(self) -> str:
        """The bet's payout ratio as text, which the learner can ask to see as a reminder."""
        if self.spot.parts:
            parts = [SPOTS[name] for name in self.spot.parts]
            return "; ".join(f"{part.label}: {describe_payout(part, self.house)}" for part in parts)
        if self.spot.kind is Kind.ODDS:
            return str(self.result.odds)
        return describe_payout(self.spot, self.house)

    @property
    def instructions(self) -> str:
        """Text that tells the learner what to include in the answer and how to round it."""
        rounded = f"rounded down to the {self.house.rounding}"
        if self.result.commission:
            return f"Winnings only, less the commission. The commission is {rounded} first."
        if self.spot.parts:
            return f"Winnings only, {rounded}, less the parts that lose."
        return f"Winnings only, {rounded}."

    @property
    def explanation(self) -> str:
        return explain_payout(self.result, self.roll, self.house)


class Drill(NamedTuple):
    """The settings of one round of questions.

    In the methods, `marks` says for each answer so far whether it was right.
    """

    #: A key of FAMILIES.
    family: str
    seed: int
    #: One of LEVELS, or "" for a round that goes through all of them.
    level: str = ""
    house: House = House()

    def questions(self, marks: Sequence[bool]) -> list[Question]:
        """Return every question of the round, including the repeats of those missed so far."""
        # This maps the position of each repeat to the position of the question that was missed.
        repeats = {
            position + 1 + _RETURNS_AFTER: position
            for position, is_right in enumerate(marks)
            if not is_right
        }
        new_questions = self._new_questions()
        questions: list[Question] = []
        for position in range(MAX_ROUND_LENGTH):
            if position in repeats:
                questions.append(questions[repeats[position]])
            elif position < ROUND_LENGTH:
                questions.append(next(new_questions))
        return questions

    def weak_spots(self, marks: Sequence[bool]) -> list[tuple[str, int, Question]]:
        """Return the label, the count of misses and the last missed question of each missed bet.

        The bet that was missed most often comes first.
        """
        answered = zip(self.questions(marks), marks, strict=False)
        missed = [question for question, is_right in answered if not is_right]
        last_missed = {question.label: question for question in missed}
        counts = Counter(question.label for question in missed)
        return [(label, count, last_missed[label]) for label, count in counts.most_common()]

    def _new_questions(self) -> Iterator[Question]:
        rand = random.Random(self.seed)
        seen: set[Result] = set()
        for position in range(ROUND_LENGTH):
            level = self.level or LEVELS[position * len(LEVELS) // ROUND_LENGTH]
            candidates = [self._draw_question(rand, level) for _ in range(_CANDIDATES)]
            unseen = [candidate for candidate in candidates if candidate.result not in seen]
            question = unseen[0] if unseen else candidates[0]
            seen.add(question.result)
            yield question

    def _draw_question(self, rand: random.Random, level: str) -> Question:
        name, number = _pick(rand, FAMILIES[self.family].bets)
        bet = Bet(name, _draw_stake(rand, SPOTS[name], number, level) * DOLLAR)
        results = [(roll, settle(bet, number, roll, self.house)) for roll in ROLLS]
        wins = [(roll, result) for roll, result in results if result and result.fate is Fate.WON]
        roll, result = _pick(rand, wins)
        return Question(result, number, roll, self.house)


def _draw_stake(rand: random.Random, spot: Spot, number: int | None, level: str) -> int:
    """Return a random stake that suits the spot and the level, in dollars rather than cents."""
    if spot.parts or spot.kind is Kind.HARD:
        # Each part must have whole dollars, so the awkward level only uses less familiar amounts.
        return max(1, len(spot.parts)) * _pick(rand, _UNITS.get(level, _AWKWARD_STAKES[:10]))
    assert number
    wins, risks = number_odds(spot, number)
    if spot.kind in (Kind.BUY, Kind.LAY):
        # `base` is the amount on which commission is charged, at $1 for each $20. It is the stake
        # of a buy bet, and the winnings of a lay bet.
        base = _pick(rand, _ODD_TENS) if level == AWKWARD else 20 * _pick(rand, _UNITS[level])
        return base if spot.kind is Kind.BUY else base * risks // wins
    if level == AWKWARD:
        return _pick(rand, _AWKWARD_STAKES)
    # A unit is the smallest proper stake of $5 or $6, or else one that can be made of $5 chips.
    unit = risks if risks > 4 else lcm(risks, 5)
    return unit * _pick(rand, _UNITS[level])


def _pick(rand: random.Random, items: Sequence[_Item]) -> _Item:
    """Return a random item.

    This avoids `choice`, because `random` is the only method whose results Python promises to keep
    the same between versions. A saved link to a drill must always give the same questions.
    """
    return items[int(rand.random() * len(items))]
