"""A game's dice, as the cookie may know them: everything but the seed."""

from collections.abc import Sequence
from secrets import token_hex
from typing import NamedTuple

from ..fairness.dice import hash_of, seed_for

#: The server's secrets, the current one first.
Keys = Sequence[str | bytes]


class Dice(NamedTuple):
    id: str
    #: The SHA-256 of the seed. It also tells which of the server's secrets made the seed.
    hash: str
    phrase: str = ""
    thrown: int = 0

    def seed(self, keys: Keys) -> str | None:
        """None if the secret that made these dice is gone."""
        for key in keys:
            seed = seed_for(key, self.id)
            if hash_of(seed) == self.hash:
                return seed
        return None

    def successor(self, keys: Keys) -> "Dice":
        """New dice for lost ones. Not random, so every page shows one hash before any is saved."""
        return new_dice(keys, hash_of(self.hash)[:32])._replace(phrase=self.phrase)


class Revealed(NamedTuple):
    """What the receipt of a finished game is made from."""

    seed: str
    phrase: str
    thrown: int


def new_dice(keys: Keys, dice_id: str | None = None) -> Dice:
    dice_id = dice_id or token_hex(16)
    return Dice(dice_id, hash_of(seed_for(keys[0], dice_id)))
