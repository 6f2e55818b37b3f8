"""Hints for the player: what to do next, what the next roll could pay, and what changed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..engine.dice import DISTINCT_ROLLS, EXAMPLE_ROLLS, TOTALS, WAYS, Roll
from ..engine.empty_table import EmptyTable, emptied
from ..engine.money import DOLLAR, dollars
from ..engine.settle import settle
from ..engine.spots import ODDS_BEHIND, SPOTS, Bet
from ..engine.table import Table
from .calls import come_out_rule
from .english import join_words
from .stakes import stake_in_words

#: `what_changed` names at most this many bets, and only counts the rest.
_MAX_BETS_NAMED = 5

#: For each total, the positions in DISTINCT_ROLLS of the rolls that make it.
_ROLL_INDEXES_BY_TOTAL = {
    total: [index for index, roll in enumerate(DISTINCT_ROLLS) if roll.total == total]
    for total in TOTALS
}


class Prospect(NamedTuple):
    """The cents that the player would win if the next roll had this total. A loss is negative.

    `worst` and `best` differ only when a bet depends on the faces of the dice, as a hardway does.
    """

    total: int
    ways: int
    worst: int
    best: int


def prospects(table: Table) -> tuple[Prospect, ...]:
    """Return what each total from 2 to 12 would win or lose, over all the bets on the table."""
    empty = emptied(table)
    nets_by_bet = [_net_by_roll(bet, empty) for bet in table.bets]
    if nets_by_bet:
        nets = list(map(sum, zip(*nets_by_bet, strict=True)))
    else:
        nets = [0] * len(DISTINCT_ROLLS)
    by_total = []
    for total, indexes in _ROLL_INDEXES_BY_TOTAL.items():
        possible = [nets[index] for index in indexes]
        by_total.append(Prospect(total, WAYS[total], min(possible), max(possible)))
    return tuple(by_total)


@lru_cache(maxsize=4096)
def _net_by_roll(bet: Bet, empty: EmptyTable) -> tuple[int, ...]:
    """Return the cents that `bet` would win on each of DISTINCT_ROLLS."""

    def net(roll: Roll) -> int:
        result = settle(bet, empty.table.point, roll, empty.table.house)
        return result.net if result else 0

    if SPOTS[bet.spot].needs_faces:
        return tuple(map(net, DISTINCT_ROLLS))
    by_total = {total: net(roll) for total, roll in EXAMPLE_ROLLS.items()}
    return tuple([by_total[roll.total] for roll in DISTINCT_ROLLS])


def next_step(table: Table, can_repeat: bool) -> str:
    """Return a hint about what to do next. `can_repeat` is true if Repeat would make a bet."""
    if table.point is None:
        line_stake = table.stake("pass") or table.stake("dont_pass")
        if not line_stake and table.bankroll < table.house.minimum:
            return _short_of_the_minimum(table)
        if can_repeat and not line_stake:
            return "A new round: make a line bet or tap Repeat, then roll."
        if not table.bets:
            return "Pick a chip, tap the Pass line, then roll."
        return f"Come-out roll: on the Pass line {come_out_rule(table.house)}."
    if table.stake("pass") and not table.stake("pass_odds") and table.bankroll >= DOLLAR:
        return f"Take odds if you like, then roll for the {table.point}."
    if table.stake("dont_pass"):
        return f"Keep rolling: Don't pass needs a 7 before the {table.point}."
    suggestion = "Add bets or roll" if table.bankroll >= table.house.minimum else "Keep rolling"
    return f"{suggestion}: the shooter needs the {table.point} before a 7."


def _short_of_the_minimum(table: Table) -> str:
    short = f"{dollars(table.bankroll)} is under the {dollars(table.house.minimum)} minimum"
    if table.bets:
        return f"{short}. Keep rolling to finish your bets."
    return f"{short}. Start a new game, or bet in the center."


def what_changed(table: Table, old_bets: Sequence[Bet]) -> str:
    """Describe an action that changed several bets, as in "Now Place 6 $12 and Place 8 $12."

    `old_bets` are the changed bets as they were before the action, and `table` is the table after.
    """
    named = old_bets if len(old_bets) <= _MAX_BETS_NAMED else old_bets[: _MAX_BETS_NAMED - 1]
    changes = [f"{SPOTS[old.spot].label} {_describe_change(table, old)}" for old in named]
    if len(old_bets) > len(named):
        changes.append(f"{len(old_bets) - len(named)} more")
    return f"Now {join_words(changes, 'and')}."


def odds_lowered(table: Table, old_bets: Sequence[Bet]) -> str | None:
    """Describe an action that lowered a flat bet and so also lowered its odds.

    The arguments are the same as for `what_changed`. Returns None for any other action.
    """
    old_by_spot = {bet.spot: bet for bet in old_bets}
    for flat_bet in old_by_spot.values():
        odds_spot = ODDS_BEHIND.get(flat_bet.spot)
        if odds_spot is None or odds_spot not in old_by_spot:
            continue
        returned = old_by_spot[odds_spot].stake - table.stake(odds_spot)
        if returned > 0:
            change = what_changed(table, [flat_bet])
            return f"{change} {dollars(returned)} of its odds came down too."
    return None


def _describe_change(table: Table, old: Bet) -> str:
    new = table.bet_on(old.spot)
    if new is None:
        return "down"
    if new.call != old.call and old.stake:
        return {True: "working", False: "off", None: "on"}[new.call]
    return stake_in_words(new, table.house)
