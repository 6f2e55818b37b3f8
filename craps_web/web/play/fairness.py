"""Checking the dice at /fairness."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...fairness.dice import MAX_PHRASE, clean_phrase, hash_of
from ...fairness.receipt import Check, Receipt, hex_field, read_receipt, roll_list
from ...game.play import Game
from ...rolls.reader import Reader
from ...rolls.text import pieces
from ..fields import LARGE_TEXT, Form, LongText, Typed, chosen_reading, reading_field
from ..hosting.jobs import job
from ..refusals import status_of
from ..rendering import download
from .cookie import keys, load_game, save_game
from .turns import check_turn, stamp

blueprint = Blueprint("fairness", __name__)

_MAX_ROLLS = 200_000
_NO_RECEIPT = "There is no receipt yet. A game gives one when it ends."


class PhraseForm(Form):
    phrase = Typed(f"Your phrase, up to {MAX_PHRASE} characters", clean_phrase)


class CheckForm(Form):
    receipt = LongText("The receipt")
    saved_hash = Typed(
        "The hash that you saved during play",
        partial(hex_field, "saved hash"),
        optional=True,
        description="optional",
    )
    saved_rolls = LongText(
        "Rolls that you saved during play, from the first on", description="optional"
    )
    reading = reading_field()


@blueprint.route("/fairness", methods=["GET", "POST"])
@blueprint.route("/fairness/check", methods=["GET", "POST"], endpoint="check")
def page() -> ResponseReturnValue:
    game, checks, error = load_game(), None, None
    phrase_form, check_form = PhraseForm(phrase=game.dice.phrase), CheckForm()
    checking = request.endpoint == "fairness.check"
    try:
        if request.method == "POST" and checking:
            check_form.check()
            checks = _check(check_form, game)
        elif request.method == "POST":
            check_turn(game)
            phrase_form.check()
            save_game(game.with_phrase(phrase_form.phrase.value))
            return redirect(url_for(".page"), 303)
    except Refusal as refusal:
        error = refusal
    return render_template(
        "fairness.html",
        game=game,
        stamp=stamp(game),
        error=error,
        revealed_hash=game.revealed and hash_of(game.revealed.seed),
        phrase_form=phrase_form,
        check_form=check_form,
        checking=checking,
        checks=checks,
    ), status_of(error)


def _check(form: CheckForm, game: Game) -> list[Check]:
    receipt, saved = form.receipt.data or "", form.saved_rolls.data or ""
    if not receipt.strip() and game.revealed:
        receipt = form.receipt.data = str(Receipt.of(*game.revealed))
    with job("verify", len(receipt) + len(saved) > LARGE_TEXT) as work:
        lines = "".join(pieces(receipt)).split("\n", _MAX_ROLLS + 10)
        if len(lines) > _MAX_ROLLS + 10:
            raise Refusal(f"This page checks up to {_MAX_ROLLS:,} rolls. Use craps-web verify.")
        rolls = None
        if saved.strip():
            reader = Reader(work.paced(pieces(saved)), chosen_reading(form.reading))
            rolls = reader.up_to(_MAX_ROLLS, "Use craps-web verify.")
        return read_receipt(lines).check(form.saved_hash.value, rolls)


@blueprint.get("/fairness/rolls.txt")
def rolls() -> ResponseReturnValue:
    game = load_game()
    fields: dict[str, object] = {"hash": game.dice.hash, "phrase": game.dice.phrase}
    return download(roll_list("Craps rolls so far", fields, game.rolls(keys())), "craps-rolls.txt")


@blueprint.get("/fairness/receipt.txt")
def receipt() -> ResponseReturnValue:
    game = load_game()
    if game.revealed is None:
        page = render_template("error.html", title="No receipt", message=_NO_RECEIPT, typed=[])
        return page, 422
    return download(str(Receipt.of(*game.revealed)), "craps-receipt.txt")
