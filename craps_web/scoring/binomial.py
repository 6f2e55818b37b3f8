"""The exact binomial test and interval, without the wait for SciPy to start."""

from bisect import bisect_right
from math import exp, lgamma, log, log1p, tau

#: Counts whose chances differ by less than this share are equally likely, as in SciPy.
_TIE_TOLERANCE = 1e-7


def two_sided_p(successes: int, trials: int, rate: float) -> float:
    """The chance of a count that is no likelier than this one."""
    if successes < trials * rate:
        successes, rate = trials - successes, 1 - rate
    if successes <= trials * rate:
        return 1.0
    as_rare = bisect_right(
        range(int(trials * rate) + 1),
        _log_probability(successes, trials, rate) + _TIE_TOLERANCE,
        key=lambda count: _log_probability(count, trials, rate),
    )
    other_side = _upper_tail(trials - as_rare + 1, trials, 1 - rate) if as_rare else 0.0
    return min(1.0, _upper_tail(successes, trials, rate) + other_side)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval for the rate."""
    return _lowest_rate(successes, trials, 0.025), 1 - _lowest_rate(
        trials - successes, trials, 0.025
    )


def _lowest_rate(successes: int, trials: int, chance: float) -> float:
    """The rate at which so many successes or more have this chance."""
    if successes in (0, trials):
        return exp(log(chance) / successes) if successes else 0.0
    rate = successes / trials
    # Newton's method on the logs of the rate and the tail, a concave curve, so it cannot stray.
    for _ in range(8):
        tail = _tail_ratio(successes, trials, rate)
        rate *= exp(
            (log(chance / tail) - _log_probability(successes, trials, rate)) * tail / successes
        )
    return rate


def _upper_tail(successes: int, trials: int, rate: float) -> float:
    return exp(_log_probability(successes, trials, rate)) * _tail_ratio(successes, trials, rate)


def _tail_ratio(successes: int, trials: int, rate: float) -> float:
    """The upper tail in units of its first term. The terms fade within a few deviations."""
    odds, term, total = rate / (1 - rate), 1.0, 1.0
    for count in range(successes, trials):
        term *= odds * (trials - count) / (count + 1)
        total += term
        if term < 1e-16:
            break
    return total


def _log_probability(successes: int, trials: int, rate: float) -> float:
    """Stirling's form, as a difference of three lgammas loses half its digits by 10^8 trials."""
    failures, excess = trials - successes, successes - trials * rate
    if not (successes and failures):
        return trials * log(rate if successes else 1 - rate)
    return (
        _stirling_remainder(trials)
        - _stirling_remainder(successes)
        - _stirling_remainder(failures)
        - successes * log1p(excess / (trials * rate))
        - failures * log1p(-excess / (trials * (1 - rate)))
    )


def _stirling_remainder(n: int) -> float:
    """What log n! has beyond n log n - n."""
    return lgamma(n + 1) - n * log(n) + n if n < 1000 else log(tau * n) / 2 + 1 / (12 * n)
