"""The house rules that a table's sign shortens, spelt out."""

from collections import defaultdict
from dataclasses import replace

from ..engine import paytables
from ..engine.house import House
from ..engine.spots import SPOTS
from .calls import either


def odds_allowed(house: House) -> str:
    told = f"You may take odds of up to {_multiples(house)}."
    if not house.crapless:
        told += " The don't side may lay enough to win that much."
    if house.odds != House().odds:
        usual = replace(house, odds=House().odds)
        told += f" The usual {usual.odds} means {_multiples(usual)}."
    return told


def _multiples(house: House) -> str:
    numbers = defaultdict(list)
    for number in house.points:
        numbers[float(paytables.odds_multiple(SPOTS["pass_odds"], number, house))].append(number)
    if len(numbers) == 1:
        return f"{min(numbers):g} times your line or come bet"
    first, *rest = (f"{n:g} times{{}} on {either(on)}" for n, on in sorted(numbers.items()))
    return "; ".join([first.format(" your line or come bet"), *(part.format("") for part in rest)])


def commission(house: House) -> str:
    rate = f"{paytables.COMMISSION.wins}% of a buy bet's stake or a lay bet's win, rounded down"
    least = "at least $1, but never more than the win"
    up_front = (
        "paid with the bet, comes down or is lost with it, and is charged again after each win"
    )
    if house.rounding == "dollar":
        amount = f"It is {rate} to the dollar, and {least}."
    else:
        amount = f"It is {rate} to the cent. Where payouts round to the dollar, it is {least}."
    if house.commission == "up_front":
        return f"{amount} Here it is up front: it is {up_front}."
    return f"{amount} Here it is charged only on a win. Up-front commission is {up_front}."
