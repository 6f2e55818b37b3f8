#!/usr/bin/python3
"""A stand-in for systemctl, for a throwaway machine in which systemd is not running.

It runs a service's ExecStart lines with the unit's user, environment and read-only folders.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path


def read_unit(name):
    """Return the list of values that the service's file gives to each key."""
    files = (Path(folder, "systemd/system", f"{name}.service") for folder in ("/etc", "/lib"))
    unit = defaultdict(list)
    for key, value in re.findall(r"(?m)^(\w+)=(.*)", next(filter(Path.exists, files)).read_text()):
        unit[key].append(value)
    return unit


def confined(unit, line):
    """Return a command line that runs one ExecStart line as systemd would."""
    (user,) = unit["User"]
    variables = ["PATH=/usr/bin:/bin", f"HOME={Path(f'~{user}').expanduser()}"]
    variables += unit["Environment"]
    for file in unit["EnvironmentFile"]:
        variables += shlex.split(Path(file).read_text(), comments=True)
    state_folders = [f"/var/lib/{name}" for name in unit["StateDirectory"]]
    steps = [
        f"install -d -o {user} -g {user} -m {unit['StateDirectoryMode'][0]} {folder}"
        for folder in state_folders
    ]
    steps += [f"mount --bind {path} {path}" for path in state_folders + unit["ReadWritePaths"]]
    if unit["PrivateTmp"] == ["true"]:
        steps.append("mount -t tmpfs tmpfs /tmp")
    if unit["ProtectSystem"] == ["strict"]:
        steps.append("mount -o remount,bind,ro /")
    become = ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups"]
    for capability in unit["AmbientCapabilities"]:
        name = capability.removeprefix("CAP_").lower()
        become += [f"--inh-caps=+{name}", f"--ambient-caps=+{name}"]
    assert not re.search("[$%]", re.sub(r"\$\$|%%", "", line)), "systemd would expand this."
    arguments = shlex.split(line.replace("$$", "$").replace("%%", "%"))
    steps.append("exec " + shlex.join([*become, "env", "-i", *variables, *arguments]))
    # Process 1 is on the machine's own network, even if this script is not.
    isolate = ["nsenter", "--net=/proc/1/ns/net", "unshare", "--mount"]
    return [*isolate, "sh", "-ec", "\n".join(steps)]


def start(name):
    unit = read_unit(name)
    if unit["Type"] == ["oneshot"]:
        for line in unit["ExecStart"]:
            subprocess.run(confined(unit, line), cwd="/", check=True)
    elif not Path(f"/run/{name}.pid").exists():
        (line,) = unit["ExecStart"]
        with Path(f"/run/{name}.log").open("a") as log:
            process = subprocess.Popen(confined(unit, line), cwd="/", stdout=log, stderr=log)
        Path(f"/run/{name}.pid").write_text(str(process.pid))


def stop(name):
    pid_file = Path(f"/run/{name}.pid")
    if pid_file.exists():
        pid = int(pid_file.read_text())
        os.kill(pid, signal.SIGTERM)
        deadline = time.monotonic() + 30
        while Path(f"/proc/{pid}").exists():
            assert time.monotonic() < deadline, f"{name} did not stop."
            time.sleep(0.05)
        pid_file.unlink()


def main(verb, *arguments):
    names = [argument for argument in arguments if not argument.startswith("-")]
    if verb not in ("start", "stop", "restart"):
        # The real program can enable a unit without a running systemd.
        real = shutil.which("systemctl", path="/usr/bin:/bin")
        others = [argument for argument in arguments if argument != "--now"]
        if status := subprocess.call([real, verb, *others]):
            sys.exit(status)
    for name in names:
        if verb in ("stop", "restart"):
            stop(name)
        if (verb in ("start", "restart") or "--now" in arguments) and not name.endswith(".timer"):
            start(name)


if __name__ == "__main__":
    main(*sys.argv[1:])
