import json
from typing import IO

import click

from ..rolls.reader import Reader
from ..rolls.text import decoded
from ..scoring.score import Score
from .common import progress, reading_option


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@reading_option
@click.option("--json", "as_json", is_flag=True, help="Print the score as JSON.")
def score(file: IO[bytes], reading: str | None, as_json: bool) -> None:
    """Score the rolls in FILE, or on standard input: wins minus losses."""
    if file.isatty():
        click.echo(
            "Type or paste rolls, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True
        )
    reader, tally = Reader(decoded(file), reading), Score()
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
    log = reader.log
    for line, text, in_part in log.skipped:
        click.echo(f"Skipped {'the words on ' if in_part else ''}line {line}: {text}", err=as_json)
    if unlisted := log.skipped_count - len(log.skipped):
        click.echo(f"Skipped {unlisted:,} more lines.", err=as_json)
