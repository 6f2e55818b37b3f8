"""The closed lists of words that the reader knows. Any other word near a number raises a doubt."""

import re


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
MONTH_OR_NAME = "(?:jan|march|april|may|june|july|august)"
WEEKDAY = "(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"

NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
SPELLED = {word: total for total, word in enumerate(NUMBER_WORDS.split(), start=2)}

#: A number after one of these counts them off: "Shooter 2".
HEADING = (
    "(?:shooter|hand|game|round|turn|player|session|table|day|night|trip|visit|part|episode|seat"
    "|video|page|week|version)"
)
#: A number before one of these says how many.
COUNTED = (
    "(?:rolls|throws|tosses|sevens|points|shooters|hands|games|rounds|players|people|passes|times"
    "|losses|hardways|numbers|units|chips|dollars|bucks|drinks|beers)"
)
DURATION = r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|night|week)s?"
#: A number after one of these is money.
AMOUNT = r"(?:bet|wager(?:ed)?|stake|bankroll|balance|buy[ -]?in|profit|tip(?:ped)?|minimum)"

#: Labels that introduce rolls.
ROLL_LABEL = pattern(
    r"(?:(?:first|next|new|your|my|the|dice|point|come.?out|string|int|var|let|const)"
    r"(?:\[\])?[ _])*"
    r"(?:(?:roll|throw|toss|result|outcome|total)s?|rolled|dice|data|list|come.?out|shooter|hand)"
    rf"|{WEEKDAY}"
)
#: The talk of the game and of a night out. A label with one of these in it names no shooter.
TERM = pattern(
    rf"\b(?:{HEADING}s?|{COUNTED}|{AMOUNT}s?|{WEEKDAY}|odds|pass|don'?t|come|field|place[ds]?"
    r"|press(?:ed|ing)?|regress(?:ed)?|buy|bought|lay|laid|horn|hop|hard(?: ?ways?)?|any|craps"
    r"|props?|fire|inside|outside|across|line|iron cross|molly|martingale|strategy|system|method"
    r"|set|grip|point|made|hits?|wins?|won|loss|lost|score|record|streak|longest|average|most|best"
    r"|worst|hot|cold|due|missing|number|count|ratio|srr|seed|difference|date|time|length"
    r"|duration|rating|maximum|limits?|cash|money|net|paid|pays|payouts?|amount|total"
    r"|comps?|up|down|off|on|working|notes?|choice|played|final|room|floor|temp(?:erature)?"
    r"|winnings|hedge|parlay|small|tall|all|world|whirl|put|yo|c ?& ?e|ats|d[pc]|pl|vig)\b"
)
#: Terms that are also names, so a whole hand must follow them.
TERM_OR_NAME = pattern(r"max|min|lucky|chip|bill|buck")
#: Words that may open a list of rolls, in speech or in a program.
OPENER = pattern(
    r"come[ -]?out|roll(?:s|ed)?|threw|dice|then|and|an?|you"
    r"|c|array|tensor|list|arrays|of|aslist|np"
)
#: Words that are said of a roll, and hide none.
TALK = pattern(
    r"point|set|made|hit|established|win(?:ner)?|lose[sr]?|loss|craps|natural|hard(?:way)?|easy"
    r"|soft|again|[wl]"
)

#: After "3-3", these make it a set of the dice or a count.
SAID_OF_A_PAIR = pattern(r"\w++(?<=s)|set|hop|odds|lead|record")

_DIE = r"(?:die|dice|d|face|cube|roll|throw|value|v|dado|dé|würfel)"
#: What a column's name says that it holds, with all but its letters and digits dropped.
FIELD_NAMES = {
    "die": pattern(
        rf"{_DIE}(?:\d|[ab]|one|two)(?:value|face)?|die|[xylrab]"
        rf"|(?:first|1st|second|2nd|left|right|red|blue|white|green){_DIE}?"
    ),
    "dice": pattern(r"dice(?:rolls?|rolled|results?|faces|pair|values?)?|pairs?|faces|combo"),
    "total": pattern(r"(?:dice|roll)?(?:total|sum)s?(?:rolled|ofdice)?"),
    "nth": pattern(r"(?:roll|throw|r)?\d++|(?:first|second|third|fourth|fifth|comeout)(?:roll)?"),
    "roll": pattern(
        r"(?:roll|throw)(?:value|result|outcome)|(?:number)?rolled|toss|call(?:ed)?|score|sequence"
        r"|(?:roll|throw|value|number|result|outcome)s?|combination|data|history"
    ),
    "shooter": pattern(r"(?:shooter|player)(?:name)?|name|who"),
    "tally": pattern(r"frequency|freq|count|times(?:rolled)?|occurrences"),
    "other": pattern(r"n|no|id|index"),
}
NTH_HEADING = pattern(rf"\d| [a-z]$|^{WEEKDAY}$")


def is_name(text: str) -> bool:
    """One word, or up to three with capitals, and none of them a term of the game."""
    words = re.findall(r"[^\W\d_][\w'.-]*+", text)
    has_capitals = len(words) <= 3 and not any(word[0].islower() for word in words)
    return bool(words) and (len(words) == 1 or has_capitals) and not TERM.search(text)
