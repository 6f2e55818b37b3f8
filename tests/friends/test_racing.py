"""Many phones send actions at once to two server processes, and one process is killed midway."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPException
from random import Random
from threading import Event, Lock

from craps_web import Roll, Table
from craps_web.engine import moves
from tests import servers

ROLLS = 20
SPOTS = ["pass", "come", "field", "place:6", "place:8", "hard:8", "dont_pass"]


class Phone(servers.Client):
    """Like the script, it gives each action an id, and resends it until a server answers."""

    def __init__(self, name, ports):
        self.name, self.random, self.accepted = name, Random(name), []
        super().__init__(lambda: HTTPConnection("127.0.0.1", self.random.choice(ports)))

    def request(self, *request, **headers):
        for _ in range(200):
            try:
                body = super().request(*request, **headers)
            except (OSError, HTTPException):
                continue
            assert self.response.status != 500
            if self.response.status < 500:
                return body
        raise TimeoutError

    def fields(self, button):
        hidden = dict(self.find(r'name="(csrf_token|turn|action_id)" value="([^"]*)"'))
        return hidden | {"do": button, "chip": "6", "action_id": str(self.random.random())}

    def send(self, path, fields):
        self.page = self.request("POST", path, fields, Prefer="return=representation")
        if is_made := self.response.status == 200:
            self.accepted.append((int(fields["turn"].rpartition(".")[2]), fields["do"]))
        return is_made

    @property
    def rolls(self):
        return int(self.find(r'data-count="(\d+)"')[0])


def replayed(phone, rolls):
    """Return the funds that result from the phone's accepted actions, using only the engine."""
    table, has_left = Table(100_000), False
    for number, roll in enumerate([*rolls, None]):
        for _, button in (action for action in phone.accepted if action[0] == number):
            has_left |= button == "leave"
            table = table.bet(button[5:], 600) if button.startswith("spot") else table
        table = moves.start_leaving(table) if has_left else table
        table = table.roll(roll)[0] if roll else table
    return table.funds


def test_every_seat_equals_a_replay_of_its_accepted_actions(database_url):
    ports, settings = [servers.free_port() for _ in range(2)], {"CRAPS_DATABASE_URL": database_url}
    with ExitStack() as stack, ThreadPoolExecutor(16) as pool:
        starts = [servers.running(servers.waitress(port), port, **settings) for port in ports]
        victim, _ = pool.map(stack.enter_context, starts)
        host, is_late, is_over = Phone("Host", ports), Event(), Event()
        stack.callback(lambda: (is_late.set(), is_over.set()))
        host.open("/friends")
        host.submit("/friends", name="Host", dice="own", pace="0", bankroll="1000")
        path = re.search(r'action="(/t/\w+)"', host.page)[1]

        rolling = Lock()

        def play(phone, comes_late, leaves_at):
            if comes_late:
                is_late.wait()
            phone.open(path)
            phone.submit(f"{path}/join", name=phone.name)
            while not is_over.is_set():
                if phone.rolls >= leaves_at:
                    # Leaving is accepted from a stale page too, so no roll may come meanwhile.
                    with rolling:
                        phone.open(path)
                        assert phone.send(path, phone.fields("leave"))
                    return
                phone.send(path, phone.fields(f"spot {phone.random.choice(SPOTS)}"))

        phones = [Phone(f"P{n}", ports) for n in range(6)]
        leaving = (7, 12, 99, 99, 99, 15)
        players = [pool.submit(play, p, n > 3, leaving[n]) for n, p in enumerate(phones)]
        twin, thrown = Phone("Twin", ports), []
        while len(thrown) < ROLLS:
            roll, twin.cookies = Roll(*host.random.choices(range(1, 7), k=2)), dict(host.cookies)
            # A double tap: the same form twice at once, as two actions.
            taps = [(p, host.fields(f"throw {roll.first} {roll.second}")) for p in (host, twin)]
            with rolling:
                results = [pool.submit(phone.send, path, fields) for phone, fields in taps]
                if len(thrown) == 4:
                    is_late.set()
                elif len(thrown) == 11:
                    victim.kill()
                assert sorted(tap.result() for tap in results) == [False, True]
            thrown.append(roll)
            host.open(path)
        is_over.set()
        for player in players:
            player.result()
        host.submit(f"{path}/host", do="close")
        logged = host.request("GET", f"{path}/rolls.txt").split("\n")[1:-1]

    assert logged == [str(roll) for roll in thrown]
    funds = dict(host.find(r'data-name="(P\d)" data-rank="\d" data-cents="(\d+)"'))
    assert funds == {phone.name: str(replayed(phone, thrown)) for phone in phones}
    assert sum(len(phone.accepted) for phone in phones) > ROLLS
