"""What a player does with a logbook."""

import io
import json


def new_game(player, dice="own"):
    player.open("/new")
    return player.submit("#new-game-form", do="practice", dice=dice)


def throw(player, rolls):
    for roll in rolls.split():
        player.press(f"throw {roll[0]} {roll[1]}")
    return player.page


def leave(player):
    return player.submit("#table-form", do="leave")


def night(player, rolls, bet="spot pass"):
    """A game on typed dice with one $10 bet, cashed out."""
    new_game(player)
    player.press(bet)
    throw(player, rolls)
    return leave(player)


def listed(player, query=""):
    """Each entry's count of rolls, the newest first."""
    page = player.open("/logbook" + query)
    assert page.status == 200, page.alert
    return [int(entry["data-rolls"]) for entry in page.soup.select("#games [data-rolls]")]


def open_entry(player, place=0):
    return player.open(player.open("/logbook").soup.select("#games .open")[place]["href"])


def downloaded(player, place=0):
    entry = player.open("/logbook").soup.select("#games [data-rolls]")[place]
    text = player.open(entry.select_one("a[download]")["href"]).response.text
    return [line for line in text.splitlines() if not line.startswith("#")]


def exported(player):
    return player.open("/logbook/export.json").response.data


def entries(player):
    return json.loads(exported(player))["entries"]


def take_in(player, data):
    player.open("/logbook")
    return player.submit("#import-form", file=(io.BytesIO(data), "craps-logbook.json"))


def scored(player, text, **fields):
    """The scored page, after confirming the draft if there is one."""
    player.open("/score")
    page = player.submit("#score-form", rolls=text, **fields)
    return player.submit("#score-form", confirm="yes") if "#confirm" in page else page


def press_save(player, text, **fields):
    """The logbook's page, or the page of choices."""
    scored(player, text)
    return player.submit("#score-form", **{"do": "keep", "day": "2026-03-01"} | fields)


def keep(player, text, **fields):
    """Save a list, and accept the suggested choices."""
    page = press_save(player, text, **fields)
    return player.submit("#keep-form") if "#keep-form" in page else page
