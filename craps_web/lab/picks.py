"""The rules by which the planner picks up to three options. docs/planner.md states them."""

from collections.abc import Iterable

from .options import POINT, Option, PickKind

#: An option that reaches the goal less often than this is no real choice, unless the goal is so
#: large that the best chance is under twice as much.
RARE_SUCCESS = 0.05
#: If no real choice lasts, the pick that does should still have this chance of the goal.
_LONG_SHOT = 0.02
#: With no goal, an option is no real choice if it runs short more often than this, unless the
#: safest option does nearly as badly.
_MAX_RISK_WITHOUT_GOAL = 1 / 3
#: Two options are nearly the same if they are within this many points on both aim and risk.
_NEARLY_THE_SAME = 3
#: Two options are close if they are within this many points. The cheaper is then preferred.
_CLOSE = 2
#: A lead of up to this many points is too small to decide anything.
_TIE = 0.5
#: Losses that are within this factor of each other are close.
_CLOSE_LOSS = 1.1
#: Costs that differ by no more than this share are hardly different.
_SAME_COST = 0.05
#: One pick should last this share of the trip, or else as near to it as any option does.
_LONG_SHARE = 0.75
#: An option that lasts no more than this share of the trip does not last "most" of it.
MOST_OF_THE_TRIP = 0.5
#: The pick in between is at least this share of the way from each of the other two.
_MIDDLE_MARGIN = 0.2


def choose_picks(options: list[Option], trip_rolls: int) -> list[Option]:
    """Return the picks with their `picks` filled in, from the safest to the boldest."""
    choices = real_choices(options)
    long_shots = [option for option in options if option.aim >= _LONG_SHOT]
    lasting = (
        _lasting(choices, trip_rolls)
        or _lasting(long_shots, trip_rolls)
        or _lasting(options, trip_rolls)
    )
    safest, boldest = _safest(choices), _boldest(choices)
    picked = {PickKind.SAFEST: safest, PickKind.BOLDEST: boldest}
    if safest is not boldest and nearly_the_same(safest, boldest):
        del picked[PickKind.SAFEST if safest.has_goal else PickKind.BOLDEST]

    needs_lasting = bool(lasting) and not any(pick in lasting for pick in picked.values())
    middle = _in_between(choices, safest, boldest)
    if needs_lasting and middle not in lasting:
        longest = _longest_play(lasting, choices)
        picked[PickKind.LONGEST_PLAY] = longest
        if longest.risk_lead(safest) > _TIE or nearly_the_same(longest, safest):
            picked.pop(PickKind.SAFEST, None)
    elif middle:
        picked[PickKind.IN_BETWEEN] = middle

    marked = {
        option.key: option._replace(
            picks=tuple(kind for kind in PickKind if picked.get(kind) is option)
        )
        for option in picked.values()
    }
    return sorted(marked.values(), key=lambda pick: (pick.aim, pick.risk))


def real_choices(options: list[Option]) -> list[Option]:
    """Leave out the options that almost never reach the goal or, with no goal, often run short."""
    if options[0].has_goal:
        least_success = min(RARE_SUCCESS, max(option.aim for option in options) / 2)
        return [option for option in options if option.aim >= least_success]
    least_risk = min(option.risk for option in options)
    most_risk = max(_MAX_RISK_WITHOUT_GOAL, least_risk + 2 * _NEARLY_THE_SAME * POINT)
    return [option for option in options if option.risk <= most_risk]


def unbeaten(options: Iterable[Option]) -> list[Option]:
    """Return the options that no other beats on both aim and risk, from the safest up.

    Chances are compared as they are displayed, to a tenth of a percentage point.
    """
    best: list[Option] = []
    for option in sorted(
        options, key=lambda option: (round(option.risk, 3), -round(option.aim, 3), option.cost)
    ):
        if not best or round(option.aim, 3) > round(best[-1].aim, 3):
            best.append(option)
    return best


def is_beaten(option: Option, rivals: Iterable[Option]) -> bool:
    """Return whether a rival is better on both aim and risk by more than a tie."""
    return any(rival.beats(option, _TIE, _TIE) for rival in rivals)


def nearly_the_same(one: Option, other: Option) -> bool:
    return max(abs(one.aim_lead(other)), abs(one.risk_lead(other))) < _NEARLY_THE_SAME


def _safest(choices: list[Option]) -> Option:
    # With plenty of money, small bets and large ones alike never run short. The safest of those
    # is the one that loses least when it goes badly.
    least_risky = min(choices, key=lambda option: option.risk)
    tied = [option for option in choices if least_risky.risk_lead(option) < _TIE]
    least_loss = min(option.bad_loss for option in tied)
    close_loss = max(least_loss, least_loss * _CLOSE_LOSS)
    return _cheapest(option for option in tied if option.bad_loss <= close_loss)


def _boldest(choices: list[Option]) -> Option:
    return _cheapest_close_to(unbeaten(choices)[-1], choices)


def _in_between(choices: list[Option], safest: Option, boldest: Option) -> Option | None:
    """Return the option furthest above the line between the two, on a chart of aim against risk."""
    span = boldest.aim - safest.aim

    def is_in_the_middle(option: Option) -> bool:
        return (
            _MIDDLE_MARGIN * span < option.aim - safest.aim < (1 - _MIDDLE_MARGIN) * span
            and option.risk <= boldest.risk
            and not nearly_the_same(option, safest)
            and not nearly_the_same(option, boldest)
        )

    def height_above_line(option: Option) -> float:
        # If neither end ever runs short, the line is upright, and only the cost can decide.
        if boldest.risk - safest.risk < _TIE * POINT:
            return -option.cost
        return option.aim - option.risk * span / (boldest.risk - safest.risk)

    middle = [option for option in choices if is_in_the_middle(option)]
    for option in sorted(middle, key=height_above_line, reverse=True):
        if not is_beaten(option, choices):
            return _cheapest_close_to(option, middle, rivals=choices)
    return None


def _lasting(options: list[Option], trip_rolls: int) -> list[Option]:
    """Return the options that usually last most of the trip, and about as long as any does."""
    longest = max((option.usual_rolls for option in options), default=0)
    enough = min(_LONG_SHARE * trip_rolls, 0.9 * longest)
    return [
        option
        for option in options
        if option.usual_rolls >= enough and option.usual_rolls > MOST_OF_THE_TRIP * trip_rolls
    ]


def _longest_play(lasting: list[Option], choices: list[Option]) -> Option:
    """Return the lasting option with the best aim among the least risky, unbeaten if possible."""
    lasting = [option for option in lasting if not is_beaten(option, choices)] or lasting
    least_risky = unbeaten(lasting)[0]
    safe = [option for option in lasting if least_risky.risk_lead(option) <= _CLOSE]
    return _cheapest_close_to(unbeaten(safe)[-1], safe)


def _cheapest_close_to(
    option: Option, others: list[Option], rivals: list[Option] | None = None
) -> Option:
    """Return the cheapest of `others` that is about as good as `option`, and that no rival beats.

    A player with a goal cares most about reaching it, so then only a tie counts as close.
    """
    margin = min(_TIE, 2 * option.aim) / 2 if option.has_goal else _CLOSE
    close = [
        other
        for other in others
        if option.aim_lead(other) <= margin and option.risk_lead(other) <= margin
        if not is_beaten(other, rivals or others)
    ]
    return _cheapest([option, *close])


def _cheapest(options: Iterable[Option]) -> Option:
    """Return the cheapest option, or its twin on the pass line if that costs hardly more.

    Don't pass is always a little cheaper, but most players would rather win with the table.
    """
    by_key = {option.key: option for option in options}
    cheapest = min(by_key.values(), key=lambda option: option.cost)
    twin = by_key.get((cheapest.candidate.key.removeprefix("dont-"), cheapest.unit), cheapest)
    return twin if twin.cost - cheapest.cost <= _SAME_COST * abs(cheapest.cost) else cheapest
