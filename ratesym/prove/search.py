"""The search for a proof: try each strategy's moves, a little deeper in each round, and skip what samples refute."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

import sympy as sp

from ratesym.algebra.atoms import Role, Variable
from ratesym.algebra.facts import Fact
from ratesym.algebra.ranges import Range
from ratesym.algebra.terms import ONE, Term, Undefined
from ratesym.errors import LimitError
from ratesym.kernel.budget import Budget
from ratesym.kernel.lemmas import LEMMAS, Lemma
from ratesym.kernel.logic import Evident, is_evident
from ratesym.kernel.monotony import SignGuess
from ratesym.kernel.proof import Goal, Proof, Rejected, reduce
from ratesym.kernel.theorem import LARGE, Statement, Theorem
from ratesym.prove.glance import Glance
from ratesym.prove.moves import Move, Note, Strategy
from ratesym.prove.panel import Panel
from ratesym.prove.strategies import COSTLY_FROM, STRATEGIES
from ratesym.prove.strategies.constants import ample_constant, is_about_constants
from ratesym.prove.strategies.openings import openings
from ratesym.prove.strategies.tidying import closed_end
lazy from ratesym.prove.samples import Samples  # NumPy is slow to import, and evident goals do without it


class Round(NamedTuple):
    """How hard one round tries. `work` counts moves; z3 and branch and bound have counts of their own."""

    depth: int
    work: int
    z3: int = 0
    boxes: int = 0


ROUNDS = (Round(2, 40), Round(2, 150, 20_000, 60), Round(4, 500, 100_000, 300), Round(7, 1200, 400_000, 2000))
QUICK, MODERATE = ROUNDS[:1], ROUNDS[:2]
_PLAIN_SIZE = 12
_KEPT_BACK = 3
_MOST_GROWTH = 4
_LONGEST_BRANCH = 60
_GLANCES, _MISS = 32, 16  # the questions that a glance may answer; each no counts as many


class _WrongTurn(Exception):
    """A goal failed that a glance had let through."""


def _size(goal: Goal) -> int:
    return sum(len(fact.term.items) for fact in (goal.claim, *goal.facts))


class Search:
    """One problem's search. It remembers its proofs and its failures, so use one for all the goals of a problem."""

    def __init__(self, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self.round = ROUNDS[0]
        self.depth = 0
        self._work = 0
        self._proved: dict[Goal, Proof] = {}
        self._failed: dict[tuple[Goal, Round], int] = {}
        self._rejected: set[tuple[Goal, object]] = set()
        self._open: dict[Goal, None] = {}
        self._remembered: dict[tuple[object, Goal], object] = {}
        self._hints: dict[Fact, Move] = {}
        self._glances = 0  # the questions that a glance may still answer

    @cached_property
    def samples(self) -> Samples:
        return Samples()

    @cached_property
    def glance(self) -> Glance:
        return Glance()

    def panel(self, a: Term, facts: tuple[Fact, ...]) -> Panel[Any]:
        """The points at which to judge a term."""
        if self._glances > 1 and self.glance.sees(a, facts):
            self._glances -= 1
            return self.glance
        self.look_closely()
        return self.samples

    def look_closely(self, failed: bool = False) -> None:
        """Leave the questions to the samples from now on. Raises _WrongTurn if a glance has misled the search."""
        glanced, self._glances = 0 < self._glances < _GLANCES, 0
        if glanced:
            self._remembered.clear()
            if failed or not all(map(self.plausible, self._open)):
                raise _WrongTurn

    def sign(self, goal: Goal) -> SignGuess:
        """Guesses at signs under the goal's facts: +1, -1, or 0 for a term that seems to take both."""
        return lambda a: (a.sign > 0) - (a.sign < 0) or self.panel(a, goal.facts).sign(a, goal.facts)

    def plausible(self, goal: Goal) -> bool:
        if goal.claim.evident or is_about_constants(goal):
            return True
        if not goal.facts and goal.claim.term.sign == -2 and goal.claim.is_inequality:
            return False
        if not goal.facts and goal.claim.term.variables and is_evident(goal):
            return True
        if not self.panel(goal.claim.term, goal.facts).refute(goal.claim, goal.facts):
            return True
        self._glances = self._glances and max(self._glances - _MISS, 1)
        return False

    def has_points(self, facts: tuple[Fact, ...]) -> bool:
        """Whether the facts are seen to hold somewhere."""
        return self.panel(ONE, facts).meets(facts)

    def hint(self, fact: Fact, move: Move) -> Fact:
        """Have `move` tried first wherever `fact` is the claim."""
        self._hints[fact] = move
        return fact

    def lemma(self, name: str, *args: Term, note: Note | None = None) -> Fact:
        """The conclusion of an instance of the kernel's lemma, which the search now knows how to prove."""
        rule = Lemma(name, args)
        return self.hint(rule.instance[1], Move(rule, note or Note(LEMMAS[name].title), cost=0))

    def remembered[T](self, compute: Callable[[Goal, Search], T], goal: Goal) -> T:
        """`compute(goal, self)`, worked out once for all strategies and rounds."""
        if (compute, goal) not in self._remembered:
            self._remembered[compute, goal] = compute(goal, self)
        return cast(T, self._remembered[compute, goal])

    def fresh(self, goal: Goal, span: Range, meaning: Term) -> Variable:
        """A variable that the goal does not have, to stand for `meaning`."""
        taken = {variable.symbol.name for variable in goal.variables}
        name = next(name for index in range(len(taken) + 1) if (name := f"new variable {index}") not in taken)
        constant = all(variable.role is Role.CONSTANT for variable in meaning.variables)
        return Variable(sp.Symbol(name), span, Role.CONSTANT if constant else Role.FREE)

    def prove(self, goal: Goal, rounds: Iterable[Round] = ROUNDS, first: Move | None = None) -> Proof | None:
        """A proof of the goal, if one is found. `first` is the move to open with. Raises OutOfTime."""
        outer = self.round, self._work, self.depth
        if LARGE in goal.claim.term.variables and not self._open:
            self.samples = type(self.samples)(ample_constant(goal, self))
        try:
            for self.round in rounds:
                with self.budget.enforced():
                    is_fresh = not (self._open or self._glances or "samples" in vars(self))
                    proof = self._at_a_glance(goal, first) if is_fresh else self._run(goal, first)
                if proof is not None:
                    return proof
            return None
        finally:
            self.round, self._work, self.depth = outer

    def certify(
        self, statement: Statement, rounds: Sequence[Round] = ROUNDS, first: Move | None = None
    ) -> Theorem | None:
        """The statement as a theorem, if it is shown to be defined and to hold."""
        proof = self.prove(statement.goal, rounds, first)
        definedness = [self.prove(goal) for _, goal in statement.conditions] if proof else []
        if proof is None or None in definedness:
            return None
        return statement.conclude([shown for shown in definedness if shown], proof)

    def _run(self, goal: Goal, first: Move | None) -> Proof | None:
        self._work = self.round.work * (1 + _size(goal) // _PLAIN_SIZE)
        return self._attempt(goal, first, self.round.depth) if first else self._prove(goal, self.round.depth)

    def _at_a_glance(self, goal: Goal, first: Move | None) -> Proof | None:
        """The round, steered by a glance while that goes well. After a wrong turn it starts again."""
        self._glances = _GLANCES
        try:
            if (proof := self._run(goal, first)) is None:
                self.look_closely(failed=True)
            return proof
        except _WrongTurn:
            return self._run(goal, first)
        finally:
            self._glances = 0

    def _prove(self, goal: Goal, depth: int) -> Proof | None:
        if goal in self._proved:
            return self._proved[goal]
        if goal.claim in self._hints and goal.claim not in goal.facts:
            # Taken out meanwhile, as a hint's own premises may state its claim.
            hint = self._hints.pop(goal.claim)
            try:
                proof = self._attempt(goal, hint, depth, sift=False)
            finally:
                self._hints[goal.claim] = hint
            if proof is not None:
                return self._proved.setdefault(goal, proof)
        if is_evident(goal):
            return reduce(goal, Evident()).conclude([])
        if goal in self._open or self._failed.get((goal, self.round), -1) >= depth:
            return None
        root = next(iter(self._open), goal)
        within_reach = len(self._open) <= _LONGEST_BRANCH and _size(goal) <= _MOST_GROWTH * (_PLAIN_SIZE + _size(root))
        self._open[goal] = None
        try:
            proof = self._explore(goal, depth) if within_reach else None
        finally:
            del self._open[goal]
        if proof is not None:
            self._proved[goal] = proof
            return proof
        self.look_closely(failed=True)
        if self._work > 0:
            self._failed[goal, self.round] = depth
        return None

    def _explore(self, goal: Goal, depth: int) -> Proof | None:
        for move in self._moves(goal, depth):
            if self._work <= 0 and not move.sure:
                return None
            # One wrong turn must not use up the work that the later moves need.
            kept = 0 if move.sure else self._work // _KEPT_BACK
            self._work -= kept
            proof = self._attempt(goal, move, depth - move.cost)
            self._work = max(self._work, 0) + kept
            if proof or move.sure:
                return proof
        return None

    def _strategies(self, goal: Goal) -> Iterator[tuple[Strategy, int]]:
        yield openings, 0
        for entry in STRATEGIES if self.plausible(goal) else ():
            self.budget.seconds_left()
            if entry[0] is COSTLY_FROM:
                self.look_closely()
            yield entry

    def _moves(self, goal: Goal, depth: int) -> Iterator[Move]:
        for strategy, least_depth in self._strategies(goal):
            self.depth = depth
            try:
                for move in strategy(goal, self) if depth >= least_depth else ():
                    if move.cost <= depth:
                        yield move
                    self.depth = depth
            except Undefined, LimitError:  # a strategy that runs into 1/0, or past the limits, has no more moves
                continue

    def _reject(self, goal: Goal, move: Move) -> None:
        """Never try the move again, unless a mere glance may be behind that."""
        if not self._glances:
            self._rejected.add((goal, move.rule))

    def _attempt(self, goal: Goal, move: Move, depth: int, sift: bool = True) -> Proof | None:
        self.budget.seconds_left()
        if (goal, move.rule) in self._rejected:
            return None
        self._work -= 0 if move.sure else 1
        try:
            reduction = reduce(goal, move.rule)
        except Rejected, LimitError:
            self._reject(goal, move)
            return None
        if not move.sure and (apart := closed_end(goal, reduction.premises[:-1])):
            return self._attempt(goal, apart, depth)
        pending = [premise for premise in reduction.premises if premise.claim not in self._hints]
        if sift and not move.then and not all(map(self.plausible, pending)):
            self._reject(goal, move)
            return None
        # The last premise is the likeliest to fail. Side conditions get some depth even where none is left.
        proofs: list[Proof] = []
        for premise in reversed(reduction.premises):
            if move.then and not proofs and not premise.claim.evident:
                proof = self._attempt(premise, move.then, depth, sift)
            else:
                proof = self._prove(premise, max(depth, 1) if proofs else depth)
            if proof is None:
                return None
            proofs.append(proof)
        return reduction.conclude(proofs[::-1], move.note)
