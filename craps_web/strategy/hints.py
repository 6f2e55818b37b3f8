"""For a sentence that is refused, one that says the same.

A hint is made of the player's own spots and amounts, and is given only if it accounts for every
word that they wrote. So it keeps their meaning, or there is none.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from .spellings import AMOUNT

_SPOT = (
    r"(?:(?:buy |lay |big |hard |prop )?(?:1[0-2]|[2-9])|(?:don't )?(?:pass|come)|field|horn|world"
    r"|any (?:seven|craps)|c and e|inside|outside|across)\b"
)
_PARTS = {
    "SPOTS": rf"(?P<spots>{_SPOT}(?:(?:, ?| and |, and ){_SPOT})*)",
    "AMOUNT": rf"(?P<amount>{AMOUNT})",
    "GOAL": rf"(?P<goal>{AMOUNT})",
    "BET": r"(?P<bet>bet (?:(?! while ).)+?),?",
    "TESTS": r"(?P<tests> while .+)?",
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
#: For what the player left out.
_EXAMPLES = {"spots": "pass", "amount": "1 unit", "tests": ""}
_LONGEST = 200


class _Hint(NamedTuple):
    wish: str
    advice: str


_HINTS = [
    _Hint(
        "(?:bet|place) SPOTS(?: each)?TESTS",
        "It needs a stake, as in “bet {amount} on {spots}{tests}”.",
    ),
    _Hint(
        "(?=buy|lay)SPOTS(?: each)?TESTS",
        "It needs a stake, as in “bet {amount} on {spots}{tests}”.",
    ),
    _Hint(
        "BET(?:,| and| plus| then) (?:bet )?AMOUNT (?:on )?SPOTS",
        "Each stake takes a line of its own: “{bet}”, and under it “bet {amount} on {spots}”.",
    ),
    _Hint(
        "(?:bet )?(?P<spots>(?:don't )?(?:pass|come))(?:,? AMOUNT)? with ODDS odds",
        "It starts with the stake, as in “bet {amount} on {spots} with {odds} odds”.",
    ),
    _Hint("(?:bet )?SPOTS,? AMOUNT,? (?:with )?no odds", "Try “bet {amount} on {spots}”."),
    _Hint("BET (?:with )?no odds", "A bet has odds only if you ask, so write “{bet}”."),
    _Hint(
        "BET with 3x?-4x?-5x? odds", "At a table that allows them, that is “{bet} with max odds”."
    ),
    _Hint(
        "(?P<n>[0-9]+) (?P<spots>inside|outside|across)",
        "Dollars need their sign: “bet ${n} {spots}”.",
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
        "A press takes a line of its own: “{bet}”, and under it “press {spots} by 1 unit”, or with "
        "all the winnings, “press {spots} fully”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT (?:on )?SPOTS)PRESS (?:by )?GOALEACH?",
        "A press takes a line of its own: “{bet}”, and under it “press {spots} by {goal}”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT on SPOTS),? (?:and |then )?(?:regress|reduce|drop) to GOAL"
        "(?P<tests> while .+)",
        "That is two lines: “{bet}”, and under it “bet {goal} on {spots}{tests}”.",
    ),
    _Hint(
        "(?P<bet>bet AMOUNT (?:on )?SPOTS),? (?:then )?down while hits at least (?P<n>[0-9]+)",
        "Try “{bet} while hits under {n}”.",
    ),
    _Hint(
        "take down (?:them|it|both) (?P<tests>while .+)",
        "Name the spots that come down, and end with “{tests}”.",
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
        "Once a shooter has made {n}, that is “{bet} while points at least {n}”.",
    ),
    _Hint("(?:bet )?SPOTS(?: for|:|,)? AMOUNTTESTS", "Try “bet {amount} on {spots}{tests}”."),
    _Hint(
        r"bet (?P<amount>\S+) (?:on )?odds",
        "Name the bet that they go behind, as in “bet {amount} odds on pass”.",
    ),
    _Hint(
        "(?:bet|take|lay) odds(?: on SPOTS)?",
        "Say how much, as in “bet max odds on {spots}” or “bet 2x odds on {spots}”.",
    ),
    _Hint(
        "(?:bet |take |lay )?3x?-4x?-5x? odds(?: on SPOTS)?",
        "At a table that allows them, that is “bet max odds on {spots}”.",
    ),
    _Hint(
        "bet AMOUNT on (?P<spots>(?:don't )?come),? (?:up to|max|at most) (?P<n>[0-9]+)(?: bets?)?",
        "Try “bet {amount} on {spots} while bets on {spots} under {n}”.",
    ),
    *(
        _Hint(
            wish.replace("FATE", fate),
            f"Try “bet {{doubled}} on {{spots}} by {by}”. The last amount holds, so make the "
            "list as long as you dare.",
        )
        for fate, by in (("LOSS", "own losses"), ("WIN", "own wins"))
        for wish in (
            "(?:bet AMOUNT on SPOTS,? )?DOUBLE AFTER FATE",
            "double (?:my )?SPOTS AFTER FATE",
            "(?:bet AMOUNT on SPOTS,? )?AFTER FATE,? DOUBLE",
        )
    ),
    *(
        _Hint(
            f"bet AMOUNT on SPOTS AFTER {fate}",
            f"Under the line for your usual bet, write “bet {{amount}} on {{spots}} while {run} "
            "at least 1”.",
        )
        for fate, run in (("LOSS", "own losses"), ("WIN", "own wins"))
    ),
    _Hint(
        "press SPOTS(?: AFTER (?:it hits|they hit|it wins|they win))?",
        "Say by how much: “press {spots} by 1 unit”, or with all the winnings, "
        "“press {spots} fully”.",
    ),
    _Hint(
        "press SPOTS to AMOUNT(?: while hits at least 1| AFTER it hits)?",
        "Under the line that bets it, write “bet {amount} on {spots} while own wins at least 1”.",
    ),
    _Hint(
        "(?:regress|reduce|drop|take) SPOTS (?:down )?to AMOUNT(?P<tests> while .+)",
        "Under the line that bets them, write “bet {amount} on {spots}{tests}”.",
    ),
    _Hint(
        "(?:regress|come down|drop) to AMOUNT (?:on )?SPOTS(?P<tests> while .+)",
        "Under the line that bets them, write “bet {amount} on {spots}{tests}”.",
    ),
    _Hint(
        "(?:turn|call) (?:off (?=.* while)|(?=.* off))SPOTS(?: off)?(?P<tests> while .+)",
        "Under the line that bets them, repeat it with “off”, as in "
        "“bet {amount} on {spots} off{tests}”.",
    ),
    _Hint(
        "take down (?:everything|all bets|(?:my |all )?(?:place )?bets)TESTS",
        "Name the spots. For the place bets, “take down across{tests}”.",
    ),
    _Hint(
        "BET until (?:UP|profit (?:is|reaches|at least)) GOAL",
        "Try “{bet} while profit under {goal}”. To leave the table then, set the run's goal.",
    ),
    _Hint(
        "BET until DOWN GOAL",
        "Try “{bet} while profit over -{goal}”. To leave the table then, set the run's loss limit.",
    ),
    _Hint(
        "(?P<bet>(?:bet|take down) (?:(?! while ).)+?),? (?:if|when|while|once) UP GOAL",
        "Try “{bet} while profit at least {goal}”.",
    ),
    _Hint(
        "(?P<bet>(?:bet|take down) (?:(?! while ).)+?),? (?:if|when|while|once) DOWN GOAL",
        "Try “{bet} while profit at most -{goal}”.",
    ),
    _Hint(
        "LEAVE (?:(?:when|if|once|at|after) )?(?:UP|winning|while profit (?:is|at least)) GOAL",
        "To leave the table, set the run's goal to {goal}. To stop one bet, end its line with "
        "“while profit under {goal}”.",
    ),
    _Hint(
        "LEAVE (?:(?:when|if|once|at|after) )?(?:DOWN|losing) GOAL",
        "To leave the table, set the run's loss limit to {goal}. To stop one bet, end its line "
        "with “while profit over -{goal}”.",
    ),
    _Hint(
        "LEAVE after (?P<n>[0-9]+) shooters?", "That is no sentence: set the run's shooters to {n}."
    ),
    _Hint(r"LEAVE\b.*", "When to leave is no sentence: set the run's goal or loss limit."),
    _Hint(
        "BET for (?:first )?(?P<n>[0-9]+) rolls",
        "For a shooter's first {n}, with come-outs, write “{bet} while rolls under {n}”.",
    ),
    _Hint(
        "(?P<bet>(?:bet|take down) (?:(?! while ).)+?),? after (?P<n>[0-9]+) rolls",
        "Once a shooter has thrown {n} times, that is “{bet} while rolls at least {n}”.",
    ),
    _Hint(
        "BET until (?P<n>[0-9]+) rolls",
        "Until a shooter has thrown {n} times, that is “{bet} while rolls under {n}”.",
    ),
    _Hint(
        "BET after (?:an? )?(?P<n>[0-9]+(?:(?:,| or) [0-9]+)*)(?: rolls| is rolled)?",
        "For the one roll that follows, write “{bet} while last roll is {n}”.",
    ),
    _Hint(
        r"when .*\b(?:wins|loses|rolls|made|set|seven-out) or .*:.*",
        "A line has one event. Write a line for each.",
    ),
    _Hint(
        r".* (?:while|if|when|until) (?:my )?(?:bankroll|balance|money|winnings)\b.*",
        "A strategy does not see the bankroll, but “profit” is how far it has moved.",
    ),
]


def hint(sentence: str, works: Callable[[str], bool]) -> str | None:
    """`sentence` is in the usual words. `works` tells whether one would be taken."""
    if len(sentence) > _LONGEST:
        return None
    for wish, advice in _HINTS:
        pattern = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], wish)
        if match := re.fullmatch(pattern, sentence):
            said = _EXAMPLES | {part: text for part, text in match.groupdict().items() if text}
            advice = advice.format(doubled=_doubled(said["amount"]), **said)
            if all(map(works, re.findall("“((?:bet|press|take) .*?)”", advice))):
                return advice
    return None


def _doubled(amount: str) -> str:
    digits = re.sub("[^0-9]", "", amount)
    if "." in amount or not digits:
        return ""
    steps = (int(digits) << step for step in range(5))
    return ", ".join(f"${n}" for n in steps) if "$" in amount else f"{str([*steps])[1:-1]} units"
