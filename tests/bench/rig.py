"""A server under its default settings, a plain client of it, and clocks."""

import asyncio
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import grpc
import numpy as np
import uvloop

from regulars.v1 import memory_pb2, memory_pb2_grpc
from tests.support import Server, eventually

CONCURRENT_CALLERS = 16


@contextmanager
def serving(**settings):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(Path(folder), **settings)) as server,
    ):
        yield server.start()


class Runtime:
    """Calls Recall with a runtime key and a deadline, as a voice agent does."""

    def __init__(self, owner):
        self.address = owner.address
        self.metadata = [("authorization", f"Bearer {owner.new_key('runtime').key}")]
        self.stub = memory_pb2_grpc.MemoryServiceStub(owner.server.channel)

    def recall(self, agent, caller, query):
        """The reply, and how many milliseconds it took."""
        request = recall_request(agent, caller, query)
        reply, took = timed(self.stub.Recall, request, metadata=self.metadata, timeout=30)
        assert not reply.degraded, "a degraded Recall would flatter the figures"
        return reply, took

    def times(self, agent, asks):
        return [self.recall(agent, caller, query)[1] for caller, query in asks]

    def recalls_a_second(self, agent, asks):
        async def run():
            waiting = iter([recall_request(agent, caller, query) for caller, query in asks])
            async with grpc.aio.insecure_channel(self.address) as channel:
                await channel.channel_ready()
                stub = memory_pb2_grpc.MemoryServiceStub(channel)

                async def call():
                    for request in waiting:
                        reply = await stub.Recall(request, metadata=self.metadata, timeout=30)
                        assert not reply.degraded

                began = time.perf_counter()
                await asyncio.gather(*(call() for _ in range(CONCURRENT_CALLERS)))
                return len(asks) / (time.perf_counter() - began)

        return uvloop.run(run())


def recall_request(agent, caller, query):
    return memory_pb2.RecallRequest(agent=agent, caller={"id": caller}, query=query)


def write_contacts(owner, agent, contacts):
    for contact in contacts:
        for fact in contact["facts"]:
            since = datetime.fromisoformat(fact["at"])
            caller = {"id": contact["contact"]}
            owner.write(fact["id"], fact["text"][:300], agent=agent, caller=caller, since=since)


def warm_up(owner, runtime, agent):
    """Opens connections and prepares statements, with callers and words that are never timed."""
    for number in range(10):
        caller = f"warm-up-{number}"
        owner.write("note", "Has rung before", agent=agent, caller={"id": caller})
        runtime.times(agent, [(caller, f"hello there, line {turn}") for turn in range(5)])


def wait_for_vectors(owner, agent, caller, query):
    eventually(lambda: not owner.recall(query, agent=agent, caller={"id": caller}).degraded, 600)


def timed(call, *args, **keywords):
    began = time.perf_counter()
    result = call(*args, **keywords)
    return result, (time.perf_counter() - began) * 1000


def spread(times):
    p50, p99 = np.percentile(times, [50, 99])
    return {"p50": p50, "p99": p99, "count": len(times)}
