"""Checking the dice at /fairness."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal, excerpt
from ...fairness.dice import MAX_PHRASE, clean_phrase, hash_of
from ...fairness.receipt import (
    Check,
    Heading,
    Receipt,
    format_roll_list,
    parse_hex_field,
    read_heading,
    read_receipt,
)
from ...files.text import split_text
from ...game.actions import GameAction
from ...game.solo import Game
from ..downloads import download
from ..fields import BaseForm, LongTextField, ParsedField
from ..hosting import jobs
from ..refusals import status_of
from ..roll_list import LARGE_TEXT, RollList
from ..session.game_cookie import dice_keys, load_game
from ..session.own_game import GameForm, game_fields
from ..session.saved_game import as_entry

blueprint = Blueprint("fairness", __name__)

_MAX_ROLLS = 200_000
#: A receipt has a line for each roll, and a few lines of heading.
_MAX_LINES = _MAX_ROLLS + 10
_NO_RECEIPT = "There is no receipt yet. A game gives one when it ends."
_NO_SEED = "This game is played on your own dice, so it has no seed and no receipt."


class PhraseForm(BaseForm):
    phrase = ParsedField(f"Your phrase, up to {MAX_PHRASE} characters", clean_phrase)


class CheckForm(BaseForm):
    receipt = LongTextField("The receipt")
    saved_hash = ParsedField(
        "The hash that you saved during play",
        partial(parse_hex_field, "saved hash"),
        optional=True,
        description="optional",
    )
    saved_rolls = RollList(
        "Rolls that you saved during play, or the file of them that you downloaded",
        description="optional",
    )


@blueprint.route("/fairness", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """Show the game's hash and the last receipt. A POST sets the phrase or cashes out."""
    game_form = GameForm()
    game = game_form.game
    phrase_form = PhraseForm(phrase=_phrase(game))
    error = None
    if request.method == "POST":
        try:
            next_url = _change_game(game_form, request.form.get("do", ""), phrase_form)
            return redirect(next_url, 303)
        except Refusal as refusal:
            error = refusal
    return _render(game, phrase_form, CheckForm(), error)


@blueprint.route("/fairness/check", methods=["GET", "POST"])
def check() -> ResponseReturnValue:
    """Show the same page. A POST checks a receipt, and the page then shows the results."""
    game = GameForm().game
    form = CheckForm()
    checks = None
    error = None
    if request.method == "POST":
        try:
            form.check()
            _refuse_a_hash_without_a_receipt(form, game)
            checks = _check_form(form, game)
        except Refusal as refusal:
            error = refusal
    phrase_form = PhraseForm(phrase=_phrase(game))
    return _render(game, phrase_form, form, error, is_checking=True, checks=checks)


def _render(
    game: Game,
    phrase_form: PhraseForm,
    check_form: CheckForm,
    error: Refusal | None,
    is_checking: bool = False,
    checks: list[Check] | None = None,
) -> ResponseReturnValue:
    takes_phrase = game.site_dice and not game.current_rolls and not game.is_over
    return render_template(
        "fairness.html",
        game=game,
        hidden_fields=game_fields(game),
        error=error,
        revealed_hash=_revealed_hash(game),
        phrase_form=phrase_form,
        check_form=check_form,
        # A phrase that came too late is quoted, because the page no longer has a field for it.
        refused_phrase=None if takes_phrase else request.form.get("phrase"),
        is_checking=is_checking,
        is_leaving="leaving" in request.args and game.is_under_way,
        checks=checks,
    ), status_of(error)


def _change_game(game_form: GameForm, button: str, form: PhraseForm) -> str:
    """Cash out or set the phrase, and return the address to redirect to."""
    game_form.check_current()
    game = game_form.game
    if button in (GameAction.CASH_OUT, GameAction.LEAVE) and not game.has_own_dice:
        if button == GameAction.CASH_OUT and game.is_under_way:
            return url_for(".page", leaving=1)
        game_form.save(game.cash_out(dice_keys()))
        return url_for(".page")
    form.check()
    if form.phrase.value != _phrase(game):
        game_form.save(game.with_phrase(form.phrase.value))
    return url_for("classic.page" if button == "back" else ".page")


def _phrase(game: Game) -> str:
    return game.site_dice.phrase if game.site_dice else ""


def _refuse_a_hash_without_a_receipt(form: CheckForm, game: Game) -> None:
    """Refuse to compare this game's hash with another game's receipt.

    The two would not match, which would make honest dice look rigged.
    """
    dice = game.site_dice
    if not dice:
        return
    receipt = (form.receipt.data or "").strip().lower()
    has_receipt = dice.hash in receipt if receipt else _revealed_hash(game) == dice.hash
    saved_hashes = (form.saved_hash.value, read_heading(form.saved_rolls.data or "").hash)
    if dice.hash not in saved_hashes or has_receipt:
        return
    if not game.is_over:
        raise Refusal(
            "That is the hash of the game that you are playing now, and any receipt here is "
            "another game's. Cash out to reveal its seed, then check it."
        )
    if not game.current_rolls:
        raise Refusal(
            "That is the hash of your last game, which had no roll, so there is nothing to check."
        )


def _revealed_hash(game: Game) -> str | None:
    return game.revealed and hash_of(game.revealed.seed)


def _check_form(form: CheckForm, game: Game) -> list[Check]:
    """Check the form's receipt, or if it has none, the receipt of the last finished game."""
    for field in (form.receipt, form.saved_rolls):
        file = request.files.get(f"{field.name}_file")
        if file and not (field.data or "").strip():
            raise Refusal(
                f"The file “{excerpt(file.filename or '')}” is empty, so nothing was checked."
            )
    receipt = form.receipt.data or ""
    if not receipt.strip() and game.revealed:
        receipt = form.receipt.data = str(Receipt.of(*game.revealed))
    saved_text = form.saved_rolls.data or ""
    heading = read_heading(saved_text)
    rolls = None
    if saved_text.strip() and not heading.is_whole_file:
        rolls = form.saved_rolls.read(_MAX_ROLLS, "Use craps-web verify.").rolls
    is_large = len(receipt) > LARGE_TEXT
    return jobs.run(
        _check_receipt, receipt, form.saved_hash.value, rolls, heading, is_large=is_large
    )


def _check_receipt(
    receipt: str, saved_hash: str | None, rolls: bytes | None, heading: Heading
) -> list[Check]:
    lines = "".join(split_text(receipt)).split("\n", _MAX_LINES)
    if len(lines) > _MAX_LINES:
        raise Refusal(f"This page checks up to {_MAX_ROLLS:,} rolls. Use craps-web verify.")
    parsed = read_receipt(lines)
    return parsed.check(saved_hash, rolls) + parsed.check_heading(heading)


@blueprint.get("/fairness/rolls.txt")
def rolls() -> ResponseReturnValue:
    game = load_game()
    dice = game.site_dice
    fields: dict[str, object] = {"hash": dice.hash, "phrase": dice.phrase} if dice else {}
    text = format_roll_list("Craps rolls so far", fields, as_entry(game).roll_lines())
    return download(text, "craps-rolls.txt")


@blueprint.get("/fairness/receipt.txt")
def receipt() -> ResponseReturnValue:
    game = load_game()
    if game.revealed is None:
        message = _NO_SEED if game.has_own_dice else _NO_RECEIPT
        return render_template("error.html", title="No receipt", message=message, typed=[]), 422
    return download(str(Receipt.of(*game.revealed)), "craps-receipt.txt")
