"""The shape of a formula: commands with their arguments, and letters with their decorations."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ratesym.tex.reading.brackets import nest
from ratesym.tex.reading.errors import Misread
from ratesym.tex.reading.tokens import Node, tokenize, two_readings
from ratesym.tex.reading.vocabulary import ACCENTS, FONTS, GREEK

Nodes = Sequence[Node]

_ARITY = {r"\frac": 2, r"\binom": 2, r"\sqrt": 1, r"\substack": 1} | dict.fromkeys(ACCENTS | FONTS, 1)
_STACKED = (r"\overset", r"\underset", r"\stackrel")
_BRACED = (r"\underbrace", r"\overbrace")
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_SWITCHES = {r"\rm": r"\mathrm", r"\bf": r"\mathbf", r"\cal": r"\mathcal", r"\sf": r"\mathsf"}
_MARKS = frozenset({"*", r"\star", r"\dagger", r"\ddagger", r"\circ", r"\sharp", r"\flat", r"\natural", r"\perp"})
_TRANSPOSES = frozenset({r"\top", r"\mathsf{T}", r"\mathrm{T}"})
_SCRIPT_MARKS = ("^", "_", "'")
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")


def parse(text: str) -> list[Node]:
    return _folded(nest(tokenize(text)))


def parse_latex(text: str) -> list[Node]:
    """For text that is known to be LaTeX, though it may have no backslash: `nu` is then a product."""
    return parse(r"\," + text)


def is_sign(node: Node, texts: Collection[str]) -> bool:
    return node.kind == "sign" and node.text in texts


def is_group(node: Node, openers: Collection[str]) -> bool:
    return node.kind == "group" and node.text in openers


def is_symbol(nodes: Nodes) -> bool:
    """Whether the nodes are one letter with no exponent."""
    return len(nodes) == 1 and nodes[0].kind == "letter" and nodes[0].sup is None


def is_transposed(node: Node) -> bool:
    return node.sup is not None and any(mark.text in _TRANSPOSES for mark in node.sup)


def split(nodes: Nodes, separators: Collection[str]) -> tuple[list[list[Node]], list[Node]]:
    """The stretches between the separators, and the separators themselves."""
    pieces: list[list[Node]] = [[]]
    signs = []
    for node in nodes:
        if node.kind == "sign" and node.text in separators:
            signs.append(node)
            pieces.append([])
        else:
            pieces[-1].append(node)
    return pieces, signs


def walk(nodes: Nodes) -> Iterator[Node]:
    """Every node, those in brackets and scripts included."""
    for node in nodes:
        yield node
        for part in (*node.parts, node.sub, node.sup):
            if part:
                yield from walk(part)


def name(letter: Node) -> str:
    """The LaTeX of a letter without its exponent."""
    return letter.text + _script("_", letter.sub) + letter.marks


def write(nodes: Nodes) -> str:
    """The nodes as LaTeX, in the one spelling that all ways of typing them share."""
    text = previous = ""
    for node in nodes:
        piece = _write(node)
        touches = piece[:1].isalpha() and _COMMAND_AT_END.search(previous)
        text += " " + piece if touches or (piece[:1].isdigit() and previous[-1:].isalnum()) else piece
        previous = piece
    return text


def _write(node: Node) -> str:
    if node.kind == "letter":
        base = f"{{{name(node)}}}" if "^" in node.marks and node.sup else name(node)
        return base + _script("^", node.sup)
    if node.kind == "group":
        content = write(node.parts[0])
        base = node.text + " " * node.text[-1].isalpha() + content + node.close
    elif node.text == r"\sqrt" and len(node.parts) == 2:
        base = rf"\sqrt[{write(node.parts[1])}]{{{write(node.parts[0])}}}"
    else:
        base = node.text + "".join(f"{{{write(part)}}}" for part in node.parts)
    return base + _script("_", node.sub) + node.marks + _script("^", node.sup)


def _script(mark: str, nodes: Nodes | None) -> str:
    if not nodes:
        return ""
    text = write(nodes)
    return mark + (text if len(text) == 1 or text in GREEK or text in _MARKS else f"{{{text}}}")


def _folded(tokens: list[Node]) -> list[Node]:
    return tokens if len(tokens) == 1 and tokens[0].kind in ("letter", "number") else _Folder(tokens).run()


class _Folder:
    """Gives each command its arguments and each base its scripts, at one level of brackets."""

    def __init__(self, tokens: list[Node]) -> None:
        self.rest = tokens[::-1]

    def run(self) -> list[Node]:
        nodes, rest = [], self.rest
        while rest:
            node = self.primary()
            if rest and rest[-1].text in _SCRIPT_MARKS:
                node = self.scripts(node)
            if not (node.text == "{" and _write(node) == "{}"):
                nodes.append(node)
        for at, node in enumerate(nodes):
            if node.text in _INFIX:
                return [
                    Node("command", _INFIX[node.text], nodes[0].start, nodes[-1].end, (nodes[:at], nodes[at + 1 :]))
                ]
        if nodes and nodes[0].text in _SWITCHES:
            return _switched(nodes)
        return nodes

    def primary(self) -> Node:
        node = self.rest.pop()
        if node.kind == "group":
            node.parts = (_folded(node.parts[0]),)
            return _unbraced(node)
        if node.text in _STACKED:
            note, base = self.argument(node), self.argument(node)
            inner = _unbraced(Node("group", "{", node.start, node.end, (base,), "}"))
            if write(note).lower() in (r"\mathrm{def}", "def", r"\triangle", r"\delta") and inner.text == "=":
                inner.text = ":="
            elif node.text == r"\underset" and inner.sub is None:
                inner.sub = note
            return inner
        if node.text in _BRACED:
            content = self.argument(node)
            self.scripts(node)
            return Node("group", "{", node.start, node.end, (content,), "}")
        return self.command(node) if node.text in _ARITY else node

    def command(self, node: Node) -> Node:
        has_index = node.text == r"\sqrt" and self.rest and is_group(self.rest[-1], "[")
        index = self.primary().parts if has_index else ()
        node.kind = "command"
        node.parts = (*(self.argument(node) for _ in range(_ARITY[node.text])), *index)
        return _decorated(node) if node.text in ACCENTS or node.text in FONTS else node

    def argument(self, owner: Node) -> list[Node]:
        """As in TeX: a group in braces, or else a single token."""
        if not self.rest:
            raise Misread(f"`{owner.text}` lacks an argument. Add one in braces.", owner.start)
        first = self.rest[-1]
        if first.kind == "number" and len(first.text) > 1 and first.text[0] != "." and owner.text not in "^_":
            self.rest[-1] = replace(first, text=first.text[1:], start=first.start + 1)
            first = replace(first, text=first.text[0], end=first.start + 1)
            self.rest.append(first)
        owner.end = first.end
        if is_group(first, "{"):
            return _folded(self.rest.pop().parts[0])
        node = self.primary()
        owner.end = node.end
        return [node]

    def scripts(self, base: Node) -> Node:
        while self.rest and self.rest[-1].text in _SCRIPT_MARKS:
            mark = self.rest.pop()
            if mark.text == "'":
                base.marks += "'"
            elif mark.text == "^" and self.rest and is_sign(self.rest[-1], "-") and _operand_follows(self.rest):
                self.rest.append(replace(mark, text="**"))  # plain text: x^-1
                break
            else:
                base = self.attach(base, mark)
            base.end = mark.end
        return base

    def attach(self, base: Node, mark: Node) -> Node:
        bare = self.rest[-1] if self.rest and not is_group(self.rest[-1], "{") else None
        script = self.argument(mark)
        if bare and bare.kind == "number" and len(bare.text) > 1 and "." not in bare.text:
            digits, sign = bare.text, mark.text
            base.doubt = two_readings(sign + digits, f"{sign}{{{digits}}}", rf"{sign}{digits[0]} \cdot {digits[1:]}")
        elif bare and bare.kind == "letter":
            base.doubt = base.doubt or bare.doubt
        if (
            mark.text == "^"
            and base.kind in ("letter", "group")
            and base.sup is None
            and not (bare and bare.kind == "group")
        ):
            script = _take_marks(base, script)
        if (base.sup if mark.text == "^" else base.sub) is not None and script:
            doubt = f"Two `{mark.text}` in a row. Put braces around the part that belongs together."
            base = Node("group", "{", base.start, base.end, ([base],), "}", doubt=doubt)
        if script:
            setattr(base, "sup" if mark.text == "^" else "sub", script)
        return base


def _operand_follows(rest: list[Node]) -> bool:
    return len(rest) > 1 and rest[-2].kind != "sign" and rest[-2].start == rest[-1].end


def _unbraced(group: Node) -> Node:
    """Braces around one letter or one sign change nothing."""
    content = group.parts[0]
    if group.text == "{" and len(content) == 1 and (is_symbol(content) or content[0].kind in ("sign", "prose")):
        return replace(content[0], start=group.start, end=group.end)
    return group


def _decorated(command: Node) -> Node:
    """An accent or a font on a letter makes another letter."""
    content = command.parts[0]
    if len(content) == 1 and (content[0].kind == "letter" or content[0].text == "1"):
        text = f"{command.text}{{{content[0].text}}}"
        return replace(content[0], kind="letter", text=text, start=command.start, end=command.end)
    if command.text in FONTS and len(content) == 1 and content[0].kind == "sign":
        return content[0]
    if command.text in FONTS and (word := write(content).lstrip("\\")).isalpha():
        return Node("letter", f"{command.text}{{{word}}}", command.start, command.end)
    return command


def _switched(nodes: list[Node]) -> list[Node]:
    r"""The old font switches, as in {\rm emp}."""
    font = _SWITCHES[nodes[0].text]
    if font == r"\mathrm" and write(nodes[1:]) in ("e", "d"):
        return nodes[1:]
    if font == r"\mathrm" and (word := write(nodes[1:]).lstrip("\\")).isalpha():
        return [Node("letter", f"{font}{{{word}}}", nodes[0].start, nodes[-1].end)]
    return [_decorated(Node("command", font, nodes[0].start, nodes[-1].end, (nodes[1:],)))]


def _take_marks(letter: Node, script: list[Node]) -> list[Node]:
    """Move to the letter's name the part of a superscript that is no exponent, and return the rest."""
    while script and is_sign(script[0], "'"):
        letter.marks += "'" + script[0].marks
        script = script[1:]
    if not script or letter.text == "e" or (letter.kind == "group" and script[0].text not in _MARKS):
        return script
    first = script[0]
    alone = len(script) == 1 and first.sup is None
    is_label = alone and (first.text in "+-" or first.kind == "prose" or first.text.startswith(r"\mathrm"))
    is_index = alone and is_group(first, "(") and not any(n.text in ("/", r"\frac") for n in first.parts[0])
    if first.text in _MARKS or is_index or (is_label and first.text not in _TRANSPOSES):
        mark = _script("^", [first])
        letter.marks = letter.marks + mark if "^" not in letter.marks else letter.marks + "{}" + mark
        return script[1:]
    return script
