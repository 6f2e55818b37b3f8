"""The form field for a list of rolls. The list is read with certainty, or comes back as a draft."""

from types import MappingProxyType
from typing import NamedTuple

from flask import request

from ..errors import Refusal
from ..files.text import PIECE_SIZE, split_text
from ..rolls.choices import choice_lines, choices_in, without_choices
from ..rolls.errors import READING, SKIP, Answers, NoRolls, parse_answers
from ..rolls.ledger import Ledger
from ..rolls.reading import Reading
from ..scoring.score import Score
from .draft_cards import CardDraft, DraftCard, Ticks
from .fields import LongTextField
from .hosting import jobs

#: A text with more characters than this is read as a large job.
LARGE_TEXT = 50_000


class ReadResult(NamedTuple):
    """What was read from a text. While there are `cards`, the rolls are only provisional."""

    text: str
    rolls: bytes
    reading: Reading
    ledger: Ledger
    cards: list[DraftCard]
    #: How many lines in doubt did not fit on the cards.
    postponed_lines: int
    newest_first: bool
    is_review: bool


class Unconfirmed(Refusal):
    """The list has a draft that the player must confirm. `score` is its provisional score."""

    def __init__(self, draft: ReadResult, crapless: bool) -> None:
        super().__init__("Nothing is scored until you confirm which numbers are rolls.")
        self.draft = draft
        self.score = Score(crapless)
        self.score.start_with_point(draft.ledger.first_point)
        self.score.add(draft.rolls)


class _DraftInput(NamedTuple):
    """What the player's form says about the draft."""

    ticks: Ticks
    #: The answer SKIP for the text of each fault that the player wants left out.
    skips: Answers
    is_review: bool = False
    is_confirmed: bool = False


class RollList(LongTextField):
    """A text box for rolls. The player's answers are written into its text."""

    #: The answers that are written in the text.
    answers: Answers = MappingProxyType({})
    #: The result of `read`, for the templates. It is undefined until the text has been read.
    found: ReadResult

    def read(self, limit: int, advice: str) -> ReadResult:
        """Read up to `limit` rolls. `advice` tells the player what to do with a longer list.

        Raises Unconfirmed if there is a draft to show, and Unreadable for a question or a fault.
        """
        text = self.data = self._with_new_answers(self.data or "")
        self.answers = choices_in(text[:PIECE_SIZE].replace("\r", ""))
        is_large = len(text) > LARGE_TEXT
        self.found = jobs.run(_read, text, _draft_input(), limit, advice, is_large=is_large)
        self.data = self.found.text
        if self.found.cards or self.found.is_review:
            raise Unconfirmed(self.found, "crapless" in request.form)
        return self.found

    def _with_new_answers(self, text: str) -> str:
        form = request.form
        new_answers = parse_answers(form.getlist("answer"))
        # "reread" comes from a question's button, and "reading" from the menu.
        if reading := form.get("reread") or form.get("reading"):
            new_answers[READING] = reading
        if not new_answers and "forget" not in form:
            return text
        text = "".join(split_text(text))
        old_answers = {} if "forget" in form else choices_in(text[:PIECE_SIZE])
        return choice_lines(old_answers | new_answers) + without_choices(text)


def _draft_input() -> _DraftInput:
    form = request.form
    seen = set(form.getlist("seen"))
    ticks = Ticks(
        seen=seen,
        on=set(form.getlist("on")),
        joined=set(form.getlist("joined")),
        apart=set(form.getlist("apart")),
        added={name: (form.get(f"add-{name}", ""), form.get(f"after-{name}", "")) for name in seen},
    )
    return _DraftInput(
        ticks=ticks,
        skips=dict.fromkeys(form.getlist("leave_out"), SKIP),
        is_review="review" in form or "reviewing" in form,
        is_confirmed="confirm" in form,
    )


def _read(text: str, sent: _DraftInput, limit: int, advice: str) -> ReadResult:
    """Rewrite the text if its draft was confirmed, and then read it. This may run in a worker."""
    ticks, is_review = sent.ticks, sent.is_review
    if sent.is_confirmed:
        confirmed = CardDraft(text, sent.skips, ticks, is_review)
        rewritten = "".join(confirmed.rewritten())
        # If an added roll was mistyped, the same draft comes back with the player's changes in it.
        if not any(card.has_bad_addition for card in confirmed.cards.values()):
            text = rewritten
            ticks = Ticks()
            is_review = False

    draft = CardDraft(text, sent.skips, ticks, is_review)
    draft.may_refuse = not (sent.is_review or sent.ticks.seen)
    try:
        rolls = draft.read_at_most(limit, advice)
    except NoRolls:
        if not draft.cards:
            raise
        rolls = b""
    cards = list(draft.cards.values())
    if is_review and ticks.seen and not any(card.is_seen for card in cards):
        # The player has replaced the list that was under review, so the review is over.
        return _read(text, _DraftInput(Ticks(), sent.skips), limit, advice)
    return ReadResult(
        text=text,
        rolls=rolls,
        reading=draft.route.reading,
        ledger=draft.ledger,
        cards=cards,
        postponed_lines=draft.postponed_lines,
        newest_first=draft.route.newest_first,
        is_review=is_review,
    )
