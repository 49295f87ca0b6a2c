"""Claims whose form suggests their certificate are proved with no sampling, and their false neighbours are not."""

import pytest

import ratesym as rs
from ratesym.kernel.theorem import state
from ratesym.prove.search import QUICK, Search
from ratesym.tex.problem import pose

# Each is sharp: equality holds at some point, or in a limit.
SHARP = [
    (r"2\sqrt{6} a b", r"2a^2 + 3b^2"),
    (r"3 (abc)^{1/3}", "a + b + c"),
    (r"3 x y^2 / n", r"x^3 / n^3 + 2y^3"),
    ("ab + bc + ca", "a^2 + b^2 + c^2"),
    (r"\sqrt{v/n + 4t}", r"\sqrt{v/n} + 2\sqrt{t}"),
    (r"\sqrt{a} + \sqrt{b}", r"\sqrt{2a + 2b}"),
    (r"1 + \log x", "x"),
    ("1 + 2x", "e^{2x}"),
]


@pytest.mark.parametrize(("left", "right"), SHARP)
def test_a_sharp_claim_needs_no_samples(left, right):
    problem, search = pose([rf"{left} \le {right}"]), Search()
    assert search.certify(state(*problem.formulas, problem.domain), QUICK)
    assert "samples" not in vars(search)
    assert "glance" not in vars(search)


@pytest.mark.parametrize(("left", "right"), SHARP)
def test_a_smaller_constant_is_refuted(left, right):
    verdict = rs.prove(rf"{left} \le 0.999 \cdot ({right})")
    assert verdict.status == "refuted"
    assert verdict.values[0] > verdict.values[1]


@pytest.mark.parametrize("claim", [r"2ab < a^2 + b^2", r"ab + bc + ca < a^2 + b^2 + c^2", r"1 + \log x < x"])
def test_equality_breaks_the_strict_claim(claim):
    assert rs.prove(claim).status == "refuted"


def test_a_mean_of_signed_values_is_no_certificate():
    assert rs.prove(r"3abc \le a^3 + b^3 + c^3", assume=r"a, b, c \in \mathbb{R}").status == "refuted"
