"""Plays strategies over a list of real rolls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..engine import codes
from ..engine.dice import EXAMPLE_ROLLS, ROLLS
from ..engine.money import DOLLAR, dollars
from ..strategy.model import Strategy, check_strategy_count
from .plan import Ending, Plan
from .session import Session, play_session

_ROLL_OF_CODE = (*ROLLS, *(EXAMPLE_ROLLS[total] for total in codes.OF_TOTAL))

_ENDINGS = {
    Ending.LAST_ROLL: "played all {rolls:,} rolls",
    Ending.RAN_SHORT: "run short after {rolls:,} rolls",
    Ending.LOSS_LIMIT: "hit the loss limit after {rolls:,} rolls",
    Ending.GOAL: "reached the goal after {rolls:,} rolls",
}


class Replay(NamedTuple):
    strategy: Strategy
    bankroll: int
    session: Session

    @property
    def net(self) -> int:
        return self.session.table.funds - self.bankroll

    @property
    def sentence(self) -> str:
        """How the session went, as the rest of a sentence that starts with the strategy's name."""
        table = self.session.table
        ending = _ENDINGS[self.session.ending].format(rolls=self.session.rolls_played)
        if self.net > 0:
            result = f"won {dollars(self.net)}"
        elif self.net < 0:
            result = f"lost {dollars(-self.net)}"
        else:
            result = "broken even"
        text = f"would have {ending} and {result}, ending with {dollars(table.funds)}."
        if table.bets:
            text += (
                f" That counts {dollars(table.on_table)} of bets that the list leaves undecided."
            )
        return text

    def to_data(self) -> dict[str, object]:
        """Return the figures for export, with money in dollars."""
        return {
            "name": self.strategy.key,
            "rolls_played": self.session.rolls_played,
            "ending": self.session.ending.name.lower(),
            "net": self.net / DOLLAR,
            "undecided": self.session.table.on_table / DOLLAR,
            "wagered": self.session.wagered / DOLLAR,
            "drawdown": self.session.drawdown / DOLLAR,
        }


def replay(
    strategies: Sequence[Strategy],
    plan: Plan,
    rolls: bytes,
    first_point: int | None = None,
) -> list[Replay]:
    """Play one session of each strategy over `rolls`, which are roll codes.

    Bets that are open when the list ends stay on the session's table. Raises StrategyError if a
    strategy needs both faces of the dice and the list has only totals.
    """
    check_strategy_count(strategies)
    if not codes.all_have_faces(rolls):
        for strategy in strategies:
            if line := strategy.line_needing_faces:
                raise strategy.mistake(line, "this needs the faces, and the list has bare totals.")
    plan = replace(plan, rolls=len(rolls), shooters=None)
    dice = [_ROLL_OF_CODE[code] for code in rolls]
    sessions = (play_session(strategy, plan, dice, first_point) for strategy in strategies)
    return [
        Replay(strategy, plan.bankroll, session)
        for strategy, session in zip(strategies, sessions, strict=True)
    ]
