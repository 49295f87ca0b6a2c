"""From terms back to SymPy, in the shape that a person would write: like powers together, logs merged."""

from fractions import Fraction
from math import gcd, lcm

import sympy as sp

from ratesym.algebra.atoms import EULER, UNIT, Atom, Exponent, Factor, Kind, Monomial, Variable
from ratesym.algebra.facts import Fact, Relation
from ratesym.algebra.functions import Accumulation
from ratesym.algebra.intervals import LARGEST_FACTORIAL
from ratesym.algebra.ranges import Rational
from ratesym.algebra.reach import within_reach
from ratesym.algebra.terms import (
    Term,
    as_exponent,
    cancel,
    divided,
    from_factors,
    prime_factors,
    primitive,
    term,
    together,
    total,
)

_FUNCTIONS = {
    Kind.LOG: sp.log,
    Kind.ABS: sp.Abs,
    Kind.MAX: sp.Max,
    Kind.MIN: sp.Min,
    Kind.FLOOR: sp.floor,
    Kind.CEILING: sp.ceiling,
    Kind.GAMMA: sp.gamma,
}
_RELATIONS = {Relation.AT_LEAST: sp.Le, Relation.ABOVE: sp.Lt, Relation.EQUAL: sp.Eq, Relation.UNEQUAL: sp.Ne}
_MOST_UNDER_A_ROOT = 64
Power = tuple[sp.Expr, Rational]


def express(a: Term) -> sp.Expr:
    """The term as an unevaluated SymPy tree, which is quick to build and keeps its grouping."""
    return _product(*_as_product(a))


def evaluated(expr: sp.Basic) -> sp.Basic:
    """The tree as ordinary SymPy. Max, Min and logs are left alone, as SymPy is slow to find that they stay."""
    return _evaluated(expr) if within_reach(expr) else expr


def _evaluated(expr: sp.Basic) -> sp.Basic:
    if not expr.args or isinstance(expr, sp.Sum | sp.Product | sp.Integral):
        return expr
    args = [_evaluated(arg) for arg in expr.args]
    if isinstance(expr, sp.Max | sp.Min | sp.Rel) or (expr.func is sp.log and args[0].free_symbols):
        return expr.func(*args, evaluate=False)
    if expr.func is sp.gamma and args[0].is_Rational and args[0] > LARGEST_FACTORIAL:
        return sp.gamma(*args, evaluate=False)
    found = expr.func(*args)
    # SymPy takes a real square out of a root as |x|, which only clutters a formula in positive symbols.
    if found.has(sp.Abs) and not expr.has(sp.Abs):
        return expr.func(*args, evaluate=False)
    return found


def relation(left: Term, kind: Relation, right: Term) -> sp.Basic:
    return _RELATIONS[kind](express(left), express(right), evaluate=False)


def express_fact(fact: Fact) -> sp.Basic:
    """The fact as a relation between two sides, with a side that is a number on the right."""
    left, right = fact.term.sides
    if (atom := fact.term.atom) and atom.kind is Kind.CONVERGES:
        return sp.Lt(_atom(atom), sp.oo, evaluate=False)
    shown = relation(left, fact.relation, right)
    return shown.reversed if not left.variables and right.variables else shown


def _number(value: Rational) -> sp.Expr:
    return sp.Rational(value.numerator, value.denominator)


def _product(coefficient: Rational, powers: list[Power]) -> sp.Expr:
    factors = [base if k == 1 else sp.Pow(base, _number(k), evaluate=False) for base, k in powers]
    if coefficient != 1 or not factors:
        factors.insert(0, _number(coefficient))
    return sp.Mul(*factors, evaluate=False) if len(factors) > 1 else factors[0]


def _as_product(a: Term) -> tuple[Rational, list[Power]]:
    if len(a.items) == 1 and a.items[0][1] < 0 and (log := _negative_log(a)):
        coefficient, powers = _as_product(-a / term(log))
        return coefficient, [*powers, (sp.log(express(1 / log.args[0]), evaluate=False), 1)]
    if len(a.items) < 2:
        return _monomial(*a.items[0]) if a.items else (0, [])
    common, core = primitive(a)
    if len(core.items) < 2:
        return _as_product(common * core)
    ragged = [atom for atom, k in common.items[0][0].factors if _is_ragged(a, atom, k)]
    if ragged:
        common = from_factors(factor for factor in common.items[0][0].factors if factor[0] not in ragged)
        core = divided(a, common)
    if common.number is not None:
        parts = _summands(a)
        return parts[0] if len(parts) == 1 else (1, [(_sum(parts), 1)])
    content = _content([coefficient for _, coefficient in core.items])
    if all(coefficient < 0 for _, coefficient in core.items):
        content = -content
    inner, inner_powers = _as_product(core / content)
    outer, outer_powers = _as_product(common * (content * inner))
    return outer, inner_powers + outer_powers if inner_powers[0][0].is_Add else outer_powers + inner_powers


def _negative_log(a: Term) -> Atom | None:
    """A factor log δ with δ ≤ 1, whose minus sign belongs inside it."""
    logs = (atom for atom, k in a.items[0][0].factors if atom.kind is Kind.LOG and k == 1 and atom.args[0].atom)
    return next((atom for atom in logs if term(atom).sign < 0), None)


def _is_ragged(a: Term, atom: Atom, shared: Exponent) -> bool:
    """Whether taking this power out of the sum would split a root, as in (√v + √x)·√x."""
    exponents = {monomial.exponent(atom) for monomial, _ in a.items}
    return len(exponents) > 1 and not isinstance(shared, Term) and any(type(k) is not int for k in exponents)


def _content(numbers: list[Rational]) -> Fraction:
    return Fraction(gcd(*(n.numerator for n in numbers)), lcm(*(n.denominator for n in numbers)))


def _sum(parts: list[tuple[Rational, list[Power]]]) -> sp.Expr:
    parts.sort(key=lambda part: (part[0] < 0, not part[1] and (part[0] != 1 or len(parts) > 2)))
    return sp.Add(*(_product(*part) for part in parts), evaluate=False)


def _summands(a: Term) -> list[tuple[Rational, list[Power]]]:
    """The parts of a sum: summands that share a long factor stand together, and so do logs."""
    holders: dict[Factor, list[Term]] = {}
    for summand in a.summands:
        for atom, exponent in summand.items[0][0].factors:
            if atom.kind is not Kind.LOG and (isinstance(exponent, Term) or (atom.args and atom.variables)):
                holders.setdefault((atom, exponent), []).append(summand)
    shared = max(holders.values(), key=len, default=[])
    if 1 < len(shared) < len(a.items):
        return [_as_product(total(shared)), *_summands(a - total(shared))]
    logs: dict[Monomial, list[tuple[Atom, Rational]]] = {}
    plain: dict[Monomial, Rational] = {}
    for monomial, coefficient in a.items:
        found = [atom for atom, exponent in monomial.factors if atom.kind is Kind.LOG and exponent == 1]
        if found:
            rest = Monomial(tuple(factor for factor in monomial.factors if factor[0] is not found[-1]))
            logs.setdefault(rest, []).append((found[-1], coefficient))
        else:
            plain[monomial] = coefficient
    merged: dict[sp.Expr, list[Term]] = {}
    for rest, weights in logs.items():
        multiple, argument, absorbed = _merged_log(weights, plain.get(rest, 0))
        merged.setdefault(argument, []).append(term(rest) * multiple)
        if absorbed:
            del plain[rest]
    parts = [_monomial(*item) for item in plain.items()]
    for argument, multiples in merged.items():
        coefficient, powers = _as_product(total(multiples))
        parts.append((coefficient, [*powers, (sp.log(argument, evaluate=False), 1)]))
    return parts


def _merged_log(weights: list[tuple[Atom, Rational]], constant: Rational) -> tuple[Rational, sp.Expr, bool]:
    """Σ weight·log(atom) + constant as multiple·log(argument); the constant goes in only as a factor e."""
    varying = [weight for atom, weight in weights if atom.variables] or [weight for _, weight in weights]
    multiple = _content(varying)
    inside = [(atom.args[0], weight / multiple) for atom, weight in weights]
    # -log n reads better than log(1/n), but log(1/δ) better than -log δ.
    signs = [weight < 0 <= (argument - 1).sign for argument, weight in inside if argument.variables]
    if all(signs or [weight < 0 for _, weight in inside]):
        multiple, inside = -multiple, [(argument, -weight) for argument, weight in inside]
    factors: list[Factor] = []
    for argument, weight in inside:
        if argument.number is not None:
            factors += [(prime, count * weight) for prime, count in prime_factors(argument.number)]
        else:
            factors.append((argument.atom or Atom(Kind.BASE, argument), as_exponent(weight)))
    absorbed = len(weights) > 1 and constant / multiple == 1
    numbers = from_factors(factor for factor in factors if factor[0].kind is Kind.PRIME)
    others = [factor for factor in factors if factor[0].kind is not Kind.PRIME] + [(EULER, 1)] * absorbed
    if len(others) == 1 and others[0][1] == 1 and others[0][0].kind is Kind.BASE:
        return multiple, express(numbers * term(others[0][0])), absorbed
    monomial, coefficient = numbers.items[0]
    return multiple, _product(*_monomial(Monomial((*monomial.factors, *others)), coefficient)), absorbed


def _monomial(monomial: Monomial, coefficient: Rational) -> tuple[Rational, list[Power]]:
    numbers: list[Factor] = []
    bases: list[tuple[sp.Expr, Exponent]] = []
    exponentials: list[Power] = []
    for atom, exponent in monomial.factors:
        if atom.kind is Kind.PRIME:
            numbers.append((atom, exponent))
        elif atom is EULER and isinstance(exponent, Term):
            exponentials.append((sp.exp(_exponent(exponent), evaluate=False), 1))
        elif atom.kind is Kind.BASE and len(atom.args[0].items) > 1:
            content = _content([c for _, c in atom.args[0].items])
            if atom.args[0].items[0][0] is UNIT and type(exponent) is not int and content.denominator > 2:
                content = Fraction(1)
            numbers += [(prime, count * exponent) for prime, count in prime_factors(content)]
            bases.append((express(atom.args[0] / content), exponent))
        else:
            bases.append((_atom(atom), exponent))
    primes, coefficient = from_factors(numbers, coefficient).items[0]
    coefficient, powers = _like_powers(bases, list(primes.factors), coefficient)
    return coefficient, powers + exponentials


def _like_powers(
    bases: list[tuple[sp.Expr, Exponent]], primes: list[Factor], coefficient: Rational
) -> tuple[Rational, list[Power]]:
    """Bases whose exponents are rational multiples of one another go under one power."""
    powers: list[Power] = [(base, exponent) for base, exponent in bases if type(exponent) is int]
    groups: dict[Exponent, list[Power]] = {}

    def join(base: sp.Expr, exponent: Exponent) -> None:
        if isinstance(exponent, Term):
            lead = exponent.items[0][1]
            groups.setdefault(exponent / lead, []).append((base, lead))
        elif abs(exponent.numerator) > (2 if exponent.denominator == 2 else _MOST_UNDER_A_ROOT):
            powers.append((base, exponent))
        else:
            groups.setdefault(Fraction(1, exponent.denominator), []).append((base, exponent.numerator))

    for base, exponent in bases:
        if type(exponent) is not int:
            join(base, exponent)
    for atom, exponent in primes:
        prime = atom.args[0].items[0][1]
        shifts = (
            sorted(range(-8, 9), key=abs)
            if isinstance(exponent, Term)
            else [-1] * (coefficient.denominator % prime == 0)
        )
        for shift in shifts:
            moved = as_exponent(exponent + shift)
            if not isinstance(moved, Term) or moved / moved.items[0][1] in groups:
                exponent, coefficient = moved, coefficient / Fraction(prime) ** shift
                break
        join(_number(prime), exponent)
    return coefficient, powers + [power for group in groups.items() for power in _under_one_power(*group)]


def _under_one_power(unit: Exponent, members: list[Power]) -> list[Power]:
    """One power, after the roots of numbers that would stay roots under it."""
    content = _content([weight for base, weight in members if not base.is_Rational] or [w for _, w in members])
    if len(members) == 1 or all(weight < 0 for _, weight in members):
        content *= 1 if members[0][1] > 0 else -1
    elif isinstance(unit, Term) and unit.sign < 0:
        content = -content
    coefficient = Fraction(1)
    inside: list[Power] = []
    outside: list[Power] = []
    for base, weight in members:
        k = weight / content
        if base.is_Rational and k.denominator == 1 and abs(k) <= _MOST_UNDER_A_ROOT:
            coefficient *= Fraction(base.p) ** k.numerator
        elif base.is_Rational and k.denominator != 1 and not isinstance(unit, Term):
            outside.append((base, unit * weight))
        else:
            inside.append((base, k))
    base, exponent = _product(coefficient, inside), unit * content
    if isinstance(exponent, Term):
        return [(sp.Pow(base, _exponent(exponent), evaluate=False), 1)]
    return [*outside, (base, exponent)]


def _exponent(a: Term) -> sp.Expr:
    top, bottom = together(cancel(a))
    if bottom is UNIT:
        return express(a)
    content = _content([coefficient for _, coefficient in top.items]) * (-1 if top.sign < 0 else 1)
    above, above_powers = _as_product(top / content) if top.number is None else (1, [])
    below, below_powers = _as_product(from_factors([(atom, -k) for atom, k in bottom.factors]) * content)
    return _product(above * below, above_powers + below_powers)


def _atom(atom: Atom) -> sp.Expr:
    if isinstance(atom, Variable):
        return atom.symbol
    if atom.kind in (Kind.E, Kind.PI):
        return sp.E if atom is EULER else sp.pi
    args = [express(arg) for arg in atom.args]
    if atom.kind is Kind.BASE:
        return args[0]
    if atom.kind in _FUNCTIONS:
        return _FUNCTIONS[atom.kind](*args, evaluate=False)
    body, index, low, high = (*args, sp.oo)[:4]
    operator = sp.Sum if Accumulation.of(atom).discrete else sp.Integral
    return operator(sp.Abs(body, evaluate=False) if atom.kind is Kind.CONVERGES else body, (index, low, high))
