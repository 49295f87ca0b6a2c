"""The roundest values that still do the job."""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import chain

from ratesym.algebra.atoms import Variable
from ratesym.algebra.balls import Evaluation
from ratesym.algebra.functions import floor
from ratesym.algebra.precision import ball_of, below, precision
from ratesym.algebra.ranges import Range, Rational
from ratesym.algebra.terms import Term, exp, term
from ratesym.prove.numbers import log_of, round_values
from ratesym.prove.refute.confirm import Point, evaluation_at

LONGEST_NUMBER = 50  # beyond exp(±50), a value is written as an exponential
_LOGS = (100, 200, 300, 500, 1000, 2000, 5000)
_DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 40)


def roundest_value(span: Range) -> Term:
    return term(1 if span.holds(1) else round_values(span)[0])


def roundest(point: Point, accept: Callable[[Point], bool]) -> Point:
    """Make one coordinate at a time as round as `accept` allows. The point itself must be acceptable."""
    for _ in range(2):
        before = point
        for x in [x for x in point if isinstance(x, Variable) and point[x] is not roundest_value(x.range)]:
            for value in _rounder(point[x], x.range):
                if value is point[x]:
                    break
                if accept(trial := {**point, x: value}):
                    point = trial
                    break
        if point is before:
            break
    return point


def _rounder(value: Term, span: Range) -> Iterator[Term]:
    """Candidates for the value's place, the roundest first."""
    yield from map(term, round_values(span))
    anchors = [0, *(end for end in (span.low, span.high) if isinstance(end, int | Fraction) and end)]
    with precision(256):
        offsets = [(anchor, Evaluation({})(value - anchor)) for anchor in anchors]
        anchor, offset = min(offsets, key=lambda pair: abs(pair[1]).mid())
        side, size = 1 if offset > 0 else -1, below(abs(offset).log())
        near = below(offset + ball_of(anchor))
    if not isinstance(size, int | Fraction):
        return
    distance = abs(Fraction(size))
    start, direction = (anchor, -1) if size < 0 else (0, 1)
    for power in range(4, round(min(distance, Fraction(LONGEST_NUMBER)) / math.log(10))):
        yield term(start + side * Fraction(10) ** (direction * power))
    if distance > LONGEST_NUMBER or not isinstance(near, int | Fraction):
        logs = chain((direction * log for log in _LOGS if log < distance), shorter(Fraction(size)))
        candidates: Iterable[Term] = (start + side * exp(term(log)) for log in logs)
    else:
        candidates = map(term, shorter(Fraction(near)))
    yield from (floor(candidate) if span.integer else candidate for candidate in candidates)


def shorter(number: Fraction) -> Iterator[Rational]:
    """Numbers with few digits on both sides of this one, ever closer to it."""
    seen: set[Rational] = set()
    for digits in _DIGITS:
        around = sorted(to_digits(number, digits), key=lambda a: abs(a - number))
        if 2 <= digits <= 4 and abs(number) < 10**digits:
            around.append(number.limit_denominator(5 ** (digits - 1)))
        yield from (candidate for candidate in dict.fromkeys(around) if candidate not in seen)
        seen.update(around)


def to_digits(number: Rational, digits: int) -> tuple[Fraction, Fraction]:
    """The number rounded down, and rounded up, to this many significant digits."""
    unit = Fraction(10) ** (math.floor(log_of(number or 1) / math.log(10)) + 1 - digits)
    return math.floor(number / unit) * unit, math.ceil(number / unit) * unit


def number_below(a: Term, point: Point) -> Fraction | None:
    """A rational just below the value of the term at the point, if balls give it one."""
    if a.number is not None:
        return Fraction(a.number)
    with precision(256):
        found = below(evaluation_at(point)(a))
    return None if isinstance(found, float) else Fraction(found)


def is_round(value: Term) -> bool:
    """Whether a person would not mind typing the value."""
    return len(value.items) <= 2 and all(abs(c.numerator) * c.denominator <= 10**4 for _, c in value.items)
