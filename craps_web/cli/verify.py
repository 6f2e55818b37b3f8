from typing import IO

import click

from ..fairness.receipt import read_heading, read_receipt
from ..files.text import decoded, pieces
from ..rolls.errors import Answers
from .roll_list import Answered, answer_options


@click.command()
@click.argument("receipt", type=click.File("rb"), default="-")
@click.option("--hash", "saved_hash", help="The hash that you saved during play.")
@click.option("--rolls", type=click.File("rb"), help="A roll list that you saved during play.")
@answer_options
def verify(
    receipt: IO[bytes], saved_hash: str | None, rolls: IO[bytes] | None, answers: Answers
) -> None:
    """Check a game's dice against its RECEIPT. A mismatch exits with status 1."""
    read = read_receipt("".join(decoded(receipt)).split("\n"))
    saved = "".join(decoded(rolls)) if rolls else ""
    heading = read_heading(saved)
    listed = None
    if rolls and not heading.is_all:
        listed = b"".join(reader := Answered(pieces(saved), answers))
        reader.report_left_out()
    checks = read.check(saved_hash, listed) + read.check_heading(heading)
    for passed, message in checks:
        click.echo(f"{'OK' if passed else 'MISMATCH'}: {message}")
    if not all(check.passed for check in checks):
        raise SystemExit(1)
