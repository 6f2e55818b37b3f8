import click

from ..classic.terminal import ProjCraps


@click.command()
def play() -> None:
    """Play the classic game in this terminal."""
    ProjCraps().control()
