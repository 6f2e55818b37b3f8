"""The ready-made tables that a new game, or a run in the lab, can start from."""

from typing import NamedTuple

from ..engine.house import CASINO_RULES, House
from ..engine.money import DOLLAR
from ..engine.table import STARTING_BANKROLL, Table


class TablePreset(NamedTuple):
    title: str
    about: str
    table: Table


PRESETS = {
    "practice": TablePreset("Practice", "The usual rules, paid to the cent.", Table()),
    "live": TablePreset(
        "Live table",
        "Like a casino: a real minimum, and payouts rounded down to the dollar.",
        Table(500 * DOLLAR, CASINO_RULES),
    ),
    "generous": TablePreset(
        "Generous",
        "Big odds, triple 12 in the field and the better bonus pay table.",
        Table(
            2_000 * DOLLAR,
            House(odds="10x", triple_12=True, bonus_pays="34-175", minimum=5 * DOLLAR),
        ),
    ),
    "crapless": TablePreset(
        "Crapless",
        "Nothing loses on the come-out, but 2, 3, 11 and 12 are points too.",
        Table(STARTING_BANKROLL, House(crapless=True)),
    ),
}
