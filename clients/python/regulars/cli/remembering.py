"""Calls Remember and waits for the result, for the verbs that show what a call taught."""

import time

from regulars.cli.errors import Failure
from regulars.cli.output import say
from regulars.cli.session import Session
from regulars.v1.memory_pb2 import FAILURE_CAUSE_TIMEOUT, RememberRequest, RememberResponse

# Longer than any server lets one Remember take, and enough for a download on a slow line.
_SECONDS_TO_WAIT = 900
_SECONDS_BETWEEN_TRIES = 0.5


def remember(session: Session, request: RememberRequest) -> RememberResponse:
    """Sends the same request again until a reader is free. The call is still read only once."""
    deadline, told = time.monotonic() + _SECONDS_TO_WAIT, False
    while True:
        response = session.client.memory.Remember(request, timeout=_SECONDS_TO_WAIT)
        if not waits_for_a_reader(response):
            return response
        if time.monotonic() > deadline:
            message = f"No reader was ready after {_SECONDS_TO_WAIT // 60} minutes."
            raise Failure(message, hint="The server's log shows how its download is going.")
        if not told:
            told = True
            say("Waiting for the server's reader, which is downloaded on first use…", err=True)
        time.sleep(_SECONDS_BETWEEN_TRIES)


def waits_for_a_reader(response: RememberResponse) -> bool:
    # A slow language model has the same cause, and each attempt at that may be billed.
    failure = response.failure
    return failure.cause == FAILURE_CAUSE_TIMEOUT and "is waiting" in failure.detail
