"""Where chance leaves the solver's spread of results, by the plan's reasons to leave."""

from collections.abc import Iterator

import numpy as np

from .chains import Spread
from .machine import Floats, Ints
from .plan import Ending, Plan


class Doors:
    """For spreads of one extent. Between two walls it soon stops changing, and these serve on."""

    def __init__(
        self, plan: Plan, spread: Spread, step: int, needs: Ints, is_day_over: bool
    ) -> None:
        """`needs` is a column, with a row for each of the spread's states."""
        self.extent = spread.low, spread.width, is_day_over
        #: Each reason's columns, the cells among them where it holds, and who has left by it.
        self._doors: list[tuple[Ending, slice, Floats, Floats]] = []
        nets = np.arange(spread.low * step, (spread.low + spread.width) * step, step)
        for ending, holds in plan.reasons_to_leave(
            net=nets, morning=0, is_day_over=is_day_over, needs=needs
        ):
            holds = np.full(spread.width, True) if holds is True else holds
            # A reason holds at one end of the results, so only those columns are touched.
            columns = np.flatnonzero(holds if holds.ndim == 1 else holds.any(axis=0))
            if columns.size:
                end = slice(int(columns[0]), int(columns[-1]) + 1)
                cells, gone = holds[..., end], np.zeros((len(needs), end.stop - end.start))
                self._doors.append((ending, end, cells.astype(float), gone))

    def let_out(self, spread: Spread) -> None:
        """In place."""
        for _, end, cells, gone in self._doors:
            near = spread.chances[:, end]
            leavers = near * cells
            near -= leavers
            gone += leavers

    def leavers(self) -> Iterator[tuple[Ending, Spread]]:
        low = self.extent[0]
        return ((ending, Spread(low + end.start, gone)) for ending, end, _, gone in self._doors)
