"""Lists and ordinal numbers in English."""

from collections.abc import Iterable


def join_words(items: Iterable[object], conjunction: str = "or") -> str:
    """Join one or more items into an English list, such as "2, 3 or 12"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def ordinal(number: int) -> str:
    """Return text such as "1st", "12th" or "23rd"."""
    last_digit = 0 if 11 <= number % 100 <= 13 else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last_digit, "th")
