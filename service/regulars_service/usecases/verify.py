"""Credentials, and marking a call verified."""

import asyncio
from datetime import datetime
from uuid import uuid4

from regulars_service.domain.caller import Caller
from regulars_service.domain.errors import BadInput
from regulars_service.domain.memory import Memory
from regulars_service.domain.workspace import Actor, Workspace
from regulars_service.postgres import (
    audit,
    calls,
    commits,
    contacts,
    credentials,
    entries,
    households,
    speakers,
)
from regulars_service.postgres.database import Connection, Database
from regulars_service.rules import inputs
from regulars_service.rules.credentials import Vault, hash_secret, secret_matches, spoken_form
from regulars_service.rules.identity import identify, somebody
from regulars_service.usecases.lookups import as_person, layers_of, memory_of, with_stored_person


class Verifier:
    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault
        # Each hash takes a core and 16 MB, and Recall needs the other cores.
        self._hashing = asyncio.Semaphore(1)

    async def set_credential(
        self, actor: Actor, agent: str, given: Caller, secret: str, remove: bool
    ) -> None:
        memory = memory_of(actor, agent, somebody(given, actor.workspace.region))
        if remove and secret:
            raise BadInput("secret", "can't be given with remove")
        async with self._hashing:
            hashed = "" if remove else await asyncio.to_thread(hash_secret, spoken_form(secret))
        async with self._database.transaction() as connection:
            await layers_of(connection, actor, agent)
            await commits.lock_memory(connection, memory)
            memory = await with_stored_person(connection, memory)
            contact_id = (await entries.standing(connection, memory))[0] or str(uuid4())
            if remove:
                await credentials.remove(connection, memory)
                await contacts.settle(connection, [contact_id])
            else:
                await commits.touch_contact(connection, memory, contact_id)
                await credentials.put(connection, memory, hashed)
            await audit.record(connection, actor, agent, contact_id, "removed" if remove else "")

    async def verify(
        self, actor: Actor, agent: str, given: Caller, call_id: str, secret: str, signed_in: bool
    ) -> tuple[bool, datetime | None]:
        """Checks a secret or accepts a sign-in, and marks the call verified if the proof holds.

        Returns whether it held, and the end of any lock-out.
        """
        workspace = actor.workspace
        call_id = inputs.name(call_id, "call_id", required=True)
        spoken = "" if signed_in else spoken_form(secret)
        caller = identify(given, workspace.region)
        async with self._database.transaction() as connection:
            await layers_of(connection, actor, agent)
            if caller is None:
                return False, None
            memory = memory_of(actor, agent, caller)
            await commits.lock_memory(connection, memory)
            memory = await self._claimed(connection, workspace, memory, call_id, signed_in)
            await calls.register(connection, workspace, memory, call_id, verified=signed_in)
            if signed_in:
                return True, None
            attempt = await credentials.attempt(connection, memory)
        if attempt.hash is None and attempt.locked_until:
            return False, attempt.locked_until
        async with self._hashing:
            matches = await asyncio.to_thread(secret_matches, spoken, attempt.hash)
        if not matches or attempt.hash is None:
            return False, attempt.locked_until
        async with self._database.transaction() as connection:
            await commits.lock_memory(connection, memory)
            held = await credentials.succeed(connection, memory, attempt.hash)
            await calls.register(connection, workspace, memory, call_id, verified=held)
        return held, None

    async def _claimed(
        self,
        connection: Connection,
        workspace: Workspace,
        memory: Memory,
        call_id: str,
        signed_in: bool,
    ) -> Memory:
        """Returns the memory of the person whom the call is to be verified for.

        A secret may prove the name that the caller gave. A sign-in says nothing about that name.
        """
        household = await households.of_line(connection, memory)
        if memory.caller.person or signed_in:
            return as_person(memory, household.named(memory.caller.person).person)
        sealed = await speakers.last(connection, memory, calls.call_hash(workspace, call_id))
        return as_person(memory, household.speaking(self._vault.open_text(sealed)).person)
