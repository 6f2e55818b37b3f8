"""The grammar of the strategy language, and a parser for one sentence.

If a sentence does not parse, the error names the word at fault and what was expected there.
A message quotes the player through `quote`, because a token's own text may have been rewritten.
"""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from ..coach.english import join_words
from ..engine.side_bets import SIDE_BETS
from ..errors import excerpt
from .model import MAX_LIST, StrategyError, TooLong
from .rewriting import RewrittenLine, covering
from .spellings import rewrite

_GRAMMAR = r"""
?start: bet | down | press | hit | counter | when

// Each optional part has a rule of its own. Written inline, each would double the parser's table.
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

hit: "on" (EACH | ANY) "hit" "of" spots ":" (step ("," step)* ("," "then" repeated)? | repeated)
repeated: "repeat" step ("," step)*
!step: "collect" | "same" "bet" | ("half" | "full" | "power") "press" | "press" amount
     | "go" "to" amount | "down"

counter: NAME "runs" "from" N "to" N ["starting" "at" N]

when: "when" event ["and" cases] ":" changes
event: [EACH] spots (WINS | LOSES | ROLLS) | ANY "roll" | "point" "is" (MADE | SET) | SEVEN_OUT
changes: change (";" change)*
change: NAME "goes" (UP "by" | DOWN "by" | TO) (N | NAME | RESULT)

?while: ["while" cases]
cases: case ("or" case)*
case: condition ("and" condition)*
?condition: number (UNDER | OVER | "at" LEAST | "at" MOST) (N UNITS? | DOLLARS | NAME) -> compare
          | "point" "is" [NOT] (ON | OFF | totals)                                     -> point_is
          | "it" "is" [NOT] (POINT | COVERED | totals)                                 -> it_is
          | "last" "roll" "is" [NOT] totals                                            -> last_roll
number: NAME | HITS | ROLLS | POINTS | OWN (WINS | LOSSES) | BETS ON spots | COVERED OF spots
      | SHOOTER? PROFIT
totals: N ("," N)*

// An event's totals are parsed as spots, because "6, 8 rolls" and "6, 8 wins" start the same way.
spots: (spot | group) (("," | "and" | "or" | "," "and" | "," "or") (spot | group))*
!group: "inside" | "outside" | "across"
!spot: N | ("place" | "buy" | "lay" | "big" | "hard" | "prop" | "horn" "high") N | "hop"? FACES
     | "don't"? ("pass" | "come" N?) | "field" | "any" ("seven" | "craps") | "horn" | "world"
     | C_AND_E | SIDE_BET

SEVEN_OUT: "seven-out"
C_AND_E: "c and e"
%declare NAME N DOLLARS MULTIPLE FACES
"""
#: Lark leaves quoted words out of the tree. These words must stay in it, so each gets a named
#: terminal, such as ODDS for "odds".
_NAMED_WORDS = (
    "odds working again nothing max units wins loses rolls any made up down to result under least "
    "on off not point covered hits points own losses bets of proper fully each set over most "
    "shooter profit"
)
#: The words that cannot name a counter. Never add to this list, because a stored strategy may
#: already use any other word for a counter. Such a word means the counter wherever a counter fits.
_RESERVED = (
    "across again all and any at bet bets big buy by come covered craps down field fire from goes "
    "hard high hits hop horn inside is it lay least loses losses made max not nothing odds of off "
    "on or outside own pass place point points prop result roll rolls runs seven small starting "
    "tall times to under units up when while wins working world"
)
RESERVED = frozenset(_RESERVED.split())

#: A number without its sign: "10", "1,000", "2.5" or ".5".
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))(?:\.[0-9]+)?"
#: The name of a group is the name of its terminal. Words and signs are looked up in `keywords`.
_TOKEN = re.compile(
    rf"(?P<DOLLARS>(?:-\$|\$ ?-?){_DIGITS})"  # $10, -$10 or $-10
    rf"|(?P<MULTIPLE>{_DIGITS} ?[x×](?!\w))"  # 2x
    r"|(?P<FACES>[0-9]-[0-9])"  # 1-3
    rf"|(?P<N>-?{_DIGITS})"  # 6 or -1
    r"|seven-out|c and e\b"
    r"|[^\W\d][\w']*"  # Any other word.
    r"|\S"  # Any other sign.
)
#: "win" is read as "wins", and so on, unless the word has another meaning at that position. So a
#: counter may still be called "win".
_OTHER_FORMS = {"unit": "units", "win": "wins", "lose": "loses", "roll": "rolls"}
#: How an error message describes the terminals that are not fixed words.
_TERMINAL_DESCRIPTIONS = {
    "DOLLARS": "dollars such as $10",
    "MULTIPLE": "odds such as 2x",
    "N": "a number",
    "FACES": "two dice such as 1-3",
    "NAME": "a counter",
    "$END": "the end of the line",
}
#: This allows a full list with 8 tokens in each item.
_MAX_TOKENS = 8 * MAX_LIST
#: Advice for words about things that no sentence can say, and that the builder cannot make.
_ADVICE_BY_WORD = dict.fromkeys(
    ("stop", "quit", "leave", "walk", "cash"),
    "A strategy does not say when to leave the table. Set “Leave when up by” or “Lose no more "
    "than” in the lab, or end a bet's line with a condition such as “while profit under $100”.",
) | dict.fromkeys(
    ("bankroll", "balance"),
    "A strategy cannot see your bankroll. Use “profit”, which is how much it has won or lost.",
)


class UnknownWords(StrategyError):
    """A text has words that this release does not know, so a later release may have written it."""


class GrammarError(UnknownWords):
    """A sentence does not follow the grammar."""


class _TypedToken(Token):
    """A token that knows which words of the player's line it stands for."""

    __slots__ = ("origin", "typed_line")
    typed_line: str
    origin: tuple[int, int]

    @classmethod
    def at(cls, kind: str, match: re.Match[str], sentence: RewrittenLine) -> "_TypedToken":
        token = cls(kind, match[0])
        token.typed_line = sentence.typed
        token.origin = sentence.origin(*match.span())
        return token


def quote(*nodes: Any) -> str:
    """Return the words that the player typed for these tokens or trees, in quotation marks."""
    tokens = list(Tree("nodes", list(nodes)).scan_values(lambda item: isinstance(item, Token)))
    start, end = covering([token.origin for token in tokens])
    return f"“{excerpt(tokens[0].typed_line[start:end], 30)}”"


@cache
def _parser() -> Lark:
    terminals = "".join(f'{word.upper()}: "{word}"\n' for word in _NAMED_WORDS.split())
    side_bets = " | ".join(f'"{side.name}"' for side in SIDE_BETS)
    grammar = _GRAMMAR.replace("SIDE_BET", side_bets) + terminals
    return Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=True)


@cache
def keywords() -> dict[str, str]:
    """Return a map from each word and sign of the language to the name of its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


def parse(line: str, counters: Collection[str] = ()) -> Tree[Token]:
    """Return the parse tree of one sentence, in any spelling, with or without a comment after it.

    `counters` holds the names of the strategy's counters. Raises GrammarError or TooLong.
    """
    sentence = rewrite(line.partition("#")[0], counters)
    # Tokens are fed one at a time, because what a word means can depend on what fits next.
    parser: Any = _parser().parse_interactive()
    consumed: list[Token] = []
    for match in _TOKEN.finditer(sentence.text):
        word = match[0]
        kind = match.lastgroup or keywords().get(word, "UNKNOWN")
        # A keyword that starts a sentence is a counter only in a declaration, "press runs from".
        is_declared = sentence.text.startswith(f"{word} runs")
        may_be_counter = consumed or word not in keywords() or is_declared
        if word in counters and may_be_counter and "NAME" in parser.choices():
            kind = "NAME"
        elif word in _OTHER_FORMS and kind not in parser.choices():
            kind = keywords()[_OTHER_FORMS[word]]
        token = _TypedToken.at(kind, match, sentence)
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            typed = quote(token) if word.isprintable() else "an invisible character"
            problem = f"{typed} does not fit {_position(token)}."
            raise GrammarError(
                f"{problem} {_advice(sentence, consumed, token, counters)}"
            ) from None
        consumed.append(token)
        if len(consumed) > _MAX_TOKENS:
            raise TooLong(f"a sentence can have at most {_MAX_TOKENS} words and signs.")
    end = Token("$END", "")
    try:
        tree: Tree[Token] = parser.feed_token(end)
    except UnexpectedToken:
        position = f"after {quote(consumed[-1])}" if consumed else "at the start"
        advice = _advice(sentence, consumed, end, counters)
        raise GrammarError(f"the sentence stops {position}. {advice}") from None
    return tree


def _position(token: _TypedToken) -> str:
    """Say where a token is in the line as it was typed, whose words may be in another order."""
    start, _ = token.origin
    words_before = token.typed_line[:start].split()
    return f"after “{excerpt(words_before[-1], 30)}”" if words_before else "at the start"


def _advice(
    sentence: RewrittenLine, consumed: list[Token], found: Token, counters: Collection[str]
) -> str:
    """Say what to write in place of `found`, which cannot follow the tokens in `consumed`."""
    for word in sentence.text.split():
        if word in _ADVICE_BY_WORD and word not in counters:
            return _ADVICE_BY_WORD[word]
    accepted = _accepted_after(consumed)
    words = sorted(word for word, terminal in keywords().items() if terminal in accepted)
    advice = f"Expected {join_words(_describe_expected(words, accepted))}."
    if found.type == "UNKNOWN" and found.isidentifier() and found not in counters:
        accepts_counter = "NAME" in accepted
        candidates = [*words, *sorted(counters)] if accepts_counter else words
        # A player who writes "add" means it, so it is not treated as a typo of "and".
        intended = None if found == "add" else _intended_word(found, candidates)
        if intended:
            return f"Did you mean “{intended}”? {advice}"
        if accepts_counter and consumed:
            declaration = f"{excerpt(found, 30)} runs from 0 to 5"
            return f"If it is a counter, it needs a line such as “{declaration}”. {advice}"
    return advice


def _describe_expected(words: list[str], accepted: set[str]) -> list[str]:
    """List what could come next. All the ways to start a spot are listed as one item."""
    spot_starts = _terminals_starting_a_spot() if "FIELD" in accepted else set()
    expected = [f"“{word}”" for word in words if keywords()[word] not in spot_starts]
    for terminal, description in _TERMINAL_DESCRIPTIONS.items():
        if terminal in accepted and terminal not in spot_starts:
            expected.append(description)
    if spot_starts:
        expected.append("a bet, such as “pass”, “field” or “6”")
    return expected


def _accepted_after(consumed: list[Token]) -> set[str]:
    """Return the names of the terminals that can follow these tokens."""
    # A new parser is needed. One that has failed has already closed some rules, so it would
    # accept too few terminals.
    parser: Any = _parser().parse_interactive()
    for token in consumed:
        parser.feed_token(token)
    return set(parser.accepts())


@cache
def _terminals_starting_a_spot() -> set[str]:
    # Only a spot can follow "press".
    return _accepted_after([Token("PRESS", "press")])


def _intended_word(found: str, words: Iterable[str]) -> str | None:
    """Return the first of `words` that is one typo away from `found`, or None."""
    for word in words:
        # Any two short words are close, so a short word is matched only with a counter.
        if len(found) <= 2 and word in keywords():
            continue
        if _is_one_typo_away(found, word):
            return word
    return None


def _is_one_typo_away(typed: str, word: str) -> bool:
    """Return whether the two start with the same letter and differ by one typo."""
    common = 0
    while common < min(len(typed), len(word)) and typed[common] == word[common]:
        common += 1
    if not common:
        return False
    typed_rest = typed[common:]
    word_rest = word[common:]
    corrections = (
        typed_rest[1:],  # A letter was added.
        typed_rest[1::-1] + typed_rest[2:],  # Two letters were swapped.
        word_rest[:1] + typed_rest,  # A letter was left out.
        word_rest[:1] + typed_rest[1:],  # A letter was wrong.
    )
    return word_rest in corrections
