"""A derivation written forwards, a line at a time: the kernel checks it, and a reader sees the same lines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import sympy as sp

from ratesym.algebra.atoms import Atom
from ratesym.algebra.express import express, express_fact
from ratesym.algebra.facts import Fact, at_most
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.steps import Phrase, Step
from ratesym.algebra.terms import Term, term
from ratesym.kernel.arithmetic import Combine, Substitute
from ratesym.kernel.lemmas import LEMMAS, Lemma
from ratesym.kernel.logic import Branch, Cut, Evident, Forget, Identity, is_evident
from ratesym.kernel.proof import Goal, Proof, Rejected, Rule, reduce
from ratesym.kernel.theorem import Statement, Theorem
from ratesym.prove.moves import Note
from ratesym.prove.search import MODERATE, QUICK, ROUNDS, Search

_THOROUGH = ROUNDS[:3]


class Line(NamedTuple):
    """left ≤ right, by `rule`, or by the search if there is none. A line without a reason is checked but not shown.

    `cases` prove the last premises of the rule.
    """

    left: Term
    right: Term
    rule: Rule | None = None
    reason: Note | None = None
    strict: bool = False
    cases: tuple[Case, ...] = ()

    @property
    def fact(self) -> Fact:
        return at_most(self.left, self.right, self.strict)


Lines = tuple[Line, ...]


class Case(NamedTuple):
    """The lines that hold where the facts of `heading` do."""

    heading: tuple[Fact, ...]
    lines: Lines


def facing(a: Term, bound: Term, side: int) -> tuple[Term, Term]:
    """The two sides of a ≤ bound for side +1, and of bound ≤ a for side -1."""
    return (a, bound) if side > 0 else (bound, a)


def by_lemma(name: str, args: Sequence[Term], left: Term, reason: Note | None = None) -> Line:
    """An instance of the kernel's lemma, whose left side is `left`."""
    rule = Lemma(name, tuple(args))
    conclusion = rule.instance[1]
    return Line(left, left + conclusion.term, rule, reason or Note(LEMMAS[name].title), conclusion.strict)


def by_adding(left: Term, right: Term, parts: Sequence[tuple[Term, Fact]], reason: Note | None = None) -> Line:
    """A line that follows from multiples of facts. It is strict if the first of them is."""
    strict = parts[0][1].strict
    return Line(left, right, Combine(tuple(parts), strict), reason, strict)


class Checker:
    """Takes lines through the kernel. The search proves their side conditions, from as few facts as it can."""

    def __init__(self, search: Search, unknown: str) -> None:
        self.search, self.unknown = search, unknown
        self.derived: set[Fact] = set()

    def prove(self, goal: Goal, lines: Lines, premises: Sequence[Fact] = ()) -> Proof | None:
        """A proof of the goal by way of the lines. Side conditions do without the `premises` if they can."""
        self.derived.update(premises)
        try:
            return self._argue(goal, lines)
        except Rejected:
            return None

    def certify(self, statement: Statement, lines: Lines, premises: Sequence[Fact] = ()) -> Theorem | None:
        """The statement as a theorem, by way of the lines."""
        proof = self.prove(statement.goal, lines, premises)
        definedness = [self.prove(goal, ()) for _, goal in statement.conditions] if proof else []
        if proof is None or None in definedness:
            return None
        return statement.conclude([shown for shown in definedness if shown], proof)

    def _argue(self, goal: Goal, lines: Lines) -> Proof:
        if not lines:
            return self._side(goal)
        waiting = [(line.fact, line) for line in reversed(lines)]
        self.derived.update(fact for fact, _ in waiting if fact not in goal.facts)
        reduction = reduce(goal, Cut(tuple(fact for fact, _ in reversed(waiting))))
        proofs = []
        for premise in reduction.premises:
            scripted = waiting and premise.claim == waiting[-1][0]
            proofs.append(self._line(premise, waiting.pop()[1]) if scripted else self._side(premise))
        return reduction.conclude(proofs)

    def _line(self, goal: Goal, line: Line) -> Proof:
        self.search.budget.seconds_left()
        if line.rule is None or goal.claim.evident or goal.claim in goal.facts:
            return self._side(goal)
        if isinstance(line.rule, Branch) and not line.cases and is_evident(goal):
            return self._side(goal)
        try:
            reduction = reduce(goal, line.rule)
        except Rejected:
            return self._side(goal)
        sides = len(reduction.premises) - len(line.cases)
        proofs = [self._side(premise) for premise in reduction.premises[:sides]]
        for premise, case in zip(reduction.premises[sides:], line.cases, strict=True):
            proofs.append(self._argue(premise, case.lines))
        return reduction.conclude(proofs)

    def _side(self, goal: Goal) -> Proof:
        for rule in Evident(), Identity():
            with suppress(Rejected):
                return reduce(goal, rule).conclude([])
        given = tuple(fact for fact in goal.facts if fact not in self.derived)
        fixed = given if self._varies(goal.claim) else tuple(fact for fact in given if not self._varies(fact))
        most = MODERATE if self._varies(goal.claim) else _THOROUGH
        for facts, rounds in (fixed, most), (given, QUICK), (goal.facts, MODERATE):
            reduction = reduce(goal, Forget(facts))
            if proof := self.search.prove(reduction.premises[0], rounds):
                return reduction.conclude([proof])
        raise Rejected(f"no proof of {goal.claim}")

    def _varies(self, fact: Fact) -> bool:
        return any(variable.symbol.name == self.unknown for variable in fact.term.variables)


def steps_of(lines: Lines, show: Callable[[Term], sp.Expr]) -> Iterator[Step]:
    """The lines that have a reason, for a reader."""
    for line, heading in _flattened(lines, (), {}):
        if line.reason is not None:
            claim = (sp.Lt if line.strict else sp.Le)(show(line.left), show(line.right), evaluate=False)
            yield Step(claim, phrase(line.reason, show), case=tuple(map(express_fact, heading)))


def _flattened(
    lines: Lines, heading: tuple[Fact, ...], meanings: Mapping[Atom, Term]
) -> Iterator[tuple[Line, tuple[Fact, ...]]]:
    """Each line after those of its cases, with the facts of its own case. A new unknown gives way to its meaning."""

    def meant(part: Any) -> Any:
        if isinstance(part, Fact):
            return part.about(meant(part.term))
        return substitute(part, meanings) if isinstance(part, Term) else tuple(map(meant, part))

    for line in lines:
        rule, inner = line.rule, meanings
        if isinstance(rule, Substitute) and rule.new and rule.meaning and rule.meaning is not term(rule.old):
            inner = {**meanings, rule.new: meant(rule.meaning)}
        elif isinstance(rule, Substitute) and rule.new and rule.old in meanings:
            inner = {**meanings, rule.new: meanings[rule.old]}
        for case in line.cases:
            yield from _flattened(case.lines, (*heading, *meant(case.heading)), inner)
        reason = line.reason and line.reason._replace(parts=meant(line.reason.parts))
        yield line._replace(left=meant(line.left), right=meant(line.right), reason=reason), heading


def phrase(note: Note, show: Callable[[Term], sp.Expr] = express) -> Phrase:
    return Phrase(note.text, tuple(_shown(part, show) for part in note.parts))


def _shown(part: Term | Fact | tuple[Term, Term], show: Callable[[Term], sp.Expr]) -> sp.Basic:
    if isinstance(part, Fact):
        return express_fact(part)
    return show(part) if isinstance(part, Term) else sp.Eq(*map(show, part), evaluate=False)
