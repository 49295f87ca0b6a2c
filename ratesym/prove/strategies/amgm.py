"""Weighted AM-GM as a certificate: write a term's exponents as an average of those of the other side's terms."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from operator import mul

from ratesym.algebra.atoms import EULER, Atom, Exponent, Kind, Monomial, Role, in_order
from ratesym.algebra.facts import Fact, Relation, nonnegative, powers_in, variables_of
from ratesym.algebra.rewriting import grouped, mentions
from ratesym.algebra.terms import ONE, ZERO, Term, as_exponent, cancel, product, term, total
from ratesym.kernel.arithmetic import Combine
from ratesym.kernel.proof import Goal
from ratesym.prove.moves import Move, Note
lazy from ratesym.prove.search import Search

_MOST_SUBSETS = 40
_MOST_TERMS = 5


def average_weights(target: Monomial, others: Sequence[Monomial], of_sum_one: bool = True) -> list[Term] | None:
    """The weights under which the exponents of `others` average to those of `target`, if they are unique."""
    rows: list[list[Exponent]] = [[1] * (len(others) + 1)] if of_sum_one else []
    for atom in in_order(atom for monomial in (target, *others) for atom, _ in monomial.factors):
        exponents = [monomial.exponent(atom) for monomial in (*others, target)]
        if atom.variables:
            rows.append(exponents)
        elif Term in map(type, exponents):
            # In e^(x+y) or 2^(x+y), x and y are directions of their own.
            sums = [dict(term(exponent).items) for exponent in exponents]
            for part in dict.fromkeys(m for items in sums for m in items if m.variables):
                rows.append([items.get(part, 0) for items in sums])
    for column in range(len(others)):
        pivots = [place for place in range(column, len(rows)) if rows[place][column] != 0]
        if not pivots:
            return None
        pivot = min(pivots, key=lambda place: isinstance(rows[place][column], Term))
        rows[column], rows[pivot] = rows[pivot], rows[column]
        if (lead := rows[column][column]) != 1:
            inverse = Fraction(1, lead) if isinstance(lead, int) else 1 / lead
            rows[column] = [as_exponent(inverse * entry) for entry in rows[column]]
        for place, row in enumerate(rows):
            if place != column and row[column] != 0:
                rows[place] = [as_exponent(a - b * row[column]) for a, b in zip(row, rows[column], strict=True)]
    weights = [term(row[-1]) for row in rows]
    return weights[: len(others)] if all(rest is ZERO for rest in weights[len(others) :]) else None


def _views(goal: Goal) -> Iterator[Callable[[Atom, Exponent], bool]]:
    """Ways to tell the factors whose exponents must average out from those that count as coefficients."""
    exponents = [term(exponent) for atom, exponent in powers_in(goal.claim.term) if atom.variables]
    parameters = frozenset().union(*(exponent.variables for exponent in exponents))
    scales = [x for x in variables_of([goal.claim]) if x not in parameters and x.role is Role.FREE]

    def holds(chosen: Sequence[Atom]) -> Callable[[Atom, Exponent], bool]:
        return lambda atom, exponent: any(mentions(atom if atom.variables else exponent, x) for x in chosen)

    yield holds(scales)
    if len(scales) > 1:
        yield from (holds([x]) for x in scales)


def conjugate_exponents(goal: Goal, search: Search) -> Iterator[Move]:
    """AM-GM with weights that add up to 1 only by an assumption, such as 1/p + 1/q = 1."""
    exponents = [exponent.variables for _, exponent in powers_in(goal.claim.term) if isinstance(exponent, Term)]
    equations = [fact.term.variables for fact in goal.facts if fact.relation is Relation.EQUAL]
    if any(variables <= frozenset().union(*exponents) for variables in equations):
        yield from (move._replace(cost=0) for move in weighted_means(goal, search, of_sum_one=False))


def one_debt(goal: Goal, search: Search) -> Iterator[Move]:
    """A single negative product, which all the other terms pay for together."""
    debt, *funds = sorted(goal.claim.term.summands, key=lambda part: part.sign)
    if debt.sign < 0 and 2 <= len(funds) <= _MOST_TERMS and funds[0].sign > 0:
        weights = average_weights(debt.items[0][0], [fund.items[0][0] for fund in funds])
        if weights and all(weight.sign == 2 for weight in weights):
            yield from (move._replace(cost=0) for move in _certificates(goal, search, -debt, funds, weights, 1))


def weighted_means(goal: Goal, search: Search, of_sum_one: bool = True) -> Iterator[Move]:
    if not goal.claim.is_inequality or len(goal.claim.term.items) < 3:
        return
    sign, seen = search.sign(goal), set()
    for view in _views(goal):
        groups = grouped(goal.claim.term, view)
        if len(groups) < 3:
            continue
        parts = {monomial: term(monomial) * coefficient for monomial, coefficient in groups.items()}
        funds = [m for m in groups if sign(groups[m]) > 0 and term(m).sign > 0]
        debts = [m for m in groups if m not in funds]
        for debt in debts[:2]:
            if sign(parts[debt]) >= 0:
                continue
            # A term can take part only if the debt has each of its atoms, or another term can cancel that atom.
            useful = [m for m in funds if all(_can_balance(*factor, debt, funds) for factor in m.factors)]
            subsets = (s for size in range(2, _MOST_TERMS + 1) for s in combinations(useful, size))
            for subset in islice(subsets, _MOST_SUBSETS):
                weights = average_weights(debt, subset, of_sum_one)
                if weights is None or ZERO in weights or any(sign(weight) <= 0 for weight in weights):
                    continue
                for move in _certificates(goal, search, -parts[debt], [parts[m] for m in subset], weights, len(debts)):
                    if move.rule not in seen:
                        seen.add(move.rule)
                        yield move


def _can_balance(atom: Atom, exponent: Exponent, debt: Monomial, funds: list[Monomial]) -> bool:
    if atom is EULER or atom.kind is Kind.PRIME or debt.exponent(atom) != 0:
        return True
    return any(m.exponent(atom) != 0 and (term(m.exponent(atom)) * exponent).sign <= 0 for m in funds)


def amgm_lemma(search: Search, parts: list[Term], weights: list[Term]) -> tuple[Fact, Term]:
    """The instance of AM-GM whose large side is the sum of the parts; and its small side."""
    if len(parts) == 2 and any(weight.number is None for weight in weights):
        note = Note("Young's inequality with exponents {} and {}", tuple(cancel(1 / weight) for weight in weights))
    elif len(set(weights)) == 1:
        note = Note("AM-GM")
    else:
        note = Note(f"AM-GM with weights {', '.join(['{}'] * len(weights))}", tuple(weights))
    values = [cancel(part / weight) for part, weight in zip(parts, weights, strict=True)]
    lemma = search.lemma("amgm", *(a for pair in zip(weights, values, strict=True) for a in pair), note=note)
    return lemma, total(map(mul, weights, values, strict=True)) - lemma.term


def _certificates(
    goal: Goal, search: Search, debt: Term, funds: list[Term], weights: list[Term], debts: int
) -> Iterator[Move]:
    """Pay with all the funds in full; or with just enough of one of them; or with an equal share of each."""
    # Where it is enough, the plain mean of the funds keeps the weights out of the constant, and lets them be zero.
    plans = [funds]
    if any(weight.number is None for weight in weights):
        plans.insert(0, [part * weight for part, weight in zip(funds, weights, strict=True)])
    if debts > 1 and all(part.sign == 2 or len(part.items) > 1 for part in funds):
        for place, weight in enumerate(weights):
            others = [
                (part / w) ** w for other, (part, w) in enumerate(zip(funds, weights, strict=True)) if other != place
            ]
            plans.append([*funds[:place], weight * (debt / product(others)) ** (1 / weight), *funds[place + 1 :]])
        plans += [[part / count for part in funds] for count in dict.fromkeys([debts, 2])]
    for plan in plans:
        lemma, mean = amgm_lemma(search, plan, weights)
        paid = nonnegative(total(plan) - debt)
        left = goal.asking(goal.claim.about(goal.claim.term - paid.term))
        if not (search.plausible(goal.asking(nonnegative(mean - debt))) and search.plausible(left)):
            continue
        if lemma == paid or debts == 1:
            yield Move(Combine(((ONE, lemma),)), Note("adding these") if lemma != goal.claim else None)
        else:
            search.hint(paid, Move(Combine(((ONE, lemma),)), Note("adding these")))
            yield Move(Combine(((ONE, paid),)), Note("adding these"), cost=0 if plan is funds else 1)
