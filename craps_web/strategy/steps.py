"""Read the sentences `on each hit of SPOTS: STEPS` and `on any hit of SPOTS: STEPS`.

`hit_steps` converts a parse tree to a record of what was written, and `ladders` converts that
record to the steps of each bet.
"""

from typing import NamedTuple

from lark import Token

from ..engine.placing import PLACED_KINDS
from ..engine.spots import SPOTS
from ..errors import Refusal
from . import phrases
from .amounts import NOTHING
from .grammar import quote
from .ladder import COLLECT, Ladder, Step, StepKind
from .phrases import Node
from .sentences import spots_and_group


class HitSteps(NamedTuple):
    """An `on each hit` or `on any hit` sentence as it was written."""

    #: True for "any", where the spots share one count of hits, and False for "each".
    is_shared: bool
    #: The names of the place and buy spots, such as "place:6".
    spots: tuple[str, ...]
    #: A group such as "inside", if the sentence names one, and otherwise "". The dollars in the
    #: steps are then totals for the group.
    group: str
    #: The steps before "repeat", and the steps after it. Either may be empty, but not both.
    first: tuple[Step, ...]
    repeated: tuple[Step, ...] = ()


def hit_steps(tree: Node) -> HitSteps:
    """Convert the tree of the grammar's rule `hit`. Raises Refusal if it makes no sense."""
    each_or_any, where, *step_trees = tree.children
    spots, group = spots_and_group(where)
    for spot in spots:
        if spot.kind not in PLACED_KINDS:
            raise Refusal(
                f"steps are for place and buy bets, not "
                f"{spot.label}. Use “press”, or a list of amounts “by own wins”."
            )
    repeated_trees = step_trees.pop().children if step_trees[-1].data == "repeated" else []
    phrases.checked_list([*step_trees, *repeated_trees])
    return HitSteps(
        is_shared=each_or_any == "any",
        spots=tuple(spot.name for spot in spots),
        group=group,
        first=tuple(map(_step, step_trees)),
        repeated=tuple(map(_step, repeated_trees)),
    )


def _step(tree: Node) -> Step:
    words = " ".join(word for word in tree.children if isinstance(word, Token))
    kind = StepKind.COLLECT if words == "same bet" else StepKind(words)
    if kind not in (StepKind.PRESS, StepKind.GO_TO):
        return Step(kind)
    (amount,) = phrases.amounts([tree.children[-1]])
    if amount == NOTHING:
        instead = StepKind.COLLECT if kind is StepKind.PRESS else StepKind.DOWN
        raise Refusal(
            f"{quote(*tree.children[:-1])} needs an amount above zero. For none, write “{instead}”."
        )
    return Step(kind, amount)


def ladders(line: int, sentence: HitSteps) -> list[Ladder]:
    """Return a Ladder for each spot. Raises Refusal if a group's total does not divide."""
    first, repeated = _reachable_steps(sentence)
    return [
        Ladder(
            line,
            spot,
            counted=sentence.spots if sentence.is_shared else (spot,),
            first=_shares(first, spot, sentence.group),
            repeated=_shares(repeated, spot, sentence.group),
            group=sentence.group,
        )
        for spot in sentence.spots
    ]


def _reachable_steps(sentence: HitSteps) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """Return the first and the repeated steps. No hit can follow "down", so it is the last."""
    steps = sentence.first + sentence.repeated
    for count, step in enumerate(steps, 1):
        if step.kind is StepKind.DOWN:
            return steps[:count], (COLLECT,)
    return sentence.first, sentence.repeated or (COLLECT,)


def _shares(steps: tuple[Step, ...], spot: str, group: str) -> tuple[Step, ...]:
    if not group:
        return steps
    return tuple(
        step._replace(amount=phrases.share_of_group(step.amount, SPOTS[spot], group))
        for step in steps
    )
