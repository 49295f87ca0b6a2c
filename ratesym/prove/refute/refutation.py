"""A counterexample to a statement, in the form in which a reader gets it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import sympy as sp

from ratesym.algebra.asymptotics import Expansions
from ratesym.algebra.express import evaluated, express
from ratesym.algebra.facts import Relation, at_most
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.steps import Phrase
from ratesym.algebra.symbols import Comparison
from ratesym.algebra.terms import Term
from ratesym.errors import LimitError
from ratesym.kernel.budget import Budget, OutOfTime
from ratesym.kernel.theorem import Statement
from ratesym.prove.estimates import accumulations_in
from ratesym.prove.refute.confirm import Point, Region, assumed, compared, contains_ray, defined, failing, hopeless
from ratesym.prove.refute.points import find_point
from ratesym.prove.relaxation import relaxations
from ratesym.prove.search import Search
from ratesym.prove.setting import shown
lazy from ratesym.prove.refute.rays import Ray, find_ray, simple_rays

_SIMPLE_RAYS = 12
_LONGEST_VALUE = 1000  # characters


class Refutation(NamedTuple):
    """`values` works out the two sides at a point; a ray has none. `reason` says how a ≲ or an O(·) fails."""

    point: dict[sp.Symbol, sp.Expr]
    values: Callable[[], tuple[sp.Expr, sp.Expr]] | None = None
    reason: Phrase | None = None


def refute(statement: Statement, budget: Budget, level: int, last: bool) -> Refutation | None:
    """A confirmed counterexample, if this level of the search finds one. `last` says that no level follows."""
    if not isinstance(statement.claim, Comparison):
        found = (find_point(region, budget, level) for region in _failures(statement, budget))
        point = next((point for point in found if point is not None), None)
        return None if point is None else _at_point(statement, point, budget)
    left, right = compared(statement)
    least, most = (_without_sums(a, side, statement, budget) for a, side in ((left, -1), (right, 1)))
    if ray := find_ray(defined(statement), least, most, budget, level):
        return Refutation(shown(ray.values), reason=_growth(least, most, ray, exactly=(least, most) == (left, right)))
    # A ray along which the ratio grows says more, so this comes last.
    return _right_side_not_positive(statement, budget, level) if last and right.sign != 2 else None


def _right_side_not_positive(statement: Statement, budget: Budget, level: int) -> Refutation | None:
    region, reason = hopeless(statement), Phrase("no constant helps where the right side is not positive")
    if region.limit is not None:
        rays = (ray for ray in islice(simple_rays(region), _SIMPLE_RAYS) if contains_ray(region, *ray))
        return next((Refutation(shown(ray.values), reason=reason) for ray in rays), None)
    points = (point for attempt in range(level + 1) if (point := find_point(region, budget, attempt)) is not None)
    return next((_at_point(statement, point, budget, reason) for point in points), None)


def _growth(left: Term, right: Term, ray: Ray, exactly: bool) -> Phrase:
    expand, s = Expansions(ray.parameter), ray.parameter
    scale, _ = (expand(substitute(left, ray.values)) / expand(substitute(right, ray.values))).lead
    when = f"as {'the integer ' * s.range.integer}{{}} → ∞"
    if len(scale.exponent) > 3:
        return Phrase(f"the ratio of the sides is unbounded {when}", (s.symbol,))
    how = "like" if exactly else "at least like"
    return Phrase(f"the ratio of the sides grows {how} {{}} {when}", (express(scale.written(s)), s.symbol))


def _without_sums(a: Term, side: int, statement: Statement, budget: Budget) -> Term:
    """A proved bound with no sum or integral, from above for side +1; failing that, the term itself."""
    return next(relaxations(a, side, assumed(statement).facts, Search(budget)), a)


def _failures(statement: Statement, budget: Budget) -> Iterator[Region]:
    """Where a relation fails: first the parts that bounds on its sums and integrals show, which floats can search."""
    claim = statement.goal.claim
    sides = {Relation.EQUAL: (1, -1), Relation.UNEQUAL: ()}.get(claim.relation, (1,))
    for side in sides if accumulations_in(claim.term) else ():
        if (bound := _without_sums(claim.term, side, statement, budget)) is not claim.term:
            yield defined(statement).where(at_most(bound * side, 0, strict=not claim.strict))
    yield failing(statement)


def _at_point(statement: Statement, point: Point, budget: Budget, reason: Phrase | None = None) -> Refutation:
    def values() -> tuple[sp.Expr, sp.Expr]:
        sides, anew = zip(statement.sides, statement.claim.args, strict=True), Budget(budget.timeout)
        left, right = (_value(side, written, point, anew) for side, written in sides)
        return left, right

    return Refutation(shown(point), values, reason)


def _value(side: Term, written: sp.Expr, point: Point, budget: Budget) -> sp.Expr:
    """The side worked out, or with the numbers just put in where it would be too long to write, or too slow."""
    with suppress(LimitError, OutOfTime), budget.enforced():
        value = substitute(side, point)
        if len(value.key) <= _LONGEST_VALUE:
            return evaluated(express(value))
    numbers = shown(point)
    with sp.evaluate(False):
        return written.xreplace(numbers)
