"""The handlers of the MemoryService RPCs that an owner calls."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass

from regulars.v1 import memory_pb2 as pb
from regulars.v1.errors_pb2 import ErrorReason
from regulars_service.api.handlers.messages import (
    KINDS,
    caller_from,
    entry_from,
    optional,
    optional_caller,
    time_from,
    to_contact,
    to_entries,
    to_entry,
    to_event,
    to_receipt,
)
from regulars_service.domain import limits
from regulars_service.domain.entry import Kind
from regulars_service.domain.errors import BadInput, Refused
from regulars_service.domain.workspace import Actor
from regulars_service.rules import inputs
from regulars_service.usecases.changes import Changes, ChangesQuery
from regulars_service.usecases.edits import Edits, Written
from regulars_service.usecases.erasing import Eraser, ResetQuery
from regulars_service.usecases.imports import Imports
from regulars_service.usecases.moves import Moves
from regulars_service.usecases.watch import Watches
from regulars_service.usecases.writes import NewEntry, Writes


@dataclass(frozen=True)
class EntryHandlers:
    writes: Writes
    edits: Edits
    moves: Moves
    eraser: Eraser
    changes: Changes
    watches: Watches
    imports: Imports

    async def Write(self, request: pb.WriteRequest, actor: Actor) -> pb.WriteResponse:
        return await _to_written(await self.writes.write(actor, request.agent, _new_from(request)))

    async def WriteBatch(
        self, request: pb.WriteBatchRequest, actor: Actor
    ) -> pb.WriteBatchResponse:
        inputs.at_most(request.writes, limits.WRITES_A_BATCH, "writes")
        given = [_part_of(request, write) for write in request.writes]
        response = pb.WriteBatchResponse()
        for answer in await self.writes.write_batch(actor, request.agent, given):
            if isinstance(answer, Refused):
                reason = ErrorReason.Value(f"ERROR_REASON_{answer.reason.name}")
                error = pb.WriteError(reason=reason, message=str(answer), field=answer.field)
                response.results.add(error=error)
            else:
                response.results.add(written=await _to_written(answer))
            # Lets other requests run, since Recall shares this thread.
            await asyncio.sleep(0)
        return response

    async def Correct(self, request: pb.CorrectRequest, actor: Actor) -> pb.CorrectResponse:
        written = await self.edits.correct(actor, request.agent, request.id, request.value)
        return pb.CorrectResponse(entry=to_entry(written.entry), existed=written.existed)

    async def Retract(self, request: pb.RetractRequest, actor: Actor) -> pb.RetractResponse:
        entry = await self.edits.retract(actor, request.agent, request.id)
        return pb.RetractResponse(entry=to_entry(entry))

    async def Move(self, request: pb.MoveRequest, actor: Actor) -> pb.MoveResponse:
        entry, restored = await self.moves.move(
            actor, request.agent, request.id, optional(request, "person"), request.category
        )
        return pb.MoveResponse(
            entry=to_entry(entry), restored=to_entry(restored) if restored else None
        )

    async def Reset(self, request: pb.ResetRequest, actor: Actor) -> pb.ResetResponse:
        query = ResetQuery(request.agent, request.all_agents, caller_from(request.caller))
        if request.dry_run:
            erased = await self.eraser.preview(actor, query, request.reason)
        else:
            erased = await self.eraser.reset(actor, query, request.reason, request.confirm)
        return pb.ResetResponse(
            receipt=to_receipt(erased.receipt),
            remaining=map(to_contact, erased.remaining),
            queued_calls=erased.queued_calls,
            contacts=map(to_contact, erased.losing),
            holds=[hold.reason for hold in erased.holds],
        )

    async def Changes(self, request: pb.ChangesRequest, actor: Actor) -> pb.ChangesResponse:
        query = ChangesQuery(
            request.agent,
            optional_caller(request),
            request.call_id,
            request.page_size,
            request.page_token,
        )
        page, call = await self.changes.list(actor, query)
        response = pb.ChangesResponse(
            history=await to_entries(page.items), next_page_token=page.next_token
        )
        if call:
            left = response.changes
            for entry in call.added:
                if entry.kind is Kind.SUMMARY:
                    left.summary.CopyFrom(to_entry(entry))
                else:
                    listed = left.facts if entry.kind is Kind.FACT else left.open_items
                    listed.append(to_entry(entry))
            left.ended.extend(to_entry(e) for e in call.ended if e.kind is not Kind.SUMMARY)
            response.initial_memory.extend(await to_entries(call.before))
        return response

    async def Watch(
        self, request: pb.WatchRequest, actor: Actor, still_allowed: Callable[[], Awaitable[Actor]]
    ) -> AsyncGenerator[pb.WatchResponse, None]:
        watch = self.watches.watch(
            actor, request.agent, request.cursor, request.from_now, still_allowed
        )
        async with aclosing(watch) as events:
            async for cursor, change in events:
                yield to_event(change, cursor)

    async def Import(self, request: pb.ImportRequest, actor: Actor) -> pb.ImportResponse:
        inputs.at_most(request.entries, limits.ITEMS_A_PAGE, "entries")
        given = [entry_from(entry, f"entries[{i}].") for i, entry in enumerate(request.entries)]
        counts = await self.imports.load(actor, given, request.validate_only)
        return pb.ImportResponse(added=counts.added, existing=counts.existing, erased=counts.erased)


def _new_from(request: pb.WriteRequest) -> NewEntry:
    return NewEntry(
        caller_from(request.caller),
        KINDS.from_proto(request.kind, "kind", Kind.FACT),
        request.category,
        request.value,
        request.replace,
        time_from(request, "since"),
        request.request_id,
        request.validate_only,
    )


def _part_of(batch: pb.WriteBatchRequest, write: pb.WriteRequest) -> NewEntry | Refused:
    for field in ("agent", "sandbox"):
        if getattr(write, field) and getattr(write, field) != getattr(batch, field):
            return BadInput(field, "must be unset, or the same as the batch's")
    try:
        return _new_from(write)
    except Refused as refused:
        return refused


async def _to_written(written: Written) -> pb.WriteResponse:
    entry, existed, ended = written
    return pb.WriteResponse(entry=to_entry(entry), existed=existed, ended=await to_entries(ended))
