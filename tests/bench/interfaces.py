"""Times the newer RPCs through every interface, and prints that table of docs/performance.md."""

import json
import os
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from google.protobuf import descriptor_pool
from google.protobuf.json_format import ParseDict
from google.protobuf.message_factory import GetMessageClass

import regulars
from regulars.v1 import memory_pb2
from tests.bench.rig import serving, timed
from tests.bench.threads import written_calls
from tests.bench.transports import Client
from tests.platforms.stand_ins import Call, Retell
from tests.sdk.typescript import project
from tests.support import eventually
from tests.support.api import AGENT
from tests.support.cli import Cli

ROUNDS = 9
# The attribute of each client that has the service.
_STUBS = {
    "MemoryService": "memory",
    "ContactService": "contacts",
    "ActivityService": "activity",
    "PolicyService": "policy",
    "ConnectionService": "connections",
}
_TYPESCRIPT = """
import { readFileSync } from "node:fs";
import { fromJson } from "@bufbuild/protobuf";
import { Client } from "regulars";
const { file, service, stub, rpc, requests } = JSON.parse(readFileSync("job.json", "utf8"));
const { input } = (await import(`regulars/v1/${file}_pb`))[service].method[rpc];
const client = new Client({ outbox: "off" });
for (let turn = 0; turn < 30; turn++) await client.policy.listAgents({});
const times = [];
for (const request of requests.map((each) => fromJson(input, each))) {
  const began = performance.now();
  await client[stub][rpc](request);
  times.push(performance.now() - began);
}
console.log(JSON.stringify(times));
await client.close();
"""


class Feature(NamedTuple):
    label: str
    rpc: str
    # Makes a new request as JSON data, after storing whatever it needs.
    request: Callable[[], dict]
    # Gives the command that does the same as a request, if there is one.
    command: Callable[[dict], list] | None = None


def features(api, calls):
    lines, numbers = [line for call in calls for line in call], count()
    said = cycle(line.partition(": ")[2][:200] for line in lines)
    spoken = [
        {"speaker": f"SPEAKER_{who.upper()}", "text": text}
        for who, _, text in (line.partition(": ") for line in islice(cycle(lines), 1_000))
    ]

    def batch(caller, size):
        values = (f"{next(said)} ({next(numbers)})" for _ in range(size))
        writes = [{"caller": caller, "category": "notes", "value": value} for value in values]
        return {"agent": AGENT, "writes": writes}

    def new_caller(size):
        caller = {"id": f"caller-{next(numbers)}"}
        for start in range(0, size, 100):
            request = batch(caller, min(100, size - start))
            api.memory.WriteBatch(ParseDict(request, memory_pb2.WriteBatchRequest()))
        eventually(lambda: not api.recall("hello", caller=caller).degraded, 600)
        return caller

    for size, limit in ((60, 6), (1_000, 100)):
        whose = {"agent": AGENT, "caller": (caller := new_caller(size))}
        name = f"id:{caller['id']}"
        ids = iter([fact.entry.id for fact in api.recall(caller=caller, limit=100).facts])

        def join(caller=caller):
            person = f"guest_{next(numbers)}"
            api.write("notes", f"Visited as {person}", caller=caller | {"person": person})
            return {"caller": caller, "other_person": person}

        yield Feature(
            f"Recall {limit} of {size:,} facts, with the block",
            "MemoryService.Recall",
            lambda whose=whose, limit=limit: whose | {"query": next(said), "limit": limit},
            lambda r, name=name: [
                "recall",
                name,
                "-a",
                AGENT,
                "--block",
                "-n",
                r["limit"],
                "--",
                r["query"],
            ],
        )
        yield Feature(
            f"Reset's preview, of {size:,} facts",
            "MemoryService.Reset",
            lambda whose=whose: whose | {"dry_run": True},
            lambda _, name=name: ["forget", name, "--dry-run"],
        )
        yield Feature(
            f"Move, among {size:,} facts",
            "MemoryService.Move",
            lambda ids=ids: {"agent": AGENT, "id": next(ids), "person": "Sam"},
            lambda r: ["move", r["id"], "--person", "Sam"],
        )
        yield Feature(
            f"JoinPeople, beside {size:,} facts",
            "ContactService.JoinPeople",
            join,
            lambda r, name=name: ["contacts", "join", name, r["other_person"], "--yes"],
        )

    since = (datetime.now(UTC) - timedelta(1)).isoformat()
    for size in (10, 1_000):
        yield Feature(
            f"ListEvents, a page of {size:,}",
            "ActivityService.ListEvents",
            lambda size=size: {"start": since, "page_size": size},
        )
    yield Feature(
        "SwitchAgent",
        "PolicyService.SwitchAgent",
        lambda: {"agent": AGENT, "enabled": True},
        lambda _: ["policy", "switch", "on", "--agent", AGENT],
    )
    for size in (1, 100):
        records = [json.dumps(Retell.report_of(Call(c))) for c in islice(cycle(calls), size)]
        yield Feature(
            f"ConvertCalls, {size}",
            "ConnectionService.ConvertCalls",
            lambda records=records: {"agent": AGENT, "records": records},
        )
    # Its model has no key, so its calls stay queued and no reading disturbs the clock.
    api.publish("waiting", model="openai:has-no-key")
    for size in (10, 1_000):
        yield Feature(
            f"Remember with `defer`, {size:,} turns",
            "MemoryService.Remember",
            lambda size=size: {
                "agent": "waiting",
                "caller": {"id": f"deferred-{next(numbers)}"},
                "call_id": f"call-{next(numbers)}",
                "turns": spoken[:size],
                "defer": True,
            },
        )
    for size in (10, 100):
        yield Feature(
            f"WriteBatch, {size}",
            "MemoryService.WriteBatch",
            lambda size=size: batch({"id": f"batch-{next(numbers)}"}, size),
        )


def times(feature, api, sdk, cli, node):
    """The median through gRPC, HTTP, the Python SDK, the TypeScript SDK and the command line."""
    method = descriptor_pool.Default().FindMethodByName(f"regulars.v1.{feature.rpc}")
    service, stub = method.containing_service, _STUBS[method.containing_service.name]
    http, key = Client(api.server), {"authorization": f"Bearer {api.key}"}

    def by_stub(client, request):
        message = ParseDict(request, GetMessageClass(method.input_type)())
        return timed(getattr(getattr(client, stub), method.name), message)[1]

    def by_http(request):
        return timed(http.post, f"/{service.full_name}/{method.name}", request, key)[1]

    def by_command(request):
        def run():
            process = cli.start(*feature.command(request))
            problem = process.communicate()[1]
            assert process.returncode == 0, problem

        return timed(run)[1]

    rows = [
        (
            by_stub(api, feature.request()),
            by_http(feature.request()),
            by_stub(sdk, feature.request()),
        )
        for _ in range(ROUNDS)
    ]
    job = {
        "file": Path(service.file.name).stem,
        "service": service.name,
        "stub": stub,
        "rpc": method.name[0].lower() + method.name[1:],
        "requests": [feature.request() for _ in range(ROUNDS)],
    }
    (node / "job.json").write_text(json.dumps(job))
    env = os.environ | {"REGULARS_ADDRESS": api.address, "REGULARS_KEY": api.key}
    typescript = json.loads(project.evaluate(_TYPESCRIPT, node, env))
    commands = [by_command(feature.request()) for _ in range(3)] if feature.command else []
    return [median(each) for each in (*zip(*rows, strict=True), typescript, commands) if each]


def main():
    with serving() as server, tempfile.TemporaryDirectory() as folder:
        api, node = server.api(), project.installed(Path(folder))
        api.publish(remember=["notes"], languages=["en"])
        cli = Cli(address=api.address, key=api.key, data_dir=folder)
        with regulars.Client(api.address, api.key, outbox="off") as sdk:
            print(
                "| Medians | gRPC | HTTP | Python | TypeScript | Command |\n" + "| --- " * 6 + "|"
            )
            for feature in features(api, list(written_calls())):
                first, *others = times(feature, api, sdk, cli, node)
                cells = [f"{took / first:.1f}x" for took in others[:3]]
                command = f"{others[3]:,.0f} ms" if feature.command else ""
                print(f"| {feature.label} | {first:,.1f} ms | {' | '.join(cells)} | {command} |")


if __name__ == "__main__":
    main()
