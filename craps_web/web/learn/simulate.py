"""Simulated pass line rounds at /simulate. A run's address holds its seed, so it can be shared."""

from functools import partial
from itertools import chain, islice

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...classic.rounds import PrintedRound, chance_of_straying, play_rounds, win_chance
from ...errors import Refusal
from ...learn.funnel import funnel
from ...settings import ROUNDS
from .. import charts
from ..fields import BaseForm, clear_generated_seed, count_field, redirect_with_new_seed, seed_field
from ..hosting import jobs
from ..refusals import status_of

blueprint = Blueprint("simulate", __name__)

#: A simulation of more rounds than this is run as a large job.
LARGE_ROUNDS = 5_000
_MAX_ROUNDS_LISTED = 1_000


class RoundsForm(BaseForm):
    rounds = count_field(f"Rounds, up to {ROUNDS.page_maximum:,}", ROUNDS, optional=True)
    seed = seed_field()

    def run(self) -> tuple[int, int | None]:
        """Validate the form, and return the number of rounds and the seed. Raises Refusal."""
        self.check()
        return self.rounds.value or ROUNDS.default, self.seed.value


def _simulate(rounds: int, seed: int) -> tuple[list[PrintedRound], list[bool]]:
    """Return the first rounds in full, for the page to list, and whether each round was won."""
    all_rounds = play_rounds(rounds, seed)
    listed = list(islice(all_rounds, _MAX_ROUNDS_LISTED))
    return listed, [played.won for played in chain(listed, all_rounds)]


@blueprint.get("/simulate")
def page() -> ResponseReturnValue:
    form = RoundsForm(request.args)
    try:
        rounds, seed = form.run()
        if seed is None:
            return redirect_with_new_seed(rounds=rounds)
        simulate = partial(_simulate, rounds, seed)
        listed, won = jobs.run(simulate, is_large=True) if rounds > LARGE_ROUNDS else simulate()
    except Refusal as error:
        return render_template("simulate.html", form=form, error=error), status_of(error)
    clear_generated_seed(form.seed)
    wins = sum(won)
    funnel_points = funnel(won)
    return render_template(
        "simulate.html",
        form=form,
        error=None,
        rounds=rounds,
        seed=seed,
        wins=wins,
        listed=listed,
        funnel_points=funnel_points,
        chart=charts.funnel(funnel_points, float(win_chance())),
        chance=win_chance(),
        chance_of_straying=chance_of_straying(wins, rounds),
    )
