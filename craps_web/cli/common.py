"""What the commands share: refusing bad input, and showing progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_REDRAW_SECONDS = 0.2


class BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Every layer below reports bad input as a ValueError with a message for the user."""
    try:
        yield
    except ValueError as error:
        raise BadInput(str(error)) from None


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Count work done on one line of a terminal. Quick jobs and pipes see nothing."""
    done, drawn, shown = 0, time.monotonic(), ""

    def advance(more: int) -> None:
        nonlocal done, drawn, shown
        done += more
        if sys.stderr.isatty() and time.monotonic() - drawn > _REDRAW_SECONDS:
            drawn = time.monotonic()
            shown = f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}"
            click.echo(f"\r{shown}", err=True, nl=False)

    try:
        yield advance
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)
