"""What a strategy does at a real Table: the one meaning of its lines."""

from collections.abc import Sequence

from ..engine.legality import largest_stake, why_closed, why_locked
from ..engine.paytables import put_up
from ..engine.settle import Fate
from ..engine.spots import ODDS_BEHIND, SPOTS, Kind
from ..engine.table import Outcome, Table
from .model import Wager


def put_up_bets(table: Table, lines: Sequence[Wager], steps: Sequence[int]) -> Table:
    """The table ready for the next roll. Raises ShortOfFunds unless all its bets can go up."""
    wanted = [
        (line.bet, _wanted(table, line, step)) for line, step in zip(lines, steps, strict=True)
    ]
    # Money comes down first, so that the order of the lines never decides who runs short.
    for spot, stake in wanted:
        if stake < table.stake(spot):
            table = table.take_down(spot, table.stake(spot) - stake)
    for spot, stake in wanted:
        if stake > table.stake(spot):
            table = table.bet(spot, stake - table.stake(spot))
    for line in lines:
        if line.odds:
            table = _with_odds(table, line)
    return table


def next_step(line: Wager, step: int, outcome: Outcome) -> int:
    """Where the line stands in its list of amounts after a roll. A push changes nothing."""
    for result in outcome.results:
        if result.bet.spot == line.bet and result.fate in (Fate.WON, Fate.LOST):
            if (result.fate is Fate.WON) != line.steps_on_win:
                return 0
            if step + 1 < len(line.amounts):
                return step + 1
            return step if line.at_end == "hold" else 0
    return step


def wagered(outcome: Outcome, table: Table) -> int:
    """The money put up for the bets that this roll decided."""
    return sum(put_up(result.bet, table.house) for result in outcome.results if result.decided)


def _wanted(table: Table, line: Wager, step: int) -> int:
    """What the line wants on its spot now."""
    spot, stake = line.spot, table.stake(line.bet)
    if why_closed(table, spot) or (stake and why_locked(table, spot)):
        return stake
    if line.skip_point and spot.number == table.point:
        return 0
    if not stake and line.when == ("point_on" if table.point is None else "come_out"):
        return 0
    if spot.kind is Kind.COME and len(_flat_bets(table, line)) >= line.keep:
        return stake
    return line.amounts[step]


def _flat_bets(table: Table, line: Wager) -> list[str]:
    return [bet.spot for bet in table.bets if SPOTS[bet.spot].family == line.bet]


def _with_odds(table: Table, line: Wager) -> Table:
    for flat in _flat_bets(table, line):
        if odds := ODDS_BEHIND.get(flat):
            stake = largest_stake(table, SPOTS[odds])
            if isinstance(line.odds, int):
                stake = min(stake, line.odds * table.stake(flat))
            if stake > table.stake(odds):
                table = table.bet(odds, stake - table.stake(odds))
    return table
