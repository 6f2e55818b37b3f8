import click

from ..classic.rounds import play_rounds


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), default=100, help="Rounds to play.")
@click.option("--seed", type=int, help="The same seed repeats the run.")
@click.option("--quiet", is_flag=True, help="Print only the totals.")
def simulate(rounds: int, seed: int | None, quiet: bool) -> None:
    """Play pass-line rounds and print each one."""
    wins = 0
    for played in play_rounds(rounds, seed):
        wins += played.won
        if not quiet:
            print(played)
    print(f"Wins: {wins}\nLosses: {rounds - wins}")
