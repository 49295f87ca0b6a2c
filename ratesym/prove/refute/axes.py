"""A coordinate for each variable that runs over all the reals, and reaches every scale near the ends of its range."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ratesym.algebra.atoms import Variable
from ratesym.algebra.functions import floor
from ratesym.algebra.ranges import Rational
from ratesym.algebra.terms import Term, exp, term
from ratesym.prove.magnitudes import ROUNDING, Magnitude, Values
from ratesym.prove.numbers import as_float, log_of, round_values
from ratesym.prove.refute.rounding import LONGEST_NUMBER

_LARGEST_LOG = 700


class Axis:
    """The coordinate is the log of the distance from the end of a half-line, or the log-odds within an interval.

    On the whole line, u stands for ±exp(|u| - 1/|u|). An infinite coordinate is a closed end.
    """

    def __init__(self, variable: Variable) -> None:
        self.span = span = variable.range
        self.low = span.low if isinstance(span.low, int | Fraction) else None
        self.high = span.high if isinstance(span.high, int | Fraction) else None
        self.round = np.array([self.coordinate(value) for value in round_values(span)])

    def coordinate(self, value: Rational) -> float:
        if self.low is not None and self.high is not None:
            return log_of(value - self.low) - log_of(self.high - value) if self.low < self.high else 0.0
        if (end := self.high if self.low is None else self.low) is not None:
            return log_of(value - end)
        return math.copysign((log_of(value) + math.hypot(log_of(value), 2)) / 2, value) if value else 0.0

    def values(self, u: Values) -> Magnitude:
        if self.low is not None and self.high is not None:
            size = log_of(self.high - self.low) - np.logaddexp(0, abs(u))
            return Magnitude(*np.where(u > 0, self._placed(self.high, -1, size), self._placed(self.low, 1, size)))
        if self.low is not None:
            return self._placed(self.low, 1, u)
        if self.high is not None:
            return self._placed(self.high, -1, u)
        return self._placed(0, np.sign(u), abs(u) - 1 / abs(u))

    def _placed(self, end: Rational, side: int | Values, size: Values) -> Magnitude:
        if self.span.integer:
            size = np.where(size < _LARGEST_LOG, np.log(np.round(np.exp(size))), size)
        return offset_from(end, side, size)

    def exact(self, u: float) -> Term:
        if self.low is not None and self.high is not None:
            offset = _exponential(log_of(self.high - self.low) - float(np.logaddexp(0, abs(u))))
            value = self.high - offset if u > 0 else self.low + offset
        elif self.low is not None:
            value = self.low + _exponential(u)
        elif self.high is not None:
            value = self.high - _exponential(u)
        else:
            value = _exponential(abs(u) - 1 / abs(u)) * (1 if u > 0 else -1) if u else term(0)
        return floor(value + Fraction(1, 2)) if self.span.integer else value


def offset_from(end: Rational, side: float | Values, size: Values) -> Magnitude:
    """end + side·exp(size)."""
    sign, log = np.where(size == -math.inf, 0.0, side), size
    if end:
        value, plain = as_float(end) + side * np.exp(size), size < _LARGEST_LOG
        sign, log = np.where(plain, np.sign(value), sign), np.where(plain, np.log(abs(value)), log)
    exact = (sign == 0) | ((log == 0) & ((size == -math.inf) | (size == 0)))
    return Magnitude(sign, log, np.where(exact, 0, ROUNDING * (1 + abs(log))))


def _exponential(size: float) -> Term:
    """exp(size), or a short fraction that is the same but for noise."""
    if size == -math.inf:
        return term(0)
    if abs(size) > LONGEST_NUMBER:
        return exp(term(Fraction(size)))
    value = Fraction(math.exp(size))
    short = value.limit_denominator(10_000)
    return term(short if abs(short - value) < 1e-13 * value else value)


def combinations(lengths: Sequence[int], count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Columns of indices into lists of these lengths: all of them, or `count` that favour the early entries.

    The columns with the smallest indices come first.
    """
    if math.prod(lengths) <= count:
        sizes = np.array(lengths, dtype=np.int64)[:, None]
        picks = np.arange(math.prod(lengths)) // (np.cumprod(sizes, axis=0) // sizes) % sizes
    else:
        reach = np.linspace(0.05, 1, count)
        shape = len(lengths), count
        moved = random.random(shape) < np.maximum(reach, 1.5 / len(lengths))
        picks = (moved * random.random(shape) * (2 + reach * (np.array(lengths)[:, None] - 2))).astype(np.int64)
        picks = np.minimum(picks, np.array(lengths)[:, None] - 1)
        picks[:, 0] = 0
        picks = picks[:, np.unique(random.integers(1 << 40, size=len(lengths)) @ picks, return_index=True)[1]]
    return picks[:, np.argsort(picks.sum(axis=0), kind="stable")]
