"""Settling a bet: working out what one roll does to it."""

from enum import StrEnum, auto
from typing import NamedTuple, assert_never

from . import paytables
from .dice import Roll
from .house import House
from .line import Verdict, decide
from .odds import Odds
from .side_bets import SideBet
from .spots import SPOTS, STANDING_KINDS, Bet, Kind, Spot


class Fate(StrEnum):
    """The ways in which a roll can affect a bet."""

    WON = auto()
    LOST = auto()
    #: The bet tied, and its stake is returned.
    PUSHED = auto()
    #: The bet was odds that were off when their flat bet was decided. Its stake is returned.
    RETURNED = auto()
    #: The roll would have decided the bet, but the bet was off. It stays on the table.
    OFF = auto()
    #: A come or don't come bet moved to its number.
    MOVED = auto()
    #: A side bet collected one of its numbers.
    MARKED = auto()


class Result(NamedTuple):
    """What happened to a bet, and why."""

    bet: Bet
    fate: Fate
    #: The reason in a player's words, such as "6 came before a 7".
    why: str = ""
    #: The cents won after commission, which is negative for a loss. A returned stake is not a win.
    net: int = 0
    #: The ratio at which the bet was paid, if it won.
    odds: Odds | None = None
    commission: int = 0
    #: The bet as it stays on the table after the roll, or None if it is gone.
    remains: Bet | None = None

    @property
    def decided(self) -> bool:
        return self.fate in (Fate.WON, Fate.LOST, Fate.PUSHED)

    def without_marks(self) -> "Result":
        """See `Bet.without_marks`."""
        if not (self.bet.marks or self.fate is Fate.MARKED):
            return self
        remains = self.remains and self.remains.without_marks()
        return self._replace(bet=self.bet.without_marks(), remains=remains)


def is_working(bet: Bet, puck: int | None, house: House) -> bool:
    """Return whether the next roll can decide the bet.

    If the player has called the bet on or off, the call decides. Otherwise every bet works, except
    that place, buy, come odds and (at most tables) hardway bets are off on the come-out.
    """
    if bet.call is not None:
        return bet.call
    spot = SPOTS[bet.spot]
    if puck is not None or spot.dont or not spot.can_be_called:
        return True
    return spot.kind is Kind.HARD and house.hardways_on_come_out


def settle(bet: Bet, puck: int | None, roll: Roll, house: House) -> Result | None:
    """Return what `roll` does to `bet`, or None if the roll does not affect it.

    `puck` is the table's point before the roll.
    """
    spot = SPOTS[bet.spot]
    match spot.kind:
        case (
            Kind.LINE
            | Kind.COME
            | Kind.ODDS
            | Kind.PLACE
            | Kind.BUY
            | Kind.LAY
            | Kind.BIG
            | Kind.HARD
        ):
            result = _settle_number_bet(spot, bet, puck, roll, house)
        case Kind.ONE_ROLL:
            result = _settle_one_roll_bet(spot, bet, roll, house)
        case Kind.SIDE:
            assert spot.side
            result = _settle_side_bet(spot.side, bet, puck, roll, house)
        case _:
            assert_never(spot.kind)
    if result is None or is_working(bet, puck, house):
        return result
    # The roll would have decided the bet, but the bet is off.
    why = "off on the come-out" if bet.call is None else "called off"
    if spot.kind is Kind.ODDS:
        return Result(bet, Fate.RETURNED, why)
    return Result(bet, Fate.OFF, why, remains=bet)


def _win(bet: Bet, odds: Odds, house: House, why: str) -> Result:
    commission = paytables.commission(bet, house)
    net = odds.on(bet.stake, house) - commission
    remains = bet if SPOTS[bet.spot].kind in STANDING_KINDS else None
    return Result(bet, Fate.WON, why, net, odds, commission, remains)


def _lose(bet: Bet, house: House, why: str) -> Result:
    cost = paytables.amount_paid(bet, house)
    return Result(bet, Fate.LOST, why, -cost, commission=cost - bet.stake)


def _settle_number_bet(
    spot: Spot, bet: Bet, puck: int | None, roll: Roll, house: House
) -> Result | None:
    """Settle a bet that waits for its number or a 7, whichever rolls first.

    This is the pass line rule, with the bet's number as the point.
    """
    number = spot.point(puck)
    if number is None:
        return _settle_first_roll(spot, bet, roll, house)
    verdict, _ = decide(number, roll.total)
    if not verdict.ends_round:
        return None
    why = f"{number} came before a 7" if verdict.won else f"a 7 came before the {number}"
    if spot.kind is Kind.HARD and verdict.won:
        if not roll.is_pair:
            return _lose(bet, house, f"{number} came the easy way")
        why = f"{number} came as a pair"
    player_wins = verdict.lost if spot.dont else verdict.won
    if not player_wins:
        return _lose(bet, house, why)
    return _win(bet, paytables.number_odds(spot, number), house, why)


def _settle_first_roll(spot: Spot, bet: Bet, roll: Roll, house: House) -> Result | None:
    """Settle a flat bet that has no point yet. For that bet, this roll is the come-out."""
    verdict, point = decide(None, roll.total, house.crapless)
    if point is not None:
        if spot.kind is Kind.LINE:
            # A line bet stays where it is, because the puck marks its point.
            return None
        moved = bet._replace(spot=f"{spot.name}:{point}")
        return Result(bet, Fate.MOVED, f"{point} is now its point", remains=moved)
    if spot.dont and roll.total == paytables.BARRED:
        return Result(bet, Fate.PUSHED, f"{roll.total} is barred")
    why = f"its first roll was {roll.total}"
    player_wins = verdict.lost if spot.dont else verdict.won
    if not player_wins:
        return _lose(bet, house, why)
    return _win(bet, paytables.EVEN, house, why)


def _settle_one_roll_bet(spot: Spot, bet: Bet, roll: Roll, house: House) -> Result:
    odds = paytables.one_roll_odds(spot, roll, house)
    why = f"{roll.first}-{roll.second} rolled" if spot.needs_faces else f"{roll.total} rolled"
    if odds.wins < 0:
        return _lose(bet, house, why)
    if spot.parts:
        payouts = [paytables.part_payout(part, roll, house) for part in spot.parts]
        losers = payouts.count(paytables.LOSES)
        winners = len(payouts) - losers
        why += f": of {len(payouts)} parts, {winners} won at {max(payouts)} to 1 and {losers} lost"
    if odds.wins == 0:
        return Result(bet, Fate.PUSHED, why)
    return _win(bet, odds, house, why)


def _settle_side_bet(
    side: SideBet, bet: Bet, puck: int | None, roll: Roll, house: House
) -> Result | None:
    """Mark the rolled number if the bet collects it, and decide the bet if it is over."""
    total = roll.total
    verdict, _ = decide(puck, total, house.crapless)
    roll_counts = verdict is Verdict.POINT_MADE if side.counts_points else True
    roll_ends_bet = verdict is Verdict.SEVEN_OUT if side.follows_shooter else total == 7
    marks = bet.marks | {total} if roll_counts and total in side.targets else bet.marks
    if marks == bet.marks and not roll_ends_bet:
        return None

    has_all_targets = len(marks) == len(side.targets)
    collected = "points made" if side.counts_points else "numbers rolled"
    progress = f"{len(marks)} of {len(side.targets)} {collected}"
    if not (roll_ends_bet or has_all_targets):
        return Result(bet, Fate.MARKED, progress, remains=bet._replace(marks=marks))
    if odds := side.payouts(house).get(len(marks)):
        if has_all_targets and not side.counts_points:
            return _win(bet, odds, house, "all its numbers have rolled")
        return _win(bet, odds, house, progress)
    if side.follows_shooter:
        return _lose(bet, house, f"seven out with {progress}")
    return _lose(bet, house, "a 7 came before all its numbers")
