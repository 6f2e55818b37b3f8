"""The lab's addresses: the planner at /lab, the comparison at /lab/compare, and the builder."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from . import compare, filters, planner
from .builder import page as builder

blueprint = Blueprint("lab", __name__)
filters.add_to(blueprint)


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    """Show the planner's questions, unless the address is a link to a run of some strategies."""
    if request.args.keys() & {"preset", "strategy", "text"}:
        return compare.page()
    return planner.questions()


blueprint.add_url_rule("/lab/plan", "plan", planner.page)
blueprint.add_url_rule("/lab/plan/card", "card", planner.card)
blueprint.add_url_rule("/lab/compare", "compare", compare.page)
blueprint.add_url_rule("/lab/compare", "submit", compare.submit, methods=["POST"])
blueprint.add_url_rule("/lab", "submit", compare.submit, methods=["POST"])
blueprint.add_url_rule("/lab/build", "build", builder.page)
blueprint.add_url_rule("/lab/build", "submit_build", builder.submit, methods=["POST"])
blueprint.add_url_rule("/lab/game", "own_game", compare.own_game)
blueprint.add_url_rule("/lab/list", "scored_list", compare.scored_list, methods=["POST"])
