"""The recent rolls, which some lines need in order to be read."""

from ..engine import codes
from ..engine.line import Verdict, decide

#: Stands for a point or a total that cannot be known, as after a line that is in doubt.
UNKNOWN = 0
#: How many totals are remembered. Real hands are far shorter.
_MAX_TOTALS = 400


class RollHistory:
    """Everything that a line may know about the lines before it.

    For example, "7 out" is a new roll after "6", but only repeats the roll after "4-3".
    """

    def __init__(self) -> None:
        self.totals = b""
        #: True until the first roll, or the first line that may have held one.
        self.is_at_start = True
        #: True while `totals` holds every roll since the start of the text.
        self._is_complete = True
        #: Set whenever the history is consulted. The reader does not cache a line that set it,
        #: because the same line could mean something else further down.
        self.was_consulted = False
        #: In a list with one die on each line, the face that is waiting for its partner, or 0.
        self.waiting_die = 0

    def add(self, rolls: bytes) -> None:
        if rolls:
            self.is_at_start = False
        if len(self.totals) + len(rolls) > _MAX_TOTALS:
            self._is_complete = False
        self.totals = (self.totals + codes.totals(rolls[-_MAX_TOTALS:]))[-_MAX_TOTALS:]

    def forget(self) -> None:
        """Treat the rolls so far as unknown.

        The reader calls this after a line in doubt, so that the player's choice for that line
        cannot change which of the later lines are plain.
        """
        self.totals = b""
        self._is_complete = False
        self.is_at_start = False
        self.was_consulted = True

    def prevent_caching(self) -> None:
        """Keep the current line out of the reader's cache, as if it had consulted the history."""
        self.was_consulted = True

    def last_total(self) -> int | None:
        """Return the last roll's total, None before the first roll, or UNKNOWN."""
        self.was_consulted = True
        if self.totals:
            return self.totals[-1]
        return None if self._is_complete else UNKNOWN

    def point(self, before_last_roll: bool = False) -> int | None:
        """Return the point, None on a come-out, or UNKNOWN."""
        self.was_consulted = True
        totals = self.totals[:-1] if before_last_roll else self.totals
        # The roll after any 7 is a come-out, so earlier rolls do not matter.
        _, seven, since_seven = totals.rpartition(bytes([7]))
        if not seven and not self._is_complete:
            return UNKNOWN
        point = None
        for total in since_seven:
            _, point = decide(point, total)
        return point

    def last_verdict(self) -> Verdict | None:
        """Return what the last roll did to the pass line, or None if that cannot be known."""
        point = self.point(before_last_roll=True)
        if not self.totals or point == UNKNOWN:
            return None
        verdict, _ = decide(point, self.totals[-1])
        return verdict
