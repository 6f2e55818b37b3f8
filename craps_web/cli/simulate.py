import click

from ..classic.rounds import play_rounds
from ..settings import ROUNDS
from .common import count_option, seed_option


@click.command()
@count_option("--rounds", ROUNDS, "Rounds to play.")
@seed_option
@click.option("--quiet", is_flag=True, help="Print only the totals.")
def simulate(rounds: int, seed: int | None, quiet: bool) -> None:
    """Play pass-line rounds and print each one."""
    wins = 0
    for played in play_rounds(rounds, seed):
        wins += played.won
        if not quiet:
            print(played)
    print(f"Wins: {wins}\nLosses: {rounds - wins}")
