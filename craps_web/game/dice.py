"""A game's dice as the cookie holds them: the site's dice without their seed, or typed rolls."""

from collections.abc import Iterator, Sequence
from secrets import token_hex
from typing import NamedTuple

from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..fairness import dice as fair

#: The server's secrets, the current one first.
Keys = Sequence[str | bytes]

#: How many typed rolls fit in the cookie. A full log is saved to the logbook, and a new one begins.
LOG_LENGTH = 1200


def new_id() -> str:
    return token_hex(16)


class Revealed(NamedTuple):
    """The seed of a finished game, with everything else that its receipt needs."""

    seed: str
    phrase: str
    thrown: int


class SeededDice(NamedTuple):
    """The site's dice. The player can read the cookie, so the seed itself is never stored."""

    #: The seed is derived from this id and one of the server's secrets.
    id: str
    #: The SHA-256 of the seed. It also tells which of the server's secrets made the seed.
    hash: str
    phrase: str = ""
    thrown: int = 0
    #: Set if these dice replaced others whose secret the server no longer has.
    is_replacement: bool = False

    @classmethod
    def make(cls, dice_id: str, keys: Keys) -> "SeededDice":
        return cls(dice_id, fair.hash_of(fair.seed_for(keys[0], dice_id)))

    def find_seed(self, keys: Keys) -> str | None:
        """Return the seed, or None if the server no longer has the secret that made it."""
        for key in keys:
            seed = fair.seed_for(key, self.id)
            if fair.hash_of(seed) == self.hash:
                return seed
        return None

    def reveal(self, keys: Keys) -> Revealed:
        seed = self.find_seed(keys)
        if seed is None:
            raise LookupError("No key made these dice. Call Game.with_usable_dice() first.")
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
        """Return dice to replace these, whose secret is gone.

        The new dice are not random, so every page shows the same hash even before they are saved.
        """
        dice = SeededDice.make(fair.hash_of(self.hash)[:32], keys)
        return dice._replace(phrase=self.phrase, is_replacement=True)


class TypedDice(NamedTuple):
    """The player's own dice, of which each roll is typed in."""

    #: Each roll's index in ROLLS.
    log: bytes = b""

    @property
    def thrown(self) -> int:
        return len(self.log)

    def rolls(self, keys: Keys) -> Iterator[Roll]:
        return map(ROLLS.__getitem__, self.log)

    def add(self, roll: Roll) -> "TypedDice":
        return TypedDice(self.log + bytes([roll.index]))
