"""What the handler of an action needs from a seat, whether it is in a cookie or the database."""

from typing import NamedTuple, Protocol, Self

from ..errors import Refusal
from .actions import Action, ActionRequest


class StalePage(Refusal):
    """The action was chosen on a page that no longer shows the game as it is."""

    def __init__(
        self, message: str = "That was not made, because the page was out of date."
    ) -> None:
        super().__init__(message)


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
