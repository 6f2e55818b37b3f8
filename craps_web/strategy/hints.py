"""Suggest a valid sentence when a player's sentence does not parse.

A hint uses the player's own spots and amounts. It is given only if its pattern matches the whole
sentence, so that no hint ignores part of what the player meant.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from .spellings import AMOUNT

#: One spot or group, such as "6", "hard 8", "don't pass" or "inside".
_SPOT = (
    r"(?:(?:buy |lay |big |hard |prop )?(?:1[0-2]|[2-9])|(?:don't )?(?:pass|come)|field|horn|world"
    r"|any (?:seven|craps)|c and e|inside|outside|across)\b"
)
#: In a hint's pattern, each of these words in capitals stands for its regular expression. The
#: named groups fill the fields of the same names in the hint's advice.
_PLACEHOLDERS = {
    # "6, 8 and 9"
    "SPOTS": rf"(?P<spots>{_SPOT}(?:(?:, ?| and |, and ){_SPOT})*)",
    "AMOUNT": rf"(?P<amount>{AMOUNT})",
    # A second amount in the same sentence.
    "TARGET": rf"(?P<target>{AMOUNT})",
    # A `bet` sentence up to its conditions.
    "BET": r"(?P<bet>bet (?:(?! while ).)+?),?",
    "WHILE": r"(?P<conditions> while .+)?",
    "UP": r"(?:(?:i'm|i am|you're|you are) )?(?:up|ahead)(?: by)?",
    "DOWN": r"(?:(?:i'm|i am|you're|you are) )?(?:down|behind)(?: by)?",
    "LEAVE": r"(?:stop|quit|leave|walk|walk away|cash out)(?: betting| playing)?",
    "AFTER": r"(?:after|on|if|when|whenever|each time|every time)",
    "LOSS": r"(?:(?:a|each|every) loss|(?:i|you|it|(?P=spots)) loses?|losing)",
    "WIN": r"(?:(?:a|each|every) win|(?:i|you|it|(?P=spots)) wins?|winning)",
    "PRESS": r"(?:,| and|, and| then|, then) press(?: it| them| both)?",
    "EACH": r"(?: (?:after|on|with) (?:each|every) (?:hit|win))",
    "ODDS": r"(?P<odds>[0-9]+x|max)",
    "DOUBLE": r"(?:then |and )?double(?: up| it| my bet| your bet| bet)?",
}
#: The advice uses these values for anything that the player left out.
_DEFAULTS = {"spots": "pass", "amount": "1 unit", "conditions": ""}
#: Longer sentences get no hint, which limits the time that the patterns can take.
_MAX_SENTENCE_LENGTH = 200
#: A sentence that the advice suggests, such as “bet $10 on pass”.
_SUGGESTED_SENTENCE = re.compile("“((?:bet|press|take) .*?)”")
_DOUBLING_STEPS = 5


class _Hint(NamedTuple):
    #: A regular expression, with placeholders, that must match the whole sentence.
    pattern: str
    advice: str


#: The first hint that matches, and whose suggestions are valid, is used.
_HINTS = [
    _Hint(
        "(?:bet|place) SPOTS(?: each)?WHILE",
        "Say how much to bet, as in “bet {amount} on {spots}{conditions}”.",
    ),
    _Hint(
        "(?=buy|lay)SPOTS(?: each)?WHILE",
        "Say how much to bet, as in “bet {amount} on {spots}{conditions}”.",
    ),
    _Hint(
        "BET(?:,| and| plus| then) (?:bet )?AMOUNT (?:on )?SPOTS",
        "Each bet needs a line of its own: “{bet}”, and under it “bet {amount} on {spots}”.",
    ),
    _Hint(
        "(?:bet )?(?P<spots>(?:don't )?(?:pass|come))(?:,? AMOUNT)? with ODDS odds",
        "Start with the amount, as in “bet {amount} on {spots} with {odds} odds”.",
    ),
    _Hint("(?:bet )?SPOTS,? AMOUNT,? (?:with )?no odds", "Try “bet {amount} on {spots}”."),
    _Hint("BET (?:with )?no odds", "A bet has odds only if you ask for them, so write “{bet}”."),
    _Hint("BET with 3x?-4x?-5x? odds", "At a table with 3-4-5x odds, write “{bet} with max odds”."),
    _Hint(
        "(?P<n>[0-9]+) (?P<spots>inside|outside|across)",
        "Add a dollar sign: “bet ${n} {spots}”.",
    ),
    _Hint(
        "(?:make |bet )?(?P<n>[0-9]+) (?P<spots>(?:don't )?come) bets(?: (?:of|for|at) AMOUNT)?",
        "Try “bet {amount} on {spots} while bets on {spots} under {n}”.",
    ),
    _Hint(
        "bet AMOUNT on (?P<spots>(?:don't )?come) until (?P<n>[0-9]+) (?P=spots) bets",
        "Try “bet {amount} on {spots} while bets on {spots} under {n}”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT (?:on )?SPOTS)PRESSEACH?",
        "A press needs a line of its own: “{bet}”, and under it “press {spots} by 1 unit”, or with "
        "all the winnings, “press {spots} fully”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT (?:on )?SPOTS)PRESS (?:by )?TARGETEACH?",
        "A press needs a line of its own: “{bet}”, and under it “press {spots} by {target}”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT on SPOTS),? (?:and |then )?(?:regress|reduce|drop) to TARGET"
        "(?P<conditions> while .+)",
        "Write it as two lines: “{bet}”, and under it “bet {target} on {spots}{conditions}”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT (?:on )?SPOTS),? (?:then )?down while hits at least (?P<n>[0-9]+)",
        "Try “{bet} while hits under {n}”.",
    ),
    _Hint(
        "take down (?:them|it|both) (?P<conditions>while .+)",
        "Name the bets to take down, and end with “{conditions}”.",
    ),
    _Hint(
        "BET (?:with|and take) odds",
        "Say how much, as in “{bet} with 2x odds” or “{bet} with max odds”.",
    ),
    _Hint(
        "BET (?:after come[- ]?out(?: roll)?|(?:after|once|when) (?:a )?point is (?:on|set))",
        "Try “{bet} while point is on”.",
    ),
    _Hint(
        "BET after (?P<n>[0-9]+) points?",
        "To wait until the shooter has made {n}, write “{bet} while points at least {n}”.",
    ),
    _Hint("(?:bet )?SPOTS(?: for|:|,)? AMOUNTWHILE", "Try “bet {amount} on {spots}{conditions}”."),
    _Hint(
        r"bet (?P<amount>\S+) (?:on )?odds",
        "Name the bet that the odds go behind, as in “bet {amount} odds on pass”.",
    ),
    _Hint(
        "(?:bet|take|lay) odds(?: on SPOTS)?",
        "Say how much, as in “bet max odds on {spots}” or “bet 2x odds on {spots}”.",
    ),
    _Hint(
        "(?:bet |take |lay )?3x?-4x?-5x? odds(?: on SPOTS)?",
        "At a table with 3-4-5x odds, write “bet max odds on {spots}”.",
    ),
    _Hint(
        "bet AMOUNT on (?P<spots>(?:don't )?come),? (?:up to|max|at most) (?P<n>[0-9]+)(?: bets?)?",
        "Try “bet {amount} on {spots} while bets on {spots} under {n}”.",
    ),
    *(
        _Hint(
            pattern.replace("OUTCOME", outcome),
            f"Try “bet {{doubled}} on {{spots}} by {streak}”. The bet stays at the last amount, "
            "so add more amounts to keep doubling.",
        )
        for outcome, streak in (("LOSS", "own losses"), ("WIN", "own wins"))
        for pattern in (
            "(?:bet AMOUNT on SPOTS,? )?DOUBLE AFTER OUTCOME",
            "double (?:my )?SPOTS AFTER OUTCOME",
            "(?:bet AMOUNT on SPOTS,? )?AFTER OUTCOME,? DOUBLE",
        )
    ),
    *(
        _Hint(
            f"bet AMOUNT on SPOTS AFTER {outcome}",
            f"Under the line for your usual bet, write “bet {{amount}} on {{spots}} while {streak} "
            "at least 1”.",
        )
        for outcome, streak in (("LOSS", "own losses"), ("WIN", "own wins"))
    ),
    _Hint(
        "press SPOTS(?: AFTER (?:it hits|they hit|it wins|they win))?",
        "Say by how much: “press {spots} by 1 unit”, or with all the winnings, "
        "“press {spots} fully”.",
    ),
    _Hint(
        "press SPOTS to AMOUNT(?: while hits at least 1| AFTER it hits)?",
        "Under the line that makes the bet, write "
        "“bet {amount} on {spots} while own wins at least 1”.",
    ),
    _Hint(
        "(?:regress|reduce|drop|take) SPOTS (?:down )?to AMOUNT(?P<conditions> while .+)",
        "Under the line that makes the bet, write “bet {amount} on {spots}{conditions}”.",
    ),
    _Hint(
        "(?:regress|come down|drop) to AMOUNT (?:on )?SPOTS(?P<conditions> while .+)",
        "Under the line that makes the bet, write “bet {amount} on {spots}{conditions}”.",
    ),
    _Hint(
        "(?:turn|call) (?:off (?=.* while)|(?=.* off))SPOTS(?: off)?(?P<conditions> while .+)",
        "Under the line that makes the bet, repeat it with “off”, as in "
        "“bet {amount} on {spots} off{conditions}”.",
    ),
    _Hint(
        "take down (?:everything|all bets|(?:my |all )?(?:place )?bets)WHILE",
        "Name the bets. For the place bets, write “take down across{conditions}”.",
    ),
    _Hint(
        "BET until (?:UP|profit (?:is|reaches|at least)) TARGET",
        "Try “{bet} while profit under {target}”. To leave the table at that profit, set "
        "“Leave when up by” in the lab.",
    ),
    _Hint(
        "BET until DOWN TARGET",
        "Try “{bet} while profit over -{target}”. To leave the table at that loss, set "
        "“Leave when down by” in the lab.",
    ),
    _Hint(
        "(?P<bet>(?:bet|take down) (?:(?! while ).)+?),? (?:if|when|while|once) UP TARGET",
        "Try “{bet} while profit at least {target}”.",
    ),
    _Hint(
        "(?P<bet>(?:bet|take down) (?:(?! while ).)+?),? (?:if|when|while|once) DOWN TARGET",
        "Try “{bet} while profit at most -{target}”.",
    ),
    _Hint(
        "LEAVE (?:(?:when|if|once|at|after) )?(?:UP|winning|while profit (?:is|at least)) TARGET",
        "To leave the table, set “Leave when up by” to {target} in the lab. To stop one bet, "
        "end its line with “while profit under {target}”.",
    ),
    _Hint(
        "LEAVE (?:(?:when|if|once|at|after) )?(?:DOWN|losing) TARGET",
        "To leave the table, set “Leave when down by” to {target} in the lab. To stop one bet, "
        "end its line with “while profit over -{target}”.",
    ),
    _Hint(
        "LEAVE after (?P<n>[0-9]+) shooters?",
        "A strategy does not say when to leave. In the lab's settings, set the shooters to {n}.",
    ),
    _Hint(
        r"LEAVE\b.*",
        "A strategy does not say when to leave. In the lab, set “Leave when up by” or "
        "“Leave when down by”.",
    ),
    _Hint(
        "BET for (?:first )?(?P<n>[0-9]+) rolls",
        "For a shooter's first {n} rolls, counting come-out rolls, write "
        "“{bet} while rolls under {n}”.",
    ),
    _Hint(
        "(?P<bet>(?:bet|take down) (?:(?! while ).)+?),? after (?P<n>[0-9]+) rolls",
        "To wait until the shooter has rolled {n} times, write “{bet} while rolls at least {n}”.",
    ),
    _Hint(
        "BET until (?P<n>[0-9]+) rolls",
        "To stop once the shooter has rolled {n} times, write “{bet} while rolls under {n}”.",
    ),
    _Hint(
        "BET after (?:an? )?(?P<n>[0-9]+(?:(?:,| or) [0-9]+)*)(?: rolls| is rolled)?",
        "To bet on the next roll only, write “{bet} while last roll is {n}”.",
    ),
    _Hint(
        r"when .*\b(?:wins|loses|rolls|made|set|seven-out) or .*:.*",
        "A “when” line can have only one event. Write a separate line for each.",
    ),
    _Hint(
        r".* (?:while|if|when|until) (?:my )?(?:bankroll|balance|money|winnings)\b.*",
        "A strategy cannot see your bankroll. Use “profit”, which is how much it has won or lost.",
    ),
]


def hint(sentence: str, is_valid: Callable[[str], bool]) -> str | None:
    """Return advice for a sentence that does not parse, or None if no hint matches it.

    `sentence` has been through `spellings.standardize`. `is_valid` checks each sentence that the
    advice suggests, so that the player is never told to write something that would be refused.
    """
    if len(sentence) > _MAX_SENTENCE_LENGTH:
        return None
    for pattern, template in _HINTS:
        match = re.fullmatch(_expand_placeholders(pattern), sentence)
        if not match:
            continue
        fields = _DEFAULTS | {name: text for name, text in match.groupdict().items() if text}
        advice = template.format(doubled=_doubling_list(fields["amount"]), **fields)
        if all(map(is_valid, _SUGGESTED_SENTENCE.findall(advice))):
            return advice
    return None


def _expand_placeholders(pattern: str) -> str:
    return re.sub("|".join(_PLACEHOLDERS), lambda match: _PLACEHOLDERS[match[0]], pattern)


def _doubling_list(amount: str) -> str:
    """Return "$5, $10, $20, $40, $80" for "$5", or "" if the amount is not a whole number."""
    digits = re.sub("[^0-9]", "", amount)
    if "." in amount or not digits:
        return ""
    steps = [int(digits) * 2**step for step in range(_DOUBLING_STEPS)]
    if "$" in amount:
        return ", ".join(f"${step}" for step in steps)
    return ", ".join(map(str, steps)) + " units"
