"""When one fact takes the place of another, within a call or against what is held."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from regulars_service.domain.entry import Entry
from regulars_service.extraction.builtin.filing.filed import Filed
from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.statement import Statement
from regulars_service.extraction.builtin.lexicon.patterns import plain

_PROPER = re.compile(r"(?<=[^.?] )(?!I\b)[A-ZÁÉÍÓÚÑ][\w-]+|(?<=Dr\. )\w+|^\w+$|\b\w*\d\w*|@\S+")


class Relation(Enum):
    UNRELATED = auto()
    RESTATES = auto()
    # It says all that the old one does, and more.
    EXTENDS = auto()
    REPLACES = auto()
    # It ends one thing of several that the old one lists.
    AMENDS = auto()


@dataclass(eq=False)
class Fact:
    """A held fact, which has its entry, or one from this call."""

    profile: Profile
    value: str
    said: Statement
    filed: Filed | None = None
    entry: Entry | None = None
    # What it overruled earlier in the call, and so overrules in memory too.
    overruled: list["Fact"] = field(default_factory=list)

    @cached_property
    def telling(self) -> frozenset[str]:
        """The words that tell it from other facts of its category."""
        return self.said.content - self.profile.words

    @cached_property
    def identity(self) -> frozenset[str]:
        """Which one it is, where a caller has only one: the names, numbers or kinds in it."""
        # Two jobs differ by trade, and not by the towns that they mention.
        known = [topic.kinds for topic in self.profile.topics if topic.has_kinds]
        kinds = [match[0] for pattern in known for match in pattern.finditer(self.said.affirmed)]
        found = kinds if known else _PROPER.findall(self.value)
        return self.said.grammar.content(plain(" ".join(found))) & self.telling

    @cached_property
    def negative(self) -> bool:
        """Under allergies, "I can't take aspirin" and "no nuts, ever" are not denials."""
        said, topics = self.said, self.profile.topics
        topic = next((t for t in topics if len(topics) == 1 or t.stated_in(said.plain)), None)
        if said.refused or not (topic and topic.denied):
            return said.negative
        return said.negative and bool(topic.denied.search(said.plain))

    @cached_property
    def about_other(self) -> bool:
        named = self.said.grammar.relative.search(self.said.plain)
        return bool(named) and not self.profile.about_others

    @property
    def quote(self) -> str:
        return self.filed.remark.quote if self.filed else ""

    @property
    def bare(self) -> bool:
        return bool(self.filed and self.filed.remark.bare)


def relation(new: Fact, old: Fact) -> Relation:
    if new.profile.typed:
        return Relation.RESTATES if new.value == old.value else Relation.REPLACES
    if old.about_other and not new.about_other and (old.entry or new.profile.vital):
        return Relation.UNRELATED
    if new.negative != old.negative:
        if new.negative:
            return _denying(new, old)
        return Relation.REPLACES if _lifts_denial(new, old) else Relation.UNRELATED
    if (rejected := new.said.rejects & old.telling - new.telling) and _may_end(new, old):
        return _ending(rejected, old)
    if _restates(new, old):
        return Relation.RESTATES
    if _extends(new, old):
        return Relation.EXTENDS
    return Relation.REPLACES if _excludes(new, old) else Relation.UNRELATED


def names_ended(ending: Fact, old: Fact) -> bool:
    """Whether an ending that fits no category is surely of this fact, and of all of it."""
    if any(topic.owned for topic in old.profile.topics) and ending.identity:
        return ending.identity <= old.identity and not (old.negative or old.said.lists)
    named = bool(ending.telling) and ending.telling <= old.telling
    return named and relation(ending, old) is Relation.REPLACES


def _denying(new: Fact, old: Fact) -> Relation:
    if not _may_end(new, old):
        return Relation.UNRELATED
    if not new.telling:
        speaks_of_all = not (new.profile.vital or new.bare) and (new.profile.one or new.said.ends)
        return Relation.REPLACES if speaks_of_all else Relation.UNRELATED
    named = new.telling & old.telling
    # "No longer allergic to tree nuts" leaves "tree pollen" alone.
    on_topic = bool(new.filed and (new.filed.stated or new.filed.question))
    exact = new.telling <= old.telling or (on_topic and old.telling <= new.telling)
    same_one = new.bare and new.identity and new.identity <= old.identity
    loosely = same_one or (new.said.ends and (on_topic or not new.said.parts))
    if named and (exact or (loosely and not new.profile.vital)):
        return _ending(named, old)
    return Relation.UNRELATED


def _may_end(new: Fact, old: Fact) -> bool:
    """A vital fact ends only in the caller's own, certain words."""
    if not old.profile.vital:
        return True
    said, grammar = new.said, new.said.grammar
    if new.bare or grammar.hedge.search(said.plain) or grammar.undecided.search(said.plain):
        return False
    if not new.negative:
        return True
    if len(grammar.negation.findall(said.plain)) > 1:
        return False
    # Under "health", stopping a medicine must not end an allergy to it.
    topics = [topic for topic in old.profile.topics if topic.vital]
    known = (t for t in topics if t.stated_in(old.said.plain) or t.kinds.search(old.said.plain))
    own = next(known, topics[0])
    return bool(own.lifted.search(said.plain)) and not said.sweeping


def _ending(named: frozenset[str], old: Fact) -> Relation:
    lists = old.said.lists or bool(re.search("[,;/&]", old.value))
    others_remain = lists and old.telling - named
    return Relation.AMENDS if others_remain and not old.profile.one else Relation.REPLACES


def _lifts_denial(new: Fact, denial: Fact) -> bool:
    if not denial.telling or (new.telling and denial.telling <= new.telling):
        return True
    if new.profile.one:
        return denial.said.ends or denial.said.refused
    # "No allergies to medication" may or may not cover the new one, and a false no is the danger.
    return new.profile.vital and denial.said.sweeping


def _restates(new: Fact, old: Fact) -> bool:
    if new.profile.vital:
        # "Not allergic to eggs, only to nuts" has the word, and doesn't say it.
        mixed = not old.negative and old.said.grammar.negation.search(old.said.affirmed)
        return new.telling == old.telling if mixed else new.telling <= old.telling
    if new.telling <= old.telling:
        return True
    if new.profile.one and new.identity and new.identity <= old.identity:
        return not new.said.changes
    # "Mornings are still easiest" only repeats a choice.
    same = bool(new.said.rivals) and new.said.rivals == old.said.rivals
    return same and len(new.telling - old.telling) <= 1 and len(old.telling - new.telling) <= 1


def _extends(new: Fact, old: Fact) -> bool:
    if new.negative or not old.telling < new.telling:
        return False
    if not new.profile.vital or not old.telling:
        return True
    # An allergy is never reworded as something milder, or as something more specific.
    return new.said.lists and (old.bare or old.said.content <= new.said.content)


def _excludes(new: Fact, old: Fact) -> bool:
    if new.said.adds or new.negative:
        return False
    if new.profile.vital:
        # Only a new dose of the same thing.
        words = [{word for word in fact.telling if not word[0].isdigit()} for fact in (new, old)]
        return bool(words[0]) and words[0] == words[1] and new.telling != words[0] != old.telling
    if new.profile.one_at_a_time and new.identity and old.identity:
        if not new.identity & old.identity:
            return True
        numbers = [{w for w in fact.identity if not w.isalpha()} for fact in (new, old)]
        if all(numbers) and numbers[0] != numbers[1]:
            return True
    ours, theirs = new.said.rivals, old.said.rivals
    clash = any(not ours[name] & theirs[name] for name in ours.keys() & theirs.keys())
    marked = new.said.changes or new.said.corrects
    # "Texts for reminders" and "invoices by email" can both hold.
    differ = new.telling - old.telling, old.telling - new.telling
    return clash and (marked or min(map(len, differ)) <= 1)


def amended(old: Fact, new: Fact) -> str:
    return f"{old.value.rstrip('.')}. {new.said.grammar.sources['since_then']}: {new.value}"
