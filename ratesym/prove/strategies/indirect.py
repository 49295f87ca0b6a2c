"""Argue about a fact that cannot be solved: by a tangent, by its largest term, or by contradiction."""

from collections.abc import Iterator
from functools import reduce

from ratesym.algebra.atoms import UNIT, Atom, Kind, Monomial, Variable
from ratesym.algebra.facts import FALSE, Fact, Relation, powers_in, variables_of
from ratesym.algebra.rewriting import grouped_by, mentions
from ratesym.algebra.terms import ONE, ZERO, Term, term
from ratesym.kernel.arithmetic import Combine, Logs, Operation, Restate, operate
from ratesym.kernel.logic import Contrapose, Cut, Forget, Pigeonhole
from ratesym.kernel.proof import Goal
from ratesym.prove.isolate import isolate
from ratesym.prove.moves import Move, Note
from ratesym.prove.strategies.worst_cases import trend
lazy from ratesym.prove.search import Search


def _self_bounds(goal: Goal, search: Search) -> Iterator[tuple[Fact, Variable]]:
    """Facts that hold x both bare and in a log or an exponent, where the claim is monotone in x."""
    for fact in goal.facts if goal.claim.is_inequality else ():
        for x in variables_of([fact]) if fact.is_inequality else ():
            if x in goal.claim.term.variables and _is_tangled(fact.term, x) and trend(goal, search, x):
                yield fact, x


def _is_tangled(a: Term, x: Variable) -> bool:
    log = Atom(Kind.LOG, term(x))
    return _is_bare(a, x) and any(atom is log or mentions(exponent, x) for atom, exponent in powers_in(a))


def _is_bare(a: Term, x: Variable) -> bool:
    atoms = (atom for monomial, _ in a.items for atom, _ in monomial.factors)
    return any(atom is x or (atom.kind is Kind.BASE and _is_bare(atom.args[0], x)) for atom in atoms)


def absorbed_logs(goal: Goal, search: Search) -> Iterator[Move]:
    """From a fact that weighs a power of x against log x, to one in which x occurs once."""
    for fact, x in _self_bounds(goal, search):
        for operations in _ways_to_a_plain_log(fact, x, goal, search):
            plain = fact.about(reduce(lambda a, operation: operate(a, operation)[0], operations, fact.term))
            if bound := _by_a_tangent(plain, x, goal, search):
                others = tuple(other for other in goal.facts if other != fact)
                absorb = Move(Cut((bound,)), then=Move(Forget((*others, bound))))
                yield Move(Restate(operations, fact), cost=0, then=absorb)
                break


def monotone_facts(goal: Goal, search: Search) -> Iterator[Move]:
    """If such a fact is monotone in x and no step solves it, it need only fail at the bound claimed for x."""
    for fact, x in _self_bounds(goal, search):
        solved = (trend(goal, search, y) and isolate(fact.term, y, search.sign(goal)) for y in variables_of([fact]))
        if trend(goal.asking(fact), search, x) and not any(solved):
            yield Move(Contrapose(fact), Note("otherwise {} would fail", (fact,)), cost=0)


def _ways_to_a_plain_log(fact: Fact, x: Variable, goal: Goal, search: Search) -> Iterator[tuple[Operation, ...]]:
    log, (left, right) = Atom(Kind.LOG, term(x)), fact.term.sides
    if mentions(fact.term, log):
        yield ()
        if found := isolate(fact.term, log, search.sign(goal)):
            yield found.operations
    elif len(left.items) == len(right.items) == 1:
        yield (Logs(left),)


def _by_a_tangent(fact: Fact, x: Variable, goal: Goal, search: Search) -> Fact | None:
    """What a·xᵖ ≤ b·log x + c gives, by the tangent that takes up half the left side."""
    groups, sign = grouped_by(fact.term, x), search.sign(goal)
    groups.pop(UNIT, None)
    b = groups.pop(Monomial(((Atom(Kind.LOG, term(x)), 1),)), None)
    if b is None or len(groups) != 1:
        return None
    ((power, minus_a),) = groups.items()
    p = term(power.exponent(x))
    if len(power.factors) != 1 or p is ZERO or not sign(b / p) > 0 > sign(minus_a):
        return None
    tangent = search.lemma("log_tangent", term(power), -2 * b / p / minus_a)
    add = Move(Combine(((ONE, fact), (b / p, tangent)), fact.strict), Note("by this and {}", (fact,)), cost=0)
    return search.hint(fact.about(fact.term + b / p * tangent.term), add)


def largest_term(goal: Goal, search: Search) -> Iterator[Move]:
    """If x is at most a sum of k terms, it is at most k times one of them."""
    for fact in goal.facts:
        left, right = fact.term.sides
        count = len(right.items)
        if fact.is_inequality and len(left.items) == 1 < count and not left.variables.isdisjoint(right.variables):
            parts = tuple(summand - left / count for summand in right.summands)
            yield Move(Pigeonhole(fact, parts), Note("by the cases of the largest term in {}", (fact,)), cost=0)


def contrapose(goal: Goal, search: Search) -> Iterator[Move]:
    """For a fact such as x ≤ Ψ(x), which no step solves: were x too large, it would fail."""
    if goal.claim.is_inequality and goal.claim != FALSE:
        for fact in goal.facts:
            shared = [x for x in variables_of([fact]) if x in goal.claim.term.variables]
            if fact.is_inequality and any(len(grouped_by(fact.term, x).keys() - {UNIT}) > 1 for x in shared):
                yield Move(Contrapose(fact), Note("otherwise {} would fail", (fact,)))


def contradiction(goal: Goal, search: Search) -> Iterator[Move]:
    """A case that no sample falls in may be empty."""
    if goal.claim == FALSE:
        for fact in reversed(goal.facts):
            yield Move(Contrapose(fact), Note("against {}", (fact,)))
    elif not (search.has_points(goal.facts) or any(f.relation is Relation.EQUAL for f in goal.facts)):
        yield Move(Cut((FALSE,)), Note("this case cannot occur"), cost=0)
