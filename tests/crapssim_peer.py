"""The same random legal play on our Table and on crapssim, compared after every roll."""

import contextlib
import random
from collections import Counter

import crapssim
from crapssim import bet as theirs
from crapssim.rules import CraplessRules
from crapssim.strategy.tools import NullStrategy

from craps_web import House, Roll, RuleError, Table
from craps_web.engine.spots import SPOTS

BANKROLL = 10**10
# crapssim does not round, so stakes are sizes that pay whole cents on every spot.
UNIT = 6_00

_PLAIN = {
    "pass": theirs.PassLine,
    "dont_pass": theirs.DontPass,
    "come": theirs.Come,
    "dont_come": theirs.DontCome,
    "field": theirs.Field,
    "any_seven": theirs.Any7,
    "any_craps": theirs.AnyCraps,
    "prop:2": theirs.Two,
    "prop:3": theirs.Three,
    "prop:11": theirs.Yo,
    "prop:12": theirs.Boxcars,
    "horn": theirs.Horn,
    "world": theirs.World,
    "c_and_e": theirs.CAndE,
    "big:6": theirs.Big6,
    "big:8": theirs.Big8,
    "fire": theirs.Fire,
    "small": theirs.Small,
    "tall": theirs.Tall,
    "all": theirs.All,
}
_BOXES = {"place": theirs.Place, "buy": theirs.Buy, "lay": theirs.Lay}


def _their_bet(name, cents, point):
    kind, _, detail = name.partition(":")
    amount = cents / 100
    if name in _PLAIN:
        return _PLAIN[name](amount)
    if kind in _BOXES:
        return _BOXES[kind](int(detail), amount, always_working=kind == "lay" or None)
    if kind == "hard":
        return theirs.HardWay(int(detail), amount)
    if kind == "hop":
        return theirs.Hop((int(detail[0]), int(detail[2])), amount)
    return theirs.Odds(_PLAIN[kind.removesuffix("_odds")], int(detail or point), amount)


def compare(rolls, seed, crapless=False):
    """Asserts agreement, and returns how often each spot was decided."""
    rand, decided = random.Random(seed), Counter()
    ours = Table(BANKROLL, House(crapless=crapless, hardways_on_come_out=True))
    table = crapssim.Table(rules=CraplessRules() if crapless else None)
    table.settings.update(vig_paid_on_win=True, vig_rounding="none")
    # This project's engine decides which bets are legal, so crapssim's own limits are lifted.
    for caps in ("max_odds", "max_dont_odds"):
        table.settings[caps] = dict.fromkeys(range(2, 13), 1000)
    player = table.add_player(BANKROLL / 100, NullStrategy())
    names = [name for name in SPOTS if not name.startswith("horn_high")]

    for number in range(rolls):
        for name in rand.sample(names, 12):
            amount = UNIT * rand.randint(1, 5) * (10 if name.startswith("lay") else 1)
            with contextlib.suppress(RuleError):
                if name.partition(":")[0] in _BOXES and ours.stake(name) and rand.random() < 0.3:
                    player.remove_bet(_their_bet(name, ours.stake(name), ours.point))
                    ours = ours.take_down(name)
                else:
                    ours = ours.bet(name, amount)
                    player.add_bet(_their_bet(name, amount, ours.point))
        roll = Roll(rand.randint(1, 6), rand.randint(1, 6))
        ours, outcome = ours.roll(roll)
        table.fixed_run([(roll.first, roll.second)])
        for result in outcome.results:
            decided[result.bet.spot] += result.decided
            # In crapssim only place bets stay up after a win.
            if result.decided and result.remains and not result.bet.spot.startswith("place"):
                player.add_bet(_their_bet(result.bet.spot, result.bet.stake, None))
        in_hand, up = round(player.bankroll * 100), round(player.total_bet_amount * 100)
        assert (ours.bankroll, ours.on_table) == (in_hand, up), (number, outcome)
        assert ours.point == table.point.number
    return decided
