"""Bounds from the lemma table: tangents of log, exp and powers, powers of sums, rounding and factorials."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import lcm

from ratesym.algebra.atoms import EULER, Atom, Exponent, Kind
from ratesym.algebra.facts import Fact, nonnegative, powers_in
from ratesym.algebra.functions import is_integer, log, maximum
from ratesym.algebra.rewriting import grouped, is_zero, mentions, substitute
from ratesym.algebra.terms import ONE, ZERO, Term, Undefined, as_exponent, cancel, term
from ratesym.kernel.arithmetic import Combine, Restate, Substitute
from ratesym.kernel.logic import Cut
from ratesym.kernel.monotony import Replace, SignGuess
from ratesym.kernel.proof import Goal
from ratesym.kernel.theorem import LARGE
from ratesym.prove.isolate import isolate
from ratesym.prove.moves import FROM_ABOVE, Move, Note
from ratesym.prove.strategies.worst_cases import trend
lazy from ratesym.prove.search import Search

_MOST_POINTS = 4
_MOST_BOUNDS = 6


def instances(atom: Atom, exponent: Exponent, goal: Goal, search: Search) -> Iterator[Fact]:
    """Facts from the lemma table in which this power occurs linearly."""
    if atom.kind is Kind.LOG and atom.variables:
        yield from _log_tangents(atom, goal, search)
    elif atom.kind in (Kind.FLOOR, Kind.CEILING):
        name = atom.kind.name.lower()
        yield from (search.lemma(f"{name}_{side}", atom.args[0]) for side in ("below", "above"))
        slack = search.lemma("floor_above" if atom.kind is Kind.FLOOR else "ceiling_below", atom.args[0]).term
        if is_integer(steps := slack * lcm(*(c.denominator for _, c in slack.items))):
            yield search.lemma("integer_gap", steps)
    elif atom.kind is Kind.GAMMA:
        yield from _factorials(atom, goal, search)
    if not _is_curved(atom, exponent):
        return
    p = term(exponent)
    if not atom.variables:
        x = p * log(term(atom))
        yield search.lemma("exp_tangent", x, ZERO, note=Note("1 + u ≤ exp(u) at u = {}", (x,)))
        others = [term(e) for a, e in powers_in(goal.claim.term) if a is EULER and e is not exponent]
        for point in [ONE, *others][:_MOST_POINTS]:
            yield search.lemma("exp_tangent", x, point, note=Note("the tangent of the exponential at {}", (point,)))
    else:
        yield from _powers_of_sums(atom.args[0], p, goal, search)


def _is_curved(atom: Atom, exponent: Exponent) -> bool:
    """Whether the factor is an exponential, or a power of a sum that is neither multiplied out nor a denominator."""
    if not atom.variables:
        return bool(term(exponent).variables)
    return atom.kind is Kind.BASE and not (type(exponent) is int and exponent < 0)


def _log_tangents(atom: Atom, goal: Goal, search: Search) -> Iterator[Fact]:
    x = atom.args[0]
    others = [
        a.args[0] for a in goal.claim.term.atoms if a.kind is Kind.LOG and a is not atom and a.variables - {LARGE}
    ]
    for point in [ONE, *others][:_MOST_POINTS]:
        for u, c in (x, point), (point, x):
            yield search.lemma("log_tangent", u, c, note=Note("log(1 + u) ≤ u at u = {}", (cancel(u / c - 1),)))
    for power in dict.fromkeys(e for a, e in powers_in(goal.claim.term) if a is x.atom):
        if side := search.sign(goal)(term(power)):
            yield search.lemma("log_power", x**side, term(power) * side)


def _powers_of_sums(base: Term, p: Term, goal: Goal, search: Search) -> Iterator[Fact]:
    sign = search.sign(goal)
    convex, concave = sign(p - 1) > 0, sign(p) > 0 and sign(p - 1) < 0
    if (convex or concave) and all(sign(part) > 0 for part in base.summands):
        for name in ("superadditive", "convex_mean") if convex else ("subadditive", "concave_mean"):
            yield search.lemma(name, p, *base.summands)
    if convex or concave or sign(p) < 0:
        for point in [part for part in base.summands if part is ONE or (part.sign == 2 and p.variables)][:2]:
            note = Note("Bernoulli's inequality") if point is ONE else None
            yield search.lemma("concave_tangent" if concave else "convex_tangent", base, point, p, note=note)


def _factorials(atom: Atom, goal: Goal, search: Search) -> Iterator[Fact]:
    n = atom.args[0] - 1
    for other in goal.claim.term.atoms:
        k = atom.args[0] - other.args[0] if other.kind is Kind.GAMMA else ZERO
        if k is not ZERO and is_integer(k) and search.sign(goal)(k) > 0:
            yield search.lemma("falling_factorial", n, k)
    if is_integer(n):
        yield search.lemma("factorial_above", n)
    yield from (search.lemma(name, n) for name in ("stirling_below", "stirling_above"))


def whole_lemmas(goal: Goal, search: Search) -> Iterator[Move]:
    """Hölder's inequality for a product of two powers of sums, and the recurrence that ties two factorials."""
    factorials = [atom for atom in goal.claim.term.atoms if atom.kind is Kind.GAMMA]
    for atom in factorials:
        if any(isinstance(k := (atom.args[0] - other.args[0]).number, int) and 0 < k < 8 for other in factorials):
            step = search.lemma("gamma_step", atom.args[0] - 1)
            search.hint(step.about(-step.term), Move(Combine(((-ONE, step),))))
            yield Move(Substitute(atom, term(atom) - step.term), Note("by {}", (step,)), cost=0)
    for summand in goal.claim.term.summands:
        sums = [(atom.args[0], e) for atom, e in summand.items[0][0].factors if atom.kind is Kind.BASE]
        if len(sums) == 2 and as_exponent(sums[0][1] + sums[1][1]) == 1 and summand.sign > 0:
            (a, theta), (b, _) = sums
            for order in (b.summands, b.summands[::-1]) if len(a.items) == len(b.items) else ():
                pairs = (value for pair in zip(a.summands, order, strict=True) for value in pair)
                multiplier = summand / (a**theta * b ** (1 - theta))
                yield Move(Combine(((multiplier, search.lemma("holder", term(theta), *pairs)),)), FROM_ABOVE)


def one_lemma(goal: Goal, search: Search, atom: Atom, exponent: Exponent) -> Iterator[Move]:
    """A lemma that cancels this power and leaves an evident rest."""
    outside = _coefficient(goal.claim.term, atom, exponent)
    for fact in instances(atom, exponent, goal, search) if outside and outside.sign else ():
        found = _spending(fact, goal, outside, _coefficient(fact.term, atom, exponent), lambda a: a.sign)
        if found and found[0].sign > 0:
            yield found[1]._replace(cost=0)


def _spending(
    fact: Fact, goal: Goal, outside: Term | None, inside: Term | None, sign: SignGuess
) -> tuple[Term, Move] | None:
    """What is left, and the move, after the multiple of the fact that matches a power's coefficients in the two."""
    if not (outside and inside and sign(multiplier := cancel(outside / inside)) > 0):
        return None
    move = Move(Combine(((multiplier, fact),), fact.strict and goal.claim.strict), FROM_ABOVE)
    return goal.claim.term - multiplier * fact.term, move


def closing_bounds(goal: Goal, search: Search) -> Iterator[Move]:
    """The bounds after which little is left to show."""
    bounds = search.remembered(_bounds, goal)
    yield from (move._replace(cost=0) for rest, move in bounds if rest.sign > 0)
    for rest, move in bounds:
        if not rest.sign and search.plausible(goal.asking(nonnegative(rest))) and is_zero(rest):
            yield move._replace(cost=0)


def other_bounds(goal: Goal, search: Search) -> Iterator[Move]:
    bounds = search.remembered(_bounds, goal)
    return islice((move for rest, move in bounds if search.plausible(goal.asking(nonnegative(rest)))), _MOST_BOUNDS)


def _bounds(goal: Goal, search: Search) -> list[tuple[Term, Move]]:
    """Replace a log, an exponential or a power of a sum by a bound; each move comes with what is then left."""
    if not goal.claim.is_inequality:
        return []
    a, sign, found = goal.claim.term, search.sign(goal), []
    for atom, exponent in dict.fromkeys(powers_in(a)):
        linear = atom.kind in (Kind.LOG, Kind.FLOOR, Kind.CEILING, Kind.GAMMA)
        if LARGE in atom.variables or not ((linear and atom.variables) or _is_curved(atom, exponent)):
            continue
        direction = trend(goal, search, atom) if atom.args and atom.variables else 0
        outside = _coefficient(a, atom, 1 if linear else exponent)
        if not direction and not (outside and sign(outside)):
            continue
        for bound in _by_summands(atom, direction, search.sign(goal)):
            with suppress(Undefined):
                found.append((substitute(a, {atom: bound}), Move(Replace(atom, bound, sign), FROM_ABOVE)))
        for fact in instances(atom, exponent, goal, search):
            spent = _spending(fact, goal, outside, _coefficient(fact.term, atom, 1 if linear else exponent), sign)
            if spent and not (direction and mentions(spent[0], atom)):
                found.append(spent)
                continue
            solved = isolate(fact.term, atom, sign) if direction else None
            if solved and solved.side == direction:
                gap = nonnegative((term(atom) - solved.bound) * solved.side)
                if gap != fact:
                    search.hint(gap, Move(Cut((fact,)), then=Move(Restate(solved.operations, fact))))
                try:
                    rest = substitute(a, {atom: solved.bound})
                except Undefined:
                    continue
                found.append((rest, Move(Replace(atom, solved.bound, sign), FROM_ABOVE)))
    return sorted(found, key=lambda entry: len(entry[0].key))


def _by_summands(atom: Atom, direction: int, sign: SignGuess) -> list[Term]:
    """A sum of k terms, under a power or a log, lies between each of them and k times the largest."""
    parts = atom.args[0].summands if direction and atom.kind in (Kind.BASE, Kind.LOG) else []
    if not 1 < len(parts) <= _MOST_POINTS or any(sign(part) <= 0 for part in parts):
        return []
    bounds = [part for part in parts if part.sign == 2] if direction > 0 else [maximum(*parts) * len(parts)]
    return [log(bound) for bound in bounds] if atom.kind is Kind.LOG else bounds


def _coefficient(a: Term, atom: Atom, exponent: Exponent) -> Term | None:
    """What multiplies this power in the term."""
    groups = grouped(a, lambda base, _: base is atom)
    return next((k for monomial, k in groups.items() if monomial.factors == ((atom, exponent),)), None)
