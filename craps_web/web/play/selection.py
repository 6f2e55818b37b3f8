"""What the player is holding and looking at. It is no part of the game, so it rides the address."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.spots import SPOTS
from ...errors import excerpt
from ...game.actions import Action, BetsAction, GameAction, SpotAction, SpotVerb

TOOLS = {
    tool.value: tool for tool in (SpotVerb.BET, SpotVerb.REMOVE, SpotVerb.ADJUST, SpotVerb.EXPLAIN)
}
_VIEWS = ("sides", "centre", "history")
#: A bet's controls stay open after these, which are often pressed twice.
_REPEATED = (SpotVerb.UNIT, SpotVerb.PRESS)


def forgets_a_die(button: str, fields: Mapping[str, str]) -> bool:
    """With one die of a roll entered, that die is the last thing done, and all that is undone."""
    return button in (GameAction.UNDO, GameAction.UNTHROW) and bool(fields.get("first"))


class Selection(NamedTuple):
    amount: str
    tool: SpotVerb
    #: The spot last pressed, and the one whose controls are open.
    at: str
    menu: str
    #: The part of the table that a small screen shows. Empty for the main part.
    view: str

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Selection":
        typed, chip = fields.get("amount", ""), fields.get("chip", "")
        if not typed.strip() or (chip and typed == fields.get("drawn")):
            typed = chip
        at, menu, view = (fields.get(name, "") for name in ("at", "menu", "view"))
        return cls(
            # Without the script a chip is a button, `pick`, as only that can empty the field.
            excerpt(fields.get("pick") or typed),
            TOOLS.get(fields.get("tool", ""), SpotVerb.BET),
            at if at in SPOTS else "",
            menu if menu in SPOTS else "",
            view if view in _VIEWS else "",
        )

    def trying(self, action: Action) -> "Selection":
        """The hand to show if the action is refused."""
        if not isinstance(action, SpotAction):
            return self._replace(
                at=self.at if action in (BetsAction.HOLD, GameAction.ROLL) else "", menu=""
            )
        name = action.spot.name
        stays_open = self.menu == name and action.verb not in TOOLS
        return self._replace(
            at=name, menu=name if stays_open or action.verb is SpotVerb.ADJUST else ""
        )

    def having_made(self, action: Action) -> "Selection":
        stays_open = isinstance(action, SpotAction) and action.verb in (SpotVerb.ADJUST, *_REPEATED)
        return self if stays_open else self._replace(menu="")
