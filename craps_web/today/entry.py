"""Builds the logbook's entry for a finished game at today's table."""

from msgspec.structs import replace

from ..logbook.daily import DailyResult, entry_id_for
from ..logbook.entry import Entry, ReceiptInputs, format_rolls
from ..logbook.games import play_fields
from .ending import ending_of
from .game import DailyGame

LABEL = "Today's table"


def daily_entry(game: DailyGame) -> Entry:
    """The entry has the extra rolls only as far as the player's own bets needed them."""
    day, ending = game.day, ending_of(game)
    rolls = ending.rolls[: ending.seat.record.rolls]
    fields = play_fields(ending.seat)
    # The cookie keeps only the total of all kinds of bets.
    fields["money"] = replace(fields["money"], kinds=())
    return Entry(
        id=entry_id_for(day.date),
        part=0,
        kind="game",
        day=day.date,
        dice="ours",
        rolls=format_rolls(bytes(roll.index for roll in rolls)),
        seed=ReceiptInputs(day.seed, "", len(rolls)),
        label=LABEL,
        daily=DailyResult(day.date, ending.player.rank, game.is_on_time, game.finished_at),
        **fields,
    )
