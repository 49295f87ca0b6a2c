"""From SymPy expressions to terms, with the conditions under which each expression is defined."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import sympy as sp

from ratesym.algebra import functions
from ratesym.algebra.atoms import EULER, PI, Exponent, Factor, Role, Variable
from ratesym.algebra.domain import Domain, as_rational
from ratesym.algebra.facts import Fact, Relation, at_most, nonnegative, nonzero, positive, power_conditions
from ratesym.algebra.ranges import Range
from ratesym.algebra.terms import ONE, ZERO, Term, Undefined, as_exponent, exp, power, product, term, total
from ratesym.errors import InputError, Unsolved

# A sum or a product of this many terms is written out; one of plain numbers may be longer.
_MOST_WRITTEN_OUT, _MOST_NUMBERS = 12, 200
_TOTAL_FUNCTIONS: dict[type, Callable[..., Term]] = {
    sp.exp: exp,
    sp.Abs: functions.absolute,
    sp.Max: functions.maximum,
    sp.Min: functions.minimum,
    sp.floor: functions.floor,
    sp.ceiling: functions.ceiling,
    sp.cosh: lambda x: (exp(x) + exp(-x)) / 2,
    sp.sinh: lambda x: (exp(x) - exp(-x)) / 2,
    sp.tanh: lambda x: 1 - 2 / (exp(2 * x) + 1),
}
_RELATIONS = {
    "<=": Relation.AT_LEAST,
    ">=": Relation.AT_LEAST,
    "<": Relation.ABOVE,
    ">": Relation.ABOVE,
    "==": Relation.EQUAL,
    "!=": Relation.UNEQUAL,
}


def _shown(expr: sp.Basic) -> str:
    """SymPy's default order evaluates the terms, which may be undefined or huge."""
    return sp.sstr(expr, order="none")


def _may_take_negatives(exponent: Exponent) -> bool:
    """Whether a reader may give this power of a negative number a value: it is an odd root, or may be a whole power."""
    if isinstance(exponent, Term):
        return not (exponent.span & Range(integer=True)).empty
    return exponent.denominator > 1 and exponent.denominator % 2 == 1


class Condition(NamedTuple):
    """`fact` makes `source` defined. Unless `necessary`, `source` may have a value at points where the fact fails.

    Inside a sum or an integral, `scope` holds the facts that put each index between its limits.
    """

    fact: Fact
    source: sp.Basic
    necessary: bool = True
    scope: tuple[Fact, ...] = ()


class Converter:
    """Turns the expressions of one domain into terms, and lists in `conditions` what they need to be defined."""

    def __init__(self, domain: Domain, constants: Iterable[sp.Symbol] = ()) -> None:
        fixed = set(constants)
        self.variables = {
            symbol: Variable(symbol, span, Role.CONSTANT if symbol in fixed else Role.FREE)
            for symbol, span in domain.ranges.items()
        }
        self.conditions: list[Condition] = []
        self._scope: tuple[Fact, ...] = ()
        self._bound: dict[sp.Symbol, Term] = {}
        self._assuming = False

    def relation(self, relation: sp.Basic) -> tuple[Fact, tuple[Term, Term]]:
        """The relation as a fact, and its two sides as written."""
        if not isinstance(relation, sp.Rel):
            raise InputError(f"{_shown(relation)} is not a relation; compare two sides with ≤, <, ≥, >, = or ≠")
        left = self.term(relation.lhs)
        sides = left, left if relation.rhs is relation.lhs else self.term(relation.rhs)
        small, large = sides[::-1] if relation.rel_op in (">", ">=") else sides
        return Fact(large - small, _RELATIONS[relation.rel_op]), sides

    def fact(self, relation: sp.Basic) -> Fact:
        return self.relation(relation)[0]

    def term(self, expr: sp.Basic) -> Term:
        try:
            return self._term(expr)
        except Undefined as error:
            advice = "check it and the ranges"
            raise InputError(f"{_shown(expr)} is undefined on the whole domain ({error}); {advice}") from None

    def _term(self, expr: sp.Basic) -> Term:
        if expr.is_Symbol:
            return self._bound.get(expr) or term(self.variables[expr])
        if expr.is_Rational:
            return term(as_rational(expr))
        if expr.is_Add:
            return total([self._term(arg) for arg in expr.args])
        if expr.is_Mul:
            return self._product(expr.args)
        if expr.is_Pow:
            base, exponent = expr.args
            if base.is_Symbol and (powers := self._positive_powers(expr)):
                return product([], powers)
            return self._power(expr, base, self._term(exponent))
        if expr is sp.E or expr is sp.pi:
            return term(EULER if expr is sp.E else PI)
        if isinstance(expr, sp.Sum | sp.Product | sp.Integral):
            return self._accumulation(expr, expr.limits)
        if expr.func in _TOTAL_FUNCTIONS:
            return _TOTAL_FUNCTIONS[expr.func](*map(self._term, expr.args))
        if expr.func is sp.log:
            value, *base = (functions.log(self._need(positive(self._term(arg)), expr)) for arg in expr.args)
            return value / self._need(nonzero(base[0]), expr) if base else value
        if expr.func in (sp.gamma, sp.factorial):
            return self._factorial(expr, self._term(expr.args[0]) - (1 if expr.func is sp.gamma else 0))
        if expr.func is sp.binomial:
            return self._binomial(expr, *map(self._term, expr.args))
        raise Unsolved(
            f"{_shown(expr)} is outside the algebra of powers, logs, max and min; give it a name and assume a bound"
        )

    def _product(self, args: Iterable[sp.Basic]) -> Term:
        """Powers of positive variables have no conditions, so they go in without a term for each."""
        factors: list[Factor] = []
        others = []
        for arg in args:
            if powers := self._positive_powers(arg):
                factors += powers
            else:
                others.append(self._term(arg))
        return product(others, factors)

    def _positive_powers(self, expr: sp.Basic) -> list[Factor]:
        """The factors of a product of rational powers of positive variables; none for anything else."""
        if expr.is_Symbol:
            return [(x, 1)] if expr not in self._bound and (x := self.variables[expr]).range.positive else []
        if expr.is_Pow and (k := expr.exp).is_Rational:
            return [(x, as_exponent(e * as_rational(k))) for x, e in self._positive_powers(expr.base)]
        parts = list(map(self._positive_powers, expr.args)) if expr.is_Mul else []
        return [factor for part in parts for factor in part] if all(parts) else []

    def _need(self, fact: Fact, source: sp.Basic, necessary: bool = True) -> Term:
        if not fact.evident:
            self.conditions.append(Condition(fact, source, necessary, self._scope))
        return fact.term

    def _power(self, source: sp.Basic, base: sp.Basic, exponent: Term) -> Term:
        whole = exponent.number
        if isinstance(whole, int) and whole < 0:
            # Factor by factor, so that a denominator is never multiplied out only to be factored again.
            if base.is_Mul:
                return product([self._power(source, factor, exponent) for factor in base.args])
            if base.is_Pow and base.exp.is_Integer and base.exp > 0:
                return self._power(source, base.base, exponent * int(base.exp))
        return self._raised(source, self._term(base), exponent)

    def _raised(self, source: sp.Basic, base: Term, exponent: Term) -> Term:
        raised_to = as_exponent(exponent)
        # A negative base has a value under an integer exponent, and zero has one under a positive exponent.
        alternates = isinstance(raised_to, Term) and functions.is_integer(raised_to)
        if alternates and base.sign < 0:
            raise Unsolved(f"{_shown(source)} alternates in sign; treat even and odd exponents apart")
        # An assumption must not bring in base ≥ 0 if it may be meant for a negative base too.
        may_be_negative = alternates or (self._assuming and _may_take_negatives(raised_to))
        for fact in power_conditions(base, raised_to) if base.sign != 2 else ():
            unsure = isinstance(raised_to, Term) and fact.strict and raised_to.sign != -2
            if unsure and not may_be_negative:
                self._need(nonnegative(base), source)
            self._need(fact, source, necessary=not (may_be_negative or unsure))
        return power(base, raised_to)

    def _factorial(self, source: sp.Basic, n: Term) -> Term:
        return functions.gamma(self._need(positive(n + 1), source, necessary=False))

    def _binomial(self, source: sp.Basic, n: Term, k: Term) -> Term:
        if isinstance(k.number, int) and 0 <= k.number <= 12:
            return product([ONE, *((n - i) / (i + 1) for i in range(k.number))])
        return self._factorial(source, n) / self._factorial(source, k) / self._factorial(source, n - k)

    def _accumulation(self, expr: sp.Basic, limits: tuple[sp.Tuple, ...]) -> Term:
        if not limits:
            return self._term(expr.function)
        if len(limits[-1]) != 3 or limits[-1][1] is sp.oo or limits[-1][2] is -sp.oo:
            raise Unsolved(f"{_shown(expr)} needs a lower limit and an upper limit, in that order")
        symbol, start, stop = limits[-1]
        if symbol in self._bound:
            raise Unsolved(f"{_shown(expr)} uses the index of the sum or integral around it; give it another name")
        high = None if stop is sp.oo else self._term(stop)
        if start is not -sp.oo:
            return self._over(expr, limits, self._term(start), high)
        # What comes from -∞ is read backwards.
        parts = [self._over(expr, limits, -high if high else ZERO, None, direction=-1)]
        parts += [] if high else [self._over(expr, limits, ZERO if isinstance(expr, sp.Integral) else ONE, None)]
        return (product if isinstance(expr, sp.Product) else total)(parts)

    def _over(
        self, expr: sp.Basic, limits: tuple[sp.Tuple, ...], low: Term, high: Term | None, direction: int = 1
    ) -> Term:
        """The outermost sum, product or integral, where its index times `direction` runs from `low` to `high`."""
        symbol, discrete, multiplies = limits[-1][0], not isinstance(expr, sp.Integral), isinstance(expr, sp.Product)
        if discrete and not all(functions.is_integer(end) for end in (low, high or low)):
            raise Unsolved(f"the limits of {_shown(expr)} must be integers; declare them so, or round them")
        length = None if high is None else high - low + int(discrete)
        most = _MOST_WRITTEN_OUT if self._bound or expr.free_symbols else _MOST_NUMBERS
        count = length.number if length and len(self._bound) < 2 else None
        if isinstance(count, int) and 0 <= count <= (most if discrete else 0):
            return (product if multiplies else total)([self._body(expr, limits, low + k) for k in range(count)])
        if functions.between(low, high, discrete).empty:
            raise Unsolved(f"the limits of {_shown(expr)} are not in order")
        if length is not None:
            self._need(nonnegative(length), expr, necessary=False)
        index = functions.index_between(symbol, low, high, discrete)
        # An integrand need not be defined at the ends.
        inside = [at_most(a, b, not discrete) for a, b in ((low, term(index)), (term(index), high)) if b is not None]
        outer, self._scope = self._scope, (*self._scope, *inside)
        try:
            body = self._body(expr, limits, term(index) * direction)
            body = functions.log(self._need(positive(body), expr, necessary=False)) if multiplies else body
        finally:
            self._scope = outer
        whole = functions.Accumulation(body, index, low, high)
        self._need(positive(whole.converges), expr, necessary=False)
        return exp(whole.value) if multiplies else whole.value

    def _body(self, expr: sp.Basic, limits: tuple[sp.Tuple, ...], index: Term) -> Term:
        """What the outermost of the limits acts on, at this value of its index."""
        self._bound[limits[-1][0]] = index
        try:
            return self._accumulation(expr, limits[:-1])
        finally:
            del self._bound[limits[-1][0]]

    def assumed(self, relations: Iterable[sp.Basic]) -> tuple[Fact, ...]:
        """The relations as facts, with what they need to be defined: to assume a relation is to assume that too."""
        start, self._assuming = len(self.conditions), True
        try:
            facts = [self.fact(relation) for relation in relations]
        finally:
            self._assuming = False
        given = [c for c in self.conditions[start:] if c.necessary and not c.scope]
        self.conditions[start:] = [c for c in self.conditions[start:] if c not in given]
        return tuple(dict.fromkeys(fact for fact in [*(c.fact for c in given), *facts] if not fact.evident))
