"""One sentence to a tree, or a refusal that names the word at fault and what could stand there."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from ..coach.calls import either
from ..engine.side_bets import SIDE_BETS
from ..errors import Refusal, excerpt
from .model import MAX_LIST, TooLong

_GRAMMAR = r"""
?start: bet | counter | when

bet: "bet" amounts [ODDS] ["times" NAME] where [WORKING] ["by" number] ["while" tests]
amounts: amount ("," amount)* ["," AGAIN]
amount: DOLLARS | NOTHING | MULTIPLE | MAX | N [UNITS]
?where: "on" spots | group

counter: NAME "runs" "from" N "to" N ["starting" "at" N]

when: "when" event ["and" tests] ":" changes
event: spots (WINS | LOSES | ROLLS) | ANY "roll" | "point" "is" MADE | SEVEN_OUT
changes: change (";" change)*
change: NAME "goes" (UP "by" | DOWN "by" | TO) (N | NAME | RESULT)

tests: test ("and" test)*
?test: number (UNDER | "at" LEAST) (N | NAME)        -> compare
     | "point" "is" (ON | OFF | N (("," | "or") N)*) -> point_is
     | "it" "is" [NOT] (POINT | COVERED)             -> it_is
number: NAME | HITS | ROLLS | POINTS | OWN (WINS | LOSSES) | BETS ON spots | COVERED OF spots

// Totals are spots to the parser, which cannot tell "6, 8 wins" from "6, 8 rolls" until the end.
spots: (spot | group) (("," | "and" | "or" | "," "and" | "," "or") (spot | group))*
!group: "inside" | "outside" | "across"
!spot: N | ("place" | "buy" | "lay" | "big" | "hard" | "prop" | "horn" "high") N | "hop" FACES
     | "don't"? ("pass" | "come" N?) | "field" | "any" ("seven" | "craps") | "horn" | "world"
     | C_AND_E | SIDE_BET

SEVEN_OUT: "seven-out"
C_AND_E: "c and e"
%declare NAME N DOLLARS MULTIPLE FACES
"""
#: The words that stay in the tree, each as a terminal of its own name.
_KEPT = (
    "odds working again nothing max units wins loses rolls any made up down to result under least "
    "on off not point covered hits points own losses bets of"
)

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))(?:\.[0-9]+)?"
_TOKEN = re.compile(
    rf"(?P<DOLLARS>\$ ?{_DIGITS})|(?P<MULTIPLE>{_DIGITS} ?[x×](?!\w))|(?P<FACES>[0-9]-[0-9])"
    rf"|(?P<N>-?{_DIGITS})|seven-out|c and e\b|[^\W\d][\w']*|\S"
)
_SPELLINGS = [
    (re.compile(other), usual)
    for other, usual in {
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
        r"^(?:place|put) (?=[$0-9])|^(?:take|lay) (?=\S+ odds\b)": "bet ",
    }.items()
]
#: Taken only where the word that they stand for fits, so a counter may still be called "win".
_OTHER_FORMS = {"unit": "units", "win": "wins", "lose": "loses", "roll": "rolls"}
_DESCRIBED = {
    "DOLLARS": "dollars such as $10",
    "MULTIPLE": "odds such as 2x",
    "N": "a number",
    "FACES": "two faces such as 1-3",
    "NAME": "a counter",
    "$END": "the end of the line",
}
#: For a sentence that is refused, by what it seems to want. The first that fits is given.
EXAMPLES = {
    r"\bodds\b": "bet 2x odds on pass",
    r"\b(double|martingale|after a loss)\b": "bet $10, $20, $40 on pass by own losses",
    r"\b(press|raise|increase)\b": "bet $12, $18, $24 on 6, 8 by own wins",
    r"\b(regress|take|pull|remove)\b": "bet $24, $12, nothing on 6, 8 by hits",
    r"^(?!when\b).*\b(if|when|after)\b.*\b(los|w[io]n)": "bet $10, $30 on pass by own losses",
    r"^(?!when\b).*\b(if|when|after|until)\b": "bet $10 on field while point is on",
    r"^(?!when\b|bet\b|\w+ \w+ from\b)": "bet $10 on pass",
}
_LEAVING = re.compile(r"\b(stop|quit|leave|walk|cash out)\b")
_MOST_WORDS = 8 * MAX_LIST


@cache
def _parser() -> Lark:
    kept = "".join(f'{word.upper()}: "{word}"\n' for word in _KEPT.split())
    sides = " | ".join(f'"{side.name}"' for side in SIDE_BETS)
    grammar = _GRAMMAR.replace("SIDE_BET", sides) + kept
    return Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=True)


@cache
def keywords() -> dict[str, str]:
    """Each word and sign of the language, with its terminal's name."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


def plain(sentence: str) -> str:
    """The sentence in lower case and the usual spellings, without its full stop."""
    sentence = " ".join(sentence.lower().split()).removesuffix(".")
    for other, usual in _SPELLINGS:
        sentence = other.sub(usual, sentence)
    return sentence.strip()


def parse(sentence: str, counters: Collection[str]) -> Tree[Token]:
    """`sentence` is plain. Only the words in `counters` may stand for counters."""
    parser: Any = _parser().parse_interactive()
    read: list[Token] = []
    for token in _tokens(sentence, counters):
        usual = _OTHER_FORMS.get(token)
        if usual and token.type not in parser.choices():
            token = Token(keywords()[usual], str(token))
        try:
            tree: Tree[Token] = parser.feed_token(token)
        except UnexpectedToken:
            raise Refusal(_explain(read, token, counters) + _example(sentence)) from None
        read.append(token)
        if len(read) > _MOST_WORDS:
            raise TooLong(f"a sentence has at most {_MOST_WORDS} words and signs.")
    return tree


def _tokens(sentence: str, counters: Collection[str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(sentence):
        word = match[0]
        other = "NAME" if word in counters else "UNKNOWN"
        yield Token(match.lastgroup or keywords().get(word, other), word)
    yield Token("$END", "")


def _explain(read: list[Token], found: Token, counters: Collection[str]) -> str:
    # The parser that failed has already closed some rules, and would expect too little.
    parser: Any = _parser().parse_interactive()
    for token in read:
        parser.feed_token(token)
    accepted = parser.accepts()
    words = sorted(word for word, name in keywords().items() if name in accepted)
    expected = [f"“{word}”" for word in words]
    expected += [text for name, text in _DESCRIBED.items() if name in accepted]
    place = f"after “{excerpt(read[-1], 30)}”" if read else "at the start"
    problem = f"“{excerpt(found, 30)}” does not fit" if found else "the sentence stops"
    may_count, hint = "NAME" in accepted, ""
    if nearest := get_close_matches(found, [*words, *(counters if may_count else ())], 1):
        hint = f" Did you mean “{nearest[0]}”?"
    elif may_count and read and found.type == "UNKNOWN" and found.isidentifier():
        hint = f" A counter needs a line such as “{excerpt(found, 30)} runs from 0 to 5”."
    return f"{problem} {place}.{hint} Expected {either(expected)}."


def _example(sentence: str) -> str:
    if _LEAVING.search(sentence):
        return " When to leave is no sentence: set the run's goal or loss limit."
    fitting = (example for wish, example in EXAMPLES.items() if re.search(wish, sentence))
    return "".join(f" A sentence that works: “{example}”." for example in islice(fitting, 1))
