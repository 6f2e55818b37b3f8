"""Other ways to say the same sentence. Each is certain: what is only likely is a hint."""

import re
from collections.abc import Callable, Collection

from ..engine.placing import GROUPS

_Usual = str | Callable[[re.Match[str]], str]

AMOUNT = r"(?:\$ ?[0-9](?:[0-9,]{0,20}[0-9])?|[0-9.]{1,20} (?:proper )?units?\b)"
_STAKE = f"{AMOUNT}(?: each)?"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_DIGIT = "|".join(_SMALL.split()[1:10])
_TO_99 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_DIGIT}))?|{_SMALL.replace(' ', '|')})\b"
_TO_9999 = rf"(?:(?:a|{_TO_99}) hundred\b(?:(?: and)? {_TO_99})?|{_TO_99})"
_IN_WORDS = rf"(?:(?:a|{_TO_9999}) thousand\b(?: {_TO_9999})?|{_TO_9999})"
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NICKNAMES = {"yo": 11, "aces": 2, "snake eyes": 2, "ace deuce": 3, "boxcars": 12, "midnight": 12}
# "After the first point" could mean once it is set.
_COUNT = r"([0-9]+) (hit|point(?=s? made))s?(?: made)?\b"
# After a kind of bet, a bare number would be taken for one more of that kind.
_ENDS_LIST = r"\b(?!(?:, ?| and | or |, and |, or )[0-9])"
_EACH_WIN = r"(?:(?:after|on|with) (?:each|every) (?:hit|win)|(?:each|every) time it (?:hits|wins))"
_SPOT = r"(?:don't|pass|come|field|hard|horn|world|any|prop|[0-9]+)\b"
_TEST = r"(?:point is (?:on|off|not|[0-9])|it is|last roll is|(?:shooter )?profit|hits|bets on)"
_OPPOSITE = {"under": "at least", "at least": "under", "over": "at most", "at most": "over"}
_COMPARED = rf"((?:shooter )?profit|hits|rolls|points) ({'|'.join(_OPPOSITE)}) (\S+(?: units?)?)"


def _in_digits(match: re.Match[str]) -> str:
    thousands = rest = 0
    for word in re.split("[- ]", match[0]):
        if word == "thousand":
            thousands, rest = rest or 1, 0
        else:
            rest = 100 * (rest or 1) if word == "hundred" else rest + _VALUES.get(word, 0)
    return str(1_000 * thousands + rest)


def _on_each(match: re.Match[str]) -> str:
    """A group's dollars are its total, so for “each” it is spelt out."""
    group = rf"(?<!on )(?<!of )(?<!press )\b(?=(?:{'|'.join(GROUPS)})\b)"
    said = re.sub(r" each(?: of)?\b", "", re.sub(group, "on ", match[0]))
    return re.sub("|".join(GROUPS), lambda name: str(GROUPS[name[0]])[1:-1], said)


def _compiled(spellings: dict[str, _Usual]) -> list[tuple[re.Pattern[str], _Usual]]:
    return [(re.compile(other), usual) for other, usual in spellings.items()]


#: No counter's name gets in their way.
_TYPING_RULES = _compiled(
    {
        "[’‘`\u02bc\xb4\u2032]": "'",
        "[−–\u2011]": "-",
        r"\b(don'?t|any|horn)_(?=pass|come|seven|craps|high)": r"\1 ",
        r"\b(place|buy|lay|big|hard|prop|high|hop|come):(?=[0-9])": r"\1 ",
        r"\bdont\b": "don't",
        " ?& ?|(?<=\\bc)_and_(?=e\\b)": " and ",
        r"\b(seven|7)[- ]?out\b": "seven-out",
        r"\bany 7\b": "any seven",
        r"\bpass line\b": "pass",
        r"\bthe\b": "",
        r"\bon +((?:don't )?(?:pass|come)) odds\b": r"odds on \1",
        r"\bdouble odds\b": "2x odds",
        r"\bfull odds\b": "max odds",
        r"^(?:place|put) (?=[$0-9])|^(?:take|lay) (?=(?:[$0-9.]|max|nothing)\S* odds\b)": "bet ",
    }
)
#: In order. Each gives way where it would take in a word that the text declares as a counter.
_WORDING_RULES = _compiled(
    {
        rf"(?<!any )(?!seven-out)\b{_IN_WORDS}": _in_digits,
        rf"\b({'|'.join(_ORDINALS)}) (?=hit|point)": lambda m: f"{_ORDINALS.index(m[1]) + 1} ",
        r"\b(?:a )?half (?:a )?unit\b": "0.5 units",
        r"\ba (?=(?:unit|dollar|hit|point made)\b)": "1 ",
        r"\ban? (?=\$|(?:[0-9]|hard ).*:)|\bmy (?=profit|[0-9]|pass|don't|come|odds)|\+(?=\$)": "",
        r"(?<![\w$,.])([0-9][0-9,.]{0,20})(?: dollars?\b| bucks\b|\$(?![ 0-9]*[0-9]))": r"$\1",
        r"\b(single|triple) odds\b": lambda m: f"{1 if m[1] == 'single' else 3}x odds",
        r"(?<=[0-9]) times odds\b": "x odds",
        r"\bmaximum odds\b": "max odds",
        r"\bodds behind\b(?= (?:don't|pass|come|line))": "odds on",
        r"(?:, with|,? (?:and |then )?(?:take|lay|plus)) (?=\S+ odds$)": " with ",
        r"\bon line\b": "on pass",
        r"\bin field\b": "on field",
        r"(?:(?<=pass)|(?<=come)|(?<=field)) bet\b(?!s| ?\$)": "",
        rf"\b(?:all )?hard ?ways{_ENDS_LIST}": "hard 4, 6, 8, 10",
        rf"\b({'|'.join(_NICKNAMES)}){_ENDS_LIST}": lambda m: f"prop {_NICKNAMES[m[1]]}",
        # Tests.
        r" ?(?:\bis )?(?:<=|≤)": " at most ",
        r" ?(?:\bis )?(?:>=|≥)": " at least ",
        r" ?(?:<(?=[- $0-9])|\b(?:less than|fewer than|below)\b) ?": " under ",
        r" ?(?:>(?=[- $0-9])|\b(?:more than|greater than|above)\b) ?": " over ",
        r"\bis (?=(?:under|over|at least|at most)\b)": "",
        r"\blast roll (?:was|is)(?: an?(?= [0-9]))?\b": "last roll is",
        r"\bisn't\b": "is not",
        r"\bis (?:not )?[0-9]+(?:(?:,|,? (?:or|nor|and)) ?[0-9]+){1,60}": lambda m: re.sub(
            r",? (?:or|nor|and)", ",", m[0]
        ),
        r"\bunless (it|point|last roll) is (?!not|.{0,200} (?:and|or) )": r"while \1 is not ",
        rf"^(bet (?:(?! while ).){{1,200}}?),? unless {_COMPARED}$": lambda m: (
            f"{m[1]} while {m[2]} {_OPPOSITE[m[3]]} {m[4]}"
        ),
        r"(?<=[0-9a-z]),? except (?:for |on )?point$": " while it is not point",
        rf" (?:only )?(?:if|when|whenever|as long as) (?={_TEST})": " while ",
        r"\bworking (?:on|for) come[- ]?out(?: rolls?)?\b": "working",
        r"(?<!off) on come[- ]?out(?: rolls?)?$": " while point is off",
        r",? (?:on )?(?:each|every) roll$": "",
        r",? (?:and )?(?:then )?(?:take|pull) (?:them|it|both) down after\b": " until",
        rf",? (?:until|for) {_COUNT}(?=$| while )": r" while \2s under \1",
        rf",? after {_COUNT}": r" while \2s at least \1",
        r"^(?!.* or )(.{1,200}? while .{1,200}?) while ": r"\1 and ",
        # Sentences.
        r"^if (?=.*:)": "when ",
        r"\bpoint is established\b": "point is set",
        r"\bis rolled\b(?=.*:)": "rolls",
        rf"^(?:place |put |take (?=\S+ odds))?(?={AMOUNT}|(?:[0-9.]+x|max) odds)": "bet ",
        rf"^(?:bet|place|put) ((?:(?! on )[^$]){{1,200}}?) for ({_STAKE})": r"bet \2 on \1",
        rf"^(buy|lay) ([0-9][^$]{{0,200}}?) for ({_STAKE})": r"bet \3 on \1 \2",
        rf"^(buy|lay) ({_STAKE}) on (?=[0-9])": r"bet \2 on \1 ",
        rf"^(bet {AMOUNT}) (?={_SPOT})": r"\1 on ",
        r"^(?:take|pull) (?!down)(.{1,200}?) down\b(?! to\b)": r"take down \1",
        r"^(?:pull down|remove) ": "take down ",
        r"^take down ((?:don't )?(?:pass|come)) odds\b": r"take down odds on \1",
        rf"^(press .{{1,200}}?),? {_EACH_WIN}\b": r"\1",
        r"^full(?:y|-| )? ?press ((?:(?! up to ).){1,200})": r"press \1 fully",
        rf"^(press (?:(?! by | to ).){{1,200}}?)(?<! by)(?<! to) (?={AMOUNT})": r"\1 by ",
        r"^(?:bet|press) .{1,200}? each\b(?! (?:hit|win|loss|time|roll|shooter|point)).*": _on_each,
    }
)


def plain(sentence: str) -> str:
    """The sentence in lower case and plain type, without its full stop."""
    sentence = " ".join(sentence.lower().split()).removesuffix(".")
    for other, usual in _TYPING_RULES:
        sentence = other.sub(usual, sentence)
    return sentence.strip()


def standardize(sentence: str, counters: Collection[str]) -> str:
    """`sentence` is plain."""
    sentence = " ".join(sentence.split())
    for other, usual in _WORDING_RULES:

        def respelt(match: re.Match[str], usual: _Usual = usual) -> str:
            if any(word in counters for word in re.findall(r"\w+", match[0])):
                return match[0]
            return match.expand(usual) if isinstance(usual, str) else usual(match)

        sentence = other.sub(respelt, sentence)
    return " ".join(sentence.split())
