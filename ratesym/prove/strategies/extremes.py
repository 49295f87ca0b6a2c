"""Take a max, a min or an absolute value apart."""

from collections.abc import Iterator

from ratesym.algebra.atoms import Atom, Kind
from ratesym.algebra.terms import term
from ratesym.kernel.logic import Branch, helpful_extremes, is_evident, options, wins
from ratesym.kernel.monotony import Replace
from ratesym.kernel.proof import Goal
from ratesym.prove.moves import Move, Note, routine
from ratesym.prove.strategies.worst_cases import trend
lazy from ratesym.prove.search import Search

_MOST_COMPARED = 3


def _by_cases(atom: Atom) -> Note:
    return Note("by the cases of {}", (term(atom),))


def known_options(goal: Goal, search: Search) -> Iterator[Move]:
    """What is known to be below each entry of a min is below the min, and likewise above a max."""
    a = goal.claim.term
    for atom, _ in helpful_extremes(-a) if goal.facts else ():
        (weight,) = (coefficient for monomial, coefficient in a.items if monomial.factors == ((atom, 1),))
        cases = (goal.claim.about(a + (option - term(atom)) * weight) for option in options(atom))
        if all(is_evident(goal.asking(case)) for case in cases):
            yield Move(Branch(atom, bare=True), _by_cases(atom), cost=0)


def cases(goal: Goal, search: Search) -> Iterator[Move]:
    """By its one winner, by one option that is enough, or by cases."""
    for fact in (goal.claim, *goal.facts):
        found = [a for a in fact.term.atoms if a.kind in (Kind.MAX, Kind.MIN, Kind.ABS)]
        if not found:
            continue
        # The one that ties the most variables together goes first, as the rest may then fall apart.
        atom = max((a for a in found if set(found).isdisjoint(term(a).atoms[:-1])), key=lambda a: len(a.variables))
        # Positive if the claim gains by the choice, as with a max on the large side.
        gain = trend(goal, search, atom) * (-1 if atom.kind is Kind.MIN else 1) if fact is goal.claim else 0
        if gain < 0 and len(atom.args) > _MOST_COMPARED:
            yield Move(Branch(atom, bare=True), _by_cases(atom), cost=0)
        if search.has_points(goal.facts):
            for option in options(atom):
                if all(search.plausible(goal.asking(needed)) for needed in wins(atom, option)):
                    yield Move(Branch(atom, option), Note("{} is {} here", (term(atom), option)), cost=0)
            for option in options(atom) if gain > 0 else ():
                yield Move(Replace(atom, option, search.sign(goal)), Note("comparing with {}", (option,)), cost=0)
        yield routine(Branch(atom), _by_cases(atom))
