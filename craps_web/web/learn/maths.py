"""The math pages: the pass line's edge at /learn/maths, and gambler's ruin at /learn/ruin."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine.dice import FACES, WAYS
from ...engine.line import Verdict, decide
from ...engine.money import DOLLAR
from ...errors import Refusal
from ...learn import pass_line
from ...learn.ruin import Walk, bold_play
from ...settings import TABLE_LIMIT
from .. import charts
from ..fields import BaseForm, clear_generated_seed, money_field, redirect_with_new_seed, seed_field
from ..hosting import jobs
from ..refusals import status_of

blueprint = Blueprint("maths", __name__)

_PLAYER_COUNT = 30
#: If a player averages more bets than this, the simulation is run as a large job.
_LARGE_JOB_BETS = 2_000


class PathSummary(NamedTuple):
    """How one simulated player did. Money is in cents."""

    bets: int
    final: int
    highest: int
    lowest: int


class RuinForm(BaseForm):
    bankroll = money_field("Bankroll", TABLE_LIMIT._replace(default=100 * DOLLAR))
    bet = money_field("Each bet", TABLE_LIMIT._replace(default=10 * DOLLAR))
    goal = money_field("Goal", TABLE_LIMIT._replace(default=200 * DOLLAR))
    seed = seed_field()

    @property
    def walk(self) -> Walk:
        return Walk(self.bankroll.value, self.bet.value, self.goal.value)

    def validate(self, extra_validators: None = None) -> bool:
        if super().validate():
            for name, message in self.walk.errors.items():
                self[name].errors.append(message)
        return not self.errors


@blueprint.get("/learn/maths")
def page() -> str:
    return render_template(
        "learn/math.html",
        FACES=FACES,
        WAYS=WAYS,
        Fraction=Fraction,
        come_out={total: decide(None, total)[0] for total in sorted(WAYS)},
        winning_ways=pass_line.ways(Verdict.NATURAL),
        losing_ways=pass_line.ways(Verdict.CRAPS),
        natural_chance=pass_line.chance_of_natural(),
        points=pass_line.points(),
        chance=pass_line.chance_of_winning(),
    )


@blueprint.get("/learn/ruin")
def ruin() -> ResponseReturnValue:
    form = RuinForm(request.args)
    try:
        form.check()
        walk = form.walk
        if form.seed.value is None:
            query = {name: cents // DOLLAR for name, cents in walk._asdict().items()}
            return redirect_with_new_seed(**query)
        simulate = partial(walk.paths, _PLAYER_COUNT, form.seed.value)
        paths = jobs.run(simulate, is_large=True) if walk.bets > _LARGE_JOB_BETS else simulate()
    except Refusal as error:
        return render_template("learn/ruin.html", form=form, error=error), status_of(error)
    clear_generated_seed(form.seed)
    return render_template(
        "learn/ruin.html",
        form=form,
        error=None,
        walk=walk,
        seed=form.seed.value,
        players=[PathSummary(len(path) - 1, path[-1], max(path), min(path)) for path in paths],
        chart=charts.walks(paths, walk.goal),
        bold=bold_play(walk.bankroll, walk.goal),
        rolls_per_round=float(pass_line.rolls_per_round()),
        edge=1 - 2 * pass_line.chance_of_winning(),
    )
