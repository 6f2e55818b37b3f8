"""Scores rolls as pass-line games.

A list of rolls is `bytes`, with one code from engine/codes.py for each roll. To be fast, scoring
looks each roll up in a table of the engine's answers, which is built once.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..engine import codes
from ..engine.line import Verdict, check_point, decide
from ..errors import Refusal


class LineEvent(NamedTuple):
    """What a roll did to its game."""

    verdict: Verdict
    #: The game's point, if it has or had one.
    point: int | None


#: The result of a roll, as one byte. OPEN means that the game goes on.
WIN, LOSS, OPEN = b"W", b"L", b"."
#: bytes.translate needs a table with an entry for every byte.
_TRANSLATION_SIZE = 256


class EventTable:
    """A state machine whose states are every `LineEvent` of the usual or the crapless game.

    An event is identified by its index in `events`, so a list of events fits in `bytes`.
    """

    def __init__(self, crapless: bool) -> None:
        #: Scoring starts from event 0, which leaves the next roll on the come-out.
        self.events = [LineEvent(Verdict.NATURAL, None)]
        #: `next_event[event][roll]` is the event that `roll` causes after `event`.
        self.next_event: list[list[int]] = []
        # The loop also visits the events that it appends, until it finds no new ones.
        for event in self.events:
            point = None if event.verdict.ends_round else event.point
            row = []
            for total in codes.TOTAL:
                verdict, next_point = decide(point, total, crapless)
                successor = LineEvent(verdict, point or next_point)
                if successor not in self.events:
                    self.events.append(successor)
                row.append(self.events.index(successor))
            self.next_event.append(row)
        results = b"".join(_result_of(event.verdict) for event in self.events)
        #: A table for bytes.translate that turns events into WIN, LOSS or OPEN.
        self.to_results = results.ljust(_TRANSLATION_SIZE)

    def flags(self, events: bytes, verdict: Verdict) -> bytes:
        """Return a byte for each of `events`: 1 if it has `verdict`, and otherwise 0."""
        to_flags = bytes(event.verdict is verdict for event in self.events)
        return events.translate(to_flags.ljust(_TRANSLATION_SIZE))


def _result_of(verdict: Verdict) -> bytes:
    if verdict.won:
        return WIN
    if verdict.lost:
        return LOSS
    return OPEN


event_table = cache(EventTable)


@dataclass
class Score:
    """A running score. It keeps only counts, so a list of any length can be added in pieces."""

    crapless: bool = False
    wins: int = 0
    losses: int = 0
    rolls: int = 0
    sevens: int = 0
    #: The index of the last event in the EventTable.
    _event: int = 0

    @property
    def difference(self) -> int:
        return self.wins - self.losses

    @property
    def open_point(self) -> int | None:
        """The point of the unfinished last game, or None if every game is finished."""
        verdict, point = event_table(self.crapless).events[self._event]
        return None if verdict.ends_round else point

    def start_with_point(self, point: int | None) -> None:
        """Start with `point` already on. This does nothing once a roll has been added."""
        if point and not self.rolls:
            check_point(point, self.crapless)
            self._event = event_table(self.crapless).events.index(
                LineEvent(Verdict.POINT_SET, point)
            )

    def add(self, rolls: bytes) -> bytes:
        """Score more rolls, and return the event of each."""
        table = event_table(self.crapless)
        event = self._event
        next_event = table.next_event
        # This is the hot loop. Each event depends on the one before it.
        events = bytes([event := next_event[event][roll] for roll in rolls])
        results = events.translate(table.to_results)
        self.wins += results.count(WIN)
        self.losses += results.count(LOSS)
        self.rolls += len(rolls)
        self.sevens += codes.without_faces(rolls).count(codes.OF_TOTAL[7])
        self._event = event
        return events


#: Two faces and a comma, with optional spaces: "2,4" or " 2 , 4 ".
_PAIR = re.compile(r"\s*+([1-6])\s*+,\s*+([1-6])\s*+")


class Craps:
    """Scores pass-line games from a list of rolls."""

    def difference(self, rolls: Iterable[str]) -> int:
        """Return wins minus losses for rolls written as "x,y".

        An unfinished last game does not count. Raises ValueError for an item that is not a roll.
        """
        roll_codes = bytearray()
        for number, roll in enumerate(rolls, start=1):
            match = _PAIR.fullmatch(roll) if isinstance(roll, str) else None
            if not match:
                raise Refusal(
                    f'Roll {number} is {roll!r:.40}, but a roll is two faces from 1 to 6: "2,4".'
                )
            roll_codes.append(codes.OF_FACES[match[1], match[2]])
        score = Score()
        score.add(bytes(roll_codes))
        return score.difference
