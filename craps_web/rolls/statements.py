"""Rolls that a text spells out: "rolled 5 + 6 = 11", "7 (5, 2)", "⚄⚁".

Each is checked against its own total, then rewritten as a pair of die symbols.
"""

import re

from .errors import Fault
from .groups import DIE_SYMBOLS

_FACES = dict(zip("123456", DIE_SYMBOLS, strict=True))
_NUMBER = re.compile(r"\d++")

_A, _B, _TOTAL = (rf"(?P<{name}>\d{{1,3}}+)" for name in ("first", "second", "total"))
_JOINT = r"(?: ?[-+,/&] ?| and | )"
_GAP = r"[\"']?\ ?[:=]?\ ?[\"']?"
_SUMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<!\d)[(\[]?{_A}{_JOINT}{_B}[)\]]?,? ?(?:=>?|\"?(?:total|sum){_GAP}) ?{_TOTAL}",
        rf"(?<![\d,-]){_TOTAL} ?(?:=|[(\[]) ?{_A}{_JOINT}{_B}(?:[)\]]|$)",
        rf"(?<![\d(\[]){_A} ?[-+,/&] ?{_B} ?[(\[]{_TOTAL}[)\]]",
    )
]
_SHOWS = rf"(?:{_GAP}| (?:is|was|shows|rolled)(?: an?)? )"
_NAMED_DICE = re.compile(
    rf"[\"']?\b(?:d(?:ie|ice)?[ _]?1|first die)\b{_SHOWS}{_A}\W{{1,4}}"
    rf"(?:d(?:ie|ice)?[ _]?2|second die)\b{_SHOWS}{_B}"
    rf"(?:\W{{1,4}}(?:total|sum){_SHOWS}{_TOTAL})?",
    re.IGNORECASE,
)
_LONE_DIE = re.compile(
    rf"\b(?:die ?[12]|(?:first|second) die)\b(?:{_SHOWS}|[,;\t])\d", re.IGNORECASE
)
_MAY_HOLD_SUM = re.compile(r"[=(\[sStT]")
_TIGHT_SYMBOLS = re.compile("[⚀-⚅]{2}")
_LOOSE_SYMBOLS = re.compile(r"(?<![⚀-⚅])([⚀-⚅]) ?[-+,/&]? ?([⚀-⚅])(?![⚀-⚅])")

_ROUND_END = re.compile(r"(?<=\]) ?(\d++)? you (?:win|lose)\W{0,3}$", re.IGNORECASE)
_ROUND_POINT = re.compile(r"point ?= ?\d++", re.IGNORECASE)
_ROUND_ROLL = re.compile(r"\[(\d++), ?(\d++)\]")

_ROLLED = re.compile(
    r"\b(?:rolle?d|threw|rolling\.{0,3}|roll(?: \d++)? (?:is|was)|sum of (?:the )?dice is"
    r"|(?:you (?:roll|throw|got)|(?:player(?: \d)?|shooter|computer) (?:rolls|throws))"
    r"(?= an? | \d))"
    r"(?![a-z])"
    r"(?P<said>(?:[ \t:,+=&()\[\]>-]|\d++(?!\w|\.\d|-[a-z])|[⚀-⚅]"
    r"|\b(?:an?|and|for|total|of|sum|is|the|with|plus|equals|hard|easy)\b){0,40}+)(?P<next>\w*+)",
    re.IGNORECASE,
)
# Rules and summaries speak of rolls too.
_NO_REPORT = re.compile(
    r"\b(?:if|must|need|before|until|average|longest)\b[^.!]{0,40}$", re.IGNORECASE
)
_PLURAL = re.compile(r"(?!(?:craps|wins|loses|this)$)[a-z]{2,}(?<!s)s", re.IGNORECASE)
_PROMISES_MORE = re.compile(r"(?:\b(?:an?|and an?|of)|[+=(])\W{0,3}$", re.IGNORECASE)


def pair_symbol(text: str, first: str, second: str, total: str | None = None) -> str:
    """Raises Fault, naming `text`, if the faces are impossible or contradict the total."""
    if first not in _FACES or second not in _FACES:
        raise Fault(text, "is not a pair of dice: a die shows 1 to 6.")
    made = str(int(first) + int(second))
    if total is not None and total.lstrip("0") != made:
        raise Fault(text, f"disagrees with itself: {first} and {second} make {made}.")
    return _FACES[first] + _FACES[second]


def rewrite_sums(text: str) -> str:
    """The text with each pair that is beyond doubt as one token."""
    if not text.isascii():
        text = _TIGHT_SYMBOLS.sub(r"|\g<0>|", text)
        text = _LOOSE_SYMBOLS.sub(r"|\1\2|", text)
    if _MAY_HOLD_SUM.search(text):
        for pattern in _SUMS:
            text = pattern.sub(_as_symbols, text)
    return text


def rewrite_named_dice(text: str) -> str:
    """The same for "Die 1: 2, Die 2: 4"."""
    text = _NAMED_DICE.sub(_as_symbols, text)
    if _LONE_DIE.search(text):
        raise Fault(text, "has a die without its partner.")
    return text


def _as_symbols(found: re.Match[str]) -> str:
    return f"|{pair_symbol(found[0], **found.groupdict())}|"


def transcript_rolls(line: str) -> str | None:
    """The rolls that a program's line reports, or None if it reports none."""
    if end := _ROUND_END.search(line):
        return _printed_round(line, end)
    rolls = [roll for sentence in _ROLLED.finditer(line) if (roll := _sentence(line, sentence))]
    return "|".join(rolls) or None


def _printed_round(line: str, end: re.Match[str]) -> str:
    rolls = _ROUND_POINT.sub("", line[max(line.find("["), 0) : end.start()])
    if last := _ROUND_ROLL.match(rolls, rolls.rfind("[")):
        pair_symbol(line[line.rfind("[") :], last[1], last[2], end[1])
    return _ROUND_ROLL.sub(lambda roll: f"|{pair_symbol(roll[0], roll[1], roll[2])}|", rolls)


def _sentence(line: str, sentence: re.Match[str]) -> str | None:
    said, following = sentence["said"], sentence["next"]
    numbers = _NUMBER.findall(said)
    is_list = len(numbers) > 3 and not re.search(r"[a-z=(]", said)
    if is_list or _NO_REPORT.search(line[max(0, sentence.start() - 50) : sentence.start()]):
        return None
    if symbols := re.findall("[⚀-⚅]", said):
        numbers = [str(DIE_SYMBOLS.index(symbol) + 1) for symbol in symbols] + numbers[-1:]
    # "rolled 5 times" counts something.
    if len(numbers) == 1 and re.search(r"\d $", said) and _PLURAL.fullmatch(following):
        return None
    # "rolled a 3 and a x" has lost a die; "rolled a natural" never named one.
    cut_short = _PROMISES_MORE.search(said) and len(following) < 3
    if len(numbers) < 3 and (
        cut_short or (numbers and said.count("(") > said.count(")") and len(following) < 3)
    ):
        raise Fault(line[sentence.start() :], "reports a roll, but a number in it is missing.")
    if len(numbers) == 1:
        return str(numbers[0])
    if len(numbers) == 2:
        if re.search("total|sum|=", said):
            raise Fault(sentence[0], "has a die without its partner.")
        return pair_symbol(sentence[0], *numbers)
    if len(numbers) == 3:
        total_first = re.match(r"\D*+\d++ ?[(\[=:]|\D*(?:total|sum)", said)
        return pair_symbol(sentence[0], *(numbers[1:] + numbers[:1] if total_first else numbers))
    if numbers:
        raise Fault(
            sentence[0], "has more numbers than one roll. List several rolls without words."
        )
    return None
