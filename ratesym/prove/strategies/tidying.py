"""Moves that lose nothing: identities, equations, narrower ranges, and the cases of 0ᵖ."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from ratesym.algebra.atoms import Variable
from ratesym.algebra.facts import Fact, Relation, equal, nonnegative, positive, powers_in, variables_of
from ratesym.algebra.functions import is_integer
from ratesym.algebra.intervals import negate
from ratesym.algebra.ranges import Range
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.terms import ZERO, Term, Undefined, atom_sign, cancel, primitive, term
from ratesym.errors import LimitError
from ratesym.kernel.arithmetic import Divide, Restate, Simplify, Substitute
from ratesym.kernel.logic import Apart, BothWays, Cases, Cut, Forget, Identity
from ratesym.kernel.proof import Goal
from ratesym.prove.groups import connected
from ratesym.prove.isolate import isolate
from ratesym.prove.moves import Move, Note, routine
lazy from ratesym.prove.search import Search

_GRAIN = 1024
_MOST_SOLUTIONS = 4


def identity(goal: Goal, search: Search) -> Iterator[Move]:
    if search.panel(goal.claim.term, ()).is_zero(goal.claim.term):
        yield Move(Identity(), Note("the two sides are equal, by algebra"), cost=0)


def unrelated_facts(goal: Goal, search: Search) -> Iterator[Move]:
    """Drop the facts that no chain of shared variables ties to the claim, unless they seem to contradict each other."""
    if not goal.facts or not goal.claim.term.variables:
        return
    tied = next(connected([fact.term.variables for fact in (goal.claim, *goal.facts)]))
    apart = [fact for place, fact in enumerate(goal.facts, 1) if place not in tied]
    inequalities = tuple(fact for fact in apart if fact.relation is not Relation.EQUAL)
    if apart and search.has_points(inequalities):
        yield routine(Forget(tuple(goal.facts[place - 1] for place in tied[1:])))


def equations(goal: Goal, search: Search) -> Iterator[Move]:
    """Solve an assumed equation for a variable, and put the solution in."""
    sign = search.sign(Goal(goal.claim, tuple(fact for fact in goal.facts if fact.relation is not Relation.EQUAL)))
    # The equation itself may fix a sign that the other facts leave open.
    guesses = [sign, lambda a: sign(a) or 1, lambda a: sign(a) or -1]
    for fact in goal.facts:
        if fact.relation is Relation.EQUAL:
            atoms = [atom for atom in fact.term.atoms if isinstance(atom, Variable)]
            found = dict.fromkeys((x, s) for guess in guesses for x in atoms if (s := isolate(fact.term, x, guess)))
            for x, solved in sorted(found, key=lambda solution: len(solution[1].operations))[:_MOST_SOLUTIONS]:
                put = Move(Substitute(x, solved.bound), Note("with {} for {}", (solved.bound, term(x))))
                yield Move(Restate(solved.operations, fact), cost=0, sure=not solved.operations, then=put)
            if found:
                return


def negative_variables(goal: Goal, search: Search) -> Iterator[Move]:
    """Powers and logs are simpler in -x."""
    for x in variables_of([goal.claim]):
        if x.range.high <= 0 and any(atom.args and x in atom.variables for atom in goal.claim.term.atoms):
            u = search.fresh(goal, negate(x.range), -term(x))
            yield routine(Substitute(x, -term(u), u, -term(x)))


def _narrowed(x: Variable, bound: Term, side: int, strict: bool) -> Range:
    span = bound.span
    end = span.low if side > 0 else span.high
    if bound.number is None:
        if isinstance(end, float):
            return x.range
        end, strict = Fraction(end * side * _GRAIN // 1, side * _GRAIN), False
    return x.range & (Range(low=end, low_open=strict) if side > 0 else Range(high=end, high_open=strict))


def narrower_ranges(goal: Goal, search: Search) -> Iterator[Move]:
    """Move a fact about one variable into its range, and divide any other by a factor of known sign."""
    for fact in goal.facts:
        common = primitive(fact.term)[0] if len(fact.term.items) > 1 else ZERO
        if common.number is None and abs(common.sign) == 2:
            yield routine(Restate((Divide(common * (common.sign // 2)),), fact))
        if len(fact.term.variables) != 1 or not fact.is_inequality:
            continue
        (x,) = fact.term.variables
        found = isolate(fact.term, x, search.sign(Goal(fact)))
        if found is None or (span := _narrowed(x, found.bound, found.side, fact.strict)) == x.range or span.empty:
            continue
        if span.low == span.high:
            narrow = Substitute(x, term(Fraction(span.low)))
        else:
            narrower = Variable(x.symbol, span, x.role)
            narrow = Substitute(x, term(narrower), narrower, term(x))
        move = Move(narrow)
        if x.range.integer:
            move = _whole_step(x, span, found.side, search, move)
        yield Move(
            Restate(found.operations, fact), cost=0, sure=span.low != span.high and not found.operations[1:], then=move
        )


def _whole_step(x: Variable, span: Range, side: int, search: Search, then: Move) -> Move:
    """An integer beyond one integer has reached the next."""
    end = Fraction(span.low if side > 0 else span.high)
    return Move(Cut((search.lemma("integer_gap", (term(x) - end) * side + 1),)), then=then)


def relations(goal: Goal, search: Search) -> Iterator[Move]:
    """Reduce = and ≠ to inequalities, two opposite facts to an equation, and a strict one in integers to a gap of 1."""
    if goal.claim.relation is Relation.EQUAL:
        yield routine(BothWays(), Note("each side is at most the other"))
    if goal.claim.relation is Relation.UNEQUAL and (side := search.sign(goal)(goal.claim.term)):
        yield Move(Apart(side > 0), cost=0)
    for fact in goal.facts:
        is_pinched = fact.relation is Relation.AT_LEAST and nonnegative(-fact.term) in goal.facts
        if is_pinched and {equal(fact.term, 0), equal(0, fact.term)}.isdisjoint((goal.claim, *goal.facts)):
            yield Move(Cut((equal(fact.term, 0),)), cost=0)
        if fact.strict and is_integer(fact.term) and nonnegative(fact.term - 1) not in goal.facts:
            others = tuple(other for other in goal.facts if other != fact)
            gap = search.lemma("integer_gap", fact.term)
            yield routine(Cut((gap,)), then=Move(Forget((*others, gap))))


def cancellations(goal: Goal, search: Search) -> Iterator[Move]:
    """Over a common denominator, a variable may drop out."""
    if cancel(goal.claim.term).variables < goal.claim.term.variables:
        yield routine(Restate((Simplify(deep=False),)))


def closed_end(goal: Goal, needs: Iterable[Goal]) -> Move | None:
    """The split that sets apart a closed end of a range or a fact, at which a term that must be nonzero vanishes."""
    for need in needs:
        if need.facts == goal.facts and need.claim.relation in (Relation.ABOVE, Relation.UNEQUAL):
            for weak in (nonnegative(need.claim.term), nonnegative(-need.claim.term)):
                if weak in goal.facts and {positive(weak.term), nonnegative(-weak.term)}.isdisjoint(goal.facts):
                    return Move(Cases(positive(weak.term)), Note("by the two cases"))
            for x in variables_of([need.claim]):
                for end, is_open, side in (x.range.low, x.range.low_open, 1), (x.range.high, x.range.high_open, -1):
                    case = None if is_open else positive((term(x) - Fraction(end)) * side)
                    if case and x in goal.variables and case not in goal.facts and case.negation() not in goal.facts:
                        with suppress(Undefined, LimitError):
                            if substitute(need.claim.term, {x: term(Fraction(end))}) is ZERO:
                                return Move(Cases(case), Note("by the two cases"))
    return None


def zero_bases(goal: Goal, search: Search) -> Iterator[Move]:
    """Settle apart the case in which the base of a symbolic power is zero, so that logs can be taken in the other."""
    for atom, exponent in powers_in(goal.claim.term):
        if not isinstance(exponent, Term) or atom_sign(atom) == 2:
            continue
        base = exponent if term(atom) is ZERO else term(atom)
        case: Fact = positive(base)
        if case.negation() in goal.facts:
            if base is not exponent:
                yield Move(Substitute(atom, ZERO), Note("with {} equal to 0", (base,)), cost=0)
        elif not search.prove(goal.asking(case), [search.round._replace(depth=1, work=8)]):
            yield routine(Cases(case), Note("by the two cases"))
