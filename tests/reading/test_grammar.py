"""The short cut for sums of products gives what the parser gives."""

from itertools import product

from lark import Tree, UnexpectedToken

from ratesym.tex.reading import grammar
from ratesym.tex.reading.errors import Misread
from ratesym.tex.reading.tokens import Node


def shape(tree):
    return (str(tree.data), [shape(child) for child in tree.children]) if isinstance(tree, Tree) else tree.value.start


def outcome(parse, terminals):
    try:
        return shape(parse(terminals))
    except Misread, UnexpectedToken:
        return None


def test_every_short_row_of_terminals_is_parsed_as_the_grammar_says():
    for length in range(1, 7):
        for kinds in product(("OPERAND", "SIGN", "TIMES", "OVER"), repeat=length):
            terminals = [grammar.Terminal(kind, Node("sign", "", at, at + 1)) for at, kind in enumerate(kinds)]
            assert outcome(grammar.parse_terminals, terminals) == outcome(grammar._parser().parse, terminals), kinds
