"""The rows that templates/parts/podium.html draws at the end of a contest."""

from typing import NamedTuple


class PodiumRow(NamedTuple):
    """One player's final result, at today's table or at a shared table."""

    name: str
    rank: int
    #: The player's final money, and what they won or lost, in cents.
    funds: int
    net: int
    #: A line under the name. It may be empty.
    note: str
    #: A CSS class that sets the player's color, such as "p3".
    color: str
    is_viewer: bool
