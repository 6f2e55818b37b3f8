"""Printed rounds at /simulate. A run changes nothing, so its address can be shared."""

from functools import partial
from itertools import chain, islice

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...classic.rounds import PrintedRound, chance_of_straying, play_rounds, win_chance
from ...errors import Refusal
from ...learn.funnel import funnel
from ...settings import ROUNDS
from .. import charts
from ..fields import Form, count_field, forget_drawn, seed_field, to_fresh_seed
from ..hosting import jobs
from ..refusals import status_of

blueprint = Blueprint("simulate", __name__)

LARGE_ROUNDS = 5_000
_LISTED = 1_000


class RoundsForm(Form):
    rounds = count_field(f"Rounds, up to {ROUNDS.most_on_page:,}", ROUNDS, optional=True)
    seed = seed_field()

    def run(self) -> tuple[int, int | None]:
        self.check()
        return self.rounds.value or ROUNDS.default, self.seed.value


def _played(rounds: int, seed: int) -> tuple[list[PrintedRound], list[bool]]:
    played = play_rounds(rounds, seed)
    listed = list(islice(played, _LISTED))
    return listed, [each.won for each in chain(listed, played)]


@blueprint.get("/simulate")
def page() -> ResponseReturnValue:
    form = RoundsForm(request.args)
    try:
        rounds, seed = form.run()
        if seed is None:
            return to_fresh_seed(rounds=rounds)
        played = partial(_played, rounds, seed)
        listed, won = jobs.run(played, is_large=True) if rounds > LARGE_ROUNDS else played()
    except Refusal as error:
        return render_template("simulate.html", form=form, error=error), status_of(error)
    forget_drawn(form.seed)
    wins, marks = sum(won), funnel(won)
    return render_template(
        "simulate.html",
        form=form,
        error=None,
        rounds=rounds,
        seed=seed,
        wins=wins,
        listed=listed,
        marks=marks,
        chart=charts.funnel(marks, float(win_chance())),
        chance=win_chance(),
        straying=chance_of_straying(wins, rounds),
    )
