"""Ways to mend a refuted claim. Samples pick the candidates, and only a proved one is offered."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, permutations

import numpy as np
import sympy as sp

from ratesym.algebra.atoms import Role, Variable
from ratesym.algebra.domain import Domain
from ratesym.algebra.facts import Fact, at_most, powers_in, variables_of
from ratesym.algebra.ranges import POSITIVE, Rational
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.steps import Phrase
from ratesym.algebra.symbols import Comparison, Lesssim
from ratesym.algebra.terms import Term, Undefined, term
from ratesym.errors import RatesymError
from ratesym.kernel.theorem import Statement, state
from ratesym.prove.isolate import isolate
from ratesym.prove.numbers import log_of
from ratesym.prove.refute.confirm import compared, defined
from ratesym.prove.samples import MODERATE_POINTS, Samples
from ratesym.prove.setting import assuming
from ratesym.prove.sites import Site, near, sites
from ratesym.prove.verdict import Repair

_ATTEMPTS = 5  # for each kind of repair
_MOST_SITES = 16
_THRESHOLDS = (1, 0, 2, Fraction(1, 2), 3, 4, Fraction(1, 4), 10, Fraction(1, 10), -1, Fraction(-1, 2))
_BOUNDED = 1e3
_LONGEST_BOUND = 24  # characters
_NUMBER = sp.Symbol("the number to be changed", positive=True)


class Mender:
    """`holds(claim, domain)` says whether the claim is proved on the whole domain, and that domain has a point."""

    def __init__(
        self, statement: Statement, limit: sp.Symbol | None, holds: Callable[[sp.Basic, Domain], bool]
    ) -> None:
        self.statement, self.limit, self.holds = statement, limit, holds
        self.claim, self.domain = statement.claim, statement.domain
        self.samples, self.facts = Samples(), defined(statement).facts

    def repairs(self) -> Iterator[Repair]:
        """At most one repair that changes the claim or its constant, and one that adds an assumption."""
        if isinstance(self.claim, Comparison):
            yield from self._first(self._constants())
            yield from self._first(self._assumptions())
            return
        yield from self._first(self._changes())
        if self.statement.goal.claim.is_inequality:
            yield from self._first(self._assumptions())

    def _first(self, candidates: Iterable[tuple[Repair, Domain]]) -> list[Repair]:
        proved = (repair for repair, domain in islice(candidates, _ATTEMPTS) if self.holds(repair.claim, domain))
        return list(islice(proved, 1))

    def _constants(self) -> Iterator[tuple[Repair, Domain]]:
        """Let C depend on one or two more symbols, but never on all those of a side."""
        left, right = compared(self.statement)
        free = [x for x in self.statement.variables.values() if x.role is Role.FREE]
        exponents = {x for _, k in powers_in(self.statement.goal.claim.term) for x in term(k).variables}
        free.sort(key=lambda x: x not in exponents)
        for chosen in (c for size in (1, 2) for c in combinations(free, size) if isinstance(self.claim, Lesssim)):
            remaining = [x for x in free if x not in chosen]
            # A sample size or a dimension is what the rate is about.
            counts = any(self._counts(x) and x not in exponents for x in chosen)
            bounded = any(side.atom in chosen for side in (left, right))
            if counts or bounded or not any(x in left.variables | right.variables for x in remaining):
                continue
            symbols = tuple(x.symbol for x in chosen)
            domain = replace(self.domain, constants=(*(self.domain.constants or ()), *symbols))
            if self._seems_bounded(state(self.claim, domain), tame=True):
                advice = Phrase(f"holds if the constant may depend on {' and '.join(['{}'] * len(symbols))}", symbols)
                yield Repair(advice, self.claim, constants=symbols), domain

    def _counts(self, x: Variable) -> bool:
        """Whether x runs from 1 or more to infinity, as a sample size or a dimension does."""
        return x.role is Role.FREE and not x.range.bounded and not self.samples.refute(at_most(1, term(x)), self.facts)

    def _seems_bounded(self, statement: Statement, *extra: Fact, tame: bool = False) -> bool:
        facts = (*defined(statement).facts, *extra)
        return self.samples.ratios(*compared(statement), facts, tame)[1] < _BOUNDED

    def _assumptions(self) -> Iterator[tuple[Repair, Domain]]:
        """Simple conditions under which the samples agree, those first that keep the most samples."""
        ranked = []
        for x, bound, side in self._bounds():
            # A bound at the very end of the range can only exclude that end.
            fact = at_most(0, (term(x) - bound) * side, strict=bound.number == x.range[side < 0])
            kept = self.samples.feasible((*self.facts, at_most(0, fact.term, strict=True))).sum()
            if kept and not fact.evident and self._agrees(fact):
                ranked.append((kept * (2 if bound.atom and bound.variables else 1), x, fact, bound, side))
        for _, x, fact, bound, side in sorted(ranked, key=lambda entry: -entry[0]):
            condition, domain = assuming(self.domain, x, fact, bound, side)
            if domain is not None:
                yield Repair(Phrase("holds if {}", (condition,)), self.claim, condition), domain

    def _agrees(self, fact: Fact) -> bool:
        if isinstance(self.claim, Comparison):
            return self._seems_bounded(self.statement, fact, tame=True)
        return not self.samples.refute(self.statement.goal.claim, (*self.facts, fact))

    def _bounds(self) -> Iterator[tuple[Variable, Term, int]]:
        """(x, bound, side), for the condition side·(x - bound) ≥ 0."""
        claim, rate = self.statement.goal.claim, isinstance(self.claim, Comparison)
        variables = [x for x in variables_of([claim, *self.facts]) if x.role is not Role.LARGE]
        # A condition that only says the claim again is no help.
        restated = [side.atom for side in self.statement.sides] if not rate else []
        for x, y in permutations(variables[:8], 2):
            if not {x, y} <= set(restated) and not (rate and x.role is Role.FREE and y.role is Role.CONSTANT):
                yield x, term(y), -1
        for x in variables:
            for side in (1, -1):
                # A rate that holds for bounded n alone is no rate.
                if not (rate and side < 0 and self._counts(x)):
                    yield from ((x, term(number), side) for number in _THRESHOLDS)
            found = None if rate or x in restated else isolate(claim.term, x, self._sign)
            short = found and len(found.bound.items) == 1 and len(repr(found.bound)) <= _LONGEST_BOUND
            if found and short and not claim.strict and (len(claim.term.items) > 2 or not found.bound.variables):
                yield x, found.bound, found.side

    def _sign(self, a: Term) -> int:
        return self.samples.sign(a, self.facts)

    def _changes(self) -> Iterator[tuple[Repair, Domain]]:
        """Other numbers with which the samples agree, the nearest first."""
        ranked = [
            entry for site in islice(sites(self.claim), _MOST_SITES) for entry in islice(self._plausible(site), 2)
        ]
        seen = set()
        for _, changed, site, number in sorted(ranked, key=lambda entry: entry[0]):
            if changed not in seen:
                seen.add(changed)
                mended = site.rewrite(sp.Rational(number))
                new, old = (sp.Rational(abs(a) if number * site.number > 0 else a) for a in (number, site.number))
                if site.written or number < 0 < site.number or site.number < 0 < number:
                    advice = Phrase("holds with {} in place of {}: {}", (new, old, mended))
                else:
                    advice = Phrase("holds with an extra factor {}: {}", (new, mended))
                yield Repair(advice, mended), self.domain

    def _plausible(self, site: Site) -> Iterator[tuple[float, Term, Site, Rational]]:
        claim = self.statement.goal.claim
        try:
            widened = replace(self.domain, ranges={**self.domain.ranges, _NUMBER: POSITIVE})
            general = state(site.rewrite(_NUMBER), widened)
        except RatesymError:
            return
        size = sum(abs(self.samples(side)) for side in self.statement.sides)
        # A wrong sign is a slip in an equation; in an inequality the other sign would mend anything.
        for number in near(site.number) + [-site.number] * (site.outermost and not claim.is_inequality):
            try:
                changed = substitute(general.goal.claim.term, {general.variables[_NUMBER]: term(number)})
            except Undefined, RatesymError:
                continue
            if not self.samples.refute(claim.about(changed), self.facts):
                with np.errstate(all="ignore"):
                    shift = (abs(self.samples(changed - claim.term)) / size)[:MODERATE_POINTS]
                distance = abs(log_of(number) - log_of(site.number)) + np.arctan(np.nan_to_num(shift)).mean() / 10
                yield site.reluctance * float(distance), changed, site, number
