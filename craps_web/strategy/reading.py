"""A strategy's text to a Strategy, with every mistake that needs no table to be seen."""

import re

from ..errors import Refusal, excerpt
from . import grammar, sentences
from .keeping import kept
from .model import (
    MAX_ABOUT,
    MAX_CHARACTERS,
    MAX_NAME,
    MAX_SENTENCES,
    UNNAMED,
    VERSION,
    BetLine,
    Counter,
    Strategy,
    StrategyError,
    TooLong,
    WhenLine,
)

_HEADING = re.compile(r"(name|about|version) ?:(.*)", re.IGNORECASE)
# In a heading, "Plan #2" is no comment.
_HEADING_COMMENT = re.compile(r" #( .*)?$")
_DECLARED = re.compile(r"([^\W\d]\w*) (?:runs\b|\w+ from\b)")
_LONGEST = {"name": MAX_NAME, "about": MAX_ABOUT}
# With a NUL in it, the saved file would not be taken for text.
_INVISIBLE = re.compile("[\0\ufeff\u200b\u2060\xad]")
_HEADING_ROOM = len("about: \n") + MAX_ABOUT
#: No longer text can pass check_length, even with two characters for each line end.
MOST_WRITTEN = 2 * (MAX_CHARACTERS + 1 + 3 * _HEADING_ROOM)


@kept
def parse(text: str, default_name: str = UNNAMED) -> Strategy:
    """Raises StrategyError. The answer is immutable and remembered, so asking again is free."""
    name = excerpt(default_name, MAX_NAME - 1) or UNNAMED
    check_length(text, name)
    lines = lines_of(text)
    headings: dict[str, str] = {}
    said: dict[int, str] = {}
    bets: list[BetLine] = []
    counters: dict[str, Counter] = {}
    whens: list[WhenLine] = []
    line = 0
    try:
        for line, written in enumerate(lines, 1):
            if heading := heading_of(written):
                _add_heading(headings, *heading)
            elif sentence := grammar.plain(written.partition("#")[0]):
                said[line] = sentence
            if len(said) > MAX_SENTENCES:
                raise TooLong(f"a strategy has at most {MAX_SENTENCES} sentences.")
        name = headings.get("name") or name
        declared = {line: match[1] for line in said if (match := _DECLARED.match(said[line]))}
        for line in declared:
            if declared[line] in grammar.keywords():
                raise Refusal(f"“{declared[line]}” is a word of the language, so no counter's.")
        for line, sentence in said.items():
            tree = grammar.parse(sentence, set(declared.values()))
            if tree.data == "bet":
                bets += sentences.bet(line, tree)
            elif tree.data == "when":
                whens.append(sentences.when(line, tree))
            elif (counter := sentences.counter(line, tree)).name in counters:
                first = counters[counter.name].line
                raise Refusal(f"“{counter.name}” has its range already, on line {first}.")
            else:
                counters[counter.name] = counter
    except Refusal as error:
        raise StrategyError.at_line(name, line, error) from None
    if not bets:
        raise StrategyError(f"{name} makes no bet. Add a line such as “bet $10 on pass”.")
    about = headings.get("about", "")
    return Strategy(
        "\n".join(lines), name, about, tuple(bets), tuple(counters.values()), tuple(whens)
    )


def lines_of(text: str) -> list[str]:
    return _INVISIBLE.sub("", text).splitlines()


def check_length(text: str, name: str) -> None:
    if len(text) > MOST_WRITTEN or (len(text) > MAX_CHARACTERS and _length(text) > MAX_CHARACTERS):
        raise TooLong(f"{name}: a strategy has at most {MAX_CHARACTERS:,} characters.")


def _length(text: str) -> int:
    """Without what storing it adds, its headings and last line end, so that it opens again."""
    lines = text.splitlines()
    free = {h[0]: min(len(line) + 1, _HEADING_ROOM) for line in lines if (h := heading_of(line))}
    return len("\n".join(lines)) - sum(free.values())


def heading_of(line: str) -> tuple[str, str] | None:
    """("name", "Hammerlock"), if the line is a heading."""
    match = _HEADING.fullmatch(" ".join(line.split())) if ":" in line else None
    return (match[1].lower(), _HEADING_COMMENT.sub("", match[2]).strip()) if match else None


def _add_heading(headings: dict[str, str], key: str, value: str) -> None:
    if key in headings:
        raise Refusal(f"“{key}” stands twice. Give each strategy a text of its own.")
    if key == "version":
        if value.removesuffix(".") != str(VERSION):
            raise Refusal(
                f"sentences are version {VERSION}, not “{excerpt(value, 20)}”. "
                "A later version needs a newer release."
            )
    elif (is_long := len(value) > _LONGEST[key]) or re.search(r"[\x00-\x1f\x7f-\x9f]", value):
        kind = TooLong if is_long else Refusal
        raise kind(f"“{key}” is plain text of at most {_LONGEST[key]} characters.")
    headings[key] = value
