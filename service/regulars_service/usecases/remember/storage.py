"""Puts a Remember into the queue, masked and encrypted, and takes it out again."""

from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import TypeAdapter

from regulars_service.domain.call import FailureCause, ReadingFailed, Speaker, Turn
from regulars_service.domain.caller import Caller
from regulars_service.postgres import calls, commits, queue, readings, workspaces
from regulars_service.postgres.database import Database
from regulars_service.reading.service import ReadingService
from regulars_service.rules.credentials import Vault
from regulars_service.usecases.lookups import memory_in
from regulars_service.usecases.remember.arrival import Arrival
from regulars_service.usecases.remember.attempts import Attempts
from regulars_service.usecases.remember.commit import answer_if_settled
from regulars_service.usecases.remember.failure_notes import note_on
from regulars_service.usecases.remember.parts import CONTEXT_TURNS, Content, Part, Remembered


@dataclass(frozen=True)
class _Stored:
    agent: str
    sandbox: str
    caller: Caller
    content: Content


_stored = TypeAdapter(_Stored)


class QueueStorage:
    def __init__(
        self, database: Database, reader: ReadingService, attempts: Attempts, vault: Vault
    ) -> None:
        self._database = database
        self._reader = reader
        self._attempts = attempts
        self._vault = vault

    async def seal(self, arrival: Arrival) -> bytes:
        """Returns the Remember, masked and encrypted for the queue. Raises ReadingFailed.

        Of the turns that have been read, only the last few are kept, unless it has a summary.
        """
        memory, content = arrival.part.memory, arrival.part.content
        start = 0 if content.summary else max(arrival.first_new - CONTEXT_TURNS, 0)
        said = [*content.turns[start:], Turn(Speaker.AGENT, content.summary)]
        *texts, summary = [""] * start + await self._reader.mask(said, arrival.policy)
        turns = [turn._replace(text=text) for turn, text in zip(content.turns, texts, strict=True)]
        content = replace(content, turns=turns, summary=summary)
        stored = _Stored(memory.agent, memory.sandbox, memory.caller, content)
        return self._vault.seal(_stored.dump_json(stored))

    async def put(
        self, part: Part, sealed: bytes, failure: ReadingFailed | None, *, tried: bool
    ) -> Remembered | bool:
        """Queues the Remember, and returns whether it is in the queue.

        If it has been read or erased meanwhile, this returns its answer instead.
        """
        async with self._database.transaction() as connection:
            await commits.lock_memory(connection, part.memory)
            state = await answer_if_settled(connection, part)
            if isinstance(state, Remembered):
                return state
            if state.is_queued:
                return True
            place = (part.reading, part.call, part.workspace.id, part.memory_hash)
            if not await queue.add(connection, *place, sealed, part.content.backfill):
                return False
            if failure and tried:
                await self._attempts.postpone(connection, part.reading, failure, state.failures)
            cause = failure.cause if failure else None
            note = note_on(self._vault, part, failure)
            await calls.mark_unread(
                connection, part.call, part.content.call_id, cause, note, tried=False
            )
        return True

    async def get(self, workspace_id: str, reading: int) -> Part | None:
        """Returns a queued Remember, or None if it has left the queue or can't be decrypted."""
        async with self._database.connection() as connection:
            if not (found := await queue.sealed(connection, reading)):
                return None
            workspace = await workspaces.by_id(connection, workspace_id)
        if not (opened := self._vault.open(found.sealed)):
            # It is kept, since another replica may have the key, or the key may be put back.
            await self.set_aside(reading, FailureCause.ENCRYPTION_KEY_CHANGED)
            return None
        stored = _stored.validate_json(opened)
        memory = memory_in(workspace, stored.agent, stored.sandbox, stored.caller)
        return Part(reading, found.call, workspace, memory, stored.content)

    async def set_aside(self, reading: int, cause: FailureCause) -> None:
        """Counts a failure of a queued call without opening it."""
        async with self._database.transaction() as connection:
            if found := await queue.sealed(connection, reading):
                await calls.mark_unread(connection, found.call, None, cause, None, tried=True)
                await readings.fail(connection, reading, cause, timedelta(0))
                failure = ReadingFailed(cause, "")
                await self._attempts.postpone(connection, reading, failure, found.failures + 1)
