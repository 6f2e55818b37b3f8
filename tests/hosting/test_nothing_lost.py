"""Fifty players on two instances that share only the secret, one of which is killed."""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

from tests import servers

PLAYERS, ROLLS = 50, 24


class Balanced(servers.Client):
    """Alternates between the instances, and sends a request that fails to the other one."""

    def __init__(self, ports):
        turns = itertools.cycle(ports)
        super().__init__(lambda: HTTPConnection("127.0.0.1", next(turns), timeout=60))
        self.failures = 0

    def request(self, *request):
        try:
            return super().request(*request)
        except (OSError, HTTPException):
            self.failures += 1
            return super().request(*request)


def play(client, rand, milestones):
    """Plays the classic game beside a tally that knows nothing of the engine."""
    client.open("/")
    money, stake, point, seen = 1_000_000, 0, None, []
    for number in range(ROLLS):
        if number in milestones:
            milestones[number]()
        if not stake:
            stake = rand.randint(1, 200) * 100
            money -= stake
            client.submit("/", amount=stake // 100)
        client.submit("/", do="roll")
        faces = client.find(r'data-face="(\d)"')
        seen.append(",".join(faces))
        total = sum(map(int, faces))
        if total in ((point,) if point else (7, 11)):
            money, stake, point = money + 2 * stake, 0, None
        elif total in ((7,) if point else (2, 3, 12)):
            stake, point = 0, None
        else:
            point = point or total
        assert client.bankroll == money
    rebuilt = client.open("/fairness/rolls.txt").splitlines()
    assert [line for line in rebuilt if not line.startswith("#")] == seen
    return client.failures


def test_no_bankroll_is_wrong_and_no_roll_lost_or_doubled(tmp_path):
    ports = [servers.free_port(), servers.free_port()]
    one, other = ({"CRAPS_SECRET_KEY": "shared", "CRAPS_INSTANCE": str(tmp_path / n)} for n in "ab")
    in_full_swing, is_back = threading.Event(), threading.Event()
    milestones = {5: in_full_swing.set, ROLLS - 5: lambda: is_back.wait(60)}

    with (
        servers.running(servers.waitress(ports[0]), ports[0], **one),
        servers.running(servers.waitress(ports[1]), ports[1], **other) as doomed,
        ThreadPoolExecutor(PLAYERS) as pool,
    ):
        games = [
            pool.submit(play, Balanced(ports), random.Random(n), milestones) for n in range(PLAYERS)
        ]
        assert in_full_swing.wait(60)
        doomed.kill()
        doomed.wait()
        with servers.running(servers.waitress(ports[1]), ports[1], **other):
            is_back.set()
            assert sum(game.result() for game in games) > 0
    assert not list(tmp_path.iterdir())
