"""The craps-web command. A subcommand imports Flask, NumPy or SciPy only when needed."""

import sys
from typing import Any

import click

from ..errors import Refusal
from ..rolls.errors import Unsettled
from . import streams
from .backup import backup, restore
from .lab import lab
from .plan import plan
from .play import play
from .roll_list import message_with_flags
from .score import score
from .serve import serve
from .simulate import simulate
from .verify import verify


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """A command group that reports bad input and I/O errors without a traceback."""

    def main(self, *args: Any, **options: Any) -> Any:
        streams.prepare()
        try:
            try:
                return super().main(*args, **options)
            finally:
                # Flushing here lets a write error, such as a full disk, be caught below.
                sys.stdout.flush()
        except OSError as error:
            streams.drop_output()
            sys.exit(f"Error: {error.strerror or error}.")

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except Unsettled as unsettled:
            raise _BadInput(message_with_flags(unsettled)) from None
        except Refusal as refusal:
            raise _BadInput(str(refusal)) from None


@click.group(
    cls=_Commands,
    commands=[serve, play, score, simulate, plan, lab, verify, backup, restore],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="craps-web")
@click.pass_context
def main(context: click.Context) -> None:
    """Craps with play money. Without a command, this serves the site."""
    if context.invoked_subcommand is None:
        context.invoke(serve)
