"""Races, failures, limits and upgrades of the store, on each kind of database."""

import json
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace

from craps_web import create_app
from craps_web.logbook.exchange import decode_entry, read_export
from craps_web.store import schema
from craps_web.store.errors import StorageFull
from craps_web.store.logbooks import Logbooks
from craps_web.web.database import database
from craps_web.web.hosting.settings import SettingsError, read_settings
from tests import databases, servers
from tests.keeping import downloaded, entries, leave, listed, new_game, night, open_entry, throw
from tests.logbook.test_autosave import nearly_full, sit_down
from tests.sharing import Friend
from tests.support import FIXTURES, ROOT, SECRET, Page, Player

EXPORT = FIXTURES / "logbook-export-1.json"
ENTRY = decode_entry(read_export(EXPORT.read_bytes())[0].json)
SCRIPT = f"""
import os, resource, signal, sys
from pathlib import Path
import alembic.command, sqlalchemy
from craps_web.logbook.exchange import read_export
from craps_web.store.database import Database
from craps_web.store.logbooks import Logbooks
logbooks = Logbooks(database := Database(sys.argv[1], 1 << 30))
entries = read_export(Path({str(EXPORT)!r}).read_bytes())
"""


def process(url, code, **options):
    command = [sys.executable, "-c", SCRIPT + code, url]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, **options)


@pytest.fixture
def logbooks(make_app):
    return Logbooks(database(make_app()))


def moved(player, app):
    """Send the player's later requests to another server, and return the player."""
    player.client.application = app
    return player


def test_the_migrations_make_the_schema(make_app):
    with database(make_app()).reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_four_workers_start_on_an_empty_database(database_url, logbooks):
    code = "print(flush=True); input(); print(logbooks.add(logbooks.create('key'), entries))"
    workers = [process(database_url, code, stdin=subprocess.PIPE) for _ in range(4)]
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        print(file=worker.stdin, flush=True)
    added = sorted(worker.communicate()[0].strip() for worker in workers)
    assert added == ["0", "0", "0", str(logbooks.overview(logbooks.create("key")).entries)]


def test_saves_that_race_are_all_kept_and_the_latest_turn_stands(make_app, logbooks):
    logbook_id, others = logbooks.create("key"), Logbooks(database(make_app()))
    saves = [replace(ENTRY, part=part, turn=turn) for turn in (2, 3, 1) for part in range(8)]
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda n: (logbooks, others)[n % 3 % 2].save_game(logbook_id, saves[n]), range(24)
            )
        )
    assert [decode_entry(json).turn for json in logbooks.all_json(logbook_id)] == [3] * 8
    assert logbooks.overview(logbook_id).entries == 8


def test_a_process_that_is_killed_in_a_write_leaves_no_half(database_url, logbooks):
    logbooks.save_game(logbook_id := logbooks.create("key"), replace(ENTRY, id="0" * 32))
    code = """
logbook_id = logbooks.create('key')
sqlalchemy.event.listen(database.engine, 'commit', lambda _: os.kill(os.getpid(), signal.SIGKILL))
logbooks.add(logbook_id, entries)
"""
    with process(database_url, code) as killed:
        assert killed.wait() == -signal.SIGKILL
    assert (len(logbooks.all_json(logbook_id)), logbooks.overview(logbook_id).entries) == (1, 1)
    assert logbooks.save_game(logbook_id, ENTRY).entries == 2


def test_a_full_disk_refuses_a_write_and_harms_nothing(tmp_path):
    url = f"sqlite:///{tmp_path / 'craps.db'}"
    code = """
logbook_id = logbooks.create('key')
logbooks.add(logbook_id, entries[:1])
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
try:
    logbooks.add(logbook_id, entries)
except ValueError as error:
    print(error)
resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
print(logbooks.overview(logbook_id).entries, logbooks.add(logbook_id, entries) == len(entries) - 1)
"""
    with process(url, code, stderr=subprocess.DEVNULL) as child:
        refusal, after = child.communicate()[0].splitlines()
    assert ("disk is full" in refusal, after) == (True, "1 True")


def test_with_a_read_only_database_play_goes_on_and_no_game_is_dropped(database_url, make_app):
    player, sound = Player(make_app()), make_app()
    night(player, "11")
    moved(player, make_app(DATABASE_URL=databases.read_only(database_url)))
    new_game(player)
    assert "could not be saved" in throw(player, "22 34").text("#unfiled")
    throw(player, "33")
    assert "/fairness/rolls.txt" in str(leave(player)["#unfiled"])
    question = player.submit("#new-game-form")
    assert (question.status, "read-only" in question.alert) == (409, True)
    assert player.open(question["a[download]"]["href"]).response.text.endswith("2,2\n3,4\n3,3\n")
    assert (listed(player), "#unfiled" in player.page) == ([1], True)
    assert "#table-form" in moved(player, sound).submit("#unfiled-form", question)
    assert listed(player) == [3, 1]


def test_with_no_database_a_player_may_choose_to_go_on(tmp_path):
    (tmp_path / "file").touch()
    url = f"sqlite:///{tmp_path / 'file' / 'craps.db'}"
    player = Player(create_app({"TESTING": True, "SECRET_KEY": SECRET, "DATABASE_URL": url}))
    sit_down(player, nearly_full())
    page = throw(player, "55")
    assert "#unfiled" in page
    fields = page.fields("#table-form") | {"do": "throw 1 3"}
    headers = {"Prefer": "return=representation"}
    refused = Page(player.client.post("/table", data=fields, headers=headers))
    assert (refused.status, refused.point, "could not be saved" in refused.alert) == (
        422,
        "4",
        True,
    )
    assert player.open("/logbook").status == 503
    player.open("/table/figures")
    player.submit("#log-form")
    player.submit("#unfiled-form", unfiled="drop")
    assert throw(player, "13").point == ""
    assert {player.open(path).status for path in ("/score?example=1", "/lab", "/learn")} == {200}


def test_a_newer_schema_is_refused_and_left_alone(database_url, make_app):
    running = Player(make_app())
    night(running, "11")
    databases.execute(database_url, "UPDATE alembic_version SET version_num = '99'")
    for player in (running, Player(make_app())):
        assert "#unfiled" in night(player, "33 33")
        assert "newer release" in player.open("/logbook").alert
    assert databases.execute(
        database_url, "SELECT version_num, rolls FROM alembic_version, entries"
    ) == [("99", 1)]


def test_an_instance_with_another_database_names_the_cause_and_keeps_the_key(make_app, tmp_path):
    first, second = make_app(), make_app(DATABASE_URL=f"sqlite:///{tmp_path / 'other.db'}")
    night(player := Player(first), "11")
    assert "#unfiled" in night(moved(player, second), "33 33")
    page = player.open("/logbook")
    assert ("another database" in page.alert, "#games" in page) == (True, False)
    player.submit("#here-form")
    assert (listed(player), listed(moved(player, first))) == ([2], [2, 1])


def test_limits_refuse_growth_and_never_a_deletion(make_app, monkeypatch):
    player = Player(make_app())
    night(player, "11")
    moved(player, make_app(DATABASE_GIGABYTES=1e-7))
    assert "#unfiled" in night(player, "33 33")
    open_entry(player)
    assert "size that its host allows" in player.submit("#entry-form", do="save", note="x").alert
    player.submit("#delete-form", do="delete")
    assert listed(player) == []
    monkeypatch.setattr("craps_web.store.logbooks.MAX_ENTRIES", 1)
    logbooks = Logbooks(database(make_app()))
    with pytest.raises(StorageFull, match="holds 1 entries"):
        logbooks.add(logbook_id := logbooks.create("key"), read_export(EXPORT.read_bytes()))
    assert logbooks.all_json(logbook_id) == []


def test_large_sums_and_any_letters_are_kept(logbooks):
    entry = replace(ENTRY, money=replace(ENTRY.money, net=10**13), label="🎲 Zoë")
    logbooks.save_game(logbook_id := logbooks.create("key"), entry)
    assert logbooks.entry(logbook_id, (entry.id, entry.part)) == entry
    assert logbooks.overview(logbook_id, "🎲 Zoë").results[entry.dice].records["best"].net == 10**13


def restore(database_url, version):
    kind = database_url.partition(":")[0].partition("+")[0]
    for statement in (FIXTURES / f"database-{version}-{kind}.sql").read_text("utf-8").split(";\n"):
        databases.execute(database_url, statement.replace("%", "%%" if kind != "sqlite" else "%"))


def test_a_table_of_the_second_schema_plays_on(database_url, make_app, clock):
    restore(database_url, 2)
    app = make_app()
    ann, zoe = Friend(app), Friend(app)
    for friend, digit in ((ann, "1"), (zoe, "2")):
        friend.path = "/t/CRP3479X"
        friend.client.set_cookie("craps_seat", digit * 40)
        friend.client.set_cookie("craps_key", f"new.{digit * 40}")
    assert (zoe.look().text("#on-table"), "#strategy" in zoe.page) == ("$20", True)
    ann.do("unthrow")
    ann.throw("13")
    assert ann.funds == {"Ann": 1010, "Zoë": 1020}
    ann.tool("close")
    assert downloaded(zoe) == ["2,2", "1,3"]


def test_the_first_schema_opens_whole(database_url, make_app):
    restore(database_url, 1)
    player = Player(make_app())
    player.client.set_cookie("craps_key", f"new.{'0' * 40}")
    assert entries(player) == json.loads(EXPORT.read_bytes())["entries"]
    night(player, "33 33")
    assert len(listed(player)) == len(read_export(EXPORT.read_bytes())) + 1


def test_an_upgrade_works_out_a_stored_overview_again_and_stores_it(database_url, make_app):
    restore(database_url, 1)
    player = Player(make_app())
    player.client.set_cookie("craps_key", f"new.{'0' * 40}")
    assert player.open("/logbook")["#lifetime"]["data-cents"] == "-1000"
    assert databases.execute(database_url, "SELECT count(overview) FROM logbooks") == [(1,)]
    assert player.open("/logbook?dice=ours")["#lifetime"]["data-cents"] == "8400"


def test_the_third_schema_opens_whole_and_its_table_plays_on(database_url, make_app, clock):
    restore(database_url, 3)
    ann = Friend(make_app())
    ann.path = "/t/CRP3479X"
    ann.client.set_cookie("craps_seat", "1" * 40)
    ann.client.set_cookie("craps_key", f"new.{'0' * 40}")
    assert entries(ann) == json.loads(EXPORT.read_bytes())["entries"]
    assert ann.open("/logbook?dice=ours")["#lifetime"]["data-cents"] == "8400"
    clock.wait(3 * 24 * 60 * 60)
    ann.throw("13")
    ann.tool("close")
    assert (entries(ann)[-1]["day"], entries(ann)[-1]["rolls"]) == ("2027-01-14", "2-2 1-3")


def with_unknown_keys(record):
    return record | {"from_a_later_release": [1]}


def test_unknown_keys_in_stored_entries_and_overviews_are_ignored(database_url, make_app):
    logbooks = Logbooks(db := database(make_app()))
    logbooks.add(logbook_id := logbooks.create("key"), read_export(EXPORT.read_bytes()))
    expected = logbooks.overview(logbook_id), logbooks.entry(logbook_id, (ENTRY.id, ENTRY.part))
    ((text,),) = databases.execute(database_url, "SELECT overview FROM logbooks")
    overview = with_unknown_keys(json.loads(text))
    results = overview["results"]["ours"] = with_unknown_keys(overview["results"]["ours"])
    results["money"][0] = with_unknown_keys(results["money"][0])
    results["records"]["best"] = with_unknown_keys(results["records"]["best"])
    entry = with_unknown_keys(json.loads(EXPORT.read_bytes())["entries"][0])
    for key in ("house", "money", "seed", "strategy"):
        entry[key] = with_unknown_keys(entry[key])
    with db.writing() as connection:
        connection.execute(schema.logbooks.update().values(overview=json.dumps(overview)))
        update = schema.entries.update().where(schema.entries.c.id == ENTRY.id)
        connection.execute(update.values(json=json.dumps(entry)))
    assert (
        logbooks.overview(logbook_id),
        logbooks.entry(logbook_id, (ENTRY.id, ENTRY.part)),
    ) == expected


def test_the_default_database_is_private_and_holds_no_key(tmp_path, monkeypatch):
    monkeypatch.setenv("CRAPS_INSTANCE", str(tmp_path))
    player = Player(app := create_app({"TESTING": True}))
    player.open("/")
    assert not list(tmp_path.glob("craps.db*"))
    night(player, "11")
    files, cookie = list(tmp_path.glob("craps.db*")), player.client.get_cookie("craps_key")
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    database(app).close()
    assert cookie.value[-40:].encode() not in (tmp_path / "craps.db").read_bytes()
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")


@pytest.mark.parametrize("given", ["postgres://u:p@h/craps", "postgresql://u:p@h/craps"])
def test_the_addresses_that_hosts_hand_out_are_taken(given, tmp_path, monkeypatch):
    monkeypatch.setenv("CRAPS_DATABASE_URL", given)
    assert read_settings(tmp_path)["DATABASE_URL"] == "postgresql+psycopg://u:p@h/craps"
    monkeypatch.setenv("CRAPS_DATABASE_URL", given.replace("postgres", "my"))
    with pytest.raises(SettingsError, match=r"database_url .* an address such as"):
        read_settings(tmp_path)


if databases.POSTGRES:

    def test_postgresql_is_restarted_under_a_running_app():
        def postgres(*words):
            return subprocess.check_output([ROOT / ".ci/postgres", *words], text=True).strip()

        cluster, port = postgres("create"), str(servers.free_port())
        url = f"postgresql+psycopg://postgres@127.0.0.1:{port}"
        player = Player(
            app := create_app({"TESTING": True, "SECRET_KEY": SECRET, "DATABASE_URL": url})
        )
        postgres("start", cluster, port)
        try:
            night(player, "11")
            postgres("stop", cluster)
            postgres("start", cluster, port)
            assert "#saved-entry" in night(player, "33 33")
            postgres("stop", cluster)
            assert "#unfiled" in night(player, "44 55 44")
            postgres("start", cluster, port)
            assert (listed(player), downloaded(player)) == ([3, 2, 1], ["4,4", "5,5", "4,4"])
        finally:
            database(app).close()
            postgres("stop", cluster)
            shutil.rmtree(cluster)
