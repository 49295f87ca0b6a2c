"""Each lemma of the table holds numerically wherever its hypotheses do, out to the ends of their ranges."""

import inspect
import random
from fractions import Fraction

import pytest
import sympy as sp

from ratesym.algebra.atoms import Variable
from ratesym.algebra.balls import Evaluation
from ratesym.algebra.facts import Relation
from ratesym.algebra.precision import ball_of, precision
from ratesym.algebra.ranges import Range
from ratesym.algebra.terms import Undefined, term
from ratesym.kernel.lemmas import LEMMAS
from ratesym.kernel.proof import Rejected

NEAR = Fraction(1, 2**12)
VALUES = [
    0,
    0,
    1,
    1,
    NEAR,
    1 - NEAR,
    1 + NEAR,
    Fraction(1, 2),
    Fraction(3, 8),
    Fraction(7, 4),
    2,
    5,
    300,
    -NEAR,
    -1,
    -3,
]


def clearly(fact, evaluate):
    """True or False where the ball decides the fact, and None where it holds zero."""
    value = evaluate(fact.term)
    if not value.is_finite():
        return False
    if value.is_zero():
        return fact.relation in (Relation.AT_LEAST, Relation.EQUAL)
    return None if value.contains(0) else bool(value > 0) and fact.relation is not Relation.EQUAL


def arguments(name, rng):
    kinds = [parameter.kind for parameter in inspect.signature(LEMMAS[name].state).parameters.values()]
    values = [rng.choice(VALUES) for kind in kinds for _ in range(4 if kind is inspect.Parameter.VAR_POSITIONAL else 1)]
    if name in ("amgm", "min_below_mean", "max_above_mean"):
        values[2] = 1 - values[0]
    return values


@pytest.mark.parametrize("name", LEMMAS)
def test_a_lemma_holds_where_its_hypotheses_do(name):
    rng, met = random.Random(name), 0
    for _ in range(400):
        values = arguments(name, rng)
        spans = [Range(integer=Fraction(value).denominator == 1) for value in values]
        variables = [Variable(sp.Symbol(f"x{place}"), span) for place, span in enumerate(spans)]
        try:
            hypotheses, conclusion = LEMMAS[name].state(*map(term, variables))
        except Rejected, Undefined:
            continue
        with precision(400):
            evaluate = Evaluation({x: ball_of(value) for x, value in zip(variables, values, strict=True)})
            if all(clearly(hypothesis, evaluate) for hypothesis in hypotheses):
                met += 1
                assert clearly(conclusion, evaluate) is not False, values
    assert met >= 10
