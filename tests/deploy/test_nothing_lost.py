"""Fifty players use two instances that share only the secret. One is killed and restarted."""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException

from tests import servers

PLAYERS, ROLLS = 50, 24


class LoadBalancedClient(servers.Client):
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
    """Play the classic game, and check the bankroll against a tally that does not use the engine.

    `milestones` maps a roll's number to a function to call before that roll. Returns the number of
    requests that had to be sent again.
    """
    client.open("/")
    money, stake, point, rolls_seen = 1_000_000, 0, None, []
    for number in range(ROLLS):
        if number in milestones:
            milestones[number]()
        if not stake:
            stake = rand.randint(1, 200) * 100
            money -= stake
            client.submit("/", amount=stake // 100)
        client.submit("/", do="roll")
        faces = client.find(r'data-face="(\d)"')
        rolls_seen.append(",".join(faces))
        total = sum(map(int, faces))
        if total in ((point,) if point else (7, 11)):
            money, stake, point = money + 2 * stake, 0, None
        elif total in ((7,) if point else (2, 3, 12)):
            stake, point = 0, None
        else:
            point = point or total
        assert client.bankroll == money
    rebuilt = client.open("/fairness/rolls.txt").splitlines()
    assert [line for line in rebuilt if not line.startswith("#")] == rolls_seen
    return client.failures


def test_no_bankroll_is_wrong_and_no_roll_lost_or_doubled(tmp_path):
    ports = [servers.free_port(), servers.free_port()]
    first_env = {"CRAPS_SECRET_KEY": "shared", "CRAPS_INSTANCE": str(tmp_path / "a")}
    second_env = first_env | {"CRAPS_INSTANCE": str(tmp_path / "b")}
    play_has_begun, has_restarted = threading.Event(), threading.Event()
    milestones = {5: play_has_begun.set, ROLLS - 5: lambda: has_restarted.wait(60)}

    with (
        servers.running(servers.waitress(ports[0]), ports[0], **first_env),
        servers.running(servers.waitress(ports[1]), ports[1], **second_env) as second_server,
        ThreadPoolExecutor(PLAYERS) as pool,
    ):
        games = [
            pool.submit(play, LoadBalancedClient(ports), random.Random(n), milestones)
            for n in range(PLAYERS)
        ]
        assert play_has_begun.wait(60)
        second_server.kill()
        second_server.wait()
        with servers.running(servers.waitress(ports[1]), ports[1], **second_env):
            has_restarted.set()
            assert sum(game.result() for game in games) > 0
    assert not list(tmp_path.iterdir())
