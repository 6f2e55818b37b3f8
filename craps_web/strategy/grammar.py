"""One sentence to a tree, or a refusal that names the word at fault and what could stand there."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from ..coach.calls import either
from ..engine.side_bets import SIDE_BETS
from ..errors import Refusal, excerpt
from .model import MAX_LIST, TooLong

_GRAMMAR = r"""
?start: bet | down | press | counter | when

// Each part that may be left out is a rule. In place, each would double the parser's table.
bet: "bet" amounts as_odds times where behind call by while
?as_odds: [ODDS]
?times: ["times" NAME]
?behind: ["with" amount "odds"]
?call: [WORKING | OFF]
?by: ["by" number]
amounts: amount ("," amount)* ["," AGAIN]
amount: DOLLARS | NOTHING | MULTIPLE | MAX | N [PROPER? UNITS]
?where: "on" spots | group

down: "take" "down" [ODDS "on"] spots while
press: "press" spots (FULLY | "by" amount) ["up" "to" amount]

counter: NAME "runs" "from" N "to" N ["starting" "at" N]

when: "when" event ["and" cases] ":" changes
event: [EACH] spots (WINS | LOSES | ROLLS) | ANY "roll" | "point" "is" (MADE | SET) | SEVEN_OUT
changes: change (";" change)*
change: NAME "goes" (UP "by" | DOWN "by" | TO) (N | NAME | RESULT)

?while: ["while" cases]
cases: tests ("or" tests)*
tests: test ("and" test)*
?test: number (UNDER | OVER | "at" LEAST | "at" MOST) (N UNITS? | DOLLARS | NAME) -> compare
     | "point" "is" [NOT] (ON | OFF | totals)                                     -> point_is
     | "it" "is" [NOT] (POINT | COVERED | totals)                                 -> it_is
     | "last" "roll" "is" [NOT] totals                                            -> last_roll
number: NAME | HITS | ROLLS | POINTS | OWN (WINS | LOSSES) | BETS ON spots | COVERED OF spots
      | SHOOTER? PROFIT
totals: N ("," N)*

// Totals are spots to the parser, which cannot tell "6, 8 wins" from "6, 8 rolls" until the end.
spots: (spot | group) (("," | "and" | "or" | "," "and" | "," "or") (spot | group))*
!group: "inside" | "outside" | "across"
!spot: N | ("place" | "buy" | "lay" | "big" | "hard" | "prop" | "horn" "high") N | "hop"? FACES
     | "don't"? ("pass" | "come" N?) | "field" | "any" ("seven" | "craps") | "horn" | "world"
     | C_AND_E | SIDE_BET

SEVEN_OUT: "seven-out"
C_AND_E: "c and e"
%declare NAME N DOLLARS MULTIPLE FACES
"""
#: The words that stay in the tree, each as a terminal of its own name.
_NAMED_WORDS = (
    "odds working again nothing max units wins loses rolls any made up down to result under least "
    "on off not point covered hits points own losses bets of proper fully each set over most "
    "shooter profit"
)
#: No counter has one of these names. The list never grows: a stored strategy may have taken any
#: other word for a counter, which then wins wherever a counter fits.
_RESERVED = (
    "across again all and any at bet bets big buy by come covered craps down field fire from goes "
    "hard high hits hop horn inside is it lay least loses losses made max not nothing odds of off "
    "on or outside own pass place point points prop result roll rolls runs seven small starting "
    "tall times to under units up when while wins working world"
)
RESERVED = frozenset(_RESERVED.split())

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))(?:\.[0-9]+)?"
_TOKEN = re.compile(
    rf"(?P<DOLLARS>(?:-\$|\$ ?-?){_DIGITS})|(?P<MULTIPLE>{_DIGITS} ?[x×](?!\w))"
    rf"|(?P<FACES>[0-9]-[0-9])|(?P<N>-?{_DIGITS})|seven-out|c and e\b|[^\W\d][\w']*|\S"
)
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
_MAX_TOKENS = 8 * MAX_LIST


class GrammarError(Refusal):
    """A sentence that the grammar does not take."""

    def __init__(self, problem: str, advice: str) -> None:
        super().__init__(f"{problem}{advice}")
        self.problem = problem


@cache
def _parser() -> Lark:
    kept = "".join(f'{word.upper()}: "{word}"\n' for word in _NAMED_WORDS.split())
    sides = " | ".join(f'"{side.name}"' for side in SIDE_BETS)
    grammar = _GRAMMAR.replace("SIDE_BET", sides) + kept
    return Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=True)


@cache
def keywords() -> dict[str, str]:
    """Each word and sign of the language, with its terminal's name."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


def parse(sentence: str, counters: Collection[str]) -> Tree[Token]:
    """`sentence` is in the usual words. Only those in `counters` may stand for counters."""
    parser: Any = _parser().parse_interactive()
    read: list[Token] = []
    for token in _tokens(sentence):
        # A sentence starts with a counter only to declare it.
        may_count = read or token not in keywords() or sentence.startswith(f"{token} runs")
        if token in counters and may_count and "NAME" in parser.choices():
            token = Token("NAME", str(token))
        elif token in _OTHER_FORMS and token.type not in parser.choices():
            token = Token(keywords()[_OTHER_FORMS[token]], str(token))
        try:
            tree: Tree[Token] = parser.feed_token(token)
        except UnexpectedToken:
            raise _explained(read, token, counters) from None
        read.append(token)
        if len(read) > _MAX_TOKENS:
            raise TooLong(f"a sentence has at most {_MAX_TOKENS} words and signs.")
    return tree


def _tokens(sentence: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(sentence):
        yield Token(match.lastgroup or keywords().get(match[0], "UNKNOWN"), match[0])
    yield Token("$END", "")


def _explained(read: list[Token], found: Token, counters: Collection[str]) -> GrammarError:
    accepted = _accepted_after(read)
    words = sorted(word for word, name in keywords().items() if name in accepted)
    spots = _starts_of_spots() if "FIELD" in accepted else set()
    expected = [f"“{word}”" for word in words if keywords()[word] not in spots]
    expected += [text for name, text in _DESCRIBED.items() if name in accepted - spots]
    expected += ["a spot, such as “pass”, “field” or “6”"] if spots else []
    place = f"after “{excerpt(read[-1], 30)}”" if read else "at the start"
    problem = f"“{excerpt(found, 30)}” does not fit" if found else "the sentence stops"
    may_count, advice = "NAME" in accepted, ""
    if found.type == "UNKNOWN" and found.isidentifier() and found not in counters:
        # "Add" is a wish, and no slip for "and".
        if found != "add" and (
            meant := _mistyped(found, [*words, *(sorted(counters) if may_count else ())])
        ):
            advice = f" Did you mean “{meant}”?"
        elif may_count and read:
            declared = f"{excerpt(found, 30)} runs from 0 to 5"
            advice = f" If it is a counter, it needs a line such as “{declared}”."
    return GrammarError(f"{problem} {place}.", f"{advice} Expected {either(expected)}.")


def _accepted_after(read: list[Token]) -> set[str]:
    # The parser that failed has already closed some rules, and would expect too little.
    parser: Any = _parser().parse_interactive()
    for token in read:
        parser.feed_token(token)
    return set(parser.accepts())


@cache
def _starts_of_spots() -> set[str]:
    return _accepted_after([Token("PRESS", "press")])


def _mistyped(found: str, words: Iterable[str]) -> str | None:
    """The word that is one slip of a finger away. Any further, and it is another word."""
    for word in words:
        same = next(
            (at for at, (a, b) in enumerate(zip(found, word, strict=False)) if a != b), None
        )
        same = min(len(found), len(word)) if same is None else same
        typed, meant = found[same:], word[same:]
        slips = (typed[1:], typed[1::-1] + typed[2:], meant[:1] + typed, meant[:1] + typed[1:])
        # Two short words are always near one another.
        if same and meant in slips and (len(found) > 2 or word not in keywords()):
            return word
    return None
