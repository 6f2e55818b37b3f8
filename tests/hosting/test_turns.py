"""The rules by which addresses share places. No test here needs a thread or a clock."""

from itertools import count

from craps_web.web.hosting.turns import Places, Turn, Turns

ARRIVALS = count()


def ask(turns, places, addresses, size=1):
    """Ask for one turn for each letter of `addresses`."""
    asked = [Turn(address, places, next(ARRIVALS), size) for address in addresses]
    for turn in asked:
        turns.ask(turn)
    return asked


def states(asked):
    """Return R for each turn that has started, . for each that waits, and X for the others."""
    return "".join(
        "R" if turn.has_started else "X" if turn.wait_is_over.is_set() else "." for turn in asked
    )


def order_served(turns, asked):
    """End the started turns one at a time, and return their indexes."""
    order = []
    while started := [n for n, turn in enumerate(asked) if turn.has_started and n not in order]:
        order.append(started[0])
        turns.end(asked[started[0]])
    return order


def test_a_class_at_one_address_uses_every_place_and_is_served_in_order():
    turns = Turns(100)
    asked = ask(turns, Places(2, 2), "a" * 100)
    assert states(asked) == "RR" + "." * 98
    assert not any(map(turns.should_give_way, asked[:2]))
    assert order_served(turns, asked) == list(range(100))


def test_addresses_alternate_at_a_single_place():
    turns = Turns(100)
    asked = ask(turns, Places(1, 1), "aaabbc")
    assert not turns.should_give_way(asked[0])
    assert "".join(asked[n].address for n in order_served(turns, asked)) == "abcaba"


def test_the_newest_turn_of_an_address_with_every_place_gives_way():
    turns = Turns(100)
    asked = ask(turns, Places(2, 2), "aaabb")
    assert [turns.should_give_way(turn) for turn in asked[:2]] == [False, True]
    turns.end(asked[1])
    assert states(asked) == "RR.R."
    assert not any(map(turns.should_give_way, (asked[0], asked[3])))
    # The address that holds no place comes first, although it has just had one.
    turns.end(asked[3])
    assert states(asked) == "RR.RR"


def test_a_request_that_waits_again_keeps_its_position_in_its_address():
    turns, places = Turns(100), Places(1, 1)
    first, second, third = ask(turns, places, "aaa")
    turns.end(first)
    turns.ask(again := Turn("a", places, first.arrived))
    turns.end(second)
    assert states([again, third]) == "R."


def test_kinds_of_places_are_separate_and_may_limit_each_address():
    turns = Turns(100)
    large = ask(turns, Places(2, 2), "aa")
    assert states(ask(turns, Places(2, 1), "aabc")) == "R.R."
    assert not turns.should_give_way(large[1])


def test_a_full_waiting_room_turns_away_the_address_that_fills_it():
    turns, places = Turns(3), Places(1, 1)
    asked = ask(turns, places, "aaaaa")
    assert states(asked) == "R...X"
    assert states(asked + ask(turns, places, "b")) == "R..XX."
    assert states(ask(turns, places, "c", size=3)) == "X"


def test_a_request_that_stops_waiting_is_skipped():
    turns = Turns(100)
    asked = ask(turns, Places(1, 1), "aaaa")
    for turn in (asked[1], asked[0], asked[0]):
        turns.end(turn)
    assert states(asked) == "R.R."
