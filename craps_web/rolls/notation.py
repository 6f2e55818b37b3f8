"""The ways to write one roll that mean the same under any reading."""

import re
from functools import lru_cache

from ..engine import codes
from .words import pattern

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
