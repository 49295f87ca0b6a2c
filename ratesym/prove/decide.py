"""Decide a claim: look for a proof and for a counterexample in turns, a little harder each time."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

import sympy as sp

from ratesym.algebra.atoms import Role
from ratesym.algebra.domain import Domain
from ratesym.algebra.steps import Phrase, Step
from ratesym.algebra.symbols import Asymp, BigO, Comparison, Lesssim
from ratesym.algebra.terms import ONE, term
from ratesym.errors import InputError, LimitError, RatesymError, Unsolved
from ratesym.kernel.budget import DEFAULT_TIMEOUT, Budget, OutOfTime
from ratesym.kernel.theorem import Statement, Theorem, held_fixed, state
from ratesym.prove.narration import narrate
from ratesym.prove.numbers import round_above
from ratesym.prove.refute.confirm import assumed, compared, defined
from ratesym.prove.search import ROUNDS, Search
from ratesym.prove.setting import LEVELS, Setting, default_constants, settle
from ratesym.prove.verdict import Repair, Verdict
from ratesym.tex.names import identity, mentions
from ratesym.tex.plain import plain
lazy from ratesym.prove.refute.opaque import entangled
lazy from ratesym.prove.refute.rays import find_ray
lazy from ratesym.prove.refute.refutation import Refutation, refute
lazy from ratesym.prove.repair import Mender

FULL_EFFORT = len(ROUNDS)
_SUSPICIOUS_RATIO = 20
_MANY_VARIABLES = 20
_LARGEST_CONSTANT = 1e6, 1e100  # in the first round, and after it
_REPAIR_EFFORT, _REPAIR_WORK = 2, 2750


def decide(
    claim: sp.Basic,
    domain: Domain,
    *,
    timeout: float = DEFAULT_TIMEOUT,
    limit: sp.Symbol | None = None,
    free_atoms: bool = False,
    effort: int = FULL_EFFORT,
    work: float = math.inf,
) -> Verdict:
    """Prove a relation, a ≲, a ≍, an O(·) or a chain of them on the domain, or refute it.

    `limit` is the variable of an O(·). With `free_atoms`, a counterexample may give opaque atoms any values in their
    ranges. `effort`, from 1 to 4, is the number of rounds of the search, and `work` is that of a `Budget`.
    """
    if effort not in range(1, FULL_EFFORT + 1):
        raise InputError(f"The effort must be a whole number from 1 to {FULL_EFFORT}.")
    links = links_of(claim)
    limit = _limit_variable(links, domain, limit)
    if limit is not None:
        domain = replace(domain, moving=frozenset(s for s in domain.ranges if identity(limit) in mentions(s)))
    if any(isinstance(link, Lesssim) for link in links):
        domain = replace(domain, constants=default_constants(claim, domain))
    verdict = Verdict("unknown", claim, domain, depends_on=_depends_on(links, domain, limit))
    search = Search(Budget(timeout, work))
    try:
        with search.budget.enforced():
            setting = settle(links, domain, search, limit, min(effort + 1, LEVELS))
            if setting.domain is not domain:
                verdict = replace(verdict, domain=setting.domain, conditions=setting.conditions)
            return _Trial(verdict, setting, search, limit, free_atoms).run(effort)
    except Unsolved as obstacle:
        return replace(verdict, reason=Phrase(str(obstacle).replace("{}", "{ }")))
    except OutOfTime:
        return replace(
            verdict, reason=Phrase(f"the time limit of {timeout:g} s ran out; a longer timeout may decide it")
        )


def links_of(claim: sp.Basic) -> list[sp.Basic]:
    """The single relations that make up the claim."""
    if isinstance(claim, sp.Tuple | sp.And) and claim.args:
        return [link for part in claim.args for link in links_of(part)]
    if isinstance(claim, Asymp):
        return [Lesssim(claim.lhs, claim.rhs), Lesssim(claim.rhs, claim.lhs)]
    if not isinstance(claim, sp.Rel | Comparison):
        raise InputError(f"{plain(claim)} is not a claim. Compare two sides with ≤, <, ≥, >, =, ≠, ≲, ≍ or = O(·).")
    return [claim]


def _limit_variable(links: list[sp.Basic], domain: Domain, limit: sp.Symbol | None) -> sp.Symbol | None:
    orders = [link for link in links if isinstance(link, BigO)]
    if not orders:
        if limit is not None:
            raise InputError("`limit` names the variable of an O(·), and the claim has none. Leave it out.")
        return None
    if limit is None:
        written = sp.Tuple(*(link.rhs for link in orders)).free_symbols or sp.Tuple(*orders).free_symbols
        candidates = [symbol for symbol in domain.ranges if symbol in written]
        moving = [s for s in candidates if domain.ranges[s].high == math.inf and s not in (domain.constants or ())]
        if len(moving or candidates) != 1:
            among = f" ({', '.join(map(plain, moving or candidates))})" if candidates else ""
            raise InputError(
                f"It is unclear which variable of the O(·) tends to infinity{among}. Name it as `limit`, or use ≲."
            )
        (limit,) = moving or candidates
    if limit not in domain.ranges or not sp.Tuple(*orders, *domain.facts).has(limit):
        raise InputError(f"The limit variable must be one symbol of the claim, and {plain(limit)} is not.")
    if domain.ranges[limit].high != math.inf:
        raise InputError(f"O(·) is about large {plain(limit)}, but its range is bounded. Use ≲ for the whole range.")
    return limit


def _depends_on(links: list[sp.Basic], domain: Domain, limit: sp.Symbol | None) -> tuple[sp.Symbol, ...] | None:
    if limit is not None:
        return held_fixed(domain, limit)
    return domain.constants if any(isinstance(link, Lesssim) for link in links) else None


class _Trial:
    """The work on one claim. `verdict` is the answer as long as nothing is decided."""

    def __init__(self, verdict: Verdict, setting: Setting, search: Search, limit: sp.Symbol | None, free: bool) -> None:
        self.verdict, self.search, self.limit, self.free_atoms = verdict, search, limit, free
        self.statements = setting.statements
        self.proved: dict[Statement, tuple[Theorem, Fraction | None]] = {}

    def run(self, effort: int) -> Verdict:
        if self.limit is not None:
            self._check_limit()
        for level in range(effort):
            # Most true claims fall to the first round. After it, refuting is cheap beside a proof that fails.
            early = [s for s in self._open() if level > 0 or self._suspicious(s)]
            if (refuted := self._refute(early, level, effort)) is not None:
                return refuted
            for statement in self._open():
                if found := self._prove(statement, level):
                    self.proved[statement] = found
            if not self._open():
                return self._proof()
            if (refuted := self._refute([s for s in self._open() if s not in early], level, effort)) is not None:
                return refuted
        reason = Phrase("neither a proof nor a counterexample was found; try it in smaller steps")
        return replace(self.verdict, link=self._open()[0].claim, reason=reason)

    def _open(self) -> list[Statement]:
        return [statement for statement in self.statements if statement not in self.proved]

    def _largest_ratio(self, statement: Statement) -> float:
        return self.search.samples.ratios(*compared(statement), statement.goal.facts, tame=True)[1]

    def _suspicious(self, statement: Statement) -> bool:
        """Whether the claim fails at a glance, or may fail slowly, which the search would take long to notice."""
        if isinstance(statement.claim, Lesssim):
            return self._largest_ratio(statement) > _SUSPICIOUS_RATIO
        claim, facts = statement.goal
        # In a chain, a plain slip must not hide a subtle one before it.
        is_alone = len(self.statements) == 1 and not claim.evident
        return isinstance(statement.claim, BigO) or (is_alone and self.search.glance.refute(claim, facts))

    def _check_limit(self) -> None:
        """An O(·) says nothing unless its variable can tend to infinity with the others held fixed."""
        statement = next(statement for statement in self.statements if isinstance(statement.claim, BigO))
        region, variable = defined(statement), statement.variables[self.limit]
        if variable.range.high != math.inf:
            raise InputError(f"O(·) is about large {plain(self.limit)}, where the claim is undefined.")
        is_tied = any(variable in fact.term.variables for fact in assumed(statement).facts)
        rays = (find_ray(region, term(variable), ONE, self.search.budget, level) for level in range(LEVELS))
        if is_tied and not any(rays):
            raise Unsolved(
                f"the assumptions may keep {plain(self.limit)} from growing while the other symbols stay fixed"
            )

    def _prove(self, statement: Statement, level: int) -> tuple[Theorem, Fraction | None] | None:
        for constant in self._constants(statement, level):
            posed = state(statement.claim, statement.domain, term(constant), self.limit) if constant else statement
            if theorem := self.search.certify(posed, ROUNDS[level : level + 1]):
                return theorem, constant
        return None

    def _constants(self, statement: Statement, level: int) -> Iterator[Fraction | None]:
        """Values to try for the C of a ≲ or an O(·). None leaves it to the kernel."""
        if isinstance(statement.claim, Comparison):
            # Among many variables the samples fall short of the worst point, and too small a C is slow to fail.
            largest = self._largest_ratio(statement) * (1.25 if len(statement.variables) > _MANY_VARIABLES else 1)
            uniform = all(x.role is Role.FREE for x in statement.variables.values())
            if largest < _LARGEST_CONSTANT[level > 0] and (uniform or level == 0):
                yield round_above(max(largest, 1))
                if uniform and level == 1:
                    yield 2 * round_above(max(largest, 1))
        yield None

    def _proof(self) -> Verdict:
        proved = [self.proved[statement] for statement in self.statements]
        constants = [constant for theorem, constant in proved if isinstance(theorem.statement.claim, Comparison)]
        single = isinstance(self.verdict.claim, Comparison) and None not in constants
        constant = sp.Rational(max(c for c in constants if c)) if single else None
        return replace(self.verdict, status="proved", constant=constant, _steps=partial(_steps, proved))

    def _refute(self, statements: list[Statement], level: int, effort: int) -> Verdict | None:
        for statement in statements if level < LEVELS else ():
            # The search's own points may be past the limits on numbers, which is no fault of the claim.
            with suppress(LimitError):
                if found := refute(statement, self.search.budget, level, last=level == min(effort, LEVELS) - 1):
                    return self._refuted(statement, found)
        return None

    def _refuted(self, statement: Statement, found: Refutation) -> Verdict:
        if not self.free_atoms and (tied := entangled(statement.variables)):
            doubt = "{} and {} were unrelated" if len(tied) == 2 else "{} could take any value"
            reason = Phrase(f"it would fail if {doubt}; assume what is known about that", tied)
            return replace(self.verdict, link=statement.claim, reason=reason)
        return replace(
            self.verdict,
            status="refuted",
            link=statement.claim,
            counterexample=found.point,
            _values=found.values,
            reason=found.reason,
            _repairs=partial(_repairs, statement, self.limit, self.search.budget.timeout),
        )


def _repairs(statement: Statement, limit: sp.Symbol | None, timeout: float) -> Iterator[Repair]:
    deadline = time.monotonic() + timeout

    def holds(claim: sp.Basic, domain: Domain) -> bool:
        try:
            left = deadline - time.monotonic()
            verdict = decide(
                claim, domain, timeout=left, limit=limit, free_atoms=True, effort=_REPAIR_EFFORT, work=_REPAIR_WORK
            )
        except RatesymError:  # the assumption contradicts the others, or no time is left
            return False
        return bool(verdict) and not verdict.conditions

    limit = limit if isinstance(statement.claim, BigO) else None
    return Mender(statement, limit, holds).repairs()


def _steps(proved: list[tuple[Theorem, Fraction | None]]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for theorem, constant in proved:
        claim = theorem.statement.claim
        if constant and isinstance(claim, Lesssim):
            right = claim.rhs if constant == 1 else sp.Mul(sp.Rational(constant), claim.rhs, evaluate=False)
            claim = sp.Le(claim.lhs, right, evaluate=False)
        steps += narrate(theorem.proof, claim)
    return tuple(steps)
