"""A step with its context, the questions that are put to the prover about it, and the outcome."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import sympy as sp

from ratesym.algebra.domain import Domain
from ratesym.algebra.symbols import Comparison
from ratesym.check.facts import Fact
from ratesym.check.findings import Status
from ratesym.check.formulas import SectionContext
from ratesym.check.limits import Limit
from ratesym.check.selection import Reach, Setting, consistent, setting
from ratesym.errors import InputError, RatesymError
from ratesym.kernel.budget import Budget, OutOfTime
from ratesym.prove.decide import FULL_EFFORT, decide
from ratesym.prove.search import Search
from ratesym.prove.setting import default_constants, settle
from ratesym.prove.verdict import Verdict
from ratesym.tex.names import identity
from ratesym.tex.reading.trees import symbols_in

_TRUISM = sp.Le(0, 1, evaluate=False)
# The steps of search that one question may take, by effort. So a verdict is the same on every machine.
_WORK = {1: 1_300, 2: 2_750, 3: 4_400, 4: 10_000}
_STRICT_WORK = 4  # times as many, as an undecided step then fails the run

_Question = tuple[sp.Basic, Domain, sp.Symbol | None]


@dataclass(frozen=True)
class Outcome:
    status: Status
    code: str
    message: str
    facts: tuple[Fact, ...] = ()
    counterexample: tuple[tuple[str, str], ...] = ()
    help: str | None = None
    narrowed: bool = False


@dataclass
class Case:
    """`facts` are those in scope, oldest first; `near` are those that the text offers for this very step."""

    claims: list[sp.Basic]
    facts: list[Fact]
    near: set[Fact]
    context: SectionContext
    timeout: float
    ambiguous: bool = False
    flagged: list[Fact] = field(default_factory=list)
    constants: set[str] = field(default_factory=set)
    changing: set[str] = field(default_factory=set)
    strict: bool = False
    limits: list[Limit] = field(default_factory=list)  # those that the text states for an O(·)
    effort: int = FULL_EFFORT
    answers: dict[_Question, tuple[int, Verdict | None]] = field(default_factory=dict)  # and their effort
    possible: dict[frozenset[Fact], bool] = field(default_factory=dict)

    @property
    def work(self) -> int:
        return _WORK[self.effort] * (_STRICT_WORK if self.strict else 1)

    def hurried(self, effort: int) -> Case:
        """The same case, for questions that are not worth a long search."""
        return replace(self, effort=min(effort, self.effort))

    def ask(
        self,
        posed: Setting,
        claim: sp.Basic | None = None,
        extra: Iterable[sp.Basic] = (),
        limit: sp.Symbol | None = None,
    ) -> Verdict | None:
        """The verdict on the claim, or on another one among the same facts. None if it cannot even be posed."""
        posed = posed if claim is None else replace(posed, claim=claim)
        try:
            domain = posed.domain(extra)
            domain = replace(domain, constants=self.constants_of(posed.claim, domain))
        except InputError:
            return None
        question = posed.claim, domain, limit
        effort, known = self.answers.get(question, (0, None))
        if not effort or (known is not None and known.status == "unknown" and effort < self.effort):
            try:
                known = decide(
                    posed.claim,
                    domain,
                    timeout=self.timeout,
                    limit=limit,
                    free_atoms=True,
                    effort=self.effort,
                    work=self.work,
                )
            except RatesymError:
                known = None
            self.answers[question] = self.effort, known
        return known

    def constants_of(self, claim: sp.Basic, domain: Domain) -> tuple[sp.Symbol, ...] | None:
        """What the constant of a ≲ may depend on: those declared, or else the usual ones; and any that may change."""
        if not isinstance(claim, Comparison):
            return None
        usual = () if self.constants else default_constants(claim, domain)
        return tuple(s for s in domain.ranges if s in usual or identity(s) in self.constants | self.changing)

    def settle(self, claim: sp.Basic, facts: list[Fact], reach: Reach) -> tuple[Setting, Verdict] | None:
        """The verdict among the facts that bear on the claim. Where they contradict each other, the newer stand."""
        try:
            posed = setting(claim, facts, reach, self.near)
        except InputError:
            return None
        if reach is not Reach.ALL and posed.has_loose_atom:
            return None
        # Among facts that were not written for it, a long search seldom ends in a proof.
        is_long_shot = not self.strict and posed.ties
        asker = self.hurried(2 if posed.ties < 3 else 1) if is_long_shot else self
        verdict = asker.ask(posed)
        if verdict is None and not self.can_hold(posed.facts):
            involved = set(posed.facts)
            kept = consistent([fact for fact in facts if fact in involved], self.can_hold)
            return self.settle(claim, kept, reach) if len(kept) < len(involved) else None
        return None if verdict is None else (posed, verdict)

    def refutation(self, claim: sp.Basic, facts: list[Fact]) -> tuple[Setting, Verdict] | None:
        """A counterexample that meets all the facts. Those that were proved follow from the others."""
        found = self.settle(claim, [fact for fact in facts if fact.kind != "proved"], Reach.ALL)
        return found if found and found[1].status == "refuted" else None

    def can_hold(self, facts: list[Fact]) -> bool:
        """Whether a point is known to meet all the facts."""
        if (key := frozenset(facts)) not in self.possible:
            self.possible[key] = self.has_point(facts)
        return self.possible[key]

    def has_point(self, facts: list[Fact]) -> bool:
        everything = sp.Tuple(*(symbol for fact in facts for symbol in symbols_in(fact.relation)))
        try:
            domain = setting(everything, facts, Reach.INNER).domain()
            settle([_TRUISM], domain, Search(Budget(self.timeout, self.work)))
        except RatesymError, OutOfTime:
            return False
        return True
