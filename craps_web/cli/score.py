"""The command `craps-web score`."""

import json
import sys
from typing import IO

import click

from ..files.text import read_text_pieces
from ..rolls.errors import Answers
from ..rolls.reader import RollReader
from ..scoring.score import Score
from ..scoring.sevens import Sevens
from .common import progress
from .roll_list import CommandDraft, answer_options


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@answer_options
@click.option(
    "--crapless", is_flag=True, help="Score for a table where 2, 3, 11 and 12 are points."
)
@click.option("--json", "as_json", is_flag=True, help="Print the score as JSON.")
@click.option(
    "--draft",
    is_flag=True,
    help="Print the text as plain lines instead, with our guess wherever there is no answer.",
)
def score(file: IO[bytes], answers: Answers, crapless: bool, as_json: bool, draft: bool) -> None:
    """Score the rolls in FILE, or on standard input: wins minus losses."""
    if file.isatty():
        click.echo(
            "Type or paste rolls, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True
        )
    reader = CommandDraft(read_text_pieces(file), answers, guess=draft)
    if draft:
        # The output may be scored later, so it is UTF-8 whatever the terminal's encoding is.
        sys.stdout.buffer.writelines(text.encode(errors="replace") for text in reader.rewritten())
        return
    tally = Score(crapless)
    with progress("rolls") as advance:
        for rolls in reader:
            tally.start_with_point(reader.ledger.first_point)
            tally.add(rolls)
            advance(len(rolls))
    if as_json:
        _print_json(tally)
    else:
        _print_text(tally, reader)
    reader.report_left_out()


def _print_json(tally: Score) -> None:
    sevens = Sevens(tally.sevens, tally.rolls)
    result = {
        "wins": tally.wins,
        "losses": tally.losses,
        "difference": tally.difference,
        "rolls": tally.rolls,
        "open_point": tally.open_point,
        "sevens": tally.sevens,
        "rolls_per_seven": sevens.rolls_per_seven,
        "sevens_p": sevens.p,
    }
    click.echo(json.dumps(result))


def _print_text(tally: Score, reader: RollReader) -> None:
    click.echo(f"Wins minus losses: {tally.difference}")
    click.echo(f"Wins: {tally.wins}\nLosses: {tally.losses}")
    if tally.open_point:
        click.echo(f"Not counted: an unfinished last game, with a point of {tally.open_point}.")
    reading = reader.route.reading
    how_read = f", read as {reading.name} because {reading.reason}" if reading.reason else ""
    if reader.route.newest_first:
        how_read += ", newest first"
    click.echo(f"Rolls: {tally.rolls}{how_read}.")
    click.echo(f"Sevens: {tally.sevens}. {Sevens(tally.sevens, tally.rolls).sentence}")
