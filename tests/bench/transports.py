"""Times each way in against gRPC, and prints that table of docs/performance.md."""

import http.client
import json
import time
from itertools import cycle, islice
from statistics import median
from urllib.parse import urlsplit

from regulars.v1 import memory_pb2, webhook_pb2
from tests.bench.rig import Runtime, serving, timed
from tests.bench.threads import written_calls
from tests.platforms.stand_ins import SECRET, Call, Retell
from tests.support import eventually
from tests.support.api import AGENT, NUMBER
from tests.webhooks.receiver import Receiver

ROUNDS = 500


class Client:
    """The standard library's client, on one connection. httpx would add a millisecond itself."""

    def __init__(self, server):
        self._connection = http.client.HTTPConnection(urlsplit(server.url).netloc)

    def post(self, path, data, headers):
        body = json.dumps(data)
        headers = headers(body) if callable(headers) else headers
        self._connection.request("POST", path, body, {"content-type": "application/json"} | headers)
        response = self._connection.getresponse()
        assert response.status == 200, response.read()
        return json.load(response)


def taking_turns(inputs, *ways):
    rows = [[timed(way, each)[1] for way in ways] for each in inputs]
    return [median(column) for column in zip(*rows, strict=True)]


def recalls(api, client, queries):
    runtime = Runtime(api)
    for limit in (6, 100):

        def over_http(query, limit=limit):
            fields = {"agent": AGENT, "caller": {"number": NUMBER}, "query": query, "limit": limit}
            client.post("/regulars.v1.MemoryService/Recall", fields, dict(runtime.metadata))

        def over_grpc(query, limit=limit):
            fields = {"agent": AGENT, "caller": {"number": NUMBER}, "query": query, "limit": limit}
            runtime.stub.Recall(memory_pb2.RecallRequest(**fields), metadata=runtime.metadata)

        yield f"Recall of {limit} facts over HTTP", *taking_turns(queries, over_http, over_grpc)


def hooks(api, client, calls):
    path = urlsplit(Retell(api).url).path

    def send(payload):
        client.post(path, payload, lambda body: Retell.signature(body, SECRET, time.time()))

    def inbound(place):
        send(
            {
                "event": "call_inbound",
                "call_inbound": {"from_number": NUMBER, "call_id": f"a{place}"},
            }
        )

    def greeting(place):
        api.recall(call_id=f"b{place}")

    yield "An inbound webhook, against Recall", *taking_turns(range(ROUNDS), inbound, greeting)
    said = [line for call in calls for line in call]
    for size, count in ((10, 30), (1_000, 5)):
        lines = list(islice(cycle(said), size))
        took = taking_turns(
            range(count),
            lambda _, lines=lines: send(Retell.report_of(Call(lines, number="+34611000001"))),
            lambda _, lines=lines: api.remember(*lines, caller="+34611000002", defer=True),
        )
        yield f"A report of {size:,} turns, against Remember with `defer`", *took


def events(api):
    def watch():
        for event in api.memory.Watch(memory_pb2.WatchRequest()):
            if event.HasField("heartbeat"):
                return

    def deliver():
        api.webhooks.CreateWebhook(webhook_pb2.CreateWebhookRequest(url=crm.url))
        listing = webhook_pb2.ListWebhooksRequest()
        eventually(lambda: not api.webhooks.ListWebhooks(listing).webhooks[0].behind, 600)

    with Receiver() as crm:
        took = timed(deliver)[1], timed(watch)[1]
        yield f"{len(crm.requests):,} events to a webhook, against Watch (totals)", *took


def main():
    calls = list(written_calls())
    said = [line.partition(": ")[2] for call in calls for line in call]
    with serving(webhook_networks="127.0.0.1") as server:
        api, client = server.api(), Client(server)
        api.publish()
        for place, text in enumerate(islice(cycle(said), 1_000)):
            api.write(
                "notes", f"{text[:250]} ({place})", caller=NUMBER if place < 100 else {"id": "a"}
            )
        eventually(lambda: not api.recall("hello").degraded)
        for rows in (recalls(api, client, said[-ROUNDS:]), events(api), hooks(api, client, calls)):
            for what, took, against in rows:
                print(f"| {what} | {took:,.2f} ms | {against:,.2f} ms | {took / against:.2f}x |")


if __name__ == "__main__":
    main()
