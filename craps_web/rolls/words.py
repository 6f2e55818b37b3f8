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
    r"|\d\d?/\d\d?(?=:\s)|\d\d?(?:/\d\d?/|\.\d\d?\.)(?:1[3-9]|[2-9]\d)"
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
    r"(?:(?<!\d[, ])|(?![$£€]\d\d?[, ]\d))[-+]?[$£€]\d++(?:,\d{3})*+(?:\.\d\d)?"
    r"|(?<!\d)\d{1,4}+(?:\.\d{1,3})? ?%|\b3[-/]4[-/]5 ?x|\b\d{1,3}x odds"
    r"|\((?!(?:hard|easy) \d)(?:\d{1,6} )?[a-z]{2}[^(),]{0,80}+\)"
    r"|(?:(?<= )[-=]|=>) ?\d{1,6} [a-z]{2,20}s\b(?<!craps)"
    r"|\bpoint(?: is| ?[=:]) ?\d\d?\b(?![ ,]{1,2}\d)"
)

#: What R, NumPy and hurried hands write, and the plain form of each.
NOTATIONS = [
    (_pattern(r"^\[\d++,?\] ++(?=\d)|,? dtype=\w++"), ""),
    (_pattern(r"\bnp\.u?int\d++\((\d++)\)"), r"\1"),
    (
        _pattern(
            r"\b(?:\w++ <- )?(?:c|(?:np\.)?array|tensor|(?:list|arrays)\.(?:of|aslist))(?=\()"
        ),
        "",
    ),
    (_pattern(r"(?<=7)-?out\b"), ""),
    (_pattern(r"^(\d) ?\| ?(\d)$"), r"\1,\2"),
]

BULLET = _pattern(r"^(?:[-*•>·]++\s++|(?:\(\|\))?:)")
NUMBERING = _pattern(r"^#?(\d{1,9})(?:[):]\s|\)|\.(?:\s|(?=[1-6][,-]\d)))|^#\d++")
RUNNING_NUMBER = _pattern(r"(?<!\S)(?<!, )(\d{1,9}+)[.)]\s")
TURN_LABEL = _pattern(
    rf"\b(?:{_TURN})(?: ?#?\d{{1,9}}|s \d{{1,9}}-\d{{1,9}}) ?(?:\(?\|\)? ?)?(?:[:)=]|\.\s|-\s)"
    rf"|\b(?:{_TURN}) ?#\d++"
)
LABEL = _pattern(r"^([^:=]{0,80}?[^\W\d_][^:=]{0,80}+)[:=]")
#: Labels that introduce rolls, whatever follows.
ROLL_LABEL = _pattern(
    r"(?:(?:first|next|new|your|my|the|dice|point|come.?out|string\[\])[ _])*"
    r"(?:(?:roll|throw|toss|result|outcome)s?|rolled|dice|data|list|come.?out|point)"
)
#: Labels that introduce something else, whatever follows.
OTHER_LABEL = _pattern(
    r"\b(?:points|made|bets?|odds|wins|losses|won|lost|bankroll|balance|profit|score|record|date"
    r"|time|count|sevens|seed|difference|episodes?|tables|version|place[ds]?|minimum|limits?"
    r"|buy.?in|ratio|srr|set|strategy|final result)\W*$"
)
#: Labels that count or number something, when one number follows.
COUNT_LABEL = _pattern(
    r"(?:[a-z]{3}s|table|part|video|day|page|episode|seat|choice|played"
    r"|shooter|hand|game|round|player|session)\W*$|^(?:longest|average|most|number of)\b"
)
JSON_FIELD = _pattern(r'"\w{1,30}": ?(?:"[^"]{0,200}+"|[-+\w.]++)')
OTHER_JSON_FIELD = _pattern(rf'(?!"(?:rolls?|dice|total|sum|result)"){JSON_FIELD.pattern}')
TALLY = _pattern(r"(?:won|lost|wins|losses) \d++\b(?!.{1,3}\d.{1,3}\d)|\d++ won,? \d++ lost")
RECAP = _pattern(r"\b(?:again|sorry|congrat\w*|and (?:you )?(?:lost|lose|won|win))\b")

#: Three numbers together, and one pair on its own.
RUN = _pattern(r"(?<!\d)(?:\d\d?[he]?\W{1,4}+){2}\d\d?(?!\d)|[⚀-⚅]")
PAIR = _pattern(r"(?<![\d,/-])\d[,+/-]\d(?![\d,/-]\d|\d)")

#: Said before a roll, and of nothing else.
CALL = _pattern(r"\b(?:hard|easy|come[ -]?out|yo(?= 11))\b ?(?=\d)")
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
