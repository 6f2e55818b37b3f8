"""Options that several commands share, and their progress display."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..errors import Refusal
from ..settings import CountSetting, MoneySetting

_Option = Callable[[Callable[..., Any]], Callable[..., Any]]
_REDRAW_SECONDS = 0.2


seed_option = click.option("--seed", type=int, help="Use the same seed to repeat a run.")


def count_option(flag: str, count: CountSetting, help_text: str) -> _Option:
    return click.option(
        flag, type=click.IntRange(1, count.maximum), default=count.default, help=help_text
    )


def read_option(
    flag: str, read: Callable[[str], object], metavar: str, default: str | None, help_text: str
) -> _Option:
    """Return an option that is parsed by `read`, the function that the web form also uses."""

    def callback(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else read(text)
        except Refusal as refusal:
            raise click.BadParameter(str(refusal)) from None

    return click.option(flag, metavar=metavar, default=default, callback=callback, help=help_text)


def money_option(flag: str, money: MoneySetting, help_text: str) -> _Option:
    return read_option(flag, money.read, "DOLLARS", money.as_typed, help_text)


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a running count, such as "500 of 2,000 sessions", on standard error.

    Yields a function that adds to the count. Nothing is shown if the work ends quickly or standard
    error is not a terminal, and the count is erased at the end.
    """
    done = 0
    last_drawn = time.monotonic()
    shown = ""

    def advance(amount: int) -> None:
        nonlocal done, last_drawn, shown
        done += amount
        if sys.stderr.isatty() and time.monotonic() - last_drawn > _REDRAW_SECONDS:
            last_drawn = time.monotonic()
            shown = f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}"
            click.echo(f"\r{shown}", err=True, nl=False)

    try:
        yield advance
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)
