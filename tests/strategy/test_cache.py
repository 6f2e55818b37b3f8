import gc
import tracemalloc
import weakref

import pytest

from craps_web import House
from craps_web.strategy import cache
from craps_web.strategy.player import player_for
from craps_web.strategy.reading import parse

SPOTS = "4,5,6,8,9,10,buy 4,5,6,8,9,10,lay 4,5,6,8,9,10,hard 4,6,8,10,big 6,8"
PLACED = "4,5,6,8,9,10,buy 4,5,6,8,9,10"
SHAPES = {
    "spots": f"bet $10 on {SPOTS}",
    "amounts": f"bet {'1,' * 49}2 units on {SPOTS} by own wins",
    "tests": f"bet $10 on {SPOTS} while " + " and ".join(["own wins under 999"] * 20),
    "cases": f"bet $10 on {SPOTS} while " + " or ".join(["own wins under 9"] * 20),
    "presses": f"bet $10 on {SPOTS} while profit under 1 unit\npress {SPOTS} by 1 unit",
    "steps": f"bet 1 unit on {PLACED}\non any hit of {PLACED}: repeat {'press 1 unit,' * 49}down",
    "changes": "when 6 wins: " + ";".join(["n goes to n"] * 50),
    "comments": "#" + "😀" * 900,
}


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch):
    monkeypatch.setattr(cache, "_recent", cache._new_cache(cache.MAX_BYTES))


@pytest.mark.parametrize("line", SHAPES.values(), ids=SHAPES)
def test_a_strategy_and_its_player_take_no_more_than_their_size(line):
    start = "n runs from 0 to 1\nbet $5 on pass\n"
    parse(start)
    tracemalloc.start()
    try:
        player = player_for(parse(start + f"{line}\n" * 8), House())
        gc.collect()
        taken = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert taken < player.strategy.size < player.size


def test_the_cache_holds_many_small_strategies_or_few_large_ones(monkeypatch):
    monkeypatch.setattr(cache, "_recent", cache._new_cache(2_000_000))

    def survivors(text):
        players = (player_for(parse(f"{text}# {n}"), House()) for n in range(10))
        return sum(bool(player()) for player in list(map(weakref.ref, players)))

    assert survivors("bet $5 on pass") == 10
    assert survivors(f"{SHAPES['amounts']}\n" * 4) == 1


def test_a_value_that_is_still_in_use_is_reused_even_if_the_cache_has_no_room(monkeypatch):
    monkeypatch.setattr(cache, "_recent", cache._new_cache(0))
    player = player_for(parse("bet $6 on field"), House())
    assert player_for(parse("bet $6 on field"), House()) is player


def test_the_least_recently_used_strategy_is_evicted_first(monkeypatch):
    first, second, third = (f"bet $5 on pass # eviction {n}" for n in range(3))
    room_for_two = int(2.5 * parse(first).size)
    monkeypatch.setattr(cache, "_recent", cache._new_cache(room_for_two))
    references = [weakref.ref(parse(text)) for text in (first, second, first, third)]
    assert [reference() is not None for reference in references] == [True, False, True, True]
