"""Answers about a whole text, written into it as comment lines such as "# Read as: totals".

An answer that stands in the text survives any edit, and travels with the text when it is saved.
"""

import re
from typing import NamedTuple

from .errors import (
    COLUMN,
    COME_OUT,
    NEWEST_FIRST,
    OLDEST_FIRST,
    ORDER,
    READING,
    SHEET,
    SKIP,
    STRAYS,
    Answers,
    Unreadable,
)


class _Wording(NamedTuple):
    title: str
    #: The words for each answer.
    words: dict[str, str]
    #: Whether a name from the player's own text, such as a column's, is an answer too.
    takes_names: bool = False


_WORDINGS = {
    READING: _Wording("Read as", {"pairs": "pairs", "totals": "totals"}),
    ORDER: _Wording("Order", {NEWEST_FIRST: "newest first", OLDEST_FIRST: "oldest first"}),
    SHEET: _Wording("Sheet to count", {}, takes_names=True),
    COLUMN: _Wording(
        "Columns to count",
        {"columns": "all, column by column", "rest": "all but the line numbers"},
        takes_names=True,
    ),
    COME_OUT: _Wording(
        "Come-out rolls", {"point": "in the point column", "rolls": "among the rolls"}
    ),
    STRAYS: _Wording("Values that are no rolls", {SKIP: "leave out"}),
}
_TOPIC_OF_TITLE = {wording.title.casefold(): topic for topic, wording in _WORDINGS.items()}


def _line_pattern(wording: _Wording) -> str:
    answer = r"\S.*?" if wording.takes_names else "|".join(wording.words.values())
    return f"{wording.title}: (?:{answer})"


#: A spreadsheet that saves the line again may quote it, and adds empty cells after it.
CHOICE_LINE = re.compile(
    rf"""(?im)^ *"?# ({"|".join(map(_line_pattern, _WORDINGS.values()))})"?[ \t,;]*$\n?"""
)


def choices_in(text: str) -> dict[str, str]:
    """The answers that the text holds. Raises Unreadable if two of them disagree."""
    choices: dict[str, str] = {}
    for line in CHOICE_LINE.findall(text):
        title, _, said = line.partition(": ")
        topic = _TOPIC_OF_TITLE[title.casefold()]
        answer_of = {words: answer for answer, words in _WORDINGS[topic].words.items()}
        answer = answer_of.get(said.casefold(), said)
        if choices.setdefault(topic, answer) != answer:
            raise Unreadable(f"Two lines that begin “# {title}:” disagree. Delete one of them.")
    return choices


def choice_lines(answers: Answers) -> str:
    """A comment line for each of the answers that concerns a whole text."""
    lines = []
    for topic, wording in _WORDINGS.items():
        answer = " ".join(answers.get(topic, "").splitlines())
        if answer in wording.words or (answer and wording.takes_names):
            lines.append(f"# {wording.title}: {wording.words.get(answer, answer)}\n")
    return "".join(lines)


def without_choices(text: str) -> str:
    return CHOICE_LINE.sub("", text)
