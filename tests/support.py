"""What the tests share: the table's notation, and a player who uses the pages."""

import re
from datetime import date
from functools import cached_property
from pathlib import Path

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

from craps_web import House, Roll, Table
from craps_web.engine import codes
from craps_web.files.text import split_text
from craps_web.logbook.games import entry_of
from craps_web.rolls.draft import Draft
from craps_web.rolls.reader import RollReader

SECRET = "a secret for tests"
ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
FIXTURES = ROOT / "tests" / "fixtures"


def roll_of(faces):
    return Roll(int(faces[0]), int(faces[-1]))


def act(table, step):
    """One step, in dollars: "bet pass 10", "take_down pass", "call place:6 off" or "roll 3 4"."""
    verb, *words = step.split()
    if verb == "roll":
        return table.roll(Roll(*map(int, words)))[0]
    if verb == "call":
        return table.call(words[0], {"on": True, "off": False, "auto": None}[words[1]])
    return getattr(table, verb)(words[0], *(int(amount) * 100 for amount in words[1:]))


def play(steps, bankroll=1_000_000, **house):
    table = Table(bankroll, House(**house))
    for step in filter(str.strip, steps.split(",")):
        table = act(table, step)
    return table


def betting(game, spot, cents):
    return game.with_seat(game.seat.with_table(game.table.bet(spot, cents)))


def roll_lines(game, keys):
    return [*entry_of(game, keys, date.today()).roll_lines()]


def stakes(table):
    return {spot: cents // 100 for spot, cents in table.stakes.items()}


def read(text, reading=None, answers=None):
    answers = (answers or {}) | ({"reading": reading} if reading else {})
    return b"".join(RollReader(split_text(text), answers))


def drafted(text, answers=None):
    """Return the text as the scorer's draft rewrites it, with every suggestion accepted."""
    return "".join(Draft(split_text(text), answers or {}).rewritten())


def bug(*given):
    """A ValueError that is no Refusal. It has a name, so that a worker can be sent it."""
    return list(zip("a", "", strict=True))


def spelled(rolls):
    return " ".join(codes.BRACKETED_TEXT[code] for code in rolls)


class Page:
    """A response. `page[selector]` and `page.soup` give Beautiful Soup's elements.

    A soup takes twenty times as long to make as the page did, so it is made only when asked for,
    and all else is read with Lexbor. A change to the soup shows in the forms that are sent.
    """

    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self._html = response.text if response.mimetype == "text/html" else ""

    @cached_property
    def soup(self):
        return BeautifulSoup(self._html, "html.parser")

    def __contains__(self, selector):
        return self._tree.css_first(selector) is not None

    def __getitem__(self, selector):
        (found,) = self.soup.select(selector)
        return found

    def attribute(self, selector, name):
        return self._attributes(self._only(self._tree, selector))[name]

    def text(self, selector="main"):
        return re.sub(r"\s+", " ", self._only(self._tree, selector).text()).strip()

    @property
    def alert(self):
        return self.text("[role=alert]") if "[role=alert]" in self else None

    @property
    def bankroll(self):
        return int(self._only(self._tree, "#bankroll").attributes["data-cents"])

    @property
    def point(self):
        return self._attributes(self._only(self._tree, "#point"))["data-point"]

    @property
    def faces(self):
        return [int(die.attributes["data-face"]) for die in self._tree.css("#dice img")]

    def fields(self, form):
        """What a browser would send for the form, before any button is added."""
        return self.form(form)[1]

    def form(self, selector):
        """The form's attributes and its fields."""
        tree = self._parsed(self.soup.decode()) if "soup" in vars(self) else self._tree
        form, fields = self._only(tree, selector), {}
        for field in form.css("input[name], select, textarea"):
            has = self._attributes(field)
            if field.tag == "select":
                option = field.css_first("[selected]") or field.css_first("option")
                value = self._attributes(option)["value"]
            elif field.tag == "textarea":
                value = field.text()
            elif has.get("type") in ("radio", "checkbox", "file") and "checked" not in has:
                continue
            else:
                value = has.get("value", "")
            fields.setdefault(has["name"], []).append(value)
        return self._attributes(form), fields

    @cached_property
    def _tree(self):
        return self._parsed(self._html)

    @staticmethod
    def _parsed(html):
        # Lexbor would make a line feed of each carriage return that the server sent.
        return LexborHTMLParser(html.replace("\r", "&#13;"))

    @staticmethod
    def _only(tree, selector):
        # An element is listed once for each part of the selector that it matches.
        (found,) = {node.mem_id: node for node in tree.css(selector)}.values()
        return found

    @staticmethod
    def _attributes(node):
        return {name: value or "" for name, value in node.attributes.items()}


class Player:
    """One browser, without JavaScript."""

    def __init__(self, app):
        self.client, self.page = app.test_client(), None

    def open(self, path):
        return self._see(self.client.get(path, follow_redirects=True))

    def submit(self, form, page=None, **changes):
        has, fields = (page or self.page).form(form)
        fields, action = fields | changes, has["action"].partition("#")[0]
        if has.get("method") != "post":
            return self._see(self.client.get(action, query_string=fields, follow_redirects=True))
        encoding = has.get("enctype")
        response = self.client.post(
            action, data=fields, content_type=encoding, follow_redirects=True
        )
        response.request.input_stream.close()
        return self._see(response)

    def bet(self, amount):
        return self.submit("#bet-form", amount=amount)

    def roll(self, times=1):
        for _ in range(times):
            self.submit("#roll-form")
        return self.page

    def tap(self, *buttons, **changes):
        """Tap buttons of the full table, each of which must be on the page."""
        for button in buttons:
            assert f'[name=do][value="{button}"]' in self.page, button
            self.submit("#table-form", do=button, **changes)
        return self.page

    def say(self, *calls):
        """Type each call in the field "Tell the dealer"."""
        for call in calls:
            self.submit("#call-form", call=call)
        return self.page

    @property
    def cookie(self):
        return self.client.get_cookie("craps").value

    def _see(self, response):
        page = Page(response)
        if response.mimetype == "text/html":
            self.page = page
        return page
