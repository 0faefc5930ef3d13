"""The handlers of ActivityService."""

from dataclasses import dataclass

from regulars.v1 import activity_pb2 as pb
from regulars_service.api.handlers.messages import (
    REASONS,
    optional,
    time_from,
    to_caller,
    to_entries,
    to_operation,
    to_refusal,
    to_time,
)
from regulars_service.domain.workspace import Actor
from regulars_service.postgres.activity import Period
from regulars_service.usecases.activity import Activity


@dataclass(frozen=True)
class ActivityHandlers:
    activity: Activity

    async def ListCalls(self, request: pb.ListCallsRequest, actor: Actor) -> pb.ListCallsResponse:
        (calls, token), totals = await self.activity.calls(
            actor, request.agent, _period(request), request.page_size, request.page_token
        )
        response = pb.ListCallsResponse(
            next_page_token=token, total_calls=totals.calls, total_operations=totals.operations
        )
        for reason, count in totals.refusals.most_common():
            response.total_refusals.add(reason=REASONS.to_proto(reason), count=count)
        for call in calls:
            response.calls.add(
                agent=call.agent,
                call_id=call.call_id,
                caller=to_caller(call.caller) if call.caller else None,
                started_at=to_time(call.started_at),
                operations=map(to_operation, call.operations),
                refusals=map(to_refusal, call.refusals),
            )
        return response

    async def ListEvents(
        self, request: pb.ListEventsRequest, actor: Actor
    ) -> pb.ListEventsResponse:
        events, token = await self.activity.events(
            actor, request.agent, _period(request), request.page_size, request.page_token
        )
        response = pb.ListEventsResponse(next_page_token=token)
        for event in events:
            response.events.add(
                operation=to_operation(event.operation),
                at=to_time(event.at),
                call_id=event.call_id,
                key_id=event.key_id,
                key_name=event.key_name,
            )
        return response

    async def ListTasks(self, request: pb.ListTasksRequest, actor: Actor) -> pb.ListTasksResponse:
        only = optional(request, "forget_requests")
        (tasks, token), total = await self.activity.tasks(
            actor, request.agent, only, request.page_size, request.page_token
        )
        return pb.ListTasksResponse(
            tasks=await to_entries(tasks), next_page_token=token, total=total
        )


def _period(request: pb.ListCallsRequest | pb.ListEventsRequest) -> Period:
    return Period(time_from(request, "start"), time_from(request, "end"))
