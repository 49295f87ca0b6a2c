"""Closed forms and bounds of one sum or integral, each with the move that proves it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import sympy as sp

from ratesym.algebra.atoms import ACCUMULATIONS, UNIT, Atom, Kind, Monomial, Variable
from ratesym.algebra.calculus import derivative, is_smooth
from ratesym.algebra.facts import Fact, Relation, at_most, powers_in
from ratesym.algebra.functions import Accumulation, closed_between, log
from ratesym.algebra.rewriting import grouped, grouped_by, mentions, substitute
from ratesym.algebra.terms import ONE, ZERO, Term, Undefined, cancel, exp, term, total
from ratesym.errors import LimitError
from ratesym.kernel.accumulation import KnownValue, Telescope
from ratesym.kernel.arithmetic import Combine
from ratesym.kernel.logic import options
from ratesym.kernel.proof import Goal, Rejected, Rule
from ratesym.prove.moves import Move, Note
from ratesym.prove.primitives import antiderivative, antidifference, shifted
from ratesym.tex.names import identity, spelling
lazy from ratesym.prove.search import Search

Parts = tuple[tuple[Term, Atom], ...]
FAILURES = (Rejected, Undefined, LimitError)


class Estimate(NamedTuple):
    """`fact` compares a sum or an integral with `value`, and the search has been told how to prove it."""

    value: Term
    fact: Fact
    note: Note


class Combination:
    """Σ multiplier·atom, for sums or integrals with the same limits, as one body in a variable `x`."""

    def __init__(self, parts: Parts, goal: Goal, search: Search, first: int = 0) -> None:
        self.parts, self.goal, self.search, self.first = parts, goal, search, first
        self.whole = whole = Accumulation.of(parts[0][1])
        self.start = whole.start + first
        span = closed_between(self.start, whole.high)
        if span.empty:
            raise Undefined("there are fewer terms than that")
        self.x = Variable(unused_symbol(whole.index.symbol, goal), span)
        self.body = total(
            k * substitute(atom.args[0], {Accumulation.of(atom).index: term(self.x)}) for k, atom in parts
        )

    def at(self, a: Term, point: Term) -> Term:
        return substitute(a, {self.x: point})

    def antiderivative(self, f: Term) -> Term | None:
        ends = (self.whole.low + self.first, term(self.x)), (term(self.x), self.whole.high)
        inside = self.goal.given(*(at_most(a, b, strict=True) for a, b in ends if b))
        return antiderivative(f, self.x, self.search.sign(inside))

    def rule(self, primitive: Term, relation: Relation, smooth: bool = False) -> tuple[Telescope, Term] | None:
        """The rule with this primitive, and the value that it gives, if its premises seem to hold."""
        smooth = smooth or not self.whole.discrete
        guess = self.search.sign(self.goal)
        lag = unused_symbol(sp.Symbol("theta"), self.goal, self.x) if smooth else None
        for singular in (False, True) if smooth else (False,):
            rule = Telescope(self.parts, self.x, primitive, guess, self.first, lag, singular)
            try:
                premises, value = rule.comparison(self.goal, relation)
            except FAILURES:
                continue
            if not any(map(self._touches_an_end, premises[:-1])) and all(map(self.search.plausible, premises)):
                return rule, value
        return None

    def _touches_an_end(self, premise: Goal) -> bool:
        """Whether a side condition fails just where x is at an end of its closed range, which samples can miss."""
        ends = [end for end in (self.start, self.whole.high) if end]
        closed = self.x in premise.claim.term.variables and not any(
            fact.strict for fact in premise.facts if self.x in fact.term.variables
        )
        try:
            return closed and any(premise.claim.about(self.at(premise.claim.term, e)).negation().evident for e in ends)
        except Undefined:
            return True

    def variants(self, rough: bool) -> Iterator[Term]:
        """The body, and that with one option for a max, a min or an absolute value.

        If `rough`, also with one term for a sum in a denominator, and with y - 1 for each log y.
        """
        yield self.body
        varying = [atom for atom in self.body.atoms if self.x in atom.variables]
        changes = [{a: option} for a in varying if a.kind in (Kind.MAX, Kind.MIN, Kind.ABS) for option in options(a)]
        logs = {a: a.args[0] - 1 for a in varying if a.kind is Kind.LOG and len(a.args[0].items) > 1}
        if rough:
            below = {a for a, k in powers_in(self.body) if a in varying and a.kind is Kind.BASE and term(k).sign < 0}
            changes += [{a: part} for a in varying if a in below for part in a.args[0].summands if part.sign == 2]
        for change in changes + [logs] * (rough and bool(logs)):
            with suppress(Undefined):
                yield substitute(self.body, change)

    def exact(self) -> Iterator[tuple[Term, Note]]:
        """Primitives that may give the value itself."""
        for f in self.variants(rough=False):
            if self.whole.discrete and (found := antidifference(f, self.x)) is not None:
                yield found, Note("by the differences of {}", (found,))
            elif not self.whole.discrete and (found := self.antiderivative(f)) is not None:
                yield found, Note("by the antiderivative {}", (found,))

    def rough(self) -> Iterator[tuple[Term, bool, Note]]:
        """Primitives that may give a bound, the sharper ones first, each with whether its derivative is meant."""
        f, x = self.body, self.x
        for variant in reversed(list(self.variants(rough=True))):
            note = Note("by comparison with the integral of {}", (variant * self.parts[0][0],))
            yield from (found := self._integrals(variant, note))
            if found and variant is f:
                return
        ends = [end for end in (self.whole.high, self.whole.low + self.first) if end]
        if self.whole.high is None:
            yield from (found for variant in self.variants(rough=False) for found in self.fast_decay(variant))
        slow = grouped(f, lambda atom, e: x in atom.variables and any(a.kind is Kind.LOG for a in term(atom).atoms))
        for groups in [slow] * (list(slow) != [UNIT]) + [grouped_by(f, x)]:
            for end in ends:
                try:
                    frozen = total(self.at(term(monomial), end) * rest for monomial, rest in groups.items())
                except Undefined:
                    continue
                yield from self._integrals(frozen, Note("a monotone factor is at its extreme at {}", (end,)))

    def _integrals(self, f: Term, note: Note) -> list[tuple[Term, bool, Note]]:
        """The integral of f over the step before each index and, for a sum, over the step after it."""
        found = []
        if (primitive := self.antiderivative(f)) is not None:
            for shift in range(1 + self.whole.discrete):
                with suppress(Undefined):
                    found.append((shifted(primitive, self.x, shift), True, note))
        return found

    def fast_decay(self, f: Term) -> Iterator[tuple[Term, bool, Note]]:
        """A tail that falls at least as fast as it begins."""
        x, low = self.x, self.whole.low + self.first
        try:
            if self.whole.discrete:
                ratio = cancel(self.at(f, low + 1) / self.at(f, low))
                note = Note("by a geometric series, as each term is at most {} times the one before", (ratio,))
                yield -shifted(f, x, 1) / (1 - ratio), False, note
            elif is_smooth(f, x):
                rate = self.at(cancel(derivative(f, x) / f), low)
                yield f / rate, True, Note("the integrand falls at least at the rate {}", (-rate,))
        except Undefined:
            return


def accumulations_in(a: Term) -> list[Atom]:
    return [atom for atom in a.atoms if atom.kind in ACCUMULATIONS]


def unused_symbol(symbol: sp.Symbol, goal: Goal, *others: Variable) -> sp.Symbol:
    """The symbol, with as many primes as it takes to tell it from those of the goal."""
    taken = {identity(x.symbol) for x in (*goal.variables, *others)}
    while identity(symbol) in taken:
        symbol = sp.Symbol(spelling(symbol) + "'")
    return symbol


def combinations(parts: Parts, goal: Goal, search: Search, most_first: int = 2) -> Iterator[Combination]:
    """The combination as it stands and, for sums, with its first terms taken apart."""
    for first in range(1 + most_first * Accumulation.of(parts[0][1]).discrete):
        try:
            yield Combination(parts, goal, search, first)
        except Undefined:
            continue


def _estimate(value: Term, fact: Fact, rule: Rule, note: Note, search: Search) -> Estimate:
    return Estimate(value, search.hint(fact, Move(rule, note, cost=0)), note)


def closed_form(atom: Atom, goal: Goal, search: Search) -> Estimate | None:
    """The value of a sum or an integral in the goal. Its fact is value - atom = 0."""
    for combination in combinations(((-ONE, atom),), goal, search, most_first=1):
        for primitive, note in combination.exact():
            if found := combination.rule(primitive, Relation.EQUAL):
                fact = Fact(-found[1] - term(atom), Relation.EQUAL)
                return _estimate(-found[1], fact, found[0], note._replace(parts=(-primitive,)), search)
    known = _from_table(atom, goal, search)
    return known if known and known.fact.relation is Relation.EQUAL else None


def bounds(atom: Atom, side: int, goal: Goal, search: Search) -> Iterator[Estimate]:
    """Bounds from below for side +1, and from above for -1. The fact of each is side·(atom - value) ≥ 0."""
    for combination in combinations(((term(side), atom),), goal, search):
        for primitive, smooth, note in combination.rough():
            if found := combination.rule(primitive, Relation.AT_LEAST, smooth):
                fact = Fact(term(atom) * side - found[1])
                yield _estimate(found[1] * side, fact, found[0], note, search)
    if side < 0 and (known := _from_table(atom, goal, search)):
        weak = Fact(known.fact.term)
        if weak != known.fact:
            search.hint(weak, Move(Combine(((ONE, known.fact),)), cost=0))
        yield known


def _from_table(atom: Atom, goal: Goal, search: Search) -> Estimate | None:
    """The body read as factor·tᵖ·exp(-c·tᵏ), in the kernel's table."""
    body, t, _, _ = Accumulation.of(atom)
    groups = grouped_by(body, t)
    if len(groups) != 1:
        return None
    (monomial,) = groups
    try:
        exponent = grouped_by(total(log(term(base)) * e for base, e in monomial.factors if mentions(e, t)), t)
        exponent.pop(UNIT, ZERO)
        power, c = next(iter(exponent.items()), (Monomial(((t, 1),)), -ONE))
        p, k = term(monomial.exponent(t)), term(power.exponent(t))
        shape = term(t) ** p * (exp(c * term(power)) if exponent else ONE)
        rule = KnownValue(atom, body / shape, p, -c, k)
        needs, fact = rule.instance()
        rule.premises(goal.asking(fact))
    except FAILURES:
        return None
    if not all(search.plausible(goal.asking(need)) for need in needs):
        return None
    note = Note("by Euler's sum of the inverse powers" if atom.kind is Kind.SUM else "by the Gamma integral")
    return _estimate(fact.term + term(atom), fact, rule, note, search)
