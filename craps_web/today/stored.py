"""Converts a game at today's table to bytes for its cookie, and back. See docs/formats.md.

Only what the player chose and won is stored. The puck and the history are rebuilt from the dice.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import accumulate, islice

from ..engine.money import DOLLAR
from ..engine.spots import SPOTS, Bet, Kind
from ..engine.table import Table, in_layout_order
from ..game.accounts import Accounts, Tally
from ..game.dice import Keys
from ..game.record import HistoryRoll
from ..game.seat import Seat
from ..game.storage import STORED_SPOTS
from ..game.usual_bets import LineBet, UsualBets
from .day import Day, day_for, seed_of
from .game import DailyGame
from .packing import pack, unpack, with_sign, without_sign

VERSION = 1
#: With base64, the signature and the cookie's attributes, this stays under 1,000 bytes.
MAX_BYTES = 600

_SPOT_INDEXES = {name: index for index, name in enumerate(STORED_SPOTS)}
_CALLS = (None, False, True)


class UnreadableDailyGame(ValueError):
    """The bytes are damaged, from a later release, or for dice whose secret is gone."""


def encode(game: DailyGame) -> bytes:
    """Return at most MAX_BYTES. To fit, Undo forgets its oldest steps, and then Repeat its bets."""
    seat = game.seat
    while True:
        packed = pack(_numbers(game, seat))
        if len(packed) <= MAX_BYTES or not (seat.undo_steps or any(seat.usual_bets)):
            return packed
        if seat.undo_steps:
            seat = seat._replace(undo_steps=seat.undo_steps[1:])
        else:
            seat = seat._replace(usual_bets=UsualBets())


def decode(packed: bytes, keys: Keys) -> DailyGame:
    """Return the game, or raise UnreadableDailyGame. Any numbers after the last are ignored."""
    numbers = iter(list(unpack(packed)))
    try:
        version, ordinal, dice_tag, fingerprint, is_on_time, finished_at, is_saved = islice(
            numbers, 7
        )
        if version != VERSION:
            raise UnreadableDailyGame
        day = _find_day(date.fromordinal(ordinal), dice_tag, keys)
        seat = _read_seat(numbers, day)
    except (StopIteration, LookupError, ValueError, ArithmeticError) as error:
        raise UnreadableDailyGame from error
    return DailyGame(
        day, seat, f"{fingerprint:016x}", bool(is_on_time), finished_at, bool(is_saved)
    )


def _dice_tag(day: Day) -> int:
    """The start of the dice's hash, which tells which of the server's secrets made them."""
    return int(day.hash[:7], 16)


def _find_day(stored_date: date, dice_tag: int, keys: Keys) -> Day:
    days = (day_for(stored_date, seed_of(stored_date, key)) for key in keys)
    return next(day for day in days if _dice_tag(day) == dice_tag)


def _numbers(game: DailyGame, seat: Seat) -> Iterator[int]:
    yield from (VERSION, game.day.date.toordinal(), _dice_tag(game.day))
    yield from (int(game.fingerprint or "0", 16), game.is_on_time, game.finished_at, game.is_saved)
    yield from (seat.change_count, seat.record.rolls)
    # This table pays whole dollars, so every result is a whole number of dollars.
    yield from (without_sign(entry.net // DOLLAR) for entry in seat.record.history)
    total = seat.accounts.total
    yield from (total.wagered // DOLLAR, without_sign(total.cost_parts))
    yield from _bet_numbers(seat.table.bets)
    yield from _bet_numbers(seat.table_before_roll.bets if seat.table_before_roll else ())
    yield len(seat.undo_steps)
    for step in seat.undo_steps:
        yield from _bet_numbers(step)
    line, this_hand, last_hand = seat.usual_bets
    yield len(line)
    for spot, stake, odds in line:
        yield from (_SPOT_INDEXES[spot], stake // DOLLAR, odds.numerator, odds.denominator)
    yield from _bet_numbers(this_hand)
    yield from _bet_numbers(last_hand)


def _read_seat(numbers: Iterator[int], day: Day) -> Seat:
    change_count, rolled = islice(numbers, 2)
    empty = day.empty_seats[rolled]
    nets = [with_sign(next(numbers)) * DOLLAR for _ in range(rolled)]
    funds = tuple(accumulate(nets, initial=empty.first_bankroll))
    total = Tally(next(numbers) * DOLLAR, sum(nets), with_sign(next(numbers)))
    bets, bets_before_roll = _read_bets(numbers), _read_bets(numbers)
    undo_steps = tuple([_read_bets(numbers) for _ in range(next(numbers))])
    line = tuple([_read_line_bet(numbers) for _ in range(next(numbers))])
    history = zip(empty.record.history, nets, strict=True)
    return Seat(
        table=_table(empty.table, funds[-1], bets),
        record=empty.record._replace(
            chart=funds,
            history=tuple([HistoryRoll(dice, point, net) for (dice, point, _), net in history]),
        ),
        change_count=change_count,
        table_before_roll=empty.table_before_roll
        and _table(empty.table_before_roll, funds[-2], bets_before_roll),
        undo_steps=undo_steps,
        accounts=_accounts(empty.accounts, nets, total),
        usual_bets=UsualBets(line, _read_bets(numbers), _read_bets(numbers)),
    )


def _table(empty: Table, funds: int, bets: tuple[Bet, ...]) -> Table:
    return replace(empty, bankroll=funds - empty.cost_of(bets), bets=bets)


def _accounts(empty: Accounts, nets: Iterable[int], total: Tally) -> Accounts:
    """The cookie has no room for a tally of each kind of bet, so the first kind holds the total."""
    remaining = iter(nets)
    shooters = [hand._replace(net=sum(islice(remaining, hand.rolls))) for hand in empty.shooters]
    return Accounts(empty.rolls, tuple(shooters), (total, *empty.kinds[1:]))


def _bet_numbers(bets: Sequence[Bet]) -> Iterator[int]:
    """Yield a bit for each spot that has a bet, and then the stake, call and marks of each."""
    yield _as_bits(_SPOT_INDEXES[bet.spot] for bet in bets)
    for bet in sorted(bets, key=lambda bet: _SPOT_INDEXES[bet.spot]):
        yield bet.stake // DOLLAR * len(_CALLS) + _CALLS.index(bet.call)
        if SPOTS[bet.spot].kind is Kind.SIDE:
            yield _as_bits(bet.marks)


def _read_bets(numbers: Iterator[int]) -> tuple[Bet, ...]:
    bets = []
    for index in _from_bits(next(numbers)):
        spot, (stake, call) = STORED_SPOTS[index], divmod(next(numbers), len(_CALLS))
        marks = _from_bits(next(numbers)) if SPOTS[spot].kind is Kind.SIDE else ()
        bets.append(Bet(spot, stake * DOLLAR, _CALLS[call], frozenset(marks)))
    return in_layout_order(bets)


def _read_line_bet(numbers: Iterator[int]) -> LineBet:
    index, stake, numerator, denominator = islice(numbers, 4)
    return LineBet(STORED_SPOTS[index], stake * DOLLAR, Fraction(numerator, denominator))


def _as_bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)


def _from_bits(bits: int) -> list[int]:
    return [position for position in range(bits.bit_length()) if bits >> position & 1]
