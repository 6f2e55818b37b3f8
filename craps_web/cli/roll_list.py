"""The reader's questions, and their answers, on the command line."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from ..rolls.codes import READINGS
from ..rolls.errors import READING, Problem, Unsettled


def answer_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command its `answers`."""

    @click.option("--as", "reading", type=click.Choice(READINGS), help="How to read the numbers.")
    @click.option(
        "--answer",
        "given",
        multiple=True,
        metavar="TOPIC=ANSWER",
        help="Settles a question about the list. Each question prints the answers that it takes.",
    )
    @wraps(command)
    def answered(reading: str | None, given: tuple[str, ...], **others: Any) -> None:
        answers = dict(text.rpartition("=")[::2] for text in given)
        if "" in answers or READING in answers:
            raise click.BadParameter("Copy it from the question.", param_hint="--answer")
        command(answers=answers | ({READING: reading} if reading else {}), **others)

    return answered


def with_remedies(unsettled: Unsettled) -> str:
    lines = [unsettled.summary]
    for problem in unsettled.problems:
        lines += [str(problem), *(f"    {remedy}" for remedy in _remedies(problem))]
    return "\n".join(lines)


def _remedies(problem: Problem) -> list[str]:
    if problem.topic == READING:
        return [f"{words}: add --as {answer}" for answer, words in problem.options.items()]
    return [
        f'{words}: add --answer "{problem.topic}={answer}"'
        for answer, words in problem.options.items()
    ] or ["Correct the line or, if it is a note, put # before it."]
