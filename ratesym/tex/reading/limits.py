"""Refuse expressions that are too large to work with, before anything evaluates them."""

import math
from collections.abc import Callable, Sequence

import sympy as sp

from ratesym.errors import LimitError

MAX_NODES = 50_000
MAX_DEPTH = 100
MAX_DIGITS = 4000  # Python prints no integer much longer than this
MAX_EXPONENT = 10**6

_VALUES: dict[type, Callable[..., float]] = {
    sp.Add: lambda *a: sum(a),
    sp.Mul: lambda *a: math.prod(a),
    sp.Pow: math.pow,
    sp.exp: math.exp,
}
_VALUES |= {sp.log: math.log, sp.Max: max, sp.Min: min, sp.Abs: abs, sp.floor: math.floor, sp.ceiling: math.ceil}
_VALUES |= {sp.factorial: lambda x: math.gamma(x + 1), sp.gamma: math.gamma}
_VALUES |= {sp.binomial: lambda n, k: math.exp(math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1))}

Size = tuple[float, float]  # a rough value (nan where there is none), and the digits that exact arithmetic may take


def check_size(expr: sp.Basic) -> None:
    """Raise LimitError for a tree that is too big or too deep, or that holds a number like 9^(9^(9^9))."""
    level, count = [expr], 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        if count > MAX_NODES:
            raise LimitError(f"The formula has more than {MAX_NODES:,} parts. Check it in pieces.")
        level = [arg for node in level for arg in node.args]
        if not level:
            _size(expr)
            return
    raise LimitError(f"The formula is nested more than {MAX_DEPTH} deep. Give a name to an inner part.")


def _size(expr: sp.Basic) -> Size:
    if expr.is_Symbol:
        return math.nan, 0.0
    if expr.is_Rational:
        digits = math.log10(max(abs(expr.p), expr.q))
        value = expr.p / expr.q if abs(expr.p).bit_length() - expr.q.bit_length() < 1000 else math.inf
    elif expr.is_Float or expr.is_NumberSymbol:
        value = float(expr)
        digits = abs(sum(expr._mpf_[2:])) * math.log10(2) if expr.is_Float else 0.0
    else:
        values, lengths = [], []
        for arg in expr.args:
            value, digits = _size(arg)
            values.append(value)
            lengths.append(digits)
        value = _value(expr, values)
        digits = sum(lengths) if expr.is_Mul else _digits(expr, values, lengths, value)
    if digits > MAX_DIGITS:
        raise LimitError(f"A number in the formula has more than {MAX_DIGITS:,} digits. Put a letter in its place.")
    return value, digits


def _value(expr: sp.Basic, values: Sequence[float]) -> float:
    if any(map(math.isnan, values)) or expr.func not in _VALUES:
        return math.nan
    try:
        return float(_VALUES[expr.func](*values))
    except OverflowError:
        return math.inf
    except ValueError, TypeError, ZeroDivisionError:
        return math.nan


def _digits(expr: sp.Basic, values: Sequence[float], lengths: Sequence[float], value: float) -> float:
    """From the values and the digits of the arguments."""
    kind = type(expr)
    if expr.is_Pow or kind is sp.exp:
        exponent = abs(values[-1])
        if math.isnan(exponent):  # 2^(x + 10^9) hides 2^(10^9)
            constants = (abs(_size(term)[0]) for term in expr.exp.args if expr.exp.is_Add and term.is_number)
            exponent = max((c for c in constants if not math.isnan(c)), default=1.0)
        if exponent > MAX_EXPONENT:
            raise LimitError(f"An exponent in the formula is beyond {MAX_EXPONENT:,}. Put a letter in its place.")
        return lengths[0] * max(exponent, 1) if expr.is_Pow else exponent / math.log(10) * expr.has(sp.log)
    if kind in (sp.factorial, sp.gamma) and values[0] > 1:
        return values[0] * math.log10(values[0] / 2)
    if kind is sp.binomial and values[1] > 0:
        return values[1] * max(lengths[0], 1)
    if kind in (sp.floor, sp.ceiling) and math.isinf(value) and expr.has(sp.exp, sp.pi):
        return math.inf
    return max(lengths, default=0.0)
