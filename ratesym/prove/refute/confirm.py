"""The only code that accepts a counterexample.

It uses exact and ball arithmetic on the statement as the kernel read it. Each check answers True only when it is sure.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from ratesym.algebra.asymptotics import Expansions, Unclear
from ratesym.algebra.atoms import ACCUMULATIONS, Atom, Role, Variable
from ratesym.algebra.balls import Evaluation, sign_of_constant
from ratesym.algebra.calculus import continuity, is_smooth
from ratesym.algebra.facts import Fact, Relation, at_most, conditions, nonnegative, positive, within
from ratesym.algebra.functions import absolute, is_integer
from ratesym.algebra.precision import precision
from ratesym.algebra.ranges import Range, Rational
from ratesym.algebra.rewriting import Substitution, is_zero, substitute
from ratesym.algebra.symbols import BigO
from ratesym.algebra.terms import Term, Undefined, term
from ratesym.errors import LimitError
from ratesym.kernel.theorem import LARGE, Statement
from ratesym.prove.relaxation import is_convergence

# An exact value for each variable. Along a ray, the values are terms in one parameter that tends to infinity.
type Point = Mapping[Atom, Term]


class Region(NamedTuple):
    """The points of the variables' ranges at which all the facts hold. A search works hardest on the last fact.

    For an O(·), `limit` is the variable that a ray must take to infinity.
    """

    variables: tuple[Variable, ...]
    facts: tuple[Fact, ...]
    limit: Variable | None = None

    def where(self, *facts: Fact) -> Region:
        return self._replace(facts=(*self.facts, *facts))


def assumed(statement: Statement) -> Region:
    """Where the hypotheses hold."""
    facts = tuple(fact for fact in statement.goal.facts if LARGE not in fact.term.variables)
    return Region(tuple(statement.variables.values()), facts, statement.limit)


def defined(statement: Statement) -> Region:
    """Where the claim is defined, too. That a sum or an integral has a value is for the caller to prove."""
    needs = (need for need, _ in statement.conditions)
    return assumed(statement).where(*(need.fact for need in needs if not need.scope and not is_convergence(need.fact)))


def failing(statement: Statement) -> Region:
    """Where a relation fails."""
    return defined(statement).where(statement.goal.claim.negation())


def compared(statement: Statement) -> tuple[Term, Term]:
    """(A, B), for a statement that says A ≤ C·B."""
    left, right = statement.sides
    return absolute(left) if isinstance(statement.claim, BigO) else left, right


def hopeless(statement: Statement) -> Region:
    """Where A ≤ C·B fails for every C > 0 at once: B ≤ 0 ≤ A, and they are not both zero."""
    left, right = compared(statement)
    return defined(statement).where(nonnegative(left), nonnegative(-right), at_most(right, left, strict=True))


def contains(region: Region, point: Point) -> bool:
    """Whether the point lies in the region."""
    if any(point[x].variables for x in region.variables):
        return False
    return _satisfies(region, point, _Signs(point))


def contains_ray(region: Region, ray: Point, parameter: Variable) -> bool:
    """Whether the ray lies in the region from some value of its parameter on, with every constant held fixed."""
    if any(ray[x].variables - (set() if x.role is Role.CONSTANT else {parameter}) for x in region.variables):
        return False
    expand = Expansions(parameter)
    try:
        arrives = region.limit is None or expand(ray[region.limit]).tends_to_infinity
    except Unclear:
        return False
    return arrives and _satisfies(region, ray, lambda a: expand.sign(substitute(a, ray)))


def blows_up(region: Region, left: Term, right: Term, ray: Point, parameter: Variable) -> bool:
    """Whether the ray lies in the region, with right > 0 and left/right → ∞ along it."""
    expand = Expansions(parameter)
    try:
        unbounded = (expand(substitute(left, ray)) / expand(substitute(right, ray))).tends_to_infinity
    except Unclear, Undefined, LimitError:
        return False
    return unbounded and contains_ray(region.where(positive(right)), ray, parameter)


def brackets_a_point(region: Region, point: Point, x: Variable, other: Rational) -> bool:
    """Whether the region, whose last fact is an equation, has a point between this one and the one with x = other.

    The equation changes sign between them, and on the whole segment it is continuous and the other facts hold.
    """
    *facts, equation = region.facts
    ends, ranges = (point, {**point, x: term(other)}), Region(region.variables, ())
    if x.range.integer or not is_smooth(equation.term, x) or not all(contains(ranges, end) for end in ends):
        return False
    with precision(_Signs.BITS):
        near, far = map(evaluation_at, ends)
        segment = Evaluation({y: near.atom(y).union(far.atom(y)) for y in region.variables})
        needed = [*facts, *continuity(equation.term, x)]
        inside = all(fact.relation is not Relation.EQUAL and segment(fact.term) > 0 for fact in needed)
        return inside and near(equation.term) * far(equation.term) < 0


def _satisfies(region: Region, point: Point, sign: Callable[[Term], int | None]) -> bool:
    needed = list(reversed(region.facts))
    for x in region.variables:
        value = point[x]
        if x.range.integer and not is_integer(value):
            return False
        if value.number is None:
            ends = within(term(x), x.range)
            needed += [*conditions(value), *(end.about(substitute(end.term, point)) for end in ends)]
        elif not x.range.holds(value.number):
            return False
    try:
        return all(_has_sign(fact, sign(fact.term)) for fact in needed)
    except Unclear, Undefined, LimitError:
        return False


def _has_sign(fact: Fact, sign: int | None) -> bool:
    return sign is not None and fact.holds_on(Range(sign, sign, False, False))


def evaluation_at(point: Point) -> Evaluation:
    """Balls at the point, within `precision`."""
    number = Evaluation({})
    return Evaluation({x: number(value) for x, value in point.items()})


class _Signs:
    """The sign of a term at a point: by balls, and by exact arithmetic where the ball holds zero."""

    BITS = 128

    def __init__(self, point: Point) -> None:
        self.point = point
        with precision(self.BITS):
            self.ball = evaluation_at(point)

    @cached_property
    def substitution(self) -> Substitution:
        return Substitution(self.point)

    def __call__(self, a: Term) -> int | None:
        with precision(self.BITS):
            ball = self.ball(a)
            if ball > 0 or ball < 0:
                return 1 if ball > 0 else -1
        exact = self.substitution(a)
        if is_zero(exact):
            return 0
        # More bits do not sharpen the ball of a sum or an integral.
        return None if any(atom.kind in ACCUMULATIONS for atom in exact.atoms) else sign_of_constant(exact)
