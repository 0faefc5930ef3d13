"""Mixed calls under default settings: nothing may keep growing, or connect elsewhere."""

import re
import time
from collections import Counter, namedtuple
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from statistics import median

import grpc
import psutil

from regulars.v1 import contact_pb2, memory_pb2, memory_pb2_grpc
from tests.faults.report import Report
from tests.faults.rig import phone, word
from tests.faults.talk import FACTS, QUESTIONS, call_about
from tests.support import eventually
from tests.support.api import AGENT

Footprint = namedtuple("Footprint", "megabytes threads descriptors")

_CALLERS = 100
_CLIENTS = 4
_SAMPLES = 100
# From the second quarter of the run to the last. A database pool grows and shrinks by itself.
_ALLOWED_GROWTH = Footprint(megabytes=10, threads=2, descriptors=6)


def footprint(pid):
    process = psutil.Process(pid)
    memory = process.memory_info()
    # Less what is backed by files, which the kernel can take back.
    megabytes = (memory.rss - memory.shared) / 2**20
    return Footprint(megabytes, process.num_threads(), process.num_fds())


def run(rig, *, seed, calls, seconds, trace=None, judged=Footprint._fields):
    """Spreads the calls over `seconds`. With `trace`, a path, strace notes every connection."""
    server = rig.server()
    if trace:
        watched = "--trace=connect"
        server.command[:0] = ["strace", "-Df", "--seccomp-bpf", "-s0", watched, f"-o{trace}"]
    api = server.start().api()
    api.publish()
    samples, began = [], time.monotonic()

    def one(number):
        time.sleep(max(0, began + seconds * number / calls - time.monotonic()))
        if number % (calls // _SAMPLES) == 0:
            samples.append(footprint(server.pid))
        random = Random(f"{seed}-{number}")
        (call,) = random.choices(list(_MIX), list(_MIX.values()))
        call(api, random, phone(random.randrange(_CALLERS)))
        return call.__name__.lstrip("_")

    with ThreadPoolExecutor(_CLIENTS) as pool:
        done = Counter(pool.map(one, range(calls)))
    report = Report({"calls": f"{calls} in {time.monotonic() - began:.0f} s: {dict(done)}"})
    quarter = len(samples) // 4
    for name, values in zip(Footprint._fields, zip(*samples, strict=True), strict=True):
        levels = [median(values[n * quarter : (n + 1) * quarter]) for n in range(4)]
        report.figures[f"{name} in each quarter"] = ", ".join(f"{level:.0f}" for level in levels)
        flat = levels[3] - levels[1] <= getattr(_ALLOWED_GROWTH, name)
        report.require(flat or name not in judged, f"{name} kept growing: {levels}")
    if trace:
        server.stop()
        eventually(lambda: re.search(rf"(?m)^{server.pid} +\+\+\+ exited", trace.read_text()))
        _check_connections(report, server, trace.read_text())
    return report


def _check_connections(report, server, trace):
    report.require(".s.PGSQL" in trace, "the trace doesn't even show Postgres")
    reached = re.findall(r'connect\(.*sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"', trace)
    # Postgres checks its own name, and gRPC sorts addresses, by connecting UDP sockets.
    elsewhere = {(host, port) for port, host in reached} - {tuple(server.address.split(":"))}
    report.require(not elsewhere, f"it connected to {elsewhere}")
    report.figures["network connections made"] = len(elsewhere)


def _recall(api, random, caller):
    api.recall(f"{random.choice(QUESTIONS)} {word(random.getrandbits(24))}", caller=caller)


def _write(api, random, caller):
    category, value = random.choice(FACTS)
    api.write(category, f"{value} ({word(random.getrandbits(24))})", caller=caller, replace=True)


def _remember(api, random, caller):
    api.remember(*call_about(word(random.getrandbits(24))), caller=caller)


def _reset(api, random, caller):
    api.reset(caller=caller)


def _browse(api, random, caller):
    api.memory.Changes(memory_pb2.ChangesRequest(caller={"number": caller}))
    api.contacts.ListContacts(contact_pb2.ListContactsRequest(page_size=10))


def _verify(api, random, caller):
    call = {"agent": AGENT, "caller": {"number": caller}, "call_id": word(random.getrandbits(24))}
    api.memory.Verify(memory_pb2.VerifyRequest(**call, secret="a guess"))


def _watch_and_leave(api, random, caller):
    stream = api.memory.Watch(memory_pb2.WatchRequest(from_now=True))
    next(stream)
    stream.cancel()


def _hang_up(api, random, caller):
    request = memory_pb2.RecallRequest(agent=AGENT, caller={"number": caller}, query="Hello?")
    with suppress(grpc.RpcError):
        api.memory.Recall(request, timeout=0.002)


def _stranger(api, random, caller):
    """On a connection of its own, with a wrong key."""
    options = [("grpc.use_local_subchannel_pool", 1)]
    metadata = [("authorization", f"Bearer {word(random.getrandbits(24))}")]
    with grpc.insecure_channel(api.address, options) as channel, suppress(grpc.RpcError):
        memory_pb2_grpc.MemoryServiceStub(channel).Recall(memory_pb2.RecallRequest(), 10, metadata)


_MIX = {_recall: 62, _write: 14, _remember: 6, _reset: 3, _browse: 4, _verify: 1}
_MIX |= {_watch_and_leave: 4, _hang_up: 3, _stranger: 3}
