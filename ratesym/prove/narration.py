"""A proof as lines that a reader can follow: first what is used, then what follows from it."""

from collections.abc import Iterator
from typing import NamedTuple

import sympy as sp

from ratesym.algebra.atoms import Variable
from ratesym.algebra.express import express, express_fact, relation
from ratesym.algebra.facts import FALSE, Fact, Relation, equal
from ratesym.algebra.rewriting import substitute
from ratesym.algebra.steps import Phrase, Step
from ratesym.algebra.terms import ZERO, Term, Undefined, term
from ratesym.kernel.arithmetic import Combine, Factors, Restate, Substitute
from ratesym.kernel.growth import Large
from ratesym.kernel.lemmas import Lemma
from ratesym.kernel.logic import BothWays, Branch, Cases, Contrapose, Evident, Forget, Identity, Pigeonhole, options
from ratesym.kernel.monotony import Anchor, Replace
from ratesym.kernel.proof import Proof
from ratesym.prove.moves import Note
from ratesym.prove.strategies.constants import is_about_constants

_ON_SIGHT = (Evident, Identity, Factors, Replace, Large, BothWays)
_FEW_CASES = 3


class _Setting(NamedTuple):
    """What the search's own variables stand for, and the case in which a line stands."""

    meanings: dict[sp.Symbol, Term]
    case: tuple[Fact, ...] = ()

    def term(self, a: Term) -> Term:
        try:
            return substitute(a, {x: self.meanings[x.symbol] for x in a.variables if x.symbol in self.meanings})
        except Undefined:
            return a

    def show(self, part: Term | Fact | tuple[Term, Term]) -> sp.Basic:
        if not isinstance(part, Term | Fact):
            return relation(self.term(part[0]), Relation.EQUAL, self.term(part[1]))
        return express(self.term(part)) if isinstance(part, Term) else express_fact(part.about(self.term(part.term)))


def narrate(proof: Proof, claim: sp.Basic | None = None) -> tuple[Step, ...]:
    """The proof's steps. The last is its claim, written as `claim` if that is given."""
    steps = list(_lines(proof, _Setting({}), claim))
    return (*dict.fromkeys(steps[:-1]), steps[-1])


def _is_routine(proof: Proof) -> bool:
    """Whether a reader would take the claim on sight."""
    is_square = isinstance(proof.rule, Lemma) and proof.rule.name == "square"
    plain = proof.note is None or is_square or isinstance(proof.rule, _ON_SIGHT)
    return plain and not is_about_constants(proof.goal) and all(map(_is_routine, proof.premises))


def _is_equality(proof: Proof) -> bool:
    """Whether the claim's sides are the same but for their form."""
    if isinstance(proof.rule, Restate | Forget):
        return _is_equality(proof.premises[-1])
    return isinstance(proof.rule, Identity) or proof.goal.claim.term is ZERO


def _option_taken(proof: Proof, premise: Proof) -> Fact | None:
    """The heading of a case that rests on no fact."""
    if not (isinstance(rule := proof.rule, Branch) and rule.bare):
        return None
    cases = zip(reversed(options(rule.atom)), reversed(proof.premises), strict=False)
    return next((equal(option, term(rule.atom)) for option, case in cases if case is premise), None)


def _inside(proof: Proof, premise: Proof, setting: _Setting) -> _Setting:
    rule = proof.rule
    if isinstance(rule, Substitute) and rule.new and rule.meaning and premise is proof.premises[-1]:
        narrows = isinstance(rule.old, Variable) and rule.old.symbol == rule.new.symbol
        meaning = {} if narrows else {rule.new.symbol: setting.term(rule.meaning)}
        return setting._replace(meanings=setting.meanings | meaning)
    if isinstance(rule, Cases | Pigeonhole | Contrapose | Anchor | Branch):
        before = len(proof.goal.facts) if isinstance(rule, Branch) else 0
        added = [fact for fact in premise.goal.facts[before:] if fact not in proof.goal.facts]
        added += [heading] if (heading := _option_taken(proof, premise)) else []
        # The case x ≤ 0 of an x ≥ 0 reads better as x = 0.
        added = [equal(0, fact.term) if fact.term.sign == -1 and not fact.strict else fact for fact in added]
        return setting._replace(case=(*setting.case, *(fact.about(setting.term(fact.term)) for fact in added)))
    return setting


def _worth_a_line(proof: Proof, premise: Proof) -> bool:
    if isinstance(proof.rule, Lemma | Substitute) and premise is not proof.premises[-1] or _is_equality(premise):
        return False
    if not _is_routine(premise):
        return True
    claim = premise.goal.claim
    slope = isinstance(proof.rule, Anchor) and isinstance(premise.rule, Factors | Restate)
    # A reason such as "adding these" names no facts, so they have to stand above it.
    points_up = isinstance(proof.note, Note) and not proof.note.parts and not isinstance(premise.rule, Evident)
    if points_up and isinstance(proof.rule, Combine) and any(claim == fact for _, fact in proof.rule.parts):
        return True
    case = isinstance(proof.rule, Cases | Branch | Pigeonhole) and premise.goal.facts != proof.goal.facts
    case |= not proof.goal.facts and _option_taken(proof, premise) is not None and len(proof.premises) <= _FEW_CASES
    return (
        (slope or case or premise is proof.premises[-1]) and len(claim.term.items) > 1 and claim not in proof.goal.facts
    )


def _lines(proof: Proof, setting: _Setting, claim: sp.Basic | None = None) -> Iterator[Step]:
    if claim is None and proof.goal.claim != FALSE:
        claim = setting.show(proof.goal.claim)
    note = proof.note if isinstance(proof.note, Note) else None
    shown = [premise for premise in proof.premises if _worth_a_line(proof, premise)]
    # A routine move takes no line of its own: the line that it leads to is given in the form that came before it.
    heir = proof.premises[-1] if note is None and proof.premises else None
    if isinstance(proof.rule, Combine | Replace) and _is_equality(proof.premises[-1]) and len(shown) == 1:
        heir = shown[0]
    # The hypotheses of a lemma are side conditions, except where it only rounds up what they show.
    is_table = isinstance(proof.rule, Lemma) and proof.rule.name != "integer_gap"
    for premise in [] if is_table or is_about_constants(proof.goal) else shown:
        if premise is not heir:
            yield from _lines(premise, _inside(proof, premise, setting))
    if heir is not None and not is_about_constants(proof.goal):
        yield from _lines(heir, _inside(proof, heir, setting), claim)
    elif claim is not None:
        # What bounds the constant of a ≲ from below is not derived: the constant is chosen to meet it.
        chosen = is_about_constants(proof.goal)
        note = Note("for a large enough constant") if chosen else note or _plain_reason(proof)
        reason = Phrase(note.text, tuple(map(setting.show, note.parts)))
        yield Step(claim, reason, premise=chosen, case=tuple(map(express_fact, setting.case)))


def _plain_reason(proof: Proof) -> Note:
    claim = proof.goal.claim
    if claim.term is ZERO:
        return Note("the two sides are equal, by algebra")
    if claim in proof.goal.facts:
        return Note("by assumption")
    if proof.goal.facts and not isinstance(proof.rule, Evident):
        return Note("by the assumptions")
    if claim.term.variables:
        return Note("from the ranges of the symbols")
    return Note("by arithmetic" if claim.term.number is not None else "by ball arithmetic")
