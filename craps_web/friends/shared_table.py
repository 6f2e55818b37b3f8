"""The state of a shared table, and what it allows at a given time."""

from dataclasses import replace
from typing import Literal, NamedTuple

from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.table import Table
from ..game.contest import RollLimit, ranks
from ..game.seat import Seat

MAX_SEATS = 100
#: The number of chip colors. At a table with more players than this, the colors repeat.
COLORS = 12
#: The seconds that a shooter may delay a roll before anyone may pass the dice on.
SHOOTER_TIMEOUT = 60
#: The seconds that the host may be absent before another player may become the host.
HOST_TIMEOUT = 600
#: An open page updates its player's `last_seen` once in this many seconds.
CHECK_IN_INTERVAL = 60
#: A player who has missed two check-ins counts as away, and nobody waits for them.
AWAY_AFTER = 150


class NotPermitted(RuleError):
    """This player may not do that, although the host, the shooter or another player may."""


class Player(NamedTuple):
    #: Players are numbered from 1 in order of arrival, and a number is never reused.
    number: int
    name: str
    #: The hash of the token on the player's device.
    device_hash: str
    seat: Seat
    #: How many rolls the table had before the player's first, and the point that was on then.
    rolls_before_joining: int
    first_point: int | None
    last_seen: float
    #: The color of the player's chips, numbered from 0. It is None for a host who only deals.
    color: int | None
    status: Literal["in", "left", "removed"] = "in"
    is_ready: bool = False
    is_away: bool = False
    #: The fingerprint of the player's last action, and the seat's version right after it.
    last_action: str = ""
    version_after: str = ""
    #: The hash of the code that moves this seat to another device, if the host has issued one.
    move_code_hash: str = ""
    #: The player's changes of bets that were lost when a roll was taken back.
    undone_changes: tuple[tuple[str, int], ...] = ()
    #: The name of the device's time zone, or empty for the server's.
    zone: str = ""
    #: The player's local date at their first roll, such as 2026-12-29. If it is empty, the table's
    #: date is used.
    day: str = ""
    #: How many buy-ins the host has given this player.
    gifts: int = 0
    #: The hashes of the last few devices from which this seat was moved.
    former_devices: tuple[str, ...] = ()

    @property
    def is_present(self) -> bool:
        return self.status == "in"

    @property
    def is_playing(self) -> bool:
        return self.is_present and self.color is not None

    @property
    def receives_rolls(self) -> bool:
        """Whether rolls apply to this seat. They do for a player who left with bets still open."""
        return self.is_playing or bool(self.seat.table.bets)

    @property
    def net(self) -> int:
        return self.seat.net


class RankedPlayer(NamedTuple):
    #: Players with equal results share a rank, as in 1, 1, 3.
    rank: int
    player: Player


class SharedTable(NamedTuple):
    id: str
    #: The host's local date at the first roll, such as 2026-12-29. Until that roll, it is the date
    #: on which the table opened.
    day: str
    buy_in: int
    #: Seconds that the shooter waits for those who are not ready.
    pace: int
    #: The seed of the site's dice, or None for real dice. No page shows it until the table closes.
    seed: str | None
    #: A seat with no money, which holds the table's house rules, point and history.
    dealer: Seat
    #: The times of the last roll and the last change of shooter, and the time from which the
    #: shooter may roll.
    rolled_at: float
    dice_passed_at: float = 0
    may_roll_at: float = 0
    #: Each roll's index in ROLLS.
    log: bytes = b""
    #: This goes up with each roll and each take-back. It is part of the version in every form.
    dice_version: int = 0
    #: All players in order of number, including those who have left.
    players: tuple[Player, ...] = ()
    host: int = 1
    #: The shooter's number, followed by the numbers of the players who are waiting to shoot.
    shooter_queue: tuple[int, ...] = ()
    #: For each turn with the dice: the index in `log` of its first roll, and the shooter's number.
    shooters: tuple[tuple[int, int], ...] = ()
    #: The index in ROLLS of the roll that was just taken back, if there is one.
    taken_back: int | None = None
    is_locked: bool = False
    is_closed: bool = False
    #: The number of rolls in a tournament, or None for an open night.
    tournament_rolls: int | None = None
    allows_rebuys: bool = True
    #: The numbers of the players to whom the host has given a buy-in since the last roll.
    recent_gifts: tuple[int, ...] = ()
    #: For each roll that settled open bets at the close: pairs of a player's number and the cents
    #: that they won or lost on it.
    extra_roll_changes: tuple[tuple[tuple[int, int], ...], ...] = ()
    #: The code of the table that the host opened with Play again.
    next_code: str = ""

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
        """Everyone who is playing or has played, best result first, but nobody who was removed."""
        played = (
            player
            for player in self.players
            if player.is_playing or (player.status == "left" and player.seat.has_rolled)
        )
        return sorted(played, key=lambda player: -player.net)

    @property
    def ranked(self) -> list[RankedPlayer]:
        """The standings, with each player's rank."""
        players = self.standings
        return list(map(RankedPlayer, ranks([player.net for player in players]), players))

    @property
    def roll_limit(self) -> RollLimit | None:
        """How far the tournament has come, or None for an open night."""
        return RollLimit(self.tournament_rolls, len(self.log)) if self.tournament_rolls else None

    @property
    def is_out_of_rolls(self) -> bool:
        """Whether this is a tournament that has had its last roll."""
        limit = self.roll_limit
        return limit is not None and limit.is_reached

    @property
    def shooter(self) -> Player | None:
        return self.player(self.shooter_queue[0]) if self.shooter_queue else None

    @property
    def waiting_for(self) -> list[Player]:
        """The players who are not ready.

        Real dice never wait, as they are typed after they fall.
        """
        if self.has_real_dice or not self.pace:
            return []
        return [
            player
            for player in self.seated
            if not (player.is_ready or player.is_away or self.is_shooter(player.number))
        ]

    def player(self, number: int) -> Player:
        return self.players[number - 1]

    def is_shooter(self, number: int) -> bool:
        return bool(self.shooter_queue) and self.shooter_queue[0] == number

    def last_net(self, player: Player) -> int:
        """Return the cents that the player won on the last roll, or 0 just after a take-back."""
        record = player.seat.record
        was_dealt = record.history and player.rolls_before_joining + record.rolls == len(self.log)
        return record.history[-1].net if was_dealt and self.taken_back is None else 0

    def last_results(self) -> list[tuple[Player, int]]:
        """Return each player's result on the last roll: winners, then losers, then the rest."""
        results = [
            (player, net)
            for player in self.players
            if (net := self.last_net(player)) or player.is_playing
        ]
        return sorted(results, key=lambda result: (not result[1], -result[1]))

    def player_on_device(self, device_hash: str) -> Player | None:
        return next((player for player in self.players if player.device_hash == device_hash), None)

    def player_moved_from(self, device_hash: str) -> Player | None:
        """Return the player whose seat was moved away from this device, if it has no other seat."""
        if self.player_on_device(device_hash):
            return None
        return next((other for other in self.players if device_hash in other.former_devices), None)

    def with_player(self, player: Player) -> "SharedTable":
        index = player.number - 1
        return self._replace(players=(*self.players[:index], player, *self.players[index + 1 :]))

    def with_shooter_at(self, position: int, now: float) -> "SharedTable":
        """Give the dice to the player at this position in the queue, by rotating the queue."""
        return self._replace(
            shooter_queue=self.shooter_queue[position:] + self.shooter_queue[:position],
            dice_passed_at=now,
        )

    def new_seat(self, cents: int, change_count: int = 0) -> Seat:
        """Return a seat with this bankroll, at the table's current point."""
        return Seat.start(replace(self.dealer.table, bankroll=cents))._replace(
            change_count=change_count
        )

    def may_enter_rolls(self, player: Player) -> bool:
        return self.has_real_dice and (player.number == self.host or self.is_shooter(player.number))

    def may_roll(self, now: float) -> bool:
        return not self.waiting_for or now >= self.may_roll_at

    def shooter_is_overdue(self, now: float) -> bool:
        return len(self.shooter_queue) > 1 and now >= self.may_roll_at + SHOOTER_TIMEOUT

    def host_is_absent(self, now: float) -> bool:
        return now >= self.player(self.host).last_seen + HOST_TIMEOUT

    def next_change(self, now: float) -> float:
        """Return the next time at which a wait or a timeout ends.

        The server has no timers. Each request compares such times with the current time.
        """
        times = (
            self.may_roll_at,
            self.may_roll_at + SHOOTER_TIMEOUT,
            self.player(self.host).last_seen + HOST_TIMEOUT,
        )
        return min((time for time in times if time > now), default=float("inf"))

    def with_roll_time(self, now: float) -> "SharedTable":
        """Update `may_roll_at`. Call this after every change, as any may alter who is ready."""
        earliest = self.rolled_at + self.pace if self.waiting_for else min(self.may_roll_at, now)
        return self._replace(may_roll_at=max(earliest, self.rolled_at, self.dice_passed_at))

    def check_open(self) -> None:
        if self.is_closed:
            raise RuleError("This table has closed.")

    def check_rolls_left(self) -> None:
        if self.is_out_of_rolls:
            raise RuleError("The tournament has had its last roll. The host will confirm it.")

    @classmethod
    def open(
        cls, table_id: str, day: str, table: Table, pace: int, seed: str | None, now: float
    ) -> "SharedTable":
        """Return an empty table with the rules of `table`, whose bankroll is the buy-in.

        The first player to join becomes the host.
        """
        return cls(
            table_id, day, table.bankroll, pace, seed, Seat.start(Table(0, table.house)), now
        )
