"""Converts a game to JSON data for the cookie, and back. docs/formats.md describes the format.

Cookies outlive releases, so the keys and the order of each row must not change. To store a new
field, follow docs/development.md.
"""

import marshal
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction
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
from ..strategy.grammar import UnknownWords
from ..strategy.model import StrategyError, TooLong
from .accounts import KINDS, Accounts, Shooter, Tally
from .active_strategy import ActiveStrategy, GoalAndLimit, Rehearsal
from .dice import Revealed, SeededDice, TypedDice
from .migrations import MIGRATIONS, StoredData
from .record import HistoryRoll, Record
from .seat import Seat, UndoPoint, UndoStep
from .solo import Game, LogbookStatus
from .usual_bets import LineBet, UsualBets

_Tuple = TypeVar("_Tuple", bound=tuple[Any, ...])

VERSION = 3
#: The keys that a game can do without. They move to a second cookie when one cookie is too small.
OPTIONAL_KEYS = frozenset(
    ["strategy", "memory", "past_memory", "plan", "log", "kinds", "shooters", "usual", "past_usual"]
)


class DamagedGame(ValueError):
    """The data is not a game that any release could have written."""


class NewerFormat(ValueError):
    """A later release wrote the data. It must not be overwritten, as that release can open it."""


class _Row:
    """Converts some of an object's attributes to a list of values, which saves room in the cookie.

    `names` holds the names of the Python attributes. Only their order is part of the stored format.
    """

    def __init__(self, names: str) -> None:
        self.names = names.split()
        self.write = attrgetter(*self.names)

    def read(self, values: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.names, _check_length(len(self.names), values), strict=True))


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
_REHEARSAL = _Row("right rolls was_corrected held_roll_index")
_GOAL_AND_LIMIT = _Row("bankroll win_goal loss_limit")

#: The steps by which a game is shrunk to fit its cookies. Each gives how many history entries,
#: shooters and undo points to keep. Every undo point needs a history entry.
_SHRINK_STEPS = ((40, 40, 12), (30, 20, 12), (20, 10, 10), (11, 1, 10), (10, 1, 5), (10, 1, 1))

#: The log stores each roll as one character: the one at the roll's index in ROLLS.
_LETTERS = (digits + ascii_lowercase).encode()
_TO_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
_FROM_LETTERS = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))

# A spot is stored as its index in STORED_SPOTS, so the order must never change.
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
_SPOT_INDEXES = {name: index for index, name in enumerate(STORED_SPOTS)}


def encode(game: Game) -> StoredData:
    seat = game.seat
    site_dice = game.site_dice
    is_replacement = bool(site_dice and site_dice.is_replacement)
    data = _encode_seat(seat) | {
        "v": VERSION,
        "id": game.id,
        "dice": site_dice and _DICE.write(site_dice),
        "first_point": game.first_point,
        "revealed": game.revealed and _REVEALED.write(game.revealed),
        "state": (
            seat.change_count,
            seat.last_line_bet,
            game.is_over,
            game.rolled_out,
            is_replacement,
        ),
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


def encode_seat(seat: Seat) -> StoredData:
    """Encode a seat that is not part of a solo game, such as a seat at a shared table."""
    return _encode_seat(seat) | {"state": (seat.change_count, seat.last_line_bet)}


def decode_seat(data: StoredData) -> Seat:
    return _decode_seat(data, *data["state"])


def _encode_seat(seat: Seat) -> StoredData:
    record, accounts, active = seat.record, seat.accounts, seat.active_strategy
    history = [(entry.dice, entry.point or 0, entry.net) for entry in record.history]
    data = {
        "house": _HOUSE.write(seat.table.house),
        "table": _encode_table(seat.table),
        "before": seat.table_before_roll and _encode_table(seat.table_before_roll),
        "undo": [_encode_bets(step) for step in seat.undo_steps],
        "chart": _CHART.write(record),
        # The history is stored by column, which compresses better than by roll.
        "history": list(zip(*history, strict=True)),
        "totals": record.totals,
        "counts": _COUNTS.write(record),
        "kinds": [(kind, *tally) for kind, tally in enumerate(accounts.kinds) if any(tally)],
        "shooters": [accounts.rolls, *zip(*accounts.shooters, strict=True)],
        "usual": _encode_usual_bets(seat.usual_bets),
    }
    if active:
        data |= {"strategy": _STRATEGY.write(active), "memory": _encode_memory(active)}
        if active.goal_and_limit:
            data["plan"] = _GOAL_AND_LIMIT.write(active.goal_and_limit)
    if seat.undo_points:
        data["past"] = [_encode_undo_point(undo_point) for undo_point in seat.undo_points]
        data["past_memory"] = [
            undo_point.active_strategy and _encode_memory(undo_point.active_strategy)
            for undo_point in seat.undo_points
        ]
        data["past_usual"] = [_encode_usual_bets(point.usual_bets) for point in seat.undo_points]
    return data


@lru_cache(maxsize=256)
def _encode_usual_bets(usual: UsualBets) -> str:
    """Return text such as "0.10.2|9.12 10.12|". It seldom changes, so it is cached."""
    line = (f"{_encode_stake(spot, stake)}.{odds}" for spot, stake, odds in usual.line)
    others = ((_encode_stake(bet.spot, bet.stake) for bet in bets) for bets in usual[1:])
    return "|".join(map(" ".join, (line, *others)))


def _encode_stake(spot: str, stake: int) -> str:
    return f"{_SPOT_INDEXES[spot]}.{stake // DOLLAR}"


@lru_cache(maxsize=256)
def _decode_usual_bets(text: str) -> UsualBets:
    line, *others = (
        [bet.split(".") for bet in part.split()] for part in _check_length(3, text.split("|"))
    )
    return UsualBets(
        tuple(LineBet(*_decode_stake(spot, stake), Fraction(odds)) for spot, stake, odds in line),
        *(tuple(Bet(*_decode_stake(*bet)) for bet in bets) for bets in others),
    )


def _decode_stake(spot_index: str, stake: str) -> tuple[str, int]:
    return STORED_SPOTS[int(spot_index)], int(stake) * DOLLAR


def _encode_memory(active: ActiveStrategy) -> list[Any]:
    rehearsal = active.rehearsal and _REHEARSAL.write(active.rehearsal)
    return [active.memory, active.changed_slots, rehearsal]


def _encode_undo_point(undo_point: UndoPoint) -> list[Any]:
    return [
        undo_point.table_before_roll and _encode_table(undo_point.table_before_roll),
        [_encode_bets(step) for step in undo_point.undo_steps],
        undo_point.last_line_bet,
        undo_point.hand,
        undo_point.longest_hand,
        list(undo_point.shooter),
        _encode_bets(undo_point.withdrawn),
    ]


def smaller_copies(game: Game) -> Iterator[Game]:
    """Yield smaller and smaller copies of a game that is too large for its cookies.

    Only history, undo information and what Repeat remembers is dropped. The money, the bets and
    the dice are kept.
    """
    return (game._replace(seat=seat) for seat in _smaller_seats(game.seat))


def _smaller_seats(seat: Seat) -> Iterator[Seat]:
    undo_points = tuple(undo_point._replace(undo_steps=()) for undo_point in seat.undo_points)
    for entries, shooters, rolls in _SHRINK_STEPS:
        seat = seat._replace(
            record=seat.record._replace(history=seat.record.history[-entries:]),
            accounts=seat.accounts._replace(shooters=seat.accounts.shooters[-shooters:]),
            undo_points=undo_points[-rolls:],
        )
        yield seat
    for _ in range(3):
        seat = seat._replace(
            record=seat.record.with_halved_chart(), undo_steps=seat.undo_steps[-1:]
        )
        yield seat
    seat = seat._replace(undo_steps=())
    yield seat
    undo_points = tuple(point._replace(usual_bets=UsualBets()) for point in seat.undo_points)
    yield seat._replace(usual_bets=UsualBets(), undo_points=undo_points)


def decode(data: Any) -> Game:
    """Return the game that `data` holds.

    Raises NewerFormat for a later version, a row that is too long, or an unknown spot or house
    rule. Raises DamagedGame if the data is invalid in any other way.
    """
    try:
        if data["v"] > VERSION:
            raise NewerFormat
        for version in range(data["v"], VERSION):
            data = MIGRATIONS[version](data)
        return _decode_game(data)
    except NewerFormat:
        raise
    except (LookupError, TypeError, ValueError) as error:
        raise DamagedGame from error


def _check_length(length: int, values: Sequence[Any]) -> Sequence[Any]:
    """Return the row. Raises DamagedGame if it is too short, and NewerFormat if it is too long."""
    if not isinstance(values, list | tuple) or len(values) < length:
        raise DamagedGame
    if len(values) > length:
        raise NewerFormat
    return values


def _from_columns(kind: type[_Tuple], *columns: Iterable[Any]) -> tuple[_Tuple, ...]:
    """Build a named tuple from each row. This is twice as fast as calling `kind` for each."""
    return tuple(map(partial(tuple.__new__, kind), zip(*columns, strict=True)))


def _decode_game(data: StoredData) -> Game:
    # Check this row first. A release that made it longer may have changed anything else too.
    change_count, last_line_bet, is_over, rolled_out, is_replacement = _check_length(
        5, data["state"]
    )
    seat = _decode_seat(data, change_count, last_line_bet)
    dice = (
        SeededDice(**_DICE.read(data["dice"]), is_replacement=is_replacement)
        if data["dice"]
        else TypedDice(data.get("log", "").encode().translate(_FROM_LETTERS))
    )
    return Game(
        id=data["id"],
        seat=seat,
        dice=dice,
        # If the log was lost with the second cookie, a new log begins at the current point.
        first_point=data["first_point"] if dice.thrown else seat.table.point,
        is_over=is_over,
        rolled_out=rolled_out,
        revealed=data["revealed"] and Revealed(**_REVEALED.read(data["revealed"])),
        logbook=_decode_logbook_status(data, seat),
        first_day=date.fromisoformat(data["day"]) if "day" in data else None,
        hand_before=data.get("hand_before", 0) if "log" in data else 0,
    )


def _decode_logbook_status(data: StoredData, seat: Seat) -> LogbookStatus:
    status = LogbookStatus(*_check_length(5, data.get("filing", LogbookStatus())))
    if not (data["dice"] or "log" in data):
        # The log was lost. The logbook has it up to the last seven-out, so the money won so far
        # must not be counted again.
        return LogbookStatus(net=seat.net, is_deleted=status.is_deleted)
    return status._replace(records=tuple(status.records))


def _decode_seat(data: StoredData, change_count: int, last_line_bet: int) -> Seat:
    house = _decode_house(*data["house"])
    chart = _CHART.read(data["chart"])
    dice, points, nets = _check_length(3, data["history"] or [(), (), ()])
    active = _decode_strategy(data, house) if "strategy" in data else None
    seat = Seat(
        table=_decode_table(data["table"], house),
        record=Record(
            chart=tuple(chart["chart"]),
            stride=chart["stride"],
            history=_from_columns(HistoryRoll, dice, [point or None for point in points], nets),
            totals=tuple(data["totals"]),
            **_COUNTS.read(data["counts"]),
        ),
        change_count=change_count,
        table_before_roll=data["before"] and _decode_table(data["before"], house),
        undo_steps=_decode_steps(data["undo"]),
        last_line_bet=last_line_bet,
        accounts=_decode_accounts(data) if "kinds" in data else Accounts(),
        active_strategy=active,
        undo_points=_decode_undo_points(data, house, active) if "past_memory" in data else (),
        usual_bets=_decode_usual_bets(data.get("usual", "||")),
    )
    return seat if "usual" in data else _with_usual_bets_from_last_roll(seat)


def _with_usual_bets_from_last_roll(seat: Seat) -> Seat:
    """Fill in what Repeat remembers, for a seat that was stored without it."""
    before, outcome = seat.table_before_roll, seat.last_outcome()
    if not (before and outcome):
        return seat
    usual = UsualBets((LineBet("pass", seat.last_line_bet),) if seat.last_line_bet else ())
    return seat._replace(usual_bets=usual.after_roll(Table(), before, outcome.verdict))


def _decode_undo_points(
    data: StoredData, house: House, active: ActiveStrategy | None
) -> tuple[UndoPoint, ...]:
    usual_bets = data.get("past_usual", ["||"] * len(data["past"]))
    rows = zip(data["past"], data["past_memory"], usual_bets, strict=True)
    strategy = active and (active.packed, active.unit, active.goal_and_limit)
    return tuple([_decode_undo_point(marshal.dumps(row, 2), house, strategy) for row in rows])


@lru_cache(maxsize=256)
def _decode_undo_point(
    key: bytes, house: House, strategy: tuple[str, int | None, GoalAndLimit | None] | None
) -> UndoPoint:
    """Decode one undo point, which is cached because it comes back with many requests.

    `key` is the stored row, marshaled, which is the fastest way to make it hashable.
    """
    row, memory, usual_bets = marshal.loads(key)
    before, steps, last_line_bet, hand, longest_hand, shooter, withdrawn = _check_length(7, row)
    return UndoPoint(
        before and _decode_table(before, house),
        _decode_steps(steps),
        last_line_bet,
        hand,
        longest_hand,
        Shooter(*_check_length(3, shooter)),
        strategy and _decode_memory(*strategy, house, memory),
        tuple(_decode_bets(withdrawn)),
        _decode_usual_bets(usual_bets),
    )


def _decode_steps(data: Any) -> tuple[UndoStep, ...]:
    return tuple([tuple(_decode_bets(step)) for step in data])


def _decode_accounts(data: StoredData) -> Accounts:
    kinds = list(Accounts().kinds)
    for row in data["kinds"]:
        kind, *tally = _check_length(4, row)
        if kind >= len(KINDS):
            raise NewerFormat
        kinds[kind] = Tally(*tally)
    rolls, *columns = _check_length(4, data["shooters"])
    return Accounts(rolls, _from_columns(Shooter, *columns), tuple(kinds))


def _decode_strategy(data: StoredData, house: House) -> ActiveStrategy | None:
    """Return the strategy, or None if this release cannot play it, so that the game can go on.

    That happens if the strategy exceeds a size limit, or if an earlier release misread it and its
    true meaning is a mistake, such as a bet below the table minimum.
    """
    goal_and_limit = GoalAndLimit(**_GOAL_AND_LIMIT.read(data["plan"])) if "plan" in data else None
    try:
        return _decode_memory(
            **_STRATEGY.read(data["strategy"]),
            goal_and_limit=goal_and_limit,
            house=house,
            data=data["memory"],
        )
    except StrategyError as error:
        is_understood = error.mistakes and not isinstance(error, UnknownWords)
        if is_understood or isinstance(error, TooLong):
            return None
        raise NewerFormat from None


def _decode_memory(
    packed: str, unit: int | None, goal_and_limit: GoalAndLimit | None, house: House, data: Any
) -> ActiveStrategy:
    memory, changed_slots, rehearsal = _check_length(3, data)
    rehearsal = rehearsal and Rehearsal(**_REHEARSAL.read(rehearsal))
    active = ActiveStrategy(
        packed, unit, tuple(memory), tuple(changed_slots), rehearsal, goal_and_limit
    )
    start = active.player(house).start
    if len(memory) != len(start):
        # An earlier release misread the text, and remembered other numbers. The counts start over.
        return active._replace(memory=start, changed_slots=())
    return active


@lru_cache(maxsize=64, typed=True)
def _decode_house(*values: Any) -> House:
    try:
        return House(**_HOUSE.read(values))
    except Refusal:
        raise NewerFormat from None


def _encode_table(table: Table) -> list[Any]:
    *rest, bets = _TABLE.write(table)
    return [*rest, _encode_bets(bets)]


def _decode_table(data: Any, house: House) -> Table:
    fields = _TABLE.read(data)
    return Table(house=house, bets=in_layout_order(_decode_bets(fields.pop("bets"))), **fields)


def _encode_bets(bets: Sequence[Bet]) -> list[list[Any]]:
    """Return two columns: the spots, and for each its dollars or [dollars, call, *marks]."""
    stakes = [
        stake // DOLLAR if call is None and not marks else [stake // DOLLAR, call, *sorted(marks)]
        for _, stake, call, marks in bets
    ]
    return [[_SPOT_INDEXES[bet.spot] for bet in bets], stakes]


def _decode_bets(data: Any) -> list[Bet]:
    spots, stakes = _check_length(2, data)
    if max(spots, default=0) >= len(STORED_SPOTS):
        raise NewerFormat
    return [
        _decode_plain_bet(spot, stake)
        if type(stake) is int
        else Bet(STORED_SPOTS[spot], stake[0] * DOLLAR, stake[1], frozenset(stake[2:]))
        for spot, stake in zip(spots, stakes, strict=True)
    ]


@lru_cache(maxsize=1024, typed=True)
def _decode_plain_bet(spot_index: int, stake: int) -> Bet:
    """Most bets come back with every request, and caches find an identical object fastest."""
    return Bet(STORED_SPOTS[spot_index], stake * DOLLAR)
