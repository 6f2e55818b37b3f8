"""The scorer at /score. It never changes the player's game."""

from itertools import islice

from flask import Blueprint, Response, request

from ..classic.rounds import play_rounds
from ..rolls import codes
from ..rolls.reader import Reader
from ..rolls.text import pieces
from ..scoring.report import Report
from . import charts
from . import fields as forms
from .hosting.limits import LONG_LIST_ADVICE, large_job
from .learn.simulate import LARGE_ROUNDS, requested_run
from .play.cookie import keys, load_game
from .rendering import download, render

blueprint = Blueprint("score", __name__)

MAX_ROLLS = 1_000_000
LARGE_TEXT = 50_000
_GAMES_LISTED = 300
_EXAMPLE = '{"6,1","1,1","5,6","5,5","2,3","6,4","2,3","1,4"}'


@blueprint.get("/score")
def show() -> Response:
    return _score(_EXAMPLE) if "example" in request.args else _page("")


@blueprint.post("/score")
def submit() -> Response:
    reading = forms.reading()
    try:
        text = forms.pasted_or_uploaded("rolls")
    except ValueError as error:
        return _page(request.form.get("rolls", ""), reading, error)
    return _score(text, reading, as_csv=request.form.get("do") == "csv")


@blueprint.get("/score/simulation")
def simulation() -> Response:
    try:
        rounds, seed = requested_run()
        with large_job(rounds > LARGE_ROUNDS):
            text = "\n".join(map(str, play_rounds(rounds, seed)))
    except ValueError as error:
        return _page("", error=error)
    return _score(text)


@blueprint.get("/score/game")
def own_game() -> Response:
    game = load_game()
    if not game.dice.thrown:
        return _page(
            "", error=ValueError("Your game has no rolls yet. Play a round, then come back.")
        )
    return _score("\n".join(map(str, game.rolls(keys()))))


def _score(text: str, reading: str | None = None, as_csv: bool = False) -> Response:
    reader = Reader(pieces(text), reading)
    try:
        forms.check_size(text)
        with large_job(len(text) > LARGE_TEXT):
            report = Report(reader.up_to(MAX_ROLLS, LONG_LIST_ADVICE))
            if as_csv:
                return download(report.games_csv(), "craps-games.csv", "text/csv")
            games, scores = zip(*report.running_score(), strict=True)
            return _page(
                text,
                reading,
                report=report,
                reader=reader,
                games=list(islice(report.games(), _GAMES_LISTED)),
                codes=codes,
                score_chart=charts.lines(games, [scores]),
                totals_chart=charts.totals(report.totals),
            )
    except ValueError as error:
        return _page(text, reading, error)


def _page(
    text: str, reading: str | None = None, error: ValueError | None = None, **found: object
) -> Response:
    return render(
        "score.html",
        error,
        text=text,
        reading=reading,
        most_rolls=MAX_ROLLS,
        has_own_rolls=bool(load_game().dice.thrown),
        **found,
    )
