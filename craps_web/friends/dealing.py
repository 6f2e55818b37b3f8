"""The dice at a shared table: rolling for everyone, taking a roll back, and passing the dice."""

from math import ceil

from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..fairness import dice as fair
from ..game import contest, rewind
from ..game.seat import Seat
from ..logbook.days import day_at, zone_named
from .advice import names_of
from .shared_table import AWAY_AFTER, NotPermitted, Player, SharedTable

MAX_ROLLS = 10_000


def roll(shared: SharedTable, player: Player, now: float) -> SharedTable:
    """Throw the site's dice for the shooter or the host, once all are ready or the time is up."""
    if shared.has_real_dice:
        raise RuleError("This table plays with real dice. Enter the two that were thrown.")
    if not (shared.is_shooter(player.number) or player.number == shared.host):
        raise NotPermitted(f"Only the shooter or the host rolls, and {_who_has_the_dice(shared)}.")
    if not shared.shooter:
        raise RuleError("Nobody has a seat yet. Tap Invite to bring your friends in.")
    _check_betting_is_over(shared, player, now)
    return _play_roll(shared, _next_roll(shared), now)


def throw(shared: SharedTable, player: Player, typed_roll: Roll, now: float) -> SharedTable:
    """Apply a roll of real dice that the host or the shooter has typed."""
    _check_may_enter_rolls(shared, player)
    return _play_roll(shared, typed_roll, now)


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
    passed = pass_to_next_shooter(shared, now)
    if passed.is_shooter(shooter):
        raise RuleError("There is nobody to pass the dice to, because everyone else is away.")
    return passed


def give_dice(shared: SharedTable, player: Player, now: float) -> SharedTable:
    if not _can_shoot(shared, player.number):
        raise RuleError(f"{player.name} is away, and cannot have the dice until they are back.")
    return shared.with_shooter_at(shared.shooter_queue.index(player.number), now)


def pass_to_next_shooter(shared: SharedTable, now: float) -> SharedTable:
    """Give the dice to the next player who can shoot. If there is none, the shooter keeps them."""
    for position, number in enumerate(shared.shooter_queue[1:], start=1):
        if _can_shoot(shared, number):
            return shared.with_shooter_at(position, now)
    return shared.with_shooter_at(0, now)


def with_shooter_who_is_here(shared: SharedTable, now: float) -> SharedTable:
    """Pass the dice on if the shooter is away and another player is not.

    The dice stay with a player who is away only until somebody else comes back or joins.
    """
    queue = shared.shooter_queue
    if queue and not _can_shoot(shared, queue[0]):
        passed = pass_to_next_shooter(shared, now)
        return shared if passed.shooter_queue == queue else passed
    return shared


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
        shared = _deal_extra_roll(shared, now)
    return shared._replace(is_closed=True)


def _can_shoot(shared: SharedTable, number: int) -> bool:
    """With real dice anyone can shoot, because a player can throw while their phone is asleep."""
    return shared.has_real_dice or not shared.player(number).is_away


def _check_betting_is_over(shared: SharedTable, roller: Player, now: float) -> None:
    waiting = [player for player in shared.waiting_for if player.number != roller.number]
    deadline = shared.may_roll_at
    shooter = shared.shooter
    if shooter and shooter.number != roller.number:
        # The host is rolling, so the shooter gets the same time to bet as everyone else.
        deadline = shared.rolled_at + shared.pace
        if shared.pace and not (shooter.is_ready or shooter.is_away):
            waiting.append(shooter)
    if waiting and now < deadline:
        raise RuleError(f"Not yet: {names_of(waiting)} may bet for {ceil(deadline - now)} s more.")


def _who_has_the_dice(shared: SharedTable) -> str:
    return f"{shared.shooter.name if shared.shooter else 'nobody'} has the dice"


def _check_may_enter_rolls(shared: SharedTable, player: Player) -> None:
    if not shared.has_real_dice:
        raise RuleError("This table uses the site's dice, so no roll is typed or taken back.")
    if not shared.may_enter_rolls(player):
        raise NotPermitted(
            f"Only the host or the shooter enters rolls, and {_who_has_the_dice(shared)}."
        )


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


def _play_roll(shared: SharedTable, roll: Roll, now: float) -> SharedTable:
    """Apply a roll that a player asked for. It may start or end a tournament, or move the dice."""
    shared.check_rolls_left()
    if len(shared.log) >= MAX_ROLLS:
        raise RuleError(f"A table lasts {MAX_ROLLS:,} rolls. Close it, and open another.")
    if shared.roll_limit and not shared.log:
        shared = shared._replace(is_locked=True)
    shared = _deal(shared, roll, now)
    if shared.is_out_of_rolls and not shared.has_real_dice:
        return close(shared, now)
    if shared.dealer.table.new_shooter:
        return pass_to_next_shooter(shared, now)
    return with_shooter_who_is_here(shared, now)


def _deal_extra_roll(shared: SharedTable, now: float) -> SharedTable:
    """Roll once to settle open bets, and record what that changed for each player."""
    dealt = _deal(shared, _next_roll(shared), now, is_extra=True)
    changes = tuple(
        (after.number, after.net - before.net)
        for before, after in zip(shared.players, dealt.players, strict=True)
        if after.net != before.net
    )
    return dealt._replace(extra_roll_changes=(*shared.extra_roll_changes, changes))


def _deal(shared: SharedTable, roll: Roll, now: float, is_extra: bool = False) -> SharedTable:
    """Apply one roll to the table and to every seat that receives rolls."""

    def after_roll(player: Player) -> Player:
        if is_extra:
            seat = contest.after_extra_roll(player.seat, roll)
        else:
            seat = _seat_after_roll(shared, player.seat, roll)
        return player._replace(
            seat=seat if player.is_present else seat.with_removable_bets_down(),
            is_ready=False,
            is_away=now - player.last_seen > AWAY_AFTER,
            undone_changes=(),
            day=player.day if player.seat.has_rolled else _day_of(player, now),
        )

    # Nobody throws an extra roll, and no player has the number 0.
    shooter = 0 if is_extra or not shared.shooter_queue else shared.shooter_queue[0]
    shooters = shared.shooters
    if not shooters or shooters[-1][1] != shooter or shared.dealer.table.new_shooter:
        shooters += ((len(shared.log), shooter),)
    return shared._replace(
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
        recent_gifts=(),
    )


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
