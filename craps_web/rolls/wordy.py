"""Lines that mix numbers and words, judged by where the words stand."""

import re

from . import words
from .errors import Fault
from .groups import Group
from .holds import NOTE, UNCLEAR, Holds, Line, unclear

_NUMBER = re.compile(r"\d++|[⚀-⚅]++")
_POINT_AFTER_PAIR = re.compile(r"(\d[,+/-]\d\W{1,3})point \d\d?\b", re.IGNORECASE)
_PUNCTUATION_OF_TALK = re.compile(r" ?(?:<-|[-=:]>?) ?(?=\|)|(?<=\|)[!.]")
_PLURAL = re.compile(r"(?!wins$)[a-z]{2,}(?<!s)s\b", re.IGNORECASE)


def numbers_and_words(body: str) -> Line:
    if not _NUMBER.search(body):
        return NOTE
    if not words.WORD.search(body) and body[-1] not in "WL":
        return Line.of_rolls(body)
    if words.TALLY.match(body):
        return NOTE
    body = words.CALL.sub("", words.ECHO.sub(r"\1\2", body))
    opens_with_word = words.WORD.match(body)
    body = _POINT_AFTER_PAIR.sub(r"\1", re.sub(r"(?<=\d) and (?=\d)", " & ", body))
    body = _PUNCTUATION_OF_TALK.sub("", words.TALK.sub("|", body))

    found, digits = list(words.WORD.finditer(body)), list(_NUMBER.finditer(body))
    if not found or not digits:
        return Line.of_rolls(body).in_doubt() if opens_with_word else Line.of_rolls(body)
    if found[-1].end() <= digits[0].start():
        return _words_first(body, found)
    if found[0].start() >= digits[-1].end():
        return _words_last(body[: found[0].start()], body[found[0].start() :])
    return _words_among_numbers(body, found, digits)


def _words_first(body: str, found: list[re.Match[str]]) -> Line:
    last_word, line = found[-1][0], Line.of_rolls(body[found[-1].end() :].lstrip(" -."))
    if line.size < 2 and not line.has_sure_pair:
        if half_a_pair := re.fullmatch(r"(\S{1,12})[,;\t]([1-6])", body):
            return Line(Holds.MAYBE_ROLLS, (Group(body, half_a_pair.groups()),))
        heading = len(found) > 2 or words.COUNT_LABEL.search(last_word)
        return NOTE if heading else line._replace(holds=Holds.WORD_AND_NUMBER)
    if words.SPELLED.search(last_word):
        raise unclear(body)
    return NOTE if words.OTHER_LABEL.search(last_word) else line._replace(holds=Holds.MAYBE_ROLLS)


def _words_last(run: str, remark: str) -> Line:
    line = Line.of_rolls(run.rstrip(" \t-=<>:.!*("))._replace(has_remark=True)
    spelled, counts = words.SPELLED.match(remark), _PLURAL.match(remark)
    set_off = run.rstrip()[-1] in "-<>(!" and run[-1] != "-"
    if set_off and not spelled:
        return line
    # A roll, or half of one, may itself have been mistyped as a word.
    one_word = len(remark.split()) == 1 and (line.size > 2 or run[-1] in "\"'[")
    half_a_pair = re.fullmatch("[1-6][,;/+]", run)
    if spelled or one_word or half_a_pair or (counts and line.size > 2):
        if line.size == 1 and run[-1] == " ":
            return UNCLEAR
        raise unclear(remark)
    return NOTE if counts and line.size == 1 and not line.has_sure_pair else line.in_doubt()


def _words_among_numbers(
    body: str, found: list[re.Match[str]], digits: list[re.Match[str]]
) -> Line:
    if words.RUN.search(body) or len(digits) > max(2, len(found)):
        leading = sum(word.start() < digits[0].start() for word in found)
        # "Playing the 4 5 6 across" is a title, and has no 7.
        if leading > 1 and body.isascii() and "7" not in [number[0] for number in digits]:
            return UNCLEAR
        cause = "stands among the rolls. Correct it, or put # before a note."
        raise Fault(found[leading][0], cause)
    return UNCLEAR if words.PAIR.search(body) or len(digits) > len(found) else NOTE
