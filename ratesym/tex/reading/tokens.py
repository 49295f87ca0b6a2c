"""Split LaTeX, plain ASCII or Unicode into tokens with one spelling each."""

import re
import unicodedata
from dataclasses import dataclass

from ratesym.errors import LimitError
from ratesym.tex.reading import vocabulary as words
from ratesym.tex.reading.errors import Misread

MAX_LENGTH = 100_000
MAX_NUMERAL = 1000

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀᵃᵇᵈʲᵏᵐᵖᵗˣ", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₚᵣₛₜₓ"
_TOKEN = re.compile(
    r" *+(?:(?P<space>(?:\s|\\\s|[\ufeff\u200b\u2061\u2062])+|\\\\\[[^\]]{0,12}\])"
    r"|(?P<word>[A-Za-z]+)|(?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
    rf"|(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)"
    r"|(?P<sign>\\not\s*=|\\[A-Za-z]+|\\.|\*\*|[<>=!:]=|=:|[<>]~(?![\s~]*\\)|\.\.\.|.))",
    re.DOTALL,
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_ARGUMENT = re.compile(r"\*?\s*(\{|[A-Za-z])")
_LONG_WORD = re.compile("|".join(sorted(word for word in words.WORDS if len(word) > 2)))
_BARE_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{3,}\b")
_DIGITS = re.compile(r"[0-9]+(\^[^0-9(])?")
_SCIENTIFIC = re.compile(r"([eE])([-+]?[0-9]+)")
_ZERO = re.compile(r"\s*0\s*($|[,;])")
_AS_TYPED = frozenset("+-/^_{}()=,") | words.commands("cdot frac sqrt log le")  # the commonest signs
_COUNTS = "ijkmnKMN"
_COMBINING = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\bar", "\u0307": r"\dot"}
_STYLES = {"DOUBLE-STRUCK": r"\mathbb", "SCRIPT": r"\mathcal", "BOLD": r"\mathbf", "FRAKTUR": r"\mathfrak"}


@dataclass(slots=True)
class Node:
    """A token, or a bracket or command with what it holds. `start` and `end` are offsets in the text.

    The kinds are letter, number, sign (any other token), prose, group and command. A group holds one list of nodes, and
    a command one for each argument. `doubt` is the error to give if the node is ever read as algebra.
    """

    kind: str
    text: str
    start: int
    end: int
    parts: tuple[list[Node], ...] = ()
    close: str = ""
    sub: list[Node] | None = None
    sup: list[Node] | None = None
    marks: str = ""  # the primes and superscripts that belong to a letter's name
    doubt: str = ""
    operator: bool = False  # set by \operatorname


def tokenize(text: str) -> list[Node]:
    if len(text) > MAX_LENGTH:
        raise LimitError(f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    return _Lexer(text).run()


def closing_brace(text: str, start: int) -> int:
    """The offset after the brace that closes the one at `start`, or -1."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return brace.end()
    return -1


class _Lexer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.found: list[Node] = []
        self.size = ""  # the \left or \bigr that came just before
        self.plain = "\\" not in text or not words.GREEK_NAMES.isdisjoint(_BARE_WORD.findall(text))

    def run(self) -> list[Node]:
        while match := _TOKEN.match(self.text, self.at):
            kind = match.lastgroup or ""
            start, self.at = match.span(kind)
            if (text := match[kind]) in _AS_TYPED and not self.size:
                self.found.append(Node("sign", text, start, self.at))
            elif kind != "space":
                getattr(self, kind)(text, start)
        return self.found

    def add(self, kind: str, text: str, start: int, doubt: str = "") -> None:
        self.found.append(Node(kind, text, start, self.at, doubt=doubt))

    def number(self, digits: str, start: int) -> None:
        if len(digits) > MAX_NUMERAL:
            raise LimitError(f"A number has {len(digits):,} digits; the limit is {MAX_NUMERAL:,}.")
        doubt = ""
        power = _SCIENTIFIC.match(self.text, self.at)
        if power and (power[1] == "e" or digits == "1" or "." in digits or power[2][0].isdigit()):
            product = f"{digits}{power[1]} {power[2][0]} {power[2][1:]}" if power[2][0] in "+-" else power[0]
            doubt = two_readings(digits + power[0], rf"{digits} \cdot 10^{{{power[2]}}}", product)
        self.add("number", digits, start, doubt)

    def word(self, word: str, start: int) -> None:
        if word in words.WORDS and (self.plain or len(word) > 2 or word == "ln"):
            usual = words.WORDS[word]
            self.add("letter" if usual in words.GREEK else "sign", usual, start)
        elif len(word) == 1:
            self.add("letter", word, start)
        else:
            doubt = self.doubt_about(word, start)
            self.found += [Node("letter", c, at, at + 1, doubt=doubt) for at, c in enumerate(word, start)]
        if self.plain and self.found[-1].kind == "letter" and self.text[start - 1 : start] not in ("^", "_"):
            self.index_digits(word, start)

    def doubt_about(self, word: str, start: int) -> str:
        """Letters side by side are a product, unless they look like a word."""
        if self.plain and self.text[start - 1 : start] == "_" and self.text[self.at : self.at + 1] != "_":
            return two_readings(f"_{word}", f"_{{{word}}}", f"_{word[0]} {word[1:]}")
        if known := _LONG_WORD.search(word):
            return f"`{word}` runs `{known[0]}` into other letters. Put a space or * between the factors."
        wordlike = len(word) > 2 and word[1:].islower() and list(word) != sorted(word) and re.search("[aeiou]", word)
        if wordlike and (self.plain or len(word) > 4):
            return two_readings(word, rf"\mathrm{{{word}}}", " ".join(word))
        return ""

    def index_digits(self, word: str, start: int) -> None:
        """In plain text, c1 is c_1."""
        if digits := _DIGITS.match(self.text, self.at):
            index = digits[0].partition("^")[0]
            if digits[1]:
                self.found[-1].doubt = two_readings(word + index, f"{word}_{{{index}}}", f"{word}*{index}")
            self.at += len(index)
            self.script("_", index, start + len(word))

    def raised(self, characters: str, start: int) -> None:
        self.script("^", unicodedata.normalize("NFKC", characters), start)

    def lowered(self, characters: str, start: int) -> None:
        self.script("_", unicodedata.normalize("NFKC", characters), start)

    def script(self, mark: str, content: str, start: int) -> None:
        self.spell_out(f"{mark}{{{content}}}", start)

    def spell_out(self, latex: str, start: int) -> None:
        for token in tokenize(r"\," + latex):
            self.add(token.kind, token.text, start)

    def sign(self, text: str, start: int) -> None:
        if text == "!=" and self.may_end_a_factorial(start):
            raise Misread(two_readings("!=", r"\ne", "! ="), start)
        text = r"\ne" if text.startswith(r"\not") and text.endswith("=") else words.ALIASES.get(text, text)
        size, self.size = self.size, ""
        if size:
            text = _sized(size, text)
        if text in words.SIZES:
            self.size = text
        elif text in words.GREEK or text == r"\Re":
            self.add("letter", text, start)
        elif text in words.UPRIGHT:
            self.upright(text, start)
        elif text in words.INVISIBLE:
            self.argument(start)
        elif text in (r"\begin", r"\end"):
            name = self.argument(start)
            self.found.append(Node("sign", text, start, self.at, close=name))
        elif not text.isascii() and len(text) == 1 and text != "√":
            self.unicode(text, start)
        elif text and text not in words.SPACING:
            self.add("sign", text, start)

    def may_end_a_factorial(self, start: int) -> bool:
        """As in n!=6. With a space before it, or in x!=0 and in plain a!=b, the sign is ≠."""
        before = self.text[max(start - 1, 0) : start]
        if not before.strip() or _ZERO.match(self.text, self.at):
            return False
        return not (self.plain and before.isalpha()) or before in _COUNTS or "!" in self.text.replace("!=", "")

    def argument(self, start: int) -> str:
        """The raw text of the next argument."""
        opening = _ARGUMENT.match(self.text, self.at)
        end = -1 if not opening else closing_brace(self.text, opening.start(1)) if opening[1] == "{" else opening.end()
        if not opening or end < 0:
            raise Misread(f"`{self.text[start : self.at]}` needs an argument in braces.", start)
        self.at = end
        return self.text[opening.end() : end - 1] if opening[1] == "{" else opening[1]

    def upright(self, command: str, start: int) -> None:
        resume = self.at + self.text.startswith("*", self.at)
        if command == r"\mathit" and not _ARGUMENT.match(self.text, self.at):
            return
        content = self.argument(start)
        name = re.sub(r"\\[,;!]|\\(?:bf|rm|it|sc|sf|math(?:rm|sf))\b|[{}]", "", content).strip()
        is_math = command in (r"\mathrm", r"\operatorname", r"\mathit")
        if is_math and ("\\" in name or not name.isascii() or (command == r"\mathit" and len(name) == 1)):
            self.at = resume  # no word: read it as the formula that it is
            return
        if is_math:
            name = name.replace(" ", "")
        if name == "e":
            self.add("letter", name, start)
        elif "\\" + name in words.ELEMENTARY | words.EXTREMA | words.OTHER_FUNCTIONS:
            self.add("sign", "\\" + name, start)
        elif name == "and":
            self.add("sign", ";", start)
        elif re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", name):
            self.add("letter", rf"\mathrm{{{name}}}", start)
            self.found[-1].operator = command == r"\operatorname"
        elif name:
            self.add("prose", rf"\text{{{content}}}", start)

    def unicode(self, character: str, start: int) -> None:
        base, *accents = list(unicodedata.normalize("NFKD", character))
        if character in _COMBINING and self.found:
            self.found.insert(-1, Node("sign", _COMBINING[character], self.found[-1].start, self.at))
        elif len(accents) == 1 and accents[0] in _COMBINING:
            self.spell_out(f"{_COMBINING[accents[0]]} {base}", start)
        elif accents[:1] == ["⁄"]:
            self.spell_out(rf"\frac{{{base}}}{{{''.join(accents[1:])}}}", start)
        elif base != character and not accents:
            name = unicodedata.name(character, "")
            self.spell_out(next((font for style, font in _STYLES.items() if style in name), "") + " " + base, start)
        else:
            self.add("sign", character, start)


def _sized(size: str, delimiter: str) -> str:
    r"""After \left or \bigr a bar is known to open or to close, and a full stop is no delimiter."""
    opens, closes = size.endswith(("left", "l")), size.endswith(("right", "r"))
    if delimiter in words.BARS and (opens or closes):
        return words.BARS[delimiter] if opens else words.OPENERS[words.BARS[delimiter]]
    if delimiter == "|" and size.endswith(("middle", "m")):
        return r"\mid"
    return {".": "", "<": r"\langle", ">": r"\rangle"}.get(delimiter, delimiter)


def two_readings(text: str, first: str, second: str) -> str:
    return f"`{text}` can be read in two ways. Write `{first}` or `{second}`."
