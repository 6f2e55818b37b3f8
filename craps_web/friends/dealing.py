"""The dice at a shared table: rolled once for everyone, taken back, and passed on."""

from math import ceil

from ..coach.calls import join_words
from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..fairness import dice as fair
from ..game import rewind
from ..game.seat import Seat
from ..logbook.days import day_at, zone_named
from .shared_table import AWAY_AFTER, NotYours, Player, SharedTable

MAX_ROLLS = 10_000


def roll(shared: SharedTable, by: Player, now: float) -> SharedTable:
    if shared.has_real_dice:
        raise RuleError("This table plays with real dice. Enter the two that were thrown.")
    if shared.shooter_queue[:1] != (by.number,):
        raise NotYours(f"Only the shooter rolls, and {_has_the_dice(shared)}.")
    if not shared.may_roll(now):
        names = join_words((player.name for player in shared.waiting_for), "and")
        raise RuleError(f"Not yet: {names} may bet for {ceil(shared.free_at - now)} s more.")
    return _deal(_with_room(shared), _next_roll(shared), now)


def throw(shared: SharedTable, by: Player, typed: Roll, now: float) -> SharedTable:
    _check_types(shared, by)
    return _deal(_with_room(shared), typed, now)


def take_back(shared: SharedTable, by: Player, now: float) -> SharedTable:
    """For every seat. A seven-out that is taken back returns the dice to their shooter."""
    if shared.has_real_dice and by.number != shared.host:
        raise NotYours(f"Only the host, {shared.player(shared.host).name}, takes a roll back.")
    _check_types(shared, by)
    dealer, line, rolls = rewind.take_back(shared.dealer), shared.shooter_queue, len(shared.log) - 1
    if shared.dealer.table.new_shooter and (thrower := shared.shooters[-1][1]) in line:
        line = (thrower, *(number for number in line if number != thrower))
    back = shared._replace(
        dealer=dealer,
        log=shared.log[:-1],
        dice_version=shared.dice_version + 1,
        shooter_queue=line,
        shooters=tuple(turn for turn in shared.shooters if turn[0] < rolls),
        taken_back=shared.log[-1],
        rolled_at=now,
    )
    return back._replace(players=tuple(_rewound(player, back) for player in shared.players))


def pass_dice(shared: SharedTable, by: Player, shooter: int, now: float) -> SharedTable:
    """The press names the `shooter`, so that two presses pass nobody over."""
    if shared.shooter_queue[:1] != (shooter,):
        raise RuleError(f"The dice have passed already: {_has_the_dice(shared)}.")
    if by.number not in (shooter, shared.host) and not shared.is_held_up(now):
        raise NotYours("The dice are the shooter's until they have been free to roll for a minute.")
    if not shared.shooter_queue[1:]:
        raise RuleError("There is nobody to pass the dice to.")
    return passed_on(shared, now)


def passed_on(shared: SharedTable, now: float) -> SharedTable:
    """To the next in line who is not away. Real dice need no phone that is awake."""
    line = shared.shooter_queue
    here = (at for at in range(1, len(line)) if not shared.player(line[at]).is_away)
    return shared.with_dice_at(1 if shared.has_real_dice else next(here, 1), now)


def caught_up(shared: SharedTable, player: Player) -> Seat:
    """The seat of one who comes back, once it has sat out the rolls that they missed."""
    seat = player.seat
    for code in shared.log[player.rolls_before_joining + seat.record.rolls :]:
        seat = _after(shared, seat, ROLLS[code])
    return seat.next_turn()


def close(shared: SharedTable, now: float) -> SharedTable:
    """Open bets are rolled out, or on real dice counted at their stakes."""
    shared = shared._replace(
        players=tuple(p._replace(seat=p.seat.leaving().next_turn()) for p in shared.players)
    )
    while not shared.has_real_dice and any(player.seat.table.bets for player in shared.players):
        shared = _deal(shared, _next_roll(shared), now)
    return shared._replace(is_closed=True)


def _has_the_dice(shared: SharedTable) -> str:
    return f"{shared.shooter.name if shared.shooter else 'nobody'} has the dice"


def _check_types(shared: SharedTable, by: Player) -> None:
    if not shared.has_real_dice:
        raise RuleError("This table throws its own dice, so no roll is typed or taken back.")
    if not shared.may_type(by):
        raise NotYours(f"Only the host or the shooter enters rolls, and {_has_the_dice(shared)}.")


def _with_room(shared: SharedTable) -> SharedTable:
    if len(shared.log) >= MAX_ROLLS:
        raise RuleError(f"A table lasts {MAX_ROLLS:,} rolls. Close it, and open another.")
    return shared


def _next_roll(shared: SharedTable) -> Roll:
    assert shared.seed
    return fair.nth_roll(shared.seed, "", len(shared.log) + 1)


def _after(shared: SharedTable, seat: Seat, roll: Roll) -> Seat:
    return (
        rewind.with_undo_point(seat, seat.after(roll)) if shared.has_real_dice else seat.after(roll)
    )


def _day_of(player: Player, now: float) -> str:
    return day_at(now, zone_named(player.zone)).isoformat()


def _deal(shared: SharedTable, roll: Roll, now: float) -> SharedTable:
    def dealt(player: Player) -> Player:
        seat = _after(shared, player.seat, roll)
        return player._replace(
            seat=seat if player.is_in else seat.leaving(),
            is_ready=False,
            is_away=now - player.last_seen > AWAY_AFTER,
            undone=(),
            day=player.day if player.seat.before else _day_of(player, now),
        )

    shooter, shooters = shared.shooter_queue[0] if shared.shooter_queue else 0, shared.shooters
    if not shooters or shooters[-1][1] != shooter or shared.dealer.table.new_shooter:
        shooters += ((len(shared.log), shooter),)
    shared = shared._replace(
        day=shared.day if shared.log else _day_of(shared.player(shared.host), now),
        dealer=_after(shared, shared.dealer, roll),
        log=shared.log + bytes([roll.index]),
        dice_version=shared.dice_version + 1,
        players=tuple(dealt(player) if player.is_dealt else player for player in shared.players),
        shooters=shooters,
        taken_back=None,
        rolled_at=now,
    )
    return passed_on(shared, now) if shared.dealer.table.new_shooter else shared


def _rewound(player: Player, back: SharedTable) -> Player:
    """`back` is the table without its last roll."""
    seat, rolls = player.seat, len(back.log)
    if player.color is None or player.rolls_before_joining + seat.record.rolls <= rolls:
        return player
    player = player._replace(is_ready=False, undone=seat.changes_since_the_roll())
    if seat.before:
        return player._replace(seat=rewind.take_back(seat))
    # They came after that roll, and so to a puck that never stood there.
    fresh = back.new_seat(seat.table.funds, seat.turn + 1)._replace(following=seat.following)
    return player._replace(seat=fresh, rolls_before_joining=rolls, first_point=fresh.table.point)
