"""Full explanations of two house rules that a table's sign abbreviates: odds and commission."""

from collections import defaultdict
from dataclasses import replace

from ..engine import paytables
from ..engine.house import House
from ..engine.spots import SPOTS
from .english import join_words


def odds_allowed(house: House) -> str:
    """Explain how large an odds bet may be at this table."""
    text = f"You may take odds of up to {_describe_multiples(house)}."
    if not house.crapless:
        text += " Behind a don't bet, you may lay enough to win that much."
    if house.odds != House().odds:
        usual = replace(house, odds=House().odds)
        text += f" The usual {usual.odds} means {_describe_multiples(usual)}."
    return text


def _describe_multiples(house: House) -> str:
    """Return text such as "3 times your line or come bet on 4 or 10; 4 times on 5 or 9"."""
    points_by_multiple = defaultdict(list)
    for point in house.points:
        multiple = float(paytables.odds_multiple(SPOTS["pass_odds"], point, house))
        points_by_multiple[multiple].append(point)
    smallest, *larger = sorted(points_by_multiple)
    text = f"{smallest:g} times your line or come bet"
    if larger:
        text += f" on {join_words(points_by_multiple[smallest])}"
    for multiple in larger:
        text += f"; {multiple:g} times on {join_words(points_by_multiple[multiple])}"
    return text


def commission(house: House) -> str:
    """Explain how much commission this table charges, and when."""
    base = "a buy bet's stake" if house.crapless else "a buy bet's stake or a lay bet's win"
    rate = f"{paytables.COMMISSION.wins}% of {base}, rounded down"
    limits = "at least $1, but never more than the win"
    up_front = (
        "paid with the bet, comes down or is lost with it, and is charged again after each win"
    )
    if house.rounding == "dollar":
        amount = f"It is {rate} to the dollar, and {limits}."
    else:
        amount = f"It is {rate} to the cent. Where payouts round to the dollar, it is {limits}."
    if house.commission == "up_front":
        return f"{amount} Here it is up front: it is {up_front}."
    return f"{amount} Here it is charged only on a win. Up-front commission is {up_front}."
