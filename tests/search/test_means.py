"""Sums that take several AM-GMs, and claims on a max or a min, fall to the first round, which has no z3."""

import pytest
import sympy as sp

import ratesym as rs
from ratesym.kernel.theorem import state
from ratesym.prove.search import QUICK, Search
from ratesym.tex.problem import pose

# Equality holds where the three values, or the options, are equal.
SHARP = [
    ("8 A B C", "(A + B)(B + C)(C + A)"),
    (r"\frac{9}{A + B + C}", "1/A + 1/B + 1/C"),
    ("3/2", r"\frac{A}{B + C} + \frac{B}{A + C} + \frac{C}{A + B}"),
    ("A^2 B + B^2 C + C^2 A", "A^3 + B^3 + C^3"),
    ("(A + B + C)^3", "9 (A^3 + B^3 + C^3)"),
    (r"A^{1/3} B^{2/3} + B^{1/3} C^{2/3} + C^{1/3} A^{2/3}", "A + B + C"),
    (r"\min(A, B)", "A^{1/3} B^{2/3}"),
    ("(A B C)^{1/3}", r"\max(A, B, C)"),
    (r"\frac{A + B}{C + 1}", r"\max(A/C, B)"),
    (r"\min(A, 1)/2", r"\frac{A}{1 + A}"),
    (r"\min(A + B, C)", r"\min(A, C) + \min(B, C)"),
]
VALUES = [("{a}", "{b}", "{c}"), ("{(3 d/n)}", r"{(\sigma^2)}", "{(t/7)}")]


def written(text, values):
    return "".join(dict(zip("ABC", values, strict=True)).get(character, character) for character in text)


@pytest.mark.parametrize("values", VALUES)
@pytest.mark.parametrize(("left", "right"), SHARP)
@pytest.mark.parametrize("room", ["1", "5/4"])
def test_a_true_claim_is_proved(left, right, room, values):
    problem = pose([written(rf"{left} \le ({room}) \cdot ({right})", values)])
    assert Search().certify(state(*problem.formulas, problem.domain), QUICK)


@pytest.mark.parametrize("values", VALUES)
@pytest.mark.parametrize(("left", "right"), SHARP)
def test_a_smaller_constant_is_refuted(left, right, values):
    assert rs.prove(written(rf"{left} \le 0.999 \cdot ({right})", values)).status == "refuted"


@pytest.mark.parametrize(("left", "right"), SHARP)
def test_equality_breaks_the_strict_claim(left, right):
    assert rs.prove(written(f"{left} < {right}", VALUES[0])).status == "refuted"


def test_a_geometric_mean_may_have_symbolic_weights_but_no_negative_ones():
    claim = r"\min(a, b) \le a^t b^{1 - t}"
    assert rs.prove(claim, assume=r"t \in [0, 1]")
    assert rs.prove(claim, assume=r"t \in [0, 2]").status == "refuted"


def test_each_option_of_a_max_has_its_line():
    steps = rs.prove(r"\max(a, b) \le \sqrt{a^2 + b^2}").steps
    assert {str(step.claim.lhs) for step in steps} == {"a", "b", "Max(a, b)"}


@pytest.mark.parametrize("claim", [r"a^3 \le a^6 + 3a^2 + 10a + 4", r"10a \le 5a^4 + 3 + 2a^6 + 10a^2"])
def test_a_claim_with_room_to_spare_keeps_its_short_numbers(claim):
    steps = rs.prove(claim).steps
    assert steps and all(max(abs(k.p), k.q) < 100 for step in steps for k in step.claim.atoms(sp.Rational))
