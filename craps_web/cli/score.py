import json
from typing import IO

import click

from ..rolls.errors import Answers
from ..rolls.reader import Reader
from ..rolls.text import decoded
from ..scoring.score import Score
from .common import progress
from .roll_list import answer_options


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@answer_options
@click.option(
    "--crapless", is_flag=True, help="Score for a table where 2, 3, 11 and 12 are points."
)
@click.option("--json", "as_json", is_flag=True, help="Print the score as JSON.")
def score(file: IO[bytes], answers: Answers, crapless: bool, as_json: bool) -> None:
    """Score the rolls in FILE, or on standard input: wins minus losses."""
    if file.isatty():
        click.echo(
            "Type or paste rolls, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True
        )
    reader, tally = Reader(decoded(file), answers), Score(crapless)
    with progress("rolls") as advance:
        for rolls in reader:
            tally.add(rolls)
            advance(len(rolls))
    if as_json:
        keys = ("wins", "losses", "difference", "rolls", "open_point")
        figures = {key: getattr(tally, key) for key in keys}
        click.echo(json.dumps(figures))
    else:
        click.echo(f"Wins minus losses: {tally.difference}")
        click.echo(f"Wins: {tally.wins}\nLosses: {tally.losses}")
        if tally.open_point:
            click.echo(f"Not counted: an unfinished last game, with a point of {tally.open_point}.")
        click.echo(
            f"Rolls: {tally.rolls}, read as {reader.style.reading} because {reader.style.because}."
        )
    ledger = reader.ledger
    for line, text, in_part in ledger.skipped:
        click.echo(f"Skipped {'the words on ' if in_part else ''}line {line}: {text}", err=as_json)
    if unlisted := ledger.skipped_count - len(ledger.skipped):
        click.echo(f"Skipped {unlisted:,} more lines.", err=as_json)
