"""Decide whether a comma between digits separates two amounts, or the thousands of one amount.

"25,50,100" is three amounts, and "1,500" is one. Only a `bet` sentence with "by" can have a list of
amounts, so in any other sentence such a comma marks thousands.
"""

import re
from typing import NamedTuple

#: The amounts of a standardized `bet` sentence that has "by".
AMOUNT_LIST = re.compile(r"(?<=^bet )(?=.* by )(?:[$0-9., ]|(?:proper|units?|nothing|again)\b)+")
#: Digits with commas and no spaces between them, such as "25,50,100".
_RUN = re.compile(r"(?<![0-9.])[0-9.]+(?:,[0-9.]+)+")
#: A list that is nothing but one run.
_ONE_AMOUNT = re.compile(r"\$? ?[0-9.,]+ ?(?:proper )?(?:units? )?")
#: The next number in a run, if every comma that could mark thousands does so.
_LONGEST_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9.]+")


class _Readings(NamedTuple):
    """The numbers in a run. The two lists are the same unless the run can mean two things."""

    usual: list[str]
    other: list[str]


def separate_amounts(amount_list: re.Match[str]) -> str:
    """Return a match of AMOUNT_LIST with a space after each comma that surely ends an amount."""

    def separate(run: re.Match[str]) -> str:
        usual, other = _readings(run)
        return ", ".join(usual) if usual == other else run[0]

    return _RUN.sub(separate, amount_list[0])


def with_fewest_amounts(amount_list: re.Match[str]) -> str:
    """Return the list with each doubtful comma read as marking thousands."""
    return _RUN.sub(lambda run: _without_doubt(run, _readings(run).usual), amount_list[0])


def with_most_amounts(amount_list: re.Match[str]) -> str:
    """Return the list with each doubtful comma read as ending an amount."""
    return _RUN.sub(lambda run: _without_doubt(run, _readings(run).other), amount_list[0])


def _without_doubt(run: re.Match[str], numbers: list[str]) -> str:
    sign = "$" if run.string.endswith("$", 0, run.start()) else ""
    return f", {sign}".join(number.replace(",", "") for number in numbers)


def _readings(run: re.Match[str]) -> _Readings:
    longest = _LONGEST_NUMBER.findall(run[0])
    shortest = _shortest_numbers(run[0])
    has_thousands = any("," in number for number in shortest)
    if len(longest) > 1:
        # Some commas without a space end an amount, so they all do unless some mark thousands.
        return _Readings(longest if has_thousands else shortest, shortest)
    if has_thousands:
        return _Readings(longest, longest)

    # From here on, the run could be one number, such as "1,500" or "50,100".
    is_under_ten_thousand = len(run[0]) == len("1,500")
    if _ONE_AMOUNT.fullmatch(run.string):
        # A single amount would leave "by" nothing to choose from, but "1, 500" is an odd list.
        return _Readings(longest if is_under_ten_thousand else shortest, shortest)
    # In "$500, $12,500", each amount starts with its own sign after a space.
    has_own_sign = f" {run.string}".endswith(" $", 0, run.start() + 1)
    is_set_apart = has_own_sign and not run.string.startswith(",$", run.end())
    return _Readings(longest, longest if is_under_ten_thousand or is_set_apart else shortest)


def _shortest_numbers(run: str) -> list[str]:
    """Split a run at every comma but those that surely mark thousands.

    Those are the commas before a zero, as in "1,000", and those where the list would otherwise fall
    from hundreds to a single digit and climb straight back, as in "500,1,500".
    """
    numbers: list[str] = []
    for digits in run.split(","):
        falls_and_climbs = len(numbers) > 1 and len(numbers[-1]) == 1 and len(numbers[-2]) >= 3
        could_join = numbers and _LONGEST_NUMBER.fullmatch(f"{numbers[-1]},{digits}")
        if could_join and (digits.startswith("0") or falls_and_climbs):
            numbers[-1] += f",{digits}"
        else:
            numbers.append(digits)
    return numbers
