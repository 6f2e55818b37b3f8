"""Everything that the page tells about a list of rolls."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from ..engine import codes
from ..engine.dice import FACES, ROLLS, TOTALS
from ..engine.line import CRAPLESS_POINTS, POINTS, Verdict
from . import fair_dice
from .hands import ShooterHand, chance_of_lasting
from .score import LOSS, OPEN, WIN, RollEvent, Score, event_table
from .sevens import Sevens

_CHART_STEPS = 300
_VERDICTS_WITH_POINT_ON = (Verdict.NO_CHANGE, Verdict.POINT_MADE, Verdict.SEVEN_OUT)
_GAME = re.compile(rb"\.*+[WL]|\.++")
_HAND = re.compile(rb"\x00*+\x01|\x00++")


class ScoredRound(NamedTuple):
    number: int
    rolls: bytes
    verdict: Verdict
    point: int | None
    #: Wins minus losses after it.
    score: int

    @property
    def result(self) -> str:
        return "win" if self.verdict.won else "loss" if self.verdict.lost else "unfinished"


class Report:
    #: With fewer than these, a chart or a statistic would show only noise.
    MIN_GAMES_FOR_TREND, MIN_ROLLS_FOR_HANDS, MIN_ROLLS_FOR_DICE_CHECK = 12, 20, 36

    def __init__(
        self,
        rolls: bytes,
        crapless: bool = False,
        shooters: Mapping[int, str] | None = None,
        first_point: int | None = None,
    ) -> None:
        """`shooters` has each name by the number of rolls before it."""
        self.rolls, self.shooters, self.first_point = rolls, shooters or {}, first_point
        self.score, self._table = Score(crapless), event_table(crapless)
        self.score.begin_on(first_point)
        self._events = self.score.add(rolls)
        self._results = self._events.translate(self._table.results)
        self._decisions = self._results.replace(OPEN, b"")
        self._seven_outs = self._table.flags(self._events, Verdict.SEVEN_OUT)

    def worked_out(self) -> Self:
        """With each figure that it keeps found now, and not when it is first asked for."""
        for name, member in vars(Report).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        return self

    @property
    def can_show_trend(self) -> bool:
        return len(self._decisions) >= self.MIN_GAMES_FOR_TREND

    @property
    def can_compare_hands(self) -> bool:
        return len(self.rolls) >= self.MIN_ROLLS_FOR_HANDS

    @property
    def can_check_dice(self) -> bool:
        return len(self.rolls) >= self.MIN_ROLLS_FOR_DICE_CHECK

    def games(self) -> Iterator[ScoredRound]:
        score = 0
        for number, found in enumerate(_GAME.finditer(self._results), start=1):
            verdict, point = self._table.all[self._events[found.end() - 1]]
            score += verdict.won - verdict.lost
            yield ScoredRound(
                number, self.rolls[found.start() : found.end()], verdict, point, score
            )

    def games_csv(self) -> str:
        """Only words and numbers of our own, so no cell can be taken for a formula."""
        out = io.StringIO()
        writer = csv.writer(out)
        is_dice = self.with_faces == len(self.rolls)
        writer.writerow(["game", "outcome", "point", "dice" if is_dice else "totals", "running"])
        # Among totals, 6 [3,3] would read back as one roll.
        texts = codes.TEXT if is_dice else codes.WRITTEN
        for game in self.games():
            rolls = " ".join([texts[roll] for roll in game.rolls])
            writer.writerow([game.number, game.result, game.point, rolls, game.score])
        return out.getvalue()

    def running_score(self) -> list[tuple[int, int]]:
        """(games, wins minus losses) at evenly spaced games, the last among them."""
        step = len(self._decisions) // _CHART_STEPS + 1
        runs = [self._decisions[at : at + step] for at in range(0, len(self._decisions), step)]
        games = accumulate(map(len, runs), initial=0)
        scores = accumulate((run.count(WIN) - run.count(LOSS) for run in runs), initial=0)
        return list(zip(games, scores, strict=True))

    @cached_property
    def totals(self) -> dict[int, int]:
        bare = codes.without_faces(self.rolls)
        return {total: bare.count(codes.OF_TOTAL[total]) for total in TOTALS}

    @cached_property
    def faces(self) -> Counter[int]:
        """Of the rolls that have them."""
        faces = Counter(dict.fromkeys(FACES, 0))
        for roll in ROLLS:
            count = self.rolls.count(roll.index)
            faces[roll.first] += count
            faces[roll.second] += count
        return faces

    @property
    def with_faces(self) -> int:
        return self.faces.total() // 2

    @property
    def faces_are_a_fair_sample(self) -> bool:
        """Players give the faces of doubles and leave out others'. A 7 favours no face."""
        unseen = len(self.rolls) - self.with_faces - self.rolls.count(codes.OF_TOTAL[7])
        return 10 * unseen <= self.with_faces

    @property
    def points(self) -> dict[int, tuple[int, ...]]:
        """For each point, how often it was made and how often missed."""
        return {
            point: tuple(
                self._events.count(self._table.all.index(RollEvent(verdict, point)))
                for verdict in (Verdict.POINT_MADE, Verdict.SEVEN_OUT)
            )
            for point in (CRAPLESS_POINTS if self.score.crapless else POINTS)
        }

    @property
    def hand_count(self) -> int:
        return self._seven_outs.count(1) + 1 - self._seven_outs[-1]

    def hands(self) -> Iterator[ShooterHand]:
        for number, found in enumerate(_HAND.finditer(self._seven_outs), start=1):
            yield self._hand(number, *found.span())

    @cached_property
    def takeovers(self) -> list[str]:
        """Shooters who begin while another's point is on, as when notes leave out the 7."""
        named = [(at, name) for at, name in self.shooters.items() if at < len(self.rolls)]
        return [
            name
            for (_, before), (at, name) in pairwise(named)
            if name != before
            and self._table.all[self._events[at]].verdict in _VERDICTS_WITH_POINT_ON
        ]

    @cached_property
    def longest_hand(self) -> ShooterHand:
        found = max(_HAND.finditer(self._seven_outs), key=lambda hand: hand.end() - hand.start())
        return self._hand(self._seven_outs.count(1, 0, found.start()) + 1, *found.span())

    @property
    def chance_of_longest_hand(self) -> float:
        return chance_of_lasting(self.longest_hand.rolls, self.score.crapless)

    def _hand(self, number: int, start: int, end: int) -> ShooterHand:
        results = self._results[start:end]
        names = (name for at, name in self.shooters.items() if start <= at < end)
        return ShooterHand(
            number,
            next(names, ""),
            end - start,
            self._table.flags(self._events[start:end], Verdict.POINT_MADE).count(1),
            codes.without_faces(self.rolls[start:end]).count(codes.OF_TOTAL[7]),
            results.count(WIN) - results.count(LOSS),
            bool(self._seven_outs[end - 1]),
        )

    @property
    def longest_winning_streak(self) -> int:
        return max(map(len, self._decisions.split(LOSS)))

    @property
    def longest_losing_streak(self) -> int:
        return max(map(len, self._decisions.split(WIN)))

    @cached_property
    def sevens(self) -> Sevens:
        return Sevens(self.score.sevens, self.score.rolls)

    @cached_property
    def tests(self) -> list[fair_dice.ChiSquare]:
        return fair_dice.run_tests(
            self.sevens, self.totals, self.faces if self.faces_are_a_fair_sample else None
        )

    @property
    def fairness(self) -> str:
        return fair_dice.verdict(self.sevens, self.tests)
