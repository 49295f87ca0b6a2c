"""Turn a parse tree into an expression, and stop wherever the notation has two readings."""

import re
from collections.abc import Sequence
from typing import Any

import sympy as sp

from ratesym.tex.reading import trees
from ratesym.tex.reading.errors import Misread
from ratesym.tex.reading.grammar import Terminal
from ratesym.tex.reading.nodes import Nodes, is_group, write
from ratesym.tex.reading.parts import Context, Part, opaque
from ratesym.tex.reading.tokens import two_readings

Joined = tuple[str, Part]  # a factor, after "*", "/" or nothing

_OVER_A_COUNT = re.compile(r"/\(?[0-9]*[nmtTN]")  # log p/n is a rate, while log 2/δ is the log of a quotient


class Arithmetic:
    """One method for each rule of the grammar."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def part(self, tree: Any) -> Part:
        return tree.value if isinstance(tree, Terminal) else getattr(self, str(tree.data))(tree.children)

    def lattice(self, children: list[Any]) -> Part:
        parts, signs = [self.part(child) for child in children[::2]], [token.value for token in children[1::2]]
        nodes = [*parts[0].nodes, *(n for sign, p in zip(signs, parts[1:], strict=True) for n in (sign, *p.nodes))]
        is_sum = [getattr(child, "data", "") == "sum" for child in children[::2]]
        if any(is_sum) or len({sign.text for sign in signs}) > 1:
            outer = f" {signs[0].text} ".join(f"({write(p.nodes)})" for p in parts[:2])
            raise Misread(
                f"`{write(nodes)}` can be read in two ways, as `{outer}` or with `{signs[0].text}` taken first, as in "
                rf"`a + (b {signs[0].text} c)`. Add brackets.",
                signs[0].start,
            )
        extremum = sp.Max if signs[0].text == r"\vee" else sp.Min
        return Part(extremum(*(part.scalar for part in parts), evaluate=False), nodes)

    def sum(self, children: list[Any]) -> Part:
        terms, nodes, negative = [], [], False
        for child in children:
            if isinstance(child, Terminal) and child.type == "SIGN":
                negative ^= child.value.text == "-"
                nodes.append(child.value)
            else:
                part = self.part(child)
                terms.append(trees.negate(part.scalar) if negative else part.scalar)
                nodes += part.nodes
                negative = False
        return Part(trees.add(terms), nodes)

    def power(self, children: list[Any]) -> Part:
        base, exponent = children[0].value, self.sum(children[2:])
        return Part(trees.power(base.scalar, exponent.scalar), [*base.nodes, children[1].value, *exponent.nodes])

    def application(self, children: list[Any]) -> Part:
        head, argument = children[0].value, self.part(children[1])
        function, nodes = head.function, [*head.nodes, *argument.nodes]
        value, inner = function(argument.scalar), argument.function
        if inner:  # log log n reaches as far as its inner log
            return Part(value, nodes, lambda x: function(inner(x)), argument.bare_argument)
        return Part(value, nodes, function, None if head.nodes[0].text == "√" else argument.scalar)

    def term(self, children: list[Any]) -> Part:
        factors: list[Joined] = []
        nodes, join, signs = [], "", []
        for child in children:
            if isinstance(child, Terminal) and child.type != "OPERAND":
                nodes.append(child.value)
                if child.type == "SIGN":
                    signs.append(child)
                else:
                    join = "/" if child.type == "OVER" else "*"
            else:
                part = self.part(child)
                nodes += part.nodes
                if signs:
                    part = Part(self.sum([*signs, child]).value, part.nodes)
                factors.append((join, part))
                join, signs = "", []
        return Part(self.product(self.close_functions(_contract_vectors(factors))), nodes)

    def close_functions(self, factors: list[Joined]) -> list[Joined]:
        """How far does the log reach in log n/n, or in log n √t?"""
        for at in reversed(range(len(factors) - 1)):
            join, part = factors[at]
            if part.function is None or part.bare_argument is None:
                continue
            stop = next((k for k in range(at + 1, len(factors)) if not _continues_argument(*factors[k])), len(factors))
            if stop > at + 1:
                head, argument, rest = write(part.nodes[:1]), write(part.nodes[1:]), _written(factors[at + 1 : stop])
                nodes = [n for _, p in factors[at:stop] for n in p.nodes]
                readings = f"{head}({argument}{rest})", f"{head}({argument}){rest}"
                if self.choose(factors[at:stop], *readings, is_likelier=not _OVER_A_COUNT.match(rest)):
                    inner = self.product([("", Part(part.bare_argument, part.nodes[1:])), *factors[at + 1 : stop]])
                    factors[at:stop] = [(join, Part(part.function(inner), nodes))]
        return factors

    def product(self, factors: list[Joined]) -> sp.Expr | None:
        if any(part.value is None for _, part in factors):
            return None
        done: list[sp.Expr] = []
        in_denominator = False
        for at, (join, part) in enumerate(factors):
            if at and not join:
                _check_side_by_side(factors[at - 1][1], part)
            if join == "/" or (in_denominator and not join):
                done = [quotient(trees.multiply(done), part.value, part.nodes)]
            else:
                done.append(part.value)
            if join:
                goes_on = join == "/" and at + 1 < len(factors) and not factors[at + 1][0]
                in_denominator = goes_on and self.divides_all(factors, at)
        return trees.multiply(done)

    def divides_all(self, factors: list[Joined], at: int) -> bool:
        """Is 1/2n equal to 1/(2n), or to (1/2)n?"""
        stop = next((k for k in range(at + 1, len(factors)) if factors[k][0]), len(factors))
        before, first, rest = _written(factors[:at]), write(factors[at][1].nodes), _written(factors[at + 1 : stop])
        return self.choose(factors[:stop], f"{before}/({first}{rest})", f"({before}/{first}){rest}")

    def choose(self, factors: Sequence[Joined], first: str, second: str, *, is_likelier: bool = True) -> bool:
        text = _written([("", factors[0][1]), *factors[1:]])
        return self.context.first_reading(text, factors[0][1].start, first, second, is_likelier=is_likelier)


def quotient(numerator: sp.Expr, denominator: sp.Expr, nodes: Nodes) -> sp.Expr:
    if denominator is sp.S.Zero:
        raise Misread("This divides by zero.", nodes[0].start)
    return trees.divide(numerator, denominator)


def _continues_argument(join: str, part: Part) -> bool:
    return join == "/" or not (join or part.function or part.nodes[0].kind == "sign")


def _written(factors: Sequence[Joined]) -> str:
    text = ""
    for join, part in factors:
        piece = write(part.nodes)
        text += {"*": r" \cdot ", "/": "/", "": " " * (piece[0].isalpha() and text[-1:].isalpha())}[join] + piece
    return text


def _check_side_by_side(left: Part, right: Part) -> None:
    last, first = left.nodes[-1], right.nodes[0]
    if last.kind == "number" and not last.sup and len(left.nodes) == 1:
        if first.kind == "number":
            raise Misread(r"Two numbers stand side by side. Join the digits, or put `\cdot` between.", first.start)
        if first.text == r"\frac" and all(write(part).isdigit() for part in first.parts) and not first.sup:
            whole, fraction = last.text, write([first])
            raise Misread(
                rf"`{whole}{fraction}` can be read in two ways. Write `{whole} + {fraction}` or "
                rf"`{whole} \cdot {fraction}`.",
                last.start,
            )
    if any(node.text == "**" and node.end - node.start == 1 for node in left.nodes[-3:]):  # typed as x^-2n
        base, exponent, rest = write(left.nodes[:-3]), write(left.nodes[-2:]), write(right.nodes)
        cause = two_readings(f"{base}^{exponent}{rest}", f"{base}^{{{exponent}{rest}}}", f"{base}^{{{exponent}}}{rest}")
        raise Misread(cause, left.start)
    if left.nodes[0].text == "√" and not is_group(left.nodes[1], "({[") and first.text != "√":
        radicand, rest = write(left.nodes[1:]), write(right.nodes)
        cause = two_readings(f"√{radicand}{rest}", f"√({radicand}{rest})", f"√({radicand}){rest}")
        raise Misread(cause, left.start)


def _contract_vectors(factors: list[Joined]) -> list[Joined]:
    """A transpose and the factors that it multiplies make one number, which keeps their order."""
    at = next((k for k, (_, part) in enumerate(factors) if part.value is None), None)
    if at is None or not factors[at][1].transposed:
        return factors
    stop = next((k for k in range(at + 1, len(factors)) if factors[k][0] == "/"), len(factors))
    if stop == at + 1 or factors[stop - 1][1].transposed:
        return factors
    inner = opaque([node for _, part in factors[at:stop] for node in part.nodes])
    return [*factors[:at], (factors[at][0], inner), *factors[stop:]]
