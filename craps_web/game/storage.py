"""A game as JSON data for the cookie, and back. docs/formats.md describes the format.

Cookies outlive releases. To change the layout, raise VERSION and migrate the old one in decode().
"""

from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from ..engine.house import House
from ..engine.money import DOLLAR
from ..engine.spots import Bet
from ..engine.table import Table, in_layout_order
from .dice import Dice, Revealed
from .play import Game
from .record import Record

VERSION = 1

# A spot is stored as its place here, so a new spot is added at the end and none is moved.
_NUMBERS = (4, 5, 6, 8, 9, 10)
_ALL_NUMBERS = (*_NUMBERS, 2, 3, 11, 12)
STORED_SPOTS = (
    *("pass", "pass_odds", "dont_pass", "dont_pass_odds", "come", "dont_come", "field"),
    *(f"{bet}:{n}" for bet in ("place", "come", "come_odds", "buy") for n in _ALL_NUMBERS),
    *(f"{bet}:{n}" for bet in ("dont_come", "dont_come_odds", "lay") for n in _NUMBERS),
    *("big:6", "big:8", "hard:4", "hard:6", "hard:8", "hard:10"),
    *("any_seven", "any_craps", "horn", "world", "c_and_e", "fire", "small", "tall", "all"),
    *(f"{bet}:{n}" for bet in ("prop", "horn_high") for n in (2, 3, 11, 12)),
    *(f"hop:{low}-{high}" for low in range(1, 7) for high in range(low, 7)),
)
_PLACE_OF = {name: place for place, name in enumerate(STORED_SPOTS)}
_house_values = attrgetter(*(field.name for field in fields(House)))
_house = lru_cache(maxsize=64, typed=True)(House)


def encode(game: Game) -> dict[str, Any]:
    record = game.record
    return {
        "v": VERSION,
        "house": _house_values(game.table.house),
        "table": _encode_table(game.table),
        "before": game.before and _encode_table(game.before),
        "undo": [_encode_bets(step) for step in game.undo_steps],
        "dice": game.dice,
        "revealed": game.revealed,
        "chart": [record.stride, record.chart],
        # By column, which compresses better than by roll.
        "history": list(zip(*record.history, strict=True)),
        "totals": record.totals,
        "counts": [record.wins, record.losses, record.seven_outs, record.hand, record.longest_hand],
        "state": [game.turn, game.last_line_bet, game.over, game.rolled_out, game.dice_replaced],
    }


def decode(data: Any) -> Game:
    """Raises ValueError for data that no release has written."""
    try:
        if data["v"] != VERSION:
            raise ValueError(f"Unknown game format {data['v']!r}.")
        return _decode_game(data)
    except (LookupError, TypeError) as error:
        raise ValueError("The stored game is damaged.") from error


def _decode_game(data: Any) -> Game:
    house = _house(*data["house"])
    stride, chart = data["chart"]
    history = tuple(zip(*data["history"], strict=True))
    turn, last_line_bet, over, rolled_out, dice_replaced = data["state"]
    return Game(
        table=_decode_table(data["table"], house),
        dice=Dice(*data["dice"]),
        record=Record(tuple(chart), stride, history, tuple(data["totals"]), *data["counts"]),
        turn=turn,
        before=data["before"] and _decode_table(data["before"], house),
        undo_steps=tuple(tuple(_decode_bets(step)) for step in data["undo"]),
        last_line_bet=last_line_bet,
        over=over,
        rolled_out=rolled_out,
        revealed=data["revealed"] and Revealed(*data["revealed"]),
        dice_replaced=dice_replaced,
    )


def _encode_table(table: Table) -> list[Any]:
    bets = _encode_bets(table.bets)
    return [table.bankroll, table.point, table.new_shooter, table.after_seven, bets]


def _decode_table(data: Any, house: House) -> Table:
    bankroll, point, new_shooter, after_seven, stored = data
    bets = in_layout_order(_decode_bets(stored))
    return Table(bankroll, house, point, bets, new_shooter, after_seven)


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
    return [
        Bet(STORED_SPOTS[spot], stake * DOLLAR)
        if type(stake) is int
        else Bet(STORED_SPOTS[spot], stake[0] * DOLLAR, stake[1], frozenset(stake[2:]))
        for spot, stake in zip(*data, strict=True)
    ]
