"""Lines that hold no run of rolls. Each is left out, unless something in it could be a roll."""

import re

from ..engine.line import Verdict
from . import words
from .dates import DASHED_DATE, DATE, DATE_WITHOUT_YEAR, MONTH, WEEKDAY, YEAR
from .errors import Unreadable
from .left_out import Omission
from .marks import MarkKind, Span, TextMark
from .reading import TWO_FACES, Reading
from .runs import RollHistory
from .words import NUMBER_WORDS, blanked, is_name, pattern

#: "7 wins" may be a roll and its result, unless the losses are counted beside it.
_COUNT = rf"""(?!(?:[2-9]|1[0-2])\ (?:wins|passes)(?!\W+\d+\ losses))\d+\ {words.COUNTED}
    | (?<=losses,\ )\d+\ wins | 1\ (?:roll|seven|point|win)"""
#: No roll where it is a whole clause.
_HEADING = pattern(
    rf"""(?:^|(?<=[,;:(|])|(?<=\ -)|(?<=\s\s))\ ?(?:{words.HEADING}\ ?\#?\d+ | roll\ ?\#\d+
    | {_COUNT} | {YEAR} | {DASHED_DATE} | {DATE_WITHOUT_YEAR}
    | ^\d+\) | \[,1\].* | d(?:ie)?\ ?1\W+d(?:ie)?\ ?2)(?=\ ?(?:$|[;:()|\#]|\s\s|-\ |[,.!](?!\d)))"""
)
#: The one-line header of a list, which names what its lines hold.
_HEADER = pattern(r"\W*+(?:dice|pairs?|faces|rolls?|totals?|sums?|d(?:ie)?\ ?1\W+d(?:ie)?\ ?2)\W*")
SPREADSHEET_ERROR = r"\#(?:N/A|[A-Z]{3,5}(?:/0)?[!?])"
MAY_BE_A_ROLL = pattern(
    rf"""(?<!\d)(?<!\d\.)0?(?:1[0-2]|[1-9])(?!\d) | [⚀-⚅]
    | \b(?:{NUMBER_WORDS}|pso|crapped|sevened)\b
    | {words.WORDED} | {SPREADSHEET_ERROR} | \brolled\W+(?:an?\ )?\d | [1-6]{{2}}\W+[1-6]{{2}}\b
    | ^\W*(?:out|so|x|\?)\W*$"""
)
_MAY_BE_A_SHOOTER = pattern(r"(?:jan|march|april|may|june?|july|august)\ \d\d?")
_SHOOTER_ALONE = re.compile(r"(?:Shooter: )?([A-Z][\w'.]*(?: [A-Z][\w'.]*)?):?")
NUMBERED_SHOOTER = pattern(r"shooter\ ?\#?\ ?\d{1,6}:?")
_DATE_ALONE = pattern(rf"(?:{WEEKDAY}\W+)?(?:{DATE}|{DASHED_DATE}|{DATE_WITHOUT_YEAR})\W*")
SHORTENED = pattern(r"[^a-z]*\d[\s,\]]+(?:\.{3}|…)[\s,\[]+\d[^a-z]*|\.{3},?|.*max\.print.*")
#: What a spreadsheet makes of 2-4, with no year and with one.
MANGLED = pattern(rf"(?:.*\W)?(?:[1-6]-{MONTH}|{MONTH}-0?[1-6])\b.*")
DATED = pattern(rf"{YEAR}-0[1-6]-0[1-6] | 0?[1-6][-/.]0?[1-6][-/.](?:20)?[1-9]\d")
SPREADSHEET_DATE = "is what a spreadsheet makes of a pair such as 2-4. Format the cells as text."

_WINS, _LOSSES = ({v for v in Verdict if v.won}, {v for v in Verdict if v.lost})
#: Words that report a roll, each with the results of the roll before that they may only repeat.
_REPORTS = {
    pattern(words.POINT_MADE): {Verdict.POINT_MADE},
    pattern(r"\bwinners?\b | ^\W*(?:\w+\W+){0,2}(?:wins?|won)\W*$"): _WINS,
    pattern(r"\b(?:loser|line\ away)\b | ^\W*(?:\w+\W+){0,2}(?:los[et]s?|loss)\W*$"): _LOSSES,
    pattern(r"\bnaturals?\b"): {Verdict.NATURAL},
    pattern(r"\bcraps?\ out\b | (?:^\W*|\b(?:any|rolled|threw)\ )craps\W*$"): {Verdict.CRAPS},
    pattern(rf"{words.DOUBLE} | ^\W*(?:again|same|ditto|repeat|doubles|hard\ ?way)\W*$"): set(),
    pattern(r"\bsame\ again\b | \bscratch\b | \bno\ roll\b | \bcocked\b"): set(),
}


def unexplained(text: str) -> str:
    """The text with spaces for its headings, dates, counts, money and links."""
    return blanked(_HEADING, blanked(words.ASIDE, text))


def read_note(note: Span, money: str, reading: Reading, history: RollHistory) -> TextMark:
    """What becomes of a line, which ended in `money`. Raises Unreadable if rolls are missing."""
    text, rest = note.text, unexplained(note.text)
    if re.match(words.LINK, text):
        return note.left_out(Omission.LINE)
    if SHORTENED.fullmatch(text):
        raise Unreadable("This list was shortened in print: rolls are missing at its dots.")
    if MANGLED.fullmatch(rest):
        return note.mark(MarkKind.FAULT, SPREADSHEET_DATE)
    if reading.joint in ("-", "/") and DATED.fullmatch(text) and history.last() not in (None, 7):
        return note.doubt(f"is a date, or {SPREADSHEET_DATE}")
    has_pair = reading.in_pairs and not reading.joint and TWO_FACES.search(rest)
    is_a_shooter = _MAY_BE_A_SHOOTER.fullmatch(text) and history.point() is not None
    if MAY_BE_A_ROLL.search(rest) or has_pair or is_a_shooter:
        return note.doubt()
    if _HEADER.fullmatch(text) or not re.search(r"\w", text):
        return note.ignored()
    # "won $20" tells of money, where "won" alone tells of a roll.
    if reports_a_new_roll(f"{text} {money}", history):
        return note.doubt("may stand for a roll that the list does not give.")
    if _DATE_ALONE.fullmatch(text):
        return note.left_out(Omission.DATE)
    if NUMBERED_SHOOTER.fullmatch(text):
        return note.mark(MarkKind.SHOOTER, text.rstrip(": "))
    name = _SHOOTER_ALONE.fullmatch(text)
    if name and is_name(name[1]) and not _is_no_name(name[1]):
        return note.mark(MarkKind.SHOOTER, name[1])
    return note.left_out(Omission.LINE)


def reports_a_new_roll(text: str, history: RollHistory) -> bool:
    """Whether words such as "made the point" say more than the result of the roll before them."""
    repeated = [verdicts for phrase, verdicts in _REPORTS.items() if phrase.search(text)]
    if not repeated or re.search(words.LINK, text):
        return False
    is_a_title = history.last() is None
    return not is_a_title and not any(history.verdict() in verdicts for verdicts in repeated)


def _is_no_name(word: str) -> bool:
    is_a_report = any(phrase.search(word) for phrase in _REPORTS)
    return is_a_report or bool(re.search(r"\d", word) or pattern(rf"{WEEKDAY}\b").match(word))
