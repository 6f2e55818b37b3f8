"""A game as JSON data for the cookie, and back. docs/formats.md describes the format.

Cookies outlive releases, so follow docs/development.md to store a new field.
"""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache, partial
from operator import attrgetter
from string import ascii_lowercase, digits
from typing import Any, TypeVar

from ..engine.house import House
from ..engine.money import DOLLAR
from ..engine.side_bets import SIDE_BETS
from ..engine.spots import Bet
from ..engine.table import Table, in_layout_order
from ..errors import Refusal
from ..strategy.model import TooLong
from .accounts import KINDS, Accounts, Shooter, Tally
from .dice import Revealed, SeededDice, TypedDice
from .following import Following, Rehearsal
from .migrations import MIGRATIONS, Stored
from .record import HistoryRoll, Record
from .seat import Moment, Seat, UndoStep
from .solo import Game, LogbookStatus

_Tuple = TypeVar("_Tuple", bound=tuple[Any, ...])

VERSION = 3
#: The keys that a game can do without, and that a second cookie takes when one is too small.
EXTRAS = frozenset(["strategy", "memory", "past_memory", "log", "kinds", "shooters"])


class Damaged(ValueError):
    """No release wrote this."""


class Newer(ValueError):
    """A later release wrote this, and can still open it."""


class _Row:
    """A list whose places have names. It is stored without them, as a cookie is small."""

    def __init__(self, names: str) -> None:
        self.names = names.split()
        self.write = attrgetter(*self.names)

    def read(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.names, _exactly(len(self.names), values), strict=True))


_HOUSE = _Row(
    "crapless odds triple_12 commission rounding hardways_on_come_out put_bets bonus_pays "
    "minimum maximum"
)
_TABLE = _Row("bankroll point new_shooter after_seven bets")
_DICE = _Row("id hash phrase thrown")
_REVEALED = _Row("seed phrase thrown")
_CHART = _Row("stride chart")
_COUNTS = _Row("wins losses seven_outs hand longest_hand")
_STRATEGY = _Row("packed unit")
_REHEARSAL = _Row("right rolls told held")

#: Ever fewer entries of the history, shooters, and rolls to take back, which each need an entry.
_KEPT = ((40, 40, 12), (30, 20, 12), (20, 10, 10), (11, 1, 10), (10, 1, 5), (10, 1, 1))

#: A roll in the log is one of these, by its place in ROLLS.
_LETTERS = (digits + ascii_lowercase).encode()
_TO_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
_FROM_LETTERS = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))

# A spot is stored as its place here, so none is ever moved.
_NUMBERS = (4, 5, 6, 8, 9, 10)
_ALL_NUMBERS = (*_NUMBERS, 2, 3, 11, 12)
_FIRST_SPOTS = (
    *("pass", "pass_odds", "dont_pass", "dont_pass_odds", "come", "dont_come", "field"),
    *(f"{bet}:{n}" for bet in ("place", "come", "come_odds", "buy") for n in _ALL_NUMBERS),
    *(f"{bet}:{n}" for bet in ("dont_come", "dont_come_odds", "lay") for n in _NUMBERS),
    *("big:6", "big:8", "hard:4", "hard:6", "hard:8", "hard:10"),
    *("any_seven", "any_craps", "horn", "world", "c_and_e", "fire", "small", "tall", "all"),
    *(f"{bet}:{n}" for bet in ("prop", "horn_high") for n in (2, 3, 11, 12)),
    *(f"hop:{low}-{high}" for low in range(1, 7) for high in range(low, 7)),
)
STORED_SPOTS = tuple(dict.fromkeys([*_FIRST_SPOTS, *(side.name for side in SIDE_BETS)]))
_PLACE_OF = {name: place for place, name in enumerate(STORED_SPOTS)}


def encode(game: Game) -> Stored:
    seat, seeded = game.seat, game.seeded
    is_replacement = bool(seeded and seeded.is_replacement)
    data = _encode_seat(seat) | {
        "v": VERSION,
        "id": game.id,
        "dice": seeded and _DICE.write(seeded),
        "first_point": game.first_point,
        "revealed": game.revealed and _REVEALED.write(game.revealed),
        "state": (seat.turn, seat.last_line_bet, game.over, game.rolled_out, is_replacement),
    }
    if game.logbook != LogbookStatus():
        data["filing"] = game.logbook
    if game.first_day:
        data["day"] = game.first_day.isoformat()
    if game.hand_before:
        data["hand_before"] = game.hand_before
    if isinstance(game.dice, TypedDice):
        data["log"] = game.dice.log.translate(_TO_LETTERS).decode()
    return data


def encode_seat(seat: Seat) -> Stored:
    """A seat that is in no game, as at a shared table."""
    return _encode_seat(seat) | {"state": (seat.turn, seat.last_line_bet)}


def decode_seat(data: Stored) -> Seat:
    return _decode_seat(data, *data["state"])


def _encode_seat(seat: Seat) -> Stored:
    record, accounts, following = seat.record, seat.accounts, seat.following
    history = [(entry.dice, entry.point or 0, entry.net) for entry in record.history]
    data = {
        "house": _HOUSE.write(seat.table.house),
        "table": _encode_table(seat.table),
        "before": seat.before and _encode_table(seat.before),
        "undo": [_encode_bets(step) for step in seat.undo_steps],
        "chart": _CHART.write(record),
        # By column, which compresses better than by roll.
        "history": list(zip(*history, strict=True)),
        "totals": record.totals,
        "counts": _COUNTS.write(record),
        "kinds": [(kind, *tally) for kind, tally in enumerate(accounts.kinds) if any(tally)],
        "shooters": [accounts.rolls, *zip(*accounts.shooters, strict=True)],
    }
    if following:
        data |= {"strategy": _STRATEGY.write(following), "memory": _encode_memory(following)}
    if seat.past:
        data["past"] = [_encode_moment(moment) for moment in seat.past]
        data["past_memory"] = [m.following and _encode_memory(m.following) for m in seat.past]
    return data


def _encode_memory(following: Following) -> list[Any]:
    rehearsal = following.rehearsal and _REHEARSAL.write(following.rehearsal)
    return [following.memory, following.moved, rehearsal]


def _encode_moment(moment: Moment) -> list[Any]:
    return [
        moment.before and _encode_table(moment.before),
        [_encode_bets(step) for step in moment.undo_steps],
        moment.last_line_bet,
        moment.hand,
        moment.longest_hand,
        list(moment.shooter),
        _encode_bets(moment.withdrawn),
    ]


def abridged(game: Game) -> Iterator[Game]:
    """Ever smaller copies, for cookies that are too full. Money, bets and dice stay whole."""
    return (game._replace(seat=seat) for seat in _abridged(game.seat))


def _abridged(seat: Seat) -> Iterator[Seat]:
    past = tuple(moment._replace(undo_steps=()) for moment in seat.past)
    for entries, shooters, rolls in _KEPT:
        seat = seat._replace(
            record=seat.record._replace(history=seat.record.history[-entries:]),
            accounts=seat.accounts._replace(shooters=seat.accounts.shooters[-shooters:]),
            past=past[-rolls:],
        )
        yield seat
    for _ in range(3):
        yield (seat := seat._replace(record=seat.record.thinned(), undo_steps=seat.undo_steps[-1:]))
    yield seat._replace(undo_steps=())


def decode(data: Any) -> Game:
    """Raises Newer for a later version, a longer row, or a spot or a rule that is unknown here."""
    try:
        if data["v"] > VERSION:
            raise Newer
        for version in range(data["v"], VERSION):
            data = MIGRATIONS[version](data)
        return _decode_game(data)
    except Newer:
        raise
    except (LookupError, TypeError, ValueError) as error:
        raise Damaged from error


def _exactly(length: int, values: Sequence[Any]) -> Sequence[Any]:
    if not isinstance(values, list | tuple) or len(values) < length:
        raise Damaged
    if len(values) > length:
        raise Newer
    return values


def _rows(kind: type[_Tuple], *columns: Iterable[Any]) -> tuple[_Tuple, ...]:
    """Twice as quick as calling `kind` for each."""
    return tuple(map(partial(tuple.__new__, kind), zip(*columns, strict=True)))


def _decode_game(data: Stored) -> Game:
    # First, as a release with a longer row may have changed anything else too.
    turn, last_line_bet, over, rolled_out, is_replacement = _exactly(5, data["state"])
    seat = _decode_seat(data, turn, last_line_bet)
    dice = (
        SeededDice(**_DICE.read(data["dice"]), is_replacement=is_replacement)
        if data["dice"]
        else TypedDice(data.get("log", "").encode().translate(_FROM_LETTERS))
    )
    return Game(
        id=data["id"],
        seat=seat,
        dice=dice,
        # A log that was lost with the second cookie begins again where the game stands.
        first_point=data["first_point"] if dice.thrown else seat.table.point,
        over=over,
        rolled_out=rolled_out,
        revealed=data["revealed"] and Revealed(**_REVEALED.read(data["revealed"])),
        logbook=_decode_filing(data, seat),
        first_day=date.fromisoformat(data["day"]) if "day" in data else None,
        hand_before=data.get("hand_before", 0) if "log" in data else 0,
    )


def _decode_filing(data: Stored, seat: Seat) -> LogbookStatus:
    filing = LogbookStatus(*_exactly(5, data.get("filing", LogbookStatus())))
    if not (data["dice"] or "log" in data):
        # The logbook has the lost log up to its last seven-out, and must not count it twice.
        return LogbookStatus(net=seat.net, is_deleted=filing.is_deleted)
    return filing._replace(records=tuple(filing.records))


def _decode_seat(data: Stored, turn: int, last_line_bet: int) -> Seat:
    house, chart = _decode_house(*data["house"]), _CHART.read(data["chart"])
    dice, points, nets = _exactly(3, data["history"] or [(), (), ()])
    following = _decode_following(data, house) if "strategy" in data else None
    return Seat(
        table=_decode_table(data["table"], house),
        record=Record(
            chart=tuple(chart["chart"]),
            stride=chart["stride"],
            history=_rows(HistoryRoll, dice, [point or None for point in points], nets),
            totals=tuple(data["totals"]),
            **_COUNTS.read(data["counts"]),
        ),
        turn=turn,
        before=data["before"] and _decode_table(data["before"], house),
        undo_steps=_decode_steps(data["undo"]),
        last_line_bet=last_line_bet,
        accounts=_decode_accounts(data) if "kinds" in data else Accounts(),
        following=following,
        past=_decode_past(data, house, following) if "past_memory" in data else (),
    )


def _decode_past(data: Stored, house: House, following: Following | None) -> tuple[Moment, ...]:
    rows = zip(data["past"], data["past_memory"], strict=True)
    strategy = following and (following.packed, following.unit)
    return tuple([_decode_moment(marshal.dumps(row, 2), house, strategy) for row in rows])


@lru_cache(maxsize=256)
def _decode_moment(key: bytes, house: House, strategy: tuple[str, int | None] | None) -> Moment:
    """Each comes back with many requests, so it is read once. marshal is the quickest key."""
    row, memory = marshal.loads(key)
    before, steps, last_line_bet, hand, longest_hand, shooter, withdrawn = _exactly(7, row)
    return Moment(
        before and _decode_table(before, house),
        _decode_steps(steps),
        last_line_bet,
        hand,
        longest_hand,
        Shooter(*_exactly(3, shooter)),
        strategy and _decode_memory(*strategy, memory),
        tuple(_decode_bets(withdrawn)),
    )


def _decode_steps(data: Any) -> tuple[UndoStep, ...]:
    return tuple([tuple(_decode_bets(step)) for step in data])


def _decode_accounts(data: Stored) -> Accounts:
    kinds = list(Accounts().kinds)
    for row in data["kinds"]:
        kind, *tally = _exactly(4, row)
        if kind >= len(KINDS):
            raise Newer
        kinds[kind] = Tally(*tally)
    rolls, *columns = _exactly(4, data["shooters"])
    return Accounts(rolls, _rows(Shooter, *columns), tuple(kinds))


def _decode_following(data: Stored, house: House) -> Following | None:
    """None for a strategy past a limit of size, which is no reason to lock the game."""
    following = _decode_memory(**_STRATEGY.read(data["strategy"]), data=data["memory"])
    try:
        _exactly(len(following.player(house).start), following.memory)
    except TooLong:
        return None
    except Refusal:
        # It was accepted when it was chosen, so only a later release's words can fail.
        raise Newer from None
    return following


def _decode_memory(packed: str, unit: int | None, data: Any) -> Following:
    memory, moved, rehearsal = _exactly(3, data)
    rehearsal = rehearsal and Rehearsal(**_REHEARSAL.read(rehearsal))
    return Following(packed, unit, tuple(memory), tuple(moved), rehearsal)


@lru_cache(maxsize=64, typed=True)
def _decode_house(*values: Any) -> House:
    try:
        return House(**_HOUSE.read(values))
    except Refusal:
        raise Newer from None


def _encode_table(table: Table) -> list[Any]:
    *rest, bets = _TABLE.write(table)
    return [*rest, _encode_bets(bets)]


def _decode_table(data: Any, house: House) -> Table:
    fields = _TABLE.read(data)
    return Table(house=house, bets=in_layout_order(_decode_bets(fields.pop("bets"))), **fields)


def _encode_bets(bets: Iterable[Bet]) -> list[list[Any]]:
    """Two columns: the spots, and for each its dollars or [dollars, call, *marks]."""
    spots: list[Any] = []
    stakes: list[Any] = []
    for spot, stake, call, marks in bets:
        spots.append(_PLACE_OF[spot])
        plain = call is None and not marks
        stakes.append(stake // DOLLAR if plain else [stake // DOLLAR, call, *sorted(marks)])
    return [spots, stakes]


def _decode_bets(data: Any) -> list[Bet]:
    spots, stakes = _exactly(2, data)
    if max(spots, default=0) >= len(STORED_SPOTS):
        raise Newer
    return [
        Bet(STORED_SPOTS[spot], stake * DOLLAR)
        if type(stake) is int
        else Bet(STORED_SPOTS[spot], stake[0] * DOLLAR, stake[1], frozenset(stake[2:]))
        for spot, stake in zip(spots, stakes, strict=True)
    ]
