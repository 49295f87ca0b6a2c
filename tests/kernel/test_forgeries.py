"""The kernel rejects forged steps, or asks for a premise that is false."""

from fractions import Fraction
from math import inf

import pytest
import sympy as sp

from ratesym.algebra.atoms import Atom, Kind, Role, Variable
from ratesym.algebra.domain import Domain
from ratesym.algebra.facts import FALSE, at_most, equal, nonnegative, nonzero, positive
from ratesym.algebra.functions import absolute, floor, log, maximum
from ratesym.algebra.ranges import NONNEGATIVE, POSITIVE, REAL, Range
from ratesym.algebra.terms import ONE, ZERO, exp, term
from ratesym.kernel.arithmetic import Combine, Divide, Factors, Logs, Powers, Restate, Scale, Substitute
from ratesym.kernel.boxes import Boxes
from ratesym.kernel.budget import Budget
from ratesym.kernel.growth import Eventually, Large
from ratesym.kernel.lemmas import Lemma
from ratesym.kernel.logic import Apart, Branch, Cases, Contrapose, Cut, Evident, Identity, Pigeonhole
from ratesym.kernel.monotony import Anchor, Replace
from ratesym.kernel.polynomial import Polynomial
from ratesym.kernel.proof import Goal, Proof, Rejected, Rule, reduce
from ratesym.kernel.theorem import LARGE, Theorem, state
from ratesym.prove.moves import Move
from ratesym.prove.search import MODERATE, Search


def variable(name, span=POSITIVE, role=Role.FREE):
    return term(Variable(sp.Symbol(name), span, role))


x, y, s, z = variable("x"), variable("y"), variable("s", REAL), variable("z", NONNEGATIVE)
a, wide = variable("a", Range(0, 1)), variable("w", Range(0, 2))
C, fixed = term(LARGE), variable("k", role=Role.CONSTANT)
HALF = term(Fraction(1, 2))
YOUNG = Lemma("young", (y, x, a, term(Fraction(1, 16))))


def rising(_):
    return 1


class Credulous(Search):
    """A search that lets every premise through to the kernel, however false it looks."""

    def plausible(self, goal):
        return True


def accepted(claim, rule, *facts):
    return Credulous(Budget(60)).prove(Goal(claim, facts), [MODERATE[-1]._replace(work=25)], Move(rule)) is not None


def test_youngs_inequality_is_accepted_as_it_stands():
    rest = (1 - a) * (16 * a) ** (a / (1 - a)) * y ** (1 / (1 - a))
    assert accepted(at_most(y * x**a, x / 16 + rest), YOUNG)


def young_with(factor):
    return at_most(y * x**a, x / 16 + factor * (1 - a) * (16 * a) ** (a / (1 - a)) * y ** (1 / (1 - a)))


def lemma(name, *args):
    rule = Lemma(name, args)
    return rule.instance[1], rule


FORGERIES = {
    "a constant too small": (young_with(1 - Fraction(1, 10**12)), YOUNG),
    "a flipped sign": (nonnegative(-young_with(1).term), YOUNG),
    "a strict form of a sharp lemma": (positive(young_with(1).term), YOUNG),
    "an exponent outside its range": lemma("subadditive", wide, x, y),
    "weights that do not add up to 1": lemma("amgm", HALF, x, HALF / 2, y),
    "a negative value under a mean": lemma("amgm", HALF, s, HALF, s),
    "a lemma that is not in the table": (nonnegative(s), Lemma("anything", (s,))),
    "a real number taken for an integer": (at_most(1, x), Lemma("integer_gap", (x,))),
    "a missing hypothesis": (at_most(x, y), Combine(((ONE, at_most(x, y)),))),
    "a negative multiplier": (at_most(y, x), Combine(((-ONE, at_most(x, y)),)), at_most(x, y)),
    "a strict sum of weak facts": (at_most(x, y, True), Combine(((ONE, at_most(x, y)),), True), at_most(x, y)),
    "an equation from an inequality": (equal(y, x), Combine(((ONE, at_most(x, y)),)), at_most(x, y)),
    "a multiplier that is undefined": (nonnegative(-ONE), Combine(((1 / z, nonnegative(-z)),)), nonnegative(-z)),
    "not evident": (at_most(x, 1), Evident()),
    "zero taken for positive": (positive(z), Evident()),
    "no identity": (equal((x + y) ** HALF, x**HALF + y**HALF), Identity()),
    "a root of a square": (equal((s**2) ** HALF, s), Identity()),
    "an unproved cut": (FALSE, Cut((FALSE,))),
    "a case that is undefined": (positive(s**2), Cases(nonnegative(1 / s))),
    "contraposing what is no fact": (FALSE, Contrapose(FALSE)),
    "parts that do not add up": (at_most(x, 1), Pigeonhole(at_most(x, 2), (1 - x,)), at_most(x, 2)),
    "the wrong side of zero": (nonzero(s), Apart(True)),
    "a winner that may lose": (at_most(maximum(x, y), x), Branch(maximum(x, y).atom, x)),
    "a forgotten case of bars": (at_most(absolute(s), s), Branch(absolute(s).atom)),
    "a product with one negative factor": (
        nonnegative((x - 1) * y),
        Factors(((x - 1) ** -1).items[0][0].factors[0][:1]),
    ),
    "a square taken for positive": (positive((x - 1) ** 2), Factors()),
    "scaling by a signed number": (nonnegative(s), Restate((Scale(s),))),
    "scaling by zero": (at_most(x, 1), Restate((Scale(ZERO),))),
    "dividing by what may be zero": (positive(z), Restate((Divide(z),))),
    "the log of what may be zero": (at_most(z, 2 * z, True), Restate((Logs(z),))),
    "squaring a negative side": (at_most(x, -2 * x), Restate((Powers(x, term(2)),))),
    "a negative power of both sides": (at_most(2 * x, x), Restate((Powers(2 * x, -ONE),))),
    "restating what is no fact": (at_most(x, 1), Restate((), at_most(x, 1))),
    "a value that is not equal": (at_most(x, 1), Substitute(x.atom, ONE)),
    "a new variable with too narrow a range": (at_most(x, 1), Substitute(x.atom, a, a.atom, x)),
    "a new variable that is not new": (at_most(x, y), Substitute(x.atom, y, y.atom, x)),
    "a free variable made constant": (at_most(x, C), Substitute(x.atom, fixed, fixed.atom, x)),
    "a constant that depends on a free variable": (at_most(x, C), Large()),
    "a constant with the wrong sign": (at_most(C, fixed), Large()),
    "a constant that does not grow": (at_most(fixed, 1 / C), Large()),
    "a bound on the wrong side": (at_most(x**2, 1), Replace(x.atom, ONE, rising), at_most(1, x)),
    "a square taken for monotone": (at_most(1, s**2), Replace(s.atom, -ONE, rising), at_most(-1, s)),
    "a step across a pole": (at_most(1 / s, -1), Replace(s.atom, -ONE, rising), at_most(-1, s)),
    "a base moved across its pole": (at_most(1 / (x + y), 0), Replace(Atom(Kind.BASE, x + y), -ONE, rising)),
    "a maximum of nothing": (FALSE, Branch(maximum().atom)),
    "a floor taken for strictly rising": (positive(floor(x)), Replace(x.atom, ZERO, rising, strict=True)),
    "a maximum taken for a minimum": (at_most(x - 1, log(x)), Anchor(x.atom, ONE, 0, POSITIVE)),
    "an anchor on one side only": (at_most(1, x), Anchor(x.atom, ONE, 1, POSITIVE)),
    "a derivative across a pole": (at_most(1 / s, 1), Anchor(s.atom, ONE, 0, REAL), nonzero(s)),
    "an anchor at a pole": (nonnegative(log(x)), Anchor(x.atom, ZERO, 1, POSITIVE)),
    "a derivative across a jump": (at_most(x, floor(x)), Anchor(x.atom, ZERO, 1, POSITIVE)),
    "a span that misses the range": (at_most(1, x), Anchor(x.atom, ONE, 0, Range(1, inf))),
    "a false polynomial claim": (at_most(x**2 + y**2, 2 * x * y), Polynomial(Budget(600), 10**6)),
    "a root taken for negative": (at_most(x**HALF, 0), Polynomial(Budget(600), 10**6)),
    "a narrow window": (at_most(Fraction(1, 10**9), exp(a) - 2 * a + 2 * log(term(2)) - 2), Boxes(Budget(600), 300)),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_step_gives_no_proof(name):
    assert not accepted(*FORGERIES[name])


def evident_proof():
    return reduce(Goal(positive(x)), Evident()).conclude([])


def test_proofs_of_other_goals_do_not_count():
    reduction = reduce(Goal(at_most(x, 1)), Cut(()))
    for proofs in ([], [evident_proof()], [Goal(at_most(x, 1))]):
        with pytest.raises(Rejected):
            reduction.conclude(proofs)


def test_only_the_kernel_makes_proofs_and_rules():
    for sealed in (Proof, Theorem):
        with pytest.raises(TypeError):
            sealed(object(), goal=Goal(FALSE))
    for base in (Rule, Proof):
        with pytest.raises(TypeError):
            type("Forged", (base,), {"__module__": __name__})
    with pytest.raises(AttributeError):
        evident_proof().goal = Goal(FALSE)


def test_a_theorem_needs_its_sides_defined():
    t = sp.Symbol("t", real=True)
    ratio = sp.Mul(t, sp.Pow(t, -1, evaluate=False), evaluate=False)
    statement = state(sp.Le(ratio, 2, evaluate=False), Domain({t: REAL}))
    with pytest.raises(Rejected):
        statement.conclude([], reduce(statement.goal, Evident()).conclude([]))


def test_an_expansion_speaks_only_of_one_variable_that_is_large():
    n, other = variable("n"), variable("m")
    beyond, rule = at_most(term(LARGE), n), Eventually(n.atom)
    assert reduce(Goal(at_most(log(n) ** 9, n), (beyond,)), rule).premises == ()
    for goal in (
        Goal(at_most(log(n) ** 9, n)),
        Goal(at_most(log(n) ** 9, n), (at_most(n, term(LARGE)),)),
        Goal(at_most(log(n) ** 9, n), (at_most(other, n),)),
        Goal(at_most(other, n), (beyond,)),
        Goal(at_most(n, 1000 * log(n)), (beyond,)),
        Goal(at_most(n, maximum(n, 5 * ONE), strict=True), (beyond,)),
        Goal(at_most(n, floor(n)), (beyond,)),
    ):
        with pytest.raises(Rejected):
            reduce(goal, rule)
