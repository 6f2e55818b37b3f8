"""Explaining a payout step by step, as a dealer works it out, and parsing a learner's answer."""

import re

from ..engine.dice import Roll
from ..engine.house import House
from ..engine.money import DOLLAR, dollars
from ..engine.paytables import COMMISSION, commission, part_payout
from ..engine.settle import Result
from ..engine.spots import SPOTS, Kind, Spot
from ..errors import Refusal

_TO_THE_CENT = House(rounding="cent")
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Matches amounts such as "49", "$1,050", "5.83", "5,83" and "+ 49 $".
_AMOUNT = re.compile(
    r"""
    \+? [ ]? \$? [ ]?
    (?=\.?[0-9])                                             # There must be at least one digit.
    (?P<whole>[0-9]{1,3}(?:,[0-9]{3}){1,2} | [0-9]{0,9})
    (?:[.,](?P<fraction>[0-9]{0,2}))?
    [ ]? \$?
    """,
    re.VERBOSE,
)


def read_winnings(text: str) -> int:
    """Return the cents in an amount such as "49", "$1,050" or "5.83", or raise Refusal."""
    match = _AMOUNT.fullmatch(text.strip())
    if not match:
        raise Refusal("Type the winnings in dollars, such as 49 or 5.83.")
    whole = match["whole"].replace(",", "") or "0"
    cents = (match["fraction"] or "").ljust(2, "0")
    return int(whole) * DOLLAR + int(cents)


def explain_payout(result: Result, roll: Roll, house: House) -> str:
    """Explain a winning bet, as in "$42 on the 6 is seven units of $6; each pays $7: $49."

    The last amount in the text is always the bet's net winnings.
    """
    spot = SPOTS[result.bet.spot]
    if spot.parts:
        return _explain_split_bet(spot, result, roll, house)
    text = _explain_winnings(spot, result, roll)
    if result.commission:
        base = "win" if spot.kind is Kind.LAY else "stake"
        charge = _show_rounding(commission(result.bet, _TO_THE_CENT), result.commission)
        text += (
            f" The commission, {COMMISSION.wins}% of the {base}, is {charge}."
            f" That leaves {dollars(result.net)}."
        )
    return text


def _explain_winnings(spot: Spot, result: Result, roll: Roll) -> str:
    """Explain the winnings before commission, by dividing the stake into proper units."""
    odds, stake = result.odds, result.bet.stake
    assert odds
    bet = f"{dollars(stake)} {_describe_spot(spot, roll)}"
    paid = result.net + result.commission
    paid_to_the_cent = odds.on(stake, _TO_THE_CENT)
    unit, unit_pays = odds.risks * DOLLAR, odds.wins * DOLLAR
    units, leftover = divmod(stake, unit)
    if odds.risks == 1 or units == 0:
        rate = "even money" if odds.wins == odds.risks else odds
        return f"{bet} pays {rate}: {_show_rounding(paid_to_the_cent, paid)}."

    noun, subject = ("unit", "it") if units == 1 else ("units", "each")
    text = f"{bet} is {_spell_out(units)} {noun} of {dollars(unit)}"
    if leftover:
        text += f" and {dollars(leftover)} over"
    units_pay = units * unit_pays
    text += f"; {subject} pays {dollars(unit_pays)}: {dollars(units_pay)}."
    if leftover:
        leftover_pays = _show_rounding(paid_to_the_cent - units_pay, paid - units_pay)
        text += f" The odd {dollars(leftover)} pays {leftover_pays}: {dollars(paid)}."
    return text


def _show_rounding(exact: int, rounded: int) -> str:
    """Format an amount, showing any rounding to the dollar: "$5.83, rounded down to $5"."""
    if exact == rounded:
        return dollars(rounded)
    direction = "down" if rounded < exact else "up"
    return f"{dollars(exact)}, rounded {direction} to {dollars(rounded)}"


def _explain_split_bet(spot: Spot, result: Result, roll: Roll, house: House) -> str:
    stake, part_count = result.bet.stake, len(spot.parts)
    # All the winning parts are the same bet. A horn high has two parts on its high number.
    winners = [part for part in spot.parts if part_payout(part, roll, house) > 0]
    winning_stake = stake * len(winners) // part_count
    losing_stake = stake * (part_count - len(winners)) // part_count
    winner = SPOTS[winners[0]].label.lower()
    return (
        f"{dollars(stake)} {_describe_spot(spot, roll)} is {_spell_out(part_count)} bets of "
        f"{dollars(stake // part_count)}. The {dollars(winning_stake)} on {winner} pays "
        f"{part_payout(winners[0], roll, house)} to 1: {dollars(result.net + losing_stake)}. "
        f"The other {dollars(losing_stake)} loses: {dollars(result.net)}."
    )


def _describe_spot(spot: Spot, roll: Roll) -> str:
    """Return the words that follow a stake, such as "on the 6" or "against the 4"."""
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


def _spell_out(number: int) -> str:
    """Return a number up to ten as a word, and a larger number in digits."""
    return _WORDS[number] if number < len(_WORDS) else str(number)
