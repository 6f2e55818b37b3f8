"""The reader's vocabulary, and the ways to write one roll.

The word lists are closed: a number next to any other word is put to the player. The string
constants are fragments of verbose regular expressions, to be compiled with `compile_verbose`.
"""

import re
from functools import lru_cache

from ..engine import codes
from .dates import WHEN


def compile_verbose(source: str) -> re.Pattern[str]:
    """Compile a verbose regular expression that ignores case."""
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


def blank_out(regex: re.Pattern[str], text: str) -> str:
    """Replace each match with as many spaces, so that offsets into the text stay valid."""
    return regex.sub(lambda match: " " * len(match[0]), text)


def to_number(digits: str) -> int:
    """Convert at most the first 12 digits, because `int` refuses a very long string."""
    return int(digits[:12])


#: "$25", "-$1,200", "40€", or a signed number too large to be a roll, such as "+150".
MONEY = r"""(?:[-+]?[$£€][-\ ]?\d+(?:,\d{3}\b){0,4}(?:\.\d+)?k? | [-+]?\b\d{1,9}(?:\.\d\d)?[$£€]
    | (?<!\S)[-+](?:1[3-9]|[2-9]\d|\d{3,9})\b(?![-,+]\d))"""
LINK = r"(?:https?://|www\.|youtu\.be/)\S*"
#: A time or a date that is not part of a longer run of numbers.
SEPARATE_TIME_OR_DATE = rf"(?<![\d:])(?<!\d[-/.]){WHEN}"
#: Text that is never a roll: a link, a time, a date, money, "5%", "3-4-5x", "10x odds" or "2nd".
NEVER_A_ROLL = compile_verbose(
    rf"""{LINK} | {SEPARATE_TIME_OR_DATE} | {MONEY}
    | (?<![\d.])\d[\d.]*\ ?% | 3[-/]4[-/]5\ ?x | \b\d+x\ odds | \b\d+(?:st|nd|rd|th)\b"""
)
#: A letter, a digit or a picture of a die. A line without one is only punctuation.
CONTENT = re.compile(r"[\w⚀-⚅]")

#: A word that is followed by a serial number, as in "Shooter 2".
HEADING_WORD = """(?:shooter|hand|game|round|player|session|table|day|night|trip|visit|part|episode
    |seat|video|page|week|version)"""
#: A word that follows a count, as in "8 rolls".
COUNTED_WORD = """(?:(?:roll|throw|seven|shooter|hand|game|round|player|win|hardway|unit|chip
    |dollar)s|tosses|losses|points(?:\\ made)?|passes|people|(?:second|min|minute|hour|hr)s?)"""
#: A word that is followed by one value which is not a roll, as in "Wager: 5".
SETTING_WORD = r"""(?:wager|bet|stake|odds|pass\ line|bankroll|balance|buy[-\ ]?in|profit|tip
    |minimum|maximum|wins|losses|wins\ minus\ losses|difference|sevens|points\ made
    |(?:dice\ )?set|seed|table|episode|srr)"""
#: Words that introduce rolls, in notes or in source code: "Roll 3", "my rolls", "int[] dice".
ROLL_LABEL = rf"""(?:(?:roll|throw|toss|{HEADING_WORD})\ ?\#?\ ?\d+
    | (?:(?:first|next|my|dice|come.?out|string|int|var|let|const)(?:\[\]){{0,2}}[\ _]){{0,2}}
      (?:rolls?|rolled|throws?|toss|tosses|dice|totals|come.?out))"""
#: A craps term. A label that holds one is not a shooter's name. No number is dropped because of it.
CRAPS_TERM = compile_verbose(
    rf"""\b(?:(?!shooter){HEADING_WORD}s?|{COUNTED_WORD}|{SETTING_WORD}s?
    |pass|don'?t|come|field|place[ds]?|die
    |roll(?:ed)?|press(?:ed|ing)?|regress(?:ed)?|buy|bought|lay|laid|horn|hop|hard|any|craps|dice
    |props?|fire|inside|outside|across|line|cross|molly|martingale|strategy|system|method|grip
    |point|made|hits?|win|won|loss|lost|score|record|streak|longest|average|most|best|worst|hot
    |cold|due|missing|numbers?|count|ratio|date|times?|length|limits?|cash|money|net|paid|pays
    |payouts?|amount|totals?|sum|results?|up|down|off|working|notes?|final|winnings|hedge|parlay
    |small|tall|all|world|put|ats|d[pc]|vig|example|summary|last)\b"""
)

#: The faces or the total of each call, keyed by how the call begins.
_CALLS = {
    "yo": "11",
    "snake": "1 1",
    "aces": "1 1",
    "ace": "1 2",
    "box": "6 6",
    "midnight": "6 6",
    "little": "4",
    "fever": "5",
    "big": "7",
    "seven": "7",
    "nina": "9",
}
_NUMBER = r"\d{1,2}(?!\d)"
_JOINT = r"(?:\ ?[-+,/&]\ ?|\ and\ |\ )"
_HARDWAY_TOTAL = "(?:4|6|8|10)"
_PICTURES_AS_DIGITS = {ord(picture): f" {face} " for face, picture in enumerate("⚀⚁⚂⚃⚄⚅", start=1)}

#: Two faces that can only be one roll. Line by line: "2+4=6"; "2-4 (6)"; "6 (2, 4)" or "6 = 2+4";
#: and "⚁⚃".
EXPLICIT_PAIR = rf"""
    (?<!\d)(?<!\d[-,+/]){_NUMBER}{_JOINT}(?!7){_NUMBER}[)\]]?\ ?=>?\ ?{_NUMBER}(?![-+,]\d)
    | (?<![(\[\d]){_NUMBER}\ ?[-+,/&]\ ?(?!7){_NUMBER}\ ?[(\[]{_NUMBER}[)\]]
    | (?<![-,+/\d]){_NUMBER}\ ?
        (?:[(\[]\ ?[1-6]{_JOINT}{_NUMBER}[)\]] | =\ ?{_NUMBER}\ ?[-+,&]\ ?{_NUMBER})
    | [⚀-⚅]{{2}} | [⚀-⚅]\ ?[-+,/&]?\ ?[⚀-⚅](?![⚀-⚅])"""
#: "7 out", "seven-out", "7SO" or "7 (out)".
SEVEN_OUT = r"(?:(?<!\d)7|\bseven(?:ed|s)?)(?:[-\ ]?(?:out|s?o)\b|\ ?\(out\))"
CALL = r"""\b(?:yo(?:[-\ ]?(?:e?leven|11))?|snake[-\ ]?eyes|aces|box\ ?cars|ace[-\ ]deuce
    |midnight|big\ red|little\ joe|nina|fever)\b"""
#: A roll that is written with letters: "7 out", "yo", "hard 8" or "8E".
WORDED_ROLL = rf"""{SEVEN_OUT} | {CALL}
    | \b(?:(?:hard[-\ ]?|easy\ |[he]){_HARDWAY_TOTAL}|{_HARDWAY_TOTAL}[he])\b"""
#: A roll that means the same whether the text's bare numbers are pairs or totals.
EXPLICIT_ROLL = compile_verbose(f"{EXPLICIT_PAIR} | {WORDED_ROLL}")
#: Each of these words could be a roll, but it counts only once the player confirms it.
NUMBER_WORDS = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
#: Words which say that the point was rolled: "made it", "hit his point" or "point made".
POINT_MADE = r"""\b(?:ma[dk]es?|hits?|got|rolled|threw)\ (?:it|(?:the|my|his|her|their)\ point)\b
    | \bpoint\ (?:made|hit)\b | ^\W*(?:made|hit)\W*$"""
FACE_PLURALS = {
    "ones": 1,
    "twos": 2,
    "deuces": 2,
    "threes": 3,
    "treys": 3,
    "fours": 4,
    "fives": 5,
    "sixes": 6,
}
#: "double fours" or "pair of deuces".
DOUBLE = rf"\b(?:double|pair\ of)[-\ ](?P<faces>{'|'.join(FACE_PLURALS)})\b"

#: Up to 40 characters that start with a letter, and hold no digit and no separator.
_NAME = re.compile(r"[^\W\d_][^\d:=,;()#]{0,39}")


def is_name(text: str) -> bool:
    """Return whether the text could be a shooter's name."""
    return bool(_NAME.fullmatch(text)) and not CRAPS_TERM.search(text)


def is_run(text: str) -> bool:
    """Return whether the text has a number or a roll, and no words but those that spell rolls."""
    rest, explicit_rolls = EXPLICIT_ROLL.subn("", text)
    has_words = re.search(r"[^\W\d]", rest.replace(" and ", ""))
    return not has_words and bool(explicit_rolls or re.search(r"[\d⚀-⚅]", rest))


@lru_cache(maxsize=1_000)
def parse_roll(text: str, total_first: bool = False) -> tuple[bytes, str]:
    """Read the text of one roll, such as "8", "3-5", "3+5=8" or "hard 8".

    Returns the roll, which is empty if the text is an impossible roll, and the reason to give the
    player in that case. `total_first` says that the first of three numbers is the total.
    """
    text = text.lower().translate(_PICTURES_AS_DIGITS)
    numeric = next((faces for call, faces in _CALLS.items() if text.startswith(call)), text)
    numbers = [to_number(digits) for digits in re.findall(r"(?<![.\d])\d+", numeric)]
    if len(numbers) == 1:
        face = numbers[0] // 2
        hardway = codes.of_dice(face, face) if "h" in numeric else b""
        return hardway or codes.of_total(numbers[0]), "is not a total from 2 to 12."
    # The total comes first in "6 (2, 4)" and in "6 = 2+4".
    if len(numbers) > 2 and (total_first or re.match(r"\d+ ?[(\[=]", text)):
        numbers.append(numbers.pop(0))
    first, second, *total = numbers
    rolls = codes.of_dice(first, second)
    if rolls and total not in ([], [first + second]):
        return b"", f"disagrees with itself: {first} and {second} make {first + second}."
    return rolls, "is not a pair of dice: a die shows 1 to 6."
