"""The limits on jobs: time, memory, and how many may run at once."""

import io
import os
import re
import sys
import time
from contextlib import ExitStack

import pytest

from craps_web import Craps, create_app
from craps_web.errors import Refusal
from craps_web.rolls.errors import Unsettled
from craps_web.web.hosting import jobs
from tests import costly
from tests.support import SECRET, Player, read


def app_with_time_limit(seconds):
    return create_app({"SECRET_KEY": SECRET, "JOB_SECONDS": seconds})


@pytest.fixture
def all_large_slots_taken(app):
    """Hold every slot for a large job."""
    with app.test_request_context(), ExitStack() as slots:
        for _ in range(app.config["LARGE_JOBS"]):
            jobs.acquire_slot(slots, is_large=True)
        taken = slots.pop_all()
    with taken:
        yield


def test_work_that_never_checks_the_time_is_killed(app):
    with app.test_request_context():
        worker = jobs.run(os.getpid)
    with (
        app_with_time_limit(0.2).test_request_context("/score"),
        pytest.raises(Refusal, match=r"0\.2 seconds"),
    ):
        jobs.run(re.fullmatch, "(a+)+b", "a" * 60)
    with app.test_request_context():
        assert os.getpid() != jobs.run(os.getpid) != worker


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
    player, all_large_slots_taken
):
    player.open("/score")
    large = player.submit("#score-form", rolls="3,4\n" * 20_000)
    small = player.submit("#score-form", rolls="3,4")
    pages = large, small, player.open("/lab?preset=pass"), player.open("/table")
    assert [page.status for page in pages] == [503, 200, 503, 200]
    assert large.response.headers["Retry-After"] == "5"
    assert large.fields("#score-form")["rolls"] == ["3,4\n" * 20_000]


def test_a_small_job_that_runs_long_needs_a_large_slot(app, all_large_slots_taken, monkeypatch):
    monkeypatch.setattr(jobs, "_MAX_QUICK_SECONDS", 0)
    with app.test_request_context(), pytest.raises(jobs.ServerBusy):
        jobs.run(time.sleep, 60)


def test_a_small_job_that_runs_long_continues_if_a_large_slot_is_free(app, monkeypatch):
    monkeypatch.setattr(jobs, "_MAX_QUICK_SECONDS", 0)
    with app.test_request_context():
        assert jobs.run(time.sleep, 0.25) is None


@pytest.mark.parametrize(
    ("path", "form", "fields", "command"),
    [
        ("/score", "#score-form", {"rolls": "3,4"}, "score"),
        ("/score", "#score-form", {"rolls_file": None}, "score"),
        ("/simulate", "#simulate-form", {"rounds": "9000"}, "simulate"),
        ("/lab", "#lab-form", {}, "lab"),
        ("/lab", "#lab-form", {"do": "replay", "roll_list": "3,4"}, "lab"),
        ("/lab", "#lab-form", {"do": "preview 0", "text": "bet $5 on pass"}, "lab"),
        ("/lab", "#lab-form", {"do": "new", "roll_list_file": None}, "lab"),
        ("/lab", "#lab-form", {"do": "load", "strategy_file": None}, "lab"),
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
        == 422
    )


def test_a_workbook_that_unpacks_to_much_text_is_refused_by_its_limit(player):
    player.open("/score")
    page = player.submit("#score-form", rolls_file=(io.BytesIO(costly.wide_row()), "a.xlsx"))
    assert "unpacks to more than 30 MB" in page.alert
