"""The page /score, which scores a list of rolls. It never changes the player's game."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from ...classic.rounds import play_rounds
from ...engine import codes
from ...errors import Refusal
from ...logbook.entry import MAX_ROLLS, Entry
from ...logbook.saving import ScoredList, Undecided
from ...scoring.report import Report
from .. import charts
from ..downloads import download
from ..fields import BaseForm, redirect_with_new_seed
from ..hosting import jobs
from ..hosting.bodies import LONG_LIST_ADVICE
from ..learn.simulate import LARGE_ROUNDS, RoundsForm
from ..refusals import status_of
from ..roll_list import RollList
from ..session.game_cookie import game_if_readable, load_game
from ..session.saved_game import as_entry
from ..session.timezone import player_zone
from . import save_list

blueprint = Blueprint("score", __name__)
blueprint.add_app_template_global(save_list.outcomes, "saving_outcomes")

_MAX_GAMES_LISTED = 300
_MAX_HANDS_LISTED = 100
_EXAMPLE = """Sat Oct 12, $15 table
Mike: 7, 6, 8, 3-3, 11, 9, 5, 7 out
Sue: 8, 5, hard 8, 4, 10, 9, 6, 4, 3, 5, 7 out
# pressed the 6 and 8
Ann: yo, 10, 6, 5-5, 9, 7 out"""


class ScoreForm(BaseForm):
    rolls = RollList(
        "Your rolls, as notes, spreadsheet cells or a log",
        description="Mike: 6, 8, 3-3, 9, 7 out\nor 2,4  1,1  3,4",
    )
    crapless = BooleanField("A crapless table: 2, 3, 11 and 12 are points")


@blueprint.route("/score", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if request.method == "POST":
        return _score(ScoreForm())
    if "example" in request.args:
        return _score(ScoreForm(rolls=_EXAMPLE))
    return _render(ScoreForm())


@blueprint.get("/score/simulation")
def simulation() -> ResponseReturnValue:
    try:
        rounds, seed = RoundsForm(request.args).run()
        if seed is None:
            return redirect_with_new_seed(rounds=rounds)
        text = jobs.run(_simulated_text, rounds, seed, is_large=rounds > LARGE_ROUNDS)
    except Refusal as error:
        return _render(ScoreForm(), error)
    return _score(ScoreForm(rolls=text), dice="ours")


@blueprint.get("/score/game")
def own_game() -> ResponseReturnValue:
    return score_entry(as_entry(load_game()))


def score_entry(entry: Entry) -> ResponseReturnValue:
    """Score the rolls of a logbook entry, or of the player's current game."""
    if not entry.rolls:
        no_rolls = Refusal("Your game has no rolls yet. Play a round, then come back.")
        return _render(ScoreForm(), no_rolls)
    form = ScoreForm(rolls="\n".join(entry.roll_lines()), crapless=entry.house.crapless)
    return _score(form, is_in_logbook=True)


def _simulated_text(rounds: int, seed: int) -> str:
    return "\n".join(map(str, play_rounds(rounds, seed)))


def _score(form: ScoreForm, dice: str = "real", is_in_logbook: bool = False) -> ResponseReturnValue:
    """Score the form's list, and download or save it if the button says so.

    `dice` is the default for the saving form's question of whose dice these were. A list that
    `is_in_logbook` gets no saving form.
    """
    # The saving form always sends do=keep, so its other buttons override that by sending `show`.
    button = request.form.get("show") or request.form.get("do")
    wants_to_save = button in ("keep", "entries")
    preview = not_saved = None
    try:
        form.check()
        result = form.rolls.read(MAX_ROLLS, LONG_LIST_ADVICE)
        ledger = result.ledger
        # A report is slow to make, so each job makes its own in a worker.
        make_report = partial(
            Report, result.rolls, form.crapless.data, ledger.shooters, ledger.first_point
        )
        if button == "csv":
            return download(jobs.run(_games_csv, make_report), "craps-games.csv", "text/csv")
        # A list that was downloaded from this site has the hash of its seed near the top.
        if "\n# hash: " in result.text[:200]:
            dice = "ours"
        save_form = save_list.SaveForm(request.form, dice=dice)
        if not (wants_to_save or button == "score"):
            # The player may have pasted another list, so the earlier page's choice is dropped.
            save_form.dice.data = dice
        scored = ScoredList(result.text, make_report, player_zone())
        try:
            if wants_to_save:
                return _save(form, save_form, scored, only_asks=button == "entries")
            preview = None if is_in_logbook else save_list.preview(save_form, scored)
        except Refusal as refusal:
            not_saved = refusal
        figures = jobs.run(_figures, make_report)
    except Refusal as error:
        return _render(form, error)
    html, status = _render(
        form,
        codes=codes,
        save_form=not is_in_logbook and save_form,
        preview=preview,
        not_saved=not_saved,
        wants_to_save=wants_to_save,
        **figures,
    )
    return html, status_of(not_saved) if wants_to_save else status


def _save(
    form: ScoreForm, save_form: save_list.SaveForm, scored: ScoredList, only_asks: bool
) -> ResponseReturnValue:
    outcome = save_list.save(save_form, scored, only_asks)
    if isinstance(outcome, Undecided):
        return render_template("score/save.html", form=form, save_form=save_form, undecided=outcome)
    return outcome


def _games_csv(make_report: Callable[[], Report]) -> str:
    return make_report().games_csv()


def _figures(make_report: Callable[[], Report]) -> dict[str, Any]:
    """Return the template's variables for the report and its charts."""
    report = make_report().precompute()
    games, scores = zip(*report.running_score(), strict=True)
    return {
        "report": report,
        "hands": list(islice(report.hands(), _MAX_HANDS_LISTED)),
        "games": list(islice(report.games(), _MAX_GAMES_LISTED)),
        "score_chart": charts.lines(games, [scores]),
        "totals_chart": charts.totals(report.totals),
    }


def _render(form: ScoreForm, error: Refusal | None = None, **context: object) -> tuple[str, int]:
    game = game_if_readable()
    html = render_template(
        "score.html",
        form=form,
        error=error,
        max_rolls=MAX_ROLLS,
        has_own_rolls=bool(game and game.current_rolls),
        **context,
    )
    return html, status_of(error)
