"""What one roll does to one bet."""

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
    WON = auto()
    LOST = auto()
    PUSHED = auto()
    #: Odds that were off when the bet in front of them was decided.
    RETURNED = auto()
    #: The roll would have decided the bet, had it been working.
    OFF = auto()
    MOVED = auto()
    MARKED = auto()


class Result(NamedTuple):
    """What happened to a bet, and why."""

    bet: Bet
    fate: Fate
    why: str = ""
    #: Cents won or lost, after commission.
    net: int = 0
    odds: Odds | None = None
    commission: int = 0
    #: What is left on the table.
    remains: Bet | None = None

    @property
    def decided(self) -> bool:
        return self.fate in (Fate.WON, Fate.LOST, Fate.PUSHED)


def is_working(bet: Bet, puck: int | None, house: House) -> bool:
    """Whether the next roll can decide the bet. A call overrides the puck."""
    if bet.call is not None:
        return bet.call
    spot = SPOTS[bet.spot]
    if puck is not None or spot.dont or not spot.can_be_called:
        return True
    return spot.kind is Kind.HARD and house.hardways_on_come_out


def settle(bet: Bet, puck: int | None, roll: Roll, house: House) -> Result | None:
    """Decide a bet against the table as it was before the roll. None: nothing happened to it."""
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
    lost = paytables.put_up(bet, house)
    return Result(bet, Fate.LOST, why, -lost, commission=lost - bet.stake)


def _settle_number_bet(
    spot: Spot, bet: Bet, puck: int | None, roll: Roll, house: House
) -> Result | None:
    """A bet that waits for its number or a 7: the line rule, with that number as the point."""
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
    if verdict.won == spot.dont:
        return _lose(bet, house, why)
    return _win(bet, paytables.number_odds(spot, number), house, why)


def _settle_first_roll(spot: Spot, bet: Bet, roll: Roll, house: House) -> Result | None:
    """The first roll of a line or come bet."""
    verdict, point = decide(None, roll.total, house.crapless)
    if point is not None:
        if spot.kind is Kind.LINE:
            return None
        moved = bet._replace(spot=f"{spot.name}:{point}")
        return Result(bet, Fate.MOVED, f"{point} is now its point", remains=moved)
    if spot.dont and roll.total == paytables.BARRED:
        return Result(bet, Fate.PUSHED, f"{roll.total} is barred")
    why = f"its first roll was {roll.total}"
    if verdict.won == spot.dont:
        return _lose(bet, house, why)
    return _win(bet, paytables.EVEN, house, why)


def _settle_one_roll_bet(spot: Spot, bet: Bet, roll: Roll, house: House) -> Result:
    odds = paytables.one_roll_odds(spot, roll, house)
    why = f"{roll.first}-{roll.second} rolled" if spot.needs_faces else f"{roll.total} rolled"
    if odds.wins < 0:
        return _lose(bet, house, why)
    if spot.parts:
        pays = [paytables.part_pays(part, roll, house) for part in spot.parts]
        lost = pays.count(-1)
        why += f": of {len(pays)} parts, {len(pays) - lost} won at {max(pays)} to 1 and {lost} lost"
    return _win(bet, odds, house, why) if odds.wins else Result(bet, Fate.PUSHED, why)


def _settle_side_bet(
    side: SideBet, bet: Bet, puck: int | None, roll: Roll, house: House
) -> Result | None:
    total = roll.total
    verdict, _ = decide(puck, total, house.crapless)
    counts = not side.counts_points or verdict is Verdict.POINT_MADE
    ends = verdict is Verdict.SEVEN_OUT if side.follows_shooter else total == 7
    marks = bet.marks | {total} if counts and total in side.targets else bet.marks
    is_full = len(marks) == len(side.targets)
    if marks == bet.marks and not ends:
        return None
    why = f"{len(marks)} of {len(side.targets)} "
    why += "points made" if side.counts_points else "numbers rolled"
    if not (ends or is_full):
        return Result(bet, Fate.MARKED, why, remains=bet._replace(marks=marks))
    if odds := side.payouts(house).get(len(marks)):
        all_rolled = is_full and not side.counts_points
        return _win(bet, odds, house, "all its numbers have rolled" if all_rolled else why)
    why = f"seven out with {why}" if side.follows_shooter else "a 7 came before all its numbers"
    return _lose(bet, house, why)
