"""Load for the overload scenario. It runs in a process of its own, and stops by itself."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count

import grpc

from regulars.v1 import memory_pb2
from tests.faults import wire
from tests.faults.rig import phone, word
from tests.faults.talk import FACTS, QUESTIONS, call_about
from tests.support import eventually, turns
from tests.support.api import AGENT

CALLERS = 20
# What the SDK allows a Recall, and a little over what the service allows a Remember.
DEADLINES = {"Recall": 0.2, "Write": 2, "Remember": 10}

_CONNECTIONS = 4
_MOST_REQUESTS = 100_000


def request(rpc, number):
    # Recall's callers are left alone, so that the others' floods don't change its work.
    whose = {"agent": AGENT, "caller": {"number": phone(CALLERS + number % 5000)}}
    if rpc == "Recall":
        whose["caller"] = {"number": phone(number % CALLERS)}
        query = f"{QUESTIONS[number % len(QUESTIONS)]} {word(number)}"
        return memory_pb2.RecallRequest(**whose, query=query)
    if rpc == "Write":
        category, value = FACTS[number % len(FACTS)]
        return memory_pb2.WriteRequest(**whose, category=category, value=f"{value} {word(number)}")
    said = turns(*call_about(word(number)))
    return memory_pb2.RememberRequest(**whose, call_id=word(number), turns=said)


def closed_loop(address, key, rpc, first, seconds, clients):
    """Each client waits for its answer. Returns how many were answered in a second."""
    metadata, numbers = (("authorization", f"Bearer {key}"),), count(first)

    async def client(call, until):
        while time.monotonic() < until:
            body = request(rpc, next(numbers)).SerializeToString()
            answer = await call(body, timeout=30, metadata=metadata)
            assert not _failed(rpc, answer), f"one of {clients} clients' {rpc}s failed"

    async def load():
        async with grpc.aio.insecure_channel(address) as channel:
            await channel.channel_ready()
            call, began = channel.unary_unary(_path(rpc)), time.monotonic()
            await asyncio.gather(*(client(call, began + seconds) for _ in range(clients)))
            return (next(numbers) - first) / (time.monotonic() - began)

    return asyncio.run(load())


def open_loop(address, key, rpc, first, seconds, rate):
    """Requests keep coming at `rate` a second, answered or not, as callers do."""
    numbers = range(first, first + min(int(rate * seconds), _MOST_REQUESTS))
    bodies = [request(rpc, number).SerializeToString() for number in numbers]
    return asyncio.run(_flood(address, key, rpc, bodies, rate, DEADLINES[rpc]))


def watchers(address, key, seconds, streams):
    """Opens the streams over a second, and reads them until the time is up."""
    return asyncio.run(_flood(address, key, "Watch", [b""] * streams, streams, seconds))


async def _flood(address, key, rpc, bodies, rate, deadline):
    """Returns the seconds that requests took, by outcome, and the seconds that all of them took."""
    loop, (host, port) = asyncio.get_running_loop(), address.split(":")
    connections = [wire.Connection(_path(rpc), key, deadline) for _ in range(_CONNECTIONS)]
    for connection in connections:
        await loop.create_connection(lambda each=connection: each, host, int(port))
    await asyncio.sleep(0.1)
    began, calls = time.monotonic(), []
    for place, body in enumerate(bodies):
        if (early := began + place / rate - time.monotonic()) > 0 or place % 16 == 0:
            await asyncio.sleep(max(early, 0))
        calls.append(connections[place % _CONNECTIONS].send(body))
    await asyncio.to_thread(_wait_for_answers, connections, deadline)
    seconds, outcomes = time.monotonic() - began, defaultdict(list)
    for call in calls:
        took = call.ended - call.began if call.ended else deadline
        outcomes[_outcome(rpc, call, took < deadline)].append(took)
    for connection in connections:
        connection.transport.close()
    return dict(outcomes), seconds


def _wait_for_answers(connections, seconds):
    with suppress(AssertionError):
        eventually(lambda: not any(connection.open for connection in connections), seconds)


def _outcome(rpc, call, in_time):
    if rpc == "Watch" and call.answer is not None:
        return "OK"
    if not in_time:
        return "DEADLINE_EXCEEDED"
    return "FAILED" if call.status == "OK" and _failed(rpc, call.answer) else call.status


def _failed(rpc, answer):
    return rpc == "Remember" and memory_pb2.RememberResponse.FromString(answer).HasField("failure")


def _path(rpc):
    return f"/regulars.v1.MemoryService/{rpc}"
