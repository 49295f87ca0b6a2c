"""A sum of many terms is decided in the first round of the search, as a short one is."""

import pytest

from ratesym.prove.decide import decide
from ratesym.tex.problem import pose


def each(pattern, count, between=" + "):
    return between.join(pattern.replace("@", str(k)).replace("#", str(k + 1)) for k in range(1, count + 1))


def true_claims(k):
    total, listed, roots = each("a_{@}", k), each("a_{@}", k, ", "), each(r"\sqrt{a_{@}}", k)
    yield rf"{total} \le {k}\max({listed})", ()
    yield rf"\max({listed}) \le {total}", ()
    yield rf"{k}\min({listed}) \le {total}", ()
    yield rf"{roots} \le \sqrt{{{k}({total})}}", ()
    yield rf"({total})^2 \le {k}({each('a_{@}^2', k)})", ()
    yield rf"|{total}| \le {each('|a_{@}|', k)}", ()
    yield each(r"2\sqrt{a_{@} x}", k) + rf" \le {k}x + {total}", ()
    yield each(r"\sqrt{a_{@}/n}", k) + rf" \lesssim 1/n + {total}", ()
    yield rf"{total} \le {each('b_{@}', k)}", each(r"a_{@} \le b_{@}", k, ";")
    yield rf"a_1 \le a_{{{k + 1}}}", each(r"a_{@} \le a_{#}", k, ";")


def status(claim, assume):
    problem = pose([claim], assume)
    return decide(problem.formulas[0], problem.domain, effort=1, timeout=300).status


@pytest.mark.parametrize("count", [4, 12, 30])
@pytest.mark.parametrize("kind", range(10))
def test_a_long_sum_is_proved(kind, count):
    assert status(*list(true_claims(count))[kind]) == "proved"


@pytest.mark.parametrize("count", [4, 30])
def test_a_long_sum_that_fails_only_where_all_its_terms_are_small_is_refuted(count):
    assert status(each(r"\sqrt{a_{@}}", count) + r" \le " + each("a_{@}", count), ()) == "refuted"


def test_a_constant_that_the_samples_fall_short_of_is_still_found():
    """The best one is √150/2, at points where all the terms are alike."""
    assert status(*list(true_claims(150))[7]) == "proved"
