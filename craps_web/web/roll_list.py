"""The field for a list of rolls: it is read with certainty, or comes back as a draft to confirm."""

from types import MappingProxyType
from typing import NamedTuple

from flask import request

from ..errors import Refusal
from ..files.text import PIECE, pieces
from ..rolls.choices import choice_lines, choices_in, without_choices
from ..rolls.errors import READING, SKIP, Answers, NoRolls, answers_in
from ..rolls.ledger import Ledger
from ..rolls.reading import Reading
from ..scoring.score import Score
from .draft_cards import CardDraft, DraftCard, Ticks
from .fields import LongText
from .hosting import jobs

LARGE_TEXT = 50_000


class Read(NamedTuple):
    """A text as it was read. Its rolls are provisional while it has cards."""

    text: str
    rolls: bytes
    reading: Reading
    ledger: Ledger
    cards: list[DraftCard]
    waiting: int
    newest_first: bool
    is_review: bool


class Unconfirmed(Refusal):
    def __init__(self, draft: Read, crapless: bool) -> None:
        super().__init__("Nothing is scored until you confirm which numbers are rolls.")
        self.draft, self.score = draft, Score(crapless)
        self.score.begin_on(draft.ledger.first_point)
        self.score.add(draft.rolls)


class _Asked(NamedTuple):
    """What the player's form asks of a text."""

    ticks: Ticks
    #: The numbers that cannot be rolls and are to be left out, each with the answer SKIP.
    skips: Answers
    is_review: bool
    is_confirmed: bool


class RollList(LongText):
    """Each answer of the player's is written into the text, which then comes back in the box."""

    #: The answers that the text holds.
    answers: Answers = MappingProxyType({})
    found: Read

    def read(self, most: int, advice: str) -> Read:
        """Raises Unconfirmed for a draft, and Unreadable for a question or a fault."""
        text = self.data = self._with_new_answers(self.data or "")
        self.answers = choices_in(text[:PIECE].replace("\r", ""))
        is_large = len(text) > LARGE_TEXT
        self.found = jobs.run(_read, text, _asked(), most, advice, is_large=is_large)
        self.data = self.found.text
        if self.found.cards or self.found.is_review:
            raise Unconfirmed(self.found, "crapless" in request.form)
        return self.found

    def _with_new_answers(self, text: str) -> str:
        sent = request.form
        new = answers_in(sent.getlist("answer"))
        if reading := sent.get("reread") or sent.get("reading"):
            new[READING] = reading
        if not new and "forget" not in sent:
            return text
        text = "".join(pieces(text))
        kept = {} if "forget" in sent else choices_in(text[:PIECE])
        return choice_lines(kept | new) + without_choices(text)


def _asked() -> _Asked:
    sent = request.form
    seen, on, joined, apart = (
        set(sent.getlist(name)) for name in ("seen", "on", "joined", "apart")
    )
    added = {name: (sent.get(f"add-{name}", ""), sent.get(f"after-{name}", "")) for name in seen}
    skips = dict.fromkeys(sent.getlist("leave_out"), SKIP)
    is_review, is_confirmed = "review" in sent or "reviewing" in sent, "confirm" in sent
    return _Asked(Ticks(seen, on, joined, apart, added), skips, is_review, is_confirmed)


def _read(text: str, asked: _Asked, most: int, advice: str) -> Read:
    ticks, skips, is_review, is_confirmed = asked
    if is_confirmed:
        confirming = CardDraft(text, skips, ticks, is_review)
        rewritten = "".join(confirming.rewritten())
        # If a roll was mistyped, the same draft comes back, with all that was set and typed in it.
        if not any(card.has_bad_addition for card in confirming.cards.values()):
            text, ticks, is_review = rewritten, Ticks(), False
    draft, rolls = CardDraft(text, skips, ticks, is_review), b""
    draft.may_refuse = not (asked.is_review or asked.ticks.seen)
    try:
        rolls = draft.up_to(most, advice)
    except NoRolls:
        if not draft.cards:
            raise
    if is_review and ticks.seen and not any(card.is_seen for card in draft.cards.values()):
        # Another list has taken the place of the one that was being reviewed.
        return _read(
            text, _Asked(Ticks(), skips, is_review=False, is_confirmed=False), most, advice
        )
    reading, cards = draft.route.reading, [*draft.cards.values()]
    return Read(
        text,
        rolls,
        reading,
        draft.ledger,
        cards,
        draft.waiting,
        draft.route.newest_first,
        is_review,
    )
