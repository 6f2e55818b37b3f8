"""The errors that stop a text from being scored, and the questions that they carry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..errors import Refusal

#: The player's answers, keyed by the topic of each question.
Answers = Mapping[str, str]

# These topics concern a whole text.
READING = "reading"
ORDER = "order"
SHEET = "sheet"
COLUMN = "column"
COME_OUT = "come-out"
STRAY_CELLS = "stray cells"

# Any other topic names a kind of clause by its words, such as "pressed #". Bare numbers have no
# words, so their topic is what they may be instead of rolls.
LINE_NUMBER = "line number"
BET = "bet"
DATE = "date"

# These are answers.
NEWEST_FIRST = "newest-first"
OLDEST_FIRST = "oldest-first"
SKIP = "skip"

MAX_PROBLEMS = 8


@dataclass
class Problem:
    """A question for the player. If it has no options, the player must edit the text instead."""

    line: int
    message: str
    topic: str = ""
    #: The label of each answer's button, keyed by the answer.
    options: dict[str, str] = field(default_factory=dict)
    #: How many times the same question came up in the text.
    occurrences: int = 1
    #: The suggested answer, if there is one.
    guess: str = ""

    def __str__(self) -> str:
        text = f"Line {self.line}: {self.message}"
        if self.occurrences > 1:
            text += f" The same goes for {self.occurrences - 1:,} more."
        return text


class Unreadable(Refusal):
    """The text cannot be scored. The message tells the player why."""


class NoRolls(Unreadable):
    """The whole text was read, and it holds no rolls."""


class Unsettled(Unreadable):
    """The text cannot be scored until the player has settled its `problems`."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        subject = "this is" if len(problems) == 1 else "these are"
        self.summary = f"The rolls cannot be counted until {subject} settled."
        if len(problems) >= MAX_PROBLEMS:
            self.summary += " There may be more after them."
        super().__init__("\n".join([self.summary, *map(str, problems)]))


def parse_answers(texts: Iterable[str]) -> dict[str, str]:
    """Parse texts of the form "TOPIC=ANSWER". A text without "=" gets the empty topic."""
    parts = (text.rpartition("=") for text in texts)
    return {topic: answer for topic, _, answer in parts}


def require_answer(question: Problem, answers: Answers) -> str:
    """Return the option that the player chose. Raises Unsettled if they have not chosen one."""
    given = answers.get(question.topic, "").casefold()
    for option in question.options:
        if option.casefold() == given:
            return option
    raise Unsettled(question)
