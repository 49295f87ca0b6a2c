"""Values that a term takes, or tends to, near its supremum over a region. Each is confirmed; none is proved largest."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ratesym.algebra.asymptotics import Expansions, Unclear
from ratesym.algebra.atoms import Atom, Role, Variable
from ratesym.algebra.calculus import derivative, is_smooth
from ratesym.algebra.facts import Fact, at_most, conditions, within
from ratesym.algebra.functions import is_integer
from ratesym.algebra.rewriting import Substitution, canonical, is_zero, substitute
from ratesym.algebra.terms import ZERO, Term, Undefined, cancel, factored, term
from ratesym.errors import LimitError
from ratesym.kernel.proof import Goal
from ratesym.prove.isolate import isolate
from ratesym.prove.refute.charts import charts
from ratesym.prove.refute.confirm import Point, Region, contains, contains_ray
from ratesym.prove.refute.landscape import Landscape
from ratesym.prove.refute.rays import simple_rays
from ratesym.prove.refute.rounding import number_below, roundest, roundest_value
from ratesym.prove.search import MODERATE, Search

_MOST_CANDIDATES = 40
_CLOSE = Fraction(1, 10**11)


class Reached(NamedTuple):
    """The term has this value at the point; or, with a parameter, tends to it along the ray."""

    value: Term
    point: Point
    parameter: Variable | None = None


def highest_point(a: Term, region: Region, search: Search) -> Reached | None:
    """The best point that a climb finds, as round as it can be without losing height."""
    found: list[tuple[Fraction, Point]] = []
    for chart in islice(charts(region, region.facts), 3):
        land = Landscape(chart.region, search.budget, objective=substitute(a, chart.values))
        for peak in land.climbed(land.scattered(1000), steps=60).T[:3]:
            point = chart.original(land.exact(peak))
            if point is not None and contains(region, point) and (height := number_below(a, point)) is not None:
                found.append((height, point))
    if not found:
        return None
    height, point = max(found, key=lambda pair: pair[0])
    summit = region.where(at_most(height - abs(height) * _CLOSE, a))
    point = roundest(point, lambda trial: contains(summit, trial))
    try:
        return Reached(substitute(a, point), point)
    except LimitError:
        return Reached(term(height), point)


def limits(a: Term, region: Region) -> Iterator[Reached]:
    """The finite limits along the simplest rays."""
    for ray, parameter in islice(simple_rays(region), _MOST_CANDIDATES):
        try:
            value = Expansions(parameter)(substitute(a, ray)).limit
        except Unclear, Undefined, LimitError:
            continue
        if contains_ray(region, ray, parameter):
            yield Reached(value, ray, parameter)


def stationary_values(a: Term, region: Region, search: Search) -> Iterator[Reached]:
    """Values where each free variable is stationary or at an end. They may depend on the constants."""
    free = [x for x in region.variables if x.role is Role.FREE]
    for value, point in islice(_eliminated(a, free, {}, region, search), _MOST_CANDIDATES):
        yield Reached(cancel(canonical(value)), point)


def is_reached(point: Point, region: Region, search: Search) -> bool:
    """Whether the point lies in the region for every value of the constants, by the kernel."""
    put = Substitution(point)
    given = tuple(fact for fact in region.facts if fact.term.variables.isdisjoint(point))
    moved = [x for x in region.variables if x in point]
    needed = [*conditions(*point.values()), *(end for x in moved for end in within(point[x], x.range))]
    try:
        needed += [fact.about(put(fact.term)) for fact in region.facts]
    except Undefined, LimitError:
        return False
    whole = all(is_integer(point[x]) for x in moved if x.range.integer)
    return whole and all(search.prove(Goal(fact, given), MODERATE) for fact in needed)


def _eliminated(
    a: Term, free: list[Variable], point: dict[Atom, Term], region: Region, search: Search
) -> Iterator[tuple[Term, Point]]:
    if not free:
        yield a, point
        return
    for x in [x for x in free if x in a.variables] or free[:1]:
        for value in _special_values(a, x, region, search):
            search.budget.seconds_left()
            put = Substitution({x: value})
            try:
                reduced, placed = cancel(put(a)), {y: put(old) for y, old in point.items()} | {x: value}
                rest = Region(region.variables, tuple(fact.about(put(fact.term)) for fact in region.facts))
            except Undefined, LimitError:
                continue
            yield from _eliminated(reduced, [y for y in free if y is not x], placed, rest, search)


def _special_values(a: Term, x: Variable, region: Region, search: Search) -> Iterator[Term]:
    """Where the derivative in x vanishes, where a fact binds, and the closed ends; any value, if x does not matter."""
    slope = derivative(a, x) if is_smooth(a, x) else None
    zeros = [fact.term for fact in region.facts if x in fact.term.variables and not fact.strict]
    if slope is not None and is_zero(slope):
        yield roundest_value(x.range)
    elif slope is not None:
        zeros[:0] = [term(atom) for atom, k in factored(slope)[1] if x in atom.variables and term(k).sign > 0]
    for zero in zeros:
        found = isolate(zero, x, search.sign(Goal(Fact(ZERO), region.facts)))
        if found and not any(end.negation().evident for end in within(found.bound, x.range)):
            yield found.bound
    yield from (term(end) for end in x.range[:2] if isinstance(end, int | Fraction) and x.range.holds(end))
