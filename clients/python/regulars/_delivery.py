"""Gets a finished call to Remember. The same id and turns have one effect, so retrying is safe."""

import logging
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, datetime

from grpc import StatusCode

from regulars._errors import RegularsError
from regulars._runtime import Runtime
from regulars.v1 import memory_pb2 as pb

Answer = pb.RememberResponse | RegularsError
Send = Callable[[pb.RememberRequest, float], Awaitable[Answer]]
Log = Callable[[int, str], None]

_TURNS_A_REQUEST = 5_000
_CHARACTERS_A_REQUEST = 500_000
# The server takes 8 seconds at most, so an attempt that lasts longer has a silent connection.
_ATTEMPT_SECONDS = 10.0
_FIRST_PAUSE_SECONDS = 0.2
_LONGEST_PAUSE_SECONDS = 3.0
# The most times that a call is sent to be read, since each reading may be billed.
MOST_READINGS = 3
# Hints to the extractor. A bad one is not worth a lost call.
_HINTS = ("time_zone", "language")

TEMPORARY_CODES = {
    StatusCode.UNAVAILABLE,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.CANCELLED,
    StatusCode.RESOURCE_EXHAUSTED,
}
# Without a reason these come from a proxy that has lost the server.
_PROXY_CODES = {StatusCode.INTERNAL, StatusCode.UNKNOWN, StatusCode.UNIMPLEMENTED}
_TEMPORARY_CAUSES = {
    pb.FAILURE_CAUSE_TIMEOUT,
    pb.FAILURE_CAUSE_MODEL_UNREACHABLE,
    pb.FAILURE_CAUSE_MODEL_RATE_LIMITED,
    pb.FAILURE_CAUSE_REPLY_INVALID,
    pb.FAILURE_CAUSE_READER_DOWN,
}
_BILLED_CAUSES = {pb.FAILURE_CAUSE_TIMEOUT, pb.FAILURE_CAUSE_REPLY_INVALID}
# Keeping nothing of a withheld or erased caller is no fault.
_AS_INTENDED = {pb.OUTCOME_REMEMBERED, pb.OUTCOME_NOBODY, pb.OUTCOME_ERASED}


def parts(request: pb.RememberRequest) -> Iterator[pb.RememberRequest]:
    """Yields the request, split into consecutive parts if it is over the server's limits."""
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
            at = turn.at if turn.HasField("at") else None
            turns.append(pb.Turn(speaker=turn.speaker, text=text, at=at))
            size += len(text)
    yield turns


def queued(answer: Answer) -> bool:
    """Whether the server has the call, and will read it by itself."""
    return isinstance(answer, pb.RememberResponse) and (
        answer.outcome == pb.OUTCOME_QUEUED or answer.failure.will_retry
    )


def is_temporary(answer: Answer) -> bool:
    """Whether the same request may fare better later."""
    if isinstance(answer, RegularsError):
        return answer.code in TEMPORARY_CODES or (answer.code in _PROXY_CODES and not answer.reason)
    return answer.failure.cause in _TEMPORARY_CAUSES and not queued(answer)


def billed(answer: Answer) -> bool:
    return isinstance(answer, pb.RememberResponse) and answer.failure.cause in _BILLED_CAUSES


def error_of(answer: Answer) -> RegularsError | None:
    """Returns the answer's error. None if the call was remembered, queued or not to be kept."""
    if isinstance(answer, RegularsError):
        return answer
    if answer.outcome in _AS_INTENDED or queued(answer):
        return None
    if answer.outcome == pb.OUTCOME_NO_POLICY:
        message = "the agent has no live policy"
        return RegularsError(StatusCode.FAILED_PRECONDITION, message, "NO_POLICY")
    # The failure's detail is left out, since a provider may quote the call in it.
    names = {number: name for name, number in pb.FailureCause.items()}
    cause = names.get(answer.failure.cause, "a cause that this SDK does not know")
    code = StatusCode.UNAVAILABLE if is_temporary(answer) else StatusCode.FAILED_PRECONDITION
    return RegularsError(code, f"the call could not be read: {cause}", "FAILED")


def log_loss(log: Log, error: RegularsError) -> None:
    log(logging.ERROR, f"the call was not remembered: {error}")


async def attempt(send: Send, request: pb.RememberRequest, log: Log) -> Answer:
    request.sent_at.FromDatetime(datetime.now(UTC))
    answer = await send(request, _ATTEMPT_SECONDS)
    for hint in _HINTS:
        if getattr(answer, "field", "") == hint and getattr(request, hint):
            log(logging.ERROR, f"remembering without {hint}: {answer}")
            setattr(request, hint, "")
            return await attempt(send, request, log)
    return answer


async def deliver(
    runtime: Runtime, send: Send, request: pb.RememberRequest, log: Log, retry_for: float
) -> Answer:
    """Sends the request until the answer is final. No attempt starts after `retry_for` seconds."""
    give_up = time.monotonic() + retry_for
    pause, readings = _FIRST_PAUSE_SECONDS, 0
    while True:
        answer = await attempt(send, request, log)
        readings += billed(answer)
        left = give_up - time.monotonic()
        if not is_temporary(answer) or readings == MOST_READINGS or left <= 0:
            return answer
        await runtime.sleep(min(left, pause * random.uniform(0.5, 1)))
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


def combined(earlier: pb.RememberResponse, later: pb.RememberResponse) -> pb.RememberResponse:
    """Merges two responses: every operation and token of both, with the later outcome."""
    total = pb.RememberResponse()
    total.MergeFrom(earlier)
    total.MergeFrom(later)
    if total.HasField("usage"):
        total.usage.input_tokens = earlier.usage.input_tokens + later.usage.input_tokens
        total.usage.output_tokens = earlier.usage.output_tokens + later.usage.output_tokens
    return total
