"""Rules for sums and integrals: compare them with differences or a derivative, rewrite them, show that they converge.

One that stands in a goal is defined: its limits are in order, its body is defined between them, and it converges.
"""

from dataclasses import dataclass
from fractions import Fraction

import sympy as sp

from ratesym.algebra.atoms import ACCUMULATIONS, PI, Atom, Kind, Role, Variable
from ratesym.algebra.calculus import continuity, derivative, differentiability, is_smooth
from ratesym.algebra.facts import Fact, Relation, at_most, conditions, equal, nonzero, positive, within
from ratesym.algebra.functions import Accumulation, absolute, between, closed_between, gamma, index_between, is_integer
from ratesym.algebra.limits import CONTINUOUS, DISTANCE, Approach, density, near
from ratesym.algebra.ranges import Range
from ratesym.algebra.rewriting import Substitution, canonical, substitute
from ratesym.algebra.terms import ONE, ZERO, Term, exp, term, total
from ratesym.kernel.logic import rewritten
from ratesym.kernel.monotony import SignGuess
from ratesym.kernel.proof import Goal, Rejected, Rule, require

_ZETA = {2: Fraction(1, 6), 4: Fraction(1, 90)}


def _parts(goal: Goal, atom: Atom) -> Accumulation:
    require(atom.kind in ACCUMULATIONS, "that is no sum or integral")
    goal.defining(term(atom))  # rejects one that the goal does not have
    return Accumulation.of(atom)


def _is_convergence(goal: Goal, atom: Atom) -> bool:
    require(atom.kind is not Kind.CONVERGES or goal.claim == positive(term(atom)), "the claim is not its convergence")
    return atom.kind is Kind.CONVERGES


def _between(goal: Goal, low: Term, x: Variable, high: Term | None, strict: bool) -> Goal:
    """The goal, for every value of a new variable between two limits."""
    require(x not in goal.variables and x.role is Role.FREE and x is not DISTANCE, "the variable is not new")
    return goal.given(at_most(low, term(x), strict), *([] if high is None else [at_most(term(x), high, strict)]))


def _at(a: Term, x: Variable, value: Term) -> Term:
    return substitute(a, {x: value})


@dataclass(frozen=True)
class Telescope(Rule):
    """Σ g(t) ≥ F(high) - F(low - 1), if g(t) ≥ F(t) - F(t - 1); and ∫ g ≥ F(high) - F(low), if g ≥ F′.

    The sum or integral is Σ multiplier·atom over `parts`, which share their limits. The claim is that plus a rest; in
    an equation, each ≥ is =. F is `primitive`, a term in `x`. The `first` terms of a sum are taken as they are. With
    a `lag` θ, a sum compares g(t) with F′(t - θ) for all θ in (0, 1), which is enough by the mean value theorem. With
    `singular`, F need not be defined at the ends, where its limits are taken; at infinity they always are.

    A claim of convergence is shown by g = -|body|: the partial sums or integrals of |body| are then bounded.
    """

    parts: tuple[tuple[Term, Atom], ...]
    x: Variable
    primitive: Term
    guess: SignGuess
    first: int = 0
    lag: sp.Symbol | None = None
    singular: bool = False

    def premises(self, goal: Goal) -> list[Goal]:
        require(goal.claim.relation is not Relation.UNEQUAL, "the claim is a ≠")
        found, value = self.comparison(goal, Relation.AT_LEAST if goal.claim.is_inequality else Relation.EQUAL)
        if any(_is_convergence(goal, atom) for _, atom in self.parts):
            require(self.parts == ((ONE, goal.claim.term.atom),), "only its own body shows convergence")
            return found
        rest = goal.claim.term - total(multiplier * term(atom) for multiplier, atom in self.parts)
        return [*found, goal.asking(goal.claim.about(rest + value))]

    def comparison(self, goal: Goal, relation: Relation) -> tuple[list[Goal], Term]:
        """(premises, value): by the premises, the sum or integral less `value` stands in this relation to zero."""
        wholes = [_parts(goal, atom) for _, atom in self.parts]
        require(len({(w.low, w.high, w.discrete) for w in wholes}) == 1, "the limits differ")
        x, whole, multipliers = self.x, wholes[0], [multiplier for multiplier, _ in self.parts]
        require(type(self.first) is int and (self.first == 0 or (whole.discrete and self.first > 0)), "no such terms")

        def g(point: Term) -> Term:
            if self.parts[0][1].kind is Kind.CONVERGES:
                return -absolute(_at(whole.body, whole.index, point))
            return total(k * _at(w.body, w.index, point) for k, w in zip(multipliers, wholes, strict=True))

        start, high, smooth = whole.start + self.first, whole.high, self.lag is not None or not whole.discrete
        t = index_between(x.symbol, whole.low + self.first, high, whole.discrete, Role.FREE)
        lag = Variable(self.lag or sp.Dummy(), Range(0, 1))
        outside = {*goal.variables, *(y for k in multipliers for y in k.variables)}
        require(outside.isdisjoint([x, t, lag, DISTANCE]) and lag.symbol != x.symbol, "the variables clash")
        require(self.primitive.variables <= {x, *goal.variables}, "the primitive has a variable of its own")

        found, ends = self._increase(goal, start, high, smooth)
        each = _between(goal, whole.low + self.first, t, high, strict=not whole.discrete)
        if smooth:
            step = _at(derivative(self.primitive, x), x, term(t) - term(lag) if whole.discrete else term(t))
        else:
            step = _at(self.primitive, x, term(t)) - _at(self.primitive, x, term(t) - 1)
        found = [*goal.defining(*multipliers), *found, each.asking(Fact(g(term(t)) - step, relation))]
        return found, total(g(whole.low + k) for k in range(self.first)) + ends

    def _increase(self, goal: Goal, start: Term, high: Term | None, smooth: bool) -> tuple[list[Goal], Term]:
        """The premises that make F regular from `start` to `high`, and F(high) - F(start)."""
        x, primitive = self.x, self.primitive
        require(smooth or not self.singular, "differences need the ends")
        require(not smooth or (is_smooth(primitive, x) and not x.range.integer), "the primitive has no derivative")
        reach = x.range._replace(low_open=False, high_open=False) if self.singular else x.range
        needs = within(start, reach)
        if high is None:
            require(isinstance(reach.high, float), "the range of the variable ends")
        else:
            needs += [*within(high, reach), at_most(start, high, self.singular)]
        path = _between(goal, start, x, high, self.singular)
        found = goal.needing(needs) + path.defining(primitive)
        if smooth:
            found += path.needing(fact for fact in continuity(primitive, x) if fact not in conditions(primitive))
            found += _between(goal, start, x, high, True).needing(differentiability(primitive, x))
        approach = Approach(self.guess)
        lower, upper = (
            approach.limit(near(primitive, x, end, side)) if self.singular or end is None else _at(primitive, x, end)
            for end, side in ((start, 1), (high, -1))
        )
        return found + goal.needing(approach.needs), upper - lower


@dataclass(frozen=True)
class Converges(Rule):
    """The body is continuous between the limits; it is O(t^(-1-ε)) at infinity, and O(u^(-1+ε)) at a distance u from
    a finite end of an integral. An integrand that is continuous up to both ends, by `closed`, needs no such bound.
    """

    symbol: sp.Symbol
    guess: SignGuess
    closed: bool = False

    def premises(self, goal: Goal) -> list[Goal]:
        atom = goal.claim.term.atom
        require(atom is not None and _is_convergence(goal, atom), "the claim is not that something converges")
        whole = Accumulation.of(atom)  # type: ignore[arg-type]
        body, index, low, high = whole
        require(DISTANCE not in goal.variables, "the variables clash")
        found: list[Goal] = []
        ends: list[tuple[Term | None, int]] = [(None, -1)] * (high is None)
        if not whole.discrete:
            require(all(a.kind in CONTINUOUS for a in body.atoms if index in a.variables), "the body may jump")
            x = Variable(self.symbol, closed_between(low, high) if self.closed else between(low, high, False))
            path = _between(goal, low, x, high, strict=not self.closed)
            found += path.needing(continuity(_at(body, index, term(x)), x))
            if not self.closed:
                found += goal.needing([at_most(low, high, strict=True)] if high else [])
                ends += [(end, side) for end, side in ((low, 1), (high, -1)) if end]
        approach = Approach(self.guess)
        for end, side in ends:
            approach.decays(density(body, index, end, side))
        return found + goal.needing(approach.needs)


def _over(whole: Accumulation, low: Term, high: Term | None, shift: Term = ZERO, scale: Term = ONE) -> Accumulation:
    """The body at shift + scale·t, for t between other limits."""
    index = index_between(whole.index.symbol, low, high, whole.discrete)
    return Accumulation(_at(whole.body, whole.index, shift + scale * term(index)), index, low, high)


def _in_place(goal: Goal, atom: Atom, *pieces: tuple[Term, Accumulation]) -> list[Goal]:
    """The goal with Σ multiplier·piece for the atom; or, if it claims convergence, that of each piece."""
    if _is_convergence(goal, atom):
        return goal.needing(positive(piece.converges) for _, piece in pieces)
    return [rewritten(goal, Substitution({atom: total(k * piece.value for k, piece in pieces)}))]


def _free_of_indices(*terms: Term) -> None:
    require(all(x.role is not Role.INDEX for a in terms for x in a.variables), "an index would be captured")


@dataclass(frozen=True)
class Split(Rule):
    """A sum or an integral is its part up to `middle` plus its part beyond."""

    atom: Atom
    middle: Term

    def premises(self, goal: Goal) -> list[Goal]:
        whole, middle = _parts(goal, self.atom), self.middle
        require(is_integer(middle) or not whole.discrete, "the point is not an integer")
        _free_of_indices(middle, term(self.atom))
        order = [at_most(whole.start, middle), *([at_most(middle, whole.high)] if whole.high else [])]
        pieces = _over(whole, whole.low, middle), _over(whole, middle + int(whole.discrete), whole.high)
        found = goal.defining(middle) + goal.needing(order)
        return found + _in_place(goal, self.atom, *((ONE, piece) for piece in pieces))


@dataclass(frozen=True)
class Reindex(Rule):
    """Write shift + scale·t for the index t, and take `factor` out of the body. A sum's scale is 1 or -1."""

    atom: Atom
    shift: Term = ZERO
    scale: Term = ONE
    factor: Term = ONE

    @property
    def direction(self) -> int:
        return -1 if self.scale.sign < 0 else 1

    def piece(self) -> Accumulation:
        """The atom is factor·|scale| times this."""
        whole, shift, scale = Accumulation.of(self.atom), self.shift, self.scale
        require(not whole.discrete or (is_integer(shift) and scale.number in (1, -1)), "the integers do not match")
        _free_of_indices(shift, scale, self.factor, term(self.atom))
        low, high = [end and (end - shift) / scale for end in (whole.low, whole.high)][:: self.direction]
        if low is None:
            raise Rejected("the lower limit would be infinite")
        moved = _over(whole, low, high, shift, scale)
        return moved._replace(body=canonical(moved.body) / self.factor)

    def premises(self, goal: Goal) -> list[Goal]:
        _parts(goal, self.atom)
        size = self.scale * self.direction
        found = goal.defining(self.shift, self.scale, self.factor) + goal.needing(
            [positive(size), nonzero(self.factor)]
        )
        return found + _in_place(goal, self.atom, (self.factor * size, self.piece()))


@dataclass(frozen=True)
class KnownValue(Rule):
    """Σ t⁻² = π²/6 and Σ t⁻⁴ = π⁴/90 from 1 to infinity, and less up to any point; and Euler's integral,
    ∫ tᵖ·exp(-c·tᵏ) = Γ(s)/(k·cˢ) from 0 to infinity, with s = (p + 1)/k, and less over any part of that.

    The body is `factor` times one of these. The claim is `instance`.
    """

    atom: Atom
    factor: Term
    p: Term
    c: Term = ONE
    k: Term = ONE

    def instance(self) -> tuple[list[Fact], Fact]:
        whole, p, c, k = Accumulation.of(self.atom), self.p, self.c, self.k
        t, s = term(whole.index), (p + 1) / k
        if whole.discrete:
            require(-p in map(term, _ZETA), "that sum is not in the table")
            body, value, needs = t**p, term(PI) ** -p * _ZETA[int(-p.items[0][1])], []
        else:
            body, value, needs = t**p * exp(-c * t**k), _gamma(s) / k / c**s, [positive(c), positive(k), positive(s)]
        require(whole.index.range.positive and whole.body is self.factor * body, "the body is not of that form")
        if whole.start is ZERO and whole.high is None:
            return needs, equal(self.factor * value, term(self.atom))
        terms_missing = whole.discrete and (whole.high is not None or whole.start.sign == 2)
        return [*needs, positive(self.factor)], at_most(term(self.atom), self.factor * value, strict=terms_missing)

    def premises(self, goal: Goal) -> list[Goal]:
        require(self.atom.kind in (Kind.SUM, Kind.INTEGRAL), "that is no sum or integral")
        constants = self.factor, self.p, self.c, self.k
        _free_of_indices(*constants)
        hypotheses, conclusion = self.instance()
        require(goal.claim == conclusion, "the claim is not what the table gives")
        return goal.defining(*constants, term(self.atom)) + goal.needing(hypotheses)


def _gamma(s: Term) -> Term:
    """Γ(s), with Γ(1/2) = √π and the values that follow from it."""
    if isinstance(s.number, Fraction) and s.number.denominator == 2 and 0 < s.number < 20:
        return term(PI) ** s if s.number < 1 else (s - 1) * _gamma(s - 1)
    return gamma(s)
