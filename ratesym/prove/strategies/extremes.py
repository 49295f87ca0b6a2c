"""Take a max, a min or an absolute value apart."""

from collections.abc import Iterator
from itertools import chain, islice, product

from ratesym.algebra.atoms import Atom, Kind, Monomial
from ratesym.algebra.facts import nonnegative
from ratesym.algebra.terms import ZERO, Term, divided, term, total
from ratesym.kernel.arithmetic import Combine
from ratesym.kernel.logic import Branch, helpful_extremes, is_evident, options, wins
from ratesym.kernel.monotony import Replace
from ratesym.kernel.proof import Goal
from ratesym.prove.moves import FROM_ABOVE, Move, Note, routine
from ratesym.prove.strategies.adding import adding_up
from ratesym.prove.strategies.amgm import average_weights
from ratesym.prove.strategies.worst_cases import trend
lazy from ratesym.prove.search import Search

_MOST_COMPARED = 3
_MOST_MATCHINGS = 4
_SIDES = {Kind.MAX: 1, Kind.MIN: -1}


def _by_cases(atom: Atom) -> Note:
    return Note("by the cases of {}", (term(atom),))


def _helpful(a: Term) -> Iterator[tuple[Atom, Term]]:
    """Each max that the term adds a positive multiple of, and each min that it subtracts one of; with its factor."""
    for monomial, coefficient in a.items:
        for atom, exponent in monomial.factors:
            if atom.kind in _SIDES and exponent == 1:
                others = Monomial(tuple(factor for factor in monomial.factors if factor[0] is not atom))
                factor = Term(((others, coefficient),))
                if factor.sign == 2 * _SIDES[atom.kind]:
                    yield atom, factor


def geometric_mean(goal: Goal, search: Search) -> Iterator[Move]:
    """A product against a max or a min, of whose options it is a geometric mean."""
    for atom, factor in _helpful(goal.claim.term) if len(goal.claim.term.items) == 2 else ():
        if all(len(option.items) == 1 and option.sign > 0 for option in atom.args):
            mean = (term(atom) - divided(goal.claim.term, factor)).items
            weights = average_weights(mean[0][0], [a.items[0][0] for a in atom.args]) if len(mean) == 1 else None
            if weights and all(weight.sign > 0 for weight in weights) and ZERO not in weights:
                name = "max_above_mean" if atom.kind is Kind.MAX else "min_below_mean"
                lemma = search.lemma(name, *chain.from_iterable(zip(weights, atom.args, strict=True)))
                note = None if lemma == goal.claim else FROM_ABOVE
                yield Move(Combine(((factor * _SIDES[atom.kind], lemma),)), note, cost=0)


def matching_options(goal: Goal, search: Search) -> Iterator[Move]:
    """Compare each multiple of a max or a min with an option that the rest of the claim has a like multiple of."""
    a, choices = goal.claim.term, []
    present = {monomial for monomial, _ in a.items}
    for atom, factor in _helpful(a):
        side = _SIDES[atom.kind]
        fitting = (option for option in atom.args if any(m in present for m, _ in (factor * option).items))
        choices.append([(factor * side, nonnegative((term(atom) - option) * side)) for option in fitting])
    for parts in islice(product(*choices), _MOST_MATCHINGS) if choices else ():
        if (a - total(factor * fact.term for factor, fact in parts)).sign > 0:
            yield Move(Combine(parts), adding_up([fact for _, fact in parts]), cost=0)


def known_options(goal: Goal, search: Search) -> Iterator[Move]:
    """What is known to be below each entry of a min is below the min, and likewise above a max."""
    a = goal.claim.term
    for atom, _ in helpful_extremes(-a) if goal.facts else ():
        (weight,) = (coefficient for monomial, coefficient in a.items if monomial.factors == ((atom, 1),))
        cases = (goal.claim.about(a + (option - term(atom)) * weight) for option in options(atom))
        if all(is_evident(goal.asking(case)) for case in cases):
            yield Move(Branch(atom, bare=True), _by_cases(atom), cost=0)


def every_option(goal: Goal, search: Search) -> Iterator[Move]:
    """A max on the small side is below a bound just where all its options are, and likewise a min on the large side."""
    atoms = [atom for atom, _ in _helpful(-goal.claim.term)] if goal.claim.is_inequality and not goal.facts else []
    if 0 < len(atoms) <= _MOST_COMPARED:
        yield Move(Branch(atoms[0], bare=True), _by_cases(atoms[0]), cost=0)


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
