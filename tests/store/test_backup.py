"""craps-web backup and restore, and what a stop or a deletion leaves on the disk."""

import gzip
import json
import shutil
import signal
import sqlite3
import stat
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from craps_web import create_app
from craps_web.cli import main
from craps_web.web.database import database
from tests import databases, servers
from tests.keeping import entries, keep, listed, new_game, night, open_entry
from tests.sharing import Friend
from tests.store.test_database import EXPORT, moved
from tests.store.test_database import restore as load_released_dump
from tests.support import FIXTURES, Player


class Site:
    """An instance folder, with the app and the commands that its settings give."""

    def __init__(self, folder, **settings):
        self.folder, self.apps = folder, []
        self.env = {"CRAPS_INSTANCE": str(folder)} | settings

    def start(self):
        with pytest.MonkeyPatch.context() as patch:
            for name, value in self.env.items():
                patch.setenv(name, value)
            self.apps.append(create_app({"TESTING": True}))
        return self.apps[-1]

    def run(self, *words, status=0):
        result = CliRunner().invoke(main, [*map(str, words)], env=self.env, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def stop(self):
        for app in self.apps:
            database(app).close()


@pytest.fixture
def make_site(tmp_path):
    sites = []

    def make(name, **settings):
        sites.append(Site(tmp_path / name, **settings))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.backup"


@pytest.fixture
def ann(make_site, file):
    """A player with a saved game, a game in play and a shared table. `file` is their backup."""
    site = make_site("old")
    ann = Friend(site.start())
    night(ann, "33 33")
    new_game(ann, "ours")
    ann.tap("spot field")
    ann.host("Ann 🎲").throw("22")
    assert "1 logbook, 1 entry, 1 shared table" in site.run("backup", file)
    ann.site = site
    return ann


def assert_all_is_back(ann, site):
    moved(ann, site.start())
    assert listed(ann) == [2]
    assert ann.open("/table")["#on-table"]["data-cents"] == "1000"
    assert (ann.funds, ann.page.point) == ({"Ann 🎲": 1000}, "4")


def test_a_running_site_moves_to_an_empty_machine_and_back(ann, file, make_site, database_url):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    new = make_site("new", CRAPS_DATABASE_URL=database_url)
    new.run("restore", file)
    assert_all_is_back(ann, new)
    assert stat.S_IMODE((new.folder / "secret_key").stat().st_mode) == 0o600
    new.run("backup", file)
    (third := make_site("third")).run("restore", file)
    assert [path.name for path in sorted(third.folder.iterdir())] == ["craps.db", "secret_key"]
    assert_all_is_back(ann, third)


def test_data_is_replaced_only_when_asked_and_no_game_is_lost(ann, file, make_site, database_url):
    site = make_site("new", CRAPS_DATABASE_URL=database_url)
    bo = Player(site.start())
    night(bo, "11")
    new_game(bo)
    bo.tap("spot pass")
    assert "--replace" in site.run("restore", file, status=2)
    assert listed(bo) == [1]
    # This is how a host goes back to the release before an upgrade.
    databases.execute(database_url, "UPDATE alembic_version SET version_num = '99'")
    site.run("restore", file, "--replace")
    assert_all_is_back(ann, site)
    assert moved(bo, site.start()).open("/table")["#on-table"]["data-cents"] == "1000"


def test_a_secret_in_the_settings_stays_and_the_restored_one_is_accepted(ann, file, make_site):
    site = make_site("new", CRAPS_SECRET_KEY="from the settings")
    site.run("restore", file)
    assert_all_is_back(ann, site)
    assert site.apps[0].secret_key == "from the settings"
    site.run("backup", file)
    (third := make_site("third")).run("restore", file)
    assert third.start().config["SECRET_KEY_FALLBACKS"] == [ann.site.apps[0].secret_key]


def test_a_damaged_database_is_set_aside(ann, file, make_site):
    site = make_site("new")
    site.folder.mkdir()
    (site.folder / "secret_key").touch()
    (site.folder / "craps.db").write_bytes(b"not a database" * 100)
    assert "--replace" in site.run("restore", file, status=2)
    site.run("restore", file, "--replace")
    assert_all_is_back(ann, site)
    assert [path.stat().st_size for path in site.folder.glob("*.damaged-*")] == [1400]


def test_if_the_secret_cannot_be_stored_nothing_is_restored(ann, file, make_site, database_url):
    site = make_site(f"{file.name}/inside a file", CRAPS_DATABASE_URL=database_url)
    assert "Nothing was restored" in site.run("restore", file, status=2)
    assert "1 entry" in make_site("new", CRAPS_DATABASE_URL=database_url).run("restore", file)


def test_a_bad_backup_is_refused_and_changes_nothing(ann, file):
    whole = file.read_bytes()
    newer = gzip.decompress(whole).replace(b'"version":1', b'"version":2', 1)
    twice = gzip.decompress(whole) + gzip.decompress(whole).splitlines()[-1]
    for data, cause in (
        (whole[:-5], "cut short"),
        (whole[:-8] + bytes(4) + whole[-4:], "damaged"),
        (b"", "not a backup"),
        (EXPORT.read_bytes(), "not a backup"),
        (gzip.compress(newer), "newer release"),
        (gzip.compress(twice), "damaged"),
    ):
        file.write_bytes(data)
        assert cause in ann.site.run("restore", file, "--replace", status=2)
    assert_all_is_back(ann, ann.site)


def test_a_backup_overwrites_no_other_file_and_needs_a_site(ann, file, make_site):
    assert "not a backup" in ann.site.run("backup", ann.site.folder / "craps.db", status=2)
    assert "does not exist" in ann.site.run("backup", file.parent / "no" / "file", status=2)
    before = file.read_bytes()
    assert "no site has run" in make_site("typo").run("backup", file, status=2)
    lost = make_site("lost", CRAPS_SECRET_KEY="a secret, but no database")
    assert "another database" in lost.run("backup", file, status=2)
    down = make_site("old", CRAPS_DATABASE_URL=f"sqlite:///{file}")
    assert "damaged" in down.run("backup", file.with_name("second"), status=2)
    assert (file.read_bytes(), sorted(path.name for path in file.parent.iterdir())) == (
        before,
        ["old", file.name],
    )


def test_a_site_that_has_only_solo_games_is_backed_up_without_a_database(make_site, file):
    old, new = make_site("old"), make_site("new")
    secret = old.start().secret_key
    old.run("backup", file)
    new.run("restore", file)
    assert (new.start().secret_key, (old.folder / "craps.db").exists()) == (secret, False)


def test_an_older_database_is_backed_up_as_it_is_and_upgraded_when_restored(
    make_site, file, database_url
):
    load_released_dump(database_url, 1)
    make_site("old", CRAPS_DATABASE_URL=database_url, CRAPS_SECRET_KEY="s").run("backup", file)
    assert databases.execute(database_url, "SELECT * FROM alembic_version") == [("1",)]
    (new := make_site("new")).run("restore", file)
    player = Player(new.start())
    player.client.set_cookie("craps_key", f"new.{'0' * 40}")
    assert player.open("/logbook")["#lifetime"]["data-cents"] == "-1000"


def test_a_backup_of_version_1_opens_whole(make_site, database_url, clock):
    site = make_site("new", CRAPS_DATABASE_URL=database_url)
    site.run("restore", FIXTURES / "backup-1.gz")
    ann = Friend(app := site.start())
    ann.path = "/t/CRP3479X"
    ann.client.set_cookie("craps_seat", "1" * 40)
    ann.client.set_cookie("craps_key", f"new.{'0' * 40}")
    assert (app.secret_key, app.config["SECRET_KEY_FALLBACKS"]) == ("the secret", ["an old one"])
    assert entries(ann) == json.loads(EXPORT.read_bytes())["entries"]
    assert (list(ann.funds), ann.page.point) == (["Ann"], "4")


def test_a_copy_made_by_sqlite_can_be_restored(ann, make_site, tmp_path):
    with (
        closing(sqlite3.connect(ann.site.folder / "craps.db")) as source,
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
    ):
        source.backup(copy)
    site = make_site("new")
    assert "no secret" in site.run("restore", tmp_path / "copy.db")
    shutil.copy(ann.site.folder / "secret_key", site.folder)
    assert_all_is_back(ann, site)


def test_what_a_player_deletes_or_rewrites_is_gone_from_the_disk(make_site):
    site = make_site("site")
    player = Player(site.start())

    def on_disk():
        data = b"".join(path.read_bytes() for path in site.folder.iterdir())
        return {word for word in ("Aardvark", "Badger", "Caribou") if word.encode() in data}

    keep(player, "3,4\n2,2", label="Aardvark")
    open_entry(player)
    player.submit("#entry-form", do="save", label="Badger")
    assert on_disk() == {"Badger"}
    player.submit("#delete-form", do="delete")
    assert on_disk() == set()
    keep(player, "5,5\n1,2", label="Caribou")
    # A backup is reading during this deletion, so the next write erases the text.
    with database(site.apps[0]).connection() as backup:
        backup.exec_driver_sql("BEGIN")
        backup.exec_driver_sql("SELECT * FROM entries").all()
        player.client.post("/logbook/delete", data=player.page.fields("#import-form"))
        assert on_disk() == {"Caribou"}
    night(player, "11")
    assert on_disk() == set()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(
    ("command", "name"), [("craps-web serve", "SIGTERM"), ("flask --app craps_web run", "SIGHUP")]
)
def test_a_stopped_server_leaves_one_whole_file(command, name, tmp_path):
    port = servers.free_port()
    words = [*command.split(), "--port", str(port)]
    with servers.running(words, port, CRAPS_INSTANCE=str(tmp_path)) as server:
        client = servers.Client(lambda: HTTPConnection("127.0.0.1", port))
        client.open("/friends")
        client.submit("/friends", name="Ann", dice="ours", pace="0")
        server.send_signal(getattr(signal, name))
        assert server.wait() == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["craps.db", "secret_key"]
    url = f"sqlite:///{tmp_path / 'craps.db'}"
    assert databases.execute(url, "SELECT count(*) FROM seats") == [(1,)]
