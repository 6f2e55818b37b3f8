"""Payout drills. A round is its settings and the answers so far, so nothing is stored."""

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
#: A miss comes back after this many other questions.
_RETURNS_AFTER = 3
#: The last misses are still due when the round is up, and lengthen it.
MAX_ROUND_LENGTH = ROUND_LENGTH + _RETURNS_AFTER + 1
LEVELS = EASY, LARGER, AWKWARD = "easy", "larger", "awkward"
#: Stakes as players make them: so many proper units or, if awkward, whatever is in the hand.
_UNITS = {EASY: (1, 2, 3, 4, 5), LARGER: (6, 7, 8, 9, 10, 12, 15, 16, 20, 25)}
_AWKWARD_STAKES = (7, 8, 11, 13, 16, 17, 22, 23, 26, 27, 32, 34, 38, 43, 47, 55, 65, 85, 115)
_ODD_TENS = (30, 50, 70, 90, 110, 150, 250)


class Family(NamedTuple):
    title: str
    about: str
    #: Each spot, with the number that the bet rides on.
    bets: Sequence[tuple[str, int | None]]


def _on_points(*names: str) -> list[tuple[str, int | None]]:
    return [(name.format(point), point) for name in names for point in POINTS]


FAMILIES = {
    "place": Family("Place bets", "Units of $6 and $5.", _on_points("place:{}")),
    "odds": Family("Odds", "Behind the line, at true odds.", _on_points("pass_odds")),
    "lay-odds": Family("Lay odds", "The same, upside down.", _on_points("dont_come_odds:{}")),
    "buy-lay": Family("Buy and lay", "Less the commission.", _on_points("buy:{}", "lay:{}")),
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
FAMILIES["mixed"] = Family("A mix", "All six.", [b for f in FAMILIES.values() for b in f.bets])


class Question(NamedTuple):
    result: Result
    #: The number that the bet rode on.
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
        """What a learner needs to know to work it out."""
        if parts := self.spot.parts:
            return "; ".join(
                f"{SPOTS[p].label}: {describe_payout(SPOTS[p], self.house)}" for p in parts
            )
        return (
            str(self.result.odds)
            if self.spot.kind is Kind.ODDS
            else describe_payout(self.spot, self.house)
        )

    @property
    def instructions(self) -> str:
        """What to answer, in words that lead to the engine's amount."""
        rounded = f"rounded down to the {self.house.rounding}"
        if self.result.commission:
            return f"Winnings only, less the commission. The commission is {rounded} first."
        return f"Winnings only, {rounded}{', less the parts that lose' * bool(self.spot.parts)}."

    @property
    def explanation(self) -> str:
        return explain_payout(self.result, self.roll, self.house)


class Drill(NamedTuple):
    family: str
    seed: int
    #: Empty for a round that goes from easy to awkward.
    level: str = ""
    house: House = House()

    def questions(self, marks: Sequence[bool]) -> list[Question]:
        """The whole round, given whether each answer so far was right."""
        due = {at + 1 + _RETURNS_AFTER: at for at, right in enumerate(marks) if not right}
        fresh, asked = self._new_questions(), list[Question]()
        for at in range(MAX_ROUND_LENGTH):
            if at in due:
                asked.append(asked[due[at]])
            elif at < ROUND_LENGTH:
                asked.append(next(fresh))
        return asked

    def weak_spots(self, marks: Sequence[bool]) -> list[tuple[str, int, Question]]:
        """Each bet that was missed, how often, and its last miss. The worst comes first."""
        missed = [q for q, right in zip(self.questions(marks), marks, strict=False) if not right]
        last = {question.label: question for question in missed}
        counts = Counter(question.label for question in missed)
        return [(label, count, last[label]) for label, count in counts.most_common()]

    def _new_questions(self) -> Iterator[Question]:
        rand, seen = random.Random(self.seed), set[Result]()
        for at in range(ROUND_LENGTH):
            level = self.level or LEVELS[at * len(LEVELS) // ROUND_LENGTH]
            drawn = [self._draw(rand, level) for _ in range(5)]
            question = next((new for new in drawn if new.result not in seen), drawn[0])
            seen.add(question.result)
            yield question

    def _draw(self, rand: random.Random, level: str) -> Question:
        name, number = _pick(rand, FAMILIES[self.family].bets)
        bet = Bet(name, _stake(rand, SPOTS[name], number, level) * DOLLAR)
        results = {roll: settle(bet, number, roll, self.house) for roll in ROLLS}
        wins = [(roll, won) for roll, won in results.items() if won and won.fate is Fate.WON]
        roll, result = _pick(rand, wins)
        return Question(result, number, roll, self.house)


def _stake(rand: random.Random, spot: Spot, number: int | None, level: str) -> int:
    if spot.parts or spot.kind is Kind.HARD:
        # A dealer splits no dollar, so these are awkward by their size alone.
        return max(1, len(spot.parts)) * _pick(rand, _UNITS.get(level, _AWKWARD_STAKES[:10]))
    assert number
    wins, risks = number_odds(spot, number)
    if spot.kind in (Kind.BUY, Kind.LAY):
        # Commission is on a buy's stake or a lay's win, and a whole dollar on each $20.
        base = _pick(rand, _ODD_TENS) if level == AWKWARD else 20 * _pick(rand, _UNITS[level])
        return base if spot.kind is Kind.BUY else base * risks // wins
    if level == AWKWARD:
        return _pick(rand, _AWKWARD_STAKES)
    unit = risks if risks > 4 else lcm(risks, 5)
    return unit * _pick(rand, _UNITS[level])


def _pick(rand: random.Random, items: Sequence[_Item]) -> _Item:
    """By random() alone, the one method whose results Python promises, so an address lasts."""
    return items[int(rand.random() * len(items))]
