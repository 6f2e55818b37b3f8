"""The scorer at /score. It never changes the player's game."""

from itertools import islice

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..classic.rounds import play_rounds
from ..errors import Refusal
from ..rolls import codes
from ..rolls.reader import Reader
from ..rolls.text import pieces
from ..scoring.report import Report
from ..settings import fresh_seed
from . import charts
from .fields import Form, LongText, chosen_reading, reading_field
from .hosting.bodies import LONG_LIST_ADVICE
from .hosting.jobs import job
from .learn.simulate import LARGE_ROUNDS, RoundsForm
from .play.cookie import glance_at_game, keys, load_game
from .refusals import status_of
from .rendering import download

blueprint = Blueprint("score", __name__)

MAX_ROLLS = 1_000_000
LARGE_TEXT = 50_000
_GAMES_LISTED = 300
_EXAMPLE = '{"6,1","1,1","5,6","5,5","2,3","6,4","2,3","1,4"}'


class ScoreForm(Form):
    rolls = LongText(
        "Rolls, as pairs, totals, spreadsheet cells or a program's output",
        description="2,4  1,1  3,4\nor 6 2 7",
    )
    reading = reading_field()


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
            return redirect(url_for(".simulation", rounds=rounds, seed=fresh_seed()), 303)
        with job("simulate", rounds > LARGE_ROUNDS) as work:
            text = "\n".join(map(str, work.paced(play_rounds(rounds, seed))))
    except Refusal as error:
        return _page(ScoreForm(), error)
    return _score(ScoreForm(rolls=text))


@blueprint.get("/score/game")
def own_game() -> ResponseReturnValue:
    game = load_game()
    if not game.dice.thrown:
        no_rolls = Refusal("Your game has no rolls yet. Play a round, then come back.")
        return _page(ScoreForm(), no_rolls)
    return _score(ScoreForm(rolls="\n".join(map(str, game.rolls(keys())))))


def _score(form: ScoreForm) -> ResponseReturnValue:
    try:
        form.check()
        text = form.rolls.data or ""
        with job("score", len(text) > LARGE_TEXT) as work:
            reader = Reader(work.paced(pieces(text)), chosen_reading(form.reading))
            report = Report(reader.up_to(MAX_ROLLS, LONG_LIST_ADVICE))
            if request.form.get("do") == "csv":
                return download(report.games_csv(), "craps-games.csv", "text/csv")
    except Refusal as error:
        return _page(form, error)
    games, scores = zip(*report.running_score(), strict=True)
    return _page(
        form,
        report=report,
        reader=reader,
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
        has_own_rolls=bool(game and game.dice.thrown),
        **found,
    ), status_of(error)
