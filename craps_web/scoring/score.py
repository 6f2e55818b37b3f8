"""Rolls to wins and losses, by a table of the engine's answers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..engine import codes
from ..engine.line import Verdict, check_point, decide
from ..errors import Refusal


class RollEvent(NamedTuple):
    """What a roll did to its game."""

    verdict: Verdict
    #: The game's point, if it has or had one.
    point: int | None


WIN, LOSS, OPEN = b"W", b"L", b"."


class EventTable:
    """Every event of the usual or the crapless game. A list of them is `bytes`, as rolls are."""

    def __init__(self, crapless: bool) -> None:
        self.all = [RollEvent(Verdict.NATURAL, None)]
        #: For each event, the event that follows it on each roll.
        self.next_event: list[list[int]] = []
        for event in self.all:
            point = None if event.verdict.ends_round else event.point
            row = []
            for total in codes.TOTAL:
                verdict, next_point = decide(point, total, crapless)
                after = RollEvent(verdict, point or next_point)
                if after not in self.all:
                    self.all.append(after)
                row.append(self.all.index(after))
            self.next_event.append(row)
        #: Translates events to WIN, LOSS or OPEN.
        self.results = b"".join(
            WIN if v.won else LOSS if v.lost else OPEN for v, _ in self.all
        ).ljust(256)

    def flags(self, events: bytes, verdict: Verdict) -> bytes:
        """1 for each event that has this verdict, and 0 for the others."""
        return events.translate(bytes(event.verdict is verdict for event in self.all).ljust(256))


event_table = cache(EventTable)


@dataclass
class Score:
    """A running score. Its size does not grow with the rolls."""

    crapless: bool = False
    wins: int = 0
    losses: int = 0
    rolls: int = 0
    sevens: int = 0
    _event: int = 0

    @property
    def difference(self) -> int:
        return self.wins - self.losses

    @property
    def open_point(self) -> int | None:
        verdict, point = event_table(self.crapless).all[self._event]
        return None if verdict.ends_round else point

    def begin_on(self, point: int | None) -> None:
        """For a log that was begun in the middle of a round. It does nothing after a roll."""
        if point and not self.rolls:
            check_point(point, self.crapless)
            self._event = event_table(self.crapless).all.index(RollEvent(Verdict.POINT_SET, point))

    def add(self, rolls: bytes) -> bytes:
        """Score more rolls, and return the event of each."""
        table = event_table(self.crapless)
        event, next_event = self._event, table.next_event
        events = bytes([event := next_event[event][roll] for roll in rolls])
        results = events.translate(table.results)
        self.wins += results.count(WIN)
        self.losses += results.count(LOSS)
        self.rolls += len(rolls)
        self.sevens += codes.without_faces(rolls).count(codes.OF_TOTAL[7])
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
