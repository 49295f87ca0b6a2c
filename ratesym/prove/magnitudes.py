"""Arrays of numbers held as a sign and a log, so that nothing overflows, with an estimate of the rounding error."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratesym.algebra.ranges import Rational
from ratesym.prove.numbers import as_float, log_of

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
ROUNDING = 2e-14
LARGEST_EXPONENT = 1e304  # finite, so that every power of 1 is 1
_LOST = 0.05
_LOG_OF_EXACT, _LOG_OF_TINY = 30, -300


class Magnitude(NamedTuple):
    """sign·exp(log), within the relative `error`. An undefined value has NaN in its log or its error."""

    sign: Values
    log: Values
    error: Values

    @property
    def sound(self) -> Mask:
        return (self.error < _LOST) & (self.log < math.inf)

    @property
    def values(self) -> Values:
        return self.sign * np.exp(self.log)

    @property
    def trusted_error(self) -> Values:
        return np.where(self.sound, self.error, math.nan)


def from_values(values: Values, error: Values) -> Magnitude:
    """From plain numbers and their absolute error."""
    size = np.abs(values)
    return Magnitude(np.sign(values), np.log(size), np.where(error == 0, 0, error / size))


def weighted_sum(parts: Sequence[Magnitude], weights: Sequence[Rational]) -> Magnitude:
    signs, logs, errors = np.array(parts).transpose(1, 0, 2)
    sides, sizes = np.array([(1 if weight > 0 else -1, log_of(weight)) for weight in weights]).T[:, :, None]
    return total(Magnitude(signs * sides, logs + sizes, errors))


def total(rows: Magnitude) -> Magnitude:
    """The sum of the rows."""
    signs, logs, errors = rows
    top = np.maximum.reduce(logs)
    zero = top == -math.inf
    top[zero] = 0
    shares = np.exp(logs - top)
    value = np.add.reduce(signs * shares)
    size = np.abs(value)
    error = (np.add.reduce(errors * shares) + (ROUNDING * ~zero) * (1 + np.abs(top))) / (size + zero)
    return Magnitude(np.sign(value), top + np.log(size), error)


def power(base: Magnitude, exponent: Rational) -> Magnitude:
    if exponent.denominator == 1:
        sign = base.sign if exponent % 2 else np.abs(base.sign)
    else:
        sign = np.where(base.sign < 0, math.nan, base.sign)
    k = as_float(exponent, LARGEST_EXPONENT)
    return Magnitude(sign, base.log * k, (base.trusted_error + 0 * sign) * abs(k))


def raised(base: Magnitude, exponent: Magnitude) -> Magnitude:
    k = exponent.values
    log = np.where(exponent.sign == 0, 0, base.log * k)
    error = np.abs(k) * base.trusted_error + np.where(base.sign == 0, 0, np.abs(log)) * (exponent.error + ROUNDING)
    return Magnitude(np.where(log > -math.inf, 1.0, 0.0), log, np.where(base.sign < 0, math.nan, error))


def log(a: Magnitude) -> Magnitude:
    return from_values(np.where(a.sign > 0, a.log, math.nan), a.trusted_error)


def extreme(options: Sequence[Magnitude], direction: int) -> Magnitude:
    """The largest of the options, or with direction -1 the least."""
    best, *others = options
    for other in others:
        lead = np.where(other.sign == best.sign, other.sign * (other.log - best.log), other.sign - best.sign)
        sign, size, error = np.where(lead * direction > 0, other, best)
        either = np.maximum(best.trusted_error, other.trusted_error)
        best = Magnitude(sign, size, np.where(np.abs(lead) > 2 * either, error, either))
    return best


def rounded(a: Magnitude, rounding: Callable[[Values], Values]) -> Magnitude:
    values = a.sign * np.exp(np.maximum(a.log, _LOG_OF_TINY))
    slack = np.abs(values) * (a.error + ROUNDING)
    whole = from_values(rounding(values), np.where(rounding(values - slack) == rounding(values + slack), 0, math.nan))
    return Magnitude(*np.where(a.log < _LOG_OF_EXACT, whole, a))


def gamma(a: Magnitude) -> Magnitude:
    values = a.values
    logs = np.array([math.lgamma(value) if 1e-300 < value < 1e300 else math.nan for value in values])
    return Magnitude(np.ones_like(logs), logs, (1 + values) * (1 + np.abs(a.log)) * (a.error + ROUNDING))
