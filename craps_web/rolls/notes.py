"""Lines that hold no run of rolls. Such a line is left out, unless part of it could be a roll."""

import re

from ..engine.line import Verdict
from . import words
from .dates import DASHED_DATE, DATE, DATE_WITHOUT_YEAR, MONTH, MONTH_OR_NAME, WEEKDAY, YEAR
from .errors import Unreadable
from .history import RollHistory
from .left_out import Omission
from .marks import MarkKind, Span, TextMark
from .reading import TWO_FACES, Reading
from .words import NUMBER_WORDS, blank_out, compile_verbose, is_name

#: A count such as "8 rolls". "7 wins" may be a roll and its result, so it is taken for a count only
#: if the losses are counted beside it.
_COUNT = rf"""(?!(?:[2-9]|1[0-2])\ (?:wins|passes)(?!\W+\d+\ losses))\d+\ {words.COUNTED_WORD}
    | (?<=losses,\ )\d+\ wins | 1\ (?:roll|seven|point|win)"""
_CLAUSE_START = r"(?:^|(?<=[,;:(|])|(?<=\ -)|(?<=\s\s))\ ?"
_CLAUSE_END = r"(?=\ ?(?:$|[;:()|\#]|\s\s|-\ |[,.!](?!\d)))"
#: "Die 1, Die 2" or "d1 d2".
_DIE_NAMES = r"d(?:ie)?\ ?1\W+d(?:ie)?\ ?2"
#: A whole clause whose numbers are not rolls: "Shooter 2", "roll #3", a count, a year, a date,
#: "3)", the header "[,1] [,2]" of a matrix in R, or the names of the dice.
_HEADING_CLAUSE = compile_verbose(
    rf"""{_CLAUSE_START}(?:{words.HEADING_WORD}\ ?\#?\d+ | roll\ ?\#\d+
    | {_COUNT} | {YEAR} | {DASHED_DATE} | {DATE_WITHOUT_YEAR}
    | ^\d+\) | \[,1\].* | {_DIE_NAMES}){_CLAUSE_END}"""
)
#: The one-line header of a list, which names what the lines hold.
_HEADER = compile_verbose(rf"\W*+(?:dice|pairs?|faces|rolls?|totals?|sums?|{_DIE_NAMES})\W*")
#: "#N/A", "#REF!" or "#DIV/0!".
SPREADSHEET_ERROR = r"\#(?:N/A|[A-Z]{3,5}(?:/0)?[!?])"
#: Anything that could stand for a roll, such as "8", "nine", "yo", "rolled a 20", "34 52" or "x".
MAY_BE_A_ROLL = compile_verbose(
    rf"""(?<!\d)(?<!\d\.)0?(?:1[0-2]|[1-9])(?!\d) | [⚀-⚅]
    | \b(?:{NUMBER_WORDS}|pso|crapped|sevened)\b
    | {words.WORDED_ROLL} | {SPREADSHEET_ERROR} | \brolled\W+(?:an?\ )?\d
    | [1-6]{{2}}\W+[1-6]{{2}}\b | ^\W*(?:out|so|x|\?)\W*$"""
)
#: "May 6" may be a date, or a shooter and her roll.
_MONTH_OR_SHOOTER = compile_verbose(rf"{MONTH_OR_NAME}\ \d\d?")
#: "Mike", "Mary Ann:" or "Shooter: Sue".
_SHOOTER_ALONE = re.compile(r"(?:Shooter: )?([A-Z][\w'.]*(?: [A-Z][\w'.]*)?):?")
NUMBERED_SHOOTER = compile_verbose(r"shooter\ ?\#?\ ?\d{1,6}:?")
_DATE_ALONE = compile_verbose(rf"(?:{WEEKDAY}\W+)?(?:{DATE}|{DASHED_DATE}|{DATE_WITHOUT_YEAR})\W*")
#: A list that NumPy or R cut short when printing it, such as "[6 8 ... 5 7]".
TRUNCATED_PRINTOUT = compile_verbose(
    r"[^a-z]*\d[\s,\]]+(?:\.{3}|…)[\s,\[]+\d[^a-z]*|\.{3},?|.*max\.print.*"
)

# A spreadsheet turns the pair "2-4" into a date: "4-Feb", or with a year, "2/4/2026".
PAIR_AS_SHORT_DATE = compile_verbose(rf"(?:.*\W)?(?:[1-6]-{MONTH}|{MONTH}-0?[1-6])\b.*")
PAIR_AS_FULL_DATE = compile_verbose(
    rf"{YEAR}-0[1-6]-0[1-6] | 0?[1-6][-/.]0?[1-6][-/.](?:20)?[1-9]\d"
)
SPREADSHEET_DATE = "is what a spreadsheet makes of a pair such as 2-4. Format the cells as text."

_WINS = {verdict for verdict in Verdict if verdict.won}
_LOSSES = {verdict for verdict in Verdict if verdict.lost}
#: Phrases that report a roll without giving its number. If the previous roll had one of the listed
#: verdicts, the phrase only describes that roll.
_ROLL_REPORTS = {
    compile_verbose(words.POINT_MADE): {Verdict.POINT_MADE},
    compile_verbose(r"\bwinners?\b | ^\W*(?:\w+\W+){0,2}(?:wins?|won)\W*$"): _WINS,
    compile_verbose(
        r"\b(?:loser|line\ away)\b | ^\W*(?:\w+\W+){0,2}(?:los[et]s?|loss)\W*$"
    ): _LOSSES,
    compile_verbose(r"\bnaturals?\b"): {Verdict.NATURAL},
    compile_verbose(r"\bcraps?\ out\b | (?:^\W*|\b(?:any|rolled|threw)\ )craps\W*$"): {
        Verdict.CRAPS
    },
    compile_verbose(
        rf"{words.DOUBLE} | ^\W*(?:again|same|ditto|repeat|doubles|hard\ ?way)\W*$"
    ): set(),
    compile_verbose(r"\bsame\ again\b | \bscratch\b | \bno\ roll\b | \bcocked\b"): set(),
}


def blank_non_rolls(text: str) -> str:
    """Return the text with spaces in place of its headings, dates, counts, money and links."""
    return blank_out(_HEADING_CLAUSE, blank_out(words.NEVER_A_ROLL, text))


def read_note(note: Span, money: str, reading: Reading, history: RollHistory) -> TextMark:
    """Return the mark for a line that has no run. `money` is the amount cut off its end, if any.

    Raises Unreadable if the line shows that rolls are missing from the list.
    """
    text = note.text
    if re.match(words.LINK, text):
        return note.left_out(Omission.LINE)
    if TRUNCATED_PRINTOUT.fullmatch(text):
        raise Unreadable("This list was shortened when it was printed. Rolls are missing at “...”.")

    rest = blank_non_rolls(text)
    if PAIR_AS_SHORT_DATE.fullmatch(rest):
        return note.fault(SPREADSHEET_DATE)
    may_be_a_pair = reading.joint in ("-", "/") and PAIR_AS_FULL_DATE.fullmatch(text)
    # A real date is unlikely in the middle of a hand.
    if may_be_a_pair and history.last_total() not in (None, 7):
        return note.doubt(f"is a date, or {SPREADSHEET_DATE}")
    has_two_faces = reading.in_pairs and not reading.joint and TWO_FACES.search(rest)
    may_be_a_shooter = _MONTH_OR_SHOOTER.fullmatch(text) and history.point() is not None
    if MAY_BE_A_ROLL.search(rest) or has_two_faces or may_be_a_shooter:
        return note.doubt()

    if _HEADER.fullmatch(text) or not re.search(r"\w", text):
        return note.ignored()
    # The money is put back because "won $20" is about money, while "won" alone reports a roll.
    if reports_a_new_roll(f"{text} {money}", history):
        return note.doubt("may stand for a roll that the list does not give.")
    if _DATE_ALONE.fullmatch(text):
        return note.left_out(Omission.DATE)
    if NUMBERED_SHOOTER.fullmatch(text):
        return note.mark(MarkKind.SHOOTER, text.rstrip(": "))
    shooter = _SHOOTER_ALONE.fullmatch(text)
    if shooter and _is_name_by_itself(shooter[1]):
        return note.mark(MarkKind.SHOOTER, shooter[1])
    return note.left_out(Omission.LINE)


def reports_a_new_roll(text: str, history: RollHistory) -> bool:
    """Return whether words such as "made the point" report a roll that the list has not given."""
    matching = [verdicts for phrase, verdicts in _ROLL_REPORTS.items() if phrase.search(text)]
    if not matching or re.search(words.LINK, text):
        return False
    is_a_title = history.last_total() is None
    return not is_a_title and not any(history.last_verdict() in verdicts for verdicts in matching)


def _is_name_by_itself(text: str) -> bool:
    """Return whether text that is alone on a line is a name, unlike "Winner" or "Friday"."""
    is_a_report = any(phrase.search(text) for phrase in _ROLL_REPORTS)
    return is_name(text) and not is_a_report and not compile_verbose(rf"{WEEKDAY}\b").match(text)
