"""A strategy's text to a Strategy, with every mistake that needs no table to be seen."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ..engine.spots import SPOTS
from ..errors import Refusal, excerpt
from . import grammar, sentences, spellings
from .cache import kept
from .hints import hint
from .model import (
    MAX_ABOUT,
    MAX_CHARACTERS,
    MAX_NAME,
    MAX_SENTENCES,
    UNNAMED,
    VERSION,
    BetLine,
    Counter,
    Mistake,
    Strategy,
    StrategyError,
    TooLong,
    WhenLine,
)
from .numbers import Number
from .phrases import Node

_HEADING = re.compile(r"(name|about|version) ?:(.*)", re.IGNORECASE)
# In a heading, "Plan #2" is no comment.
_HEADING_COMMENT = re.compile(r" #( .*)?$")
_DECLARED = re.compile(r"([^\W\d]\w*) (?:runs\b|\w+ from\b)")
_BETTING = {"bet": sentences.bet, "down": sentences.down}
_LONGEST = {"name": MAX_NAME, "about": MAX_ABOUT}
# With a NUL in it, the saved file would not be taken for text.
_INVISIBLE = re.compile("[\0\ufeff\u200b\u2060\xad]")
_HEADING_ROOM = len("about: \n") + MAX_ABOUT
#: No longer text can pass check_length, even with two characters for each line end.
MAX_RAW_LENGTH = 2 * (MAX_CHARACTERS + 1 + 3 * _HEADING_ROOM)


@kept
def parse(text: str, default_name: str = UNNAMED) -> Strategy:
    """Raises StrategyError. The answer is immutable and remembered, so asking again is free."""
    name = excerpt(default_name, MAX_NAME - 1) or UNNAMED
    check_length(text, name)
    lines = split_lines(text)
    reader = _TextParser(lines)
    strategy = Strategy(
        "\n".join(lines),
        reader.headings.get("name") or name,
        reader.headings.get("about", ""),
        tuple(filter(reader.has_its_counters, reader.bets)),
        tuple(reader.counters.values()),
        tuple(filter(reader.has_its_counters, reader.whens)),
    )
    if refused := reader.refused:
        is_long = all(isinstance(error, TooLong) for error in refused.values())
        mistakes = (Mistake(line, str(error)) for line, error in refused.items())
        raise strategy.refused(mistakes, TooLong if is_long else StrategyError)
    if all(bet.is_down for bet in strategy.bets):
        raise StrategyError(f"{strategy.name} makes no bet. Add a line such as “bet $10 on pass”.")
    return strategy


class _TextParser:
    """Reads every line that it can, and notes the first mistake of each other one."""

    def __init__(self, lines: list[str]) -> None:
        self.headings: dict[str, str] = {}
        self.bets: list[BetLine] = []
        self.counters: dict[str, Counter] = {}
        self.whens: list[WhenLine] = []
        self.refused: dict[int, Refusal] = {}
        said: dict[int, str] = {}
        for line, written in enumerate(lines, 1):
            with self._noting(line):
                if heading := parse_heading(written):
                    _add_heading(self.headings, *heading)
                elif sentence := spellings.plain(written.partition("#")[0]):
                    said[line] = sentence
            if len(said) + len(self.refused) > MAX_SENTENCES:
                self.refused[line] = TooLong(f"a strategy has at most {MAX_SENTENCES} sentences.")
                return
        declared = (match[1] for match in map(_DECLARED.match, said.values()) if match)
        self._names = set(declared) - grammar.RESERVED
        for line, sentence in said.items():
            with self._noting(line):
                self._read(line, sentence)

    def has_its_counters(self, line: BetLine | WhenLine) -> bool:
        """It lacks one only if that counter's own line was refused."""
        return not self.refused or all(n.name in self.counters for n in line.numbers if n.name)

    @contextmanager
    def _noting(self, line: int) -> Iterator[None]:
        try:
            yield
        except Refusal as error:
            self.refused[line] = error

    def _read(self, line: int, sentence: str) -> None:
        if (match := _DECLARED.match(sentence)) and match[1] in grammar.RESERVED:
            raise Refusal(f"“{match[1]}” is a word of the language, so no counter's.")
        tree = _tree(sentence, self._names)
        if tree.data == "when":
            self.whens.append(sentences.when(line, tree))
        elif tree.data == "press":
            self._press(line, list(sentences.press(line, tree)))
        elif tree.data != "counter":
            self.bets += list(_BETTING[tree.data](line, tree))
        elif (counter := sentences.counter(line, tree)).name in self.counters:
            first = self.counters[counter.name].line
            raise Refusal(f"“{counter.name}” has its range already, on line {first}.")
        else:
            self.counters[counter.name] = counter

    def _press(self, line: int, numbers: list[Number]) -> None:
        """A press belongs to the lines above it that bet its spot, back to the last press."""
        for number in numbers:
            (spot,) = number.spots
            above = [at for at, bet in enumerate(self.bets) if bet.spot == spot and not bet.is_down]
            free = [at for at in above if not self.bets[at].pressed]
            # A line that was refused may be the one that bets it.
            if not free and min(self.refused, default=line) >= line:
                label = SPOTS[spot].label
                raise Refusal(
                    f"{label} is pressed already, and no line has bet it since."
                    if above
                    else f"no line above this one bets {label}. A press comes after its bet."
                )
            for at in free:
                self.bets[at] = self.bets[at]._replace(pressed=number)


def _tree(sentence: str, counters: Collection[str]) -> Node:
    def works(other: str) -> bool:
        try:
            tree = grammar.parse(spellings.standardize(other, counters), counters)
            return bool(list(_BETTING.get(tree.data, sentences.press)(0, tree)))
        except Refusal:
            return False

    sentence = spellings.standardize(sentence, counters)
    try:
        return grammar.parse(sentence, counters)
    except grammar.GrammarError as error:
        advice = hint(sentence, works)
        raise Refusal(f"{error.problem} {advice}" if advice else str(error)) from None


def split_lines(text: str) -> list[str]:
    return _INVISIBLE.sub("", text).splitlines()


def check_length(text: str, name: str) -> None:
    if len(text) > MAX_RAW_LENGTH or (
        len(text) > MAX_CHARACTERS and _length(text) > MAX_CHARACTERS
    ):
        raise TooLong(f"{name}: a strategy has at most {MAX_CHARACTERS:,} characters.")


def _length(text: str) -> int:
    """Without what storing it adds, its headings and last line end, so that it opens again."""
    lines = text.splitlines()
    free = {h[0]: min(len(line) + 1, _HEADING_ROOM) for line in lines if (h := parse_heading(line))}
    return len("\n".join(lines)) - sum(free.values())


def parse_heading(line: str) -> tuple[str, str] | None:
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
