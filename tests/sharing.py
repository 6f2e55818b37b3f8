"""Friends at a shared table, each with a browser of their own."""

from contextlib import suppress

from craps_web.engine.dice import Roll
from craps_web.engine.errors import RuleError
from craps_web.friends import dealing, seating
from craps_web.web.database import tables
from craps_web.web.session import device
from tests.support import Player, roll_of


class Friend(Player):
    path = None

    def host(self, name, dice="own", pace="0", **fields):
        self.open("/friends")
        page = self.submit("#host-form", name=name, dice=dice, pace=pace, **fields)
        self.path = page.response.request.path
        return self

    def join(self, host, name):
        self.path = host.path
        self.look()
        self.submit("#join-form", name=name)
        return self

    def look(self):
        return self.open(self.path)

    def do(self, *buttons, **fields):
        """Send each action from a fresh page, whether or not the page has a button for it."""
        for button in buttons:
            self.look()
            self.submit("#table-form", do=button, **fields)
        return self.page

    def throw(self, rolls):
        for roll in rolls.split():
            assert self.do(f"throw {roll[0]} {roll[1]}").status == 200, self.page.alert
        return self.page

    def tool(self, value):
        self.open(f"{self.path}/host")
        return self.submit("#tools-form", do=value)

    @property
    def funds(self):
        """Each player's dollars, as this friend's page shows them."""
        seats = self.look().soup.select("#seats [data-name]")
        return {seat["data-name"]: int(seat["data-cents"]) / 100 for seat in seats}

    @property
    def shooter(self):
        return self.look()["#shooter"]["data-name"]


def table_of(app, names="Ann Bo", **options):
    first, *others = names.split()
    host = Friend(app).host(first, **options)
    return host, *(Friend(app).join(host, name) for name in others)


def crowd(app, path, names, spots=(), rolls="", **table_fields):
    """Seat many players at once, with no browsers. Each bets on `spots` before each roll.

    The bets grow with the player's number, and start again at each 20th.
    Every other player ends up ready.
    """

    def with_bets(shared):
        for player in shared.seated:
            table = player.seat.table
            for spot in spots:
                with suppress(RuleError):
                    table = table.bet(spot, 600 * (1 + player.number % 20))
            seat = player.seat._replace(table=table)
            shared = shared.with_player(player._replace(seat=seat, is_ready=player.number % 2 == 0))
        return shared

    def play(shared):
        for name in names:
            shared = seating.join(shared, name, f"device of {name}", now)
        shared = shared._replace(**table_fields)
        for first, second in rolls.split():
            host = shared.player(shared.host)
            shared = dealing.throw(with_bets(shared), host, Roll(int(first), int(second)), now)
        return with_bets(shared)

    now = device.now()
    tables(app).change(path.rpartition("/")[2], now, play)


def script_dice(monkeypatch, rolls):
    """Make the site's dice throw these rolls, such as "22 34", at every shared table."""
    faces = rolls.split()
    monkeypatch.setattr(
        "craps_web.friends.dealing._next_roll", lambda shared: roll_of(faces[len(shared.log)])
    )


def standings(recap):
    """Return each player's name, rank and final dollars."""
    return [
        (row["data-name"], int(row["data-rank"]), int(row["data-cents"]) / 100)
        for row in recap.soup.select("#standings [data-name]")
    ]
