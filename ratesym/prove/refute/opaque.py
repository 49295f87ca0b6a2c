r"""Whether a counterexample may choose the values of the symbols freely.

To the algebra, \|x+y\|, \|x\| and \|y\| are three unrelated numbers. That is sound for a proof, but not to refute.
"""

import re
from collections.abc import Iterable
from itertools import combinations

import sympy as sp

from ratesym.algebra.symbols import Opaque
from ratesym.errors import InputError
from ratesym.tex.names import identity, mentions
from ratesym.tex.problem import read_alone

type Indexed = tuple[str, list[str]]  # a name without its indices, and those
_LETTER = r"(?!e|\\pi)(?:\\(?:hat|bar|tilde)\{\\?[A-Za-z]+\}|\\[A-Za-z]+ ?|[A-Za-z])(?:_\w|_\{\w+\})?(?:\^\*|')?"
_DIFFERENCE = rf"(?P<first>{_LETTER})(?: ?[-+] ?(?!(?P=first)){_LETTER})?"
_INDEX = re.compile(r"_\{([^{}]*)\}|_(\\[A-Za-z]+|\w)|\^\{\(([^{}]*)\)\}")
# Notation that takes every value of its range: a norm, a mean, a variance, a probability, an arbitrary function.
_UNRESTRICTED = [
    re.compile(pattern)
    for pattern in (
        rf"\\\| ?{_DIFFERENCE} ?\\\|(?:_[1-9A-Za-z]|_\\infty|_\{{\\infty\}})?",
        rf"(?:\\mathbb\{{E\}}|\\(?:mathrm|operatorname)\{{Var\}})[\[(]{_DIFFERENCE}[\])]",
        r"\\mathbb\{P\}[\[(][A-Z](?:_\w)?[\])]",
        rf"[fgh]\({_LETTER}\)",
    )
]


def entangled(symbols: Iterable[sp.Symbol]) -> tuple[sp.Symbol, ...]:
    """Symbols that may not take all the values of their ranges independently: a pair, a single one, or none."""
    inside = {symbol: _letters(symbol) for symbol in symbols}
    names = {symbol: identity(symbol) for symbol in inside}
    present = set(names.values())
    split = {symbol: _without_indices(name) for symbol, name in names.items()}
    for a, b in combinations(inside, 2):
        if isinstance(a, Opaque) or isinstance(b, Opaque):
            if (inside[a] | {names[a]}) & (inside[b] | {names[b]}):
                return a, b
        elif _may_coincide(split[a], split[b], present):
            return a, b
    restricted = (
        s for s in inside if isinstance(s, Opaque) and not any(form.fullmatch(s.name) for form in _UNRESTRICTED)
    )
    return tuple(restricted)[:1]


def _letters(symbol: sp.Symbol) -> frozenset[str]:
    return frozenset(letter for letter in mentions(symbol) if letter != r"\mathbb{E}" and letter != r"\mathbb{P}")


def _without_indices(name: str) -> Indexed:
    return _INDEX.sub("_", name), [part for found in _INDEX.findall(name) for part in "".join(found).split(",")]


def _may_coincide(a: Indexed, b: Indexed, present: set[str]) -> bool:
    """Whether two letters differ only in indices that may be equal, as xᵢ and xⱼ do if i is a symbol of the problem."""
    (stem, first), (other_stem, second) = a, b
    if stem != other_stem or len(first) != len(second):
        return False
    return all(_may_be_equal(i, j, present) for i, j in zip(first, second, strict=True))


def _may_be_equal(i: str, j: str, present: set[str]) -> bool:
    if i.isdigit() and j.isdigit():
        return i == j
    try:
        gap = sp.expand(read_alone(f"({i}) - ({j})").doit())
    except InputError:  # an index that is a word or a mark
        return i == j
    return bool(gap == 0) or any(identity(symbol) in present for symbol in gap.free_symbols)
