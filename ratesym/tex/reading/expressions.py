"""Read nodes as an expression: find the operands, and let the grammar join them."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

import sympy as sp

from ratesym.tex.reading import trees
from ratesym.tex.reading.arithmetic import Arithmetic, quotient
from ratesym.tex.reading.binders import read_binder
from ratesym.tex.reading.errors import Ambiguous, Misread, NotScalar
from ratesym.tex.reading.extent import BINDERS, BRACKETS, INDICATOR, LANDAU, end_of_operator, is_operator
from ratesym.tex.reading.grammar import OPERATORS, Terminal, parse_terminals
from ratesym.tex.reading.nodes import Nodes, is_group, is_sign, is_symbol, is_transposed, name, split, walk, write
from ratesym.tex.reading.parts import Context, Part, opaque
from ratesym.tex.reading.tokens import Node, two_readings
from ratesym.tex.reading.vocabulary import ACCENTS, FONTS, OTHER_RELATIONS, RELATIONS

Function = Callable[[sp.Expr], sp.Expr]


def _held(function: Callable[..., sp.Expr]) -> Callable[..., sp.Expr]:
    return partial(function, evaluate=False)


_FUNCTIONS: dict[str, Function] = {
    r"\log": trees.log,
    r"\ln": trees.log,
    r"\exp": partial(trees.power, sp.E),
    r"\cosh": trees.cosh,
    r"\sinh": trees.sinh,
    r"\tanh": trees.tanh,
    "√": trees.root,
    r"\abs": _held(sp.Abs),
    r"\floor": _held(sp.floor),
    r"\ceil": _held(sp.ceiling),
    r"\factorial": _held(sp.factorial),
}
_OF_LISTS = {r"\max": _held(sp.Max), r"\min": _held(sp.Min), r"\binomial": _held(sp.binomial)}
_OF_LISTS[r"\LambertW"] = _held(sp.LambertW)
_ENTRIES = {r"\binomial": (2,), r"\LambertW": (1, 2)}
_LAMBERT = {r"\mathrm{W}_0": (), r"\mathrm{W}_{-1}": (-1,)}
_DELIMITED = {"|": _held(sp.Abs), r"\lfloor": _held(sp.floor), r"\lceil": _held(sp.ceiling)}
_SET_SIGNS = RELATIONS | OTHER_RELATIONS | {":", r"\mid", r"\cup", r"\cap", r"\setminus", r"\dots"}
_ADVICE = {
    ",": "A comma cannot stand here. Give one formula at a time, and write numbers without separators.",
    r"\pm": r"`\pm` stands for two formulas. Give them one at a time.",
    r"\dots": r"The dots leave terms unsaid. Write a `\sum` or a `\prod`.",
    r"\lg": r"`\lg` has no agreed base. Write `\log_2` or `\log_{10}`.",
    r"\partial": "Derivatives are not read. Put a letter in its place.",
}
_ADVICE |= dict.fromkeys(("%", r"\%"), "A percentage is not read. Write the fraction: 5/100.")
_ADVICE |= dict.fromkeys(RELATIONS, "A relation cannot stand inside an expression.")


def expression(nodes: Nodes, context: Context, offset: int = 0) -> sp.Expr:
    """The unevaluated expression. `offset` is the place to show if there are no nodes."""
    if not nodes:
        raise Misread("Something is missing here. Add a number or a letter.", offset)
    if len(nodes) == 1 and (number := _whole_number(nodes[0])) is not None:
        return number
    operands = _Operands(nodes, context)
    if len(nodes) == 1 and nodes[0].kind != "sign":
        return operands.operand(0).scalar
    terminals = operands.terminals()
    return Arithmetic(context).part(parse_terminals(terminals)).scalar


def _whole_number(node: Node) -> sp.Expr | None:
    """The commonest operand, which needs no context."""
    is_bare = node.kind == "number" and not (node.sub or node.sup or node.marks or node.doubt)
    return sp.Integer(int(node.text)) if is_bare and node.text.isdigit() else None


class _Operands:
    """Scans one level of brackets, and reads each operand in it."""

    def __init__(self, nodes: Nodes, context: Context) -> None:
        self.nodes = nodes
        self.context = context

    def read(self, nodes: Nodes) -> sp.Expr:
        return expression(nodes, self.context, self.nodes[0].start)

    def terminals(self) -> list[Terminal]:
        found, at = [], 0
        while at < len(self.nodes):
            node = self.nodes[at]
            if node.kind == "sign" and node.text in OPERATORS and not (node.sub or node.sup):
                found.append(Terminal(OPERATORS[node.text], node))
                at += 1
            elif is_sign(node, _FUNCTIONS) and not self.bracket_at(at + 1, BRACKETS):
                found.append(Terminal("FUNCTION", Part(None, [node], self.function(node))))
                at += 1
            else:
                part = self.factorial(self.operand(at), at)
                found.append(Terminal("OPERAND", part))
                at += len(part.nodes)
        return found

    def bracket_at(self, at: int, openers: tuple[str, ...] = ("(", "[")) -> Node | None:
        return self.nodes[at] if at < len(self.nodes) and is_group(self.nodes[at], openers) else None

    def factorial(self, part: Part, at: int) -> Part:
        marks = self.nodes[at + len(part.nodes) :][:2]
        if not marks or not is_sign(marks[0], "!"):
            return part
        if is_sign(marks[-1], "!") and len(marks) == 2:
            raise Misread("A double factorial is not read. Write it with ordinary factorials.", marks[0].start)
        return Part(self.raised(sp.factorial(part.scalar, evaluate=False), marks[0]), [*part.nodes, marks[0]])

    def operand(self, at: int) -> Part:
        node = self.nodes[at]
        if node.doubt:
            raise Misread(node.doubt, node.start)
        if is_operator(self.nodes, at) and node.text != r"\mathrm{W}":
            return opaque(self.nodes[at : end_of_operator(self.nodes, at)])
        if node.kind == "letter":
            return self.letter(at)
        if node.kind == "sign":
            return self.command(at)
        if node.kind == "prose":
            raise Misread("Words cannot stand in a formula. Leave them out.", node.start)
        if is_group(node, "(") and (bracket := self.bracket_at(at + 1)) and len(split(bracket.parts[0], ",")[0]) > 1:
            return self.call(at, at + 2)  # (Tq)(s,a)
        try:
            return Part(None if is_transposed(node) else self.scripted(node), [node])
        except NotScalar:
            return opaque([node]) if node.text == "|" or node.sub else Part(None, [node])

    def letter(self, at: int) -> Part:
        node, bracket = self.nodes[at], self.bracket_at(at + 1)
        if bracket and LANDAU.fullmatch(node.text) and name(node) not in self.context.usage.bare:
            raise Misread(
                rf"`{node.text}(..)` is read only as in `A = O(B)` or `A \le B + O(C)`. Write `\lesssim` or `\asymp`.",
                node.start,
            )
        if bracket and name(node) in _LAMBERT:
            value = sp.LambertW(self.read(bracket.parts[0]), *_LAMBERT[name(node)], evaluate=False)
            return Part(self.raised(value, bracket), [node, bracket])
        if bracket and self.is_call(node, bracket):
            return self.call(at, at + 2)
        if INDICATOR.fullmatch(node.text) and node.sub:
            return opaque([node])
        if is_transposed(node) or self.context.is_vector(node):
            return Part(None, [node])
        return Part(self.raised(self.context.symbol(node), node), [node])

    def is_call(self, head: Node, bracket: Node) -> bool:
        if head.sup is None:
            return self.context.usage.is_call(head, bracket)
        is_power = is_transposed(head) or head.text == "e" or self.context.is_vector(head)
        return not is_power and self.context.usage.is_call_of_power(head, bracket)

    def call(self, start: int, stop: int) -> Part:
        """An opaque call. An exponent after the bracket applies to its value."""
        nodes = self.nodes[start:stop]
        if is_transposed(nodes[-1]) or (write(nodes[-1].sup or ()) == "T" and stop < len(self.nodes)):
            return Part(None, nodes)
        return Part(self.raised(opaque([*nodes[:-1], replace(nodes[-1], sup=None)]).value, nodes[-1]), nodes)

    def command(self, at: int) -> Part:
        node, bracket = self.nodes[at], self.bracket_at(at + 1, BRACKETS)
        if node.text in _FUNCTIONS and bracket:
            _check_braced_number(self.nodes[at : at + 3])
            return self.applied(node, bracket)
        if node.text in _OF_LISTS and bracket and not node.sub:
            if any(is_sign(inner, _SET_SIGNS) for inner in bracket.parts[0]):
                return self.call(at, at + 2)
            entries = [self.read(entry) for entry in split(bracket.parts[0], ",")[0]]
            if len(entries) not in _ENTRIES.get(node.text, range(2, len(entries) + 1)):
                raise Misread(f"`{node.text}` needs two entries with a comma between them.", node.start)
            return Part(self.raised(_OF_LISTS[node.text](*entries), bracket), [node, bracket])
        if node.text in BINDERS:
            # The x of ∫₀¹ dx is a number, whatever x is elsewhere.
            context = replace(self.context, vectors=set()) if node.text == r"\int" and node.sup else self.context
            return read_binder(self.nodes, at, partial(expression, context=context, offset=node.start))
        if node.text == r"\nabla" and at + 1 < len(self.nodes):
            return Part(None, self.nodes[at : at + (3 if self.bracket_at(at + 2) else 2)])
        if node.text == r"\infty":
            return Part(sp.oo, [node])
        unknown = f"`{node.text}` is not read here. Write it out, or put a letter in its place."
        raise Misread(_ADVICE.get(node.text, unknown), node.start)

    def applied(self, head: Node, bracket: Node) -> Part:
        function = self.function(head)
        if bracket.sub:
            return Part(function(self.scripted(bracket)), [head, bracket], function)
        argument = self.read(bracket.parts[0])
        if bracket.sup and head.text not in ("√", r"\abs", r"\floor", r"\ceil"):
            call, power = write([head, replace(bracket, sup=None)]), f"^{{{write(bracket.sup)}}}"
            inside = f"{write([head])}({write([bracket])})"
            if not self.context.first_reading(write([head, bracket]), head.start, f"({call}){power}", inside):
                return Part(function(self.raised(argument, bracket)), [head, bracket], function)
        return Part(self.raised(function(argument), bracket), [head, bracket], function)

    def function(self, head: Node) -> Function:
        r"""\log, \log_2 or \log^3 as a function of its argument."""
        if head.sub and head.text != r"\log":
            raise Misread(rf"`{head.text}` takes no index. For another base write `\log_2`.", head.start)
        if head.sup and write(head.sup) == "-1":
            raise Misread(rf"`{head.text}^{{-1}}` is an inverse or a reciprocal. Write `1/{head.text}(x)`.", head.start)
        plain = _FUNCTIONS[head.text]
        if head.sub:
            scale = trees.log(self.read(head.sub))
            return lambda x: self.raised(trees.divide(plain(x), scale), head)
        return lambda x: self.raised(plain(x), head)

    def raised(self, base: sp.Expr, node: Node) -> sp.Expr:
        return base if node.sup is None else trees.power(base, self.read(node.sup))

    def scripted(self, node: Node) -> sp.Expr:
        """A number, a group or a command, with its scripts."""
        for sign, flip in (("+", lambda x: x), ("-", trees.negate)):
            if node.kind == "group" and (node.sub or node.sup) and write(node.sub or node.sup or ()) == sign:
                value = sp.Max(flip(self.unscripted(node)), sp.S.Zero, evaluate=False)
                return self.raised(value, node) if node.sub else value
        if node.sub or node.marks:
            if node.kind == "number" and (node.text != "1" or not _is_event(node.sub or ())):
                raise Misread("A number takes no index or prime.", node.start)
            return self.raised(opaque([replace(node, sup=None)]).value, node)
        return self.raised(self.unscripted(node), node)

    def unscripted(self, node: Node) -> sp.Expr:
        if node.kind == "number":
            return sp.Integer(int(node.text)) if node.text.isdigit() else sp.Rational(Fraction(node.text))
        if _is_opaque(node):
            return opaque([replace(node, sub=None, sup=None)]).value
        if node.text.startswith(r"\begin") or node.text == r"\substack":
            raise Misread(f"`{node.text}` is not read. Give one case at a time.", node.start)
        if node.kind == "group" and (node.text, node.close) in (("(", "]"), ("[", ")")):
            raise Misread(f"`{node.close}` does not match `{node.text}`.", node.end - 1)
        if node.text == r"\frac" and _is_derivative(*node.parts):
            raise Misread(_ADVICE[r"\partial"] + r" For a product, write `d \cdot x`.", node.start)
        first, *others = (expression(part, self.context, node.start) for part in node.parts)
        if node.text == r"\frac":
            return quotient(first, others[0], node.parts[1])
        if node.text == r"\binom":
            return sp.binomial(first, others[0], evaluate=False)
        if node.text == r"\sqrt":
            return trees.power(first, quotient(sp.S.One, others[0], node.parts[1])) if others else trees.root(first)
        return _DELIMITED[node.text](first) if node.text in _DELIMITED else first


def _check_braced_number(nodes: Nodes) -> None:
    r"""\log{2}n prints as log 2n, and is typed for the log of a product as well as for a base."""
    head, braces, *rest = nodes
    is_bare = is_group(braces, "{") and write(braces.parts[0]).isdigit() and not braces.sup
    if head.text in (r"\log", r"\ln") and is_bare and rest and rest[0].kind in ("letter", "group"):
        log, number, factor = write([head]), write(braces.parts[0]), write(rest)
        readings = f"{log}({number} {factor})", f"{log}({number}) {factor}"
        raise Ambiguous(two_readings(write(nodes), *readings), head.start)


def _is_opaque(node: Node) -> bool:
    """A norm, an inner product, an accent on a formula, or the size of a set."""
    if node.text != "|":
        return node.text in (r"\|", r"\langle") or node.text in ACCENTS or node.text in FONTS
    content = node.parts[0]
    if is_symbol(content):
        return content[0].text.startswith((r"\mathcal", r"\mathscr", r"\mathbb", r"\mathfrak", r"\Theta", r"\Omega"))
    return any(is_sign(inner, _SET_SIGNS) for inner in content) or (len(content) == 1 and content[0].text == r"\{")


def _is_event(nodes: Nodes) -> bool:
    """As in the indicator 1_{X > t}."""
    return any(is_sign(node, _SET_SIGNS) for node in walk(nodes))


def _is_derivative(top: Nodes, bottom: Nodes) -> bool:
    is_d = [
        bool(part) and part[0].text in ("d", r"\mathrm{d}", r"\Delta") and not part[0].sub for part in (top, bottom)
    ]
    return all(is_d) and len(bottom) == 2 and bottom[1].kind == "letter" and not any(n.text in "+-" for n in top)
