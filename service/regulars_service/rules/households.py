"""Decides which of the people on a line a name belongs to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.call import SpeakerSegment
from regulars_service.domain.household import KnownName, Member
from regulars_service.domain.policy import Grants
from regulars_service.language.names import Match, Name, compare, has_surname, is_given_name, parse
from regulars_service.rules.identity import person_key


class Found(NamedTuple):
    person: str
    # Nobody on the line went by that name before.
    is_new: bool = False


class Household:
    """The people who share a line, and the matching of names to them.

    Past PEOPLE_A_HOUSEHOLD people, as on a switchboard, `members` holds only some of them and a
    name must match exactly.
    """

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self.members = {member.person: member for member in members}
        self.is_crowded = len(self.members) > limits.PEOPLE_A_HOUSEHOLD
        self._names = {
            member.person: list(map(parse, member.names)) for member in self.members.values()
        }

    def exactly(self, name: str) -> str:
        """Returns the person whom an owner means by this name, by exact match only.

        A guess could erase or reveal another person.
        """
        key = person_key(name)
        if not key or key in self.members or self.is_crowded:
            return key
        called = [p for p, member in self.members.items() if key in map(person_key, member.names)]
        return called[0] if len(called) == 1 else key

    def named(self, name: str) -> Found:
        """Returns the person whom a runtime means by this name, which may have been misheard."""
        key = self.exactly(name)
        if not name or key in self.members or self.is_crowded:
            return Found(key)
        matches = self._matching(parse(name))
        return Found(matches[0]) if len(matches) == 1 else Found(key, is_new=True)

    def speaking(self, name: str, *, took_over: bool = False) -> Found:
        """Returns the person who gave this name as their own."""
        found, parsed = self.named(name), parse(name)
        if not found.is_new:
            return found
        if self._is_surname(parsed):
            return self._by_surname(parsed) or found
        # The first name to be given on a line is its first person's.
        if not (self.members.keys() - {""} or took_over) and self._may_be("", parsed):
            return Found("", is_new=True)
        return found

    def speakers(self, segments: Sequence[SpeakerSegment]) -> list[Found]:
        """Returns each segment's speaker. A name given in one is known to those after it."""
        household, found = self, []
        for _, name, took_over in segments:
            found.append(household.speaking(name, took_over=took_over))
            person = found[-1].person
            member = household.members.get(person, Member(person))
            if name and len(segments) > 1:
                member = member._replace(known=(*member.known, KnownName("", name)))
                household = Household({**household.members, person: member}.values())
        return found

    def may_be_called(self, person: str, name: str) -> bool:
        """Whether the name may be this person's: nothing shows that it is someone else's."""
        found = self.named(name)
        if not found.is_new:
            return found.person == person
        member = self.members.get(person, Member(person))
        return not any(each.name for each in member.known) and not is_given_name(
            person.partition(" ")[0]
        )

    def people(self, grants: Grants, verified: str | None) -> dict[str, str]:
        """Maps each person whom the agent knows to their name, or to "" if it is hidden.

        `verified` is the person whom the call is verified for.
        """
        people = {}
        for person, member in sorted(self.members.items()):
            known = [each for each in member.known if each.agent in grants.policies]
            if known and not self.is_crowded:
                hidden = person != verified and any(_is_protected(e, grants) for e in known)
                names = [*(each.name for each in known), person, *member.aliases]
                fitting = (name for name in names if name and self.exactly(name) == person)
                people[person] = "" if hidden else next(fitting, "")
        return people

    def _matching(self, name: Name) -> list[str]:
        """Returns the people whose names best match this one."""
        scores = {person: _score(name, names) for person, names in self._names.items()}
        best = max(scores.values(), default=Match.NONE)
        return [person for person, score in scores.items() if score == best > Match.NONE]

    def _is_surname(self, name: Name) -> bool:
        if name.is_surname or len(name.words) > 1:
            return name.is_surname
        known = (each for names in self._names.values() for each in names)
        return not is_given_name(name.words[0]) and any(
            has_surname(e, name.words[0]) for e in known
        )

    def _by_surname(self, name: Name) -> Found | None:
        """Returns a person who may have this surname, preferring one who is known to have it.

        A family shares a surname, so it can only rule people out.
        """
        fitting = [person for person in sorted({"", *self.members}) if self._may_be(person, name)]
        sharing = [
            p for p in fitting if any(has_surname(e, name.words[0]) for e in self._names.get(p, ()))
        ]
        return Found((sharing or fitting)[0]) if fitting else None

    def _may_be(self, person: str, name: Name) -> bool:
        """Whether what is known of the person allows a name that matches nobody's."""
        known = self._names.get(person, [])
        if name.title and any(each.title not in ("", name.title) for each in known):
            return False
        if self._is_surname(name):
            shared = {has_surname(each, name.words[0]) for each in known}
            return True in shared or False not in shared
        return all(e.is_surname and has_surname(name, e.words[0]) is not False for e in known)


def _score(name: Name, known: Sequence[Name]) -> Match:
    """Returns how well a name matches one person's known names.

    A conflict with any of them outweighs a partial match. Daniel may go by Dan, and Dan may be
    short for Danielle, but Danielle is not Daniel.
    """
    matches = [
        Match.NONE
        if name.is_surname and each.title not in ("", name.title)
        else compare(name, each)
        for each in known
    ]
    best = max(matches, default=Match.NONE)
    return Match.NONE if Match.CONFLICT in matches and best < Match.SAME else best


def _is_protected(known: KnownName, grants: Grants) -> bool:
    protected = grants.policy.protected | grants.policies[known.agent].protected
    return bool(known.category_key) and (known.verified_only or known.category_key in protected)
