"""Times costly requests under Waitress, one at a time, and measures the memory that they take."""

import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests import costly, servers

from .pages import serve


def megabytes(server):
    """Measure the server together with its workers."""
    try:
        tasks = Path(f"/proc/{server.pid}/task").glob("*/children")
        pids = [server.pid, *(pid for task in tasks for pid in task.read_text().split())]
        status = "".join(Path(f"/proc/{pid}/status").read_text() for pid in pids)
    except OSError:
        return 0
    return sum(map(int, re.findall(r"VmRSS:\s*(\d+)", status))) / 1024


def post(port, path, fields):
    client = servers.Client(lambda: HTTPConnection("127.0.0.1", port))
    client.open("/score")
    token = client.hidden_fields()["csrf_token"]
    boundary, body = encode_multipart({"csrf_token": token, **fields})
    kind = f'multipart/form-data; boundary="{boundary}"'
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("POST", path, body, {"Cookie": client.cookie_header, "Content-Type": kind})
    response = connection.getresponse()
    alert = re.search(r'role="alert">\s*(?:<p>)?([^<]{0,70})', response.read().decode())
    return response.status, alert[1].strip() if alert else ""


def upload(data):
    return FileStorage(BytesIO(data), "rolls.xlsx")


def requests():
    two = [costly.hundred_sentences(name) for name in "ab"]
    # A run whose form has a roll list is not redirected to an address of its own.
    run = {"do": "simulate", "roll_list": "7"}
    yield "A row of 16,384 long cells", "/score", {"rolls_file": upload(costly.wide_row())}
    yield "600,000 styles", "/lab/compare", {"roll_list_file": upload(costly.many_styles())}
    yield "A long key in JSON", "/score", {"rolls": costly.long_key()}
    yield "A doubling counter", "/lab/compare", {"text": costly.doubling_counter(), **run}
    yield "A preview of 200 sentences", "/lab/compare", {"text": two, "do": "preview 0"}
    yield (
        "Their replay",
        "/lab/compare",
        {"text": two, "bankroll": "1000000", "roll_list": "3,3 " * 9999},
    )
    yield "A million rolls", "/score", {"rolls": "3,4\n2,2\n" * 500_000}
    yield "8 MB of JSON", "/score", {"rolls": "[" + '{"total":7},' * 690_000 + '{"total":7}]'}
    yield "8 MB of remarks", "/score", {"rolls": "6 8 pressed 6\n" * 590_000}


def main(stack):
    port, server = serve(stack, "craps_web:create_app")
    for name, path, fields in requests():
        post(port, "/score", {"rolls": "7"})
        before, started = megabytes(server), time.perf_counter()
        with ThreadPoolExecutor() as pool:
            answer, peak = pool.submit(post, port, path, fields), before
            while wait([answer], 0.02).not_done:
                peak = max(peak, megabytes(server))
        taken = time.perf_counter() - started
        print(f"{name}: {taken:.1f} s, +{peak - before:.0f} MB", *answer.result())


if __name__ == "__main__":
    with ExitStack() as servers_to_stop:
        main(servers_to_stop)
