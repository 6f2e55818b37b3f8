"""A shared table beside bare Flask and solo play, and how many tables of 8 one process holds.

All under Waitress on loopback. Give the counts of tables to try, or none for the ratios alone.
"""

import asyncio
import json
import re
import sys
import tempfile
import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

from tests import servers
from tests.benchmarks.logbook import timed
from tests.benchmarks.pages import Player, serve

SAMPLES, MAX_SEATS = 200, 8
#: Each table rolls at this interval. Between two rolls, each player bets twice and taps Ready.
ROLL_SECONDS, RUN_SECONDS, POLL_SECONDS = 15, 75, 0.8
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


def open_table(port):
    host = Seated(port, "/friends")
    host.submit("/friends", name="P0", dice="own", pace=0, bankroll=10**8)
    host.path = host.find(r'action="(/t/\w+)"')[0]
    guests = [Seated(port, host.path) for _ in range(1, MAX_SEATS)]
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
    print(
        f"A roll for {MAX_SEATS}: {roll / solo_roll:.2f} x a solo roll of {solo_roll * 1000:.2f} ms"
    )


class Phone:
    """Sends the requests that the page's script would, over one connection."""

    def __init__(self, player):
        self.path, self.cookie, self.page = player.path, player.cookie_header, player.page
        self.last_seen, self.tag, self.turn = {}, '""', asyncio.Lock()

    async def ask(self, path, header, fields=None):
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
        assert int(head[9:12]) < 500
        if not path.endswith("/news"):
            self.page = text
            self.last_seen.setdefault(self.attribute("rolls"), time.perf_counter())
        return head, text

    async def connect(self, port):
        self.port, self.stream = port, await asyncio.open_connection("127.0.0.1", port)

    def attribute(self, name):
        return re.search(rf'data-{name}="(\w+)"', self.page)[1]

    async def tap(self, button):
        fields = dict(FIELDS.findall(self.page)) | {"do": button, "chip": 6}
        return (await self.ask(self.path, "Prefer: return=representation", fields))[0][9:12]

    async def follow(self, random):
        await asyncio.sleep(random.random())
        while True:
            head, text = await self.ask(f"{self.path}/news", f"If-None-Match: {self.tag}")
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


async def play(phones, port, random):
    """Return the seconds from each tap on Roll until the last phone shows that roll."""
    for phone in phones:
        await phone.connect(port)
    polls, roll_times = [asyncio.create_task(phone.follow(random)) for phone in phones], {}
    await asyncio.sleep(1 + random.random() * ROLL_SECONDS)
    for _ in range(RUN_SECONDS // ROLL_SECONDS):
        at = time.perf_counter()
        assert await phones[0].tap(f"throw {random.randint(1, 6)} {random.randint(1, 6)}") == "200"
        roll_times[phones[0].attribute("rolls")] = at
        await asyncio.gather(asyncio.sleep(ROLL_SECONDS), *(phone.bet(random) for phone in phones))
    for poll, phone in zip(polls, phones, strict=True):
        assert not poll.done(), poll.exception()
        poll.cancel()
        phone.stream[1].close()
    return [
        max(p.last_seen.get(n, float("inf")) for p in phones) - at for n, at in roll_times.items()
    ]


async def load(port, count):
    tables = [[Phone(player) for player in open_table(port)] for _ in range(count)]
    waits = await asyncio.gather(*(play(t, port, Random(n)) for n, t in enumerate(tables)))
    slow = quantiles([wait for table in waits for wait in table], n=20)[-1]
    print(f"{count} tables of {MAX_SEATS}: 19 rolls in 20 reach every phone within {slow:.2f} s")


def main(stack):
    folder, port = stack.enter_context(tempfile.TemporaryDirectory()), servers.free_port()
    stack.enter_context(servers.running(servers.waitress(port), port, CRAPS_INSTANCE=folder))
    if not sys.argv[1:]:
        ratios(port, serve(stack, "tests.benchmarks.bare_app:create_app")[0])
    for count in map(int, sys.argv[1:]):
        asyncio.run(load(port, count))


if __name__ == "__main__":
    with ExitStack() as to_stop:
        main(to_stop)
