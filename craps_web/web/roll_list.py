"""The field for a list of rolls: it is read with certainty, or comes back as a draft to confirm."""

from types import MappingProxyType
from typing import NamedTuple

from flask import request

from ..errors import Refusal
from ..rolls.errors import READING, SKIP, WHOLE_TEXT, Answers, NoRolls, answers_in
from ..rolls.ledger import Ledger
from ..rolls.reading import READINGS, Reading
from ..scoring.score import Score
from .cards import Card, Cards, Ticks
from .fields import LongText
from .hosting import jobs

LARGE_TEXT = 50_000


class Read(NamedTuple):
    """A text as it was read. Its rolls are provisional while it has cards."""

    text: str
    rolls: bytes
    reading: Reading
    ledger: Ledger
    cards: list[Card]
    waiting: int


class Unconfirmed(Refusal):
    def __init__(self, draft: Read, crapless: bool) -> None:
        super().__init__("Nothing is scored until you confirm which numbers are rolls.")
        self.draft, self.score = draft, Score(crapless)
        self.score.begin_on(draft.ledger.first_point)
        self.score.add(draft.rolls)


class RollList(LongText):
    """Its answers hold for this text only."""

    answers: Answers = MappingProxyType({})
    found: Read

    def read(self, most: int, advice: str) -> Read:
        sent = request.form
        kept = [] if self.was_changed or "forget" in sent else sent.getlist("answered")
        answers = answers_in([*kept, *sent.getlist("answer")])
        answers[READING] = sent.get("reread") or sent.get("reading") or answers.get(READING, "")
        self.answers = {
            topic: answer
            for topic, answer in answers.items()
            if topic in WHOLE_TEXT and (topic != READING or answer in READINGS)
        }
        answers = dict.fromkeys(sent.getlist("leave_out"), SKIP) | dict(self.answers)
        ticks = Ticks(*(set(sent.getlist(name)) for name in Ticks._fields))
        text, is_confirmed = self.data or "", "confirm" in sent
        given = text, answers, ticks, is_confirmed, most, advice
        self.found = jobs.run(_read, *given, is_large=len(text) > LARGE_TEXT)
        self.data = self.found.text
        if self.found.cards:
            raise Unconfirmed(self.found, "crapless" in sent)
        return self.found


def _read(
    text: str, answers: Answers, ticks: Ticks, is_confirmed: bool, most: int, advice: str
) -> Read:
    if is_confirmed:
        text, ticks = "".join(Cards(text, answers, ticks).rewritten()), Ticks()
    draft, rolls = Cards(text, answers, ticks), b""
    try:
        rolls = draft.up_to(most, advice)
    except NoRolls:
        if not draft.cards:
            raise
    return Read(
        text, rolls, draft.route.reading, draft.ledger, [*draft.cards.values()], draft.waiting
    )
