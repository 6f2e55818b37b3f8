"""Which clauses of a line are rolls. What is neither plainly so nor plainly not is asked about."""

import re
from collections.abc import Sequence

from . import words
from .errors import Answers
from .grammar import DASHES, LONG_TEXT, Clause, is_dice, parse
from .marks import REMARK, Cell, Fate, Mark, Span, doubt, fault, left_out, roll, shape
from .runs import SPREADSHEET_DATE, RunReader, could_be_rolls, evenly_spaced
from .style import Style
from .tokens import BARE, CALLED, STATED, Kind, Token

_LONGEST = 300_000
_YEAR_OR_DATE = re.compile(r"(?:19|20)\d\d|\d\d?-\d\d?-(?:1[3-9]|[23]\d)")
_HALF_A_PAIR = re.compile(r"[^\W\d_]++[,;\t][1-6]|[1-6][,;\t][^\W\d_]++|[1-6] [a-z]++")
_MONTH = words.pattern(rf"(?:.* )?{words.MONTH_OR_NAME}")


class NoteReader:
    def __init__(self, style: Style, answers: Answers) -> None:
        self.style, self.runs = style, RunReader(style, answers)

    def read(self, text: str) -> list[Mark]:
        if len(text) > LONG_TEXT and (rolls := evenly_spaced(text, self.style)):
            return [self.runs.take(roll(Cell(text), rolls))]
        if len(text) > _LONGEST:
            return [fault(Cell(text), "is too long to read unless it holds nothing but rolls.")]
        clauses, asides = parse(text)
        if not clauses and len(asides) == 1 and self._may_be_a_pair(asides[0]):
            return [self.runs.take(doubt(asides[0], f"is a date, or {SPREADSHEET_DATE}", "dates"))]
        has_link = any(token.kind is Kind.LINK for token in asides)
        marks = [mark for clause in clauses for mark in self._clause(text, clause, has_link)]
        said = [token for token in asides if token.kind.reason or not clauses]
        return marks + [left_out(token, token.kind.reason or "words") for token in said]

    def _may_be_a_pair(self, date: Token) -> bool:
        style = self.style
        is_a_column = style.in_pairs and not style.hands and style.joints & {"-", "/"}
        has_faces = date.kind is Kind.DATE and sum(number <= 6 for number in date.numbers) > 1
        return bool(is_a_column and has_faces and not self.runs.is_first())

    def _clause(self, text: str, clause: Clause, has_link: bool) -> list[Mark]:
        tokens = clause.run + clause.remark
        if not clause.run and clause.has_name and clause.heading[0].isupper():
            return [_shooter(clause)]
        if reason := self._plainly_no_roll(clause):
            return [left_out(clause, reason)]
        if self.style.in_pairs and _HALF_A_PAIR.fullmatch(clause.text):
            return [fault(clause, "has a die without its partner.")]
        if self._opens_with_rolls(clause) and (firm := self._firm_part(text, clause)):
            name = [_shooter(clause)] if clause.has_name else []
            return name + self.runs.read(firm) + self._rest(text, tokens[len(firm) :])
        if not could_be_rolls(tokens, self.style):
            return [left_out(clause, "words")]
        is_first = self.runs.is_first()
        if (is_first or has_link) and not self._is_shaped_like_rolls(clause):
            return [left_out(clause, "a title" if is_first else "a link")]
        return [self._ask(clause, tokens, clause.text)]

    def _plainly_no_roll(self, clause: Clause) -> str:
        style, run = self.style, clause.run
        if not run:
            return "words"
        if clause.shape in style.counting:
            return "a heading"
        if style.is_transcript and not _may_report_a_roll(clause):
            return "reports no roll"
        if clause.has_term and not clause.is_a_hand:
            return f"“{clause.heading}” is not a roll"
        if _YEAR_OR_DATE.fullmatch(clause.text) and not style.run_together:
            return "a date" if self.runs.is_first() else ""
        is_a_day = (
            clause.size == len(clause.numbers) == 1
            and clause.lead
            and _MONTH.fullmatch(clause.heading)
        )
        may_be_a_roll = style.named and not style.hands and not style.in_pairs
        return "a date" if is_a_day and not may_be_a_roll else ""

    def _opens_with_rolls(self, clause: Clause) -> bool:
        """Whether what stands before the run leaves no doubt that it is one."""
        style, is_labelled = self.style, clause.label and not clause.lead
        if all(token.kind in STATED for token in clause.run):
            return True
        if clause.is_about_rolls:
            return bool(is_labelled) or not style.is_transcript
        if is_labelled and clause.is_a_hand:
            return not clause.has_term
        is_a_date = clause.lead and _MONTH.fullmatch(clause.heading) and not is_dice(clause.run[0])
        if is_a_date or not (clause.has_name and style.named):
            return False
        if clause.is_a_hand or (is_labelled and clause.heading in style.shooters):
            return True
        if words.TERM_OR_NAME.fullmatch(clause.heading):
            return False
        if clause.lead and (clause.remark or clause.heading[0].islower()):
            return False
        # Where lines are hands, only the last can be short.
        if style.hands:
            is_long = is_labelled and clause.size > (3 if style.shooters else 1)
            return bool(is_long) or (
                clause.text == style.last and bool(is_labelled or clause.size > 1)
            )
        # Elsewhere a shooter has several lines, or one that begins a hand.
        if is_labelled and (self.runs.last_total() == 7 or not style.recurring):
            return True
        return clause.shape in style.recurring or clause.text == style.last

    def _firm_part(self, text: str, clause: Clause) -> list[Token]:
        """The run, less its last numbers if they may belong to the words that follow."""
        run, style = clause.run, self.style
        if not clause.remark or style.remarked or run[-1].kind in (*STATED, Kind.SEVEN_OUT):
            return run
        last, word = run[-1], clause.remark[0]
        if re.search(r"\W\W", text[last.end : word.start]) and could_be_rolls(run, style):
            return run
        is_pair = is_dice(last) and (style.in_pairs or last.joint in DASHES)
        if is_pair and (len(run) > 1 or not words.SAID_OF_A_PAIR.fullmatch(word.text)):
            return run
        sevens = [at for at, token in enumerate(run) if token.numbers[-1:] == (7,)]
        return run[: sevens[-1] + 1] if sevens and clause.size > 1 else []

    def _rest(self, text: str, tokens: list[Token]) -> list[Mark]:
        if not tokens:
            return []
        span = tokens[0]._replace(end=tokens[-1].end)
        if span.held_by and re.search(r"\d[\"'], ?[\"']$", text[: span.start][-5:]):
            return [fault(tokens[0], "is listed like the rolls, and is not one.")]
        if could_be_rolls(tokens, self.style):
            return [self._ask(span, tokens, text[span.start : span.end])]
        return [left_out(span, REMARK)]

    def _ask(self, span: Span, tokens: Sequence[Token], said: str) -> Mark:
        marks = self.runs.trial(could_be_rolls(tokens, self.style))
        if all(mark.fate is Fate.LEFT_OUT for mark in marks):
            return left_out(span, marks[0].why)
        if any(mark.fate is Fate.FAULT for mark in marks):
            return self.runs.take(
                doubt(span, "is no roll as it stands. Is it a note?", shape(said))
            )
        rolls = b"".join(mark.options[0][1] if mark.options else mark.rolls for mark in marks)
        return self.runs.take(doubt(span, "may be rolls or a note.", shape(said), rolls))

    def _is_shaped_like_rolls(self, clause: Clause) -> bool:
        style, run = self.style, clause.run
        is_spelled_out = any(token.kind in (*STATED, *CALLED) for token in run)
        is_a_hand = clause._replace(run=could_be_rolls(run + clause.remark, style)).is_a_hand
        if clause.label or is_a_hand or is_spelled_out or clause.shape in style.recurring:
            return True
        if style.in_pairs:
            has_a_pair = any(token.joint in style.joints for token in run + clause.remark)
            return has_a_pair or (style.run_together and not clause.lead)
        if clause.lead:
            names_no_bet = clause.size > 1 and not words.TERM.search(clause.heading)
            return not clause.remark and (names_no_bet or (clause.has_name and not style.hands))
        if clause.size > 1:
            return "and" not in run[0].joint
        return not style.hands and all(word.text.islower() for word in clause.remark[:1])


def _shooter(clause: Clause) -> Mark:
    return Mark(
        clause.start, (clause.label or clause.lead[-1]).end, Fate.SHOOTER, clause.heading[:40]
    )


def _may_report_a_roll(clause: Clause) -> bool:
    """In a transcript, other numbers are bets and tallies."""
    is_bare = clause.text[0].isdigit() and not clause.remark
    return (bool(clause.label) and clause.is_about_rolls) or any(
        token.kind in STATED
        or (is_dice(token) and (is_bare or token.held_by or token.joint in DASHES))
        or (is_bare and token.kind in BARE and clause.size > 2)
        for token in clause.run + clause.remark
    )
