"""Friends at a shared table, each with a browser of their own."""

from tests.support import Player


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
