"""The calls that a player can make now, and the few that a dealer would offer after a roll.

Each call is tried on the engine before it is listed. That is too slow to do for the whole table
at every roll, so it is done on a part of the table with unlimited money, and cached.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ..engine import moves, placing
from ..engine.dice import WAYS
from ..engine.empty_table import EmptyTable, emptied
from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.legality import largest_stake
from ..engine.line import Verdict
from ..engine.money import MAX_BANKROLL, dollars
from ..engine.settle import Fate, Result
from ..engine.spots import ODDS_BEHIND, PARTNERS, SPOTS, Bet, Kind, spots_of
from ..engine.table import Table, in_layout_order
from ..errors import Refusal
from ..strategy.bet_words import read_spots, words_for
from .actions import AddBets, AddToGroup, DealerCall, MoveBet, PressBets, TakeDown
from .call_words import ALL_BONUS
from .dealer import make_call
from .seat import Seat

_MAX_OFFERS = 3
_MAX_CLOSEST = 6
_MAX_WORDS_COMPARED = 6
_PLACE_SPOTS = spots_of(Kind.PLACE)
_WHAT_WORKS = {
    "bets off": (False, "until you say on"),
    "bets on": (None, "off on the come-out"),
    "bets working": (True, "even on the come-out"),
}


class ListedCall(NamedTuple):
    #: What the player says, such as "press 6".
    words: str
    #: What it does, such as "to $24".
    result: str
    #: The cents that it takes from the player's hand. This is negative if money comes back.
    cost: int = 0


class Offer(NamedTuple):
    #: A sentence such as "Press the 6 to $24".
    text: str
    #: The call. Making it a second time does nothing.
    words: str


def possible_calls(seat: Seat, repeat_cost: int) -> dict[str, list[ListedCall]]:
    """Return the calls under their headings. The caller has worked out `repeat_cost` already."""
    table = seat.table
    wins = seat.last_wins()
    place_bets = tuple([bet for bet in table.bets if bet.spot in _PLACE_SPOTS])
    new_bets, bet_moves = _calls_on_numbers(table.house, table.point, place_bets)
    presses, take_downs = [], []
    empty = emptied(table)
    bets = {bet.spot: bet.without_marks() for bet in table.bets}
    for name in bets | wins:
        partner = bets.get(PARTNERS[name]) if name in PARTNERS else None
        press, take_down = _calls_on_spot(empty, name, wins.get(name), bets.get(name), partner)
        if press:
            presses.append(press)
        if take_down:
            take_downs.append(take_down)
    calls = {
        "Your bets together": [*_calls_on_all_bets(seat, repeat_cost, bool(take_downs))],
        "New bets": new_bets,
        "Press": presses,
        "Move": bet_moves,
        "Take down": take_downs,
    }
    return {
        heading: affordable
        for heading, listed in calls.items()
        if (affordable := [call for call in listed if call.cost <= table.bankroll])
    }


def closest_calls(text: str, calls: Iterable[ListedCall], table: Table) -> list[ListedCall]:
    """Return the few calls whose words are most like the text, the likeliest first.

    A text that names a bet but no amount, such as "hard eight", gets that bet first.
    """
    try:
        named_bet = _usual_bet(table, read_spots(text))
    except Refusal:
        named_bet = None

    def likeness(call: ListedCall) -> tuple[float, int]:
        """Each typed word scores by the call's word that is most like it. Short calls win ties."""
        score = sum(
            max(SequenceMatcher(None, typed, word).ratio() for word in call.words.split())
            for typed in text.lower().split()[:_MAX_WORDS_COMPARED]
        )
        return score, -len(call.words)

    closest = filter(None, [named_bet, *sorted(calls, key=likeness, reverse=True)])
    return list(dict.fromkeys(closest))[:_MAX_CLOSEST]


def offers(seat: Seat) -> tuple[Offer | None, ...]:
    """Return what a dealer would offer after the last roll.

    An offer keeps its position until the next roll. One that is no longer possible leaves a None.
    """
    outcome = seat.last_outcome()
    if outcome is None:
        return ()
    table, after_roll = seat.table, seat.table_after_roll()
    found: list[Offer | None] = []
    with_new_point = [
        result.remains.spot
        for result in outcome.results
        if result.fate is Fate.MOVED and result.remains
    ]
    if outcome.verdict is Verdict.POINT_SET:
        with_new_point += [spot for spot in ("pass", "dont_pass") if after_roll.stake(spot)]
    if with_new_point:
        found.append(_odds_offer(table, after_roll, with_new_point))
    for win in seat.last_wins().values():
        if win.remains:
            found.append(_press_offer(table, win))
    point = after_roll.point
    if outcome.verdict is Verdict.POINT_SET and point and after_roll.stake(f"place:{point}"):
        found.append(_move_offer(table, point))
    found = found[:_MAX_OFFERS]
    while found and found[-1] is None:
        found.pop()
    return tuple(found)


def _odds_offer(table: Table, after_roll: Table, flats: list[str]) -> Offer | None:
    """Offer full odds on the bets that have just got their point, and on no others."""
    odds_spots = [ODDS_BEHIND[flat] for flat in flats]
    if any(table.stake(spot) != after_roll.stake(spot) for spot in odds_spots):
        return None
    cost = sum(largest_stake(table, SPOTS[spot]) - table.stake(spot) for spot in odds_spots)
    if not 0 < cost <= table.bankroll:
        return None
    verb = "Lay" if all(SPOTS[flat].dont for flat in flats) else "Take"
    words = f"full odds on {', '.join(map(words_for, flats))}"
    return Offer(f"{verb} {dollars(cost)} odds", words)


def _press_offer(table: Table, win: Result) -> Offer | None:
    name, bet = win.bet.spot, table.bet_on(win.bet.spot)
    if not bet or bet.stake != win.bet.stake:
        return None
    press, _ = _calls_on_spot(emptied(table), name, win, bet, None)
    if not press or press.cost > table.bankroll:
        return None
    article = "the " if SPOTS[name].kind is Kind.PLACE else ""
    # The result, such as "to $24", is also how a call names the stake that it wants.
    text = f"Press {article}{words_for(name)} {press.result}"
    return Offer(text, f"{press.words} {press.result}")


def _move_offer(table: Table, point: int) -> Offer | None:
    """Offer the empty number that pays the same, such as the 8 for the 6, or else the likeliest."""
    for number in sorted(table.house.points, key=lambda n: (WAYS[n] != WAYS[point], -WAYS[n])):
        moved = _tried(table, MoveBet(point, number)) if _is_empty(table, number) else None
        if moved:
            stake = dollars(moved.stake(f"place:{number}"))
            return Offer(f"Move {point} to {number} for {stake}", f"move {point} to {number}")
    return None


def _calls_on_all_bets(seat: Seat, repeat_cost: int, can_take_down: bool) -> Iterator[ListedCall]:
    table = seat.table
    if cost := sum(moves.odds_to_add(table).values()):
        yield ListedCall("full odds", dollars(cost), cost)
    if repeat_cost:
        yield ListedCall("repeat", dollars(repeat_cost), repeat_cost)
    calls_made = {bet.call for bet in placing.bets_called_together(table)}
    for words, (working, result) in _WHAT_WORKS.items():
        if calls_made - {working}:
            yield ListedCall(words, result)
    if refund := table.cost_of(placing.place_and_buy_bets(table)):
        yield ListedCall("place bets down", f"{dollars(refund)} back")
    if can_take_down:
        yield ListedCall("all bets down", "unless locked")
    if seat.undo_steps:
        yield ListedCall("undo", "your last change")


@lru_cache(maxsize=1024)
def _calls_on_numbers(
    house: House, point: int | None, place_bets: tuple[Bet, ...]
) -> tuple[list[ListedCall], list[ListedCall]]:
    """Return the usual new bets, and the moves of place bets to empty numbers."""
    table = Table(MAX_BANKROLL, house, point, place_bets)
    new_bets = []
    for group in ("inside", "across"):
        numbers = placing.GROUPS[group]
        for total in placing.usual_totals(numbers, house):
            if after := _tried(table, AddToGroup(group, total)):
                each = after.stake("place:5") - table.stake("place:5")
                words = f"{dollars(total)} {group}"
                new_bets.append(ListedCall(words, f"{dollars(each)} a number", total))
    for spots in (("place:6", "place:8"), ("come" if point else "pass",), ("field",)):
        if usual_bet := _usual_bet(table, spots):
            new_bets.append(usual_bet)
    bet_moves = []
    for source in (SPOTS[bet.spot].number or 0 for bet in place_bets):
        for target in house.points:
            if _is_empty(table, target) and (after := _tried(table, MoveBet(source, target))):
                result = f"{dollars(after.stake(f'place:{target}'))} on the {target}"
                cost = table.bankroll - after.bankroll
                bet_moves.append(ListedCall(f"move {source} to {target}", result, cost))
    return new_bets, bet_moves


def _usual_bet(table: Table, spots: tuple[str, ...]) -> ListedCall | None:
    """Return the call that bets a usual stake on each spot, or None if it cannot be made."""
    stake = placing.usual_stake(SPOTS[spots[0]], table.house)
    if SPOTS[spots[0]].behind or not _tried(table, AddBets(spots, stake)):
        return None
    words = f"{dollars(stake)} on {', '.join(map(words_for, spots))}"
    return ListedCall(words, "each" if len(spots) > 1 else "", stake * len(spots))


@lru_cache(maxsize=4096)
def _calls_on_spot(
    empty: EmptyTable, name: str, win: Result | None, *bets: Bet | None
) -> tuple[ListedCall | None, ListedCall | None]:
    """Return the spot's press and its take-down. `bets` are its own bet and that bet's partner."""
    table = replace(empty.table, bets=in_layout_order(filter(None, bets)))
    words = ALL_BONUS if name == "all" else words_for(name)
    press = take_down = None
    if after := _tried(table, PressBets((name,)), {name: win} if win else {}):
        cost = table.bankroll - after.bankroll
        press = ListedCall(f"press {words}", f"to {dollars(after.stake(name))}", cost)
    if after := _tried(table, TakeDown((name,))):
        refund = dollars(after.bankroll - table.bankroll)
        take_down = ListedCall(f"take down {words}", f"{refund} back")
    return press, take_down


def _is_empty(table: Table, number: int) -> bool:
    return number != table.point and not table.stake(f"place:{number}")


def _tried(table: Table, call: DealerCall, wins: dict[str, Result] | None = None) -> Table | None:
    """Return the table after the call, or None if the rules do not allow it."""
    try:
        return make_call(table, call, wins or {})
    except RuleError:
        return None
