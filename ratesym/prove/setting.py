"""What every verb settles before it starts: the assumptions can all be met, and the formulas are defined."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import sympy as sp

from ratesym.algebra.atoms import Atom, Variable
from ratesym.algebra.convert import Condition
from ratesym.algebra.domain import Domain
from ratesym.algebra.express import evaluated, express, express_fact, relation
from ratesym.algebra.facts import Fact, Relation, nonnegative, nonzero, positive, variables_of
from ratesym.algebra.ranges import Range
from ratesym.algebra.terms import Term, factored, term
from ratesym.errors import InputError, Unsolved
from ratesym.kernel.proof import Goal
from ratesym.kernel.theorem import Statement, state
from ratesym.prove.isolate import isolate
from ratesym.prove.refute.confirm import Point, Region, assumed, contains
from ratesym.prove.relaxation import is_convergence, missing_for_convergence
from ratesym.prove.search import MODERATE, QUICK, ROUNDS, Search
from ratesym.tex.plain import plain
from ratesym.tex.reading.trees import nodes_of
lazy from ratesym.prove.refute.points import find_point, has_root

LEVELS = 3  # of the search for a point


class Setting(NamedTuple):
    """`domain` has a point, and every statement is proved to be defined on it. `conditions` is how it was narrowed."""

    domain: Domain
    conditions: tuple[sp.Basic, ...]
    statements: tuple[Statement, ...]


def settle(
    claims: Sequence[sp.Basic], domain: Domain, search: Search, limit: sp.Symbol | None = None, effort: int = LEVELS
) -> Setting:
    """Narrow the domain to where the claims, which are single relations, are defined.

    Raises InputError if the assumptions contradict each other, or if a claim is undefined somewhere in the ranges that
    the user declared. Raises Unsolved if either question stays open after `effort` rounds.
    """
    whole = domain = _with_integer_limits([*claims, *domain.facts], domain)
    statements = tuple(state(claim, domain, limit=limit) for claim in claims)
    if not inhabited(assumed(statements[0]), search, effort):
        raise InputError(f"The assumptions contradict each other: no point has {plain(domain)}. Drop or change one.")
    kept: list[sp.Basic] = []
    tried: list[sp.Basic] = []
    while gap := _first_gap(statements, search, effort):
        statement, need, goal = gap
        _check_narrowable(statement, need, goal, search)
        options = (option for option in narrowings(need.fact, goal, domain, search) if option[0] not in tried)
        condition, narrowed = next(options, (None, None))
        if condition is None:
            raise Unsolved(_undecided(need))
        tried.append(condition)
        kept = [*(earlier for earlier in kept if not _implies(condition, earlier, whole, search)), condition]
        if narrowed is not None:
            facts = tuple(fact for fact in narrowed.facts if fact in kept or fact in whole.facts)
            narrowed = replace(narrowed, facts=facts)
            statements = tuple(state(claim, narrowed, limit=limit) for claim in claims)
        if narrowed is None or not inhabited(assumed(statements[0]), search, effort):
            raise InputError(f"{plain(need.source)} is undefined on the whole domain: it needs {plain(condition)}.")
        domain = narrowed
    return Setting(domain, tuple(kept), statements)


def default_constants(claim: sp.Basic, domain: Domain) -> tuple[sp.Symbol, ...]:
    """What the C of a ≲ may depend on: the user's choice, or the bounded symbols that occur only in exponents."""
    if domain.constants is not None:
        return domain.constants
    bounded = [symbol for symbol, span in domain.ranges.items() if span.bounded]
    formulas = [claim, *(fact for fact in domain.facts if not fact.free_symbols <= set(bounded))] if bounded else []
    below = {symbol for formula in formulas for symbol in _outside_exponents(formula)}
    return tuple(symbol for symbol in bounded if symbol not in below and any(f.has(symbol) for f in formulas))


def _outside_exponents(expr: sp.Basic) -> Iterator[sp.Symbol]:
    if expr.is_Symbol:
        yield expr
    elif expr.func is not sp.exp:
        for arg in expr.args[:1] if expr.is_Pow else expr.args:
            yield from _outside_exponents(arg)


def inhabited(region: Region, search: Search, effort: int = LEVELS) -> bool:
    """True if a point of the region is confirmed, and False if the kernel shows that it has none. Else Unsolved."""
    if not region.facts or _sample_in(region, search):
        return True
    for level, attempt in enumerate(ROUNDS[:effort]):
        if find_point(region, search.budget, level, rounded=False) is not None:
            return True
        if level == 1 and has_root(region, search.budget):
            return True
        for fact in reversed(region.facts):
            if search.prove(Goal(fact.negation(), tuple(other for other in region.facts if other != fact)), [attempt]):
                return False
    raise Unsolved("no point was found that meets all the assumptions, so they may contradict each other")


def _sample_in(region: Region, search: Search) -> bool:
    """Whether one of the points that the search looks at anyway is confirmed to lie in the region."""
    involved = Region(variables_of(region.facts), region.facts)
    if any(contains(involved, point) for point in islice(search.glance.points(involved.variables, region.facts), 2)):
        return True
    for place in search.samples.feasible(region.facts).nonzero()[0][:2]:
        values = {x: float(search.samples(term(x))[place]) for x in involved.variables}
        if all(abs(value) < 1e300 for value in values.values()):
            point: dict[Atom, Term] = {x: term(Fraction(value)) for x, value in values.items()}
            if contains(involved, point):
                return True
    return False


def shown(point: Point) -> dict[sp.Symbol, sp.Expr]:
    """The point in SymPy."""
    return {x.symbol: evaluated(express(value)) for x, value in point.items() if isinstance(x, Variable)}


def listing(point: Point) -> str:
    return ", ".join(f"{plain(symbol)} = {plain(value)}" for symbol, value in shown(point).items())


def _with_integer_limits(formulas: Sequence[sp.Basic], domain: Domain) -> Domain:
    ranges = dict(domain.ranges)
    ends = [end for whole in nodes_of((sp.Sum, sp.Product), *formulas) for end in whole.args[1:]]
    for symbol in (symbol for end in ends for symbol in _unrounded(end) if symbol in ranges):
        ranges[symbol] &= Range(integer=True)
        if ranges[symbol].empty:
            raise InputError(f"{plain(symbol)} is a limit of a sum, but its range holds no integer. Widen the range.")
    return domain if ranges == domain.ranges else replace(domain, ranges=ranges)


def _unrounded(expr: sp.Basic) -> Iterator[sp.Symbol]:
    if expr.is_Symbol:
        yield expr
    elif not isinstance(expr, sp.floor | sp.ceiling):
        for arg in expr.args:
            yield from _unrounded(arg)


def _first_gap(
    statements: Sequence[Statement], search: Search, effort: int
) -> tuple[Statement, Condition, Goal] | None:
    """The innermost condition of definedness that is not proved."""
    for statement in statements:
        for need, goal in statement.conditions:
            if search.prove(goal, QUICK):
                continue
            if _failing_point(statement, need, goal, search, 1) is not None or not search.prove(goal, ROUNDS[1:effort]):
                if is_convergence(need.fact):
                    if (missing := missing_for_convergence(goal, search)) is None:
                        raise Unsolved(f"{plain(need.source)} was not shown to converge absolutely")
                    return statement, need._replace(fact=missing), goal.asking(missing)
                return statement, need, goal
    return None


def _undecided(need: Condition) -> str:
    return f"{plain(need.source)} is handled only where {plain(express_fact(need.fact))}, and that was not shown"


def _doubtful(fact: Fact) -> list[Term]:
    """The factors whose signs the ranges leave open: t·log n ≥ 0 is about log n alone."""
    return [term(atom) for atom, _ in factored(fact.term)[1] if abs(term(atom).sign) != 2]


def _deciding(fact: Fact) -> tuple[Variable, ...]:
    return variables_of(map(Fact, _doubtful(fact)))


def _check_narrowable(statement: Statement, need: Condition, goal: Goal, search: Search) -> None:
    if need.scope:
        raise Unsolved(_undecided(need))
    if any(x.symbol not in statement.domain.declared for x in _deciding(need.fact)):
        return
    if not need.necessary or (point := _failing_point(statement, need, goal, search, LEVELS)) is None:
        raise Unsolved(_undecided(need))
    if not need.fact.term.variables:
        raise InputError(f"{plain(need.source)} is undefined.")
    advice = f"Assume {plain(next(narrowings(need.fact, goal, statement.domain, search))[0])}"
    raise InputError(f"{plain(need.source)} is undefined at {listing(point)}, which the assumptions allow. {advice}.")


def _failing_point(statement: Statement, need: Condition, goal: Goal, search: Search, levels: int) -> Point | None:
    # Those before it are proved, so the condition itself is defined. An O(·) needs it only far out.
    region = assumed(statement).where(need.fact.negation())
    searched = region.facts[:-1] == goal.facts and not need.scope and not is_convergence(need.fact)
    points = (find_point(region, search.budget, level) for level in range(levels if searched else 0))
    return next((point for point in points if point is not None), None)


def _simplest(fact: Fact, goal: Goal, search: Search) -> Fact:
    """That a product is not zero, as a fact about its one doubtful factor; and as a strict sign, if that has a sign."""
    doubtful = _doubtful(fact)
    if len(doubtful) != 1 or not (fact.relation is Relation.UNEQUAL or (fact.strict and fact.term.sign > 0)):
        return fact
    (factor,) = doubtful
    side = search.sign(goal)(factor)
    is_signed = side and search.prove(goal.asking(nonnegative(factor * side)), QUICK)
    return positive(factor * side) if is_signed else nonzero(factor)


def narrowings(fact: Fact, goal: Goal, domain: Domain, search: Search) -> Iterator[tuple[sp.Basic, Domain | None]]:
    """The fact as an assumption, with the domain that it leaves: solved for a symbol, and failing that as it stands."""
    simple = _simplest(fact, goal, search)
    for x in sorted(_deciding(simple), key=lambda x: x.symbol in domain.declared):
        found = isolate(simple.term, x, search.sign(goal))
        if found is None:
            continue
        solved = simple.about((term(x) - found.bound) * found.side)
        if search.prove(goal.given(solved), MODERATE):
            yield assuming(domain, x, solved, found.bound, found.side)
            break
    for condition in map(express_fact, (simple, fact)):
        yield condition, replace(domain, facts=(*domain.facts, condition))


def assuming(domain: Domain, x: Variable, fact: Fact, bound: Term, side: int) -> tuple[sp.Basic, Domain | None]:
    """The fact about side·(x - bound) as a relation, and the domain with it; None if that empties the range of x."""
    below = side > 0 and fact.is_inequality
    condition = relation(bound, fact.relation, term(x)).reversed if below else relation(term(x), fact.relation, bound)
    if bound.number is None or fact.relation is Relation.UNEQUAL:
        return condition, replace(domain, facts=(*domain.facts, condition))
    end = Range(bound.number, low_open=fact.strict) if below else Range(high=bound.number, high_open=fact.strict)
    span = x.range & end
    return condition, None if span.empty else replace(domain, ranges={**domain.ranges, x.symbol: span})


def _implies(later: sp.Basic, earlier: sp.Basic, domain: Domain, search: Search) -> bool:
    """Whether a condition is proved from a later one on the same left side."""
    if later.lhs != earlier.lhs:
        return False
    return search.certify(state(earlier, replace(domain, facts=(later,))), QUICK) is not None
