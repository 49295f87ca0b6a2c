"""Add multiples of the facts together."""

import math
from collections.abc import Iterator
from fractions import Fraction

from ratesym.algebra.atoms import UNIT, Atom, Kind, Monomial, in_order
from ratesym.algebra.facts import Fact, Relation, nonnegative, variables_of
from ratesym.algebra.functions import is_integer
from ratesym.algebra.ranges import Rational
from ratesym.algebra.rewriting import grouped, grouped_by
from ratesym.algebra.terms import ONE, ZERO, Term, atom_sign, cancel, divided, term
from ratesym.kernel.arithmetic import Combine
from ratesym.kernel.lemmas import Lemma
from ratesym.kernel.logic import helpful_extremes, options
from ratesym.kernel.proof import Goal
from ratesym.prove.linear import nonnegative_solution
from ratesym.prove.moves import Move, Note
lazy from ratesym.prove.search import Search

_MOST_SUMS = 6
_MOST_ADDED = 100
_MOST_DENOMINATORS = 2
_MOST_LINKS = 40


def _adding(goal: Goal, multiplier: Term, fact: Fact, cost: int) -> Iterator[Move]:
    note = Note("by {}", (fact,))
    if goal.claim.strict and fact.strict:
        yield Move(Combine(((multiplier, fact),), strict=True), note, cost)
    yield Move(Combine(((multiplier, fact),)), note, cost)


def multiple_of_fact(goal: Goal, search: Search) -> Iterator[Move]:
    """The claim is a multiple of a fact, up to an evident rest."""
    coefficients = dict(goal.claim.term.items)
    unbounded = sum(part.span.low == -math.inf for part in goal.claim.term.summands) if goal.facts[1:] else 0
    for fact in goal.facts:
        if fact.relation is Relation.UNEQUAL or not (goal.claim.is_inequality or fact.relation is Relation.EQUAL):
            continue
        if len(fact.term.items) < unbounded:  # it cannot cancel them all
            continue
        ratios = [Fraction(coefficients[m], c) for m, c in fact.term.items if m in coefficients and m is not UNIT]
        for ratio in dict.fromkeys(ratios):
            rest = goal.claim.term - fact.term * ratio
            if (ratio > 0 or not fact.is_inequality) and (rest is ZERO or goal.claim.is_inequality and rest.sign > 0):
                yield from _adding(goal, term(ratio), fact, cost=0)


def _by_functions(a: Term) -> dict[Monomial, Term]:
    return grouped(a, lambda atom, _: bool(atom.args and atom.variables))


def _scales(ours: dict[Monomial, Term], theirs: dict[Monomial, Term]) -> list[Term]:
    """1, and the positive product, if any, that takes a log or a power of a sum in a fact to the same in the claim."""
    shared = (m for m in theirs if m is not UNIT and m in ours and len(ours[m].items) == len(theirs[m].items) == 1)
    ratios = (term(ours[m].items[0][0]) / term(theirs[m].items[0][0]) for m in shared)
    return list(dict.fromkeys([ONE, *(ratio for ratio in ratios if ratio.sign == 2)]))[:2]


def _links(claim: Term, facts: list[Fact]) -> Iterator[tuple[Term, Fact]]:
    """The multiples of facts u ≤ v that lead from a summand of another fact to one of the claim."""
    present = {monomial for fact in facts for monomial, _ in fact.term.items}
    for fact in facts if len(facts) * len(claim.items) <= _MOST_LINKS else ():
        small, large = fact.term.sides
        for fund in claim.sides[1].summands if len(small.items) == len(large.items) == 1 and large.sign == 2 else ():
            factor = term(fund.items[0][0]) / term(large.items[0][0])
            if factor.sign == 2 and factor.variables and (factor * small).items[0][0] in present:
                yield factor, fact


def _known(goal: Goal, search: Search) -> list[Fact]:
    """The assumed inequalities, and those that hold of any max, min, absolute value or rounding in the claim."""
    found = [fact for fact in goal.facts if fact.is_inequality]
    for atom, side in helpful_extremes(goal.claim.term):
        found += [nonnegative((term(atom) - option) * side) for option in options(atom)]
    for atom in _roundings(goal):
        found += [search.lemma(f"{atom.kind.name.lower()}_{side}", atom.args[0]) for side in ("below", "above")]
    return found[-_MOST_ADDED:]


def _roundings(goal: Goal) -> list[Atom]:
    factors = (monomial.factors[0] for monomial, _ in goal.claim.term.items if len(monomial.factors) == 1)
    return [atom for atom, exponent in factors if atom.kind in (Kind.FLOOR, Kind.CEILING) and exponent == 1]


def whole_numbers(goal: Goal, search: Search) -> Iterator[Move]:
    """Between rounded values, a ≤ b follows from a < b + 1."""
    if goal.claim.relation is Relation.AT_LEAST and _roundings(goal) and is_integer(goal.claim.term):
        yield Move(Lemma("integer_gap", (goal.claim.term + 1,)), Note("both sides are integers"), cost=0)


def sum_of_facts(goal: Goal, search: Search) -> Iterator[Move]:
    """The claim is a sum of multiples of several facts, and of products whose signs the ranges give."""
    usable = _known(goal, search)
    if len(usable) < 2 or not goal.claim.is_inequality:
        return
    for unit in dict.fromkeys([ONE, _common_fraction([goal.claim, *usable])]):
        yield from _linear_program(goal, usable, unit)


def _common_fraction(facts: list[Fact]) -> Term:
    """One over the few positive sums that divide a summand. In that unit, a/(a + b) and b/(a + b) add up to 1."""
    factors = (factor for fact in facts for monomial, _ in fact.term.items for factor in monomial.factors)
    sums = in_order(atom for atom, k in factors if atom.kind is Kind.BASE and k == -1 and atom_sign(atom) == 2)
    return term(Monomial(tuple((atom, -1) for atom in sums))) if len(sums) <= _MOST_DENOMINATORS else ONE


def adding_up(facts: list[Fact]) -> Note:
    return Note(("adding up " if facts[1:] else "by ") + ", ".join(["{}"] * len(facts)), tuple(facts))


def _linear_program(goal: Goal, usable: list[Fact], unit: Term) -> Iterator[Move]:
    """The sum that linear programming finds, with every term counted in this unit."""
    ours = _by_functions(goal.claim.term)
    scaled = [(factor, fact) for fact in usable for factor in _scales(ours, _by_functions(fact.term))]
    scaled += _links(goal.claim.term, usable) if goal.facts else ()
    known = [dict(divided(factor * fact.term, unit).items) for factor, fact in scaled]
    wanted = dict(divided(goal.claim.term, unit).items)
    supplied = dict.fromkeys(monomial for items in known for monomial in items)
    if any(term(m).sign * coefficient <= 0 and m not in supplied for m, coefficient in wanted.items()):
        return
    slack: list[dict[Monomial, Rational]] = [{m: 1 if term(m).sign > 0 else -1} for m in supplied if term(m).sign]
    weights = nonnegative_solution(known + slack, {m: wanted[m] for m in wanted if m in supplied}) or {}
    parts = [(factor * weights[place], fact) for place, (factor, fact) in enumerate(scaled) if place in weights]
    if parts:
        parts.sort(key=lambda part: not part[1].strict)
        note = adding_up([fact for _, fact in parts])
        yield Move(Combine(tuple(parts), strict=goal.claim.strict and parts[0][1].strict), note, cost=0)


def add_facts(goal: Goal, search: Search) -> Iterator[Move]:
    """Subtract the multiple of a fact that cancels a summand, or all that holds some variable."""
    a, sign, found = goal.claim.term, search.sign(goal), {}
    for fact in goal.facts:
        if not fact.is_inequality or a.variables.isdisjoint(fact.term.variables) or not goal.claim.is_inequality:
            continue
        multipliers = []
        if len(a.items) * len(fact.term.items) <= 40:
            for mine in a.summands:
                multipliers += [mine / its for its in fact.term.summands if abs(its.sign) == 2]
        for x in variables_of([fact]):
            ours, theirs = grouped_by(a, x), grouped_by(fact.term, x)
            multipliers += [cancel(ours[m] / k) for m, k in theirs.items() if m is not UNIT and m in ours and sign(k)]
        for multiplier in dict.fromkeys(multipliers):
            rest = a - multiplier * fact.term
            lost = len(a.variables - rest.variables)
            simpler = lost or len(rest.items) <= len(a.items)
            if simpler and sign(multiplier) > 0 and search.plausible(goal.asking(nonnegative(rest))):
                found[multiplier, fact] = len(rest.items) - 2 * lost
    for multiplier, fact in sorted(found, key=found.__getitem__)[:_MOST_SUMS]:
        yield from _adding(goal, multiplier, fact, cost=1)
