"""Moves for the commonest inequalities, which their form alone suggests. They come before any sampling."""

from collections.abc import Iterator

from ratesym.algebra.atoms import Kind
from ratesym.algebra.facts import powers_in
from ratesym.algebra.terms import Term
from ratesym.kernel.proof import Goal
from ratesym.kernel.theorem import LARGE
from ratesym.prove.moves import Move
from ratesym.prove.strategies.amgm import one_debt
from ratesym.prove.strategies.extremes import geometric_mean, matching_options
from ratesym.prove.strategies.squares import sum_of_squares
from ratesym.prove.strategies.tangents import one_lemma
lazy from ratesym.prove.search import Search


def openings(goal: Goal, search: Search) -> Iterator[Move]:
    """With no facts: an option or a mean for a max or a min, AM-GM or squares for plain powers, or else one lemma."""
    a = goal.claim.term
    if goal.facts or not goal.claim.is_inequality or LARGE in a.variables:
        return
    curved = {(atom, k) for atom, k in powers_in(a) if type(k) is Term or atom.kind not in (Kind.VARIABLE, Kind.PRIME)}
    if any(atom.kind in (Kind.MAX, Kind.MIN) for atom, _ in curved):
        yield from matching_options(goal, search)
        yield from geometric_mean(goal, search)
    elif len(a.items) > 2 and not curved:
        yield from one_debt(goal, search)
        yield from sum_of_squares(goal, search)
    elif len(a.items) > 2 and len(curved) == 1:
        yield from one_lemma(goal, search, *curved.pop())
