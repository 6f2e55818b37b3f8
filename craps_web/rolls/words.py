"""The reader's closed lists, and the ways to write one roll. Any other word makes a question."""

import re
from functools import lru_cache

from ..engine import codes
from .dates import WHEN


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


def blanked(regex: re.Pattern[str], text: str) -> str:
    """With spaces for what the regex finds, so that places hold."""
    return regex.sub(lambda found: " " * len(found[0]), text)


MONEY = r"""(?:[-+]?[$£€][-\ ]?\d+(?:,\d{3}\b){0,4}(?:\.\d+)?k? | [-+]?\b\d{1,9}(?:\.\d\d)?[$£€]
    | (?<!\S)[-+](?:1[3-9]|[2-9]\d|\d{3,9})\b(?![-,+]\d))"""
LINK = r"(?:https?://|www\.|youtu\.be/)\S*"
#: No roll, wherever it stands.
ASIDE = pattern(
    rf"""{LINK} | (?<![\d:])(?<!\d[-/.]){WHEN} | {MONEY}
    | (?<![\d.])\d[\d.]*\ ?% | 3[-/]4[-/]5\ ?x | \b\d+x\ odds | \b\d+(?:st|nd|rd|th)\b"""
)

#: A number after one of these counts them off: "Shooter 2".
HEADING = """(?:shooter|hand|game|round|player|session|table|day|night|trip|visit|part|episode
    |seat|video|page|week|version)"""
#: A number before one of these says how many.
COUNTED = """(?:(?:roll|throw|seven|shooter|hand|game|round|player|win|hardway|unit|chip|dollar)s
    |tosses|losses|points(?:\\ made)?|passes|people|(?:second|min|minute|hour|hr)s?)"""
#: One value after one of these is no roll: "Wager: 5".
SETTING = r"""(?:wager|bet|stake|odds|pass\ line|bankroll|balance|buy[-\ ]?in|profit|tip|minimum
    |maximum|wins|losses|wins\ minus\ losses|difference|sevens|points\ made|(?:dice\ )?set|seed
    |table|episode|srr)"""
#: These introduce rolls, in notes or in a program.
ROLL_LABEL = rf"""(?:(?:roll|throw|toss|{HEADING})\ ?\#?\ ?\d+
    | (?:(?:first|next|my|dice|come.?out|string|int|var|let|const)(?:\[\]){{0,2}}[\ _]){{0,2}}
      (?:rolls?|rolled|throws?|toss|tosses|dice|totals|come.?out))"""
#: The talk of the game. It removes no number: it only keeps a label from being taken for a name.
TERM = pattern(
    rf"""\b(?:(?!shooter){HEADING}s?|{COUNTED}|{SETTING}s?|pass|don'?t|come|field|place[ds]?|die
    |roll(?:ed)?|press(?:ed|ing)?|regress(?:ed)?|buy|bought|lay|laid|horn|hop|hard|any|craps|dice
    |props?|fire|inside|outside|across|line|cross|molly|martingale|strategy|system|method|grip
    |point|made|hits?|win|won|loss|lost|score|record|streak|longest|average|most|best|worst|hot
    |cold|due|missing|numbers?|count|ratio|date|times?|length|limits?|cash|money|net|paid|pays
    |payouts?|amount|totals?|sum|results?|up|down|off|working|notes?|final|winnings|hedge|parlay
    |small|tall|all|world|put|ats|d[pc]|vig|example|summary|last)\b"""
)

#: Each dealer's call, by its faces or its total.
_CALLS = {"yo": "11", "snake": "1 1", "aces": "1 1", "ace": "1 2", "box": "6 6", "midnight": "6 6"}
_CALLS |= {"little": "4", "fever": "5", "big": "7", "seven": "7", "nina": "9"}
_N, _JOINT, _EVEN = r"\d{1,2}(?!\d)", r"(?:\ ?[-+,/&]\ ?|\ and\ |\ )", "(?:4|6|8|10)"

#: Two faces with their total, or as pictures.
STATED = rf"""(?<!\d)(?<!\d[-,+/]){_N}{_JOINT}(?!7){_N}[)\]]?\ ?=>?\ ?{_N}(?![-+,]\d)
    | (?<![(\[\d]){_N}\ ?[-+,/&]\ ?(?!7){_N}\ ?[(\[]{_N}[)\]]
    | (?<![-,+/\d]){_N}\ ?(?:[(\[]\ ?[1-6]{_JOINT}{_N}[)\]] | =\ ?{_N}\ ?[-+,&]\ ?{_N})
    | [⚀-⚅]{{2}} | [⚀-⚅]\ ?[-+,/&]?\ ?[⚀-⚅](?![⚀-⚅])"""
SEVEN_OUT = r"(?:(?<!\d)7|\bseven(?:ed|s)?)(?:[-\ ]?(?:out|s?o)\b|\ ?\(out\))"
CALL = r"""\b(?:yo(?:[-\ ]?(?:e?leven|11))?|snake[-\ ]?eyes|aces|box\ ?cars|ace[-\ ]deuce
    |midnight|big\ red|little\ joe|nina|fever)\b"""
WORDED = rf"{SEVEN_OUT} | {CALL} | \b(?:(?:hard[-\ ]?|easy\ |[he]){_EVEN}|{_EVEN}[he])\b"
SPELLED_OUT = pattern(f"{STATED} | {WORDED}")
#: Each of these could be a roll, and is never taken for one unseen.
NUMBER_WORDS = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
#: A roll that is given in words alone: the point, whatever it is, or two faces of one kind.
POINT_MADE = r"""\b(?:ma[dk]es?|hits?|got|rolled|threw)\ (?:it|(?:the|my|his|her|their)\ point)\b
    | \bpoint\ (?:made|hit)\b | ^\W*(?:made|hit)\W*$"""
FACE_PLURALS = {"ones": 1, "twos": 2, "deuces": 2, "threes": 3, "treys": 3, "fours": 4}
FACE_PLURALS |= {"fives": 5, "sixes": 6}
DOUBLE = rf"\b(?:double|pair\ of)[-\ ](?P<faces>{'|'.join(FACE_PLURALS)})\b"


def is_name(text: str) -> bool:
    """It holds no number and no term of the game."""
    return bool(re.fullmatch(r"[^\W\d_][^\d:=,;()#]{0,39}", text)) and not TERM.search(text)


def is_run(text: str) -> bool:
    """It has no words but those of rolls."""
    rest, count = SPELLED_OUT.subn("", text)
    has_words = re.search(r"[^\W\d]", rest.replace(" and ", ""))
    return not has_words and bool(count or re.search(r"[\d⚀-⚅]", rest))


@lru_cache(maxsize=1_000)
def read_one(said: str, total_first: bool = False) -> tuple[bytes, str]:
    """The roll, or why there is none."""
    said = said.lower().translate({ord("⚀") + at: f" {at + 1} " for at in range(6)})
    call = next((faces for name, faces in _CALLS.items() if said.startswith(name)), said)
    numbers = [int(digits[:12]) for digits in re.findall(r"(?<![.\d])\d+", call)]
    if len(numbers) == 1:
        hard = codes.of_dice(numbers[0] // 2, numbers[0] // 2) if "h" in call else b""
        return hard or codes.of_total(numbers[0]), "is no total from 2 to 12."
    if numbers[2:] and (total_first or re.match(r"\d+ ?[(\[=]", said)):
        numbers.append(numbers.pop(0))
    first, second, *total = numbers
    if (rolls := codes.of_dice(first, second)) and total not in ([], [first + second]):
        return b"", f"disagrees with itself: {first} and {second} make {first + second}."
    return rolls, "is not a pair of dice: a die shows 1 to 6."
