"""Why a text gets no score."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..errors import Refusal

#: The user's answer to each topic that was asked about.
Answers = Mapping[str, str]
#: The topics that concern a whole text. Any other names a kind of place, such as "pressed #".
READING, ORDER, SHEET, COLUMN = "reading", "order", "sheet", "column"
COME_OUT, STRAYS = "come-out", "stray cells"
NEWEST_FIRST, OLDEST_FIRST = "newest-first", "oldest-first"
#: Kinds of place that have no words of their own to be named by.
LINE_NUMBER, BET, DATE = "line number", "bet", "date"
SKIP, MAX_PROBLEMS = "skip", 8


@dataclass
class Problem:
    """With options it is a question. Without, only an edit mends it."""

    line: int
    message: str
    topic: str = ""
    #: Each answer, with the words for its button.
    options: dict[str, str] = field(default_factory=dict)
    #: How many places the answer covers.
    tokens: int = 1
    #: The answer that we suggest, if any.
    guess: str = ""

    def __str__(self) -> str:
        more = f" The same goes for {self.places - 1:,} more." if self.tokens > 1 else ""
        return f"Line {self.line}: {self.message}{more}"


class Unreadable(Refusal):
    """The text gives no score. Its message says why."""


class NoRolls(Unreadable):
    """It was read to its end."""


class Unsettled(Unreadable):
    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        these = "this is" if len(problems) == 1 else "these are"
        more = " There may be more after them." if len(problems) >= MAX_PROBLEMS else ""
        self.summary = f"The rolls cannot be counted until {these} settled.{more}"
        super().__init__("\n".join([self.summary, *map(str, problems)]))


def answers_in(texts: Iterable[str]) -> dict[str, str]:
    return dict(text.rpartition("=")[::2] for text in texts)


def answer_to(question: Problem, answers: Answers) -> str:
    """For a question that must be answered before anything can be read."""
    given = answers.get(question.topic, "").casefold()
    for option in question.options:
        if option.casefold() == given:
            return option
    raise Unsettled(question)
