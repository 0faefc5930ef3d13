"""What a piece of text says: of whom, for or against, and whether anything changed."""

import re
from dataclasses import dataclass
from functools import cached_property

from regulars_service.extraction.builtin.lexicon.grammar import GRAMMARS, Grammar, grammar_of
from regulars_service.extraction.builtin.lexicon.patterns import plain
from regulars_service.extraction.builtin.lexicon.vocabulary import RIVALS

_SINCE_THEN = re.compile("|".join(f"\\. {g.sources['since_then']}: " for g in GRAMMARS.values()))


@dataclass
class Statement:
    plain: str
    grammar: Grammar
    # Words before it, such as "no wait".
    lead: str = ""
    # It is a plain no to a question.
    refused: bool = False

    @classmethod
    def held(cls, value: str, usual: Grammar) -> "Statement":
        """Reads a stored value, which may answer a question or have been amended."""
        grammar = grammar_of(value, usual)
        value, *amendments = _SINCE_THEN.split(value)
        question, _, answer = value.rpartition("? ")
        said = plain(answer)
        if question and not grammar.content(said):
            refused = bool(grammar.negation.search(said))
            return cls("no " * refused + plain(question), grammar, refused=refused)
        gone = set(plain(" ".join(amendments)).split())
        return cls(" ".join(word for word in said.split() if word not in gone), grammar)

    @cached_property
    def affirmed(self) -> str:
        """Without what it turns down: "evenings" of "evenings, not mornings"."""
        said = self.grammar.solitude.sub("alone", self.grammar.idiom.sub("", self.plain))
        return said if self.ends else self.grammar.rejected.sub("", said)

    @cached_property
    def content(self) -> frozenset[str]:
        return self.grammar.content(self.affirmed)

    @cached_property
    def rejects(self) -> frozenset[str]:
        rejected = self.grammar.rejected.finditer(self.grammar.idiom.sub("", self.plain))
        return self.grammar.content(" ".join(m[0] for m in rejected)) - self.content

    @cached_property
    def rivals(self) -> dict[str, frozenset[int]]:
        """For each set of values that exclude each other, which of them it names."""
        named = {
            name: frozenset(int(str(m.lastgroup)[1:]) for m in pattern.finditer(self.affirmed))
            for name, pattern in RIVALS.items()
        }
        return {name: values for name, values in named.items() if values}

    @cached_property
    def negative(self) -> bool:
        """It denies or ends something, with no exception made."""
        if self.refused or self.ends:
            return True
        denial = self.grammar.negation.search(self.affirmed)
        # In "black coffee, no sugar" the no is a detail.
        if not denial or len(self.grammar.content(self.affirmed[: denial.start()])) > 1:
            return False
        exception = self.grammar.exception.search(self.affirmed, denial.end())
        return not (exception and self.grammar.content(self.affirmed[exception.end() :]))

    @cached_property
    def sweeping(self) -> bool:
        """It speaks of things in general, as "no food allergies" does."""
        return bool(self.grammar.sweeping.search(self.plain))

    @cached_property
    def ends(self) -> bool:
        return self.parts or bool(self.grammar.ending.search(self.plain))

    @cached_property
    def parts(self) -> bool:
        """It tells of what is over, rather than of how things now stand."""
        return bool(self.grammar.parting.search(self.plain))

    @cached_property
    def adds(self) -> bool:
        return bool(self.grammar.addition.search(f"{self.lead} {self.plain}"))

    @cached_property
    def corrects(self) -> bool:
        """It may take back what the caller said a moment ago."""
        marked = self.grammar.correction.search(f"{self.lead} {self.plain}")
        return not self.adds and bool(marked or self.rejects)

    @cached_property
    def retracts(self) -> bool:
        """It surely does."""
        return not self.adds and bool(self.grammar.retraction.search(f"{self.lead} {self.plain}"))

    @cached_property
    def changes(self) -> bool:
        return not self.adds and bool(self.grammar.change.search(self.plain))

    @cached_property
    def happened(self) -> bool:
        """It tells of an event, and not of a change that lasts."""
        return bool(self.grammar.event.search(self.plain)) and not self.changes

    @cached_property
    def switches(self) -> bool:
        return not self.adds and bool(self.grammar.switching.search(self.plain))

    @cached_property
    def lists(self) -> bool:
        return bool(self.grammar.list.search(self.plain))
