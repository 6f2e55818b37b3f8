"""Packs whole numbers into bytes, seven bits to a byte, so that small numbers take little room."""

from collections.abc import Iterable, Iterator

_MORE = 0x80


def pack(numbers: Iterable[int]) -> bytes:
    """Pack numbers that are zero or more. Each has its lowest bits first."""
    packed = bytearray()
    for number in numbers:
        rest = number
        while rest >= _MORE:
            packed.append(rest % _MORE + _MORE)
            rest >>= 7
        packed.append(rest)
    return bytes(packed)


def unpack(packed: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in packed:
        number |= (byte % _MORE) << shift
        if byte < _MORE:
            yield number
            number = shift = 0
        else:
            shift += 7


def without_sign(number: int) -> int:
    """Map 0, -1, 1, -2, 2... to 0, 1, 2, 3, 4..., so that a negative number can be packed."""
    return 2 * number if number >= 0 else -2 * number - 1


def with_sign(number: int) -> int:
    return -(number + 1) // 2 if number % 2 else number // 2
