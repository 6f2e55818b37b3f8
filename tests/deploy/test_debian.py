"""Runs the Debian recipe of docs/hosting.md as it is written, in a throwaway machine."""

import ssl
from http.client import HTTPSConnection

import pytest

from tests.deploy.machine import REPOSITORY, throwaway_machine
from tests.deploy.recipes import code_blocks, play_a_roll, recipe, save_a_list
from tests.servers import Client

#: Caddy signs its own certificate for a name under .localhost, and asks nobody else for one.
DOMAIN = "craps.localhost"
AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with throwaway_machine(tmp_path_factory.mktemp("machine")) as machine:
        machine.run(f"install {REPOSITORY}/tests/deploy/systemctl.py /usr/local/sbin/systemctl")
        _, commands = code_blocks("Install")
        machine.run(commands, online=True, DOMAIN=DOMAIN, REPOSITORY=REPOSITORY)
        machine.run(recipe("Start"))
        check(machine)
        yield machine


def check(server):
    """Run the recipe's check, which waits until the site is up."""
    output = server.run(recipe("Check"), DOMAIN=DOMAIN, CURL_CA_BUNDLE=AUTHORITY, no_proxy="*")
    assert output.startswith("ok\n")
    assert output.endswith(".backup\n")


def visitor(server, address="127.0.0.1"):
    trust = ssl.create_default_context(cadata=server.run(f"cat {AUTHORITY}"))

    def connect():
        connection = HTTPSConnection(DOMAIN, context=trust)
        connection.sock = trust.wrap_socket(server.connect(443, address), server_hostname=DOMAIN)
        return connection

    return Client(connect)


def backups(server):
    return server.run("ls -d /var/backups/craps/*").split()


def test_the_units_are_valid_and_enabled(server):
    units = "craps.service craps-backup.service craps-backup.timer caddy.service"
    # An unknown key is only a warning, so the output must be empty too.
    assert server.run(f"systemd-analyze verify {units} 2>&1") == ""
    enabled = server.run("systemctl is-enabled craps craps-backup.timer caddy")
    assert enabled.split() == ["enabled"] * 3


def test_only_caddy_can_be_reached_and_only_https_is_served(server):
    listening = {line.split()[3] for line in server.run("ss -Hltn").splitlines()}
    assert listening == {"127.0.0.1:8000", "*:80", "*:443"}
    redirect = server.run(f"curl -s -w '%{{redirect_url}}' http://{DOMAIN}/table", no_proxy="*")
    assert redirect == f"https://{DOMAIN}/table"
    ann = visitor(server)
    ann.open("/friends")
    assert "Secure" in ann.response.getheader("Set-Cookie")
    assert ann.response.getheader("Strict-Transport-Security")
    ann.submit("/friends", name="Ann", dice="own", pace="0")
    assert f'href="https://{DOMAIN}/t/' in ann.open(ann.find(r'"(/t/\w+/invite)"')[0])


def test_a_forged_header_does_not_escape_a_limit_or_use_up_that_of_another_visitor(server):
    def open_table(client, claimed_address):
        fields = client.hidden_fields() | {"name": "Ann", "dice": "own", "pace": "0"}
        client.request("POST", "/friends", fields, **{"X-Forwarded-For": claimed_address})
        return client.response.status

    greedy, other = visitor(server, "127.0.0.2"), visitor(server, "127.0.0.3")
    for client in (greedy, other):
        client.open("/friends")
    assert 429 in (open_table(greedy, f"127.0.1.{number}") for number in range(200))
    assert open_table(other, "127.0.0.2") == 303


def test_a_destroyed_site_is_restored_from_the_copied_backup(server):
    ann = visitor(server)
    play_a_roll(ann)
    save_a_list(ann)

    def logbook_and_game():
        ann.open("/")
        return ann.bankroll, ann.find("You rolled.*"), ann.open("/logbook/list.csv")

    before = logbook_and_game()
    server.run("systemctl start craps-backup")
    copy = backups(server)[-1].replace("/var/backups/craps", "/tmp/craps-backups")
    # In place of SSH, this drops "-l root HOST" and runs the remote command here.
    ssh = "sh -c 'shift 3; exec \"$@\"' ssh"
    server.run(
        "cd /tmp\n" + recipe("Copy the backups off the server"), DOMAIN=DOMAIN, RSYNC_RSH=ssh
    )

    destroy = "systemctl stop craps; rm -r /var/lib/craps /var/backups/craps/*"
    server.run(destroy)
    server.run(recipe("Restore"), BACKUP=copy)
    check(server)
    assert logbook_and_game() == before

    # A server that has started again meanwhile has a secret of its own.
    server.run(f"{destroy}; systemctl start craps")
    check(server)
    server.run(recipe("Restore"), BACKUP=copy)
    check(server)
    assert logbook_and_game() == before


def test_old_backups_are_deleted_only_after_a_good_one(server):
    old, recent = "/var/backups/craps/craps-old.backup", "/var/backups/craps/craps-recent.backup"
    server.run(f"touch -d '15 days ago' {old}; touch -d '13 days ago' {recent}")
    server.run(
        "echo CRAPS_LARGE_JOBS=many >> /etc/craps.env\n"
        "systemctl start craps-backup || true\n"
        "sed -i '$d' /etc/craps.env"
    )
    assert old in backups(server)
    server.run("systemctl start craps-backup")
    assert {old, recent} & set(backups(server)) == {recent}


def test_an_update_serves_the_new_code_and_keeps_the_game(server):
    ann = visitor(server)
    play_a_roll(ann)
    bankroll = ann.bankroll
    server.run(
        f"cd {REPOSITORY}; echo new > static/new.txt; git add static\n"
        "git commit --no-gpg-sign --message 'A new release'"
    )
    server.run(recipe("Update"), online=True)
    check(server)
    assert ann.open("/static/new.txt") == "new\n"
    ann.open("/")
    assert (ann.bankroll, len(ann.find("data-face"))) == (bankroll, 2)
