"""The table of inequalities that the kernel takes as known.

Each lemma gives its hypotheses, each defined once those before it hold, and then its conclusion.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ratesym.algebra.atoms import EULER, PI
from ratesym.algebra.facts import Fact, at_most, equal, nonnegative, positive
from ratesym.algebra.functions import ceiling, floor, gamma, is_integer, log, maximum, minimum
from ratesym.algebra.terms import ONE, Term, exp, product, term, total
from ratesym.kernel.proof import Goal, Rule, require

Instance = tuple[list[Fact], Fact]


class Entry(NamedTuple):
    title: str
    state: Callable[..., Instance]


LEMMAS: dict[str, Entry] = {}


def _lemma(title: str) -> Callable[[Callable[..., Instance]], Callable[..., Instance]]:
    def enter(state: Callable[..., Instance]) -> Callable[..., Instance]:
        LEMMAS[state.__name__] = Entry(title, state)
        return state

    return enter


def _pairs(args: tuple[Term, ...]) -> list[tuple[Term, Term]]:
    require(args and len(args) % 2 == 0, "the arguments come in pairs")
    return list(zip(args[::2], args[1::2], strict=True))


@_lemma("a square is not negative")
def square(x: Term) -> Instance:
    """0 ≤ x²."""
    return [], nonnegative(x * x)


def _geometric_mean(weights_and_values: tuple[Term, ...]) -> tuple[list[Fact], Term]:
    """The hypotheses, and Π xᵢ^wᵢ. The arguments are w₁, x₁, w₂, x₂, ..."""
    pairs = _pairs(weights_and_values)
    needs = [*map(nonnegative, weights_and_values), equal(total(w for w, _ in pairs), 1)]
    return needs, product(x**w for w, x in pairs)


@_lemma("weighted AM-GM")
def amgm(*weights_and_values: Term) -> Instance:
    """Π xᵢ^wᵢ ≤ Σ wᵢxᵢ, for weights that add up to 1."""
    needs, mean = _geometric_mean(weights_and_values)
    return needs, at_most(mean, total(w * x for w, x in _pairs(weights_and_values)))


@_lemma("a min is at most a geometric mean")
def min_below_mean(*weights_and_values: Term) -> Instance:
    """min xᵢ ≤ Π xᵢ^wᵢ, for weights that add up to 1."""
    needs, mean = _geometric_mean(weights_and_values)
    return needs, at_most(minimum(*weights_and_values[1::2]), mean)


@_lemma("a geometric mean is at most the max")
def max_above_mean(*weights_and_values: Term) -> Instance:
    """Π xᵢ^wᵢ ≤ max xᵢ, for weights that add up to 1."""
    needs, mean = _geometric_mean(weights_and_values)
    return needs, at_most(mean, maximum(*weights_and_values[1::2]))


@_lemma("Young's inequality")
def young(coefficient: Term, x: Term, a: Term, share: Term) -> Instance:
    """A·xᵃ ≤ εx + (1-a)(a/ε)^(a/(1-a))·A^(1/(1-a)), for 0 < a < 1 and the share ε."""
    needs = [nonnegative(coefficient), nonnegative(x), positive(a), positive(1 - a), positive(share)]
    rest = product([1 - a, (a / share) ** (a / (1 - a)), coefficient ** (1 / (1 - a))])
    return needs, at_most(coefficient * x**a, share * x + rest)


@_lemma("Hölder's inequality")
def holder(theta: Term, *values: Term) -> Instance:
    """Σ aᵢ^θ·bᵢ^(1-θ) ≤ (Σ aᵢ)^θ·(Σ bᵢ)^(1-θ). The values are a₁, b₁, a₂, b₂, ..."""
    pairs = _pairs(values)
    right = total(values[::2]) ** theta * total(values[1::2]) ** (1 - theta)
    needs = [*map(positive, values), nonnegative(theta), at_most(theta, 1)]
    return needs, at_most(total(a**theta * b ** (1 - theta) for a, b in pairs), right)


@_lemma("the tangent of the log")
def log_tangent(x: Term, c: Term) -> Instance:
    """log x ≤ log c + x/c - 1."""
    return [positive(x), positive(c)], at_most(log(x), log(c) + x / c - 1)


@_lemma("a power beats the log")
def log_power(x: Term, a: Term) -> Instance:
    """log x ≤ xᵃ/(ae)."""
    return [positive(x), positive(a)], at_most(log(x), x**a / a / term(EULER))


@_lemma("the tangent of the exponential")
def exp_tangent(x: Term, c: Term) -> Instance:
    """eᶜ·(1 + x - c) ≤ eˣ."""
    return [], at_most(exp(c) * (1 + x - c), exp(x))


@_lemma("the tangent of a convex power")
def convex_tangent(x: Term, c: Term, p: Term) -> Instance:
    """cᵖ + p·cᵖ⁻¹(x - c) ≤ xᵖ, for p ≥ 1 or p ≤ 0."""
    return [positive(x), positive(c), nonnegative(p * (p - 1))], at_most(c**p + p * c ** (p - 1) * (x - c), x**p)


@_lemma("the tangent of a concave power")
def concave_tangent(x: Term, c: Term, p: Term) -> Instance:
    """xᵖ ≤ cᵖ + p·cᵖ⁻¹(x - c), for 0 ≤ p ≤ 1."""
    needs = [nonnegative(x), positive(c), nonnegative(p), at_most(p, 1)]
    return needs, at_most(x**p, c**p + p * c ** (p - 1) * (x - c))


def _powers(p: Term, values: tuple[Term, ...], convex: bool) -> tuple[list[Fact], Term, Term]:
    """The hypotheses, (Σ xᵢ)ᵖ and Σ xᵢᵖ."""
    require(values, "there is nothing to add")
    needs = [at_most(1, p)] if convex else [positive(p), at_most(p, 1)]
    return [*needs, *map(nonnegative, values)], total(values) ** p, total(x**p for x in values)


@_lemma("subadditivity of a concave power")
def subadditive(p: Term, *values: Term) -> Instance:
    """(Σ xᵢ)ᵖ ≤ Σ xᵢᵖ, for 0 < p ≤ 1."""
    needs, whole, parts = _powers(p, values, convex=False)
    return needs, at_most(whole, parts)


@_lemma("superadditivity of a convex power")
def superadditive(p: Term, *values: Term) -> Instance:
    """Σ xᵢᵖ ≤ (Σ xᵢ)ᵖ, for p ≥ 1."""
    needs, whole, parts = _powers(p, values, convex=True)
    return needs, at_most(parts, whole)


@_lemma("Jensen's inequality for a convex power")
def convex_mean(p: Term, *values: Term) -> Instance:
    """(Σ xᵢ)ᵖ ≤ kᵖ⁻¹·Σ xᵢᵖ, for k values and p ≥ 1."""
    needs, whole, parts = _powers(p, values, convex=True)
    return needs, at_most(whole, len(values) ** (p - 1) * parts)


@_lemma("Jensen's inequality for a concave power")
def concave_mean(p: Term, *values: Term) -> Instance:
    """kᵖ⁻¹·Σ xᵢᵖ ≤ (Σ xᵢ)ᵖ, for k values and 0 < p ≤ 1."""
    needs, whole, parts = _powers(p, values, convex=False)
    return needs, at_most(len(values) ** (p - 1) * parts, whole)


@_lemma("rounding down")
def floor_below(x: Term) -> Instance:
    """⌊x⌋ ≤ x."""
    return [], at_most(floor(x), x)


@_lemma("rounding down loses less than 1")
def floor_above(x: Term) -> Instance:
    """x - 1 < ⌊x⌋."""
    return [], at_most(x - 1, floor(x), strict=True)


@_lemma("rounding up")
def ceiling_above(x: Term) -> Instance:
    """x ≤ ⌈x⌉."""
    return [], at_most(x, ceiling(x))


@_lemma("rounding up adds less than 1")
def ceiling_below(x: Term) -> Instance:
    """⌈x⌉ < x + 1."""
    return [], at_most(ceiling(x), x + 1, strict=True)


@_lemma("a positive integer is at least 1")
def integer_gap(n: Term) -> Instance:
    """1 ≤ n, for an integer n > 0."""
    require(is_integer(n), "that is not an integer")
    return [positive(n)], at_most(ONE, n)


@_lemma("the recurrence of the factorial")
def gamma_step(x: Term) -> Instance:
    """Γ(x + 1) = x·Γ(x)."""
    return [positive(x)], equal(gamma(x + 1), x * gamma(x))


def _stirling(x: Term) -> Term:
    return (2 * term(PI) * x) ** (ONE / 2) * x**x * exp(-x)


@_lemma("Stirling's lower bound")
def stirling_below(x: Term) -> Instance:
    """√(2πx)·(x/e)ˣ ≤ Γ(x + 1)."""
    return [positive(x)], at_most(_stirling(x), gamma(x + 1))


@_lemma("Stirling's upper bound")
def stirling_above(x: Term) -> Instance:
    """Γ(x + 1) ≤ √(2πx)·(x/e)ˣ·e^(1/(12x))."""
    return [positive(x)], at_most(gamma(x + 1), _stirling(x) * exp(1 / (12 * x)))


@_lemma("the falling factorial")
def falling_factorial(n: Term, k: Term) -> Instance:
    """n!/(n - k)! ≤ nᵏ, for an integer k with 0 ≤ k ≤ n."""
    require(is_integer(k), "that is not an integer")
    return [nonnegative(k), at_most(k, n)], at_most(gamma(n + 1), n**k * gamma(n - k + 1))


@_lemma("the factorial of an integer")
def factorial_above(n: Term) -> Instance:
    """n! ≤ nⁿ, for an integer n ≥ 0."""
    require(is_integer(n), "that is not an integer")
    return [nonnegative(n)], at_most(gamma(n + 1), n**n)


@dataclass(frozen=True)
class Lemma(Rule):
    """The claim is an instance of the table's lemma `name`."""

    name: str
    args: tuple[Term, ...]

    @cached_property
    def instance(self) -> tuple[tuple[Fact, ...], Fact]:
        require(self.name in LEMMAS, "there is no such lemma")
        hypotheses, conclusion = LEMMAS[self.name].state(*self.args)
        return tuple(hypotheses), conclusion

    def premises(self, goal: Goal) -> list[Goal]:
        hypotheses, conclusion = self.instance
        weakened = conclusion.strict and goal.claim == nonnegative(conclusion.term)
        require(weakened or goal.claim == conclusion, "the claim is not what the lemma gives")
        return goal.defining(*self.args) + goal.needing(hypotheses)
