"""The normal form: a sum of rational multiples of products of powers of atoms.

Every operation keeps one promise: wherever the operation on its inputs is defined, the result is defined and has that
value. A power whose exponent is not a literal integer is defined only for a base ≥ 0, and 0⁰ is 1.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, reduce
from math import floor
from typing import final

from flint import fmpz

from ratesym.algebra import clock, spans
from ratesym.algebra.atoms import (
    ACCUMULATIONS,
    EULER,
    UNIT,
    Atom,
    Exponent,
    Factor,
    Kind,
    Monomial,
    Variable,
    in_order,
)
from ratesym.algebra.interning import Table
from ratesym.algebra.polynomials import Products, Ring, factorization, plainly_irreducible
from ratesym.algebra.ranges import POSITIVE, Range, Rational
from ratesym.errors import LimitError
lazy from ratesym.algebra.facts import Fact

type Operand = Term | int | Fraction
type Summand = tuple[Monomial, Rational]
MOST_SUMMANDS = 2500
MOST_BITS = 100_000
_LARGEST_EXPANSION = 200
_MOST_CLEARING = 60_000  # terms of a numerator before they are collected, times factors of its denominator
_TERMS = Table["Term"]()
_UNTIDY = (Kind.PRIME, Kind.BASE, Kind.ABS)


@final
class Term:
    """An immutable sum in normal form. Equal sums are one object, so `is` compares them."""

    items: tuple[Summand, ...]
    conditions: tuple[Fact, ...] | None = None  # kept by `facts`

    def __new__(cls, items: tuple[Summand, ...]) -> Term:
        parts: tuple[object, ...]
        if len(items) == 1:
            parts = id(items[0][0]), items[0][1].as_integer_ratio()
        else:
            parts = tuple([(id(monomial), coefficient.as_integer_ratio()) for monomial, coefficient in items])
        if not (found := (entry := _TERMS.get(parts)) and entry()):
            found = object.__new__(cls)
            found.items = items
            found = _TERMS.enter(parts, found)
        return found

    @cached_property
    def key(self) -> str:
        return "+".join(f"{monomial.key}*{_short(coefficient)}" for monomial, coefficient in self.items)

    @cached_property
    def variables(self) -> frozenset[Variable]:
        return frozenset().union(*(monomial.variables for monomial, _ in self.items))

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        """Every atom at any depth, each after those inside it. The bodies of sums and integrals stay closed."""
        found: dict[Atom, None] = {}
        for monomial, _ in self.items:
            for atom, exponent in monomial.factors:
                inside = atom.args[2:] if atom.kind in ACCUMULATIONS else atom.args
                for part in (*inside, exponent):
                    if type(part) is Term:
                        found.update(dict.fromkeys(part.atoms))
                found[atom] = None
        return tuple(found)

    @cached_property
    def span(self) -> Range:
        return spans.enclose(self)

    @cached_property
    def sign(self) -> int:
        """2 if the ranges alone show the term positive, 1 if nonnegative; -2 and -1 likewise; otherwise 0."""
        signs = [_monomial_sign(monomial) * (1 if c.numerator > 0 else -1) for monomial, c in self.items]
        if not signs:
            return 1
        if min(signs) == 2 or max(signs) == -2 or (len(signs) == 1 and not signs[0]):
            return signs[0]
        if min(signs) > 0 or max(signs) < 0:
            return max(signs, key=abs)
        return _range_sign(self.span)

    @property
    def number(self) -> Rational | None:
        """The value, if the term is a rational number."""
        if not self.items:
            return 0
        return self.items[0][1] if len(self.items) == 1 and self.items[0][0] is UNIT else None

    @property
    def atom(self) -> Atom | None:
        """The atom, if the term is just one."""
        if len(self.items) == 1 and self.items[0][1] == 1 and len(factors := self.items[0][0].factors) == 1:
            return factors[0][0] if factors[0][1] == 1 else None
        return None

    @property
    def summands(self) -> list[Term]:
        return [Term((item,)) for item in self.items]

    @property
    def sides(self) -> tuple[Term, Term]:
        """(left, right), both with positive coefficients, such that the term is right - left."""
        return Term(tuple((m, -c) for m, c in self.items if c < 0)), Term(tuple(i for i in self.items if i[1] > 0))

    def __add__(self, other: Operand) -> Term:
        return collect(self.items + term(other).items)

    def __sub__(self, other: Operand) -> Term:
        return collect([*self.items, *[(monomial, -coefficient) for monomial, coefficient in term(other).items]])

    def __rsub__(self, other: Operand) -> Term:
        return term(other) - self

    def __neg__(self) -> Term:
        return Term(tuple([(monomial, -coefficient) for monomial, coefficient in self.items]))

    def __mul__(self, other: Operand) -> Term:
        return _multiply(self, other) if isinstance(other, Term) else _scale(self, other)

    def __truediv__(self, other: Operand) -> Term:
        return _multiply(self, power(term(other), -1))

    def __rtruediv__(self, other: Operand) -> Term:
        return power(self, -1) * other

    def __pow__(self, other: Operand) -> Term:
        return power(self, other)

    def __rpow__(self, other: Operand) -> Term:
        return power(term(other), self)

    __radd__ = __add__
    __rmul__ = __mul__

    def __repr__(self) -> str:
        return " + ".join(f"{c}" if m is UNIT else f"{m}" if c == 1 else f"{c}*{m}" for m, c in self.items) or "0"

    @cached_property
    def _cancelled(self) -> Term:
        return _cancel(self)

    @cached_property
    def _primitive(self) -> tuple[Term, Term]:
        return _primitive(self)

    @cached_property
    def _factored(self) -> tuple[Rational, list[Factor]]:
        return _factor(self, fully=True)

    @cached_property
    def _reciprocal(self) -> Term:
        return _power(self, -1)


ZERO, ONE = Term(()), Term(((UNIT, 1),))


class Undefined(ArithmeticError):
    """The operation has no value anywhere, as with 1/0."""


def _short(number: Rational) -> str:
    """Python refuses to write very long integers in decimal."""
    return f"{number.numerator:x}/{number.denominator:x}"


def _range_sign(span: Range) -> int:
    return 2 if span.positive else 1 if span.low >= 0 else -2 if span.negative else -1 if span.high <= 0 else 0


def atom_sign(atom: Atom) -> int:
    if atom.span is POSITIVE or atom.kind is Kind.PRIME:
        return 2
    return atom.args[0].sign if atom.kind is Kind.BASE else _range_sign(spans.enclose_atom(atom))


def _monomial_sign(monomial: Monomial) -> int:
    direction, strength = 1, 2
    for atom, exponent in monomial.factors:
        sign = atom_sign(atom)
        if sign == 2:
            continue
        if type(exponent) is int and exponent % 2:
            direction *= (sign > 0) - (sign < 0)
        if sign != -2 and (isinstance(exponent, Term) or exponent > 0):
            strength = 1
    return direction * strength


def _plain(number: object) -> Rational:
    """A whole number as an int. Those of NumPy and SymPy equal Python's, but compute otherwise, so they are refused."""
    if type(number) is int:
        return number
    if type(number) is not Fraction:
        raise TypeError(f"{number!r} is not exact")
    return number if number.denominator != 1 else int(number.numerator)


def term(value: Operand | Atom | Monomial) -> Term:
    """The term with this value."""
    if type(value) is Term:
        return value
    if isinstance(value, Atom):
        if value.term is None:
            value.term = value.args[0] if value.kind in (Kind.BASE, Kind.PRIME) else _bare(value, 1)
        return value.term
    if isinstance(value, Monomial):
        return Term(((value, 1),))
    return Term(((UNIT, number),)) if (number := _plain(value)) else ZERO


def _bare(atom: Atom, exponent: Exponent) -> Term:
    return Term(((Monomial(((atom, exponent),)), 1),))


def collect(summands: Iterable[Summand]) -> Term:
    """The sum of multiples of monomials."""
    clock.check()
    found: dict[Monomial, Rational] = {}
    for monomial, coefficient in summands:
        found[monomial] = found[monomial] + coefficient if monomial in found else coefficient
    items = [(m, c if type(c) is int else _plain(c)) for m, c in found.items() if c]
    if len(items) > 1:
        items.sort(key=lambda item: item[0].key)
    return Term(tuple(items))


def total(terms: Iterable[Term]) -> Term:
    return collect([item for summand in terms for item in summand.items])


def product(terms: Iterable[Term], powers: Iterable[Factor] = ()) -> Term:
    # Single products go first, so that a sum meets its own reciprocal before it is multiplied out.
    factors = list(powers)
    coefficient: Rational = 1
    sums = []
    for part in terms:
        if len(part.items) == 1:
            ((monomial, number),) = part.items
            factors += monomial.factors
            coefficient = number if type(coefficient) is int and coefficient == 1 else coefficient * number
        else:
            sums.append(part)
    return reduce(_multiply, sums, Term(_from_factors(factors, coefficient)))


def _scale(a: Term, number: Rational) -> Term:
    if number == 1:
        return a
    return Term(tuple([(monomial, _plain(number * c)) for monomial, c in a.items])) if number else ZERO


def _multiply(a: Term, b: Term) -> Term:
    if len(a.items) > len(b.items):
        a, b = b, a
    if (number := a.number) is not None:
        return _scale(b, number)
    if (number := b.number) is not None:
        return _scale(a, number)
    if len(a.items) > 1 and len(a.items) * len(b.items) > MOST_SUMMANDS:
        raise LimitError(f"the formula multiplies out to more than {MOST_SUMMANDS} terms; split it into smaller steps")
    if len(a.items) > 1 and len(b.items) > 1 and not any(_as_base(b, monomial) for monomial, _ in a.items):
        a, b = b, a
    found: list[Summand] = []
    for m, c in a.items:
        for factors, d in _as_base(b, m) or [(n.factors, d) for n, d in b.items]:
            found += _from_factors(m.factors + factors, c * d)
    return collect(found)


def _as_base(a: Term, other: Monomial) -> list[tuple[tuple[Factor, ...], Rational]] | None:
    """The sum `a` as one product, if `other` holds a power of that sum, or of a factor of it, to merge with."""
    for atom, exponent in other.factors if len(a.items) > 1 else ():
        if atom.kind is not Kind.BASE or not atom.variables <= a.variables:
            continue
        common, core = a._primitive
        if sign := 1 if core is atom.args[0] else -1 if -core is atom.args[0] else 0:
            ((monomial, coefficient),) = common.items
            return [((*monomial.factors, (atom, 1)), sign * coefficient)]
        if type(exponent) is int and exponent < 0 and not any(inner.kind is Kind.BASE for inner in core.atoms):
            coefficient, factors = a._factored
            if any(base is atom for base, _ in factors):
                return [(tuple(factors), coefficient)]
    return None


def as_exponent(value: Operand) -> Exponent:
    """The one form of a rational function that exponents take."""
    if not isinstance(value, Term):
        return _plain(value)
    value = value._cancelled
    return value if value.number is None else value.number


def _from_factors(factors: Iterable[Factor], coefficient: Rational) -> tuple[Summand, ...]:
    clock.check()
    merged: dict[Atom, Exponent] = {}
    for atom, exponent in factors:
        merged[atom] = as_exponent(merged[atom] + exponent) if atom in merged else exponent
    kept, opened = [], []
    for atom, exponent in merged.items():
        if atom.kind in _UNTIDY:
            if atom.kind is Kind.PRIME:
                if whole := floor(constant_part(exponent)):
                    coefficient *= _rational_power(atom.args[0].items[0][1], whole)
                    exponent = as_exponent(exponent - whole)
            elif type(exponent) is int and exponent and _opens(atom, exponent):
                opened.append(power(atom.args[0], exponent))
                continue
        if exponent:
            kept.append((atom, exponent))
    kept.sort(key=lambda factor: factor[0].key)
    single = ((Monomial(tuple(kept)), _plain(coefficient)),)
    return product([Term(single), *opened]).items if opened else single


def _opens(atom: Atom, exponent: int) -> bool:
    if atom.kind is Kind.ABS:
        return exponent % 2 == 0
    return len(atom.args[0].items) < 2 or _expands(atom.args[0], exponent)


def _expands(base: Term, exponent: int) -> bool:
    size = len(base.items)
    return exponent == 1 or (0 < exponent <= 24 and fmpz.bin_uiui(size + exponent - 1, exponent) <= _LARGEST_EXPANSION)


def from_factors(factors: Iterable[Factor], coefficient: Rational = 1) -> Term:
    return Term(_from_factors([(atom, as_exponent(exponent)) for atom, exponent in factors], coefficient))


def _from_products(products: Products) -> Term:
    return total(from_factors(factors, coefficient) for factors, coefficient in products)


def constant_part(exponent: Exponent) -> Rational:
    """A number that grows by one when the exponent does: it says which whole powers of a prime to take out."""
    if not isinstance(exponent, Term):
        return exponent
    numerator, denominator = together(exponent)
    below = product(power(atom.args[0], k) for atom, k in denominator.factors)
    monomial, coefficient = below.items[0]
    return Fraction(dict(numerator.items).get(monomial, 0), coefficient)


def _rational_power(base: Rational, exponent: int) -> Rational:
    if (
        abs(base) != 1
        and abs(exponent) * max(base.numerator.bit_length(), base.denominator.bit_length()) > 2 * MOST_BITS
    ):
        raise LimitError(f"a number in the formula has more than {MOST_BITS} bits; give it a name and a range instead")
    return _plain(base**exponent if exponent > 0 else Fraction(base.denominator, base.numerator) ** -exponent)


def divided(a: Term, divisor: Term) -> Term:
    """a/divisor, summand by summand, so that the sums under the divisor's own line cancel first."""
    if divisor is ONE:
        return a
    if len(divisor.items) != 1:
        return a / divisor
    ((monomial, coefficient),) = divisor.items
    inverse = tuple((atom, -exponent) for atom, exponent in monomial.factors)
    return collect([item for m, c in a.items for item in _from_factors(m.factors + inverse, Fraction(c) / coefficient)])


def together(a: Term) -> tuple[Term, Monomial]:
    """(numerator, denominator): the term over a product of its sums, with no whole power of a sum left below."""
    below: dict[Atom, int] = {}
    while True:
        lowest: dict[Atom, int] = {}
        for monomial, _ in a.items:
            for atom, exponent in monomial.factors:
                if atom.kind is Kind.BASE and type(exponent) is int and exponent < 0:
                    lowest[atom] = max(lowest.get(atom, 0), -exponent)
        if not lowest:
            return a, Monomial(tuple((atom, below[atom]) for atom in in_order(below)))
        cleared: list[Summand] = []
        multiplier = tuple(lowest.items())
        for monomial, coefficient in a.items:
            cleared += _from_factors(monomial.factors + multiplier, coefficient)
            if len(cleared) * len(multiplier) > _MOST_CLEARING:
                raise LimitError("a sum is too long to bring over one denominator; split it into smaller steps")
        a = collect(cleared)
        for atom, exponent in multiplier:
            below[atom] = below.get(atom, 0) + exponent


def cancel(a: Term) -> Term:
    """The term as one fraction in lowest terms."""
    return a._cancelled


def _cancel(a: Term) -> Term:
    if len(a.items) < 2:
        return a
    numerator, denominator = together(a)
    if denominator is UNIT:
        return a
    left: list[Factor] = []
    for atom, exponent in denominator.factors:
        count = int(exponent)  # type: ignore[arg-type]
        while count and (quotient := _divide(numerator, atom.args[0])) is not None:
            numerator, count = quotient, count - 1
        left.append((atom, -count))
    return collect([item for m, c in numerator.items for item in _from_factors([*m.factors, *left], c)])


def _divide(a: Term, b: Term) -> Term | None:
    if len(a.items) < 2:
        return None
    ring = Ring(a.items, b.items)
    top, bottom = ring.polynomial(a.items), ring.polynomial(b.items)
    if top is None or bottom is None or any(bottom[1]):
        return None
    quotient, remainder = divmod(top[0], bottom[0])
    return _from_products(ring.products(quotient)) * from_factors(ring.factors(top[1])) if remainder == 0 else None


def primitive(a: Term) -> tuple[Term, Term]:
    """(common, core): the product that all summands share, and a sum whose first coefficient is ±1."""
    return a._primitive


def _primitive(a: Term) -> tuple[Term, Term]:
    shared: list[Factor] = []
    for atom, first in a.items[0][0].factors:
        exponents = [monomial.exponent(atom) for monomial, _ in a.items]
        if isinstance(first, Term):
            gaps = [as_exponent(exponent - first) for exponent in exponents]
            if len(numbers := [gap for gap in gaps if not isinstance(gap, Term)]) == len(gaps):
                shared.append((atom, as_exponent(first + min(numbers))))
        elif all(not isinstance(e, Term) and e.numerator * first.numerator > 0 for e in exponents):
            shared.append((atom, min(exponents, key=abs)))  # type: ignore[arg-type]
    inverse = tuple((atom, -exponent) for atom, exponent in shared)
    core = collect([item for m, c in a.items for item in _from_factors(m.factors + inverse, c)]) if shared else a
    if not core.items:
        return ONE, ZERO
    content = max(core.items[0][1], -core.items[0][1])
    return Term(((Monomial(tuple(shared)), content),)), core if content == 1 else _scale(core, 1 / Fraction(content))


def _oriented(a: Term) -> tuple[int, Term]:
    return (-1, -a) if (a.sign or a.items[0][1]) < 0 else (1, a)


def factored(a: Term, fully: bool = True) -> tuple[Rational, list[Factor]]:
    """The term as a number times powers of atoms, with each sum that remains as a BASE.

    Unless `fully`, fractions inside a sum stay as they are, and factors of unknown sign stay together.
    """
    return a._factored if fully else _factor(a, fully)


def _factor(a: Term, fully: bool) -> tuple[Rational, list[Factor]]:
    if len(a.items) < 2:
        return (a.items[0][1], list(a.items[0][0].factors)) if a.items else (0, [])
    common, core = a._primitive
    coefficient, factors = common.items[0][1], list(common.items[0][0].factors)
    if fully:
        core, denominator = together(core)
        factors += [(atom, -exponent) for atom, exponent in denominator.factors]
    pieces = _irreducible_pieces(core, fully) if len(core.items) > 1 else [(core, 1)]
    for piece, multiplicity in pieces:
        if len(piece.items) > 1:
            content, piece = piece._primitive
            sign, piece = _oriented(piece) if piece.items else (1, piece)
            coefficient *= _rational_power(sign * content.items[0][1], multiplicity)
            factors += [(atom, as_exponent(e * multiplicity)) for atom, e in content.items[0][0].factors]
        if len(piece.items) > 1:
            factors.append((Atom(Kind.BASE, piece), multiplicity))
        elif piece.items:
            coefficient *= _rational_power(piece.items[0][1], multiplicity)
            factors += [(atom, as_exponent(e * multiplicity)) for atom, e in piece.items[0][0].factors]
        else:
            return 0, []
    return _plain(coefficient), factors


def _irreducible_pieces(core: Term, fully: bool) -> list[tuple[Term, int]]:
    powers = [factor for monomial, _ in core.items for factor in monomial.factors] if fully else []
    lowest: dict[Atom, Rational] = {}
    for atom, exponent in powers:
        if not isinstance(exponent, Term) and exponent < lowest.get(atom, 0):
            lowest[atom] = exponent
    if plainly_irreducible(core.items) or (len(core.items) == 2 and not fully):
        if not lowest:
            return [(core, 1)]
        if not any(isinstance(exponent, Term) for _, exponent in powers):
            below = from_factors(lowest.items())
            return [(below, 1), (divided(core, below), 1)]
    ring = Ring(core.items)
    converted = ring.polynomial(core.items) if len(core.items) <= _LARGEST_EXPANSION else None
    if converted is None:
        return [(core, 1)]
    content, irreducibles = factorization(converted[0])
    if not any(converted[1]) and [k for _, k in irreducibles] == [1]:
        return [(core, 1)]
    pieces = [(_from_products(ring.products(p)), k) for p, k in irreducibles]
    unsigned = [(piece, k) for piece, k in pieces if k % 2 and not piece.sign]
    if len(unsigned) > 1 and (core.sign or not fully) or (unsigned and core.sign):
        pieces = [piece for piece in pieces if piece not in unsigned]
        pieces.append((product(power(piece, k) for piece, k in unsigned), 1))
    if not fully and len(pieces) == 1 and pieces[0][1] == 1:
        return [(core, 1)]
    return [(from_factors(ring.factors(converted[1]), content), 1), *pieces]


def magnitudes(a: Term, nonnegative: bool, fully: bool = False) -> tuple[Rational, list[Factor]]:
    """|a| as a number times powers of atoms that are each ≥ 0. `nonnegative` says that a itself is known to be."""
    coefficient, factors = factored(a, fully)
    direction = 1 if coefficient > 0 else -1
    found: list[Factor] = []
    unsigned: list[tuple[Atom, int]] = []
    others_nonzero = True
    for atom, exponent in factors:
        sign = atom_sign(atom)
        if type(exponent) is int and not sign and exponent % 2:
            unsigned.append((atom, exponent))
            continue
        others_nonzero &= abs(sign) == 2 or (not isinstance(exponent, Term) and exponent < 0)
        if type(exponent) is int and sign <= 0:
            direction *= -1 if exponent % 2 else 1
            atom = _negated(atom) if sign else Atom(Kind.ABS, term(atom))
        found.append((atom, exponent))
    if nonnegative and others_nonzero and len(unsigned) == 1:
        ((atom, exponent),) = unsigned
        found.append((atom if direction > 0 else _negated(atom), exponent))
    else:
        found += [(Atom(Kind.ABS, term(atom)), exponent) for atom, exponent in unsigned]
    return max(coefficient, -coefficient), found


def _negated(atom: Atom) -> Atom:
    opposite = -term(atom)
    return opposite.atom or Atom(Kind.BASE, opposite)


def prime_factors(number: Rational) -> list[Factor]:
    """A positive rational as powers of integers: primes, as far as they are cheap to find."""
    return [
        (Atom(Kind.PRIME, term(int(prime))), sign * int(count))
        for sign, part in ((1, number.numerator), (-1, number.denominator))
        if part != 1
        for prime, count in (fmpz(part).factor() if part.bit_length() <= 64 else fmpz(part).factor(trial_limit=1000))
    ]


def power(base: Term, exponent: Operand, fully: bool = False) -> Term:
    exponent = as_exponent(exponent)
    if exponent == 1:
        return base
    if exponent == 0 or base is ONE:
        return ONE
    return base._reciprocal if exponent == -1 else _power(base, exponent, fully)


def _power(base: Term, exponent: Exponent, fully: bool = False) -> Term:
    if type(exponent) is int and len(base.items) > 1 and _expands(base, exponent):
        return product([base] * exponent)
    if len(base.items) == 1 and type(exponent) is not Term and (found := _power_of_product(*base.items[0], exponent)):
        return found
    coefficient, factors = factored(base, exponent < 0) if type(exponent) is int else magnitudes(base, True, fully)
    if not coefficient:
        if term(exponent).sign == -2:
            raise Undefined("division by zero")
        return ZERO if term(exponent).sign == 2 else _bare(Atom(Kind.BASE, ZERO), exponent)
    if type(exponent) is int:
        return from_factors([(atom, e * exponent) for atom, e in factors], _rational_power(coefficient, exponent))
    if base.sign == -2:
        raise Undefined("a power of a negative number")
    kept, exponentials = [], []
    for atom, e in factors + prime_factors(coefficient):
        raised = e * exponent
        if atom is EULER:
            exponentials.append(exp(term(raised)))
            continue
        if isinstance(raised, Term) and atom_sign(atom) == 2:
            # x^(a/log x) is eᵃ.
            log = Atom(Kind.LOG, term(atom))
            over_log = Term(tuple(item for item in raised.items if item[0].exponent(log) == -1))
            if over_log is not ZERO:
                exponentials.append(exp(over_log * term(log)))
                raised -= over_log
        kept.append((atom, raised))
    return product([from_factors(kept), *exponentials]) if exponentials else from_factors(kept)


def _power_of_product(monomial: Monomial, coefficient: Rational, exponent: Rational) -> Term | None:
    """The usual case, with no signs to look after: a positive product of rational powers of variables and primes."""
    factors: list[Factor] = []
    for atom, e in monomial.factors:
        if type(e) is Term or atom.kind not in (Kind.VARIABLE, Kind.PRIME) or atom_sign(atom) != 2:
            return None
        factors.append((atom, _plain(exponent * e)))
    if type(exponent) is int:
        return Term(_from_factors(factors, _rational_power(coefficient, exponent)))
    if coefficient.numerator < 0:
        return None
    return Term(_from_factors([*factors, *((p, _plain(exponent * e)) for p, e in prime_factors(coefficient))], 1))


def exp(a: Term) -> Term:
    """eᵃ, in which a multiple of log x becomes a power of x."""
    powers: dict[Atom, list[Term]] = {}
    rest = []
    for monomial, coefficient in a.items:
        logs = [atom for atom, exponent in monomial.factors if atom.kind is Kind.LOG and exponent == 1]
        if logs:
            log = max(logs, key=lambda atom: bool(atom.variables))
            others = Monomial(tuple(factor for factor in monomial.factors if factor[0] is not log))
            powers.setdefault(log, []).append(Term(((others, coefficient),)))
        else:
            rest.append((monomial, coefficient))
    plain = from_factors([(EULER, Term(tuple(rest)))])
    return product([plain, *(power(log.args[0], total(parts)) for log, parts in powers.items())])
