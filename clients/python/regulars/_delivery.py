"""Gets a finished call to Remember. The same id and turns have one effect, so retrying is safe."""

import random
import time
from collections.abc import Awaitable, Callable, Iterator

from grpc import StatusCode

from regulars._errors import RegularsError
from regulars._runtime import Runtime
from regulars.v1 import memory_pb2 as pb

Answer = pb.RememberResponse | RegularsError
Send = Callable[[pb.RememberRequest, float], Awaitable[Answer]]

_TURNS_A_REQUEST = 5_000
_CHARACTERS_A_REQUEST = 500_000
# The server takes 8 seconds at most; a connection that has gone silent must not take them all.
_ATTEMPT_SECONDS = 12.0
_FIRST_PAUSE_SECONDS = 0.2
_LONGEST_PAUSE_SECONDS = 3.0
# Each reading may be billed.
_READINGS = 3

PASSING_CODES = {
    StatusCode.UNAVAILABLE,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.CANCELLED,
    StatusCode.RESOURCE_EXHAUSTED,
}
_PASSING_CAUSES = {
    pb.FAILURE_CAUSE_TIMEOUT,
    pb.FAILURE_CAUSE_MODEL_UNREACHABLE,
    pb.FAILURE_CAUSE_MODEL_RATE_LIMITED,
    pb.FAILURE_CAUSE_REPLY_INVALID,
    pb.FAILURE_CAUSE_READER_DOWN,
}
_BILLED_CAUSES = {pb.FAILURE_CAUSE_TIMEOUT, pb.FAILURE_CAUSE_REPLY_INVALID}


def parts(request: pb.RememberRequest) -> Iterator[pb.RememberRequest]:
    """The request, or for a call past the server's limits, consecutive stretches of it."""
    envelope = pb.RememberRequest()
    envelope.CopyFrom(request)
    del envelope.turns[:]
    for turns in _stretches(request):
        part = pb.RememberRequest(turns=turns)
        part.MergeFrom(envelope)
        yield part


def _stretches(request: pb.RememberRequest) -> Iterator[list[pb.Turn]]:
    turns: list[pb.Turn] = []
    size = 0
    for turn in request.turns:
        whole = turn.text
        for start in range(0, len(whole), _CHARACTERS_A_REQUEST):
            text = whole[start : start + _CHARACTERS_A_REQUEST]
            if len(turns) == _TURNS_A_REQUEST or size + len(text) > _CHARACTERS_A_REQUEST:
                yield turns
                turns, size = [], 0
            turns.append(pb.Turn(speaker=turn.speaker, text=text))
            size += len(text)
    yield turns


async def deliver(
    runtime: Runtime, send: Send, request: pb.RememberRequest, retry_for: float
) -> Answer:
    """Sends until it is answered for good. No attempt starts after `retry_for` seconds."""
    give_up = time.monotonic() + retry_for
    pause, readings = _FIRST_PAUSE_SECONDS, 0
    while True:
        answer = await send(request, _ATTEMPT_SECONDS)
        if isinstance(answer, RegularsError):
            passing = answer.code in PASSING_CODES
        else:
            readings += answer.failure.cause in _BILLED_CAUSES
            passing = answer.failure.cause in _PASSING_CAUSES and readings < _READINGS
        left = give_up - time.monotonic()
        if not passing or left <= 0:
            return answer
        await runtime.sleep(min(left, pause * random.uniform(0.5, 1)))
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


def combined(earlier: pb.RememberResponse, later: pb.RememberResponse) -> pb.RememberResponse:
    """Every operation and token of both, with the later outcome."""
    total = pb.RememberResponse()
    total.MergeFrom(earlier)
    total.MergeFrom(later)
    if total.HasField("usage"):
        total.usage.input_tokens = earlier.usage.input_tokens + later.usage.input_tokens
        total.usage.output_tokens = earlier.usage.output_tokens + later.usage.output_tokens
    return total
