"""What the steps of an `on each hit` or `on any hit` sentence do to one bet.

steps.py reads the sentence, and gives each of its spots a Ladder. The strategy then remembers three
numbers for the bet: the hits so far, which choose the next step, and the cents and the number of
the presses since a step last set the stake.
"""

from enum import StrEnum
from typing import NamedTuple

from ..engine import presses
from ..engine.house import House
from ..engine.money import round_down, round_up
from ..engine.settle import Result
from ..engine.spots import SPOTS, Kind, Spot
from .amounts import MAX_PRESSES, NOTHING, Amount


class StepKind(StrEnum):
    """What a step does. Each value is the step's words in a sentence."""

    COLLECT = "collect"
    PRESS = "press"
    HALF_PRESS = "half press"
    FULL_PRESS = "full press"
    POWER_PRESS = "power press"
    GO_TO = "go to"
    DOWN = "down"


_PRESSES_OF_WINNINGS = {
    StepKind.HALF_PRESS: presses.half_press,
    StepKind.FULL_PRESS: presses.full_press,
    StepKind.POWER_PRESS: presses.power_press,
}


class Step(NamedTuple):
    """What to do after one hit."""

    kind: StepKind
    #: The amount after "press" or "go to". Every other step has NOTHING.
    amount: Amount = NOTHING

    @property
    def is_press(self) -> bool:
        return self.kind is StepKind.PRESS or self.kind in _PRESSES_OF_WINNINGS

    @property
    def sets_stake(self) -> bool:
        """Whether the step replaces the stake with its own amount, which for "down" is nothing."""
        return self.kind in (StepKind.GO_TO, StepKind.DOWN)


COLLECT = Step(StepKind.COLLECT)


class Ladder(NamedTuple):
    """The steps of one bet. An amount for a group is already divided into this spot's share."""

    line: int
    spot: str
    #: The spots whose wins are hits: this spot alone for "each", and all of them for "any".
    counted: tuple[str, ...]
    #: The steps that are taken once, and the steps that are then repeated. `repeated` is never
    #: empty, because a sentence without "repeat" ends by collecting every hit.
    first: tuple[Step, ...]
    repeated: tuple[Step, ...]
    #: A group such as "inside", if the sentence names one.
    group: str = ""
    #: The cents at which presses stop. It is 0 until `fit_to_table` sets it.
    cap: int = 0

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.first + self.repeated

    @property
    def has_presses(self) -> bool:
        return any(step.is_press for step in self.steps)

    @property
    def hits_before_cycle(self) -> int:
        """The hits after which only the position among the repeated steps matters.

        If a repeated step sets the stake, the first round differs from the later rounds until that
        step has been taken.
        """
        setting = (count for count, step in enumerate(self.repeated, 1) if step.sets_stake)
        return len(self.first) + next(setting, 0)

    def fit_to_table(self, house: House, unit: int) -> "Ladder":
        """Return the ladder in cents, with the largest proper stake at the table as its cap."""
        spot = SPOTS[self.spot]
        return self._replace(
            first=tuple(_step_in_cents(step, spot, house, unit) for step in self.first),
            repeated=tuple(_step_in_cents(step, spot, house, unit) for step in self.repeated),
            cap=round_down(house.maximum, presses.press_multiple(spot)),
        )

    def without_presses(self) -> "Ladder":
        """Return a ladder that has a bet up on exactly the same rolls, but never presses it."""
        return self._replace(
            first=tuple(COLLECT if step.is_press else step for step in self.first),
            repeated=tuple(COLLECT if step.is_press else step for step in self.repeated),
        )

    def next_step(self, hits: int) -> Step:
        """Return the step for the hit that follows this many hits."""
        if hits < len(self.first):
            return self.first[hits]
        return self.repeated[(hits - len(self.first)) % len(self.repeated)]

    def stake(self, line_cents: int, hits: int, pressed_cents: int) -> int:
        """Return the cents to bet, when the `bet` line by itself would bet `line_cents`."""
        base = line_cents
        for earlier_hits in reversed(range(hits)):
            step = self.next_step(earlier_hits)
            if step.sets_stake:
                base = step.amount.cents
                break
        # The cap limits the presses. It never reduces an amount that the strategy states.
        return max(base, min(base + pressed_cents, self.cap))

    def after_hit(
        self, hits: int, pressed_cents: int, press_count: int, won: Result | None
    ) -> tuple[int, int]:
        """Return `pressed_cents` and `press_count` after the hit that follows `hits` hits.

        `won` is this bet's win, or None if the hit was on another of the counted spots.
        """
        step = self.next_step(hits)
        if step.sets_stake:
            return 0, 0
        if won is None or not step.is_press or press_count >= MAX_PRESSES:
            return pressed_cents, press_count
        stake = won.bet.stake
        if step.kind is StepKind.PRESS:
            wanted = stake + step.amount.cents
        else:
            wanted = _PRESSES_OF_WINNINGS[step.kind](won, presses.press_multiple(SPOTS[self.spot]))
        added = min(wanted, self.cap) - stake
        if added <= 0:
            return pressed_cents, press_count
        # A player at the table may ignore the strategy and bet less, so the sum needs a cap too.
        return min(pressed_cents + added, self.cap), press_count + 1


def _step_in_cents(step: Step, spot: Spot, house: House, unit: int) -> Step:
    """Convert units as `bet` does for "go to", and as `press` does for a press."""
    if not step.amount.units:
        return step
    if step.kind is StepKind.GO_TO:
        cents = step.amount.without_units(spot, unit, spot.minimum(house)).cents
    else:
        cents = step.amount.without_units(spot, unit).cents
    if step.kind is StepKind.PRESS or spot.kind is Kind.BUY:
        cents = round_up(cents, presses.press_multiple(spot))
    return Step(step.kind, Amount(cents))
