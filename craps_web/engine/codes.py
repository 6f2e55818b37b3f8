"""A list of rolls is `bytes`, one a roll, so that a million of them are quick to count.

A roll with faces is its place in ROLLS. A bare total comes after those 36.
"""

from .dice import ROLLS, TOTALS

OF_FACES = {(str(roll.first), str(roll.second)): roll.index for roll in ROLLS}
OF_TOTAL = {total: len(ROLLS) + place for place, total in enumerate(TOTALS)}

#: By code.
TOTAL = (*(roll.total for roll in ROLLS), *TOTALS)
TEXT = (*(f"[{roll}]" for roll in ROLLS), *map(str, TOTALS))
#: With no brackets: 3-4 for two dice, and 7 for a bare total.
WRITTEN = tuple(text.strip("[]").replace(",", "-") for text in TEXT)

_CODE_TO_TOTAL = bytes(TOTAL).ljust(256)
_CODE_TO_BARE_CODE = bytes(OF_TOTAL[total] for total in TOTAL).ljust(256)


def totals(rolls: bytes) -> bytes:
    """Each roll's total, as a number and not a code."""
    return rolls.translate(_CODE_TO_TOTAL)


def without_faces(rolls: bytes) -> bytes:
    return rolls.translate(_CODE_TO_BARE_CODE)


def has_faces(code: int) -> bool:
    return code < len(ROLLS)


def all_have_faces(rolls: bytes) -> bool:
    return has_faces(max(rolls))


def of_dice(first: int, second: int) -> bytes:
    """One roll, or none if these are not faces."""
    code = OF_FACES.get((str(first), str(second)))
    return b"" if code is None else bytes([code])


def of_total(total: int) -> bytes:
    """One roll, or none if two dice cannot make it."""
    return bytes([OF_TOTAL[total]]) if total in OF_TOTAL else b""
