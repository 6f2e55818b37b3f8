"""How often a player wins today's table by taking every offer, and by never betting."""

import sys
from collections import Counter
from statistics import mean

from craps_web.today.ending import ending_of
from tests.today.playing import new_game, say, taking_every_offer


def main(days):
    ranks, offers, broke, idle_wins = Counter(), [], 0, 0
    for number in range(days):
        steps = list(taking_every_offer(new_game(number)))
        ending = ending_of(steps[-1])
        ranks[ending.player.rank] += 1
        offers.append(sum(bool(step.seat.undo_steps) for step in steps))
        broke += ending.broke_on_roll is not None
        idle_wins += ending_of(say(new_game(number), *["roll"] * 30)).player.rank == 1
    shares = ", ".join(f"{rank}: {count / days:.1%}" for rank, count in sorted(ranks.items()))
    print(f"Taking every offer on {days:,} days, by rank: {shares}")
    print(f"Offers in a game: {mean(offers):.1f}. Broke before the last roll: {broke / days:.1%}")
    print(f"Never betting wins {idle_wins / days:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
