"""Time the logbook's page with 50 and 5,000 games, and saving lists of 365 and 3,650 dates."""

import random
import tempfile
import time
from contextlib import ExitStack
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from craps_web.logbook import saving
from craps_web.logbook.exchange import EncodedEntry, decode_entry, read_export
from craps_web.logbook.splitting import SaveDetails
from craps_web.scoring.report import Report
from craps_web.store.database import Database
from craps_web.store.logbooks import Logbooks
from craps_web.store.saved_lists import SavedLists
from tests.benchmarks.pages import Player, serve
from tests.support import FIXTURES, read

SAMPLES, SAVES, ROLLS_A_DATE = 300, 5, 36
TODAY = date(2026, 1, 1)


def timed(work, *given):
    started = time.perf_counter()
    work(*given)
    return time.perf_counter() - started


def sheet(dates, rolls_a_date):
    """Return a list with a row for each roll. A higher `rolls_a_date` only adds to each date."""
    rows = ["Date,Die 1,Die 2"]
    for days_ago in range(dates, 0, -1):
        day, dice = TODAY - timedelta(days_ago), random.Random(days_ago)
        rows += (f"{day},{dice.randint(1, 6)},{dice.randint(1, 6)}" for _ in range(rolls_a_date))
    text = "\n".join(rows)
    return saving.ScoredList(text, partial(Report, read(text)))


def save(store, logbook_id, scored):
    """Save with the suggested choices. Returns the seconds in all, and those under the lock."""
    details, started = SaveDetails(TODAY, "", "real", TODAY, {}), time.perf_counter()
    snapshot = store.snapshot(logbook_id)
    plan = saving.plan(scored, details, {}, snapshot.entries, [])
    if isinstance(plan, saving.Undecided):
        answers = {
            key: saving.ConflictAnswer(c, each.fingerprint) for key, each, c in plan.conflicts
        }
        answers[saving.REST] = plan.rest
        plan = saving.plan(scored, details, answers, snapshot.entries, [])
    locked = timed(store.write, logbook_id, snapshot.version, plan.entries)
    return time.perf_counter() - started, locked


def time_saving(database):
    logbooks, store = Logbooks(database), SavedLists(database)
    for dates in (365, 3650):
        logbook_ids = [logbooks.create(f"{dates} {number}") for number in range(SAVES)]
        for what, rolls in (("a new list", ROLLS_A_DATE), ("a longer list", ROLLS_A_DATE + 1)):
            scored = sheet(dates, rolls)
            runs = [save(store, logbook_id, scored) for logbook_id in logbook_ids]
            in_all, locked = map(median, zip(*runs, strict=True))
            assert [line.rolls for line in logbooks.summaries(logbook_ids[0], None, 0, 9999)] == [
                rolls
            ] * dates
            print(
                f"Saving {what} of {dates:,} dates: {in_all:.2f} s, {locked * 1000:.0f} ms locked"
            )


def main(stack):
    url = f"sqlite:///{Path(stack.enter_context(tempfile.TemporaryDirectory())) / 'craps.db'}"
    logbooks = Logbooks(database := Database(url, 1 << 30))
    port, _ = serve(stack, "craps_web:create_app", CRAPS_DATABASE_URL=url)
    kinds = [
        decode_entry(one.json)
        for one in read_export((FIXTURES / "logbook-export-1.json").read_bytes())
    ]
    players = []
    for count in (50, 5000):
        days = (TODAY - timedelta(n) for n in range(count))
        games = [replace(kinds[n % 2], id=f"{n:032x}", day=day) for n, day in enumerate(days)]
        logbook_id = logbooks.create(key := f"{count:040}")
        logbooks.add(logbook_id, map(EncodedEntry.of, games))
        players.append(player := Player(port, "/"))
        player.cookies["craps_key"] = f"new.{key}"
        assert f"{count:,} entries" in player.open("/logbook")
        saves = (replace(games[0], turn=100 + turn) for turn in range(30))
        seconds = median(timed(logbooks.save_game, logbook_id, entry) for entry in saves)
        print(f"Saving a game beside {count:,} others: {seconds * 1000:.1f} ms")
    rounds = [[timed(player.open, "/logbook") for player in players] for _ in range(SAMPLES)]
    few, many = map(median, zip(*rounds, strict=True))
    print(f"The page at 50 games: {few * 1000:.1f} ms. At 5,000: {many / few:.2f} x")
    time_saving(database)


if __name__ == "__main__":
    with ExitStack() as to_stop:
        main(to_stop)
