"""Gives the planner a strategy's machines at many units, without tabulating it at each one.

If every stake and commission at one unit is the same multiple of those at another, and no payout
is rounded, then the machines differ only in that multiple of their money.
"""

from math import gcd

from cachetools import LRUCache

from ..engine.house import House
from ..strategy.model import Strategy
from .machine import Machine
from .proper_stakes import stakes_of
from .tabulate import machines_for

#: The machines at the first unit that was asked for, and the greatest common divisor of their
#: stakes. The key is the text, the house, and the stakes and commissions over that divisor.
_cache: LRUCache[tuple[str, House, tuple[int, ...]], tuple[list[Machine], int]] = LRUCache(100)


def scaled_machines(strategy: Strategy, house: House, unit: int) -> list[Machine]:
    """Return what `machines_for` would, for one of the planner's candidates.

    All the strategy's stakes must be proper at this unit, and no condition may be about money.
    """
    amounts = [
        cents
        for stakes in stakes_of(strategy, house, unit)
        for cents in (*stakes.amounts, *stakes.commissions(house))
    ]
    size = gcd(*amounts)
    key = strategy.text, house, tuple(cents // size for cents in amounts)
    if key not in _cache:
        _cache[key] = machines_for(strategy, house, unit), size
    machines, tabulated_size = _cache[key]
    return [_scaled(machine, size, tabulated_size) for machine in machines]


def _scaled(machine: Machine, numerator: int, denominator: int) -> Machine:
    return machine._replace(
        net=machine.net * numerator // denominator,
        wagered=machine.wagered * numerator // denominator,
        money_needed=machine.money_needed * numerator // denominator,
        money_locked=machine.money_locked * numerator // denominator,
    )
