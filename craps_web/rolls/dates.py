"""What the reader takes for a date or a time of day. These are verbose regular expressions."""

MONTH = """(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?
    |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"""
WEEKDAY = "(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
YEAR, DAY = r"(?:19|20)\d\d", r"(?:[12]\d|3[01]|0?\d)(?:st|nd|rd|th)?"
#: A clock time, or a date with its year.
WHEN = rf"""(?:
    {YEAR}[-/.]\d\d?[-/.]\d\d?(?:[T\ ]\d\d:[\d:.]++(?:Z|[-+]\d\d:\d\d)?(?!\ ?[ap]m))?
  | \d\d?:[0-5]\d(?::\d\d(?:\.\d+)?)?(?:\ ?[ap]\.?m\b\.?)? | \d\d?(?:\.[0-5]\d)?\ ?[ap]m\b
  | \d\d?[-/.]\d\d?[-/.]{YEAR} | \d\d?(?:/\d\d?/|\.\d\d?\.)(?:1[3-9]|[2-9]\d) | 1\d{{9,12}}
  | (?:{WEEKDAY},?\ )?(?:{MONTH}\.?\ {DAY},?\ {YEAR} | {DAY}[-\ ]{MONTH},?[-\ ]{YEAR})
)(?!\d)"""
