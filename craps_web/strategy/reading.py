"""Parse a strategy's whole text, and report every mistake that does not depend on a table."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ..engine.spots import SPOTS
from ..errors import Refusal, excerpt
from . import ambiguities, grammar, sentences, spellings, steps
from .cache import cached_by_size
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
from .phrases import Node

#: These headings are part of the file format. Any other word before a colon is a mistake.
_HEADING = re.compile(r"(name|about|version) ?:(.*)", re.IGNORECASE)
#: In a heading, "#" starts a comment only if it stands alone, so "Plan #2" is a valid name.
_HEADING_COMMENT = re.compile(r" #( .*)?$")
_MAX_HEADING_LENGTHS = {"name": MAX_NAME, "about": MAX_ABOUT}
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
#: The start of a counter's declaration, "step runs". It also matches the typo "step run from", so
#: that the lines that use the counter are not reported as mistakes too.
_COUNTER_DECLARATION = re.compile(r"([^\W\d]\w*) (?:runs\b|\w+ from\b)")
#: Characters that pasting can bring along. A saved file with a NUL would not be read as text.
_INVISIBLE = re.compile("[\0\ufeff\u200b\u2060\xad]")
_MAX_HEADING_LINE = len("about: \n") + MAX_ABOUT
#: A longer text cannot pass check_length, even with three headings and two-character line ends.
MAX_RAW_LENGTH = 2 * (MAX_CHARACTERS + 1 + 3 * _MAX_HEADING_LINE)


@cached_by_size
def parse(text: str, default_name: str = UNNAMED, is_typed: bool = False) -> Strategy:
    """Parse a strategy. Raises StrategyError, which lists the first mistake of each line.

    `default_name` is used if the text has no `name:` heading. A wording that can mean two things
    is a mistake if `is_typed`, and otherwise has its usual meaning. Results are cached.
    """
    name = excerpt(default_name, MAX_NAME - 1) or UNNAMED
    check_length(text, name)
    lines = split_lines(text)
    parser = _TextParser(is_typed)
    parser.parse_lines(lines)
    strategy = Strategy(
        text="\n".join(lines),
        name=parser.headings.get("name") or name,
        about=parser.headings.get("about", ""),
        bets=tuple(filter(parser.has_its_counters, parser.bets)),
        counters=tuple(parser.counters.values()),
        whens=tuple(filter(parser.has_its_counters, parser.whens)),
    )
    if parser.errors:
        mistakes = [Mistake(line, str(error)) for line, error in parser.errors.items()]
        raise strategy.refused(mistakes, _error_class(parser.errors.values()))
    if all(bet.is_down for bet in strategy.bets):
        raise StrategyError(f"{strategy.name} makes no bet. Add a line such as “bet $10 on pass”.")
    return strategy


def ambiguous_lines(text: str) -> dict[int, ambiguities.Ambiguity]:
    """Return the ambiguity of each line that can mean two things, by line number."""
    parser = _TextParser(is_typed=True)
    parser.parse_lines(split_lines(text))
    return parser.ambiguities


def _error_class(errors: Collection[Refusal]) -> type[StrategyError]:
    if all(isinstance(error, TooLong) for error in errors):
        return TooLong
    if any(isinstance(error, grammar.UnknownWords) for error in errors):
        return grammar.UnknownWords
    return StrategyError


class _TextParser:
    """Collects the lines that parse, and the first error of each line that does not."""

    def __init__(self, is_typed: bool) -> None:
        self.is_typed = is_typed
        self.headings: dict[str, str] = {}
        self.bets: list[BetLine] = []
        self.counters: dict[str, Counter] = {}
        self.whens: list[WhenLine] = []
        self.errors: dict[int, Refusal] = {}
        self.ambiguities: dict[int, ambiguities.Ambiguity] = {}

    def parse_lines(self, lines: list[str]) -> None:
        sentences_by_line: dict[int, str] = {}
        for line, text in enumerate(lines, start=1):
            with self._recording_errors(line):
                if heading := parse_heading(text):
                    self._add_heading(*heading)
                elif sentence := spellings.normalize(text.partition("#")[0]):
                    sentences_by_line[line] = sentence
            if len(sentences_by_line) + len(self.errors) > MAX_SENTENCES:
                self.errors[line] = TooLong(
                    f"a strategy can have at most {MAX_SENTENCES} sentences."
                )
                return
        # The names are collected first, because a counter may be used above its declaration.
        declarations = map(_COUNTER_DECLARATION.match, sentences_by_line.values())
        counter_names = {match[1] for match in declarations if match} - grammar.RESERVED
        typed_by_line = {line: lines[line - 1].partition("#")[0] for line in sentences_by_line}
        for line, typed in typed_by_line.items():
            with self._recording_errors(line):
                _check_counter_name(sentences_by_line[line])
                self._add_sentence(line, grammar.parse(typed, counter_names))
                if self.is_typed and (ambiguity := ambiguities.find(typed, counter_names)):
                    self.ambiguities[line] = ambiguity
                    raise Refusal(ambiguity.message)

    def has_its_counters(self, line: BetLine | WhenLine) -> bool:
        """Return False if the line uses a counter whose declaration has a mistake."""
        if not self.errors:
            return True
        return all(number.name in self.counters for number in line.numbers if number.name)

    @contextmanager
    def _recording_errors(self, line: int) -> Iterator[None]:
        try:
            yield
        except Refusal as error:
            self.errors[line] = error

    def _add_heading(self, key: str, value: str) -> None:
        if key in self.headings:
            raise Refusal(f"“{key}” appears twice. Put each strategy in its own box or file.")
        if key == "version":
            if value.removesuffix(".") != str(VERSION):
                raise grammar.UnknownWords(
                    f"the version must be {VERSION}, not “{excerpt(value, 20)}”. "
                    "A later version needs a newer release."
                )
        else:
            max_length = _MAX_HEADING_LENGTHS[key]
            message = f"“{key}” must be plain text of at most {max_length} characters."
            if len(value) > max_length:
                raise TooLong(message)
            if CONTROL_CHARACTER.search(value):
                raise Refusal(message)
        self.headings[key] = value

    def _add_sentence(self, line: int, tree: Node) -> None:
        if tree.data == "when":
            self.whens.append(sentences.when(line, tree))
        elif tree.data == "counter":
            self._add_counter(sentences.counter(line, tree))
        elif tree.data == "press":
            for pressed in sentences.press(line, tree):
                for index in self._lines_to_press(line, pressed.spots[0]):
                    self.bets[index] = self.bets[index]._replace(pressed=pressed)
        elif tree.data == "hit":
            for ladder in steps.ladders(line, steps.hit_steps(tree)):
                for index in self._lines_to_press(line, ladder.spot):
                    self.bets[index] = self.bets[index]._replace(ladder=ladder)
        elif tree.data == "down":
            self.bets += sentences.take_down(line, tree)
        else:
            self.bets += sentences.bet(line, tree)

    def _add_counter(self, counter: Counter) -> None:
        if counter.name in self.counters:
            first_line = self.counters[counter.name].line
            raise Refusal(f"the counter “{counter.name}” is defined already, on line {first_line}.")
        self.counters[counter.name] = counter

    def _lines_to_press(self, line: int, spot: str) -> list[int]:
        """Return the indexes of the spot's `bet` lines that have no press and no steps yet."""
        above = [
            index for index, bet in enumerate(self.bets) if bet.spot == spot and not bet.is_down
        ]
        unpressed = [
            index for index in above if not (self.bets[index].pressed or self.bets[index].ladder)
        ]
        # If an earlier line has a mistake, it may be the missing bet, so no more is reported.
        has_earlier_error = any(error_line < line for error_line in self.errors)
        if not unpressed and not has_earlier_error:
            label = SPOTS[spot].label
            if above:
                raise Refusal(f"{label} is pressed already by an earlier line.")
            raise Refusal(f"no line above this one bets {label}. Put the press under its bet.")
        return unpressed


def _check_counter_name(sentence: str) -> None:
    declaration = _COUNTER_DECLARATION.match(sentence)
    if declaration and declaration[1] in grammar.RESERVED:
        raise Refusal(
            f"“{declaration[1]}” is a word of the language. Give the counter another name."
        )


def split_lines(text: str) -> list[str]:
    """Split a text into lines, and drop its invisible characters."""
    return _INVISIBLE.sub("", text).splitlines()


def check_length(text: str, name: str) -> None:
    """Raise TooLong if the text is over the limit. `name` starts the message."""
    if len(text) <= MAX_CHARACTERS:
        return
    if len(text) > MAX_RAW_LENGTH or _counted_length(text) > MAX_CHARACTERS:
        raise TooLong(f"{name}: a strategy can have at most {MAX_CHARACTERS:,} characters.")


def _counted_length(text: str) -> int:
    """Return the text's length without its headings and its last line end.

    Saving a strategy adds those, and any text that was accepted must open again once it is saved.
    """
    lines = text.splitlines()
    heading_lengths = {}
    for line in lines:
        if heading := parse_heading(line):
            key, _ = heading
            heading_lengths[key] = min(len(line) + 1, _MAX_HEADING_LINE)
    return len("\n".join(lines)) - sum(heading_lengths.values())


def parse_heading(line: str) -> tuple[str, str] | None:
    """Return a heading's key and value, such as ("name", "Hammerlock"), or None for other lines."""
    if ":" not in line:
        return None
    match = _HEADING.fullmatch(" ".join(line.split()))
    if not match:
        return None
    return match[1].lower(), _HEADING_COMMENT.sub("", match[2]).strip()
