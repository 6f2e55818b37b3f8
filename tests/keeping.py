"""Helpers that play games, save lists and read the logbook through the site's pages."""

import io
import json


def new_game(player, dice="own"):
    player.open("/new")
    return player.submit("#new-game-form", do="practice", dice=dice)


def throw(player, rolls):
    """Type rolls that are written as pairs of dice, such as "33 42"."""
    for roll in rolls.split():
        player.tap(f"throw {roll[0]} {roll[1]}")
    return player.page


def leave(player):
    return player.submit("#table-form", do="leave")


def night(player, rolls, bet="spot pass"):
    """Play a game on typed dice with one $10 bet, cash out, and return the last page."""
    new_game(player)
    player.tap(bet)
    throw(player, rolls)
    return leave(player)


def listed(player, query=""):
    """Return the number of rolls in each entry that the logbook lists, newest first."""
    page = player.open("/logbook" + query)
    assert page.status == 200, page.alert
    return [int(entry["data-rolls"]) for entry in page.soup.select("#games [data-rolls]")]


def open_entry(player, place=0):
    return player.open(player.open("/logbook").soup.select("#games .open")[place]["href"])


def downloaded(player, place=0):
    """Return the lines of an entry's download, without its comments."""
    entry = player.open("/logbook").soup.select("#games [data-rolls]")[place]
    text = player.open(entry.select_one("a[download]")["href"]).response.text
    return [line for line in text.splitlines() if not line.startswith("#")]


def exported(player):
    return player.open("/logbook/export.json").response.data


def entries(player):
    return json.loads(exported(player))["entries"]


def take_in(player, data):
    """Import an export, and return the page that follows."""
    player.open("/logbook")
    return player.submit("#import-form", file=(io.BytesIO(data), "craps-logbook.json"))


def scored(player, text, **fields):
    """Score a list and return its page, after confirming the draft if there is one."""
    player.open("/score")
    page = player.submit("#score-form", rolls=text, **fields)
    return player.submit("#score-form", confirm="yes") if "#confirm" in page else page


def tap_save(player, text, **fields):
    """Score a list and click Save. Returns the logbook's page, or the page of choices."""
    scored(player, text)
    return player.submit("#score-form", **{"do": "keep", "day": "2026-03-01"} | fields)


def keep(player, text, **fields):
    """Save a list, and accept the suggested choices."""
    page = tap_save(player, text, **fields)
    return player.submit("#keep-form") if "#keep-form" in page else page
