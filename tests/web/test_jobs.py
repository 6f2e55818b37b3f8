"""The limits on jobs: time, memory, and how many may run at once."""

import io
import os
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from craps_web import Craps, create_app
from craps_web.errors import Refusal
from craps_web.rolls.errors import Unsettled
from craps_web.web.hosting import jobs, waiting, workers
from craps_web.web.hosting.turns import Turn, Turns
from craps_web.web.refusals import status_of
from tests import costly
from tests.support import SECRET, Player, read

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs Unix's signals.")


def app_with_time_limit(seconds):
    return create_app({"SECRET_KEY": SECRET, "JOB_SECONDS": seconds})


@pytest.fixture
def turns(app, monkeypatch):
    monkeypatch.setitem(app.extensions, "turns", Turns(waiting.WAITING_ROOM))
    return app.extensions["turns"]


@pytest.fixture
def all_large_places_taken(app, monkeypatch):
    """Hold every place for a large job, and leave no room to wait for one."""
    monkeypatch.setitem(app.extensions, "turns", Turns(0))
    for address in range(app.config["LARGE_JOBS"]):
        app.extensions["turns"].ask(Turn(str(address), app.extensions["large_places"], 0))


@unix_only
def test_work_that_never_checks_the_time_is_killed(app):
    with app.test_request_context():
        worker = jobs.run(os.getpid)
    with (
        app_with_time_limit(0.1).test_request_context("/score"),
        pytest.raises(Refusal, match=r"0\.1 seconds"),
    ):
        jobs.run(re.fullmatch, "(a+)+b", "a" * 60)
    with app.test_request_context():
        assert os.getpid() != jobs.run(os.getpid) != worker


def test_only_processor_time_counts_and_a_request_s_jobs_share_it(
    app, all_large_places_taken, monkeypatch
):
    monkeypatch.setitem(app.config, "JOB_SECONDS", 0.1)
    monkeypatch.setattr(jobs, "_MAX_QUICK_SECONDS", 0.05)
    with app.test_request_context():
        jobs.run(time.sleep, 0.2)
        assert 0 < waiting.request_time().job_seconds < 0.1
        waiting.request_time().job_seconds = 0.1
        with pytest.raises(Refusal, match=r"0\.1 seconds"):
            jobs.run(int)


def test_a_request_that_runs_out_of_time_on_the_clock_blames_the_server(app):
    with app.test_request_context():
        jobs.run(int)
        waiting.request_time().arrived -= waiting.request_time().seconds_left - 0.1
        with pytest.raises(waiting.ServerBusy):
            jobs.run(time.sleep, 60)


@unix_only
def test_a_killed_worker_is_logged_and_is_not_called_out_of_memory(app, caplog):
    with app.test_request_context(), pytest.raises(Refusal, match="stopped unexpectedly") as raised:
        jobs.run(signal.raise_signal, signal.SIGKILL)
    assert (status_of(raised.value), "ended by signal 9" in caplog.text) == (503, True)


def test_a_worker_s_standard_input_is_not_the_pipe_that_its_thread_reads(app):
    with app.test_request_context():
        assert os.path.samestat(jobs.run(os.fstat, 0), os.stat(os.devnull))  # noqa: PTH116


def test_a_long_job_gives_way_to_another_address_and_then_runs_again(app, turns, monkeypatch):
    def run_large_job():
        with app.test_request_context(environ_base={"REMOTE_ADDR": "10.0.0.1"}):
            return jobs.run(time.sleep, 0.2, is_large=True)

    def send_and_ask(worker, job):
        send(worker, job)
        sent.append(job)
        if len(sent) == 1:
            turns.ask(other)

    places, send, sent = app.extensions["large_places"], workers.Worker.send, []
    other = Turn("10.0.0.2", places, 0)
    monkeypatch.setattr(jobs, "_GRACE_SECONDS", 0)
    monkeypatch.setattr(workers.Worker, "send", send_and_ask)
    turns.ask(Turn("10.0.0.1", places, 0))
    with ThreadPoolExecutor() as pool:
        result = pool.submit(run_large_job)
        other.wait_is_over.wait(30)
        assert other.has_started
        turns.end(other)
    assert (result.result(), len(sent)) == (None, 2)


def test_a_request_that_gets_no_turn_in_time_leaves_the_waiting_room(app, turns):
    places = app.extensions["large_places"]
    holders = [Turn(address, places, 0) for address in "ab"]
    for turn in holders:
        turns.ask(turn)
    with app.test_request_context():
        with pytest.raises(waiting.ServerBusy):
            waiting.wait_for_turn(places, max_seconds=0.01)
        turns.end(holders[0])
        assert waiting.wait_for_turn(places, max_seconds=0).has_started


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the memory limit.")
def test_work_that_takes_too_much_memory_is_ended(app):
    with app.test_request_context(), pytest.raises(Refusal, match="450 MB of memory"):
        jobs.run(bytearray, 600 << 20)


def test_a_refusal_keeps_its_details_and_a_bug_becomes_a_runtime_error(app):
    with app.test_request_context():
        with pytest.raises(Unsettled, match="Line 2") as raised:
            jobs.run(read, "2,4\n3,7")
        assert raised.value.problems[0].line == 2
        with pytest.raises(RuntimeError, match="TypeError"):
            jobs.run(Craps().difference, 5)


def test_large_jobs_are_turned_away_while_small_ones_and_the_table_answer(
    player, all_large_places_taken
):
    player.open("/score")
    large = player.submit("#score-form", rolls="3,4\n" * 20_000)
    small = player.submit("#score-form", rolls="3,4")
    pages = large, small, player.open("/lab?preset=pass"), player.open("/table")
    assert [page.status for page in pages] == [503, 200, 503, 200]
    assert large.response.headers["Retry-After"] == "5"
    assert large.fields("#score-form")["rolls"] == ["3,4\n" * 20_000]


def test_a_small_job_that_runs_long_needs_a_large_place(app, all_large_places_taken, monkeypatch):
    monkeypatch.setattr(jobs, "_MAX_QUICK_SECONDS", 0)
    with app.test_request_context(), pytest.raises(waiting.ServerBusy):
        jobs.run(time.sleep, 60)


def test_a_small_job_that_runs_long_continues_if_a_large_place_is_free(app, monkeypatch):
    monkeypatch.setattr(jobs, "_MAX_QUICK_SECONDS", 0)
    with app.test_request_context():
        worker = jobs.run(os.getpid)
        jobs.run(time.sleep, 0.2)
        assert jobs.run(os.getpid) == worker


@pytest.mark.parametrize(
    ("path", "form", "fields", "command"),
    [
        ("/score", "#score-form", {"rolls": "3,4"}, "score"),
        ("/score", "#score-form", {"rolls_file": None}, "score"),
        ("/simulate", "#simulate-form", {"rounds": "9000"}, "simulate"),
        ("/lab/compare", "#lab-form", {}, "lab"),
        ("/lab/compare", "#lab-form", {"do": "replay", "roll_list": "3,4"}, "lab"),
        ("/lab/compare", "#lab-form", {"do": "preview 0", "text": "bet $5 on pass"}, "lab"),
        ("/lab/compare", "#lab-form", {"do": "new", "roll_list_file": None}, "lab"),
        ("/lab/compare", "#lab-form", {"do": "load", "strategy_file": None}, "lab"),
        ("/fairness", "#check-form", {"saved_rolls": "3,4"}, "verify"),
        ("/fairness", "#check-form", {"receipt": "3,4"}, "verify"),
        ("/fairness", "#check-form", {"receipt_file": None}, "verify"),
    ],
)
def test_each_text_and_file_is_processed_in_a_job(out_of_time, path, form, fields, command):
    player = Player(out_of_time)
    player.open(path)
    files = {name: (io.BytesIO(b"3,4"), "a.txt") for name in fields if name.endswith("_file")}
    page = player.submit(form, **fields | files)
    assert f"craps-web {command} has no such limit" in page.alert
    assert all(page.fields(form)[name] == [fields[name]] for name in fields.keys() - {"do", *files})


@pytest.fixture(scope="module")
def out_of_time(own_settings):
    return app_with_time_limit(0)


def test_a_job_stops_when_its_client_disconnects(player):
    disconnected = {"waitress.client_disconnected": lambda: True}
    assert (
        player.client.get("/lab?preset=pass&seed=1", environ_overrides=disconnected).status_code
        == 503
    )


def test_a_workbook_that_unpacks_to_much_text_is_refused_by_its_limit(player):
    player.open("/score")
    page = player.submit("#score-form", rolls_file=(io.BytesIO(costly.wide_row()), "a.xlsx"))
    assert "unpacks to more than 30 MB" in page.alert
