"""When one fact takes the place of another, within a call or against what is held."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from regulars_service.domain.entry import Entry
from regulars_service.extraction.builtin.filing import Filed
from regulars_service.extraction.builtin.patterns import plain
from regulars_service.extraction.builtin.profiles import Profile
from regulars_service.extraction.builtin.statement import Statement

_PROPER = re.compile(r"(?<=[^.?:] )(?!I\b)[A-ZÁÉÍÓÚÑ][\w-]+|(?<=Dr\. )\w+|\S*[\d@]\S*")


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
    """A held fact, or one from this call."""

    profile: Profile
    value: str
    said: Statement
    filed: Filed | None = None
    entry: Entry | None = None
    quote: str = ""
    # What it overruled earlier in the call, and so overrules in memory too.
    overruled: list["Fact"] = field(default_factory=list)

    @cached_property
    def telling(self) -> frozenset[str]:
        """The words that tell it from other facts of its category."""
        return self.said.content - self.profile.words

    @cached_property
    def identity(self) -> frozenset[str]:
        """Which one it is, where a caller has only one: the names, numbers or kinds in it."""
        kinds = (m[0] for t in self.profile.topics for m in t.kinds.finditer(self.said.affirmed))
        found = plain(" ".join([*kinds, *_PROPER.findall(self.value)]))
        return self.said.grammar.content(found) & self.telling

    @property
    def bare(self) -> bool:
        return bool(self.filed and self.filed.remark.bare)


def relation(new: Fact, old: Fact) -> Relation:
    if new.profile.typed:
        return Relation.RESTATES if new.value == old.value else Relation.REPLACES
    if new.said.negative != old.said.negative:
        if new.said.negative:
            return _denying(new, old)
        return Relation.REPLACES if _lifts_denial(new, old) else Relation.UNRELATED
    if new.said.rejects & old.telling - new.telling and _may_end(new, old):
        return _ending(new.said.rejects, old)
    if new.telling <= old.telling and not (new.said.changes and old.said.ends):
        return Relation.RESTATES
    if _same_choice(new, old):
        return Relation.RESTATES
    if old.telling < new.telling and not new.said.negative:
        return Relation.EXTENDS
    return Relation.REPLACES if _excludes(new, old) else Relation.UNRELATED


def _denying(new: Fact, old: Fact) -> Relation:
    if new.profile.vital and not _may_end(new, old):
        # "I can't have nuts" agrees with a nut allergy.
        return Relation.UNRELATED
    if not new.telling:
        speaks_of_all = not (new.profile.vital or new.bare) and (new.profile.one or new.said.ends)
        return Relation.REPLACES if speaks_of_all else Relation.UNRELATED
    named = new.telling & old.telling
    # "No longer allergic to tree nuts" leaves "tree pollen" alone.
    exact = new.telling <= old.telling or old.telling <= new.telling
    if named and (exact or (new.said.ends and not new.profile.vital)):
        return _ending(named, old)
    return Relation.UNRELATED


def _may_end(new: Fact, old: Fact) -> bool:
    """A vital fact ends only in the caller's own, certain words."""
    if not old.profile.vital:
        return True
    said = new.said
    if (
        new.bare
        or said.grammar.hedge.search(said.plain)
        or said.grammar.undecided.search(said.plain)
    ):
        return False
    # Under "health", stopping a medicine must not end an allergy to it.
    topics = [t for t in old.profile.topics if t.vital]
    own = [t for t in topics if t.stated_in(old.said.plain)][:1] or topics
    return bool(said.rejects and not said.negative) or any(t.lifted.search(said.plain) for t in own)


def _ending(named: frozenset[str], old: Fact) -> Relation:
    others_remain = old.telling - named and (old.said.lists or "," in old.value)
    return Relation.AMENDS if others_remain and not old.profile.one else Relation.REPLACES


def _lifts_denial(new: Fact, denial: Fact) -> bool:
    if not denial.telling or (new.telling and denial.telling <= new.telling):
        return True
    # "No allergies to medication" may or may not cover the new one, and a false no is the danger.
    broad = any(t.yes_no and t.vital and t.asked_in(denial.said.plain) for t in new.profile.topics)
    generic = any(t.asked_in(denial.said.plain) for t in new.profile.topics if t.one)
    return generic or (broad and denial.said.sweeping) or (new.profile.one and denial.said.ends)


def _same_choice(new: Fact, old: Fact) -> bool:
    """Whether it only repeats a choice, as "mornings are still easiest with the kids" does."""
    if new.profile.vital:
        return False
    if new.profile.one and new.identity and new.identity <= old.identity:
        return not new.said.changes
    same = bool(new.said.rivals) and new.said.rivals == old.said.rivals
    return same and len(new.telling - old.telling) <= 1 and len(old.telling - new.telling) <= 1


def _excludes(new: Fact, old: Fact) -> bool:
    if new.profile.vital or new.said.adds or new.said.negative:
        return False
    if new.profile.one and new.identity and old.identity and not new.identity & old.identity:
        return True
    ours, theirs = new.said.rivals, old.said.rivals
    clash = any(not ours[name] & theirs[name] for name in ours.keys() & theirs.keys())
    marked = new.said.changes or new.said.corrects
    # "Texts for reminders" and "invoices by email" can both hold.
    same_matter = min(len(new.telling - old.telling), len(old.telling - new.telling)) <= 1
    return clash and (marked or same_matter)
