"""The exact binomial test and interval, without the wait for SciPy to start."""

from bisect import bisect_right
from math import exp, lgamma, log, log1p, tau

#: Counts whose chances differ by less than this share are equally likely, as in SciPy.
_TIE = 1e-7


def two_sided_p(hits: int, tries: int, rate: float) -> float:
    """The chance of a count that is no likelier than this one."""
    if hits < tries * rate:
        hits, rate = tries - hits, 1 - rate
    if hits <= tries * rate:
        return 1.0
    as_rare = bisect_right(
        range(int(tries * rate) + 1),
        _log_chance(hits, tries, rate) + _TIE,
        key=lambda count: _log_chance(count, tries, rate),
    )
    other_side = _at_least(tries - as_rare + 1, tries, 1 - rate) if as_rare else 0.0
    return min(1.0, _at_least(hits, tries, rate) + other_side)


def interval(hits: int, tries: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval for the rate."""
    return _lowest_rate(hits, tries, 0.025), 1 - _lowest_rate(tries - hits, tries, 0.025)


def _lowest_rate(hits: int, tries: int, chance: float) -> float:
    """The rate at which so many hits or more have this chance."""
    if hits in (0, tries):
        return exp(log(chance) / hits) if hits else 0.0
    rate = hits / tries
    # Newton's method on the logs of the rate and the tail, a concave curve, so it cannot stray.
    for _ in range(8):
        tail = _tail_over_first(hits, tries, rate)
        rate *= exp((log(chance / tail) - _log_chance(hits, tries, rate)) * tail / hits)
    return rate


def _at_least(hits: int, tries: int, rate: float) -> float:
    return exp(_log_chance(hits, tries, rate)) * _tail_over_first(hits, tries, rate)


def _tail_over_first(hits: int, tries: int, rate: float) -> float:
    """The upper tail in units of its first term. The terms fade within a few deviations."""
    odds, term, total = rate / (1 - rate), 1.0, 1.0
    for count in range(hits, tries):
        term *= odds * (tries - count) / (count + 1)
        total += term
        if term < 1e-16:
            break
    return total


def _log_chance(hits: int, tries: int, rate: float) -> float:
    """Stirling's form, as a difference of three lgammas loses half its digits by 10^8 tries."""
    misses, excess = tries - hits, hits - tries * rate
    if not (hits and misses):
        return tries * log(rate if hits else 1 - rate)
    return (
        _stirling_rest(tries)
        - _stirling_rest(hits)
        - _stirling_rest(misses)
        - hits * log1p(excess / (tries * rate))
        - misses * log1p(-excess / (tries * (1 - rate)))
    )


def _stirling_rest(n: int) -> float:
    """What log n! has beyond n log n - n."""
    return lgamma(n + 1) - n * log(n) + n if n < 1000 else log(tau * n) / 2 + 1 / (12 * n)
