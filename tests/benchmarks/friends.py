"""A shared table beside bare Flask and solo play, and how soon a roll reaches every phone.

All under Waitress on loopback. Give loads such as 1x100 or 40x8, as tables times seats, or none for
the ratios alone. docs/performance.md describes the method.
"""

import argparse
import asyncio
import gc
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from math import ceil
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode

from tests import servers
from tests.benchmarks.logbook import timed
from tests.benchmarks.pages import Player, serve

SAMPLES, USUAL_SEATS = 200, 8
#: Each table rolls at this interval. Between two rolls, each player bets twice and taps Ready.
ROLL_SECONDS, POLL_SECONDS = 15, 0.8
#: By default a load has at least this many rolls in all, and this many at each table.
MIN_ROLLS, MIN_ROLLS_AT_A_TABLE = 20, 5
BETS = ("pass", "place:6", "place:8", "field")
FIELDS = re.compile(r'name="(csrf_token|turn|action_id)" value="([^"]*)"')


class Seated(Player):
    def hidden_fields(self):
        return dict(FIELDS.findall(self.page))

    def cover(self):
        self.open(self.path)
        for spot in BETS:
            if f'id="bet-spot-{spot.replace(":", "-")}"' not in self.page:
                fields = self.hidden_fields() | {"do": f"spot {spot}", "chip": 6}
                self.page = self.request("POST", self.path, fields, Prefer="return=representation")


def open_table(port, seats=USUAL_SEATS):
    host = Seated(port, "/friends")
    host.submit("/friends", name="P0", dice="own", pace=0, bankroll=10**8)
    host.path = host.find(r'action="(/t/\w+)"')[0]
    guests = [Seated(port, host.path) for _ in range(1, seats)]
    for number, guest in enumerate(guests, start=1):
        guest.submit(f"{host.path}/join", name=f"P{number}")
    return [host, *guests]


def ratios(port, bare_port):
    (host, *guests), solo, random = open_table(port), Seated(port, "/new"), Random(1)
    bare, poller, rounds = Player(bare_port, "/"), Player(port, host.path), []
    solo.submit("/new", do="custom", bankroll=10**8, dice="own")
    solo.path = "/table"
    for _ in range(SAMPLES):
        for player in (solo, host, *guests):
            player.cover()
        poller.request("GET", f"{host.path}/news")
        tag = {"If-None-Match": poller.response.getheader("ETag")}
        roll = "throw {} {}".format(*random.choices(range(1, 7), k=2))
        row = [timed(bare.request, "GET", "/empty")]
        row.append(timed(lambda tag=tag: poller.request("GET", f"{host.path}/news", **tag)))
        assert poller.response.status == 304
        for button in ("spot any_craps", roll):
            row += [timed(lambda p=p, b=button: p.tap(p.path, do=b, chip=1)) for p in (solo, host)]
        rounds.append(row)
    empty, poll, solo_bet, bet, solo_roll, roll = map(median, zip(*rounds, strict=True))
    print(f"A poll with nothing new: {poll / empty:.2f} x an empty view of {empty * 1000:.2f} ms")
    print(f"A bet: {bet / solo_bet:.2f} x a solo bet of {solo_bet * 1000:.2f} ms")
    baseline = f"a solo roll of {solo_roll * 1000:.2f} ms"
    print(f"A roll for {USUAL_SEATS}: {roll / solo_roll:.2f} x {baseline}")


class Phone:
    """Sends the requests that a seat's or the big screen's script would, over one connection."""

    def __init__(self, player):
        self.path, self.cookie, self.page = player.path, player.cookie_header, player.page
        self.news_path = f"{player.path.removesuffix('/screen')}/news"
        self.last_seen, self.tag, self.turn = {}, '""', asyncio.Lock()

    async def ask(self, path, header, fields=None):
        """Send a request. While the server says that it is too busy, wait and send it again."""
        while True:
            head, text = await self.send(path, header, fields)
            if head[9:12] != "503":
                break
            await asyncio.sleep(POLL_SECONDS)
        assert int(head[9:12]) < 500, head
        if not path.endswith("/news"):
            self.page = text
            self.last_seen.setdefault(self.attribute("rolls"), time.perf_counter())
        return head, text

    async def send(self, path, header, fields):
        body = urlencode(fields or {})
        head = f"{'POST' if fields else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n"
        head += "Content-Type: application/x-www-form-urlencoded\r\n"
        async with self.turn:
            reader, writer = self.stream
            more = f"Cookie: {self.cookie}\r\nContent-Length: {len(body)}\r\n\r\n"
            writer.write((head + more + body).encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            length = re.search(r"Content-Length: (\d+)", head)
            text = (await reader.readexactly(int(length[1]))).decode() if length else ""
            if "Connection: close" in head:
                writer.close()
                await self.connect(self.port)
        return head, text

    async def connect(self, port):
        self.port, self.stream = port, await asyncio.open_connection("127.0.0.1", port)

    def attribute(self, name):
        return re.search(rf'data-{name}="(\w+)"', self.page)[1]

    async def tap(self, button):
        fields = dict(FIELDS.findall(self.page)) | {"do": button, "chip": 6}
        head, _ = await self.ask(self.path, "Prefer: return=representation", fields)
        # The script forgets its news after an action.
        self.tag = '""'
        return head[9:12]

    async def follow(self, random):
        await asyncio.sleep(random.random())
        while True:
            head, text = await self.ask(self.news_path, f"If-None-Match: {self.tag}")
            if text:
                self.tag = re.search(r"(?i)ETag: (.*)\r", head)[1]
                page_hash = json.loads(text)["page_hashes"][self.attribute("me")]
                if page_hash != self.attribute("page-hash"):
                    await self.ask(self.path, "Accept: text/html")
            await asyncio.sleep(POLL_SECONDS)

    async def bet(self, random):
        for button in (*(f"spot {spot}" for spot in random.sample(BETS, 2)), "ready"):
            await asyncio.sleep(random.uniform(2, 4))
            await self.tap(button)


async def play(phones, screen, port, rolls, random):
    """Return the seconds from each tap on Roll until the last page shows that roll."""
    pages = [*phones, screen]
    for page in pages:
        await page.connect(port)
    # Each phone has its own generator, so the order of the answers changes nobody's choices.
    bettors = [(phone, Random(random.random())) for phone in phones]
    polls = [asyncio.create_task(page.follow(Random(random.random()))) for page in pages]
    roll_times = {}
    await asyncio.sleep(2 + random.random() * ROLL_SECONDS)
    for _ in range(rolls):
        at = time.perf_counter()
        assert await phones[0].tap(f"throw {random.randint(1, 6)} {random.randint(1, 6)}") == "200"
        roll_times[phones[0].attribute("rolls")] = at
        bets = (phone.bet(choices) for phone, choices in bettors)
        await asyncio.gather(asyncio.sleep(ROLL_SECONDS), *bets)
    for poll, page in zip(polls, pages, strict=True):
        assert not poll.done(), poll.exception()
        poll.cancel()
        page.stream[1].close()
    return [
        max(page.last_seen.get(number, float("inf")) for page in pages) - at
        for number, at in roll_times.items()
    ]


def processor_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def load(server, port, count, seats, rolls):
    tables = []
    for _ in range(count):
        players = open_table(port, seats)
        screen = Phone(Player(port, f"{players[0].path}/screen"))
        tables.append(([Phone(player) for player in players], screen))
    # Only the phones' own connections stay open.
    del players
    gc.collect()
    before = processor_seconds(server)
    games = (play(*table, port, rolls, Random(seed)) for seed, table in enumerate(tables))
    waits = sorted(wait for table in await asyncio.gather(*games) for wait in table)
    milliseconds = 1000 * (processor_seconds(server) - before) / len(waits)
    print(
        f"{count} x {seats} seats, {len(waits)} rolls: 19 in 20 reach every page within "
        f"{waits[ceil(len(waits) * 19 / 20) - 1]:.2f} s (median {median(waits):.2f} s, slowest "
        f"{waits[-1]:.2f} s). The server takes {milliseconds:.0f} ms of processor time a roll."
    )


@contextmanager
def temporary_postgresql():
    """Run a PostgreSQL server on loopback, and yield its address."""
    script, port = Path(__file__).parents[2] / ".ci" / "postgres", servers.free_port()
    folder = subprocess.check_output([script, "create"], text=True).strip()
    try:
        subprocess.run([script, "start", folder, str(port)], check=True)
        yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
    finally:
        subprocess.run([script, "stop", folder], check=False)
        shutil.rmtree(folder)


def main(stack):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loads", nargs="*", metavar="TABLESxSEATS")
    parser.add_argument("--postgresql", action="store_true", help="use a temporary PostgreSQL")
    parser.add_argument("--rolls", type=int, help="the number of rolls at each table")
    parser.add_argument("--checkout", help="serve the code in this folder, to compare with it")
    options = parser.parse_args()
    settings = {"CRAPS_INSTANCE": stack.enter_context(tempfile.TemporaryDirectory())}
    if options.postgresql:
        settings["CRAPS_DATABASE_URL"] = stack.enter_context(temporary_postgresql())
    port = servers.free_port()
    # With a public address, the big screen draws its QR code. Nothing connects to that address.
    settings["CRAPS_PUBLIC_URL"] = f"http://craps.test:{port}"
    running = servers.running(servers.waitress(port), port, cwd=options.checkout, **settings)
    server = stack.enter_context(running)
    if not options.loads:
        ratios(port, serve(stack, "tests.benchmarks.bare_app:create_app")[0])
    for size in options.loads:
        count, seats = map(int, size.split("x"))
        rolls = options.rolls or max(ceil(MIN_ROLLS / count), MIN_ROLLS_AT_A_TABLE)
        asyncio.run(load(server, port, count, seats, rolls))


if __name__ == "__main__":
    with ExitStack() as to_stop:
        main(to_stop)
