"""The craps-web command. Flask, NumPy and SciPy load only inside the commands that need them."""

import io
import sys

import click

from .lab import lab
from .play import play
from .score import score
from .serve import serve
from .simulate import simulate
from .verify import verify


@click.group(
    commands=[serve, play, score, simulate, lab, verify],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="craps-web")
@click.pass_context
def main(context: click.Context) -> None:
    """Craps with play money. With no command, serves the site."""
    # A console that lacks a sign such as − should print a stand-in, not fail.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand is None:
        context.invoke(serve)
