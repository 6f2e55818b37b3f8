"""The builder's answers, said back in a player's words."""

import pytest

from craps_web.strategy.builder.describing import describe
from craps_web.strategy.builder.opening import open_text

WORDS = {
    "bet $10, $20, $1000, again on don't pass by own losses\nbet max odds on don't pass": (
        "Bet $10 on don't pass, and lay full odds. After each loss, go to the next bet: $20, "
        "$1,000. After a loss at $1,000, start over at $10. After a win, go back to $10."
    ),
    "bet $5 on come while points at least 1 and bets on come under 2\nbet $10 odds on come": (
        "Make come bets of $5, and take $10 in odds on each. While a point is on, keep making them "
        "until you have 2 up. With each shooter, wait until after the 1st made point."
    ),
    "bet $220 inside\non any hit of inside: go to $66, then repeat collect, press $22": (
        "Place $220 inside: the 5, 6, 8 and 9, for $50 or $60 each. Count the hits on all these "
        "numbers together. On the 1st hit, go to $66 inside. On the 2nd hit, collect. On the 3rd "
        "hit, press that number by $5 or $6. Then repeat from the 2nd hit. Start over after a "
        "seven-out."
    ),
    "bet $25 on buy 4 working\non each hit of buy 4: half press, down": (
        "Buy the 4 for $25. Have it working on the come-out. On the 1st hit, press it by half the "
        "winnings. On the 2nd hit, take it down. Start over after a seven-out or a loss."
    ),
    "bet $6 on 6\nbet 2 units on 6, 8 while point is on and rolls under 12": (
        "Place the 6 for $6. Place the 6 and 8 for 2 units each. Have them up only while a point "
        "is on. After the shooter's 12th roll, take them down until the next shooter. This takes "
        "the place of your earlier bet on the 6."
    ),
    "bet $1, $10 on field, hard 6 by own wins": (
        "Bet $1 each on the field and Hard 6. After a win, bet $10. After a win at $10, stay "
        "there. After a loss, go back to $1. Each bet has its own streak."
    ),
}


@pytest.mark.parametrize("text", WORDS)
def test_the_words_say_all_that_the_sentences_do(text):
    answers, left_out = open_text(text)
    said = [sentence for bet in describe(answers) for sentence in (bet.headline, *bet.details)]
    assert (" ".join(said), left_out) == (WORDS[text], [])
