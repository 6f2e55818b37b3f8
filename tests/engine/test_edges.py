from fractions import Fraction

import pytest

from craps_web import House
from craps_web.engine.edges import edge

CRAPLESS, UP_FRONT = House(crapless=True), House(commission="up_front")


def numbered(bet, edges, pairs=((4, 10), (5, 9), (6, 8))):
    return {f"{bet}:{n}": e for pair, e in zip(pairs, edges.split(), strict=True) for n in pair}


PUBLISHED = {
    House(): {
        **dict.fromkeys(["pass", "come"], "7/495"),
        **dict.fromkeys(["dont_pass", "dont_come"], "3/220"),
        **dict.fromkeys(["pass_odds", "dont_pass_odds"], "0"),
        **numbered("come_odds", "0 0 0"),
        **numbered("dont_come_odds", "0 0 0"),
        **numbered("place", "1/15 1/25 1/66"),
        **numbered("buy", "1/60 1/50 1/44"),
        **numbered("lay", "1/60 1/50 1/44"),
        **numbered("big", "1/11", [(6, 8)]),
        **numbered("hard", "1/9 1/11", [(4, 10), (6, 8)]),
        **numbered("prop", "5/36 1/9", [(2, 12), (3, 11)]),
        **numbered("horn_high", "23/180 11/90", [(2, 12), (3, 11)]),
        **{f"hop:{a}-{b}": "5/36" if a == b else "1/9" for a in range(1, 7) for b in range(a, 7)},
        "field": "1/18",
        "any_seven": "1/6",
        "any_craps": "1/9",
        "horn": "1/8",
        "world": "2/15",
        "c_and_e": "1/9",
    },
    House(triple_12=True): {"field": "1/36"},
    UP_FRONT: numbered("buy", "1/21 1/21 1/21") | numbered("lay", "1/41 1/31 1/25"),
    CRAPLESS: {
        "pass": "373/6930",
        **numbered("place", "1/14 1/16", [(2, 12), (3, 11)]),
        **numbered("buy", "1/140 1/80", [(2, 12), (3, 11)]),
        **numbered("come_odds", "0 0", [(2, 12), (3, 11)]),
    },
}


@pytest.mark.parametrize("house", PUBLISHED)
def test_edges_are_the_published_fractions(house):
    expected = {name: Fraction(value) for name, value in PUBLISHED[house].items()}
    assert {name: edge(name, house) for name in expected} == expected


@pytest.mark.parametrize(
    ("name", "pays", "percent"),
    [
        ("fire", "30-150", "20.763"),
        ("small", "30-150", "18.303"),
        ("tall", "30-150", "18.303"),
        ("all", "30-150", "20.609"),
        ("small", "34-175", "7.761"),
        ("tall", "34-175", "7.761"),
        ("all", "34-175", "7.464"),
    ],
)
def test_side_bet_edges(name, pays, percent):
    assert round(100 * edge(name, House(bonus_pays=pays)), 3) == Fraction(percent)
