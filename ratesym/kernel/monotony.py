"""Rules that move one quantity: to a bound on it, by the form of the claim; or to an anchor, by a derivative."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf

from ratesym.algebra.atoms import UNIT, Atom, Exponent, Kind, Monomial, Variable
from ratesym.algebra.calculus import continuity, derivative, differentiability, is_smooth
from ratesym.algebra.facts import Fact, Relation, at_most, conditions, nonnegative, positive, within
from ratesym.algebra.intervals import GAMMA_RISES_FROM
from ratesym.algebra.ranges import Range
from ratesym.algebra.rewriting import Substitution, grouped_by, mentions, part_with, substitute
from ratesym.algebra.terms import ZERO, Term, from_factors, term, total
from ratesym.kernel.proof import Goal, Rule, require

SignGuess = Callable[[Term], int]


class Trend:
    """Which way a term moves when `target` goes from one of two values to the other, read off the term's form.

    `guess` supplies the signs that this rests on, and `needs` collects each of them as a fact to be proved.
    """

    def __init__(self, target: Atom, other: Term, guess: SignGuess, strict: bool = False) -> None:
        self.target, self.guess, self.strict = target, guess, strict
        self.moved = Substitution({target: other})
        self.needs: list[Fact] = []

    def of(self, a: Term) -> int:
        """+1 if the term rises with the target, and -1 if it falls."""
        groups = grouped_by(part_with(a, self.target), self.target).items()
        return _same(self._sign(k) * self._of_monomial(monomial) for monomial, k in groups if monomial is not UNIT)

    def _sign(self, a: Term) -> int:
        """The sign of a term at both values of the target."""
        sign = -1 if (a.sign or self.guess(a)) < 0 else 1
        relation = Relation.ABOVE if self.strict else Relation.AT_LEAST
        self.needs += [Fact(a * sign, relation), Fact(self.moved(a) * sign, relation)]
        return sign

    def _of_monomial(self, monomial: Monomial) -> int:
        if len(monomial.factors) == 1 and monomial.factors[0][1] == 1:
            return self._of_atom(monomial.factors[0][0])
        sign, sizes = 1, []
        for atom, exponent in monomial.factors:
            if mentions(exponent, self.target):
                require(not mentions(atom, self.target), "both a base and its exponent move")
                self.needs.append(positive(term(atom)))
                sizes.append(self._sign(term(atom) - 1) * self.of(term(exponent)))
            else:
                side = self._sign(term(atom))
                require(side > 0 or type(exponent) is int, "the base is negative")
                sign *= side if type(exponent) is int and exponent % 2 else 1
                sizes.append(side * self._sign(term(exponent)) * self._of_atom(atom))
        return sign * _same(sizes)

    def _of_atom(self, atom: Atom) -> int:
        if atom is self.target:
            return 1
        if atom.kind is Kind.ABS:
            return self._sign(atom.args[0]) * self.of(atom.args[0])
        if atom.kind is Kind.BASE or atom.kind is Kind.LOG:
            return self.of(atom.args[0])
        if atom.kind is Kind.GAMMA:
            require(self._sign(atom.args[0] - GAMMA_RISES_FROM) > 0, "Γ may be falling")
            return self.of(atom.args[0])
        require(atom.kind in (Kind.MAX, Kind.MIN, Kind.FLOOR, Kind.CEILING) and not self.strict, "it may be flat")
        return _same(self.of(arg) for arg in atom.args if mentions(arg, self.target))


def _same(directions: Iterable[int]) -> int:
    others = iter(directions)
    first = next(others, 0)
    require(first and all(other == first for other in others), "the parts do not all move one way")
    return first


@dataclass(frozen=True)
class Replace(Rule):
    """Put a bound in place of an atom in which the claim is monotone: a lower bound if it rises, else an upper one.

    With `strict`, both the bound and the monotony are strict, so that equality is enough in what is left.
    """

    atom: Atom
    bound: Term
    guess: SignGuess
    strict: bool = False

    def premises(self, goal: Goal) -> list[Goal]:
        require(goal.claim.is_inequality, "the claim is no inequality")
        # As a term, such an atom is what stands inside it, so its sign would not be checked at the bound.
        require(self.atom.kind not in (Kind.BASE, Kind.PRIME), "the base of a power cannot be replaced")
        trend = Trend(self.atom, self.bound, self.guess, self.strict)
        gap = (term(self.atom) - self.bound) * trend.of(goal.claim.term)
        still_defined = [fact.about(trend.moved(fact.term)) for fact in conditions(goal.claim.term)]
        left = trend.moved(goal.claim.term)
        return [
            *goal.defining(self.bound),
            *goal.needing([*still_defined, *trend.needs]),
            goal.asking(positive(gap) if self.strict else nonnegative(gap)),
            goal.asking(nonnegative(left) if self.strict else goal.claim.about(left)),
        ]


def _is_log_of(atom: Atom, exponent: Exponent, x: Variable) -> bool:
    """Whether the factor is (a + b·log x)^k, with a, b and k free of x."""
    log = Atom(Kind.LOG, term(x))
    linear = atom.kind is Kind.BASE and set(grouped_by(atom.args[0], x)) <= {UNIT, Monomial(((log, 1),))}
    return x in atom.variables and (atom is log or linear) and not mentions(exponent, x)


def near_zero(a: Term, x: Variable) -> list[Term]:
    """The summands, with each xᵖ·logᵏx rid of its log. If each is continuous at 0, their sum there is a's limit."""
    parts = []
    for monomial, coefficient in a.items:
        p = term(monomial.exponent(x))
        vanishes = p.sign == 2 and x not in p.variables
        parts.append(from_factors([f for f in monomial.factors if not (vanishes and _is_log_of(*f, x))], coefficient))
    return parts


@dataclass(frozen=True)
class Anchor(Rule):
    """The claim holds at x = `anchor`, and its slack grows as x moves away, by the sign of the derivative.

    `side` is +1 if x is never below the anchor, -1 if it is never above, and otherwise 0. `span` is an interval that
    holds both. With `strict`, x is off the anchor and the derivative is not zero, so equality is enough at the anchor.
    """

    x: Variable
    anchor: Term
    side: int
    span: Range
    strict: bool = False

    def premises(self, goal: Goal) -> list[Goal]:
        x, anchor, (low, high) = self.x, self.anchor, self.span[:2]
        closed = Variable(x.symbol, Range(low, high, low == -inf, high == inf))
        require(low < high and low <= x.range.low and x.range.high <= high, "the span does not hold the range")
        inner = Variable(x.symbol, Range(low, high))
        others = {*goal.variables, *anchor.variables} - {x}
        require(x not in anchor.variables and others.isdisjoint([closed, inner]), "the variables clash")
        require(goal.claim.is_inequality and is_smooth(goal.claim.term, x), "the claim has no derivative")
        require(self.side in (-1, 1) or (self.side == 0 and not self.strict), "the side is unclear")

        def at(value: Term, facts: list[Fact]) -> list[Fact]:
            substitution = Substitution({closed: value})
            return [fact.about(substitution(fact.term)) for fact in facts]

        slack = substitute(goal.claim.term, {x: term(closed)})
        ends = near_zero(slack, closed) if anchor is ZERO and low == 0 else [slack]
        needs = within(anchor, closed.range) + at(anchor, [fact for end in ends for fact in continuity(end, closed)])
        needs += at(term(x), continuity(slack, closed))
        if self.side:
            needs.append(at_most(anchor * self.side, term(x) * self.side, self.strict))
        found = goal.defining(anchor) + goal.needing(needs)

        apart = Goal(goal.claim, tuple(fact for fact in goal.facts if x not in fact.term.variables))
        smooth = at(term(inner), continuity(slack, closed) + differentiability(slack, closed))
        slope = substitute(derivative(slack, closed), {closed: term(inner)})
        for side in [self.side] if self.side else [1, -1]:
            path = apart.given(positive((term(inner) - anchor) * side))
            found += [*path.needing(smooth), path.asking((positive if self.strict else nonnegative)(slope * side))]
        (value,) = at(anchor, [(nonnegative if self.strict else goal.claim.about)(total(ends))])
        return [*found, goal.asking(value)]
