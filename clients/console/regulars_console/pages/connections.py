"""The page that lists the connections to hosted platforms, and the webhooks."""

from starlette.responses import Response

from regulars.v1 import connection_pb2 as pb
from regulars.v1.webhook_pb2 import ListWebhooksRequest
from regulars_console.web.routing import Pages
from regulars_console.web.visit import Visit

pages = Pages()

_PLATFORMS = {
    pb.PLATFORM_VAPI: "Vapi",
    pb.PLATFORM_RETELL: "Retell",
    pb.PLATFORM_ELEVENLABS: "ElevenLabs",
}


@pages.get("/connections", "read_memory")
async def list_connections(visit: Visit) -> Response:
    found = await visit.ask(visit.client.connections.ListConnections, pb.ListConnectionsRequest())
    webhooks = []
    if not visit.access.key.agents:
        listed = await visit.ask(visit.client.webhooks.ListWebhooks, ListWebhooksRequest())
        webhooks = list(listed.webhooks)
    return visit.render(
        "connections.html", connections=found.connections, webhooks=webhooks, platforms=_PLATFORMS
    )
