"""A payout worked out as a dealer does it, and a learner's answer to compare with it."""

import re

from ..engine.dice import Roll
from ..engine.house import House
from ..engine.money import DOLLAR, dollars
from ..engine.paytables import COMMISSION, commission, part_pays
from ..engine.settle import Result
from ..engine.spots import SPOTS, Kind, Spot
from ..errors import Refusal

_TO_THE_CENT = House(rounding="cent")
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNT = re.compile(
    r"\+? ?\$? ?(?=\.?[0-9])([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{0,9})(?:[.,]([0-9]{0,2}))? ?\$?"
)


def read_winnings(text: str) -> int:
    """The cents in "49", "$1,050" or "5.83"."""
    if not (found := _AMOUNT.fullmatch(text.strip())):
        raise Refusal("Type the winnings in dollars, such as 49 or 5.83.")
    return int(found[1].replace(",", "") or 0) * DOLLAR + int((found[2] or "").ljust(2, "0"))


def explain_payout(result: Result, roll: Roll, house: House) -> str:
    """For a bet that won: "$42 on the 6 is seven units of $6; each pays $7: $49."""
    spot = SPOTS[result.bet.spot]
    if spot.parts:
        return _split(spot, result, roll, house)
    assert result.odds
    stake, (wins, risks) = result.bet.stake, result.odds
    paid, bet = result.net + result.commission, f"{dollars(stake)} {_where(spot, roll)}"
    units, odd = divmod(stake, risks * DOLLAR)
    whole, to_the_cent = units * wins * DOLLAR, result.odds.on(stake, _TO_THE_CENT)
    if risks == 1 or not units:
        pays = "even money" if wins == risks else result.odds
        said = f"{bet} pays {pays}: {_rounded(to_the_cent, paid)}."
    else:
        each = f"{_count(units)} unit{'s' * (units > 1)} of {dollars(risks * DOLLAR)}"
        said = f"{bet} is {each}{f' and {dollars(odd)} over' * bool(odd)}; "
        said += f"{'each' if units > 1 else 'it'} pays {dollars(wins * DOLLAR)}: {dollars(whole)}."
        if odd:
            over = _rounded(to_the_cent - whole, paid - whole)
            said += f" The odd {dollars(odd)} pays {over}: {dollars(paid)}."
    if result.commission:
        share = f"{COMMISSION.wins}% of the {'win' if spot.kind is Kind.LAY else 'stake'}"
        cut = _rounded(commission(result.bet, _TO_THE_CENT), result.commission)
        said += f" The commission, {share}, is {cut}. That leaves {dollars(result.net)}."
    return said


def _rounded(cents: int, paid: int) -> str:
    """Shows the step that a table of whole dollars adds to the learner's own sum."""
    if cents == paid:
        return dollars(paid)
    return f"{dollars(cents)}, rounded {'down' if paid < cents else 'up'} to {dollars(paid)}"


def _split(spot: Spot, result: Result, roll: Roll, house: House) -> str:
    stake, count = result.bet.stake, len(spot.parts)
    winners = [part for part in spot.parts if part_pays(part, roll, house) > 0]
    on_it, lost = stake * len(winners) // count, stake * (count - len(winners)) // count
    winner = SPOTS[winners[0]].label.lower()
    return (
        f"{dollars(stake)} {_where(spot, roll)} is {_count(count)} bets of "
        f"{dollars(stake // count)}. The {dollars(on_it)} on {winner} pays "
        f"{part_pays(winners[0], roll, house)} to 1: {dollars(result.net + lost)}. "
        f"The other {dollars(lost)} loses: {dollars(result.net)}."
    )


def _where(spot: Spot, roll: Roll) -> str:
    match spot.kind:
        case Kind.PLACE | Kind.BUY:
            return f"on the {spot.number}"
        case Kind.LAY:
            return f"against the {spot.number}"
        case Kind.ODDS if spot.dont:
            return f"laid against the {spot.number or 'point'}"
        case Kind.ODDS:
            return f"in odds on the {roll.total}"
    return f"on the {spot.label if spot.family == 'c_and_e' else spot.label.lower()}"


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)
