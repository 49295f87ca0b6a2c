"""Whatever its arguments, a rule never takes a false goal to premises that are all true.

Each trial draws a point, a goal that fails there, and a rule. If the kernel accepts the step, a premise must fail too.
mpmath is the judge. Set RATESYM_TEST_SEEDS for a longer run.
"""

import inspect
import os
import random
from dataclasses import replace
from fractions import Fraction
from math import inf

import mpmath as mp
import pytest
import sympy as sp

from ratesym.algebra.atoms import EULER, Kind, Variable
from ratesym.algebra.facts import Fact, Relation
from ratesym.algebra.functions import (
    Accumulation,
    absolute,
    ceiling,
    floor,
    gamma,
    index_between,
    log,
    maximum,
    minimum,
)
from ratesym.algebra.ranges import NONNEGATIVE, POSITIVE, REAL, Range
from ratesym.algebra.terms import ONE, ZERO, Undefined, exp, term
from ratesym.errors import LimitError
from ratesym.kernel import accumulation, arithmetic, logic
from ratesym.kernel.boxes import Boxes
from ratesym.kernel.budget import Budget
from ratesym.kernel.lemmas import LEMMAS, Lemma
from ratesym.kernel.monotony import Anchor, Replace
from ratesym.kernel.polynomial import Polynomial
from ratesym.kernel.proof import Goal, Rejected, reduce

SEEDS, TRIALS = int(os.environ.get("RATESYM_TEST_SEEDS", "1")), 150
RANGES = [POSITIVE, NONNEGATIVE, REAL, Range(-inf, 0, True, False), Range(0, 1, False, False), Range(0, integer=True)]
VARIABLES = [Variable(sp.Symbol(name), span) for name, span in zip("pzsmkn", RANGES, strict=True)]
NUMBERS = [Fraction(text) for text in ("0", "0", "1", "1", "-1", "2", "1/2", "-1/2", "3", "-2", "1/3", "7/4")]
EXPONENTS = [Fraction(text) for text in ("2", "3", "-1", "-1", "-2", "1/2", "-1/2", "3/2", "2/3")]
DIGITS, TINY, HUGE = 90, 1e-50, 1e15
FUNCTIONS = {
    Kind.PRIME: lambda x: x,
    Kind.BASE: lambda x: x,
    Kind.E: lambda: +mp.e,
    Kind.PI: lambda: +mp.pi,
    Kind.LOG: lambda x: mp.log(above_zero(x)),
    Kind.GAMMA: lambda x: mp.gamma(above_zero(x)),
    Kind.ABS: abs,
    Kind.MAX: max,
    Kind.MIN: min,
    Kind.FLOOR: mp.floor,
    Kind.CEILING: mp.ceil,
}


class OutOfScale(Exception):
    """A value is too large or too small to be told from a tie."""


def above_zero(x):
    if x <= 0:
        raise Undefined
    return x


def value(a, point):
    """The value of a term, with rounding errors next to a whole number taken off."""
    result = mp.mpf(0)
    for monomial, coefficient in a.items:
        part = mp.mpmathify(coefficient)
        for atom, exponent in monomial.factors:
            base, power = value_of_atom(atom, point), value(term(exponent), point)
            if (base < 0 and type(exponent) is not int) or (base == 0 and power < 0):
                raise Undefined
            part *= base**power
        if part and not 1 / HUGE < abs(part) < HUGE:
            raise OutOfScale
        result += part
    return mp.nint(result) if abs(result - mp.nint(result)) < TINY else result


def value_of_atom(atom, point):
    if atom in point:
        return point[atom]
    if atom.kind is not Kind.SUM:
        return FUNCTIONS[atom.kind](*(value(arg, point) for arg in atom.args))
    body, index, low, high = Accumulation.of(atom)
    first, last = int(value(low, point)), int(value(high, point))
    if last < first - 1:
        raise Undefined
    return mp.fsum(value(body, {**point, index: mp.mpf(k)}) for k in range(first, last + 1))


def truth(fact, point):
    """True, False, or None where the fact is undefined."""
    try:
        sign = int(mp.sign(value(fact.term, point)))
    except Undefined:
        return None
    return {">=": sign >= 0, ">": sign > 0, "=": sign == 0, "!=": sign != 0}[fact.relation.value]


def fails(goal, point):
    return truth(goal.claim, point) is False and all(truth(fact, point) for fact in goal.facts)


class Trial(random.Random):
    """A point, a goal that fails there, and arguments for rules, many of them taken from the goal."""

    def draw(self, smooth):
        self.variables, self.smooth = self.sample(VARIABLES, 2), smooth
        self.exact = {x: self.choice([v for v in NUMBERS if x.range.holds(v)]) for x in self.variables}
        self.point = {x: mp.mpmathify(v) for x, v in self.exact.items()}
        self.goal = Goal(self.fact(False), tuple(self.fact(True) for _ in range(self.randrange(3))))

    def term(self, depth=2):
        if depth == 0 or self.random() < 0.2:
            return term(self.choice([*self.variables * 3, *self.sample(NUMBERS, 3)]))
        a, b = self.term(depth - 1), self.term(depth - 1)
        ways = [a.__add__, a.__sub__, a.__mul__, a.__truediv__, a.__pow__, lambda _: a ** self.choice(EXPONENTS)] * 2
        ways += [lambda _: log(a), lambda _: exp(a), lambda _: a * log(a)]
        if not self.smooth:
            ways += [lambda _: absolute(a), lambda b: self.choice([maximum, minimum])(a, b)]
            ways += [lambda _: self.choice([floor, ceiling, gamma])(a)]
        return self.choice(ways)(b)

    def fact(self, wanted, a=None):
        """A fact with this truth value at the point, often by a tie or by a small margin."""
        a = self.term(self.choice([1, 2, 2, 3])) if a is None else a
        if self.random() < 0.6:
            a -= Fraction(int(mp.nint(4 * value(a, self.point))), 4)
        fact = Fact(a * self.choice([1, -1]), self.choice([*Relation, *[Relation.AT_LEAST, Relation.ABOVE] * 2]))
        return fact if truth(fact, self.point) is wanted else fact.negation()

    def any_fact(self):
        return self.choice([*self.goal.facts, self.fact(True), self.fact(self.coin())])

    def atom(self):
        return self.choice([*self.goal.claim.term.atoms, *self.variables, EULER])

    def part(self):
        a = self.choice([self.goal.claim, *self.goal.facts]).term
        return self.choice([*a.sides, *a.summands, term(self.atom()), self.term(1), self.term(0)])

    def term_in(self, x):
        others, self.variables = self.variables, [x, x, self.variables[0]]
        found, self.variables = self.term(), others
        return found

    def sum(self):
        """Make the goal one about a sum up to the integer variable, and give that sum."""
        n = VARIABLES[-1]
        self.point[n] = self.exact[n] = self.randint(1, 3)
        low, high = term(self.randint(-1, 1)), term(n) - self.randrange(2)
        index = index_between(sp.Symbol("t"), low, high, True)
        whole = Accumulation(self.term_in(index), index, low, high).value
        self.goal = Goal(self.fact(False, whole), self.goal.facts)
        return whole.atom or n

    def guess(self, a):
        return -1 if truth(Fact(a), self.point) is False else 1

    def coin(self):
        return self.random() < 0.5

    def points(self, premise):
        """Where a premise is looked at: the point itself, with values along a path for any variable that is new."""
        new = [x for x in premise.variables if x not in self.point]
        if isinstance(self.rule, Anchor) and premise.facts != self.goal.facts:
            new = new or [self.rule.x]  # an open range is its own path
        grid = [Fraction(k, 24) for k in range(-100, 101)]
        return [{**self.point, x: mp.mpmathify(v)} for x in new for v in grid if x.range.holds(v)] or [self.point]


def restate(t):
    operations = [arithmetic.Scale, arithmetic.Divide, arithmetic.Logs, arithmetic.Exponentials]
    operations += [lambda a: arithmetic.Powers(a, t.term(0)), lambda _: arithmetic.Simplify(t.coin())]
    chosen = tuple(t.choice(operations)(t.part()) for _ in range(t.choice([1, 1, 2])))
    return arithmetic.Restate(chosen, t.choice([None, *t.goal.facts]))


def substitute(t):
    old, meaning = t.atom(), t.part()
    if t.coin():
        return arithmetic.Substitute(old, t.choice([meaning, term(t.exact.get(old, 0))]))
    new = Variable(sp.Symbol("u"), t.choice(RANGES))
    k, c = t.choice([1, *EXPONENTS]), t.term(0)
    written, meaning = t.choice(
        [(term(new) ** k, term(old) ** (ONE / k)), (term(new) + c, term(old) - c), (exp(term(new)), meaning)]
    )
    found = value(meaning, t.point)
    if new.range.holds(Fraction(str(found))):
        t.point[new] = found
    return arithmetic.Substitute(old, written, new, meaning)


def lemma(t):
    name = t.choice(list(LEMMAS))
    signature = inspect.getfullargspec(LEMMAS[name].state)
    count = len(signature.args) + (4 if signature.varargs else 0)
    args = [t.term(t.randrange(2)) for _ in range(count)]
    if name in ("amgm", "min_below_mean", "max_above_mean"):
        args[2] = 1 - args[0]
    rule = Lemma(name, tuple(args))
    t.goal = t.goal.asking(rule.instance[1])
    return rule


def pigeonhole(t):
    fact, part = t.any_fact(), t.part()
    return logic.Pigeonhole(fact, (part, fact.term - part))


def branch(t):
    atom = t.atom()
    return logic.Branch(atom, t.choice([None, *atom.args]))


def anchor(t):
    x = t.choice(t.variables)
    start = t.choice([ZERO, ZERO, ONE, term(t.choice(NUMBERS)), t.term(0)])
    return Anchor(x, start, t.choice([1, 1, -1, 0]), t.choice([x.range, x.range, REAL]), t.coin())


def telescope(t):
    atom, x = t.sum(), Variable(sp.Symbol("x"), t.choice([REAL, NONNEGATIVE, Range(integer=True)]))
    return accumulation.Telescope(((term(t.choice([1, -1])), atom),), x, t.term_in(x), t.guess, t.randrange(2))


RULES = {
    "Evident": lambda t: logic.Evident(),
    "Identity": lambda t: logic.Identity(),
    "Cut": lambda t: logic.Cut((t.any_fact(), Fact(t.term(), t.choice(list(Relation))))),
    "Forget": lambda t: logic.Forget((t.any_fact(),)),
    "Cases": lambda t: logic.Cases(Fact(t.term(), t.choice(list(Relation)))),
    "Pigeonhole": pigeonhole,
    "Contrapose": lambda t: logic.Contrapose(t.any_fact()),
    "BothWays": lambda t: logic.BothWays(),
    "Apart": lambda t: logic.Apart(t.coin()),
    "Branch": branch,
    "Bare branch": lambda t: replace(branch(t), bare=True),
    "Combine": lambda t: arithmetic.Combine(tuple((t.part(), t.any_fact()) for _ in range(t.randint(1, 2))), t.coin()),
    "Factors": lambda t: arithmetic.Factors(
        tuple(a for a in arithmetic.unsigned_factors(t.goal.claim.term) if t.coin())
    ),
    "Restate": restate,
    "Substitute": substitute,
    "Lemma": lemma,
    "Replace": lambda t: Replace(t.atom(), t.term(t.randrange(2)), t.guess, t.coin()),
    "Anchor": anchor,
    "Telescope": telescope,
    "Split": lambda t: accumulation.Split(t.sum(), t.term(0)),
    "Reindex": lambda t: accumulation.Reindex(t.sum(), t.term(0), term(t.choice([1, -1, 2])), t.term(1)),
    "Boxes": lambda t: Boxes(Budget(600), 20),
    "Polynomial": lambda t: Polynomial(Budget(600), 5000),
}


def is_broken(premise, points):
    if any(fails(premise, point) for point in points):
        return True
    # A path may cross a zero between two of its points.
    inside = [point for point in points if all(truth(fact, point) for fact in premise.facts)]
    signs = {truth(Fact(premise.claim.term), point) for point in inside}
    return premise.claim.relation is Relation.UNEQUAL and signs >= {True, False}


def is_unsound(name, trial):
    """Whether the trial shows a step from premises that hold to a goal that fails."""
    try:
        trial.draw(smooth=name == "Anchor" or trial.coin())
        trial.rule = RULES[name](trial)
        if not fails(trial.goal, trial.point):
            return False
        premises = reduce(trial.goal, trial.rule).premises
        return not any(is_broken(premise, trial.points(premise)) for premise in premises)
    except Rejected, Undefined, LimitError, OutOfScale:
        return False


@pytest.mark.parametrize("name", RULES)
def test_a_false_goal_has_a_false_premise(name):
    with mp.workdps(DIGITS):
        for seed in range(SEEDS * TRIALS):
            trial = Trial(f"{name} {seed}")
            assert not is_unsound(name, trial), (seed, trial.exact, trial.goal, trial.rule)


def test_the_trials_notice_a_rule_that_drops_its_side_conditions(monkeypatch):
    monkeypatch.setattr(Goal, "needing", lambda goal, claims: [])
    with mp.workdps(DIGITS):
        for name in ("Factors", "Restate", "Replace", "Lemma", "Anchor"):
            assert any(is_unsound(name, Trial(f"{name} {seed}")) for seed in range(10 * TRIALS)), name
