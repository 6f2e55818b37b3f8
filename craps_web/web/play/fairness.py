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
from ..fields import BaseForm, LongTextField, ParsedField
from ..hosting import jobs
from ..refusals import status_of
from ..rendering import download
from ..roll_list import LARGE_TEXT, RollList
from ..session.game_cookie import dice_keys, load_game
from ..session.own_game import GameForm, game_fields
from ..session.saved_game import as_entry

blueprint = Blueprint("fairness", __name__)

_MAX_ROLLS = 200_000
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
        "Rolls that you saved during play, or our file of them", description="optional"
    )


@blueprint.route("/fairness", methods=["GET", "POST"])
@blueprint.route("/fairness/check", methods=["GET", "POST"], endpoint="check")
def page() -> ResponseReturnValue:
    game_form, checks, error = GameForm(), None, None
    game = game_form.game
    phrase_form, check_form = PhraseForm(phrase=_phrase(game)), CheckForm()
    checking = request.endpoint == "fairness.check"
    try:
        if request.method == "POST" and checking:
            check_form.check()
            _refuse_a_hash_without_a_receipt(check_form, game)
            checks = _check(check_form, game)
        elif request.method == "POST":
            return redirect(_act(game_form, request.form.get("do", ""), phrase_form), 303)
    except Refusal as refusal:
        error = refusal
    takes_phrase = game.site_dice and not (game.current_rolls or game.is_over)
    return render_template(
        "fairness.html",
        game=game,
        hidden_fields=game_fields(game),
        error=error,
        revealed_hash=_revealed_hash(game),
        phrase_form=phrase_form,
        check_form=check_form,
        # Too late for this game, whose page has no field to give it back in.
        refused_phrase=None if takes_phrase else request.form.get("phrase"),
        checking=checking,
        leaving="leaving" in request.args and game.is_under_way,
        checks=checks,
    ), status_of(error)


def _act(game_form: GameForm, button: str, form: PhraseForm) -> str:
    """Cash out or take the phrase, and give the address to go on to."""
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
    """Set against another game's receipt, this game's hash would make honest dice look false."""
    if not (dice := game.site_dice):
        return
    receipt = (form.receipt.data or "").strip().lower()
    has_receipt = dice.hash in receipt if receipt else _revealed_hash(game) == dice.hash
    saved = (form.saved_hash.value, read_heading(form.saved_rolls.data or "").hash)
    if dice.hash in saved and not has_receipt and not (game.is_over and game.current_rolls):
        raise Refusal(
            "That is the hash of your last game, which had no roll, so there is nothing to check."
            if game.is_over
            else "That is the hash of the game that you are playing now, and any receipt here is "
            "another game's. Cash out to reveal its seed, then check it."
        )


def _revealed_hash(game: Game) -> str | None:
    return game.revealed and hash_of(game.revealed.seed)


def _check(form: CheckForm, game: Game) -> list[Check]:
    for field in (form.receipt, form.saved_rolls):
        if (file := request.files.get(f"{field.name}_file")) and not (field.data or "").strip():
            raise Refusal(
                f"The file “{excerpt(file.filename or '')}” is empty, so nothing was checked."
            )
    receipt, saved = form.receipt.data or "", form.saved_rolls.data or ""
    if not receipt.strip() and game.revealed:
        receipt = form.receipt.data = str(Receipt.of(*game.revealed))
    rolls, heading = None, read_heading(saved)
    if saved.strip() and not heading.is_whole_file:
        rolls = form.saved_rolls.read(_MAX_ROLLS, "Use craps-web verify.").rolls
    given = receipt, form.saved_hash.value, rolls, heading
    return jobs.run(_checks, *given, is_large=len(receipt) > LARGE_TEXT)


def _checks(
    receipt: str, saved_hash: str | None, rolls: bytes | None, heading: Heading
) -> list[Check]:
    lines = "".join(split_text(receipt)).split("\n", _MAX_ROLLS + 10)
    if len(lines) > _MAX_ROLLS + 10:
        raise Refusal(f"This page checks up to {_MAX_ROLLS:,} rolls. Use craps-web verify.")
    read = read_receipt(lines)
    return read.check(saved_hash, rolls) + read.check_heading(heading)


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
