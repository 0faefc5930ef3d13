"""What a piece of text says: of whom, for or against, and whether anything changed."""

from dataclasses import dataclass
from functools import cached_property

from regulars_service.extraction.builtin.grammar import Grammar, grammar_of
from regulars_service.extraction.builtin.patterns import plain
from regulars_service.extraction.builtin.vocabulary import RIVALS


@dataclass
class Statement:
    plain: str
    grammar: Grammar
    # Words before it, such as "no wait".
    lead: str = ""

    @classmethod
    def held(cls, value: str, usual: Grammar) -> "Statement":
        """Reads a stored value, which may have a question in front of its answer."""
        grammar = grammar_of(value, usual)
        question, _, answer = value.rpartition("? ")
        said = plain(answer)
        if question and not grammar.content(said):
            said = ("no " if grammar.negation.search(said) else "") + plain(question)
        return cls(said, grammar)

    @cached_property
    def affirmed(self) -> str:
        """Without what it turns down: "evenings" of "evenings, not mornings"."""
        if self.grammar.ending.search(self.plain):
            return self.plain
        return self.grammar.rejected.sub("", self.plain)

    @cached_property
    def content(self) -> frozenset[str]:
        return self.grammar.content(self.affirmed)

    @cached_property
    def rejects(self) -> frozenset[str]:
        return self.grammar.content(self.plain) - self.content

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
        if self.ends:
            return True
        denial = self.grammar.negation.search(self.affirmed)
        if not denial:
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
    def changes(self) -> bool:
        return not self.adds and bool(self.grammar.change.search(self.plain))

    @cached_property
    def lists(self) -> bool:
        return bool(self.grammar.list.search(self.plain))
