"""The terms of today's table. Stored games are rebuilt from these, so they must not change."""

from ..engine.house import House
from ..engine.money import DOLLAR
from ..engine.table import Table

ROLL_LIMIT = 30
HOUSE = House(rounding="dollar", minimum=10 * DOLLAR, maximum=500 * DOLLAR)
FIRST_TABLE = Table(500 * DOLLAR, HOUSE)
