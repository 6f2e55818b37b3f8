"""How the table says no."""


class RuleError(ValueError):
    """An action that the rules refuse. The message says why, in words for the player."""


class ShortOfFunds(RuleError):
    """A legal bet that the player cannot pay for."""
