"""Shares a few places between many requests, so that each address gets its turn.

This module knows nothing of Flask, jobs or clocks. A caller asks for a turn, waits for as long as
it likes, and ends the turn whether or not it ever started.
"""

from collections import Counter
from dataclasses import dataclass, field
from threading import Event, Lock


@dataclass(frozen=True, eq=False)
class Places:
    """The places for one kind of work."""

    count: int
    #: The most that one address may hold, even if the others are free.
    per_address: int


@dataclass(eq=False)
class Turn:
    """One request's claim on a place."""

    address: str
    places: Places
    #: When the request arrived. An address's earliest request is served first.
    arrived: float
    #: How much of the waiting room the request takes up.
    size: int = 1
    has_started: bool = False
    #: This is set when the turn starts, and also when it is turned away.
    wait_is_over: Event = field(default_factory=Event)


class Turns:
    """Gives out places by these rules. It is safe to use from many threads.

    - A free place goes to the waiting address that holds the fewest. Equal addresses alternate.
    - An address that holds two places more than a waiting address should give one up.
    - If the waiting room overflows, the address that fills most of it loses its latest request.
    """

    def __init__(self, waiting_room: int) -> None:
        self._waiting_room = waiting_room
        self._lock = Lock()
        #: The turns that hold a place, in the order in which they started.
        self._started: list[Turn] = []
        #: An address's turns move to the end of this list whenever it has had a place.
        self._waiting: list[Turn] = []

    def ask(self, turn: Turn) -> None:
        """Start the turn, let it wait, or turn it away. This never blocks."""
        with self._lock:
            self._waiting.append(turn)
            self._fill(turn.places)
            while sum(waiting.size for waiting in self._waiting) > self._waiting_room:
                self._turn_one_away()

    def end(self, turn: Turn) -> None:
        """Give up the turn's place, or stop waiting for one. Ending a turn twice does no harm."""
        with self._lock:
            if turn in self._waiting:
                self._waiting.remove(turn)
            elif turn in self._started:
                self._started.remove(turn)
                # The address has had its turn, so its other requests go to the end of the line.
                self._waiting.sort(
                    key=lambda other: (other.address, other.places) == (turn.address, turn.places)
                )
                self._fill(turn.places)

    def should_give_way(self, turn: Turn) -> bool:
        """Return whether this started turn should end early, for another address to have its place.

        Only an address's newest turn is asked to, because it has the least work to lose.
        """
        with self._lock:
            holders = [other for other in self._started if other.places is turn.places]
            own = [other for other in holders if other.address == turn.address]
            held = self._held(turn.places)
            return turn is own[-1] and any(
                other.places is turn.places and held[other.address] <= len(own) - 2
                for other in self._waiting
            )

    def _held(self, places: Places) -> Counter[str]:
        """Return how many of these places each address holds."""
        return Counter(turn.address for turn in self._started if turn.places is places)

    def _fill(self, places: Places) -> None:
        while turn := self._next_to_start(places):
            self._waiting.remove(turn)
            self._started.append(turn)
            turn.has_started = True
            turn.wait_is_over.set()

    def _next_to_start(self, places: Places) -> Turn | None:
        held = self._held(places)
        candidates = [
            turn
            for turn in self._waiting
            if turn.places is places and held[turn.address] < places.per_address
        ]
        if not candidates or held.total() >= places.count:
            return None
        address = min(candidates, key=lambda turn: held[turn.address]).address
        own = (turn for turn in candidates if turn.address == address)
        return min(own, key=lambda turn: turn.arrived)

    def _turn_one_away(self) -> None:
        room_taken = Counter[str]()
        for turn in self._waiting:
            room_taken[turn.address] += turn.size
        latest = max(self._waiting, key=lambda turn: (room_taken[turn.address], turn.arrived))
        self._waiting.remove(latest)
        latest.wait_is_over.set()
