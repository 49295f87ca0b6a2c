"""What a strategy is: a function that looks at a goal and proposes moves. The kernel checks every one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ratesym.algebra.facts import Fact
from ratesym.algebra.terms import Term
from ratesym.kernel.proof import Goal, Rule
lazy from ratesym.prove.search import Search


class Note(NamedTuple):
    """The reason that a reader is given: each `{}` of `text` stands for the next of `parts`. A pair is an equation."""

    text: str
    parts: tuple[Term | Fact | tuple[Term, Term], ...] = ()


FROM_ABOVE = Note("from the above")


class Move(NamedTuple):
    """A rule to try. A move with no note is routine, and is left out of the proof that a reader sees.

    `cost` is the depth that it uses up. A `sure` move loses nothing, so no other is tried after it. `then` is the move
    for the last premise, where the strategy knows it.
    """

    rule: Rule
    note: Note | None = None
    cost: int = 1
    sure: bool = False
    then: Move | None = None


Strategy = Callable[[Goal, "Search"], Iterable[Move]]


def routine(rule: Rule, note: Note | None = None, then: Move | None = None) -> Move:
    """A move that costs nothing and loses nothing."""
    return Move(rule, note, cost=0, sure=True, then=then)
