"""AM-GM for several negative terms at once, or with more positive ones than its weights can be read from.

At the point where the claim is tightest, the weights of a sharp AM-GM are the sizes of its terms. So find that point in
floats, and share out the sizes there by exact linear programming.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction

from ratesym.algebra.atoms import Atom, Kind, in_order
from ratesym.algebra.facts import nonnegative
from ratesym.algebra.ranges import Rational
from ratesym.algebra.terms import ONE, Term, atom_sign, term, total
from ratesym.kernel.arithmetic import Combine
from ratesym.kernel.proof import Goal
from ratesym.prove.linear import nonnegative_solution
from ratesym.prove.moves import Move, Note
from ratesym.prove.numbers import as_float, log_of
from ratesym.prove.strategies.amgm import amgm_lemma
lazy from ratesym.prove.balance import tightest_sizes
lazy from ratesym.prove.search import Search

type Powers = dict[Atom, Rational]
_LEAST_TERMS, _MOST_TERMS, _MOST_PAIRS = 5, 24, 80
_DENOMINATOR = 240


def shared_means(goal: Goal, search: Search) -> Iterator[Move]:
    if payments := search.remembered(_payments, goal):
        parts = []
        for debt, plan, weights in payments:
            lemma, paid = amgm_lemma(search, plan, weights), nonnegative(total(plan) - debt)
            if paid != lemma:
                search.hint(paid, Move(Combine(((ONE, lemma),)), Note("adding these")))
            parts.append((ONE, paid))
        yield Move(Combine(tuple(parts)), None if paid == goal.claim else Note("adding these"), cost=0)


def _payments(goal: Goal, search: Search) -> list[tuple[Term, list[Term], list[Term]]]:
    """Each negative term, with the shares of the positive ones that pay for it, and their weights."""
    left, right = goal.claim.term.sides
    debts, funds = left.summands, right.summands
    is_modest = _LEAST_TERMS <= len(debts) + len(funds) <= _MOST_TERMS and 0 < len(debts) * len(funds) <= _MOST_PAIRS
    if not (goal.claim.is_inequality and is_modest and all(map(_is_plain, debts + funds))):
        return []
    search.look_closely()
    owed, held = list(map(_powers, debts)), list(map(_powers, funds))
    atoms = in_order(atom for powers in owed + held for atom in powers)
    rows = [[_log_of_number(a), *(as_float(_powers(a).get(x, 0)) for x in atoms)] for a in debts + funds]
    needs, sizes = tightest_sizes(rows[: len(debts)], rows[len(debts) :])
    room = sum(sizes)
    # With no room to spare the weights are round, if any are. With some, rounding the sizes does no harm.
    for scale in (room, math.sqrt(room)) if 1 - 1e-9 < room < math.inf else ():
        if spent := _transport(owed, _rounded(needs), held, _rounded([size / scale for size in sizes])):
            return [_payment(place, debt, funds, spent) for place, debt in enumerate(debts)]
    return []


def _is_plain(a: Term) -> bool:
    """Whether the factors are positive, and can be taken for unrelated, which a sum and its summands cannot."""
    return all(atom_sign(x) == 2 and x.kind is not Kind.BASE and type(k) is not Term for x, k in a.items[0][0].factors)


def _powers(a: Term) -> Powers:
    return {atom: k for atom, k in a.items[0][0].factors if atom.kind is not Kind.PRIME and not isinstance(k, Term)}


def _log_of_number(a: Term) -> float:
    ((monomial, coefficient),) = a.items
    roots = [(atom, k) for atom, k in monomial.factors if atom.kind is Kind.PRIME and not isinstance(k, Term)]
    return log_of(coefficient) + sum(as_float(k) * log_of(atom.args[0].items[0][1]) for atom, k in roots)


def _rounded(sizes: Sequence[float]) -> list[Fraction]:
    return [Fraction(size).limit_denominator(_DENOMINATOR) for size in sizes]


def _transport(
    owed: list[Powers], needs: list[Fraction], held: list[Powers], sizes: list[Fraction]
) -> dict[tuple[int, int], Fraction]:
    """How much of each fund goes to each debt, such that the exponents average to those of the debt."""
    pairs = [(i, j) for i in range(len(owed)) for j in range(len(held))]
    vectors: list[dict[Hashable, Rational]] = []
    for i, j in pairs:
        vectors.append({(i, x): held[j].get(x, 0) - owed[i].get(x, 0) for x in owed[i] | held[j]})
        vectors[-1] |= {("debt", i): 1, ("fund", j): 1}
    vectors += [{("fund", j): 1} for j in range(len(held))]
    amounts = ("debt", needs), ("fund", sizes)
    target: dict[Hashable, Rational] = {(side, at): size for side, row in amounts for at, size in enumerate(row)}
    found = nonnegative_solution(vectors, target) if all(needs) else None
    return {pair: found[place] for place, pair in enumerate(pairs) if place in found} if found else {}


def _payment(
    place: int, debt: Term, funds: list[Term], spent: dict[tuple[int, int], Fraction]
) -> tuple[Term, list[Term], list[Term]]:
    mine = {j: amount for (i, j), amount in spent.items() if i == place}
    used = {j: sum(amount for (_, other), amount in spent.items() if other == j) for j in mine}
    plan = [funds[j] * (amount / used[j]) for j, amount in mine.items()]
    return debt, plan, [term(amount / sum(mine.values())) for amount in mine.values()]
