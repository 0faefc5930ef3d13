"""The handlers of ConnectionService and WebhookService."""

from dataclasses import dataclass

from regulars.v1 import connection_pb2 as pb
from regulars.v1 import memory_pb2, webhook_pb2
from regulars_service.api.handlers.messages import SPEAKERS, Enums, to_caller, to_time
from regulars_service.domain import limits
from regulars_service.domain.connection import Attempt, Platform, PlatformConnection, Webhook
from regulars_service.domain.errors import BadInput
from regulars_service.domain.workspace import Actor
from regulars_service.usecases.connections import Connections, PastCall
from regulars_service.usecases.webhooks.subscriptions import Webhooks

_PLATFORMS = Enums(Platform, pb.Platform, "PLATFORM")


@dataclass(frozen=True)
class ConnectionHandlers:
    connections: Connections

    async def CreateConnection(
        self, request: pb.CreateConnectionRequest, actor: Actor
    ) -> pb.CreateConnectionResponse:
        platform = _PLATFORMS.from_proto(request.platform, "platform")
        connection, token = await self.connections.create(
            actor, request.agent, platform, request.secret, request.assistant
        )
        return pb.CreateConnectionResponse(connection=self._to_connection(connection), token=token)

    async def ListConnections(
        self, request: pb.ListConnectionsRequest, actor: Actor
    ) -> pb.ListConnectionsResponse:
        found = await self.connections.of_agent(actor, request.agent)
        return pb.ListConnectionsResponse(connections=map(self._to_connection, found))

    async def DeleteConnection(
        self, request: pb.DeleteConnectionRequest, actor: Actor
    ) -> pb.DeleteConnectionResponse:
        await self.connections.delete(actor, request.id)
        return pb.DeleteConnectionResponse()

    async def ConvertCalls(
        self, request: pb.ConvertCallsRequest, actor: Actor
    ) -> pb.ConvertCallsResponse:
        calls = await self.connections.convert(actor, request.agent, list(request.records))
        return pb.ConvertCallsResponse(calls=(_to_converted(request.agent, c) for c in calls))

    def _to_connection(self, connection: PlatformConnection) -> pb.Connection:
        return pb.Connection(
            id=connection.id,
            agent=connection.agent,
            platform=_PLATFORMS.to_proto(connection.platform),
            url=self.connections.url_of(connection),
            created_at=to_time(connection.created_at),
            last_request=_to_attempt(connection.last_request),
        )


@dataclass(frozen=True)
class WebhookHandlers:
    webhooks: Webhooks

    async def CreateWebhook(
        self, request: webhook_pb2.CreateWebhookRequest, actor: Actor
    ) -> webhook_pb2.CreateWebhookResponse:
        webhook, secret = await self.webhooks.create(
            actor, request.url, request.agent, request.from_now
        )
        return webhook_pb2.CreateWebhookResponse(webhook=_to_webhook(webhook), secret=secret)

    async def ListWebhooks(
        self, _: webhook_pb2.ListWebhooksRequest, actor: Actor
    ) -> webhook_pb2.ListWebhooksResponse:
        found = await self.webhooks.of_workspace(actor)
        return webhook_pb2.ListWebhooksResponse(webhooks=map(_to_webhook, found))

    async def DeleteWebhook(
        self, request: webhook_pb2.DeleteWebhookRequest, actor: Actor
    ) -> webhook_pb2.DeleteWebhookResponse:
        await self.webhooks.delete(actor, request.id)
        return webhook_pb2.DeleteWebhookResponse()


def _to_converted(agent: str, call: PastCall | BadInput) -> pb.ConvertedCall:
    if isinstance(call, BadInput):
        return pb.ConvertedCall(problem=str(call))
    caller, report = call
    request = memory_pb2.RememberRequest(
        agent=agent,
        caller=to_caller(caller),
        call_id=report.call_id,
        started_at=to_time(report.started_at),
        summary=report.summary[: limits.CHARACTERS_A_SUMMARY],
    )
    for turn in report.turns or ():
        request.turns.add(speaker=SPEAKERS.to_proto(turn.speaker), text=turn.text)
    return pb.ConvertedCall(call=request)


def _to_attempt(attempt: Attempt | None) -> pb.Attempt | None:
    if attempt is None:
        return None
    at, what, ok, result = attempt
    return pb.Attempt(at=to_time(at), what=what, ok=ok, result=result)


def _to_webhook(webhook: Webhook) -> webhook_pb2.Webhook:
    return webhook_pb2.Webhook(
        id=webhook.id,
        origin=webhook.origin,
        agent=webhook.agent,
        created_at=to_time(webhook.created_at),
        last_delivery=_to_attempt(webhook.last_delivery),
        behind=webhook.behind,
        retry_at=to_time(webhook.retry_at),
    )
