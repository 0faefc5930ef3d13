"""An owner's connections to hosted platforms, and what each last received."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from pydantic import TypeAdapter

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.connection import Attempt, Platform, PlatformConnection, Secrets
from regulars_service.domain.errors import BadInput, DatabaseDown, NotFound
from regulars_service.domain.workspace import Actor, Role
from regulars_service.platforms import exported_call
from regulars_service.platforms.callers import caller_of
from regulars_service.platforms.events import Report
from regulars_service.postgres import audit, commits, connections, database, keys, workspaces
from regulars_service.postgres.database import Database
from regulars_service.rules import inputs
from regulars_service.rules.access import require_both_scopes
from regulars_service.rules.credentials import Vault, key_hash, new_key
from regulars_service.usecases.lookups import view_of

HOOK_PATH = "/hooks/{platform}/{id}"
_LONGEST_SECRET = 2_000
_SECONDS_BETWEEN_NOTES = 0.2
_secrets = TypeAdapter(Secrets)


class PastCall(NamedTuple):
    caller: Caller
    report: Report


class Connections:
    def __init__(self, database: Database, vault: Vault, public_url: str) -> None:
        self._database = database
        self._vault = vault
        self._public_url = public_url
        self._unsaved: dict[str, Attempt] = {}
        self._noted = asyncio.Event()

    async def create(
        self, actor: Actor, agent: str, platform: Platform, secret: str, assistant: str
    ) -> tuple[PlatformConnection, str]:
        """Creates or replaces a connection. Returns it, and its token if the platform needs one."""
        require_both_scopes(actor)
        has_token = platform is Platform.ELEVENLABS
        secret = inputs.text(secret, "secret", _LONGEST_SECRET, required=not has_token)
        if not (secret.isascii() and secret.isprintable()):
            raise BadInput("secret", "has characters that no secret has")
        if (assistant := inputs.name(assistant, "assistant")) and platform is not Platform.VAPI:
            raise BadInput("assistant", "is only for Vapi")
        workspace_id, key = actor.workspace.id, new_key()
        async with self._database.transaction() as connection:
            view = await view_of(connection, actor, inputs.agent(agent))
            await commits.lock_workspace(connection, workspace_id)
            found = await connections.in_view(connection, view)
            old = next((each for each in found if each.platform is platform), None)
            kept = old and self.secrets_of(old)
            if old:
                await _revoke(connection, actor, old)
            name = f"{platform} connection of {agent}"
            made = await keys.create(
                connection, workspace_id, key_hash(key), name, Role.RUNTIME, agents=[agent]
            )
            secrets = Secrets(secret, new_key(), key)
            if kept:
                secrets = Secrets(secret or kept.signing, kept.token, key)
            sealed = self._vault.seal(_secrets.dump_json(secrets))
            assistant = assistant or (old.assistant if old else "")
            saved = await connections.save(
                connection, workspace_id, agent, platform, assistant, made.id, sealed
            )
            await audit.record(connection, actor, agent, saved.id, platform.value)
        return saved, secrets.token if has_token else ""

    async def of_agent(self, actor: Actor, agent: str) -> list[PlatformConnection]:
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, agent)
            await audit.record(connection, actor, agent)
            return await connections.in_view(connection, view)

    async def delete(self, actor: Actor, connection_id: str) -> None:
        connection_id = inputs.stored_id(connection_id, "connection")
        async with self._database.transaction(needs_room=False) as connection:
            if not (
                gone := await connections.delete(connection, actor.workspace.id, connection_id)
            ):
                raise NotFound("connection")
            await _revoke(connection, actor, gone)
            await audit.record(connection, actor, gone.agent, gone.id, gone.platform.value)

    async def convert(
        self, actor: Actor, agent: str, records: Sequence[str]
    ) -> list[PastCall | BadInput]:
        inputs.at_most(records, limits.ITEMS_A_PAGE, "records")
        async with self._database.connection() as connection:
            view = await view_of(connection, actor, inputs.agent(agent))
            found = await connections.in_view(connection, view)
        secrets = {each.platform: s.signing for each in found if (s := self.secrets_of(each))}
        return await asyncio.to_thread(lambda: [_past_call(each, secrets) for each in records])

    async def find(self, platform: Platform, connection_id: str) -> PlatformConnection:
        """Returns the connection that a platform's own request names. That request has no key."""
        connection_id = inputs.stored_id(connection_id, "connection")
        async with self._database.connection() as connection:
            found = await connections.by_id(connection, connection_id)
        if found is None or found.platform is not platform:
            raise NotFound("connection")
        return found

    def secrets_of(self, connection: PlatformConnection) -> Secrets | None:
        """Decrypts the connection's secrets, or returns None if they are under another key."""
        opened = self._vault.open(connection.sealed)
        return _secrets.validate_json(opened) if opened else None

    def url_of(self, connection: PlatformConnection) -> str:
        # The assistant is in it, so that a call can be answered while Postgres is out of reach.
        query = f"?{urlencode({'assistant': connection.assistant})}" if connection.assistant else ""
        path = HOOK_PATH.format(platform=connection.platform, id=connection.id)
        return self._public_url and self._public_url + path + query

    async def set_own_numbers(self, found: PlatformConnection, numbers: list[str]) -> None:
        if numbers != found.own_numbers:
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    await connections.set_own_numbers(connection, found.id, numbers)

    def note(self, connection: PlatformConnection, attempt: Attempt) -> None:
        self._unsaved[connection.id] = attempt
        self._noted.set()

    async def save_notes(self) -> None:
        """Keeps saving each connection's latest request to Postgres, in the background.

        No call waits for this, and a flood of bad requests costs few writes.
        """
        while await self._noted.wait():
            self._noted.clear()
            notes, self._unsaved = self._unsaved, {}
            with suppress(DatabaseDown):
                async with self._database.connection() as connection:
                    for connection_id, attempt in notes.items():
                        await connections.note_request(connection, connection_id, attempt)
            await asyncio.sleep(_SECONDS_BETWEEN_NOTES)


async def _revoke(connection: database.Connection, actor: Actor, old: PlatformConnection) -> None:
    await keys.revoke(connection, actor.workspace.id, old.key_id)
    await workspaces.new_epoch(connection, actor.workspace.id)


def _past_call(record: str, secrets: dict[Platform, str]) -> PastCall | BadInput:
    try:
        fields = json.loads(record)
    except (ValueError, RecursionError):
        return BadInput("record", "is not JSON")
    try:
        platform, report = exported_call(fields if isinstance(fields, dict) else {})
        if report.turns is None:
            return BadInput(
                "record", "has no transcript; export each call whole, not a list of them"
            )
        if report.started_at is None:
            return BadInput("record", "has no start time")
        return PastCall(caller_of(report, secrets.get(platform, ""), ()), report)
    except BadInput as problem:
        return problem
