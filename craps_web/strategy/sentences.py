"""The meaning of each kind of sentence, from its tree. A mistake is a Refusal."""

from collections.abc import Iterator

from lark import Token

from ..engine.spots import FLAT_KINDS, ODDS_BEHIND, SPOTS, Kind, Spot
from ..errors import Refusal
from . import conditions, phrases
from .amounts import NOTHING, Amount, PressRule
from .conditions import Condition
from .model import BetLine, Counter, CounterChange, WhenLine
from .numbers import PRESSED, Number
from .phrases import Node, spoken

_DIRECTIONS = {"up": 1, "down": -1, "to": 0}


def bet(line: int, tree: Node) -> Iterator[BetLine]:
    listed, odds, times, where, behind, call, by, tested = tree.children
    *written, again = listed.children
    amounts = phrases.amounts(written, bool(odds))
    if by is None and (len(amounts) > 1 or again):
        raise Refusal("a list of amounts needs “by”, such as “by hits” or “by own losses”.")
    place = by and conditions.number(by)
    if place and place.measure.is_money:
        words = place.measure.words
        raise Refusal(f"“{words}” is money, so no place in a list. Test it: “{words} under $100”.")
    if odds and behind:
        raise Refusal("“with” adds odds to a flat bet, and these are odds already.")
    if behind and tested:
        raise Refusal(
            "the tests could be for the bet or for its odds. Give the odds a line of their own, "
            "as in “bet 2x odds on come”."
        )
    named, group = _named(where, bool(odds))
    condition = Condition(tested)
    for spot in _odds_spots(named) if odds else named:
        if spot.has_travelled and not odds:
            raise Refusal(f"a bet reaches “{spoken(spot.name)}” by a roll. Drop the number.")
        if call and not spot.can_be_called:
            raise Refusal(
                f"“{call}” does not go with {spot.label}, which always works. It is for "
                "place, buy, lay and hardway bets, and odds on come and don't come."
            )
        yield BetLine(
            line,
            spot.name,
            tuple(phrases.share(amount, spot, group) for amount in amounts) if group else amounts,
            condition.on(spot),
            bool(again),
            times and conditions.counter(times),
            call and call == "working",
            place and conditions.of_spot(place, spot),
            group=group if any(amount.cents for amount in amounts) else "",
        )
    for spot in _odds_spots(named) if behind else ():
        yield BetLine(line, spot.name, phrases.amounts([behind], are_odds=True))


def down(line: int, tree: Node) -> Iterator[BetLine]:
    odds, where, tested = tree.children
    names, condition = phrases.spots(where.children, come_goes_on=True), Condition(tested)
    named = [SPOTS[name] for name in phrases.with_traveled(names)]
    for spot in _odds_spots(named) if odds else named:
        if spot.kind in FLAT_KINDS and not spot.dont:
            flat = spoken(spot.family)
            raise Refusal(
                f"a {flat} bet is locked once it has a point. Its odds can come down: “take down "
                f"odds on {flat}”. To make no new one, write “bet nothing on {flat}”."
            )
        # Before it travels, a don't come bet has no number for “it” to be.
        if not (condition.says_it and spot.name == "dont_come"):
            yield BetLine(line, spot.name, (NOTHING,), condition.on(spot), is_down=True)


def press(line: int, tree: Node) -> Iterator[Number]:
    """For each spot, the number that counts what has been added."""
    where, how, most = tree.children
    named, group = _named(where)

    def on(spot: Spot, written: Node) -> Amount:
        (amount,) = phrases.amounts([written])
        if amount == NOTHING:
            raise Refusal("a press takes an amount above zero.")
        amount = amount._replace(is_proper=True)
        return phrases.share(amount, spot, group) if group else amount

    for spot in named:
        if spot.kind is Kind.COME:
            raise Refusal("“press” is not for come bets, as several are up at once. Use a counter.")
        by = None if isinstance(how, Token) else on(spot, how)
        added = PressRule(line, by, on(spot, most) if most else NOTHING, has_cap=bool(most))
        yield Number(PRESSED, spots=(spot.name,), press=added)


def counter(line: int, tree: Node) -> Counter:
    name, first, last, starting = tree.children
    low, high, start = map(phrases.whole, (first, last, starting or first))
    if low > high:
        raise Refusal(f"a counter runs upwards: write “from {high} to {low}”.")
    if not low <= start <= high:
        raise Refusal(f"“starting at {start}” is outside {low} to {high}.")
    return Counter(line, str(name), low, high, start)


def when(line: int, tree: Node) -> WhenLine:
    event, tested, changed = tree.children
    cases = Condition(tested).on(None)
    changes = tuple(
        CounterChange(conditions.counter(name), _DIRECTIONS[direction], conditions.value(value))
        for name, direction, value in (
            one.children for one in phrases.checked_list(changed.children)
        )
    )
    return WhenLine(line, conditions.event(event), cases, changes)


def _named(where: Node, come_goes_on: bool = False) -> tuple[list[Spot], str]:
    """The spots, and the name of their group if they are one."""
    parts = [where] if where.data == "group" else where.children
    groups = [str(part.children[0]) for part in parts if part.data == "group"]
    if groups and len(parts) > 1:
        raise Refusal("“inside”, “outside” and “across” each take a line of their own.")
    return [SPOTS[name] for name in phrases.spots(parts, come_goes_on)], "".join(groups)


def _odds_spots(flats: list[Spot]) -> list[Spot]:
    for flat in flats:
        if flat.kind not in FLAT_KINDS:
            raise Refusal(
                "“odds” go behind pass, don't pass, come and don't come, "
                f"not “{spoken(flat.name)}”."
            )
    names = (name for flat in flats for name in phrases.with_traveled((flat.name,)))
    return [SPOTS[ODDS_BEHIND[name]] for name in dict.fromkeys(names) if name in ODDS_BEHIND]
