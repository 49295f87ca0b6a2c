"""The precedence of the operators. Brackets are matched before this, so each level of them is parsed on its own."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from lark import Lark, Tree, UnexpectedToken
from lark.lexer import Lexer

from ratesym.tex.reading.errors import Misread

_GRAMMAR = """
?start: lattice
?lattice: sum (LATTICE sum)*
?sum: SIGN? term (SIGN SIGN? term)*
?term: factor (((TIMES | OVER) SIGN?)? factor)*
?factor: power | FUNCTION factor -> application
?power: OPERAND (POWER SIGN? factor)?
%declare LATTICE SIGN TIMES OVER POWER FUNCTION OPERAND
"""
_SUM_OF_PRODUCTS = re.compile("(?:SIGN)?OPERAND(?:(?:SIGN|TIMES|OVER)?OPERAND)*")

OPERATORS = {"+": "SIGN", "-": "SIGN", "*": "TIMES", r"\cdot": "TIMES", "/": "OVER", "**": "POWER"}
OPERATORS |= {r"\vee": "LATTICE", r"\wedge": "LATTICE"}


class Terminal:
    """What the parser needs of a token. The value has `start` and `end`."""

    __slots__ = ("type", "value")
    start_pos = line = column = end_line = end_column = end_pos = None

    def __init__(self, kind: str, value: Any) -> None:
        self.type, self.value = kind, value


class _Terminals(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, terminals: Any) -> Iterator[Terminal]:  # type: ignore[override]
        return iter(terminals)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer=_Terminals)


def parse_terminals(terminals: Sequence[Terminal]) -> Any:
    """A Lark tree, or the one terminal."""
    if _SUM_OF_PRODUCTS.fullmatch("".join(map(attrgetter("type"), terminals))):
        return _split_at_signs(terminals)
    try:
        return _parser().parse(terminals)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Misread("The formula stops short. Add what should follow.", terminals[-1].value.end) from None
        raise Misread("A number or a letter is missing before this sign.", error.token.value.start) from None


def _split_at_signs(terminals: Sequence[Terminal]) -> Any:
    """The parser's tree for a sum of plain products, which most formulas are, without the cost of starting it."""
    children: list[Any] = []
    start = 0
    for at, token in enumerate([*terminals, None]):
        if token is None or token.type == "SIGN":
            children += terminals[start:at] if at - start < 2 else [Tree("term", list(terminals[start:at]))]
            children += terminals[at : at + 1]
            start = at + 1
    return children[0] if len(children) == 1 else Tree("sum", children)
