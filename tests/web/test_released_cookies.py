"""Version 2 cookies must show, after each action, what the release that wrote them showed."""

import json
import re

import pytest

from tests.keeping import downloaded, listed, new_game
from tests.support import FIXTURES

GAMES = json.loads((FIXTURES / "cookies-v2.json").read_text("utf-8"))
SHOWN = {
    "/table": ("#bankroll", "#on-table", "#bets ul", "#account .ledger", "#rehearsal", "#log"),
    "/": ("#history .rounds", "#history .tally", "#bet-offer", "#farewell > p:first-of-type"),
    "/table/figures": (".stats", "#luck", "#by-kind tbody", "#by-shooter tbody"),
    "/table/strategy": ("textarea",),
    "/fairness": ("#seed-hash", "#phrase", "#seed"),
}
BUTTONS = r" (Double|Down|Off|On|Working)\b"


def shown(player):
    found = {"rolls": player.open("/fairness/rolls.txt").response.text}
    for path, selectors in SHOWN.items():
        page = player.open(path)
        found |= {selector: page.text(selector) for selector in selectors if selector in page}
    return comparable(found)


def comparable(texts):
    """Leave out the order of the list of bets and its buttons, which are no part of the game."""
    rows = re.split(" (?=[A-Z])", re.sub(BUTTONS, "", texts.get("#bets ul", "")))
    return texts | {"#bets ul": sorted(rows)}


def tap(player, button):
    player.open("/table")
    form = "#table-form" if "#table-form" in player.page else "#unthrow-form"
    assert player.submit(form, do=button).status == 200


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_released_game_opens_whole_and_plays_on(player, game):
    for name, value in game["cookies"].items():
        player.client.set_cookie(name, value)
    assert shown(player) == comparable(game["shown"])
    for button, then in game["presses"]:
        tap(player, button)
        assert shown(player) == comparable(then), button


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_released_game_is_saved_when_a_new_one_replaces_it(player, game):
    for name, value in game["cookies"].items():
        player.client.set_cookie(name, value)
    new_game(player)
    rolls = [line for line in game["shown"]["rolls"].splitlines() if not line.startswith("#")]
    assert downloaded(player) == rolls if rolls else listed(player) == []
