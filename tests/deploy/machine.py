"""A throwaway copy of this machine, in which a recipe can run as root with its real paths.

The copy is an overlay of the root file system whose changes stay in memory. It has its own
processes, and its own network with nothing but loopback. All of that ends with the copy.
"""

import ctypes
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import ROOT

#: Where the copy has a Git repository of the working tree, with its uncommitted changes.
REPOSITORY = "/tmp/repository"
_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

_BOOT = f"""
mount -t tmpfs tmpfs "$1"
cd "$1"
mkdir changes work root
mount -t overlay overlay -o lowerdir=/,upperdir=changes,workdir=work root
mount -t proc proc root/proc
mount --rbind /dev root/dev
mount -t tmpfs tmpfs root/tmp
mount -t tmpfs -o mode=755 tmpfs root/run
cp --remove-destination /etc/resolv.conf root/etc/resolv.conf

mkdir root{REPOSITORY}
git -C "$2" ls-files -z --cached --others --exclude-standard |
    tar -C "$2" --null --files-from - --ignore-failed-read -c | tar -C root{REPOSITORY} -x

cd root
mkdir run/host
pivot_root . run/host
cd /
umount --lazy /run/host
ip link set lo up
echo ready
# The copy lasts until its standard input is closed, even if the tests are killed.
read -r _ || true
"""

#: Hides a real installation, if this machine has one, and keeps packages from starting services.
_PREPARE = f"""
rm -rf /opt/craps /opt/venv /usr/src/craps /var/lib/craps /var/backups/craps /data
rm -rf /etc/craps.env /etc/systemd/system/craps* /var/lib/caddy/.local /var/lib/caddy/.config
sed -i /^craps:/d /etc/passwd /etc/group /etc/shadow /etc/gshadow
printf '#!/bin/sh\\nexit 101\\n' > /usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
cd {REPOSITORY}
git init --quiet
git config user.name Test
git config user.email test@craps.example
git add --all
git commit --quiet --no-gpg-sign --message 'The working tree'
"""


class Machine:
    def __init__(self, pid):
        self._pid = pid

    def command(self, *arguments, online=False):
        """Return a command line that runs `arguments` in the copy.

        With `online` they get the real machine's network, from which to install packages.
        """
        network = [] if online else ["--net"]
        enter = ["nsenter", f"--target={self._pid}", "--mount", "--pid", *network]
        return [*enter, "env", "-u", "CRAPS_INSTANCE", f"PATH={_PATH}", *arguments]

    def run(self, script, online=False, **variables):
        """Run a shell script as root, check that each command succeeds, and return the output."""
        result = subprocess.run(
            self.command("bash", "-e", "-o", "pipefail", "-c", script, online=online),
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert result.returncode == 0, f"{script}\n{result.stdout}\n{result.stderr}"
        return result.stdout

    def connect(self, port, source="127.0.0.1"):
        """Return a socket that is connected to a port on the copy's loopback."""

        def connect_from_inside():
            with Path(f"/proc/{self._pid}/ns/net").open() as network:
                assert ctypes.CDLL(None).setns(network.fileno(), 0) == 0
            return socket.create_connection(("127.0.0.1", port), 60, (source, 0))

        # Only the thread that calls setns() moves to the other network.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(connect_from_inside).result()


def child_of(process):
    return int(subprocess.check_output(["pgrep", "--parent", str(process)]))


@contextmanager
def throwaway_machine(empty_folder):
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        pytest.skip("This needs root on Debian.")
    unshare = ["unshare", "--mount", "--net", "--pid", "--fork", "--kill-child"]
    command = [*unshare, "bash", "-e", "-c", _BOOT, "boot", empty_folder, ROOT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        machine = Machine(child_of(process.pid))
        machine.run(_PREPARE)
        yield machine
