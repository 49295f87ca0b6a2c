"""The search for a point in a region: round points, then scattered ones, then a climb, then higher precision."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import chain, islice

from ratesym.algebra.facts import Relation, equal, variables_of
from ratesym.algebra.functions import ceiling
from ratesym.algebra.terms import exp, term
from ratesym.kernel.budget import Budget
from ratesym.prove.glance import Glance
from ratesym.prove.refute.charts import Chart, charts, faces, whole
from ratesym.prove.refute.confirm import Point, Region, brackets_a_point, contains, contains_ray
from ratesym.prove.refute.rounding import is_round, roundest, roundest_value
lazy from ratesym.prove.refute.landscape import Landscape  # these three load NumPy
lazy from ratesym.prove.refute.precise import model
lazy from ratesym.prove.refute.rays import simple_rays

_MOST_GLANCED = 3
_MOST_PINNED = 6
_FAR_RAYS = 8
_BRACKET = Fraction(1, 10**4)


def find_point(region: Region, budget: Budget, level: int, rounded: bool = True) -> Point | None:
    """A confirmed point of the region. Each level from 0 to 2 tries harder."""

    def confirmed(chart: Chart, point: Point) -> bool:
        budget.seconds_left()
        original = chart.original(point)
        return original is not None and contains(region, original)

    for chart, near in _candidates(region, budget, level):
        if confirmed(chart, near):
            if not rounded:
                return chart.original(near)
            near = _pinned(chart.region, near, partial(confirmed, chart), budget)
            point = chart.original(near)
            return point if point is None or point == near else roundest(point, partial(confirmed, whole(region)))
    return None


def has_root(region: Region, budget: Budget) -> bool:
    """Whether a region with one equation is confirmed to have a point, which need not have a closed form."""
    facts = sorted(region.facts, key=lambda fact: fact.relation is Relation.EQUAL)
    if facts[-1].relation is not Relation.EQUAL:
        return False
    region = region._replace(facts=tuple(facts))
    land = Landscape(region, budget)
    for peak in land.climbed(land.scattered(1000), steps=40).T:
        point = land.exact(peak)
        for x in variables_of(facts[-1:]):
            if value := point[x].number:
                start = {**point, x: term(value * (1 - _BRACKET))}
                if brackets_a_point(region, start, x, value * (1 + _BRACKET)):
                    return True
    return False


def _pinned(region: Region, point: Point, accept: Callable[[Point], bool], budget: Budget) -> Point:
    """The point made round. In a thin region no coordinate can move alone, so pin one at a time and climb again."""
    point = roundest(point, accept)
    for x in region.variables[:_MOST_PINNED] if len(region.variables) > 1 else ():
        if all(map(is_round, point.values())):
            break
        value = roundest_value(x.range)
        narrower = region._replace(facts=(equal(term(x), value), *region.facts))
        if point[x] is value:
            region = narrower
            continue
        chart = next(charts(narrower))
        found = (chart.original(near) for near in Landscape(chart.region, budget).candidates(1))
        if moved := next((trial for trial in found if trial and accept(trial)), None):
            region, point = narrower, roundest(moved, accept)
    return point


def _candidates(region: Region, budget: Budget, level: int) -> Iterator[tuple[Chart, Point]]:
    # Most slips show at the roundest points of all.
    glanced = Glance.at_roundest(region.variables).points(region.variables, region.facts)
    yield from ((whole(region), point) for point in islice(glanced, _MOST_GLANCED))
    # A glance is blind to sums and integrals, and to the smallest gaps.
    yield whole(region), {x: roundest_value(x.range) for x in region.variables}
    # A strict claim may fail only where its sides touch.
    touching = [fact.term for fact in region.facts[-1:] if fact.relation is Relation.AT_LEAST]
    views = charts(region, region.facts[:-1], touching)
    for chart in chain(
        islice(views, 1), islice(faces(region, region.facts[:-1]), (1, 1, 3)[level]), islice(views, (0, 2, 4)[level])
    ):
        yield from ((chart, point) for point in Landscape(chart.region, budget, seed=level).candidates(level))
    if level:
        found = _far_points(region, budget) if level == 1 else model(region, budget)
        yield from ((whole(region), point) for point in found)


def _far_points(region: Region, budget: Budget) -> Iterator[Point]:
    """Points beyond the reach of floats, on the simple rays that end up in the region."""
    for values, s in islice(simple_rays(region), _FAR_RAYS):
        budget.seconds_left()
        if contains_ray(region, values, s):
            for size in (10**power for power in (1, 2, 3, 4, 6, 8, 12, 20, 50, 100, 300)):
                far = ceiling(exp(term(size))) if s.range.integer else exp(term(size))
                if point := Chart(region, values).original({s: far}):
                    yield point
