"""The factors of the normal form, and products of their powers.

Equal atoms, and equal monomials, are one object. Their order comes from `key` alone, never from a hash.
"""

from collections.abc import Iterable
from enum import Enum, IntEnum
from fractions import Fraction
from math import inf
from typing import cast

import sympy as sp

from ratesym.algebra.interning import Table
from ratesym.algebra.ranges import POSITIVE, End, Range
from ratesym.errors import LimitError
lazy from ratesym.algebra.terms import Term

type Exponent = int | Fraction | Term
type Factor = tuple[Atom, Exponent]


class Kind(Enum):
    """What an atom is. The values fix the order of the factors in a product."""

    PRIME = "0"  # an integer above 1, under a power that is not an integer
    E = "1"
    PI = "2"
    VARIABLE = "3"
    BASE = "4"  # a sum, under a power that cannot be multiplied out
    LOG = "5"
    ABS = "6"
    MAX = "7"
    MIN = "8"
    FLOOR = "9"
    CEILING = "A"
    GAMMA = "B"  # of a positive argument
    SUM = "C"  # args: body, index, low and, unless it is infinite, high
    INTEGRAL = "D"  # likewise
    CONVERGES = "E"  # likewise: 1 if that sum or integral converges absolutely, and 0 if it does not

    __hash__ = object.__hash__  # that of Enum is slow


# The kinds that bind an index. Each is defined only where its limits are in order, the index's range holds all
# between them, and the body is defined there; a sum or an integral must also converge absolutely.
ACCUMULATIONS = (Kind.SUM, Kind.INTEGRAL, Kind.CONVERGES)


class Role(IntEnum):
    """What the constant of a ≲ makes of a variable."""

    FREE = 0
    CONSTANT = 1  # it may depend on this variable
    LARGE = 2  # it is this variable
    INDEX = 3  # the variable is bound by a sum or an integral


_ATOMS = Table["Atom"]()
_MONOMIALS = Table["Monomial"]()
_NO_VARIABLES: frozenset[Variable] = frozenset()


def _written(number: End) -> str:
    try:
        return str(number)
    except ValueError:  # Python refuses to write very long integers in decimal
        raise LimitError("an exponent or the end of a range has too many digits; put a letter in its place") from None


def _key_of_range(span: Range) -> str:
    if any(type(end) not in (int, Fraction) and end not in (-inf, inf) for end in span[:2]):
        raise TypeError(f"{span} is not exact")
    if (span & span if span.integer else span).empty:
        raise ValueError(f"{span} is an empty range")
    return f"{_written(span.low)}:{_written(span.high)}:{span.low_open:d}{span.high_open:d}{span.integer:d}"


_POSITIVE_KEY = _key_of_range(POSITIVE)


def in_order(atoms: Iterable[Atom]) -> tuple[Atom, ...]:
    return tuple(sorted(dict.fromkeys(atoms), key=lambda atom: atom.key))


class Atom:
    """A function of terms that the normal form does not open up."""

    kind: Kind
    args: tuple[Term, ...]
    key: str
    variables: frozenset[Variable]
    span: Range | None = None  # kept by `spans`
    term: Term | None = None  # kept by `terms`

    def __new__(cls, kind: Kind, *args: Term) -> Atom:
        parts = kind, *map(id, args)
        if not (found := (entry := _ATOMS.get(parts)) and entry()):
            found = object.__new__(cls)
            found.kind, found.args = kind, args
            found.key = f"{kind._value_}({','.join(arg.key for arg in args)})"
            free = [arg.variables for arg in args]
            if kind in ACCUMULATIONS:
                free[:2] = [free[0] - free[1]]
            found.variables = frozenset().union(*free)
            found = _ATOMS.enter(parts, found)
        return found

    def __repr__(self) -> str:
        return f"{self.kind.name.lower()}({', '.join(map(repr, self.args))})"


class Variable(Atom):
    """A symbol with its range. The same symbol with another range is another variable."""

    symbol: sp.Symbol
    range: Range
    role: Role

    def __new__(cls, symbol: sp.Symbol, span: Range, role: Role = Role.FREE) -> Variable:
        if not (found := (entry := _ATOMS.get((symbol, span, role))) and entry()):
            ends = _POSITIVE_KEY if span is POSITIVE else _key_of_range(span)
            found = object.__new__(cls)
            found.kind, found.args = Kind.VARIABLE, ()
            found.symbol, found.range, found.role = symbol, span, role
            found.key = f"{Kind.VARIABLE._value_}{symbol.name} {ends}{role._value_}"
            found.variables = frozenset([found])
            found = _ATOMS.enter((symbol, span, role), found)
        return cast(Variable, found)

    def __repr__(self) -> str:
        return str(self.symbol.name)


class Monomial:
    """A product of powers of distinct atoms, in the order of their keys."""

    factors: tuple[Factor, ...]
    key: str
    variables: frozenset[Variable]
    span: Range | None = None  # kept by `spans`

    def __new__(cls, factors: tuple[Factor, ...]) -> Monomial:
        parts: tuple[object, ...] = ()
        for atom, exponent in factors:
            if type(exponent) is int or type(exponent) is Fraction:
                parts += id(atom), exponent.as_integer_ratio()  # which is quicker to hash than a Fraction
            else:
                parts += id(atom), id(exponent)
        if not (found := (entry := _MONOMIALS.get(parts)) and entry()):
            found = object.__new__(cls)
            found.factors = factors
            keys, variables = [], _NO_VARIABLES
            for atom, exponent in factors:
                variables |= atom.variables
                if isinstance(exponent, (int, Fraction)):
                    if type(exponent) is not int and exponent.denominator == 1:
                        raise TypeError("a whole exponent must be an int, or it passes for a root from now on")
                    keys.append(f"{atom.key}^{_written(exponent)}")
                else:
                    keys.append(f"{atom.key}^({exponent.key})")
                    variables |= exponent.variables
            found.key, found.variables = "*".join(keys), variables
            found = _MONOMIALS.enter(parts, found)
        return found

    def exponent(self, atom: Atom) -> Exponent:
        for base, exponent in self.factors:
            if base is atom:
                return exponent
        return 0

    def __repr__(self) -> str:
        return "*".join(repr(atom) if power == 1 else f"{atom!r}^({power})" for atom, power in self.factors) or "1"


UNIT: Monomial = Monomial(())
EULER = Atom(Kind.E)
PI = Atom(Kind.PI)
