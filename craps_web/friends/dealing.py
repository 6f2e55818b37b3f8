"""The dice at a shared table: rolled once for everyone, taken back, and passed on."""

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
    if shared.has_real_dice:
        raise RuleError("This table plays with real dice. Enter the two that were thrown.")
    if shared.shooter_queue[:1] != (player.number,):
        raise NotPermitted(f"Only the shooter rolls, and {_who_has_the_dice(shared)}.")
    if not shared.may_roll(now):
        names = join_words((player.name for player in shared.waiting_for), "and")
        raise RuleError(f"Not yet: {names} may bet for {ceil(shared.may_roll_at - now)} s more.")
    return _deal(_check_room(shared), _next_roll(shared), now)


def throw(shared: SharedTable, player: Player, typed_roll: Roll, now: float) -> SharedTable:
    _check_may_enter_rolls(shared, player)
    return _deal(_check_room(shared), typed_roll, now)


def take_back(shared: SharedTable, player: Player, now: float) -> SharedTable:
    """For every seat. A seven-out that is taken back returns the dice to their shooter."""
    if shared.has_real_dice and player.number != shared.host:
        raise NotPermitted(f"Only the host, {shared.player(shared.host).name}, takes a roll back.")
    _check_may_enter_rolls(shared, player)
    dealer, queue, rolls = (
        rewind.take_back(shared.dealer),
        shared.shooter_queue,
        len(shared.log) - 1,
    )
    if shared.dealer.table.new_shooter and (thrower := shared.shooters[-1][1]) in queue:
        queue = (thrower, *(number for number in queue if number != thrower))
    rewound = shared._replace(
        dealer=dealer,
        log=shared.log[:-1],
        dice_version=shared.dice_version + 1,
        shooter_queue=queue,
        shooters=tuple(turn for turn in shared.shooters if turn[0] < rolls),
        taken_back=shared.log[-1],
        rolled_at=now,
    )
    return rewound._replace(
        players=tuple(_rewind_player(player, rewound) for player in shared.players)
    )


def pass_dice(shared: SharedTable, player: Player, shooter: int, now: float) -> SharedTable:
    """The press names the `shooter`, so that two presses pass nobody over."""
    if shared.shooter_queue[:1] != (shooter,):
        raise RuleError(f"The dice have passed already: {_who_has_the_dice(shared)}.")
    if player.number not in (shooter, shared.host) and not shared.shooter_is_overdue(now):
        raise NotPermitted(
            "The dice are the shooter's until they have been free to roll for a minute."
        )
    if not shared.shooter_queue[1:]:
        raise RuleError("There is nobody to pass the dice to.")
    return pass_to_next_shooter(shared, now)


def pass_to_next_shooter(shared: SharedTable, now: float) -> SharedTable:
    """To the next in line who is not away. Real dice need no phone that is awake."""
    queue = shared.shooter_queue
    here = (at for at in range(1, len(queue)) if not shared.player(queue[at]).is_away)
    return shared.with_shooter_at(1 if shared.has_real_dice else next(here, 1), now)


def seat_after_missed_rolls(shared: SharedTable, player: Player) -> Seat:
    """The seat of one who comes back, once it has sat out the rolls that they missed."""
    seat = player.seat
    for code in shared.log[player.rolls_before_joining + seat.record.rolls :]:
        seat = _seat_after_roll(shared, seat, ROLLS[code])
    return seat.marked_changed()


def close(shared: SharedTable, now: float) -> SharedTable:
    """Open bets are rolled out, or on real dice counted at their stakes."""
    shared = shared._replace(
        players=tuple(
            p._replace(seat=p.seat.with_removable_bets_down().marked_changed())
            for p in shared.players
        )
    )
    while not shared.has_real_dice and any(player.seat.table.bets for player in shared.players):
        shared = _deal(shared, _next_roll(shared), now)
    return shared._replace(is_closed=True)


def _who_has_the_dice(shared: SharedTable) -> str:
    return f"{shared.shooter.name if shared.shooter else 'nobody'} has the dice"


def _check_may_enter_rolls(shared: SharedTable, player: Player) -> None:
    if not shared.has_real_dice:
        raise RuleError("This table throws its own dice, so no roll is typed or taken back.")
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
    def dealt(player: Player) -> Player:
        seat = _seat_after_roll(shared, player.seat, roll)
        return player._replace(
            seat=seat if player.is_present else seat.with_removable_bets_down(),
            is_ready=False,
            is_away=now - player.last_seen > AWAY_AFTER,
            undone_changes=(),
            day=player.day if player.seat.table_before_roll else _day_of(player, now),
        )

    shooter, shooters = shared.shooter_queue[0] if shared.shooter_queue else 0, shared.shooters
    if not shooters or shooters[-1][1] != shooter or shared.dealer.table.new_shooter:
        shooters += ((len(shared.log), shooter),)
    shared = shared._replace(
        day=shared.day if shared.log else _day_of(shared.player(shared.host), now),
        dealer=_seat_after_roll(shared, shared.dealer, roll),
        log=shared.log + bytes([roll.index]),
        dice_version=shared.dice_version + 1,
        players=tuple(
            dealt(player) if player.receives_rolls else player for player in shared.players
        ),
        shooters=shooters,
        taken_back=None,
        rolled_at=now,
    )
    return pass_to_next_shooter(shared, now) if shared.dealer.table.new_shooter else shared


def _rewind_player(player: Player, rewound: SharedTable) -> Player:
    """`back` is the table without its last roll."""
    seat, rolls = player.seat, len(rewound.log)
    if player.color is None or player.rolls_before_joining + seat.record.rolls <= rolls:
        return player
    player = player._replace(is_ready=False, undone_changes=seat.changes_since_the_roll())
    if seat.table_before_roll:
        return player._replace(seat=rewind.take_back(seat))
    # They came after that roll, and so to a puck that never stood there.
    fresh = rewound.new_seat(seat.table.funds, seat.change_count + 1)._replace(
        active_strategy=seat.active_strategy
    )
    return player._replace(seat=fresh, rolls_before_joining=rolls, first_point=fresh.table.point)
