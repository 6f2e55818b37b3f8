"""Real server processes on loopback, and a browser-like client for them."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

SCRIPTS = str(Path(sys.executable).parent)
HIDDEN = re.compile(r'name="(csrf_token|turn)" value="([^"]*)"')


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def start(command, port, log=subprocess.DEVNULL, cwd=None, **settings):
    """Start a server and wait until it listens."""
    env = os.environ | {"PATH": SCRIPTS + os.pathsep + os.environ["PATH"]} | settings
    process = subprocess.Popen(command, env=env, stdout=log, stderr=log, cwd=cwd)
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return process
        assert process.poll() is None, f"{command} ended with status {process.returncode}"
        time.sleep(0.05)
    process.kill()
    raise TimeoutError(command)


@contextmanager
def running(command, port, **options):
    process = start(command, port, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def waitress(port):
    return [sys.executable, "-m", "craps_web", "serve", "--port", str(port)]


class Client:
    """Keeps cookies and the last page's hidden fields. `connect` gives each request's server."""

    def __init__(self, connect):
        self._connect, self.cookies, self.page = connect, {}, ""

    def request(self, method, path, fields=None, **headers):
        connection = self._connect()
        headers["Cookie"] = self.cookie_header
        if fields:
            scheme = "http" if type(connection) is HTTPConnection else "https"
            port = "" if connection.port == connection.default_port else f":{connection.port}"
            headers["Referer"] = f"{scheme}://{connection.host}{port}{path}"
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        try:
            connection.request(method, path, fields and urlencode(fields), headers)
            self.response = connection.getresponse()
            body = self.response.read().decode()
        finally:
            self.release(connection)
        for cookie in self.response.headers.get_all("Set-Cookie", ()):
            name, _, self.cookies[name] = cookie.partition(";")[0].partition("=")
        return body

    @property
    def cookie_header(self):
        return "; ".join(map("=".join, self.cookies.items()))

    def release(self, connection):
        connection.close()

    def open(self, path):
        self.page = self.request("GET", path)
        assert self.response.status == 200, (path, self.response.status)
        return self.page

    def hidden_fields(self):
        start = self.page.index('name="csrf_token"')
        return dict(HIDDEN.findall(self.page, start, start + 300))

    def submit(self, path, **fields):
        self.request("POST", path, self.hidden_fields() | fields)
        assert self.response.status == 303, (fields, self.response.status)
        return self.open(self.response.getheader("Location").partition("#")[0])

    def tap(self, path, **fields):
        """Send an action as the script does, in one request with no redirect."""
        fields = self.hidden_fields() | fields
        self.page = self.request("POST", path, fields, Prefer="return=representation")
        assert self.response.status == 200, (fields, self.response.status)

    def find(self, pattern):
        return re.findall(pattern, self.page)

    @property
    def bankroll(self):
        return int(self.find(r'id="bankroll" data-cents="(\d+)"')[0])
