"""The exact binomial test and confidence interval.

SciPy has both, but it is slow to import and `craps-web score` must start quickly. The tests
compare these functions with SciPy's. Throughout, `rate` is the probability of one success.
"""

from bisect import bisect_right
from math import exp, lgamma, log, log1p, tau

#: Two probabilities within this relative difference count as equal, as they do in SciPy.
_TIE_TOLERANCE = 1e-7
#: The probability in each tail of a 95% interval.
_INTERVAL_TAIL = 0.025
_NEWTON_STEPS = 8
#: A term this small no longer changes a sum that is at least 1.
_NEGLIGIBLE_TERM = 1e-16
#: From this n on, Stirling's series is more precise than subtracting from lgamma.
_MIN_N_FOR_SERIES = 1000


def two_sided_p(successes: int, trials: int, rate: float) -> float:
    """Return the total probability of all counts that are no more likely than `successes`."""
    if successes < trials * rate:
        # By symmetry, only a count above the mean needs to be handled.
        successes, rate = trials - successes, 1 - rate
    if successes <= trials * rate:
        return 1.0
    # Below the mean, probability rises with the count. Find how many of those counts are rare.
    rare_low_counts = bisect_right(
        range(int(trials * rate) + 1),
        _log_probability(successes, trials, rate) + _TIE_TOLERANCE,
        key=lambda count: _log_probability(count, trials, rate),
    )
    lower_tail = 0.0
    if rare_low_counts:
        # The lower tail of the successes is the upper tail of the failures.
        lower_tail = _upper_tail(trials - rare_low_counts + 1, trials, 1 - rate)
    return min(1.0, _upper_tail(successes, trials, rate) + lower_tail)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the Clopper-Pearson 95% confidence interval for the rate."""
    failures = trials - successes
    return _lower_bound(successes, trials), 1 - _lower_bound(failures, trials)


def _lower_bound(successes: int, trials: int) -> float:
    """Return the rate at which `successes` or more have the probability _INTERVAL_TAIL."""
    if successes == 0:
        return 0.0
    if successes == trials:
        return exp(log(_INTERVAL_TAIL) / successes)
    rate = successes / trials
    # This is Newton's method on log(tail) as a function of log(rate). That curve is concave, so
    # the method always converges.
    for _ in range(_NEWTON_STEPS):
        ratio = _tail_ratio(successes, trials, rate)
        log_error = log(_INTERVAL_TAIL / ratio) - _log_probability(successes, trials, rate)
        rate *= exp(log_error * ratio / successes)
    return rate


def _upper_tail(successes: int, trials: int, rate: float) -> float:
    """Return the probability of `successes` or more."""
    return exp(_log_probability(successes, trials, rate)) * _tail_ratio(successes, trials, rate)


def _tail_ratio(successes: int, trials: int, rate: float) -> float:
    """Return the probability of `successes` or more, divided by that of exactly `successes`.

    The loop is short, because the terms become negligible within a few standard deviations.
    """
    odds = rate / (1 - rate)
    term = total = 1.0
    for count in range(successes, trials):
        term *= odds * (trials - count) / (count + 1)
        total += term
        if term < _NEGLIGIBLE_TERM:
            break
    return total


def _log_probability(successes: int, trials: int, rate: float) -> float:
    """Return the log of the probability of exactly `successes`.

    This uses Stirling's formula, because the usual difference of three lgammas loses half of its
    digits at 10^8 trials.
    """
    failures = trials - successes
    if successes == 0:
        return trials * log(1 - rate)
    if failures == 0:
        return trials * log(rate)
    excess = successes - trials * rate
    return (
        _stirling_remainder(trials)
        - _stirling_remainder(successes)
        - _stirling_remainder(failures)
        - successes * log1p(excess / (trials * rate))
        - failures * log1p(-excess / (trials * (1 - rate)))
    )


def _stirling_remainder(n: int) -> float:
    """Return log(n!) - (n log n - n)."""
    if n < _MIN_N_FOR_SERIES:
        return lgamma(n + 1) - n * log(n) + n
    return log(tau * n) / 2 + 1 / (12 * n)
