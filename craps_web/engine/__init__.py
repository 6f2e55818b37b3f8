"""The rules of craps. No other package restates a rule: each one asks the engine.

The engine is pure. It uses only the standard library, never changes an object in place, and is
given its dice by the caller. All money is in integer cents.

Start reading at `table.py`. `Table.bet` checks a bet with `legality.py`. `Table.roll` passes each
bet to `settle.py`, which takes the pass line rule from `line.py` and the payouts from
`paytables.py`. `spots.py` lists the bets that exist, and `house.py` the rules that casinos vary.

These terms are used throughout:

spot
    A place on the table where chips can go. Its name is a string, such as "pass" or "place:6".
stake
    The money on a spot.
come-out
    The first roll of a round. It wins at once, loses at once, or sets the point.
point
    The total that must roll again before a 7 for the pass line to win.
puck
    The marker that shows the point. An argument named `puck` is the table's point, or None on the
    come-out. It is not named `point` because a come bet has a point of its own.
flat bet
    A pass, don't pass, come or don't come bet, as opposed to the odds that are added behind it.
don't bet
    A bet that a 7 rolls before a number.
working
    A working bet can be decided by the next roll. A bet that is not working is "off".
proper stake
    A stake whose payout is a whole number of dollars, such as $12 on a bet that pays 7 to 6.
push
    A tie. The stake is returned.
"""
