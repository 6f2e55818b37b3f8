"""PostgreSQL as hosting providers offer it. These tests need TEST_POSTGRES_URL and PgBouncer."""

import os
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from secrets import token_hex
from threading import Event, Thread

import pytest
import sqlalchemy

from craps_web import create_app
from craps_web.store import postgresql
from craps_web.store.errors import DatabaseUnavailable
from craps_web.web.database import database
from craps_web.web.hosting.settings import SettingsError
from tests import databases, servers
from tests.keeping import keep, listed, night
from tests.sharing import table_of
from tests.support import SECRET, Player

pytestmark = pytest.mark.skipif(not databases.POSTGRES, reason="TEST_POSTGRES_URL is not set")


@pytest.fixture
def url(tmp_path):
    with databases.empty("postgresql", tmp_path) as url:
        yield sqlalchemy.make_url(url)


@pytest.fixture
def app_on(url):
    apps = []

    def make(address):
        config = {"TESTING": True, "SECRET_KEY": SECRET, "DATABASE_URL": str(address)}
        apps.append(create_app(config))
        return apps[-1]

    yield make
    for app in apps:
        if "database" in app.extensions:
            database(app).close()


def test_behind_pgbouncer_in_transaction_mode(url, app_on, tmp_path):
    port = servers.free_port()
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n{url.database} = host={url.host} port={url.port} user={url.username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
    )
    program = shutil.which("pgbouncer", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    # PgBouncer refuses to run as root.
    user = [] if os.geteuid() else ["--user", "nobody"]
    with servers.running([program, *user, tmp_path / "pgbouncer.ini"], port):
        # Two servers share the pooler's one connection.
        for _ in range(2):
            ann, _ = table_of(app_on(url.set(port=port)))
            ann.do("spot pass")
            ann.throw("22 11 11 11 11 22")
            assert ann.funds == {"Ann": 1010, "Bo": 1000}
        with database(ann.client.application).connection() as connection:
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "0"


@pytest.mark.parametrize(("encoding", "holds_emoji"), [("SQL_ASCII", True), ("WIN1252", False)])
def test_a_database_that_is_not_in_utf_8(encoding, holds_emoji, url, app_on):
    databases.execute(databases.POSTGRES, f"DROP DATABASE {url.database}")
    options = f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
    databases.execute(databases.POSTGRES, f"CREATE DATABASE {url.database} {options}")
    player = Player(app_on(url))
    assert "Zoë" in keep(player, "3,4\n2,2", label="Zoë").text("#games")
    page = keep(player, "5,5\n1,2\n6,6", label="🎲")
    assert "🎲" in page.text("#games") if holds_emoji else "not in UTF-8" in page.alert


def test_the_second_of_two_hosts_is_used_if_the_first_is_down(url, app_on):
    hosts = f"127.0.0.1:{servers.free_port()},{url.host}:{url.port}"
    player = Player(app_on(f"{url.drivername}://{url.username}:a,b/c@{hosts}/{url.database}"))
    night(player, "11")
    assert listed(player) == [1]


def test_each_mistake_in_the_setup_is_named(url, app_on):
    def cause(address):
        page = Player(app_on(address)).open("/logbook")
        assert page.status == 503
        return page.alert

    user = url.set(username=f"craps_{token_hex(6)}")
    assert "user name or password" in cause(user)
    assert "does not exist" in cause(url.set(database="no_such_thing"))
    assert "cannot be reached" in cause(url.set(port=servers.free_port()))
    with pytest.raises(SettingsError, match="database_url"):
        app_on(f"{url.drivername}://{url.host}:port/craps")
    assert "encryption" in cause(f"{url}?sslmode=require")
    assert "database_url" in cause(f"{url}?sslmoed=require")
    databases.execute(url, f"CREATE USER {user.username}; REVOKE ALL ON SCHEMA public FROM public")
    try:
        assert "no permission" in cause(user)
        databases.execute(url, f"REVOKE CONNECT ON DATABASE {url.database} FROM public")
        assert "no permission" in cause(user)
    finally:
        databases.execute(url, f"DROP USER {user.username}")


@contextmanager
def relay(url):
    """Give a URL that leads through a relay, and an event. While it is clear, nothing passes."""
    is_passing = Event()
    is_passing.set()

    def forward(source, target):
        with source, suppress(OSError):
            while (data := source.recv(65536)) and is_passing.wait():
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def accept(listener):
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection((url.host, url.port))
                for pair in (ends, ends[::-1]):
                    Thread(target=forward, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=accept, args=(listener,), daemon=True).start()
        try:
            yield url.set(port=listener.getsockname()[1]), is_passing
        finally:
            is_passing.set()
            listener.shutdown(socket.SHUT_RDWR)


def test_once_a_host_is_silent_no_request_waits_for_it_and_it_is_found_again(url, app_on):
    with relay(url) as (relayed, is_passing):
        player = Player(app := app_on(relayed))
        night(player, "11")
        is_passing.clear()
        assert "does not answer" in player.open("/logbook").alert
        attempts = []
        sqlalchemy.event.listen(database(app).engine, "engine_connect", attempts.append)
        assert "#unfiled" in night(player, "33 33")
        assert ("does not answer" in player.open("/logbook").alert, attempts) == (True, [])
        is_passing.set()
        for _ in range(200):
            if player.open("/logbook").status == 200:
                break
            time.sleep(0.05)
        assert listed(player) == [2, 1]


def test_few_threads_wait_in_a_transaction_and_not_for_ever(url, app_on, monkeypatch):
    monkeypatch.setattr(postgresql, "_MAX_THREADS", 1)
    with relay(url) as (relayed, is_passing), ThreadPoolExecutor(1) as pool:
        db = database(app_on(relayed))
        with db.reading():
            monkeypatch.setattr(postgresql, "_TRANSACTION_SECONDS", 1)

        def read():
            with db.reading():
                pass

        def go_silent_in_a_transaction():
            with db.reading() as connection:
                is_passing.clear()
                assert "too busy" in str(pool.submit(read).exception())
                connection.exec_driver_sql("SELECT 1")

        with pytest.raises(DatabaseUnavailable, match="cannot be reached"):
            go_silent_in_a_transaction()
        is_passing.set()
        read()
