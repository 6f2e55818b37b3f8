"""What is said after a roll."""

from collections.abc import Iterable

from ..engine.dice import TOTALS, Roll
from ..engine.house import House
from ..engine.line import Verdict, decide
from ..engine.money import dollars
from ..engine.settle import Fate, Result
from ..engine.spots import SPOTS

_NAMES = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Yo eleven")
_SPOKEN = dict(zip(TOTALS, (*_NAMES, "Twelve"), strict=True))

_MEANINGS = {
    Verdict.NATURAL: "{total} on the come-out roll is a natural: {wins}!",
    Verdict.CRAPS: "{total} on the come-out roll is craps: {loses}.",
    Verdict.POINT_SET: "The point is {total}. It must roll again before a 7.",
    Verdict.NO_CHANGE: "Neither {point} nor 7, so the round goes on.",
    Verdict.POINT_MADE: "The point, {point}, came before a 7: {wins}!",
    Verdict.SEVEN_OUT: "A 7 came before the point, {point}: {loses}.",
}

_CALLS = {
    Verdict.NATURAL: "{number}, front line winner!",
    Verdict.CRAPS: "{number}, craps. Line away.",
    Verdict.POINT_SET: "{number}. Mark the {total}.",
    Verdict.NO_CHANGE: "{number}. The point is {point}.",
    Verdict.POINT_MADE: "{number}, winner! Pay the line.",
    Verdict.SEVEN_OUT: "Seven out! New shooter.",
}


def either(items: Iterable[object], joint: str = "or") -> str:
    """2, 3 or 12."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def come_out_totals(verdict: Verdict, house: House) -> list[int]:
    return [total for total in TOTALS if decide(None, total, house.crapless)[0] is verdict]


def come_out_rule(house: House) -> str:
    """7 or 11 wins and 2, 3 or 12 loses."""
    craps = come_out_totals(Verdict.CRAPS, house)
    loses = either(craps) if craps else "nothing"
    return f"{either(come_out_totals(Verdict.NATURAL, house))} wins and {loses} loses"


def you_rolled(roll: Roll) -> str:
    return f"You rolled a {roll.first} and a {roll.second} for a total of {roll.total}"


def meaning(verdict: Verdict, total: int, point: int | None, on_the_line: bool = True) -> str:
    """What a roll means, for a beginner. `point` is the point before it."""
    wins, loses = "you win", "you lose"
    if not on_the_line:
        wins, loses = "the pass line wins", "the pass line loses"
    return _MEANINGS[verdict].format(total=total, point=point, wins=wins, loses=loses)


def stickman(verdict: Verdict, roll: Roll, point: int | None) -> str:
    """The same, as it is called at a casino."""
    number = _SPOKEN[roll.total]
    if f"hard:{roll.total}" in SPOTS:
        number = f"{number} the hard way" if roll.is_pair else f"Easy {number.lower()}"
    return _CALLS[verdict].format(number=number, total=roll.total, point=point)


def account(result: Result) -> str:
    """One bet's arithmetic: "Place 6: $12 at 7 to 6 pays $14"."""
    spot = SPOTS[result.bet.spot]
    bet, commission = f"{spot.label}: {dollars(result.bet.stake)}", dollars(result.commission)
    match result.fate:
        case Fate.WON:
            paid = f"{bet} at {result.odds} pays {dollars(result.net + result.commission)}"
            if result.commission:
                return f"{paid}, less {commission} commission: {dollars(result.net)}"
            return paid
        case Fate.LOST if result.commission:
            return f"{bet} loses, with its {commission} commission"
        case Fate.LOST:
            return f"{bet} loses"
        case Fate.PUSHED:
            return f"{bet} pushes and comes back"
        case Fate.RETURNED:
            return f"{bet} was off and comes back"
        case Fate.OFF:
            return f"{bet} was off and stays up"
        case Fate.MOVED:
            return f"{bet} travels"
        case Fate.MARKED:
            return f"{bet} is a step closer"
