"""100,000 rolls of random legal play, compared with crapssim after each."""

from tests.crapssim_peer import compare

if __name__ == "__main__":
    for crapless in (False, True):
        decided = compare(rolls=100_000, seed=1, crapless=crapless)
        print(f"{crapless=}: {decided.total():,} bets on {len(+decided)} spots agree to the cent")
