"""A game's dice, as the cookie may know them: ours less their seed, or the player's own."""

from collections.abc import Iterator, Sequence
from secrets import token_hex
from typing import NamedTuple

from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..fairness import dice as fair

#: The server's secrets, the current one first.
Keys = Sequence[str | bytes]

#: The cookie's room for typed rolls. A full log goes to the logbook, and another begins.
LOG_LENGTH = 1200


def new_id() -> str:
    return token_hex(16)


class Revealed(NamedTuple):
    """What the receipt of a finished game is made from."""

    seed: str
    phrase: str
    thrown: int


class SeededDice(NamedTuple):
    #: The seed is made from this and a secret.
    id: str
    #: The SHA-256 of the seed. It also tells which of the server's secrets made the seed.
    hash: str
    phrase: str = ""
    thrown: int = 0
    #: They stand in for dice whose secret was retired.
    is_replacement: bool = False

    @classmethod
    def make(cls, dice_id: str, keys: Keys) -> "SeededDice":
        return cls(dice_id, fair.hash_of(fair.seed_for(keys[0], dice_id)))

    def find_seed(self, keys: Keys) -> str | None:
        """None if the secret that made these dice is gone."""
        for key in keys:
            seed = fair.seed_for(key, self.id)
            if fair.hash_of(seed) == self.hash:
                return seed
        return None

    def reveal(self, keys: Keys) -> Revealed:
        seed = self.find_seed(keys)
        if seed is None:
            raise LookupError("No key made these dice; Game.with_live_dice() replaces them.")
        return Revealed(seed, self.phrase, self.thrown)

    def rolls(self, keys: Keys) -> Iterator[Roll]:
        return fair.first_rolls(*self.reveal(keys))

    def throw(self, keys: Keys) -> tuple["SeededDice", Roll]:
        dice = self._replace(thrown=self.thrown + 1)
        return dice, fair.nth_roll(*dice.reveal(keys))

    def with_phrase(self, text: str) -> "SeededDice":
        if self.thrown:
            raise RuleError("A phrase is added before the first roll. Start a new game to add one.")
        return self._replace(phrase=fair.clean_phrase(text))

    def successor(self, keys: Keys) -> "SeededDice":
        """New dice for lost ones. Not random, so every page shows one hash before any is saved."""
        dice = SeededDice.make(fair.hash_of(self.hash)[:32], keys)
        return dice._replace(phrase=self.phrase, is_replacement=True)


class TypedDice(NamedTuple):
    #: Each roll's place in ROLLS.
    log: bytes = b""

    @property
    def thrown(self) -> int:
        return len(self.log)

    def rolls(self, keys: Keys) -> Iterator[Roll]:
        return map(ROLLS.__getitem__, self.log)

    def add(self, roll: Roll) -> "TypedDice":
        return TypedDice(self.log + bytes([roll.index]))
