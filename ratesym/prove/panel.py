"""Where facts seem to hold among a fixed set of points, given the signs of terms there."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol, Self

from ratesym.algebra.facts import Fact, Relation
from ratesym.algebra.terms import Term


class Places(Protocol):
    """Some of the points."""

    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...


class Panel[P: Places](ABC):
    """A point at which a term has no sign counts for nothing. `any_point` tells whether a set holds any point."""

    def __init__(self, everywhere: P, any_point: Callable[[P], object]) -> None:
        self._any = any_point
        self._signs: dict[Term, tuple[P, P, P]] = {}
        self._feasible: dict[tuple[Fact, ...], P] = {(): everywhere}

    @abstractmethod
    def _find_signs(self, a: Term) -> tuple[P, P, P]: ...

    def signs(self, a: Term) -> tuple[P, P, P]:
        """Where the term is clearly positive, where it is clearly negative, and where it is zero."""
        if a not in self._signs:
            self._signs[a] = self._find_signs(a)
        return self._signs[a]

    def holds(self, fact: Fact) -> P:
        """Where the fact clearly holds."""
        above, below, zero = self.signs(fact.term)
        if fact.is_inequality:
            return above if fact.strict else above | zero
        return zero if fact.relation is Relation.EQUAL else above | below

    def fails(self, fact: Fact) -> P:
        """Where the fact clearly fails."""
        above, below, zero = self.signs(fact.term)
        if fact.is_inequality:
            return below | zero if fact.strict else below
        return above | below if fact.relation is Relation.EQUAL else zero

    def feasible(self, facts: tuple[Fact, ...]) -> P:
        """Where the facts all hold."""
        if facts not in self._feasible:
            where = self._feasible[()]
            for fact in facts:
                where = where & self.holds(fact)
            self._feasible[facts] = where
        return self._feasible[facts]

    def meets(self, facts: tuple[Fact, ...]) -> bool:
        """Whether the facts all hold at some point."""
        return bool(self._any(self.feasible(facts)))

    def refute(self, claim: Fact, facts: tuple[Fact, ...]) -> bool:
        """Whether the claim seems false."""
        return bool(self._any(self.fails(claim) & self.feasible(facts)))

    def sign(self, a: Term, facts: tuple[Fact, ...]) -> int:
        """+1 if the term seems never negative under the facts, -1 if never positive, and 0 if it takes both signs."""
        if a.sign:
            return 1 if a.sign > 0 else -1
        (above, below, _), where = self.signs(a), self.feasible(facts)
        if not self._any(where):
            where = self._feasible[()]
            for fact in facts:
                where = narrower if self._any(narrower := where & self.holds(fact)) else where
        return 1 if not self._any(below & where) else -1 if not self._any(above & where) else 0

    def is_zero(self, a: Term) -> bool:
        """Whether the term is nowhere clearly off zero."""
        above, below, _ = self.signs(a)
        return not self._any(above | below)
