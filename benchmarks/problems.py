"""Seeded random problems for the speed benchmark, each as LaTeX for ratesym and as SymPy for the peers."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import sympy as sp

SYMBOLS = sp.symbols("a b c n", positive=True)
UNKNOWN = sp.Symbol("x", positive=True)


class Problem(NamedTuple):
    """`verb` is one of ratesym's. All symbols are positive. The formula is left ≤ right, or `left` to minimize."""

    verb: str
    left: sp.Expr
    right: sp.Expr | None
    latex: str


def _posed(verb: str, left: sp.Expr, right: sp.Expr | None = None) -> Problem:
    sides = [sp.latex(side, mul_symbol="dot") for side in (left, right) if side is not None]
    return Problem(verb, left, right, r" \le ".join(sides))


def _product(rng: random.Random) -> sp.Expr:
    return sp.Mul(*(symbol ** rng.choice([1, 1, 2, -1]) for symbol in rng.sample(SYMBOLS, 2))) * rng.randint(1, 4)


def claim(rng: random.Random) -> Problem:
    """A sharp algebraic inequality in random products, with its constant moved up, left alone or moved down."""
    u, v, w, z = (_product(rng) for _ in range(4))
    left, right = rng.choice(
        [
            (2 * sp.sqrt(u * v), u + v),
            ((u + v) ** 2, 2 * u**2 + 2 * v**2),
            (u * v + v * w + w * u, u**2 + v**2 + w**2),
            (sp.sqrt(u + v), sp.sqrt(u) + sp.sqrt(v)),
            (sp.sqrt(u) + sp.sqrt(v), sp.sqrt(2 * u + 2 * v)),
            (4 * u * v / (u + v), u + v),
            (sp.Min(u, v), 2 * u * v / (u + v)),
            (3 * u * v**2, u**3 + 2 * v**3),
            ((u * v + w * z) ** 2, (u**2 + w**2) * (v**2 + z**2)),
            (4 / (u + v), 1 / u + 1 / v),
            (3 * (u * v * w) ** sp.Rational(1, 3), u + v + w),
            ((u + v) ** 3, 4 * u**3 + 4 * v**3),
            (sp.sqrt(u + v), sp.sqrt(u) + v / (2 * sp.sqrt(u))),
            (sp.sqrt(u * (v + w)), u / 4 + v + w),
            (u + v, 2 * sp.Max(u, v)),
            ((u + v) / (1 + u + v), u / (1 + u) + v / (1 + v)),
            (sp.sqrt(u * v) + sp.sqrt(w * z), sp.sqrt((u + w) * (v + z))),
            (u * v, u**4 / 4 + 3 * v ** sp.Rational(4, 3) / 4),
        ]
    )
    return _moved(left, right, rng)


def held_out_claim(rng: random.Random) -> Problem:
    """Likewise, from steps that were kept out of sight while ratesym was tuned. Write nothing for these."""
    u, v, w = (_product(rng) for _ in range(3))
    three_halves = sp.Rational(3, 2)
    left, right = rng.choice(
        [
            # Telescoping a sum of inverse squares.
            (v / (u + v) ** 2, 1 / u - 1 / (u + v)),
            # A term of the effective dimension.
            (u / (u + v), sp.Min(1, u / v)),
            # The root of a self-bounding quadratic.
            ((u + sp.sqrt(u**2 + 4 * v)) / 2, u + sp.sqrt(v)),
            # Hellinger distance against triangular discrimination.
            ((sp.sqrt(u) - sp.sqrt(v)) ** 2, (u - v) ** 2 / (u + v)),
            # Bernoulli's inequality, for an induction on polynomial rates.
            (1 + 3 * u / 2, (1 + u) ** three_halves),
            # The sub-gamma Cramer transform against Bernstein's form.
            (u**2 / (2 * (1 + u)), 1 + u - sp.sqrt(1 + 2 * u)),
            # The most that the descent lemma gains from any step size.
            (u * (1 - v * u / 2) * w**2, w**2 / (2 * v)),
            # The conjugate of a cubic regularizer.
            (u * v - w * v**3 / 3, 2 * u**three_halves / (3 * sp.sqrt(w))),
            # The growth of Nesterov's momentum sequence.
            (u + sp.Rational(1, 2), (1 + sp.sqrt(1 + 4 * u**2)) / 2),
            # The pseudo-Huber loss lies below the square and the absolute loss.
            (sp.sqrt(1 + u**2) - 1, sp.Min(u**2 / 2, u)),
            # Norms fall with their order, as for Lyapunov's ratio.
            (u**3 + v**3, (u**2 + v**2) ** three_halves),
        ]
    )
    return _moved(left, right, rng)


def _moved(left: sp.Expr, right: sp.Expr, rng: random.Random) -> Problem:
    return _posed("prove", left, right * rng.choice([1, 1, sp.Rational(5, 4), sp.Rational(9, 10)]))


def rate(rng: random.Random) -> Problem:
    """A fixed point, a trade-off or a threshold with random powers and coefficients."""
    x, (u, v) = UNKNOWN, (_product(rng) for _ in range(2))
    root, power = rng.choice([sp.Rational(1, 2), sp.Rational(1, 3), sp.Rational(3, 4)]), rng.randint(1, 3)
    return rng.choice(
        [
            _posed("solve", x, u * sp.sqrt(x) + v),
            _posed("solve", x**2, u * x + v),
            _posed("solve", x**power, u * x**root),
            _posed("minimize", u * x**power + v / x**root),
            _posed("minimize", u * x**2 - v * x),
            _posed("threshold", u / sp.sqrt(x) + v / x, SYMBOLS[0]),
            _posed("threshold", sp.exp(-u * x**power), 1 / (1 + v)),
        ]
    )


def _each(pattern: str, terms: int, between: str = " + ") -> str:
    return between.join(pattern.replace("@", str(k)) for k in range(1, terms + 1))


def long_claims(terms: int) -> Iterator[tuple[str, str]]:
    """Claims on sums of so many terms, each with its assumptions."""
    total, roots = _each("a_{@}", terms), _each(r"\sqrt{a_{@}}", terms)
    yield _each(r"2\sqrt{a_{@} b_{@}}", terms) + r" \le " + _each("a_{@} + b_{@}", terms), ""
    yield _each(r"2\sqrt{a_{@} x}", terms) + rf" \le {terms}x + {total}", ""
    yield _each(r"\log(1 + a_{@})", terms) + rf" \le {total}", ""
    yield _each(r"\sqrt{a_{@}/n}", terms) + rf" \lesssim 1/n + {total}", ""
    yield rf"{roots} \le \sqrt{{{terms}({total})}}", ""
    yield rf"{roots} \le {total}", ""
    yield rf"{total} \le {terms}\max({_each('a_{@}', terms, ', ')})", ""
    yield rf"\max({_each('a_{@}', terms, ', ')}) \le {total}", ""
    yield rf"|{total}| \le {_each('|a_{@}|', terms)}", ""
    yield rf"{total} \le {_each('b_{@}', terms)}", _each(r"a_{@} \le b_{@}", terms, "; ")


def long_rates(terms: int) -> Iterator[tuple[str, str]]:
    """Rate problems in x on sums of so many terms, each after its verb."""
    powers = _each(f"a_{{@}} x^{{@/{terms + 1}}}", terms)
    yield "solve", rf"x \le {powers}"
    yield "solve", r"x \le " + _each(r"\sqrt{a_{@} x} + b_{@}", terms)
    yield "solve", r"x \le \max(" + _each(r"\sqrt{a_{@} x}", terms, ", ") + ")"
    yield "threshold", _each("a_{@} x^{-@/2}", terms) + r" \le t"
    yield "threshold", r"\max(" + _each("a_{@}/x", terms, ", ") + r") \le t"
    yield "minimize", _each("a_{@}/x + b_{@} x", terms)


def distinct_powers(terms: int) -> str:
    """An objective whose bound has a part for each pair of a rising and a falling term."""
    return _each("a_{@} x^{@} + b_{@} x^{-@}", terms // 2)


def document(pages: int) -> str:
    """Lecture notes of about so many pages, no two steps alike."""
    section = r"""
\section{Part @}
Let $n \ge 1$ and $\kappa \in (0,1]$. Setting $\eta = D/(@G\sqrt{n})$,
\begin{align*}
  \frac{D^2}{2\eta} + \frac{@^2 \eta G^2 n}{2} &= @DG\sqrt{n} \\
  &\le @DGn .
\end{align*}
By a tangent,
\[ n\log\left(1 + \frac{@t}{n}\right) \le @t , \]
and by symmetrization,
\[ \mathbb{E}\sup_f |P_n f - Pf| \le @\mathfrak{R}_n(\mathcal{F}) . \]
"""
    return "".join(section.replace("@", str(k)) for k in range(2, 2 + 3 * pages))
