"""Each replica's cache of policies, households and memories, valid until their versions change."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from regulars_service.domain import limits
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Grants, Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import households
from regulars_service.postgres.database import Database
from regulars_service.postgres.recall import Stamps, recallable
from regulars_service.rules.households import Household
from regulars_service.rules.ranking.pinned import Pinned, pinned_among
from regulars_service.rules.sharing import visible, without_repeats
from regulars_service.search.fact_index import FactIndex, index_of
from regulars_service.usecases.lookups import live_grants
from regulars_service.usecases.shared_topics import SharedTopics

_CACHED_FACTS = 40_000
_CACHED_LINES = 4_000
_CACHED_SECONDS = 600


class _Version(NamedTuple):
    epoch: str
    line: str | None
    expires_at: datetime | None = None

    def stands(self, epoch: str, line: str | None) -> bool:
        is_current = self.expires_at is None or self.expires_at > datetime.now(UTC)
        return is_current and (self.epoch, self.line) == (epoch, line)


@dataclass
class Held:
    """What is cached of one person's memory, limited to what one call may recall."""

    version: _Version
    facts: list[Entry]
    pinned: Pinned
    index: FactIndex
    summary: Entry | None
    tasks: list[Entry]
    unknown_fields: list[str]
    withheld: bool


class RecallCache:
    def __init__(self, database: Database, topics: SharedTopics) -> None:
        self._database = database
        self._topics = topics
        self._grants: LRUCache[tuple[str, str, str], Grants | None] = LRUCache(4096)
        self._lines: TTLCache[str, tuple[_Version, Household]] = TTLCache(
            _CACHED_LINES, _CACHED_SECONDS
        )
        self._held: TTLCache[tuple[str, str, bool], Held] = TTLCache(
            _CACHED_FACTS,
            _CACHED_SECONDS,
            getsizeof=lambda held: min(len(held.facts) + 10, _CACHED_FACTS),
        )

    async def grants(self, actor: Actor, agent: str) -> Grants | None:
        key = (actor.workspace.epoch, actor.sandbox, agent)
        if actor.sees(agent) and key in self._grants:
            return self._grants[key]
        async with self._database.connection(for_recall=True) as connection:
            grants = self._grants[key] = await live_grants(connection, actor, agent)
        return grants

    async def household(self, memory: Memory, now: Stamps) -> Household:
        if now.line is None:
            return Household()
        # Stamps are random, so they name the line as well as its state.
        cached = self._lines.get(now.line)
        if cached and cached[0].stands(now.epoch, now.line):
            return cached[1]
        async with self._database.connection(for_recall=True) as connection:
            household = await households.of_line(connection, memory)
        ends = (member.expires_at for member in household.members.values())
        version = _Version(now.epoch, now.line, min(filter(None, ends), default=None))
        self._lines[now.line] = version, household
        return household

    async def held(
        self, contact_id: str, grants: Grants, epoch: str, now: Stamps, verified: bool
    ) -> Held:
        """Returns what the call may recall of a contact, from the cache if that is current.

        `epoch` is the one that `grants` was read under.
        """
        key = (contact_id, grants.agent, verified)
        old = self._held.get(key)
        if old and old.version.stands(epoch, now.line) and not old.withheld:
            return old
        async with self._database.connection(for_recall=True) as connection:
            stored = await recallable(connection, contact_id, list(grants.policies))
        received = await self._topics.received(
            visible(stored, grants, verified), grants, for_recall=True
        )
        shown = without_repeats(received.entries, grants)
        facts, summaries, tasks = ([e for e in shown if e.kind is kind] for kind in Kind)
        ends = (end for entry in stored for end in (entry.expires_at, entry.holds_until) if end)
        own = [entry for entry in stored if entry.agent == grants.agent]
        held = self._held[key] = Held(
            _Version(epoch, now.line, min(ends, default=None)),
            facts,
            pinned_among(facts, grants.policies.values()),
            await index_of(facts, grants.policy, old.index if old else None),
            max(reversed(summaries), key=lambda summary: summary.confidence > 0, default=None),
            tasks[-limits.TASKS_A_RECALL :],
            unknown_fields(grants.policy, [*own, *facts], verified),
            received.withheld,
        )
        return held

    def forget(self, contact_ids: Sequence[str]) -> None:
        """Drops erased callers' text from the cache. Recall would not return it in any case."""
        self._held.expire()
        self._lines.expire()
        if erased := set(contact_ids):
            for key in [key for key in self._held if key[0] in erased]:
                self._held.pop(key, None)
            for line, (_, household) in list(self._lines.items()):
                if any(member.contact_id in erased for member in household.members.values()):
                    self._lines.pop(line, None)


def unknown_fields(policy: Policy, held: Sequence[Entry], verified: bool) -> list[str]:
    """Returns the policy's required categories that have no entry yet.

    An unverified call isn't told whether a protected field is known.
    """
    wanted = [c.name for c in policy.remember if c.required and (verified or not c.verified_only)]
    known = {name_key(entry.category) for entry in held} if wanted else set()
    return [name for name in wanted if name_key(name) not in known]
