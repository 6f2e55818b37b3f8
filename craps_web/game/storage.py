"""A game as JSON data for the cookie, and back. docs/formats.md describes the format.

Cookies outlive releases, so follow docs/development.md to store a new field.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from .dice import Dice, Revealed
from .following import Following, Rehearsal
from .play import Game
from .record import Entry, Record

Stored = dict[str, Any]
_Tuple = TypeVar("_Tuple", bound=tuple[Any, ...])

VERSION = 2
#: For each earlier version, the step that makes its data into that of the next.
MIGRATIONS: dict[int, Callable[[Stored], Stored]] = {1: dict}

#: Begins the keys that were otherwise before the last typed roll.
_WAS = "was_"
_EXTRAS = ("strategy", "memory", "log", "kinds", "shooters")
#: The keys that a game can do without, and that a second cookie takes when one is too small.
EXTRAS = frozenset([*_EXTRAS, *(_WAS + key for key in _EXTRAS)])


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
_STATE = _Row("turn last_line_bet over rolled_out dice_replaced")
_STRATEGY = _Row("packed unit")
_REHEARSAL = _Row("right rolls told held")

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
    data = _encode_game(game)
    if game.previous:
        was = _encode_game(game.previous).items()
        data |= {_WAS + key: value for key, value in was if value != data[key]}
    if game.log is not None:
        data |= {"own_dice": True, "log": game.log.translate(_TO_LETTERS).decode()}
    return data


def _encode_game(game: Game) -> Stored:
    record, accounts, following = game.record, game.accounts, game.following
    history = [(entry.dice, entry.point or 0, entry.net) for entry in record.history]
    data = {
        "v": VERSION,
        "house": _HOUSE.write(game.table.house),
        "table": _encode_table(game.table),
        "before": game.before and _encode_table(game.before),
        "undo": [_encode_bets(step) for step in game.undo_steps],
        "dice": _DICE.write(game.dice),
        "revealed": game.revealed and _REVEALED.write(game.revealed),
        "chart": _CHART.write(record),
        # By column, which compresses better than by roll.
        "history": list(zip(*history, strict=True)),
        "totals": record.totals,
        "counts": _COUNTS.write(record),
        "state": _STATE.write(game),
        "kinds": [(kind, *tally) for kind, tally in enumerate(accounts.kinds) if any(tally)],
        "shooters": [accounts.rolls, *zip(*accounts.shooters, strict=True)],
    }
    if following:
        rehearsal = following.rehearsal and _REHEARSAL.write(following.rehearsal)
        data["strategy"] = _STRATEGY.write(following)
        data["memory"] = [following.memory, following.moved, rehearsal]
    return data


def abridged(game: Game) -> Iterator[Game]:
    """Ever smaller copies, for cookies that are too full. Money, bets and dice stay whole."""
    if game.previous:
        pairs = zip(abridged(game._replace(previous=None)), abridged(game.previous), strict=True)
        yield from (now._replace(previous=was) for now, was in pairs)
        return
    for kept in (40, 30, 20, 10, 1):
        record = game.record._replace(history=game.record.history[-max(kept, 10) :])
        accounts = game.accounts._replace(shooters=game.accounts.shooters[-kept:])
        yield (game := game._replace(record=record, accounts=accounts))
    for _ in range(3):
        yield (game := game._replace(record=game.record.thinned(), undo_steps=game.undo_steps[-1:]))
    yield game._replace(undo_steps=())


def decode(data: Any) -> Game:
    """Raises Newer for a later version, a longer row, or a spot or a rule that is unknown here."""
    try:
        if data["v"] > VERSION:
            raise Newer
        for version in range(data["v"], VERSION):
            data = MIGRATIONS[version](data)
        game = _decode_game(data)
        if not data.get("own_dice"):
            return game
        log = data.get("log", "").encode().translate(_FROM_LETTERS)
        was = {key[len(_WAS) :]: value for key, value in data.items() if key.startswith(_WAS)}
        previous = _decode_game(data | was) if was else None
        return game._replace(log=log, previous=previous)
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
    state, house = _STATE.read(data["state"]), _decode_house(*data["house"])
    chart = _CHART.read(data["chart"])
    dice, points, nets = _exactly(3, data["history"] or [(), (), ()])
    return Game(
        table=_decode_table(data["table"], house),
        dice=Dice(**_DICE.read(data["dice"])),
        record=Record(
            chart=tuple(chart["chart"]),
            stride=chart["stride"],
            history=_rows(Entry, dice, [point or None for point in points], nets),
            totals=tuple(data["totals"]),
            **_COUNTS.read(data["counts"]),
        ),
        before=data["before"] and _decode_table(data["before"], house),
        undo_steps=tuple(tuple(_decode_bets(step)) for step in data["undo"]),
        revealed=data["revealed"] and Revealed(**_REVEALED.read(data["revealed"])),
        accounts=_decode_accounts(data) if "kinds" in data else Accounts(),
        following=_decode_following(data, house) if "strategy" in data else None,
        **state,
    )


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
    memory, moved, rehearsal = _exactly(3, data["memory"])
    following = Following(
        **_STRATEGY.read(data["strategy"]),
        memory=tuple(memory),
        moved=tuple(moved),
        rehearsal=rehearsal and Rehearsal(**_REHEARSAL.read(rehearsal)),
    )
    try:
        _exactly(len(following.player(house).start), memory)
    except TooLong:
        return None
    except Refusal:
        # It was accepted when it was chosen, so only a later release's words can fail.
        raise Newer from None
    return following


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
