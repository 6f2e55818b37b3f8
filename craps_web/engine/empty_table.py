"""A stand-in for a table, for caching what does not depend on its other bets or its bankroll."""

from dataclasses import dataclass
from functools import lru_cache

from .house import House
from .money import MAX_BANKROLL
from .table import Table


@dataclass(frozen=True, eq=False)
class EmptyTable:
    """A table with no bets and unlimited money.

    It is compared by identity, which makes it a fast cache key.
    """

    table: Table


def emptied(table: Table) -> EmptyTable:
    """Return the empty table that has this table's house rules and is at the same point in play."""
    return _empty_table(table.house, table.point, table.new_shooter, table.after_seven)


@lru_cache(maxsize=64)
def _empty_table(
    house: House, point: int | None, new_shooter: bool, after_seven: bool
) -> EmptyTable:
    return EmptyTable(Table(MAX_BANKROLL, house, point, (), new_shooter, after_seven))
