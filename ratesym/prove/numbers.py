"""Between exact numbers and floats: rough values of exact ones, and round ones that a reader likes."""

import math
from fractions import Fraction

from ratesym.algebra.ranges import NONNEGATIVE, POSITIVE, REAL, End, Range, Rational

_HALF, _TENTH = Fraction(1, 2), Fraction(1, 10)
_ROUND: tuple[Rational, ...] = (
    *(1, 2, _HALF, 0, -1, 4, 3, _HALF**2, -2, -_HALF, 10, _TENTH, 3 * _HALF, 3 * _HALF**2, 9 * _TENTH, 5),
    *(-4, -_TENTH, 100, _TENTH**2, -10, 1000, _TENTH**3),
)
_STEPS = (1, _HALF, 2, _TENTH, 10, _TENTH**2, _TENTH**4, _TENTH**8)  # from an end of a range


def as_float(number: End, beyond: float = math.inf) -> float:
    """`beyond` is the size that stands for a number too large for a float."""
    try:
        return float(number)
    except OverflowError:
        return beyond if number > 0 else -beyond


def log_of(number: Rational) -> float:
    top, bottom = number.as_integer_ratio()
    return math.log(abs(top)) - math.log(bottom) if top else -math.inf


def round_above(value: float) -> Fraction:
    """A short number that is at least `value`, up to rounding error, and less than half as large again."""
    value *= 1 - 1e-6
    if value <= 1e-300:
        return Fraction(0)
    if value < 1:
        return Fraction(1, math.floor(1 / value)) if value <= 0.5 else Fraction(math.ceil(4 * value), 4)
    unit = 10 ** max(0, math.floor(math.log10(value / 2)))
    return Fraction(math.ceil(2 * value), 2) if value < 2 else Fraction(math.ceil(value / unit) * unit)


def _round_values(span: Range) -> tuple[Rational, ...]:
    found = [value for value in _ROUND if span.holds(value)]
    ends = [(end, side) for end, side in ((span.low, 1), (span.high, -1)) if isinstance(end, int | Fraction)]
    closed = [end for end, _ in ends if span.holds(end)]
    found[3:3] = closed
    unit = ends[1][0] - ends[0][0] if len(ends) == 2 and not span.integer else 1
    near = (end + side * unit * step for step in _STEPS for end, side in ends if end)
    return tuple(dict.fromkeys([*found, *(value for value in near if span.holds(value))]))


_IN_USUAL_RANGES = {
    span: _round_values(span) for span in (POSITIVE, NONNEGATIVE, REAL, Range(0, 1), Range(1, low_open=False))
}


def round_values(span: Range) -> tuple[Rational, ...]:
    """Round values in the range, the roundest first."""
    return _IN_USUAL_RANGES.get(span) or _round_values(span)
