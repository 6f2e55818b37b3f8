"""Where chance leaves the solver's spread of results, by the plan's reasons to leave."""

from collections.abc import Iterator

import numpy as np

from .chains import Distribution
from .machine import Floats, Ints
from .plan import Ending, Plan


class Absorber:
    """For spreads of one extent. Between two walls it soon stops changing, and these serve on."""

    def __init__(
        self,
        plan: Plan,
        distribution: Distribution,
        grid_step: int,
        money_needed: Ints,
        is_day_over: bool,
    ) -> None:
        """`needs` is a column, with a row for each of the spread's states."""
        self.extent = distribution.low, distribution.width, is_day_over
        #: Each reason's columns, the cells among them where it holds, and who has left by it.
        self._doors: list[tuple[Ending, slice, Floats, Floats]] = []
        nets = np.arange(
            distribution.low * grid_step,
            (distribution.low + distribution.width) * grid_step,
            grid_step,
        )
        for ending, holds in plan.reasons_to_leave(
            net=nets, day_start_net=0, is_day_over=is_day_over, money_needed=money_needed
        ):
            holds = np.full(distribution.width, True) if holds is True else holds
            # A reason holds at one end of the results, so only those columns are touched.
            columns = np.flatnonzero(holds if holds.ndim == 1 else holds.any(axis=0))
            if columns.size:
                end = slice(int(columns[0]), int(columns[-1]) + 1)
                cells, gone = holds[..., end], np.zeros((len(money_needed), end.stop - end.start))
                self._doors.append((ending, end, cells.astype(float), gone))

    def absorb(self, distribution: Distribution) -> None:
        """In place."""
        for _, end, cells, gone in self._doors:
            near = distribution.chances[:, end]
            absorbed = near * cells
            near -= absorbed
            gone += absorbed

    def absorbed(self) -> Iterator[tuple[Ending, Distribution]]:
        low = self.extent[0]
        return (
            (ending, Distribution(low + end.start, gone)) for ending, end, _, gone in self._doors
        )
