"""Match the brackets of a list of tokens."""

from ratesym.errors import LimitError
from ratesym.tex.reading.errors import Misread
from ratesym.tex.reading.tokens import Node
from ratesym.tex.reading.vocabulary import BARS, OPENERS

MAX_NESTING = 40

_CLOSERS = frozenset(OPENERS.values())
_HALF_OPEN = {("(", "]"), ("[", ")")}
_BAR_OF = {opener: bar for bar, opener in BARS.items()}
_ENDS_OPERAND = frozenset({"!", "'", "*", r"\star", r"\dagger", r"\top", r"\infty", r"\dots"})


def nest(tokens: list[Node]) -> list[Node]:
    """The tokens, with each pair of brackets and its content made one group."""
    stack = [Node("group", "", 0, 0, ([],))]
    for token in tokens:
        if token.kind != "sign":
            stack[-1].parts[0].append(token)
        elif token.text in BARS and stack[-1].text == token.text and _ends_operand(stack[-1].parts[0]):
            _close(stack, token)
        elif token.text in OPENERS or token.text in BARS:
            _open(stack, token)
        elif token.text in _CLOSERS:
            _close_bracket(stack, token)
        else:
            stack[-1].parts[0].append(token)
    _release_bars(stack)
    if len(stack) > 1:
        opener = stack[-1]
        raise Misread(f"`{opener.text}` is never closed. Add `{OPENERS[opener.text]}`.", opener.start)
    return stack[0].parts[0]


def _ends_operand(nodes: list[Node]) -> bool:
    if not nodes:
        return False
    is_script = len(nodes) > 1 and nodes[-2].text in ("^", "_")
    return (
        nodes[-1].kind != "sign"
        or is_script
        or nodes[-1].text in _ENDS_OPERAND
        or len(nodes) == 1
        and nodes[0].text == r"\cdot"
    )


def _open(stack: list[Node], token: Node) -> None:
    if len(stack) > MAX_NESTING:
        raise LimitError(f"Brackets are nested more than {MAX_NESTING} deep. Give a name to an inner part.")
    token.kind, token.parts = "group", ([],)
    stack.append(token)


def _close_bracket(stack: list[Node], token: Node) -> None:
    if BARS.get(stack[-1].text) is None or OPENERS[BARS[stack[-1].text]] != token.text:
        _release_bars(stack)
    opener = BARS.get(stack[-1].text, stack[-1].text)
    if not opener:
        raise Misread(f"`{token.text}` closes nothing. Remove it, or add the bracket that it closes.", token.start)
    if OPENERS[opener] != token.text and (opener, token.text) not in _HALF_OPEN:
        raise Misread(f"`{token.text}` does not match `{opener}`. Write `{OPENERS[opener]}`.", token.start)
    _close(stack, token)


def _close(stack: list[Node], token: Node) -> None:
    group, siblings = stack.pop(), stack[-1].parts[0]
    content, undirected = group.parts[0], group.text == "|"
    group.end = token.end
    if group.text == r"\begin":
        group.text, group.close = rf"\begin{{{group.close}}}", rf"\end{{{group.close}}}"
    elif group.text in BARS or group.text in _BAR_OF:
        group.text = group.close = _BAR_OF.get(group.text, group.text)
    else:
        group.close = token.text
    if group.text == "|" and len(content) == 1 and content[0].kind == "group" and content[0].text == "|":
        group.text, group.close, group.parts = r"\|", r"\|", content[0].parts
    elif undirected and content and content[0].text in "+-" and _follows_bars(siblings):
        group.doubt = r"These bars pair up in two ways. Write the outer pair as `\left|` and `\right|`."
    siblings.append(group)


def _follows_bars(siblings: list[Node]) -> bool:
    return _ends_operand(siblings) and any(sibling.text == "|" for sibling in siblings)


def _release_bars(stack: list[Node]) -> None:
    """A bar that found no partner is a separator, as in P(A|B)."""
    while stack[-1].text in BARS:
        bar = stack.pop()
        doubt = rf"`{bar.text}` has no partner. Add one, or write nested bars with `\left|` and `\right|`."
        separator = Node("sign", r"\mid" if bar.text == "|" else r"\parallel", bar.start, bar.end, doubt=doubt)
        stack[-1].parts[0].extend([separator, *bar.parts[0]])
