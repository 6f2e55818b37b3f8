"""Answers about a whole text, written into it as comment lines such as "# Read as: totals".

Because an answer is part of the text, it survives any edit and is saved along with the text.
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
    STRAY_CELLS,
    Answers,
    Unreadable,
)


class _Wording(NamedTuple):
    """How the answers to one topic are written, as "# TITLE: WORDS"."""

    title: str
    #: The words to write, keyed by the answer.
    words: dict[str, str]
    #: True if a name from the player's own text, such as a column's heading, is also an answer.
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
    STRAY_CELLS: _Wording("Values that are no rolls", {SKIP: "leave out"}),
}
_TOPIC_OF_TITLE = {wording.title.casefold(): topic for topic, wording in _WORDINGS.items()}


def _line_pattern(wording: _Wording) -> str:
    answer = r"\S.*?" if wording.takes_names else "|".join(wording.words.values())
    return f"{wording.title}: (?:{answer})"


#: A line that holds an answer. A spreadsheet may have quoted it and added empty cells after it.
CHOICE_LINE = re.compile(
    rf"""(?im)^ *"?# ({"|".join(map(_line_pattern, _WORDINGS.values()))})"?[ \t,;]*$\n?"""
)


def choices_in(text: str) -> dict[str, str]:
    """Return the answers in the text. Raises Unreadable if two of them disagree."""
    choices: dict[str, str] = {}
    for line in CHOICE_LINE.findall(text):
        title, _, written = line.partition(": ")
        topic = _TOPIC_OF_TITLE[title.casefold()]
        answer_of = {words: answer for answer, words in _WORDINGS[topic].words.items()}
        answer = answer_of.get(written.casefold(), written)
        if choices.setdefault(topic, answer) != answer:
            raise Unreadable(f"Two lines that begin “# {title}:” disagree. Delete one of them.")
    return choices


def choice_lines(answers: Answers) -> str:
    """Return a comment line for each answer that concerns a whole text."""
    lines = []
    for topic, wording in _WORDINGS.items():
        answer = " ".join(answers.get(topic, "").splitlines())
        if answer in wording.words or (answer and wording.takes_names):
            lines.append(f"# {wording.title}: {wording.words.get(answer, answer)}\n")
    return "".join(lines)


def without_choices(text: str) -> str:
    return CHOICE_LINE.sub("", text)
