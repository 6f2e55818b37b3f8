"""A roll and its page beside a bare Flask app, both under Waitress on loopback.

The peer always takes a POST, a redirect and a GET. So does a roll, but for the script's.
With `--script-only`, only the actions that the script sends are measured.
With `--today-only`, only today's table is compared with /table.
"""

import re
import sys
import time
from contextlib import ExitStack, suppress
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median

from tests import servers

BUSY = ["pass", "come", "dont_come", "field", "horn", "any_craps", "fire", "small", "tall", "all"]
BUSY += [f"{bet}:{n}" for bet in ("place", "hard") for n in (4, 6, 8, 10)]
BUSY += ["place:5", "place:9", "buy:4", "buy:10", "lay:5", "big:6"]
STRATEGY = """bet 1 unit on pass
bet 1 unit on come while bets on come under 2
bet max odds on pass, come
bet 1.5, 1.5, 2, 1 units inside by hits
bet nothing, 1 unit on 4, 10 by hits"""
SAMPLES = 1000


class Player(servers.Client):
    """Keeps its connection open, as a browser does."""

    def __init__(self, port, path):
        connection = HTTPConnection("127.0.0.1", port)
        super().__init__(lambda: connection)
        self.path = path
        self.open(path)

    def release(self, connection):
        pass

    def timed_roll(self, script=False):
        if 'id="bet-form"' in self.page:
            self.submit("/", amount=5)
        started = time.perf_counter()
        (self.tap if script else self.submit)(self.path, do="roll", chip=10)
        return time.perf_counter() - started

    def cover(self):
        """Put back whatever is missing of the busy layout, and return how many bets are up."""
        for name in BUSY:
            if re.search(rf'value="spot {name}"[^>]*aria-label="[^",.]*[".]', self.page):
                self.submit("/table", do=f"spot {name}", chip=10)
        with suppress(AssertionError):
            self.submit("/table", do="odds")
        return self.page.count('<li id="bet-')


class Follower(Player):
    """A player who makes a strategy's bets before each roll, on the site's dice or typed dice."""

    def __init__(self, port, dice):
        super().__init__(port, "/table")
        self.submit("/new", do="custom", bankroll=10**8, dice=dice)
        self.submit("/table/strategy", text=STRATEGY)
        self.faces = Random(1) if dice == "own" else None

    def timed_roll(self, script=False):
        self.submit("/table", do="follow")
        roll = self.faces and "throw {} {}".format(*self.faces.choices(range(1, 7), k=2))
        started = time.perf_counter()
        (self.tap if script else self.submit)("/table", do=roll or "roll", chip=10)
        return time.perf_counter() - started


class DailyPlayer(Player):
    """A player who takes every offer at today's table, and goes back a day after each game."""

    def __init__(self, port):
        self.day = date.today()
        super().__init__(port, f"/today/{self.day}")

    def timed_roll(self, script=False):
        if 'id="standings"' in self.page:
            self.day -= timedelta(days=1)
            self.path = f"/today/{self.day}"
            self.open(self.path)
        for offer in self.find(r'id="offer-1"[^>]* value="([^"]*)"'):
            self.submit(self.path, do=offer)
        return super().timed_roll(script)


def compare_today(port, script):
    """At /table the player keeps a pass line bet and the 6 and 8 up, much as the offers do."""
    daily, table, rounds = DailyPlayer(port), Player(port, "/table"), []
    for _ in range(SAMPLES):
        for name in ("pass", "place:6", "place:8"):
            if re.search(rf'value="spot {name}"[^>]*aria-label="[^",.]*[".]', table.page):
                table.submit("/table", do=f"spot {name}", chip=10)
        rounds.append((table.timed_roll(script), daily.timed_roll(script)))
    on_table, today = zip(*rounds, strict=True)
    print(
        f"  Today's table against /table: {median(today) / median(on_table):.2f} x; "
        f"in total, with each game's last roll: {sum(today) / sum(on_table):.2f} x"
    )


def serve(stack, app, **settings):
    port = servers.free_port()
    command = [sys.executable, "-m", "waitress", f"--listen=127.0.0.1:{port}", "--call", app]
    running = servers.running(command, port, CRAPS_SECRET_KEY="benchmark", **settings)
    return port, stack.enter_context(running)


def megabytes(process):
    return (
        int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024
    )


def compare(bare, classic, table, guided, typing, script):
    rounds = [
        (bare.timed_roll(), classic.timed_roll(script), table.cover(), table.timed_roll(script))
        for _ in range(SAMPLES)
    ]
    peer, on_classic, bets, on_table = map(median, zip(*rounds, strict=True))
    print(f"  Bare Flask: {peer * 1000:.2f} ms")
    print(f"  /: {on_classic / peer:.2f} x")
    print(f"  /table with {bets:.0f} bets up: {on_table / peer:.2f} x")

    rounds = [
        (bare.timed_roll(), guided.timed_roll(script), typing.timed_roll(script))
        for _ in range(SAMPLES)
    ]
    peer, ours, own = map(median, zip(*rounds, strict=True))
    print(f"  /table with a strategy: {ours / peer:.2f} x; on typed dice: {own / peer:.2f} x")


def main(stack, only_script, only_today):
    bare_port, _ = serve(stack, "tests.benchmarks.bare_app:create_app")
    port, server = serve(stack, "craps_web:create_app")
    bare, classic, table = Player(bare_port, "/"), Player(port, "/"), Player(port, "/table")
    table.submit("/new", do="custom", bankroll=10**8)

    for script in (True, False):
        # New games, as a typed log holds the rolls of one comparison but not of two.
        guided, typing = Follower(port, "ours"), Follower(port, "own")
        print("With the script, in one request" if script else "Without it")
        if not only_today:
            compare(bare, classic, table, guided, typing, script)
        compare_today(port, script)
        if only_script:
            return
    if only_today:
        return

    for _ in range(10_000 - 2 * SAMPLES):
        classic.timed_roll()
    settled, rounds = Player(port, "/"), []
    for _ in range(100):
        settled.timed_roll()
    for _ in range(100):
        newcomer = Player(port, "/")
        for _ in range(9):
            newcomer.timed_roll()
        rounds.append((newcomer.timed_roll(), settled.timed_roll(), classic.timed_roll()))
    early, full, late = map(median, zip(*rounds, strict=True))
    print(f"Roll 10,000 against roll 10: {late / early:.2f} x; against 100: {late / full:.2f} x")

    before = megabytes(server)
    for _ in range(5000):
        Player(port, "/").timed_roll()
    print(
        f"Server memory: {before:.1f} MB, and {megabytes(server):.1f} MB after 5,000 more players"
    )


if __name__ == "__main__":
    with ExitStack() as servers_to_stop:
        main(servers_to_stop, "--script-only" in sys.argv, "--today-only" in sys.argv)
