"""One variable at a time: move it to where the claim is tightest, by the sign of the derivative."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf

from ratesym.algebra.atoms import UNIT, Kind, Role, Variable
from ratesym.algebra.calculus import derivative, is_smooth
from ratesym.algebra.facts import at_most, powers_in, variables_of
from ratesym.algebra.intervals import hull, reciprocal
from ratesym.algebra.ranges import POSITIVE, REAL, Range
from ratesym.algebra.rewriting import grouped, grouped_by, mentions
from ratesym.algebra.terms import ONE, ZERO, Term, factored, term
from ratesym.kernel.arithmetic import Restate, Scale, Simplify, Substitute
from ratesym.kernel.boxes import middle
from ratesym.kernel.logic import Cases
from ratesym.kernel.monotony import Anchor
from ratesym.kernel.proof import Goal
from ratesym.kernel.theorem import LARGE
from ratesym.prove.isolate import isolate
from ratesym.prove.moves import Move, Note
lazy from ratesym.prove.search import Search

_LONGEST_CLAIM = 40


def _transcendence(a: Term, x: Variable) -> int:
    """How many logs and symbolic powers hold x."""
    return sum(
        mentions(e, x) or (x in atom.variables and (atom.kind is Kind.LOG or isinstance(e, Term)))
        for atom, e in dict.fromkeys(powers_in(a))
    )


def _divisors(goal: Goal, search: Search, x: Variable) -> list[Term]:
    """What to divide by, so that differentiating gets rid of a log, or of a whole summand."""
    a, found = goal.claim.term, [ONE]
    logs = grouped(a, lambda atom, _: atom.kind is Kind.LOG and x in atom.variables)
    found += [k for monomial, k in logs.items() if monomial is not UNIT and x in k.variables][:2]
    if len(logs) == 1:
        groups = grouped_by(a, x)
        found += [term(monomial) for monomial in groups if monomial is not UNIT][:3]
    return [k * side for k in dict.fromkeys(found) if (side := search.sign(goal)(k))]


def _candidates(a: Term, slope: Term, x: Variable, goal: Goal, search: Search) -> list[Term]:
    """The ends of the range, the zeros of the derivative, and the points where logs and bases are trivial."""
    found = [term(end) for end in x.range[:2] if not isinstance(end, float)]
    zeros = [term(atom) for atom, k in factored(slope)[1] if x in atom.variables and type(k) is int and k > 0]
    zeros += [atom.args[0] - 1 for atom in a.atoms if atom.kind is Kind.LOG and x in atom.variables]
    zeros += [e for _, e in powers_in(a) if isinstance(e, Term) and x in e.variables]
    zeros += [fact.term for fact in goal.facts if x in fact.term.variables]
    found += [root.bound for zero in dict.fromkeys([slope, *zeros]) if (root := isolate(zero, x, search.sign(goal)))]
    others = [term(y) for y in variables_of([goal.claim]) if y is not x and y.role is not Role.LARGE]
    return list(dict.fromkeys([*found, ZERO, ONE, *others[:3]]))


def _plans(goal: Goal, search: Search) -> list[tuple[bool, Variable, Term, Term]]:
    """(plain, x, divisor, slope), the simplest slope first. A plain slope is algebraic in x, or has just two terms."""
    a, plans = goal.claim.term, []
    if not goal.claim.is_inequality or len(a.items) > _LONGEST_CLAIM:
        return []
    for x in variables_of([goal.claim]):
        if x.role is not Role.LARGE and is_smooth(a, x):
            for divisor in _divisors(goal, search, x):
                slope = derivative(a / divisor, x)
                simple = not _transcendence(slope, x) or len(grouped_by(slope, x)) <= 2
                plain = simple and _transcendence(a, x) > 0 and not (x.role is Role.CONSTANT and LARGE in a.variables)
                plans.append(
                    ((not plain, x.role, _transcendence(slope, x), len(slope.key)), (plain, x, divisor, slope))
                )
    return [plan for _, plan in sorted(plans, key=lambda entry: entry[0])]


def _anchors(goal: Goal, search: Search, wanted: bool) -> Iterator[Move]:
    a = goal.claim.term
    if not any(_transcendence(a, x) for x in a.variables) and (
        wanted or len(a.variables) > 1 and search.round.depth < 4
    ):
        return
    for plain, x, divisor, slope in search.remembered(_plans, goal):
        if plain == wanted:
            for move in _anchored(goal, search, x, a / divisor, slope):
                yield move if divisor is ONE else Move(Restate((Scale(1 / divisor),)), then=move)


def plain_anchors(goal: Goal, search: Search) -> Iterator[Move]:
    return _anchors(goal, search, wanted=True)


def other_anchors(goal: Goal, search: Search) -> Iterator[Move]:
    return _anchors(goal, search, wanted=False)


def _anchored(goal: Goal, search: Search, x: Variable, a: Term, slope: Term) -> Iterator[Move]:
    samples, where = search.samples, search.samples.feasible(goal.facts)
    rising, falling, _ = samples.signs(slope)
    for anchor in _candidates(a, slope, x, goal, search) if slope is not ZERO else []:
        right, left, _ = samples.signs(term(x) - anchor)
        if (where & (rising & left | falling & right)).any():
            continue
        side = search.sign(goal)(term(x) - anchor)
        note = Note("the gap is least at {}, by the sign of its derivative", ((term(x), anchor),))
        span = _span_for(x, anchor, goal, search)
        if goal.claim.strict and side:
            yield Move(Anchor(x, anchor, side, span, strict=True), note)
        yield Move(Anchor(x, anchor, side, span), note)
        break
    unbounded = x.range.high == inf and x.range.positive and len(a.variables) <= 2
    if unbounded and _transcendence(a, x) and not (where & rising).any() and (where & falling).any():
        u = search.fresh(goal, reciprocal(x.range), 1 / term(x))
        yield Move(Substitute(x, 1 / term(u), u, 1 / term(x)), then=Move(Restate((Simplify(),))))


def _span_for(x: Variable, anchor: Term, goal: Goal, search: Search) -> Range:
    """The range of x, widened if need be to hold the anchor."""
    if anchor.number is not None:
        return hull([x.range, anchor.span])
    low, high = x.range[:2]
    if isinstance(low, float) or not search.plausible(goal.asking(at_most(low, anchor))):
        low = POSITIVE.low if low >= 0 and search.sign(goal)(anchor) > 0 else REAL.low
    if isinstance(high, float) or not search.plausible(goal.asking(at_most(anchor, high))):
        high = inf
    return Range(low, high)


def split_ranges(goal: Goal, search: Search) -> Iterator[Move]:
    """Split a range where a log or an exponent changes sign, or else in the middle, and prove each part."""
    a = goal.claim.term
    for x in variables_of([goal.claim]):
        if x.range.integer and not isinstance(x.range.low, float):
            yield Move(Cases(at_most(term(x), x.range.low)), Note("by the two cases"))
        rounded = any(atom.kind in (Kind.FLOOR, Kind.CEILING) and x in atom.variables for atom in a.atoms)
        if x.role is Role.LARGE or not (rounded or _transcendence(a, x)):
            continue
        cuts = [Fraction(cut) for cut in (0, 1) if x.range.low < cut < x.range.high]
        if len(a.variables) <= 2 and not cuts:
            cuts.append(middle(x.range))
        for cut in cuts[:1]:
            yield Move(Cases(at_most(term(x), cut)), Note("by the two cases"))
