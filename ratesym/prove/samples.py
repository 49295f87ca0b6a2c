"""Floating-point values of terms at fixed scattered points. They steer the search and decide nothing."""

import hashlib
import math
from fractions import Fraction

import numpy as np

from ratesym.algebra.atoms import Role, Variable
from ratesym.algebra.facts import Fact
from ratesym.algebra.ranges import POSITIVE
from ratesym.algebra.terms import Term
from ratesym.prove import magnitudes
from ratesym.prove.floats import Floats
from ratesym.prove.magnitudes import ROUNDING, Magnitude, Mask, Values
from ratesym.prove.panel import Panel

POINTS = 256
MODERATE_POINTS = 160
_PLACE = np.arange(POINTS)
# The first points are of everyday size. At the others, each variable is a small power of one huge number.
_SPREAD = np.where(_PLACE < MODERATE_POINTS, np.linspace(0.5, 6, POINTS), 1)
_LOG_SCALE = np.where(_PLACE < MODERATE_POINTS, 0, 10 * 1.1 ** (_PLACE - MODERATE_POINTS))
# At a few points all the variables are of about one size, which chance does not bring about when they are many.
_ALIKE = _PLACE % 8 == 1
_SPREAD[_ALIKE & (_PLACE < MODERATE_POINTS)] = 0.25
_SHARED = np.where(_ALIKE, (-1.0) ** (_PLACE // 8) * (_LOG_SCALE + _PLACE / 24), 0)
_LOG_SCALE[_ALIKE] = 0
_POWERS = np.array([-2, -1, -1, 0, 0, 0, 1, 1, 1, 2])
# The constant of a ≲ has a value only at the points where what it may depend on is tame.
_TAME = _PLACE % 4 != 0
_EVERYWHERE = _PLACE >= 0
_ONE = Magnitude(np.ones(POINTS), np.zeros(POINTS), np.zeros(POINTS))
_ZERO = Magnitude(np.zeros(POINTS), np.full(POINTS, -math.inf), np.zeros(POINTS))


def _column(variable: Variable) -> Magnitude:
    """Points of the range, at every scale near its ends, and on the ends that are closed."""
    bits = hashlib.shake_128(variable.symbol.name.encode("utf-8", "replace")).digest(3 * 4 * POINTS)
    noise, coin, pick = (np.frombuffer(bits, "<u4").reshape(3, POINTS) + 0.5) / 2**32
    noise = np.log(noise / (1 - noise)) * 0.55  # logistic, with a spread of about 1
    size = noise * _SPREAD + _POWERS[(pick * len(_POWERS)).astype(int)] * _LOG_SCALE + _SHARED
    if variable.role is Role.CONSTANT:
        size = np.where(_TAME, np.clip(noise, -2.5, 2.5) / 2, size)
    span = variable.range
    if span == POSITIVE:
        return Magnitude(_ONE.sign, size, ROUNDING * (1 + np.abs(size)))
    ends = [Fraction(end) for end in span[:2] if not isinstance(end, float)]
    if not ends:
        column = Magnitude(np.where(coin < 0.5, 1.0, -1.0), size, _ONE.error)
    else:
        step = ends[1] - ends[0] if span.bounded else -1 if isinstance(span.low, float) else 1
        offset = _ONE._replace(log=-np.logaddexp(0, -size) if span.bounded else size)
        if not span.low_open:
            offset = Magnitude(*np.where(coin < 0.08, _ZERO, offset))
        if not span.high_open:
            offset = Magnitude(*np.where(coin > 0.92, _ONE if span.bounded else _ZERO, offset))
        column = offset if (ends[0], step) == (0, 1) else magnitudes.weighted_sum([_ONE, offset], [ends[0], step])
    if span.integer:
        column = magnitudes.rounded(column, np.round)
    at_end = (coin < 0.08) & (not span.low_open) | (coin > 0.92) & (not span.high_open) | span.integer
    exact = at_end & ((column.sign == 0) | (column.log == 0))
    return column._replace(error=np.where(exact, 0, column.error + ROUNDING * (1 + np.abs(column.log))))


def _constant(value: float) -> Magnitude:
    return _ONE._replace(log=np.where(_TAME, math.log(value), math.nan))


class Samples(Floats, Panel[Mask]):
    """`large` is the constant of a ≲."""

    def __init__(self, large: float = 1e9) -> None:
        Floats.__init__(self, lambda x: _constant(large) if x.role is Role.LARGE else _column(x), POINTS)
        Panel.__init__(self, _EVERYWHERE, np.count_nonzero)

    def __call__(self, a: Term) -> Values:
        """The values as plain floats, with NaN for those that floats cannot hold."""
        found = self.magnitude(a)
        with np.errstate(all="ignore"):
            return np.where(found.sound & ((np.abs(found.log) < 300) | (found.sign == 0)), found.values, math.nan)

    def _find_signs(self, a: Term) -> tuple[Mask, Mask, Mask]:
        found = self.magnitude(a)
        sign = np.where(found.sound, found.sign, math.nan)
        return sign > 0, sign < 0, sign == 0

    def ratios(self, a: Term, b: Term, facts: tuple[Fact, ...], tame: bool = False) -> tuple[float, float]:
        """The least and the largest value of a/b where the facts hold, or NaN. `tame` skips extreme constants."""
        top, bottom = self.magnitude(a), self.magnitude(b)
        with np.errstate(all="ignore"):
            values = top.sign * np.where(bottom.sign < 0, -1, 1) * np.exp(top.log - bottom.log)
        where = self.feasible(facts) & (top.error + bottom.error < 1e-7) & ~np.isnan(values)
        kept = values[where & _TAME if tame else where]
        return (float(kept.min()), float(kept.max())) if kept.size else (math.nan, math.nan)
