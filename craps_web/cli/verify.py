from typing import IO

import click

from ..fairness.receipt import read_heading, read_receipt
from ..files.text import read_text_pieces, split_text
from ..rolls.errors import Answers
from .roll_list import CommandDraft, answer_options


@click.command()
@click.argument("receipt", type=click.File("rb"), default="-")
@click.option("--hash", "saved_hash", help="The hash that you saved during play.")
@click.option("--rolls", type=click.File("rb"), help="A roll list that you saved during play.")
@answer_options
def verify(
    receipt: IO[bytes], saved_hash: str | None, rolls: IO[bytes] | None, answers: Answers
) -> None:
    """Check a game's dice against its RECEIPT. Exits with status 1 if they do not match."""
    parsed_receipt = read_receipt("".join(read_text_pieces(receipt)).split("\n"))
    saved_text = "".join(read_text_pieces(rolls)) if rolls else ""
    heading = read_heading(saved_text)
    saved_rolls = None
    # A file that was downloaded before the first roll has a heading, but no rolls to read.
    if rolls and not heading.is_whole_file:
        reader = CommandDraft(split_text(saved_text), answers)
        saved_rolls = b"".join(reader)
        reader.report_left_out()
    checks = parsed_receipt.check(saved_hash, saved_rolls) + parsed_receipt.check_heading(heading)
    for passed, message in checks:
        click.echo(f"{'OK' if passed else 'MISMATCH'}: {message}")
    if not all(check.passed for check in checks):
        raise SystemExit(1)
