"""The errors that the engine raises when the rules do not allow an action."""

from ..errors import Refusal


class RuleError(Refusal):
    """The rules do not allow an action. The message tells the player why."""


class ShortOfFunds(RuleError):
    """The rules allow a bet, but the player cannot pay for it."""
