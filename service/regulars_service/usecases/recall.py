"""Recall: one read confirms that what is cached still stands, while the query is embedded."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.entry import Entry, Kind
from regulars_service.domain.errors import DatabaseDown, Outdated
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Policy
from regulars_service.domain.text import name_key
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import calls
from regulars_service.postgres.database import Database
from regulars_service.postgres.recall import Stamps, recallable, stamps
from regulars_service.rules import inputs
from regulars_service.rules.identity import identify
from regulars_service.rules.policy import visible
from regulars_service.rules.ranking.pinned import Pinned, pinned_among
from regulars_service.rules.ranking.score import best
from regulars_service.search.engine import Search
from regulars_service.search.shelf import Shelf, shelve
from regulars_service.usecases.indexing_backlog import Backlog
from regulars_service.usecases.lookups import live_policy, memory_of

_CACHED_FACTS = 40_000
_CACHED_SECONDS = 600


class Recalled(NamedTuple):
    entry: Entry
    score: float
    pinned: bool


@dataclass
class Recollection:
    facts: list[Recalled] = field(default_factory=list)
    degraded: bool = False
    last_summary: Entry | None = None
    open_tasks: list[Entry] = field(default_factory=list)
    unknown_fields: list[str] = field(default_factory=list)
    verified: bool = False
    pinned_left_out: int = 0


@dataclass
class _Held:
    """What one caller may hear, as of some stamps."""

    as_of: tuple[str, str | None]
    expires_at: datetime | None
    facts: list[Entry]
    pinned: Pinned
    shelf: Shelf
    summary: Entry | None
    tasks: list[Entry]
    unknown_fields: list[str]


class Recalls:
    def __init__(self, database: Database, search: Search, backlog: Backlog) -> None:
        self._database = database
        self._search = search
        self._backlog = backlog
        self._policies: LRUCache[tuple[str, str, str], Policy | None] = LRUCache(4096)
        self._held: TTLCache[tuple[str, str, bool], _Held] = TTLCache(
            _CACHED_FACTS, _CACHED_SECONDS, getsizeof=lambda held: len(held.facts) + 10
        )

    async def recall(
        self, actor: Actor, agent: str, given: Caller, query: str, limit: int, call_id: str
    ) -> Recollection:
        inputs.at_most(query, limits.CHARACTERS_A_QUERY, "query", "characters")
        limit = inputs.count(limit, "limit", 6, limits.FACTS_A_RECALL)
        call_id = inputs.name(call_id, "call_id")
        workspace = actor.workspace
        caller = identify(given, workspace.region)
        policy = await self._policy(actor, agent)
        if caller is None or policy is None:
            if actor.cached:
                raise Outdated
            unknown = _unknown(policy, [], verified=False) if policy else []
            return Recollection(unknown_fields=unknown)

        question = self._search.ask(query, policy, self._backlog.put_first)
        memory = memory_of(actor, agent, caller)
        call_hash = calls.call_hash(workspace, call_id) if call_id else None
        async with self._database.connection(for_recall=True) as connection:
            now = await stamps(connection, memory, call_hash)
        if actor.cached and now.epoch != workspace.epoch:
            raise Outdated
        if now.caller_hash and now.caller_hash != calls.caller_hash(workspace, caller):
            raise calls.of_another_caller()
        if call_hash and not now.call_is_noted:
            await self._note(memory, call_hash)
        if now.contact_id is None:
            unknown = _unknown(policy, [], now.verified)
            return Recollection(unknown_fields=unknown, verified=now.verified)

        held = await self._held_by(memory, policy, workspace.epoch, now, now.contact_id)
        scores, degraded = await self._search.score(question, held.shelf)
        facts = [
            Recalled(held.facts[place], scores.item(place), place in held.pinned.every)
            for place in best(scores, held.pinned.always, limit)
        ]
        left_out = len(held.pinned.every) - sum(fact.pinned for fact in facts)
        return Recollection(
            facts, degraded, held.summary, held.tasks, held.unknown_fields, now.verified, left_out
        )

    def forget(self, contact_ids: Sequence[str]) -> None:
        """Lets go of erased callers' text. Recall would not return it in any case."""
        self._held.expire()
        if erased := set(contact_ids):
            for key in [key for key in self._held if key[0] in erased]:
                self._held.pop(key, None)

    async def _note(self, memory: Memory, call_hash: bytes) -> None:
        """A turn is still answered when Postgres can only be read."""
        if not self._database.disk_is_full:
            with suppress(DatabaseDown):
                async with self._database.connection(for_recall=True) as connection:
                    await calls.note_recall(connection, memory, call_hash)

    async def _policy(self, actor: Actor, agent: str) -> Policy | None:
        key = (actor.workspace.epoch, actor.sandbox, agent)
        if actor.sees(agent) and key in self._policies:
            return self._policies[key]
        async with self._database.connection(for_recall=True) as connection:
            policy = self._policies[key] = await live_policy(connection, actor, agent)
        return policy

    async def _held_by(
        self, memory: Memory, policy: Policy, epoch: str, now: Stamps, contact_id: str
    ) -> _Held:
        key, as_of = (contact_id, memory.agent, now.verified), (epoch, now.stamp)
        old = self._held.get(key)
        if old and old.as_of == as_of and not _has_passed(old.expires_at):
            return old
        async with self._database.connection(for_recall=True) as connection:
            stored = await recallable(connection, contact_id, memory.agent)
        shown = visible(stored, policy, now.verified)
        facts = [entry for entry in shown if entry.kind is Kind.FACT]
        held = self._held[key] = _Held(
            as_of,
            min((entry.expires_at for entry in stored if entry.expires_at), default=None),
            facts,
            pinned_among(facts, policy),
            await shelve(facts, policy, old.shelf if old else None),
            next((entry for entry in shown if entry.kind is Kind.SUMMARY), None),
            [entry for entry in shown if entry.kind is Kind.TASK],
            _unknown(policy, stored, now.verified),
        )
        return held


def _has_passed(moment: datetime | None) -> bool:
    return moment is not None and moment <= datetime.now(UTC)


def _unknown(policy: Policy, held: list[Entry], verified: bool) -> list[str]:
    """An unverified call isn't told whether a protected field is known."""
    wanted = [c.name for c in policy.remember if c.required and (verified or not c.verified_only)]
    known = {name_key(entry.category) for entry in held} if wanted else set()
    return [name for name in wanted if name_key(name) not in known]
