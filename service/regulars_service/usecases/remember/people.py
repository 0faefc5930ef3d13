"""Reads a call once for each person who spoke in it, beside what is held about that person."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import chain, pairwise

from regulars_service.domain import limits
from regulars_service.domain.call import (
    Call,
    Proposal,
    Reading,
    Refusal,
    RefusalReason,
    SpeakerSegment,
    Usage,
)
from regulars_service.domain.entry import Entry, Kind, Op
from regulars_service.domain.household import KnownName, Member
from regulars_service.domain.policy import Grants
from regulars_service.domain.text import fold, name_key
from regulars_service.language.names import is_same_person
from regulars_service.language.packs import vocabulary
from regulars_service.postgres import calls, entries
from regulars_service.postgres.database import Database
from regulars_service.reading.service import LONG_WAIT_SECONDS, ReadingService
from regulars_service.rules.households import Found, Household
from regulars_service.rules.sharing import (
    is_protected,
    policy_for_reading,
    visible,
    without_repeats,
)
from regulars_service.usecases.lookups import as_person
from regulars_service.usecases.remember.parts import Part
from regulars_service.usecases.shared_topics import SharedTopics

_OWN_NAME = vocabulary("categories.own_name")


@dataclass(frozen=True)
class Job:
    """A call that has been leased, with all that was read under the lock."""

    part: Part
    grants: Grants
    lease: calls.Lease
    # The rest is left unset if every turn has been read before.
    call: Call | None = None
    household: Household | None = None
    # The name that the caller gave in an earlier part, and whether there was such a part.
    known_name: str = ""
    goes_on: bool = False
    provider_key: str | None = None
    turns_read: bytes | None = None


@dataclass(frozen=True)
class PersonReading:
    """The result of reading one person's turns."""

    found: Found
    # The name that they gave, or "" if the request named a `person` and this is not their name.
    name: str
    first_at: datetime
    last_at: datetime
    reading: Reading
    # The entries that the call may hear of, and so may change.
    shown: frozenset[str]
    verified: bool
    touched_protected: bool


@dataclass(frozen=True)
class CallReading:
    segments: Sequence[SpeakerSegment] = ()
    # One for each person, ending with the person who spoke last.
    readings: Sequence[PersonReading] = ()

    @property
    def usage(self) -> Usage:
        return sum((theirs.reading.usage for theirs in self.readings), Usage())


def whose(household: Household, given: str, segments: Sequence[SpeakerSegment]) -> list[Found]:
    """Returns who is speaking. A person `given` by the runtime outranks what the caller says."""
    return [household.named(given)] if given else household.speakers(segments)


class PeopleReader:
    def __init__(self, database: Database, reader: ReadingService, topics: SharedTopics) -> None:
        self._database = database
        self._reader = reader
        self._topics = topics

    async def read(self, job: Job, deadline: float) -> CallReading:
        """Reads the job's call, and returns a reading for each speaker. Raises ReadingFailed."""
        call, household, given = job.call, job.household, job.part.memory.caller.person
        if call is None or household is None:
            return CallReading()
        segments = [SpeakerSegment(0, "")]
        if not given:
            clock = asyncio.get_running_loop().time
            began = clock()
            segments = await self._reader.speakers(call, job.grants.policy, job.known_name)
            deadline += waited if (waited := clock() - began) > LONG_WAIT_SECONDS else 0
        found = whose(household, given, segments)
        if len({each.person for each in found}) > 1:
            # A summary of the whole call would tell each of them of the other.
            call = replace(call, given_summary="")
            readings = [
                await self._read_person(job, *each, deadline)
                for each in _by_person(call, segments, found)
            ]
            return CallReading(segments, [_with_own_name(theirs, household) for theirs in readings])

        named = next((each.name for each in reversed(segments) if each.name), "")
        if call.summary_only and not given:
            # The summary goes where the turns went, and that was decided with the extractor's help.
            named, segments = job.known_name, [SpeakerSegment(0, job.known_name)]
            found = whose(household, given, segments)
        theirs = await self._read_person(job, call, found[0], named, deadline)
        said = _name_in(theirs.reading, named)
        if given:
            is_theirs = partial(household.may_be_called, found[0].person)
            theirs = replace(theirs, name=said if is_theirs(said) else "")
            return CallReading(segments, [_without_names(theirs, is_theirs)])
        # The tagger's guess means that a call is seldom read twice. The extractor has a say too.
        if said and not (household.speaking(said).is_new and named and not found[-1].is_new):
            segments, named = [SpeakerSegment(0, said)], said
        (better,) = household.speakers([SpeakerSegment(0, named)])
        if better.person != theirs.found.person:
            usage = theirs.reading.usage
            theirs = await self._read_person(job, call, better, named, deadline)
            theirs = replace(
                theirs, reading=replace(theirs.reading, usage=usage + theirs.reading.usage)
            )
        theirs = replace(theirs, found=better, name=named)
        return CallReading([SpeakerSegment(0, named)], [_with_own_name(theirs, household)])

    async def _read_person(
        self, job: Job, call: Call, found: Found, name: str, deadline: float
    ) -> PersonReading:
        part, grants = job.part, job.grants
        memory = as_person(part.memory, found.person)
        verified = job.lease.verified_for == calls.caller_hash(part.workspace, memory.caller)
        async with self._database.connection() as connection:
            held = await entries.current(connection, memory, grants.policies)
            own = (
                await entries.summary_of(connection, memory, part.content.call_id)
                if job.goes_on
                else []
            )
        so_far = visible(own, grants, verified)
        open_to_it = [e for e in visible(held, grants, verified) if e.kind is not Kind.SUMMARY]
        shown, _ = await self._topics.received(open_to_it, grants, for_recall=False)
        shown.sort(key=lambda entry: entry.kind is Kind.TASK)
        givers = {
            entry.agent: grants.givers[entry.agent]
            for entry in shown
            if entry.agent != grants.agent
        }
        reading = await self._reader.read(
            replace(call, summary=so_far[0].value if so_far else ""),
            policy_for_reading(grants, shown),
            without_repeats(shown, grants),
            provider_key=job.provider_key,
            deadline=deadline,
            givers=givers,
        )
        protected = [entry for entry in (*held, *own) if is_protected(entry, grants)]
        saw = bool(job.lease.verified_for and protected)
        touched = job.lease.touched_protected or saw or _touches(reading, protected, grants)
        times = [turn.at for turn in call.turns if turn.at and turn.text] or [call.started_at]
        ids = frozenset(entry.id for entry in shown)
        return PersonReading(found, name, min(times), max(times), reading, ids, verified, touched)


def _by_person(
    call: Call, segments: Sequence[SpeakerSegment], found: Sequence[Found]
) -> list[tuple[Call, Found, str]]:
    """Returns each person's turns as a call of their own, with the name that they gave."""
    people: dict[str, tuple[Call, Found, str]] = {}
    edges = pairwise([*(segment.start for segment in segments), len(call.turns)])
    for (start, end), segment, each in zip(edges, segments, found, strict=True):
        earlier, first, name = people.pop(each.person, (replace(call, turns=()), each, ""))
        joined = replace(earlier, turns=earlier.turns + call.turns[start:end])
        people[each.person] = joined, first, segment.name or name
    return [each for each in people.values() if not all(turn.is_context for turn in each[0].turns)]


def _is_own_name(proposal: Proposal) -> bool:
    return proposal.op is not Op.INVALIDATE and name_key(proposal.category) in _OWN_NAME


def _name_in(reading: Reading, guess: str) -> str:
    """Returns the speaker's name, as the extractor found it.

    The tagger's `guess` is used instead if it agrees with that name, or with the name fact that the
    reading proposes.
    """
    kept = next((each.value for each in reversed(reading.proposals) if _is_own_name(each)), "")
    said = reading.speaker or kept
    is_borne_out = is_same_person(guess, said) or (guess and fold(guess) in fold(said))
    if is_borne_out or is_same_person(guess, kept):
        said = guess
    return said[: limits.CHARACTERS_A_NAME]


def _with_own_name(theirs: PersonReading, household: Household) -> PersonReading:
    person = theirs.found.person
    member = household.members.get(person, Member(person))
    alone = Household([member._replace(known=(*member.known, KnownName("", theirs.name)))])
    return _without_names(theirs, partial(alone.may_be_called, person)) if theirs.name else theirs


def _without_names(theirs: PersonReading, is_theirs: Callable[[str], bool]) -> PersonReading:
    """Drops a name that is not the speaker's, so that it can't take the place of theirs."""
    wrong = [p for p in theirs.reading.proposals if _is_own_name(p) and not is_theirs(p.value)]
    reading = replace(
        theirs.reading,
        proposals=tuple(p for p in theirs.reading.proposals if p not in wrong),
        refusals=(
            *theirs.reading.refusals,
            *(Refusal(RefusalReason.UNSURE, p.kind, p.category, p.value) for p in wrong),
        ),
    )
    return replace(theirs, reading=reading)


def _touches(reading: Reading, protected: Sequence[Entry], grants: Grants) -> bool:
    """Returns whether the call spoke of a protected category, even if nothing of that was kept."""
    keys = {name_key(entry.category) for entry in protected if entry.kind is Kind.FACT}
    keys = keys.union(*(policy.protected for policy in grants.policies.values()))
    said = (
        each.category for each in chain[Proposal | Refusal](reading.proposals, reading.refusals)
    )
    return not keys.isdisjoint(map(name_key, said))
