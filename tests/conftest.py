import gc
import os
from types import SimpleNamespace

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from craps_web import create_app
from craps_web.fairness import dice
from craps_web.web.database import database
from tests import databases
from tests.support import SECRET, Player, roll_of

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector from looking through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """No test reads the developer's settings or secret."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CRAPS_")]:
            patch.delenv(name)
        patch.setenv("CRAPS_INSTANCE", str(tmp_path_factory.mktemp("instance")))
        # Each new app would compile the templates again.
        compiled = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": compiled})
        yield


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """Games get the ids 1, 2, 3..., so with a fixed secret their dice are the same in each run."""
    ids = iter(range(1, 10**6))
    monkeypatch.setattr(
        "craps_web.game.dice.token_hex", lambda size: dice.hash_of(str(next(ids)))[:32]
    )


@pytest.fixture
def script(monkeypatch):
    """script("34 11") makes those the first rolls of every game."""
    rolls, derived = [], dice.nth_roll

    def nth_roll(seed, phrase, number):
        return rolls[number - 1] if number <= len(rolls) else derived(seed, phrase, number)

    monkeypatch.setattr(dice, "nth_roll", nth_roll)
    return lambda text: rolls.extend(map(roll_of, text.split()))


@pytest.fixture(scope="session")
def app(own_settings):
    return create_app({"TESTING": True, "SECRET_KEY": SECRET})


@pytest.fixture(params=databases.KINDS)
def database_url(request, tmp_path):
    """An empty database of each kind that is available."""
    with databases.empty(request.param, tmp_path) as url:
        yield url


@pytest.fixture
def make_app(database_url):
    """A function that creates apps, which share the test's database unless given another."""
    apps = []

    def make(**config):
        usual = {"TESTING": True, "SECRET_KEY": SECRET, "DATABASE_URL": database_url}
        apps.append(create_app(usual | config))
        return apps[-1]

    yield make
    for app in apps:
        database(app).close()


@pytest.fixture
def clock(monkeypatch):
    """The clock of the shared tables. It moves only when the test calls clock.wait(seconds)."""
    clock = SimpleNamespace(now=1_800_000_000.0)
    clock.wait = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr("craps_web.web.session.device.now", lambda: clock.now)
    return clock


@pytest.fixture
def player(app):
    return Player(app)
