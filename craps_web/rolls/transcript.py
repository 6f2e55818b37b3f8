"""The sentences in which programs report a roll."""

import re

from . import codes, words
from .grammar import runs_in
from .marks import Cell, Mark, dice, doubt, fault, left_out, roll
from .runs import NO_PARTNER, RunReader
from .tokens import numbers_in

_VERB = r"""\b(?: rolle?d | threw | rolling\.{0,3} | roll(?:\ \d++)?\ (?:is|was)
    | sum\ of\ (?:the\ )?dice\ is | dice\ (?:show|came\ up|landed\ on)
    | you\ (?:roll|throw|got) | (?:player(?:\ \d)?|shooter|computer)\ (?:rolls|throws)
)(?![a-z]):?\ *+"""


def _slot(name: str) -> str:
    """A number, or something that was meant for one."""
    value = rf"\d(?:\w|\.(?=\d))*+(?:-{words.MONTH}\b)?|[x?](?!\w)|[⚀-⚅]"
    return rf"(?:an?\ )?(?P<{name}>{value})"


_DICE = rf"{_slot('first')}(?:\ ?[-+,/&]\ ?|,?\ (?:and|plus)\ |\ |(?=[⚀-⚅])){_slot('second')}"
_TOTAL, _A_TOTAL = _slot("total"), r"(?:an?\ |the\ )?(?:total|sum)(?:\ of|\ is|\ ?[:=])?\ ?"
_SENTENCES = [
    re.compile(rf"{form}(?![-,\ ]{{1,2}}\d\d?\b(?!:))", re.IGNORECASE | re.VERBOSE)
    for form in (
        # a 3 and a 6 for a total of 9; 3 + 6 = 9; [3, 6] (9)
        rf"""[(\[]?{_DICE}[)\]]?[.,]?\ ?
        (?:[(\[]?(?:for\ |with\ |-\ )?{_A_TOTAL}|=>?\ ?|->\ ?|[(\[]|for\ |equals\ ){_TOTAL}""",
        # 9 (3, 6); a total of 9 with a 3 and a 6
        rf"(?:{_A_TOTAL})?{_TOTAL}\ ?(?:[(\[]|[=:]\ ?|with\ ){_DICE}",
        rf"[(\[]?{_DICE}",
        rf"(?:{_A_TOTAL}|(?:an?\ )?(?:hard|easy)\ )?{_TOTAL}(?!\ {words.COUNTED})",
    )
]
_ROUND = re.compile(r"\[[1-6],[1-6]\](?: point=(\d\d?) (?:\[[1-6],[1-6]\])++)? (\d\d?) you \w++")
_VERBS = re.compile(_VERB, re.IGNORECASE | re.VERBOSE)
#: Rules and summaries speak of rolls too.
_NO_REPORT = words.pattern(r"\b(?:if|must|need|before|until|average|longest)\b[^.!]{0,40}$")
_RECAP = words.pattern(r"\b(?:again|sorry|congrat\w*|and (?:you )?(?:lost|lose|won|win))\b")
_LOST_A_DIE = words.pattern(r"^ ?(?:\+|and an? ?$|and an? (?:for|\W)|for a total|\(\d,)")


def sentences_in(text: str) -> list[re.Match[str]]:
    found = []
    for verb in _VERBS.finditer(text):
        if not _NO_REPORT.search(text, max(0, verb.start() - 50), verb.start()):
            matches = (form.match(text, verb.end()) for form in _SENTENCES)
            found.extend([match for match in matches if match][:1])
    return found


def reading_of(texts: list[str]) -> str:
    """Pairs or totals, if these lines are a transcript."""
    sentences = {text: sentences_in(text) for text in texts}
    reports = [sentence for text in texts for sentence in sentences[text]]
    others = [c for c in runs_in(text for text in texts if not sentences[text]) if c.is_about_rolls]
    has_faces = any(map(gives_faces, reports))
    listed = sum(clause.size for clause in others if clause.size > 1 and not clause.remark)
    # Beside faces, a lone number is a bet that someone typed.
    listed += 0 if has_faces else sum(clause.text.isdecimal() for clause in others)
    if len(reports) < max(1, listed):
        return ""
    return codes.AS_PAIRS if has_faces else codes.AS_TOTALS


def printed_round(text: str) -> bytes | None:
    """A short cut for our own simulator's lines, which are many and all differ."""
    if not (found := _ROUND.fullmatch(text)):
        return None
    rolls = bytes(map(codes.OF_FACES.__getitem__, re.findall(r"(\d),(\d)", text)))
    point, last = found[1] or codes.TOTAL[rolls[0]], found[2]
    agrees = (int(point), int(last)) == (codes.TOTAL[rolls[0]], codes.TOTAL[rolls[-1]])
    return rolls if agrees else None


def gives_faces(sentence: re.Match[str]) -> bool:
    return "first" in sentence.re.groupindex


def read(sentence: re.Match[str], runs: RunReader) -> Mark:
    span, line = Cell(sentence[0], sentence.start()), sentence.string
    slots = sentence.groupdict()
    if not all(re.fullmatch(r"\d++(?:\.0)?|[⚀-⚅]", slot) for slot in slots.values()):
        return fault(span, "reports a roll, but a number in it is missing or damaged.")
    numbers = {name: numbers_in(slot)[0] for name, slot in slots.items()}
    if gives_faces(sentence):
        return dice(span, **numbers)
    total = codes.of_total(numbers["total"])
    if _LOST_A_DIE.search(line[span.end :]):
        return fault(span, NO_PARTNER)
    if not total:
        return fault(span, "is no total from 2 to 12.")
    if runs.style.in_pairs:
        if runs.last_total() == numbers["total"]:
            return left_out(span, "the total of its dice")
        return doubt(span, "is a total among pairs of dice.", "bare totals", total)
    if _RECAP.search(line) and runs.last_total() == numbers["total"]:
        return doubt(span, "may be a new roll, or repeat the one before.", "repeated calls", total)
    return roll(span, total)
