"""What the commands share: their options, and showing progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..errors import Refusal
from ..settings import Count, Money

_Option = Callable[[Callable[..., Any]], Callable[..., Any]]
_REDRAW_SECONDS = 0.2


seed_option = click.option("--seed", type=int, help="The same seed repeats the run.")


def count_option(flag: str, count: Count, about: str) -> _Option:
    return click.option(flag, type=click.IntRange(1, count.most), default=count.default, help=about)


def read_option(
    flag: str, read: Callable[[str], object], metavar: str, default: str | None, about: str
) -> _Option:
    """An option that is read as its field on the page is."""

    def callback(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else read(text)
        except Refusal as refusal:
            raise click.BadParameter(str(refusal)) from None

    return click.option(flag, metavar=metavar, default=default, callback=callback, help=about)


def money_option(flag: str, money: Money, about: str) -> _Option:
    return read_option(flag, money.read, "DOLLARS", money.as_typed, about)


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
