"""The dice at a shared table: rolling for everyone, taking a roll back, and passing the dice."""

from math import ceil

from ..coach.calls import join_words
from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..fairness import dice as fair
from ..game import rewind
from ..game.seat import Seat
from ..logbook.days import day_at, zone_named
from .shared_table import AWAY_AFTER, NotPermitted, Player, SharedTable

MAX_ROLLS = 10_000


def roll(shared: SharedTable, player: Player, now: float) -> SharedTable:
    """Throw the site's dice for the shooter, once everyone is ready or the time to bet is up."""
    if shared.has_real_dice:
        raise RuleError("This table plays with real dice. Enter the two that were thrown.")
    if not shared.is_shooter(player.number):
        raise NotPermitted(f"Only the shooter rolls, and {_who_has_the_dice(shared)}.")
    if not shared.may_roll(now):
        names = join_words((player.name for player in shared.waiting_for), "and")
        raise RuleError(f"Not yet: {names} may bet for {ceil(shared.may_roll_at - now)} s more.")
    return _deal(_check_room(shared), _next_roll(shared), now)


def throw(shared: SharedTable, player: Player, typed_roll: Roll, now: float) -> SharedTable:
    """Apply a roll of real dice that the host or the shooter has typed."""
    _check_may_enter_rolls(shared, player)
    return _deal(_check_room(shared), typed_roll, now)


def take_back(shared: SharedTable, player: Player, now: float) -> SharedTable:
    """Take the last roll back for every seat. After a seven-out, its shooter gets the dice back."""
    if shared.has_real_dice and player.number != shared.host:
        raise NotPermitted(f"Only the host, {shared.player(shared.host).name}, takes a roll back.")
    _check_may_enter_rolls(shared, player)
    dealer = rewind.take_back(shared.dealer)
    queue = shared.shooter_queue
    rolls = len(shared.log) - 1
    if shared.dealer.table.new_shooter and (thrower := shared.shooters[-1][1]) in queue:
        queue = (thrower, *(number for number in queue if number != thrower))
    rewound = shared._replace(
        dealer=dealer,
        log=shared.log[:-1],
        dice_version=shared.dice_version + 1,
        shooter_queue=queue,
        shooters=tuple((start, number) for start, number in shared.shooters if start < rolls),
        taken_back=shared.log[-1],
        rolled_at=now,
    )
    return rewound._replace(
        players=tuple(_rewind_player(player, rewound) for player in shared.players)
    )


def pass_dice(shared: SharedTable, player: Player, shooter: int, now: float) -> SharedTable:
    """Pass the dice on from `shooter`.

    The action names the shooter, so that nobody is skipped if two players pass the dice at once.
    """
    if not shared.is_shooter(shooter):
        raise RuleError(f"The dice have passed already: {_who_has_the_dice(shared)}.")
    if player.number not in (shooter, shared.host) and not shared.shooter_is_overdue(now):
        raise NotPermitted(
            "You can pass the shooter's dice only after they have kept the table waiting a minute."
        )
    if len(shared.shooter_queue) < 2:
        raise RuleError("There is nobody to pass the dice to.")
    return pass_to_next_shooter(shared, now)


def pass_to_next_shooter(shared: SharedTable, now: float) -> SharedTable:
    """Give the dice to the next player in the queue who is not away.

    With real dice nobody is skipped, because a player can shoot while their phone is asleep.
    """
    if not shared.has_real_dice:
        for position, number in enumerate(shared.shooter_queue[1:], start=1):
            if not shared.player(number).is_away:
                return shared.with_shooter_at(position, now)
    return shared.with_shooter_at(1, now)


def seat_after_missed_rolls(shared: SharedTable, player: Player) -> Seat:
    """Return the seat of a returning player, with the rolls that they missed applied to it."""
    seat = player.seat
    for roll_index in shared.log[player.rolls_before_joining + seat.record.rolls :]:
        seat = _seat_after_roll(shared, seat, ROLLS[roll_index])
    return seat.marked_changed()


def close(shared: SharedTable, now: float) -> SharedTable:
    """Close the table. Open bets are rolled out, or with real dice are counted at their stakes."""
    shared = shared._replace(
        players=tuple(
            player._replace(seat=player.seat.with_removable_bets_down().marked_changed())
            for player in shared.players
        )
    )
    while not shared.has_real_dice and any(player.seat.table.bets for player in shared.players):
        shared = _deal(shared, _next_roll(shared), now)
    return shared._replace(is_closed=True)


def _who_has_the_dice(shared: SharedTable) -> str:
    return f"{shared.shooter.name if shared.shooter else 'nobody'} has the dice"


def _check_may_enter_rolls(shared: SharedTable, player: Player) -> None:
    if not shared.has_real_dice:
        raise RuleError("This table uses the site's dice, so no roll is typed or taken back.")
    if not shared.may_enter_rolls(player):
        raise NotPermitted(
            f"Only the host or the shooter enters rolls, and {_who_has_the_dice(shared)}."
        )


def _check_room(shared: SharedTable) -> SharedTable:
    if len(shared.log) >= MAX_ROLLS:
        raise RuleError(f"A table lasts {MAX_ROLLS:,} rolls. Close it, and open another.")
    return shared


def _next_roll(shared: SharedTable) -> Roll:
    assert shared.seed
    return fair.nth_roll(shared.seed, "", len(shared.log) + 1)


def _seat_after_roll(shared: SharedTable, seat: Seat, roll: Roll) -> Seat:
    return (
        rewind.with_undo_point(seat, seat.after_roll(roll))
        if shared.has_real_dice
        else seat.after_roll(roll)
    )


def _day_of(player: Player, now: float) -> str:
    return day_at(now, zone_named(player.zone)).isoformat()


def _deal(shared: SharedTable, roll: Roll, now: float) -> SharedTable:
    """Apply one roll to the table and to every seat that receives rolls."""

    def after_roll(player: Player) -> Player:
        seat = _seat_after_roll(shared, player.seat, roll)
        return player._replace(
            seat=seat if player.is_present else seat.with_removable_bets_down(),
            is_ready=False,
            is_away=now - player.last_seen > AWAY_AFTER,
            undone_changes=(),
            day=player.day if player.seat.has_rolled else _day_of(player, now),
        )

    # The queue is empty while a table that everyone has left rolls out its bets.
    shooter = shared.shooter_queue[0] if shared.shooter_queue else 0
    shooters = shared.shooters
    if not shooters or shooters[-1][1] != shooter or shared.dealer.table.new_shooter:
        shooters += ((len(shared.log), shooter),)
    shared = shared._replace(
        day=shared.day if shared.log else _day_of(shared.player(shared.host), now),
        dealer=_seat_after_roll(shared, shared.dealer, roll),
        log=shared.log + bytes([roll.index]),
        dice_version=shared.dice_version + 1,
        players=tuple(
            after_roll(player) if player.receives_rolls else player for player in shared.players
        ),
        shooters=shooters,
        taken_back=None,
        rolled_at=now,
    )
    return pass_to_next_shooter(shared, now) if shared.dealer.table.new_shooter else shared


def _rewind_player(player: Player, rewound: SharedTable) -> Player:
    """Take the last roll back for one player. `rewound` is the table without that roll."""
    seat = player.seat
    rolls = len(rewound.log)
    if player.color is None or player.rolls_before_joining + seat.record.rolls <= rolls:
        return player
    player = player._replace(is_ready=False, undone_changes=seat.changes_since_the_roll())
    if seat.has_rolled:
        return player._replace(seat=rewind.take_back(seat))
    # The player joined after that roll, so their seat starts again at the earlier point.
    fresh = rewound.new_seat(seat.table.funds, seat.change_count + 1)._replace(
        active_strategy=seat.active_strategy
    )
    return player._replace(seat=fresh, rolls_before_joining=rolls, first_point=fresh.table.point)
