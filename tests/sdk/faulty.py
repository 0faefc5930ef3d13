"""A gRPC relay to the real server, which records requests and injects faults."""

import asyncio
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import grpc

from regulars.v1 import memory_pb2, memory_pb2_grpc
from tests.support import eventually


async def until(condition):
    return await asyncio.to_thread(eventually, condition)


def failed(cause, will_retry=False):
    failure = {"cause": f"FAILURE_CAUSE_{cause}", "will_retry": will_retry}
    return memory_pb2.RememberResponse(outcome="OUTCOME_FAILED", failure=failure)


class FaultyService(memory_pb2_grpc.MemoryServiceServicer):
    def __init__(self, api, listen="127.0.0.1:0"):
        self._api = api
        self.queries = []
        self.remembers = []
        self.recalls = []
        self.verifies = 0
        # Status codes for the next requests: sent instead of relaying, or after it.
        self.refuse = deque()
        self.lose_answer = deque()
        # Responses for the next Remembers, sent instead of relaying.
        self.answers = deque()
        self.flowing = threading.Event()
        self.flowing.set()
        self.answered = 0
        self._server = grpc.server(ThreadPoolExecutor(8))
        memory_pb2_grpc.add_MemoryServiceServicer_to_server(self, self._server)
        self.address = f"127.0.0.1:{self._server.add_insecure_port(listen)}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self._server.stop(0).wait()

    def Recall(self, request, context):
        self.recalls.append(request)
        self.queries.append(request.query)
        return self._relay(self._api.memory.Recall, request, context)

    def Remember(self, request, context):
        self.remembers.append(request)
        if self.answers:
            return self.answers.popleft()
        return self._relay(self._api.memory.Remember, request, context)

    def Verify(self, request, context):
        self.verifies += 1
        return self._relay(self._api.memory.Verify, request, context)

    def _relay(self, method, request, context):
        self.flowing.wait()
        if self.refuse:
            context.abort(grpc.StatusCode[self.refuse.popleft()], "injected")
        try:
            response = method(request)
        except grpc.RpcError as error:
            context.set_trailing_metadata(error.trailing_metadata())
            context.abort(error.code(), error.details())
        if self.lose_answer:
            context.abort(grpc.StatusCode[self.lose_answer.popleft()], "injected")
        self.answered += 1
        return response
