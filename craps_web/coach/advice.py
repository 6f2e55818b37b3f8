"""A look ahead: what to do next, what the next roll is worth, and which stakes pay in full."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..engine import paytables
from ..engine.dice import ANY_ROLL_OF, DISTINCT_ROLLS, TOTALS, WAYS, Roll
from ..engine.house import House
from ..engine.legality import largest_stake
from ..engine.money import DOLLAR, dollars
from ..engine.settle import settle
from ..engine.spots import ODDS_BEHIND, SPOTS, Bet, Kind
from ..engine.table import Table
from .calls import come_out_rule, either

_ROLL_INDEXES_BY_TOTAL = {
    total: [place for place, roll in enumerate(DISTINCT_ROLLS) if roll.total == total]
    for total in TOTALS
}


class Prospect(NamedTuple):
    """What a total would win or lose. The two differ where the faces matter, as to a hardway."""

    total: int
    ways: int
    worst: int
    best: int


def prospects(table: Table) -> tuple[Prospect, ...]:
    by_bet = [_net_by_roll(bet, table.point, table.house) for bet in table.bets]
    nets = list(map(sum, zip(*by_bet, strict=True))) or [0] * len(DISTINCT_ROLLS)
    found = []
    for total, places in _ROLL_INDEXES_BY_TOTAL.items():
        possible = [nets[place] for place in places]
        found.append(Prospect(total, WAYS[total], min(possible), max(possible)))
    return tuple(found)


@lru_cache(maxsize=2048)
def _net_by_roll(bet: Bet, puck: int | None, house: House) -> tuple[int, ...]:
    def net(roll: Roll) -> int:
        result = settle(bet, puck, roll, house)
        return result.net if result else 0

    if SPOTS[bet.spot].needs_faces:
        return tuple(map(net, DISTINCT_ROLLS))
    by_total = {total: net(roll) for total, roll in ANY_ROLL_OF.items()}
    return tuple([by_total[roll.total] for roll in DISTINCT_ROLLS])


def next_step(table: Table, has_played: bool) -> str:
    if table.point is None:
        on_the_line = table.stake("pass") or table.stake("dont_pass")
        if not on_the_line and table.bankroll < table.house.minimum:
            return _short_of_the_minimum(table)
        if has_played and not on_the_line:
            return "A new round: make a line bet or press Repeat, then roll."
        if not table.bets:
            return "Pick a chip, press the Pass line, then roll."
        return f"Come-out roll: on the Pass line {come_out_rule(table.house)}."
    if table.stake("pass") and not table.stake("pass_odds") and table.bankroll >= DOLLAR:
        return f"Take odds if you like, then roll for the {table.point}."
    if table.stake("dont_pass"):
        return f"Roll on: Don't pass wants a 7 before the {table.point}."
    roll_on = "Add bets or roll on" if table.bankroll >= table.house.minimum else "Roll on"
    return f"{roll_on}: the shooter wants the {table.point} before a 7."


def _short_of_the_minimum(table: Table) -> str:
    short = f"{dollars(table.bankroll)} is under the {dollars(table.house.minimum)} minimum"
    if table.bets:
        return f"{short}. Roll on for the bets that are up."
    return f"{short}. Start a new game; only the centre takes less."


def what_changed(table: Table, were: Sequence[Bet]) -> str:
    """A move that touched several bets, which stood as `were` before it."""
    told = [
        f"{SPOTS[was.spot].label} {_describe_change(table.bet_on(was.spot), was)}"
        for was in were[:4]
    ]
    more = [f"{len(were) - 4} more"] if were[4:] else []
    return f"Now {either(told + more, 'and')}."


def odds_lowered(table: Table, were: Sequence[Bet]) -> str | None:
    """For a change to one bet, if it took some of its odds along. `were` is as for a move."""
    had = {was.spot: was.stake for was in were}
    for flat in had:
        odds = ODDS_BEHIND.get(flat, "")
        if (off := had.get(odds, 0) - table.stake(odds)) > 0 and odds in had:
            now = what_changed(table, [was for was in were if was.spot == flat])
            return f"{now} {dollars(off)} of its odds came down too."
    return None


def _describe_change(bet: Bet | None, was: Bet) -> str:
    if bet is None:
        return "down"
    if bet.call != was.call:
        return {True: "on", False: "off", None: "on auto"}[bet.call]
    return dollars(bet.stake)


def rounding_hint(table: Table, bet: Bet) -> str | None:
    """The nearest stake that pays in full, if rounding would short this one."""
    spot, house = SPOTS[bet.spot], table.house
    if spot.kind is Kind.ONE_ROLL and spot.parts:
        payouts = [paytables.one_roll_odds(spot, roll, house) for roll in DISTINCT_ROLLS]
    elif number := spot.point(table.point):
        payouts = [paytables.number_odds(spot, number)]
    else:
        return None
    shorted = [o for o in payouts if bet.stake * o.wins % (o.risks * house.smallest_coin)]
    if not shorted:
        return None
    unit = max(odds.risks for odds in shorted) * DOLLAR
    below = bet.stake // unit * unit
    hint = f"Rounding shorts {dollars(bet.stake)} here. It pays in full in units of {dollars(unit)}"
    for proper in (below + unit, below):
        if spot.minimum(house) <= proper <= largest_stake(table, spot):
            return f"{hint}: try {dollars(proper)}."
    return f"{hint}."
