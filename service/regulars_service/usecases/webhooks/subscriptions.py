"""Adds, lists and removes webhooks."""

import json
from dataclasses import dataclass

from regulars_service.domain import limits
from regulars_service.domain.connection import Webhook
from regulars_service.domain.errors import NotFound, Reason, Refused
from regulars_service.domain.workspace import Actor
from regulars_service.outbound.addresses import AddressGuard, checked_url
from regulars_service.outbound.sender import new_secret
from regulars_service.postgres import audit, commits, webhooks
from regulars_service.postgres.database import Database
from regulars_service.rules import inputs
from regulars_service.rules.access import require_both_scopes
from regulars_service.rules.credentials import Vault
from regulars_service.usecases.lookups import view_of

_LONGEST_URL = 2_000


@dataclass(frozen=True)
class Webhooks:
    database: Database
    vault: Vault
    guard: AddressGuard

    async def create(
        self, actor: Actor, given: str, agent: str, from_now: bool
    ) -> tuple[Webhook, str]:
        """Adds a webhook, and returns it with its signing secret."""
        require_both_scopes(actor)
        url = checked_url(inputs.text(given, "url", _LONGEST_URL, required=True))
        await self.guard.addresses_of(url)
        workspace_id, secret = actor.workspace.id, new_secret()
        origin = f"{url.scheme}://{url.netloc.decode()}"
        sealed = self.vault.seal(json.dumps([str(url), secret]).encode())
        async with self.database.transaction() as connection:
            await view_of(connection, actor, agent)
            await commits.lock_workspace(connection, workspace_id)
            made = await webhooks.create(connection, workspace_id, origin, agent, sealed, from_now)
            every = await webhooks.of_workspace(connection, workspace_id)
            if len(every) > limits.WEBHOOKS:
                message = f"the workspace has {limits.WEBHOOKS} webhooks, which is the most"
                raise Refused(Reason.QUOTA, message)
            await audit.record(connection, actor, agent, made, origin)
        return next(each for each in every if each.id == made), secret

    async def of_workspace(self, actor: Actor) -> list[Webhook]:
        async with self.database.connection() as connection:
            await audit.record(connection, actor)
            return await webhooks.of_workspace(connection, actor.workspace.id)

    async def delete(self, actor: Actor, webhook_id: str) -> None:
        webhook_id = inputs.stored_id(webhook_id, "webhook")
        async with self.database.transaction(needs_room=False) as connection:
            if not await webhooks.delete(connection, actor.workspace.id, webhook_id):
                raise NotFound("webhook")
            await audit.record(connection, actor, subject=webhook_id)
