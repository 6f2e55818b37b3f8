"""Builds a logbook entry from a game or a seat."""

from datetime import date
from typing import Any

from ..game.dice import Keys
from ..game.seat import Seat
from ..game.solo import Game, LogbookStatus
from .entry import BetResults, Entry, FollowedStrategy, ReceiptInputs, format_rolls


def entry_of(game: Game, keys: Keys, today: date) -> Entry:
    """Return the game's entry, which has the seed of the site's dice only once the game is over.

    A game that has no date of its own yet is dated `today`.
    """
    revealed = game.revealed if game.is_over and game.site_dice else None
    return Entry(
        id=game.id,
        part=game.earlier_rolls,
        kind="game",
        day=game.first_day or today,
        dice="ours" if game.site_dice else "real",
        rolls=format_rolls(bytes(roll.index for roll in game.rolls(keys))),
        first_point=game.first_point,
        hand_before=game.hand_before,
        is_open=not game.is_over,
        seed=ReceiptInputs(*revealed) if revealed and game.current_rolls else None,
        **play_fields(game.seat, game.earlier_rolls, game.logbook),
    )


def play_fields(
    seat: Seat, skipped: int = 0, earlier: LogbookStatus | None = None
) -> dict[str, Any]:
    """Return the fields of an entry that describe the seat's play after its first `skipped` rolls.

    `earlier` holds the money won in the skipped rolls, which earlier entries have counted.
    """
    record, accounts, active = seat.record, seat.accounts, seat.active_strategy
    earlier = earlier or LogbookStatus()
    bankroll = seat.first_bankroll + earlier.net
    rolls = record.rolls - skipped
    net = seat.table.funds - bankroll
    chart_points = zip(range(-skipped, rolls, record.stride), record.chart, strict=False)
    hands = []
    end = rolls
    for shooter in reversed(accounts.shooters):
        end -= shooter.rolls
        if shooter.rolls and end >= 0:
            hands.append((end, shooter.rolls, shooter.net))
    money = BetResults(
        bankroll=bankroll,
        net=net,
        expected=accounts.total.expected - earlier.expected,
        rolls_covered=min(accounts.rolls, rolls),
        chart=(
            (0, 0),
            *(
                (roll_number, funds - bankroll)
                for roll_number, funds in chart_points
                if roll_number > 0
            ),
            (rolls, net),
        ),
        hands=tuple(reversed(hands)),
        # The totals by kind cover the whole game, so only its first entry may include them.
        kinds=() if earlier.net or earlier.expected else accounts.by_kind(),
    )
    strategy = active and FollowedStrategy(active.strategy.name, active.strategy.text, active.unit)
    return {
        "house": seat.table.house,
        "turn": seat.change_count,
        "money": money,
        "strategy": strategy,
    }
