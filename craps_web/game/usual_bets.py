"""What a seat remembers of the player's habits, so that Repeat can put their usual bets back."""

from fractions import Fraction
from itertools import starmap
from typing import NamedTuple

from ..engine.legality import largest_stake, why_closed
from ..engine.line import Verdict
from ..engine.money import DOLLAR, round_down
from ..engine.placing import PLACED_SPOTS
from ..engine.spots import ODDS_BEHIND, SPOTS, STANDING_KINDS, Bet, Kind
from ..engine.table import Table

#: This multiple is more than any house allows, so the table's limit decides the stake.
FULL_ODDS = Fraction(1000)

_LINE_SPOTS = [name for name, spot in SPOTS.items() if spot.kind is Kind.LINE]
#: Place, buy, lay and hardway bets.
_NUMBER_SPOTS = frozenset(
    name for name, spot in SPOTS.items() if spot.kind in STANDING_KINDS and spot.can_be_called
)
#: The spots that are repeated as the last roll found them. Repeating a come bet on its number
#: would make a put bet, which the player never chose.
_OTHER_SPOTS = frozenset(
    name
    for name, spot in SPOTS.items()
    if name not in _NUMBER_SPOTS and (spot.behind or name) not in _LINE_SPOTS
    if spot.behind or not spot.has_traveled
)


class LineBet(NamedTuple):
    spot: str
    stake: int
    #: The odds that the player last took behind it, as a multiple of its stake.
    odds: Fraction = Fraction(0)


class UsualBets(NamedTuple):
    """Here a "number bet" is a place, buy, lay or hardway bet."""

    #: The line bets of the latest roll that had any.
    line: tuple[LineBet, ...] = ()
    #: The number bets that the last roll found, each at the stake with which it first met a roll.
    #: Place and buy bets that have all been taken down stay here until the hand ends.
    this_hand: tuple[Bet, ...] = ()
    #: `this_hand` at the latest seven-out that had any. It is emptied once the player makes others.
    last_hand: tuple[Bet, ...] = ()

    def after_roll(self, left_up: Table, found: Table, verdict: Verdict) -> "UsualBets":
        """`left_up` is the table as the roll before left it, and `found` as this roll found it."""
        stakes = {bet.spot: bet.stake for bet in found.bets if bet.spot in _NUMBER_SPOTS}
        new_spots = stakes.keys() - left_up.stakes.keys()
        keeps_place_bets = PLACED_SPOTS.isdisjoint(stakes) and not found.new_shooter
        for spot, first_stake, *_ in self.this_hand:
            is_still_up = spot in stakes and spot not in new_spots
            if is_still_up or (keeps_place_bets and spot in PLACED_SPOTS):
                stakes[spot] = first_stake
        this_hand = tuple(starmap(Bet, stakes.items()))
        has_made_others = not new_spots <= {bet.spot for bet in self.last_hand}
        last_hand = () if has_made_others else self.last_hand
        if verdict is Verdict.SEVEN_OUT:
            last_hand = this_hand or last_hand
        return UsualBets(self._line_after(found, verdict), this_hand, last_hand)

    def missing_from(self, table: Table, before_roll: Table | None) -> dict[str, int]:
        """Return the cents that Repeat adds to each spot. Closed spots are left out."""
        stakes = table.stakes
        found = before_roll.stakes if before_roll else {}
        numbers = {bet.spot: bet.stake for bet in self.last_hand}
        numbers |= {bet.spot: bet.stake for bet in self.this_hand if bet.spot in found}
        # A bet that is up is as the player wants it. So is a place bet that was moved or replaced.
        has_other_place_bets = not PLACED_SPOTS.isdisjoint(stakes.keys() - numbers.keys())
        settled = stakes.keys() | PLACED_SPOTS if has_other_place_bets else stakes.keys()
        wanted = self._line_bets_for(table)
        wanted |= {spot: stake for spot, stake in numbers.items() if spot not in settled}
        wanted |= {spot: stake for spot, stake in found.items() if spot in _OTHER_SPOTS}
        missing = {}
        for name, stake in wanted.items():
            current = stakes.get(name, 0)
            if stake > current and not why_closed(table, SPOTS[name]):
                missing[name] = min(stake, largest_stake(table, SPOTS[name])) - current
        return {name: cents for name, cents in missing.items() if cents > 0}

    def _line_after(self, table: Table, verdict: Verdict) -> tuple[LineBet, ...]:
        line = []
        for spot in _LINE_SPOTS:
            if not (stake := table.stake(spot)):
                continue
            odds = table.stake(ODDS_BEHIND[spot])
            if odds and odds == largest_stake(table, SPOTS[ODDS_BEHIND[spot]]):
                multiple = FULL_ODDS
            elif odds or (table.point and verdict.ends_round):
                multiple = Fraction(odds, stake)
            else:
                # The player may yet take odds in this round.
                multiple = next((old.odds for old in self.line if old.spot == spot), Fraction(0))
            line.append(LineBet(spot, stake, multiple))
        return tuple(line) or self.line

    def _line_bets_for(self, table: Table) -> dict[str, int]:
        if table.point:
            return {
                ODDS_BEHIND[spot]: round_down(
                    table.stake(spot) * odds.numerator // odds.denominator, DOLLAR
                )
                for spot, _, odds in self.line
            }
        usual = {bet.spot: bet.stake for bet in self.line}
        has_changed_sides = any(table.stake(spot) for spot in _LINE_SPOTS if spot not in usual)
        return {} if has_changed_sides else usual
