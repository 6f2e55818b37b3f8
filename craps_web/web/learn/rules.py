"""How to play, and every bet under the player's house rules, at /rules."""

from flask import Blueprint, render_template

from ...coach import house_rules
from ...engine.house import House
from ...engine.spots import SPOTS, Kind
from ..session.game_cookie import game_if_readable

blueprint = Blueprint("rules", __name__)

_FAMILIES = {
    "Line and come bets": (Kind.LINE, Kind.COME),
    "Odds": (Kind.ODDS,),
    "Bets on a number": (Kind.PLACE, Kind.BUY, Kind.LAY, Kind.BIG),
    "Hardways": (Kind.HARD,),
    "One-roll bets": (Kind.ONE_ROLL,),
    "Side bets": (Kind.SIDE,),
}


@blueprint.get("/rules")
def page() -> str:
    game = game_if_readable()
    house = game.table.house if game else House()
    # A come bet on its number is the come bet, and two hops stand for the rest.
    listed = [
        spot
        for spot in SPOTS.values()
        if spot.offered_by(house)
        and not spot.has_travelled
        and (spot.family != "hop" or spot.name in ("hop:1-3", "hop:2-2"))
    ]
    families = {title: [s for s in listed if s.kind in kinds] for title, kinds in _FAMILIES.items()}
    return render_template(
        "rules.html",
        house=house,
        families=families,
        odds_allowed=house_rules.odds_allowed(house),
        commission=house_rules.commission(house),
    )
