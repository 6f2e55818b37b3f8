"""The draft of a roll list on the command line: its questions, and the flags that answer them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any

import click

from ..errors import Refusal, excerpt
from ..rolls.clauses import JOINED, OFF, Clause, choice_of
from ..rolls.draft import Draft, DraftLine
from ..rolls.errors import READING, SKIP, Answers, Problem, Unsettled, answers_in
from ..rolls.ledger import problem_at
from ..rolls.marks import MarkKind, Span, TextMark
from ..rolls.reading import READINGS

_ROLL, _BARE = "roll", "#"


def answer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command its `answers`."""

    @click.option("--as", "reading", type=click.Choice(READINGS), help="How to read the numbers.")
    @click.option(
        "--answer",
        "given",
        multiple=True,
        metavar="TOPIC=ANSWER",
        help="Settles a question about the list, as order=newest-first does. "
        "Each question prints the answers that it takes.",
    )
    @wraps(command)
    def answered(reading: str | None, given: tuple[str, ...], **others: Any) -> None:
        answers = answers_in(given)
        if "" in answers or READING in answers:
            raise click.BadParameter("Copy it from the question.", param_hint="--answer")
        command(answers=answers | ({READING: reading} if reading else {}), **others)

    return answered


class Answered(Draft):
    """Where there is no answer it asks, unless it may `guess`."""

    def __init__(self, texts: Iterable[str], answers: Answers, guess: bool = False) -> None:
        super().__init__(texts, answers)
        self._may_guess = guess

    def __iter__(self) -> Iterator[bytes]:
        yield from super().__iter__()
        self.check_die()

    def report_left_out(self) -> None:
        """Once the text is read, say on standard error what was not counted."""
        for phrase in self.ledger.left_out.phrases():
            click.echo(f"Not counted: {phrase}.", err=True)

    def choose(self, draft_line: DraftLine) -> str:
        line, text, troubles, tokens, clauses, suggested, _ = draft_line
        doubts = [mark for mark in troubles if mark.kind is MarkKind.DOUBT]
        has_words = any(clause.shape != _BARE for clause in clauses)
        if f"line {line}" in self.answers:
            clauses = [Clause(f"line {line}", slice(None))]
        elif troubles and not doubts:
            return suggested
        elif doubts and not has_words:
            # As "#" it would share its answer with every run in the text.
            is_short = re.fullmatch(r"[\w ,/+?-]{1,12}", text.strip())
            clauses = [Clause(text.strip().lower() if is_short else f"line {line}", slice(None))]
        choice = ""
        for shape, part in clauses:
            # Once a line's remarks are settled, the rest of it is a run.
            answer = self.answers.get(shape, _ROLL if has_words and shape == _BARE else "")
            choice += self._read(answer, shape, draft_line, part) if answer else suggested[part]
            if not (answer or self._may_guess):
                place = doubts[0] if doubts else Span(text).doubt()
                if clauses[1:] and tokens[part]:
                    place = place._replace(start=tokens[part][0].start, end=tokens[part][-1].end)
                self._offer(problem_at(line, text, place, shape), draft_line, part)
        return choice

    def decide(self, draft_line: DraftLine, made: list[TextMark], faults: list[TextMark]) -> bool:
        for mark in [] if self._may_guess else faults[:1]:
            topic = draft_line.text[mark.start : mark.end]
            self.ledger.ask(problem_at(*draft_line[:2], mark, topic, "Correct it, or leave it out"))
        return not faults

    def _read(self, answer: str, topic: str, draft_line: DraftLine, part: slice) -> str:
        tokens = draft_line.tokens[part]
        if answer in (_ROLL, SKIP):
            return "".join(place.state_as_roll if answer == _ROLL else OFF for place in tokens)
        if not re.fullmatch(r"(?:\d{1,6}(?:[,+]|$))+", answer):
            raise Refusal(
                f"“{excerpt(answer)}” is no answer. Give roll, skip or places, as in 1,3."
            )
        marked = {int(at) - 1: joint for at, joint in re.findall(r"(\d+)(\+?)", answer)}
        if not marked.keys() <= set(range(len(tokens))):
            raise Refusal(
                f"Line {doubted.line}: “{topic}” has {len(places)} places there, so {answer} does "
                f'not fit. Answer that line by itself, with --answer "line {doubted.line}=…".'
            )
        return choice_of(len(tokens), marked.keys(), [at for at in marked if marked[at]])

    def _offer(self, problem: Problem, draft_line: DraftLine, part: slice) -> None:
        options = (
            {_ROLL: "Rolls", SKIP: "Not a roll"} if draft_line.tokens else {SKIP: "Not a roll"}
        )
        suggested = draft_line.suggested[part]
        marked = [(at, mark) for at, mark in enumerate(suggested, start=1) if mark != OFF]
        ours = "".join(f"{at}{'+' if mark == JOINED else ','}" for at, mark in marked).rstrip(",")
        ours = next((a for a in options if self._read(a, "", draft_line, part) == suggested), ours)
        problem.options = options | {ours: options.get(ours, "Only the numbers in these places")}
        problem.guess = ours
        problem.message += f" Our guess is “{problem.topic}={ours}”."
        self.ledger.ask(problem)


def with_remedies(unsettled: Unsettled) -> str:
    lines = [unsettled.summary]
    for problem in unsettled.problems:
        lines += [str(problem), *(f"    {remedy}" for remedy in _remedies(problem))]
    if any(problem.guess for problem in unsettled.problems):
        lines.append("craps-web score --draft prints the text with our guesses, ready to score.")
    return "\n".join(lines)


def _remedies(problem: Problem) -> list[str]:
    if problem.topic == READING:
        return [f"{words}: add --as {answer}" for answer, words in problem.options.items()]
    # These would be the shell's own, even between quotes.
    topic = re.sub(r'["$`\\]', r"\\\g<0>", excerpt(problem.topic, 200))
    return [
        f'{words}: add --answer "{topic}={answer}"' for answer, words in problem.options.items()
    ] or ["Correct the line or, if it is a note, put # before it."]
