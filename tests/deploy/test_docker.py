"""Runs the Dockerfile's commands directly, in a throwaway machine. No image is built."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest

from tests.deploy.machine import REPOSITORY, child_of, throwaway_machine
from tests.deploy.recipes import code_blocks, play_a_roll, save_a_list
from tests.servers import Client
from tests.support import ROOT

INSTRUCTIONS = re.findall(r"(?m)^([A-Z]+) (.*)", (ROOT / "docs/deploy/Dockerfile").read_text())
START, BACKUP, RESTORE = code_blocks("With Docker")


def arguments_of(instruction):
    return [arguments for name, arguments in INSTRUCTIONS if name == instruction]


def build_context():
    """Return the paths that .dockerignore lets through. It must begin by excluding everything."""
    first, *exceptions = re.findall(r"(?m)^[^#\n].*", (ROOT / ".dockerignore").read_text())
    assert first == "*"
    return [exception.removeprefix("!") for exception in exceptions]


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    with throwaway_machine(tmp_path_factory.mktemp("machine")) as machine:
        machine.run(
            f"mkdir /tmp/context; cd {REPOSITORY}; mv {' '.join(build_context())} ../context"
        )
        # This takes the place of the base image.
        machine.run("apt-get update && apt-get install -y python3-venv", online=True)
        for name, arguments in INSTRUCTIONS:
            if name == "COPY":
                folder = arguments.split()[-1].rpartition("/")[0]
                machine.run(f"mkdir -p {folder}; cd /tmp/context; cp -r {arguments}")
            elif name == "RUN":
                machine.run(arguments, online=True)
            else:
                assert name in ("FROM", "ENV", "USER", "VOLUME", "EXPOSE", "HEALTHCHECK", "CMD")
        yield machine


def in_container(*command):
    """Return a command line that runs `command` with the container's user and environment."""
    (user,) = arguments_of("USER")
    variables = " ".join(arguments_of("ENV") + re.findall(r"--env (\S+)", START))
    become = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
    return [*become, "sh", "-c", f'export {variables}; exec "$@"', "sh", *command]


def succeeds(image, *command):
    return subprocess.call(image.command(*in_container(*command)), stderr=subprocess.DEVNULL) == 0


def is_healthy(image):
    (health_check,) = arguments_of("HEALTHCHECK")
    return succeeds(image, *json.loads(health_check.removeprefix("CMD")))


@contextmanager
def container(image):
    """Run the server as process 1, which ignores any signal that it does not handle."""
    (server,) = map(json.loads, arguments_of("CMD"))
    as_process_1 = ["unshare", "--pid", "--fork", "--mount-proc"]
    process = subprocess.Popen(image.command(*as_process_1, *in_container(*server)))
    deadline = time.monotonic() + 60
    while not is_healthy(image):
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.2)
    yield
    # This is what `docker stop` does.
    os.kill(child_of(child_of(process.pid)), signal.SIGTERM)
    assert process.wait(timeout=10) == 0


def test_the_build_context_has_no_secret():
    assert not {"instance", ".git", "."} & set(build_context())


def test_the_server_runs_stops_and_is_restored(image):
    def connect():
        connection = HTTPConnection("craps.example")
        connection.sock = image.connect(int(*arguments_of("EXPOSE")))
        return connection

    ann = Client(connect)
    (volume,) = arguments_of("VOLUME")
    with container(image):
        play_a_roll(ann)
        save_a_list(ann)
        logbook = ann.open("/logbook/list.csv")
        # The lab needs a job worker.
        assert "https://craps.example/lab?" in ann.open("/lab?preset=pass&sessions=1&seed=1")
        assert succeeds(image, *re.search("docker exec craps (.*)", BACKUP)[1].split())
    assert not is_healthy(image)
    files = image.run(f"cd {volume}; stat --format '%U %n' *")
    assert files.splitlines() == ["craps craps.db", "craps secret_key"]

    image.run(f"rm {volume}/*")
    assert succeeds(image, *re.search("(craps-web restore .*)'", RESTORE)[1].split())
    with container(image):
        assert ann.open("/logbook/list.csv") == logbook
