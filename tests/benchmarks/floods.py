"""One address floods each costly page in turn, while a player at another rolls and runs the lab.

Usage: python -m tests.benchmarks.floods [CONNECTIONS [WORDS OF A FLOOD'S NAME]]

It fails if the player's median roll takes over 3 times as long as usual, or the run is not served.
"""

import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from multiprocessing import Process
from statistics import median, quantiles
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlencode

from werkzeug.test import encode_multipart

from tests import costly, servers

from .limits import upload

FLOODER, PLAYER = "127.0.0.1", "127.0.0.2"
#: A flood runs for this long before the rolls are timed, and for no longer than the limit in all.
WARM_UP_SECONDS, ROLLING_SECONDS, MAX_FLOOD_SECONDS = 2, 6, 70
SECONDS_BETWEEN_ROLLS = 0.05
MAX_RATIO = 3
LAB_RUN = "/lab?preset=iron-cross&preset=martingale&preset=pass&seed=1"
CLASS_SIZE = 100


class Request(NamedTuple):
    method: str
    path: str
    body: bytes | None
    headers: dict


class Visitor(servers.Client):
    """A browser at one loopback address."""

    def __init__(self, port, address):
        super().__init__(lambda: HTTPConnection("127.0.0.1", port, source_address=(address, 0)))
        self.open("/table")

    def get(self, path):
        return Request("GET", path, None, {"Cookie": self.cookie_header})

    def post(self, path, **fields):
        boundary, body = encode_multipart(self.hidden_fields() | fields)
        kind = f'multipart/form-data; boundary="{boundary}"'
        return Request("POST", path, body, {"Cookie": self.cookie_header, "Content-Type": kind})

    def post_escaped(self, path, escaped_fields):
        body = urlencode(self.hidden_fields()).encode() + b"&" + escaped_fields
        kind = "application/x-www-form-urlencoded"
        return Request("POST", path, body, {"Cookie": self.cookie_header, "Content-Type": kind})

    def send(self, request):
        """Return the status of the response, and ignore its cookies."""
        connection = self._connect()
        connection.request(*request)
        response = connection.getresponse()
        response.read()
        connection.close()
        return response.status

    def import_logbook(self, entries):
        self.open("/logbook")
        self.submit("/logbook/link/start")
        assert (
            self.send(self.post("/logbook/import", file=upload(costly.export_of(entries)))) == 303
        )
        return self


def floods(port):
    """Return each flood's name and its request."""
    visitor = Visitor(port, FLOODER)
    million = costly.random_rolls(1_000_000)
    one = Visitor(port, FLOODER).import_logbook([costly.list_entry(1, million, label="a")])
    entry = f"/logbook/{1:032x}/0"
    rolls = costly.random_rolls(330)
    full = Visitor(port, FLOODER)
    full.import_logbook(costly.list_entry(number, rolls, label="a") for number in range(10_000))
    follower = Visitor(port, FLOODER)
    follower.submit("/new", do="custom", bankroll=10**8)
    follower.submit("/table/strategy", text=costly.busy_strategy())
    strategies = [costly.hundred_sentences(name) for name in "abcd"]
    return {
        "Plans": visitor.get("/lab/plan?bankroll=1500&win_goal=300&hours=12&seed=1"),
        "Large lab runs": visitor.get("/lab?preset=double-tap&sessions=200000&rolls=200&seed=1"),
        "Jobs that run to the time limit": visitor.post(
            "/score", rolls="6 8 pressed 6\n" * 590_000
        ),
        "Previews of four long strategies": visitor.post(
            "/lab/compare", text=strategies, do="preview 0"
        ),
        "Scoring a million rolls": visitor.post("/score", rolls="3,4\n2,2\n" * 500_000),
        "An 18 MB form of escapes": visitor.post_escaped("/score", b"rolls=" + b"%3C" * 6_000_000),
        "The page of a million-roll entry": one.get(f"{entry}?hands=999999"),
        "Its download": one.get(f"{entry}/rolls.txt"),
        "Its score": one.get(f"{entry}/score"),
        "Editing its label": one.post(entry, do="save", label="a"),
        "A logbook of 10,000 entries, by label": full.get("/logbook?label=a"),
        "Its export": full.get("/logbook/export.json"),
        "Its CSV": full.get("/logbook/list.csv"),
        "Simulating 5,000 rounds": visitor.get("/simulate?rounds=5000&seed=1"),
        "Simulating 100,000 rounds": visitor.get("/simulate?rounds=100000&seed=1"),
        "Gambler's ruin": visitor.get("/learn/ruin?bankroll=500&bet=1&goal=1000&seed=1"),
        "Choosing a long strategy": follower.post("/table/strategy", text=strategies[0]),
        "Autoplay of 500 rolls": follower.post("/table", do="play 500"),
    }


@contextmanager
def flooding(visitor, request, connections):
    """Flood from a process of its own, so that it cannot slow the threads that time the player."""
    process = Process(target=flood, args=(visitor, request, connections))
    process.start()
    try:
        time.sleep(WARM_UP_SECONDS)
        yield
        assert process.is_alive()
    finally:
        process.kill()
        process.join()


def flood(visitor, request, connections):
    def send_forever():
        while True:
            visitor.send(request)

    for _ in range(connections):
        Thread(target=send_forever, daemon=True).start()
    time.sleep(MAX_FLOOD_SECONDS)


def roll_times(player):
    times, end = [], time.perf_counter() + ROLLING_SECONDS
    while time.perf_counter() < end or len(times) < 2:
        time.sleep(SECONDS_BETWEEN_ROLLS)
        if 'id="bet-field"' not in player.page:
            player.tap("/table", do="spot field", chip=10)
        started = time.perf_counter()
        player.tap("/table", do="roll", chip=10)
        times.append(time.perf_counter() - started)
    return times


def timed_request(visitor, request):
    started = time.perf_counter()
    return visitor.send(request), time.perf_counter() - started


def wait_until_idle(visitor):
    """An address's requests are served in order, so these come after all that a flood left."""
    for _ in range(2):
        visitor.send(visitor.get(LAB_RUN))


def time_a_class(visitor):
    requests = [visitor.get(LAB_RUN)] * CLASS_SIZE
    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        results = list(pool.map(timed_request, [visitor] * CLASS_SIZE, requests))
    served = Counter(status for status, _ in results)[200]
    slowest = max(seconds for _, seconds in results)
    print(f"{CLASS_SIZE} lab runs at once from one address: {served} served, in {slowest:.0f} s")


def main(stack, connections=8, words=""):
    port = servers.free_port()
    instance = stack.enter_context(tempfile.TemporaryDirectory())
    stack.enter_context(servers.running(servers.waitress(port), port, CRAPS_INSTANCE=instance))
    flooder, player = Visitor(port, FLOODER), Visitor(port, PLAYER)
    player.submit("/new", do="custom", bankroll=10**8)
    requests = floods(port)
    wait_until_idle(flooder)
    usual = median(roll_times(player))
    _, seconds = timed_request(player, player.get(LAB_RUN))
    print(f"With no flood, a roll takes {usual * 1000:.1f} ms, and a lab run {seconds:.1f} s")
    failures = []
    for name, request in requests.items():
        if not re.search(words, name):
            continue
        with flooding(flooder, request, int(connections)):
            times = roll_times(player)
            status, seconds = timed_request(player, player.get(LAB_RUN))
        ratio, slow_ratio = median(times) / usual, quantiles(times, n=10)[-1] / usual
        print(
            f"{name}: a roll {ratio:.1f} x, 9 in 10 within {slow_ratio:.1f} x, "
            f"slowest {max(times):.2f} s; a lab run {status} in {seconds:.1f} s",
            flush=True,
        )
        if ratio > MAX_RATIO or status != 200:
            failures.append(name)
        wait_until_idle(flooder)
    if not words:
        time_a_class(flooder)
    assert not failures, failures


if __name__ == "__main__":
    with ExitStack() as to_stop:
        main(to_stop, *sys.argv[1:])
