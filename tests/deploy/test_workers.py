"""Jobs run under each kind of server, and worker processes end when their server does."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests import servers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")

HOSTS = {
    "Waitress": "craps-web serve --port {}",
    "Gunicorn": "gunicorn --preload --threads 4 --bind 127.0.0.1:{} craps_web:create_app()",
    "Flask": "flask --app craps_web run --port {}",
}
#: This script has no `if __name__ == "__main__"`. If a worker ran it again, it would print twice.
SCRIPT = """
from craps_web import create_app
print("started", flush=True)
print(create_app().test_client().get("/score?example=1").text.count('id="difference"'), flush=True)
input()
"""


def descendants(pid):
    children = []
    for name in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):
            status = Path(f"/proc/{name}/status").read_text()
            if f"\nPPid:\t{pid}\n" in status:
                children.append(int(name))
    return children + [below for child in children for below in descendants(child)]


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def survivors(pids):
    """Wait up to 15 seconds for the processes to end, and return those that are still running."""
    for _ in range(300):
        if not (pids := [*filter(is_running, pids)]):
            break
        time.sleep(0.05)
    return pids


@pytest.mark.parametrize("host", HOSTS)
def test_under_a_server(host):
    port = servers.free_port()
    with servers.running(HOSTS[host].format(port).split(), port) as server:
        client = servers.Client(lambda: HTTPConnection("127.0.0.1", port))
        assert 'id="difference"' in client.open("/score?example=1")
        started = descendants(server.pid)
    assert (bool(started), survivors(started)) == (True, [])


def test_from_a_script_that_is_killed(tmp_path):
    (script := tmp_path / "host.py").write_text(SCRIPT)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, script], text=True, **pipes) as host:
        assert [host.stdout.readline(), host.stdout.readline()] == ["started\n", "1\n"]
        started = descendants(host.pid)
        os.kill(host.pid, signal.SIGKILL)
    assert (len(started), survivors(started)) == (1, [])
