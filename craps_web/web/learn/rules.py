"""The page at /rules, which explains the game and lists every bet under the player's rules."""

from flask import Blueprint, render_template

from ...coach import house_rules
from ...engine.house import House
from ...engine.spots import SPOTS, Kind
from ..session.game_cookie import game_if_readable

blueprint = Blueprint("rules", __name__)

#: Two hop bets are listed as examples of all 21: one with different faces, and one pair.
_EXAMPLE_HOPS = ("hop:1-3", "hop:2-2")

#: The title of each table of bets, and the kinds of spot that it lists.
_SECTIONS = {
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
    # Spots such as come:6 are left out, because the row for the come bet covers them.
    listed = [
        spot
        for spot in SPOTS.values()
        if spot.offered_by(house)
        and not spot.has_traveled
        and (spot.family != "hop" or spot.name in _EXAMPLE_HOPS)
    ]
    spots_by_title = {
        title: [spot for spot in listed if spot.kind in kinds] for title, kinds in _SECTIONS.items()
    }
    return render_template(
        "rules.html",
        house=house,
        spots_by_title=spots_by_title,
        odds_allowed=house_rules.odds_allowed(house),
        commission=house_rules.commission(house),
    )
