"""AM-GM for several negative terms at once, or with more positive ones than its weights can be read from.

At the point where the claim is tightest, the weights of a sharp AM-GM are the sizes of its terms. So find that point in
floats, and share out the sizes there by exact linear programming.
"""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

from ratesym.algebra.atoms import Atom, Kind, in_order
from ratesym.algebra.facts import nonnegative
from ratesym.algebra.ranges import Rational
from ratesym.algebra.terms import ONE, Term, atom_sign, term, total
from ratesym.kernel.arithmetic import Combine
from ratesym.kernel.proof import Goal
from ratesym.prove.linear import nonnegative_solution
from ratesym.prove.moves import FROM_ABOVE, Move, Note
from ratesym.prove.numbers import as_float, log_of
from ratesym.prove.strategies.amgm import amgm_lemma
lazy from ratesym.prove.balance import tightest_sizes
lazy from ratesym.prove.search import Search

type Powers = dict[Atom, Rational]
type Spending = dict[tuple[int, int], Fraction]  # by the places of a debt and of a fund
_LEAST_TERMS, _MOST_TERMS, _MOST_PAIRS = 5, 24, 80
_FEW_PAIRS = 12
_DENOMINATORS = (6, 24, 240)
_NOISE = 1e-7


class Payment(NamedTuple):
    """A negative term, with the shares of the positive ones that pay for it, and their weights."""

    debt: int
    shares: dict[int, Fraction]
    weights: list[Fraction]

    @property
    def is_round(self) -> bool:
        return all(number.denominator <= _DENOMINATORS[1] for number in (*self.shares.values(), *self.weights))


class Plan(NamedTuple):
    """A payment for each of the debts. `is_sharp` says that the two sides seem to touch."""

    debts: list[Term]
    funds: list[Term]
    payments: list[Payment]
    is_sharp: bool


def likely_means(goal: Goal, search: Search) -> Iterator[Move]:
    """Where the numbers come out round, or the claim is long. A short one often has a plainer proof."""
    if plan := search.remembered(_plan, goal):
        is_neat = (plan.is_sharp or len(plan.debts) > 1) and all(payment.is_round for payment in plan.payments)
        if is_neat or len(plan.debts) * len(plan.funds) > _FEW_PAIRS:
            yield _paying(goal, search, plan)


def any_means(goal: Goal, search: Search) -> Iterator[Move]:
    if plan := search.remembered(_plan, goal):
        yield _paying(goal, search, plan)


def _paying(goal: Goal, search: Search, plan: Plan) -> Move:
    parts = []
    for debt, shares, weights in plan.payments:
        spent = [plan.funds[place] * share for place, share in shares.items()]
        lemma, _ = amgm_lemma(search, spent, list(map(term, weights)))
        paid = nonnegative(total(spent) - plan.debts[debt])
        if paid != lemma:
            search.hint(paid, Move(Combine(((ONE, lemma),)), FROM_ABOVE))
        parts.append((ONE, paid))
    note = Note("adding these") if parts[1:] else FROM_ABOVE
    return Move(Combine(tuple(parts)), None if paid == goal.claim else note, cost=0)


def _plan(goal: Goal, search: Search) -> Plan | None:
    debts, funds = (side.summands for side in goal.claim.term.sides)
    is_modest = _LEAST_TERMS <= len(debts) + len(funds) <= _MOST_TERMS and 0 < len(debts) * len(funds) <= _MOST_PAIRS
    if not (goal.claim.is_inequality and is_modest and all(map(_is_plain, debts + funds))):
        return None
    search.look_closely()
    powers = list(map(_powers, debts + funds))
    atoms, count = in_order(atom for row in powers for atom in row), len(debts)
    numbers = map(_log_of_number, debts + funds)
    rows = [[log, *(as_float(row.get(x, 0)) for x in atoms)] for log, row in zip(numbers, powers, strict=True)]
    needs, sizes = tightest_sizes(rows[:count], rows[count:])
    for wanted, offered in _roundings(needs, sizes):
        spent = _transport(powers[:count], wanted, powers[count:], offered)
        payments = [_payment(place, spent) for place in range(count)] if spent else []
        if payments and all(_is_enough(payment, needs, sizes) for payment in payments):
            return Plan(debts, funds, payments, is_sharp=sum(sizes) < 1 + _NOISE)
    return None


def _is_plain(a: Term) -> bool:
    """Whether the factors are positive, and can be taken for unrelated, which a sum and its summands cannot."""
    return all(atom_sign(x) == 2 and x.kind is not Kind.BASE and type(k) is not Term for x, k in a.items[0][0].factors)


def _powers(a: Term) -> Powers:
    return {atom: k for atom, k in a.items[0][0].factors if atom.kind is not Kind.PRIME and not isinstance(k, Term)}


def _log_of_number(a: Term) -> float:
    ((monomial, coefficient),) = a.items
    roots = [(atom, k) for atom, k in monomial.factors if atom.kind is Kind.PRIME and not isinstance(k, Term)]
    return log_of(coefficient) + sum(as_float(k) * log_of(atom.args[0].items[0][1]) for atom, k in roots)


def _roundings(needs: list[float], sizes: list[float]) -> Iterator[tuple[list[Fraction], list[Fraction]]]:
    """The sizes as they are, if they are round. With room to spare, also rounded ever more finely."""

    def rounded(numbers: list[float], denominator: int) -> list[Fraction]:
        return [Fraction(number).limit_denominator(denominator) for number in numbers]

    if not 1 - _NOISE < (room := sum(sizes)) < math.inf:
        return
    measured = [*needs, *(size / room for size in sizes)]
    exact = rounded(measured, _DENOMINATORS[-1])
    if math.dist(measured, exact) < _NOISE:
        yield exact[: len(needs)], exact[len(needs) :]
    for denominator in _DENOMINATORS if room > 1 + _NOISE else ():
        yield rounded(needs, denominator), rounded([size / math.sqrt(room) for size in sizes], denominator)


def _transport(owed: list[Powers], needs: list[Fraction], held: list[Powers], sizes: list[Fraction]) -> Spending:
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


def _payment(debt: int, spent: Spending) -> Payment:
    """A fund that is used at all is used up."""
    mine = {j: amount for (i, j), amount in spent.items() if i == debt}
    shares = {j: amount / sum(used for (_, other), used in spent.items() if other == j) for j, amount in mine.items()}
    return Payment(debt, shares, [amount / sum(mine.values()) for amount in mine.values()])


def _is_enough(payment: Payment, needs: list[float], sizes: list[float]) -> bool:
    """Whether the geometric mean seems to reach the debt."""
    pairs = zip(payment.shares.items(), payment.weights, strict=True)
    mean = math.prod((share * sizes[j] / weight) ** float(weight) for (j, share), weight in pairs)
    return bool(mean > needs[payment.debt] * (1 - _NOISE))
