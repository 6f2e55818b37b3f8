"""The forms that a line is made of. Every digit falls in one token, and none is rewritten."""

import re
from enum import Enum
from typing import NamedTuple

from . import words
from .words import MONTH, MONTH_OR_NAME, WEEKDAY

_YEAR, _DAY = r"(?:19|20)\d\d", r"(?:[12]\d|3[01]|0?\d)(?:st|nd|rd|th)?"
_DATE = rf"""(?<!\d[-/])(?:
    {_YEAR}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]++(?:Z|[-+][\d:]++)?)?
  | \d\d?[-/.]\d\d?[-/.]{_YEAR} | \d\d?(?:/\d\d?/|\.\d\d?\.)(?:1[3-9]|[2-9]\d)
  | \d\d?/\d\d?(?=:\s)
  | (?=[a-z]{{3}})(?:{WEEKDAY}\.?,?\ )?(?:
        {MONTH}\.?\ (?:{_DAY}(?:-{_DAY})?,?\ )?{_YEAR}
      | (?!{MONTH_OR_NAME}\ (?:\d|1[0-2])\b(?!:))           # April 5 may be April's roll
        {MONTH}\.?\ {_DAY}(?:-{_DAY}$)?(?![-+/]\d))
  | {WEEKDAY}\.?,?\ (?:{MONTH}\ {_DAY}|\d\d?/\d\d?|\d\d?[-.]\d\d?(?!\W*+\d)|\d\d?[a-z]{{2}})
  | (?:{WEEKDAY},?\ |^){_DAY}\ (?:of\ )?{MONTH}(?:,?\ {_YEAR}|(?!\ \d\d?\b(?!:)))
  | \d\d?[-\ ]{MONTH}(?:-\d{{2,4}}|,?\ {_YEAR})
  | ^(?:[7-9]|[1-3]\d)-{MONTH}(?![-,\ ]\d\d?\b(?!:))
)(?![\w/])"""
_TIME = r"""(?:
    \d\d?:[0-5]\d(?::\d\d(?:\.\d{1,9})?)?(?:\ ?[ap]\.?m\b|Z)? | \d\d?(?:\.[0-5]\d)?\ ?[ap]m\b
  | ^1\d{9,12}(?:\.\d++)?
)(?!\d)"""
#: A date or a time.
WHEN = f"(?>{_TIME}|{_DATE})"

_N, _JOINT = r"\d{1,3}+", r"(?:\ ?[-+,/&]\ ?|\ and\ |\ )"
_IS = r"""["']?(?:\ ?[:=]\ ?|\ (?:is|was|shows)\ (?:an?\ )?|\ )"""
_EVEN = "(?:4|6|8|10)"
_SIGNED_MONEY = r"[-+]?[$£€]\ ?\d++(?:,\d{3})*+(?:\.\d\d?)?k?"
_CELL_ERROR = r"(?-i:N/A|[A-Z]{3,5}(?:/0)?[!?])(?![^,;\t])"


class Kind(Enum):
    """The grammar's tokens, tried in this order. Each has a pattern and, if it is plainly no
    roll, the reason."""

    COMMENT = rf"(?:\#(?!\d++(?:[:.)]|\s|$)|{_CELL_ERROR})|(?<![:\w])//).*", "a comment"
    LINK = r"(?:https?://|www\.|youtu\.be/).*", "a link"
    DATE = _DATE, "a date"
    TIME = _TIME, "a time"
    #: Money just before a number, as in "$6 8", may be a bet on it or a slip for a roll.
    STAKE = rf"{_SIGNED_MONEY}(?=[\ ,](?:\d\d?\b(?!:)|hard))", ""
    MONEY = (
        rf"""{_SIGNED_MONEY} | \d++[$£€] | (?<![\w)\]])[-+](?:1[3-9]|[2-9]\d|\d{{3,}}+)(?![-,+]?\d)
        | {words.AMOUNT}\ \d++(?:[.,]\d{{2,3}})*+\b(?![-,/\ ]{{1,2}}\d)""",
        "money",
    )
    RATE = r"\d{1,4}+(?:\.\d++)?\ ?% | 3[-/]4[-/]5\ ?x | \d{1,3}x\ odds", "a rate"
    COUNT = (
        rf"""(?:\d++\ (?:wins?|won),?\ (?:and\ )?\d++\ (?:loss(?:es)?|lost)
          | ^(?:won|wins)\ \d++,?\ (?:lost|losses)\ \d++
          | (?<!\d[-+/,])1\ (?:roll|seven(?![-\ ]?out)|point|win)
          | (?<!\d[-+/])\d++\ {words.COUNTED} | (?<!\d[-+/])[\d.]++(?:-\d++)?[-\ ]?{words.DURATION}
          | \d++(?:st|nd|rd|th)(?!\ die))\b""",
        "a count",
    )
    HEADING = (
        rf"""{words.HEADING}(?:\ ?\#?\d++\b(?![-,+/\ ]\d\d?\b(?!:)|[-\ ]?out)|:\ ?\d++$)
        | (?:roll|throw|toss)s?\ ?(?:\#\d++
            | \d++(?:-\d++(?=:))?(?=(?:\ ?\([^()]*+\))?\ ?(?:[:=)]|[-.]\s)))""",
        "a heading",
    )
    CODE = r"np\.u?int\d++|dtype=\w++|^\[\d++,?\](?=\ ++\d++(?!\ you))", "a program's notation"
    NUMBERING = r"\#\d++ | ^\d++(?:\)|:(?=\s)|\.(?=[1-6][-,]\d)) | (?<!\S)\d++\.(?=\s++\S)", ""

    #: The ways to write a roll that leave no doubt. Some may only repeat the roll before them.
    DICE_THEN_TOTAL = (
        rf"""(?<!\d[-,+/]){_N}{_JOINT}(?!7){_N}[)\]]?\ ?=>?\ ?{_N}(?![-+,]\d)
        | (?<![(\[]){_N}\ ?[-+,/&]\ ?(?!7){_N}\ ?[(\[]{_N}[)\]]""",
        "",
    )
    TOTAL_THEN_DICE = (
        rf"(?<![-,+/]){_N}\ ?(?:[(\[]\ ?{_N}{_JOINT}{_N}[)\]]|=\ ?{_N}\ ?[-+,&]\ ?{_N})",
        "",
    )
    SYMBOLS = r"[⚀-⚅]{2}|[⚀-⚅](?:\ ?[-+,/&]?\ ?[⚀-⚅](?![⚀-⚅]))?", ""
    FIRST_DIE = rf"(?:d(?:ie|ice)?[\ _]?1|(?:first|1st)\ die){_IS}{_N}\b(?![-.]\w)", ""
    SECOND_DIE = rf"(?:d(?:ie|ice)?[\ _]?2|(?:second|2nd)\ die){_IS}{_N}\b(?![-.]\w)", ""
    TOTAL = (
        rf"""(?:total|sum|result)(?:\ of)?{_IS}{_N}\b(?![-,+/.\ ]{{1,2}}\d|\ {words.COUNTED})
        | (?<=\]\ ){_N}(?=\ you\ (?:win|lose))""",
        "",
    )
    POINT = rf"point(?:\ of)?{_IS}\d\d?\b(?![-,+/]\d|\ [-+]\ \d)", ""
    SEVEN_OUT = r"(?:7|seven(?:ed|s)?)[-\ ]?out\b", ""
    HARD = rf"(?:hard[-\ ]?{_EVEN}|{_EVEN}h|h{_EVEN})\b(?!:\s)", ""
    EASY = rf"(?:easy\ {_EVEN}|{_EVEN}e|e{_EVEN}|yo[-\ ]?11)\b", ""
    NICKNAME = r"(?:yo(?:[-\ ]?e?leven)?|snake[-\ ]?eyes|aces|box\ ?cars|ace[-\ ]deuce)\b(?!:)", ""

    #: What a spreadsheet makes of 2-4.
    MANGLED = rf"\d\d?-{MONTH}\b|{MONTH}-\d\d?\b", ""
    NUMBER = r"(?<![,;(\[\ ][-+])(?<!^-)\d++(?:\.0++)?(?!\w|\.\d|\?)", ""
    LABEL = (
        r"""[^\W\d_](?:[^\W\d]|(?<=\w)\d|[\ .'&\[\]-](?!\d)){0,50}+
        (?:\ \d{1,3}(?=:\s))?(?:\([^()]{0,40}+\))?["')]?\ ?(?::|=(?!>)|<-)""",
        "",
    )
    OUT = r"(?:crapp?(?:ed|s)?[-\ ]out|out|pso|(?-i:SO))\b", ""
    #: Said of the roll before it, or in place of one that was not written.
    CRAPS = r"craps\b(?!\W{1,2}(?:2|3|12|1\W[12]|2\W1|6\W6)\b)", ""
    SPELLED = rf"(?:{'|'.join(words.SPELLED)})\b", ""
    #: Where a roll may have been meant.
    SCRAWL = rf"\#{_CELL_ERROR} | \d(?:\w|\.(?=\d))*+\?*+ | (?<![^\W\d])\?++ | x{{1,3}}\b", ""
    WORD = r"come[-\ ]?out\b|[^\W\d_](?:[^\W\d_]|'(?=\w))*+(?:\d{3,}+)?", ""

    #: Two NUMBERs that stand closer to each other than to their neighbours.
    PAIR = "(?!)", ""

    def __init__(self, form: str, reason: str) -> None:
        self.form, self.reason = form, reason

    # Enum's own hash is written in Python, and every token is looked up by its kind.
    __hash__ = object.__hash__


BARE = (Kind.NUMBER, Kind.PAIR)
#: Alone, they are words like any other.
HINTED = (Kind.OUT, Kind.CRAPS)
CALLED = (Kind.SEVEN_OUT, Kind.HARD, Kind.EASY, Kind.NICKNAME)
STATED = (Kind.DICE_THEN_TOTAL, Kind.TOTAL_THEN_DICE, Kind.SYMBOLS, Kind.FIRST_DIE, Kind.SECOND_DIE)

_FORMS = re.compile(
    r"(?=[\w#/$£€⚀-⚅?\[+-])(?:"
    + "|".join(f"(?P<{kind.name}>{kind.form}\n)" for kind in Kind)
    + ")",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERS = re.compile(r"(\d++|[⚀-⚅])(?:\.\d++)?")


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str
    numbers: tuple[int, ...] = ()
    #: What stands between a PAIR's numbers.
    joint: str = ""
    #: What stands between this and the token of rolls before it.
    gap: str = ""
    #: The bracket or quote that holds this token and nothing else.
    held_by: str = ""


def tokens_in(text: str) -> list[Token]:
    return [
        Token(Kind[str(found.lastgroup)], *found.span(), found[0], numbers_in(found[0]))
        for found in _FORMS.finditer(text)
    ]


def numbers_in(text: str) -> tuple[int, ...]:
    """Whole parts only. Twelve digits are enough to show that a number is no roll."""
    if text.isdecimal():
        return (int(text[:12]),)
    return tuple(
        int(found[:12]) if found.isdecimal() else ord(found) - ord("⚀") + 1
        for found in _NUMBERS.findall(text)
    )
