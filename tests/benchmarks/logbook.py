"""The logbook's page at 5,000 games beside 50, under Waitress on loopback."""

import tempfile
import time
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from craps_web.logbook.exchange import Packed, read_export, unpacked
from craps_web.store.database import Database
from craps_web.store.logbooks import Logbooks
from tests.benchmarks.pages import Player, serve
from tests.support import FIXTURES

SAMPLES = 300


def timed(work, *given):
    started = time.perf_counter()
    work(*given)
    return time.perf_counter() - started


def main(stack):
    url = f"sqlite:///{Path(stack.enter_context(tempfile.TemporaryDirectory())) / 'craps.db'}"
    books = Logbooks(Database(url, 1 << 30))
    port, _ = serve(stack, "craps_web:create_app", CRAPS_DATABASE_URL=url)
    kinds = [
        unpacked(one.json) for one in read_export((FIXTURES / "logbook-export-1.json").read_bytes())
    ]
    players = []
    for count in (50, 5000):
        days = (date(2026, 1, 1) - timedelta(n) for n in range(count))
        games = [replace(kinds[n % 2], id=f"{n:032x}", day=day) for n, day in enumerate(days)]
        book = books.create(key := f"{count:040}")
        books.add(book, map(Packed.of, games))
        players.append(player := Player(port, "/"))
        player.cookies["craps_key"] = f"new.{key}"
        assert f"{count:,} entries" in player.open("/logbook")
        filings = (replace(games[0], turn=100 + turn) for turn in range(30))
        seconds = median(timed(books.file, book, entry) for entry in filings)
        print(f"Filing a game beside {count:,} others: {seconds * 1000:.1f} ms")
    rounds = [[timed(player.open, "/logbook") for player in players] for _ in range(SAMPLES)]
    few, many = map(median, zip(*rounds, strict=True))
    print(f"The page at 50 games: {few * 1000:.1f} ms. At 5,000: {many / few:.2f} x")


if __name__ == "__main__":
    with ExitStack() as to_stop:
        main(to_stop)
