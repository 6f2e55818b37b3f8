"""Checks that an installed craps-web serves its pages, stylesheets and dice images.

Run this from outside the checkout, so that only the installed files can be found.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

PAGES = ["", "table", "table/figures", "new", "rules", "score?example=1", "simulate", "fairness"]
PAGES += ["lab?preset=pass&sessions=10", "logbook", "friends", "healthz"]
PAGES += ["today", "lab/build?preset=pass", "lab/plan/card?way=fibonacci&unit=15"]


def check(home: str) -> None:
    env = {name: value for name, value in os.environ.items() if not name.startswith("CRAPS_")}
    env |= {"HOME": home, "XDG_DATA_HOME": home}
    command = [Path(sys.executable).with_name("craps-web"), "serve", "--port", "0"]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            site = re.search(r"http://\S+", server.stdout.readline())[0]
            fetch = build_opener(ProxyHandler({})).open
            files = {f"static/dice/{face}.svg" for face in range(1, 7)}
            for page in PAGES:
                files.update(re.findall(r'"/(static/[^"]+)"', fetch(site + page).read().decode()))
            assert any(".css" in file for file in files)
            assert all(fetch(site + file).read() for file in files)
        finally:
            server.terminate()
    assert list(Path(home).rglob("secret_key")), "The secret belongs in the user's data folder."
    print(f"The installed site serves {len(PAGES)} pages and {len(files)} files.")


with tempfile.TemporaryDirectory() as folder:
    check(folder)
