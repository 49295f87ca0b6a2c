"""Terms at many points at once, in floats. They steer a search and decide nothing."""

import math
from collections.abc import Callable

import numpy as np

from ratesym.algebra import clock
from ratesym.algebra.atoms import Atom, Exponent, Factor, Kind, Variable
from ratesym.algebra.facts import Fact, Relation
from ratesym.algebra.terms import ZERO, Term, atom_sign
from ratesym.prove import magnitudes
from ratesym.prove.float_sums import accumulated
from ratesym.prove.magnitudes import LARGEST_EXPONENT, ROUNDING, Magnitude, Values
from ratesym.prove.numbers import as_float, log_of

_LOGS_OF_CONSTANTS = {Kind.E: 1, Kind.PI: math.log(math.pi), Kind.CONVERGES: 0}
_FUNCTIONS: dict[Kind, Callable[..., Magnitude]] = {
    Kind.PRIME: lambda x: x,
    Kind.BASE: lambda x: x,
    Kind.LOG: magnitudes.log,
    Kind.ABS: lambda x: x._replace(sign=np.abs(x.sign)),
    Kind.MAX: lambda *options: magnitudes.extreme(options, 1),
    Kind.MIN: lambda *options: magnitudes.extreme(options, -1),
    Kind.FLOOR: lambda x: magnitudes.rounded(x, np.floor),
    Kind.CEILING: lambda x: magnitudes.rounded(x, np.ceil),
    Kind.GAMMA: magnitudes.gamma,
}


class Floats:
    """Terms at `count` points. `column` gives the values of a variable there."""

    def __init__(self, column: Callable[[Variable], Magnitude], count: int) -> None:
        self._column, self._count = column, count
        ones = np.ones(count)
        self._e = Magnitude(ones, ones, ROUNDING * ones)  # a coefficient is a power of it
        self._atoms: dict[Atom, Magnitude] = {}
        self._powers: dict[Factor, Magnitude] = {}
        self._terms: dict[Term, Magnitude] = {}

    def magnitude(self, a: Term) -> Magnitude:
        if a not in self._terms:
            clock.check()
            with np.errstate(all="ignore"):
                sign, log, error = rows = self._summands(a)
                self._terms[a] = magnitudes.total(rows) if len(log) > 1 else Magnitude(sign[0], log[0], error[0])
        return self._terms[a]

    @np.errstate(all="ignore")
    def margin(self, fact: Fact) -> tuple[Values, Values]:
        """By how much the fact holds, as the log of its positive part over its negative part; and the error of that."""
        signs, logs, errors = self._summands(fact.term)
        above, below = (np.logaddexp.reduce(np.where(signs == side, logs, -math.inf)) for side in (1, -1))
        top = np.maximum(above, below)
        top[top == -math.inf] = 0
        margin = np.where(above == below, 0, above - below)
        if not fact.is_inequality:
            margin = abs(margin) if fact.relation is Relation.UNEQUAL else -abs(margin)
        return margin, (errors * np.exp(logs - top)).sum(axis=0) + ROUNDING * (1 + abs(top))

    def _constant(self, log: float, sign: float = 1) -> Magnitude:
        return Magnitude(np.full(self._count, float(sign)), np.full(self._count, float(log)), np.zeros(self._count))

    def _summands(self, a: Term) -> Magnitude:
        """A row for each summand. The powers of positive variables take one matrix product, for all the rows."""
        if a is ZERO:
            return Magnitude(*np.array(self._constant(-math.inf, 0))[:, None])
        places: dict[Atom, int] = {}
        matrix, others = np.zeros((len(a.items), len(a.variables) + 1)), []
        for row, (monomial, coefficient) in enumerate(a.items):
            size = log_of(coefficient)
            for atom, exponent in monomial.factors:
                if type(exponent) is not Term and self._is_positive(atom):
                    matrix[row, places.setdefault(atom, len(places) + 1)] = as_float(exponent, LARGEST_EXPONENT)
                elif type(exponent) is not Term and atom.kind is Kind.PRIME:
                    size += log_of(atom.args[0].items[0][1]) * as_float(exponent, LARGEST_EXPONENT)
                else:
                    others.append((row, self._power(atom, exponent)))
            matrix[row, 0] = size
        matrix, (_, logs, errors) = matrix[:, : len(places) + 1], zip(self._e, *map(self._atom, places), strict=True)
        sides = np.array([[1.0 if coefficient.numerator > 0 else -1.0] for _, coefficient in a.items])
        rows = Magnitude(sides.repeat(self._count, 1), matrix.dot(logs), np.abs(matrix).dot(errors))
        for row, factor in others:
            rows.sign[row] *= factor.sign
            rows.log[row] += factor.log
            rows.error[row] += factor.error
        return rows

    def _is_positive(self, atom: Atom) -> bool:
        return atom.kind is Kind.VARIABLE and atom_sign(atom) == 2

    def _power(self, atom: Atom, exponent: Exponent) -> Magnitude:
        if exponent == 1:
            return self._atom(atom)
        if (atom, exponent) not in self._powers:
            base = self._atom(atom)
            if isinstance(exponent, Term):
                self._powers[atom, exponent] = magnitudes.raised(base, self.magnitude(exponent))
            else:
                self._powers[atom, exponent] = magnitudes.power(base, exponent)
        return self._powers[atom, exponent]

    def _atom(self, atom: Atom) -> Magnitude:
        if atom not in self._atoms:
            if isinstance(atom, Variable):
                self._atoms[atom] = self._column(atom)
            elif atom.kind in _FUNCTIONS:
                self._atoms[atom] = _FUNCTIONS[atom.kind](*map(self.magnitude, atom.args))
            elif atom.kind in (Kind.SUM, Kind.INTEGRAL):
                self._atoms[atom] = accumulated(atom, self.magnitude, lambda *points: Floats(*points).magnitude)
            else:
                self._atoms[atom] = self._constant(_LOGS_OF_CONSTANTS.get(atom.kind, math.nan))
        return self._atoms[atom]
