"""Reset, and its preview."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from uuid import uuid4

from regulars_service.domain import limits
from regulars_service.domain.caller import Caller
from regulars_service.domain.contact import Contact
from regulars_service.domain.errors import BadInput, Reason, Refused
from regulars_service.domain.workspace import Actor, Hold, Receipt
from regulars_service.postgres import audit, commits, contacts, erasure, holds
from regulars_service.postgres.database import Connection, Database
from regulars_service.postgres.erasure import Deleted
from regulars_service.postgres.selection import select
from regulars_service.rules import inputs
from regulars_service.rules.access import require_every_agent
from regulars_service.rules.identity import somebody
from regulars_service.rules.scrubbing import reason_without
from regulars_service.rules.secrets.scan import mask_secrets
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.lookups import view_of


@dataclass(frozen=True)
class ResetQuery:
    agent: str
    all_agents: bool
    caller: Caller


@dataclass(frozen=True)
class Erased:
    receipt: Receipt
    queued_calls: int
    # The contacts that it touches: what each loses, and what is left of each.
    losing: list[Contact]
    remaining: list[Contact]
    holds: list[Hold]
    entries: list[Deleted] = field(repr=False)


class Eraser:
    def __init__(self, database: Database, indexer: Indexer) -> None:
        self._database = database
        self._indexer = indexer

    async def reset(self, actor: Actor, query: ResetQuery, reason: str, confirm: bool) -> Erased:
        workspace = actor.workspace
        caller = somebody(query.caller, workspace.region)
        reason = inputs.text(reason, "reason", limits.CHARACTERS_A_VALUE, required=True)
        if not confirm:
            raise BadInput("confirm", "must be true, since a Reset can't be undone")
        async with self._database.transaction(needs_room=False) as connection:
            erased = await _erase(connection, actor, query, caller)
            if erased.holds:
                raise Refused(Reason.LEGAL_HOLD, "a legal hold covers this caller")
            receipt = replace(erased.receipt, id=str(uuid4()), erased_at=datetime.now(UTC))
            await erasure.announce(connection, workspace.id, erased.entries, receipt.id)
            if not actor.sandbox:
                await erasure.store_receipt(connection, workspace.id, receipt)
                note = reason_without(
                    mask_secrets(reason), caller, (e.text for e in erased.entries)
                )
                await audit.record(connection, actor, receipt.agent, receipt.id, note)
        await unindex(self._indexer, erased.entries)
        return replace(erased, receipt=receipt, losing=[])

    async def preview(self, actor: Actor, query: ResetQuery, reason: str) -> Erased:
        """Does the Reset and rolls it back, so that the two can't disagree."""
        caller = somebody(query.caller, actor.workspace.region)
        inputs.text(reason, "reason", limits.CHARACTERS_A_VALUE)
        async with self._database.transaction(commit=False, needs_room=False) as connection:
            erased = await _erase(connection, actor, query, caller)
        async with self._database.connection() as connection:
            await audit.record(connection, actor, erased.receipt.agent, note="preview")
        if actor.key.agents:
            return replace(erased, holds=[replace(hold, reason="") for hold in erased.holds])
        return erased


async def unindex(indexer: Indexer, deleted: list[Deleted]) -> None:
    if vector_ids := [entry.vector_id for entry in deleted if entry.is_fact]:
        await indexer.after_erasure(vector_ids)


async def _erase(connection: Connection, actor: Actor, query: ResetQuery, caller: Caller) -> Erased:
    workspace = actor.workspace
    if query.all_agents:
        require_every_agent(actor, "all_agents")
    else:
        inputs.agent(query.agent)
    of_agent, everything = [await view_of(connection, actor, name) for name in (query.agent, "")]
    agent, view = ("", everything) if query.all_agents else (query.agent, of_agent)
    await commits.lock_workspace(connection, workspace.id)
    selected = await select(connection, workspace, everything, caller, actor.sandbox)
    groups = await contacts.groups_of(connection, view, selected.reach.contact_ids or [])
    losing = await contacts.load(connection, view, groups, selected.reach)
    deleted, queued = await erasure.delete_caller(connection, workspace.id, agent or None, selected)
    # A hold on a number also covers what was taught on it under an id.
    ids = {caller.id, *(entry.caller_id for entry in deleted)}
    numbers = {caller.number, *(entry.number for entry in deleted)}
    held = [] if actor.sandbox else await holds.covering(connection, workspace.id, ids, numbers)
    facts = sum(entry.is_fact for entry in deleted)
    receipt = Receipt("", agent, len(deleted), facts, actor.key.id, None)
    remaining = await contacts.load(connection, view, groups)
    return Erased(receipt, queued, losing, remaining, held, deleted)
