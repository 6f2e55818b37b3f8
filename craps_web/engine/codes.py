"""One-byte codes for rolls. A list of rolls is `bytes`, so a million rolls are quick to count.

Codes 0 to 35 are rolls whose two faces are known, and each code is the roll's index in ROLLS. Codes
36 to 46 are "bare totals" from 2 to 12, whose faces were not recorded.
"""

from .dice import ROLLS, TOTALS

#: The code for two faces written as digits, such as ("3", "4").
OF_FACES = {(str(roll.first), str(roll.second)): roll.index for roll in ROLLS}
#: The code for each bare total.
OF_TOTAL = {total: len(ROLLS) + index for index, total in enumerate(TOTALS)}

#: The total of each code.
TOTAL = (*(roll.total for roll in ROLLS), *TOTALS)
#: Each code as printed rounds show it: "[3,4]" for two faces, and "7" for a bare total.
BRACKETED_TEXT = (*(f"[{roll}]" for roll in ROLLS), *map(str, TOTALS))
#: Each code as a player writes it: "3-4" for two faces, and "7" for a bare total.
PLAIN_TEXT = tuple(text.strip("[]").replace(",", "-") for text in BRACKETED_TEXT)

# These are tables for bytes.translate, which needs exactly 256 entries.
_CODE_TO_TOTAL = bytes(TOTAL).ljust(256)
_CODE_TO_BARE_CODE = bytes(OF_TOTAL[total] for total in TOTAL).ljust(256)


def totals(rolls: bytes) -> bytes:
    """Return one byte for each roll, holding the roll's total from 2 to 12 rather than a code."""
    return rolls.translate(_CODE_TO_TOTAL)


def without_faces(rolls: bytes) -> bytes:
    """Return the same rolls, coded as bare totals."""
    return rolls.translate(_CODE_TO_BARE_CODE)


def has_faces(code: int) -> bool:
    return code < len(ROLLS)


def all_have_faces(rolls: bytes) -> bool:
    """Return whether no roll is a bare total. `rolls` must not be empty."""
    return has_faces(max(rolls))


def of_dice(first: int, second: int) -> bytes:
    """Return a list of one roll, or an empty list if either face is not from 1 to 6."""
    code = OF_FACES.get((str(first), str(second)))
    return b"" if code is None else bytes([code])


def of_total(total: int) -> bytes:
    """Return a list of one bare total, or an empty list if the total is not from 2 to 12."""
    return bytes([OF_TOTAL[total]]) if total in OF_TOTAL else b""
