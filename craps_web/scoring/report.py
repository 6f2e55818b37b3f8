"""Everything that the page tells about a list of rolls."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from ..engine.dice import ROLLS, TOTALS
from ..engine.line import Verdict
from ..rolls import codes
from . import fair_dice
from .score import EVENTS, LOSS, OPEN, WIN, Score, points_made, results_of

_CHART_STEPS = 300
_GAME = re.compile(rb"\.*+[WL]|\.++")
_SEVEN_OUTS = bytes(event.verdict is Verdict.SEVEN_OUT for event in EVENTS).ljust(256)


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
    def __init__(self, rolls: bytes) -> None:
        self.rolls = rolls
        self.score = Score()
        self._events = self.score.add(rolls)
        self._results = results_of(self._events)
        self._decisions = self._results.replace(OPEN, b"")
        self.has_faces = codes.has_faces(rolls[0])
        self.points = points_made(self._events)

    def games(self) -> Iterator[ScoredRound]:
        score = 0
        for number, found in enumerate(_GAME.finditer(self._results), start=1):
            verdict, point = EVENTS[self._events[found.end() - 1]]
            score += verdict.won - verdict.lost
            yield ScoredRound(
                number, self.rolls[found.start() : found.end()], verdict, point, score
            )

    def games_csv(self) -> str:
        """Only words and numbers of our own, so no cell can be taken for a formula."""
        out = io.StringIO()
        writer = csv.writer(out)
        writer.writerow(
            ["game", "outcome", "point", "dice" if self.has_faces else "totals", "running"]
        )
        for game in self.games():
            rolls = " ".join([codes.TEXT[roll] for roll in game.rolls])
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
    def faces(self) -> Counter[int] | None:
        if not self.has_faces:
            return None
        faces: Counter[int] = Counter()
        for roll in ROLLS:
            count = self.rolls.count(roll.index)
            faces[roll.first] += count
            faces[roll.second] += count
        return faces

    @cached_property
    def hands(self) -> list[int]:
        """Each shooter's rolls, the seven-out among them."""
        *ended, last = self._events.translate(_SEVEN_OUTS).split(b"\1")
        return [len(hand) + 1 for hand in ended] + ([len(last)] if last else [])

    @property
    def longest_winning_streak(self) -> int:
        return max(map(len, self._decisions.split(LOSS)))

    @property
    def longest_losing_streak(self) -> int:
        return max(map(len, self._decisions.split(WIN)))

    @property
    def rolls_per_seven(self) -> float | None:
        return len(self.rolls) / self.totals[7] if self.totals[7] else None

    @cached_property
    def tests(self) -> list[fair_dice.ChiSquare]:
        return fair_dice.run_tests(self.totals, self.faces)

    @property
    def fairness(self) -> str:
        return fair_dice.verdict(self.tests, len(self.rolls))
