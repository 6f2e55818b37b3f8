"""The queues and the cache that keep a large table's requests cheap never give an old answer."""

from contextlib import suppress

from craps_web.store import table_queues
from craps_web.store.table_queues import TableQueues
from craps_web.web.database import tables
from tests.sharing import table_of


def test_a_reader_never_gets_the_answer_to_a_query_that_began_before_it_came():
    queues = TableQueues()
    # A writer keeps the table's state alive between the two reads.
    with queues.writing("CODE"):
        assert queues.read_revision("CODE", lambda: "old") == "old"
        assert queues.read_revision("CODE", lambda: "new") == "new"


def test_nobody_waits_in_a_stalled_queue(monkeypatch):
    monkeypatch.setattr(table_queues, "_STALLED_SECONDS", 0.001)
    queues = TableQueues()

    def stuck_query():
        return queues.read_revision("CODE", lambda: "answered meanwhile")

    assert queues.read_revision("CODE", stuck_query) == "answered meanwhile"


def test_a_write_is_not_seen_before_its_commit_or_after_its_rollback(make_app):
    (ann,) = table_of(app := make_app(), "Ann")
    store, code = tables(app), ann.path.removeprefix("/t/")
    now = store.find(code, 0).used_at
    with suppress(ZeroDivisionError), store.lock(code, now) as locked:
        locked.save(locked.stored.shared._replace(is_locked=True))
        assert not store.find(code, now).shared.is_locked
        raise ZeroDivisionError
    assert not store.find(code, now).shared.is_locked
    poll = ann.client.get(f"{ann.path}/news")
    again = ann.client.get(f"{ann.path}/news", headers={"If-None-Match": poll.headers["ETag"]})
    assert again.status_code == 304
