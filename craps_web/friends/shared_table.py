"""The state of a shared table, and what it allows at a given time."""

from dataclasses import replace
from typing import Literal, NamedTuple

from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.table import Table
from ..game.seat import Seat

MAX_SEATS = 12
#: In seconds: until anyone may pass the dice on, and until anyone may become the host.
SHOOTER_TIMEOUT, HOST_TIMEOUT = 60, 600
#: An open page is seen once a minute, and nobody waits for one that has missed two.
CHECK_IN_INTERVAL, AWAY_AFTER = 60, 150


class NotPermitted(RuleError):
    """That is another's to do."""


class Player(NamedTuple):
    #: From 1, in the order of arrival. None is used twice.
    number: int
    name: str
    #: The hash of the token on their device.
    device_hash: str
    seat: Seat
    #: The table's rolls before their first, and the point that they met.
    rolls_before_joining: int
    first_point: int | None
    last_seen: float
    #: Of their chips, from 0. None for a host who only deals.
    color: int | None
    status: Literal["in", "left", "removed"] = "in"
    is_ready: bool = False
    is_away: bool = False
    #: The fingerprint of the player's last action, and the seat's version right after it.
    last_action: str = ""
    version_after: str = ""
    #: The hash of a code by which another device may take the seat.
    move_code_hash: str = ""
    #: The changes to their bets that went with a roll that was taken back.
    undone_changes: tuple[tuple[str, int], ...] = ()
    #: The name of their device's time zone, or empty for the server's.
    zone: str = ""
    #: Their own date at their first roll, as 2026-12-29. Where it is empty, the table's is used.
    day: str = ""

    @property
    def is_present(self) -> bool:
        return self.status == "in"

    @property
    def is_playing(self) -> bool:
        return self.is_present and self.color is not None

    @property
    def receives_rolls(self) -> bool:
        """The bets of one who has left are still decided."""
        return self.is_playing or bool(self.seat.table.bets)

    @property
    def net(self) -> int:
        return self.seat.net


class SharedTable(NamedTuple):
    id: str
    #: The host's date at the first roll, or until then at the opening, as 2026-12-29.
    day: str
    buy_in: int
    #: Seconds that the shooter waits for those who are not ready.
    pace: int
    #: None for real dice. It is on no page until the table closes.
    seed: str | None
    #: A seat with no money, which carries the house, the puck and the history.
    dealer: Seat
    #: When the dice last fell, last changed hands, and became free to roll.
    rolled_at: float
    dice_passed_at: float = 0
    may_roll_at: float = 0
    #: Each roll's place in ROLLS.
    log: bytes = b""
    #: Goes up with each roll and each take-back. A press names the one that it was made on.
    dice_version: int = 0
    #: By number, with those who have left.
    players: tuple[Player, ...] = ()
    host: int = 1
    #: The shooter, then those who wait for the dice.
    shooter_queue: tuple[int, ...] = ()
    #: Each shooter's number, after the number of rolls before they first threw.
    shooters: tuple[tuple[int, int], ...] = ()
    #: The roll that was just taken back.
    taken_back: int | None = None
    is_locked: bool = False
    is_closed: bool = False

    @property
    def house(self) -> House:
        return self.dealer.table.house

    @property
    def has_real_dice(self) -> bool:
        return self.seed is None

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.players if player.is_playing]

    @property
    def standings(self) -> list[Player]:
        """All who have played, the furthest ahead first."""
        played = (
            player for player in self.players if player.is_playing or player.seat.table_before_roll
        )
        return sorted(played, key=lambda player: -player.net)

    @property
    def shooter(self) -> Player | None:
        return self.player(self.shooter_queue[0]) if self.shooter_queue else None

    @property
    def waiting_for(self) -> list[Player]:
        """Nobody holds real dice up, as they have fallen before they are typed."""
        if self.has_real_dice or not self.pace:
            return []
        return [
            player
            for player in self.seated
            if not (player.is_ready or player.is_away or player.number == self.shooter_queue[0])
        ]

    def player(self, number: int) -> Player:
        return self.players[number - 1]

    def last_net(self, player: Player) -> int:
        """What the last roll did to them, unless it has just been taken back."""
        record = player.seat.record
        was_dealt = record.history and player.rolls_before_joining + record.rolls == len(self.log)
        return record.history[-1].net if was_dealt and self.taken_back is None else 0

    def last_results(self) -> list[tuple[Player, int]]:
        """Winners, then losers, then the others who are at the table."""
        results = [
            (player, net)
            for player in self.players
            if (net := self.last_net(player)) or player.is_playing
        ]
        return sorted(results, key=lambda result: (not result[1], -result[1]))

    def player_on_device(self, device_hash: str) -> Player | None:
        return next((player for player in self.players if player.device_hash == device_hash), None)

    def with_player(self, player: Player) -> "SharedTable":
        index = player.number - 1
        return self._replace(players=(*self.players[:index], player, *self.players[index + 1 :]))

    def with_shooter_at(self, position: int, now: float) -> "SharedTable":
        """Handed to whoever is at that place in the line, which keeps its order."""
        return self._replace(
            shooter_queue=self.shooter_queue[position:] + self.shooter_queue[:position],
            dice_passed_at=now,
        )

    def new_seat(self, cents: int, change_count: int = 0) -> Seat:
        """It meets the puck where it is."""
        return Seat.start(replace(self.dealer.table, bankroll=cents))._replace(
            change_count=change_count
        )

    def may_enter_rolls(self, player: Player) -> bool:
        return self.has_real_dice and player.number in (self.host, *self.shooter_queue[:1])

    def may_roll(self, now: float) -> bool:
        return not self.waiting_for or now >= self.may_roll_at

    def shooter_is_overdue(self, now: float) -> bool:
        return len(self.shooter_queue) > 1 and now >= self.may_roll_at + SHOOTER_TIMEOUT

    def host_is_absent(self, now: float) -> bool:
        return now >= self.player(self.host).last_seen + HOST_TIMEOUT

    def next_change(self, now: float) -> float:
        """When the clock alone will allow something more. There are no timers."""
        times = (
            self.may_roll_at,
            self.may_roll_at + SHOOTER_TIMEOUT,
            self.player(self.host).last_seen + HOST_TIMEOUT,
        )
        return min((time for time in times if time > now), default=float("inf"))

    def with_roll_time(self, now: float) -> "SharedTable":
        """After any change, as it may have made the last player ready, or unready."""
        earliest = self.rolled_at + self.pace if self.waiting_for else min(self.may_roll_at, now)
        return self._replace(may_roll_at=max(earliest, self.rolled_at, self.dice_passed_at))

    def check_open(self) -> None:
        if self.is_closed:
            raise RuleError("This table has closed.")

    @classmethod
    def open(
        cls, table_id: str, day: str, table: Table, pace: int, seed: str | None, now: float
    ) -> "SharedTable":
        """`table` gives the house and the buy-in. The first to sit down is the host."""
        return cls(
            table_id, day, table.bankroll, pace, seed, Seat.start(Table(0, table.house)), now
        )
