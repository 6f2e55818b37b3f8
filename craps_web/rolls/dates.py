"""Dates and times of day, as fragments of verbose regular expressions."""

MONTH = """(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?
    |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"""
#: The months that may also be a shooter's name.
MONTH_OR_NAME = "(?:jan|march|april|may|june?|july|august)"
WEEKDAY = "(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
YEAR = r"(?:19|20)\d\d"
DAY = r"(?:[12]\d|3[01]|0?\d)(?:st|nd|rd|th)?"

#: 20:15, 8:15:30 pm, 8pm
TIME = r"""(?:\d\d?:[0-5]\d(?::\d\d(?:\.\d+)?)?(?:\ ?[ap]\.?m\b\.?)?
    | \d\d?(?:\.[0-5]\d)?\ ?[ap]m\b)"""
#: 2026-03-14
YEAR_FIRST_DATE = rf"{YEAR}[-/.]\d\d?[-/.]\d\d?"
#: The time that a program may write after a year-first date: T20:15:00Z
ISO_TIME = r"[T\ ]\d\d:[\d:.]++(?:Z|[-+]\d\d:\d\d)?(?!\ ?[ap]m)"
#: Seconds or milliseconds since 1970.
UNIX_TIME = r"1\d{9,12}"
#: 3/14/2026, 3/14/26
_NUMERIC_DATE = rf"\d\d?[-/.]\d\d?[-/.]{YEAR} | \d\d?(?:/\d\d?/|\.\d\d?\.)(?:1[3-9]|[2-9]\d)"
#: March 14, 2026, 14-Mar-2026
_WORDED_DATE = rf"{MONTH}\.?\ {DAY},?\ {YEAR} | {DAY}[-\ ]{MONTH},?[-\ ]{YEAR}"
#: A date with its year. The last form, 14-Mar-26, is also what a spreadsheet makes of a pair.
DATE = rf"(?:{YEAR_FIRST_DATE} | {_NUMERIC_DATE} | {_WORDED_DATE} | {DAY}-{MONTH}-\d\d)"
#: A clock time, or a date with its year.
WHEN = rf"""(?:{YEAR_FIRST_DATE}(?:{ISO_TIME})? | {TIME} | {_NUMERIC_DATE} | {UNIX_TIME}
    | (?:{WEEKDAY},?\ )?(?:{_WORDED_DATE}))(?!\d)"""

#: 3-14-26. Among rolls, this could be three of them.
DASHED_DATE = r"\d\d?-\d\d?-(?:1[3-9]|[23]\d)"
#: Oct 12, Sat 12 Oct, Sat 5/3. Among rolls, "May 6" could be a shooter and her roll.
DATE_WITHOUT_YEAR = rf"""(?:(?:{WEEKDAY}\.?,?\ )?(?:{MONTH}\.?\ {DAY}|{DAY}\ {MONTH})
    | {WEEKDAY}\.?,?\ \d\d?[-/]\d\d?)"""
#: 3/14 or 14/3. It is a date only if it is alone on a line that gives no roll.
LONE_DATE = rf"(?:(?:1[0-2]|0?[1-9])/(?!0+\b){DAY} | (?!0+\b){DAY}/(?:1[0-2]|0?[1-9]))"
#: 3/14, 3/4/09, 12-Oct, 20260314. These are dates only after the word "Date", or in its column.
LABELED_DATE = rf"""(?:\d\d?[-/.]\d\d?(?:[-/.]\d\d)? | {DAY}[-\ ]{MONTH}(?:[-\ ]\d\d(?!:))?
    | {YEAR}\d{{4}} | {YEAR}[-\ ]{MONTH}[-\ ]{DAY})"""
