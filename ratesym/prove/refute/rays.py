"""The search for a ray: values in one parameter s → ∞ along which a ratio is unbounded."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
import sympy as sp

from ratesym.algebra.atoms import Atom, Kind, Role, Variable
from ratesym.algebra.facts import Fact, Relation, positive, variables_of
from ratesym.algebra.functions import ceiling, log
from ratesym.algebra.precision import precision
from ratesym.algebra.ranges import Range, Rational
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.terms import ONE, Term, Undefined, exp, primitive, term
from ratesym.errors import LimitError
from ratesym.kernel.budget import Budget
from ratesym.prove.floats import Floats
from ratesym.prove.magnitudes import Magnitude, Mask, Values
from ratesym.prove.numbers import log_of, round_values
from ratesym.prove.refute.axes import combinations, offset_from
from ratesym.prove.refute.charts import Chart, charts, faces
from ratesym.prove.refute.confirm import Point, Region, blows_up, evaluation_at
from ratesym.prove.refute.rounding import roundest_value

_NEAR, _FAR = (4.0, 9.0), (1e4, 1e8)  # values of log s
_HALF = Fraction(1, 2)
_SIMPLE_RAYS = 12
# (coefficient, power of s, power of log s) for a value that tends to infinity, the simplest first.
_SPEEDS: tuple[tuple[Rational, int, int], ...] = (
    *((1, 1, 0), (1, 2, 0), (2, 1, 0), (1, 3, 0), (1, 4, 0), (1, 0, 1), (_HALF, 1, 0), (1, 6, 0), (1, 5, 0), (4, 1, 0)),
    *((1, 1, 1), (1, 1, -1), (2, 2, 0), (1, 8, 0), (1, 0, 2), (1, 7, 0), (1, 12, 0), (1, 2, 1), (1, 2, -1), (1, 30, 0)),
)


class Ray(NamedTuple):
    values: Point
    parameter: Variable


class _Course(NamedTuple):
    """end + coefficient·s^power·(log s)^logs."""

    end: Rational
    coefficient: Rational = 0
    power: int = 0
    logs: int = 0

    def written(self, s: Variable) -> Term:
        return self.end + self.coefficient * term(s) ** self.power * log(term(s)) ** self.logs


def parameter_for(region: Region) -> Variable:
    """A large variable with a name of its own, which runs over the integers if one of the region's does."""
    taken = {x.symbol.name for x in region.variables}
    name = next(name for name in ("s", "u", "w", "z", *(f"s_{k}" for k in range(len(taken)))) if name not in taken)
    integer = any(x.range.integer and x.role is Role.FREE for x in region.variables)
    return Variable(sp.Symbol(name, positive=True), Range(100, low_open=False, integer=integer))


def find_ray(region: Region, left: Term, right: Term, budget: Budget, level: int) -> Ray | None:
    """A confirmed ray in the region along which left/right → ∞. The levels run from 0 to 2."""
    s, wanted = parameter_for(region), region if right.sign == 2 else region.where(positive(right))
    zeros = [right, *(fact.term for fact in region.facts if fact.relation is Relation.UNEQUAL)]
    views = islice(charts(wanted, wanted.facts, zeros), (1, 4, 10)[level])
    for place, chart in enumerate(chain(views, islice(faces(wanted, _balances(right)), (0, 1, 4)[level]))):
        try:
            field = _Field(chart, substitute(left, chart.values), substitute(right, chart.values), level)
        except Undefined, LimitError:
            continue
        for ray in field.promising(s, (600, 3000, 12_000)[level] // (2 if place else 1), (0, 4, 10)[level]):
            budget.seconds_left()
            if (original := chart.original(ray)) and blows_up(region, left, right, original, s):
                return _plainest(region, left, right, Ray(original, s))
    # Floats miss what sets in only beyond their reach, as n^ε does against log n for a tiny ε.
    for values, _ in islice(simple_rays(region), _SIMPLE_RAYS if level == 1 else 0):
        budget.seconds_left()
        if blows_up(region, left, right, values, s):
            return _plainest(region, left, right, Ray(values, s))
    return None


def _balances(right: Term) -> list[Fact]:
    """Facts on whose boundaries the terms of the outermost sum or maximum are equal. There it is least."""
    parts: Sequence[Term] = right.summands
    for atom in right.atoms if len(parts) == 1 else ():
        if atom.kind in (Kind.MAX, Kind.BASE):
            parts = atom.args if atom.kind is Kind.MAX else atom.args[0].summands
    return [Fact(a - b) for a, b in pairwise(parts)]


def simple_rays(region: Region) -> Iterator[Ray]:
    """Rays through the ranges, the simplest first. They need not meet the facts."""
    s, courses = parameter_for(region), [_courses(x, region, 0) for x in region.variables]
    for column in combinations([len(options) for options in courses], 200, np.random.default_rng(0)).T:
        yield Ray(_written(region, courses, column, s), s)


def _written(region: Region, courses: list[list[_Course]], column: np.ndarray, s: Variable) -> Point:
    ray: dict[Atom, Term] = {}
    for x, options, pick in zip(region.variables, courses, column, strict=True):
        value = options[pick].written(s)
        ray[x] = ceiling(value) if x.range.integer else value
    return ray


def _plainest(region: Region, left: Term, right: Term, ray: Ray) -> Ray:
    """Hold fixed what need not move. If the growth shows only at astronomical s, write exp(s) for s."""
    values, s = dict(ray.values), ray.parameter
    for x in [x for x in region.variables if values[x].variables]:
        trial = {**values, x: roundest_value(x.range)}
        if sum(bool(value.variables) for value in values.values()) > 1 and blows_up(region, left, right, trial, s):
            values = trial
    if all(len(value.items) == 1 for value in values.values()):
        ratio = substitute(left, values) / substitute(right, values)
        with precision(64):
            early, late = (evaluation_at({s: term(10**k)})(ratio) for k in (6, 12))
        if late < early:
            faster = {
                x: substitute(a, {s: 2 ** term(s) if s.range.integer else exp(term(s))}) for x, a in values.items()
            }
            values = faster if blows_up(region, left, right, faster, s) else values
    return Ray(values, s)


def _courses(x: Variable, region: Region, level: int) -> list[_Course]:
    """The ways in which a variable may stay put or run to an end of its range, the simplest first."""
    span, fixed = x.range, [_Course(value) for value in round_values(x.range)]
    if x.role is Role.CONSTANT or span.low == span.high:
        return fixed
    if x is region.limit:
        return [_Course(0, 1, 1)]
    found = fixed[:1]
    ends = [(span.high, -1), (span.low, 1)]
    if span.low < 0 < span.high:
        ends += [(0, 1), (0, -1)]
    for place, (coefficient, power, logs) in enumerate(_SPEEDS[: (6, 12, None)[level]]):
        for end, side in ends:
            if isinstance(end, float):
                found.append(_Course(0, -side * coefficient, power, logs))
            elif not span.integer:
                found.append(_Course(end, side / Fraction(coefficient), -power, -logs))
        found += fixed[place + 1 : place + 2]
    return found


class _Field:
    """The rays of a chart, sifted by floats."""

    def __init__(self, chart: Chart, left: Term, right: Term, level: int) -> None:
        common = primitive(left + right)[0] if (left + right).items else ONE
        self.left, self.right = (side / common if common.sign == 2 else side for side in (left, right))
        self.region = region = chart.region
        used = self.left.variables | self.right.variables | set(variables_of(region.facts))
        self.courses = [_courses(x, region, level)[: None if x in used else 1] for x in region.variables]
        self.random = np.random.default_rng(level)

    def promising(self, s: Variable, count: int, doubtful: int) -> Iterator[Point]:
        """The simplest rays on which the ratio seems to grow, and then some on which floats cannot tell."""
        picks = combinations([len(courses) for courses in self.courses], count, self.random)
        grows, stalls = self._trend(picks, _FAR)
        grows_near, stalls_near = self._trend(picks, _NEAR)
        open_far = ~grows & ~stalls
        visible = grows_near & ~stalls
        ranked = [visible, visible & grows, grows & ~grows_near, open_far & ~grows_near & ~stalls_near]
        chosen = (
            np.flatnonzero(mask)[:most] for mask, most in zip(ranked, (3 + doubtful, 3, 3, doubtful), strict=True)
        )
        for place in dict.fromkeys(np.concatenate(list(chosen))):
            yield _written(self.region, self.courses, picks[:, place], s)

    @np.errstate(all="ignore")
    def _trend(self, picks: np.ndarray, times: tuple[float, float]) -> tuple[Mask, Mask]:
        """Where the ratio grows inside the region between the two times; and where it clearly does not."""
        count = picks.shape[1]
        columns = {
            x: Magnitude(*_positions(courses, np.array(times))[row].transpose(1, 2, 0).reshape(3, -1))
            for x, courses, row in zip(self.region.variables, self.courses, picks, strict=True)
        }
        floats = Floats(columns.__getitem__, 2 * count)
        left, right = floats.magnitude(self.left), floats.magnitude(self.right)
        early, late = (left.log - right.log).reshape(2, count)
        outside = (left.sound & (left.sign <= 0))[count:]
        for fact in self.region.facts:
            margin, error = floats.margin(fact)
            outside |= (margin < -error)[count:]
        known = (left.sound & right.sound).reshape(2, count).all(axis=0)
        grows = known & (late > early + 0.1)
        return grows & ~outside, outside | (known & ~grows)


def _positions(courses: list[_Course], times: Values) -> Values:
    """The magnitude of each course at each value of log s."""
    found = []
    for end, coefficient, power, logs in courses:
        size = log_of(coefficient) + power * times + logs * np.log(times)
        found.append(offset_from(end, 1 if coefficient > 0 else -1, size))
    return np.array(found)
