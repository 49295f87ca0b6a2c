"""Numbers in a result: the bound beside the exact answer, and the iteration of a fixed-point map."""

import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

import sympy as sp

from ratesym.algebra.atoms import Atom
from ratesym.algebra.balls import PRECISIONS, Evaluation
from ratesym.algebra.convert import Converter
from ratesym.algebra.domain import Domain
from ratesym.algebra.express import express
from ratesym.algebra.functions import ceiling
from ratesym.algebra.precision import above, below, precision
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.terms import Term, term
from ratesym.errors import InputError, LimitError
from ratesym.prove.numbers import as_float
from ratesym.prove.refute.confirm import Region, contains
from ratesym.prove.search import Search
from ratesym.solve.enclosures import Enclosure, Slice, balls_of, value_at
from ratesym.tex.names import identity
from ratesym.tex.plain import plain
from ratesym.tex.problem import read_alone
from ratesym.tex.terminal import labelled
lazy from ratesym.solve.result import Bound

_LARGEST_EXPONENT = 1000
MOST_STEPS = 10_000
Point = dict[Atom, Term]


@dataclass(frozen=True, repr=False)
class Numbers:
    """A result at one point. Every enclosure is rigorous, and is wide where interval arithmetic could not narrow it.

    `exact` is the largest solution, the least value from which on the inequality holds, or the infimum. It is None
    where nothing solves the inequality, where everything does, and for several parameters with no closed form.
    """

    bound: Enclosure
    exact: Enclosure | None
    choices: Mapping[sp.Symbol, Enclosure] = field(default_factory=dict)

    @property
    def looseness(self) -> float | None:
        """The factor by which the bound misses the exact answer, if that is known and the two have one sign."""
        if self.exact is None or not self.exact.narrow or self.exact.high * self.bound.high <= 0:
            return None
        ratio = Fraction(self.bound.high) / Fraction(self.exact.high)
        return as_float(ratio if self.bound.high > 0 else 1 / ratio)

    def __repr__(self) -> str:
        rows = [("bound", repr(self.bound)), *((plain(x), repr(value)) for x, value in self.choices.items())]
        rows += [("exact", repr(self.exact))] if self.exact else []
        rows += [("ratio", f"{self.looseness:.3g}")] if self.looseness else []
        return "\n".join(line.strip() for line in labelled(rows).splitlines())


@dataclass(frozen=True, repr=False)
class Iteration:
    """δ₀, Ψ(δ₀), Ψ(Ψ(δ₀)), ... It ends early once ball arithmetic cannot tell a point from the one before it."""

    points: tuple[Enclosure, ...]
    decreases: bool  # there is a step, and every step is proved to go down

    def __repr__(self) -> str:
        shown = [*map(repr, self.points)]
        shown = shown if len(shown) <= 8 else [*shown[:6], "...", shown[-1]]
        return f"{', '.join(shown)}: {'decreases' if self.decreases else 'does not decrease'}"


def symbol_named(name: Any, domain: Domain) -> sp.Symbol:
    """The symbol of the domain that a name, a piece of LaTeX or a SymPy symbol stands for."""
    known = {identity(symbol): symbol for symbol in domain.ranges}
    if isinstance(name, str) and (wanted := identity(sp.Symbol(name))) in known:
        return known[wanted]
    read = read_alone(name)
    if read.is_Symbol and identity(read) in known:
        return known[identity(read)]
    raise InputError(f"{name} is not in the problem, whose symbols are {', '.join(map(plain, domain.ranges))}.")


def exact_number(value: Any) -> Term:
    """A number as a term. A float or a decimal stands for the digits that are written."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return term(Fraction(int(value.numerator), int(value.denominator)))
    try:
        decimal = Decimal(str(value))
    except InvalidOperation:
        expr = read_alone(value)
        converter = Converter(Domain())
        found = converter.term(expr) if isinstance(expr, sp.Expr) and not expr.free_symbols else None
        if found and contains(Region((), tuple(need.fact for need in converter.conditions)), {}):
            return found
        raise InputError(f"{value} is not a real number.") from None
    if not decimal.is_finite():
        raise InputError(f"{value} is not a real number.")
    if abs(decimal.adjusted()) > _LARGEST_EXPONENT:
        raise LimitError(f"{value} is beyond 1e±{_LARGEST_EXPONENT}, the limit for a value.")
    return term(Fraction(decimal))


def point_of(values: Iterable[tuple[Any, Any]], converter: Converter, domain: Domain, free: sp.Basic) -> Point:
    """A value for each symbol but those in `free`, checked against the domain."""
    point: Point = {}
    for name, value in values:
        symbol = symbol_named(name, domain)
        if free.has(symbol):
            raise InputError(f"{plain(symbol)} is the unknown. Give values only to the other symbols.")
        if converter.variables[symbol] in point:
            raise InputError(f"{plain(symbol)} is given two values.")
        x, number = converter.variables[symbol], exact_number(value)
        if not contains(Region((x,), ()), {x: number}):
            raise InputError(f"{plain(symbol)} = {value} is outside {plain(Domain({symbol: x.range}))}.")
        point[x] = number
    if missing := [s for s, x in converter.variables.items() if x not in point and not free.has(s)]:
        raise InputError(f"Give a value to {', '.join(map(plain, missing))} too.")
    for assumption in domain.facts:
        if not assumption.has(*free.free_symbols) and not contains(Region((), converter.assumed([assumption])), point):
            raise InputError(f"These values break the assumption {plain(assumption)}.")
    return point


def numbers_at(result: Bound, values: Iterable[tuple[Any, Any]], search: Search) -> Numbers:
    converter = Converter(result.domain)
    point = point_of(values, converter, result.domain, result.unknown)
    counts = result.kind == "threshold" and result.domain.ranges[result.unknown].integer
    formula = converter.term(result.bound)
    bound = value_at(ceiling(substitute(formula, point)) if counts else formula, point)
    choices = {x: value_at(converter.term(choice), point) for x, choice in result.choices.items()}
    return Numbers(bound, _exact(result, converter, point, bound, search), choices)


def _exact(result: Bound, converter: Converter, point: Point, bound: Enclosure, search: Search) -> Enclosure | None:
    if result.kind == "minimize" and result.exact is not None:
        return value_at(converter.term(result.exact), point)
    if not result.unknown.is_Symbol:
        return None
    x = converter.variables[result.unknown]
    facts = [fact for fact in converter.assumed(result.domain.facts) if x in fact.term.variables]
    if result.kind == "minimize":
        return Slice(x, facts, point).least(converter.term(result.problem), bound.high, search)
    fact = converter.fact(result.problem)
    found = Slice(x, [*facts, fact if result.kind == "solve" else fact.negation()], point).largest(bound.high)
    if found and result.kind == "threshold" and x.range.integer:
        return Enclosure(found.low + 1, found.high + 1)
    return found


def iterate(
    psi: sp.Expr, unknown: sp.Symbol, domain: Domain, values: Iterable[tuple[Any, Any]], start: Any, steps: int
) -> Iteration:
    """The iterates of δ ↦ Ψ(δ) from `start`, in ball arithmetic."""
    if not isinstance(steps, int) or not 1 <= steps <= MOST_STEPS:
        raise InputError(f"`steps` is a whole number from 1 to {MOST_STEPS}.")
    converter = Converter(domain)
    point = point_of(values, converter, domain, unknown)
    x, step, first = converter.variables[unknown], converter.term(psi), exact_number(start)
    needs = (*(need.fact for need in converter.conditions), *converter.assumed(domain.facts))
    if not contains(Region((x,), needs), {**point, x: first}):
        raise InputError(f"The start {plain(unknown)} = {plain(express(first))} is outside the domain of the map.")
    with precision(PRECISIONS[-1]):
        fixed, balls = balls_of(point), [Evaluation({})(first)]
        while len(balls) <= steps:
            following = Evaluation({**fixed, x: balls[-1]})(step)
            if not following.is_finite():
                last = Enclosure(below(balls[-1]), above(balls[-1]))
                raise InputError(
                    f"After {len(balls) - 1} steps {plain(unknown)} is {last}, where the map has no value."
                )
            if following.overlaps(balls[-1]):
                break
            balls.append(following)
        decreases = len(balls) > 1 and all(after < before for before, after in zip(balls, balls[1:], strict=False))
        return Iteration(tuple(Enclosure(below(ball), above(ball)) for ball in balls), decreases)
