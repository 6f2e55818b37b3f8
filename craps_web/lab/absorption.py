"""Takes the players who leave the table out of the exact solver's distribution.

Before each roll, some cells of the [state, net result] grid meet a reason to leave, such as having
reached the goal. The probability in those cells is "absorbed": it is moved out of the grid, and
added to a total for that reason. `exact.py` describes the grid.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .chains import Distribution
from .machine import Floats, Ints
from .plan import Ending, Plan


class _ExitRegion(NamedTuple):
    """The part of the grid in which one reason to leave applies."""

    ending: Ending
    columns: slice
    #: Within those columns, 1.0 where the reason applies and 0.0 elsewhere.
    mask: Floats
    #: The probability that has been absorbed so far, indexed by [state, column].
    total: Floats


class Absorber:
    """Absorbs probability from distributions that all have the same `extent`.

    Working out the masks is slow. Between a goal and a loss limit the grid soon stops growing, so
    the solver can reuse one absorber for many rolls.
    """

    def __init__(
        self,
        plan: Plan,
        distribution: Distribution,
        grid_step: int,
        money_needed: Ints,
        money_locked: Ints,
        is_day_over: bool,
    ) -> None:
        """`money_needed` and `money_locked` are column vectors, with one row for each state."""
        low, width = distribution.low, distribution.width
        self.extent = low, width, is_day_over
        self._regions: list[_ExitRegion] = []
        nets = np.arange(low * grid_step, (low + width) * grid_step, grid_step)
        for ending, applies in plan.reasons_to_leave(
            net=nets,
            day_start_net=0,
            is_day_over=is_day_over,
            money_needed=money_needed,
            money_locked=money_locked,
        ):
            if applies is True:
                applies = np.full(width, True)
            # A reason applies at one end of the range of results, so only those columns are kept.
            found = np.flatnonzero(applies if applies.ndim == 1 else applies.any(axis=0))
            if found.size:
                columns = slice(int(found[0]), int(found[-1]) + 1)
                mask = applies[..., columns].astype(float)
                total = np.zeros((len(money_needed), columns.stop - columns.start))
                self._regions.append(_ExitRegion(ending, columns, mask, total))

    def absorb(self, distribution: Distribution) -> None:
        """Remove the probability of those who leave now, changing `distribution` in place."""
        for _, columns, mask, total in self._regions:
            cells = distribution.chances[:, columns]
            leaving = cells * mask
            cells -= leaving
            total += leaving

    def absorbed(self) -> Iterator[tuple[Ending, Distribution]]:
        """Yield each reason to leave, with all the probability that it has absorbed."""
        low = self.extent[0]
        for region in self._regions:
            yield region.ending, Distribution(low + region.columns.start, region.total)
