"""Printed rounds at /simulate. A run changes nothing, so its address can be shared."""

from flask import Blueprint, Response, request

from ...classic.rounds import Round, chance_of_straying, play_rounds, win_chance
from .. import fields as forms
from ..hosting.limits import large_job
from ..rendering import render

blueprint = Blueprint("simulate", __name__)

MAX_ROUNDS = 100_000
LARGE_ROUNDS = 5_000
_LISTED = 1_000


def requested_run() -> tuple[int, int]:
    """The rounds and the seed in the address. Without a seed, one is drawn."""
    rounds = forms.whole_number(
        request.args.get("rounds", "").strip() or "100", "Rounds", MAX_ROUNDS
    )
    return rounds, forms.seed(request.args.get("seed", ""))


@blueprint.get("/simulate")
def show() -> Response:
    fields = {"rounds": request.args.get("rounds", "100"), "seed": request.args.get("seed", "")}
    listed: list[Round] = []
    wins = 0
    try:
        rounds, seed = requested_run()
        with large_job(rounds > LARGE_ROUNDS):
            for played in play_rounds(rounds, seed):
                wins += played.won
                if len(listed) < _LISTED:
                    listed.append(played)
    except ValueError as error:
        return render("simulate.html", error, fields=fields, most=MAX_ROUNDS)
    return render(
        "simulate.html",
        fields=fields,
        most=MAX_ROUNDS,
        rounds=rounds,
        seed=seed,
        wins=wins,
        listed=listed,
        chance=win_chance(),
        straying=chance_of_straying(wins, rounds),
    )
