"""Requests past each stated limit, sent to a server that has little memory to spare."""

import re
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import grpc
import psutil

from regulars.v1 import contact_pb2, memory_pb2, policy_pb2
from regulars_service.domain import limits
from tests.faults.report import Report
from tests.faults.rig import phone, word
from tests.support.api import AGENT, NUMBER

SPARE_MEGABYTES = 512
# These cut something short rather than refuse a request.
TRUNCATING = {
    "ENTRIES_A_SANDBOX",
    "EARLIEST_TIME",
    "PINNED_A_RECALL",
    "TASKS_A_RECALL",
    "TURNS_A_CONTEXT",
    "PEOPLE_A_HOUSEHOLD",
}

_REFUSALS = {
    "FACTS_A_RECALL": ("INVALID_ARGUMENT", "BAD_INPUT"),
    "FACTS_A_CALLER": ("RESOURCE_EXHAUSTED", "QUOTA"),
    # gRPC refuses it before the service sees it.
    "BYTES_A_REQUEST": ("RESOURCE_EXHAUSTED", ""),
}
_WHOSE = {"agent": AGENT, "caller": {"number": NUMBER}}
_TURN = {"speaker": "SPEAKER_CALLER", "text": "yes"}
_ALMOST_ALL = limits.BYTES_A_REQUEST - 1000


def past_each_limit():
    """(the limit's name, what is sent, the request)"""
    for name, build in BY_SIZE.items():
        yield name, "one past it", build(getattr(limits, name) + 1)
    for name in ("CHARACTERS_A_CALL", "CHARACTERS_A_QUERY", "CHARACTERS_A_VALUE"):
        yield name, "8 MB of text", BY_SIZE[name](_ALMOST_ALL)
    yield "CHARACTERS_A_NAME", "an 8 MB number", _write(caller={"number": "1" * _ALMOST_ALL})
    yield "CHARACTERS_A_NAME", "an 8 MB category", _write(category="a " * (_ALMOST_ALL // 2))
    yield "BYTES_A_REQUEST", "64 MB", _recall(query="a" * 2**26)


def swarms():
    """The largest message, of the smallest items: two bytes on the wire, far more once parsed."""
    yield "turns", *_swarm(_remember(), memory_pb2.RememberRequest(turns=[{}]))
    yield "tools", *_swarm(_remember(), memory_pb2.RememberRequest(tools=[""]))
    yield "entries", *_swarm(memory_pb2.ImportRequest(), memory_pb2.ImportRequest(entries=[{}]))
    merge = contact_pb2.MergeContactsRequest
    yield "ids", *_swarm(merge(), merge(ids=[""]))
    # A message that is sent twice is merged with itself, so these add up to one policy.
    many = policy_pb2.SetPolicyRequest(policy={"remember": [{}] * 1000})
    yield "categories", *_swarm(_policy(), many)


def run(rig, *, fill_a_caller, at_once):
    server = rig.server(database_url=rig.postgres.new_database()).start()
    api, report = server.new_workspace(), Report()
    api.publish()
    api.write("allergies", "Allergic to latex")
    api.remember("I prefer mornings.")
    held = api.values("allergies")
    resting = _megabytes(server, "VmHWM")
    cap = int(_megabytes(server, "VmData") + SPARE_MEGABYTES) * 2**20
    psutil.Process(server.pid).rlimit(psutil.RLIMIT_DATA, (cap, cap))
    times = []

    def refuses(label, request, body=None):
        seconds, code, reason = _send(api, request, body or request.SerializeToString())
        expected = _REFUSALS.get(label.partition(",")[0], ("INVALID_ARGUMENT", "TOO_LARGE"))
        report.require((code, reason) == expected, f"{label}: {code} {reason}")
        report.within(seconds, 1, label)
        times.append((seconds, label))

    for name, what, request in past_each_limit():
        refuses(f"{name}, {what}", request)
    for field, request, body in swarms():
        refuses(f"millions of empty {field}", request, body)
        if server.process.poll() is not None:
            return report
    if fill_a_caller:
        _fill(api, phone(1))
        refuses("FACTS_A_CALLER", _write(caller={"number": phone(1)}))
    seconds, slowest = max(times)
    report.figures["refused"] = f"{len(times)}, the slowest in {seconds * 1e3:.0f} ms ({slowest})"

    _, request, body = next(swarms())
    with ThreadPoolExecutor(at_once) as pool:
        answers = list(pool.map(lambda _: _send(api, request, body), range(at_once)))
    reasons = {reason or code for _, code, reason in answers}
    report.require(reasons <= {"TOO_LARGE", "OVERLOADED"}, f"{at_once} at once: {reasons}")
    report.figures[f"{at_once} of 8 MB at once"] = f"all answered in {max(answers)[0]:.2f} s"

    report.require(server.process.poll() is None, "the server died")
    if not report.violations:
        report.require(api.values("allergies") == held, "the refused requests changed the memory")
        growth = _megabytes(server, "VmHWM") - resting
        report.figures["peak memory"] = f"{growth:.0f} MB above rest, of {SPARE_MEGABYTES} allowed"
    return report


def _send(api, request, body):
    name = request.DESCRIPTOR.name.removesuffix("Request")
    (service,) = request.DESCRIPTOR.file.services_by_name.values()
    call = api.server.channel.unary_unary(f"/{service.full_name}/{name}")
    code, reason, began = "OK", "", time.monotonic()
    try:
        call(body, 120, [("authorization", f"Bearer {api.key}")])
    except grpc.RpcError as error:
        code = error.code().name
        reason = dict(error.trailing_metadata()).get("regulars-reason", "")
    return time.monotonic() - began, code, reason


def _swarm(request, one_item):
    """Protobuf joins repeated fields, so nothing of that size needs to be built here."""
    item = one_item.SerializeToString()
    return request, request.SerializeToString() + item * (_ALMOST_ALL // len(item))


def _fill(api, number):
    for start in range(0, limits.FACTS_A_CALLER, limits.ITEMS_A_PAGE):
        places = range(start, start + limits.ITEMS_A_PAGE)
        entries = [_entry(caller={"number": number}, value=word(place)) for place in places]
        api.memory.Import(memory_pb2.ImportRequest(entries=entries))


def _megabytes(server, measure):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) / 1024


def _remember(**fields):
    return memory_pb2.RememberRequest(**_WHOSE | {"call_id": "big", "turns": [_TURN]} | fields)


def _recall(**fields):
    return memory_pb2.RecallRequest(**_WHOSE | fields)


def _write(**fields):
    return memory_pb2.WriteRequest(**_WHOSE | {"category": "notes", "value": "Fine"} | fields)


def _policy(**fields):
    return policy_pb2.SetPolicyRequest(agent=AGENT, layer="LAYER_TEAM", policy=fields)


def _entry(**fields):
    now = datetime.now(UTC)
    said = {"kind": "KIND_FACT", "category": "notes", "value": "Fine", "source": "SOURCE_OWNER"}
    return _WHOSE | said | {"id": str(uuid.uuid4()), "since": now, "created_at": now} | fields


def _import(*entries):
    return memory_pb2.ImportRequest(entries=entries)


BY_SIZE = {
    "TURNS_A_CALL": lambda n: _remember(turns=[_TURN] * n),
    "CHARACTERS_A_CALL": lambda n: _remember(turns=[_TURN | {"text": "a" * n}]),
    "CHARACTERS_A_QUERY": lambda n: _recall(query="a" * n),
    "CHARACTERS_A_VALUE": lambda n: _write(value="a" * n),
    "CHARACTERS_A_QUOTE": lambda n: _import(_entry(quote="a" * n)),
    "CHARACTERS_A_SUMMARY": lambda n: _remember(summary="a" * n),
    "CHARACTERS_A_NAME": lambda n: _recall(caller={"id": "a" * n}),
    "FACTS_A_RECALL": lambda n: _recall(limit=n),
    "ITEMS_A_PAGE": lambda n: _import(*(_entry() for _ in range(n))),
    "WRITES_A_BATCH": lambda n: memory_pb2.WriteBatchRequest(agent=AGENT, writes=[_write()] * n),
    "ITEMS_A_LIST": lambda n: _policy(tools=map(word, range(n))),
    "CONTACTS_A_MERGE": lambda n: contact_pb2.MergeContactsRequest(
        ids=[str(uuid.uuid4()) for _ in range(n)]
    ),
    "EXAMPLES_A_CATEGORY": lambda n: _policy(remember=[{"name": "a", "examples": ["b"] * n}]),
    "CHARACTERS_A_DESCRIPTION": lambda n: _policy(remember=[{"name": "a", "description": "b" * n}]),
    "FIELDS_A_REQUEST": lambda n: _remember(tools=["a"] * n),
    "BYTES_A_REQUEST": lambda n: _recall(query="a" * n),
}
