"""Answers a Recall. One read confirms what is cached, while the query is embedded."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic
from typing import NamedTuple

from regulars_service.domain import limits
from regulars_service.domain.call import Speaker, Turn
from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput, DatabaseDown, Outdated
from regulars_service.domain.memory import Memory
from regulars_service.domain.policy import Grants
from regulars_service.domain.recollection import Recalled, Recollection
from regulars_service.domain.workspace import Actor
from regulars_service.postgres import calls, speakers
from regulars_service.postgres.database import Connection, Database
from regulars_service.postgres.recall import Stamps, stamps
from regulars_service.rules import block, inputs
from regulars_service.rules.credentials import Vault
from regulars_service.rules.endings import zone_of
from regulars_service.rules.identity import identify
from regulars_service.rules.ranking.context import text_of_context
from regulars_service.rules.ranking.score import best
from regulars_service.rules.speakers import segments
from regulars_service.search.engine import Question, Search
from regulars_service.usecases.indexing_backlog import Backlog
from regulars_service.usecases.lookups import as_person, memory_of
from regulars_service.usecases.recall.cache import Held, RecallCache, unknown_fields

_SMALLEST_BLOCK, _USUAL_BLOCK = 100, 12_000


class Query(NamedTuple):
    agent: str
    caller: Caller
    text: str = ""
    context: Sequence[Turn] = ()
    limit: int = 0
    call_id: str = ""
    max_characters: int = 0
    time_zone: str = ""
    # The caller is still speaking.
    interim: bool = False
    # False if a model wrote the text, which then can't say who is speaking.
    is_spoken: bool = True


class Recalls:
    def __init__(
        self, database: Database, cache: RecallCache, search: Search, backlog: Backlog, vault: Vault
    ) -> None:
        self._database = database
        self._cache = cache
        self._search = search
        self._backlog = backlog
        self._vault = vault
        self._last_at = 0.0

    def seconds_idle(self) -> float:
        """Returns how long ago the latest Recall began, for work that can wait for a lull."""
        return monotonic() - self._last_at

    async def recall(self, actor: Actor, given: Query) -> Recollection:
        self._last_at = monotonic()
        query = _checked(given)
        caller = identify(query.caller, actor.workspace.region)
        grants = await self._cache.grants(actor, query.agent)
        if caller and grants:
            found = await self._find(actor, memory_of(actor, query.agent, caller), grants, query)
        elif actor.cached:
            raise Outdated
        else:
            found = Recollection(
                unknown_fields=unknown_fields(grants.policy, [], False) if grants else []
            )
        zone = zone_of(query.time_zone or actor.workspace.time_zone)
        found.block = block.render(found, query.max_characters, zone, datetime.now(UTC))
        return found

    async def _find(
        self, actor: Actor, memory: Memory, grants: Grants, query: Query
    ) -> Recollection:
        workspace = actor.workspace
        context = text_of_context(query.context)
        question = self._search.ask(query.text, context, grants.policy, self._backlog.put_first)
        call_hash = calls.call_hash(workspace, query.call_id) if query.call_id else None
        now = await self._stamps(actor, memory, call_hash)
        if call_hash and not now.call_is_noted:
            await self._write(lambda connection: calls.note_recall(connection, memory, call_hash))

        household = await self._cache.household(memory, now)
        if name := memory.caller.person:
            speaker, person = "", household.named(name).person
        else:
            name = speaker = await self._speaker(actor, memory, call_hash, now, query)
            person = household.speaking(speaker).person
        whose = as_person(memory, person)
        if household.is_crowded and person not in household.members and speaker:
            now = await self._stamps(actor, whose, call_hash)
            household = await self._cache.household(whose, now)

        verified = bool(now.verified_for) and now.verified_for == calls.caller_hash(
            workspace, whose.caller
        )
        if member := household.members.get(person):
            held = await self._cache.held(member.contact_id, grants, workspace.epoch, now, verified)
            found = await self._rank(question, held, query.limit)
        else:
            found = Recollection(unknown_fields=unknown_fields(grants.policy, [], verified))
        people = household.people(grants, person if verified else None)
        found.verified, found.speaker, found.is_named = verified, speaker, bool(name)
        found.is_known, found.name = person in people, people.get(person) or name
        found.others = [other for key, other in people.items() if key != person]
        found.people = list(filter(None, people.values()))
        return found

    async def _stamps(self, actor: Actor, memory: Memory, call_hash: bytes | None) -> Stamps:
        async with self._database.connection(for_recall=True) as connection:
            now = await stamps(connection, memory, call_hash)
        if actor.cached and now.epoch != actor.workspace.epoch:
            raise Outdated
        if now.key_hash and now.key_hash != memory.key_hash:
            raise calls.of_another_caller()
        return now

    async def _speaker(
        self, actor: Actor, memory: Memory, call_hash: bytes | None, now: Stamps, query: Query
    ) -> str:
        """Returns the name that the caller has given, in these turns or earlier in the call."""
        known = self._vault.open_text(now.sealed_speaker)
        said = [Turn(Speaker.CALLER, query.text)] if query.is_spoken else []
        name = segments([*query.context, *said], known)[-1].name
        if call_hash and name != known and not query.interim:
            sealed = self._vault.seal(name.encode())
            await self._write(
                lambda connection: speakers.note(
                    connection, actor.workspace, memory, call_hash, sealed
                )
            )
        return name

    async def _rank(self, question: Question, held: Held, limit: int) -> Recollection:
        scores, degraded = await self._search.score(question, held.index)
        facts = [
            Recalled(held.facts[place], scores.item(place), place in held.pinned.every)
            for place in best(scores, held.pinned.always, limit)
        ]
        return Recollection(
            facts,
            degraded or held.withheld,
            held.withheld,
            held.summary,
            held.tasks,
            held.unknown_fields,
            pinned_left_out=len(held.pinned.every) - sum(fact.pinned for fact in facts),
        )

    async def _write(self, note: Callable[[Connection], Awaitable[None]]) -> None:
        """Makes a write if it can, so that a turn is still answered when Postgres is read-only."""
        if not self._database.disk_is_full:
            with suppress(DatabaseDown):
                async with self._database.connection(for_recall=True) as connection:
                    await note(connection)


def _checked(query: Query) -> Query:
    inputs.at_most(query.text, limits.CHARACTERS_A_QUERY, "query", "characters")
    if query.max_characters and query.max_characters < _SMALLEST_BLOCK:
        raise BadInput("max_characters", f"must be at least {_SMALLEST_BLOCK}")
    return query._replace(
        limit=inputs.count(query.limit, "limit", 6, limits.FACTS_A_RECALL),
        call_id=inputs.name(query.call_id, "call_id"),
        max_characters=query.max_characters or _USUAL_BLOCK,
        time_zone=inputs.time_zone(query.time_zone),
    )
