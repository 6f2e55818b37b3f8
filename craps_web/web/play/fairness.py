"""Checking the dice at /fairness."""

from flask import Blueprint, Response, request

from ...fairness.dice import MAX_PHRASE, hash_of
from ...fairness.receipt import Check, Receipt, read_receipt, roll_list
from ...game.play import Game
from ...rolls.reader import Reader
from ...rolls.text import pieces
from .. import fields as forms
from ..hosting.limits import large_job
from ..rendering import download
from ..score import LARGE_TEXT
from .cookie import keys, load_game
from .turns import render_game, take_turn

blueprint = Blueprint("fairness", __name__)

_MAX_ROLLS = 200_000
_TEXT_FIELDS = ("receipt", "saved_rolls")


@blueprint.get("/fairness")
def show() -> Response:
    return _page(load_game())


@blueprint.post("/fairness")
def add_phrase() -> Response:
    phrase = request.form.get("phrase", "")
    return take_turn(lambda game: game.with_phrase(phrase), "/fairness", _page)


@blueprint.get("/fairness/rolls.txt")
def rolls() -> Response:
    game = load_game()
    fields: dict[str, object] = {"hash": game.dice.hash, "phrase": game.dice.phrase}
    return download(roll_list("Craps rolls so far", fields, game.rolls(keys())), "craps-rolls.txt")


@blueprint.get("/fairness/receipt.txt")
def receipt() -> Response:
    game = load_game()
    if game.revealed is None:
        return _page(game, ValueError("There is no receipt yet. A game gives one when it ends."))
    return download(str(Receipt.of(*game.revealed)), "craps-receipt.txt")


@blueprint.route("/fairness/check", methods=["GET", "POST"])
def check() -> Response:
    game = load_game()
    fields = {name: request.form.get(name, "") for name in (*_TEXT_FIELDS, "saved_hash")}
    if request.method != "POST":
        return _page(game)
    try:
        for name in _TEXT_FIELDS:
            fields[name] = forms.pasted_or_uploaded(name)
            forms.check_size(fields[name])
        if not fields["receipt"].strip() and game.revealed:
            fields["receipt"] = str(Receipt.of(*game.revealed))
        with large_job(sum(map(len, fields.values())) > LARGE_TEXT):
            checks = _check(**fields)
    except ValueError as error:
        return _page(game, error, fields)
    return _page(game, None, fields, checks)


def _check(receipt: str, saved_rolls: str, saved_hash: str) -> list[Check]:
    saved = None
    if saved_rolls.strip():
        saved = Reader(pieces(saved_rolls)).up_to(_MAX_ROLLS, "Use craps-web verify.")
    return read_receipt(receipt, _MAX_ROLLS).check(saved_hash.strip(), saved)


def _page(
    game: Game,
    error: ValueError | None = None,
    fields: dict[str, str] | None = None,
    checks: list[Check] | None = None,
) -> Response:
    return render_game(
        "fairness.html",
        game,
        error,
        revealed_hash=game.revealed and hash_of(game.revealed.seed),
        phrase=request.form.get("phrase", game.dice.phrase),
        longest_phrase=MAX_PHRASE,
        fields=fields,
        checks=checks,
    )
