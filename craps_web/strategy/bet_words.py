"""Reads the language's words for an amount and its spots, such as "$12 on 6, 8", on their own.

A player at the table uses the same words to tell the dealer a bet.
"""

from typing import NamedTuple

from ..engine.spots import SPOTS
from ..errors import Refusal
from . import ambiguities, grammar, phrases, sentences
from .amounts import Amount
from .phrases import Node


class WordedBet(NamedTuple):
    amount: Amount
    spots: tuple[str, ...]
    #: A group such as "inside", if the amount is the total for its numbers.
    group: str


def read_bet(words: str) -> WordedBet:
    """Read words such as "$44 inside" or "2x odds on pass". Raises Refusal for any others."""
    tree = _parse(words, "bet")
    amount_list, is_odds, times, where, *other_parts = tree.children
    *amount_trees, again = amount_list.children
    if len(amount_trees) > 1 or again or times or any(other_parts):
        raise Refusal("only a strategy can have lists and conditions.")
    (amount,) = phrases.amounts(amount_trees, are_odds=bool(is_odds))
    spots, group = sentences.spots_and_group(where, come_carries_over=bool(is_odds))
    named = sentences.odds_spots(spots) if is_odds else spots
    return WordedBet(amount, tuple(spot.name for spot in named), group)


def read_spots(words: str) -> tuple[str, ...]:
    """Read words such as "6, 8", "inside" or "odds on come". Raises Refusal for any others."""
    # This is the one sentence that is nothing but spots.
    is_odds, where, conditions = _parse(words, "down", verb="take down ").children
    if conditions:
        raise Refusal("only a strategy can have conditions.")
    names = phrases.spots(where.children, come_carries_over=True)
    if is_odds:
        return tuple(spot.name for spot in sentences.odds_spots([SPOTS[name] for name in names]))
    return names


def words_for(name: str) -> str:
    """Return the words that `read_spots` reads as this spot, such as "odds on come 6"."""
    flat = SPOTS[name].behind
    return f"odds on {phrases.spot_in_words(flat)}" if flat else phrases.spot_in_words(name)


def _parse(words: str, kind: str, verb: str = "") -> Node:
    """Parse the words as a sentence of this kind. `verb` starts it, and is left out of messages."""
    # The grammar would drop the words after "#" as a comment, but a call has no comments.
    if "#" in words:
        raise Refusal("write a number without “#”.")
    tree = grammar.parse(verb + words)
    if tree.data != kind:
        raise Refusal("that is a sentence for a strategy.")
    if ambiguity := ambiguities.find(verb + words, ()):
        usual = ambiguity.usual.removeprefix(verb)
        other = tuple(sentence.removeprefix(verb) for sentence in ambiguity.other)
        raise Refusal(ambiguity._replace(usual=usual, other=other).message)
    return tree
