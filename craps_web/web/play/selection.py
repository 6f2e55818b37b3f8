"""What the player has selected at the table. It is no part of the game, so the address holds it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, quote

from ...engine.spots import SPOTS
from ...errors import Refusal, excerpt
from ...game.actions import Action, AddBets, BetsAction, GameAction, SpotAction, SpotVerb

CHIPS = ("1", "5", "10", "25", "100", "500")
TOOLS = {
    tool.value: tool for tool in (SpotVerb.BET, SpotVerb.REMOVE, SpotVerb.ADJUST, SpotVerb.EXPLAIN)
}
_VIEWS = ("sides", "centre", "history")


class Selection(NamedTuple):
    """The names of these fields are those in the page's address."""

    #: The chip or the typed amount, in dollars.
    amount: str
    tool: SpotVerb
    #: The spot that was last tapped.
    at: str
    #: The spot whose menu is open.
    menu: str
    #: The part of the table that a small screen shows. It is empty for the main part.
    view: str

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Selection":
        """Read it from a form or an address, and ignore any value that is unknown."""
        if "selection" in fields:
            fields = dict(parse_qsl(fields["selection"]))
        at, menu, view = (fields.get(name, "") for name in ("at", "menu", "view"))
        return cls(
            amount=excerpt(_chosen_amount(fields)),
            tool=TOOLS.get(fields.get("tool", ""), SpotVerb.BET),
            at=at if at in SPOTS else "",
            menu=menu if menu in SPOTS else "",
            view=view if view in _VIEWS else "",
        )

    def as_one_field(self) -> str:
        """Return the value of the field `selection`, for a form with no chips, tools or tabs."""
        return f"amount={quote(self.amount)}&tool={self.tool}&view={self.view}"

    def if_refused(self, action: Action | None) -> "Selection":
        """Return the selection to show if the action is not made."""
        if action is None:
            return self
        if not isinstance(action, SpotAction):
            keeps_spot = action in (BetsAction.NONE, GameAction.ROLL)
            return self._replace(at=self.at if keeps_spot else "", menu="")
        spot = action.spot.name
        is_from_its_menu = self.menu == spot and action.verb not in TOOLS
        has_menu = is_from_its_menu or action.verb is SpotVerb.ADJUST
        return self._replace(at=spot, menu=spot if has_menu else "")

    def after(self, action: Action) -> "Selection":
        """Return the selection to show once the action is made."""
        selection = self.if_refused(action)
        if isinstance(action, AddBets) and len(action.spots) == 1:
            # The page then describes the bet, as if its spot had been tapped.
            return selection._replace(at=action.spots[0])
        if isinstance(action, SpotAction) and action.verb is SpotVerb.ADJUST:
            return selection
        return selection._replace(menu="")


def _chosen_amount(fields: Mapping[str, str]) -> str:
    """Without the script, a form can have both a chip and a typed amount. The changed one counts.

    The field `drawn` holds the amount that was selected when the page was drawn.
    """
    typed, chip = fields.get("amount", "").strip(), fields.get("chip", "")
    is_old_text = typed == fields.get("drawn") and typed not in CHIPS
    return chip if chip and (is_old_text or not typed) else typed


def check_one_amount(form: Mapping[str, str]) -> None:
    """Raise a Refusal if the player both typed a new amount and chose a new chip."""
    typed, chip = form.get("amount", "").strip(), form.get("chip", "")
    if typed and chip and form.get("drawn", chip) not in (typed, chip) and typed != chip:
        raise Refusal(
            f"You typed {excerpt(typed, 12)} and also chose the ${excerpt(chip, 4)} chip. "
            "Tap again to use what you typed, or choose the chip first."
        )
