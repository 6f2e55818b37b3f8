"""Runs the recipes of docs/hosting.md for other servers and proxies, on free loopback ports."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPSConnection

import pytest

from craps_web.web.hosting.jobs import max_threads_held
from tests import servers
from tests.deploy.recipes import DOCS, play_a_roll, recipe

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The recipes are for a Unix shell.")


@pytest.fixture
def serve(tmp_path):
    """Runs a one-line recipe on another port, and returns that port."""
    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("w"))

        def run(line, **settings):
            port = servers.free_port()
            command = ["sh", "-c", "exec env " + re.sub(r"\b800\d\b", str(port), line)]
            settings |= {"CRAPS_INSTANCE": str(tmp_path / "instance")}
            stack.enter_context(servers.running(command, port, log=log, cwd=tmp_path, **settings))
            return port

        yield run


def client_of(port):
    return servers.Client(lambda: HTTPConnection("127.0.0.1", port))


@pytest.mark.parametrize("heading", ["Waitress", "Gunicorn", "Development"])
def test_a_plain_server(serve, heading):
    client = client_of(serve(recipe(heading)))
    assert client.open("/healthz") == "ok\n"
    play_a_roll(client)


def test_gunicorn_gets_more_threads_than_jobs_can_hold(app):
    held = max_threads_held(app)
    assert int(re.search(r"--threads (\d+)", recipe("Gunicorn"))[1]) > held
    assert f"`large_jobs` plus {held - app.config['LARGE_JOBS']}." in DOCS


def test_gunicorn_stops_and_names_a_bad_setting():
    command = recipe("Gunicorn").replace("8000", str(servers.free_port()))
    settings = {"PATH": servers.SCRIPTS, "CRAPS_LARGE_JOBS": "many"}
    result = subprocess.run(
        f"exec {command}", shell=True, env=os.environ | settings, capture_output=True, timeout=60
    )
    assert result.returncode != 0
    assert b"The setting large_jobs (CRAPS_LARGE_JOBS) must be" in result.stderr


def test_a_game_survives_a_restart_and_the_log_holds_no_secrets(serve, tmp_path):
    first = client_of(serve(recipe("Waitress")))
    first.open("/fairness?private=1")
    first.submit("/fairness", phrase="private words")
    play_a_roll(first)
    second = client_of(serve(recipe("Waitress")))
    second.cookies = first.cookies
    second.open("/")
    assert (second.bankroll, second.find("You rolled.*")) == (
        first.bankroll,
        first.find("You rolled.*"),
    )
    log, secret = ((tmp_path / name).read_text() for name in ("log", "instance/secret_key"))
    assert "POST /fairness 303" in log
    assert not any(text in log for text in ("private", secret, first.cookies["craps"][-20:]))


def test_under_a_path_prefix(serve):
    client = client_of(serve(recipe("Under a path prefix")))
    client.open("/craps/table")
    assert "Path=/craps" in client.response.getheader("Set-Cookie")
    assert not client.find(r'(?:href|src|action)="/(?!craps/)')
    play_a_roll(client, "/craps")


def test_two_instances_and_a_rotation(serve):
    ports = [serve(line, SECRET="first") for line in recipe("Several instances").splitlines()]
    turns = iter(ports * 50)
    client = servers.Client(lambda: HTTPConnection("127.0.0.1", next(turns)))
    play_a_roll(client)
    rotated = client_of(serve(recipe("Rotating the secret"), NEW="second", OLD="first"))
    rotated.cookies = client.cookies
    assert rotated.open("/fairness/rolls.txt") == client.open("/fairness/rolls.txt")


@pytest.mark.parametrize("proxy_count", [1, 2])
def test_nginx_with_tls(serve, tmp_path, proxy_count):
    nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    if not nginx or not shutil.which("openssl"):
        pytest.skip("This needs nginx and openssl.")
    make_certificate = "openssl req -x509 -newkey rsa:2048 -nodes -keyout craps.key -out craps.crt"
    subprocess.run(
        [
            *make_certificate.split(),
            "-subj",
            "/CN=localhost",
            "-addext",
            "subjectAltName=DNS:localhost",
        ],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    port = servers.free_port()
    command = recipe("nginx with TLS").replace("craps.example", f"localhost:{port}")
    settings = {"CRAPS_TRUSTED_PROXIES": "2"} if proxy_count == 2 else {}
    app_port, inner = serve(command, **settings), ""
    if proxy_count == 2:
        inner = recipe("Two proxies", "nginx").replace(":8000;", f":{app_port};")
        app_port = servers.free_port()
        inner = inner.replace(":8080;", f":{app_port};")
    site = recipe("nginx with TLS", "nginx")
    for real, local in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        (":8000;", f":{app_port};"),
        ("/etc/ssl", str(tmp_path)),
    ):
        site = site.replace(real, local)
    temp = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {temp} {site} {inner} }}")

    trust = ssl.create_default_context(cafile=tmp_path / "craps.crt")
    with servers.running([nginx, "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"], port):
        client = servers.Client(lambda: HTTPSConnection("localhost", port, context=trust))
        client.open("/")
        assert "Secure" in client.response.getheader("Set-Cookie")
        play_a_roll(client)
        assert f"https://localhost:{port}/lab?" in client.open("/lab?preset=pass&sessions=1&seed=1")
