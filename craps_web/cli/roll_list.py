"""Reading a roll list on the command line: its questions, and the flags that answer them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any

import click

from ..errors import Refusal, excerpt
from ..rolls.clauses import NUMBERS_ONLY, Clause
from ..rolls.draft import Draft, DraftLine
from ..rolls.errors import READING, SKIP, Answers, Problem, Unsettled, parse_answers
from ..rolls.ledger import problem_for
from ..rolls.marks import MarkKind, Span, TextMark
from ..rolls.reading import READINGS
from ..rolls.tokens import JOINED, OFF, states_from

#: The answer that counts every number in a clause.
_ROLL = "roll"
#: An answer that lists positions, such as "1,3", or "1+2,4" where the first two make one roll.
_POSITIONS = re.compile(r"(?:\d{1,6}(?:[,+]|$))+")
#: A line that is short and simple enough to be its own topic, such as "3/4".
_SHORT_LINE = re.compile(r"[\w ,/+?-]{1,12}")


def answer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --as and --answer to a command, which receives both as its argument `answers`."""

    @click.option("--as", "reading", type=click.Choice(READINGS), help="How to read the numbers.")
    @click.option(
        "--answer",
        "answer_flags",
        multiple=True,
        metavar="TOPIC=ANSWER",
        help="Answer a question about the list, such as order=newest-first. "
        "Each question prints its possible answers.",
    )
    @wraps(command)
    def with_answers(reading: str | None, answer_flags: tuple[str, ...], **others: Any) -> None:
        answers = parse_answers(answer_flags)
        if "" in answers or READING in answers:
            raise click.BadParameter("Copy it from the question.", param_hint="--answer")
        if reading:
            answers[READING] = reading
        command(answers=answers, **others)

    return with_answers


class CommandDraft(Draft):
    """A draft that takes the player's choices from the command's flags.

    A clause with no answer becomes a question. With `guess`, the suggestion is taken instead.
    """

    def __init__(self, texts: Iterable[str], answers: Answers, guess: bool = False) -> None:
        super().__init__(texts, answers)
        self._may_guess = guess

    def __iter__(self) -> Iterator[bytes]:
        yield from super().__iter__()
        self.check_no_die_is_waiting()

    def report_left_out(self) -> None:
        """Print what was not counted on standard error. Call this once the text has been read."""
        for phrase in self.ledger.left_out.phrases():
            click.echo(f"Not counted: {phrase}.", err=True)

    def choose(self, draft_line: DraftLine) -> str:
        clauses = self._clauses_to_answer(draft_line)
        if clauses is None:
            return draft_line.suggested
        states = ""
        for clause in clauses:
            # Bare numbers are rolls if the doubt is about the line's clauses that have words.
            default = _ROLL if clause.shape == NUMBERS_ONLY and _has_words(draft_line) else ""
            if answer := self.answers.get(clause.shape, default):
                states += _states_for(answer, draft_line, clause)
                continue
            states += draft_line.suggested[clause.tokens]
            if not self._may_guess:
                self.ledger.ask(_question(draft_line, clause, is_whole_line=len(clauses) == 1))
        return states

    def _clauses_to_answer(self, draft_line: DraftLine) -> list[Clause] | None:
        """Return clauses whose shapes are the line's topics, or None if it has only faults."""
        line_topic = f"line {draft_line.line}"
        if line_topic in self.answers:
            return [Clause(line_topic, slice(None))]
        doubts = _doubts(draft_line)
        if draft_line.unsettled and not doubts:
            return None
        if doubts and not _has_words(draft_line):
            # With the topic "#", the line would share its answer with every run in the text.
            text = draft_line.text.strip()
            return [
                Clause(text.lower() if _SHORT_LINE.fullmatch(text) else line_topic, slice(None))
            ]
        return draft_line.clauses

    def decide(
        self, draft_line: DraftLine, roll_marks: list[TextMark], faults: list[TextMark]
    ) -> bool:
        if faults and not self._may_guess:
            fault, text = faults[0], draft_line.text
            topic = text[fault.start : fault.end]
            label = "Correct it, or leave it out"
            self.ledger.ask(problem_for(draft_line.line, text, fault, topic, label))
        return not faults


def _doubts(draft_line: DraftLine) -> list[TextMark]:
    return [mark for mark in draft_line.unsettled if mark.kind is MarkKind.DOUBT]


def _has_words(draft_line: DraftLine) -> bool:
    return any(clause.shape != NUMBERS_ONLY for clause in draft_line.clauses)


def _states_for(answer: str, draft_line: DraftLine, clause: Clause) -> str:
    """Return the states that an answer gives a clause's tokens. Raises Refusal for a bad answer."""
    tokens = draft_line.tokens[clause.tokens]
    if answer == _ROLL:
        return "".join(token.state_as_roll for token in tokens)
    if answer == SKIP:
        return OFF * len(tokens)
    if not _POSITIONS.fullmatch(answer):
        raise Refusal(
            f"“{excerpt(answer)}” is not an answer. Give roll, skip, or positions such as 1,3."
        )
    sign_after = {int(number) - 1: sign for number, sign in re.findall(r"(\d+)(\+?)", answer)}
    if not all(0 <= index < len(tokens) for index in sign_after):
        line = draft_line.line
        raise Refusal(
            f"Line {line}: “{clause.shape}” has {len(tokens)} positions there, so {answer} does "
            f'not fit. Answer that line by itself, with --answer "line {line}=…".'
        )
    joined = [index for index, sign in sign_after.items() if sign == "+"]
    return states_from(len(tokens), sign_after.keys(), joined)


def _question(draft_line: DraftLine, clause: Clause, is_whole_line: bool) -> Problem:
    """Return the question about a clause, with its options and the suggested answer."""
    doubts = _doubts(draft_line)
    doubt = doubts[0] if doubts else Span(draft_line.text).doubt()
    tokens = draft_line.tokens[clause.tokens]
    if tokens and not is_whole_line:
        doubt = doubt._replace(start=tokens[0].start, end=tokens[-1].end)
    problem = problem_for(draft_line.line, draft_line.text, doubt, clause.shape)

    options = {_ROLL: "Rolls", SKIP: "Not a roll"} if draft_line.tokens else {SKIP: "Not a roll"}
    suggested = draft_line.suggested[clause.tokens]
    matching = [name for name in options if _states_for(name, draft_line, clause) == suggested]
    problem.guess = matching[0] if matching else _as_positions(suggested)
    options.setdefault(problem.guess, "Only the numbers in these positions")
    problem.options = options
    problem.message += f" Our guess is “{problem.topic}={problem.guess}”."
    return problem


def _as_positions(states: str) -> str:
    """Return the answer, such as "1+2,4", that gives these states."""
    answer = ""
    for position, state in enumerate(states, start=1):
        if state != OFF:
            answer += f"{position}+" if state == JOINED else f"{position},"
    return answer.rstrip(",")


def message_with_flags(error: Unsettled) -> str:
    """Return the error's message, with the flags that answer each of its questions."""
    lines = [error.summary]
    for problem in error.problems:
        lines.append(str(problem))
        lines += [f"    {remedy}" for remedy in _remedies(problem)]
    if any(problem.guess for problem in error.problems):
        lines.append("craps-web score --draft prints the text with our guesses, ready to score.")
    return "\n".join(lines)


def _remedies(problem: Problem) -> list[str]:
    options = problem.options.items()
    if problem.topic == READING:
        return [f"{label}: add --as {answer}" for answer, label in options]
    if not options:
        return ["Correct the line or, if it is a note, put # before it."]
    # A shell interprets these characters even inside double quotes, so they are escaped.
    topic = re.sub(r'["$`\\]', r"\\\g<0>", excerpt(problem.topic, 200))
    return [f'{label}: add --answer "{topic}={answer}"' for answer, label in options]
