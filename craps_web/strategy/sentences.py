"""Convert the parse tree of each kind of sentence to the data in model.py.

Each public function takes a line number and a tree, and raises Refusal if the sentence follows
the grammar but makes no sense.
"""

from lark import Token

from ..engine.spots import FLAT_KINDS, ODDS_BEHIND, SPOTS, Kind, Spot
from ..errors import Refusal
from . import conditions, events, phrases
from .amounts import NOTHING, Amount, PressRule
from .conditions import SentenceConditions
from .model import BetLine, Counter, CounterChange, WhenLine
from .numbers import PRESSED, Number
from .phrases import Node, spot_in_words

_DIRECTIONS = {"up": 1, "down": -1, "to": 0}


def bet(line: int, tree: Node) -> list[BetLine]:
    """Return a BetLine for each spot, and for the odds that "with ... odds" puts behind it."""
    amount_list, is_odds, times, where, with_odds, call, by, condition_tree = tree.children
    *amount_trees, again = amount_list.children
    amounts = phrases.amounts(amount_trees, are_odds=bool(is_odds))
    if by is None and (len(amounts) > 1 or again):
        raise Refusal("a list of amounts needs “by”, such as “by hits” or “by own losses”.")
    by_number = _number_after_by(by) if by else None
    if with_odds and is_odds:
        raise Refusal("odds go behind a flat bet, but this line bets odds already.")
    if with_odds and condition_tree:
        raise Refusal(
            "the conditions could be for the bet or for its odds. Give the odds a line of their "
            "own, as in “bet 2x odds on come”."
        )
    named_spots, group = spots_and_group(where, come_carries_over=bool(is_odds))
    sentence_conditions = SentenceConditions(condition_tree)
    has_dollars = any(amount.cents for amount in amounts)
    bets = []
    for spot in odds_spots(named_spots) if is_odds else named_spots:
        if spot.has_traveled and not is_odds:
            raise Refusal(f"only a roll can move a bet to {spot.label}. Leave out the number.")
        if call and not spot.can_be_called:
            raise Refusal(
                f"“{call}” does not go with {spot.label}, which is always working. It is for "
                "place, buy, lay and hardway bets, and odds on come and don't come."
            )
        spot_amounts = amounts
        if group:
            spot_amounts = tuple(phrases.share_of_group(total, spot, group) for total in amounts)
        bets.append(
            BetLine(
                line,
                spot.name,
                amounts=spot_amounts,
                cases=sentence_conditions.for_spot(spot),
                again=bool(again),
                times=conditions.counter(times) if times else None,
                call=(call == "working") if call else None,
                by=conditions.bind_to_spot(by_number, spot) if by_number else None,
                group=group if has_dollars else "",
            )
        )
    if with_odds:
        for spot in odds_spots(named_spots):
            bets.append(BetLine(line, spot.name, phrases.amounts([with_odds], are_odds=True)))
    return bets


def take_down(line: int, tree: Node) -> list[BetLine]:
    is_odds, where, condition_tree = tree.children
    names = phrases.spots(where.children, come_carries_over=True)
    sentence_conditions = SentenceConditions(condition_tree)
    named_spots = [SPOTS[name] for name in phrases.with_traveled(names)]
    bets = []
    for spot in odds_spots(named_spots) if is_odds else named_spots:
        if spot.kind in FLAT_KINDS and not spot.dont:
            flat = spot_in_words(spot.family)
            raise Refusal(
                f"a {flat} bet is locked once it has a point. To remove its odds, write “take down "
                f"odds on {flat}”. To stop making new bets, write “bet nothing on {flat}”."
            )
        # Until a don't come bet travels, it has no number that "it" could refer to.
        if sentence_conditions.mentions_it and spot.name == "dont_come":
            continue
        cases = sentence_conditions.for_spot(spot)
        bets.append(BetLine(line, spot.name, (NOTHING,), cases, is_down=True))
    return bets


def press(line: int, tree: Node) -> list[Number]:
    """Return, for each spot, the Number that counts the cents that the press has added."""
    where, by_tree, cap_tree = tree.children
    named_spots, group = spots_and_group(where)
    is_full_press = isinstance(by_tree, Token)
    numbers = []
    for spot in named_spots:
        if spot.kind is Kind.COME:
            raise Refusal(
                "“press” does not work with come bets, because several can be up at once. "
                "Use a counter."
            )
        by = None if is_full_press else _press_amount(by_tree, spot, group)
        cap = _press_amount(cap_tree, spot, group) if cap_tree else NOTHING
        rule = PressRule(line, by, cap, has_stated_cap=bool(cap_tree))
        numbers.append(Number(PRESSED, spots=(spot.name,), press=rule))
    return numbers


def counter(line: int, tree: Node) -> Counter:
    name, low_word, high_word, start_word = tree.children
    low = phrases.whole_number(low_word)
    high = phrases.whole_number(high_word)
    start = phrases.whole_number(start_word) if start_word else low
    if low > high:
        raise Refusal(f"put the lower number first: write “from {high} to {low}”.")
    if not low <= start <= high:
        raise Refusal(f"the start, {start}, is outside {low} to {high}.")
    return Counter(line, str(name), low, high, start)


def when(line: int, tree: Node) -> WhenLine:
    event_tree, condition_tree, change_list = tree.children
    cases = SentenceConditions(condition_tree).for_spot(None)
    changes = tuple(map(_counter_change, phrases.checked_list(change_list.children)))
    return WhenLine(line, events.event(event_tree), cases, changes)


def _counter_change(tree: Node) -> CounterChange:
    name, direction, value = tree.children
    return CounterChange(conditions.counter(name), _DIRECTIONS[direction], conditions.value(value))


def _number_after_by(tree: Node) -> Number:
    number = conditions.number(tree)
    if number.measure.is_money:
        words = number.measure.words
        raise Refusal(
            f"{words} is money, so it cannot follow “by”. Use it in a condition, such as "
            f"“while {words} under $100”."
        )
    return number


def _press_amount(tree: Node, spot: Spot, group: str) -> Amount:
    (amount,) = phrases.amounts([tree])
    if amount == NOTHING:
        raise Refusal("a press needs an amount above zero.")
    amount = amount._replace(is_proper=True)
    return phrases.share_of_group(amount, spot, group) if group else amount


def spots_and_group(where: Node, come_carries_over: bool = False) -> tuple[list[Spot], str]:
    """Return the sentence's spots, and the name of their group, such as "inside", or else ""."""
    parts = [where] if where.data == "group" else where.children
    groups = [str(part.children[0]) for part in parts if part.data == "group"]
    if groups and len(parts) > 1:
        raise Refusal(f"“{groups[0]}” is a group, and groups need a line of their own.")
    spots = [SPOTS[name] for name in phrases.spots(parts, come_carries_over)]
    return spots, groups[0] if groups else ""


def odds_spots(flats: list[Spot]) -> list[Spot]:
    """Return the odds spots behind these flat bets. "come" has one for each number."""
    for flat in flats:
        if flat.kind not in FLAT_KINDS:
            raise Refusal(
                f"“odds” go behind pass, don't pass, come and don't come, not {flat.label}."
            )
    names = (name for flat in flats for name in phrases.with_traveled((flat.name,)))
    return [SPOTS[ODDS_BEHIND[name]] for name in dict.fromkeys(names) if name in ODDS_BEHIND]
