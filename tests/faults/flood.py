"""Load for the overload scenario. It runs in a process of its own, and stops by itself."""

import asyncio
import time
from collections import defaultdict
from itertools import count

import grpc

from regulars.v1 import memory_pb2
from tests.faults.rig import phone, word
from tests.faults.talk import FACTS, QUESTIONS, call_about
from tests.support import turns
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
    """Each client waits for its answer. Returns the seconds that requests took, by outcome."""

    async def load(send):
        numbers, until = count(first), time.monotonic() + seconds

        async def client():
            while time.monotonic() < until:
                await send(request(rpc, next(numbers)).SerializeToString(), 30)

        await asyncio.gather(*(client() for _ in range(clients)))

    return asyncio.run(_measured(address, key, rpc, load))


def open_loop(address, key, rpc, first, seconds, rate):
    """Requests keep coming at `rate` a second, answered or not, as callers do."""
    numbers = range(first, first + min(int(rate * seconds), _MOST_REQUESTS))
    bodies = [request(rpc, number).SerializeToString() for number in numbers]

    async def load(send):
        began = time.monotonic()
        async with asyncio.TaskGroup() as group:
            for place, body in enumerate(bodies):
                if (now := time.monotonic() - began) > seconds:
                    break
                if place / rate > now or place % 16 == 0:
                    await asyncio.sleep(max(0, place / rate - now))
                group.create_task(send(body, DEADLINES[rpc]))

    return asyncio.run(_measured(address, key, rpc, load))


def watchers(address, key, seconds, streams):
    """Opens the streams over a second, and reads them until the time is up."""

    async def load(send):
        async with asyncio.TaskGroup() as group:
            for place in range(streams):
                group.create_task(send(b"", seconds))
                if place % 32 == 0:
                    await asyncio.sleep(32 / streams)

    return asyncio.run(_measured(address, key, "Watch", load))


async def _measured(address, key, rpc, load):
    options = [("grpc.use_local_subchannel_pool", 1)]
    channels = [grpc.aio.insecure_channel(address, options) for _ in range(_CONNECTIONS)]
    path, metadata = f"/regulars.v1.MemoryService/{rpc}", (("authorization", f"Bearer {key}"),)
    calls = [(c.unary_stream if rpc == "Watch" else c.unary_unary)(path) for c in channels]
    outcomes, turn = defaultdict(list), count()

    async def send(body, deadline):
        began, outcome = time.monotonic(), "OK"
        call = calls[next(turn) % _CONNECTIONS](body, timeout=deadline, metadata=metadata)
        try:
            if rpc == "Watch":
                async for _ in call:
                    outcome = "served"
            elif rpc == "Remember":
                if memory_pb2.RememberResponse.FromString(await call).HasField("failure"):
                    outcome = "FAILED"
            else:
                await call
        except grpc.RpcError as error:
            outcome = "OK" if outcome == "served" else error.code().name
        outcomes[outcome].append(time.monotonic() - began)

    for channel in channels:
        await channel.channel_ready()
    began = time.monotonic()
    await load(send)
    seconds = time.monotonic() - began
    for channel in channels:
        await channel.close()
    return dict(outcomes), seconds
