"""The words and notations that people write around their rolls."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_YEAR = r"(?:19|20)\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TURN = "shooter|roll|hand|game|round|throw|turn|toss|player|session|set"

#: After a #, what a spreadsheet shows in a broken cell.
CELL_ERROR = r"(?-i:N/A|[A-Z]{3,5}(?:/0)?[!?])(?:[,;\t]|$)"
COMMENT = _pattern(rf"(?:#(?!\d++(?:[:.)]|[ \t]++[-\d(\[]|$)|{CELL_ERROR})|(?<![:\w])//).*")
LINK = _pattern(r"(?:https?://|www\.|youtu\.be/)\S*+")
WHEN = _pattern(
    rf"(?<![\w./-])(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?T?|\d\d?[-/.]\d\d?[-/.]{_YEAR}"
    r"|\d\d?(?:/\d\d?/|\.\d\d?\.)(?:1[3-9]|[2-9]\d)"
    rf"|{_MONTH}\.? (?:{_DAY}(?:-{_DAY})?(?:,? {_YEAR})?|{_YEAR})"
    rf"|(?:{_DAY}-)?{_DAY} (?:of )?{_MONTH}\b(?:,? {_YEAR})?|(?:[7-9]|[1-3]\d)-{_MONTH}"
    rf"|\d\d?-{_MONTH}-\d{{2,4}}"
    r")(?![\d/])(?:(?<=T)[\d:.+Z]++)?"
    r"|(?<![\d:])\d\d?(?::[0-5]\d(?::\d\d(?:\.\d{1,6})?)?(?: ?[ap]m\b|Z)?| ?[ap]m\b)(?![\d:]\d)"
)
#: Alone on a line, these are as likely to be damaged rolls.
DOUBTFUL_DATE = _pattern(rf"{_YEAR}|(?:0?\d|1[0-2])(?:-\d\d?-|/)(?:1[3-9]|[23]\d)")
#: Numbers that are plainly something else, with the words that show it.
ASIDE = _pattern(
    r"[-+]?[$£€] ?\d[\d,.]*+|(?<!\d)\d{1,4}+(?:\.\d{1,3})? ?%|\b3[-/]4[-/]5 ?x|\b\d{1,3}x odds"
    r"|\((?:\d{1,6} )?[a-z]{2}[^(),]{0,80}+\)"
    r"|(?:(?<= )[-=]|=>) ?\d{1,6} [a-z]{2,20}s\b(?<!craps)"
    r"|\bpoint(?: is| ?[=:]) ?\d\d?\b"
)

BULLET = _pattern(r"^(?:[-*•>·]++\s++|:)")
NUMBERING = _pattern(r"^#?(\d{1,9})(?:[):]\s|\)|(?P<dot>\.)(?:\s|(?=[1-6][,-]\d)))|^#\d++")
RUNNING_NUMBER = _pattern(r"(?<!\S)(?<!, )(\d{1,9}+)[.)]\s")
TURN_LABEL = _pattern(rf"\b(?:{_TURN}) ?#?\d{{1,9}} ?(?:[:)=]|\.\s|-\s)|\b(?:{_TURN}) ?#\d++")
LABEL = _pattern(r"^([^:=]{0,80}?[^\W\d_][^:=]{0,80}+)[:=]")
#: Labels that introduce rolls, whatever follows.
ROLL_LABEL = _pattern(rf"\b(?:{_TURN}|dice|result|outcome|data|list|come.?out)s?\b")
#: Labels that introduce something else, whatever follows.
OTHER_LABEL = _pattern(
    r"\b(?:points?|made|bets?|odds|wins|losses|bankroll|balance|score|record|date|time|count|sevens"
    r"|seed|difference|episodes?|tables|version|place[ds]?|minimum|limits?|buy.?in|ratio|srr)\W*$"
)
#: Labels that count or number something, when one number follows.
COUNT_LABEL = _pattern(r"(?:[a-z]{3}s|table|part|video|day|page|session|hand)\W*$")

#: Said of a roll at the table. Between or after rolls, these words hide none.
TALK = _pattern(
    r"(?<![a-z])(?:(?<=\d)-out|come[ -]?out|you (?:win|lose)|point (?:set|made|hit|established)"
    r"|point(?! ?\d)|out|win(?:ner)?|won|los[est]|loses|craps|natural|made|hard(?:way)?|easy|soft"
    r"|then|rolls?(?= ?[\d(\[|])|dice|pso)(?![a-z])|(?-i:(?<=[\s,;])[WL]$)"
)
#: A number said in words just after its own digits: "7 seven out", "5,6 yo".
ECHO = _pattern(
    r"((?:7|1\S6|2\S5|3\S4|4\S3|5\S2|6\S1)\W{1,3})seven(?:[ -]?out)?|((?:11|5\S6|6\S5)\W{1,3})yo\b"
)
SPELLED = _pattern(
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|yo|boxcars|aces|snake)\b"
)
WORD = _pattern(r"(?<![^\W_])(?<!\d-)[^\W\d_]{2,}+(?![^\W_]|-\d)")
