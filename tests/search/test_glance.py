"""A glance gives the signs that exact arithmetic gives, and what it misses changes no verdict."""

import subprocess
import sys

import pytest
import sympy as sp

import ratesym as rs
from ratesym.algebra.facts import Relation
from ratesym.kernel.theorem import state
from ratesym.prove.glance import POINTS, Glance
from ratesym.prove.setting import shown
from ratesym.tex.problem import pose


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        (r"3xy/10 \le x^2/10 + y^2/5", r"x, y \in \mathbb{R}"),
        (r"\sqrt{x + y} \le \max(x, y) + \log x", ()),
        (r"x^y \le |x - 3| + \lfloor y \rfloor", r"y \in [0, 2]"),
        (r"n! \le e^{n} / \pi", r"n \in \mathbb{N}"),
    ],
)
def test_the_signs_are_the_exact_ones(claim, assume):
    problem, glance = pose([claim], assume), Glance()
    (relation,) = problem.formulas
    statement = state(relation, problem.domain)
    variables, fact = list(statement.variables.values()), statement.goal.claim
    seen = 0
    for kept, sign in (fact._replace(relation=Relation.ABOVE), 1), (fact.negation(), -1):
        for point in glance.points(variables, (kept,)):
            assert sp.sign((relation.rhs - relation.lhs).subs(shown(point)).doit()) == sign
            seen += 1
    for point in glance.points(variables, (fact._replace(relation=Relation.EQUAL),)):
        assert (relation.rhs - relation.lhs).subs(shown(point)).doit() == 0
        seen += 1
    assert seen >= POINTS - 3  # the others are past the reach of floats


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (r"\log x \le 20 x^{1/100}", "refuted"),  # only far out
        (r"2\sqrt{7919 a b} \le 0.9999 (7919 a + b)", "refuted"),  # only near b = 7919a
        (r"\min(7919 a, b) \le 0.9999 \sqrt{7919 a b}", "refuted"),
        (r"2x \le (1 - 10^{-30}) (x^2 + 1)", "refuted"),  # by less than floats can tell
        (r"10^{20} \log(1 + x/10^{20}) \ge x - x^2/10^{20}", "proved"),  # floats make 0 of the left side
        (r"(x + 10^{-20})^{1/2} > \sqrt{x}", "proved"),
        (r"e^{2000 + x} \ge e^{2000} (1 + x)", "proved"),  # floats overflow
    ],
)
def test_what_a_glance_gets_wrong_is_still_decided(claim, status):
    assert rs.prove(claim).status == status


@pytest.mark.parametrize("claim", [r"\frac{1}{1 + e^{-10x}} < 1", r"\max(a^{-900}, b) \le \sqrt{a^{-1800} + b^2}"])
def test_rounding_and_underflow_refute_nothing(claim):
    problem = pose([claim])
    assert not Glance().refute(*state(*problem.formulas, problem.domain).goal)


def test_the_first_false_link_is_named_though_a_later_one_is_plainer():
    verdict = rs.prove(r"\log x \le 20 x^{1/100} \le x^{1/100}")
    assert verdict.link.has(sp.log)


def test_easy_claims_do_without_numpy():
    claims = [r"\frac{4}{a + b} \le 1/a + 1/b", r"a + b \le 2\sqrt{ab}"]
    script = f"import ratesym, sys; print([ratesym.prove(c).status for c in {claims}], 'numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "['proved', 'refuted'] False"
