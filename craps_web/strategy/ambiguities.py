"""Find wordings that can mean two things, such as "don't pass and come", and write out both.

The parser gives each of these wordings the meaning that it has always had, so that a stored
strategy still opens. A player who types one is asked to choose instead.
"""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from ..engine.dice import TOTALS
from ..errors import Refusal
from . import commas, grammar, sentences, spellings
from .phrases import Node
from .spellings import NUMBER_IN_WORDS, ORDINALS, Replacement, number_from_words


class Ambiguity(NamedTuple):
    #: A sentence that says only what the parser takes the wording to mean.
    usual: str
    #: The sentences that say the other meaning. There are none if the language cannot say it.
    other: tuple[str, ...]
    #: What each meaning is, in words that follow "For".
    usual_label: str
    other_label: str

    @property
    def message(self) -> str:
        other = " and then ".join(f"“{sentence}”" for sentence in self.other)
        other_advice = f"write {other}" if other else "use a list of amounts with “by rolls”"
        return (
            f"this can mean two things. For {self.usual_label}, write “{self.usual}”. "
            f"For {self.other_label}, {other_advice}."
        )


class _DoubtfulWording(NamedTuple):
    """A pattern, and what replaces it for each of its two meanings."""

    pattern: str | re.Pattern[str]
    usual_label: str
    usual: Replacement
    other_label: str
    #: A line break starts a second sentence. None means that no single sentence can say it.
    other: Replacement | None


_NUMBER = rf"(?:[0-9]{{1,9}}|{NUMBER_IN_WORDS})"
_DIE = r"(?:[1-6]|one|two|three|four|five|six)"
_FLAT = r"(?:don't )?(?:pass|come)"
_SEPARATOR = r"(?: ?, ?(?:and |or )?| and | or )"
_OPERATOR = r"(?:under|over|at least|at most)"


def _until_sum(match: re.Match[str]) -> str:
    total = number_from_words(match["start"]) + number_from_words(match["length"])
    return f"{match['after']} until {total} {match['counted']}"


def _only_that_hit(match: re.Match[str]) -> str:
    hits = ORDINALS.index(match[1])
    return f" after {hits} hits until {hits + 1} hits"


def _last_roll_in_range(match: re.Match[str]) -> str:
    bound = int(match[2])
    low = {"over": bound + 1, "at least": bound}.get(match[1], 0)
    high = {"under": bound - 1, "at most": bound}.get(match[1], max(TOTALS))
    return "last roll is " + ", ".join(str(total) for total in TOTALS if low <= total <= high)


def _condition_on_each(match: re.Match[str]) -> str:
    kind, spots, comparison = match.groups("")
    each = (f"bets on {kind}{spot} {comparison}" for spot in re.split(_SEPARATOR, spots))
    return " and ".join(each)


#: Standardizing would erase what makes these wordings doubtful, so they are matched before it.
_IN_TYPED_WORDS = [
    _DoubtfulWording(
        rf"^(take down|take|pull down|pull|remove) ({_FLAT}) odds{_SEPARATOR}({_FLAT})\b(.*)",
        "the odds behind both",
        r"\1 odds on \2, \3\4",
        "the odds and a flat bet",
        r"\1 odds on \2\4\n\1 \3\4",
    ),
    _DoubtfulWording(
        rf"^(.*?) on ({_FLAT}) odds{_SEPARATOR}({_FLAT})\b(.*)",
        "odds behind both",
        r"\1 odds on \2, \3\4",
        "odds and a flat bet",
        r"\1 odds on \2\4\n\1 on \3\4",
    ),
    _DoubtfulWording(
        rf"(?P<after>\bafter (?P<start>a|{_NUMBER}|{'|'.join(ORDINALS)}) "
        rf"(?P<thing>hit|point)s?(?: made)?),? for (?P<length>{_NUMBER}|a) "
        r"(?P<counted>(?P=thing)s?(?: made)?)",
        "that many in all",
        r"\g<after> until \g<length> \g<counted>",
        "that many more",
        _until_sum,
    ),
    _DoubtfulWording(
        rf" for ({'|'.join(ORDINALS[1:])}) hit\b",
        "every hit up to that one",
        r" until \1 hit",
        "that hit alone",
        _only_that_hit,
    ),
    _DoubtfulWording(
        r"^((?:full(?:y|-| )? ?)?press .*?),? (?:on )?(?:each|every) roll$",
        "a press after each win",
        r"\1",
        "a bet that rises on every roll",
        None,
    ),
    _DoubtfulWording(
        rf"^(when|if) (?:an? )?({_DIE}) and (?:an? )?({_DIE}) (rolls?|is rolled)\b",
        "either total",
        r"\1 \2 or \3 \4",
        "the two dice",
        lambda m: f"{m[1]} {number_from_words(m[2])}-{number_from_words(m[3])} {m[4]}",
    ),
    _DoubtfulWording(
        rf"\b(last roll (?:is|was)(?: not)?) (?:an? )?({_DIE}) and ({_DIE})\b(?!{_SEPARATOR}[0-9])",
        "either total",
        r"\1 \2 or \3",
        "the sum of two dice",
        lambda m: f"{m[1]} {number_from_words(m[2]) + number_from_words(m[3])}",
    ),
    _DoubtfulWording(
        rf"^(when|if) (?:an? )?(hard {_NUMBER}),? or an? ({_NUMBER}) (?=rolls?\b|is rolled)",
        "two hardways",
        r"\1 \2 or hard \3 ",
        "a hardway and a total",
        r"\1 \3 or \2 ",
    ),
    _DoubtfulWording(
        rf"\b((?:all )?hard ?ways)(?: , ?(?:and |or )?|,(?:and|or) )(?={_NUMBER})",
        "hardways only",
        r"\1, hard ",
        "a place bet too",
        r"\1, place ",
    ),
    _DoubtfulWording(
        rf"\bbets on each (?:of )?((?:place|buy|lay|big|hard|come|don't come) (?={_NUMBER}))?"
        rf"([^:]{{1,100}}?) (?:is )?({_OPERATOR} \w+)",
        "all of them together",
        lambda m: f"bets on {m[1] or ''}{m[2]} {m[3]}",
        "each one separately",
        _condition_on_each,
    ),
]
#: These are matched in the standardized sentence, so they cover every spelling.
_IN_STANDARD_WORDS = [
    _DoubtfulWording(
        commas.AMOUNT_LIST,
        "thousands",
        commas.with_fewest_amounts,
        "separate amounts",
        commas.with_most_amounts,
    ),
    _DoubtfulWording(
        r"(?<![0-9.,])([1-9][0-9]{0,2})\.000 (?=(?:proper )?units?\b)",
        "a decimal point",
        r"\1 ",
        "thousands",
        r"\g<1>000 ",
    ),
    _DoubtfulWording(
        r"\b(don't (?:pass(?= (?:and|or) come)|come(?= (?:and|or) pass))) (?:and|or) (pass|come)\b",
        "bets on opposite sides",
        r"\1, \2",
        "two don't bets",
        r"\1, don't \2",
    ),
    _DoubtfulWording(
        # After "odds on" and "take down", a number always takes the kind of bet before it.
        rf"((?:^when |\bbets on )(?:(?! {_OPERATOR} )[^:])*?\b((?:don't )?come) [0-9]+)"
        rf"((?:{_SEPARATOR}[0-9]+)+)",
        "place bets",
        lambda m: m[1] + re.sub("(?=\\b[0-9])", "place ", m[3]),
        "bets that traveled there",
        lambda m: m[1] + re.sub("(?=\\b[0-9])", f"{m[2]} ", m[3]),
    ),
    _DoubtfulWording(
        rf"(?<!last )\broll ({_OPERATOR}) ([0-9]{{1,2}})\b",
        "the shooter's count of rolls",
        r"rolls \1 \2",
        "the total of the dice",
        _last_roll_in_range,
    ),
]
_CONVERTERS: dict[str, Callable[[int, Node], object]] = {
    "bet": sentences.bet,
    "down": sentences.take_down,
    "press": sentences.press,
    "when": sentences.when,
}


def find(line: str, counters: Collection[str]) -> Ambiguity | None:
    """Return the first ambiguity in a line that follows the grammar, or None if it has none."""
    stages = (
        (spellings.in_plain_words(line), _IN_TYPED_WORDS),
        (spellings.standardize(line, counters), _IN_STANDARD_WORDS),
    )
    for text, wordings in stages:
        for wording in wordings:
            if ambiguity := _ambiguity(text, wording, counters):
                return ambiguity
    return None


def _ambiguity(text: str, wording: _DoubtfulWording, counters: Collection[str]) -> Ambiguity | None:
    usual = re.sub(wording.pattern, wording.usual, text)
    if usual == text:
        return None
    other = re.sub(wording.pattern, wording.other, text).split("\n") if wording.other else []
    # A wording whose other meaning would be refused has only one sensible meaning.
    if other == [usual] or not all(_makes_sense(sentence, counters) for sentence in other):
        return None
    return Ambiguity(usual, tuple(other), wording.usual_label, wording.other_label)


def _makes_sense(sentence: str, counters: Collection[str]) -> bool:
    try:
        tree = grammar.parse(sentence, counters)
        return tree.data in _CONVERTERS and bool(_CONVERTERS[tree.data](0, tree))
    except Refusal:
        return False
