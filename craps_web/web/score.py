"""The scorer at /score. It never changes the player's game."""

from itertools import islice

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from ..classic.rounds import play_rounds
from ..engine import codes
from ..errors import Refusal
from ..scoring.report import Report
from . import charts
from .fields import Form, to_fresh_seed
from .hosting.bodies import LONG_LIST_ADVICE
from .hosting.jobs import job
from .learn.simulate import LARGE_ROUNDS, RoundsForm
from .play.cookie import glance_at_game, keys, load_game
from .refusals import status_of
from .rendering import download
from .roll_list import RollList

blueprint = Blueprint("score", __name__)

MAX_ROLLS = 1_000_000
_GAMES_LISTED, _HANDS_LISTED = 300, 100
_EXAMPLE = """Sat Oct 12, $15 table
Mike: 7, 6, 8, 3-3, 11, 9, 5, 7 out
Sue: 8, 5, hard 8, 4, 10, 9, 6, 4, 3, 5, 7 out
# pressed the 6 and 8
Ann: yo, 10, 6, 5-5, 9, 7 out"""


class ScoreForm(Form):
    rolls = RollList(
        "Rolls: your notes, spreadsheet cells or a program's output",
        description="Mike: 6, 8, 3-3, 9, 7 out\nor 2,4  1,1  3,4",
    )
    crapless = BooleanField("A crapless table: 2, 3, 11 and 12 are points")


@blueprint.route("/score", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if request.method == "POST":
        return _score(ScoreForm())
    return _score(ScoreForm(rolls=_EXAMPLE)) if "example" in request.args else _page(ScoreForm())


@blueprint.get("/score/simulation")
def simulation() -> ResponseReturnValue:
    try:
        rounds, seed = RoundsForm(request.args).run()
        if seed is None:
            return to_fresh_seed(rounds=rounds)
        with job("simulate", rounds > LARGE_ROUNDS) as work:
            text = "\n".join(map(str, work.paced(play_rounds(rounds, seed))))
    except Refusal as error:
        return _page(ScoreForm(), error)
    return _score(ScoreForm(rolls=text))


@blueprint.get("/score/game")
def own_game() -> ResponseReturnValue:
    game = load_game()
    if not game.kept_rolls:
        no_rolls = Refusal("Your game has no rolls yet. Play a round, then come back.")
        return _page(ScoreForm(), no_rolls)
    rolls = "\n".join(game.roll_lines(keys()))
    return _score(ScoreForm(rolls=rolls, crapless=game.table.house.crapless))


def _score(form: ScoreForm) -> ResponseReturnValue:
    try:
        with job("score", form.rolls.is_large) as work:
            form.check()
            _, rolls, _, ledger, *_ = form.rolls.read(work, MAX_ROLLS, LONG_LIST_ADVICE)
            report = Report(rolls, form.crapless.data, ledger.shooters, ledger.first_point)
            if request.form.get("do") == "csv":
                return download(report.games_csv(), "craps-games.csv", "text/csv")
    except Refusal as error:
        return _page(form, error)
    games, scores = zip(*report.running_score(), strict=True)
    return _page(
        form,
        report=report,
        hands=list(islice(report.hands(), _HANDS_LISTED)),
        games=list(islice(report.games(), _GAMES_LISTED)),
        codes=codes,
        score_chart=charts.lines(games, [scores]),
        totals_chart=charts.totals(report.totals),
    )


def _page(form: ScoreForm, error: Refusal | None = None, **found: object) -> ResponseReturnValue:
    game = glance_at_game()
    return render_template(
        "score.html",
        form=form,
        error=error,
        most_rolls=MAX_ROLLS,
        has_own_rolls=bool(game and game.kept_rolls),
        **found,
    ), status_of(error)
