"""Rolls to wins and losses, by a table of the engine's answers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.line import POINTS, Verdict, decide
from ..errors import Refusal
from ..rolls import codes


class Event(NamedTuple):
    """What a roll did to its game."""

    verdict: Verdict
    #: The game's point, if it has or had one.
    point: int | None


def _tabulate() -> tuple[list[Event], list[list[int]]]:
    """Every event, and for each the event that follows it on each roll."""
    events = [Event(Verdict.NATURAL, None)]
    following = []
    for event in events:
        point = None if event.verdict.ends_round else event.point
        row = []
        for total in codes.TOTAL:
            verdict, next_point = decide(point, total)
            after = Event(verdict, point or next_point)
            if after not in events:
                events.append(after)
            row.append(events.index(after))
        following.append(row)
    return events, following


EVENTS, _FOLLOWING = _tabulate()
WIN, LOSS, OPEN = b"W", b"L", b"."
_RESULTS = b"".join(WIN if v.won else LOSS if v.lost else OPEN for v, _ in EVENTS).ljust(256)


def results_of(events: bytes) -> bytes:
    """WIN, LOSS or OPEN for each event."""
    return events.translate(_RESULTS)


def points_made(events: bytes) -> dict[int, tuple[int, int]]:
    """For each point, how often it was made and how often missed."""

    def count(verdict: Verdict, point: int) -> int:
        return events.count(EVENTS.index(Event(verdict, point)))

    return {n: (count(Verdict.POINT_MADE, n), count(Verdict.SEVEN_OUT, n)) for n in POINTS}


@dataclass
class Score:
    """A running score. Its size does not grow with the rolls."""

    wins: int = 0
    losses: int = 0
    rolls: int = 0
    _event: int = 0

    @property
    def difference(self) -> int:
        return self.wins - self.losses

    @property
    def open_point(self) -> int | None:
        verdict, point = EVENTS[self._event]
        return None if verdict.ends_round else point

    def add(self, rolls: bytes) -> bytes:
        """Score more rolls, and return each one's place in EVENTS."""
        event, following = self._event, _FOLLOWING
        events = bytes([event := following[event][roll] for roll in rolls])
        results = results_of(events)
        self.wins += results.count(WIN)
        self.losses += results.count(LOSS)
        self.rolls += len(rolls)
        self._event = event
        return events


_PAIR = re.compile(r"\s*+([1-6])\s*+,\s*+([1-6])\s*+")


class Craps:
    """Scores pass-line games from a list of rolls."""

    def difference(self, rolls: Iterable[str]) -> int:
        """Wins minus losses for rolls written "x,y". An unfinished last game does not count.

        Raises ValueError on anything that is not such a roll.
        """
        read = bytearray()
        for number, roll in enumerate(rolls, start=1):
            match = _PAIR.fullmatch(roll) if isinstance(roll, str) else None
            if not match:
                raise Refusal(
                    f'Roll {number} is {roll!r:.40}, but a roll is two faces from 1 to 6: "2,4".'
                )
            read.append(codes.OF_FACES[match[1], match[2]])
        score = Score()
        score.add(bytes(read))
        return score.difference
