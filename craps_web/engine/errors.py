"""How the table says no."""

from ..errors import Refusal


class RuleError(Refusal):
    """An action that the rules refuse. The message says why, in words for the player."""


class ShortOfFunds(RuleError):
    """A legal bet that the player cannot pay for."""
