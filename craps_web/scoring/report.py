"""The full report on a list of rolls: its games, hands, counts and tests of the dice."""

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
from .score import LOSS, OPEN, WIN, LineEvent, Score, event_table
from .sevens import Sevens

#: The running score is sampled at no more than this many games.
_CHART_STEPS = 300
_VERDICTS_WITH_POINT_ON = (Verdict.NO_CHANGE, Verdict.POINT_MADE, Verdict.SEVEN_OUT)
#: One game in a string of results: "..W", "L", or an unfinished "..." at the end.
_GAME = re.compile(rb"\.*+[WL]|\.++")
#: One hand in a string of seven-out flags: zeros and then a 1, or unfinished zeros at the end.
_HAND = re.compile(rb"\x00*+\x01|\x00++")


class ScoredRound(NamedTuple):
    """One game, from its come-out roll to its win or loss."""

    number: int
    rolls: bytes
    verdict: Verdict
    point: int | None
    #: Wins minus losses after this game.
    score: int

    @property
    def result(self) -> str:
        if self.verdict.won:
            return "win"
        if self.verdict.lost:
            return "loss"
        return "unfinished"


class Report:
    """Statistics on a list of rolls. The costly ones are computed when they are first used."""

    # With fewer games or rolls than these, that part of the report would show only noise.
    MIN_GAMES_FOR_TREND = 12
    MIN_ROLLS_FOR_HANDS = 20
    MIN_ROLLS_FOR_DICE_CHECK = 36

    def __init__(
        self,
        rolls: bytes,
        crapless: bool = False,
        shooters: Mapping[int, str] | None = None,
        first_point: int | None = None,
    ) -> None:
        """Score `rolls`, which has one code from engine/codes.py for each roll.

        `shooters` maps the index of a shooter's first roll to their name. `first_point` is the
        point that was already on when the list began.
        """
        self.rolls = rolls
        self.shooters = shooters or {}
        self.first_point = first_point
        self.score = Score(crapless)
        self.score.start_with_point(first_point)
        self._table = event_table(crapless)
        # These three have one byte for each roll.
        self._events = self.score.add(rolls)
        self._results = self._events.translate(self._table.to_results)
        self._seven_outs = self._table.flags(self._events, Verdict.SEVEN_OUT)
        # This has a WIN or a LOSS for each finished game.
        self._decisions = self._results.replace(OPEN, b"")

    def precompute(self) -> Self:
        """Compute every cached property now, so that a worker process does the costly part."""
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
        for number, match in enumerate(_GAME.finditer(self._results), start=1):
            verdict, point = self._table.events[self._events[match.end() - 1]]
            score += verdict.won - verdict.lost
            yield ScoredRound(
                number, self.rolls[match.start() : match.end()], verdict, point, score
            )

    def games_csv(self) -> str:
        """Return the games as CSV. It holds none of the user's text, so no cell is a formula."""
        output = io.StringIO()
        writer = csv.writer(output)
        all_have_faces = self.with_faces == len(self.rolls)
        rolls_heading = "dice" if all_have_faces else "totals"
        writer.writerow(["game", "outcome", "point", rolls_heading, "running"])
        # A list with totals needs another notation, because "6 [3,3]" would be read as one roll.
        texts = codes.BRACKETED_TEXT if all_have_faces else codes.PLAIN_TEXT
        for game in self.games():
            rolls = " ".join([texts[roll] for roll in game.rolls])
            writer.writerow([game.number, game.result, game.point, rolls, game.score])
        return output.getvalue()

    def running_score(self) -> list[tuple[int, int]]:
        """Return pairs of (games played, wins minus losses), evenly spaced from start to end."""
        step = len(self._decisions) // _CHART_STEPS + 1
        starts = range(0, len(self._decisions), step)
        chunks = [self._decisions[start : start + step] for start in starts]
        games = accumulate(map(len, chunks), initial=0)
        scores = accumulate((chunk.count(WIN) - chunk.count(LOSS) for chunk in chunks), initial=0)
        return list(zip(games, scores, strict=True))

    @cached_property
    def totals(self) -> dict[int, int]:
        """How often each total was rolled."""
        total_codes = codes.without_faces(self.rolls)
        return {total: total_codes.count(codes.OF_TOTAL[total]) for total in TOTALS}

    @cached_property
    def faces(self) -> Counter[int]:
        """How often each face came up, in the rolls whose faces are known."""
        faces = Counter(dict.fromkeys(FACES, 0))
        for roll in ROLLS:
            count = self.rolls.count(roll.index)
            faces[roll.first] += count
            faces[roll.second] += count
        return faces

    @property
    def with_faces(self) -> int:
        """The number of rolls whose faces are known."""
        return self.faces.total() // 2

    @property
    def faces_are_a_fair_sample(self) -> bool:
        """Whether few enough rolls lack their faces for the faces to be tested.

        Players often note the faces of doubles only, which would bias the counts. A 7 without its
        faces does no harm, because every face is equally likely in a 7.
        """
        without_faces = len(self.rolls) - self.with_faces - self.rolls.count(codes.OF_TOTAL[7])
        return 10 * without_faces <= self.with_faces

    @property
    def points(self) -> dict[int, tuple[int, ...]]:
        """For each point, how often it was made and how often it was missed."""
        return {
            point: tuple(
                self._events.count(self._table.events.index(LineEvent(verdict, point)))
                for verdict in (Verdict.POINT_MADE, Verdict.SEVEN_OUT)
            )
            for point in (CRAPLESS_POINTS if self.score.crapless else POINTS)
        }

    @property
    def hand_count(self) -> int:
        finished = self._seven_outs.count(1)
        ends_on_seven_out = self._seven_outs[-1]
        return finished if ends_on_seven_out else finished + 1

    def hands(self, skipped: int = 0) -> Iterator[ShooterHand]:
        """Yield the hands that follow the first `skipped`."""
        matches = _HAND.finditer(self._seven_outs, self.rolls_in_first_hands(skipped))
        for number, match in enumerate(matches, start=skipped + 1):
            yield self._hand(number, *match.span())

    def rolls_in_first_hands(self, count: int) -> int:
        later_rolls = self._seven_outs.split(b"\x01", count)[count:]
        return len(self.rolls) - sum(map(len, later_rolls))

    @cached_property
    def mid_point_shooters(self) -> list[str]:
        """The names of shooters who begin while the previous shooter's point is still on.

        This usually means that the list left out a seven-out.
        """
        starts = [(index, name) for index, name in self.shooters.items() if index < len(self.rolls)]
        names = []
        for (_, previous_name), (index, name) in pairwise(starts):
            first_verdict = self._table.events[self._events[index]].verdict
            if name != previous_name and first_verdict in _VERDICTS_WITH_POINT_ON:
                names.append(name)
        return names

    @cached_property
    def longest_hand(self) -> ShooterHand:
        match = max(_HAND.finditer(self._seven_outs), key=lambda hand: hand.end() - hand.start())
        earlier_hands = self._seven_outs.count(1, 0, match.start())
        return self._hand(earlier_hands + 1, *match.span())

    @property
    def chance_of_longest_hand(self) -> float:
        """The probability that a given hand lasts at least as long as the longest one."""
        return chance_of_lasting(self.longest_hand.rolls, self.score.crapless)

    def _hand(self, number: int, start: int, end: int) -> ShooterHand:
        """Return the hand that consists of `rolls[start:end]`."""
        results = self._results[start:end]
        names = (self.shooters[index] for index in range(start, end) if index in self.shooters)
        return ShooterHand(
            number=number,
            shooter=" and ".join(dict.fromkeys(names)),
            rolls=end - start,
            points_made=self._table.flags(self._events[start:end], Verdict.POINT_MADE).count(1),
            sevens=codes.without_faces(self.rolls[start:end]).count(codes.OF_TOTAL[7]),
            score=results.count(WIN) - results.count(LOSS),
            has_ended=bool(self._seven_outs[end - 1]),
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
        """The verdict on whether the dice look fair, in words for the player."""
        return fair_dice.verdict(self.sevens, self.tests)
