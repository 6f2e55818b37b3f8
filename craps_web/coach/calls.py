"""The sentences that announce a roll and describe what it did to each bet."""

from ..engine.dice import TOTALS, Roll
from ..engine.house import House
from ..engine.line import Verdict, decide
from ..engine.money import dollars
from ..engine.settle import Fate, Result
from ..engine.spots import SPOTS
from .english import join_words

_SPOKEN_TOTALS = {
    2: "Two",
    3: "Three",
    4: "Four",
    5: "Five",
    6: "Six",
    7: "Seven",
    8: "Eight",
    9: "Nine",
    10: "Ten",
    11: "Yo eleven",
    12: "Twelve",
}

# The scorer recognizes these sentences in text pasted from the terminal game, so keep the wording.
_MEANINGS = {
    Verdict.NATURAL: "{total} on the come-out roll is a natural: {wins}!",
    Verdict.CRAPS: "{total} on the come-out roll is craps: {loses}.",
    Verdict.POINT_SET: "The point is {total}. It must roll again before a 7.",
    Verdict.NO_CHANGE: "Neither {point} nor 7, so the round goes on.",
    Verdict.POINT_MADE: "The point, {point}, came before a 7: {wins}!",
    Verdict.SEVEN_OUT: "A 7 came before the point, {point}: {loses}.",
}

_STICKMAN_CALLS = {
    Verdict.NATURAL: "{number}, front line winner!",
    Verdict.CRAPS: "{number}, craps. Line away.",
    Verdict.POINT_SET: "{number}. Mark the {total}.",
    Verdict.NO_CHANGE: "{number}. The point is {point}.",
    Verdict.POINT_MADE: "{number}, winner! Pay the line.",
    Verdict.SEVEN_OUT: "Seven out! New shooter.",
}


def come_out_totals(verdict: Verdict, house: House) -> list[int]:
    """Return the totals that have this verdict on the come-out roll."""
    return [total for total in TOTALS if decide(None, total, house.crapless)[0] is verdict]


def come_out_rule(house: House) -> str:
    """Return the come-out rule as a clause, such as "7 or 11 wins and 2, 3 or 12 loses"."""
    craps = come_out_totals(Verdict.CRAPS, house)
    loses = join_words(craps) if craps else "nothing"
    return f"{join_words(come_out_totals(Verdict.NATURAL, house))} wins and {loses} loses"


def you_rolled(roll: Roll) -> str:
    return f"You rolled a {roll.first} and a {roll.second} for a total of {roll.total}"


def meaning(verdict: Verdict, total: int, point: int | None, on_the_line: bool = True) -> str:
    """Explain to a beginner what a roll means.

    `point` is the point before the roll. `on_the_line` says whether the player has a pass line bet,
    in which case the sentence says "you win" rather than "the pass line wins".
    """
    wins, loses = "you win", "you lose"
    if not on_the_line:
        wins, loses = "the pass line wins", "the pass line loses"
    return _MEANINGS[verdict].format(total=total, point=point, wins=wins, loses=loses)


def stickman(verdict: Verdict, roll: Roll, point: int | None) -> str:
    """Announce a roll as the stickman, the dealer who handles the dice, would at a casino."""
    number = _SPOKEN_TOTALS[roll.total]
    if f"hard:{roll.total}" in SPOTS:
        number = f"{number} the hard way" if roll.is_pair else f"Easy {number.lower()}"
    return _STICKMAN_CALLS[verdict].format(number=number, total=roll.total, point=point)


def account(result: Result) -> str:
    """Describe what a roll did to one bet, as in "Place 6: $12 at 7 to 6 pays $14"."""
    spot = SPOTS[result.bet.spot]
    bet = f"{spot.label}: {dollars(result.bet.stake)}"
    commission = dollars(result.commission)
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
            return f"{bet} moves to its number"
        case Fate.MARKED:
            return f"{bet} is a step closer"
