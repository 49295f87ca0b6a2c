"""Terms at a few round points, in plain floats and without NumPy. Like the samples, they decide nothing."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations_with_replacement, compress, count, islice, starmap
from operator import eq, gt, lt, mul

from ratesym.algebra import clock
from ratesym.algebra.atoms import Atom, Kind, Monomial, Variable
from ratesym.algebra.facts import Fact
from ratesym.algebra.ranges import Rational
from ratesym.algebra.terms import Term, term
from ratesym.prove.numbers import as_float, round_values
from ratesym.prove.panel import Panel

type Row = list[float]  # a value for each point
POINTS = 16
_BITS = [1 << place for place in range(POINTS)]
_ZEROS = [0.0] * POINTS
_NOISE = 1e-11
_SAFE_EXPONENT = 12
_CONSTANTS = {Kind.E: math.e, Kind.PI: math.pi}
_FUNCTIONS: dict[Kind, Callable[..., float]] = {
    Kind.LOG: math.log,
    Kind.ABS: abs,
    Kind.MAX: max,
    Kind.MIN: min,
    Kind.FLOOR: lambda x: float(math.floor(x)),
    Kind.CEILING: lambda x: float(math.ceil(x)),
    Kind.GAMMA: math.gamma,
}


@cache
def _scattered(place: int) -> list[int]:
    """Indices into a variable's round values: the roundest first, and then ever further down the list."""
    draw = random.Random(place).random
    return [0, *(int(draw() * (3 + (point / POINTS) ** 2 * 23)) for point in range(1, POINTS))]


def _each(function: Callable[..., float], *rows: Sequence[float]) -> Row:
    try:
        return list(map(function, *rows, strict=True))
    except ArithmeticError, ValueError:
        return [_or_nan(function, *arguments) for arguments in zip(*rows, strict=True)]


def _or_nan(function: Callable[..., float], *arguments: float) -> float:
    try:
        return function(*arguments)
    except ArithmeticError, ValueError:
        return math.nan


def _power(base: float, exponent: float) -> float:
    """NaN where the power, or a product of a few like it, would pass for 0 or for infinity."""
    value = math.pow(base, exponent)
    return value if not base or 1e-50 < abs(value) < 1e50 else math.nan


class Glance(Panel[int]):
    """A set of points is a number, with a bit for each. `picks` gives indices into the round values of a variable.

    Without it, the points are scattered, in a way that depends only on the order in which the symbols come up.
    A sum that is lost to rounding counts as zero, so no fact clearly fails by being zero.
    """

    def __init__(self, picks: Mapping[str, Sequence[int]] | None = None) -> None:
        super().__init__(2**POINTS - 1, bool)
        self._picks = dict(picks or {})
        self._columns: dict[Variable, list[Rational]] = {}
        self._atoms: dict[Atom, Row] = {}
        self._terms: dict[Term, Row] = {}

    @staticmethod
    def at_roundest(variables: Sequence[Variable]) -> Glance:
        """At the roundest points of all, in order. Of many variables, only the first and the last few move."""
        moving = variables if len(variables) <= POINTS // 2 else [*variables[:2], *variables[-2:]]
        moves = (combinations_with_replacement(moving, steps) for steps in count())
        points = list(islice(chain.from_iterable(moves), POINTS if variables else 0))
        return Glance({x.symbol.name: [point.count(x) for point in points] for x in variables})

    def points(self, variables: Sequence[Variable], facts: tuple[Fact, ...]) -> Iterator[dict[Atom, Term]]:
        """The exact points at which the facts seem to hold."""
        where = self.feasible(facts)
        for place in (place for place, bit in enumerate(_BITS) if where & bit):
            yield {x: term(self._column(x)[place]) for x in variables}

    def fails(self, fact: Fact) -> int:
        return super().fails(fact) & ~self.signs(fact.term)[2]

    def sees(self, a: Term, facts: tuple[Fact, ...]) -> bool:
        """Whether the term has a value at two points or more that meet the facts."""
        where = self.feasible(facts)
        return where.bit_count() > 1 and (sum(self.signs(a)) & where).bit_count() > 1

    def _find_signs(self, a: Term) -> tuple[int, int, int]:
        values = self._values(a)
        above, below, zero = [
            sum(compress(_BITS, map(compare, values, _ZEROS, strict=True))) for compare in (gt, lt, eq)
        ]
        return above, below, zero

    def _column(self, x: Variable) -> list[Rational]:
        if x not in self._columns:
            values = round_values(x.range)
            if x.symbol.name not in self._picks:
                self._picks[x.symbol.name] = _scattered(len(self._picks))
            self._columns[x] = [values[pick % len(values)] for pick in self._picks[x.symbol.name]]
        return self._columns[x]

    def _values(self, a: Term) -> Row:
        if a not in self._terms:
            clock.check()
            rows = list(starmap(self._summand, a.items)) or [_ZEROS]
            sums = zip(map(sum, zip(*rows, strict=True)), map(math.hypot, *rows, strict=True), strict=True)
            self._terms[a] = [total if abs(total) > _NOISE * size else 0 * size for total, size in sums]
        return self._terms[a]

    def _summand(self, monomial: Monomial, coefficient: Rational) -> Row:
        row = [as_float(coefficient)] * POINTS
        for atom, exponent in monomial.factors:
            values = self._atom(atom)
            if type(exponent) is Term:
                values = _each(_power, values, self._values(exponent))
            elif type(exponent) is not int or exponent != 1:
                k = as_float(exponent)
                values = _each(math.pow if abs(k) < _SAFE_EXPONENT else _power, values, [k] * POINTS)
            row = list(map(mul, row, values, strict=True))
        return row

    def _atom(self, atom: Atom) -> Row:
        if atom not in self._atoms:
            if type(atom) is Variable:
                self._atoms[atom] = list(map(as_float, self._column(atom)))
            elif atom.kind is Kind.BASE or atom.kind is Kind.PRIME:
                self._atoms[atom] = self._values(atom.args[0])
            elif atom.kind in _FUNCTIONS:
                self._atoms[atom] = _each(_FUNCTIONS[atom.kind], *map(self._values, atom.args))
            else:
                self._atoms[atom] = [_CONSTANTS.get(atom.kind, math.nan)] * POINTS
        return self._atoms[atom]
