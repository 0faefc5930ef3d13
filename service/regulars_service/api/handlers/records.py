"""The handlers of WorkspaceService's holds, receipts, failed calls and audit log."""

from dataclasses import dataclass

from regulars.v1 import workspace_pb2 as pb
from regulars_service.api.handlers.messages import (
    CAUSES,
    optional_caller,
    to_caller,
    to_receipt,
    to_time,
)
from regulars_service.domain.workspace import Actor, Hold
from regulars_service.usecases.records import Records
from regulars_service.usecases.remember.background import BackgroundReader


@dataclass(frozen=True)
class RecordHandlers:
    records: Records
    background: BackgroundReader

    async def PlaceHold(self, request: pb.PlaceHoldRequest, actor: Actor) -> pb.PlaceHoldResponse:
        hold = await self.records.place_hold(
            actor, optional_caller(request), request.whole_workspace, request.reason
        )
        return pb.PlaceHoldResponse(hold=_to_hold(hold))

    async def ReleaseHold(
        self, request: pb.ReleaseHoldRequest, actor: Actor
    ) -> pb.ReleaseHoldResponse:
        await self.records.release_hold(actor, request.id)
        return pb.ReleaseHoldResponse()

    async def ListHolds(self, _: pb.ListHoldsRequest, actor: Actor) -> pb.ListHoldsResponse:
        return pb.ListHoldsResponse(holds=map(_to_hold, await self.records.holds(actor)))

    async def ListReceipts(
        self, request: pb.ListReceiptsRequest, actor: Actor
    ) -> pb.ListReceiptsResponse:
        receipts, token = await self.records.receipts(
            actor, request.id, request.page_size, request.page_token
        )
        return pb.ListReceiptsResponse(receipts=map(to_receipt, receipts), next_page_token=token)

    async def ListFailedRemembers(
        self, request: pb.ListFailedRemembersRequest, actor: Actor
    ) -> pb.ListFailedRemembersResponse:
        failures, token = await self.records.failures(
            actor, request.agent, request.page_size, request.page_token
        )
        response = pb.ListFailedRemembersResponse(next_page_token=token)
        for failure in failures:
            response.failures.add(
                agent=failure.agent,
                call_id=failure.call_id,
                cause=failure.cause and CAUSES.to_proto(failure.cause),
                attempts=failure.attempts,
                failed_at=to_time(failure.failed_at),
                will_retry=failure.retry_at is not None,
                retry_at=to_time(failure.retry_at),
                caller=to_caller(failure.caller) if failure.caller else None,
                detail=failure.detail,
            )
        return response

    async def RetryRemembers(
        self, request: pb.RetryRemembersRequest, actor: Actor
    ) -> pb.RetryRemembersResponse:
        due = await self.background.retry_now(actor, request.agent, request.call_id)
        return pb.RetryRemembersResponse(calls=due)

    async def ListAuditEvents(
        self, request: pb.ListAuditEventsRequest, actor: Actor
    ) -> pb.ListAuditEventsResponse:
        events, token = await self.records.audit_events(
            actor, request.page_size, request.page_token
        )
        response = pb.ListAuditEventsResponse(next_page_token=token)
        for event in events:
            response.events.add(
                at=to_time(event.at),
                key_id=event.key_id,
                key_name=event.key_name,
                action=event.action,
                agent=event.agent,
                subject=event.subject,
                note=event.note,
            )
        return response


def _to_hold(hold: Hold) -> pb.Hold:
    return pb.Hold(
        id=hold.id,
        caller=to_caller(hold.caller) if hold.caller else None,
        reason=hold.reason,
        created_at=to_time(hold.created_at),
    )
