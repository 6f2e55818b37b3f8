"""Rewrite the many ways to say a sentence into the one wording that the grammar accepts.

A rule belongs here only if its meaning is certain. A stored strategy may rely on any rule, so a
wording that turns out to have two meanings keeps its rule, and is added to ambiguities.py.
"""

import re
from collections.abc import Callable, Collection
from functools import partial

from ..engine.placing import GROUPS
from . import commas
from .rewriting import RewrittenLine

#: The second argument of re.sub.
Replacement = str | Callable[[re.Match[str]], str]
_Rules = list[tuple[re.Pattern[str], Replacement]]

#: "$1,000", "2 units" or "1.5 proper units".
_AMOUNT = r"(?:\$ ?[0-9](?:[0-9,]{0,20}[0-9])?|[0-9.]{1,20} (?:proper )?units?\b)"
_STAKE = f"{_AMOUNT}(?: each)?"

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = {word: value for value, word in enumerate(_BELOW_TWENTY.split())}
_WORD_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_ONES_PATTERN = "|".join(_BELOW_TWENTY.split()[1:10])
_TENS_PATTERN = "|".join(_TENS.split())
_BELOW_TWENTY_PATTERN = "|".join(_BELOW_TWENTY.split())
#: "six" or "twenty-four".
_TO_99 = rf"(?:(?:{_TENS_PATTERN})(?:[- ](?:{_ONES_PATTERN}))?|{_BELOW_TWENTY_PATTERN})\b"
#: "a hundred and ten" or "twenty-five hundred".
_TO_9999 = rf"(?:(?:a|{_TO_99}) hundred\b(?:(?: and)? {_TO_99})?|{_TO_99})"
#: "two thousand five hundred".
NUMBER_IN_WORDS = rf"(?:(?:a|{_TO_9999}) thousand\b(?: {_TO_9999})?|{_TO_9999})"
ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NICKNAMES = {"yo": 11, "aces": 2, "snake eyes": 2, "ace deuce": 3, "boxcars": 12, "midnight": 12}
#: "2 hits" or "1 point made". Without "made", "after 1 point" could mean once a point is set.
_HITS_OR_POINTS = r"([0-9]+) (hit|point(?=s? made))s?(?: made)?\b"
#: If "hardways, 6" were rewritten to "hard 4, 6, 8, 10, 6", the last 6 would become a hardway too.
_NO_NUMBER_FOLLOWS = r"\b(?!(?:, ?| and | or |, and |, or )[0-9])"
#: "after each hit" or "every time it wins".
_EACH_WIN = r"(?:(?:after|on|with) (?:each|every) (?:hit|win)|(?:each|every) time it (?:hits|wins))"
_BET_START = r"(?:bet |place |put |\$)"
_SPOT_START = r"(?:don't|pass|come|field|hard|horn|world|any|prop|[0-9]+)\b"
_CONDITION_START = (
    r"(?:point is (?:on|off|not|[0-9])|it is|last roll is|(?:shooter )?profit|hits|bets on)"
)
_OPPOSITE = {"under": "at least", "at least": "under", "over": "at most", "at most": "over"}
#: "profit over $50", with groups for the number, the operator and the bound.
_COMPARISON = rf"((?:shooter )?profit|hits|rolls|points) ({'|'.join(_OPPOSITE)}) (\S+(?: units?)?)"


def number_from_words(words: str) -> int:
    """Return the value of a number such as "twenty-four", "24", "a" or "second"."""
    if words.isdigit():
        return int(words)
    if words == "a":
        return 1
    if words in ORDINALS:
        return ORDINALS.index(words) + 1
    thousands = 0
    rest = 0
    for word in re.split("[- ]", words):
        if word == "thousand":
            thousands = rest or 1
            rest = 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            # The words "a" and "and" add nothing.
            rest += _WORD_VALUES.get(word, 0)
    return 1_000 * thousands + rest


def _remove_each(match: re.Match[str]) -> str:
    """Remove "each" from a sentence, and replace any group with its numbers.

    Dollars on a group are its total, so "$22 each inside" must become "$22 on 5, 6, 8, 9".
    """
    bet, _, conditions = match[0].partition(" while ")
    if re.search(r" each\b", bet):
        groups = "|".join(GROUPS)
        before_group_without_on = rf"(?<!on )(?<!of )(?<!press )\b(?=(?:{groups})\b)"
        bet = re.sub(before_group_without_on, "on ", bet)
        bet = re.sub(groups, lambda group: ", ".join(map(str, GROUPS[group[0]])), bet)
    sentence = f"{bet} while {conditions}" if conditions else bet
    return re.sub(r" each(?: of)?\b", "", sentence)


def _compile(rules: dict[str, Replacement]) -> _Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules.items()]


_SPACING_RULES = _compile({r"\s{2,}|[^\S ]": " ", "^ | $": ""})
#: These rules apply to every sentence, in order, before the counters' names are known.
_TYPING_RULES = _compile(
    {
        r"\.$": "",
        # Other apostrophes and dashes.
        "[’‘`\u02bc\xb4\u2032]": "'",
        "[−–\u2011]": "-",
        # The engine's names for spots: "dont_pass" -> "don't pass", "hard:8" -> "hard 8".
        r"\b(don'?t|any|horn)_(?=pass|come|seven|craps|high)": r"\1 ",
        r"\b(place|buy|lay|big|hard|prop|high|hop|come):(?=[0-9])": r"\1 ",
        r"\bdont\b": "don't",
        # "c&e" -> "c and e"
        " ?& ?|(?<=\\bc)_and_(?=e\\b)": " and ",
        r"\b(seven|7)[- ]?out\b": "seven-out",
        r"\bany 7\b": "any seven",
        r"\bpass line\b": "pass",
        r"\bthe\b": "",
    }
)
#: These rules come next. They too apply whatever the counters are called.
_BET_RULES = _compile(
    {
        # "on pass odds" -> "odds on pass"
        r"\bon +((?:don't )?(?:pass|come)) odds\b": r"odds on \1",
        r"\bdouble odds\b": "2x odds",
        r"\bfull odds\b": "max odds",
        # "place $12 ..." -> "bet $12 ...", "take 2x odds ..." -> "bet 2x odds ..."
        r"^(?:place|put) (?=[$0-9])|^(?:take|lay) (?=(?:[$0-9.]|max|nothing)\S* odds\b)": "bet ",
    }
)
#: These rules apply in order, and later rules rely on earlier ones. A match is left alone if it
#: includes the name of a counter. Limits such as {1,200} keep the matching fast on long lines.
_WORDING_RULES = _compile(
    {
        # "twenty-four" -> "24", except in "any seven" and "seven-out".
        rf"(?<!any )(?!seven-out)\b{NUMBER_IN_WORDS}": lambda m: str(number_from_words(m[0])),
        # "second hit" -> "2 hit"
        rf"\b({'|'.join(ORDINALS)}) (?=hit|point)": lambda m: f"{number_from_words(m[1])} ",
        r"\b(?:a )?half (?:a )?unit\b": "0.5 units",
        r"\ba (?=(?:unit|dollar|hit|point made)\b)": "1 ",
        # Filler is dropped: "a $10" -> "$10", "my profit" -> "profit", "+$50" -> "$50".
        r"\ban? (?=\$|(?:[0-9]|hard ).*:)|\bmy (?=profit|[0-9]|pass|don't|come|odds)|\+(?=\$)": "",
        # "10 dollars", "10 bucks" and "10$" -> "$10"
        r"(?<![\w$,.])([0-9][0-9,.]{0,20})(?: dollars?\b| bucks\b|\$(?![ 0-9]*[0-9]))": r"$\1",
        r"\b(single|triple) odds\b": lambda m: f"{1 if m[1] == 'single' else 3}x odds",
        r"(?<=[0-9]) times odds\b": "x odds",
        r"\bmaximum odds\b": "max odds",
        r"\bodds behind\b(?= (?:don't|pass|come|line))": "odds on",
        # "... and take 2x odds" -> "... with 2x odds"
        r"(?:, with|,? (?:and |then )?(?:take|lay|plus)) (?=\S+ odds$)": " with ",
        r"\bon line\b": "on pass",
        r"\bin field\b": "on field",
        # "field bet" -> "field"
        r"(?:(?<=pass)|(?<=come)|(?<=field)) bet\b(?!s| ?\$)": "",
        rf"\b(?:all )?hard ?ways{_NO_NUMBER_FOLLOWS}": "hard 4, 6, 8, 10",
        # "yo" -> "prop 11"
        rf"\b({'|'.join(_NICKNAMES)}){_NO_NUMBER_FOLLOWS}": lambda m: f"prop {_NICKNAMES[m[1]]}",
        # Comparisons: "is <=" -> "at most", "is less than" -> "under", and so on.
        r" ?(?:\bis )?(?:<=|≤)": " at most ",
        r" ?(?:\bis )?(?:>=|≥)": " at least ",
        r" ?(?:<(?=[- $0-9])|\b(?:less than|fewer than|below)\b) ?": " under ",
        r" ?(?:>(?=[- $0-9])|\b(?:more than|greater than|above)\b) ?": " over ",
        r"\bis (?=(?:under|over|at least|at most)\b)": "",
        # "last roll was a 7" -> "last roll is 7"
        r"\blast roll (?:was|is)(?: an?(?= [0-9]))?\b": "last roll is",
        r"\bisn't\b": "is not",
        # "is 6 or 8" -> "is 6, 8"
        r"\bis (?:not )?[0-9]+(?:(?:,|,? (?:or|nor|and)) ?[0-9]+){1,60}": lambda m: re.sub(
            r",? (?:or|nor|and)", ",", m[0]
        ),
        # "unless point is 6" -> "while point is not 6", if it is the only condition.
        r"\bunless (it|point|last roll) is (?!not|.{0,200} (?:and|or) )": r"while \1 is not ",
        # "bet ... unless profit over $50" -> "bet ... while profit at most $50"
        rf"^({_BET_START}(?:(?! while ).){{1,200}}?),? unless {_COMPARISON}$": lambda m: (
            f"{m[1]} while {m[2]} {_OPPOSITE[m[3]]} {m[4]}"
        ),
        # "... except point" -> "... while it is not point"
        r"(?<=[0-9a-z]),? except (?:for |on )?point$": " while it is not point",
        # "... if point is on" -> "... while point is on"
        rf" (?:only )?(?:if|when|whenever|as long as) (?={_CONDITION_START})": " while ",
        # "working on come-out" -> "working"
        r"\bworking (?:on|for) come[- ]?out(?: rolls?)?\b": "working",
        # "... on come-out" -> "... while point is off"
        r"(?<!off) on come[- ]?out(?: rolls?)?$": " while point is off",
        r",? (?:on )?(?:each|every) roll$": "",
        # "..., then take them down after 2 hits" -> "... until 2 hits"
        r",? (?:and )?(?:then )?(?:take|pull) (?:them|it|both) down after\b": " until",
        # "until 2 hits" -> "while hits under 2", "after 2 hits" -> "while hits at least 2"
        rf",? (?:until|for) {_HITS_OR_POINTS}(?=$| while )": r" while \2s under \1",
        rf",? after {_HITS_OR_POINTS}": r" while \2s at least \1",
        # "while A while B" -> "while A and B"
        r"^(?!.* or )(.{1,200}? while .{1,200}?) while ": r"\1 and ",
        # Events: "if 7 is rolled: ..." -> "when 7 rolls: ..."
        r"^if (?=.*:)": "when ",
        r"\bpoint is established\b": "point is set",
        r"\bis rolled\b(?=.*:)": "rolls",
        # "$10 on pass" -> "bet $10 on pass"
        rf"^(?:place |put |take (?=\S+ odds))?(?={_AMOUNT}|(?:[0-9.]+x|max) odds)": "bet ",
        # "place 6 and 8 for $12" -> "bet $12 on 6 and 8"
        rf"^(?:bet|place|put) ((?:(?! on )[^$]){{1,200}}?) for ({_STAKE})": r"bet \2 on \1",
        # "buy 4 for $20" and "buy $20 on 4" -> "bet $20 on buy 4"
        rf"^(buy|lay) ([0-9][^$]{{0,200}}?) for ({_STAKE})": r"bet \3 on \1 \2",
        rf"^(buy|lay) ({_STAKE}) on (?=[0-9])": r"bet \2 on \1 ",
        # "bet $10 pass" -> "bet $10 on pass"
        rf"^(bet {_AMOUNT}) (?={_SPOT_START})": r"\1 on ",
        # "take 6 down" -> "take down 6"
        r"^(?:take|pull) (?!down)(.{1,200}?) down\b(?! to\b)": r"take down \1",
        r"^(?:pull down|remove) ": "take down ",
        # "take down pass odds" -> "take down odds on pass"
        r"^take down ((?:don't )?(?:pass|come)) odds\b": r"take down odds on \1",
        # "press 6 by $6 after each hit" -> "press 6 by $6"
        rf"^(press .{{1,200}}?),? {_EACH_WIN}\b": r"\1",
        # "full press 6" -> "press 6 fully"
        r"^full(?:y|-| )? ?press ((?:(?! up to ).){1,200})": r"press \1 fully",
        # "press 6 $6" -> "press 6 by $6"
        rf"^(press (?:(?! by | to ).){{1,200}}?)(?<! by)(?<! to) (?={_AMOUNT})": r"\1 by ",
        # "bet $12 each on 6, 8" -> "bet $12 on 6, 8"
        r"^(?:bet|press) .{1,200}? each\b(?! (?:hit|win|loss|time|roll|shooter|point)).*": (
            _remove_each
        ),
    }
)


def in_plain_words(line: str) -> str:
    """Return the line without differences of case, spacing and punctuation, or the word "the"."""
    return _apply(_SPACING_RULES, _with_typing_rules(line)).text


def normalize(line: str) -> str:
    """Return the line after all the rules that do not depend on the names of counters."""
    return _normalized(line).text


def standardize(line: str, counters: Collection[str]) -> str:
    """Return a typed line in the grammar's wording. `counters` holds the counters' names."""
    return rewrite(line, counters).text


def rewrite(line: str, counters: Collection[str]) -> RewrittenLine:
    """Standardize a line, and keep track of which typed words each new word stands for."""
    sentence = _apply(_SPACING_RULES, _apply(_WORDING_RULES, _normalized(line), counters))
    return sentence.replace(commas.AMOUNT_LIST, commas.separate_amounts)


def _with_typing_rules(line: str) -> RewrittenLine:
    return _apply(_SPACING_RULES + _TYPING_RULES, RewrittenLine.in_lower_case(line))


def _normalized(line: str) -> RewrittenLine:
    return _apply(_BET_RULES + _SPACING_RULES, _with_typing_rules(line))


def _apply(rules: _Rules, line: RewrittenLine, counters: Collection[str] = ()) -> RewrittenLine:
    for pattern, replacement in rules:
        if pattern.search(line.text):
            line = line.replace(pattern, partial(_replace_match, replacement, counters))
    return line


def _replace_match(
    replacement: Replacement, counters: Collection[str], match: re.Match[str]
) -> str:
    if any(word in counters for word in re.findall(r"\w+", match[0])):
        return match[0]
    return match.expand(replacement) if isinstance(replacement, str) else replacement(match)
