"""The moves that prove a plan, so that the search is left only with side conditions."""

from contextlib import suppress
from functools import cache

from ratesym.algebra.atoms import Atom, Kind
from ratesym.algebra.facts import Fact, conditions, nonnegative
from ratesym.algebra.rewriting import part_with, substitute
from ratesym.algebra.terms import ONE, Term, Undefined, term
from ratesym.kernel.arithmetic import Combine, Powers, Restate, Substitute
from ratesym.kernel.lemmas import Lemma
from ratesym.kernel.logic import Branch, Cut, Forget, Identity
from ratesym.kernel.monotony import Replace
from ratesym.kernel.proof import Goal, Rejected, reduce
from ratesym.prove.moves import Move
from ratesym.solve.signs import MANY
from ratesym.solve.tuning.task import Line, Task, Way


def without_the_choice(task: Task, fact: Fact) -> None:
    """Have the fact proved for every value of x, as the equation for x would only mislead."""
    if not fact.evident:
        task.signs.search.hint(fact, Move(Forget(task.signs.facts)))


def script(line: Line, task: Task, choice: Term) -> None:
    """Tell the search how the line and those that it uses are shown."""
    used = tuple(other.fact for other in line.uses)
    for need in conditions(line.left, line.right):
        without_the_choice(task, need)
    if line.way is Way.SUM:
        move = Move(Combine(tuple((ONE, fact) for fact in used)))
    elif line.way is Way.CONSEQUENCE:
        undone = Move(Restate(line.operations)) if line.operations else None
        move = Move(Cut(used), then=Move(Forget((*task.signs.facts, *used)), then=undone))
    elif line.way is Way.EVERYWHERE:
        move = Move(Forget(task.signs.facts))
    elif line.way is Way.MONOTONE:
        gap = nonnegative((line.end - term(task.x)) * task.trend(line.left))
        task.signs.search.hint(gap, Move(Substitute(task.x, choice)))
        move = Move(Replace(task.x, line.end, task.signs.guess), then=_at(line, task, line.end))
    else:
        move = Move(Cut(used), then=Move(Substitute(task.x, choice), then=_at(line, task, choice)))
    task.signs.search.hint(line.fact, move)
    for other in line.uses:
        script(other, task, choice)


def _at(line: Line, task: Task, point: Term) -> Move:
    return unclipped(line.fact.about(substitute(line.fact.term, {task.x: point})), task, point)


def unclipped(claim: Fact, task: Task, choice: Term) -> Move:
    """Prove a claim that is monotone in the choice, by taking the choice apart from the outside in."""
    task.signs.search.budget.seconds_left()
    opening = Move(Identity()) if not claim.is_inequality else None
    present = set(claim.term.atoms)
    for atom in reversed(choice.atoms) if claim.is_inequality else ():
        with suppress(Undefined):
            if atom in present and (opening := _opened(claim, atom, task, choice)):
                break
    return Move(Forget(task.outside.facts), then=opening)


def _opened(claim: Fact, atom: Atom, task: Task, choice: Term) -> Move | None:
    if atom.kind is Kind.BASE:
        # A mean of powers loses its root.
        left = claim.term.sides[0]
        root = term(left.items[0][0].exponent(atom)) if len(left.items) == 1 else ONE
        is_mean = choice.atoms[-1] is atom and not isinstance(root.number, int)
        return Move(Restate((Powers(left, task.outside.guess(root) / root),))) if is_mean else None
    if atom.kind not in (Kind.MAX, Kind.MIN, Kind.CEILING):
        return None
    options = atom.args
    if atom.kind is Kind.CEILING:
        options = (atom.args[0], atom.args[0] + 1)
        for rounding in Lemma("ceiling_above", atom.args), Lemma("ceiling_below", atom.args):
            task.signs.search.hint(Fact(rounding.instance[1].term), Move(rounding))
    if len(options) > MANY:
        # The option that fits is mostly the one in the symbols of the rest of the claim.
        rest = (claim.term - part_with(claim.term, atom)).variables
        options = tuple(sorted(options, key=lambda option: len(option.variables - rest)))

    @cache
    def case(option: Term) -> Fact:
        return claim.about(substitute(claim.term, {atom: option}))

    def fits(option: Term) -> bool:
        return task.outside.plausible(case(option))

    if atom.kind is not Kind.CEILING and all(map(fits, reversed(options))):
        for option in options:
            task.signs.search.hint(case(option), unclipped(case(option), task, choice))
        return Move(Branch(atom, bare=len(options) > MANY))
    for option in filter(fits, options):
        rule = Replace(atom, option, task.outside.guess)
        with suppress(Rejected):
            if all(map(task.signs.search.plausible, reduce(Goal(claim, task.outside.facts), rule).premises)):
                return Move(rule, then=unclipped(case(option), task, choice))
    return None
