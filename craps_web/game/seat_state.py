"""What the handler of an action needs from a seat, whether it is in a cookie or the database."""

from typing import NamedTuple, Protocol, Self

from ..errors import Refusal
from .actions import Action, ActionRequest, ClassicAction, GameAction, SpotAction, SpotVerb

_NOT_MADE = "was not made, because the page was out of date."


class StalePage(Refusal):
    """The action was chosen on a page that no longer shows the game as it is."""

    def __init__(self, message: str = f"That {_NOT_MADE}") -> None:
        super().__init__(message)

    @classmethod
    def about(cls, action: Action) -> "StalePage":
        """Name a bet or a roll, so that a player who tapped twice can tell which tap was lost."""
        if isinstance(action, SpotAction) and action.verb is SpotVerb.BET:
            return cls(f"{action.spot.label} {_NOT_MADE}")
        if action in (GameAction.ROLL, ClassicAction.ROLL):
            return cls(f"Roll {_NOT_MADE}")
        return cls()


class LastAction(NamedTuple):
    """The latest action that changed a seat. It is stored so that a repeat can be recognized."""

    #: A hash of the action's id and of all the other fields that were sent with it.
    fingerprint: str = ""
    #: The seat's version right after the action.
    version: str = ""


class SeatState(Protocol):
    """One player's seat, with everything around it that an action may change."""

    @property
    def version(self) -> str:
        """The token that a form carries. It changes whenever the player's page would."""

    @property
    def last_action(self) -> LastAction: ...

    def check_version(self, version: str, action: Action) -> None:
        """Raise StalePage if the action may not be made from a page that has this version."""

    def apply(self, request: ActionRequest) -> Self:
        """Return the state after the action, or raise a Refusal. This changes nothing else."""
